"""The service when it is busy: who waits for whom, large trays, and the web process's memory."""

import io
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

import requests

from benchmarks.inputs import photo, snapshot
from benchmarks.measuring import (
    ONEMATCH,
    Bench,
    address_of,
    megabytes_of_all,
    onematch,
    run,
    serving,
    show,
)
from generator.basics.storage import zip_bytes

_PDF = {"Accept": "application/pdf"}
_PUPILS, _PHOTOS_EACH, _AT_ONCE = 30, 13, 3  # The studio sends three files at a time.
_START_SECONDS = 15


class _Browser:
    def __init__(self, url: str) -> None:
        self.url, self.cookies, self.sends = url, requests.get(url).cookies, count()
        self.refusals: Counter[str] = Counter()

    def post(self, path: str, **sent: Any) -> requests.Response:
        """It waits out a busy service, as the studio does."""
        while True:
            if "files" in sent:
                next(self.sends)
            answer = requests.post(self.url + path, cookies=self.cookies, **sent)
            if answer.status_code != 429:
                assert answer.ok, answer.text
                return answer
            self.refusals[path] += 1
            time.sleep(0.5)

    def upload(self, content: bytes, name: str = "photo.jpg") -> list[str]:
        answer = self.post("/studio/uploads", files={"files": (name, content)}).json()
        if "waiting" in answer:
            answer = self.post(f"/studio/uploads/{answer['waiting']}").json()
        return [item["id"] for item in answer["items"]]

    def draw(self, keys: Iterable[str], **options: object) -> None:
        def thumbnail(key: str) -> None:
            self.post("/studio/thumbnail", json={"key": key, "options": options})

        with ThreadPoolExecutor(2) as lanes:
            list(lanes.map(thumbnail, keys))

    def preview(self, uploads: Iterable[str] = (), **options: object) -> None:
        asked = {"uploads": list(uploads), "options": options}
        assert self.post("/studio/preview", json=asked).json()["cards"]

    def deck(self, files: Iterable[bytes] = (), **options: object) -> str:
        """The address of its status, once it has ended."""
        parts = [("files", (f"{number}.jpg", content)) for number, content in enumerate(files)]
        made = self.post("/api/v1/decks", data=options, files=parts, headers=_PDF)
        status = self.url + made.headers["Location"]
        while (now := requests.get(status).json())["state"] != "done":
            assert not now["error"], now["error"]
            time.sleep(0.3)
        return status


@cache
def _jpeg(number: int, width: int) -> bytes:
    size = width, width * 3 // 4
    picture = snapshot(number).resize(size) if number < 57 and width > 1000 else photo(number, size)
    picture.save(out := io.BytesIO(), "JPEG", quality=88)
    return out.getvalue()


def _seconds(action: Callable[[], object], times: int = 1) -> float:
    def once() -> float:
        start = time.monotonic()
        action()
        return time.monotonic() - start

    return median(once() for _ in range(times))


def _in_turns(*actions: Callable[[], object]) -> list[float]:
    """Each one's median seconds. They alternate, since a machine's speed drifts."""
    rounds = [[_seconds(action) for action in actions] for _ in range(7)]
    return [median(times) for times in zip(*rounds, strict=True)]


def _show_ratio(label: str, seconds: float, against: float) -> None:
    show(label, f"{seconds / against:.1f}× ({seconds:.2f} s against {against:.2f} s)")


def fairness(bench: Bench) -> None:
    with serving(data_dir=bench.scratch / "behind-decks") as url:
        me, other = _Browser(url), _Browser(url)
        me.deck()
        idle = _seconds(me.deck, 3)
        for _ in range(4):
            other.post("/api/v1/decks", json={"pack": "numbers", "order": 16})
        _show_ratio("a classic deck behind 4 of order 16", _seconds(me.deck, 5), idle)
    for photos in 57, 200:
        with ThreadPoolExecutor() as theirs, serving(data_dir=bench.scratch / f"{photos}") as url:
            me, other, sizes = _Browser(url), _Browser(url), count(60)

            def look(me: _Browser = me, sizes: "count[int]" = sizes) -> None:
                me.preview(size_mm=next(sizes))

            look()
            idle = _seconds(look, 7)
            keys = [other.upload(_jpeg(number, 1200))[0] for number in range(photos)]
            parts = [("files", (f"{n}.jpg", _jpeg(n, 1200))) for n in range(photos)]
            other.post("/api/v1/decks", files=parts)
            theirs.submit(other.draw, keys)
            theirs.submit(other.preview, keys)
            time.sleep(5)
            _show_ratio(f"a preview while {photos} photos are cut out", _seconds(look, 15), idle)


def classroom(bench: Bench) -> None:
    photos = [_jpeg(number, 2000) for number in range(_PHOTOS_EACH)]

    def add_photos(pupil: _Browser) -> int:
        with ThreadPoolExecutor(_AT_ONCE) as lanes:
            assert all(lanes.map(pupil.upload, photos))
        return next(pupil.sends)

    with serving("--no-worker", data_dir=bench.scratch / "class") as url:
        pupils = [_Browser(url) for _ in range(_PUPILS)]
        with ThreadPoolExecutor(_PUPILS) as room:
            sends = sum(room.map(add_photos, pupils))
    show(f"{_PUPILS} pupils, sends for each photo", f"{sends / _PUPILS / _PHOTOS_EACH:.2f}")


def resting(bench: Bench, photos_each: int = 3) -> None:
    """Everybody adds photos in the studio at once, sees a preview and makes a deck."""

    def visit(number: int) -> int:
        person = _Browser(url)
        own = [_jpeg((number + step) % 57, 4032) for step in range(photos_each)]
        with ThreadPoolExecutor(_AT_ONCE) as lanes:
            keys = [found[0] for found in lanes.map(person.upload, own)]
        person.draw(keys)
        person.preview(keys, order=2, fill_from="classic")
        person.deck(own[: 1 + number % 2 * 2] if number < 6 else (), order=2, fill_from="classic")
        return person.refusals["/studio/thumbnail"]

    for number in range(_PUPILS + photos_each):
        _jpeg(number % 57, 4032)
    run(*ONEMATCH, "models", quiet=True)
    with onematch("serve", "--port", 0, data_dir=bench.scratch / "resting") as server:
        me = _Browser(url := address_of(server))
        time.sleep(_START_SECONDS)
        show("all the service's memory, at its start", f"{megabytes_of_all(server):.0f} MB")
        with ThreadPoolExecutor(_PUPILS) as room:
            refused = sum(room.map(visit, range(_PUPILS)))
        show(f"thumbnails refused, of {_PUPILS * photos_each}", refused)
        show("its memory as the last person leaves", f"{megabytes_of_all(server):.0f} MB")
        time.sleep(120)
        show("its memory two minutes later", f"{megabytes_of_all(server):.0f} MB")
        photo = partial(me.draw, me.upload(_jpeg(56, 4032)))
        for label, action in ("preview", me.preview), ("deck", me.deck), ("thumbnail", photo):
            show(f"the first {label} after that", f"{_seconds(action):.2f} s")


def trays(bench: Bench) -> None:
    small = [(f"{number}.jpg", _jpeg(number, 120)) for number in range(1000)]
    with serving("--no-worker", data_dir=bench.scratch / "trays", models="off") as url:
        me = _Browser(url)
        add = {n: partial(me.upload, zip_bytes(small[:n]), "all.zip") for n in (100, 1000)}
        keys = add[1000]()
        _show_ratio("a ZIP of 1,000 against 100", *_in_turns(add[1000], add[100]))
        me.draw(keys[:570], photo_shape="round")
        looks = [partial(me.preview, keys[:photos], photo_shape="round") for photos in (570, 300)]
        _show_ratio("a repeated preview, 570 photos against 300", *_in_turns(*looks))


def downloads(bench: Bench) -> None:
    def peak(pid: int) -> str:
        kilobytes = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]
        return f"{int(kilobytes) / 1e3:.0f} MB"

    def fetch_all(status: str) -> dict[str, int]:
        deck = requests.get(status).json()
        page = requests.get(url + deck["page"]).text
        sizes = {}
        for path in {*deck["files"].values(), *re.findall(r'<img src="(/decks/[^"]+)', page)}:
            (answer := requests.get(url + path)).raise_for_status()
            sizes[path.rpartition("/")[2]] = len(answer.content)
        return sizes

    def weights(sizes: dict[str, int]) -> str:
        return f"{sizes['cards-svg.zip'] / 1e6:.1f} MB (deck.pdf: {sizes['deck.pdf'] / 1e6:.1f} MB)"

    with onematch(
        "serve", "--port", 0, data_dir=bench.scratch / "downloads", models="off"
    ) as server:
        me = _Browser(url := address_of(server))
        for seed in range(5):
            photos = [_jpeg(number, 1200) for number in range(57)]
            sizes = fetch_all(me.deck(photos, seed=seed, photo_shape="round"))
        show("web process, after five decks of 57 photos", peak(server.pid))
        show("their cards-svg.zip", weights(sizes))
        photos = [_jpeg(number, 1200) for number in range(273)]
        sizes = fetch_all(me.deck(photos, order=16, size_mm=190, photo_shape="round"))
        show("web process, after 273 photos at 190 mm", peak(server.pid))
        show("its cards-svg.zip", weights(sizes))
