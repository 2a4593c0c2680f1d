"""The rooms' part of the OpenAPI document."""

from typing import get_args

from webapp.openapi_parts import TEXT, WHOLE, Json, answer, in_path, list_of, problems, record, ref
from webapp.play.fields import LONGEST_NAME, USUAL_PILE
from webapp.play.rules import PILE_CHOICES, Result

_YES_OR_NO: Json = {"type": "boolean"}
_NUMBER: Json = {"type": "number"}
_NAME = TEXT | {"minLength": 1, "maxLength": LONGEST_NAME}
_CODE = in_path("code", "The room's four letters.", TEXT | {"pattern": "^[A-Za-z]{4}$"})
_BAD_FIELD = {422: "A field is wrong; the detail says which."}
_ANY_ROOM = {
    404: "There is no such room, or it has ended.",
    429: "Too many wrong codes or tokens from your address.",
    503: "Redis is not answering.",
}


def room_schemas() -> Json:
    placed = record(
        id=WHOLE, x_mm=_NUMBER, y_mm=_NUMBER, diameter_mm=_NUMBER, angle_deg=_NUMBER, face=WHOLE
    )
    player = record(
        id=WHOLE,
        name=TEXT,
        cards=WHOLE,
        place={"type": ["integer", "null"]},
        host=_YES_OR_NO,
        away=_YES_OR_NO,
        removable=_YES_OR_NO,
    )
    return {
        "Seat": record(code=TEXT, token=TEXT, player=WHOLE, name=TEXT, link=TEXT),
        "Card": record(symbols=list_of(WHOLE), layout=list_of(placed)),
        "View": record(
            code=TEXT,
            version=WHOLE,
            state={"enum": ["lobby", "playing", "over"]},
            game=WHOLE,
            round=WHOLE,
            you=WHOLE,
            center=ref("Card"),
            hand=ref("Card"),
            players=list_of(player),
            ranking=list_of(record(id=WHOLE, name=TEXT)),
            last_hit={"anyOf": [record(round=WHOLE, player=WHOLE, symbol=WHOLE), {"type": "null"}]},
            frozen_ms=WHOLE,
            under_way=_YES_OR_NO,
            cards_each=WHOLE,
            most_cards_each=WHOLE,
            seats=WHOLE,
        ),
    }


def _body(schema: Json, required: bool = True) -> Json:
    return {"required": required, "content": {"application/json": {"schema": schema}}}


def _for_a_player(name: str, summary: str, description: str, responses: Json, **more: Json) -> Json:
    refusals = {401: "There is no token.", 403: "The token has no seat here, or may not do this."}
    return more | {
        "operationId": name,
        "summary": summary,
        "description": f"{description} Needs the player's token as “Authorization: Bearer TOKEN”.",
        "parameters": [_CODE],
        "security": [{"bearer": []}],
        "responses": responses | problems(refusals | _ANY_ROOM),
    }


def room_paths() -> Json:
    seat = {"201": answer("The room's code, and this player's token.", ref("Seat"))}
    view = {"200": answer("What this player may see.", ref("View"))}
    pile = {"enum": list(PILE_CHOICES), "default": USUAL_PILE}
    create = {
        "operationId": "createRoom",
        "summary": "Open a room to play a deck",
        "description": "Send “deck”, a finished deck's id, and “name”. You become the host.",
        "requestBody": _body(record(deck=TEXT, name=_NAME)),
        "responses": seat
        | problems(
            _ANY_ROOM
            | {404: "There is no such deck.", 409: "The deck is not finished."}
            | {429: "Too many new rooms from your address."}
            | _BAD_FIELD
        ),
    }
    join = {
        "operationId": "joinRoom",
        "summary": "Join a room",
        "description": "Send “name”. During a game you watch, and are dealt into the next.",
        "parameters": [_CODE],
        "requestBody": _body(record(name=_NAME)),
        "responses": seat | problems(_ANY_ROOM | {409: "The room is full."} | _BAD_FIELD),
    }
    remove = _for_a_player(
        "removePlayer",
        "Leave a room",
        "The host may also remove those whom the view marks “removable”.",
        {"204": {"description": "The player has left."}},
    ) | {"parameters": [_CODE, in_path("player", "The player's id.", WHOLE | {"minimum": 1})]}
    start = _for_a_player(
        "startGame",
        "Deal a game or a rematch",
        "Only the host may. “cards_each” is 5, 8, 12 or even, as far as the deck allows.",
        view | problems({409: "A game is under way, or there is only one player."} | _BAD_FIELD),
        requestBody=_body(record(optional={"cards_each": pile}), required=False),
    )
    claim = _for_a_player(
        "claimMatch",
        "Claim a match",
        "Send “round” and “symbol”. The result is hit, miss, stale or frozen.",
        {"200": answer("The result.", record(result={"enum": list(get_args(Result))}))}
        | problems({409: "The game has not started."} | _BAD_FIELD),
        requestBody=_body(record(round=WHOLE, symbol=WHOLE)),
    )
    look = _for_a_player(
        "getRoom", "See a room", "The centre, your top card and everyone's counts.", view
    )
    follow = _for_a_player(
        "followRoom",
        "Follow a room",
        "Server-sent events: your view now and whenever it changes. Reconnect if it closes.",
        {"200": {"description": "The stream.", "content": {"text/event-stream": {}}}},
    )
    return {
        "/rooms": {"post": create},
        "/rooms/{code}/players": {"post": join},
        "/rooms/{code}/players/{player}": {"delete": remove},
        "/rooms/{code}/start": {"post": start},
        "/rooms/{code}": {"get": look},
        "/rooms/{code}/claims": {"post": claim},
        "/rooms/{code}/events": {"get": follow},
    }
