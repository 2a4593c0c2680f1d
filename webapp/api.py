"""The REST routes."""

import io
import re
import time
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request, send_file, url_for

from generator.errors import InputError
from generator.plane.orders import deck_size, largest_order
from generator.spec import DeckSpec
from generator.symbols.editions import packs
from webapp.bodies import sent_fields
from webapp.errors import problem_response
from webapp.openapi import MEDIA_TYPES, TOKEN_HEADER, openapi_document
from webapp.service import new_token, require_owner, service
from worker.jobs import Job
from worker.outputs import output

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")

_POLL_SECONDS = 0.03


@blueprint.post("/decks")
def create_deck() -> Response:
    given = sent_fields()
    if stray := next(
        (name for name in request.files if name not in ("files", "back_picture")), None
    ):
        raise InputError.about(stray, "Send files in the field “files”, once for each file.")
    uploads = service().keep(request.files.getlist("files"))
    token = new_token()
    try:
        for back in service().keep(request.files.getlist("back_picture")[:1]):
            uploads.append(back)
            given["back_picture"] = back.id
        spec = DeckSpec.model_validate(given)
        job = service().submit(spec, uploads, token)
    except BaseException:
        for upload in uploads:
            service().uploads.erase(upload.id)
        raise
    best = request.accept_mimetypes.best_match(["application/json", "application/pdf"])
    response = _wait_for_pdf(job) if best == "application/pdf" else None
    if response is None:
        response = jsonify(status_of(job) | {"token": token})
        response.status_code = 202
    response.headers["Location"] = url_for("api.get_deck", deck_id=job.id)
    response.headers[TOKEN_HEADER] = token
    response.headers["Cache-Control"] = "no-store"
    return response


def _wait_for_pdf(job: Job) -> Response | None:
    """None if it takes too long, or if so many are waiting that others would be shut out."""
    if not service().waiting_places.acquire(blocking=False):
        return None
    try:
        deadline = time.monotonic() + service().settings.wait_seconds
        while not (state := job.state()).ended:
            if time.monotonic() > deadline:
                return None
            time.sleep(_POLL_SECONDS if state.state == "running" else 3 * _POLL_SECONDS)
    finally:
        service().waiting_places.release()
    return problem_response(state.error) if state.error else _send(job, "deck.pdf")


def status_of(job: Job) -> dict[str, Any]:
    state = job.state()
    return {
        "id": job.id,
        "state": state.state,
        "stage": state.stage or None,
        "progress": state.progress,
        "files": {name: url_for("api.get_file", deck_id=job.id, name=name) for name in state.files},
        "page": url_for("pages.deck", deck_id=job.id),
        "error": state.error,
        "notice": service().waiting_notice(state),
    }


@blueprint.get("/decks/<deck_id>")
def get_deck(deck_id: str) -> Response:
    response = jsonify(status_of(service().job(deck_id)))
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.get("/decks/<deck_id>/<name>")
def get_file(deck_id: str, name: str) -> Response:
    return _send(service().job(deck_id), name)


def _send(job: Job, name: str) -> Response:
    path = output(job, name)
    if path is None:
        state = job.state()
        if not state.ended:
            abort(409, "This deck is still being made. Ask again when its state is done.")
        has = ", ".join(state.files) or "none, as it failed"
        abort(404, f"This deck has no such file. Its files are: {has}.")
    title = re.sub(r"[\W_]+", "-", job.spec.title or "").strip("-")
    response = send_file(
        path,
        MEDIA_TYPES[path.suffix],
        as_attachment=True,
        download_name=f"{title}-{name}" if title else name,
    )
    response.headers["Cache-Control"] = "private, no-cache"
    return response


@blueprint.delete("/decks/<deck_id>")
def delete_deck(deck_id: str) -> tuple[str, int]:
    job = service().job(deck_id)
    require_owner(job)
    service().erase(job)
    return "", 204


@blueprint.post("/checks")
def check_deck() -> Response:
    if request.mimetype != "multipart/form-data":
        uploads = [service().uploads.add("The listing", io.BytesIO(request.get_data()))]
    elif list(request.files) == ["file"] and len(request.files.getlist("file")) == 1:
        uploads = service().keep(request.files.getlist("file"))
    else:
        uploads = []
    if not uploads:
        raise InputError.about(
            "file", "Send one file in this field (-F file=@deck.csv), or as the body."
        )
    try:
        return jsonify(service().thumbnails.call("check", upload_id=uploads[0].id)["report"])
    finally:
        service().uploads.erase(uploads[0].id)


@blueprint.get("/packs")
def list_packs() -> Response:
    most = deck_size(service().settings.max_order)
    return jsonify(
        packs=[
            {
                "id": pack.id,
                "title": pack.title,
                "description": pack.description,
                "symbols": len(pack.entries),
                "max_order": largest_order(min(len(pack.entries), most)),
            }
            for pack in packs().values()
        ]
    )


@blueprint.get("/openapi.json")
def openapi() -> Response:
    return jsonify(openapi_document())
