"""A deck that is made in the studio has one folder in decks/, from its first draft to its deletion.

deck.json    its title, its private key, and the uploads that its draft uses
draft.json   the draft, as the studio's scripts wrote it, and its revision
uploads.txt  every upload that was ever made for it
picture.svg  the draft's first card
used         touched at each use, from which its time runs

Its versions are jobs, whose `family` is its id. A browser owns it if owners/ has a file named after
the deck, in a folder named after the browser's token.
"""

import fcntl
import json
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from glob import glob
from pathlib import Path
from typing import Any

from generator.basics.storage import json_bytes, write_atomically
from worker.store.data_dir import DAMAGE, FORMAT, is_id, new_id, subfolder
from worker.store.jobs import Job


@dataclass(frozen=True)
class Record:
    key: str  # Whoever has it may own the deck too.
    title: str = ""
    names: list[str] = field(default_factory=list)  # of its first symbols
    uploads: list[str] = field(default_factory=list)
    has_draft: bool = False
    is_begun: bool = False  # Its draft holds more than a few taps.
    has_changes: bool = False  # since it was last made
    basis: str = ""  # the id of the version that its draft changes
    made_with: list[str] = field(default_factory=list)  # as the scripts call its symbols
    format: int = FORMAT

    @property
    def is_work(self) -> bool:
        return self.is_begun or bool(self.basis)


@dataclass(frozen=True)
class Draft:
    revision: int = 0
    content: dict[str, Any] | None = None


class Outdated(Exception):
    """Another tab or device has saved the draft meanwhile."""


class StudioDeck:
    """Once it is deleted, reading or writing it raises FileNotFoundError."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.id = folder, folder.name
        self.picture = folder / "picture.svg"

    def record(self) -> Record:
        return Record(**json.loads((self.folder / "deck.json").read_bytes()))

    def draft(self) -> Draft:
        return Draft(**json.loads((self.folder / "draft.json").read_bytes()))

    @property
    def used_at(self) -> float:
        return (self.folder / "used").stat().st_mtime

    def mark_used(self) -> None:
        (self.folder / "used").touch()

    def save(self, revision: int, content: dict[str, Any] | None, /, **record: Any) -> int:
        """Gives the new revision. `revision` is the one that this draft was changed from."""
        with self._locked():
            if revision != self.draft().revision:
                raise Outdated
            self._update(**record | {"has_draft": True})
            self._write("draft.json", Draft(revision + 1, content))
        self.mark_used()
        return revision + 1

    def note(self, **record: Any) -> None:
        with self._locked():
            self._update(**record)

    def drop_draft(self) -> None:
        with self._locked():
            self._update(uploads=[], has_draft=False, has_changes=False)
            self._write("draft.json", Draft(self.draft().revision + 1))
        self.picture.unlink(missing_ok=True)

    def copy_to(self, new: "StudioDeck") -> None:
        record = vars(self.record()) | {"key": new.record().key, "has_changes": True}
        new.note_uploads(self.record().uploads)
        new.save(0, self.draft().content, **record)
        with suppress(FileNotFoundError):
            shutil.copyfile(self.picture, new.picture)

    def mark_made(self, job: Job) -> None:
        """A version that was only rearranged leaves the draft's other changes waiting."""
        with self._locked():
            was = self.record()
            if job.made_as == job.id:
                self._update(basis=job.id, has_changes=False)
            elif not job.is_extract:
                follows = not was.has_draft or job.request["before"] == was.basis
                self._update(basis=job.id if follows else was.basis)
        self.mark_used()

    def note_uploads(self, ids: Iterable[str]) -> None:
        with (self.folder / "uploads.txt").open("a") as file:
            file.write("".join(f"{each}\n" for each in ids if is_id(each)))

    def all_uploads(self) -> set[str]:
        return {*(self.folder / "uploads.txt").read_text().split(), *self.record().uploads}

    def _update(self, **changes: Any) -> None:
        self._write("deck.json", replace(self.record(), **changes))

    def _write(self, name: str, content: Record | Draft) -> None:
        write_atomically(self.folder / name, json.dumps(vars(content)).encode())

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with (self.folder / "lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            try:
                yield
            finally:
                fcntl.flock(lock, fcntl.LOCK_UN)  # Closing would not do if a fork has a copy.


class StudioDecks:
    """An `owner` is the digest of a browser's token."""

    def __init__(self, data_dir: Path) -> None:
        self.folder = subfolder(data_dir, "decks")
        self.owners = subfolder(data_dir, "owners")

    def get(self, deck_id: str) -> StudioDeck | None:
        if is_id(deck_id) and (self.folder / deck_id).is_dir():
            return StudioDeck(self.folder / deck_id)
        return None

    def owned(self, deck_id: str, owner: str) -> StudioDeck | None:
        return self.get(deck_id) if self.has_owner(deck_id, owner) else None

    def has_owner(self, deck_id: str, owner: str) -> bool:
        return is_id(deck_id) and (self.owners / owner / deck_id).exists()

    def create(self, deck_id: str, owner: str) -> StudioDeck | None:
        """Or find it. None if it is somebody else's."""
        if not is_id(deck_id) or self.get(deck_id):
            return self.owned(deck_id, owner)
        new = self.folder / f"{new_id()}.new"
        try:
            new.mkdir()
            record = Record(secrets.token_hex(16))
            write_atomically(new / "deck.json", json_bytes(vars(record)))
            write_atomically(new / "draft.json", json_bytes(vars(Draft())))
            for name in "used", "uploads.txt":
                (new / name).touch()
            self.add_owner(deck_id, owner)
            with suppress(OSError):  # Another of its owner's tabs was quicker.
                new.rename(self.folder / deck_id)
        finally:
            shutil.rmtree(new, ignore_errors=True)
        return self.owned(deck_id, owner)

    def add_owner(self, deck_id: str, owner: str) -> None:
        (self.owners / owner).mkdir(exist_ok=True)
        (self.owners / owner / deck_id).touch()

    def owners_with(self, deck_id: str, owner: str) -> set[str]:
        """This one, and those with whom they share the deck."""
        if not self.has_owner(deck_id, owner):
            return {owner}
        return {each.name for each in self.owners.iterdir() if (each / deck_id).exists()}

    def owners_of_each(self, owner: str) -> dict[str, set[str]]:
        """`owners_with` for all of their decks, in one pass."""
        found = {deck.name: {owner} for deck in (self.owners / owner).glob("*")}
        # Unlike `Path.glob`, it passes over a folder that is tidied away meanwhile.
        for claim in map(Path, glob("*/*", root_dir=self.owners)):  # noqa: PTH207
            if claim.name in found:
                found[claim.name].add(claim.parent.name)
        return found

    def of(self, owner: str) -> list[StudioDeck]:
        found = (self.get(each.name) for each in (self.owners / owner).glob("*"))
        return [deck for deck in found if deck and _is_whole(deck)]

    def erase(self, deck_id: str) -> None:
        with suppress(FileNotFoundError):
            gone = (self.folder / deck_id).rename(self.folder / f"{deck_id}.erased")
            shutil.rmtree(gone, ignore_errors=True)

    def disown(self, deck_id: str, owners: Iterable[str]) -> None:
        for owner in owners:
            (self.owners / owner / deck_id).unlink(missing_ok=True)


def _is_whole(deck: StudioDeck) -> bool:
    try:
        return bool(deck.record() and deck.used_at)
    except (OSError, *DAMAGE):
        return False
