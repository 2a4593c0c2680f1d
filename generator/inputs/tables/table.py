"""A table as it was read, and what its readers share: tidying, limits and picking a reading."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Protocol, TypeVar

from generator.basics.frozen import frozen
from generator.basics.shared_symbols import composed
from generator.i18n import trn
from generator.options.errors import Unreadable
from generator.options.limits import Limits

_CELLS_PER_ROW = 20  # on average, in a table of the greatest length
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*m")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff\ufffe\uffff\ud800-\udfff]")
_INVISIBLE = " \u200b\u200e\u200f\u2060\u202a\u202b\u202c"
_RAISED = str.maketrans(
    "0123456789+-−=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
)
_LOWERED = str.maketrans("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")
_ORDINAL_ENDINGS = {"st", "nd", "rd", "th", "er", "re", "ère", "ème", "nde", "me", "lle"}
_CLOSE = 0.03  # A reading whose fit is this near the best is its rival.
_PLAUSIBLE = 0.45  # Between two poor readings there is nothing to ask.


@frozen
class Row:
    number: int  # the line or sheet row in the user's file
    cells: tuple[str, ...]  # empty ones keep their place, except at the end
    emphasized: bool = False  # bold, or styled as a heading


@frozen
class Table:
    """What a file holds. Blank rows show only as gaps in the numbers."""

    rows: tuple[Row, ...]
    read_as: str  # the name of its format, such as "UTF-16 text"
    typed: bool = False  # Each row is one untidied line, which a reader has yet to divide.
    notes: tuple[str, ...] = ()  # a sentence for each part of the file that was not read
    sheet: str = ""  # the title of the worksheet that it is


class _Proposal(Protocol):
    @property
    def fit(self) -> float:
        """How well it explains the lines of the text, from 0 to 1."""

    @property
    def outcome(self) -> object:
        """Equal for two readings that the person would not tell apart."""


_P = TypeVar("_P", bound=_Proposal)


def tidy_cell(text: str) -> str:
    """Composed, singly spaced and trimmed. Line breaks stay."""
    if text.isalnum() and text.isascii():
        return text
    text = _UNPRINTABLE.sub("", _COLOUR_CODES.sub("", text))
    lines = (" ".join(line.split()).strip(_INVISIBLE) for line in text.splitlines())
    return composed("\n".join(line for line in lines if line))


def collect_rows(untidy: Iterable[Row], limits: Limits) -> tuple[Row, ...]:
    """The rows that hold something, tidied. Stops as soon as there are too many."""
    rows: list[Row] = []
    room, length = most_cells(limits), 0
    for row in untidy:
        cells = list(row.cells)
        # A spreadsheet pads every row to the widest, which should not count against the limit.
        while cells and not cells[-1].strip():
            cells.pop()
        # A workbook may store a long text once, and show it in every cell.
        length += sum(map(len, cells))
        if (room := room - len(cells)) < 0 or length > 2 * limits.max_list_bytes:
            raise too_many_cells(limits) if room < 0 else _too_much_text(limits)
        cells = [cell and tidy_cell(cell) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(row.number, tuple(cells), row.emphasized))
        if len(rows) > limits.max_rows:
            raise too_many_rows(limits)
    return tuple(rows)


def pick_reading(proposals: Iterable[_P]) -> tuple[_P, _P | None]:
    """The best reading, the earlier in a tie; and its rival, if the person has to decide."""
    best, *others = sorted(proposals, key=lambda proposal: -proposal.fit)
    close = (other for other in others if other.fit >= max(best.fit - _CLOSE, _PLAUSIBLE))
    return best, next((other for other in close if other.outcome != best.outcome), None)


def commonest(sizes: Iterable[int]) -> int:
    """The commonest size; the larger in a tie, as things are more often left out than added."""
    counts = Counter(sizes)
    return max(counts, key=lambda size: (counts[size], size), default=0)


def raised_or_lowered(text: str, position: str | None) -> str:
    """A superscript or subscript as plain text, so that 2³ does not become 23.

    `position` starts with "sup" or "sub". Where Unicode has no such form: x^(1/2).
    """
    bare = text.strip()
    if not bare or not position or position[:3] not in ("sup", "sub"):
        return text
    forms, sign = (_RAISED, "^") if position[:3] == "sup" else (_LOWERED, "_")
    # Word raises the end of "1st" by itself, and it reads as well on the line.
    if bare in _ORDINAL_ENDINGS or not any(char.isascii() and char.isalnum() for char in bare):
        return "".join(char if char.isalpha() else char.translate(forms) for char in text)
    if all(ord(char) in forms for char in bare):
        return text.translate(forms)
    return text.replace(bare, f"{sign}{bare}" if len(bare) == 1 else f"{sign}({bare})")


def most_cells(limits: Limits) -> int:
    return limits.max_rows * _CELLS_PER_ROW


def too_many_cells(limits: Limits) -> Unreadable:
    return Unreadable(
        trn(
            "{name} has more than {count} cell. Keep only the rows and columns you need.",
            "{name} has more than {count} cells. Keep only the rows and columns you need.",
            most_cells(limits),
        )
    )


def too_many_rows(limits: Limits) -> Unreadable:
    return Unreadable(
        trn(
            "{name} has more than {count} row. Keep only those you need.",
            "{name} has more than {count} rows. Keep only those you need.",
            limits.max_rows,
        )
    )


def _too_much_text(limits: Limits) -> Unreadable:
    return Unreadable(
        trn(
            "{name} has more than {count} character. Keep only the rows you need.",
            "{name} has more than {count} characters. Keep only the rows you need.",
            2 * limits.max_list_bytes,
        )
    )
