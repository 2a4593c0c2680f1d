"""Who is at the table, and a limit on guessing at codes."""

import re
from contextlib import suppress
from typing import NoReturn, cast

import limits
from flask import abort, current_app, request
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from webapp.play.push import Pusher
from webapp.play.quick import QuickDecks
from webapp.play.rooms import CODE_LENGTH, Rooms, Seat, key_of
from webapp.play.rules import Room
from webapp.play.stores import (
    REDIS_TIMEOUTS,
    MemoryStore,
    NoSuchRoom,
    RedisStore,
    reaching_redis,
)
from webapp.service import Service
from worker.settings import Settings

NO_SUCH_ROOM = "There is no room with that code. Check the letters; or the room may have ended."
NOT_SEATED = "This token has no seat in that room. Join the room for a new one."


class Guesses:
    """Counts wrong codes and tokens by address. Players with a seat are never counted."""

    def __init__(self, settings: Settings) -> None:
        url = settings.redis_url
        storage = storage_from_string(url or "memory://", **(REDIS_TIMEOUTS if url else {}))
        self._limiter = FixedWindowRateLimiter(storage)
        self._rates = limits.parse_many(settings.guess_rate)

    def require_some_left(self, spend: bool) -> None:
        """With none left a right code is refused too, or guessing would go on as before."""
        count = self._limiter.hit if spend else self._limiter.test
        with reaching_redis():
            allowed = all(
                count(r, "onematch-guess", request.remote_addr or "") for r in self._rates
            )
        if not allowed:
            abort(429, "Too many wrong room codes have come from your address. Wait a while.")


class Play:
    """One for each application."""

    def __init__(self, service: Service) -> None:
        settings = service.settings
        store = RedisStore(settings.redis_url) if settings.redis_url else MemoryStore()
        self.rooms = Rooms(store, service.jobs, settings.room_hours * 3600)
        self.pusher = Pusher(self.rooms)
        self.guesses = Guesses(settings)
        self.quick_decks = QuickDecks(service)


def play() -> Play:
    return cast(Play, current_app.extensions["onematch-play"])


def as_code(typed: str) -> str | None:
    letters = typed.strip()
    return letters.upper() if re.fullmatch(f"[A-Za-z]{{{CODE_LENGTH}}}", letters) else None


def room_to_join(typed: str) -> Room:
    room = _room(typed) or _refuse(404, NO_SUCH_ROOM)
    play().guesses.require_some_left(spend=False)
    return room


def require_seat(typed: str) -> tuple[Room, Seat]:
    key = _presented_key() or abort(401, "Send the player's token as Authorization: Bearer TOKEN.")
    room = _room(typed) or _refuse(404, NO_SUCH_ROOM)
    if room.player(key) is None:
        _refuse(403, NOT_SEATED)
    return room, Seat(room.code, key)


def holds_a_seat() -> bool:
    """Whether this request is about a room, and comes from one of its players."""
    code, key = (request.view_args or {}).get("code"), _presented_key()
    return bool(code and key and (room := _room(code)) and room.player(key))


def _presented_key() -> str | None:
    sent = request.authorization
    return key_of(sent.token) if sent and sent.type == "bearer" and sent.token else None


def _room(typed: str) -> Room | None:
    with suppress(NoSuchRoom):
        if code := as_code(typed):
            return play().rooms.find(code)
    return None


def _refuse(status: int, detail: str) -> NoReturn:
    play().guesses.require_some_left(spend=True)
    abort(status, detail)
