"""Server-sent events. One thread writes to every player, so an open connection costs no thread."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from webapp.common.socket_handover import Connection
from webapp.play.rooms import Rooms, SeatKey
from webapp.play.stores import NoSuchRoom, StoreUnavailable
from webapp.play.view import View
from worker.logs import log

# How often every room is looked at anyway: for presence, deleted decks and lost news.
BEAT_SECONDS = 2
_STREAMS_PER_SEAT = 3
_STILL_HERE = b":\n\n"
_ENDED = b"event: ended\ndata: {}\n\n"


def event(view: View) -> bytes:
    return b"data: %s\n\n" % view.model_dump_json().encode()


@dataclass(eq=False)
class _Stream:
    key: str
    connection: Connection
    last: bytes = b""


class Pusher:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._streams: dict[str, list[_Stream]] = {}  # Only the thread touches these.
        self._arrivals: list[tuple[SeatKey, Connection]] = []
        self._changed: set[str] = set()
        self._news = threading.Condition()
        self._thread: threading.Thread | None = None

    def add(self, seat: SeatKey, connection: Connection) -> None:
        with self._news:
            self._arrivals.append((seat, connection))
            self._changed.add(seat.code)
            self._news.notify()
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()

    def _on_change(self, code: str) -> None:
        with self._news:
            self._changed.add(code)
            self._news.notify()

    def _run(self) -> None:
        self._rooms.store.watch(self._on_change)
        next_beat = time.monotonic() + BEAT_SECONDS
        while True:
            with self._news:
                self._news.wait_for(lambda: self._changed, next_beat - time.monotonic())
                changed, arrivals = self._changed, self._arrivals
                self._changed, self._arrivals = set(), []
            for seat, connection in arrivals:
                self._admit(seat, connection)
            if is_beat := time.monotonic() >= next_beat:
                next_beat, changed = time.monotonic() + BEAT_SECONDS, set(self._streams)
            # Players notice the silence of a store that is down, and keep trying.
            with suppress(StoreUnavailable):
                for code in changed & self._streams.keys():
                    self._serve(code, is_beat)
            if is_beat:
                for code in list(self._streams):
                    self._keep(code, lambda stream: stream.connection.is_open())

    def _admit(self, seat: SeatKey, connection: Connection) -> None:
        streams = self._streams.setdefault(seat.code, [])
        streams.append(_Stream(seat.key, connection))
        surplus = [stream for stream in streams if stream.key == seat.key][:-_STREAMS_PER_SEAT]
        self._keep(seat.code, lambda stream: stream not in surplus)

    def _serve(self, code: str, is_beat: bool) -> None:
        try:
            views = self._rooms.views(code, {stream.key for stream in self._streams[code]})
        except (NoSuchRoom, FileNotFoundError):
            views = {}
        except StoreUnavailable:
            raise
        except Exception:  # One room's fault must not stop the others.
            log.exception("a room could not be pushed")
            return

        def deliver(stream: _Stream) -> bool:
            if stream.key not in views:
                stream.connection.send(_ENDED)
                return False
            message = event(views[stream.key])
            if message == stream.last:
                return not is_beat or stream.connection.send(_STILL_HERE)
            stream.last = message
            return stream.connection.send(message)

        self._keep(code, deliver)

    def _keep(self, code: str, test: Callable[[_Stream], bool]) -> None:
        for stream in list(self._streams[code]):
            if not test(stream):
                stream.connection.close()
                self._streams[code].remove(stream)
        if not self._streams[code]:
            del self._streams[code]
