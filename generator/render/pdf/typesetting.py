"""How text is set on paper in the language in force: its fonts, its direction and its lines."""

from functools import lru_cache

import fonts
from fonts import Family
from generator.i18n import base_language, is_right_to_left, language
from generator.library.emoji_art import set_aside_emoji
from generator.text.direction import from_the_right
from generator.text.line_breaks import pieces, wrap
from generator.text.shaping import family_for, has_letters_of, outline_bounds, overhang, shape

LINE_HEIGHT = 1.4
_MORE_LEADING = {"ar": 0.25, "ja": 0.15, "zh": 0.15}


def prepared(text: str, family: Family) -> tuple[str, Family]:
    """As it is to be shaped, and with which fonts."""
    return _prepared(text, family, language())


@lru_cache(maxsize=2048)
def _prepared(text: str, family: Family, code: str) -> tuple[str, Family]:
    if family == fonts.REGULAR:
        family = fonts.RUNNING_TEXT.get(base_language(code), family)
    family = family_for(text, display_family(text, family), code)
    # File names may hold anything, so what no font has is spelled out and never an empty box.
    for character in set(shape(set_aside_emoji(text, family)[0], family).missing):
        text = text.replace(character, f"[U+{ord(character):04X}]")
    return from_the_right(text) if is_right_to_left() else text, family


def display_family(text: str, family: Family) -> Family:
    """A display font that lacks one of the letters gives way to the next that has them all."""
    if family[1:] != fonts.BOLD:
        return family
    found = (font for font in (family[0], fonts.PLAYFUL) if has_letters_of(font, text))
    return next(((font, *fonts.BOLD) for font in found), fonts.BOLD)


def extent_of(text: str, family: Family) -> tuple[float, float, float]:
    """The ems that a centred line's ink takes: across, above its baseline and below it."""
    text, family = prepared(text, family)
    line = shape(set_aside_emoji(text, family)[0], family)
    left, top, right, bottom = outline_bounds(line)
    return line.width + 2 * max(0, -left, right - line.width), max(-top, 0.62), max(bottom, 0)


def ems(text: str, family: Family = fonts.REGULAR) -> float:
    """Its width on one line."""
    return shape(*prepared(text, family)).width


def lines_of(text: str, size: float, width: float, family: Family = fonts.REGULAR) -> list[str]:
    text, family = prepared(text, family)
    # An emoji prints as a picture, so its black twin among the signs must not move a break.
    if not shape(set_aside_emoji(text, family)[0], fonts.without_signs(family)).missing:
        family = fonts.without_signs(family)
    return wrap(text, family, width / size)


def size_within(text: str, size: float, box: complex) -> float:
    """`size`, or less if the paragraph would be taller than the box."""
    while len(lines_of(text, size, box.real)) * size * LINE_HEIGHT > box.imag:
        size *= 0.95
    return size


def size_of_name(name: str, size: float, width: float, most_lines: int) -> float:
    """A symbol's name shrinks, up to a point, before a word is broken or its end is cut off."""
    words = pieces(name.replace("-", "- "))
    longest = max((ems(word.strip(), fonts.BOLD) for word in words), default=0)
    for smaller in (size * share / 100 for share in range(100, 59, -5)):
        if (
            longest * smaller <= width
            and len(lines_of(name, smaller, width, fonts.BOLD)) <= most_lines
        ):
            return smaller
    return size


def more_leading() -> float:
    """The ems to add between lines that are as close as Latin letters allow."""
    return _MORE_LEADING.get(base_language(language()), 0)


def overhang_of(text: str, family: Family) -> tuple[float, float]:
    """The ems to add above and below this line, so that its marks touch no other."""
    return overhang(shape(*prepared(text, family)))


def mirrored(at: complex, width: float) -> complex:
    """A place on a page this wide, or its mirror image for those who read from the right."""
    return complex(width - at.real, at.imag) if is_right_to_left() else at
