"""Read a person's own pictures and word lists into candidates."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from generator.errors import InputError, Problem
from generator.findings import Check
from generator.limits import Limits
from generator.picture_options import PictureOptions
from generator.spec import DeckSpec
from generator.symbols.candidates import Candidate, Draft, written
from generator.symbols.inventory import Inventory, left_out
from generator.symbols.pictures.reader import Blank, Picture, Resolution, Wishes, read_picture
from generator.symbols.sources import Source, Unreadable
from generator.symbols.words.model import AmbiguousColumns, WordList
from generator.symbols.words.wordlist import read_word_list
from generator.tables.reader import TableError, read_table

PASTED = "The pasted list"


class OwnSymbols:
    """The word lists are read at once. Pictures wait until it is known how large they print."""

    def __init__(self, spec: DeckSpec, inventory: Inventory, limits: Limits) -> None:
        self.spec, self.limits = spec, limits
        self.sources = inventory.pictures
        self.notes = list(inventory.notes)
        self.words: list[Candidate] = []
        self.unprintable: list[tuple[Candidate, Problem]] = []
        self._captions: dict[str, str] = {}
        self._options = _options_by_picture(spec, self.sources)
        for source in inventory.lists:
            self._read_list(source, None)
        if spec.words:
            self._read_list(Source(Path(), PASTED), spec.words)

    def _read_list(self, source: Source, pasted: str | None) -> None:
        names = [picture.name for picture in self.sources]
        try:
            table = read_table(pasted or source.read(self.limits.max_list_bytes + 1), self.limits)
            found = read_word_list(table, self.spec.columns, self.spec.header, self.limits, names)
        except (TableError, Unreadable) as error:
            # A list that was named on purpose is too much to do without.
            if not source.in_folder and isinstance(error, AmbiguousColumns):
                raise InputError.about("columns", f"{source.name} {error}") from None
            self.notes.append(left_out(source, error))
            return
        files = (source.name,)
        self.notes.append(Check("word_list", "pass", f"{source.name} {found.how}", files=files))
        if found.skipped:
            message = f"Left out of {source.name}: {' '.join(found.skipped[:20])}"
            more = f" And {len(found.skipped) - 20} more." * (len(found.skipped) > 20)
            self.notes.append(Check("skipped_rows", "warn", message + more, files=files))
        self._captions |= found.captions
        self._add_words(found, "the pasted list" if pasted else source.name)

    def _add_words(self, found: WordList, where: str) -> None:
        for entry in found.entries:
            label = " / ".join(" ".join(face.split()) for face in entry.faces)
            origin = f"“{label}” (row {entry.row} of {where})"
            name = " ".join(entry.faces[0].splitlines())
            try:
                parts = [written(text) for text in entry.faces]
                if len(parts) > 1 and max(map(len, parts)) > 1:
                    raise Unreadable("has an emoji and words in one cell. Keep one of the two.")
                self.words.append(Candidate(name, origin, sum(parts, ())))
            except Unreadable as error:
                # Only a fault if the deck comes to need this row.
                self.words.append(Candidate(name, origin, ()))
                field = "words" if where == "the pasted list" else "files"
                self.unprintable.append((self.words[-1], Problem(field, f"{origin} {error}")))

    def pictures(
        self, resolution: Resolution, on_progress: Callable[[float], None]
    ) -> tuple[list[Candidate], list[Check]]:
        def read(index: int) -> Picture | Check:
            source, options = self.sources[index], self._options[index]
            wishes = Wishes(
                options.treatment or self.spec.treatment, self.spec.photo_shape, options.crop
            )
            try:
                name = options.name or source.stem
                return read_picture(name, source.read(), wishes, resolution, self.limits)
            except Unreadable as error:
                return left_out(
                    source, error, "blank" if isinstance(error, Blank) else "unreadable"
                )

        candidates, notes = [], []
        pool = ThreadPoolExecutor(_threads(self.sources))
        try:
            for index, picture in enumerate(pool.map(read, range(len(self.sources)))):
                on_progress((index + 1) / len(self.sources))
                if isinstance(picture, Check):
                    notes.append(picture)
                else:
                    candidates.append(self._captioned(index, picture))
        finally:
            pool.shutdown(cancel_futures=True)
        return candidates, notes

    def _captioned(self, index: int, picture: Picture) -> Candidate:
        source, name = self.sources[index], picture.face.name
        caption = self._options[index].caption or self._captions.get(source.name)
        if not caption and self.spec.captions:
            caption = name.replace("_", " ")
        faces: tuple[Draft, ...] = (picture,)
        try:
            faces += written(caption)[-1:] if caption and caption.strip() else ()
        except Unreadable as error:
            candidate = Candidate(name, source.name, ())
            problem = Problem("files", f"The caption “{caption}” of {source.name} {error}")
            self.unprintable.append((candidate, problem))
            return candidate
        return Candidate(name, source.name, faces)


def _options_by_picture(spec: DeckSpec, sources: Sequence[Source]) -> list[PictureOptions]:
    """A key is an upload's id, a picture's position from 1, or a file name that occurs once."""
    index_of = {source.name: index for index, source in enumerate(sources)}
    repeated = {name for name, count in Counter(s.name for s in sources).items() if count > 1}
    index_of |= {str(index + 1): index for index in range(len(sources))}
    index_of |= {source.key: index for index, source in enumerate(sources) if source.key}
    options = [PictureOptions()] * len(sources)
    for key, chosen in spec.pictures.items():
        if key in repeated or key not in index_of:
            what = "names several pictures" if key in repeated else "names no picture"
            advice = f"Use a position from 1 to {len(sources)}." if sources else "Remove it."
            raise InputError.about("pictures", f"“{key}” {what}. {advice}")
        options[index_of[key]] = chosen
    return options


def _threads(sources: Sequence[Source]) -> int:
    """Every core for slow formats. For JPEG, the cores' twins add CPU time but little speed."""
    if sum(source.size for source in sources) < 50_000 * len(sources):
        return 1  # These are done sooner than threads can agree on who runs.
    cores = min(os.cpu_count() or 1, 8)
    jpeg = all(source.name.lower().endswith((".jpg", ".jpeg")) for source in sources)
    return max(1, cores // 2) if jpeg else cores
