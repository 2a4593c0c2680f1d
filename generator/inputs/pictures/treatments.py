"""Give a picture the treatment that suits it, before it becomes artwork.

A drawing loses its paper, and clip art its plain ground. A photo has its subject cut out, or
becomes a sticker that is framed on what matters. `treat` chooses.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from generator.art.raster import Pixels, on_white, shrunk
from generator.i18n import tr
from generator.inputs.drawings.drawing_or_photo import is_drawing
from generator.inputs.drawings.remove_paper import DrawingRegion, separate_drawings, without_paper
from generator.inputs.pictures import clip_art
from generator.inputs.pictures.crop import Original, PictureView, Point, cut_window
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.photo_treatment import treat_photo
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.pictures.screenshots import without_checkerboard
from generator.inputs.pictures.treated import STICKERS, PictureFacts, Treated, sticker_px
from generator.options.errors import Unreadable
from generator.options.symbol_options import Crop, Select

_PAGE_PX = 900  # across a page, while its drawings are told apart
_MOST_PAGE_PX = 3000


class BlankPicture(Unreadable):
    pass


def treat(
    original: Original, request: PictureRequest, resolution: Resolution, model_cache: ModelCache
) -> Treated:
    if not clip_art.has_content(original.thumbnail):
        raise BlankPicture(tr("{name} is blank: all of it is transparent. Use another picture."))
    # Parts and taps are of the whole picture, so there the crop comes last.
    crops_last = bool(request.part or request.split) or request.select is not None
    is_sticker = request.treatment in STICKERS
    if request.crop and not (crops_last or is_sticker):
        view = original.cropped(request.crop)
    else:
        view = original.content

    treated = _drawing_or_clip_art(view, request, resolution)
    if treated and is_sticker:
        return _object_as_sticker(treated, request, resolution)
    if not treated and original.is_svg and request.treatment != "cutout" and not request.select:
        shape = request.treatment if is_sticker else "rectangle"
        whole = Treated(original.thumbnail, PictureView(original), shape)
        return _object_as_sticker(whole, replace(request, treatment=shape), resolution)
    treated = treated or treat_photo(view, request, resolution, model_cache)
    if request.crop and treated.treatment not in STICKERS:
        return replace(
            _cropped(treated, request.crop) if crops_last else treated, crop=request.crop
        )
    return treated


def _drawing_or_clip_art(
    view: PictureView, request: PictureRequest, resolution: Resolution
) -> Treated | None:
    """A drawing or clip art, on a clear ground. None for a photo."""
    if request.select is not None and request.treatment == "cutout":
        return None
    original, in_parts = view.original, bool(request.part or request.split)
    is_clear = clip_art.has_transparency(original.thumbnail)
    if request.treatment == "drawing" or (in_parts and _is_page_of_clip_art(view, is_clear)):
        return _treat_drawing(view, request, resolution)
    if not (is_clear or original.is_svg):
        if without_checkerboard(view.thumbnail) is not None:
            clear = without_checkerboard(on_white(view.at(resolution.longest)))
            if clear is not None and clip_art.has_content(clear):
                return Treated(clear, view, "cutout")
        if is_drawing(view.thumbnail) and (drawing := _treat_drawing(view, request, resolution)):
            return drawing
    if request.select is not None:
        return None
    pixels = view.at(resolution.longest)
    if clip_art.has_transparency(pixels):
        return Treated(pixels, view, "cutout") if clip_art.has_content(pixels) else None
    rgb = on_white(pixels)
    colour = clip_art.plain_background(rgb)
    cut = None if colour is None else clip_art.cut_from_plain(rgb, colour)
    return None if cut is None else Treated(cut, view, "cutout")


def _is_page_of_clip_art(view: PictureView, is_clear: bool) -> bool:
    on_plain = is_clear or clip_art.plain_background(view.thumbnail) is not None
    return on_plain and len(_drawings_in(view)) > 1


def _cropped(treated: Treated, crop: Crop) -> Treated:
    whole, view = treated.view.put_back(treated.pixels), treated.view.original.cropped(crop)
    pixels = cut_window(whole, view.window.scaled(whole.shape[1] / view.original.size[0]))
    if not clip_art.has_content(pixels):
        raise BlankPicture(
            tr("{name} has nothing left in the part that is cropped. Crop it again.")
        )
    return replace(treated, pixels=pixels, view=view)


def _object_as_sticker(
    treated: Treated, request: PictureRequest, resolution: Resolution
) -> Treated:
    """A crop shows the picture as it came. Otherwise the whole object is shown, on white."""
    original, shape = treated.view.original, request.treatment
    longest, crop, view = sticker_px(resolution, shape), request.crop or Crop(), treated.view
    if request.crop or not clip_art.has_transparency(treated.pixels):
        view = original.cropped(crop, shape == "round")
        pixels = view.at(longest)
    else:
        upright = np.ascontiguousarray(np.rot90(treated.pixels, treated.quarter_turns))
        pixels = _padded(clip_art.trimmed(upright, resolution.longest), shape == "round")
        view = PictureView(original)
    opaque = cv2.cvtColor(shrunk(on_white(pixels), longest), cv2.COLOR_RGB2RGBA)
    return Treated(opaque, view, shape, treated.facts, crop)


def _padded(pixels: Pixels, is_round: bool) -> Pixels:
    """Clear space around an object, so that a sticker's edge does not cut into it."""
    size = np.array(pixels.shape[:2])
    full = np.full(2, np.hypot(*size) * 1.02) if is_round else size + 0.2 * size.max()
    pads = [(extra // 2, extra - extra // 2) for extra in (np.ceil(full).astype(int) - size)]
    return np.pad(pixels, [*pads, (0, 0)])


def _drawings_in(view: PictureView) -> list[DrawingRegion]:
    return separate_drawings(on_white(view.at(_PAGE_PX)))


def _treat_drawing(
    view: PictureView, request: PictureRequest, resolution: Resolution
) -> Treated | None:
    """None if nothing is drawn there."""
    regions = _drawings_in(view)
    if request.part:
        chosen = regions[request.part - 1 : request.part]
    else:
        chosen = _selected(regions, request.select, view) if request.select else regions
    if not chosen:
        return None
    region = _as_one(chosen)
    left, top, right, bottom = region.box
    size = view.window.width, view.window.height
    share = max((right - left) * size[0], (bottom - top) * size[1]) / min(size)
    rgb = on_white(view.at(min(resolution.longest / share, _MOST_PAGE_PX)))
    # Left whole, a page also keeps the marks that are too slight to be drawings by themselves.
    is_whole = not (request.part or request.select or region.framed)
    pixels = without_paper(rgb, None if is_whole else region)
    if pixels is None:
        return None
    facts = PictureFacts("drawing", len(regions), is_sheet_of_frames=region.framed)
    return Treated(pixels, view, "drawing", facts, quarter_turns=region.quarter_turns)


def _selected(
    regions: Sequence[DrawingRegion], select: Select, view: PictureView
) -> list[DrawingRegion]:
    """Those whose middles are in the box, and those tapped."""

    def holds(box: Sequence[float], points: Sequence[Point]) -> bool:
        return any(box[0] <= x <= box[2] and box[1] <= y <= box[3] for x, y in points)

    def is_wanted(region: DrawingRegion) -> bool:
        box = (*view.outward(region.box[:2]), *view.outward(region.box[2:]))
        middle = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        in_box = holds(select.box, [middle]) if select.box else not select.keep
        return (in_box or holds(box, select.keep)) and not holds(box, select.drop)

    return list(filter(is_wanted, regions))


def _as_one(regions: Sequence[DrawingRegion]) -> DrawingRegion:
    left, top, right, bottom = zip(*(region.box for region in regions), strict=True)
    rings = tuple(ring for region in regions for ring in region.outlines)
    return replace(regions[0], box=(min(left), min(top), max(right), max(bottom)), outlines=rings)
