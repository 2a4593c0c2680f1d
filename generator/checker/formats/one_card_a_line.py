"""Read one card a line, with or without labels, among titles and headings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from generator.basics.shared_symbols import fold_name
from generator.checker.formats.deck_reading import DeckReading, Division, best_of, with_best_case
from generator.checker.formats.headings_and_totals import (
    CARD_HEADING,
    CARD_NUMBER,
    COMMENT,
    is_header_row,
    under_header_row,
)
from generator.checker.formats.labels_and_symbols import CardLine, ways_to_divide, ways_to_label
from generator.i18n import listed, quoted, to_translate, tr
from generator.inputs.tables.table import Row, commonest
from generator.inputs.tables.totals import TOTAL
from generator.options.orders import deck_size

_READ_AS = {
    "separators": to_translate("one card a line"),
    "spaces": to_translate("one card a line, with spaces between symbols"),
    "characters": to_translate("one card a line, one character a symbol"),
}


def read_lines(rows: Sequence[Row]) -> DeckReading:
    numbers = [row.number for row in rows]
    table, aside = under_header_row(rows)
    comments = {row.number for row in rows if COMMENT.match(row.cells[0])}
    if len(comments) * 2 >= len(rows):
        comments = set()
    readings = [
        reading
        for labelled in ways_to_label(table)
        for reading in _readings(
            [s for s in labelled if s.label or s.number not in comments], numbers
        )
    ]
    best = best_of(readings)
    if not aside:
        return best
    columns = listed(quoted(heading[:40]) for heading in aside[:8])
    # Translators: A label. {layout} is such as "one card a line".
    read_as = tr("{layout}, without the columns {columns}", layout=best.read_as, columns=columns)
    return replace(best, read_as=read_as)


def _readings(lines: list[CardLine], numbers: list[int]) -> Iterator[DeckReading]:
    """Each way to divide these lines, with the first item as a label if that is what it is."""
    for divided, division in ways_to_divide(lines):
        whole = with_best_case(_cards_among(divided, division, numbers))
        if not any(whole.labels):
            apart = [CardLine(s.number, s.items[0], s.items[1:]) for s in divided if s.items]
            for rest, way in ways_to_divide(apart):
                other = _cards_among(
                    rest, division if way == "separators" else way, numbers, guessed=True
                )
                if _first_is_label(whole, other := with_best_case(other)):
                    yield other
        yield whole


def _cards_among(
    lines: list[CardLine], division: Division, numbers: list[int], guessed: bool = False
) -> DeckReading:
    """The lines that are cards. `guessed` labels are only first cells, which a title has too."""
    size = commonest(len(line.items) for line in lines if line.items)
    keys = [frozenset(map(fold_name, line.items)) for line in lines]
    # A heading that is repeated on every page must not vouch for itself.
    seen = Counter(key for card in set(keys) for key in card)
    known = [sum(seen[key] > 1 for key in card) for card in keys]
    sure = [i for i, n in enumerate(known) if n * 2 > len(keys[i]) and n * 2 >= size]
    plenty = len(set().union(*(keys[i] for i in sure))) >= deck_size(size - 1)
    labelled = sum(bool(line.label) for line in lines) * 2 > len(lines)

    def is_card(index: int, line: CardLine) -> bool:
        if CARD_NUMBER.fullmatch(line.label) and (not guessed or known[index]):
            return True
        if not line.items or (TOTAL.fullmatch(line.label or line.items[0]) and known[index] < 2):
            return False
        if len(line.items) != size or (labelled and not line.label):
            if sure and not sure[0] < index < sure[-1]:
                return known[index] * 2 > len(line.items) and (known[index] > 1 or size < 3)
            return known[index] > 0 or (not sure and abs(len(line.items) - size) * 3 < size)
        if not known[index] and (
            is_header_row(line.items) or (sure and index < sure[0] and plenty)
        ):
            return False
        return not (guessed and index == 0 and CARD_HEADING.fullmatch(line.label))

    cards = [line for index, line in enumerate(lines) if is_card(index, line)]
    used = {line.number for line in cards}
    skipped = tuple(number for number in numbers if number not in used)
    # A word such as "and" or "has" would be the match of every pair.
    is_everywhere = len(cards) > size + 1 and max(seen.values(), default=0) >= len(cards)
    return DeckReading(
        cards=tuple(card.items for card in cards),
        labels=tuple(card.label for card in cards),
        read_as=_READ_AS[division],
        skipped=skipped,
        weight=_share_kept(cards, lines) * (0.8 if is_everywhere else 1),
        lines=tuple(card.number for card in cards),
        division=division,
    )


def _share_kept(cards: list[CardLine], lines: list[CardLine]) -> float:
    """A few titles cost little. A reading that mends a deck by dropping its cards costs more."""
    left_out = len(lines) - len(cards)
    return 1 - max(left_out - 1, 0) / (2 * len(lines)) if lines else 0


def _first_is_label(whole: DeckReading, rest: DeckReading) -> bool:
    """Whether each line starts with the card's label rather than with a symbol."""
    labels = [fold_name(label) for label in rest.labels]
    if rest.size < 2 or len(set(labels)) < 0.8 * len(labels) or len(labels) < 2:
        return False
    symbols = {key for card in rest.keys for key in card}
    if all(map(str.isdigit, labels)) and sum(map(str.isdigit, symbols)) * 2 < len(symbols):
        return rest.share_by_rule >= whole.share_by_rule
    if rest.share_by_rule != whole.share_by_rule:
        return rest.share_by_rule > whole.share_by_rule
    return symbols.isdisjoint(labels) and not whole.fits_a_plane and len(labels) > rest.size
