"""What the user brings, as candidates: pictures, word lists and symbols named from the library."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from generator.basics.reporting import Check, Progress
from generator.i18n import listed, quoted, sentences, to_translate, tr, trn, with_values
from generator.inputs.documents.open_document import HeaderOption, open_document
from generator.inputs.inventory import Inventory, left_out
from generator.inputs.pictures.picture import Picture, Reader
from generator.inputs.pictures.picture_request import Resolution
from generator.inputs.saved_symbol import SavedSymbol, as_picture
from generator.inputs.sources import Inside, Source, printable
from generator.inputs.tables.questions import Question
from generator.inputs.tables.read_table import read_table
from generator.inputs.tables.table import Table
from generator.inputs.words.entries import AmbiguousColumns, AmbiguousSeparator, ListEntry, WordList
from generator.library.concept_table import things_named
from generator.library.packs import Pack
from generator.library.references import look_up
from generator.options.errors import InputError, InputProblem, Unreadable
from generator.options.limits import Limits
from generator.options.symbol_options import SymbolOptions
from generator.symbols.candidates import (
    Candidate,
    Decision,
    Draft,
    Fate,
    LibraryPicture,
    drawable,
    named_once,
    pack_candidates,
    renamed,
    written,
)
from generator.symbols.names_under import own_name
from generator.symbols.pictures import (
    WantedPicture,
    options_of_document,
    read_pictures,
    wanted_pictures,
)
from generator.text.file_names import name_from_file, told_apart

# Translators: This stands for a file's name, as the {name} of other messages.
PASTED = to_translate("The pasted list")
_MOST_SKIPPED = 20


class OwnSymbols:
    """The word lists are read at once. Pictures wait until it is known how large they print."""

    def __init__(self, spec: SymbolOptions, inventory: Inventory, limits: Limits) -> None:
        self.spec, self.limits = spec, limits
        self._wanted = wanted_pictures(spec, inventory)
        self.companions = inventory.passed_over
        self.notes = list(inventory.notes)
        self.from_library = _library_candidates(spec)
        self.words: list[Candidate] = []
        self._captions: dict[str, str] = {}
        exact = [
            ListEntry(row, tuple(map(str.strip, faces)))
            for row, faces in enumerate(spec.entries, 1)
        ]
        self._add_words(exact, "entries")
        # A caption for a whole document takes the place of its words.
        recaptioned = {
            each.document
            for each in inventory.pictures
            if isinstance(each, Inside) and options_of_document(spec, each).caption is not None
        }
        for source in inventory.lists:
            if source not in recaptioned:
                self._read_list(source, None)
        if spec.words:
            self._read_list(Source(Path(), PASTED), spec.words)

    @property
    def count(self) -> int:
        """Before the pictures are read, which may split some and lose others."""
        return len(self._wanted) + len(self.from_library) + len(self.words)

    def pictures_beyond(self, places: Collection[int]) -> list[Source]:
        """Those that are in none of these places, if each picture makes one symbol."""
        unread = [replace(_unread(each.source), aliases=each.names) for each in self._wanted]
        wanted = dict(zip(map(id, unread), self._wanted, strict=True))
        ordered, _ = in_sequence(unread, self.spec.sequence)
        beyond = (wanted[id(each)] for place, each in enumerate(ordered) if place not in places)
        return [w.source for w in beyond if not (w.of_parts or isinstance(w.source, SavedSymbol))]

    def pictures(
        self, reader: Reader, resolution: Resolution, on_progress: Progress
    ) -> tuple[list[Candidate], list[Decision]]:
        """Those that can be read, and those that are set aside."""
        candidates, set_aside = [], []
        reading = self.spec, resolution, self.limits, reader, on_progress
        read = list(read_pictures(self._wanted, *reading))
        from_files = self._captions_from_files(
            [w for w, each in read if not isinstance(each, Check)]
        )
        for wanted, result in read:
            if isinstance(result, Check):
                fate = Fate.UNREADABLE if result.status == "warn" else Fate.PASSED_OVER
                set_aside.append(Decision(_unread(wanted.source), fate, note=result))
            else:
                candidates.append(self._captioned(wanted, result, next(from_files, "")))
        for wanted in self._wanted:
            best = _unread(wanted.source)
            set_aside += (Decision(_unread(s), Fate.PASSED_OVER, best) for s in wanted.lesser_forms)
        return candidates, set_aside

    def _read_list(self, source: Source, pasted: str | None) -> None:
        names = [name for picture in self._wanted for name in picture.names]
        try:
            found = read_list(pasted or source, self.spec, names, self.limits)
        except Unreadable as error:
            # A list that was named on purpose is too much to do without. In a folder, a file
            # whose very shape is in question may be no list at all.
            is_in_doubt = isinstance(error, AmbiguousColumns | AmbiguousSeparator)
            if isinstance(error, Question) and not (source.in_folder and is_in_doubt):
                raise InputError.about(error.option, error.about(source.name)) from None
            self.notes.append(left_out(source, error))
            return
        files = (source.name,)
        how = with_values(found.read_as, name=source.name)
        self.notes.append(Check("word_list", "pass", how, files=files))
        if found.skipped:
            message = _left_out_of(source.name, found.skipped)
            count = len(found.skipped)
            self.notes.append(Check("skipped_rows", "warn", message, files=files, count=count))
        self._captions |= found.captions
        self._add_words(found.entries, "words" if pasted else "files", source.name)

    def _add_words(self, entries: Sequence[ListEntry], field: str, file: str = "") -> None:
        for entry in entries:
            origin, key = _origin(entry, field, file), f"{field}/{entry.row}"
            name = " ".join(entry.faces[0].splitlines())
            try:
                parts = [written(text) for text in entry.faces]
                if len(parts) > 1 and max(map(len, parts)) > 1:
                    raise Unreadable(
                        tr("{name} has an emoji and words in one cell. Keep one of the two.")
                    )
                if "/" in name and isinstance(first := parts[0][0], LibraryPicture):
                    name = first.name  # and not its art id
                self.words.append(Candidate(name, origin, sum(parts, ()), key))
            except Unreadable as error:
                problem = InputProblem(field, error.about(origin))
                self.words.append(Candidate(name, origin, (), key, problem=problem))

    def _caption_faces(self, caption: str) -> tuple[Draft, ...]:
        """Under a picture, an emoji is part of the name, as in "Mia ❤️"."""
        return (drawable(caption),) if self.spec.faces == "together" else written(caption)[-1:]

    def _captions_from_files(self, pictures: Sequence[WantedPicture]) -> Iterator[str]:
        """For `captions`: as a person would write them. A camera's name gives none."""
        if self.spec.captions:
            yield from told_apart([name_from_file(printable(each.stem)) for each in pictures])

    def _captioned(self, wanted: WantedPicture, picture: Picture, from_file: str) -> Candidate:
        source, options = wanted.source, wanted.options
        name = printable(options.name or wanted.stem)
        bare = Candidate(name, source.name, (), source.key, aliases=wanted.names)
        caption = options.caption or next(filter(None, map(self._captions.get, bare.aliases)), None)
        if isinstance(source, SavedSymbol):
            bare = replace(bare, keeps_faces=source.keeps_faces or options.caption is not None)
        if self.spec.faces == "together":
            if not caption and options.caption is None and not picture.face.em:
                caption = own_name(source, name if wanted.lesser_forms else options.name)
        elif not caption and self.spec.captions:
            if options.name or picture.face.art_id or picture.face.em:
                caption = name.replace("_", " ")  # As it was saved: no language changes the cards.
            elif not (isinstance(source, SavedSymbol) and source.symbol.faces[1:]):
                caption = from_file
        saved = renamed(source.symbol) if isinstance(source, SavedSymbol) else None
        try:
            first: Draft = picture
            if options.name and picture.face.em:  # A saved word's name is the word itself.
                first = written(options.name)[0]
            elif options.name or not saved:
                first = _named(picture, name)
            elif saved.faces[0].library_name:
                first = _named(picture, saved.faces[0].name, saved.faces[0].library_name)
                bare = replace(
                    bare, name=saved.name, origin=saved.name, library_name=saved.library_name
                )
            second = self._caption_faces(caption) if caption and caption.strip() else ()
            if saved and options.caption is None and not second:
                faces = first, *map(as_picture, saved.faces[1:])
                return replace(
                    bare, faces=faces, firsts=saved.firsts, illustrated=saved.illustrated
                )
            return replace(bare, faces=(first, *second))
        except Unreadable as error:
            # Translators: This stands as the {name} of other messages.
            what = tr(
                "The caption “{caption}” of {file}", caption=caption or name, file=bare.origin
            )
            return replace(bare, problem=InputProblem("files", error.about(what)))


def read_list(
    given: Source | str, spec: SymbolOptions, pictures: Sequence[str], limits: Limits
) -> WordList:
    """A file or pasted text. `pictures` are the names that it may give captions."""
    from generator.inputs.documents.captions import with_note_on_pictures, words_of
    from generator.inputs.words.read_list import read_word_list  # slow to import

    if isinstance(given, Source) and (document := open_document(given, limits)):

        def read(table: Table, header: HeaderOption) -> WordList:
            header = header if spec.header == "auto" else spec.header
            separator = "none" if document.pictures else spec.separator
            return read_word_list(
                table, spec.columns, header, limits, (), separator, True, things_named
            )

        return words_of(document, read, bool(spec.columns))
    data = given if isinstance(given, str) else given.read(limits.max_list_bytes + 1)
    among_pairs = sum(len(faces) == 2 for faces in spec.entries) * 2 > len(spec.entries)
    table = read_table(data, limits, spec.encoding)
    found = read_word_list(
        table,
        spec.columns,
        spec.header,
        limits,
        pictures,
        spec.separator,
        among_pairs,
        things_named,
    )
    return found if isinstance(data, str) else with_note_on_pictures(found, data)


def in_sequence(
    candidates: Sequence[Candidate], sequence: Sequence[str]
) -> tuple[list[Candidate], list[Check]]:
    """Those that `sequence` names come first. A picture that is split brings its parts."""
    rank = {name: place for place, name in enumerate(dict.fromkeys(sequence))}
    unused = dict(rank)

    def rank_of(candidate: Candidate) -> int:
        own = candidate.key, *candidate.aliases
        names = [n for n in (*own, *(each.rpartition("/")[0] for each in own)) if n in rank]
        for name in names:
            unused.pop(name, None)
        return rank[names[0]] if names else len(rank)

    ordered = sorted(candidates, key=rank_of)
    # By place, since an upload's id must not reach the report.
    places = listed((place + 1 for place in unused.values()), most=20)
    message = tr(
        "In the order of the symbols, these places name none that is here: {places}.", places=places
    )
    return ordered, [Check("unused_choice", "warn", message, count=len(unused))] if unused else []


def _unread(source: Source) -> Candidate:
    return Candidate(source.stem, source.name, (), source.key)


def _named(picture: Picture, name: str, library_name: str = "") -> Picture:
    return replace(picture, face=replace(picture.face, name=name, library_name=library_name))


def _origin(entry: ListEntry, field: str, file: str) -> str:
    words, row = " / ".join(" ".join(face.split()) for face in entry.faces), str(entry.row)
    if field == "files":
        # Translators: This names a symbol inside other messages.
        return tr("“{words}” (row {row} of {file})", words=words, row=row, file=file)
    if field == "words":
        return tr("“{words}” (row {row} of the pasted list)", words=words, row=row)
    return quoted(words)


def _left_out_of(file: str, reasons: Sequence[str]) -> str:
    rest = len(reasons) - _MOST_SKIPPED
    more = trn("And {count} more.", "And {count} more.", rest) if rest > 0 else None
    # Translators: {reasons} is a whole sentence for each row.
    return tr(
        "Left out of {file}: {reasons}",
        file=file,
        reasons=sentences(*reasons[:_MOST_SKIPPED], more),
    )


def _library_candidates(spec: SymbolOptions) -> list[Candidate]:
    """Those that the option `symbols` calls for."""
    all_of = cache(partial(pack_candidates, language=spec.names_language))
    candidates = []
    for number, found in enumerate(look_up(spec.symbols), 1):
        if found.pack:
            candidate = all_of(found.pack)[found.place]
        else:
            [alone] = all_of(Pack("", "", "", 0, (found.entry,)))
            picture = LibraryPicture.of_library(found.entry.code, found.entry.name, found.style)
            # Translators: This names a symbol inside other messages.
            origin = tr("“{symbol}” from the library", symbol=alone.name)
            candidate = replace(alone, origin=origin, faces=(picture, *alone.faces[1:]))
        candidates.append(replace(candidate, key=f"symbols/{number}"))
    return named_once(candidates, spec)
