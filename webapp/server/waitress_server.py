"""Waitress, set up for this service."""

import io
import resource
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.receiver import ChunkedReceiver, FixedStreamReceiver
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask, WSGITask

from webapp.common.socket_handover import OFFER, Connection, Offer
from worker.problems import problem
from worker.settings import Settings

# Most may be asleep, waiting for a PDF or for the sandbox; both of those are bounded well below.
THREADS = 640
_MOST_CONNECTIONS = 700  # not counting those that are handed over
_MOST_KEPT_ALIVE = 200
_FILES_FOR_THE_REST = 1000
_LARGEST_BUFFERED_BYTES = 65_536  # more than Waitress receives at once
_PIECE_BYTES = 262_144
_SILENCE_SECONDS = 60
_LINGER_SECONDS = 30


class _Pending(bytearray):
    def append(self, data: Any) -> None:
        self.extend(data)


class _LiveBody(io.RawIOBase):
    """A large request body, read from the connection only when the application asks for it.

    Waitress would spool all of it to a temporary file first, before any token or limit is checked.
    """

    def __init__(self, length: int | None, received: bytes, expects_continue: bool) -> None:
        """With no length, it comes in chunks."""
        self._pending = _Pending()
        sink = cast(Any, self._pending)
        self._receiver: Any = FixedStreamReceiver(length, sink) if length else ChunkedReceiver(sink)
        self._receiver.received(received)
        self._length, self._expects_continue = length, expects_continue
        self._socket: socket.socket | None = None

    def attach(self, connection: socket.socket) -> None:
        self._socket = connection.dup()  # Waitress may close its own at any moment.
        self._socket.settimeout(_SILENCE_SECONDS)

    @property
    def ends_cleanly(self) -> bool:
        """Whether the connection stands just at the start of the next request."""
        return bool(self._length and self._receiver.completed)

    def readable(self) -> bool:
        return True

    def readinto(self, target: Any) -> int:
        assert self._socket
        if self._expects_continue:
            self._expects_continue = False
            self._socket.sendall(b"HTTP/1.1 100 Continue\r\n\r\n")
        while not (self._pending or self._receiver.completed):
            most = min(self._receiver.remain, _PIECE_BYTES) if self._length else _PIECE_BYTES
            data = self._socket.recv(most)
            self._receiver.received(data)
            if not data or self._receiver.error:
                raise ConnectionError("the body was cut short")
        count = min(len(target), len(self._pending))
        target[:count] = self._pending[:count]
        del self._pending[:count]
        return count

    def finish(self, is_answer_sent: Callable[[], bool]) -> None:
        """Closing on unread bytes resets the connection, and the sender never sees the answer."""
        if not self._socket:
            return
        deadline = time.monotonic() + _LINGER_SECONDS
        with self._socket, suppress(OSError):
            self._socket.settimeout(0.2)
            while not self._receiver.completed and time.monotonic() < deadline:
                if is_answer_sent():
                    self._socket.shutdown(socket.SHUT_WR)
                with suppress(TimeoutError):
                    if not self._socket.recv(_PIECE_BYTES):
                        break


class _Parser(HTTPRequestParser):
    live_body: _LiveBody | None = None

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        is_large = self.chunked or self.content_length > _LARGEST_BUFFERED_BYTES
        if self.completed or not (self.headers_finished and is_large):
            return consumed
        length = None if self.chunked else self.content_length
        self.live_body = _LiveBody(length, data[consumed:], self.expect_continue)
        if self.chunked:
            cast(Any, self.headers).pop("CONTENT_LENGTH", None)
        self.completed, self.expect_continue = True, False
        return len(data)

    def get_body_stream(self) -> Any:
        return self.live_body or super().get_body_stream()


def _room_for_handovers(wanted: int) -> int:
    """Each takes a file descriptor, and the rest of the service must never run out of those."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = wanted + _FILES_FOR_THE_REST
    if soft == resource.RLIM_INFINITY or soft >= needed:
        return wanted
    with suppress(OSError, ValueError):
        raised = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        soft = raised
    return max(0, soft - _FILES_FOR_THE_REST)


class _Task(WSGITask):
    def execute(self) -> None:
        channel = cast(Any, self.channel)
        # Each phone keeps several idle connections, and a few classes of them would take them all.
        if len(channel.server.active_channels) > _MOST_KEPT_ALIVE:
            self.set_close_on_finish()
        if cast(Any, self.request).command == "GET" and not channel.total_outbufs_len:
            self.get_environment()[OFFER] = self.offer
        super().execute()

    def service(self) -> None:
        channel, body = cast(Any, self.channel), cast(_Parser, self.request).live_body
        self.offer = Offer(channel.handover_places)
        try:
            if body:
                body.attach(channel.socket)
            super().service()
        finally:
            if body:
                body.finish(lambda: not channel.total_outbufs_len)
            if self.offer.taker:  # It was asked for, but the request then failed.
                self.offer.places.release()

    def build_response_header(self) -> bytes:
        if (body := cast(_Parser, self.request).live_body) and not body.ends_cleanly:
            self.set_close_on_finish()
        return super().build_response_header()

    def finish(self) -> None:
        taker = self.offer.taker
        if taker is None or self.wrote_header:
            super().finish()
            return
        head = self.build_response_header()
        self.close_on_finish = True  # Waitress closes its own descriptor, and forgets the client.
        own = cast(Any, self.channel).socket.dup()
        self.offer.taker = None
        connection = Connection(own, self.chunked_response, self.offer.places)
        connection.send_raw(head)
        taker(connection)


def make_server(app: Flask, settings: Settings) -> Any:
    class ProblemTask(ErrorTask):
        """Waitress refuses a malformed request before Flask sees it."""

        def execute(self) -> None:
            error = cast(Any, self.request).error
            body = problem(error.code, str(error.body)[:200]).model_dump_json().encode()
            self.status = f"{error.code} {error.reason}"
            self.response_headers = [("Content-Type", "application/problem+json")]
            self.set_close_on_finish()
            self.content_length = len(body)
            self.write(body)

    class Channel(HTTPChannel):
        parser_class = _Parser
        task_class = _Task
        error_task_class = ProblemTask
        handover_places = threading.Semaphore(_room_for_handovers(settings.max_game_connections))

    listeners: dict[int, Any] = {}
    server = create_server(
        app,
        map=listeners,
        host=settings.host,
        port=settings.port,
        threads=THREADS,
        connection_limit=_MOST_CONNECTIONS,
        asyncore_use_poll=True,
        ident="Onematch",
        max_request_body_size=sys.maxsize,  # The application has the limits.
        outbuf_overflow=sys.maxsize,  # Large answers are files, so nothing needs TMPDIR.
        clear_untrusted_proxy_headers=not settings.trusted_proxies,
    )
    for listener in listeners.values():
        if isinstance(listener, BaseWSGIServer):
            listener.channel_class = Channel
    return server
