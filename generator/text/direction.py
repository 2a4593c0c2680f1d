"""Which way each character of a line runs, by the Unicode bidirectional algorithm."""

import re
import unicodedata
from itertools import accumulate

_MARKS = "\u200e\u200f"  # left to right, right to left
ISOLATES = "\u2068\u2069"  # around text that has a direction of its own


def levels(text: str) -> list[int]:
    """One for each character: odd where the text runs from right to left."""
    if not _has_right_to_left(text):
        return [0] * len(text)
    import bidi

    # Only python-bidi's Rust half pairs brackets, and it tells its levels only in this account.
    text = _encodable(text)
    account = bidi.get_display(text, debug=True).rpartition("levels: [")[2]
    by_byte = re.findall(r"Level\(\s*(\d+)", account)
    starts = accumulate((len(character.encode()) for character in text[:-1]), initial=0)
    return [int(by_byte[start]) for start in starts]


def from_the_right(text: str) -> str:
    """Marked to run so whatever it starts with, unless none of it is written that way."""
    return _MARKS[1] + text.removeprefix(_MARKS[1]) if _has_right_to_left(text) else text


def in_direction_of(paragraph: str, lines: list[str]) -> list[str]:
    """Its lines, marked where one read alone would run or turn its brackets the wrong way."""
    if not _has_right_to_left(paragraph):
        return lines
    if paragraph.startswith(_MARKS[1]):
        marked, isolated = [], 0
        for line in lines:
            marked.append(_MARKS[1] + ISOLATES[0] * isolated + line.removeprefix(_MARKS[1]))
            isolated += line.count(ISOLATES[0]) - line.count(ISOLATES[1])
        return marked
    level = _base_level(paragraph)
    return [
        _MARKS[level] + line
        if _base_level(line) != level and any(map(unicodedata.mirrored, line))
        else line
        for line in lines
    ]


def _has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(
        unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text
    )


def _base_level(text: str) -> int:
    kinds = map(unicodedata.bidirectional, text)
    return int(next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L")


def _encodable(text: str) -> str:
    """Without the lone surrogates of file names, or the controls that would end a paragraph."""
    return re.sub("[\ud800-\udfff\n\r\x1c-\x1e\x85\u2029]", "?", text)
