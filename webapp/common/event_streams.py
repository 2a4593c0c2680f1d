"""Lets a route keep its response open, and add to it from any thread. It then holds no thread."""

from collections.abc import Mapping
from typing import Any, Protocol

OPEN_STREAM = "onematch.open_stream"  # a key in the WSGI environment


class EventStream(Protocol):
    """Nothing here ever blocks."""

    is_open: bool  # until the client goes or stops reading, or this is closed

    def send(self, data: bytes) -> None: ...

    def close(self) -> None: ...


def open_stream(environ: Mapping[str, Any]) -> EventStream | None:
    """What follows this request's response. None if the server is not ours, or has no room."""
    opener = environ.get(OPEN_STREAM)
    return opener() if opener else None
