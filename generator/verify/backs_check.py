"""Check the backs: their shift, and how they tell sets and piles apart."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import shapely

from generator.basics.reporting import Check
from generator.i18n import to_translate, tr
from generator.options.definition import mention
from generator.verify.expected import Expected
from generator.verify.read_cards import PrintedBack, PrintedCard, PrintedDeck
from generator.verify.report import Faults, outcome

_LEAST_MM = 3.0  # few printers print nearer to the edge


def check_back_shift(deck: PrintedDeck, expected: Expected) -> Iterator[Check]:
    """A large offset can push a back off its page, where nothing is printed."""
    x, y = expected.asked.back_offset.real, expected.asked.back_offset.imag
    lost = set()
    for card in deck.cards:
        page, (left, top, right, bottom) = card.page, card.cut.bounds
        if expected.turns_like_a_book(page.width, page.height):
            left, right = page.width - right, page.width - left
        else:
            top, bottom = page.height - bottom, page.height - top
        if min(left + x, top + y, page.width - right - x, page.height - bottom - y) < _LEAST_MM:
            lost.add(card.number)
    if lost:
        message = tr(
            "The shift takes some backs to the very edge of the page, so they may print "
            "with a white side. Make the cards a little smaller, or use {setting}.",
            setting=mention("backs", "fold"),
        )
        yield Check("back_shift", "warn", message, cards=tuple(sorted(lost)))


def _pile_of(number: int, expected: Expected) -> int:
    """0 in a deck that has no piles."""
    if expected.asked.faces != "piles":
        return 0
    return 1 if number <= expected.deck_cards - expected.deck_cards // 2 else 2


def check_own_backs(behind: Sequence[tuple[PrintedCard, PrintedBack]], expected: Expected) -> Check:
    faults: Faults = []
    owners: dict[Hashable, dict[tuple[int, int], int]] = defaultdict(dict)
    for card, back in behind:
        own = card.copy, _pile_of(card.number, expected)
        owners[back.coverage.fingerprint].setdefault(own, card.number)
        if (back.copy, back.pile) != own:
            message = tr("Card {card} has the back of another set or pile.", card=card.number)
            faults.append(((card.number,), message))
    alike = tr("Cards of different sets or piles have backs that look the same.")
    faults += [(tuple(sharing.values()), alike) for sharing in owners.values() if len(sharing) > 1]
    return outcome("own_backs", faults, tr("Every card has the back of its own set and pile."))


def check_pile_dots(deck: PrintedDeck, expected: Expected) -> Check:
    faults: Faults = []
    for card in deck.cards:
        dots = [item.paths[0] for item in card.page.drawn if item.tag == "Pile" and item.filled]
        found = sum(card.cut.contains(shapely.LineString(dot)) for dot in dots)
        if found != _pile_of(card.number, expected):
            faults.append(card.fault(to_translate("Card {card} lacks the dots of its pile.")))
    return outcome(
        "pile_marks", faults, tr("Cards of pile 1 carry one dot, and those of pile 2 two.")
    )
