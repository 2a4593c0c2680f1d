"""With `faces=together`: each symbol has its own words under it, whole and clear of its picture."""

from collections import defaultdict
from itertools import pairwise

import shapely

from generator.basics.reporting import Check
from generator.i18n import fixed, tr
from generator.verify.expected import Expected
from generator.verify.read_cards import PrintedDeck, PrintedSymbol
from generator.verify.report import Faults, outcome


def check_names(deck: PrintedDeck, expected: Expected) -> Check:
    wrong: dict[int, list[int]] = defaultdict(list)
    letters = []
    for card in deck.cards:
        for printed in card.symbols:
            words = expected.words_under.get(printed.symbol, ())
            if not _has_under_it(printed, words):
                wrong[printed.symbol].append(card.number)
            letters += [printed.capitals_mm] * bool(words)
    faults: Faults = [
        (
            tuple(numbers),
            tr(
                "On card {card}, {symbol} does not have its word clearly under it.",
                card=numbers[0],
                symbol=expected.name(symbol),
            ),
        )
        for symbol, numbers in wrong.items()
    ]
    if not (letters or faults):
        message = tr("No symbol has a name to print under it. Give the pictures names or captions.")
        return Check("names", "warn", message)
    all_well = tr(
        "Each word stands clear under its own symbol, in letters at least {mm} mm tall.",
        mm=fixed(min(letters, default=0), 1),
    )
    return outcome("names", faults, all_well)


def _has_under_it(printed: PrintedSymbol, words: tuple[str, ...]) -> bool:
    """Its parts are as they lie when it is upright."""
    parts = printed.parts
    if not (words and parts):
        return not (words or parts)
    if tuple(part.word for part in parts[1:]) != words or any(part.faulty for part in parts):
        return False
    left, _, right, _ = shapely.bounds(parts[0].shape)
    for above, word in pairwise(parts):
        start, top, end, bottom = shapely.bounds(word.shape)
        is_below = (top + bottom) / 2 > shapely.bounds(above.shape)[3]
        is_beside = above is parts[0] and (end < left or right < start)
        if is_beside or not is_below or shapely.distance(above.shape, word.shape) == 0:
            return False
    return True
