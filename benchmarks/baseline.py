"""The yardstick: 57 cards of 8 PNGs on a fixed grid, each sheet converted whole by CairoSVG.

It packs nothing and verifies nothing. Usage: python -m benchmarks.baseline PICTURES OUT
"""

import sys
from base64 import b64encode
from itertools import product
from pathlib import Path

import cairosvg
import svgwrite

from generator.plane.construct import projective_plane

_CARD_CENTRES = list(product((60, 150), (58, 148, 238)))
_PLACES = [place for place in product((-21, 0, 21), repeat=2) if place != (0, 0)]


def print_deck(pictures: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    files = sorted(pictures.iterdir())
    addresses = [f"data:image/png;base64,{b64encode(file.read_bytes()).decode()}" for file in files]
    waiting = projective_plane(7)
    while waiting:
        page = svgwrite.Drawing(size=("210mm", "297mm"), viewBox="0 0 210 297", debug=False)
        for centre in _CARD_CENTRES[: len(waiting)]:
            card = page.add(page.g(transform=f"translate{centre}"))
            card.add(page.circle(r=42.5, fill="none", stroke="silver"))
            for symbol, place in zip(waiting.pop(), _PLACES, strict=True):
                turned = f"translate{place} rotate({symbol * 31})"
                card.add(page.image(addresses[symbol], (-10, -10), (20, 20), transform=turned))
        (out / f"{len(waiting)}.pdf").write_bytes(cairosvg.svg2pdf(page.tostring().encode()))


if __name__ == "__main__":
    print_deck(Path(sys.argv[1]), Path(sys.argv[2]))
