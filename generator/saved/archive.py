"""Write deck.onematch, and read it back."""

import io
import json
import zipfile
from collections.abc import Callable
from dataclasses import asdict, astuple, replace
from pathlib import Path
from typing import Any

import numpy as np

from generator.art.face import Face, Part, Raster, Symbol, Vector
from generator.art.silhouette import Box, Silhouette
from generator.basics.geometry import from_xy, to_xy
from generator.basics.reporting import Check
from generator.basics.storage import json_bytes, zip_bytes
from generator.design import Design, Placement
from generator.i18n import recipes_in, translated, valid_recipes, with_recipes
from generator.inputs.back_fit import PictureFit
from generator.library.emoji_art import up_to_date
from generator.options.settled import DefaultTitle, EditionDesign, Rule, Settled, Size, on_one_line
from generator.options.spec import DeckSpec
from generator.saved.migrations import with_defaults_marked, with_earlier_look, with_nothing_hidden
from generator.saved.sharing import shared_design

FORMAT = 3
MANIFEST = "onematch.json"
_Read = Callable[[str], bytes]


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
    """It is made to be handed on, so it names nothing that was left out."""
    design = shared_design(design)
    pictures: dict[str, bytes] = {}

    def art_json(art: Vector | Raster) -> dict[str, Any]:
        size = {"width": art.width, "height": art.height}
        if isinstance(art, Vector):
            return {"kind": "svg", **size, "markup": art.markup}
        file = f"pictures/{len(pictures) + 1}.{art.kind}"
        pictures[file] = art.data
        clip = [to_xy(ring).tolist() for ring in art.clip]
        shown = {"clip": clip, "border": art.border, "may_hide": art.may_hide}
        return {"kind": art.kind, **size, "file": file, **shown}

    def shape_json(face: Face) -> dict[str, Any]:
        return {
            "box": astuple(face.box),
            "outline": to_xy(face.silhouette.outline).tolist(),
            "ink_area": face.silhouette.covered_area,
            "natural_radius": face.natural_radius,
            "credit": face.credit,
            "em": face.em,
        }

    def face_json(face: Face) -> dict[str, Any]:
        if face.parts:
            together = {
                "circles": [(p.center.real, p.center.imag, p.radius) for p in face.parts],
                "words": [face_json(part.face) for part in face.parts[1:]],
            }
            return face_json(face.alone) | {"together": shape_json(face) | together}
        return {
            "name": face.name,
            "art": art_json(face.art),
            **shape_json(face),
            "art_id": face.art_id,
            "library_name": face.library_name,
            **({"upright": True} if face.is_upright else {}),
            **({"plate": True} if face.is_plate else {}),
        }

    def symbol_json(symbol: Symbol) -> dict[str, Any]:
        faces = list(map(face_json, symbol.faces))
        sides = faces[: symbol.firsts], faces[symbol.firsts :]
        return {
            "name": symbol.name,
            "faces": [side[0] for side in sides if side],
            "other_forms": [side[1:] for side in sides],
        } | ({"illustrated": True} if symbol.illustrated else {})

    notes, default = translated(design.notes), design.settled.default_title
    manifest = {
        "format": FORMAT,
        "options": design.options,
        "default_title": default and asdict(default),
        "edition_design": asdict(design.settled.edition_design),
        "symbols": list(map(symbol_json, design.symbols)),
        "asked_order": design.settled.asked_order,
        "follows_from_options": design.settled.follows_from_options,
        "cards": [list(map(placement_json, card)) for card in design.cards],
        "notes": [note.to_json() for note in notes],
        "wordings": recipes_in(notes),
        "back_picture": design.back_picture and art_json(design.back_picture),
        "back_fit": asdict(design.back_fit),
    }
    return zip_bytes([(MANIFEST, json_bytes(manifest)), *pictures.items()])


def load(data: bytes) -> Design:
    """Read a file that this program wrote and nobody else has touched."""
    return with_nothing_hidden(load_as_stored(data))


def load_as_stored(data: bytes) -> Design:
    """It decodes no picture, so they can be checked first."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return _design(json.loads(archive.read(MANIFEST)), archive.read)


def load_plan(path: Path) -> Design:
    """Its options, names, outlines and cards. Its pictures are left empty, so it is light."""

    def without_clip(entry: dict[str, Any]) -> dict[str, Any]:
        return entry | {"clip": []} if "clip" in entry and "file" in entry else entry

    with zipfile.ZipFile(path) as archive:
        return _design(json.loads(archive.read(MANIFEST), object_hook=without_clip), lambda _: b"")


def _design(manifest: dict[str, Any], read: _Read) -> Design:
    symbols = tuple(_symbol(symbol, read) for symbol in manifest["symbols"])
    back = manifest["back_picture"] and _raster(manifest["back_picture"], read)
    cards = tuple(tuple(map(_placement, card)) for card in manifest["cards"])
    notes = tuple(map(Check.from_json, manifest["notes"]))
    notes = with_recipes(notes, valid_recipes(manifest.get("wordings")))
    # Format 1 put no title on a back picture, and a card printed again must match the others.
    untitled = {"back_untitled": True} if manifest["format"] == 1 and back else {}
    spec = DeckSpec.model_validate(manifest["options"] | untitled)
    rule = Rule(len(cards[0]), spec.matches, spec.among)
    size = Size(rule, len(cards), len(symbols), spec.order)
    asked_order = tuple(manifest.get("asked_order", ()))
    default = DefaultTitle(**saved) if (saved := manifest.get("default_title")) else None
    follows = manifest.get("follows_from_options") is True
    title, edition = on_one_line(spec.title), EditionDesign(**manifest.get("edition_design", {}))
    settled = Settled(title, size, spec.back_picture, asked_order, default, follows, edition)
    fit = PictureFit.from_json(manifest.get("back_fit", {}))
    design = Design(spec, settled, symbols, cards, notes, back, fit)
    if "edition_design" not in manifest:
        design = with_earlier_look(design)
    return design if "default_title" in manifest else with_defaults_marked(design)


def _raster(saved: dict[str, Any], read: _Read) -> Raster:
    clip = tuple(from_xy(np.array(ring)) for ring in saved["clip"])
    data = read(saved["file"])
    art = Raster(data, saved["kind"], saved["width"], saved["height"], clip, saved["border"])
    return replace(art, may_hide=saved.get("may_hide") is not False)


def _symbol(saved: dict[str, Any], read: _Read) -> Symbol:
    first, *second = saved["faces"]
    other_firsts, other_seconds = saved.get("other_forms", ([], []))
    faces = [_face(face, read) for face in (first, *other_firsts, *second, *other_seconds)]
    joined = tuple(index for index, face in enumerate(faces) if face.parts)
    illustrated = bool(second) and saved.get("illustrated") is True
    return Symbol(saved["name"], tuple(faces), 1 + len(other_firsts), illustrated, joined)


def _face(saved: dict[str, Any], read: _Read) -> Face:
    entry = saved["art"]
    is_vector = entry["kind"] == "svg"
    art = (
        Vector(entry["markup"], entry["width"], entry["height"])
        if is_vector
        else _raster(entry, read)
    )
    face = Face(
        saved["name"],
        art,
        **_shape(saved),
        art_id=saved.get("art_id", ""),
        library_name=saved.get("library_name", ""),
        is_upright=saved.get("upright") is True,
        is_plate=saved.get("plate") is True,
    )
    if not (together := saved.get("together")):
        return face
    faces = face, *(_face(word, read) for word in together["words"])
    circles = zip(faces, together["circles"], strict=True)
    parts = tuple(Part(each, complex(x, y), radius) for each, (x, y, radius) in circles)
    return replace(face, **_shape(together), parts=parts)


def _shape(saved: dict[str, Any]) -> dict[str, Any]:
    return {
        "box": Box(*saved["box"]),
        "silhouette": Silhouette(from_xy(np.array(saved["outline"])), saved["ink_area"]),
        "natural_radius": saved["natural_radius"],
        "credit": up_to_date(saved["credit"]),
        "em": saved["em"],
    }


def _placement(saved: dict[str, Any]) -> Placement:
    center = complex(saved["x_mm"], saved["y_mm"])
    return Placement(saved["id"], saved["face"], center, saved["diameter_mm"], saved["angle_deg"])
