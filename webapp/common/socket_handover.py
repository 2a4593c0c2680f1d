"""Lets a route take a connection over from the server, to keep it open without a thread."""

import socket
import threading
from collections.abc import Callable, MutableMapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

OFFER = "onematch.handover"  # a key in the WSGI environment
_UNANSWERED_MS = 12_000


class Connection:
    """The body of a response whose head has been sent. Nothing here ever blocks."""

    def __init__(self, own: socket.socket, chunked: bool, place: threading.Semaphore) -> None:
        self._socket, self._chunked, self._place = own, chunked, place
        self._is_whole = True
        own.setblocking(False)
        # Without this, a phone that has lost its signal stays connected for a quarter of an hour.
        with suppress(AttributeError, OSError):
            own.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNANSWERED_MS)

    def send(self, data: bytes) -> bool:
        """False if the client has gone, or has stopped reading."""
        return self.send_raw(b"%x\r\n%s\r\n" % (len(data), data) if self._chunked else data)

    def send_raw(self, data: bytes) -> bool:
        try:
            self._is_whole = self._is_whole and self._socket.send(data) == len(data)
        except OSError:
            self._is_whole = False
        return self._is_whole

    def is_open(self) -> bool:
        try:
            return bool(self._socket.recv(4096))
        except OSError as error:
            return isinstance(error, BlockingIOError)

    def close(self) -> None:
        self.send(b"")  # An empty chunk ends the body.
        self._socket.close()
        self._place.release()


@dataclass
class Offer:
    places: threading.Semaphore
    taker: Callable[[Connection], None] | None = None


def take_over(environ: MutableMapping[str, Any], taker: Callable[[Connection], None]) -> bool:
    """Ask for this request's connection, once the response's head is sent. Its body is dropped.

    False if the server is not ours, or has handed over as many as it may.
    """
    offer: Offer | None = environ.get(OFFER)
    if offer is None or not offer.places.acquire(blocking=False):
        return False
    offer.taker = taker
    return True
