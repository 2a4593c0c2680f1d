"""What the pages and the API both do with decks."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import cast

from flask import abort, current_app, request
from werkzeug.datastructures import FileStorage

from generator.errors import InputError
from generator.preflight import preflight
from generator.spec import DeckSpec
from generator.symbols.sources import is_clutter, tidy_name
from worker.jobs import Job, JobStore, State
from worker.outputs import forget_designs
from worker.queue import Queue, QueueUnavailable
from worker.sandbox import Sandbox
from worker.settings import Settings
from worker.uploads import Upload, UploadStore

OWNER_COOKIE = "onematch_owner"
NO_SUCH_DECK = "There is no such deck. It may have been deleted; make it again."


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.jobs = JobStore(settings.data_dir)
        self.uploads = UploadStore(settings.data_dir)
        self.queue = Queue(settings)
        # Apart, so that a hundred photos coming in do not hold up the preview. Their waiting
        # places together are well under the server's threads, so they cannot starve the site.
        self.previews = Sandbox(settings, processes=1, waiting=4)
        self.thumbnails = Sandbox(settings, processes=2, waiting=6)

    def keep(self, files: Iterable[FileStorage]) -> list[Upload]:
        # A file field with nothing chosen arrives as a part with no name.
        named = ((tidy_name(file.filename), file) for file in files if file.filename)
        return [self.uploads.add(name, file.stream) for name, file in named if not is_clutter(name)]

    def submit(self, spec: DeckSpec, uploads: Sequence[Upload], token: str) -> Job:
        symbols = [
            upload for upload in uploads if spec.back_picture not in (upload.id, upload.name)
        ]
        count = None if spec.pictures else _plain_count(symbols)
        preflight(spec, self.settings.limits, bool(symbols), count)
        job = self.jobs.create(spec, uploads, token)
        try:
            self.queue.send(job.id)
        except QueueUnavailable:
            self.jobs.erase(job)
            abort(503, "The job queue is not answering, so no deck was started. Try again shortly.")
        return job

    def job(self, deck_id: str) -> Job:
        return self.jobs.get(deck_id) or abort(404, NO_SUCH_DECK)

    def erase(self, job: Job) -> None:
        """Laying out again makes a new deck each time, and all of them hold the photos."""
        for version in self.jobs.versions_of(job):
            with suppress(FileNotFoundError):
                uploads = version.uploads
                self.jobs.erase(version)
                for upload in uploads:
                    self.uploads.erase(upload.id)
        forget_designs()

    def waiting_notice(self, state: State) -> str | None:
        return None


def service() -> Service:
    return cast(Service, current_app.extensions["onematch"])


def new_token() -> str:
    return secrets.token_urlsafe(24)


def presented_token() -> str:
    if request.authorization and request.authorization.type == "bearer":
        return request.authorization.token or ""
    return request.cookies.get(OWNER_COOKIE, "")


def require_owner(job: Job) -> None:
    if not presented_token():
        abort(
            401, "Only a deck's owner may do that. Send its token as Authorization: Bearer TOKEN."
        )
    if not job.is_owner(presented_token()):
        abort(403, "Only a deck's owner may do that, and this is not the owner's token.")


def single_values(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    values: dict[str, str] = {}
    for name, value in pairs:
        if values.setdefault(name, value) != value:
            raise InputError.about(name, "It is given twice, with different values. Give it once.")
    return values


def _plain_count(uploads: Sequence[Upload]) -> int | None:
    """How many symbols these are, if they all look like whole, different PNG or JPEG files.

    That lets "too few" be said at once. Anything less plain is for the worker to judge.
    """
    seen = set()
    for upload in uploads:
        with upload.path.open("rb") as file:
            head = file.read(4096)
            size = file.seek(0, 2)
            file.seek(max(0, size - 4096))
            tail = file.read()
        png = head.startswith(b"\x89PNG") and tail[-8:-4] == b"IEND"
        if not (png or (head.startswith(b"\xff\xd8") and tail.endswith(b"\xff\xd9"))):
            return None
        seen.add(hashlib.sha256(head + tail).digest())
    return len(uploads) if len(seen) == len(uploads) else None
