"""Bring a word list into rows of one entry each, however it was typed, and say what that took."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce

from generator.basics.frozen import frozen
from generator.i18n import listed, tr
from generator.inputs.file_kinds import wrong_kind
from generator.inputs.tables.questions import SHOWN_ROWS, Sample, excerpt
from generator.inputs.tables.separators import (
    SEPARATORS,
    Separator,
    Split,
    SplitReader,
    custom_separator,
    find_separator,
    separators_named,
    split_at,
    without_declaration,
)
from generator.inputs.tables.table import Row, Table, collect_rows, tidy_cell
from generator.inputs.words.anki_header import AnkiHeader, read_anki_header
from generator.inputs.words.entries import AmbiguousSeparator, non_empty_cells
from generator.inputs.words.header_row import (
    Dictionary,
    HeaderAndBody,
    HeaderOption,
    find_header_row,
)
from generator.inputs.words.markup_and_bullets import without_bullets, without_markup
from generator.inputs.words.one_entry_a_line import (
    UNSPLIT_FIT,
    read_by_separator,
    read_unsplit,
    read_wrapped,
)
from generator.inputs.words.other_layouts import (
    read_blocks,
    read_labelled,
    read_pairs_in_a_line,
    read_spaced_words,
)
from generator.inputs.words.titles_and_totals import find_section_headings, find_totals
from generator.options.definition import mention
from generator.options.errors import Unreadable
from generator.options.limits import Limits

_LAYOUTS = ("none", "words", "pairs", "blocks", "wrapped")  # `separator` also takes these
_OPENING_LINES = 1200
_OPENING_LENGTH = 80_000
_JSON = re.compile(r'\s*+(?:\{\s*+"[^"\n]*+"\s*+:|\[\s*+(?:\[|\{\s*+"|"[^"\n]*+"\s*+[,\]]))')
# On a single line, these stand between words and not between faces.
_BETWEEN_WORDS = ("comma", "semicolon", "tab", "bar", "spaces", None)


@frozen
class ListRows:
    header: Row | None
    body: list[Row]
    read_as: str
    separator: str | None
    notes: list[str]
    anki_columns: frozenset[int]


def lines_to_rows(
    table: Table,
    separator: str | None,
    header: HeaderOption,
    among_pairs: bool,
    limits: Limits,
    look_up: Dictionary,
) -> ListRows:
    """`among_pairs` says that the deck's other symbols are pairs."""
    if table.typed and _JSON.match("\n".join(row.cells[0][:1000] for row in table.rows[:3])):
        raise wrong_kind(tr("{name} is JSON."))
    notes = list(table.notes)
    anki = read_anki_header(table.rows)
    if anki.is_anki:
        notes.append(tr("Anki’s header lines were followed."))
        header = header if header != "auto" else "yes" if anki.has_headings else "no"
    reading, first_bullet = _into_cells(anki, table.typed, separator, limits)
    if first_bullet:
        notes.append(tr("Bullets or numbering were removed."))
    notes += reading.notes
    if not (rows := without_markup(list(collect_rows(reading.rows, limits)), notes)):
        raise _no_words()
    if header != "no" and (totals := set(find_totals(rows))):
        notes.append(tr("Skipped as a total: {rows}.", rows=_name_rows(totals)))
        rows = [row for row in rows if row not in totals]
    parts = find_header_row(rows, header, sum(row.number < first_bullet for row in rows), look_up)
    if not parts.body:
        raise Unreadable(
            tr(
                "{name} has headings but no words under them. Add some, or set {setting}.",
                setting=mention("header", "no"),
            )
        )
    body = parts.body if header == "no" else _without_headings(parts, notes)
    used = reading.separator or None
    if len(body) == 1 and not parts.header and used in _BETWEEN_WORDS:
        words = non_empty_cells(body[0])
        if len(words) != 2 or not (among_pairs or separator):
            one_a_row = collect_rows((replace(body[0], cells=(word,)) for word in words), limits)
            body = without_bullets(one_a_row)[0]
    read_as = reading.described(table.read_as)
    return ListRows(parts.header, body, read_as, used, notes, anki.own_columns)


def _into_cells(
    anki: AnkiHeader, typed: bool, separator: str | None, limits: Limits
) -> tuple[Split, int]:
    """The reading, and the number of the first row that had a bullet."""
    rows, declared = without_declaration(anki.rows) if typed else (anki.rows, None)
    declared = declared or anki.separator
    if not rows:
        raise _no_words()
    if typed and declared and not separator and (reading := _split_as_declared(rows, declared)):
        return reading, 0
    bare, first_bullet = without_bullets(rows)
    if not typed:
        if len({index for row in bare for index, cell in enumerate(row.cells) if cell}) > 1:
            return Split("", "", tuple(bare), 1), first_bullet
        bare = [replace(row, cells=(row.cells[-1],)) for row in bare]
    reading = _split(bare, typed, separator, limits.max_rows)
    if not typed and reading.separator == "none":  # The column keeps its place in the sheet.
        reading = replace(reading, rows=tuple(without_bullets(rows)[0]))
    return reading, first_bullet


def _split_as_declared(lines: Sequence[Row], separator: str) -> Split | None:
    """By the separator that a file names, unless a spreadsheet has since saved it with another."""
    known = separators_named(separator)[0]
    delimiter = known.delimiter or {"colon": ":", "space": " "}.get(separator, separator)
    if len(delimiter) > 1 or not any(delimiter in line.cells[0] for line in lines[:2]):
        return None
    return Split(known.name, known.read_as, split_at(lines, delimiter), 1)


def _split(lines: Sequence[Row], typed: bool, asked: str | None, most_rows: int) -> Split:
    """Lines that are not `typed` are the cells of one column, in which a comma is just a comma."""
    opening = _opening(lines)
    if asked and asked.lower() not in _LAYOUTS:
        named = (partial(_read_with, each, asked=True) for each in separators_named(asked))
        return find_separator(lines, opening, named)
    readers = _readers(opening, typed, most_rows)
    return find_separator(lines, opening, readers, asked, None if asked else _question)


def _opening(lines: Sequence[Row]) -> list[Row]:
    """More than any deck takes."""
    opening, room = [], _OPENING_LENGTH
    for line in lines[:_OPENING_LINES]:
        opening.append(replace(line, cells=(line.cells[0][:room],)))
        if (room := room - len(line.cells[0])) <= 0:
            break
    return opening


def _readers(lines: Sequence[Row], typed: bool, most_rows: int) -> Iterator[SplitReader]:
    yield lambda rows: [
        read_unsplit(rows) if typed else Split("none", "", tuple(rows), UNSPLIT_FIT)
    ]
    text = "\n".join(line.cells[0] for line in lines)
    custom = custom_separator([line.cells[0][:500] for line in lines]) if len(lines) > 2 else None
    for separator in filter(None, (*SEPARATORS, custom)):
        if separator.occurs_in(text) and (typed or not separator.delimiter):
            yield partial(_read_with, separator, asked=False)
    yield partial(read_pairs_in_a_line, most=2 * most_rows)
    yield lambda rows: filter(None, (read_labelled(rows), read_blocks(rows)))
    yield lambda rows: [read_spaced_words(rows, most_rows)]


def _read_with(separator: Separator, lines: Sequence[Row], asked: bool) -> Iterator[Split]:
    yield (plain := read_by_separator(lines, separator, asked))
    if not asked and plain.fit > 0.3 and (wrapped := read_wrapped(lines, separator, plain)):
        yield wrapped


def _question(one: Split, other: Split) -> AmbiguousSeparator:
    """It shows each reading from the first row at which the two part."""
    cells = one.outcome, other.outcome
    start = next((i for i, (a, b) in enumerate(zip(*cells, strict=False)) if a != b), 0)
    first, second = (
        Sample(reading.separator, tuple(rows[start : start + SHOWN_ROWS]))
        for reading, rows in zip((one, other), cells, strict=True)
    )
    a, b = (_side_by_side(sample.rows[0][:4]) for sample in (first, second))
    # Translators: {cells} and {other_cells} quote the row as each separator divides it.
    question = tr(
        "{name} can be read in two ways: at row {row}, the separator “{separator}” gives {cells}, "
        "and “{other_separator}” gives {other_cells}. Choose one, or put one word a line.",
        row=str(one.rows[start].number),
        separator=first.answer,
        cells=a,
        other_separator=second.answer,
        other_cells=b,
    )
    return AmbiguousSeparator(question, (first, second))


def _side_by_side(cells: Sequence[str]) -> str:
    shown = [excerpt(tidy_cell(cell)) for cell in cells] or [""]
    # Translators: Quoted cells of one row, side by side.
    return reduce(lambda row, cell: tr("{cells} | {cell}", cells=row, cell=cell), shown)


def _no_words() -> Unreadable:
    return Unreadable(tr("{name} has no words. Put one on each line."))


def _without_headings(parts: HeaderAndBody, notes: list[str]) -> list[Row]:
    if parts.titles:
        notes.append(tr("Skipped as a title: {rows}.", rows=_name_rows(parts.titles)))
    headings = find_section_headings(parts.body, parts.titles)
    if parts.header:
        row, text = str(parts.header.number), excerpt(*parts.header.cells)
        notes.append(tr("Row {row} ({text}) is the header.", row=row, text=text))
        if len(non_empty_cells(parts.header)) > 1:
            headings += [row for row in parts.body[:-1] if row.cells == parts.header.cells]
    if headings:
        rows = _name_rows(headings)
        notes.append(tr("Skipped as headings: {rows}.", rows=rows))
    skipped = set(headings)
    return [row for row in parts.body if row not in skipped]


def _name_rows(rows: Iterable[Row]) -> str:
    rows = sorted(rows, key=lambda row: row.number)
    # Translators: One item of a list that follows a colon.
    named = (tr("row {row} ({text})", row=str(r.number), text=excerpt(*r.cells)) for r in rows)
    return listed(named, most=12)
