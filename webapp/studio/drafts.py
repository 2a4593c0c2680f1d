"""The calls by which the studio's scripts keep a draft, and make a deck of it."""

from typing import Annotated, Any, NoReturn

from flask import Blueprint, Response, abort, jsonify, request, url_for
from pydantic import BaseModel, Field

from generator.i18n import tr, trn
from generator.options import DeckSpec, InputError
from webapp.common.fields import as_text
from webapp.common.owners import (
    browser_token,
    own_deck_if_kept,
    own_job_if_kept,
    owner,
    with_owner_cookie,
)
from webapp.common.service import service
from webapp.studio.calls import read_call
from worker.store.data_dir import new_id
from worker.store.expiry import deck_expires
from worker.store.finished_deck import options_as_built
from worker.store.jobs import Job, Origin
from worker.store.studio_decks import Draft, Outdated, StudioDeck
from worker.store.uploads import Upload

blueprint = Blueprint("studio_drafts", __name__, url_prefix="/studio/drafts/<deck_id>")

_ARRANGING = "seed", "redo", "moves"  # what a deck's own pages can change
_MOST_UPLOADS = 5000


class _Saving(BaseModel):
    revision: int
    draft: dict[str, Any]
    title: str = Field("", max_length=300)
    names: list[str] = Field([], max_length=10)
    uploads: list[str] = Field([], max_length=_MOST_UPLOADS)
    is_begun: bool = False
    has_changes: bool = False


class _Making(BaseModel):
    revision: int
    options: dict[str, Any]
    uploads: list[str] = Field([], max_length=_MOST_UPLOADS)
    made_with: list[Annotated[str, Field(max_length=100)]] = Field([], max_length=300)
    is_another: bool = False  # It has nothing of what this deck was last made with.


def _gone() -> NoReturn:
    abort(410, tr("That deck is not here. It was deleted, or it belongs to another browser."))


@blueprint.get("")
def open_draft(deck_id: str) -> Response:
    """`version` is one that is to be edited, in place of the one that the draft stands on."""
    deck, asked = own_deck_if_kept(deck_id), own_job_if_kept(request.args.get("version", ""))
    if not (deck or asked):
        _gone()
    draft, basis = Draft(), None
    if deck:
        deck.mark_used()
        draft, basis = deck.draft(), own_job_if_kept(deck.record().basis)
    version = asked or basis
    is_of_draft = bool(draft.content and version and basis and version.made_as == basis.made_as)
    if deck and asked and is_of_draft:
        deck.note(basis=asked.id)
    answer: dict[str, Any] = {"revision": draft.revision, "draft": draft.content}
    if version:
        answer["made_with"] = deck.record().made_with if deck else []
        answer["version"] = _about(version, is_of_draft, is_asked=bool(asked))
        answer["version"]["is_copied"] = version.family != deck_id
    response = jsonify(answer | (_keeping(deck) if deck else {}))
    response.headers["Cache-Control"] = "no-store"
    return response


def _about(job: Job, is_of_draft: bool, is_asked: bool) -> dict[str, Any]:
    """Unless it `is_of_draft`, the draft must be made anew from its page for editing."""
    is_built = job.state().state == "done"
    is_rearranged = is_built and (is_asked or job.made_as != job.id)
    built = options_as_built(job) if is_rearranged else {}
    return {
        "id": job.id,
        "is_built": is_built,
        "is_of_draft": is_of_draft,
        "edit": url_for("studio.edit_deck", deck_id=job.id),
        "options": {name: as_text(built.get(name)) for name in _ARRANGING if is_rearranged},
    }


def _keeping(deck: StudioDeck) -> dict[str, Any]:
    link = url_for("studio_my_decks.join", deck_id=deck.id, key=deck.record().key, _external=True)
    return {"expires": deck_expires(deck, service().settings), "link": link}


@blueprint.put("")
def save_draft(deck_id: str) -> Any:
    saving, token = read_call(_Saving), browser_token()
    if saving.revision and not own_deck_if_kept(deck_id):
        _gone()
    service().require_disk(request.content_length or 0)
    deck = service().claim(deck_id, token)
    was, before = deck.record(), str(saving.draft.get("before", ""))
    is_rebased = before != (deck.draft().content or {}).get("before", "")
    try:
        revision = deck.save(
            saving.revision,
            saving.draft,
            **saving.model_dump(include={"title", "names", "uploads", "is_begun"}),
            has_changes=was.has_changes or saving.has_changes,
            basis=before if is_rebased and own_job_if_kept(before) else was.basis,
        )
    except Outdated:
        abort(409, tr("This deck has been changed in another tab or on another device."))
    deck.note_uploads({*saving.uploads} - {*was.uploads})
    for upload_id in {*was.uploads} - {*saving.uploads}:
        service().uploads.renew(upload_id)  # for "Undo"
    return with_owner_cookie(jsonify({"revision": revision} | _keeping(deck)), token)


@blueprint.post("/make")
def make(deck_id: str) -> Response:
    making, deck = read_call(_Making), own_deck_if_kept(deck_id) or _gone()
    draft = deck.draft()
    if making.revision != draft.revision:
        abort(409, tr("This deck has been changed in another tab or on another device."))
    uploads = kept_uploads(making.uploads)
    is_another = making.is_another and bool(service().versions(deck.id, owner()))
    origin = (
        Origin(None, new_id()) if is_another else Origin(last_built(deck.record().basis), deck.id)
    )
    job = service().submit(
        DeckSpec.model_validate(making.options), uploads, browser_token(), origin
    )
    made = service().claim(job.family, browser_token())
    made.note(made_with=making.made_with)
    if is_another:
        _hand_over(deck, draft, made)
    return jsonify(deck=job.family, page=url_for("decks.deck", deck_id=job.id))


def _hand_over(old: StudioDeck, draft: Draft, new: StudioDeck) -> None:
    """The old deck stays as it was last made."""
    record = old.record()
    new.note_uploads(record.uploads)
    about = {"uploads": record.uploads, "title": record.title, "names": record.names}
    new.save(0, (draft.content or {}) | {"before": ""}, **about)
    old.drop_draft()


def last_built(job_id: str) -> Job | None:
    """That version, or if it is not finished, the one that it was to change."""
    job = own_job_if_kept(job_id)
    if job and job.state().state != "done":
        return own_job_if_kept(job.request.get("before") or "")
    return job


def kept_uploads(ids: list[str]) -> list[Upload]:
    found = [service().uploads.get(upload_id) for upload_id in ids]
    if None in found:
        gone = trn(
            "{count} earlier upload had been deleted. Add what is missing again.",
            "{count} earlier uploads had been deleted. Add what is missing again.",
            found.count(None),
        )
        raise InputError.about("files", gone)
    return [*filter(None, found)]
