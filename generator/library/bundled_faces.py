"""A bundled drawing is converted and traced once, and then kept in the user's cache.

Each file starts with a digest of its content, the drawing, and all the code that made it. One that
is stale or damaged therefore does not match, and is written over.
"""

import json
from contextlib import suppress
from dataclasses import astuple
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from generator.art.face import Face, Vector, picture_radius, vector_face
from generator.art.silhouette import Box, Silhouette
from generator.art.svg_to_pdf import cairo_version
from generator.basics.geometry import from_xy, to_xy
from generator.basics.storage import cache_file

# All that `vector_face` runs.
_MODULES = "art.face", "art.silhouette", "art.svg_to_pdf", "basics.geometry", "basics.pdfium"
_PACKAGES = (
    *("cairosvg", "cairocffi", "cssselect2", "tinycss2", "pikepdf"),
    *("pypdfium2", "pypdfium2_raw", "cv2", "numpy", "shapely"),
)


def bundled_face(name: str, art: Vector) -> Face:
    """What `vector_face` gives."""
    with suppress(OSError, RuntimeError):
        digest, _, content = _file_of(art).read_bytes().partition(b"\n")
        if digest == _digest(art, content):
            return _unpacked(name, art, content)
    face = vector_face(name, art)
    with suppress(OSError, RuntimeError):  # Then each process makes its own.
        traced = to_xy(face.silhouette.outline).tolist(), face.silhouette.covered_area
        content = json.dumps([*traced, astuple(face.box)]).encode() + b"\n" + art.pdf
        _file_of(art).write_bytes(_digest(art, content) + b"\n" + content)
    return face


def _unpacked(name: str, art: Vector, content: bytes) -> Face:
    traced, _, pdf = content.partition(b"\n")
    outline, covered_area, box = json.loads(traced)
    object.__setattr__(art, "pdf", pdf)  # a cached property
    silhouette = Silhouette(from_xy(np.array(outline)), covered_area)
    return Face(name, art, Box(*box), silhouette, picture_radius(silhouette))


def _file_of(art: Vector) -> Path:
    return cache_file(art.document.encode(), ".drawing")


def _digest(art: Vector, content: bytes) -> bytes:
    return sha256(_makers() + art.document.encode() + content).hexdigest().encode()


@cache
def _makers() -> bytes:
    """Our code by its text, and other packages by their files, which an upgrade replaces."""
    ours = [Path(__file__), *(_source_of(f"generator.{name}") for name in _MODULES)]
    others = [(p, p.stat().st_mtime_ns, p.stat().st_size) for p in map(_source_of, _PACKAGES)]
    code = b"".join(path.read_bytes() for path in ours)
    return sha256(code + repr((others, cairo_version())).encode()).digest()


def _source_of(module: str) -> Path:
    """It imports no package."""
    if not (found := find_spec(module)) or not found.origin:
        raise FileNotFoundError(module)
    return Path(found.origin)
