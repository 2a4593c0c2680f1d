"""Read decks whose lines are not their cards: columns, blocks, groups, symbols or pairs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, permutations, zip_longest

from generator.basics.shared_symbols import fold_name
from generator.checker.formats.deck_reading import (
    MAX_CARDS,
    UNUSUAL_WEIGHT,
    DeckReading,
    from_pairs,
    with_case_note,
)
from generator.checker.formats.headings_and_totals import (
    CARD_HEADING,
    CARD_NUMBER,
    SYMBOL_HEADING,
)
from generator.checker.formats.labels_and_symbols import CardLine, as_card_line
from generator.checker.formats.one_card_a_line import read_lines
from generator.checker.formats.wrapped_cards import labels_on_own_lines
from generator.i18n import listed, to_translate, tr, trn
from generator.inputs.tables.table import Row, commonest
from generator.inputs.tables.totals import TOTAL

_SYMBOL_AND_CARDS = re.compile(
    r"([^:=]{2,60}?[^\d\s:=]) ?(?:[:：=]|=>|->|→) ?[\[({]?((?:[0-9]{1,4}+(?:[ ,;]++|\b))++)[\])}]?"
)
_IN_GROUPS = {
    "separators": to_translate("several cards a line"),
    "spaces": to_translate("several cards a line, with spaces between symbols"),
    "characters": to_translate("several cards a line, one character a symbol"),
}
_MOST_PAIR_COLUMNS = 5
_RULED_LINE = re.compile("[-=_]{3,}")


def read_columns(rows: Sequence[Row]) -> Iterator[DeckReading]:
    """One card a column."""
    width = commonest(len(row.cells) for row in rows)
    full = [row.cells for row in rows if len(row.cells) * 2 > width]
    if not 2 <= len(full) <= 40 or not 3 <= width <= 2000:
        return
    turned = [Row(n, cells) for n, cells in enumerate(zip_longest(*full, fillvalue=""), 1)]
    found = read_lines([row for row in turned if any(row.cells)])
    # Beside the column that names the rows, every one must be a card.
    if set(found.skipped) <= {1}:
        read_as = (
            tr("one card a column, from the second") if found.skipped else tr("one card a column")
        )
        skipped = tuple(row.number for row in rows if len(row.cells) * 2 <= width)
        weight = UNUSUAL_WEIGHT * len(full) / (len(full) + len(skipped) / 2)
        yield replace(
            found,
            read_as=read_as,
            skipped=skipped,
            layout="columns",
            weight=weight,
            lines=(),
            division="separators",
        )


def read_card_blocks(rows: Sequence[Row]) -> Iterator[DeckReading]:
    """One symbol a line, with a blank line or a heading between cards."""
    if any(len(row.cells) > 1 for row in rows):
        return
    labels = labels_on_own_lines([row.cells[0] for row in rows])
    lines = [
        CardLine(row.number, label.rstrip(": "), ()) if label else as_card_line(row)
        for row, label in zip(rows, labels, strict=True)
    ]
    blocks: list[list[str]] = []
    spans: dict[int, list[int]] = {}  # each block's lines, by its first
    start = 0
    for before, line in zip([None, *lines], lines, strict=False):
        is_heading = line.label or "".join(line.items).endswith(":")
        if before is None or is_heading or line.number > before.number + 1:
            blocks.append([f"{line.label}:"] if line.label else [])
            start = line.number
        blocks[-1].extend(item for item in line.items if not _RULED_LINE.fullmatch(item))
        spans.setdefault(start, []).append(line.number)
    if 2 < len(blocks) <= 2 * MAX_CARDS:
        found = read_lines([Row(n, tuple(b) or ("",)) for n, b in zip(spans, blocks, strict=True)])
        skipped = tuple(number for first in found.skipped for number in spans[first])
        read_as = tr("one symbol a line, card by card")
        if len(blocks) < len(rows):
            yield replace(
                found,
                read_as=read_as,
                skipped=skipped,
                layout="blocks",
                weight=UNUSUAL_WEIGHT * found.weight,
                division="separators",
            )


def read_groups(lines: Sequence[Row]) -> Iterator[DeckReading]:
    """Several cards on a line: "ABC ADE AFG", or "a, b, c; a, d, e"."""
    for between in (r"[;|/；؛]|\. ", "[,，、]", r"[-\s,;|/，、]+"):
        groups = [
            (line.number, group.strip(" ."))
            for line in lines
            for group in re.split(between, re.sub(r"^[^:]{1,40}:", "", " ".join(line.cells)))
            if group.strip(" .")
        ]
        if not 1.5 * len(lines) < len(groups) <= MAX_CARDS or len(groups) < 3:
            continue
        found = read_lines([Row(index, (group,)) for index, (_, group) in enumerate(groups)])
        if found.soundness > 0.5:
            read_as = _IN_GROUPS[found.division]
            yield replace(
                found,
                read_as=with_case_note(read_as) if found.case_matters else read_as,
                skipped=tuple(dict.fromkeys(groups[index][0] for index in found.skipped)),
                layout="groups",
                weight=UNUSUAL_WEIGHT * len(found.cards) / len(groups),
                lines=tuple(groups[index][0] for index in found.lines),
            )


def read_symbols(rows: Sequence[Row]) -> Iterator[DeckReading]:
    """Lines such as "anchor: 3, 9, 20" list the cards that show a symbol."""
    found = {row.number: _SYMBOL_AND_CARDS.fullmatch(" ".join(row.cells)) for row in rows}
    lines = list(filter(None, found.values()))
    if len(lines) * 2 > len(rows):
        pairs = [(card, line[1].strip()) for line in lines for card in re.findall(r"\d+", line[2])]
        pairs.sort(key=lambda pair: int(pair[0]))
        skipped = [number for number, line in found.items() if not line]
        reading = from_pairs(pairs, tr("one symbol a line, with its cards"), skipped)
        # Named lines of numbers are more often this than cards with names.
        yield replace(reading, layout="symbols", weight=1 / UNUSUAL_WEIGHT)


def read_pairs(rows: Sequence[Row]) -> list[DeckReading]:
    """A card and one symbol a line, as a database exports them. The likeliest way comes first."""
    if commonest(len(row.cells) for row in rows) == 1:
        rows = [Row(row.number, tuple(re.split("[,;:]? +|[,;]", row.cells[0], maxsplit=1)))
                for row in rows]  # fmt: skip
    width = commonest(len(row.cells) for row in rows)
    if not 2 <= width <= _MOST_PAIR_COLUMNS or len(rows) < 6:
        return []
    for row in rows[:10]:
        cards = [i for i, cell in enumerate(row.cells) if CARD_HEADING.fullmatch(cell)]
        symbols = [i for i, cell in enumerate(row.cells) if SYMBOL_HEADING.fullmatch(cell)]
        if cards and 0 < len(symbols) <= 2 and not row.cells[symbols[0]][-1].isdigit():
            return [_as_pairs(rows, cards[0], symbol, row) for symbol in reversed(symbols)]
    full = [row.cells for row in rows if len(row.cells) == width]
    # A card's lines come together, so its column changes least often.
    ranks = [
        (
            sum(bool(CARD_NUMBER.fullmatch(cell) or not cell) for cell in column) * 2 < len(column),
            sum(a != b for a, b in pairwise(column)) * 3 > len(column) * 2,
        )
        for column in zip(*full, strict=True)
    ]
    ways = sorted(permutations(range(width), 2), key=lambda way: ranks[way[0]])
    if width == 2 and ranks[0] != ranks[1]:
        ways = ways[:1]
    return [_as_pairs(rows, card, symbol, None) for card, symbol in ways[:6]]


def _as_pairs(rows: Sequence[Row], card: int, symbol: int, heading: Row | None) -> DeckReading:
    cells = {row.number: (*row.cells, *[""] * (max(card, symbol) + 1)) for row in rows}
    labels = [line[card] for line in cells.values() if line[card]]
    numbered = sum(bool(CARD_NUMBER.fullmatch(label)) for label in labels) * 2 > len(labels)
    folded = [fold_name(label) for label in labels]
    pairs: list[tuple[str, str]] = []
    skipped = []
    for number, line in cells.items():
        # A pivot table names each card on its first line only.
        label = line[card] or (pairs[-1][0] if pairs else "")
        if heading and number == heading.number:
            continue
        if (
            not (label and line[symbol])
            or (heading and (number < heading.number or line == cells[heading.number]))
            or TOTAL.fullmatch(label)
            or (numbered and not CARD_NUMBER.fullmatch(label))
            or (number == rows[0].number and not numbered and folded.count(fold_name(label)) == 1)
        ):
            skipped.append(number)
        else:
            pairs.append((label, line[symbol]))
    reading = from_pairs(pairs, tr("one card and symbol a line"), skipped)
    width = commonest(len(row.cells) for row in rows)
    if unread := [i + 1 for i in range(width) if i not in (card, symbol)]:
        # Translators: A label. {layout} is such as "one card a line".
        read_as = trn(
            "{layout}, without column {columns}",
            "{layout}, without columns {columns}",
            len(unread),
            layout=reading.read_as,
            columns=listed(unread),
        )
        reading = replace(reading, read_as=read_as)
    # Under headings that say so, this is no guess. Otherwise every cell left unread counts.
    weight = 1 if heading else UNUSUAL_WEIGHT * 2 / width * len(pairs) / len(rows)
    return replace(reading, weight=weight)
