"""How long things are kept, and erasing them when that time is up."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

from generator.service_api import OUTPUTS
from worker.logs import log
from worker.settings import Settings
from worker.store.data_dir import DAMAGE, is_id
from worker.store.deleting import delete_deck, is_being_deleted, plan_deletion
from worker.store.jobs import Job, JobStore
from worker.store.studio_decks import StudioDeck, StudioDecks
from worker.store.uploads import UploadStore

VERSIONS_RENEWED = 3
_DEBRIS_SECONDS = 3600  # Nothing is half-made for this long unless its process died.
_OUTDATED = "outdated"  # a file in the folder of a job that later versions have replaced


def age(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except OSError:
        return float("inf")


def deck_expires(deck: StudioDeck, settings: Settings) -> float:
    hours = settings.studio_hours if deck.record().is_work else settings.keep_hours
    return deck.used_at + 3600 * hours


def job_expires(job: Job, decks: StudioDecks, settings: Settings) -> float:
    """A version that the studio made lasts as long as its deck. Any other has its own date."""
    created = float(job.request["created"])
    if not job.request.get("is_kept_with_deck"):
        return created + 3600 * settings.keep_hours
    return max(created, _last_renewed(job, decks)) + 3600 * settings.studio_hours


def _last_renewed(job: Job, decks: StudioDecks) -> float:
    with suppress(FileNotFoundError):
        return (job.folder / _OUTDATED).stat().st_mtime
    with suppress(FileNotFoundError):
        if deck := decks.get(job.family):
            return deck.used_at
    return 0


def outdate_early_versions(versions: list[Job]) -> None:
    """They keep the date that they were promised, but using the deck no longer renews them."""
    with suppress(OSError, *DAMAGE):
        whole = [job for job in versions if not job.is_extract and job.state().state == "done"]
        for job in versions[:-1]:
            if job not in whole[-VERSIONS_RENEWED:] and job.state().ended:
                with suppress(FileExistsError):
                    (job.folder / _OUTDATED).touch(exist_ok=False)


def erase_expired(settings: Settings) -> None:
    """No fault in one record stops the rest."""
    jobs, decks = JobStore(settings.data_dir), StudioDecks(settings.data_dir)
    uploads = UploadStore(settings.data_dir)
    _erase_jobs(jobs, decks, uploads, settings)
    in_drafts = _erase_decks(decks, settings)
    for folder in uploads.folder.iterdir():
        record = folder / "upload.json"
        if record.exists():
            is_unused = in_drafts is not None and folder.name not in in_drafts
            is_over = is_unused and age(record) > 3600 * settings.keep_hours
        else:
            is_over = min(age(folder), age(folder / "content")) > _DEBRIS_SECONDS
        if is_over:
            shutil.rmtree(folder, ignore_errors=True)
    for note in (*(settings.data_dir / "workers").glob("*"), *jobs.damaged.iterdir()):
        if age(note) > _DEBRIS_SECONDS:
            note.unlink(missing_ok=True)


def _erase_jobs(
    jobs: JobStore, decks: StudioDecks, uploads: UploadStore, settings: Settings
) -> None:
    jobs.finish_erasing()
    for folder in jobs.folder.iterdir():
        try:
            if not is_id(folder.name):
                if age(folder) > _DEBRIS_SECONDS:
                    shutil.rmtree(folder, ignore_errors=True)
            elif is_being_deleted(job := Job(folder)):  # Its process may have died.
                deletion = plan_deletion(job.family, job.maker, jobs, decks)
                delete_deck(deletion, jobs, decks, uploads, job.id)
            elif _has_expired(job, jobs, decks, settings):
                jobs.erase(job)
                log.info("job=%s expired", job.id)
            elif job.request.get("is_kept_with_deck"):
                _erase_files_made_on_request(job, 3600 * settings.keep_hours)
        except (OSError, *DAMAGE):
            if folder.exists():
                jobs.note_damage(Job(folder))


def _has_expired(job: Job, jobs: JobStore, decks: StudioDecks, settings: Settings) -> bool:
    try:
        job.state()
        return time.time() > job_expires(job, decks, settings)
    except (FileNotFoundError, *DAMAGE):
        if job.folder.exists():
            jobs.note_damage(job)
        # Its folder of uploads is written once, when the job is made.
        made = job.folder / "uploads"
        return age(made if made.exists() else job.folder) > 3600 * settings.keep_hours


def _erase_files_made_on_request(job: Job, after_seconds: float) -> None:
    """Pictures of its cards, its ZIPs and the like are made again if they are asked for again."""
    if age(job.folder / "state.json") > after_seconds and job.state().state == "done":
        for path in (job.folder / "files").iterdir():
            is_built = path.name in OUTPUTS and OUTPUTS[path.name].made != "on request"
            if not is_built and age(path) > after_seconds:
                path.unlink(missing_ok=True)


def _erase_decks(decks: StudioDecks, settings: Settings) -> set[str] | None:
    """Gives the uploads that the remaining drafts use, or None if a passing fault hides some."""
    in_drafts, is_known = set[str](), True
    for folder in decks.folder.iterdir():
        try:
            if not is_id(folder.name):
                if folder.suffix == ".erased" or age(folder) > _DEBRIS_SECONDS:
                    shutil.rmtree(folder, ignore_errors=True)
            elif time.time() > deck_expires(deck := StudioDeck(folder), settings):
                decks.erase(deck.id)
            else:
                in_drafts.update(deck.record().uploads)
        except (FileNotFoundError, *DAMAGE):
            if age(folder) > 3600 * settings.studio_hours:
                shutil.rmtree(folder, ignore_errors=True)
        except OSError:
            is_known = False
    for owner in decks.owners.iterdir():
        with suppress(OSError):  # It fails while they own anything.
            for mark in owner.iterdir():
                if not decks.get(mark.name) and age(mark) > _DEBRIS_SECONDS:
                    mark.unlink()
            if age(owner) > _DEBRIS_SECONDS:
                owner.rmdir()
    return in_drafts if is_known else None
