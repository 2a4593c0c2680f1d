"""From a picture file to a face."""

import threading
from dataclasses import replace
from math import ceil

import cv2

from generator.art.face import Face, Raster, Vector, picture_radius, vector_face
from generator.art.look_alikes import likeness
from generator.art.raster import Pixels, as_png, digest_of, on_white, visible_in, with_transparency
from generator.art.silhouette import Mask, trace
from generator.basics.frozen import frozen
from generator.i18n import tr
from generator.inputs.drawings.blank_page import BlankPage, is_blank_page, is_paper_shaped
from generator.inputs.file_kinds import raster_format
from generator.inputs.pictures import clip_art
from generator.inputs.pictures.crop import Original, PictureView
from generator.inputs.pictures.decode import Decoder
from generator.inputs.pictures.icon_sheets.icon_sheet import IconSheet, icon_sheet
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.part_alone import (
    ROOM_TO_TURN,
    OwnPicture,
    drawing_or_person,
    in_whole_photo,
)
from generator.inputs.pictures.picture import Picture, PictureFacts
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.pictures.sticker import cut_photo, sticker, sticker_mask
from generator.inputs.pictures.treated import STICKERS, Treated
from generator.inputs.pictures.treatments import treat
from generator.options.limits import Limits

# A photo has finer detail and softer colours than a drawn symbol, and so looks smaller beside one.
_PHOTO_BOOST = 1.15
_MOST_PART_ZOOM = 2  # A part that is zoomed further is read no larger.
_splitting = threading.local()


@frozen
class Opened:
    original: Original
    vector: Vector | None = None
    notes: tuple[str, ...] = ()


def read_picture(
    name: str,
    data: bytes,
    request: PictureRequest,
    resolution: Resolution,
    limits: Limits,
    model_cache: ModelCache,
) -> Picture:
    """Raises `Unreadable`."""
    opened, treated = _open_and_treat_part(data, request, resolution, limits, model_cache)
    notes = [("svg", note) for note in opened.notes]
    pixels, is_photo = treated.pixels, treated.facts.kind == "photo"
    if treated.treatment in STICKERS:
        if cv2.meanStdDev(pixels)[1].max() < 2:
            blank = tr("{name} is blank: all of it is one colour. Check that it is the right file.")
            notes.append(("blank", blank))
        art, alpha = sticker(on_white(pixels), treated.treatment == "round")
    else:
        pixels = clip_art.trimmed(treated.arranged(), resolution.longest)
        if not is_photo and clip_art.fades_into_paper(pixels):
            pixels = clip_art.outlined(pixels)
        alpha = cv2.extractChannel(pixels, 3)
        art = cut_photo(pixels) if is_photo else with_transparency(pixels)
    face = _face(name, art, alpha, _PHOTO_BOOST if is_photo else 1)
    face = replace(face, is_plate=treated.treatment in STICKERS and not is_photo)

    whole = opened.original.thumbnail
    if is_photo and not (request.crop or request.part or request.select):
        # Two copies of a photo should be found alike, however each was framed or cut.
        alike = likeness(whole, is_photo=True)
    else:
        alike = likeness(pixels, is_photo=treated.treatment in STICKERS)
    untouched = treated.pixels is whole and treated.treatment == "cutout"
    if opened.vector and untouched and not clip_art.fades_into_paper(whole):
        face = vector_face(name, opened.vector)
    across = 2 * face.art.width / face.box.width * isinstance(face.art, Raster)
    how = treated.treatment, treated.crop, tuple(notes), treated.facts
    return Picture(face, alike, *how, across, digest_of(whole))


@frozen
class UntrimmedCutout:
    png: bytes
    facts: PictureFacts


def untrimmed_cutout(
    data: bytes,
    request: PictureRequest,
    resolution: Resolution,
    limits: Limits,
    model_cache: ModelCache,
) -> UntrimmedCutout:
    """As it will print, but where it lies in the upright picture, and with no border."""
    _, treated = _open_and_treat_part(data, request, resolution, limits, model_cache, True)
    pixels = treated.pixels.copy()
    if treated.treatment in STICKERS:
        mask = sticker_mask(pixels.shape[1], pixels.shape[0], treated.treatment == "round")
        pixels[..., 3] = cv2.resize(mask, pixels.shape[1::-1])
    pixels[visible_in(pixels) == 0] = 0  # What was cut away must not stay hidden in the file.
    return UntrimmedCutout(as_png(treated.view.put_back(pixels)), treated.facts)


def open_picture(data: bytes, svg_px: int, limits: Limits, as_given: bool = False) -> Opened:
    """`data` is a raster picture or SVG. Raises `Unreadable`."""
    if raster_format(data[:256]):
        return Opened(Original(data, Decoder(data, limits.max_pixels).at))
    from generator.inputs.svg.read_svg import read_svg

    drawn = read_svg(data, svg_px, limits, keeps_backdrop=as_given)
    return Opened(Original(data, lambda _: drawn.pixels, True), drawn.vector, tuple(drawn.notes))


def whole_picture(data: bytes, side_px: int, limits: Limits) -> Pixels:
    """Untreated, and about this large or larger if the file allows."""
    return open_picture(data, side_px, limits).original.at(side_px)


@frozen
class _Whole:
    opened: Opened
    sheet: IconSheet | None


def _whole(
    data: bytes, request: PictureRequest, px: int, limits: Limits, opened: Opened | None = None
) -> _Whole:
    """A thread reads one picture's parts in a row, so it keeps what they all need."""
    last: tuple[object, _Whole] | None = getattr(_splitting, "last", None)
    key = data, px, limits, request.treatment == "drawing"
    if not last or last[0] != key:
        opened = opened or open_picture(data, px, limits)
        sheet = None if request.treatment == "drawing" else icon_sheet(opened.original, limits)
        last = _splitting.last = key, _Whole(opened, sheet)
    return last[1]


def _open_and_treat_part(
    data: bytes,
    request: PictureRequest,
    resolution: Resolution,
    limits: Limits,
    model_cache: ModelCache,
    in_place: bool = False,
) -> tuple[Opened, Treated]:
    """An icon of a sheet is read as if it had come in a file of its own."""
    if not (request.part or request.split):
        _splitting.last = None
        opened, treated = _open_and_treat(data, request, resolution, limits, model_cache)
        if treated.facts.is_sheet_of_frames and not opened.original.is_svg:
            _whole(data, request, resolution.longest, limits, opened)  # Its parts come next.
        return opened, treated
    if request.part and request.of_part:
        return _open_and_treat_alone(data, request.part, request, resolution, limits, model_cache)
    whole = _whole(data, request, resolution.longest, limits)
    opened, sheet, plain = whole.opened, whole.sheet, replace(request, part=None, split=False)
    if not sheet:
        treated = _treat_unless_blank(opened.original, request, resolution, model_cache)
        is_unsplit = request.split and treated.facts.parts < 2 and not treated.facts.without_models
        return opened, replace(treated, facts=replace(treated.facts, is_unsplit=is_unsplit))
    if not request.part or request.part > sheet.count:
        treated = treat(opened.original, plain, resolution, model_cache)
        return opened, replace(treated, facts=PictureFacts(parts=sheet.count))
    # A crop and taps are of the whole sheet.
    cut = sheet.in_place if in_place or request.crop or request.select else sheet.icon
    own, treated = _open_and_treat(cut(request.part), plain, resolution, limits, model_cache)
    return replace(own, notes=opened.notes if request.part == 1 else ()), treated


def part_alone(
    data: bytes, number: int, resolution: Resolution, limits: Limits, model_cache: ModelCache
) -> OwnPicture | PictureView:
    """Raises `Unreadable`."""
    whole = _whole(data, PictureRequest(), resolution.longest, limits)
    if whole.sheet and number <= whole.sheet.count:
        icon = whole_picture(whole.sheet.icon(number), resolution.longest, limits)
        return OwnPicture.around(icon)
    return drawing_or_person(whole.opened.original, number, resolution, model_cache)


def _open_and_treat_alone(
    data: bytes,
    number: int,
    request: PictureRequest,
    resolution: Resolution,
    limits: Limits,
    model_cache: ModelCache,
) -> tuple[Opened, Treated]:
    zoom = min(request.crop.zoom, _MOST_PART_ZOOM) if request.crop else 1
    closer = replace(resolution, longest=ceil(zoom * resolution.longest))
    part = part_alone(data, number, closer, limits, model_cache)
    if isinstance(part, PictureView):
        original = replace(part.original, frame=part.cropped_to)
        treated = treat(original, in_whole_photo(request, part), resolution, model_cache)
        return Opened(original), treated
    plain = replace(request, part=None, of_part=False)
    if request.treatment not in STICKERS:  # The room around it is trimmed away.
        resolution = replace(resolution, longest=ceil(ROOM_TO_TURN * resolution.longest))
    if not part.drawing or request.treatment in STICKERS or request.select is not None:
        return _open_and_treat(part.png, plain, resolution, limits, model_cache)
    plain = replace(plain, treatment="cutout")
    opened, treated = _open_and_treat(part.png, plain, resolution, limits, model_cache)
    look = "cutout" if request.treatment == "cutout" else "drawing"
    return opened, replace(treated, treatment=look, facts=part.drawing)


def _open_and_treat(
    data: bytes,
    request: PictureRequest,
    resolution: Resolution,
    limits: Limits,
    model_cache: ModelCache,
) -> tuple[Opened, Treated]:
    zoom = min(request.crop.zoom, 4) if request.crop else 1
    # A crop is of the picture as the editor shows it, which is without an SVG's white backdrop.
    as_given = request.treatment in STICKERS and not (request.crop or request.part)
    opened = open_picture(data, ceil(zoom * resolution.longest), limits, as_given)
    return opened, _treat_unless_blank(opened.original, request, resolution, model_cache)


def _treat_unless_blank(
    original: Original, request: PictureRequest, resolution: Resolution, model_cache: ModelCache
) -> Treated:
    refuse_blank_page(original)
    return treat(original, request, resolution, model_cache)


def refuse_blank_page(original: Original) -> None:
    """A scanner may save each side of each sheet as a file."""
    page = original.thumbnail
    is_scan = is_paper_shaped(page) and not (original.is_svg or clip_art.has_transparency(page))
    if is_scan and is_blank_page(on_white(page)):
        raise BlankPage


def _face(name: str, art: Raster, alpha: Mask, boost: float) -> Face:
    silhouette, box = trace(alpha)
    return Face(name, art, box, silhouette, boost * picture_radius(silhouette))
