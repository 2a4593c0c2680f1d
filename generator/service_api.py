"""All that the service and the command may call besides `build`. None of it is public."""

from contextlib import suppress

from generator.building import build_from
from generator.design import Design
from generator.inputs.photos.download import ModelsUnavailable
from generator.inputs.pictures.model_cache import ModelCache, fetch_models, models_are_here
from generator.inputs.pictures.picture import Picture
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.saved_symbol import SavedSymbol
from generator.inputs.sources import Source, as_files, find_sources, is_clutter, tidy_name
from generator.layout.physics import solid
from generator.library.pack_search import search_packs
from generator.library.packs import Pack, find_pack, no_such_pack, packs
from generator.options import DeckSpec, InputError, Limits
from generator.outputs.files import OUTPUTS, Output, OutputSources
from generator.outputs.steps import Method, method_of
from generator.plane.construct import projective_plane
from generator.plane.square import SquareInWords
from generator.preflight import lacks_a_pack, preflight, uses_an_own_pack
from generator.previews.finished_deck import (
    card_to_edit,
    card_view_box,
    game_art,
    in_readers_language,
    page_jpeg,
    plane_of,
    room_made,
    symbol_svg,
)
from generator.previews.forecast import forecast
from generator.previews.library_listing import (
    ListedSymbol,
    art_svg,
    is_own_picture,
    own_art_svg,
    pack_symbol_svg,
    search_art,
    symbols_named,
    symbols_of,
    word_svg,
)
from generator.previews.looks import Look, back_and_box, design_sample, look
from generator.previews.preview import Preview, preview
from generator.previews.suggest_fix import Remedy, remedy
from generator.previews.thumbnails import (
    Outline,
    Thumbnail,
    cutouts,
    read_for_screen,
    subject_outline,
    thumbnail,
    untreated_jpeg,
)
from generator.previews.uploads import (
    IdentifiedUpload,
    ListReading,
    files_inside,
    identify,
    list_reading,
    picture_in,
)
from generator.render.calibration import render_calibration
from generator.render.card_svg import card_svg
from generator.render.drawing_frames import render_frames
from generator.render.poster import render_poster
from generator.saved import load as load_design
from generator.saved.archive import load_plan, placement_json
from generator.saved.sharing import NAMING_OPTIONS, is_fit_to_share, shared_design, shared_report
from generator.symbols.artwork import draw_symbols
from generator.symbols.own_symbols import PASTED
from generator.symbols.selection import select_from_pack
from generator.verify.report import Report

__all__ = [  # noqa: RUF022 (in groups)
    # Before a build
    "Source", "find_sources", "is_clutter", "tidy_name", "forecast", "preflight", "warm_up",
    # The library
    "Pack", "packs", "find_pack", "lacks_a_pack", "uses_an_own_pack",
    "search_packs", "no_such_pack",
    "pack_symbol_svg", "art_svg", "word_svg", "is_own_picture", "design_sample",
    "ListedSymbol", "search_art", "symbols_named", "symbols_of",
    # These open what people bring, so a service calls them only in its sandbox.
    "IdentifiedUpload", "identify", "files_inside", "picture_in", "SavedSymbol",
    "ListReading", "list_reading", "PASTED", "Preview", "preview", "Remedy", "remedy",
    "Thumbnail", "thumbnail", "untreated_jpeg", "Picture", "Resolution", "PictureRequest",
    "read_for_screen", "Outline", "subject_outline", "own_art_svg", "Look", "look",
    # Photos and drawings
    "ModelCache", "ModelsUnavailable", "fetch_models", "models_are_here", "render_frames",
    # The command's own ways in
    "as_files", "build_from", "cutouts",
    # A finished deck
    "Design", "load_design", "load_plan", "placement_json",
    "Report", "OUTPUTS", "Output", "OutputSources",
    "card_svg", "card_view_box", "symbol_svg", "page_jpeg", "game_art",
    "card_to_edit", "room_made", "render_calibration", "in_readers_language",
    "Method", "method_of", "back_and_box",
    # What others may see of it
    "shared_design", "shared_report", "is_fit_to_share", "NAMING_OPTIONS",
    # The square
    "projective_plane", "plane_of", "SquareInWords", "render_poster",
]  # fmt: skip


def warm_up() -> None:
    """Trace the default deck's symbols now, so that its first build need not."""
    with suppress(InputError):  # A person's own pack of that name may be broken.
        for symbol in draw_symbols(select_from_pack(DeckSpec(), Limits()).in_deck):
            solid(symbol.faces[0].silhouette)
