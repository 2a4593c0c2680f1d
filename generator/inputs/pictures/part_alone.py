"""One part of a split picture by itself: what its editor shows, and what `of_part` measures in."""

from dataclasses import replace
from math import ceil, sqrt

import cv2
import numpy as np

from generator.art.masks import as_mask
from generator.art.raster import Pixels, as_png, on_white, visible_in
from generator.basics.frozen import frozen
from generator.inputs.photos.download import ModelsUnavailable
from generator.inputs.photos.figures import main_heads
from generator.inputs.pictures import clip_art
from generator.inputs.pictures.crop import Original, PictureView
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.photo_treatment import subject_of
from generator.inputs.pictures.picture import PictureFacts
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.pictures.treatments import drawn_part
from generator.options.symbol_options import Select

_OFF_GROUND = 14  # levels
ROOM_TO_TURN = 1.03 * sqrt(2)  # A square crop shrinks this much as it turns.
_AROUND_A_PERSON = 0.12  # of their longer side
_NARROWEST = 0.6  # a frame's shorter side, by its longer


@frozen
class OwnPicture:
    """A drawing or an icon, in the middle of a square, with nothing of its neighbours."""

    png: bytes
    drawing: PictureFacts | None = None  # if it is one, whose paper is gone already

    @classmethod
    def around(cls, pixels: Pixels, drawing: PictureFacts | None = None) -> "OwnPicture":
        is_clear = clip_art.has_transparency(pixels) or bool(drawing)
        ground = np.zeros(4, np.uint8) if is_clear else pixels[0, 0]
        off = clip_art.distance_from(ground[:3], on_white(pixels)) > _OFF_GROUND
        art = visible_in(pixels) if is_clear else as_mask(off)
        art = art if art.any() else np.ones_like(art)
        left, top, width, height = cv2.boundingRect(art)
        rows, columns = np.nonzero(art)
        radius = np.hypot(columns - left - width / 2, rows - top - height / 2).max() + 1
        side = ceil(2 * radius * ROOM_TO_TURN)
        square = np.full((side, side, 4), ground, np.uint8)
        own = pixels[top : top + height, left : left + width]
        square[(side - height) // 2 :, (side - width) // 2 :][:height, :width] = own
        return cls(as_png(square), drawing)


def drawing_or_person(
    original: Original, number: int, resolution: Resolution, model_cache: ModelCache
) -> OwnPicture | PictureView:
    """A person stays in the photo, so that what their cut-out lacks can be marked.

    It takes no treatment into account, so the part stays the same when that is changed.
    """
    request, is_guess = PictureRequest(part=number), False
    if not (drawn := drawn_part(original, request, resolution, model_cache)):
        try:
            if len(main_heads(model_cache.scene(original.content))) >= max(number, 2):
                return _around_person(original.content, request, model_cache)
        except ModelsUnavailable:
            is_guess = True
        # Only `treatment=drawing` can have split it.
        request = replace(request, treatment="drawing")
        drawn = drawn_part(original, request, resolution, model_cache)
    if not drawn:
        return PictureView(original)
    facts = replace(drawn.facts, is_guess=is_guess or drawn.facts.is_guess)
    return OwnPicture.around(drawn.arranged(), facts if drawn.treatment == "drawing" else None)


def _around_person(view: PictureView, part: PictureRequest, model_cache: ModelCache) -> PictureView:
    if not (mask := subject_of(view, part, model_cache).subject.mask).any():
        return view
    left, top, *sides = cv2.boundingRect(as_mask(mask))
    grid, size = np.array(mask.shape[::-1]), np.array(sides, float)
    middle = np.array([left, top]) + size / 2
    size += 2 * _AROUND_A_PERSON * size.max()
    size = np.minimum(np.maximum(size, _NARROWEST * np.minimum(size, grid).max()), grid)
    corner = np.clip(middle - size / 2, 0, grid - size)
    (x, y), (right, bottom) = (corner / grid).tolist(), ((corner + size) / grid).tolist()
    return view.original.within((*view.outward((x, y)), *view.outward((right, bottom))))


def in_whole_photo(request: PictureRequest, person: PictureView) -> PictureRequest:
    """With its taps, which are of the person's frame, as fractions of the photo."""
    if (select := request.select) is None:
        return request

    def outward(x: float, y: float) -> tuple[float, float]:
        x, y = person.outward((x, y))
        return min(max(x, 0), 1), min(max(y, 0), 1)

    box = select.box and (*outward(*select.box[:2]), *outward(*select.box[2:]))
    keep, drop = (tuple(outward(*tap) for tap in taps) for taps in (select.keep, select.drop))
    return replace(request, select=Select(box=box, keep=keep, drop=drop))
