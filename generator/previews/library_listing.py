"""The library's symbols, as pages and programs list them and as they will print.

Names are in the language in force. Only `own_art_svg` opens a person's file.
"""

from dataclasses import replace
from functools import lru_cache

import fonts
from generator.art.face import Face, Raster
from generator.art.lettering import TEXT_COLOURS
from generator.basics.frozen import frozen
from generator.i18n import ENGLISH, language
from generator.library import emoji_names, picture_names
from generator.library.own_libraries import is_own, own_picture
from generator.library.packs import Pack
from generator.library.picture_art import can_be_drawn, picture_face, picture_svg
from generator.library.picture_names import STYLES, code_in
from generator.library.references import LibrarySymbol, look_up
from generator.options.deal_options import Font
from generator.options.errors import Unreadable
from generator.render.card_svg import face_svg, smaller
from generator.symbols.artwork import draw, word_art
from generator.symbols.candidates import LibraryPicture, pack_candidates, written
from generator.text.shaping import family_for

_TILE_PX = 300


@frozen
class ListedSymbol:
    symbol: str  # as the option `symbols` takes it
    name: str
    art: str | None  # None for a letter, a number or a sum
    emoji: str | None
    pack: str | None = None
    place: int = 0


def symbols_of(pack: Pack) -> list[ListedSymbol]:
    return [
        _listed(f"{pack.id}/{entry.name}", LibrarySymbol(entry, pack, place))
        for place, entry in enumerate(pack.entries)
    ]


def symbols_named(references: tuple[str, ...]) -> list[ListedSymbol]:
    return list(map(_listed, references, look_up(references)))


def search_art(query: str, asked: str | None = None) -> list[ListedSymbol]:
    """Named in the language asked for if they have a name there. The best come first."""
    if not asked and language() != ENGLISH:
        asked = picture_names.language_of_names()
    return [
        ListedSymbol(
            picture_names.art_id_of(code),
            picture_names.name_in(code, asked or ENGLISH) or picture_names.english_name(code),
            picture_names.art_id_of(code),
            _emoji(code),
        )
        for code in emoji_names.search_in(query, asked)
    ]


def _listed(reference: str, found: LibrarySymbol) -> ListedSymbol:
    code, pack = found.entry.code, found.pack.id if found.pack else None
    art = picture_names.art_id_of(code, found.style) if code else None
    name = picture_names.everyday_name(code, found.entry.name)
    return ListedSymbol(reference, name, art, _emoji(code), pack, found.place)


def _emoji(code: str) -> str | None:
    return emoji_names.character(code) if code and picture_names.is_emoji(code) else None


def is_own_picture(art_id: str) -> bool:
    return own_picture(art_id) is not None


def word_svg(text: str, colour: int, font: Font = "plain") -> str:
    """A question mark stands in for what cannot be printed."""
    try:
        face = written(text)[0]
    except Unreadable:
        face = written("?")[0]
    if isinstance(face, LibraryPicture):
        return word_svg("?", colour) if is_own(face.code) else picture_svg(face.code)
    family = family_for(face.text, fonts.BOLD)
    return word_art(face.text, family, TEXT_COLOURS[colour % len(TEXT_COLOURS)], font).document


@lru_cache(maxsize=256)  # The front page shows three of each.
def pack_symbol_svg(pack: Pack, index: int) -> str:
    """First and second faces in turn, so that a few samples show what is matched."""
    code = pack.entries[index].code
    if not (picture_names.is_emoji(code) or art_svg(code)):  # It is a person's, or gone.
        return word_svg("?", 0)
    return face_svg(draw(pack_candidates(pack, None)[index].faces[-(index % 2)]))


def art_svg(art_id: str) -> str | None:
    """For a bundled picture."""
    code, style = code_in(art_id), art_id.partition("/")[0]
    if code and is_own(code):
        return None
    return code and picture_svg(code, next((each for each in STYLES if each == style), STYLES[0]))


def own_art_svg(code: str) -> str:
    """As it was read, and never the file itself. A question mark stands in for a broken one."""
    return face_svg(_small(picture_face(code, ""))) if can_be_drawn(code) else word_svg("?", 0)


def _small(face: Face) -> Face:
    if isinstance(art := face.art, Raster) and max(art.width, art.height) > _TILE_PX:
        return replace(face, art=smaller(art, _TILE_PX))
    return face
