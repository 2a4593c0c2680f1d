"""A photo has its subject cut out, or becomes a sticker that is framed on what matters."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, inf

import cv2
import numpy as np

from generator.art.masks import BoolMask, as_mask, opened
from generator.art.raster import Pixels, on_white, shrunk
from generator.basics.frozen import frozen
from generator.inputs.photos.close_up import LEAST_PX, Edges, close_ups
from generator.inputs.photos.download import ModelsUnavailable
from generator.inputs.photos.figures import main_figures, main_heads
from generator.inputs.photos.find_subject import plain_subject
from generator.inputs.photos.follow_taps import selected_subject
from generator.inputs.photos.groups import people
from generator.inputs.photos.heads import Head
from generator.inputs.photos.networks import CLOSER_PATCHES, Box, Prompt
from generator.inputs.photos.scene import Scene
from generator.inputs.photos.sticker_frame import rectangle_frame, sticker_frame
from generator.inputs.photos.subject_masks import FIRM, Subject, cut_out
from generator.inputs.photos.touch_up import as_symbol, brightened
from generator.inputs.pictures.crop import THUMBNAIL_PX, Original, PictureView
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.picture import PictureFacts
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.pictures.treated import STICKERS, Treated, sticker_px
from generator.options.symbol_options import MOST_ZOOM, Crop, Select

_MARGIN = 0.23  # around the subject of a closer look, as a share of its longer side
_MOST_CLOSER = 0.4  # of the photo's area; any more is not worth a second look
_UNLIKE_A_BODY = 1.0  # a logit of the figures' map
_BUST_HEADS = 2.5  # the height of head and shoulders
_FULL_DETAIL_ZOOM = 3  # A subject that is enlarged more than this prints with fewer dpi.
_MOST_DETAIL = 4.5  # times the pixels that the whole photo would need
_HEADROOM = 0.35  # Of an upright photo that nothing has looked at, a sticker is centred this high.


@frozen(eq=False)
class FoundSubject:
    view: PictureView
    scene: Scene
    subject: Subject


def subject_of(view: PictureView, request: PictureRequest, model_cache: ModelCache) -> FoundSubject:
    """Raises `ModelsUnavailable`."""
    features = model_cache.features(view)
    subject = features.automatic
    if request.part and (person := people(features, model_cache.networks())[request.part - 1 :]):
        subject = person[0]
    if request.select is not None:
        amended = replace(features, automatic=subject)
        subject = selected_subject(amended, model_cache.networks(), _in_view(request.select, view))
    return FoundSubject(view, features.scene, subject)


def _in_view(select: Select, view: PictureView) -> Prompt:
    box = select.box and (*view.inward(select.box[:2]), *view.inward(select.box[2:]))
    keep, drop = (list(map(view.inward, points)) for points in (select.keep, select.drop))
    return Prompt(box, keep, drop)


def treat_photo(
    view: PictureView, request: PictureRequest, resolution: Resolution, model_cache: ModelCache
) -> Treated:
    is_picked = bool(request.part) or request.select is not None
    asked_shape = request.treatment if request.treatment in STICKERS else None
    if request.treatment == "auto" and request.select is None:
        asked_shape = request.photo_shape
    shape = asked_shape or request.photo_shape or "round"
    needs_framing = not request.crop and (shape == "round" or is_picked)
    if asked_shape and not (needs_framing or request.split):
        return _photo_as_sticker(
            view.original, shape, request.crop, resolution, PictureFacts("photo")
        )
    must_cut_out = request.treatment == "cutout" or request.select is not None
    by_default = bool(request.part) or not must_cut_out
    close_up = by_default if request.close_up is None else request.close_up
    try:
        scene = model_cache.scene(view)
        facts = PictureFacts(
            "photo",
            parts=max(1, len(main_heads(scene))),
            shows="" if is_picked else scene.kind,
            embedding=None if is_picked else scene.embedding,
        )
        found = None
        if is_picked:
            found = subject_of(view, request, model_cache)
        elif not asked_shape:
            found = _automatic_subject(view, scene, close_up, model_cache)
    except ModelsUnavailable as why:
        facts = PictureFacts("photo", without_models=why.args[0])
        return _photo_as_sticker(view.original, shape, request.crop, resolution, facts)

    if found and not asked_shape:
        subject = found.subject
        facts = replace(facts, is_doubtful=subject.is_empty or not (subject.sure or request.select))
        if (subject.sure or must_cut_out) and not subject.is_empty:
            pixels = _cut_out(found, close_up, resolution)
            return Treated(pixels, found.view, "cutout", facts, heads=subject.heads)
    crop, picked = request.crop, found.subject if found and is_picked else None
    if needs_framing:
        may_be_wide = not (asked_shape or is_picked)
        shape, crop = _sticker_framing(view, scene, picked, shape, may_be_wide)
    return _photo_as_sticker(view.original, shape, crop, resolution, facts)


def _automatic_subject(
    view: PictureView, scene: Scene, close_up: bool, model_cache: ModelCache
) -> FoundSubject:
    """The models see few pixels, so a small subject is looked at again from closer."""
    if box := _closer(view, scene, close_up):
        closer = view.original.within((*view.outward(box[:2]), *view.outward(box[2:])))
        closer_scene = model_cache.scene(closer, CLOSER_PATCHES).with_evidence_of(scene, box)
        if _shows_the_same(closer_scene, scene):
            view, scene = closer, closer_scene
    return FoundSubject(view, scene, model_cache.subject(view, scene))


def _shows_the_same(closer: Scene, whole: Scene) -> bool:
    was, now = main_figures(whole), main_figures(closer)
    return was is None or (now is not None and len(now.heads) >= len(was.heads))


def _closer(view: PictureView, scene: Scene, close_up: bool) -> Box | None:
    """Around what will be printed, if that is a small part of the photo."""
    figures = main_figures(scene)
    printed = figures.mask if figures else plain_subject(scene.salience)
    if view.window.angle_deg or not printed.any():
        return None
    rows_px = _rows_px(view)
    if close_up and figures and (windows := _close_ups(scene, printed, figures.heads, rows_px)):
        printed = np.zeros_like(printed)
        for window in windows:
            printed[window.cells] = figures.mask[window.cells]
    rows, columns = printed.shape
    left, top, width, height = cv2.boundingRect(as_mask(printed))
    margin = _MARGIN * max(width, height)
    box = np.array([left - margin, top - margin, left + width + margin, top + height + margin])
    left, top, right, bottom = (box / ((columns, rows) * 2)).clip(0, 1).tolist()
    return (left, top, right, bottom) if (right - left) * (bottom - top) < _MOST_CLOSER else None


def _rows_px(view: PictureView) -> float:
    """Only a photo that is smaller than a thumbnail is known to lack pixels."""
    return len(view.thumbnail) if min(view.thumbnail.shape[:2]) < THUMBNAIL_PX else inf


def _close_ups(scene: Scene, mask: BoolMask, heads: Sequence[Head], rows_px: float) -> list[Edges]:
    held = opened(mask & (scene.figures < _UNLIKE_A_BODY), 2)
    return close_ups(mask, heads, scene.animals > 0, held, rows_px)


def _cut_out(found: FoundSubject, close_up: bool, resolution: Resolution) -> Pixels:
    subject, view, window = found.subject, found.view, found.view.window
    grid = subject.logits.shape
    across = float(max(cv2.boundingRect(as_mask(subject.mask))[2:]))
    if close_up and subject.heads:
        across = min(across, _BUST_HEADS * max(head.height for head in subject.heads) * grid[0])
    # Pixels cost time and memory, so a small subject gets fewer: at worst, those of 180 dpi.
    zoom = min(grid) / across
    needed = resolution.disc * min(max(min(zoom, _FULL_DETAIL_ZOOM), 0.6 * zoom), _MOST_DETAIL)
    aspect = max(window.width, window.height) / min(window.width, window.height)
    rgb = shrunk(on_white(view.at(needed)), ceil(1.2 * needed * aspect))
    whole = cut_out(brightened(rgb, subject.mask), subject)
    rows_px = max(len(rgb), len(view.thumbnail))
    windows = _close_ups(found.scene, subject.mask, subject.heads, rows_px)
    return as_symbol(whole, subject, windows if close_up else ())


def _sticker_framing(
    view: PictureView, scene: Scene, picked: Subject | None, shape: str, may_be_wide: bool
) -> tuple[str, Crop]:
    """Its shape and crop. Heads that no disc can hold get a rectangle, if that is allowed."""
    if picked and not picked.is_empty:
        scene = replace(scene, salience=picked.logits)
    elif figures := main_figures(scene):
        scene = replace(scene, salience=np.where(figures.mask, scene.figures, -FIRM))
    rows, columns = scene.salience.shape
    least_side = LEAST_PX / (_rows_px(view) * min(1, columns / rows))
    frame = sticker_frame(scene, (picked and picked.heads) or None, least_side)
    if may_be_wide and not frame.holds_all:
        shape, frame = "rectangle", rectangle_frame(main_heads(scene))
    x, y = view.outward((frame.x, frame.y))
    zoom = min(view.original.size) / (frame.side * min(view.window.width, view.window.height))
    return shape, Crop(x=round(x, 3), y=round(y, 3), zoom=round(min(max(zoom, 1), MOST_ZOOM), 2))


def _photo_as_sticker(
    original: Original, shape: str, crop: Crop | None, resolution: Resolution, facts: PictureFacts
) -> Treated:
    content, view = original.content, None
    if crop is None:
        is_upright = content.window.height > content.window.width
        x, y = content.outward((0.5, _HEADROOM if is_upright and shape == "round" else 0.5))
        side = min(content.window.width, content.window.height)
        crop = Crop(x=x, y=y, zoom=min(max(min(original.size) / side, 1), MOST_ZOOM))
        view = content if content.cropped_to and shape == "rectangle" else None
    view = view or original.cropped(crop, shape == "round")
    longest = sticker_px(resolution, shape)
    rgb = brightened(shrunk(on_white(view.at(min(longest, resolution.disc))), longest))
    return Treated(cv2.cvtColor(rgb, cv2.COLOR_RGB2RGBA), view, shape, facts, crop)
