"""Bring a deck that an earlier release saved up to date."""

from dataclasses import replace

from generator.art.face import Face, Raster, Symbol
from generator.art.raster import as_jpeg, from_jpeg
from generator.design import Design
from generator.i18n import ENGLISH, using_language
from generator.library.packs import Pack, packs
from generator.library.picture_names import code_in, english_name
from generator.options.settled import DefaultTitle, EditionDesign
from generator.symbols.deck_symbols import title_of


def with_nothing_hidden(design: Design) -> Design:
    """Its symbols with only the pixels that show. The back waits until its cards are known."""
    symbols = (
        replace(each, faces=tuple(map(_without_hidden_pixels, each.faces)))
        for each in design.symbols
    )
    return replace(design, symbols=tuple(symbols))


def _without_hidden_pixels(face: Face) -> Face:
    if face.parts:
        return face.with_parts([_without_hidden_pixels(part.face) for part in face.parts])
    art = face.art
    if not (isinstance(art, Raster) and art.may_hide):
        return face
    if art.kind == "png":  # No release kept colour under clear pixels.
        return replace(face, art=replace(art, may_hide=False))
    return replace(face, art=as_jpeg(from_jpeg(art.data), art.clip, art.border))


def with_earlier_look(design: Design) -> Design:
    """Before there were designs, every deck had purple stars unless it asked for others."""
    look = EditionDesign("stars", "#5134d6", design.title)
    return replace(design, settled=replace(design.settled, edition_design=look))


def with_defaults_marked(design: Design) -> Design:
    """Decks from before there were languages do not say which of their names were given.

    A title or a name that is just what Onematch would have said is taken to be its own.
    """
    possible = (DefaultTitle(pack, design.spec.part) for pack in ("", *_packs_of_then()))
    with using_language(ENGLISH):
        default = next((each for each in possible if title_of(each) == design.title), None)
    settled = replace(design.settled, default_title=default)
    return replace(design, settled=settled, symbols=tuple(map(_with_library_names, design.symbols)))


def _packs_of_then() -> dict[str, Pack]:
    """Those of concepts came later, so a deck called "Birthday" was given that title."""
    return {id: pack for id, pack in packs().items() if not pack.concepts}


def _with_library_names(symbol: Symbol) -> Symbol:
    words = {face.name for face in symbol.faces if face.em}  # as in "🐶 dog"
    faces = (
        replace(face, library_name=face.name) if face.name in _names(face) - words else face
        for face in symbol.faces
    )
    return replace(symbol, faces=tuple(faces))


def _names(face: Face) -> set[str]:
    if not (code := code_in(face.art_id)):
        return set()
    entries = (entry for pack in _packs_of_then().values() for entry in pack.entries)
    return {english_name(code), *(entry.name for entry in entries if entry.code == code)}
