"""From a PDF and a promise to a report."""

from collections.abc import Iterable

from generator.findings import Check
from generator.verify.cards import read_deck
from generator.verify.matches import check_matches
from generator.verify.measures import check_measures
from generator.verify.promise import Promise
from generator.verify.report import Report


def verify(pdf: bytes, promise: Promise, notes: Iterable[Check] = ()) -> Report:
    """`notes` are findings from elsewhere that the report should carry too."""
    reading = read_deck(pdf)
    cards = {
        card.number: sorted(printed.symbol for printed in card.symbols)
        for card in sorted(reading.cards, key=lambda card: card.number)
    }
    match_checks, match_figures = check_matches(cards, reading, promise)
    measure_checks, measure_figures = check_measures(reading, promise)
    checks = (*match_checks, *measure_checks, *notes)
    return Report(promise.title, checks, match_figures | measure_figures, cards, promise.names)
