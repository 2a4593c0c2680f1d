"""A browser's decks, each with all its versions as one thing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from flask import url_for

from generator.i18n import tr
from webapp.common.owners import own_deck_if_kept, owner
from webapp.common.service import service
from worker.store.data_dir import DAMAGE
from worker.store.expiry import deck_expires, job_expires
from worker.store.finished_deck import design_of
from worker.store.jobs import Job
from worker.store.studio_decks import Record

_MOST_NAMES = 4


@dataclass(frozen=True)
class DeckSummary:
    id: str
    title: str
    names: str  # of its first symbols
    picture: str | None  # its address
    made: Job | None  # the version that stands for it, if one is finished
    last: Job | None  # its latest version, whatever became of it
    versions: int
    has_changes: bool  # since it was made, or it has never been made
    has_draft: bool
    used_at: float
    expires: float


def own_decks() -> list[DeckSummary]:
    """The one that was used last comes first."""
    decks = service().versions_of_each(owner()).items()
    found = (summary_of(deck_id, versions=versions) for deck_id, versions in decks)
    return sorted(filter(None, found), key=lambda each: each.used_at, reverse=True)


def unfinished_deck() -> DeckSummary | None:
    """The one that was used last, if there is more to do on it."""
    with suppress(OSError, *DAMAGE):
        decks = [deck for deck in service().decks.of(owner()) if deck.record().is_work]
        latest = max(decks, key=lambda deck: deck.used_at, default=None)
        if latest and latest.record().has_changes:
            return summary_of(latest.id)
    return None


def summary_of(
    deck_id: str, of: str = "", versions: Sequence[Job] | None = None
) -> DeckSummary | None:
    """None if it is gone, damaged or no more than a few taps. `of` is one of its owners."""
    of = of or owner()
    try:
        if versions is None:
            versions = service().versions(deck_id, of)
        return _summary(deck_id, of, versions)
    except (OSError, *DAMAGE):
        return None


def _summary(deck_id: str, of: str, versions: Sequence[Job]) -> DeckSummary | None:
    settings, decks = service().settings, service().decks
    deck = decks.owned(deck_id, of)
    record = deck.record() if deck else Record("")
    if not (versions or record.is_work):
        return None
    made = _standing_for(versions)
    title, names, picture = record.title, record.names, None
    if deck and deck.picture.exists() and own_deck_if_kept(deck_id):
        picture = url_for(
            "studio_my_decks.picture", deck_id=deck_id, v=int(deck.picture.stat().st_mtime)
        )
    if made and not (record.has_changes and picture):
        design = design_of(made)
        title, names = design.title, [symbol.name for symbol in design.symbols]
        picture = url_for("decks_pictures.card", deck_id=made.id, number=1)
    ends = [job_expires(job, decks, settings) for job in versions]
    return DeckSummary(
        id=deck_id,
        title=title or tr("My deck"),
        names=", ".join([*names[:_MOST_NAMES], *["…"] * (len(names) > _MOST_NAMES)]),
        picture=picture,
        made=made,
        last=_whole(versions)[-1] if versions else None,
        versions=len(versions),
        has_changes=record.has_changes or not versions,
        has_draft=record.has_draft,
        used_at=deck.used_at if deck else versions[-1].request["created"],
        expires=max([*ends, deck_expires(deck, settings) if deck else 0]),
    )


def _standing_for(versions: Sequence[Job]) -> Job | None:
    done = [job for job in versions if job.state().state == "done"]
    return _whole(done)[-1] if done else None


def _whole(versions: Sequence[Job]) -> Sequence[Job]:
    """Without reprints and the like, unless there is nothing else."""
    return [job for job in versions if not job.is_extract] or versions
