"""Text in a PDF that readers can search and copy: its operators, and its embedded fonts.

A font's table gives each glyph one text, which fails where glyphs are joined, split, reordered or
mirrored. Such a run carries its text beside it.
"""

import hashlib
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import pikepdf
import uharfbuzz as hb
from pikepdf import Dictionary, Name

from generator.render.pdf import operators as ops
from generator.text.shaping import UNITS_PER_EM, Glyph, load_font

UsedGlyphs = dict[str, dict[int, str]]  # each font's glyphs, with the text that each one stands for
_HINTS = "\u00ad\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"  # invisible, and no part of a spelling
_NOTHING = "\0"  # PDFium takes an empty ActualText for none at all


def show_text(glyphs: Sequence[Glyph], at: complex, size: float, used: UsedGlyphs) -> list[str]:
    """Operators for a text object, whose baseline starts at `at`. Adds its glyphs to `used`."""
    parts: list[str] = []
    runs = (list(run) for _, run in groupby(glyphs, attrgetter("font", "backwards")))
    for plain, group in groupby(runs, _is_plain):
        if plain:
            parts += _placed([glyph for run in group for glyph in run], at, size, used)
            continue
        for run in group:
            write = _with_hidden_letters if run[0].backwards else _with_actual_text
            parts += write(run, at, size, used)
    return parts


def font_key(name: str) -> str:
    return name.removesuffix(".ttf")


def embed_font(pdf: pikepdf.Pdf, name: str, used: dict[int, str]) -> pikepdf.Object:
    """`used` maps glyph ids, which the content streams give as two bytes, to their text."""
    font = load_font(name)
    request = hb.SubsetInput()
    request.glyph_set.update(used)
    request.layout_feature_tag_set.clear()
    request.flags = hb.SubsetFlags.RETAIN_GIDS | hb.SubsetFlags.NO_HINTING
    program = bytes(hb.subset(font.face, request).blob.data)
    tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
    font_name = Name(f"/{tag}+{Path(name).stem}")
    extents = font.get_font_extents("ltr")
    descriptor = Dictionary(
        Type=Name.FontDescriptor,
        FontName=font_name,
        Flags=4,
        FontBBox=[-700, extents.descender, 3000, extents.ascender],
        ItalicAngle=0,
        Ascent=extents.ascender,
        Descent=extents.descender,
        CapHeight=700,
        StemV=80,
        FontFile2=pdf.make_stream(program, Length1=len(program)),
    )
    glyphs = Dictionary(
        Type=Name.Font,
        Subtype=Name.CIDFontType2,
        BaseFont=font_name,
        CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
        FontDescriptor=pdf.make_indirect(descriptor),
        CIDToGIDMap=Name.Identity,
        W=[item for id in sorted(used) for item in (id, [font.get_glyph_h_advance(id)])],
    )
    return pdf.make_indirect(
        Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=font_name,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[pdf.make_indirect(glyphs)],
            ToUnicode=pdf.make_stream(_unicode_map(used)),
        )
    )


def _unicode_map(used: dict[int, str]) -> bytes:
    entries = [
        f"<{id:04x}> <{text.encode('utf-16-be', 'replace').hex()}>"
        for id, text in sorted(used.items())
        if text
    ]
    blocks = (entries[start : start + 100] for start in range(0, len(entries), 100))
    return "\n".join(
        [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange <0000> <ffff> endcodespacerange",
            *(f"{len(block)} beginbfchar {' '.join(block)} endbfchar" for block in blocks),
            "endcmap CMapName currentdict /CMap defineresource pop end end",
        ]
    ).encode()


def _is_plain(run: list[Glyph]) -> bool:
    texts = {glyph.text.strip(_HINTS) for glyph in run}
    return all(len(text) == 1 for text in texts) and not (
        run[0].backwards and any(map(unicodedata.mirrored, texts))
    )


def _text_of(glyph: Glyph) -> str:
    return glyph.text.strip(_HINTS)


def _with_actual_text(run: list[Glyph], at: complex, size: float, used: UsedGlyphs) -> list[str]:
    # Readers measure a span by its first and last glyphs, so blanks on the baseline stake it out.
    left, right = _extent(run)
    start = _letter(run[0], " ", left)
    end = replace(start, x=right - _advance(start))
    text = "".join(map(_text_of, run))
    return _span(text, _placed([start, end, *_by_shape(run), end], at, size, used))


def _with_hidden_letters(run: list[Glyph], at: complex, size: float, used: UsedGlyphs) -> list[str]:
    """Poppler turns right-to-left ActualText round and PDFium does not, but both read these."""
    letters, pen = [], 0.0
    for character in "".join(_text_of(glyph)[::-1] for glyph in run):
        letters.append(_letter(run[0], character, pen))
        pen += _advance(letters[-1])
    left, right = _extent(run)
    squeeze = (right - left) / pen if pen and right > left else 1.0
    letters = [replace(each, x=each.x + left / squeeze) for each in letters if each.id]
    # Without the blank, PDFium could take the hidden letters for a copy and drop them.
    glyphs = [_letter(run[0], " ", left), *(replace(glyph, text="") for glyph in run)]
    shown = _span(_NOTHING, _placed(glyphs, at, size, used))
    hidden = _placed(letters, at, size, used)
    return [*shown, f"3 Tr {ops.number(100 * squeeze)} Tz", *hidden, "0 Tr 100 Tz"]


def _by_shape(run: list[Glyph]) -> list[Glyph]:
    """Readers that ignore ActualText still get the letters that have kept their own shapes."""
    font = load_font(run[0].font)
    own = {font.get_nominal_glyph(ord(c)): c for glyph in run for c in glyph.text}
    return [replace(glyph, text=own.get(glyph.id, "")) for glyph in run]


def _letter(like: Glyph, character: str, x: float) -> Glyph:
    id = load_font(like.font).get_nominal_glyph(ord(character)) or 0
    return replace(like, id=id, x=x, y=0.0, text=character)


def _advance(glyph: Glyph) -> float:
    return float(load_font(glyph.font).get_glyph_h_advance(glyph.id)) / UNITS_PER_EM


def _extent(run: list[Glyph]) -> tuple[float, float]:
    spacing = [glyph for glyph in run if _advance(glyph)] or run
    return spacing[0].x, spacing[-1].x + _advance(spacing[-1])


def _span(text: str, operators: list[str]) -> list[str]:
    actual = f"\ufeff{text}".encode("utf-16-be", "replace").hex()
    return [f"/Span <</ActualText <{actual}>>> BDC", *operators, "EMC"]


def _placed(glyphs: Sequence[Glyph], at: complex, size: float, used: UsedGlyphs) -> list[str]:
    parts = []
    for (font, y), run in groupby(glyphs, attrgetter("font", "y")):
        place = ops.numbers(size, 0, 0, -size, at.real, at.imag + y * size)
        pen, shown, texts = 0, "", used[font]
        for glyph in run:
            x, (code, advance) = round(glyph.x * UNITS_PER_EM), _code_and_advance(font, glyph.id)
            shown += code if x == pen else f">{pen - x}<{code}"
            pen = x + advance
            texts[glyph.id] = texts.get(glyph.id) or glyph.text
        parts.append(f"/{font_key(font)} 1 Tf {place} Tm [{f'<{shown}>'.removeprefix('<>')}] TJ")
    return parts


@lru_cache(maxsize=2048)
def _code_and_advance(font: str, id: int) -> tuple[str, int]:
    return f"{id:04x}", load_font(font).get_glyph_h_advance(id)
