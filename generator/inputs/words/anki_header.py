"""Read the lines at the top of an Anki export."""

import re
from collections.abc import Sequence
from dataclasses import replace

from generator.basics.frozen import frozen
from generator.inputs.tables.table import Row

_ANKI_SETTING = re.compile(
    r'"?#(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column)'
    r":(.*)",
    re.IGNORECASE,
)


@frozen
class AnkiHeader:
    """The lines at the top of an Anki export, which say how to read the rest."""

    rows: tuple[Row, ...]  # under the header lines
    is_anki: bool
    separator: str | None
    has_headings: bool  # The first row names the columns.
    own_columns: frozenset[int]  # Anki's ids, note types, decks and tags


def read_anki_header(rows: Sequence[Row]) -> AnkiHeader:
    settings: dict[str, str] = {}
    headings: list[Row] = []
    start = 0
    while start < len(rows) and (found := _ANKI_SETTING.fullmatch(rows[start].cells[0])):
        # A spreadsheet pads these lines like any other.
        settings[found[1].lower()] = found[2].rstrip('",;\t ') or found[2][:1]
        if found[1].lower() == "columns":
            headings = [replace(rows[start], cells=(found[2], *rows[start].cells[1:]))]
        start += 1
    own = (v for key, v in settings.items() if key.endswith(" column") and v.isdecimal())
    separator = settings.get("separator", "").lower().replace("pipe", "bar") or None
    numbers = frozenset(int(number[:6]) for number in own)
    return AnkiHeader((*headings, *rows[start:]), start > 0, separator, bool(headings), numbers)
