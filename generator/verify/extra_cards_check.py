"""Check the cards in extras.pdf: their size, the key, the rules' example, and their backs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pikepdf
import shapely

from generator.basics.reporting import Check
from generator.i18n import listed, quoted, tr
from generator.verify.expected import Expected
from generator.verify.read_cards import PrintedCard
from generator.verify.read_pdf import Drawn, PrintedPage, read_page
from generator.verify.sheets_check import look_behind

_KINDS = "Rules", "Key", "Message"
_HOLDS_CARDS = re.compile(rf"/({'|'.join(_KINDS)}|Back) <<".encode())
_PRINTS = re.compile(rb" (Do|BT) ")
_TOLERANCE_MM = 0.1


def check_extra_cards(document: pikepdf.Pdf, expected: Expected) -> list[Check]:
    # They are cut by hand, and so have no more bleed than any back.
    expected = replace(expected, asked=expected.asked.model_copy(update={"bleed_mm": 0}))
    pages = [
        read_page(page, number, expected.asked.stretch)
        if _HOLDS_CARDS.search(page.Contents.read_bytes())
        else PrintedPage(number, 0, 0)
        for number, page in enumerate(document.pages, 1)
    ]
    cards = {kind: cards_on(pages, kind) for kind in _KINDS}
    every = [card for of_kind in cards.values() for card in of_kind]
    faults = [*_size_faults(every, expected), *_example_faults(cards["Rules"], expected)]
    faults += _back_faults(document, pages, every, expected)
    all_well = tr("The rules and the key are cards of the deck's size.")
    if expected.asked.backs != "none":
        all_well = tr("The rules and the key are cards of the deck's size, each with its back.")
    return [
        Check("extra_cards", "fail", faults[0])
        if faults
        else Check("extra_cards", "pass", all_well),
        _check_key(cards["Key"], expected),
    ]


def cards_on(pages: Sequence[PrintedPage], tag: str) -> list[PrintedCard]:
    return [
        PrintedCard(0, page, shapely.Polygon(item.paths[0]), item.properties.get("Copy", 1), "")
        for page in pages
        for item in page.tagged(tag)
    ]


def _forms_on(card: PrintedCard) -> list[Drawn]:
    forms = [item for item in card.page.drawn if item.form_id]
    middles = np.array([item.matrix[2, :2] for item in forms]).reshape(-1, 2)
    return [forms[n] for n in np.flatnonzero(shapely.contains_xy(card.cut, *middles.T))]


def _size_faults(cards: Sequence[PrintedCard], expected: Expected) -> Iterator[str]:
    for card in cards:
        left, top, right, bottom = card.cut.bounds
        is_on_paper = min(left, top, card.page.width - right, card.page.height - bottom) > 0
        size = right - left, bottom - top
        if not (is_on_paper and np.allclose(size, expected.card_mm, atol=_TOLERANCE_MM)):
            yield tr("A card of the rules or the key does not have the deck's size.")


def _example_faults(rules: Sequence[PrintedCard], expected: Expected) -> Iterator[str]:
    """Whether an example is true is checked with the box's."""
    firsts = {card.copy: card for card in reversed(rules)}
    for card in firsts.values() if expected.deck_cards >= expected.rule.among else ():
        forms = (item.form for item in _forms_on(card) if item.form is not None and not item.label)
        if not any(b"/Ring <<" in form.read_bytes() for form in forms):
            yield tr("The rules do not open with an example.")


def _back_faults(
    document: pikepdf.Pdf, pages: list[PrintedPage], cards: list[PrintedCard], expected: Expected
) -> Iterator[str]:
    if expected.asked.backs != "none" and not _have_their_backs(pages, cards, expected):
        yield tr("A card of the rules or the key does not have its back behind it.")
    if expected.asked.backs == "duplex":
        last = max((card.page.number for card in cards), default=-1)
        reverses = (page.Contents.read_bytes() for page in document.pages[last + 2 :: 2])
        if any(map(_PRINTS.search, reverses)):
            yield tr("Printed two-sided, the box or the vocabulary would have print on its back.")


def _have_their_backs(
    pages: Sequence[PrintedPage], cards: Sequence[PrintedCard], expected: Expected
) -> bool:
    """Their PDF must still be open."""
    faults, behind = look_behind(pages, sorted(cards, key=lambda card: card.page.number), expected)
    return not faults and all(
        back.form is not None and back.form.get("/OnematchSet", 1) == card.copy
        for card, back in behind
    )


def _check_key(cards: Sequence[PrintedCard], expected: Expected) -> Check:
    """A symbol may show several faces, but side by side on one card."""
    for copy in range(1, expected.asked.copies + 1):
        faces: Counter[tuple[int, int]] = Counter()
        places = defaultdict(set)
        for place, card in enumerate(each for each in cards if each.copy == copy):
            for label in filter(None, (item.label for item in _forms_on(card))):
                faces[label.symbol, label.face] += 1
                places[label.symbol].add(place)
        wrong = {symbol for (symbol, _), count in faces.items() if count > 1}
        wrong |= {id for id in range(len(expected.names)) if len(places[id]) != 1}
        if wrong:
            names = listed((quoted(expected.name(id)) for id in sorted(wrong)), most=8)
            message = tr("The key lacks or repeats {symbols}.", symbols=names)
            return Check("key", "fail", message)
    return Check("key", "pass", tr("The key shows every symbol once."))
