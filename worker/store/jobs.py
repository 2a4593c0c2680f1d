"""A job is a folder, and that folder is the truth: the queue carries only its id.

request.json   what was asked for; never changes
state.json     how far it is
uploads/       its own links to the uploaded files
files/         the deck's files
wordings.json  the recipes of its error or its report, to show them in a reader's language
before         until it is built, the saved deck of the version that it changes
lock           held by the process that is building it
reserve        a little room, given up to record a failure when the disk is full

While it is unfinished it also has its `Ticket` in active/, touched whenever it is queued.
"""

import fcntl
import hashlib
import hmac
import json
import shutil
import time
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal, TypeVar

from generator.basics.storage import json_bytes, write_atomically
from generator.i18n import recipes_in, with_recipes
from generator.options import DeckSpec
from worker.logs import log
from worker.problems import Problem
from worker.store.data_dir import DAMAGE, FORMAT, is_id, new_id, subfolder
from worker.store.uploads import Upload, link_or_copy

Data = TypeVar("Data")

_RESERVE_BYTES = 16_384


@dataclass(frozen=True)
class State:
    state: Literal["queued", "running", "done", "failed"] = "queued"
    stage: str = ""
    progress: float = 0
    files: list[str] = field(default_factory=list)
    error: dict[str, Any] | None = None
    attempts: int = 0
    started: float = 0

    @property
    def ended(self) -> bool:
        return self.state in ("done", "failed")


@dataclass(frozen=True)
class Origin:
    before: "Job | None" = None  # the version that is being changed
    deck_id: str = ""  # of its `StudioDeck`, if the studio makes it and not a deck's own page
    is_extract: bool = False  # It goes with its deck, but does not stand for it.

    @property
    def family(self) -> str:
        return self.deck_id or (self.before.family if self.before else "")


NO_ORIGIN = Origin()
Lane = Literal["short", "long"]
LANES: tuple[Lane, ...] = "short", "long"


@dataclass(frozen=True)
class Ticket:
    """A job's standing among the unfinished ones."""

    lane: Lane = "short"
    address: str = ""  # digests, of the sender's address and of that with their browser
    client: str = ""
    turn: int = 0
    issued: float = 0


NO_TICKET = Ticket()


class Job:
    """Once a job is deleted, reading or writing it raises FileNotFoundError."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.id = folder.name
        self.marker = folder.parent.with_name("active") / self.id

    @cached_property
    def request(self) -> dict[str, Any]:
        return dict(json.loads((self.folder / "request.json").read_bytes()))

    @property
    def spec(self) -> DeckSpec:
        return DeckSpec.model_validate(self.request["options"])

    @property
    def uploads(self) -> list[Upload]:
        def own_link(upload_id: str, name: str) -> Upload:
            # What the studio has worked out about a photo lies beside the first link, if it lasts.
            first = self.folder.parent.with_name("uploads") / upload_id
            path = self.folder / "uploads" / upload_id
            return Upload(upload_id, name, path, first if first.is_dir() else None)

        return [own_link(upload["id"], upload["name"]) for upload in self.request["uploads"]]

    @property
    def family(self) -> str:
        """The id of its deck: that of a `StudioDeck`, or else of its first version."""
        return str(self.request.get("family", self.id))

    @property
    def made_as(self) -> str:
        """The id of the version with these symbols and choices, before any was rearranged."""
        return str(self.request.get("made_as", self.id))

    @property
    def is_extract(self) -> bool:
        return bool(self.request.get("is_extract") or self.request["options"].get("only_cards"))

    @property
    def maker(self) -> str:
        """The digest of its token."""
        return str(self.request["token_sha256"])

    @property
    def before(self) -> Path:
        return self.folder / "before"

    def is_owner(self, token: str) -> bool:
        """Its maker is, and so is a browser with which they have shared its deck."""
        asker, owners = token_digest(token), self.folder.parent.with_name("owners")
        return hmac.compare_digest(asker, self.maker) or all(
            (owners / each / self.family).exists() for each in (asker, self.maker)
        )

    def state(self) -> State:
        state = State(**json.loads((self.folder / "state.json").read_bytes()))
        if state.state == "done":  # Format 2 could leave the error of a false time-out beside it.
            return replace(state, error=None)
        return self.reworded(state) if state.error else state

    def keep_wordings(self, data: object) -> None:
        write_atomically(self.folder / "wordings.json", json_bytes(recipes_in(data)))

    def reworded(self, data: Data) -> Data:
        """In the language in force. A job of format 1 has its texts in English only."""
        try:
            return with_recipes(data, json.loads((self.folder / "wordings.json").read_bytes()))
        except FileNotFoundError:
            return data

    def update(self, **changes: Any) -> None:
        """A job that has ended stays as it ended."""
        if (state := self.state()).ended:
            return
        state = replace(state, **changes)
        write_atomically(self.folder / "state.json", json_bytes(asdict(state)))
        if state.ended:
            self.marker.unlink(missing_ok=True)
            (self.folder / "reserve").unlink(missing_ok=True)
            self.before.unlink(missing_ok=True)

    def fail(self, error: Problem, files: Mapping[str, bytes] | None = None) -> None:
        """End the job with this problem document, and with no files but these."""
        for path in (self.folder / "reserve", *(self.folder / "files").iterdir()):
            path.unlink(missing_ok=True)
        for name, content in (files or {}).items():
            write_atomically(self.file(name), content)
        with suppress(OSError):  # A full disk leaves room for the state alone.
            self.keep_wordings(error.model_dump())
        self.update(state="failed", stage="", files=list(files or ()), error=error.model_dump())
        # Not the detail, which holds people's file names and words.
        log.info("job=%s failed status=%s", self.id, error.status)

    def ticket(self) -> Ticket:
        try:
            return Ticket(**json.loads(self.marker.read_bytes()))
        except (FileNotFoundError, *DAMAGE):  # Format 1 left it empty.
            return NO_TICKET

    def make_long(self) -> None:
        write_atomically(self.marker, json_bytes(asdict(replace(self.ticket(), lane="long"))))

    def mark_sent(self) -> None:
        self.marker.touch()

    @property
    def sent_at(self) -> float:
        try:
            return self.marker.stat().st_mtime
        except FileNotFoundError:  # It has just ended.
            return time.time()

    def file(self, name: str) -> Path:
        return self.folder / "files" / name

    @contextmanager
    def claim(self) -> Iterator[bool]:
        """Whether this process has the job to itself. The system frees a dead holder's claim."""
        with (self.folder / "lock").open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                yield False
                return
            try:
                yield True
            finally:
                fcntl.flock(lock, fcntl.LOCK_UN)  # Closing would not do if a fork has a copy.


class JobStore:
    def __init__(self, data_dir: Path) -> None:
        self.folder = subfolder(data_dir, "jobs")
        self.active = subfolder(data_dir, "active")
        self.lanes = subfolder(data_dir, "lanes")
        self.damaged = subfolder(data_dir, "damaged")

    def create(
        self,
        spec: DeckSpec,
        uploads: Sequence[Upload],
        token: str,
        origin: Origin = NO_ORIGIN,
        ticket: Ticket = NO_TICKET,
    ) -> Job:
        job_id = new_id()
        draft = self.folder / f"{job_id}.new"
        request = {
            "format": FORMAT,
            "created": time.time(),
            "token_sha256": token_digest(token),
            "options": spec.model_dump(mode="json", exclude_unset=True),
            "uploads": [{"id": upload.id, "name": upload.name} for upload in uploads],
            "family": origin.family or job_id,
            "is_kept_with_deck": bool(origin.family),
            "is_extract": origin.is_extract,
            "before": origin.before and origin.before.id,
            "made_as": origin.before.made_as if origin.before and not origin.deck_id else job_id,
        }
        try:
            (draft / "uploads").mkdir(parents=True)
            (draft / "files").mkdir()
            for upload in set(uploads):
                link_or_copy(upload.path, draft / "uploads" / upload.id)
            if origin.before:
                with suppress(FileNotFoundError):  # It failed, or has just expired.
                    link_or_copy(origin.before.file("deck.onematch"), draft / "before")
            write_atomically(draft / "request.json", json_bytes(request))
            write_atomically(draft / "state.json", json_bytes(asdict(State())))
            (draft / "reserve").write_bytes(bytes(_RESERVE_BYTES))
            # First, so that no job ever exists unwatched.
            (self.active / job_id).write_bytes(json_bytes(asdict(ticket)))
            return Job(draft.rename(self.folder / job_id))
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def get(self, job_id: str) -> Job | None:
        if is_id(job_id) and (self.folder / job_id).is_dir():
            return Job(self.folder / job_id)
        return None

    def all(self) -> Iterator[Job]:
        return (Job(folder) for folder in self.folder.iterdir() if is_id(folder.name))

    def made_by(self, makers: Container[str], family: str = "") -> list[Job]:
        """The earliest first. With a `family`, only the versions of that deck."""
        found = []
        for job in self.all():
            with suppress(OSError, *DAMAGE):
                maker, its_family, created = _heading_of(job.folder)
                if maker in makers and family in ("", its_family):
                    found.append((created, job))
        return [job for _, job in sorted(found, key=lambda pair: pair[0])]

    def unfinished(self) -> Iterator[tuple[Job, State]]:
        for marker in (each for each in self.active.iterdir() if is_id(each.name)):
            job = Job(self.folder / marker.name)
            try:
                if not (state := job.state()).ended:
                    yield job, state
                    continue
            except FileNotFoundError:
                if time.time() - job.sent_at < 60:  # It may be on the point of being made.
                    continue
            except DAMAGE:
                self.note_damage(job)
            marker.unlink(missing_ok=True)

    def note_damage(self, job: Job) -> None:
        """For the health check, whichever process finds it."""
        if not (note := self.damaged / job.id).exists():
            log.warning("job=%s has a damaged record", job.id)
        with suppress(OSError):
            note.touch()

    def erase(self, job: Job) -> None:
        # Renamed first: a worker in mid-build then fails at its next write, which cancels it.
        shutil.rmtree(job.folder.rename(self.folder / f"{job.id}.erased"), ignore_errors=True)
        job.marker.unlink(missing_ok=True)

    def finish_erasing(self) -> set[str]:
        """What is left where a process died in `erase`. Gives those jobs' ids."""
        folders = list(self.folder.glob("*.erased"))
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)
        return {folder.stem for folder in folders}


@lru_cache(maxsize=100_000)
def _heading_of(folder: Path) -> tuple[str, str, float]:
    job = Job(folder)
    return job.maker, job.family, float(job.request["created"])


def token_digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
