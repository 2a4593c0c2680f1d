"""Break running text into lines."""

import re
from itertools import accumulate

from fonts import Family
from generator.basics.patterns import lazy_pattern
from generator.text.direction import in_direction_of
from generator.text.graphemes import WORD_GAP, clusters
from generator.text.shaping import shape

_SPACES = lazy_pattern(r"[^\S\u00a0\u2007\u202f]+")  # but for those that do not break
WIDE = "\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff60\U00020000-\U0003ffff"
_NEVER_LAST = "(\\[“‘«（［｛〈《「『【〔〖\u00a0\u2068\u200e\u200f"
_NEVER_FIRST = (
    " \u00a0)\\]”’»,.:;!?%…‥·）］｝〉》」』】〕〗、。，．：；！？％・ー〜～々ゝゞヽヾ"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ\u2069\u3099\u309a\ufe00-\ufe0f\U000e0100-\U000e01ef"
)
# Japanese and Chinese break beside almost any character. But a number keeps what it counts, and
# a last line has at least three characters.
_BETWEEN_CHARACTERS = lazy_pattern(
    f"(?:(?<=[{WIDE}])|(?<=\\D)(?=[{WIDE}]))(?<![{_NEVER_LAST}])(?=[^{_NEVER_FIRST}]...)"
)
_IN_A_LONG_WORD = lazy_pattern(rf"{WORD_GAP.pattern}|(?<=\w-)(?=\w)")


def pieces(text: str) -> list[str]:
    """The parts between which a line may break, each with the space that follows it."""
    words = filter(None, _SPACES.split(text))
    if text.isascii():
        return [f"{word} " for word in words]
    return [piece for word in words for piece in _BETWEEN_CHARACTERS.split(f"{word} ")]


def may_break_before(text: str, index: int) -> bool:
    """Whether its punctuation and small kana allow a break where there is no space."""
    return bool(re.match(f"[^ {_NEVER_LAST}][^{_NEVER_FIRST}]", text[index - 1 : index + 1]))


def wrap(text: str, family: Family, width_em: float) -> list[str]:
    """Lines no wider than this, broken between pieces or, in one too long, between its clusters."""
    if shape(text, family).width <= width_em:
        return [text]
    lines: list[str] = []
    gap = ""
    for piece in pieces(text):
        word = piece.removesuffix(" ")
        longer, gap = lines[-1] + gap + word if lines else "", piece.removeprefix(word)
        if longer and shape(longer, family).width <= width_em:
            lines[-1] = longer
            continue
        while shape(word, family).width > width_em:
            start = _longest_start(word, family, width_em)
            if start == word:
                break
            if gaps := list(_IN_A_LONG_WORD.finditer(word, 0, len(start) + 1)):
                start = word[: gaps[-1].start()]
            lines.append(start)
            word = word.removeprefix(start)
        lines.append(word)
    return in_direction_of(text, lines)


def shorten(text: str, family: Family, width_em: float) -> str:
    if shape(text, family).width <= width_em:
        return text
    return _longest_start(text, family, width_em - 1) + "…"


def _longest_start(text: str, family: Family, width_em: float) -> str:
    """At least one cluster, and never all of several."""
    longest, *rest = clusters(text)
    for start in accumulate(rest[:-1], initial=longest):
        if shape(start, family).width > width_em:
            break
        longest = start
    return longest
