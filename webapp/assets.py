"""The pictures and fonts that pages show."""

from flask import Blueprint, Response, abort, send_file

import fonts
from generator.render.card_svg import card_svg, face_svg
from generator.symbols.candidates import pack_candidates
from generator.symbols.drawing import draw
from generator.symbols.editions import packs
from webapp.service import service
from worker.jobs import Job
from worker.outputs import design_of, page_picture

blueprint = Blueprint("assets", __name__)

_A_DAY = 24 * 60 * 60


def svg_response(document: str, caching: str = "private, no-cache") -> Response:
    response = Response(document, mimetype="image/svg+xml")
    response.headers["Cache-Control"] = caching
    return response


def finished_job(deck_id: str) -> Job:
    job = service().job(deck_id)
    if job.state().state != "done":
        abort(404, "This deck is not finished.")
    return job


@blueprint.get("/decks/<deck_id>/cards/<int:number>.svg")
def card(deck_id: str, number: int) -> Response:
    design = design_of(finished_job(deck_id))
    if not 1 <= number <= len(design.cards):
        abort(404, "This deck has no such card.")
    return svg_response(card_svg(design, design.cards[number - 1]))


@blueprint.get("/decks/<deck_id>/symbols/<int:symbol>.svg")
def symbol(deck_id: str, symbol: int) -> Response:
    symbols = design_of(finished_job(deck_id)).symbols
    if symbol >= len(symbols):
        abort(404, "This deck has no such symbol.")
    return svg_response(face_svg(symbols[symbol].faces[0]))


@blueprint.get("/decks/<deck_id>/pages/<int:page>.jpg")
def sheet(deck_id: str, page: int) -> Response:
    picture = page_picture(finished_job(deck_id), page) or abort(404, "There is no such page.")
    return send_file(picture, "image/jpeg")


@blueprint.get("/packs/<pack_id>/<int:index>.svg")
def pack_symbol(pack_id: str, index: int) -> Response:
    if pack_id not in packs() or index >= len(packs()[pack_id].entries):
        abort(404, "There is no such symbol.")
    face = draw(pack_candidates(packs()[pack_id], None)[index].faces[0])
    return svg_response(face_svg(face), f"public, max-age={_A_DAY}")


@blueprint.get("/display-font.ttf")
def display_font() -> Response:
    return send_file(fonts.FOLDER / fonts.DISPLAY[0], "font/ttf", max_age=_A_DAY)
