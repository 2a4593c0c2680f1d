"""Embed the glyphs that a PDF uses, so that its text can be searched and copied."""

import hashlib
from pathlib import Path

import pikepdf
import uharfbuzz as hb
from pikepdf import Dictionary, Name

from generator.text.shaping import load_font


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
