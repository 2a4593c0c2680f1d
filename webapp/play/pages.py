"""The pages for playing, and the artwork that they load."""

from flask import Response, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from generator.i18n import listed, tr
from generator.options import InputError
from generator.service_api import find_pack, in_readers_language
from webapp.common.assets import pack_galleries, svg_response
from webapp.common.owners import browser_token, with_owner_cookie
from webapp.common.service import feature_blueprint, finished_job, service
from webapp.decks.pages import progress_page
from webapp.play.access import NO_SUCH_ROOM, as_code, play, require_seat
from webapp.play.decks import LEVELS, art_file, level_names, submit_revision_deck
from webapp.play.invitation import invitation_link, is_only_here, qr_svg
from webapp.play.rules import MOST_PLAYERS, PILE_CHOICES
from webapp.play.schemas import LONGEST_NAME, USUAL_PILE
from worker.store.finished_deck import design_of, report_of
from worker.store.jobs import Job

blueprint = feature_blueprint("play")

_SAMPLE_ORDERS = 2, 7


@blueprint.get("/play")
def start() -> ResponseReturnValue:
    typed = request.args.get("code")
    if code := as_code(typed or ""):
        return redirect(url_for(".room", code=code))
    most = max(service().settings.max_order, min(LEVELS))
    levels = {order: name for order, name in level_names().items() if order <= most}
    page = render_template(
        "play/start.html", galleries=pack_galleries(), levels=levels, typed=typed
    )
    return page, 200 if typed is None else 422


@blueprint.post("/play")
def quick_game() -> ResponseReturnValue:
    pack = find_pack(request.form.get("pack", "classic"))
    order = request.form.get("order", str(max(LEVELS)))
    if order not in map(str, LEVELS):
        raise InputError.about("order", tr("Choose {choices}.", choices=listed(LEVELS, "or")))
    job = play().quick_decks.deck(pack.id, min(int(order), pack.max_order))
    return redirect(url_for(".deck", deck_id=job.id), 303)


@blueprint.get("/quick/<int:order>/explore")
def explore_quick_deck(order: int) -> ResponseReturnValue:
    """A plain link may ask for it, since everyone gets the same few decks."""
    if order not in _SAMPLE_ORDERS:
        abort(404, tr("There is no such deck to explore. Make one of your own."))
    job = play().quick_decks.deck("classic", order)
    return redirect(url_for("explorer.explore", deck_id=job.id))


@blueprint.get("/decks/<deck_id>/play")
def deck(deck_id: str) -> ResponseReturnValue:
    job = service().job(deck_id)
    state = job.state()
    if state.state == "failed":
        return redirect(url_for("decks.deck", deck_id=job.id))
    if state.state == "done":
        page = render_template(
            "play/deck.html",
            job=job,
            title=in_readers_language(design_of(job)).title,
            report=report_of(job),
            count=len(design_of(job).cards),  # A reprint plays as its whole deck.
            rule=design_of(job).settled.size.rule,
            most_players=MOST_PLAYERS,
            longest_name=LONGEST_NAME,
        )
    else:
        page = progress_page(job, state)
    return Response(page, headers={"Cache-Control": "no-store"})


@blueprint.post("/decks/<deck_id>/play/print")
def print_some(deck_id: str) -> ResponseReturnValue:
    token = browser_token()
    wanted, spares = request.form.get("symbols", ""), request.form.get("spares", "")
    job = submit_revision_deck(finished_job(deck_id), wanted, spares, token)
    return with_owner_cookie(redirect(url_for("decks.deck", deck_id=job.id), 303), token)


@blueprint.get("/decks/<deck_id>/play/art.json")
def deck_art(deck_id: str) -> Response:
    return _art(finished_job(deck_id))


# A room's page and QR code are the same whether or not it exists, so they answer no guess.
@blueprint.get("/play/<code>")
def room(code: str) -> str:
    code = as_code(code) or abort(404, NO_SUCH_ROOM)
    link = invitation_link(code)
    return render_template(
        "play/room.html",
        code=code,
        link=link,
        only_here=is_only_here(link),
        piles=PILE_CHOICES,
        usual_pile=USUAL_PILE,
        longest_name=LONGEST_NAME,
    )


@blueprint.get("/play/<code>/qr.svg")
def qr_code(code: str) -> Response:
    return svg_response(qr_svg(invitation_link(as_code(code) or abort(404, NO_SUCH_ROOM))))


@blueprint.get("/play/<code>/art.json")
def room_art(code: str) -> Response:
    """Guests get the artwork here, so they never learn the deck's id."""
    return _art(play().rooms.deck_of(require_seat(code)[0]))


def _art(job: Job) -> Response:
    response = send_file(art_file(job), "application/json", download_name="art.json")
    response.headers["Content-Encoding"] = "gzip"
    response.headers["Cache-Control"] = "private, no-cache"
    return response
