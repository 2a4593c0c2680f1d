"""Give a picture the treatment that suits it, before it becomes artwork.

A drawing loses its paper, and clip art its plain ground. Art that needs a ground is put on a plate.
A photo has its subject cut out, or becomes a sticker. `treat` chooses.
"""

from collections.abc import Sequence
from dataclasses import replace

from generator.art.masks import as_mask, resized_mask
from generator.art.raster import Pixels, on_white, visible_in
from generator.art.silhouette import Mask
from generator.basics.colours import WHITE
from generator.i18n import tr
from generator.inputs.drawings.drawing_or_photo import is_drawing
from generator.inputs.drawings.printed import is_printed, on_white_paper, with_open_letters
from generator.inputs.drawings.remove_paper import DrawingRegion, without_paper
from generator.inputs.photos.download import ModelsUnavailable
from generator.inputs.photos.figures import main_heads
from generator.inputs.pictures import clip_art, flat_art, grounds
from generator.inputs.pictures.crop import Original, PictureView, Point
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.pale_things import could_be_a_sheet, is_whole, pale_thing
from generator.inputs.pictures.photo_treatment import treat_photo
from generator.inputs.pictures.picture import PictureFacts
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.pictures.plates import plate
from generator.inputs.pictures.screenshots import without_checkerboard
from generator.inputs.pictures.studio_photos import could_be_a_photo, is_photographed
from generator.inputs.pictures.treated import STICKERS, Treated
from generator.options.errors import Unreadable
from generator.options.symbol_options import Crop, Select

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

    treated = _drawing_or_art(view, request, resolution, model_cache)
    treated = treated and _unless_photographed(treated, view, request, model_cache)
    if treated and is_sticker:
        return _art_as_sticker(treated, view, request, resolution)
    treated = treated or treat_photo(view, request, resolution, model_cache)
    if request.crop and treated.treatment not in STICKERS:
        treated = _cropped(treated, request.crop) if crops_last else treated
    return replace(treated, crop=request.crop) if request.crop else treated


def drawn_part(
    original: Original, request: PictureRequest, resolution: Resolution, model_cache: ModelCache
) -> Treated | None:
    """None for a person of a photo."""
    treated = _drawing_or_art(original.content, request, resolution, model_cache)
    return treated and _unless_photographed(treated, original.content, request, model_cache)


def _drawing_or_art(
    view: PictureView, request: PictureRequest, resolution: Resolution, model_cache: ModelCache
) -> Treated | None:
    """None for a photo."""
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
        if pale := _treat_pale_thing(view, request, resolution, model_cache):
            return pale
        if on_paper := _treat_marks_on_paper(view, request, resolution):
            return on_paper
    if request.select is not None:
        return None
    return _treat_art(view, request, resolution, model_cache)


def _unless_photographed(
    treated: Treated, view: PictureView, request: PictureRequest, model_cache: ModelCache
) -> Treated | None:
    """None for a photo whose backdrop was taken for paper, or for the ground of clip art."""
    rgb, is_whole_thing = view.thumbnail, treated.facts.kind == "photo"
    is_art = view.original.is_svg or clip_art.has_transparency(view.original.thumbnail)
    if is_art or request.treatment == "drawing" or not (is_whole_thing or could_be_a_photo(rgb)):
        return treated
    if without_checkerboard(rgb) is not None:
        return treated
    try:
        scene = model_cache.scene(view)
    except ModelsUnavailable:
        return replace(treated, facts=replace(treated.facts, is_guess=True))
    # Only people gain by a photo's close-ups and its way of splitting.
    is_well_served = (is_whole_thing or request.split or request.part) and not main_heads(scene)
    return None if is_photographed(scene) and not is_well_served else treated


def _treat_art(
    view: PictureView, request: PictureRequest, resolution: Resolution, model_cache: ModelCache
) -> Treated | None:
    """Clip art, a logo or a flag: cut out, or on a plate if it needs a ground. None for a photo."""
    pixels, must_cut = view.at(resolution.longest), request.treatment == "cutout"
    if clip_art.has_transparency(pixels):
        if not must_cut and (colour := grounds.plate_for_white_art(pixels)):
            rgb, dark = grounds.on_ground(pixels, colour), grounds.as_rgb(colour)
            return plate(view, rgb, visible_in(pixels), dark, "rectangle", resolution)
        return Treated(pixels, view, "cutout") if clip_art.has_content(pixels) else None
    rgb = on_white(pixels)
    ground = _ground_of(rgb)
    if ground is None or (cut := clip_art.cut_from_plain(rgb, ground)) is None:
        if not (view.original.is_svg or (ground is None and _is_flat(view))):
            return None
        if (icon := clip_art.without_corners(rgb)) is not None:
            return Treated(icon, view, "cutout")
        whole = plate(view, rgb, flat_art.art_on_shading(rgb), None, "rectangle", resolution)
        return None if must_cut else whole
    art = visible_in(cut)
    if not must_cut and flat_art.runs_off_frame(art):
        return plate(view, rgb, None, None, "rectangle", resolution)
    if ground.min() >= clip_art.OFF_WHITE:
        return Treated(with_open_letters(cut), view, "cutout")
    if not grounds.needs_its_ground(cut, rgb, ground, must_cut):
        return Treated(cut, view, "cutout")
    if view.original.is_svg or _is_flat(view):
        is_flag = flat_art.is_emblem_on_a_field(rgb, art)
        if not is_flag:
            rgb, ground = grounds.with_clear_contrast(rgb, ground)
        return plate(view, rgb, art, ground, "rectangle", resolution, keeps_frame=is_flag)
    if could_be_a_sheet(art):  # a dark photo in a black border
        return None
    return _whole_thing(view, art, ground, request, resolution, model_cache)


def _is_flat(view: PictureView) -> bool:
    """By the whole picture, since a small part of a photo may well be."""
    return flat_art.is_flat(view.original.content.thumbnail if view.cropped_to else view.thumbnail)


def _ground_of(rgb: Pixels) -> Pixels | None:
    ground = clip_art.plain_background(rgb)
    if ground is None and flat_art.is_cropped_on_white(rgb):
        return grounds.as_rgb(WHITE)
    return ground


def _treat_pale_thing(
    view: PictureView, request: PictureRequest, resolution: Resolution, model_cache: ModelCache
) -> Treated | None:
    if request.select is not None or (thing := pale_thing(view.thumbnail)) is None:
        return None
    if could_be_a_sheet(thing) and is_drawing(view.thumbnail):
        return None
    ground = clip_art.plain_background(view.thumbnail)
    return _whole_thing(view, thing, ground, request, resolution, model_cache)


def _whole_thing(
    view: PictureView,
    thing: Mask,
    ground: Pixels | None,
    request: PictureRequest,
    resolution: Resolution,
    model_cache: ModelCache,
) -> Treated:
    """Colour cannot part this thing from its ground. The models may, if they see all of it."""
    facts = PictureFacts("photo")
    if request.treatment == "cutout" or (request.treatment == "auto" and not request.photo_shape):
        photo = treat_photo(view, PictureRequest("cutout", close_up=False), resolution, model_cache)
        facts = replace(photo.facts, parts=1, is_doubtful=False)
        if photo.treatment == "cutout" and is_whole(photo.seen_in(view), view.thumbnail):
            return replace(photo, facts=facts)
    rgb, shape = on_white(view.at(resolution.longest)), request.photo_shape or "rectangle"
    sticker = plate(view, rgb, resized_mask(thing, rgb.shape), ground, shape, resolution)
    return replace(sticker, facts=facts)


def _treat_marks_on_paper(
    view: PictureView, request: PictureRequest, resolution: Resolution
) -> Treated | None:
    """A drawing, or print that was photographed. None for anything else."""
    if not is_drawing(view.thumbnail) or flat_art.is_on_colour(view.thumbnail):
        return None
    is_on_plain = clip_art.plain_background(view.thumbnail) is not None
    is_picked = request.part or request.select is not None
    if is_picked or not is_printed(view.thumbnail, is_on_plain):
        return _treat_drawing(view, request, resolution)
    if any(region.framed for region in _drawings_in(view)):
        return _treat_drawing(view, request, resolution)
    if is_on_plain:
        return None  # It is cut from its ground as clip art is.
    rgb = on_white_paper(on_white(view.at(resolution.longest)))
    cut = clip_art.cut_from_plain(rgb, grounds.as_rgb(WHITE))
    return None if cut is None else Treated(with_open_letters(cut), view, "cutout")


def _is_page_of_clip_art(view: PictureView, is_clear: bool) -> bool:
    on_plain = is_clear or clip_art.plain_background(view.thumbnail) is not None
    return on_plain and len(_drawings_in(view)) > 1


def _cropped(treated: Treated, crop: Crop) -> Treated:
    view = treated.view.original.cropped(crop)
    pixels = treated.seen_in(view)
    if not clip_art.has_content(pixels):
        raise BlankPicture(
            tr("{name} has nothing left in the part that is cropped. Crop it again.")
        )
    return replace(treated, pixels=pixels, view=view, heads=())


def _art_as_sticker(
    treated: Treated, view: PictureView, request: PictureRequest, resolution: Resolution
) -> Treated:
    """As it was given, on its own ground. Without a crop, none of the art is cut off."""
    original, shape = view.original, request.treatment
    if request.crop:
        view = original.cropped(request.crop, shape == "round")
    pixels = view.at(resolution.longest)
    if (request.part or request.select) and not request.crop:  # without its neighbours
        pixels, view = (
            clip_art.trimmed(treated.arranged(), resolution.longest),
            PictureView(original),
        )
    is_clear = clip_art.has_transparency(pixels)
    colour = (is_clear and grounds.plate_for_white_art(pixels)) or WHITE
    rgb = grounds.on_ground(pixels, colour)
    ground = grounds.as_rgb(colour) if is_clear else _ground_of(rgb)
    if request.crop:
        art = None
    elif is_clear:
        art = visible_in(pixels)
    elif treated.treatment not in STICKERS:
        art = resized_mask(visible_in(treated.pixels), rgb.shape)
    elif ground is None:
        art = flat_art.art_on_shading(rgb)
    else:
        art = pale_thing(rgb) if treated.facts.kind == "photo" else None
        if art is None:
            art = as_mask(clip_art.distance_from(ground, rgb) > clip_art.SAME_COLOUR)
        art = None if flat_art.runs_off_frame(art) else art
    sticker = plate(view, rgb, art, ground, shape, resolution, keeps_frame=not is_clear)
    return replace(sticker, facts=treated.facts, crop=request.crop or Crop())


def _drawings_in(view: PictureView) -> list[DrawingRegion]:
    return view.page.drawings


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
    pixels = without_paper(rgb, None if is_whole else region, view.page.marks)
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
