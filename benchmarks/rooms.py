"""Many rooms at play on loopback: how soon the others hear of a hit, beside a plain status call.

The clients are coroutines on bare sockets, so that little of what is measured is their own work.
"""

import asyncio
import json
import random
import time
from dataclasses import dataclass, field
from itertools import cycle
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit

import requests

from benchmarks.measuring import Bench, redis_server, serving, show

_ROOMS, _PLAYERS, _HITS = 25, 4, 30
_SECONDS_BETWEEN_HITS = 0.9, 1.5  # faster than people: the highlight alone takes 0.9


@dataclass
class _Client:
    url: str
    token: str = ""
    views: asyncio.Queue[tuple[float, Any]] = field(default_factory=asyncio.Queue)

    async def _open(self, path: str, body: object) -> tuple[asyncio.StreamReader, Any]:
        address, data = urlsplit(self.url), json.dumps(body) if body else ""
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        head = f"Authorization: Bearer {self.token}\r\nContent-Length: {len(data)}"
        method = "POST" if body else "GET"
        writer.write(f"{method} /api/v1{path} HTTP/1.0\r\n{head}\r\n\r\n{data}".encode())
        answer = await reader.readuntil(b"\r\n\r\n")
        assert answer.startswith(b"HTTP/1.0 20"), answer
        return reader, writer

    async def call(self, path: str, **body: object) -> Any:
        reader, writer = await self._open(path, body)
        content = await reader.read()
        writer.close()
        return json.loads(content)

    async def follow(self, room: str) -> None:
        reader, writer = await self._open(f"{room}/events", None)
        try:
            async for line in reader:
                if line.startswith(b"data: "):
                    self.views.put_nowait((time.monotonic(), json.loads(line[6:])))
        finally:
            writer.close()

    async def view_of_round(self, number: int) -> tuple[float, Any]:
        """When it arrived, and the view."""
        while (timed := await asyncio.wait_for(self.views.get(), 30))[1]["round"] < number:
            pass
        return timed


async def _play(urls: list[str], deck: str, seed: int, times: dict[str, list[float]]) -> None:
    rng = random.Random(seed)
    host, *guests = players = [_Client(urls[seat % len(urls)]) for seat in range(_PLAYERS)]
    opened = await host.call("/rooms", deck=deck, name="Host")
    host.token, room = opened["token"], f"/rooms/{opened['code']}"
    for guest in guests:
        guest.token = (await guest.call(f"{room}/players", name="Guest"))["token"]
    streams = [asyncio.create_task(player.follow(room)) for player in players]
    await host.call(f"{room}/start", cards_each=12)
    seen = [await player.view_of_round(1) for player in players]
    for number, seat in zip(range(1, _HITS + 1), cycle(range(_PLAYERS))):
        await asyncio.sleep(rng.uniform(*_SECONDS_BETWEEN_HITS) / 2)
        start = time.monotonic()
        await players[seat].call(f"/decks/{deck}")
        times["status"].append(time.monotonic() - start)
        await asyncio.sleep(rng.uniform(*_SECONDS_BETWEEN_HITS) / 2)

        view = seen[seat][1]
        [symbol] = set(view["hand"]["symbols"]) & set(view["center"]["symbols"])
        start = time.monotonic()
        answer = await players[seat].call(f"{room}/claims", round=number, symbol=symbol)
        assert answer == {"result": "hit"}
        seen = [await player.view_of_round(number + 1) for player in players]
        times["push"] += [at - start for other, (at, _) in enumerate(seen) if other != seat]
    for stream in streams:
        stream.cancel()


def _measure(label: str, urls: list[str]) -> None:
    made = requests.post(f"{urls[0]}/api/v1/decks", headers={"Accept": "application/pdf"})
    deck = made.headers["Location"].rpartition("/")[2]
    times: dict[str, list[float]] = {"push": [], "status": []}

    async def play_all() -> None:
        await asyncio.gather(*(_play(urls, deck, seed, times) for seed in range(_ROOMS)))

    asyncio.run(play_all())
    for kind, what in ("push", "claim to the others' update"), ("status", "status call"):
        middle, slow = median(times[kind]) * 1000, quantiles(times[kind], n=100)[-1] * 1000
        show(f"{label}: {what}", f"median {middle:.1f} ms, 99% {slow:.1f} ms of {len(times[kind])}")
    show(f"{label}: ratio of medians", f"{median(times['push']) / median(times['status']):.1f}×")


def rooms(bench: Bench) -> None:
    with serving(data_dir=bench.scratch / "rooms") as url:
        _measure("one process", [url])
    with redis_server() as redis_url:
        settings = {"data_dir": bench.scratch / "shared-rooms", "redis_url": redis_url}
        with serving(**settings) as first, serving("--no-worker", **settings) as second:
            _measure("two, on Redis", [first, second])
