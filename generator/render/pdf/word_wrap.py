"""Quick line breaks for trying a text at many widths: each word is measured only once."""

import re
from functools import lru_cache
from itertools import accumulate

from fonts import Family
from generator.i18n import language
from generator.render.pdf.typesetting import ems, lines_of
from generator.text.direction import in_direction_of
from generator.text.line_breaks import pieces

_CLAUSE_ENDS = ",.:;!?、。，！،"
_SENTENCE_END = re.compile(r"(?<=[.!?؟]) |(?<=[。！？])(?=.)")


def filled_lines(text: str, room: float, family: Family) -> tuple[list[str], float]:
    """Lines of at most so many ems, and the width of the longest."""
    words = _measured(text, family, language())
    if longest_word(text, family) > room:
        broken = lines_of(text, 1, max(room, 1), family)
        return broken, max(ems(line, family) for line in broken)
    lines, widths, used = [""], [0.0], 0.0
    for word, width, space in words:
        if lines[-1] and used + width > room:
            lines.append("")
            widths.append(0)
            used = 0
        lines[-1] += word
        widths[-1] = used + width
        used += width + space
    return in_direction_of(text, [line.rstrip(" ") for line in lines]), max(widths)


def even_lines(text: str, room: float, family: Family) -> tuple[list[str], float]:
    """As few lines as `filled_lines` gives, but of like length, for centring."""
    lines, width = filled_lines(text, room, family)
    while len(lines) > 1 and width - 0.01 > longest_word(text, family):
        narrower = filled_lines(text, width - 0.01, family)
        if len(narrower[0]) > len(lines):
            break
        lines, width = narrower
    return lines, width


def ragged_lines(text: str, room: float, family: Family) -> tuple[list[str], float]:
    """As `filled_lines`, but sentences start lines if they can, and no last word is left alone."""
    lines, width = filled_lines(text, room, family)
    if parts := _by_sentence(text, len(lines), room, family):
        set_apart = [ragged_lines(part, room, family) for part in parts]
        return [line for own, _ in set_apart for line in own], max(w for _, w in set_apart)
    if len(lines) > 1 and len(lines[-1]) < len(lines[-2]) / 4:
        return even_lines(text, room, family)
    return lines, width


def centred_lines(text: str, room: float, family: Family) -> list[str]:
    """Two lines break between clauses if they can."""
    lines = even_lines(text, room, family)[0]
    if parts := _by_sentence(text, len(lines), room, family):
        return [line for part in parts for line in centred_lines(part, room, family)]
    words = _measured(text, family, language())
    ends = list(accumulate(width + space for _, width, space in words))
    breaks = [
        (max(ends[n] - space, ends[-1] - ends[n]), n + 1)
        for n, (word, _, space) in enumerate(words[:-1])
        if word.rstrip()[-1] in _CLAUSE_ENDS
    ]
    if len(lines) == 2 and breaks and min(breaks)[0] <= room:
        at = min(breaks)[1]
        halves = ("".join(word for word, _, _ in half) for half in (words[:at], words[at:]))
        return in_direction_of(text, [half.rstrip(" ") for half in halves])
    return lines


def _by_sentence(text: str, count: int, room: float, family: Family) -> tuple[str, ...]:
    """Its two parts around a sentence's end, if a break there takes no more than `count` lines."""
    for end in _SENTENCE_END.finditer(text) if count > 1 else ():
        parts = text[: end.start()], text[end.end() :]
        if sum(len(filled_lines(part, room, family)[0]) for part in parts) <= count:
            return parts
    return ()


def longest_word(text: str, family: Family) -> float:
    return max((width for _, width, _ in _measured(text, family, language())), default=0)


@lru_cache(maxsize=4096)
def _measured(text: str, family: Family, _language: str) -> list[tuple[str, float, float]]:
    """Each piece, with its width and that of the space after it."""
    space = ems("n n", family) - ems("nn", family)
    return [
        (piece, ems(piece.removesuffix(" "), family), space * piece.endswith(" "))
        for piece in pieces(text)
    ]
