"""The REST route of the checker."""

import io

from flask import Blueprint, Response, request

from generator.checker.check_deck import CHECK_OPTIONS, LAYOUTS, Verdict
from generator.i18n import tr
from generator.options import InputError
from webapp.common.rest import BINARY, JSON, TEXT, Answer, Operation, Parameter, respond
from webapp.common.sandbox_calls import sandboxed
from webapp.common.service import service
from webapp.common.uploads import keep_uploads
from worker.sandbox import upload_tasks
from worker.sandbox.pool import READINGS

blueprint = Blueprint("explorer_api", __name__, url_prefix="/api/v1")


@blueprint.post("/checks")
@Operation(
    "checkDeck",
    "Check any deck, and find its missing cards",
    {200: Answer("What was found, faults included.", {JSON: Verdict})},
    description="Send a listing of its cards as the body, or as “file” in a form.",
    refusals={413: "It is too large.", 422: "It is no deck.", 429: "The service is busy."},
    query=(
        Parameter(
            "layout",
            "How the cards are written. Left out, it is worked out.",
            {"type": "string", "enum": list(LAYOUTS)},
        ),
        Parameter("matches", "The symbols that cards share.", {"type": "integer", "enum": [1, 2]}),
        Parameter("among", "How many cards share them.", {"type": "integer", "enum": [2, 3]}),
        Parameter("encoding", "Such as cp1252. Left out, it is worked out.", {"type": "string"}),
    ),
    body={
        "text/plain": TEXT | {"minLength": 1},
        "multipart/form-data": {
            "type": "object",
            "required": ["file"],
            "properties": {"file": BINARY},
        },
    },
)
def check_deck() -> Response:
    if request.mimetype != "multipart/form-data":
        # Translators: In messages, the name of a list of cards that a program sent to be checked.
        uploads = [service().uploads.add(tr("The listing"), io.BytesIO(request.get_data()))]
    elif list(request.files) == ["file"] and len(request.files.getlist("file")) == 1:
        uploads = keep_uploads(request.files.getlist("file"))
    else:
        uploads = []
    if not uploads:
        raise InputError.about(
            "file", tr("Send one file in this field (-F file=@deck.csv), or as the body.")
        )
    asked = request.values if request.files else request.args
    try:
        layout = asked.get("layout")
        options = {name: asked.get(name, "") for name in CHECK_OPTIONS}
        checked = sandboxed(READINGS, upload_tasks.check_upload, uploads[0].id, layout, options)
        return respond(checked.verdict)
    finally:
        service().uploads.erase(uploads[0].id)
