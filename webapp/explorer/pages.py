"""The checker's and the explorer's pages."""

import base64
import io

from flask import Response, abort, render_template, request, send_file
from flask.typing import ResponseReturnValue

from generator.checker.check_deck import LAYOUTS
from generator.i18n import tr
from generator.options import DeckSpec, InputError, on_one_line, options
from generator.service_api import in_readers_language, projective_plane
from webapp.common.i18n import local_paper
from webapp.common.sandbox_calls import made_once, sandboxed
from webapp.common.service import feature_blueprint, finished_job, service
from webapp.decks.pages import progress_page
from webapp.explorer import diagrams
from webapp.explorer.board import Board, read_plane
from webapp.explorer.check_form import RULES, example, is_own_work, run_check
from worker.sandbox import file_tasks
from worker.sandbox.pool import FILES, Busy
from worker.store.finished_deck import design_of

blueprint = feature_blueprint("explorer")


@blueprint.route("/check", methods=["GET", "POST"])
def check() -> ResponseReturnValue:
    text = request.form.get("text", "")
    if request.method == "GET":
        return _check_page(text)
    files = request.files.getlist("file")
    chosen = {name: request.form.get(name, "") for name in ("layout", "rule")}
    if "keep_text" in request.form:
        return _check_page(text, **chosen)
    if (wanted := request.form.get("example")) and is_own_work(text):
        return _check_page(text, **chosen, offered_example=wanted)
    if wanted := wanted or request.form.get("replace_with"):
        text, files, chosen = example(mistyped=wanted == "mistyped"), [], dict.fromkeys(chosen, "")
    try:
        return _check_page(text, **chosen, **run_check(text, files, request.form, **chosen))
    except InputError as error:
        faults = [each.message for each in error.problems]
        return _check_page(text, **chosen, faults=faults), 422
    except Busy:
        faults = [tr("The service is busy. Try again in a moment.")]
        return _check_page(text, **chosen, faults=faults), 429


def _check_page(text: str, **shown: object) -> str:
    return render_template(
        "explorer/check.html",
        text=text,
        layouts=LAYOUTS,
        rules=RULES,
        papers=options()["paper"],
        paper=local_paper(),
        **shown,
    )


@blueprint.post("/check/poster.pdf")
def checked_poster() -> Response:
    spec = DeckSpec.model_validate({name: request.form[name] for name in ("title", "paper")})
    board, title = read_plane(request.form["plane"]), on_one_line(spec.title) or tr("My deck")
    pdf = sandboxed(FILES, file_tasks.typed_poster_base64, title, _plane(board), spec.paper)
    return send_file(io.BytesIO(base64.b64decode(pdf)), "application/pdf", True, "poster.pdf")


@blueprint.get("/decks/<deck_id>/explore")
def explore(deck_id: str) -> ResponseReturnValue:
    job = service().job(deck_id)
    if not (state := job.state()).ended:
        return progress_page(job, state), {"Cache-Control": "no-store"}
    board = Board.of_design(in_readers_language(design_of(finished_job(deck_id))), deck_id)
    return render_template(
        "explorer/explore.html", board=board, figures=diagrams, papers=options()["paper"]
    )


@blueprint.get("/decks/<deck_id>/poster.pdf")
def poster(deck_id: str) -> Response:
    job = finished_job(deck_id)
    design = design_of(job)
    board = Board.of_design(design, deck_id)
    if not board.tableau:
        abort(404, tr("This deck makes no square, so it has no poster."))
    paper = DeckSpec.model_validate({"paper": request.args.get("paper", design.spec.paper)}).paper
    path = job.file(f"poster-{paper}.pdf")
    made_once(path, FILES, file_tasks.poster, job.id, _plane(board), paper)
    return send_file(path, "application/pdf", True, "poster.pdf")


def _plane(board: Board) -> file_tasks.Plane:
    return board.names, board.lines, board.labels


@blueprint.get("/why")
def why() -> str:
    return render_template(
        "explorer/why.html",
        pictures=diagrams.pictures(),
        cards=projective_plane(2),
        sizes=diagrams.sizes(),
    )
