"""Decide how a file lists its cards: every reader proposes, and one rule picks or asks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from generator.checker.formats.deck_reading import (
    MAX_CARD_SIZE,
    MAX_CARDS,
    DeckReading,
    Layout,
    best_of,
)
from generator.checker.formats.headings_and_totals import is_header_row, is_plainly_no_card
from generator.checker.formats.json_and_python import read_json, read_python
from generator.checker.formats.labels_and_symbols import KnownNames
from generator.checker.formats.matrix import read_matrix
from generator.checker.formats.one_card_a_line import read_lines
from generator.checker.formats.other_layouts import (
    read_card_blocks,
    read_columns,
    read_groups,
    read_pairs,
    read_symbols,
)
from generator.checker.formats.wrapped_cards import ways_to_join
from generator.i18n import code_or_label, sentences, to_translate, tr, trn
from generator.inputs.tables.questions import Question
from generator.inputs.tables.read_table import read_table
from generator.inputs.tables.separators import (
    COMMA,
    CSV_SEPARATORS,
    DELIMITERS,
    Separator,
    Split,
    find_separator,
    split_at,
    without_declaration,
)
from generator.inputs.tables.table import Row, Table, collect_rows, commonest, pick_reading
from generator.inputs.words.markup_and_bullets import without_markup
from generator.options.errors import Unreadable
from generator.options.limits import Limits

_ONE_DECK = to_translate("Check one deck at a time.")
_LONGEST_NAME = 300
_MOST_WORDS = 250_000
_WORD = re.compile(rf"[^\s{DELIMITERS}・]+")
_ROWS_FACTOR = 3  # the largest deck as pairs or as a grid is longer than any word list
LAYOUTS: dict[Layout, str] = {
    "lines": to_translate("one card a line"),
    "columns": to_translate("one card a column"),
    "blocks": to_translate("one symbol a line, card by card"),
    "pairs": to_translate("a card and one of its symbols a line"),
    "symbols": to_translate("one symbol a line, with its cards"),
    "groups": to_translate("several cards a line"),
}
_OPENING_LINES = 300
_MOST_WRAPPED_LINES = 2 * MAX_CARDS
_LIKE_A_DECK = 0.6  # in soundness
_WRAPPED = 0.99  # the weight of such a reading, so that it loses a tie
_NO_SEPARATOR = Separator("none", "", ())
_UNSPLIT_FIT = 0.35  # which a separator has to beat


class AmbiguousLayout(Question):
    option = "layout"


def read_deck(
    data: bytes | str, limits: Limits, layout: Layout | None = None, encoding: str | None = None
) -> DeckReading:
    limits = replace(limits, max_rows=limits.max_rows * _ROWS_FACTOR)
    table = read_table(data, limits, encoding)
    if table.typed and (reading := read_json(_text(table))):
        return _within_limits(reading)
    printed = read_python(table.rows) if table.typed else []
    cells = _as_cells(table, limits)
    if not cells.rows or (len(cells.rows) == 1 and is_header_row(cells.rows[0].cells)):
        raise _refusal(tr("{name} has no cards in it."))
    proposals = [*printed, *_proposals(table, cells.rows, bool(printed))]
    if not printed and not any(each.soundness == 1 and not each.skipped for each in proposals):
        proposals += _read_wrapped(table, proposals, limits)
    reading = _choose_layout(proposals, layout)
    _refuse_other_tables(reading, cells.rows)
    _refuse_remarks(reading)
    source = table if reading.layout == "groups" or reading.is_wrapped or printed else cells
    # Translators: A label, such as "text with commas: one card a line".
    read_as = tr("{format}: {layout}", format=source.read_as, layout=reading.read_as)
    doubtful = _doubtful_lines(_within_limits(reading), cells.rows)
    is_guess = not (layout or printed)
    return replace(
        reading, read_as=read_as, doubtful=doubtful, notes=table.notes, is_guess=is_guess
    )


def _as_cells(table: Table, limits: Limits) -> Table:
    if not table.typed:
        return replace(table, rows=_without_markup(table.rows))
    lines, declared = without_declaration(table.rows)
    opening = lines[:_OPENING_LINES]
    if declared:
        known = (each for each in CSV_SEPARATORS if each.delimiter == declared)
        [split] = _read_evenly(next(known, Separator(declared, "", (), declared)), lines)
    else:
        text = "\n".join(line.cells[0] for line in opening)
        present = [each for each in CSV_SEPARATORS if each.occurs_in(text)]
        readers = (partial(_read_evenly, each) for each in (_NO_SEPARATOR, *present))
        split = find_separator(lines, opening, readers)
    rows = split.rows
    if split.separator == COMMA.name and _has_decimal_commas(opening):
        rows = tuple(replace(line, cells=tuple(line.cells[0].split(", "))) for line in lines)
    return Table(
        _without_markup(collect_rows(rows, limits)),
        split.described(table.read_as),
        notes=table.notes,
    )


def _without_markup(rows: Sequence[Row]) -> tuple[Row, ...]:
    """As in "**Card 1:** cat", copied from a chat."""
    return tuple(without_markup(list(rows), notes=[]))


def _read_evenly(separator: Separator, lines: Sequence[Row]) -> list[Split]:
    """Cards are of one size, so the fit is the share of lines that it divides, and alike."""
    rows = split_at(lines, separator.delimiter)
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    fit = (widths.total() + max(widths.values())) / (2 * len(rows)) if widths else 0
    fit = _UNSPLIT_FIT if separator is _NO_SEPARATOR else fit
    return [Split(separator.name, separator.read_as, rows, fit)]


def _has_decimal_commas(lines: Sequence[Row]) -> bool:
    """As in "0,5, 1,25, 3", where the commas between symbols have a space after them."""
    texts = [line.cells[0] for line in lines]
    return sum(", " in text and bool(re.search(r"\d,\d", text)) for text in texts) * 2 > len(texts)


def _text(table: Table) -> str:
    """With every line in its place, for the numbers in JSON's errors."""
    numbers = [1, *(row.number for row in table.rows)]
    return "".join(
        "\n" * (row.number - above) + row.cells[0]
        for above, row in zip(numbers, table.rows, strict=False)
    )


def _proposals(table: Table, rows: Sequence[Row], is_printed: bool) -> Iterator[DeckReading]:
    if not is_printed and (grids := read_matrix(rows)):
        yield from grids
        return
    words = (word for row in rows for cell in row.cells for word in _WORD.finditer(cell))
    if next(islice(words, _MOST_WORDS, None), None):
        fault = trn(
            "{name} has more than {count} word.", "{name} has more than {count} words.", _MOST_WORDS
        )
        raise Unreadable(sentences(fault, _ONE_DECK))
    if len(rows) <= 2 * MAX_CARDS:
        by_line = read_lines(rows)
        yield by_line
        yield from read_symbols(rows)
        yield from read_columns(rows)
        if by_line.soundness < 1:
            yield from read_groups(table.rows)
    others = [*read_pairs(rows), *read_card_blocks(rows)]
    others = [each for each in others if len(each.cards) > 2 and each.soundness > 0.2]
    if len(rows) > 2 * MAX_CARDS and not others and not is_printed:
        raise _too_many(trn("{name} has {count} line.", "{name} has {count} lines.", len(rows)))
    yield from others


def _read_wrapped(table: Table, others: list[DeckReading], limits: Limits) -> list[DeckReading]:
    """Joining lines can hide a fault, so it has to make a deck, and keep what was one already."""
    if len(table.rows) > _MOST_WRAPPED_LINES:
        return []
    cards = max((len(each.cards) for each in others if each.soundness > _LIKE_A_DECK), default=0)
    fewest, readings = 0.7 * cards, []
    for joined in ways_to_join(table, fewest):
        found = read_lines(_as_cells(joined, limits).rows)
        names = KnownNames(name for card in found.cards for name in card)
        hides_cards = sum(len(names.divide(s)) > 1 and names.make_up(s) for s in found.labels) > 1
        keeps_most = len(found.cards) > max(2, fewest, len(joined.rows) / 2)
        if found.soundness > _LIKE_A_DECK and keeps_most and not hides_cards:
            # Translators: A label. {layout} is such as "one card a line".
            read_as = tr("{layout}, once each card’s lines are joined", layout=found.read_as)
            weight = found.weight * _WRAPPED
            readings.append(replace(found, read_as=read_as, is_wrapped=True, weight=weight))
    return readings


def _choose_layout(proposals: list[DeckReading], layout: Layout | None) -> DeckReading:
    layouts = dict.fromkeys(each.layout for each in proposals if layout in (None, each.layout))
    if layout and not layouts:
        raise AmbiguousLayout(
            tr(
                "{name} cannot be read as “{layout}”. Choose another layout.",
                layout=_mention(layout),
            )
        )
    best, rival = pick_reading(
        best_of([p for p in proposals if p.layout == each]) for each in layouts
    )
    if rival:
        fault, advice = tr("{name} can be read in two ways."), tr("Choose one of these layouts.")
        raise AmbiguousLayout(sentences(fault, _sample(best), _sample(rival), advice))
    return best


def _mention(layout: Layout) -> str:
    return code_or_label(layout, LAYOUTS[layout])


def _sample(reading: DeckReading) -> str:
    # Translators: “It” is a file or a pasted text, and {layout} is an option's value.
    return trn(
        "As “{layout}” it has {count} card, starting with “{symbols}”.",
        "As “{layout}” it has {count} cards, starting with “{symbols}”.",
        len(reading.cards),
        layout=_mention(reading.layout),
        symbols=", ".join(reading.cards[0])[:120],
    )


def _within_limits(reading: DeckReading) -> DeckReading:
    if not any(reading.cards):
        raise _refusal(tr("{name} has no cards in it."))
    if len(reading.cards) > MAX_CARDS:
        count = len(reading.cards)
        raise _too_many(trn("{name} has {count} card.", "{name} has {count} cards.", count))
    for number, card in enumerate(reading.cards, 1):
        if len(card) > MAX_CARD_SIZE or any(len(name) > _LONGEST_NAME for name in card):
            raise _refusal(
                trn(
                    "{name} has too much on card {card}: a card may have {count} symbol.",
                    "{name} has too much on card {card}: a card may have {count} symbols.",
                    MAX_CARD_SIZE,
                    card=str(number),
                ),
                trn(
                    "A symbol’s name may have {count} character.",
                    "A symbol’s name may have {count} characters.",
                    _LONGEST_NAME,
                ),
            )
    return reading


def _refuse_other_tables(reading: DeckReading, rows: Sequence[Row]) -> None:
    count = len(reading.cards)
    is_spelt_out = reading.layout == "lines" and reading.division == "characters"
    if reading.size < 2 and len(rows) > 1:
        numbered = commonest(len(row.cells) for row in rows) == 2
        if numbered and rows[-1].cells[0].isdigit():
            fault = tr(
                "{name} is not a deck: it has a number and a name on each line, like a list of "
                "symbols, and no cards that hold them."
            )
        else:
            fault = tr(
                "{name} is not a deck: it has one item on each line, like a list of symbols, and "
                "no cards that hold them."
            )
    elif count < 2:
        fault = tr(
            "{name} is not a deck: it has fewer than two cards, so there is nothing to compare."
        )
    elif count > 4 and reading.share_matching < 0.15:
        fault = tr(
            "{name} is not a deck: its lines have almost nothing in common, as in a list of "
            "symbols or words."
        )
    elif count > 4 and is_spelt_out and reading.soundness < 0.5:
        fault = tr(
            "{name} is not a deck: it reads as a list of words, whose letters do not match as "
            "cards would."
        )
    elif len(reading.skipped) > count + 5 or (
        reading.evenness < 0.5 and reading.share_by_rule < 0.6
    ):
        fault = tr(
            "{name} is not a deck: its lines differ too much in length to tell cards from "
            "other text."
        )
    else:
        return
    raise _refusal(fault)


def _refuse_remarks(reading: DeckReading) -> None:
    """A column of remarks would pass for a symbol, and spoil every pair."""
    last = Counter(card[-1] for card in reading.cards if card)
    for name, count in last.most_common(1):
        is_spoilt = reading.share_by_rule < 0.5 or reading.other_game
        if count > max(2 * reading.size, len(reading.cards) / 2) and is_spoilt:
            raise Unreadable(
                trn(
                    "{name} has “{text}” at the end of {count} card, which may be a remark and "
                    "not a symbol. Remove that column.",
                    "{name} has “{text}” at the end of {count} cards, which may be a remark and "
                    "not a symbol. Remove that column.",
                    count,
                    text=name[:40],
                )
            )


def _refusal(*faults: str) -> Unreadable:
    advice = tr("Write one card a line, with commas between its symbols.")
    return Unreadable(sentences(*faults, advice))


def _too_many(fault: str) -> Unreadable:
    most = trn(
        "At most {count} card can be checked.", "At most {count} cards can be checked.", MAX_CARDS
    )
    return Unreadable(sentences(fault, most, _ONE_DECK))


def _doubtful_lines(reading: DeckReading, rows: Sequence[Row]) -> list[Row]:
    """The skipped lines that are not titles, headings, comments or totals."""
    skipped = set(reading.skipped)
    if not skipped:
        return []
    names = KnownNames(name for card in reading.cards for name in card)
    used = [row.number for row in rows if row.number not in skipped] or [0]
    numbered = {row.number for row in rows if re.match(r"\d+[.)] ", row.cells[0])}
    filled = {row.number for row in rows}
    is_worded = sum(len(key) > 1 and not key.isdigit() for key in reading.keys[0]) > 0
    by_space = reading.division == "spaces" and is_worded
    top = {row.cells for row in rows if row.number < used[0]}

    def is_doubtful(row: Row) -> bool:
        cells = [cell for cell in row.cells if cell]
        text = " ".join(cells)
        if is_plainly_no_card(cells) or (row.number > used[0] and row.cells in top):
            return False
        if names.make_up(text) or used[0] < row.number < used[-1] or row.number in reading.lines:
            return True
        if row.number in numbered and len(numbered) * 2 > len(rows):  # like the cards
            return True
        # It has none of the symbols, but so has a card on which all are wrong.
        items = len(text.split()) if by_space else len(re.split("[,;，、]", ",".join(cells)))
        if row.number > used[-1]:
            return items > 1 and row.number - 1 in filled
        return items == reading.size and row.number + 1 in filled and bool(reading.lines)

    return [row for row in rows if row.number in skipped and is_doubtful(row)]
