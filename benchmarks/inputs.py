"""The benchmarks' own pictures."""

import io
from pathlib import Path

import numpy as np
import resvg_py
from PIL import Image

from generator.symbols.editions import packs
from generator.symbols.emoji import drawing

SYMBOL_PX = 618
COUNT = 57


def write_symbols(folder: Path, pack: str = "classic", start: int = 0) -> Path:
    """57 transparent PNGs: a pack's silhouettes, each in one flat colour."""
    folder.mkdir(parents=True)
    for number, entry in enumerate(packs()[pack].entries[start : start + COUNT]):
        png = resvg_py.svg_to_bytes(svg_string=drawing(entry.hexcode).document, width=SYMBOL_PX)
        colour = np.random.default_rng(number).integers(0, 200, 3)
        image = Image.new("RGB", (SYMBOL_PX, SYMBOL_PX), tuple(colour.tolist()))
        image.putalpha(Image.open(io.BytesIO(bytes(png))).getchannel("A"))
        image.save(folder / f"{number:02}.png")
    return folder
