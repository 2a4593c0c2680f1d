"""The `Service`, one for each application: it queues, finds and deletes decks for every route."""

import hashlib
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn, cast

from flask import Blueprint, abort, current_app
from werkzeug.exceptions import HTTPException

from generator.i18n import sentences, to_translate, tr, trn
from generator.options import DeckSpec
from generator.service_api import preflight
from webapp.common import clients
from webapp.common.model_download import ModelFetcher
from worker.problems import DISK_FULL
from worker.queue.broker import QueueUnavailable
from worker.queue.janitor import Janitor, workers_alive
from worker.sandbox.pool import Sandbox
from worker.settings import Settings
from worker.store.data_dir import DAMAGE, USUAL_DECK_BYTES
from worker.store.deleting import Deletion, delete_deck, plan_deletion
from worker.store.expiry import outdate_early_versions
from worker.store.fair_queue import FairQueue, lane_for
from worker.store.finished_deck import forget_designs
from worker.store.job_inputs import has_saved_deck, needs_earlier_symbols
from worker.store.jobs import NO_ORIGIN, Job, JobStore, Origin, State, token_digest
from worker.store.studio_decks import StudioDeck, StudioDecks
from worker.store.uploads import Upload, UploadStore

NO_SUCH_DECK = to_translate("There is no such deck. It may have been deleted; make it again.")
NOT_YOURS = to_translate(
    "Only the browser that made this deck can change or delete it. For a copy of your "
    "own, download its saved deck and add that in the studio."
)
NO_WORKER = to_translate("No worker is running, so no deck can be made just now.")
NO_QUEUE = to_translate("The job queue is not answering.")
STALLED = to_translate("Decks are waiting, but no worker is getting on with them.")
_QUEUE_FRESH_SECONDS = 0.5
_SHARES_OF_THE_QUEUE = {"client": 0.2, "address": 0.5}
MOST_WAITING_FOR_A_PDF = 64


class _InsufficientStorage(HTTPException):
    code = 507


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.jobs = JobStore(settings.data_dir)
        self.decks = StudioDecks(settings.data_dir)
        self.uploads = UploadStore(settings.data_dir)
        self.janitor = Janitor(settings, is_worker=False)
        self.queue = self.janitor.queue
        self.waiting_places = threading.BoundedSemaphore(MOST_WAITING_FOR_A_PDF)
        self.models = ModelFetcher()
        self.on_erasing: list[Callable[[set[str]], None]] = []  # Each is told the decks' ids.
        self.worker_expected_within = 0.0
        self._started = time.monotonic()
        self._submitting = threading.Lock()
        self._fair_queue: tuple[float, FairQueue] | None = None
        self.sandbox = Sandbox(settings)
        self.janitor.resting.append(self.sandbox.rest)

    def require_disk(self, more_bytes: int) -> None:
        if not self.janitor.disk.let_in(more_bytes):
            raise _InsufficientStorage(DISK_FULL)

    def refuse_more_files(self) -> NoReturn:
        message = trn(
            "There is more than {count} file. Send only those you need.",
            "There are more than {count} files. Send only those you need.",
            self.settings.max_files,
        )
        abort(413, message)

    def share_of_the_queue(self, who: str) -> int:
        return max(2, int(self.settings.max_queue * _SHARES_OF_THE_QUEUE[who]))

    def require_place(self) -> FairQueue:
        queue, most = FairQueue(self.jobs), self.settings.max_queue
        if len(queue.entries) >= most:
            message = trn(
                "{count} deck is waiting to be made already. Try again in a minute.",
                "{count} decks are waiting to be made already. Try again in a minute.",
                most,
            )
            abort(429, message)
        for who, mine in ("client", clients.client()), ("address", clients.address()):
            share = self.share_of_the_queue(who)
            if sum(getattr(each.ticket, who) == mine for each in queue.entries) >= share:
                message = tr(
                    "{count} of your decks are waiting already. Let some finish first.", count=share
                )
                abort(429, message)
        return queue

    def submit(
        self, spec: DeckSpec, uploads: Sequence[Upload], token: str, origin: Origin = NO_ORIGIN
    ) -> Job:
        symbols = [each for each in uploads if spec.back_picture not in (each.id, each.name)]
        count = None if spec.pictures or spec.split else _count_of_pictures(symbols)
        # A saved deck's options count in every check, and only the worker opens it.
        is_saved = has_saved_deck(uploads) or needs_earlier_symbols(origin.before, spec, uploads)
        cards = None
        if not is_saved:
            spec.require_on_sale(origin.before.spec if origin.before else None)
            cards = preflight(spec, self.settings.limits, bool(symbols), count)
        if len(uploads) > self.settings.max_files:
            self.refuse_more_files()
        lane = lane_for(spec, cards, uploads)
        self.require_disk(USUAL_DECK_BYTES)
        deck = self.claim(origin.family, token) if origin.family else None
        with self._submitting:
            ticket = self.require_place().ticket_for(lane, clients.address(), clients.client())
            job = self.jobs.create(spec, uploads, token, origin, ticket)
            self._fair_queue = None
        try:
            self.queue.send(job.id, lane)
        except (QueueUnavailable, OSError) as error:
            self.jobs.erase(job)
            if isinstance(error, OSError):
                raise
            abort(503, sentences(NO_QUEUE, tr("No deck was started; try again shortly.")))
        if deck:
            deck.mark_made(job)
            outdate_early_versions(self.versions(deck.id, token_digest(token)))
        return job

    def claim(self, deck_id: str, token: str) -> StudioDeck:
        """This browser's deck, which is begun if there is none."""
        first = self.jobs.get(deck_id)  # A deck that had no draft is called after its first job.
        is_free = not first or first.is_owner(token)
        deck = is_free and self.decks.create(deck_id, token_digest(token))
        return deck or abort(403, NOT_YOURS)

    def versions(self, deck_id: str, owner: str) -> list[Job]:
        """The earliest first."""
        owners = self.decks.owners_with(deck_id, owner)
        return self.jobs.made_by(owners, deck_id)

    def versions_of_each(self, owner: str) -> dict[str, list[Job]]:
        """`versions` for all of their decks, in one pass."""
        owners = self.decks.owners_of_each(owner)
        found: dict[str, list[Job]] = {deck_id: [] for deck_id in owners}
        for job in self.jobs.made_by({owner}.union(*owners.values())):
            with suppress(OSError, *DAMAGE):
                if job.maker in owners.get(job.family, {owner}):
                    found.setdefault(job.family, []).append(job)
        return found

    def plan_deletion(self, deck_id: str, owner: str) -> Deletion:
        return plan_deletion(deck_id, owner, self.jobs, self.decks)

    def job(self, deck_id: str) -> Job:
        job = self.jobs.get(deck_id) or abort(404, NO_SUCH_DECK)
        try:
            job.state(), job.request["options"]
        except DAMAGE:
            self.jobs.note_damage(job)
            abort(404, tr("This deck’s record is damaged. Make it again."))
        return job

    def delete(self, deletion: Deletion, last: str = "") -> None:
        delete_deck(deletion, self.jobs, self.decks, self.uploads, last)
        forget_designs()
        for forget in self.on_erasing:
            forget({version.id for version in deletion.versions})

    def no_worker(self) -> bool:
        """One that starts with the server needs a few seconds."""
        starting = time.monotonic() - self._started < self.worker_expected_within
        return not starting and not workers_alive(self.settings.data_dir)

    def _recent_queue(self) -> FairQueue:
        """A school class asks after its decks many times a second."""
        kept = self._fair_queue
        if not kept or time.monotonic() - kept[0] > _QUEUE_FRESH_SECONDS:
            kept = self._fair_queue = time.monotonic(), FairQueue(self.jobs)
        return kept[1]

    def place_of(self, job: Job, state: State) -> int | None:
        return self._recent_queue().place_of(job) or 1 if state.state == "queued" else None

    def waiting_notice(self, job: Job, state: State) -> str | None:
        if state.ended:
            return None
        if self.no_worker():
            return sentences(
                NO_WORKER, tr("Your deck is saved, and will be made as soon as one starts.")
            )
        return STALLED if self._recent_queue().is_stalled(job.ticket().lane) else None


def service() -> Service:
    return cast(Service, current_app.extensions["onematch"])


def feature_blueprint(name: str) -> Blueprint:
    """For the pages of webapp/`name`, with its own templates and static files."""
    return Blueprint(name, f"webapp.{name}", "static", f"/static/{name}", "templates")


def finished_job(deck_id: str) -> Job:
    job = service().job(deck_id)
    if job.state().state != "done":
        abort(404, tr("This deck is not finished."))
    return job


def _count_of_pictures(uploads: Sequence[Upload]) -> int | None:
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
