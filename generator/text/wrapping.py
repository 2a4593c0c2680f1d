"""Break running text into lines."""

from fonts import Family
from generator.text.shaping import shape


def wrap(text: str, family: Family, width_em: float) -> list[str]:
    """Lines no wider than this, broken at spaces or, in a word too long for a line, anywhere."""
    if shape(text, family).width <= width_em:
        return [text]
    lines: list[str] = []
    for word in text.split():
        if lines and shape(f"{lines[-1]} {word}", family).width <= width_em:
            lines[-1] += f" {word}"
            continue
        while len(word) > 1 and shape(word, family).width > width_em:
            fitting = _longest_start(word, family, width_em)
            lines.append(word[:fitting])
            word = word[fitting:]
        lines.append(word)
    return lines


def shorten(text: str, family: Family, width_em: float) -> str:
    if shape(text, family).width <= width_em:
        return text
    return text[: _longest_start(text, family, width_em - 1)] + "…"


def _longest_start(text: str, family: Family, width_em: float) -> int:
    length = 1
    while length < len(text) - 1 and shape(text[: length + 1], family).width <= width_em:
        length += 1
    return length
