"""Open a file's bytes, or pasted text, as a table of typed lines or of cells."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from generator.i18n import tr, trc
from generator.inputs.file_kinds import kind_of_document
from generator.inputs.tables.encodings import decode_list, name_of_encoding
from generator.inputs.tables.table import Row, Table, too_many_rows
from generator.options.errors import Unreadable
from generator.options.limits import Limits

_LINES_PER_ROW = 4  # as in blocks of "Q:", question, "A:" and answer
# Code fences and table rules come along when text is copied from a chat or a README.
_MARKDOWN = re.compile(r"```\w*+ *+|(?=[^|]*+\|)(?=[ :|]*+---)[-:| ]++")
_FILLED_LINE = re.compile(r"^[\s,;]*+([^\n]++)", re.MULTILINE)


def read_table(data: bytes | str, limits: Limits, encoding: str | None = None) -> Table:
    """A table of at least one row. A string is pasted text."""
    size = len(data.encode(errors="replace") if isinstance(data, str) else data)
    if size > limits.max_list_bytes:
        raise Unreadable(
            tr(
                "{name} is larger than {megabytes} MB. Keep only the rows you need.",
                megabytes=limits.max_list_bytes / 1e6,
            )
        )
    if isinstance(data, str):
        table = Table(_split_lines(data, limits), trc("format", "text"), typed=True)
    elif (kind := kind_of_document(data)) == "text":
        text, encoding = decode_list(data, encoding)
        # Translators: The name of a format, such as "UTF-8 text".
        read_as = tr("{encoding} text", encoding=name_of_encoding(encoding))
        table = Table(_split_lines(text, limits), read_as, typed=True)
    else:
        table = read_office_file(kind, data, limits)
    if not table.rows:
        raise Unreadable(tr("{name} is empty. Check that it was filled in and saved."))
    return table


def _split_lines(text: str, limits: Limits) -> tuple[Row, ...]:
    """The lines that hold more than separators."""
    text = re.sub("\r\r?\n|[\r\x85\u2028\u2029]", "\n", text.lstrip("\ufeff"))
    lines: list[Row] = []
    at, number = 0, 1
    while found := _FILLED_LINE.match(text, at):
        start = text.rfind("\n", 0, found.start(1)) + 1
        number += text.count("\n", max(at - 1, 0), start)
        line, at = text[start : found.end()], found.end() + 1
        if not _MARKDOWN.fullmatch(line):
            bare = line.rstrip(" ")
            is_framed = bare.startswith("| ") and bare.endswith(" |")
            lines.append(Row(number, (bare[2:-2] if is_framed else line,)))
        if len(lines) > limits.max_rows * _LINES_PER_ROW:
            raise too_many_rows(limits)
    return tuple(lines)


def read_office_file(kind: str, data: bytes, limits: Limits) -> Table:
    reader = import_module(f"generator.inputs.tables.office.{kind}")  # Each is slow to import.
    with damage_named(kind.upper()):
        table: Table = reader.read(data, limits)
    return table


@contextmanager
def damage_named(extension: str) -> Iterator[None]:
    try:
        yield
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # The libraries pass on whatever their ZIP and XML parsers raise.
        raise Unreadable(
            tr(
                "{name} is a damaged {extension} file, or has a password. "
                "Open it and save a new copy.",
                extension=extension,
            )
        ) from error
