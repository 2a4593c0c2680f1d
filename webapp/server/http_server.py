"""Uvicorn, set up for this service: listening, serving and stopping."""

import asyncio
import logging
import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import WSGIApplication

import uvicorn

from webapp.server.connections import IDLE_SECONDS, Connection, Connections
from webapp.server.wsgi_bridge import Bridge
from worker.settings import Settings

_BACKLOG = 1024
_LARGEST_HEAD_BYTES = 262_144
_GRACE_SECONDS = 5  # for the requests that are being answered when it is told to stop
_TICK_SECONDS = 0.25


def listen(host: str, port: int) -> list[socket.socket]:
    """At every address that the name has."""
    name = None if host in ("", "*") else host.strip("[]")
    found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    listeners = []
    for family, (address, _, *rest) in dict.fromkeys((each[0], each[4]) for each in found):
        listeners.append(socket.create_server((address, port, *rest), family=family))
        port = listeners[0].getsockname()[1]
    return listeners


def serve(app: WSGIApplication, listeners: list[socket.socket], settings: Settings) -> None:
    """Until SIGINT or SIGTERM."""
    connections = Connections(settings.max_game_connections)
    config = uvicorn.Config(
        Bridge(app, connections),
        interface="asgi3",
        http=connections.protocol(),
        ws="none",
        lifespan="off",
        workers=1,
        backlog=_BACKLOG,
        timeout_keep_alive=IDLE_SECONDS,
        h11_max_incomplete_event_size=_LARGEST_HEAD_BYTES,
        headers=[("Server", "Onematch")],
        proxy_headers=False,  # The guards decide which to believe.
        access_log=False,  # An address opens a deck.
        log_config=None,
        log_level=logging.ERROR,  # Its warnings are about what strangers send.
    )
    server = uvicorn.Server(config)

    async def run() -> None:
        watching = asyncio.create_task(_watch(server, connections))
        await server.serve(listeners)
        watching.cancel()

    with suppress(KeyboardInterrupt):
        asyncio.run(run())


async def _watch(server: uvicorn.Server, connections: Connections) -> None:
    async def drop(some: Iterable[Connection]) -> None:
        for connection in list(some):
            connection.drop()
        await asyncio.sleep(_TICK_SECONDS)

    while not server.should_exit:
        await drop(connections.overdue())
    # Uvicorn waits for every response to end, and an event stream never does.
    deadline = time.monotonic() + _GRACE_SECONDS
    while time.monotonic() < deadline and not server.force_exit:
        await drop(connections.streaming)
    server.force_exit = True
    await drop(connections.open.values())
