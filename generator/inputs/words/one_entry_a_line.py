"""Read a word list that has one entry a line, with the same separator on most lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from generator.basics.frozen import frozen
from generator.i18n import listed, tr
from generator.inputs.tables.separators import (
    COMMA,
    LIKELY,
    SEPARATORS,
    SPACES,
    SURE,
    TAB,
    UNLIKELY,
    Cut,
    Record,
    Separator,
    Split,
    mask_enclosed,
    records,
    split_at,
)
from generator.inputs.tables.table import Row, commonest
from generator.inputs.words.heading_words import is_lesson_title
from generator.inputs.words.titles_and_totals import blank_below, is_marked_heading

# Taking every line whole explains any text half well. Other readings have to beat that.
UNSPLIT_FIT = 0.5
LONGEST_FACE = 1000  # Joining lines stops here, far beyond what is refused as too long to print.
_PADDED = 0.6  # "cat," is a spreadsheet's row with an empty cell.
_OTHER_SEPARATOR = 0.6  # the share of its strength that it keeps on a line without the usual one
_MANY_CELLS = 0.84  # for a separator that makes four cells or more
_ONE_LINE = 0.78  # A single line shows no pattern.
_DECIMAL = re.compile(r"[^\w\s]?(\d+),(\d+)(?:[,.]\d+)*( ?[^\w\s]| [^\W\d]{1,3})?")
_IN_BLOCKS = 0.05  # so that one wrapped line in a long list is no close call


@frozen
class _DividedLine:
    row: Row
    cells: tuple[str, ...]
    strength: float = 0  # of the separator that divided it

    @property
    def text(self) -> str:
        return self.row.cells[0]

    @property
    def width(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


def read_unsplit(lines: Sequence[Row]) -> Split:
    rows = split_at(lines, "")
    fit = fmean(UNLIKELY if "\t" in row.cells[0].strip() else UNSPLIT_FIT for row in rows)
    return Split("none", "", rows, fit)


def read_by_separator(lines: Sequence[Row], separator: Separator, asked: bool = False) -> Split:
    divided = _divide_lines(lines, separator, asked)
    notes: tuple[str, ...] = ()
    if commonest(line.width for line in divided if line.strength) == 2:
        divided, notes = _with_other_separators(divided)
    return _as_split(divided, separator, notes)


def read_wrapped(lines: Sequence[Row], separator: Separator, plain: Split) -> Split | None:
    """Pairs whose second face runs on over more lines, as Quizlet's definitions do.

    `plain` takes every line for an entry of its own.
    """
    divided = _divide_lines(lines, separator)
    if commonest(line.width for line in divided if line.strength) != 2:
        return None
    opens = [True, *blank_below([replace(line.row, cells=line.cells) for line in divided])]
    heads = [line for line, first in zip(divided, opens, strict=True) if first and line.strength]
    # With a blank line after every pair, there is no doubt where one ends.
    in_blocks = len(heads) > 2 and len(heads) * 3 >= sum(bool(s.strength) for s in divided) * 2
    joined: list[_DividedLine] = []
    continuing: list[_DividedLine] = []
    for line, first in zip(divided, opens, strict=True):
        above = joined[-1].strength if joined and not first else 0
        is_weaker = line.strength < above and (in_blocks or not line.strength)
        if is_weaker and not is_marked_heading(line.text):
            *faces, last = joined[-1].cells
            joined[-1] = replace(joined[-1], cells=(*faces, f"{last[:LONGEST_FACE]}\n{line.text}"))
            continuing.append(line)
        else:
            joined.append(line)
    if not continuing:
        return None
    rows = listed((line.row.number for line in continuing), most=8)
    note = tr("These rows continue the row above: {rows}.", rows=rows)
    reading = _as_split(joined, separator, (note,))
    # Without blank lines, a lone phrase may as well be a symbol with one face. So ask.
    phrases = fmean(" " in s.text.strip() and not s.text[0].isupper() for s in continuing)
    is_doubtful = separator is TAB and phrases > 0.5 and not plain.notes
    fit = reading.fit + _IN_BLOCKS if in_blocks else plain.fit if is_doubtful else reading.fit / 10
    return replace(reading, separator="wrapped", fit=fit)


def _as_split(
    divided: Sequence[_DividedLine], separator: Separator, notes: tuple[str, ...] = ()
) -> Split:
    rows = tuple(replace(line.row, cells=line.cells) for line in divided)
    return Split(separator.name, separator.read_as, rows, _fit(divided), notes)


def _divide_lines(
    lines: Sequence[Row], separator: Separator, asked: bool = False
) -> list[_DividedLine]:
    if separator.delimiter:
        divided = _into_columns(list(records(lines, separator.delimiter)), separator)
    else:
        divided = _in_two(list(records(lines, "")), separator, asked)
    headings = [is_marked_heading(line.text) for line in divided]
    if sum(headings) * 2 > len(divided):
        return divided
    return [
        _DividedLine(line.row, line.row.cells) if heading else line
        for line, heading in zip(divided, headings, strict=True)
    ]


def _fit(lines: Sequence[_DividedLine]) -> float:
    scored = [line for line in lines if line.strength or not is_marked_heading(line.text)]
    if not (strengths := [line.strength for line in scored if line.strength]):
        return 0
    # Where a separator is plainly no punctuation, a line without it counts less against it.
    lone = 0.3 if max(strengths) >= SURE or _MANY_CELLS in strengths else 0.2
    first, *rest = scored
    fit = fmean(
        [first.strength or (UNSPLIT_FIT if rest[1:] else lone), *(s.strength or lone for s in rest)]
    )
    if (
        first.strength < LIKELY + 0.1
        and (cut := _strongest_cut(first.text))
        and cut.strength >= SURE
    ):
        fit *= 0.9  # A header row has the separator of its table.
    return fit if rest else min(fit, max(fit * _ONE_LINE, UNSPLIT_FIT + 0.08))


def _in_two(found: list[Record], separator: Separator, asked: bool) -> list[_DividedLine]:
    cuts = [separator.cut(record.fields[0]) for record in found]
    likely = sum(cut.strength >= LIKELY for cut in cuts if cut)
    least = 0 if asked and likely * 2 <= len(cuts) else LIKELY
    lines = [
        _DividedLine(record.line, cut.faces, cut.strength)
        if cut and cut.strength >= least
        else _DividedLine(record.line, record.fields)
        for record, cut in zip(found, cuts, strict=True)
    ]
    return _aligned(lines) if separator is SPACES else lines


def _aligned(lines: list[_DividedLine]) -> list[_DividedLine]:
    """There may be more than two columns, and the longest word may leave a gap of one space."""
    divided = [line for line in lines if line.strength > 0.8]
    starts = Counter(len(line.text.rstrip()) - len(line.cells[1]) for line in divided)
    start, count = next(iter(starts.most_common(1)), (0, 0))
    gap = re.compile(r"\s{2,}")
    is_wide = sum(bool(gap.search(line.cells[1])) for line in divided) * 2 > len(divided)

    def mended(line: _DividedLine) -> _DividedLine:
        if line.strength > 0.8:
            return replace(line, cells=tuple(gap.split(line.text.strip()))) if is_wide else line
        fits = count * 2 > len(lines) and re.fullmatch(r"\S \S", line.text[start - 2 : start + 1])
        return (
            _DividedLine(line.row, (line.text[:start], line.text[start:]), 0.85) if fits else line
        )

    return list(map(mended, lines))


def _into_columns(found: list[Record], separator: Separator) -> list[_DividedLine]:
    lines = [_fields(record, separator) for record in found]
    divided = [line for line in lines if len(line.cells) > 1]
    if separator is COMMA and _are_decimals(divided):
        return [replace(line, strength=min(line.strength, UNLIKELY)) for line in lines]
    # A spreadsheet pads its rows and quotes its commas. People and Quizlet do neither.
    if len(divided) < 2 or any(not line.cells[-1].strip() for line in divided):
        return lines
    if separator is TAB:
        if all(line.width == 2 and line.cells[0] for line in divided):  # lined up by eye
            return [replace(line, cells=tuple(filter(str.strip, line.cells))) for line in lines]
        return lines
    widths = [len(line.cells) for line in divided]
    tight = [sum(not cell.startswith(" ") for cell in line.cells[1:]) for line in divided]
    has_header = widths[0] > 2 and tight[0] > 1 and widths[0] == max(widths)
    if has_header or not (commonest(tight) == 1 or widths.count(2) * 2 > len(widths)):
        return lines
    cuts = (
        None if r.quoted or len(r.fields) < 3 else separator.cut(r.line.cells[0]) for r in found
    )
    return [
        replace(line, cells=cut.faces) if cut else line
        for line, cut in zip(lines, cuts, strict=True)
    ]


def _fields(record: Record, separator: Separator) -> _DividedLine:
    text = record.line.cells[0]
    if record.quoted:
        return _DividedLine(
            record.line, record.fields, 0.98 if len(record.fields) > 1 else UNSPLIT_FIT
        )
    fields, start = list(record.fields), 0
    if (visible := mask_enclosed(text)).count(separator.delimiter) < len(fields) - 1:
        fields = []
        for piece in visible.split(separator.delimiter):
            fields.append(text[start : start + len(piece)])
            start += len(piece) + 1
    line = _DividedLine(record.line, tuple(fields))
    if len(fields) == 1:
        return line
    if line.width < 2:
        return replace(line, strength=_PADDED)
    strength = cut.strength if (cut := separator.cut(text)) else SURE
    # Punctuation comes once or twice in a phrase.
    return replace(line, strength=max(strength, _MANY_CELLS) if line.width > 3 else strength)


def _are_decimals(lines: list[_DividedLine]) -> bool:
    """ "0,5" and "1,000" may be pairs, but not with zeros in front, units or many repeats."""
    numbers = [found for line in lines if (found := _DECIMAL.fullmatch(line.text.strip()))]
    if len(numbers) < max(len(lines), 2) or commonest(len(line.cells) for line in lines) > 2:
        return False
    repeats = len(numbers) - min(len({found[side] for found in numbers}) for side in (1, 2))
    padded = any(re.match(r"0\d", found[2]) and not re.match(r"0\d", found[1]) for found in numbers)
    return padded or all(found[3] for found in numbers) or repeats * 7 >= len(numbers)


def _with_other_separators(lines: list[_DividedLine]) -> tuple[list[_DividedLine], tuple[str, ...]]:
    """Among pairs, "dog, perro" is a pair whatever separator the others have."""
    if sum(line.width == 2 for line in lines) * 4 < len(lines):
        return lines, ()
    mended = list(lines)
    for index, line in enumerate(lines):
        if line.strength or is_marked_heading(line.text):
            continue
        if (cut := _strongest_cut(line.text)) and not (index == 0 and _is_title(lines, cut)):
            mended[index] = _DividedLine(line.row, cut.faces, cut.strength * _OTHER_SEPARATOR)
    rows = listed((a.row.number for a, b in zip(mended, lines, strict=True) if a != b), most=8)
    note = tr("These rows were split at another sign: {rows}.", rows=rows)
    return mended, (note,) if rows else ()


def _is_title(lines: list[_DividedLine], cut: Cut) -> bool:
    first = lines[0]
    is_capital = first.text[0].isupper() and not any(s.text[0].isupper() for s in lines[1:])
    return (
        first.row.emphasized
        or blank_below([line.row for line in lines[:3]]) == [True, False]
        or is_lesson_title(cut.faces[0])
        or (cut.strength < SURE and is_capital)
    )


def _strongest_cut(text: str) -> Cut | None:
    cuts = (separator.cut(text) for separator in SEPARATORS)
    likely = (cut for cut in cuts if cut and cut.strength > 0.6 and not _DECIMAL.fullmatch(text))
    return max(likely, key=lambda cut: cut.strength, default=None)
