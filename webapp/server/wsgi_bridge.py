"""Flask behind ASGI. Its routes run in threads, and most waiting for a client happens outside them.

The ready-made bridges hold a thread for as long as a download or an event stream lasts, and take a
body that was cut short for a whole one.
"""

import asyncio
import io
import math
import sys
import threading
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit
from wsgiref.types import WSGIApplication

from werkzeug.wsgi import FileWrapper

from webapp.common.event_streams import OPEN_STREAM
from webapp.server.connections import IDLE_SECONDS, Connection, Connections
from webapp.server.threads import Threads

Result = TypeVar("Result")
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# Most may be asleep, waiting for a PDF or for the sandbox; both of those are bounded well below.
_THREADS = 640
_LARGEST_BUFFERED_BYTES = 65_536
_PIECE_BYTES = 262_144
_SILENCE_SECONDS = 60
_LINGER_SECONDS = 30
_UNREAD_SECONDS = 12


class _RequestBody(io.RawIOBase):
    """A large one is read only when a route asks for it, so the headers can be refused first."""

    def __init__(self, receive: Receive, connection: Connection) -> None:
        self._receive, self._connection = receive, connection
        self._loop = asyncio.get_running_loop()
        self._pending = bytearray()
        self.has_arrived = False

    async def fetch(self) -> None:
        with self._connection.patience(_SILENCE_SECONDS):
            message = await self._receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError("the body was cut short")
        self._pending += message["body"]
        self.has_arrived = not message["more_body"]

    def readable(self) -> bool:
        return True

    def readinto(self, target: Any) -> int:
        while not (self._pending or self.has_arrived):
            asyncio.run_coroutine_threadsafe(self.fetch(), self._loop).result()
        count = min(len(target), len(self._pending))
        target[:count] = self._pending[:count]
        del self._pending[:count]
        return count


class _Response:
    """What the application answers, a piece at a time."""

    def __init__(self, app: WSGIApplication, environ: dict[str, Any]) -> None:
        self._source = app(environ, self._start)
        self._chunks: Iterator[bytes] = iter(self._source)
        self.piece, self.has_more = b"", True
        self.advance()

    def _start(self, status: str, headers: list[tuple[str, str]], _: Any = None) -> Any:
        self.status = int(status[:3])
        self.headers = [
            (name.encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
            if name != "Date"  # Uvicorn gives that.
        ]

    def advance(self) -> None:
        self.piece = b""
        for chunk in self._chunks:
            self.piece += chunk
            if len(self.piece) >= _PIECE_BYTES:
                return
        self.close()

    def close(self) -> None:
        if self.has_more and hasattr(self._source, "close"):
            self._source.close()
        self.has_more = False


class _EventStream:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self.events: asyncio.Queue[bytes] = asyncio.Queue()  # An empty one is the end.
        self.is_open = True

    def send(self, data: bytes) -> None:
        if self.is_open:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(self.events.put_nowait, data)

    def close(self) -> None:
        self.send(b"")
        self.is_open = False


def _environ(scope: Message) -> dict[str, Any]:
    path = scope["raw_path"].decode("latin-1")
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(path if path.startswith("/") else _path_in(path), "latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.input_terminated": True,
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": lambda file, _=0: FileWrapper(file, _PIECE_BYTES),
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # X_Forwarded_For would pass a proxy, and then read as X-Forwarded-For.
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        between = "; " if key == "HTTP_COOKIE" else ", "
        environ[key] = environ[key] + between + text if key in environ else text
    if "HTTP_TRANSFER_ENCODING" in environ:
        environ.pop("CONTENT_LENGTH", None)
    return environ


def _path_in(address: str) -> str:
    with suppress(ValueError):
        return urlsplit(address).path
    return address


class Bridge:
    def __init__(self, app: WSGIApplication, connections: Connections) -> None:
        self.app, self._connections = app, connections
        # Uploads have their own, so that no number of stalled ones keeps a page waiting.
        self.threads, self.upload_threads = Threads(_THREADS), Threads(_THREADS)
        self.stream_places = threading.Semaphore(connections.most_streams)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if not (connection := self._connections.of(scope)):
            return
        connection.stop_waiting()
        try:
            await _Exchange(self, connection, receive, send).answer(_environ(scope))
        except (ConnectionError, asyncio.CancelledError):  # The client or the server has stopped.
            connection.drop()
            await asyncio.shield(connection.lost)
        finally:
            connection.wait(IDLE_SECONDS)


class _Exchange:
    """One request, and its response."""

    def __init__(self, bridge: Bridge, connection: Connection, receive: Receive, send: Send):
        self._bridge, self._connection = bridge, connection
        self._receive, self._send = receive, send
        self._stream: _EventStream | None = None

    async def answer(self, environ: dict[str, Any]) -> None:
        body = environ["wsgi.input"] = _RequestBody(self._receive, self._connection)
        is_chunked = "HTTP_TRANSFER_ENCODING" in environ
        is_large = is_chunked or int(environ.get("CONTENT_LENGTH", 0)) > _LARGEST_BUFFERED_BYTES
        while not (is_large or body.has_arrived):
            await body.fetch()
        if environ["REQUEST_METHOD"] == "GET" and not is_large:
            environ[OPEN_STREAM] = partial(self._open_stream, asyncio.get_running_loop())
        threads = self._bridge.upload_threads if is_large else self._bridge.threads
        try:
            response = await self._run(threads, partial(_Response, self._bridge.app, environ))
            if self._stream and response.status == 200:
                await self._pass_on(response, self._stream)
            elif body.has_arrived:
                await self._respond(response, closes=is_chunked)
            else:
                await self._respond(response, closes=True, more=True)
                await self._linger()
        finally:
            if self._stream:
                self._stream.close()
                self._bridge.stream_places.release()

    async def _run(self, threads: Threads, work: Callable[[], Result]) -> Result:
        self._connection.wait(math.inf)  # While it queues, it may have to make room.
        return await threads.run(work, self._connection.begin_work)

    def _open_stream(self, loop: asyncio.AbstractEventLoop) -> _EventStream | None:
        if self._stream is None and self._bridge.stream_places.acquire(blocking=False):
            self._stream = _EventStream(loop)
        return self._stream

    async def _write(self, data: bytes, seconds: float, more: bool = True) -> None:
        with self._connection.patience(seconds):
            await self._send({"type": "http.response.body", "body": data, "more_body": more})

    async def _respond(self, response: _Response, closes: bool, more: bool = False) -> None:
        headers = response.headers + [(b"Connection", b"close")] * closes
        try:
            with self._connection.patience(IDLE_SECONDS):
                start = {"status": response.status, "headers": headers}
                await self._send({"type": "http.response.start", **start})
            while response.has_more:
                await self._write(response.piece, IDLE_SECONDS)
                await self._run(self._bridge.threads, response.advance)
            await self._write(response.piece, IDLE_SECONDS, more)
        finally:
            response.close()

    async def _linger(self) -> None:
        """Closing on unread bytes resets the connection, and the sender never sees the answer."""
        self._connection.say_no_more()
        with self._connection.patience(_LINGER_SECONDS):
            while (await self._receive())["type"] != "http.disconnect":
                pass

    async def _pass_on(self, response: _Response, stream: _EventStream) -> None:
        self._connection.lost.add_done_callback(lambda _: stream.close())
        await self._respond(response, closes=True, more=True)
        with self._connection.streaming():
            while event := await stream.events.get():
                await self._write(event, _UNREAD_SECONDS)
            await self._write(b"", _UNREAD_SECONDS, more=False)
