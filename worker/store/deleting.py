"""Delete a deck: its draft, its versions and its uploads, and no more.

Only a job's record makes it a version of a deck. How alike two decks are does not matter.
"""

from contextlib import suppress
from dataclasses import dataclass

from worker.store.data_dir import DAMAGE
from worker.store.jobs import Job, JobStore
from worker.store.studio_decks import StudioDecks
from worker.store.uploads import UploadStore

_BEGUN = "deleting"  # a file in the folder of the job that goes last


@dataclass(frozen=True)
class Deletion:
    """What deleting a deck erases, and what it leaves."""

    deck_id: str
    owners: set[str]
    versions: list[Job]
    uploads: set[str]
    sharing: set[str]  # the ids of its owners' other decks that hold some of its uploads


def plan_deletion(deck_id: str, owner: str, jobs: JobStore, decks: StudioDecks) -> Deletion:
    owners = decks.owners_with(deck_id, owner)
    versions, uploads, others = [], set[str](), dict[str, set[str]]()
    for job in jobs.made_by(owners):
        with suppress(OSError, *DAMAGE):
            if job.family == deck_id:
                uploads |= _uploads_of(job)
                versions.append(job)
            else:
                others.setdefault(job.family, set()).update(_uploads_of(job))
    for deck in (deck for each in owners for deck in decks.of(each)):
        with suppress(OSError, *DAMAGE):
            if deck.id == deck_id:
                uploads |= deck.all_uploads()
            else:
                others.setdefault(deck.id, set()).update(deck.record().uploads)
    sharing = {other for other, held in others.items() if held & uploads}
    return Deletion(deck_id, owners, versions, uploads.difference(*others.values()), sharing)


def delete_deck(
    deletion: Deletion, jobs: JobStore, decks: StudioDecks, uploads: UploadStore, last: str = ""
) -> None:
    """The version called `last` goes last, so a deletion that is cut off can be asked for again."""
    versions = sorted(deletion.versions, key=lambda job: job.id == last)
    with suppress(OSError, IndexError):  # A full disk must not stop a deletion.
        (versions[-1].folder / _BEGUN).touch()
    for upload_id in deletion.uploads:
        uploads.erase(upload_id)
    if any(decks.has_owner(deletion.deck_id, owner) for owner in deletion.owners):
        decks.erase(deletion.deck_id)
    for version in versions:
        with suppress(FileNotFoundError):  # Another process was quicker.
            jobs.erase(version)
    decks.disown(deletion.deck_id, deletion.owners)


def is_being_deleted(job: Job) -> bool:
    return (job.folder / _BEGUN).exists()


def _uploads_of(job: Job) -> set[str]:
    # Until format 3, a job named the word lists that the studio had read for it.
    return {each["id"] for each in job.request["uploads"]} | {*job.request.get("also_uploaded", ())}
