"""Shape one line of text, and draw it as an SVG path, which looks the same everywhere.

The line is split by direction and font, and HarfBuzz places the glyphs.
"""

import re
import unicodedata
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

import uharfbuzz as hb

import fonts
from fonts import Family
from generator.basics.frozen import frozen
from generator.basics.shared_symbols import OLD_KANJI
from generator.i18n import narrowest_among
from generator.text import direction

UNITS_PER_EM = 1000  # true of every bundled font
_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI"}
_STAND_IN = "◌"  # for the letter that a mark would sit on
_TIE_ABOVE, _TIE_BELOW, _TIE_GAP = "\u0361", "\u035c", 0.03
_DANDAS = "।॥"  # the full stops that India's scripts share
_HAN_FONTS = {
    "ja": fonts.JAPANESE,
    "zh": fonts.SIMPLIFIED_CHINESE,
    "zh-hant": fonts.TRADITIONAL_CHINESE,
}
_ASCENT, _DESCENT = 0.8, 0.27  # ems that any line is given


@frozen
class Glyph:
    """Positions are in ems from the start of the baseline, y down."""

    font: str
    id: int
    x: float
    y: float
    text: str  # the characters that it stands for, if it is the first of its cluster
    index: int  # where that cluster starts in the text
    backwards: bool  # it is read from right to left


@frozen
class ShapedLine:
    glyphs: tuple[Glyph, ...]
    width: float
    missing: str  # visible characters that no font has


class _PathPen:
    """Takes a glyph's outline in font units, y up, from HarfBuzz."""

    def __init__(self, size: float) -> None:
        self.steps: list[str] = []
        self.origin = 0j
        self._size = size

    def _step(self, command: str, *points: tuple[float, float]) -> None:
        left, base, size = self.origin.real, self.origin.imag, self._size
        pairs = (f"{left + x * size:.0f} {base - y * size:.0f}" for x, y in points)
        self.steps.append(command + " ".join(pairs))

    def moveTo(self, point: tuple[float, float]) -> None:
        self._step("M", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._step("L", point)

    def qCurveTo(self, *points: tuple[float, float]) -> None:
        self._step("Q", *points)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._step("C", *points)

    def closePath(self) -> None:
        self._step("Z")


@lru_cache(maxsize=2048)
def shape(text: str, family: Family) -> ShapedLine:
    if text.isascii() and text.isprintable() and text and covers(family[0], text):
        plain: list[Glyph] = []
        width = _shape_run(text, 0, len(text), family[0], False, 0.0, plain)
        return ShapedLine(tuple(plain), width, "")
    text = "".join(
        " " if c.isspace() else c
        for c in _composed(text)
        if unicodedata.bidirectional(c) not in _OVERRIDES
    )
    levels = direction.levels(text)
    if any(each in text for each in direction.ISOLATES):  # They have done their work.
        kept = [index for index, c in enumerate(text) if c not in direction.ISOLATES]
        text, levels = "".join(text[index] for index in kept), [levels[index] for index in kept]
    chosen, missing = _fonts_by_character(text, family)
    runs = [
        (level, font, list(indices))
        for (level, font), indices in groupby(range(len(text)), lambda i: (levels[i], chosen[i]))
    ]
    # Rule L2 of the Unicode bidirectional algorithm, on whole runs.
    for level in range(max(levels, default=0), 0, -1):
        groups = [(deep, list(group)) for deep, group in groupby(runs, lambda r: r[0] >= level)]  # noqa: B023
        runs = [run for deep, group in groups for run in (group[::-1] if deep else group)]
    glyphs: list[Glyph] = []
    pen = 0.0
    for level, font, indices in runs:
        pen = _shape_run(text, indices[0], indices[-1] + 1, font, level % 2 == 1, pen, glyphs)
    if _TIE_ABOVE in text or _TIE_BELOW in text:
        glyphs[:-1] = map(_clear_of, glyphs, glyphs[1:])
    return ShapedLine(tuple(glyphs), pen, missing)


def family_for(sample: str, family: Family, language: str = "") -> Family:
    """The family, reordered so that all of this text looks alike.

    Japanese and the two Chinese scripts share characters but draw them differently, and the
    display font is only worth using if it has every letter and accent in the text.
    Without a `language` to go by, the text's own characters decide.
    """
    han = "".join(c for c in sample if "\u3400" <= c <= "\u9fff")
    language = narrowest_among(_HAN_FONTS, language)
    if language in _HAN_FONTS and covers(_HAN_FONTS[language], han):
        first = _HAN_FONTS[language]
    elif any("\u3041" <= c <= "\u30ff" for c in sample):
        first = fonts.JAPANESE
    else:
        han_fonts = fonts.SIMPLIFIED_CHINESE, fonts.TRADITIONAL_CHINESE, fonts.JAPANESE
        first = next((font for font in han_fonts if han and covers(font, han)), "")
    if family == fonts.DISPLAY and not has_letters_of(family[0], sample):
        family = fonts.BOLD
    if first:
        latin = len(family) - len(fonts.BOLD) + 1
        family = tuple(dict.fromkeys([*family[:latin], first, *family]))
    return family


def has_letters_of(font: str, text: str) -> bool:
    """All of its alphabets' letters and accents. Chinese and the like stand apart anyway."""
    accents = re.findall("[\u0300-\u036f]", _composed(text))
    letters = "".join(c for c in text if c.isalpha() and ord(c) < 0x2000)
    return covers(font, letters + "".join(accents))


def in_font(text: str, font: str, family: Family) -> Family:
    """The family, led by the font that the option `font` names if that suits all of this text.

    It does not if it has none of the letters, or would leave some to the plain Latin font.
    """
    if (first := fonts.FOR_WORDS.get(font)) is None:
        return family
    letters = {c for c in _composed(text) if unicodedata.category(c)[0] in "LM"}
    lacking = {c for c in letters if not covers(first, c)}
    if lacking and (lacking == letters or any(covers(fonts.BOLD[0], c) for c in lacking)):
        return family
    return first, *family


def path_data(line: ShapedLine, origin: complex, size: float = 1) -> str:
    """The line's outlines in font units, its baseline starting at `origin` (in ems)."""
    pen = _PathPen(size)
    for glyph in line.glyphs:
        pen.origin = (origin + complex(glyph.x, glyph.y) * size) * UNITS_PER_EM
        load_font(glyph.font).draw_glyph_with_pen(glyph.id, pen)
    return "".join(pen.steps)


def outline_bounds(line: ShapedLine) -> tuple[float, float, float, float]:
    """Left, top, right and bottom of the glyphs' outlines, in ems."""
    xs, ys = [], []
    for glyph in line.glyphs:
        extents = load_font(glyph.font).get_glyph_extents(glyph.id)
        if extents and extents.width:
            left = glyph.x + extents.x_bearing / UNITS_PER_EM
            top = glyph.y - extents.y_bearing / UNITS_PER_EM
            xs += [left, left + extents.width / UNITS_PER_EM]
            ys += [top, top - extents.height / UNITS_PER_EM]
    return min(xs, default=0), min(ys, default=0), max(xs, default=0), max(ys, default=0)


def overhang(line: ShapedLine) -> tuple[float, float]:
    """The ems that a tall script needs above and below the room of a Latin line."""
    tall = tuple(glyph for glyph in line.glyphs if glyph.font in fonts.TALL)
    _, top, _, bottom = outline_bounds(replace(line, glyphs=tall))
    return max(0.0, -top - _ASCENT), max(0.0, bottom - _DESCENT)


@cache
def load_font(name: str) -> Any:
    return hb.Font(hb.Face(hb.Blob.from_file_path(str(fonts.FOLDER / name))))


def covers(font: str, text: str) -> bool:
    known = fonts.characters(font)
    return all(c in known or c.isspace() or is_invisible(c) for c in set(text))


def is_invisible(character: str) -> bool:
    if unicodedata.category(character) in ("Cf", "Cc"):
        return True
    return "VARIATION SELECTOR" in unicodedata.name(character, "") or character == "\u034f"


def _composed(text: str) -> str:
    """NFC, but for the old forms of kanji that names keep, which it would make modern."""
    return "".join(
        part
        if OLD_KANJI.match(part) and covers(fonts.JAPANESE_EXTRA, part)
        else unicodedata.normalize("NFC", part)
        for part in OLD_KANJI.split(text)
    )


def _shape_run(
    text: str, start: int, end: int, font: str, backwards: bool, pen: float, glyphs: list[Glyph]
) -> float:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(c) for c in text], start, end - start)
    buffer.direction = "rtl" if backwards else "ltr"
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.guess_segment_properties()
    hb.shape(load_font(font), buffer, {"liga": False})
    infos = buffer.glyph_infos
    starts = sorted({info.cluster for info in infos})
    unclaimed = {a: text[a:b] for a, b in zip(starts, [*starts[1:], end], strict=False)}
    for info, place in zip(infos, buffer.glyph_positions or (), strict=True):
        x, y = pen + place.x_offset / UNITS_PER_EM, -place.y_offset / UNITS_PER_EM
        if info.codepoint or not is_invisible(text[info.cluster]):
            stands_for = unclaimed.pop(info.cluster, "")
            glyphs.append(Glyph(font, info.codepoint, x, y, stands_for, info.cluster, backwards))
            pen += place.x_advance / UNITS_PER_EM
    return pen


def _clear_of(glyph: Glyph, following: Glyph) -> Glyph:
    """The font fits a tie bar to its first letter alone, so that in t͡ʃ it would cross the ʃ."""
    font = load_font(glyph.font)
    above, below = (font.get_nominal_glyph(ord(tie)) for tie in (_TIE_ABOVE, _TIE_BELOW))
    if glyph.id not in (above, below):
        return glyph
    (top, bottom), (its_top, its_bottom) = _top_and_bottom(glyph), _top_and_bottom(following)
    if glyph.id == above and bottom > its_top:
        return replace(glyph, y=glyph.y + its_top - bottom - _TIE_GAP)
    if glyph.id == below and top < its_bottom:
        return replace(glyph, y=glyph.y + its_bottom - top + _TIE_GAP)
    return glyph


def _top_and_bottom(glyph: Glyph) -> tuple[float, float]:
    extents = load_font(glyph.font).get_glyph_extents(glyph.id)
    top = glyph.y - extents.y_bearing / UNITS_PER_EM
    return top, top - extents.height / UNITS_PER_EM


def _fonts_by_character(text: str, family: Family) -> tuple[list[str], str]:
    if covers(family[0], text):
        return [family[0]] * len(text), ""
    chosen: list[str] = []
    missing = ""
    for character in text:
        # Marks and spaces stay in their neighbour's font, which keeps a word in one run.
        clings = unicodedata.category(character)[0] in "MZ" or is_invisible(character)
        clings = clings or character in _DANDAS
        candidates = (chosen[-1], *family) if chosen and clings else family
        font = next((font for font in candidates if covers(font, character)), None)
        if font is None:
            missing += character
        elif clings and text[: len(chosen)].endswith(_STAND_IN) and covers(font, _STAND_IN):
            chosen[-1] = font  # or HarfBuzz would give the mark a second circle
        chosen.append(font or family[0])
    return chosen, missing
