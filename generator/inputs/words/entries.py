"""What a word list holds, what it may ask the user, and how to get at its cells."""

from generator.basics.frozen import frozen
from generator.inputs.tables.questions import Question
from generator.inputs.tables.table import Row


@frozen
class ListEntry:
    row: int
    faces: tuple[str, ...]  # one or two


@frozen
class Column:
    number: int  # from 1, counting empty columns too, so that it agrees with the spreadsheet
    heading: str
    examples: tuple[str, ...]


@frozen
class WordList:
    entries: tuple[ListEntry, ...]
    captions: dict[str, str]  # by picture name
    read_as: str  # sentences that leave {name} open
    skipped: tuple[str, ...]  # a sentence for each row or cell that could not be used
    columns: tuple[Column, ...]
    separator: str | None  # None where the file itself has the cells


class AmbiguousColumns(Question):
    option = "columns"
    separator: str | None = None  # that made the columns

    def __init__(self, message: str, columns: tuple[Column, ...] = ()) -> None:
        super().__init__(message)
        self.columns = columns


class AmbiguousSeparator(Question):
    option = "separator"


class AmbiguousHeader(Question):
    option = "header"


def cell(row: Row, column: int) -> str:
    return row.cells[column - 1] if column <= len(row.cells) else ""


def non_empty_cells(row: Row) -> list[str]:
    return [text for text in row.cells if text]


def by_column(rows: list[Row]) -> dict[int, list[str]]:
    """The filled cells of each column that has any, from left to right."""
    found: dict[int, list[str]] = {}
    for row in rows:
        for number, text in enumerate(row.cells, 1):
            if text:
                found.setdefault(number, []).append(text)
    return dict(sorted(found.items()))
