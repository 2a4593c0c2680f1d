"""Showing the form, and making a deck from it where there are no scripts."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask import after_this_request, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from generator.i18n import tr
from generator.options import DeckSpec, InputError, InputProblem, options
from generator.service_api import Preview
from webapp.common.fields import as_form_values
from webapp.common.owners import (
    browser_token,
    own_deck_if_kept,
    own_job,
    own_job_if_kept,
    with_owner_cookie,
)
from webapp.common.sandbox_calls import sandboxed
from webapp.common.service import feature_blueprint, service
from webapp.common.uploads import keep_uploads
from webapp.decks.summaries import unfinished_deck
from webapp.studio.drafts import kept_uploads, last_built
from webapp.studio.form import as_studio_values, field_name, read_form, show_form
from worker.sandbox import upload_tasks
from worker.sandbox.pool import ARCHIVES, PREVIEWS, READINGS
from worker.store.data_dir import new_id
from worker.store.finished_deck import design_of, options_as_built
from worker.store.jobs import Job, Origin
from worker.store.uploads import Upload

blueprint = feature_blueprint("studio")


@blueprint.get("/")
def form() -> ResponseReturnValue:
    given = {name: value for name, value in request.args.items() if name in options()}
    unfinished = None if "deck" in request.args else unfinished_deck()
    page = show_form(as_studio_values(given), unfinished=unfinished)
    return with_owner_cookie(make_response(page), browser_token())


@blueprint.get("/decks/<deck_id>/edit")
def edit_deck(deck_id: str) -> ResponseReturnValue:
    """With `deck`, it is that other deck which starts from this version."""
    job = own_job(deck_id)
    if "deck" not in request.args and _would_replace_changes(job):
        return redirect(url_for(".edit_deck", deck_id=job.id, deck=new_id()))
    uploads = [service().uploads.restore(upload) for upload in job.uploads]
    problems = [InputProblem(**error) for error in (job.state().error or {}).get("errors", ())]
    is_built = job.state().state == "done"
    given = as_form_values(options_as_built(job) if is_built else job.request["options"])
    built = design_of(job) if is_built else None
    has_spares = built and any(note.code == "left_over" for note in built.notes)
    order = built.settled.size.order if built and has_spares else None
    has_files = any(upload.id != given.get("back_picture") for upload in uploads)
    given = as_studio_values(given, has_files, order)
    about = {"before": job.id, "deck": request.args.get("deck", job.family)}
    on_paper = (built.spec if built else job.spec).language
    return show_form(given | about | {"language": on_paper}, uploads, problems)


def _would_replace_changes(job: Job) -> bool:
    """Then this version is opened as a copy."""
    deck = own_deck_if_kept(job.family)
    if not (deck and deck.record().has_changes):
        return False
    basis = own_job_if_kept(deck.record().basis)
    return not basis or basis.made_as != job.made_as


@blueprint.post("/decks")
def make_deck() -> ResponseReturnValue:
    option_of = {field_name(name): name for name in options()}
    posted = ((option_of.get(name, name), value) for name, value in request.form.items())
    values = {name: value for name, value in posted if name not in ("keep", "files")}
    kept = request.form.getlist("keep")
    fresh = keep_uploads(request.files.getlist("files"))
    uploads = [*filter(None, map(service().uploads.get, kept)), *fresh]
    for back in keep_uploads(request.files.getlist("back_picture")[:1]):
        uploads = [*(each for each in uploads if each.id != values.get("back_picture")), back]
        values["back_picture"] = back.id
    token, before = browser_token(), last_built(values.get("before", ""))
    deck_id = values["deck"] = _deck_to_make(
        values.get("deck") or (before.family if before else "")
    )
    after_this_request(lambda response: with_owner_cookie(response, token))
    try:
        service().claim(deck_id, token).note_uploads(each.id for each in uploads)
        kept_uploads(kept)
        if saved := _saved_options(fresh):
            notice = tr("Your saved deck is open. Change what you like, then make it.")
            given = as_studio_values(as_form_values(saved), True) | {"deck": deck_id}
            return show_form(given, uploads, notice=notice)
        asked = read_form(values).model_dump(mode="json", exclude_unset=True)
        shown = _preview(asked, uploads, before.id if before else "")
        if (doubts := shown.doubts) and values.get("agreed") != str(len(doubts)):
            return show_form(values, uploads, doubts=doubts), 422
        spec = DeckSpec.model_validate(asked | shown.changes)
        job = service().submit(spec, uploads, token, Origin(before, deck_id))
    except InputError as error:
        return show_form(values, uploads, error.problems), 422
    except HTTPException as error:
        problem = InputProblem("", error.description or "")
        return show_form(values, uploads, [problem]), error.code or 500
    if deck := own_deck_if_kept(deck_id):
        deck.drop_draft()  # It knows nothing of what this form has changed.
    return redirect(url_for("decks.deck", deck_id=job.id), 303)


def _deck_to_make(asked: str) -> str:
    """A deck whose draft has changes waiting is left alone."""
    deck = own_deck_if_kept(asked)
    return new_id() if not asked or (deck and deck.record().has_changes) else asked


def _preview(asked: Mapping[str, Any], uploads: Sequence[Upload], before: str) -> Preview:
    """It decides on the deck's symbols as it does for the scripts, and refuses as early."""
    ids = [each.id for each in uploads if each.id != asked.get("back_picture")]
    spec = DeckSpec.model_validate(asked)
    if not (ids or spec.names_symbols):
        return Preview(changes={"fill_from": None})
    workload = ARCHIVES if ids else PREVIEWS  # Only the first has time to read every picture.
    shown = sandboxed(workload, upload_tasks.preview, {**asked, "back_picture": None}, ids, before)
    if shown.errors:
        raise InputError(*shown.errors)
    return shown


def _saved_options(uploads: list[Upload]) -> dict[str, Any] | None:
    """Without scripts, a saved deck arrives with a form that knows nothing of its options."""
    for upload in uploads:
        with upload.path.open("rb") as file:
            if b"onematch.json" in file.read(64):
                return sandboxed(READINGS, upload_tasks.unpack, upload.id)[0].options
    return None
