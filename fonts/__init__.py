"""The bundled fonts, and the order in which to try them for a character."""

import json
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent

ARABIC_REGULAR = "NotoSansArabic-Regular.ttf"
JAPANESE = "NotoSansJP-Bold.ttf"
JAPANESE_EXTRA = "NotoSansJPExtra-Bold.ttf"
SIMPLIFIED_CHINESE = "NotoSansSC-Bold.ttf"
TRADITIONAL_CHINESE = "NotoSansTC-Bold.ttf"
SCHOOL = "OnematchSchool-Bold.ttf"
PLAYFUL = "Baloo2-Bold.ttf"
FOR_WORDS = {"school": SCHOOL, "playful": PLAYFUL}  # by the option `font`
# For the designs in generator/options/back_designs.toml, with PLAYFUL and SCHOOL.
FOR_TITLES = (
    "Fraunces-SemiBold.ttf",
    "Grandstander-Bold.ttf",
    "GreatVibes-Regular.ttf",
    "Grenze-ExtraBold.ttf",
    "Montserrat-Bold.ttf",
)
SIGNS = ("NotoSansSymbols-Bold.ttf", "NotoSansSymbols2-Regular.ttf", JAPANESE_EXTRA)
# These stack their letters far above and below the line.
TALL = (
    "NotoSansBengali-Bold.ttf",
    "NotoSansGujarati-Bold.ttf",
    "NotoSansGurmukhi-Bold.ttf",
    "NotoSansKannada-Bold.ttf",
    "NotoSansKhmer-Bold.ttf",
    "NotoSansLao-Bold.ttf",
    "NotoSansMalayalam-Bold.ttf",
    "NotoSansMyanmar-Bold.ttf",
    "NotoSansOriya-Bold.ttf",
    "NotoSansSinhala-Bold.ttf",
    "NotoSansTamil-Bold.ttf",
    "NotoSansTelugu-Bold.ttf",
)
# Add a font after these, never before: a seed must go on giving the same deck.
_OTHER_SCRIPTS = (
    "NotoSansArabic-Bold.ttf",
    "NotoSansHebrew-Bold.ttf",
    "NotoSansDevanagari-Bold.ttf",
    "NotoSansThai-Bold.ttf",
    SIMPLIFIED_CHINESE,
    JAPANESE,
    TRADITIONAL_CHINESE,
    "NotoSansKR-Bold.ttf",
    "NotoSansMath-Regular.ttf",
    "NotoSansArmenian-Bold.ttf",
    "NotoSansEthiopic-Bold.ttf",
    "NotoSansGeorgian-Bold.ttf",
    *TALL,
    *SIGNS,
)

Family = tuple[str, ...]

REGULAR: Family = ("NotoSans-Regular.ttf", *_OTHER_SCRIPTS)
BOLD: Family = ("NotoSans-Bold.ttf", *_OTHER_SCRIPTS)
DISPLAY: Family = ("Fredoka-SemiBold.ttf", *BOLD)
# By language, in place of REGULAR. Where a script has only a bold font, its numbers are bold too.
RUNNING_TEXT: dict[str, Family] = {
    "ar": (REGULAR[0], ARABIC_REGULAR, *_OTHER_SCRIPTS),
    "ja": BOLD,
    "zh": BOLD,
}
EVERY_FONT = sorted({*REGULAR, *DISPLAY, ARABIC_REGULAR, *FOR_WORDS.values(), *FOR_TITLES})


@cache
def without_signs(family: Family) -> Family:
    return tuple(font for font in family if font not in SIGNS)


def characters(font: str) -> str:
    """All that a font can draw, known without opening it."""
    return _coverage()[font]


@cache
def _coverage() -> dict[str, str]:
    return dict(json.loads((FOLDER / "coverage.json").read_bytes()))
