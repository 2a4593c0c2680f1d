"""Open a saved deck that a person brings. Anyone may have edited it, so nothing is believed."""

import io
import json
import re
import zipfile
from collections.abc import Sequence
from dataclasses import astuple, replace

import numpy as np

from generator.art.face import Face, Raster, Symbol, Vector
from generator.basics.geometry import Points, polygon_area
from generator.basics.reporting import Check
from generator.basics.storage import json_bytes
from generator.design import Design
from generator.i18n import recipes_in, tr
from generator.inputs.sources import Source, printable
from generator.library.packs import packs
from generator.options.back_designs import BACK_DESIGNS
from generator.options.errors import InputError, Unreadable
from generator.options.limits import MOST_FACES, Limits
from generator.options.settled import Size, size_of_card_list
from generator.saved.archive import FORMAT, MANIFEST, load_as_stored
from generator.saved.migrations import with_nothing_hidden
from generator.saved.sharing import shared_design

_ART_ID = re.compile(r"[^/\s]{1,80}/[^/\x00-\x1f\ud800-\udfff]{1,200}")
_MOST_SYMBOLS = 1057
_MOST_OUTLINE_POINTS = 4000
_MOST_CLIP_POINTS = 200_000
_MOST_PIXELS = 9_000_000  # more than the largest card needs
_MOST_NOTES, _LONGEST_NOTE = 2 * _MOST_SYMBOLS, 20_000
# What was found when the symbols were chosen. All other checks are made afresh.
_LASTING_NOTES = {
    "unreadable", "blank", "duplicate", "left_over", "skipped_rows", "unused_choice", "word_list",
    "joined", "svg", "cutout", "models", "look_alike", "same_meaning", "same_value", "illustrated",
    "not_illustrated", "no_picture", "no_translation", "smaller_deck", "filled", "next_part",
    "last_part", "same_name", "passed_over", "not_split",
}  # fmt: skip
_MOST_HEADS = 200


def is_saved_deck(source: Source) -> bool:
    try:
        with zipfile.ZipFile(source.path) as archive:
            return MANIFEST in archive.namelist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return False


def open_saved(source: Source, limits: Limits) -> Design:
    try:
        return _open(source, limits)
    except Unreadable as error:
        raise InputError.about("files", error.about(source.name)) from None
    except MemoryError:
        raise
    except Exception as error:  # A wrong value anywhere shows up as an error of any type.
        message = tr("{name} is a damaged saved deck. Use a fresh copy of it.", name=source.name)
        raise InputError.about("files", message) from error


def _open(source: Source, limits: Limits) -> Design:
    with zipfile.ZipFile(source.path) as archive:
        entries = archive.infolist()
        _require(
            all(e.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in entries)
        )
        too_long = archive.getinfo(MANIFEST).file_size > limits.max_svg_bytes
        if too_long or sum(entry.file_size for entry in entries) > limits.max_file_bytes:
            raise Unreadable(tr("{name} is too large for a saved deck."))
        if json.loads(archive.read(MANIFEST))["format"] > FORMAT:
            raise Unreadable(tr("{name} was saved by a newer Onematch. Upgrade to open it."))
    design = load_as_stored(source.read())
    spec, size = design.spec, design.settled.size
    if spec.card_list:
        _require(size == size_of_card_list(spec))
    elif spec.order is None:
        _require(size.rule.per_card == spec.per_card and spec.cards in (None, size.cards))
        _require(size.cards <= size.symbols <= _MOST_SYMBOLS)
    else:
        _require(size == Size.of_plane(spec.order, spec.cards))
    for card in design.cards:
        _require(len(card) == size.rule.per_card)
        for placed in card:
            _require(type(placed.symbol) is type(placed.face) is int)
            _require(min(placed.symbol, placed.face) >= 0 and design.face(placed))
            _require(abs(placed.center) < 200 and 0 < placed.diameter < 400)
            _require(0 <= placed.angle_deg <= 360)
    symbols = tuple(
        replace(
            symbol,
            name=_text(symbol.name),
            faces=tuple(_face(face, limits) for face in symbol.faces),
        )
        for symbol in design.symbols
    )
    _require(all(len(symbol.faces) <= MOST_FACES for symbol in symbols))
    if design.back_picture:
        _check_raster(design.back_picture)
    look, fit = design.settled.edition_design, design.back_fit
    _require(look.name in BACK_DESIGNS and isinstance(look.printed_title, str))
    _require(all(re.fullmatch("(#[0-9a-f]{6})?", each) for each in (look.colour, fit.ground)))
    _require(len(fit.heads) <= _MOST_HEADS and all(len(head) == 4 for head in fit.heads))
    _require(all(-1 <= side <= 2 for head in fit.heads for side in head))
    if default := design.settled.default_title:
        _require(type(default.part) is int and 0 < default.part <= 100_000)
        if default.pack not in ("", *packs()):  # It was made where there are other packs.
            design = replace(design, settled=replace(design.settled, default_title=None))
    notes = (_note(note, symbols) for note in design.notes if note.code in _LASTING_NOTES)
    design = shared_design(replace(design, symbols=symbols, notes=tuple(notes)))
    return with_nothing_hidden(replace(design, notes=design.notes[:_MOST_NOTES]))


def _note(note: Check, symbols: Sequence[Symbol]) -> Check:
    _require(note.status in ("pass", "warn") and not note.cards)
    _require(type(note.count) is int and 0 <= note.count < 10**9)
    _require(all(type(id) is int and 0 <= id < len(symbols) for id in note.ids))
    json_bytes(recipes_in(note))  # Half a surrogate pair could not be saved again.
    message = printable(note.message[:_LONGEST_NOTE])
    names = [symbols[id].name for id in note.ids] or map(_text, note.symbols)
    return replace(
        note, message=note.message if message == note.message else message, symbols=tuple(names)
    )


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("a value is out of range")


def _text(text: str) -> str:
    return printable(text[:300])


def _within(points: Points, reach: float) -> bool:
    return len(points) > 2 and bool((np.abs(points) <= reach).all())


def _face(face: Face, limits: Limits) -> Face:
    outline, art = face.silhouette.outline, face.art
    _require(len(outline) <= _MOST_OUTLINE_POINTS and _within(outline, 1.01))
    _require(polygon_area(outline) > 1e-4 and np.abs(outline - np.roll(outline, 1)).min() > 0)
    _require(
        0 < face.silhouette.covered_area < 4
        and 0 < face.natural_radius < 100
        and 0 <= face.em < 100
    )
    _require(max(map(abs, astuple(face.box))) < 100 and min(face.box.width, face.box.height) > 0)
    _require(1e-3 < art.width < 1e6 and 1e-3 < art.height < 1e6)
    _require(face.art_id == "" or _ART_ID.fullmatch(face.art_id))
    if face.parts:
        _require(1 < len(face.parts) <= 3 and all(part.face.em for part in face.parts[1:]))
        _require(all(abs(p.center) < 1 and 0 < p.radius < 2 for p in face.parts))
        _require(not any(part.face.parts for part in face.parts))
        face = face.with_parts([_face(part.face, limits) for part in face.parts])
        art = face.art
    elif isinstance(art, Vector):
        from generator.inputs.svg.sanitize import clean_markup

        art = replace(art, markup=clean_markup(art.markup, limits))
        _require(art.pdf)
    else:
        _check_raster(art)
    name, library_name = _text(face.name), _text(face.library_name)
    return replace(face, name=name, library_name=library_name, credit=_text(face.credit), art=art)


def _check_raster(art: Raster) -> None:
    """Its bytes go into the PDF as they are, so they must be just what this program writes."""
    from PIL import Image

    _require(type(art.width) is type(art.height) is int and art.width * art.height <= _MOST_PIXELS)
    _require(sum(map(len, art.clip)) <= _MOST_CLIP_POINTS and 0 <= art.border < 1e3)
    _require(all(_within(ring, 1e5) for ring in art.clip))
    mode = {"png": "RGBA", "jpeg": "RGB"}[art.kind]
    with Image.open(io.BytesIO(art.data), formats=[art.kind.upper()]) as image:
        _require((image.mode, image.size) == (mode, (art.width, art.height)))
        _require(art.kind == "jpeg" or art.data[24] == 8)
        image.load()
        _require(all(str(key).startswith("jfif") for key in image.info))
