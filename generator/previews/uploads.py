"""What an uploaded file turns out to be."""

from collections.abc import Sequence
from dataclasses import field
from functools import lru_cache
from typing import Any

from generator.art.face import Symbol
from generator.basics.frozen import frozen
from generator.i18n import to_translate, tr, translated, with_values
from generator.inputs.companions import is_companion
from generator.inputs.inventory import kind_of, pictures_inside, take_inventory
from generator.inputs.sources import Inside, Source
from generator.inputs.tables.questions import Question, Sample
from generator.inputs.words.entries import AmbiguousColumns, Column
from generator.inputs.zip_files import zip_members
from generator.library.picture_names import code_in
from generator.options import DeckSpec, InputError, Limits
from generator.options.errors import Unreadable
from generator.saved.reopen import carried_options, reopen
from generator.saved.validate import is_saved_deck, open_saved
from generator.symbols.candidates import renamed
from generator.symbols.own_symbols import PASTED, read_list
from generator.symbols.pictures import Part

open_saved_once = lru_cache(maxsize=2)(open_saved)  # An upload never changes.
_NO_SUCH_PICTURE = to_translate("This upload holds no such picture. Add it again.")


@frozen
class IdentifiedUpload:
    id: str
    name: str
    kind: str  # "picture", "list", "saved", "pdf", "zip" or "bad"
    error: str | None = None
    symbols: list[list[str]] | None = None  # of a saved deck: each one's faces, by name
    options: dict[str, Any] | None = None
    pages: list[str] | None = None  # of a scan, or the pictures of a document, by name
    word_art: list[str | None] | None = None  # for each of `symbols`, its words' picture's art id
    is_companion: bool = False  # Beside pictures, it is passed over.


def identify(source: Source, limits: Limits) -> IdentifiedUpload:
    if not source.in_folder and is_saved_deck(source):
        design = open_saved_once(source, limits)
        symbols = [
            [face.name for face in (symbol.faces[0], *symbol.named_faces[symbol.firsts :][:1])]
            for symbol in map(renamed, design.symbols)
        ]
        options, art = carried_options(design), list(map(_word_art, design.symbols))
        return IdentifiedUpload(
            source.key, source.name, "saved", None, symbols, options, word_art=art
        )
    try:
        kind = kind_of(source, limits)
        pages = [page.stem for page in pictures_inside(source, kind, limits)] or None
    except Unreadable as error:
        fault, travels = error.about(source.name), is_companion(source, error)
        return IdentifiedUpload(source.key, source.name, "bad", fault, is_companion=travels)
    travels = kind == "list" and is_companion(source, None)
    return IdentifiedUpload(source.key, source.name, kind, pages=pages, is_companion=travels)


def _word_art(symbol: Symbol) -> str | None:
    """None, too, for a picture from a library that is not here."""
    art_id = symbol.faces[-1].art_id
    return art_id if symbol.illustrated and code_in(art_id) else None


def files_inside(archive: Source, limits: Limits) -> tuple[list[Source], list[str]]:
    """Those that a deck would use or refuse, and the names of those that it would pass over."""
    try:
        members = zip_members(archive, limits)
    except Unreadable as error:
        raise InputError.about("files", error.about(archive.name)) from None
    found = take_inventory(members, limits)
    lesser = (found.pictures[index] for index in found.better)
    names = [
        *found.passed_over,
        *((s.document if isinstance(s, Inside) else s).name for s in lesser),
    ]
    unwanted = set(names)
    return [member for member in members if member.name not in unwanted], names


def picture_in(upload: Source, key: str, limits: Limits) -> Source:
    """With "id/3", the third symbol of a saved deck, picture of a document or part of a picture."""
    picture, numbers = upload, key.split("/")[1:]
    if not all(number.isascii() and number.isdecimal() and int(number) for number in numbers):
        raise InputError.about("files", translated(_NO_SUCH_PICTURE))
    if numbers and (inside := _pictures_inside(upload, limits)):
        if (number := int(numbers.pop(0))) > len(inside):
            raise InputError.about("files", translated(_NO_SUCH_PICTURE))
        picture = inside[number - 1]
    return Part.of(picture, int(numbers[0])) if numbers else picture


def _pictures_inside(upload: Source, limits: Limits) -> list[Source]:
    if is_saved_deck(upload):
        return reopen(DeckSpec(), [upload], limits, open_saved_once).sources
    return pictures_inside(upload, kind_of(upload, limits), limits)


_QUESTIONS = {
    "separator": to_translate("{name} can be read in two ways. Which is right?"),
    "encoding": to_translate("The letters of {name} can be read in several ways. Which is right?"),
    "header": to_translate("{name} may start with a heading. Which is right?"),
}


@frozen
class ListReading:
    """With no entries, it asks which columns to read, or which of the `samples` is right."""

    how: str
    columns: tuple[Column, ...]
    entries: list[tuple[str, ...]] | None = None
    captions: dict[str, str] = field(default_factory=dict)
    skipped: tuple[str, ...] = ()
    separator: str | None = None
    samples: tuple[Sample, ...] = ()
    rows: tuple[int, ...] = ()  # of the entries
    asks: str | None = None  # the option that the samples answer


def list_reading(
    source: Source | None, spec: DeckSpec, pictures: Sequence[str], limits: Limits
) -> ListReading:
    """Of a file, or else of `spec.words`. `pictures` are the names that it may give captions."""
    name = source.name if source else PASTED
    try:
        found = read_list(source or spec.words or "", spec, pictures, limits)
    except AmbiguousColumns as error:
        question = tr("{name} has several columns. Which should go on the cards?", name=name)
        return ListReading(question, error.columns, separator=error.separator)
    except Unreadable as error:
        if isinstance(error, Question) and error.samples:
            asked = with_values(_QUESTIONS[error.option], name=name)
            return ListReading(asked, (), samples=error.samples, asks=error.option)
        raise InputError.about("words", error.about(name)) from None
    entries = [entry.faces for entry in found.entries]
    how = with_values(found.read_as, name=name)
    rows = tuple(entry.row for entry in found.entries)
    # The tray knows a document's own pictures by their keys.
    captions = {
        picture.replace(name, source.key, 1)
        if source and picture not in pictures
        else picture: text
        for picture, text in found.captions.items()
    }
    understood = entries, captions, found.skipped, found.separator
    return ListReading(how, found.columns, *understood, rows=rows)
