"""The form, the result page and the API's page."""

from collections.abc import Mapping, Sequence

from flask import (
    Blueprint,
    Response,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import ServiceUnavailable

from generator.errors import InputError, Problem
from generator.options import options
from generator.plane.orders import ORDERS, deck_size
from generator.spec import DeckSpec
from generator.symbols.editions import packs
from generator.wording import counted
from webapp.openapi import openapi_document
from webapp.service import OWNER_COOKIE, new_token, presented_token, require_owner, service
from webapp.stages import STAGE_LABELS
from worker.outputs import report_of
from worker.uploads import Upload

blueprint = Blueprint("pages", __name__)

_ORDER_NAMES = {2: "Toddler", 3: "Starter", 4: "Easy", 5: "Junior", 7: "Classic", 8: "Tricky"}
_COOKIE_SECONDS = 365 * 24 * 60 * 60


@blueprint.get("/")
def form() -> str:
    return _form(request.args)


def _form(
    values: Mapping[str, object], uploads: Sequence[Upload] = (), problems: Sequence[Problem] = ()
) -> str:
    orders = {
        str(order): f"{_ORDER_NAMES.get(order, 'Giant' if order > 8 else 'Tiny')}: "
        f"{counted(deck_size(order), 'card')} of {order + 1} (order {order})"
        for order in ORDERS
        if order <= service().settings.max_order
    }
    return render_template(
        "form.html",
        options=options(),
        values=values,
        uploads=uploads,
        problems=problems,
        packs=packs().values(),
        orders=orders,
    )


@blueprint.post("/decks")
def make_deck() -> ResponseReturnValue:
    values = {name: value for name, value in request.form.items() if name not in ("keep", "files")}
    kept = [service().uploads.get(upload_id) for upload_id in request.form.getlist("keep")]
    uploads = [*filter(None, kept), *service().keep(request.files.getlist("files"))]
    token = request.cookies.get(OWNER_COOKIE) or new_token()
    try:
        if None in kept:
            gone = counted(kept.count(None), "earlier upload")
            raise InputError.about("files", f"{gone} had been deleted. Choose them again.")
        job = service().submit(DeckSpec.from_text(values), uploads, token)
    except InputError as error:
        return _form(values, uploads, error.problems), 422
    except ServiceUnavailable as error:
        return _form(values, uploads, [Problem("", error.description)]), 503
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


@blueprint.get("/decks/<deck_id>")
def deck(deck_id: str) -> Response:
    job = service().job(deck_id)
    state = job.state()
    context = {"job": job, "state": state, "owner": job.is_owner(presented_token())}
    if state.state == "done":
        page = render_template("deck.html", report=report_of(job), **context)
    elif state.state == "failed":
        page = render_template("failed.html", **context)
    else:
        page = render_template("progress.html", stages=STAGE_LABELS, **context)
    return Response(page, headers={"Cache-Control": "no-store"})


@blueprint.get("/decks/<deck_id>/edit")
def edit_deck(deck_id: str) -> str:
    job = service().job(deck_id)
    require_owner(job)
    errors = (job.state().error or {}).get("errors", ())
    return _form(job.request["options"], job.uploads, [Problem(**error) for error in errors])


@blueprint.post("/decks/<deck_id>/delete")
def delete_deck(deck_id: str) -> str:
    job = service().job(deck_id)
    require_owner(job)
    service().erase(job)
    return render_template("deleted.html")


@blueprint.get("/docs")
def api_docs() -> str:
    return render_template("api.html", api=openapi_document(), options=options().values())


@blueprint.get("/healthz")
def health() -> Response:
    return jsonify(status="ok")
