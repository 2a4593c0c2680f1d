"""The bundled fonts, and the order in which to try them for a character."""

from pathlib import Path

FOLDER = Path(__file__).parent

JAPANESE = "NotoSansJP-Bold.ttf"
SIMPLIFIED_CHINESE = "NotoSansSC-Bold.ttf"
TRADITIONAL_CHINESE = "NotoSansTC-Bold.ttf"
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
)

Family = tuple[str, ...]

REGULAR: Family = ("NotoSans-Regular.ttf", *_OTHER_SCRIPTS)
BOLD: Family = ("NotoSans-Bold.ttf", *_OTHER_SCRIPTS)
DISPLAY: Family = ("Fredoka-SemiBold.ttf", *BOLD)
