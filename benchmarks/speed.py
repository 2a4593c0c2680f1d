"""A cold command, a warm service, and how cost grows with the order."""

import time
from statistics import median

import requests

from benchmarks.inputs import write_photos
from benchmarks.measuring import Bench, build, serving, show


def cold(bench: Bench) -> None:
    out = bench.scratch / "cold"
    cost = build(out, bench.symbols, times=5)
    show("57 PNG symbols", f"{cost.cpu / bench.baseline.cpu:.2f}× CPU ({cost})")
    show("its deck.pdf", f"{(out / 'deck.pdf').stat().st_size / 1e3:.0f} kB")
    cost = build(out)
    show("the classic pack", f"{cost.cpu / bench.baseline.cpu:.2f}× CPU ({cost})")
    show("its deck.pdf", f"{(out / 'deck.pdf').stat().st_size / 1e3:.0f} kB")


def warm(bench: Bench) -> None:
    times = []
    with serving(data_dir=bench.scratch / "warm") as url:
        for seed in range(8):
            start = time.monotonic()
            requests.post(
                f"{url}/api/v1/decks", json={"seed": seed}, headers={"Accept": "application/pdf"}
            ).raise_for_status()
            times.append(time.monotonic() - start)
    wall = median(times[1:])
    show("classic, from POST to PDF", f"{wall / bench.baseline.wall:.2f}× wall ({wall:.2f} s)")


def photos(bench: Bench) -> None:
    _photos(bench, "jpg")


def heic(bench: Bench) -> None:
    _photos(bench, "heic")


def _photos(bench: Bench, kind: str) -> None:
    folder = write_photos(bench.scratch / kind, kind)
    megabytes = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
    out = bench.scratch / f"{kind}-deck"
    cost = build(out, folder, times=3 if kind == "jpg" else 1)
    label = f"57 photos of 12 MP ({megabytes:.0f} MB of {kind})"
    show(label, f"{cost.cpu / bench.baseline.cpu:.2f}× CPU ({cost})")
    show("its deck.pdf", f"{(out / 'deck.pdf').stat().st_size / 1e6:.1f} MB")


def growth(bench: Bench) -> None:
    small = build(bench.scratch / "growth", "--pack", "numbers")
    large = build(bench.scratch / "growth", "--pack", "numbers", "--order", 16, times=1)
    show("order 16 against order 7", f"{large.cpu / small.cpu:.1f}× CPU ({large})")
