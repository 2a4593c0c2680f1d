"""deck.onematch: a ZIP of the options, the artwork and the exact layout."""

import io
import json
import zipfile
from dataclasses import astuple
from typing import Any

import numpy as np

from generator.design import Design
from generator.findings import Check
from generator.geometry import from_xy, to_xy
from generator.layout.model import Placement
from generator.spec import DeckSpec
from generator.storage import json_bytes, zip_bytes
from generator.symbols.model import Face, Raster, Symbol, Vector
from generator.symbols.silhouette import Box, Silhouette

FORMAT = 1
MANIFEST = "onematch.json"


def placement_json(placement: Placement) -> dict[str, Any]:
    return {
        "id": placement.symbol,
        "x_mm": placement.center.real,
        "y_mm": placement.center.imag,
        "diameter_mm": placement.diameter,
        "angle_deg": placement.angle_deg,
        "face": placement.face,
    }


def save(design: Design) -> bytes:
    pictures: dict[str, bytes] = {}

    def face_json(face: Face) -> dict[str, Any]:
        art: dict[str, Any] = {"width": face.art.width, "height": face.art.height}
        if isinstance(face.art, Vector):
            art |= {"kind": "svg", "markup": face.art.markup}
        else:
            file = f"pictures/{len(pictures) + 1}.{face.art.kind}"
            pictures[file] = face.art.data
            clip = [to_xy(ring).tolist() for ring in face.art.clip]
            art |= {"kind": face.art.kind, "file": file, "clip": clip, "border": face.art.border}
        return {
            "name": face.name,
            "art": art,
            "box": astuple(face.box),
            "outline": to_xy(face.silhouette.outline).tolist(),
            "ink_area": face.silhouette.ink_area,
            "natural_radius": face.natural_radius,
            "credit": face.credit,
            "em": face.em,
        }

    manifest = {
        "format": FORMAT,
        "options": design.spec.model_dump(mode="json"),
        "symbols": [
            {"name": symbol.name, "faces": list(map(face_json, symbol.faces))}
            for symbol in design.symbols
        ],
        "cards": [list(map(placement_json, card)) for card in design.cards],
        "notes": [note.to_json() for note in design.notes],
    }
    return zip_bytes([(MANIFEST, json_bytes(manifest, indent=None)), *pictures.items()])


def load(data: bytes) -> Design:
    """Read a file that this program wrote and nobody else has touched."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        manifest = json.loads(archive.read(MANIFEST))
        symbols = tuple(
            Symbol(symbol["name"], tuple(_face(face, archive) for face in symbol["faces"]))
            for symbol in manifest["symbols"]
        )
    cards = tuple(tuple(map(_placement, card)) for card in manifest["cards"])
    notes = tuple(map(Check.from_json, manifest["notes"]))
    return Design(DeckSpec.model_validate(manifest["options"]), symbols, cards, notes)


def _face(saved: dict[str, Any], archive: zipfile.ZipFile) -> Face:
    entry = saved["art"]
    size = entry["width"], entry["height"]
    art: Vector | Raster
    if entry["kind"] == "svg":
        art = Vector(entry["markup"], *size)
    else:
        clip = tuple(from_xy(np.array(ring)) for ring in entry["clip"])
        art = Raster(archive.read(entry["file"]), entry["kind"], *size, clip, entry["border"])
    silhouette = Silhouette(from_xy(np.array(saved["outline"])), saved["ink_area"])
    box, radius = Box(*saved["box"]), saved["natural_radius"]
    return Face(saved["name"], art, box, silhouette, radius, saved["credit"], saved["em"])


def _placement(saved: dict[str, Any]) -> Placement:
    center = complex(saved["x_mm"], saved["y_mm"])
    return Placement(saved["id"], saved["face"], center, saved["diameter_mm"], saved["angle_deg"])
