"""A photo has its subject cut out, or becomes a sticker that is framed on what matters."""

from dataclasses import dataclass, replace
from math import ceil

import cv2
import numpy as np

from generator.art.raster import Pixels, on_white, shrunk
from generator.inputs.photos.download import ModelsUnavailable
from generator.inputs.photos.features import Features
from generator.inputs.photos.follow_taps import selected_subject
from generator.inputs.photos.groups import main_heads, people, sticker_frame
from generator.inputs.photos.networks import Prompt
from generator.inputs.photos.subject_masks import Subject, cut_out
from generator.inputs.photos.touch_up import as_symbol, brightened
from generator.inputs.pictures.crop import Original, PictureView
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.pictures.treated import STICKERS, PictureFacts, Treated, sticker_px
from generator.options.symbol_options import MOST_ZOOM, Crop, Select

_BUST_HEADS = 2.5  # the height of head and shoulders
_FULL_DETAIL_ZOOM = 3  # A subject that is enlarged more than this prints with fewer dpi.
_MOST_DETAIL = 4.5  # times the pixels that the whole photo would need
_HEADROOM = 0.35  # Of an upright photo that nothing has looked at, a sticker is centred this high.


@dataclass(frozen=True, eq=False)
class FoundSubject:
    view: PictureView
    features: Features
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
    return FoundSubject(view, features, subject)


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
    try:
        found = subject_of(view, request, model_cache)
    except ModelsUnavailable as why:
        facts = PictureFacts("photo", without_models=why.args[0])
        return _photo_as_sticker(view.original, shape, request.crop, resolution, facts)

    subject = found.subject
    facts = PictureFacts(
        "photo",
        parts=max(1, len(main_heads(found.features))),
        is_doubtful=not asked_shape and (subject.is_empty or not (subject.sure or request.select)),
        embedding=None if is_picked else found.features.embedding,
    )
    must_cut_out = request.treatment == "cutout" or request.select is not None
    if not asked_shape and (subject.sure or must_cut_out) and not subject.is_empty:
        by_default = bool(request.part) or not must_cut_out
        close_up = by_default if request.close_up is None else request.close_up
        return Treated(_cut_out(found, close_up, resolution), view, "cutout", facts)
    crop = _sticker_crop(found, is_picked) if needs_framing else request.crop
    return _photo_as_sticker(view.original, shape, crop, resolution, facts)


def _cut_out(found: FoundSubject, close_up: bool, resolution: Resolution) -> Pixels:
    subject, window = found.subject, found.view.window
    grid = subject.logits.shape
    across = float(max(cv2.boundingRect(subject.mask.view(np.uint8))[2:]))
    if close_up and subject.heads:
        across = min(across, _BUST_HEADS * max(head.height for head in subject.heads) * grid[0])
    # Pixels cost time and memory, so a small subject gets fewer: at worst, those of 180 dpi.
    zoom = min(grid) / across
    needed = resolution.disc * min(max(min(zoom, _FULL_DETAIL_ZOOM), 0.6 * zoom), _MOST_DETAIL)
    aspect = max(window.width, window.height) / min(window.width, window.height)
    rgb = shrunk(on_white(found.view.at(needed)), ceil(1.2 * needed * aspect))
    whole = cut_out(brightened(rgb, subject.mask), subject)
    return as_symbol(whole, subject, close_up)


def _sticker_crop(found: FoundSubject, is_picked: bool) -> Crop:
    features, subject, view = found.features, found.subject, found.view
    if is_picked and not subject.is_empty:
        features = replace(features, salience=subject.logits)
    square = sticker_frame(features, (is_picked and subject.heads) or None)
    x, y = view.outward((square.x, square.y))
    zoom = min(view.original.size) / (square.side * min(view.window.width, view.window.height))
    return Crop(x=round(x, 3), y=round(y, 3), zoom=round(min(max(zoom, 1), MOST_ZOOM), 2))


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
