"""The calls that the studio's scripts make. They are not part of the public API."""

import base64
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request
from pydantic import BaseModel, Field, ValidationError

import fonts
from generator.symbols import catalogue
from generator.symbols.candidates import Emoji, written
from generator.symbols.emoji import drawing
from generator.symbols.lettering import INKS, lettering
from generator.symbols.sources import Unreadable
from generator.text.shaping import family_for
from webapp.assets import svg_response
from webapp.service import service

blueprint = Blueprint("studio", __name__, url_prefix="/studio")

_LONGEST_WORD = 80


class _Call(BaseModel):
    options: dict[str, Any] = {}
    key: str = Field("", max_length=40)
    uploads: list[str] = Field([], max_length=2000)
    pictures: list[str] = Field([], max_length=2000)


def _call() -> _Call:
    try:
        return _Call.model_validate_json(request.get_data())
    except ValidationError:
        abort(400, "This is not a request that the studio makes. Reload the page.")


@blueprint.post("/uploads")
def upload() -> Response:
    uploads = service().keep(request.files.getlist("files")[:1])
    try:
        unpacked = [service().thumbnails.call("unpack", upload_id=each.id) for each in uploads]
    except BaseException:
        service().uploads.erase(uploads[0].id)
        raise
    return jsonify(items=[item for items in unpacked for item in items])


@blueprint.post("/uploads/<upload_id>")
def unpack(upload_id: str) -> Response:
    """For a file that came with the plain form."""
    return jsonify(items=service().thumbnails.call("unpack", upload_id=upload_id))


@blueprint.delete("/uploads/<upload_id>")
def erase_upload(upload_id: str) -> tuple[str, int]:
    service().uploads.erase(upload_id)
    return "", 204


@blueprint.post("/thumbnail")
def thumbnail() -> Response:
    call = _call()
    return jsonify(service().thumbnails.call("thumbnail", key=call.key, options=call.options))


@blueprint.get("/pictures/<path:key>")
def whole_picture(key: str) -> Response:
    jpeg = base64.b64decode(service().thumbnails.call("whole", key=key))
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "no-store"})


@blueprint.post("/word-list")
def word_list() -> Response:
    call = _call()
    arguments = {"upload_id": call.key, "options": call.options, "pictures": call.pictures}
    return jsonify(service().thumbnails.call("word_list", **arguments))


@blueprint.post("/preview")
def preview() -> Response:
    call = _call()
    return jsonify(service().previews.call("preview", options=call.options, uploads=call.uploads))


@blueprint.get("/word.svg")
def word() -> Response:
    """A word or an emoji as it will print. This only sets text: no upload is opened."""
    try:
        face = written(request.args.get("text", "")[:_LONGEST_WORD].strip())[0]
    except Unreadable:
        face = written("?")[0]
    if isinstance(face, Emoji):
        return svg_response(drawing(face.hexcode).document, "max-age=86400")
    ink = INKS[request.args.get("ink", 0, int) % len(INKS)]
    art = lettering(face.text, family_for(face.text, fonts.BOLD), ink)
    return svg_response(art.document, "private, max-age=3600")


@blueprint.get("/emoji")
def search_emoji() -> Response:
    found = catalogue.search(request.args.get("q", "")[:_LONGEST_WORD])
    described = ({"text": catalogue.character(h), "name": catalogue.english_name(h)} for h in found)
    return jsonify(emoji=list(described))
