"""The calls that the studio's scripts make. They are not part of the public API."""

import base64
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from typing import Any, TypeVar

from flask import Blueprint, Response, abort, request
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json, to_jsonable_python
from werkzeug.exceptions import HTTPException

from generator.basics.storage import write_atomically
from generator.i18n import language, to_translate, tr, translated, using_language
from generator.options import (
    DeckSpec,
    Font,
    deck_size,
    options,
    without_blanks,
)
from generator.service_api import (
    ListedSymbol,
    design_sample,
    find_pack,
    is_own_picture,
    render_calibration,
    render_frames,
    search_art,
    symbols_named,
    symbols_of,
    word_svg,
)
from webapp.common.assets import own_picture_svg, picture_url
from webapp.common.i18n import local_paper
from webapp.common.owners import own_deck_if_kept, own_job_if_kept
from webapp.common.sandbox_calls import sandboxed
from webapp.common.service import service
from webapp.common.uploads import keep_uploads, require_small_enough
from worker.sandbox import upload_tasks
from worker.sandbox.pool import ARCHIVES, PICTURES, PREVIEWS, READINGS, Busy, Workload
from worker.sandbox.upload_tasks import is_read
from worker.store.data_dir import is_id
from worker.store.uploads import Upload

blueprint = Blueprint("studio_calls", __name__, url_prefix="/studio")

_Body = TypeVar("_Body", bound=BaseModel)

_LONGEST_WORD = 80
_SMALL_ZIP_BYTES = 50_000
_FEW_UNREAD = 3
_NOT_OURS = to_translate("This is not a request that the studio makes. Reload the page.")


class _Call(BaseModel):
    options: dict[str, Any] = {}
    key: str = Field("", max_length=50)
    uploads: list[str] = Field([], max_length=2000)
    pictures: list[str] = Field([], max_length=2000)
    deck: str = Field("", max_length=50)  # the one that is open in the studio
    before: str = Field("", max_length=50)  # its version that is being changed
    without: list[str] = Field([], max_length=20_000)  # what no edition may add
    words: list[tuple[str, int]] = Field([], max_length=300)  # each with its colour
    font: Font = "plain"
    query: str = ""
    language: str = ""
    pack: str = ""
    symbols: tuple[str, ...] = Field((), max_length=3000)


def _json(answer: object) -> Response:
    return Response(to_json(answer), mimetype="application/json")


def _call() -> _Call:
    return read_call(_Call)


def read_call(model: type[_Body]) -> _Body:
    try:
        return model.model_validate_json(request.get_data())
    except ValidationError:
        abort(400, translated(_NOT_OURS))


@blueprint.post("/uploads")
def upload() -> Response:
    """A whole file, or with an `id` the piece of it that starts at `offset`, of `size` in all."""
    if not (uploads := keep_uploads(request.files.getlist("files")[:1])):
        return _json({"items": []})
    upload_id = request.args.get("id", uploads[0].id)
    if upload_id != uploads[0].id:
        try:
            if (received := _add_piece(uploads[0], upload_id)) is not None:
                return _json({"received": received})
        finally:
            service().uploads.erase(uploads[0].id)
    return _unpacked(upload_id, is_new=True)


def _add_piece(piece: Upload, upload_id: str) -> int | None:
    """Gives how much of the file is here, or None if that is all of it."""
    size, offset = (request.args.get(name, -1, int) for name in ("size", "offset"))
    if not (is_id(upload_id) and 0 <= offset <= size - piece.path.stat().st_size):
        abort(400, translated(_NOT_OURS))
    _note([upload_id])
    received = service().uploads.add_piece(piece, upload_id, offset)
    whole = service().uploads.begin(piece.name, upload_id)
    try:
        with whole.path.open("rb") as file:
            require_small_enough(piece.name, file.read(4), max(size, received))
    except HTTPException:
        service().uploads.erase(upload_id)
        raise
    if received < size:
        return received
    service().uploads.commit(whole)
    return None


def _note(upload_ids: Iterable[str]) -> None:
    """They go when their deck is deleted, even if they never reach its draft."""
    if deck := own_deck_if_kept(request.args.get("deck", "")):
        deck.note_uploads(upload_ids)


@blueprint.post("/uploads/<upload_id>")
def unpack(upload_id: str) -> Response:
    """For a file that came with the plain form, or that had to wait."""
    return _unpacked(upload_id)


def _unpacked(upload_id: str, is_new: bool = False) -> Response:
    try:
        workload = ARCHIVES if _may_take_long(upload_id) else READINGS
        items = sandboxed(workload, upload_tasks.unpack, upload_id)
        _note(each.id for each in items)
        return _json({"items": items})
    except Busy:
        if not is_new:
            raise
        response = _json({"items": [], "waiting": upload_id})  # It need not be sent again.
        response.status_code = 202
        return response
    except BaseException:
        if is_new or _may_take_long(upload_id):
            service().uploads.erase_with_contents(upload_id, service().settings.max_files)
        raise


def _may_take_long(upload_id: str) -> bool:
    if not (upload := service().uploads.get(upload_id)):
        return False
    with upload.path.open("rb") as file:
        return file.read(2) == b"PK" and file.seek(0, 2) > _SMALL_ZIP_BYTES


@blueprint.post("/thumbnail")
def thumbnail() -> Response:
    call = _call()
    return _json(sandboxed(PICTURES, upload_tasks.thumbnail, call.key, call.options))


@blueprint.post("/outline")
def outline() -> Response:
    call = _call()
    return _json(sandboxed(PICTURES, upload_tasks.outline, call.key, call.options))


@blueprint.get("/models")
def models() -> Response:
    return _json(service().models.state())


@blueprint.get("/frames.pdf")
def frames() -> Response:
    """For the deck that `order` gives, less the symbols that one `has`."""
    spec = _for_paper("order")
    count = deck_size(spec.usual_order if spec.order is None else spec.order)
    with using_language(spec.language):
        pdf = render_frames(spec.paper, count - min(max(request.args.get("has", 0, int), 0), count))
    return Response(pdf, mimetype="application/pdf")


@blueprint.get("/test-sheet.pdf")
def test_sheet() -> Response:
    spec = _for_paper()
    with using_language(spec.language):
        pdf = render_calibration(spec)
    return Response(pdf, mimetype="application/pdf")


def _for_paper(*others: str) -> DeckSpec:
    """What the address leaves out is as the form starts."""
    asked = {name: request.args.get(name, "") for name in ("paper", "language", *others)}
    usual = {"paper": local_paper(), "language": language()}
    return DeckSpec.model_validate(usual | without_blanks(asked))


@blueprint.get("/pictures/<path:key>")
def whole_picture(key: str) -> Response:
    jpeg = base64.b64decode(sandboxed(PICTURES, upload_tasks.untreated_jpeg_base64, key))
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "no-store"})


@blueprint.post("/word-list")
def word_list() -> Response:
    call = _call()
    return _json(sandboxed(READINGS, upload_tasks.word_list, call.key, call.options, call.pictures))


@blueprint.post("/preview")
def preview() -> Response:
    call = _call()
    before = call.before if own_job_if_kept(call.before) else ""
    workload = _preview_workload(call)
    asked = call.options, call.uploads, before, call.without
    shown = sandboxed(workload, upload_tasks.preview, *asked)
    if shown.cards and (deck := own_deck_if_kept(call.deck)):
        with suppress(OSError):  # "My decks" can do without it.
            write_atomically(deck.picture, shown.cards[0].svg.encode())
    answer = to_jsonable_python(shown)
    if shown.tray:
        answer["tray"]["added"] = _with_addresses(shown.tray.added)
    return _json(answer)


@blueprint.post("/look")
def look() -> Response:
    call = _call()
    before = call.before if own_job_if_kept(call.before) else ""
    workload = PICTURES if call.options.get("back_picture") else _preview_workload(call)
    return _json(sandboxed(workload, upload_tasks.look, call.options, call.uploads, before))


@blueprint.get("/designs/<name>.webp")
def design(name: str) -> Response:
    if name not in options()["back_design"].choices:
        abort(404, tr("There is no such picture."))
    caching = {"Cache-Control": "public, max-age=86400"}
    return Response(design_sample(name), mimetype="image/webp", headers=caching)


def _preview_workload(call: _Call) -> Workload:
    """Pictures that have no thumbnails yet must be read first, which is long work."""
    uploads = filter(None, map(service().uploads.get, call.uploads))
    return PICTURES if sum(not is_read(each) for each in uploads) > _FEW_UNREAD else PREVIEWS


@blueprint.post("/remedy")
def remedy() -> Response:
    call = _call()
    return _json(
        {
            "remedy": sandboxed(
                _preview_workload(call), upload_tasks.remedy, call.options, call.uploads
            )
        }
    )


@blueprint.post("/words")
def words() -> Response:
    """Words, emoji and art ids as they will print. In a body, they stay out of proxies' logs."""
    call = _call()
    return _json([_word_svg(text, colour, call.font) for text, colour in call.words])


def _word_svg(text: str, colour: int, font: Font) -> str:
    if is_own_picture(text):
        return own_picture_svg(text)
    return word_svg(text[:_LONGEST_WORD].strip(), colour, font)


@blueprint.post("/library")
def library() -> Response:
    """Those that `symbols` names, or a pack's, or those that a search finds."""
    call = _call()
    if call.symbols:
        found = symbols_named(call.symbols)
    elif call.pack:
        found = symbols_of(find_pack(call.pack))
    else:
        found = _search(call.query, call.language)
    return _json(_with_addresses(found))


def _with_addresses(symbols: Iterable[ListedSymbol]) -> list[dict[str, Any]]:
    return [asdict(each) | {"url": picture_url(each)} for each in symbols]


def _search(query: str, asked: str) -> list[ListedSymbol]:
    if asked and asked not in options()["words_language"].choices:
        abort(400, translated(_NOT_OURS))
    return search_art(query[:_LONGEST_WORD], asked or None)
