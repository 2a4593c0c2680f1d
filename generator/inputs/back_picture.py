"""Read the user's picture for the backs, and choose how it is shown."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

import cv2
import numpy as np

from generator.art.face import Raster
from generator.art.raster import Pixels, as_jpeg, as_png, from_jpeg, on_white, shrunk
from generator.basics.geometry import Points
from generator.i18n import sentences, tr
from generator.inputs.back_fit import Box, PictureFit
from generator.inputs.back_framing import (
    MOST_ZOOM,
    SAFE_MM,
    boxes_around,
    framed_on,
    patches_of_skin,
    points_of,
    within,
)
from generator.inputs.inventory import kind_of
from generator.inputs.photos.download import ModelsUnavailable
from generator.inputs.pictures.clip_art import (
    SAME_COLOUR,
    distance_from,
    has_content,
    has_transparency,
    plain_background,
    trimmed,
)
from generator.inputs.pictures.crop import Original, PictureView
from generator.inputs.pictures.flat_art import is_flat
from generator.inputs.pictures.grounds import as_hex, ground_that_shows, on_ground
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.read_picture import open_picture
from generator.inputs.sources import Source
from generator.options.card_shape import CardShape
from generator.options.definition import mention
from generator.options.errors import InputError, Unreadable
from generator.options.limits import Limits
from generator.options.print_options import PRINT_DPI, PrintOptions

# So many times wider or taller than the card, a picture would be cut to a fragment.
_WIDE, _WIDE_WITH_FACES = 1.6, 1.9
_ALL: Box = (0, 0, 1, 1)
_MOSTLY = 0.55
_PASSER_BY = 0.35  # of the largest head's height
_LARGEST_PNG_BYTES = 150_000


def set_aside_back(
    spec: PrintOptions, sources: Sequence[Source]
) -> tuple[Source | None, list[Source]]:
    """The file that `back_picture` names, and the others."""
    if not spec.back_picture:
        return None, list(sources)
    named = [s for s in sources if s.key == spec.back_picture]
    named = named or [s for s in sources if s.name == spec.back_picture]
    if len(named) != 1:
        fault = (
            tr("Several files are called “{file}”.", file=spec.back_picture)
            if named
            else tr("None of the files is called “{file}”.", file=spec.back_picture)
        )
        advice = tr("Bring the picture with the others, under a name of its own.")
        raise InputError.about("back_picture", sentences(fault, advice))
    return named[0], [source for source in sources if source is not named[0]]


def read_back(
    spec: PrintOptions, source: Source, limits: Limits, model_cache: ModelCache
) -> tuple[Raster, PictureFit]:
    """A logo or a wide picture whole. A photo fills the card with its bleed, if its faces allow."""
    card = _with_bleed(spec)
    longest = ceil(max(card.width, card.height) / 25.4 * PRINT_DPI)
    try:
        if kind_of(source, limits) != "picture":
            raise Unreadable(
                tr(
                    "{name} is not a picture. Choose one, or leave {back_picture} out.",
                    back_picture=mention("back_picture"),
                )
            )
        original = open_picture(source.read(), longest, limits).original
        pixels = original.at(ceil(MOST_ZOOM * longest))
    except Unreadable as error:
        raise InputError.about("back_picture", error.about(source.name)) from None
    rgb, (height, width) = on_white(pixels), pixels.shape[:2]
    # One that was made for these cards, with its own margins, goes on them as it is.
    misfit = max(ratio := width / height * card.height / card.width, 1 / ratio)
    is_made_to_fit = spec.back_untitled and misfit < 1.05 and not has_transparency(pixels)
    if not is_made_to_fit and (logo := _logo(pixels, rgb, round(0.8 * longest))):
        return logo
    heads, are_faces = _what_must_show(original, replace(model_cache, folder=source.workspace))
    part: Box | None = _middle_part(card, width, height)
    if misfit > (_WIDE_WITH_FACES if are_faces else _WIDE):
        part = None
    elif heads and (are_faces or not spec.back_untitled) and not is_made_to_fit:
        part = framed_on(heads, complex(width, height), spec)
        if not part and (framed := _framed_with_mirrored_bleed(rgb, heads, spec)):
            rgb, heads, part = framed
        elif not part and not are_faces and misfit < 1.2:
            # It was cropped for such a shape, so it keeps that, and stands above the title.
            part = _middle_part(card, width, height)
            heads = [part]
    else:  # It is not framed, so only those that its middle shows need be kept clear.
        shown = CardShape.of(spec).grown(-SAFE_MM).outline * _px_per_mm(card, width, height)
        size = complex(width, height)
        heads = [h for h in heads if (_reach(points_of([h], size)) <= _reach(shown)).all()]
    if part:
        picture = _in_shape(shrunk(_cut(rgb, part), longest), card)
        return picture, PictureFit(heads=_rounded(within(part, heads)))
    part = _less_tall(heads, width / height) if are_faces else _ALL
    picture = as_jpeg(shrunk(_cut(rgb, part), round(0.85 * longest)))
    return picture, PictureFit(is_whole=True, heads=_rounded(within(part, heads)))


def _logo(pixels: Pixels, rgb: Pixels, longest: int) -> tuple[Raster, PictureFit] | None:
    """Art on transparency or on a plain ground, trimmed, and laid on a colour that shows it."""
    if has_transparency(pixels):
        if not has_content(pixels):
            return None
        art = trimmed(pixels, longest)
        ground = ground_that_shows(art)
        rgb = on_ground(art, ground)
    elif (colour := plain_background(rgb)) is not None:
        is_art = distance_from(colour, rgb) > SAME_COLOUR
        left, top, width, height = cv2.boundingRect(cv2.medianBlur(is_art.view(np.uint8), 3))
        if not width or (is_art.mean() > _MOSTLY and not is_flat(rgb)):  # a photo with a border
            return None
        cleaned = np.where(is_art[..., None], rgb, colour)
        rgb, ground = (
            shrunk(cleaned[top : top + height, left : left + width], longest),
            as_hex(colour),
        )
    else:
        return None
    png = as_png(cv2.cvtColor(rgb, cv2.COLOR_RGB2RGBA))
    is_small = len(png) < _LARGEST_PNG_BYTES
    picture = Raster(png, "png", *rgb.shape[1::-1]) if is_small else as_jpeg(rgb, quality=93)
    return picture, PictureFit(is_whole=True, ground=ground)


def _what_must_show(original: Original, model_cache: ModelCache) -> tuple[list[Box], bool]:
    """Boxes around it, and whether they are known to be faces."""
    view = PictureView(original)
    if is_flat(view.thumbnail):
        return [], False
    try:
        scene = model_cache.scene(view)
    except ModelsUnavailable:
        return patches_of_skin(view.thumbnail), False
    tallest = max((head.height for head in scene.heads), default=0)
    heads = [head.box(1.04) for head in scene.heads if head.height > _PASSER_BY * tallest]
    if heads:
        return heads, True
    # An animal's face may be at any end of it.
    return boxes_around((scene.salience > 0).view(np.uint8), least=0.02, grown=0), False


def _framed_with_mirrored_bleed(
    rgb: Pixels, heads: Sequence[Box], spec: PrintOptions
) -> tuple[Pixels, list[Box], Box] | None:
    """For a face near the photo's edge. Only what is cut away is made up, as print shops do."""
    (height, width), card = rgb.shape[:2], CardShape.of(spec)
    pad = int(spec.back_bleed_mm * _px_per_mm(card, width, height) / 1.15)
    moved = list(within((-pad / width, -pad / height, 1 + pad / width, 1 + pad / height), heads))
    part = framed_on(moved, complex(width + 2 * pad, height + 2 * pad), spec, most_zoom=1.15)
    return part and (np.pad(rgb, ((pad, pad), (pad, pad), (0, 0)), "symmetric"), moved, part)


def _less_tall(heads: Sequence[Box], aspect: float) -> Box:
    """An upright photo would be small over the title, so it loses what is far from its faces."""
    top, bottom = min(head[1] for head in heads), max(head[3] for head in heads)
    height = min(max(aspect / 1.15, 1.2 * (bottom - top)), 1)
    start = min(max(top - 0.25 * (height - bottom + top), 0), 1 - height)
    return 0, start, 1, start + height


def _rounded(heads: Sequence[Box]) -> tuple[Box, ...]:
    """Without what lies outside the picture."""
    boxes = np.round(np.reshape(heads, (-1, 4)).clip(0, 1), 4).tolist()
    return tuple((a, b, c, d) for a, b, c, d in boxes if a < c and b < d)


def refitted_back(
    picture: Raster, fit: PictureFit, before: PrintOptions, spec: PrintOptions
) -> tuple[Raster, PictureFit]:
    """A saved back picture for these cards. Another shape is cut from within what was kept."""
    if fit.is_whole:
        return picture, fit
    was, card = _with_bleed(before), _with_bleed(spec)
    scale = _px_per_mm(card, picture.width, picture.height)
    kept = was.outline * _px_per_mm(was, picture.width, picture.height)
    if not picture.may_hide:
        if np.abs(_reach(kept) - scale * _reach(card.outline)).max() < 1:
            return picture, fit  # Writing it again would cost quality.
        scale = min(scale, (_reach(kept) / _reach(card.outline)).min())
    size, rgb = complex(picture.width, picture.height), from_jpeg(picture.data)
    cut = CardShape.of(spec).outline * scale
    has_faces = fit.heads not in ((), (_ALL,))
    if has_faces and (_reach(points_of(fit.heads, size)) > _reach(cut)).any():
        return replace(picture, clip=(kept + size / 2,)), replace(fit, is_whole=True)
    part = _middle_part(card, picture.width, picture.height, scale)
    heads = _rounded(within(part, fit.heads)) if has_faces else fit.heads
    return _in_shape(_cut(rgb, part), card), PictureFit(heads=heads)


def _with_bleed(spec: PrintOptions) -> CardShape:
    return CardShape.of(spec).grown(spec.back_bleed_mm)


def _px_per_mm(card: CardShape, width: int, height: int) -> float:
    """Of a picture of this size that just covers the card."""
    return min(width / card.width, height / card.height)


def _reach(outline: Points) -> Points:
    """How far it goes in each direction. A convex shape holds any that goes no further."""
    return np.asarray(np.outer(np.exp(1j * np.radians(np.arange(360))), outline).real.max(axis=1))


def _middle_part(card: CardShape, width: int, height: int, px_per_mm: float = 0) -> Box:
    px_per_mm = px_per_mm or _px_per_mm(card, width, height)
    left = int((width - card.width * px_per_mm) / 2) / width
    top = int((height - card.height * px_per_mm) / 2) / height
    return left, top, 1 - left, 1 - top


def _cut(rgb: Pixels, part: Box) -> Pixels:
    left, top, right, bottom = np.rint(np.multiply(part, rgb.shape[1::-1] * 2)).astype(int).clip(0)
    return rgb[top : max(bottom, top + 1), left : max(right, left + 1)]


def _in_shape(rgb: Pixels, card: CardShape) -> Raster:
    """It keeps no clip, because a print shop wants colour right into the corners of its page."""
    height, width = rgb.shape[:2]
    edge = card.outline * _px_per_mm(card, width, height) + complex(width, height) / 2
    return replace(as_jpeg(rgb, (edge,)), clip=())
