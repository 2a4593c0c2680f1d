"""Read a grid of marks, with cards along one side and symbols along the other."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from generator.basics.shared_symbols import fold_name
from generator.checker.formats.deck_reading import MAX_CARDS, UNUSUAL_WEIGHT, DeckReading
from generator.checker.formats.headings_and_totals import CARD_HEADING, CARD_NUMBER
from generator.i18n import tr, trn
from generator.inputs.tables.table import Row
from generator.inputs.tables.totals import TOTAL
from generator.options.errors import Unreadable

_YES = {"1", "１", "x", "×", "✓", "✔", "✅", "●", "•", "■", "*", "true", "yes", "y"}
_YES |= {"wahr", "vrai", "ja"}
_NO = {"", "0", "o", "○", "□", "-", "–", ".", "·", "_", "false", "no", "n", "falsch", "faux"}
_NO |= {"nein", "na", "n/a", "nan", "null", "none", "０"}
_COUNTS = dict.fromkeys(_YES, 1) | dict.fromkeys(_NO, 0)
_COUNTS |= {f"{n}{point}{zeros}": n for n in (0, 1) for point in ".," for zeros in ("0", "00")}
_RUN_TOGETHER = re.compile(r"[01]{7,}|[xo.]{7,}", re.IGNORECASE)


def read_matrix(rows: Sequence[Row]) -> list[DeckReading]:
    """By rows, by columns or both, as its headings allow. Nothing if it is not mostly marks."""
    rows = [Row(row.number, _cells(row.cells)) for row in rows]
    marked = [index for index, row in enumerate(rows) if _is_marked(row.cells)]
    if len(marked) < 2 or len(marked) * 2 <= len(rows):
        return []
    above = [row for row in rows[: marked[0]] if len(row.cells) > 2]
    heading = max(reversed(above), key=lambda row: sum(map(bool, row.cells)), default=None)
    # A card with one mark or none is a fault to report, so look beyond the well-marked rows.
    body = [
        row
        for index, row in enumerate(rows)
        if not (heading and (row.number <= heading.number or row.cells == heading.cells))
        and not _is_total(row.cells)
        and (_is_marked(row.cells) or _has_few_marks(row.cells, marked[0] < index < marked[-1]))
    ]
    if max(len(body), *(len(row.cells) for row in body), 0) > 2 * MAX_CARDS:
        raise Unreadable(
            trn(
                "{name} is a grid of more than {count} card or symbol, too many to check.",
                "{name} is a grid of more than {count} cards or symbols, too many to check.",
                MAX_CARDS,
            )
        )
    columns = list(zip_longest(*(row.cells for row in body), fillvalue=""))
    inside = [i for i, column in enumerate(columns) if _holds_marks(column)]
    if len(inside) < 3:
        return []
    first, last = inside[0], inside[-1]
    names = list(heading.cells) if heading else []
    if first and len(names) == len(columns) - first and _lacks_corner(names):
        names = [""] * first + names
    if len(names) <= last and sum(map(bool, names)) * 2 < len(inside):
        names = []
    names += [""] * (len(columns) - len(names))
    kept = [i for i in range(first, last + 1) if not (i == last and TOTAL.fullmatch(names[i]))]
    labels = next((list(c) for c in reversed(columns[:first]) if any(c)), [""] * len(body))
    counts = _counts(body, kept)
    tops = [names[i] for i in kept]
    used = {row.number for row in body} | ({heading.number} if heading and any(tops) else set())
    skipped = tuple(row.number for row in rows if row.number not in used)
    across, down = _card_likelihood(labels), _card_likelihood(tops)
    readings = []
    if across >= down or not any(tops):
        readings.append(_as_reading(counts, labels, tops, "row", skipped))
    if across <= down or not any(labels):
        turned = [list(column) for column in zip(*counts, strict=True)]
        readings.append(_as_reading(turned, tops, labels, "column", skipped))
    likely, *others = readings if across >= down else readings[::-1]
    return [likely, *(replace(other, weight=UNUSUAL_WEIGHT) for other in others)]


def _cells(cells: tuple[str, ...]) -> tuple[str, ...]:
    if len(cells) == 1:
        cells = tuple(re.findall(r"(?i)card \d+:?|[^\s,;\[\]]+", cells[0]))
    if 0 < len(cells) <= 2 and _RUN_TOGETHER.fullmatch(cells[-1]):
        return (*cells[:-1], *cells[-1])
    return cells


def _mark(cell: str) -> int | None:
    return _COUNTS.get(cell.lower().strip("[]\ufe0f"))


def _is_marked(cells: Sequence[str]) -> bool:
    marks = Counter(map(_mark, cells))
    return marks[1] >= 2 and marks[None] <= min(4, marks[0] + marks[1] - 1)


def _has_few_marks(cells: Sequence[str], between: bool) -> bool:
    marks = Counter(map(_mark, cells))
    if between and len(cells) > 2:
        return True
    return len(cells) > 2 and marks[None] <= 2 and (marks[1] > 0 or "0" in cells)


def _is_total(cells: Sequence[str]) -> bool:
    return bool(TOTAL.fullmatch(next((cell for cell in cells if cell), "").rstrip(":")))


def _holds_marks(column: Sequence[str]) -> bool:
    strangers = sum(_mark(cell) is None for cell in column)
    return not strangers or (strangers * 2 < len(column) > len(set(column)))


def _lacks_corner(names: list[str]) -> bool:
    return bool(names[0]) and not CARD_HEADING.fullmatch(names[0])


def _counts(body: list[Row], kept: list[int]) -> list[list[int]]:
    """How often each row has each column's symbol."""
    grid = [[row.cells[i] if i < len(row.cells) else "" for i in kept] for row in body]
    seen = Counter(cell.lower() for cells in grid for cell in cells)
    # Most of any deck's grid is empty, so where O is the rarer mark it means yes.
    if len(kept) > 3 and 0 < seen["o"] * 2 < seen.total() and seen["x"] > seen["o"]:
        return [[int(cell.lower() == "o") for cell in cells] for cells in grid]
    counts = []
    for row, cells in zip(body, grid, strict=True):
        marks = [2 if cell == "2" else _mark(cell) for cell in cells]
        if None in marks:
            at = marks.index(None)
            raise Unreadable(
                tr(
                    "{name} is a grid of marks, but line {line}, column {column} holds “{text}”, "
                    "which could mean yes or no. Write 1 or 0 there.",
                    line=str(row.number),
                    column=str(kept[at] + 1),
                    text=cells[at][:40],
                )
            )
        counts.append([mark or 0 for mark in marks])
    return counts


def _card_likelihood(names: Sequence[str]) -> int:
    """How surely these headings are cards: "Card 3" is, 3 may be, and "anchor" is not."""
    numbered = [name for name in names if CARD_NUMBER.fullmatch(name.rstrip(":"))]
    if len(numbered) * 2 > len(names):
        return 2 if CARD_HEADING.match(numbered[0]) else 1
    return int(not any(names) or sum(name[-1:].isdigit() for name in names) * 2 > len(names))


def _as_reading(
    counts: list[list[int]], labels: list[str], names: list[str], way: str, skipped: tuple[int, ...]
) -> DeckReading:
    case_matters = len(set(map(fold_name, names))) < len(set(names))
    names = [name or str(number) for number, name in enumerate(names, 1)]
    cards = [
        (label, tuple(name for name, n in zip(names, row, strict=True) for _ in range(n)))
        for label, row in zip(labels, counts, strict=True)
        if label or any(row)
    ]
    read_as = (
        tr("a grid of marks with one card a row")
        if way == "row"
        else tr("a grid of marks with one card a column")
    )
    symbols, called = tuple(c for _, c in cards), tuple(n for n, _ in cards)
    return DeckReading(
        symbols, called, read_as, skipped, case_matters, "lines" if way == "row" else "columns"
    )
