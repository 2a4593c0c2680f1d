"""The studio, the result page and the API's page."""

import secrets
from typing import Any
from urllib.parse import urlencode

from flask import (
    Blueprint,
    Response,
    abort,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from generator.errors import InputError, Problem
from generator.options import options
from generator.spec import DeckSpec
from generator.wording import counted
from webapp.form import as_form_values, read_form, show_form
from webapp.openapi import openapi_document
from webapp.service import OWNER_COOKIE, new_token, presented_token, service
from webapp.stages import STAGE_LABELS
from worker.jobs import Job, State
from worker.outputs import design_of, report_of
from worker.uploads import Upload

blueprint = Blueprint("pages", __name__)

_COOKIE_SECONDS = 365 * 24 * 60 * 60


@blueprint.get("/")
def form() -> str:
    return show_form({name: value for name, value in request.args.items() if name in options()})


@blueprint.post("/decks")
def make_deck() -> ResponseReturnValue:
    values = {name: value for name, value in request.form.items() if name not in ("keep", "files")}
    kept = [service().uploads.get(upload_id) for upload_id in request.form.getlist("keep")]
    fresh = service().keep(request.files.getlist("files"))
    uploads = [*filter(None, kept), *fresh]
    for back in service().keep(request.files.getlist("back_picture")[:1]):
        uploads = [*(each for each in uploads if each.id != values.get("back_picture")), back]
        values["back_picture"] = back.id
    token = request.cookies.get(OWNER_COOKIE) or new_token()
    try:
        if None in kept:
            gone = counted(kept.count(None), "earlier upload")
            raise InputError.about("files", f"{gone} had been deleted. Add what is missing again.")
        if saved := _saved_options(fresh):
            notice = "Your saved deck is open. Change what you like, then make it."
            return show_form(as_form_values(saved), uploads, notice=notice)
        job = service().submit(read_form(values), uploads, token)
    except InputError as error:
        return show_form(values, uploads, error.problems), 422
    except HTTPException as error:
        return show_form(values, uploads, [Problem("", error.description or "")]), error.code or 500
    response = make_response(redirect(url_for(".deck", deck_id=job.id), 303))
    response.set_cookie(
        OWNER_COOKIE,
        token,
        _COOKIE_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure,
    )
    return response


def _saved_options(uploads: list[Upload]) -> dict[str, Any] | None:
    """Without scripts, a saved deck arrives with a form that knows nothing of its options."""
    for upload in uploads:
        with upload.path.open("rb") as file:
            if b"onematch.json" in file.read(64):
                item = service().thumbnails.call("unpack", upload_id=upload.id)[0]
                return dict(item.get("options", {}))
    return None


@blueprint.get("/decks/<deck_id>")
def deck(deck_id: str) -> ResponseReturnValue:
    job = service().job(deck_id)
    state = job.state()
    context = {"job": job, "state": state, "owner": job.is_owner(presented_token())}
    if state.state == "done":
        # The card waits in the query, because a page with an anchor does not refresh itself.
        if card := request.args.get("card", type=int):
            return redirect(url_for(".deck", deck_id=job.id, _anchor=f"card-{card}"))
        page = render_template("deck.html", report=report_of(job), link=_link(job), **context)
    elif state.state == "failed":
        page = render_template("failed.html", **context)
    else:
        page = progress_page(job, state)
    return Response(page, headers={"Cache-Control": "no-store"})


def progress_page(job: Job, state: State) -> str:
    """It loads its own address again when the build ends."""
    notice = service().waiting_notice(state)
    return render_template(
        "progress.html", stages=STAGE_LABELS, notice=notice, job=job, state=state
    )


def _link(job: Job) -> str | None:
    """A deck made of a pack is nothing but its options, so an address can hold it for ever."""
    spec = job.spec
    if job.uploads or spec.has_words:
        return None
    chosen = as_form_values(spec.model_dump(mode="json", exclude_defaults=True))
    return f"{url_for('.form', _external=True)}?{urlencode({'pack': spec.pack} | chosen)}"


def _own_job(deck_id: str) -> Job:
    job = service().job(deck_id)
    if not job.is_owner(presented_token()):
        abort(
            403,
            "Only the browser that made this deck can change or delete it. For a copy of your "
            "own, download its saved deck and add that in the studio.",
        )
    return job


@blueprint.get("/decks/<deck_id>/edit")
def edit_deck(deck_id: str) -> str:
    job = _own_job(deck_id)
    uploads = [service().uploads.restore(upload) for upload in job.uploads]
    problems = [Problem(**error) for error in (job.state().error or {}).get("errors", ())]
    return show_form(as_form_values(job.request["options"]), uploads, problems)


@blueprint.post("/decks/<deck_id>/again")
def lay_out_again(deck_id: str) -> ResponseReturnValue:
    """One card, or with none named the whole deck. Either makes a new deck."""
    job = _own_job(deck_id)
    if job.state().state != "done":
        abort(409, "This deck is not finished.")
    card = request.form.get("card")
    changes: dict[str, object] = {"seed": secrets.randbelow(10**6), "redo": None}
    if card:
        changes = {"redo": ",".join(filter(None, [design_of(job).spec.redo, card]))}
    spec = DeckSpec.model_validate(job.request["options"] | changes)
    new = service().submit(spec, job.uploads, presented_token())
    return redirect(url_for(".deck", deck_id=new.id, card=card or None), 303)


@blueprint.post("/decks/<deck_id>/delete")
def delete_deck(deck_id: str) -> str:
    job = _own_job(deck_id)
    was_personal = bool(job.uploads) or job.spec.has_words
    service().erase(job)
    return render_template("deleted.html", was_personal=was_personal)


@blueprint.get("/docs")
def api_docs() -> str:
    return render_template("api.html", api=openapi_document(), options=options().values())
