"""Warnings about symbols that print too small, with low contrast, or alike in grey."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from generator.art.face import Face, Raster, Symbol
from generator.art.inks.face_pixels import FacePixels, is_photo
from generator.art.look_alikes import Likeness, likeness, look_alikes
from generator.art.masks import narrowed, rim
from generator.basics.colours import WHITE
from generator.basics.reporting import Check
from generator.design import CardLayout, Design
from generator.i18n import listed, quoted, tr
from generator.options.definition import mention
from generator.options.print_options import SHARP_DPI

_LEGIBLE_CAPITALS_MM = 2.0
CAPITAL_EMS = 0.71

_RADIUS_PX = 80
_TOLD_APART = 16  # in CIELAB
_LEAST_SEEN, _LEAST_EDGE_SEEN = 0.4, 0.45  # Either will do: a picture, or a line around it.


def legibility_warnings(symbols: Sequence[Symbol], cards: Sequence[CardLayout]) -> list[Check]:
    """These can only be given once it is known how large each symbol prints."""
    dpi: dict[int, float] = {}
    capitals: dict[int, float] = {}
    for placed in (placement for card in cards for placement in card):
        face, radius = symbols[placed.symbol].faces[placed.face], placed.diameter / 2
        if isinstance(face.art, Raster):
            printed = face.art.width / (face.box.width * radius) * 25.4
            dpi[placed.symbol] = min(printed, dpi.get(placed.symbol, printed))
        if face.word_em:
            height = face.word_em * radius * CAPITAL_EMS
            capitals[placed.symbol] = min(height, capitals.get(placed.symbol, height))
    checks = []
    if soft := sorted(id for id, value in dpi.items() if value < SHARP_DPI):
        each = (
            tr("{symbol} ({dpi} dpi)", symbol=symbols[id].name, dpi=int(dpi[id])) for id in soft
        )
        message = tr(
            "These print at under {dpi} dpi and may look blurred: {symbols}. "
            "Use larger originals, or smaller cards.",
            dpi=SHARP_DPI,
            symbols=listed(each, most=60),
        )
        checks.append(_warning("low_resolution", message, soft, symbols))
    if small := sorted(id for id, height in capitals.items() if height < _LEGIBLE_CAPITALS_MM):
        message = tr(
            "The letters of {symbols} print under {height} mm tall. Use shorter words, "
            "larger cards or a smaller deck ({order}).",
            symbols=listed((symbols[id].name for id in small), most=8),
            height=_LEGIBLE_CAPITALS_MM,
            order=mention("order"),
        )
        checks.append(_warning("small_text", message, small, symbols))
    return checks


def low_contrast_warnings(design: Design) -> Iterator[Check]:
    """Symbols that can hardly be seen on the card's colour."""
    ground = design.printed_card_color
    if ground == WHITE:  # The library and words are made for it, and pale pictures get a line.
        return
    shown = {design.face(placed): placed.symbol for card in design.cards for placed in card}
    lost = (
        id for f, id in shown.items() if _is_lost(design.inking.printed(f.alone, ground), ground)
    )
    if ids := tuple(sorted(set(lost))):
        names = tuple(design.symbols[id].name for id in ids)
        message = tr(
            "These are hard to see on the card’s colour: {symbols}. Choose "
            "another colour, or other symbols.",
            symbols=listed(names, most=20),
        )
        yield Check("vanishing", "warn", message, symbols=names, ids=ids)


def grey_look_alike_warnings(design: Design) -> Iterator[Check]:
    """Pictures that print alike without colour, unless the design's notes say so already."""
    if not design.ink.is_colourless:
        return
    shown = {design.face(p): p.symbol for card in design.cards for p in card}
    pictures = [face for face in shown if not face.word_em]
    groups = {symbol: frozenset([symbol]) for symbol in shown.values()}
    for a, b in look_alikes([_as_printed(design, face) for face in pictures]):
        joined = groups[shown[pictures[a]]] | groups[shown[pictures[b]]]
        groups.update(dict.fromkeys(joined, joined))
    told = [set(note.ids) for note in design.notes if note.code == "look_alike"]
    for ids in sorted({tuple(sorted(group)) for group in groups.values() if len(group) > 1}):
        if not any(known.issuperset(ids) for known in told):
            names = tuple(design.symbols[id].name for id in ids)
            message = tr(
                "Without colour, {symbols} look alike, so players may see a false match. "
                "Keep one, or print in colour.",
                symbols=listed(map(quoted, names), most=12),
            )
            yield Check("look_alike", "warn", message, symbols=names, ids=ids)


def _warning(code: str, message: str, ids: list[int], symbols: Sequence[Symbol]) -> Check:
    return Check(code, "warn", message, symbols=tuple(symbols[i].name for i in ids), ids=tuple(ids))


def _is_lost(face: Face, ground: str) -> bool:
    picture = FacePixels.of(face, _RADIUS_PX)
    card = np.array([[list(bytes.fromhex(ground[1:]))]], np.float32) / 255
    opacity = picture.pixels[..., 3:] / np.float32(255)
    printed = card + opacity * (picture.pixels[..., :3] / np.float32(255) - card)
    lab, paper = (cv2.cvtColor(each, cv2.COLOR_RGB2Lab) for each in (printed, card))
    seen = (np.linalg.norm(lab - paper, axis=2) > _TOLD_APART).astype(np.uint8)
    covered, edge = picture.solid > 0, rim(picture.solid, 1) > 0
    near_seen = cv2.dilate(seen, np.ones((3, 3), np.uint8))
    return bool(seen[covered].mean() < _LEAST_SEEN and near_seen[edge].mean() < _LEAST_EDGE_SEEN)


def _as_printed(design: Design, face: Face) -> Likeness:
    rgb = FacePixels.of(design.inking.printed(face), _RADIUS_PX).rgb
    if design.ink.is_line_art and not is_photo(face):
        rgb = narrowed(rgb, 2)  # Thin lines would fade away in a thumbnail.
    return likeness(cv2.cvtColor(rgb, cv2.COLOR_RGB2RGBA), is_photo=False)
