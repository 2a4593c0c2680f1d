"""The benchmarks' own pictures."""

import io
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
import resvg_py
from PIL import ExifTags, Image

from generator.library.emoji_art import drawing
from generator.library.packs import packs

SYMBOL_PX = 618
PHOTO_PX = 4032, 3024
COUNT = 57


def write_symbols(folder: Path, pack: str = "classic", start: int = 0) -> Path:
    """57 transparent PNGs: a pack's silhouettes, each in one flat colour."""
    folder.mkdir(parents=True)
    for number, entry in enumerate(packs()[pack].entries[start : start + COUNT]):
        png = resvg_py.svg_to_bytes(svg_string=drawing(entry.code).document, width=SYMBOL_PX)
        colour = np.random.default_rng(number).integers(0, 200, 3)
        image = Image.new("RGB", (SYMBOL_PX, SYMBOL_PX), tuple(colour.tolist()))
        image.putalpha(Image.open(io.BytesIO(bytes(png))).getchannel("A"))
        image.save(folder / f"{number:02}.png")
    return folder


def photo(number: int, size: tuple[int, int] = PHOTO_PX) -> Image.Image:
    """Detail at every scale, and grain, so that it is as hard to compress as a phone's."""
    rng = np.random.default_rng(number)
    total = np.zeros((3, 4, 3), np.float32)
    for across in (8, 32, 128, 504, 2016):
        if across > 4 * size[0]:
            break
        down = across * 3 // 4
        shades = rng.standard_normal((down, across, 3 if across < 100 else 1), np.float32)
        larger = cv2.resize(total, (across, down), interpolation=cv2.INTER_CUBIC)
        total = np.asarray(larger + shades * (70 / across**0.33), np.float32)
    return Image.fromarray(cv2.resize((total + 128).clip(0, 255).astype(np.uint8), size))


def snapshot(number: int) -> Image.Image:
    """With a subject to cut out: a symbol of the classic pack, as grainy as its ground."""
    ground, side = photo(number), 1500 + 20 * number
    document = drawing(packs()["classic"].entries[number].code).document
    art = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=document, width=side))))
    grainy = Image.blend(art.convert("RGB"), ground.crop((0, 0, *art.size)), 0.2)
    ground.paste(grainy, (800, 200), art)
    return ground


def write_scan(path: Path, pages: int) -> Path:
    """A PDF of A4 pages at 200 dpi, each with a line drawing on grainy paper."""
    scanned = []
    for number, entry in enumerate(packs()["classic"].entries[:pages]):
        png = resvg_py.svg_to_bytes(svg_string=drawing(entry.code).document, width=1300)
        art = np.asarray(Image.open(io.BytesIO(bytes(png))).convert("RGBA"))
        lines = cv2.dilate(
            cv2.Canny(cv2.cvtColor(art, cv2.COLOR_RGBA2mRGBA), 60, 120), np.ones((6, 6))
        )
        paper = np.random.default_rng(number).normal(240, 3, (2339, 1654, 1)) + np.array([2, 0, -5])
        paper[500:1800, 180:1480][lines > 0] *= 0.35
        scanned.append(Image.fromarray(paper.clip(0, 255).astype(np.uint8)))
    scanned[0].save(path, save_all=True, append_images=scanned[1:], resolution=200)
    return path


def write_photos(folder: Path, kind: str, count: int = COUNT) -> Path:
    """Photos of 12 megapixels, as "jpg" or "heic", stored on their side as phones do."""
    folder.mkdir(parents=True)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    for number in range(count):
        path = folder / f"IMG_{number:04}.{kind}"
        if kind == "jpg":
            snapshot(number).save(path, quality=92, exif=exif)
        else:
            fast = {"preset": "ultrafast"}
            pillow_heif.from_pillow(snapshot(number)).save(path, quality=40, enc_params=fast)
    return folder
