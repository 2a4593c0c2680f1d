"""Small pictures, made on the spot."""

import colorsys
import io

import numpy as np
from PIL import Image, ImageDraw


def encoded(image, kind="PNG", **settings):
    out = io.BytesIO()
    image.save(out, kind, **settings)
    return out.getvalue()


def blob(number, size=160):
    """A star in a colour and shape of its own, on a clear ground."""
    rng = np.random.default_rng(number)
    corners = 2 * (3 + number % 6)
    radii = np.where(np.arange(corners) % 2, rng.uniform(0.3, 0.7), 1) * rng.uniform(
        0.7, 1, corners
    )
    points = (radii * np.exp(2j * np.pi * np.arange(corners) / corners) + 1 + 1j) * size / 2
    colour = tuple(int(255 * c) for c in colorsys.hsv_to_rgb(number * 0.618 % 1, 1, 0.85))
    image = Image.new("RGBA", (size, size))
    ImageDraw.Draw(image).polygon([(p.real, p.imag) for p in points], fill=colour)
    return image


def photo(number, size=(400, 300)):
    """Soft patches of colour right up to the edges, as a photograph has."""
    rng = np.random.default_rng(1000 + number)
    patches = Image.fromarray(rng.integers(20, 236, (6, 8, 3), dtype=np.uint8))
    return patches.resize(size, Image.Resampling.BICUBIC)


def write_blobs(folder, count, size=160):
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"blob {number}.png" for number in range(count)]
    for number, path in enumerate(paths):
        blob(number, size).save(path)
    return paths
