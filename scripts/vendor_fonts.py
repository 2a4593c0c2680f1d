"""Rebuild fonts/ from Debian's fonts-noto-core and npm's @fontsource packages.

    npm install --prefix DIR @fontsource/{fredoka,noto-sans-jp,noto-sans-kr}@5.3 \\
        @fontsource/{noto-sans-sc,noto-sans-tc}@5.3
    python scripts/vendor_fonts.py /usr/share/fonts/truetype/noto DIR/node_modules/@fontsource
"""

import shutil
import sys
from pathlib import Path

from fontTools.ttLib import TTFont

FONTS = Path(__file__).parent.parent / "fonts"
FROM_DEBIAN = [
    "NotoSans-Regular.ttf",
    "NotoSans-Bold.ttf",
    "NotoSansArabic-Bold.ttf",
    "NotoSansDevanagari-Bold.ttf",
    "NotoSansHebrew-Bold.ttf",
    "NotoSansThai-Bold.ttf",
    "NotoSansMath-Regular.ttf",
]
FROM_FONTSOURCE = {
    "Fredoka-SemiBold.ttf": ("fredoka", "latin-600"),
    "NotoSansJP-Bold.ttf": ("noto-sans-jp", "japanese-700"),
    "NotoSansKR-Bold.ttf": ("noto-sans-kr", "korean-700"),
    "NotoSansSC-Bold.ttf": ("noto-sans-sc", "chinese-simplified-700"),
    "NotoSansTC-Bold.ttf": ("noto-sans-tc", "chinese-traditional-700"),
}


def main(debian: Path, fontsource: Path) -> None:
    for name in FROM_DEBIAN:
        shutil.copyfile(debian / name, FONTS / name)
    for name, (package, cut) in FROM_FONTSOURCE.items():
        source = fontsource / package / "files" / f"{package}-{cut}-normal.woff2"
        font = TTFont(source, recalcTimestamp=False)
        font.flavor = None  # HarfBuzz reads TTF, not WOFF2.
        font.save(FONTS / name)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
