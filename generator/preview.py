"""A quick look before building: two real cards, and what is amiss with the symbols."""

from collections import defaultdict
from typing import Any

from generator.advice import SHARP_DPI
from generator.arrange import lay_out, packing_rules, resolution
from generator.choosing import gather_symbols, settled
from generator.design import Design
from generator.errors import InputError
from generator.layout.packer import require_room
from generator.limits import Limits
from generator.plane.orders import DEFAULT_ORDER, deck_size, largest_order
from generator.preflight import preflight
from generator.render.card_svg import card_svg
from generator.saved.archive import placement_json
from generator.saved.reopening import Reopened, cards_that_hold
from generator.sheets.card import CardShape
from generator.sheets.plan import describe_sheets
from generator.spec import DeckSpec
from generator.symbols.clashes import look_alike_groups, without_duplicates
from generator.symbols.counting import printed_cards
from generator.symbols.inventory import take_inventory
from generator.symbols.own import OwnSymbols, Reader
from generator.symbols.pictures.reader import Picture
from generator.wording import counted, listed


def _unwatched(_: float) -> None:
    pass


def two_cards(opened: Reopened, limits: Limits, read: Reader) -> dict[str, Any]:
    """The deck's first two cards. Only their symbols are drawn, and only they are laid out."""
    # The back is not shown, and its picture is not among the sources.
    spec = opened.spec.model_copy(update={"back_picture": None})
    preflight(spec, limits, has_sources=bool(opened.sources))
    gathered = gather_symbols(spec, opened.sources, limits, None, read)
    spec = settled(spec, gathered)
    require_room(packing_rules(spec), gathered.order + 1)
    summary = describe_sheets(spec, printed_cards(spec, gathered.order, limits))
    saved = cards_that_hold(opened.earlier, spec, gathered.symbols)
    cards = lay_out(spec, gathered.symbols, saved, first=2)
    shared = {p.symbol for p in cards[0]} & {p.symbol for p in cards[-1]}
    design, card = Design(spec, gathered.symbols, tuple(cards)), CardShape.of(spec)
    return {
        "summary": summary,
        "size": [card.width, card.height],
        "match": gathered.symbols[min(shared)].label if len(cards) > 1 else None,
        "cards": [
            {
                "svg": card_svg(design, layout),
                "names": [design.face(placed).name for placed in layout],
                "match": next(placement_json(p) for p in layout if p.symbol in shared),
            }
            for layout in cards
        ],
    }


def tray(opened: Reopened, limits: Limits, read: Reader) -> dict[str, Any]:
    """How far the user's own symbols go, and a list of warnings for each key that has any."""
    spec = opened.spec
    flags: dict[str, list[str]] = defaultdict(list)
    try:
        own = OwnSymbols(spec, take_inventory(opened.sources, limits), limits, read)
    except InputError:  # The preview says why.
        return {"count": 0, "advice": "", "missing": 0, "flags": {}, "spare": []}
    pictures, _ = own.pictures(resolution(packing_rules(DeckSpec()), DEFAULT_ORDER), _unwatched)
    everything = [*pictures, *own.words]
    for candidate, problem in own.unprintable:
        flags[candidate.key].append(problem.message)
    mine, duplicates = without_duplicates([each for each in everything if each.faces])
    kept = set(map(id, mine))
    copies = (each for each in everything if each.faces and id(each) not in kept)
    for copy, note in zip(copies, duplicates, strict=True):
        flags[copy.key].append(f"Duplicate of {note.symbols[0]}: left out")
    for group in look_alike_groups(mine, spec.faces):
        for index in group:
            others = listed((mine[other].name for other in group if other != index), most=2)
            flags[mine[index].key].append(f"Looks like {others}")

    wanted = DEFAULT_ORDER if spec.order is None else spec.order
    order = wanted if spec.fill_from else min(wanted, largest_order(len(mine)) or 0)
    sharp = resolution(packing_rules(spec), order).disc * SHARP_DPI / 300
    for candidate in pictures:
        if candidate.faces and isinstance(picture := candidate.faces[0], Picture):
            flags[candidate.key] += [f"It {words}" for _, words in picture.notes]
            if 0 < picture.pixels_across < sharp * picture.face.natural_radius:
                flags[candidate.key].append("Low resolution: may blur")
    # With too few for any game, none is spare: the user has only just begun.
    spare = [each.key for each in mine[deck_size(order) :]] if order >= min(wanted, 2) else []
    for key in spare:
        flags[key].append("No room at this deck size")
    noun = "picture" if not own.words else "symbol"
    return {
        "count": len(mine),
        "advice": _advice(len(mine), noun, wanted, spec.fill_from),
        "missing": max(0, deck_size(wanted) - len(mine)),
        "possible_order": largest_order(len(mine)),
        "flags": {key: messages for key, messages in flags.items() if messages},
        "spare": spare,
    }


def _advice(count: int, noun: str, order: int, fill_from: str | None) -> str:
    have, full = counted(count, noun), deck_size(order)
    if count >= full:
        return f"{have}: enough for all {counted(full, 'card')}."
    if fill_from:
        return f"{have}, and {full - count} from the {fill_from} edition: all {full} cards."
    possible = deck_size(largest_order(count) or 0)
    if possible < 7 < full:
        return f"{have}: add {7 - count} for a game of 7 cards, or {full - count} for all {full}."
    return f"{have}: make {counted(possible, 'card')} now, or add {full - count} for the full deck."
