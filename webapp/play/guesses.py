"""The limit on guessing at room codes. Players with a seat never come here."""

import time
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from math import ceil

import limits
from flask import request
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from webapp.play.stores import REDIS_TIMEOUTS, Fuse
from worker.settings import Settings

_ONCE = limits.parse("1/hour")


class Guesses:
    def __init__(self, settings: Settings) -> None:
        url = settings.redis_url
        storage = storage_from_string(url or "memory://", **(REDIS_TIMEOUTS if url else {}))
        self._limiter = FixedWindowRateLimiter(storage)
        self._rates = limits.parse_many(settings.guess_rate)
        self._fuse = Fuse()

    def admit(self, is_wrong: bool) -> None:
        """With no guesses left a right code is refused too, or guessing would go on as before."""
        count, key = self._limiter.hit if is_wrong else self._limiter.test, _guesser()
        with self._fuse.guarding():
            for rate in self._rates:
                if not count(rate, key):
                    wait = self._limiter.get_window_stats(rate, key).reset_time - time.time()
                    raise TooManyRequests(
                        "Too many wrong room codes have come from your address. Wait a while.",
                        retry_after=max(1, ceil(wait)),
                    )

    def admit_once(self, code: str) -> None:
        """When a room ends all its players ask after it, and together that is one guess."""
        self.admit(is_wrong=False)
        with self._fuse.guarding():
            is_new = self._limiter.hit(_ONCE, _guesser(), code)
        self.admit(is_wrong=is_new)


def _guesser() -> str:
    address = request.remote_addr or ""
    with suppress(ValueError):  # One IPv6 household has a whole network of addresses.
        parsed = IPv6Address(address)
        address = str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return f"onematch-guess/{address}"
