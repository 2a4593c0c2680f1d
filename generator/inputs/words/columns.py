"""Decide which columns to read: those that the user names, or the only sensible ones."""

import re
import unicodedata
from collections.abc import Set
from dataclasses import dataclass, field
from itertools import pairwise

from generator.i18n import listed, sentences, tr, trn
from generator.inputs.tables.questions import excerpt
from generator.inputs.words.entries import AmbiguousColumns, Column
from generator.inputs.words.header_row import is_numeric
from generator.inputs.words.heading_words import (
    ColumnRole,
    are_number_words,
    fold_heading,
    heads_lessons,
    is_lesson_title,
    role_of,
)
from generator.inputs.words.markup_and_bullets import BULLET
from generator.options.definition import mention
from generator.options.errors import Unreadable

_MOST_SHOWN = 12
_PRINTED = ColumnRole.WORDS, ColumnRole.LANGUAGE
_SHORT = re.compile(r"[A-Za-z'’]{1,3}$")


@dataclass
class ColumnChoice:
    numbers: list[int]
    cell_by_cell: bool = False  # every cell is a word of its own
    strays: list[int] = field(default_factory=list)  # a row with a cell in these is suspect
    notes: list[str] = field(default_factory=list)


def choose_columns(
    columns: list[Column],
    values: dict[int, list[str]],
    file_column: int | None,
    anki_columns: Set[int],
) -> ColumnChoice:
    """The one or two columns that can be read unasked; one beside a column of file names."""
    choice = ColumnChoice([])
    left = [column for column in columns if column.number != file_column]
    if own := [column for column in left if column.number in anki_columns]:
        choice.notes.append(
            trn(
                "Left out as Anki’s own: column {columns}.",
                "Left out as Anki’s own: columns {columns}.",
                len(own),
                columns=name_columns(own),
            )
        )
        left = [column for column in left if column not in own]
    if left and (repeating := _repeating_columns(left, values)):
        choice.notes.append(
            trn(
                "Left out as the same from row to row: column {columns}.",
                "Left out as the same from row to row: columns {columns}.",
                len(repeating),
                columns=name_columns(repeating),
            )
        )
        left = [column for column in left if column not in repeating]
    if len(left) > 1 and _is_numbering(left[0], [values[c.number] for c in left]):
        first, *left = left
        may_pair = len(left) == 1 and not file_column and first.examples[0].isdigit()
        choice.notes.append(_numbering_note(first, left[0] if may_pair else None))
    main = [c for c in left if role_of(c.heading) not in (ColumnRole.ASIDE, ColumnRole.INDEX)]
    # "Date, Event" and "No., Word" may be pairs; "Word, Notes" is not.
    plainly_words = all(role_of(c.heading) in _PRINTED for c in main)
    counts = len(left) == 2 and are_number_words(values[left[1].number])
    if 0 < len(main) <= 2 and (len(left) > 2 or file_column or plainly_words) and not counts:
        if asides := [column for column in left if column not in main]:
            choice.notes.append(
                trn(
                    "Left out as notes: column {columns}.",
                    "Left out as notes: columns {columns}.",
                    len(asides),
                    columns=name_columns(asides),
                )
            )
        left = main
    if len(left) > 2 and (lessons := _lesson_columns(left, values)):
        choice.notes.append(
            trn(
                "Left out as lessons or groups: column {columns}.",
                "Left out as lessons or groups: columns {columns}.",
                len(lessons),
                columns=name_columns(lessons),
            )
        )
        left = [column for column in left if column not in lessons]
    if len(left) > 2:
        # An unquoted comma in a row or two should not hold up a list of pairs.
        rows = max(len(values[column.number]) for column in left)
        if all(not c.heading and len(values[c.number]) * 10 <= rows for c in left[2:]):
            left, choice.strays = left[:2], [column.number for column in left[2:]]
    if len(left) > 2:
        raise _ambiguous_columns(columns, left)
    choice.numbers = [column.number for column in left]
    return choice


def parse_columns(request: str, columns: list[Column]) -> ColumnChoice:
    request = unicodedata.normalize("NFKC", request).strip()
    parts = [request] if _find_column(request, columns) else re.split("[,;、]", request)
    if len(parts) == 1 and re.fullmatch(r"[\d ]+", request):
        parts = request.split()
    numbers: list[int] = []
    has_range = False
    for part in [part.strip() for part in parts if part.strip()] or [request]:
        if number := _find_column(part, columns):
            numbers.append(number)
            continue
        ends = [_find_column(end.strip(), columns) for end in re.split("[-–:]", part, maxsplit=1)]
        if not all(ends):
            raise Unreadable(
                tr(
                    "{name} has no column {asked}. Choose from {columns}.",
                    asked=excerpt(part),
                    columns=_described(columns),
                )
            )
        numbers += [c.number for c in columns if min(ends) <= c.number <= max(ends)]
        has_range = True
    numbers = list(dict.fromkeys(numbers))
    return ColumnChoice(numbers, cell_by_cell=has_range or len(numbers) > 2)


def as_setting(*numbers: int, between: str = ",") -> str:
    return mention("columns", between.join(map(str, numbers)))


def name_columns(columns: list[Column]) -> str:
    return listed(map(_named, columns), most=_MOST_SHOWN)


def _named(column: Column) -> str:
    number = str(column.number)
    if not column.heading:
        return number
    # Translators: One column in a list of them.
    return tr("{column} ({heading})", column=number, heading=excerpt(column.heading))


def _described(columns: list[Column]) -> str:
    return listed(map(_with_example, columns), most=_MOST_SHOWN)


def _with_example(column: Column) -> str:
    number, example = str(column.number), excerpt(column.examples[0])
    if not column.heading:
        # Translators: One column in a list of them. {column} is its number.
        return tr("{column} (such as {example})", column=number, example=example)
    return tr(
        "{column} {heading} (such as {example})",
        column=number,
        heading=excerpt(column.heading),
        example=example,
    )


def _find_column(name: str, columns: list[Column]) -> int:
    """The column with this number, else this heading, else this letter; 0 if there is none."""
    key = fold_heading(name.strip("\"'“”"))
    candidates = [int(key)] if re.fullmatch("[0-9]{1,6}", key) else []
    candidates += [
        c.number for c in columns if key and fold_heading(c.heading).split() == key.split()
    ]
    if re.fullmatch("[a-z]{1,2}", key):
        candidates.append(sum((ord(c) - 96) * 26**i for i, c in enumerate(reversed(key))))
    existing = {column.number for column in columns}
    return next((number for number in candidates if number in existing), 0)


def _numbering_note(column: Column, partner: Column | None) -> str:
    number = str(column.number)
    if not partner:
        return tr("Column {column} only numbers the rows.", column=number)
    # Translators: {setting} is an option with its value, such as columns=1,2.
    return tr(
        "Column {column} only numbers the rows; for pairs, set {setting}.",
        column=number,
        setting=as_setting(column.number, partner.number),
    )


def ambiguous_captions(columns: list[Column], labels: list[int]) -> AmbiguousColumns:
    # Translators: {setting} is an option with its value, such as columns=2.
    question = tr(
        "{name} has more than one column that could hold the captions: {columns}. Set"
        " {option}, such as {setting}.",
        columns=_described([c for c in columns if c.number in labels]),
        setting=as_setting(labels[0]),
        option=mention("columns"),
    )
    return AmbiguousColumns(question, tuple(columns))


def _ambiguous_columns(columns: list[Column], likely: list[Column]) -> AmbiguousColumns:
    first, last = likely[0].number, likely[-1].number
    found = trn(
        "{name} has {count} column: {columns}.",
        "{name} has {count} columns: {columns}.",
        len(columns),
        columns=_described(columns),
    )
    # Translators: Each placeholder is an option with its value, such as columns=1,3.
    advice = tr(
        "Set {option}, such as {one} for words, {two} for pairs, or {all} to make "
        "every cell a word.",
        one=as_setting(first),
        two=as_setting(first, last),
        all=as_setting(first, last, between="-"),
        option=mention("columns"),
    )
    return AmbiguousColumns(sentences(found, advice), tuple(columns))


def _is_numbering(first: Column, values: list[list[str]]) -> bool:
    cells = values[0]
    if len(cells) < 2:
        return False
    if all(re.fullmatch(BULLET, text) for text in cells):
        return not are_number_words(values[1]) or len(values) > 2
    if len(cells) < 3 or not all(re.fullmatch("[0-9]{1,6}", text) for text in cells):
        return False
    start = int(cells[0])
    if any(int(text) != start + i for i, text in enumerate(cells)):
        return False
    if len(values) > 2:
        return True
    # With one other column, the numbers may be half of each pair: "1,one", "2,4" or "11,eleven".
    if are_number_words(values[1]):
        return False
    if role_of(first.heading) is ColumnRole.INDEX:
        return True
    return start <= 1 and not all(map(is_numeric, values[1]))


def _lesson_columns(columns: list[Column], values: dict[int, list[str]]) -> list[Column]:
    """Those that only sort the rows into groups, if that leaves words or pairs."""
    rows = max(len(values[column.number]) for column in columns)

    def is_grouping(column: Column) -> bool:
        cells = values[column.number]
        if heads_lessons(column.heading) or all(map(is_lesson_title, cells)):
            return True
        kinds = len(set(cells))
        if len(cells) < rows or kinds * 2 > rows + 1 or role_of(column.heading) in _PRINTED:
            return False
        if all(map(str.isdecimal, cells)):  # In "3, 4, 12" it is part of a sum.
            return not any(all(map(is_numeric, values[c.number])) for c in columns if c != column)
        if all(map(_SHORT.match, cells)):  # "der, die, das" belong to their nouns.
            return False
        in_runs = sum(a != b for a, b in pairwise(cells)) < kinds
        return column == columns[-1] or (in_runs and column == columns[0])

    found = list(filter(is_grouping, columns))
    return found if 0 < len(columns) - len(found) <= 2 else []


def _repeating_columns(columns: list[Column], values: dict[int, list[str]]) -> list[Column]:
    """In a wide table: a column of one value, or the two languages of Google Translate's export."""
    rows = max(len(values[column.number]) for column in columns)
    if len(columns) < 3 or rows < 3:
        return []
    if len(columns) == 4:
        languages = {text for column in columns[:2] for text in values[column.number]}
        named = sum(role_of(text) is ColumnRole.LANGUAGE for text in languages)
        if len(languages) == 2 or (named * 2 > len(languages) and len(languages) <= rows):
            return columns[:2]
    same = [c for c in columns if values[c.number] == values[c.number][:1] * rows]
    return same if len(same) < len(columns) else []
