"""For `faces=together`: which words go under which faces, and names for pictures that have none."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from generator.basics.reporting import Check
from generator.i18n import listed, tr
from generator.inputs.pictures.picture import Picture
from generator.inputs.saved_symbol import SavedSymbol
from generator.inputs.sources import Inside, Source, printable
from generator.library.picture_names import code_in, english_name, name_in
from generator.options.errors import Unreadable
from generator.symbols.candidates import (
    Candidate,
    LibraryPicture,
    Word,
    drawable,
    identity,
    text_of,
)
from generator.text.file_names import name_from_file


def own_name(source: Source, given: str | None) -> str:
    """What goes under a picture that has no caption. A number among a file's parts is no name."""
    if isinstance(source, SavedSymbol):
        faces = source.symbol.faces
        if faces[1:] or (not given and (source.keeps_faces or faces[0].art_id)):
            return ""
    stem = source.own_stem if isinstance(source, Inside) else source.stem
    name = name_from_file(printable(given or stem))
    return name if printable_word(name) else ""


def tops_and_words(candidate: Candidate) -> tuple[list[int], list[int]]:
    """The faces that take turns on top, and those under each. Both are empty if none is joined.

    Under a picture goes the first word of each side. Without one, a second face goes under a first.
    """
    texts = [n for n, face in enumerate(candidate.faces) if text_of(face) is not None]
    sides = [n for n in texts if n < candidate.firsts], [n for n in texts if n >= candidate.firsts]
    if pictures := [n for n in range(len(candidate.faces)) if n not in texts]:
        tops, words = pictures, [*sides[0][:1], *sides[1][:1]]
    else:
        tops, words = sides[0], sides[1][:1]
    return (tops, words) if words else ([], [])


def words_under(candidate: Candidate) -> tuple[Hashable, ...]:
    """Equal for two symbols that read the same. It is empty if nothing goes under it."""
    return tuple(identity(candidate.faces[n]) for n in tops_and_words(candidate)[1])


def with_library_name(candidate: Candidate, language: str) -> Candidate:
    """A picture from the library that has no word gets its name, if the language has one."""
    match candidate.faces:
        case (LibraryPicture() as picture,):
            code, in_english = picture.code, picture.library_name
        case (Picture() as saved,) if saved.face.library_name and not candidate.keeps_faces:
            code, in_english = code_in(saved.face.art_id) or "", saved.face.library_name
        case _:
            return candidate
    name = code and name_in(code, language, in_english or english_name(code))
    word = printable_word(name or "")
    return replace(candidate, faces=(*candidate.faces, word)) if word else candidate


def printable_word(text: str) -> Word | None:
    """A name that nobody typed is no reason to refuse a deck."""
    try:
        return drawable(text)
    except Unreadable:
        return None


def named_alike(chosen: Sequence[Candidate]) -> list[tuple[int, ...]]:
    """Groups of symbols that have the same words under them."""
    groups = defaultdict(list)
    for index, candidate in enumerate(chosen):
        groups[words_under(candidate)].append(index)
    return [tuple(group) for words, group in groups.items() if words and group[1:]]


def same_name_notes(chosen: Sequence[Candidate]) -> list[Check]:
    notes = []
    for ids in named_alike(chosen):
        names = tuple(chosen[id].name for id in ids)
        message = tr(
            "{symbols} have the same name under them, so players may see a false match. Give "
            "each its own.",
            symbols=listed(names, most=12),
        )
        notes.append(Check("same_name", "warn", message, symbols=names, ids=ids))
    return notes
