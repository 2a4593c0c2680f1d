"""Rebuild fonts/ from Debian's fonts-noto-core and fonts-sil-andika, and from npm's packages.

    npm install --prefix DIR @fontsource/{fredoka,noto-sans-jp,noto-sans-kr}@5.3 \\
        @fontsource/{noto-sans-sc,noto-sans-tc}@5.3 \\
        @expo-google-fonts/{baloo-2,fraunces,grandstander,great-vibes,grenze,montserrat}@0.4
    python scripts/vendor_fonts.py /usr/share/fonts/truetype DIR/node_modules
"""

import io
import json
import shutil
import sys
from pathlib import Path

from fontTools import subset
from fontTools.merge import Merger
from fontTools.ttLib import TTFont
from fontTools.ttLib.scaleUpem import scale_upem

import fonts

FROM_FONTSOURCE = {
    "Fredoka-SemiBold.ttf": ("fredoka", "latin-600"),
    "NotoSansJP-Bold.ttf": ("noto-sans-jp", "japanese-700"),
    "NotoSansKR-Bold.ttf": ("noto-sans-kr", "korean-700"),
    "NotoSansSC-Bold.ttf": ("noto-sans-sc", "chinese-simplified-700"),
    "NotoSansTC-Bold.ttf": ("noto-sans-tc", "chinese-traditional-700"),
}
FROM_EXPO = {
    fonts.PLAYFUL: "baloo-2/700Bold",
    "Fraunces-SemiBold.ttf": "fraunces/600SemiBold",
    "Grandstander-Bold.ttf": "grandstander/700Bold",
    "GreatVibes-Regular.ttf": "great-vibes/400Regular",
    "Grenze-ExtraBold.ttf": "grenze/800ExtraBold",
    "Montserrat-Bold.ttf": "montserrat/700Bold",
}
# Latin with its accents and phonetic signs, Cyrillic, punctuation, and the signs of school sums.
ALPHABETS = [
    *range(0x20, 0x370), *range(0x400, 0x500), *range(0x1E00, 0x1F00), *range(0x2010, 0x203B),
    *map(ord, "€−≠≤≥"),
]  # fmt: skip


def characters_of(font: TTFont) -> set[str]:
    return {chr(code) for code, glyph in font.getBestCmap().items() if font.getGlyphID(glyph)}


def is_japanese(character: str) -> bool:
    """In plane 1 of JIS X 0213, with every school and name kanji, or in Windows' own set."""
    jis = character.encode("euc_jis_2004", "ignore")
    return len(jis) == 2 or bool(character.encode("cp932", "ignore")) or character in "𠮷㊗㊙"


def japanese_extra(files: Path) -> TTFont:
    """What Fontsource's Japanese subset leaves out, gathered from its numbered slices."""
    taken = characters_of(TTFont(fonts.FOLDER / fonts.JAPANESE))
    taken |= characters_of(TTFont(fonts.FOLDER / fonts.BOLD[0]))
    taken.remove(" ")  # a space stays in its neighbour's font
    options = subset.Options(layout_features=[], notdef_outline=True, name_IDs=["*"])
    options.drop_tables += ["BASE", "GDEF", "GPOS", "GSUB", "STAT", "vhea", "vmtx"]
    parts = []
    for path in sorted(files.glob("noto-sans-jp-[0-9]*-700-normal.woff2")):
        part = TTFont(path, recalcTimestamp=False)
        if wanted := set(filter(is_japanese, characters_of(part) - taken)):
            taken |= wanted
            cutter = subset.Subsetter(options)
            cutter.populate(unicodes=map(ord, wanted))
            cutter.subset(part)
            part.flavor = None
            parts.append(io.BytesIO())
            part.save(parts[-1])
    font = Merger().merge(parts)
    font.recalcTimestamp = False
    font["head"].created = font["head"].modified = part["head"].modified
    # resvg tells fonts apart by their names alone.
    for name_id in (1, 4, 16):
        font["name"].setName("Noto Sans JP Extra", name_id, 3, 1, 0x409)
    font["name"].setName(Path(fonts.JAPANESE_EXTRA).stem, 6, 3, 1, 0x409)
    return font


def for_words(source: Path) -> TTFont:
    """Only its alphabets, with capitals as tall as those of the plain font."""
    font = TTFont(source, recalcTimestamp=False)
    options = subset.Options(hinting=False, notdef_outline=True, name_IDs=[*range(7), 13, 14])
    options.drop_tables += ["Silt", "STAT"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=ALPHABETS)
    cutter.subset(font)
    plain = TTFont(fonts.FOLDER / fonts.BOLD[0])
    scale = plain["OS/2"].sCapHeight / font["OS/2"].sCapHeight
    scale_upem(font, round(font["head"].unitsPerEm * scale))
    font["head"].unitsPerEm = plain["head"].unitsPerEm
    return font


def write_school_font(debian: Path) -> None:
    school = for_words(debian / "andika" / "Andika-Bold.ttf")
    # "Andika" is a Reserved Font Name, which a changed font may not bear.
    file, family = Path(fonts.SCHOOL).stem, "Onematch School"
    for name_id, name in {1: family, 3: file, 4: f"{family} Bold", 6: file}.items():
        school["name"].removeNames(nameID=name_id)
        school["name"].setName(name, name_id, 3, 1, 0x409)
    school.save(fonts.FOLDER / fonts.SCHOOL)


def write_display_fonts(npm: Path) -> None:
    for name, folder in FROM_EXPO.items():
        [source] = (npm / "@expo-google-fonts" / folder).glob("*.ttf")
        for_words(source).save(fonts.FOLDER / name)


def write_coverage() -> None:
    coverage = {
        name: "".join(sorted(characters_of(TTFont(fonts.FOLDER / name))))
        for name in fonts.EVERY_FONT
    }
    text = json.dumps(coverage, ensure_ascii=False, indent=0)
    (fonts.FOLDER / "coverage.json").write_bytes(f"{text}\n".encode())


def main(debian: Path, npm: Path) -> None:
    fontsource = npm / "@fontsource"
    made = {*FROM_FONTSOURCE, fonts.JAPANESE_EXTRA, fonts.SCHOOL, *FROM_EXPO}
    for name in set(fonts.EVERY_FONT) - made:
        shutil.copyfile(debian / "noto" / name, fonts.FOLDER / name)
    for name, (package, cut) in FROM_FONTSOURCE.items():
        source = fontsource / package / "files" / f"{package}-{cut}-normal.woff2"
        font = TTFont(source, recalcTimestamp=False)
        font.flavor = None  # HarfBuzz reads TTF, not WOFF2.
        font.save(fonts.FOLDER / name)
    japanese_extra(fontsource / "noto-sans-jp" / "files").save(fonts.FOLDER / fonts.JAPANESE_EXTRA)
    write_school_font(debian)
    write_display_fonts(npm)
    write_coverage()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
