"""Read words, pairs or captions from a table, and say what was done with every row."""

import re
from collections.abc import Collection

from generator.i18n import listed, sentences, to_translate, tr, trn, with_values
from generator.inputs.tables.questions import excerpt
from generator.inputs.tables.table import Row, Table, tidy_cell
from generator.inputs.words.captions import PictureNames, find_file_column
from generator.inputs.words.columns import (
    ColumnChoice,
    ambiguous_captions,
    as_setting,
    choose_columns,
    name_columns,
    parse_columns,
)
from generator.inputs.words.entries import (
    AmbiguousColumns,
    Column,
    ListEntry,
    WordList,
    by_column,
    cell,
)
from generator.inputs.words.header_row import Dictionary, HeaderOption
from generator.inputs.words.latex import MATHS
from generator.inputs.words.lines_to_rows import ListRows, lines_to_rows
from generator.options.errors import Unreadable
from generator.options.limits import Limits
from generator.text.graphemes import split_emoji

_EXAMPLES = 3
_FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|NUM|NULL|SPILL|DIV/0|ERROR)!)")
_NO_PICTURE = to_translate("Row {row} ({text}) names none of the pictures given.")
_SEVERAL_PICTURES = to_translate("Row {row} ({text}) could mean {files}.")
_SECOND_CAPTION = to_translate("Row {row} ({text}) is a second caption for {file}.")
_STRAY_CELLS = to_translate("Row {row} ({text}) has more cells than the other rows.")
# Translators: {columns} is such as "1" or "1 or 2".
_EMPTY = to_translate("Row {row} ({text}) has nothing in column {columns}.")


def read_word_list(
    table: Table,
    columns: str | None,
    header: HeaderOption,
    limits: Limits,
    picture_names: Collection[str] = (),
    separator: str | None = None,
    among_pairs: bool = False,
    look_up: Dictionary = lambda _: {},
) -> WordList:
    """At least one entry or caption, or else `Unreadable`."""
    list_rows = lines_to_rows(table, separator, header, among_pairs, limits, look_up)
    try:
        return _from_columns(list_rows, columns, limits, picture_names)
    except AmbiguousColumns as question:
        question.separator = list_rows.separator
        raise


def _from_columns(
    list_rows: ListRows, columns: str | None, limits: Limits, picture_names: Collection[str]
) -> WordList:
    notes = list(list_rows.notes)
    values = by_column(list_rows.body)
    headings = {n: cell(list_rows.header, n) for n in values} if list_rows.header else {}
    found = [Column(n, headings.get(n, ""), tuple(v[:_EXAMPLES])) for n, v in values.items()]
    pictures = PictureNames(picture_names)
    files = find_file_column(values, headings, pictures)
    request = (columns or "").strip()
    if request:
        choice = parse_columns(request, found)
    else:
        choice = choose_columns(found, values, files, list_rows.anki_columns)
    if not choice.numbers and not files:
        raise Unreadable(
            tr("{name} has only Anki’s own columns. Export the notes with their fields.")
        )
    if not choice.numbers:
        raise Unreadable(tr("{name} lists picture files but no words. Add a column of captions."))

    labels = [number for number in choice.numbers if number != files]
    captioning = False
    if files and labels:
        choice.numbers = labels
        if any(pictures.named(name) for name in values[files]):
            if len(labels) > 1 and not request:
                raise ambiguous_captions(found, labels)
            captioning = len(labels) == 1
        elif picture_names and not request:
            raise Unreadable(
                # Translators: {setting} is an option with its value, such as columns=2.
                tr(
                    "{name} names pictures, such as {example}, but none of those given. "
                    "Correct the names, or set {setting} to use its words alone.",
                    example=excerpt(values[files][0]),
                    setting=as_setting(labels[0]),
                )
            )
        else:
            notes.append(
                tr(
                    "Column {column} names pictures that were not given, so it was left out.",
                    column=str(files),
                )
            )

    chosen = [column for n in choice.numbers for column in found if column.number == n]
    collector = _Collector(choice, limits)
    if files and captioning:
        collector.take_captions(list_rows.body, files, pictures)
        notes.append(tr("Column {column} names the pictures.", column=str(files)))
    else:
        collector.take_entries(list_rows.body)
    if not collector.entries and not collector.captions:
        fault, advice = tr("{name} has no usable words."), tr("Correct it and try again.")
        raise Unreadable(sentences(fault, collector.skipped[0], advice))
    lone = [entry.row for entry in collector.entries if len(entry.faces) == 1]
    if lone and len(lone) < len(collector.entries):
        rows = listed(lone, most=8)
        choice.notes.append(tr("These rows have only one face: {rows}.", rows=rows))
    outcome = _what_was_read(list_rows.read_as, collector.total(), chosen if len(found) > 1 else [])
    return WordList(
        tuple(collector.entries),
        collector.captions,
        sentences(outcome, *notes, *choice.notes),
        tuple(collector.skipped),
        tuple(found),
        list_rows.separator,
    )


def _what_was_read(read_as: str, counts: str, columns: list[Column]) -> str:
    if not columns:
        # Translators: {format} is a label that is not inflected, such as "text with commas", so it
        # may go in brackets or after a colon. {counts} is such as "5 pairs and 1 word".
        return tr("{name} was read as {format}: {counts}.", format=read_as, counts=counts)
    # Translators: {format} is a label that is not inflected, such as "text with commas", so it
    # may go in brackets or after a colon. {counts} is such as "5 pairs and 1 word".
    return trn(
        "{name} was read as {format}: {counts} from column {columns}.",
        "{name} was read as {format}: {counts} from columns {columns}.",
        len(columns),
        format=read_as,
        counts=counts,
        columns=name_columns(columns),
    )


def _check_count(words: int, limits: Limits) -> None:
    if words > limits.max_rows:
        raise Unreadable(
            trn(
                "{name} has more than {count} word. Keep only those you need.",
                "{name} has more than {count} words. Keep only those you need.",
                limits.max_rows,
            )
        )


class _Collector:
    """What the chosen columns yield."""

    def __init__(self, choice: ColumnChoice, limits: Limits) -> None:
        self.entries: list[ListEntry] = []
        self.captions: dict[str, str] = {}
        self.skipped: list[str] = []
        self._choice = choice
        self._limits = limits

    def take_entries(self, rows: list[Row]) -> None:
        singly = self._choice.cell_by_cell or len(self._choice.numbers) == 1
        for row in rows:
            faces = self._faces(row)
            groups = [faces] if faces else []
            if singly:  # A cell of several emoji is several symbols.
                groups = [(word,) for face in faces for word in split_emoji(face)]
            _check_count(len(self.entries) + len(groups), self._limits)
            self.entries += [ListEntry(row.number, g) for g in groups if self._usable(row, g)]

    def take_captions(self, rows: list[Row], files: int, pictures: PictureNames) -> None:
        for row in rows:
            named = pictures.named(cell(row, files))
            if not named:
                self._skip(row, _NO_PICTURE)
            elif len(named) > 1:
                self._skip(row, _SEVERAL_PICTURES, files=listed(named, "or", most=3))
            elif named[0] in self.captions:
                self._skip(row, _SECOND_CAPTION, file=named[0])
            elif (faces := self._faces(row)) and self._usable(row, faces):
                self.captions[named[0]] = faces[0]

    def total(self) -> str:
        pairs = sum(len(entry.faces) == 2 for entry in self.entries)
        captions, words = len(self.captions), len(self.entries) - pairs
        counts = (
            captions and trn("{count} caption", "{count} captions", captions),
            pairs and trn("{count} pair", "{count} pairs", pairs),
            words and trn("{count} word", "{count} words", words),
        )
        return listed(filter(None, counts))

    def _faces(self, row: Row) -> tuple[str, ...]:
        numbers = self._choice.numbers
        if any(cell(row, number) for number in self._choice.strays):
            self._skip(row, _STRAY_CELLS)
            return ()
        cells = (cell(row, number) for number in numbers)
        texts = (tidy_cell(c.replace("\\n", "\n")) if "\\n" in c else c for c in cells)
        faces = tuple(filter(None, texts))
        if not faces:
            self._skip(row, _EMPTY, columns=listed(numbers, "or", most=6))
        return faces

    def _usable(self, row: Row, faces: tuple[str, ...]) -> bool:
        faults = (_fault_in(face, str(row.number), self._limits.max_word_length) for face in faces)
        if fault := next(filter(None, faults), None):
            self.skipped.append(fault)
        return not fault

    def _skip(self, row: Row, fault: str, **values: str) -> None:
        self.skipped.append(
            with_values(fault, row=str(row.number), text=excerpt(*row.cells), **values)
        )


def _fault_in(face: str, row: str, longest: int) -> str | None:
    if MATHS.search(face):
        return tr(
            "Row {row} ({text}) has a formula that cannot be printed.", row=row, text=excerpt(face)
        )
    if len(face) > longest:
        return trn(
            "Row {row} ({text}) is longer than {count} character.",
            "Row {row} ({text}) is longer than {count} characters.",
            longest,
            row=row,
            text=excerpt(face),
        )
    if "\ufffd" in face or re.fullmatch(r"\?\?[? ]*", face):
        return tr(
            "Row {row} ({text}) lost some letters when the file was saved.",
            row=row,
            text=excerpt(face),
        )
    if _FORMULA_ERROR.fullmatch(face):
        return tr("Row {row} ({text}) is a spreadsheet error.", row=row, text=excerpt(face))
    return None
