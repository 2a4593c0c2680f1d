"""A deck as it is handed on: what is not in it is counted, and never named.

This goes by a note's code and fields alone, so it also serves what earlier releases stored.
"""

import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from generator.basics.reporting import Check
from generator.design import Design
from generator.i18n import listed, quoted, tr, translated, trn
from generator.options.spec import DeckSpec
from generator.symbols.picture_notes import doubt_about, nothing_to_split
from generator.verify.report import Report

NAMING_OPTIONS = "words", "entries", "symbols", "word_pictures", "columns"
# Their messages tell where a symbol came from, or name what did not become one.
_PRIVATE = {
    "unreadable", "blank", "duplicate", "left_over", "skipped_rows", "unused_choice", "word_list",
    "joined", "svg", "cutout", "same_meaning", "same_value", "passed_over", "not_split",
}  # fmt: skip
_NOT_ALWAYS_COUNTED = "skipped_rows", "unused_choice"  # by earlier releases


def shared_report(report: Report) -> Report:
    return replace(report, checks=shared_notes(report.checks))


def shared_design(design: Design) -> Design:
    back = design.settled.back_picture
    faces = {face.name for symbol in design.symbols for face in symbol.faces}
    return replace(
        design,
        spec=design.spec.model_copy(update=_withheld_options(design)),
        settled=replace(design.settled, back_picture=back and PurePosixPath(back).name),
        notes=shared_notes(design.notes, faces),
    )


def is_fit_to_share(design: Design) -> bool:
    shared = shared_design(design)
    return (shared.options, translated(shared.notes)) == (design.options, translated(design.notes))


def shared_notes(notes: Sequence[Check], faces: Set[str] = frozenset()) -> tuple[Check, ...]:
    """A note on the deck's symbols calls them by their names. The rest are one count to a code."""
    shared = []
    counted = set()

    def is_about_symbols(note: Check) -> bool:
        """Joined rows are, if they are all among the deck's `faces`."""
        is_joined = note.code == "joined" and note.symbols and faces >= set(note.symbols)
        return bool(note.ids or is_joined)

    for note in notes:
        if not _is_private(note):
            shared.append(note)
        elif is_about_symbols(note):
            shared.append(replace(note, message=_about_symbols(note), files=()))
        elif note.code not in counted:
            counted.add(note.code)
            counts = [_count(n) for n in notes if n.code == note.code and not is_about_symbols(n)]
            count = sum(counts) if all(counts) else 0
            shared.append(Check(note.code, note.status, _counted(note.code, count), count=count))
    return tuple(shared)


def _is_private(note: Check) -> bool:
    """So is any new kind of note that names files. A failure names only the deck's own."""
    return note.code in _PRIVATE or (bool(note.files) and note.status != "fail")


def _count(note: Check) -> int:
    if note.count or note.code in _NOT_ALWAYS_COUNTED:
        return note.count
    return len(note.files) if note.code == "left_over" else 1


def _counted(code: str, count: int) -> str:
    match code:
        case "duplicate":
            return trn("{count} duplicate is left out.", "{count} duplicates are left out.", count)
        case "left_over":
            return trn("{count} symbol is left over.", "{count} symbols are left over.", count)
        case "passed_over":
            return trn("{count} file is passed over.", "{count} files are passed over.", count)
        case "word_list":
            return trn("{count} word list was read.", "{count} word lists were read.", count)
        case "joined":
            return trn(
                "{count} symbol is made of rows that share a face.",
                "{count} symbols are made of rows that share a face.",
                count,
            )
        case "skipped_rows" if count:
            return trn("{count} row is left out.", "{count} rows are left out.", count)
        case "skipped_rows":
            return tr("Some rows are left out.")
        case "unused_choice" if count:
            return trn("{count} choice fits no symbol.", "{count} choices fit no symbol.", count)
        case "unused_choice":
            return tr("Some choices fit no symbol.")
    return trn("{count} file could not be used.", "{count} files could not be used.", count)


def _about_symbols(note: Check) -> str:
    names = list(map(quoted, note.symbols))
    symbols = listed(names, most=12)
    match note.code:
        case "cutout":
            return doubt_about(names)
        case "not_split":
            return nothing_to_split(names)
        case "joined":
            return tr("{rows} share a face, so they are one symbol.", rows=symbols)
        case "look_alike":
            return tr(
                "{symbols} look alike, so players may see a false match. Keep one.", symbols=symbols
            )
        case "same_value":
            return tr(
                "{symbols} have the same value but are separate symbols, so players may see a "
                "false match.",
                symbols=symbols,
            )
        case "same_meaning":
            return tr(
                "The word {word} means the picture of {picture}, but they are separate symbols, "
                "so players may see a false match.",
                word=names[0],
                picture=names[-1],
            )
    return tr("The picture of {symbols} may not be as it was meant. Look at it.", symbols=symbols)


def _withheld_options(design: Design) -> dict[str, Any]:
    """The defaults of those options that name anything but the deck's symbols."""
    spec = design.spec
    faces = [face for symbol in design.symbols for face in symbol.faces]
    names = [symbol.name for symbol in design.symbols]
    names += (name for face in faces for name in (face.name, face.library_name))
    known = {"", *(name.strip().casefold() for name in names)}
    art_ids = {face.art_id for face in faces}
    named: dict[str, Iterable[str]] = {
        "words": re.split(r"[\n\t,;=]", spec.words or ""),
        "entries": (face for entry in spec.entries for face in entry),
        "symbols": (each.partition("/")[2] for each in spec.symbols if each not in art_ids),
        "word_pictures": spec.word_pictures,
        "columns": re.split(r"[\d,-]", spec.columns or ""),
    }
    return {
        option: DeckSpec.model_fields[option].default
        for option in NAMING_OPTIONS
        if any(name.strip().casefold() not in known for name in named[option])
    }
