"""Pictures of a finished deck's cards, symbols, sheets and box."""

from pathlib import Path

from flask import Blueprint, Response, abort, send_file

from generator.i18n import tr
from webapp.common.sandbox_calls import made_once
from webapp.common.service import finished_job
from worker.sandbox import file_tasks
from worker.sandbox.pool import FILES
from worker.store.finished_deck import design_of, report_of

blueprint = Blueprint("decks_pictures", __name__)

_BEYOND_ANY = 10**6  # keeps a file's name short
_MEDIA_TYPES = {".svg": "image/svg+xml", ".jpg": "image/jpeg", ".webp": "image/webp"}


@blueprint.get("/decks/<deck_id>/cards/<int:number>.svg")
def card(deck_id: str, number: int) -> Response:
    job = finished_job(deck_id)
    path = job.file(f"card-{min(number, _BEYOND_ANY)}.svg")
    if not (path.exists() or 1 <= number <= len(design_of(job).cards)):
        abort(404, tr("This deck has no such card."))
    return _sent(made_once(path, FILES, file_tasks.cards, job.id, (number - 1) // file_tasks.BATCH))


@blueprint.get("/decks/<deck_id>/symbols/<int:symbol>.svg")
def symbol(deck_id: str, symbol: int) -> Response:
    job = finished_job(deck_id)
    path = job.file(f"symbol-{min(symbol, _BEYOND_ANY)}.svg")
    if not (path.exists() or symbol < len(design_of(job).symbols)):
        abort(404, tr("This deck has no such symbol."))
    return _sent(made_once(path, FILES, file_tasks.symbols, job.id, symbol // file_tasks.BATCH))


@blueprint.get("/decks/<deck_id>/pages/<int:page>.jpg")
def sheet(deck_id: str, page: int) -> Response:
    job = finished_job(deck_id)
    if not 1 <= page <= report_of(job).figures["pages"]:
        abort(404, tr("There is no such page."))
    return _sent(made_once(job.file(f"page-{page}.jpg"), FILES, file_tasks.page, job.id, page))


@blueprint.get("/decks/<deck_id>/<any(back, box):side>.webp")
def look(deck_id: str, side: str) -> Response:
    job = finished_job(deck_id)
    return _sent(made_once(job.file(f"{side}.webp"), FILES, file_tasks.back_and_box, job.id))


def _sent(path: Path) -> Response:
    response = send_file(path, _MEDIA_TYPES[path.suffix])
    response.headers["Cache-Control"] = "private, no-cache"
    return response
