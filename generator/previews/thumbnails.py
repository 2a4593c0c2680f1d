"""A user's pictures, one by one: as the studio shows them, and as `onematch cutout` writes them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import PurePosixPath

from generator.art.face import Face, Raster
from generator.art.raster import as_jpeg, on_white, shrunk
from generator.basics.frozen import frozen
from generator.basics.reporting import Check, Progress
from generator.i18n import tr
from generator.inputs.companions import passed_over_note
from generator.inputs.drawings.blank_page import BlankPage
from generator.inputs.inventory import take_inventory
from generator.inputs.photos.download import ModelsUnavailable
from generator.inputs.photos.subject_masks import outline
from generator.inputs.pictures.crop import PictureView
from generator.inputs.pictures.icon_sheets.icon_sheet import icons_to_offer
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.part_alone import OwnPicture, in_whole_photo
from generator.inputs.pictures.photo_treatment import subject_of
from generator.inputs.pictures.picture import Picture, PictureFacts, Reader
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.pictures.read_picture import (
    UntrimmedCutout,
    open_picture,
    part_alone,
    untrimmed_cutout,
)
from generator.inputs.pictures.treated import STICKERS
from generator.inputs.saved_symbol import SavedSymbol
from generator.inputs.sources import Inside, Source
from generator.layout.lay_out import packing_rules, resolution
from generator.options import DeckSpec, InputError, InputProblem, Limits
from generator.options.errors import Unreadable
from generator.options.orders import DEFAULT_ORDER
from generator.options.symbol_options import Crop, PictureOptions
from generator.render.card_svg import face_svg, smaller
from generator.symbols.names_under import own_name
from generator.symbols.picture_notes import doubt_about, lack_of_models, nothing_to_split
from generator.symbols.pictures import (
    Part,
    read_pictures,
    read_source,
    request_for,
    wanted_pictures,
)

_SCREEN_PX, _EDITOR_PX = 260, 900


@frozen
class Thumbnail:
    svg: str
    treatment: str
    crop: Crop
    is_word: bool
    kind: str
    parts: int
    is_sheet_of_frames: bool
    is_doubtful: bool
    lacks_models: bool
    second_svg: str | None  # a saved symbol's second face, if that is a picture
    word_picture_svg: str | None  # the picture that was found for a saved symbol's words
    own_name: str  # what `faces=together` prints under it, if it has no caption


def thumbnail(source: Source, spec: DeckSpec, limits: Limits, read: Reader) -> Thumbnail | None:
    """None for a blank page. The picture's own choices stand in `spec.pictures` as "this"."""
    try:
        if isinstance(source, Part):  # A preview will ask how many parts there are.
            split = request_for(source.document, spec, PictureOptions(split=True))
            read(source.document, split, usual_resolution(), limits)
        request = request_for(source, spec, spec.pictures.get("this", PictureOptions()))
        picture = read(source, request, usual_resolution(), limits)
    except BlankPage:
        return None
    except Unreadable as error:
        raise InputError.about("files", error.about(source.name)) from None
    face, facts = picture.face, picture.facts
    second, word_picture = _other_pictures(source)
    return Thumbnail(
        svg=face_svg(face),
        treatment=picture.treatment,
        crop=_crop_in_editor(source, request, picture, limits),
        is_word=face.em > 0,
        kind=facts.kind,
        parts=_parts(source, request, facts, limits),
        is_sheet_of_frames=facts.is_sheet_of_frames,
        is_doubtful=facts.is_doubtful,
        lacks_models=bool(facts.without_models),
        second_svg=face_svg(_for_screen(second)) if second else None,
        word_picture_svg=face_svg(_for_screen(word_picture)) if word_picture else None,
        own_name=own_name(source, spec.pictures.get("this", PictureOptions()).name),
    )


def _crop_in_editor(
    source: Source, request: PictureRequest, picture: Picture, limits: Limits
) -> Crop:
    """Of what `untreated_jpeg` shows."""
    if not isinstance(source, Part) or (request.of_part and request.crop):
        return picture.crop
    is_framed = picture.treatment in STICKERS and picture.facts.kind == "photo"
    if is_framed and isinstance(person := _alone(source, limits), PictureView):
        return person.crop_for(picture.crop, picture.treatment == "round")
    return Crop()


@lru_cache(maxsize=1)
def _alone(part: Part, limits: Limits) -> OwnPicture | PictureView:
    size = Resolution(_EDITOR_PX, _EDITOR_PX)
    models = ModelCache("run", folder=part.workspace)
    return part_alone(part.read(), part.number, size, limits, models)


def _parts(source: Source, request: PictureRequest, facts: PictureFacts, limits: Limits) -> int:
    """The tray offers to split it into these."""
    if isinstance(source, Part | SavedSymbol):
        return 1
    is_known = request.split or request.treatment == "drawing" or facts.kind == "photo"
    if is_known or (facts.kind == "drawing" and facts.parts == 1):
        return facts.parts
    return icons_to_offer(source.read(), limits) or facts.parts


def _other_pictures(source: Source) -> tuple[Face | None, Face | None]:
    if not isinstance(source, SavedSymbol):
        return None, None
    symbol = source.symbol
    seconds = symbol.named_faces[symbol.firsts :]
    second = seconds[0] if seconds and not seconds[0].em else None
    return second, symbol.faces[-1] if symbol.illustrated else None


@frozen
class Outline:
    rings: list[list[tuple[float, float]]]  # in shares of the picture; filled by the even-odd rule
    has_heads: bool


def subject_outline(source: Source, spec: DeckSpec, limits: Limits) -> Outline:
    """What the editor draws after each tap. Both are of what `untreated_jpeg` shows."""
    request = request_for(source, spec, spec.pictures.get("this", PictureOptions()))
    try:
        shown = _shown(source, limits)
        view = shown.original.content
        if shown.cropped_to:
            request = in_whole_photo(request, shown)
        elif isinstance(source, Part):
            request = replace(request, part=None)
        found = subject_of(view, request, ModelCache("run", folder=source.workspace))
    except Unreadable as error:
        raise InputError.about("files", error.about(source.name)) from None
    except ModelsUnavailable as why:
        raise InputError.about("files", why.args[0]) from None
    rings = [[shown.inward(view.outward(at)) for at in ring] for ring in outline(found.subject)]
    return Outline(rings, bool(found.subject.heads))


@lru_cache(maxsize=1)  # Taps come one after another.
def _shown(source: Source, limits: Limits) -> PictureView:
    part = _alone(source, limits) if isinstance(source, Part) else None
    if isinstance(part, PictureView):
        return part
    data = part.png if part else source.read()
    return PictureView(open_picture(data, _EDITOR_PX, limits).original)


def untreated_jpeg(source: Source, limits: Limits) -> bytes:
    """The picture for the editor, with no metadata. Of a split one, it is the part alone."""
    return as_jpeg(shrunk(on_white(_shown(source, limits).at(_EDITOR_PX)), _EDITOR_PX)).data


@cache
def usual_resolution() -> Resolution:
    return resolution(packing_rules(DeckSpec()), DEFAULT_ORDER + 1)


def read_for_screen(
    source: Source, request: PictureRequest, limits: Limits, model_cache: ModelCache
) -> Picture:
    """Always read as for the default deck, so that changing the card's size costs nothing."""
    picture = read_source(source, request, usual_resolution(), limits, model_cache)
    return replace(picture, face=_for_screen(picture.face))


def _for_screen(face: Face) -> Face:
    """With smaller artwork. Its outline, and so its layout, is unchanged."""
    art = face.art
    if not isinstance(art, Raster) or max(art.width, art.height) <= _SCREEN_PX:
        return face
    return replace(face, art=smaller(art, _SCREEN_PX))


def cutouts(
    spec: DeckSpec, sources: Sequence[Source], model_cache: ModelCache, on_progress: Progress
) -> Iterator[tuple[str, bytes] | str]:
    """Each picture as it will print: a PNG's name and content, and between them warnings."""
    limits = Limits()
    found = take_inventory(sources, limits)
    warnings = [note.message for note in found.notes]
    documents = {each.document for each in found.pictures if isinstance(each, Inside)}
    warnings += (
        tr("{name} is not a picture, so it is left out.", name=each.name)
        for each in found.lists
        if each not in documents
    )
    if not found.pictures:
        problems = (InputProblem("files", message) for message in warnings)
        raise InputError(*problems, InputProblem("files", tr("There is no picture. Name one.")))
    yield from warnings

    def read(
        source: Source, request: PictureRequest, size: Resolution, limits: Limits
    ) -> UntrimmedCutout:
        own_cache = replace(model_cache, folder=source.workspace)
        return untrimmed_cutout(source.read(), request, size, limits, own_cache)

    facts, taken = {}, set[str]()
    wanted = wanted_pictures(spec, found)
    lesser = [form.name for each in wanted for form in each.lesser_forms]
    if names := found.passed_over + lesser:
        yield passed_over_note(names).message
    for each, result in read_pictures(wanted, spec, usual_resolution(), limits, read, on_progress):
        if isinstance(result, Check):
            yield result.message
            continue
        facts[each.source.name] = result.facts
        stem = name = PurePosixPath(each.source.stem).name
        copy = 1
        while name.casefold() in taken:
            name = f"{stem} ({(copy := copy + 1)})"
        taken.add(name.casefold())
        yield f"{name}.png", result.png
    if doubtful := [name for name, what in facts.items() if what.is_doubtful]:
        yield doubt_about(doubtful)
    if unsplit := [name for name, what in facts.items() if what.is_unsplit]:
        yield nothing_to_split(unsplit)
    if message := lack_of_models(list(facts.values())):
        yield message
