"""The REST routes of rooms."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from flask import Blueprint, Response, abort, request, url_for
from werkzeug.exceptions import default_exceptions

from generator.i18n import to_translate, tr, trn
from webapp.common.error_responses import http_error
from webapp.common.fields import sent_body
from webapp.common.owners import new_token
from webapp.common.rest import JSON, TEXT, Answer, Operation, Parameter, respond
from webapp.common.service import service
from webapp.common.socket_handover import take_over
from webapp.play import rules, schemas
from webapp.play.access import NO_SUCH_ROOM, NOT_SEATED, play, require_seat, room_to_join
from webapp.play.decks import layouts_of
from webapp.play.invitation import invitation_link
from webapp.play.push import event
from webapp.play.rooms import CODE_PATTERN, NoFreeCode, NotSeated, SeatKey
from webapp.play.rules import Room
from webapp.play.stores import NoSuchRoom, StoreUnavailable
from webapp.play.view import View
from worker.store.jobs import token_digest

blueprint = Blueprint("play_api", __name__, url_prefix="/api/v1/rooms")

_Route = TypeVar("_Route", bound=Callable[..., Any])
_CODE = Parameter("code", "The room's letters.", TEXT | {"pattern": f"^({CODE_PATTERN})$"})
_PLAYER = Parameter("player", "The player's id.", {"type": "integer", "minimum": 1})
_SEAT = {201: Answer("The room's code, and this player's token.", {JSON: schemas.Seat})}
_VIEW = {200: Answer("What this player may see.", {JSON: View})}
_BAD_FIELD = {
    415: "The body is neither JSON nor a form.",
    422: "A field is wrong; the detail says which.",
}
_ANY_ROOM = {
    404: "There is no such room, or it has ended.",
    429: "Too many wrong codes or tokens have come from you.",
    503: "Redis is not answering.",
}
_NO_SEAT = {401: "There is no token.", 403: "The token has no seat here, or may not do this."}


def _for_a_player(route: _Route) -> _Route:
    """Adds to a route's description what all those have that need a seat."""
    own: Operation = vars(route)["operation"]
    token = "Needs the player's token as “Authorization: Bearer TOKEN”."
    return replace(
        own,
        description=f"{own.description} {token}",
        refusals={**own.refusals, **_NO_SEAT, **_ANY_ROOM},
        path=(_CODE, *own.path),
        needs_token=True,
    )(route)


def _why_full(room: rules.Room) -> str:
    if room.seats == rules.MOST_PLAYERS:
        return trn(
            "This room is full: it seats {count}. Ask the host to make space.",
            "This room is full: it seats {count}. Ask the host to make space.",
            room.seats,
        )
    # Translators: {seats} is the number of players that fit, from 2 to 7.
    return trn(
        "This room is full: its deck has {count} card, so it seats {seats}. "
        "Ask the host to make space.",
        "This room is full: its deck has {count} cards, so it seats {seats}. "
        "Ask the host to make space.",
        room.deck_size,
        seats=room.seats,
    )


def _who_may_remove() -> str:
    return tr(
        "Only the host may remove another player: not one who is playing, and one who came "
        "earlier only after {seconds} seconds away.",
        seconds=rules.GONE_SECONDS,
    )


# What is said when the rules or the store refuse a move.
# A function is called with the error's arguments.
_REFUSALS: dict[type[Exception], tuple[int, str | Callable[..., str]]] = {
    rules.MayNotDeal: (403, to_translate("Only the host may deal.")),
    rules.MayNotRemove: (403, _who_may_remove),
    NotSeated: (403, NOT_SEATED),
    NoSuchRoom: (404, NO_SUCH_ROOM),
    rules.RoomFull: (409, _why_full),
    rules.Alone: (409, to_translate("A game needs two players. Invite someone first.")),
    rules.UnderWay: (409, to_translate("A game is under way. Deal again when it is over.")),
    rules.NotStarted: (409, to_translate("The game has not started. Wait for the host to deal.")),
    rules.NoSuchRival: (
        422,
        # Translators: “rival” is a field of the API, and stays English.
        to_translate("Give another player’s id as “rival”, or leave it out."),
    ),
    NoFreeCode: (503, to_translate("Too many rooms are open. Try again later.")),
    StoreUnavailable: (
        503,
        to_translate("The store of rooms is not answering. Try again shortly."),
    ),
}


def _answer_to(error: Exception) -> Response:
    status, detail = _REFUSALS[type(error)]
    return http_error(
        default_exceptions[status](detail(*error.args) if callable(detail) else detail)
    )


for _kind in _REFUSALS:
    blueprint.app_errorhandler(_kind)(_answer_to)


@blueprint.after_request
def _never_stored(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.post("")
@Operation(
    "createRoom",
    "Open a room to play a deck",
    _SEAT,
    "Send “deck”, a finished deck's id, and “name”. You become the host.",
    refusals=_ANY_ROOM
    | _BAD_FIELD
    | {
        404: "There is no such deck.",
        409: "The deck is not finished.",
        429: "Too many new rooms from your address.",
    },
    body={JSON: schemas.NewRoom},
)
def create_room() -> Response:
    asked = sent_body(schemas.NewRoom)
    job = service().job(asked.deck)
    if job.state().state != "done":
        # Translators: “state” and “done” are a field of the API and its value, and stay English.
        abort(409, tr("This deck is not finished. Open the room when its state is done."))
    token = new_token()
    return _seated(play().rooms.open(job, asked.name, token_digest(token)), token)


@blueprint.get("/<code>/seats")
@Operation(
    "countSeats",
    "See whether a room can be joined",
    {200: Answer("Its seats.", {JSON: schemas.Seats})},
    "It needs no token. A wrong code counts as a guess, as it does when joining.",
    refusals=_ANY_ROOM,
    path=(_CODE,),
)
def count_seats(code: str) -> Response:
    room = room_to_join(code)
    first, second, *_ = layouts_of(play().rooms.deck_of(room))
    free, matches = room.seats - len(room.players), len(first.keys() & second.keys())
    return respond(schemas.Seats(seats=room.seats, free=free, matches=matches))


@blueprint.post("/<code>/players")
@Operation(
    "joinRoom",
    "Join a room",
    _SEAT,
    "Send “name”. During a game you watch, and are dealt into the next.",
    refusals=_ANY_ROOM | _BAD_FIELD | {409: "The room is full."},
    path=(_CODE,),
    body={JSON: schemas.NewPlayer},
)
def join(code: str) -> Response:
    room, token = room_to_join(code), new_token()
    name = sent_body(schemas.NewPlayer).name
    return _seated(play().rooms.join(room.code, name, token_digest(token)), token)


def _seated(room: Room, token: str) -> Response:
    player = room.players[-1]
    link = invitation_link(room.code)
    seat = schemas.Seat(code=room.code, token=token, player=player.id, name=player.name, link=link)
    response = respond(seat, 201)
    response.headers["Location"] = url_for(".get_room", code=room.code)
    return response


@blueprint.patch("/<code>/players/<int:player_id>")
@_for_a_player
@Operation(
    "renamePlayer",
    "Change your name",
    _VIEW,
    "You keep your seat, your cards and your place.",
    refusals=_BAD_FIELD,
    path=(_PLAYER,),
    body={JSON: schemas.NewPlayer},
)
def rename(code: str, player_id: int) -> Response:
    room, seat = require_seat(code)
    if all(player.id != player_id or player.key != seat.key for player in room.players):
        abort(403, tr("You can change only your own name."))
    play().rooms.rename(seat, sent_body(schemas.NewPlayer).name)
    return respond(_view(seat))


@blueprint.delete("/<code>/players/<int:player_id>")
@_for_a_player
@Operation(
    "removePlayer",
    "Leave a room",
    {204: Answer("The player has left.")},
    "The host may also remove those whom the view marks “removable”.",
    path=(_PLAYER,),
)
def remove(code: str, player_id: int) -> tuple[str, int]:
    room, seat = require_seat(code)
    if all(player.id != player_id for player in room.players):
        abort(404, tr("There is no such player in this room."))
    play().rooms.remove(seat, player_id)
    return "", 204


@blueprint.post("/<code>/start")
@_for_a_player
@Operation(
    "startGame",
    "Deal a game or a rematch",
    _VIEW,
    "Only the host may. “game” is sweep, magpie or delivery. For sweep, “cards_each” is 5, 8, 12 "
    "or even, as far as the deck allows.",
    refusals=_BAD_FIELD | {409: "A game is under way, or there is only one player."},
    body={JSON: schemas.NewGame},
    body_required=False,
)
def start(code: str) -> Response:
    _, seat = require_seat(code)
    asked = sent_body(schemas.NewGame)
    play().rooms.deal(seat, asked.cards_each, asked.game)
    return respond(_view(seat))


@blueprint.get("/<code>")
@_for_a_player
@Operation("getRoom", "See a room", _VIEW, "The centre, your top card and everyone's counts.")
def get_room(code: str) -> Response:
    return respond(_view(require_seat(code)[1]))


@blueprint.post("/<code>/claims")
@_for_a_player
@Operation(
    "claimMatch",
    "Claim a match",
    {200: Answer("The result.", {JSON: schemas.ClaimResult})},
    "Send “round” and “symbol”, and in delivery perhaps “rival”. The result is hit, miss, stale, "
    "frozen or half.",
    refusals=_BAD_FIELD | {409: "The game has not started."},
    body={JSON: schemas.Claim},
)
def claim(code: str) -> Response:
    room, seat = require_seat(code)
    claimed = sent_body(schemas.Claim)
    cards = layouts_of(play().rooms.deck_of(room))
    result = play().rooms.claim(seat, cards, claimed.round, claimed.symbol, claimed.rival)
    return respond(schemas.ClaimResult(result=result))


@blueprint.get("/<code>/events")
@_for_a_player
@Operation(
    "followRoom",
    "Follow a room",
    {200: Answer("The stream.", {"text/event-stream": {}})},
    "Server-sent events, each with your View as its data: now, and whenever it changes. The "
    "event “ended” means that your seat is gone. If it closes without one, connect again.",
)
def follow(code: str) -> Response:
    _, seat = require_seat(code)
    kept_open = take_over(request.environ, partial(play().pusher.add, seat))
    # A stream that ends after one view makes its client poll, which holds no thread either.
    events = [] if kept_open else [b"retry: 500\n" + event(_view(seat))]
    return Response(iter(events), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


def _view(seat: SeatKey) -> View:
    return play().rooms.views(seat.code, [seat.key]).get(seat.key) or abort(403, NOT_SEATED)
