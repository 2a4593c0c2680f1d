"""The REST routes of decks."""

import hmac
import re
import time
from operator import not_
from typing import Literal

from flask import Blueprint, Response, abort, request, send_file, url_for
from pydantic import BaseModel, Field

from generator.i18n import sentences, tr
from generator.options import DeckSpec, InputError
from generator.service_api import OUTPUTS
from webapp.common.error_responses import problem_response
from webapp.common.fields import sent_fields
from webapp.common.owners import new_token, presented_token, require_owner
from webapp.common.rest import (
    BINARY,
    JSON,
    OPTIONS,
    OPTIONS_AND_FILES,
    Answer,
    Operation,
    Parameter,
    respond,
)
from webapp.common.sandbox_calls import output_file
from webapp.common.service import service
from webapp.common.uploads import keep_uploads
from worker.problems import Problem, Worded
from worker.store.finished_deck import report_of
from worker.store.jobs import Job, token_digest
from worker.store.sharing import error_of

blueprint = Blueprint("decks_api", __name__, url_prefix="/api/v1")

TOKEN_HEADER = "X-Onematch-Token"
WARNINGS_HEADER = "X-Onematch-Warnings"

_POLL_SECONDS = 0.01
_DECK_ID = Parameter("id", "The deck's id.")
_NO_DECK = {404: "There is no such deck."}
_HEADERS = {"Location": "The address of the deck's status.", TOKEN_HEADER: "The owner's token."}
_WARNED = {
    WARNINGS_HEADER: "With a PDF, if the report has warnings: their codes, with commas between.",
    "Link": "With warnings: the address of report.json, which explains them.",
}
_TO_THE_FILE = {"Location": "The file's address, with wait=true."}
_TO_THE_PDF = _HEADERS | _TO_THE_FILE
_DECK_BODY = {JSON: OPTIONS, "multipart/form-data": OPTIONS_AND_FILES}
_NOT_QUEUED = {
    413: "The request is too large.",
    415: "The body is neither JSON nor a form.",
    422: "An option or a file is wrong; the detail says which, and what to do.",
    429: "Too many requests have come from you, or too many decks are waiting.",
    503: "The queue is not answering.",
    507: "The service is out of disk space.",
}


class Status(BaseModel):
    id: str
    state: Literal["queued", "running", "done", "failed"]
    stage: str | None = Field(description="While it runs: symbols, layout, sheets or verify.")
    progress: float = Field(ge=0, le=1, description="From 0 to 1.")
    files: dict[str, str] = Field(description="Each file's name, with its address.")
    page: str = Field(description="The address of its page, which is safe to share.")
    error: Problem | None = Field(description="Why it failed.")
    notice: Worded | None = Field(description="Why it is not moving.")
    place: int | None = Field(description="While it waits: its place in the queue, from 1.")
    token: str = Field("", exclude_if=not_, description="Given once, when the deck is made.")


@blueprint.post("/pdfs")
@Operation(
    "createPdf",
    "Make a deck, and get its PDF",
    {303: Answer("Follow it, and each redirect after it, to the PDF.", headers=_TO_THE_PDF)},
    description="It takes the same options and files as POST /decks. A client that follows "
    "redirects ends with the PDF or with an error, however long the deck takes. "
    f"The PDF comes with the codes of any warnings in “{WARNINGS_HEADER}”.",
    refusals=_NOT_QUEUED,
    body=_DECK_BODY,
    body_required=False,
)
def create_pdf() -> Response:
    job, token = _submit()
    response = _ask_again(job, "deck.pdf", is_maker=True)
    response.headers[TOKEN_HEADER] = token
    return response


@blueprint.post("/decks")
@Operation(
    "createDeck",
    "Make a deck",
    {
        200: Answer("The finished PDF.", {"application/pdf": BINARY}, _HEADERS | _WARNED),
        202: Answer("The deck's status and token.", {JSON: Status}, _HEADERS),
    },
    description="Send options as JSON, or as a multipart form with your files in “files”. With "
    "“Accept: application/pdf” the call waits a while: it answers the PDF if that is ready in "
    "time, and otherwise the status.",
    refusals=_NOT_QUEUED,
    body=_DECK_BODY,
    body_required=False,
)
def create_deck() -> Response:
    job, token = _submit()
    best = request.accept_mimetypes.best_match(["application/json", "application/pdf"])
    if best == "application/pdf" and _wait_for(job) == "ended":
        response = _outcome(job, "deck.pdf", is_maker=True)
    else:
        response = respond(_status(job, token), 202)
    response.headers["Location"] = url_for("decks_api.get_deck", deck_id=job.id)
    response.headers[TOKEN_HEADER] = token
    response.headers["Cache-Control"] = "no-store"
    return response


def _submit() -> tuple[Job, str]:
    if request.mimetype == "multipart/form-data":
        service().require_place()  # before its files are taken in
    given = sent_fields()
    if stray := next(
        (name for name in request.files if name not in ("files", "back_picture")), None
    ):
        raise InputError.about(stray, tr("Send files in the field “files”, once for each file."))
    uploads = keep_uploads(request.files.getlist("files"))
    token = new_token()
    try:
        for back in keep_uploads(request.files.getlist("back_picture")[:1]):
            uploads.append(back)
            given["back_picture"] = back.id
        spec = DeckSpec.model_validate(given)
        return service().submit(spec, uploads, token), token
    except BaseException:
        for upload in uploads:
            service().uploads.erase(upload.id)
        raise


def _wait_for(job: Job) -> Literal["ended", "slow", "crowded"]:
    """Only so many calls may wait, or others would be shut out."""
    if not service().waiting_places.acquire(blocking=False):
        return "crowded"
    try:
        start = time.monotonic()
        while not job.state().ended:
            if (waited := time.monotonic() - start) > service().settings.wait_seconds:
                return "slow"
            time.sleep(_POLL_SECONDS if waited < 2 else 9 * _POLL_SECONDS)
    finally:
        service().waiting_places.release()
    return "ended"


def _outcome(job: Job, name: str, is_maker: bool) -> Response:
    if not (error := error_of(job, is_maker or job.is_owner(presented_token()))):
        return _send(job, name)
    response = problem_response(error)
    response.headers["Cache-Control"] = "no-store"
    return response


def _makers_key(job: Job) -> str:
    """A client that follows redirects sends no token, yet must be told which file was wrong."""
    return token_digest(f"faults of {job.id} for {job.request['token_sha256']}")[:32]


def _ask_again(job: Job, name: str, is_maker: bool) -> Response:
    key = _makers_key(job) if is_maker else None
    address = url_for("decks_api.get_file", deck_id=job.id, name=name, key=key, wait="true")
    response = Response(status=303, headers={"Location": address, "Cache-Control": "no-store"})
    del response.headers["Content-Type"]
    return response


def _status(job: Job, token: str = "") -> Status:
    state = job.state()
    return Status(
        id=job.id,
        state=state.state,
        stage=state.stage or None,
        progress=state.progress,
        files={
            name: url_for("decks_api.get_file", deck_id=job.id, name=name) for name in state.files
        },
        page=url_for("decks.deck", deck_id=job.id),
        error=error_of(job, job.is_owner(token or presented_token())) if state.error else None,
        notice=service().waiting_notice(job, state),
        place=service().place_of(job, state),
        token=token,
    )


@blueprint.get("/decks/<deck_id>")
@Operation(
    "getDeck",
    "See how far a deck is",
    {200: Answer("Its status.", {JSON: Status})},
    refusals=_NO_DECK,
    path=(_DECK_ID,),
)
def get_deck(deck_id: str) -> Response:
    response = respond(_status(service().job(deck_id)))
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.get("/decks/<deck_id>/<name>")
@Operation(
    "getFile",
    "Download one of a deck's files",
    {
        200: Answer("The file.", {output.media_type: {} for output in OUTPUTS.values()}, _WARNED),
        303: Answer("You asked to wait, and it is still being made.", headers=_TO_THE_FILE),
    },
    refusals={
        404: "There is no such deck or file.",
        409: "It is not ready yet.",
        413: "You asked to wait, and the deck ran out of time or memory.",
        422: "“wait” is neither true nor false, or the deck that you waited for had a wrong file.",
        429: "The service is busy.",
        503: "You asked to wait, but no worker is making decks, or too many calls are waiting.",
    },
    query=(Parameter("wait", "With true, it waits until the deck is made.", {"type": "boolean"}),),
    path=(_DECK_ID, Parameter("file", ", ".join(OUTPUTS), {"enum": list(OUTPUTS)})),
)
def get_file(deck_id: str, name: str) -> Response:
    job = service().job(deck_id)
    if (wait := request.args.get("wait", "false")) not in ("true", "false"):
        raise InputError.about("wait", tr("Give it as true or false."))
    if wait == "false":
        return _send(job, name)
    is_maker = hmac.compare_digest(request.args.get("key", "").encode(), _makers_key(job).encode())
    waited = "ended" if job.state().ended else _wait_for(job)
    if waited == "ended":
        return _outcome(job, name, is_maker)
    if waited == "crowded":
        notice: str | None = tr("Too many calls are waiting.")
    else:
        notice = service().waiting_notice(job, job.state())
    if notice:
        later = tr("Your deck is kept: ask for {address} later.", address=request.url)
        abort(503, sentences(notice, later))
    return _ask_again(job, name, is_maker)


def _send(job: Job, name: str) -> Response:
    path = output_file(job, name)
    if path is None:
        state = job.state()
        if not state.ended:
            abort(409, tr("This deck is still being made. Ask again when its state is done."))
        if not state.files:
            abort(404, tr("This deck has no files, as it failed."))
        has = ", ".join(state.files)
        abort(404, tr("This deck has no such file. Its files are: {files}.", files=has))
    title = re.sub(r"[\W_]+", "-", job.spec.title or "").strip("-")
    response = send_file(
        path,
        OUTPUTS[name].media_type,
        as_attachment=True,
        download_name=f"{title}-{name}" if title else name,
    )
    response.headers["Cache-Control"] = "private, no-cache"
    response.vary.update(("Authorization", "Cookie"))  # The owner's copy may differ.
    if OUTPUTS[name].media_type == "application/pdf":
        response.headers.update(_warning_headers(job))
    return response


def _warning_headers(job: Job) -> dict[str, str]:
    """A program that asks only for the PDF would never learn that pictures were left out."""
    codes = dict.fromkeys(check.code for check in report_of(job).with_status("warn"))
    report = url_for("decks_api.get_file", deck_id=job.id, name="report.json")
    headers = {WARNINGS_HEADER: ", ".join(codes), "Link": f'<{report}>; rel="describedby"'}
    return headers if codes else {}


@blueprint.delete("/decks/<deck_id>")
@Operation(
    "deleteDeck",
    "Cancel a deck, and erase its uploads and files",
    {204: Answer("It is erased.")},
    description="It needs the owner's token, which was given when the deck was made.",
    refusals={401: "There is no token.", 403: "The token is wrong."} | _NO_DECK,
    path=(_DECK_ID,),
    needs_token=True,
)
def delete_deck(deck_id: str) -> tuple[str, int]:
    if deck_id not in service().jobs.finish_erasing():  # or else the last try was cut off
        require_owner(job := service().job(deck_id))
        service().delete(service().plan_deletion(job.family, job.maker), job.id)
    return "", 204
