"""How many connections may be open, and how long each may keep us waiting.

Uvicorn limits neither: a client that never finishes its headers would stay for ever.
"""

import asyncio
import resource
import socket
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from worker.problems import problem

IDLE_SECONDS = 120
_MOST_CONNECTIONS = 1000  # not counting event streams
_FEWEST_CONNECTIONS = 500
_SPARE_FILES = 300
_UNANSWERED_MS = 12_000


class Connections:
    """When there are too many, the one that has stood still longest makes room."""

    def __init__(self, streams: int) -> None:
        # A request may have a file open beside its socket. The rest must never run out of files.
        files = _allow_files(2 * _MOST_CONNECTIONS + streams + _SPARE_FILES) - _SPARE_FILES
        self.most_streams = max(0, min(streams, files - _FEWEST_CONNECTIONS))
        self._most = max(_FEWEST_CONNECTIONS, (files - self.most_streams) // 2)
        self.open: dict[object, Connection] = {}  # by the addresses of its two ends
        self.deadlines: dict[Connection, float] = {}  # those that stand still, the longest first
        self.streaming: set[Connection] = set()

    def protocol(self) -> type[asyncio.Protocol]:
        """For Uvicorn's `http` option."""
        connections = self

        class Watched(H11Protocol):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                self.watched = Connection(transport, connections)
                connections.make_room()

            def connection_lost(self, exc: Exception | None) -> None:
                super().connection_lost(exc)
                self.watched.forget()
                self.watched.lost.set_result(None)

            def send_400_response(self, msg: str) -> None:
                self.watched.refuse(sys.exception())

        return Watched

    def of(self, scope: Mapping[str, Any]) -> "Connection | None":
        return self.open.get((scope["client"], scope["server"]))

    def make_room(self) -> None:
        if len(self.open) - len(self.streaming) > self._most:
            next(iter(self.deadlines)).drop()

    def overdue(self) -> list["Connection"]:
        now = time.monotonic()
        return [connection for connection, deadline in self.deadlines.items() if deadline < now]


class Connection:
    def __init__(self, transport: asyncio.Transport, among: Connections) -> None:
        self._transport, self._among = transport, among
        self._is_gone = self._has_said_all = False
        ends = (transport.get_extra_info(name) or () for name in ("peername", "sockname"))
        self._ends = tuple(end[:2] for end in ends)
        self.lost: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._set("TCP_NODELAY", 1)
        among.open[self._ends] = self
        self.wait(IDLE_SECONDS)

    def _set(self, option: str, value: int) -> None:
        own = self._transport.get_extra_info("socket")
        with suppress(AttributeError, OSError):
            own.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), value)

    def wait(self, seconds: float) -> None:
        """It is dropped if nothing happens within this time."""
        self.stop_waiting()
        if not self._is_gone:
            self._among.deadlines[self] = time.monotonic() + seconds

    def stop_waiting(self) -> None:
        self._among.deadlines.pop(self, None)

    def begin_work(self) -> None:
        self.stop_waiting()
        if self._is_gone:
            raise ConnectionError("the client has gone")

    @contextmanager
    def patience(self, seconds: float) -> Iterator[None]:
        self.wait(seconds)
        try:
            yield
        finally:
            self.stop_waiting()

    @contextmanager
    def streaming(self) -> Iterator[None]:
        # Without this, a phone that has lost its signal stays connected for a quarter of an hour.
        self._set("TCP_USER_TIMEOUT", _UNANSWERED_MS)
        self._among.streaming.add(self)
        try:
            yield
        finally:
            self._among.streaming.discard(self)

    def say_no_more(self) -> None:
        self._has_said_all = True
        with suppress(OSError):
            self._transport.write_eof()

    def refuse(self, error: BaseException | None) -> None:
        """A request that is not HTTP never reaches Flask, but gets the same kind of answer."""
        status = HTTPStatus(getattr(error, "error_status_hint", 400))
        fault = str(error).partition(": bytearray")[0][:200]
        body = problem(status, f"The request is not valid HTTP ({fault}).").model_dump_json()
        if not self._has_said_all:
            self._transport.write(
                f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
                f"Content-Type: application/problem+json\r\n\r\n{body}".encode()
            )
        self._transport.close()

    def drop(self) -> None:
        if not self._is_gone:
            self.forget()
            self._transport.abort()

    def forget(self) -> None:
        self._is_gone = True
        self.stop_waiting()
        self._among.streaming.discard(self)
        if self._among.open.get(self._ends) is self:
            del self._among.open[self._ends]


def _allow_files(wanted: int) -> int:
    """How many of them this process may have open, after asking the system for more."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    with suppress(OSError, ValueError):
        raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        return raised
    return soft
