"""The bundled OpenMoji drawings."""

import zipfile
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from generator.symbols.model import Face, Vector
from generator.symbols.vector import vector_face

CREDIT = "Artwork: OpenMoji (openmoji.org), CC BY-SA 4.0"
_FOLDER = Path(__file__).parent / "openmoji"
_SIDE = 72


@lru_cache(maxsize=1)
def _drawings() -> dict[str, str]:
    with zipfile.ZipFile(_FOLDER / "art.zip") as archive:
        return {Path(name).stem: archive.read(name).decode() for name in archive.namelist()}


def has_drawing(hexcode: str) -> bool:
    return hexcode in _drawings()


def drawing(hexcode: str) -> Vector:
    document = _drawings()[hexcode]
    return Vector(document[document.index(">") + 1 : document.rindex("<")], _SIDE, _SIDE)


def emoji_face(hexcode: str, name: str) -> Face:
    return replace(_traced(hexcode), name=name)


@lru_cache(maxsize=600)
def _traced(hexcode: str) -> Face:
    return vector_face(hexcode, drawing(hexcode), CREDIT)
