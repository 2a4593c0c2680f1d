"""Shape one line: split it by direction and font, and let HarfBuzz place the glyphs."""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

import uharfbuzz as hb

import fonts
from fonts import Family

UNITS_PER_EM = 1000  # true of every bundled font
_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@dataclass(frozen=True)
class Glyph:
    """Positions are in ems from the start of the baseline, y down."""

    font: str
    id: int
    x: float
    y: float
    text: str  # the characters that it stands for, if it is the first of its cluster


@dataclass(frozen=True)
class Line:
    glyphs: tuple[Glyph, ...]
    width: float
    missing: str  # visible characters that no font has


@cache
def load_font(name: str) -> Any:
    return hb.Font(hb.Face(hb.Blob.from_file_path(str(fonts.FOLDER / name))))


def is_invisible(character: str) -> bool:
    if unicodedata.category(character) in ("Cf", "Cc"):
        return True
    return "VARIATION SELECTOR" in unicodedata.name(character, "") or character == "\u034f"


def covers(font: str, text: str) -> bool:
    glyph = load_font(font).get_nominal_glyph
    return all(glyph(ord(c)) or c.isspace() or is_invisible(c) for c in set(text))


def family_for(sample: str, family: Family) -> Family:
    """The family, reordered so that all of this text looks alike.

    Japanese and the two Chinese scripts share characters but draw them differently, and the
    display font is only worth using if it has every Latin letter in the text.
    """
    han = "".join(c for c in sample if "\u3400" <= c <= "\u9fff")
    if any("\u3041" <= c <= "\u30ff" for c in sample):
        first = fonts.JAPANESE
    else:
        han_fonts = fonts.SIMPLIFIED_CHINESE, fonts.TRADITIONAL_CHINESE, fonts.JAPANESE
        first = next((font for font in han_fonts if han and covers(font, han)), "")
    if family == fonts.DISPLAY:
        letters = "".join(c for c in sample if c.isalpha() and ord(c) < 0x2000)
        family = family if covers(family[0], letters) else fonts.BOLD
    if first:
        latin = len(family) - len(fonts.BOLD) + 1
        family = tuple(dict.fromkeys([*family[:latin], first, *family]))
    return family


@lru_cache(maxsize=2048)
def shape(text: str, family: Family) -> Line:
    text = "".join(
        " " if c.isspace() else c
        for c in unicodedata.normalize("NFC", text)
        if unicodedata.bidirectional(c) not in _OVERRIDES
    )
    chosen, missing = _fonts_by_character(text, family)
    levels = _levels(text)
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
    return Line(tuple(glyphs), pen, missing)


def _shape_run(
    text: str, start: int, end: int, font: str, backwards: bool, pen: float, glyphs: list[Glyph]
) -> float:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(c) for c in text], start, end - start)
    buffer.direction = "rtl" if backwards else "ltr"
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.guess_segment_properties()
    hb.shape(load_font(font), buffer, {"liga": False})
    starts = sorted({info.cluster for info in buffer.glyph_infos})
    unclaimed = {a: text[a:b] for a, b in zip(starts, [*starts[1:], end], strict=False)}
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        x, y = pen + place.x_offset / UNITS_PER_EM, -place.y_offset / UNITS_PER_EM
        if info.codepoint or not is_invisible(text[info.cluster]):
            glyphs.append(Glyph(font, info.codepoint, x, y, unclaimed.pop(info.cluster, "")))
            pen += place.x_advance / UNITS_PER_EM
    return pen


def _fonts_by_character(text: str, family: Family) -> tuple[list[str], str]:
    if covers(family[0], text):
        return [family[0]] * len(text), ""
    chosen: list[str] = []
    missing = ""
    for character in text:
        # Marks and spaces stay in their neighbour's font, which keeps a word in one run.
        clings = unicodedata.category(character)[0] in "MZ" or is_invisible(character)
        candidates = (chosen[-1], *family) if chosen and clings else family
        font = next((font for font in candidates if covers(font, character)), None)
        if font is None:
            missing += character
        chosen.append(font or family[0])
    return chosen, missing


def _levels(text: str) -> list[int]:
    if not any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text):
        return [0] * len(text)
    from bidi import algorithm

    storage = algorithm.get_empty_storage()
    storage["base_level"] = algorithm.get_base_level(text)
    storage["base_dir"] = "LR"[storage["base_level"]]
    algorithm.get_embedding_levels(text, storage)
    characters = list(storage["chars"])
    for character in characters:
        # Joiners would be dropped, though Persian spelling needs them; unassigned have no type.
        if character["type"] in ("BN", ""):
            character["type"] = character["orig"] = "NSM"
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    return [character["level"] for character in characters]
