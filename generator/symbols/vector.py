"""Vector art as a face. Its outline is traced from the converted PDF: from what will print."""

from generator.pdfium import draw_pages
from generator.symbols.model import Face, Vector, picture_radius
from generator.symbols.silhouette import Mask, trace


def opacity(art: Vector) -> Mask:
    [pixels] = draw_pages(art.pdf, scale=1.75)
    return pixels[..., 3].copy()


def vector_face(name: str, art: Vector, credit: str = "") -> Face:
    silhouette, box = trace(opacity(art))
    return Face(name, art, box, silhouette, picture_radius(silhouette), credit)
