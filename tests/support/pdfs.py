"""Look at PDFs through Poppler, which the product itself does not use."""

import io
import subprocess

import numpy as np
from PIL import Image

PX_PER_MM = 6


def page_pixels(pdf, page=1, px_per_mm=PX_PER_MM):
    command = ["pdftoppm", "-r", str(25.4 * px_per_mm), "-f", str(page), "-l", str(page), "-"]
    drawn = subprocess.run(command, input=pdf, capture_output=True, check=True)
    return np.array(Image.open(io.BytesIO(drawn.stdout)).convert("RGB"))


def text_of(pdf):
    read = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    return " ".join(read.stdout.decode().split())


def around(pixels, center_mm, width_mm, height_mm=None, px_per_mm=PX_PER_MM):
    x, y = (round(value * px_per_mm) for value in center_mm)
    across, down = (round(side * px_per_mm / 2) for side in (width_mm, height_mm or width_mm))
    return pixels[y - down : y + down, x - across : x + across]


def unlike_share(first, second):
    """The share of the picture that differs by more than the smoothing of edges can explain."""
    height, width = np.minimum(first.shape[:2], second.shape[:2])
    small = [Image.fromarray(p[:height, :width, :3]).reduce(4) for p in (first, second)]
    return (np.abs(np.subtract(*(np.array(s, int) for s in small))).max(axis=2) > 80).mean()
