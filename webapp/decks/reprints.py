"""Print a deck again: all of it, or lost cards that are picked by their symbols."""

from collections import Counter
from collections.abc import Collection

from flask import Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from generator.i18n import tr
from generator.options import DeckSpec, as_ranges
from webapp.decks.editing import new_version
from webapp.decks.result import about_deck, whole_deck_of
from worker.store.finished_deck import design_of
from worker.store.jobs import Job


def reprint_page(job: Job, picked: Collection[int] = (), fault: str = "") -> Response:
    design, whole = design_of(job), whole_deck_of(job)
    cards = {n: [placed.symbol for placed in card] for n, card in enumerate(design.cards, 1)}
    uses = Counter(symbol for card in cards.values() for symbol in card)
    labels = {id: design.symbols[id].label for id in sorted(uses)}
    # Words are looked for by the alphabet, and a card may show any one of a symbol's faces.
    has_words = any(len(each.faces) > 1 or each.faces[0].is_word for each in design.symbols)
    if has_words:
        labels = dict(sorted(labels.items(), key=lambda each: each[1].casefold()))
    # Then any one card sorts the others into piles of one size.
    has_even_piles = {*uses.values()} == {(len(cards) - 1) / len(cards[1]) + 1}
    page = render_template(
        "decks/reprint.html",
        whole=whole,
        cards=cards,
        labels=labels,
        has_words=has_words,
        pile=min(uses.values()) - 1 if has_even_piles else 0,
        picked=picked,
        fault=fault,
        **about_deck(whole or job) | {"job": job},
    )
    return Response(page, 422 if fault else 200, {"Cache-Control": "no-store"})


def make_reprint(job: Job) -> ResponseReturnValue:
    if "whole" in request.form:
        return new_version(job, {"only_cards": None})
    numbers = {str(n): n for n in range(1, len(design_of(job).cards) + 1)}
    if not numbers.keys() >= (sent := set(request.form.getlist("card"))):
        abort(404, tr("This deck has no such card."))
    if not (picked := {numbers[each] for each in sent}):
        return reprint_page(job, fault=tr("Tick the cards that you want to print again."))
    only_cards = as_ranges(picked).replace(" ", "")
    try:
        DeckSpec(only_cards=only_cards)
    except ValidationError:
        fault = tr("That is too many cards for one reprint. Tick fewer, or print the whole deck.")
        return reprint_page(job, picked, fault)
    return new_version(job, {"only_cards": only_cards})
