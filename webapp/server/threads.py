"""Threads for the routes. The standard pool's stay when idle, and hold up the exit when busy."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")
_Inbox = SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None]
_MOST_IDLE = 16


class Threads:
    def __init__(self, most: int) -> None:
        self._places = asyncio.Semaphore(most)
        self._idle: list[_Inbox] = []

    async def run(self, work: Callable[[], Result], on_start: Callable[[], None]) -> Result:
        """`on_start` is called when its turn has come, and may raise to call the work off."""
        async with self._places:
            on_start()
            outcome: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
            inbox = self._idle.pop() if self._idle else _start_thread()
            inbox.put((work, outcome))
            try:
                return await outcome
            finally:
                if len(self._idle) < _MOST_IDLE and not outcome.cancelled():
                    self._idle.append(inbox)
                else:
                    inbox.put(None)


def _start_thread() -> _Inbox:
    inbox = _Inbox()

    def serve() -> None:
        while order := inbox.get():
            _carry_out(*order)
            del order  # or an idle thread would keep its last response in memory

    threading.Thread(target=serve, daemon=True).start()
    return inbox


def _carry_out(work: Callable[[], Result], outcome: asyncio.Future[Result]) -> None:
    def report(settle: Callable[[Any], object], value: object) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            outcome.get_loop().call_soon_threadsafe(lambda: outcome.cancelled() or settle(value))

    try:
        report(outcome.set_result, work())
    except Exception as error:
        report(outcome.set_exception, error)
