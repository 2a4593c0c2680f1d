"""A cold command, a warm service, and how cost grows with the order."""

import io
import os
import time
from pathlib import Path
from statistics import median

import requests

from benchmarks.inputs import COUNT, snapshot, write_photos, write_scan
from benchmarks.measuring import ONEMATCH, Bench, build, run, seconds_to_pdf, serving, show, typical


def cold(bench: Bench) -> None:
    out = bench.scratch / "cold"
    cost = build(out, bench.symbols, times=5)
    show("57 PNG symbols", f"{cost.cpu / bench.baseline.cpu:.2f}× CPU ({cost})")
    show("its deck.pdf", f"{(out / 'deck.pdf').stat().st_size / 1e3:.0f} kB")
    own_cache = "env", f"XDG_CACHE_HOME={bench.scratch / 'cache'}"
    classic = *own_cache, *ONEMATCH, "build", "--quiet", "--out", out
    for label, times in ("the classic pack, the very first time", 1), ("the classic pack", 7):
        cost = typical(*classic, times=times)
        show(label, f"{cost.cpu / bench.baseline.cpu:.3f}× CPU ({cost})")
    show("its deck.pdf", f"{(out / 'deck.pdf').stat().st_size / 1e3:.0f} kB")


def warm(bench: Bench) -> None:
    with serving(data_dir=bench.scratch / "warm") as url:
        times = [seconds_to_pdf(url, seed=seed) for seed in range(8)]
    wall = median(times[1:])
    show("classic, from POST to PDF", f"{wall / bench.baseline.wall:.3f}× wall ({wall:.2f} s)")


def photos(bench: Bench) -> None:
    _photos(bench, "jpg")


def heic(bench: Bench) -> None:
    _photos(bench, "heic")


def _photos(bench: Bench, kind: str) -> None:
    folder = write_photos(bench.scratch / kind, kind)
    megabytes = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
    out = bench.scratch / f"{kind}-deck"
    run(*ONEMATCH, "models", quiet=True)
    cost = build(out, folder, times=1)
    label = f"57 photos of 12 MP ({megabytes:.0f} MB of {kind})"
    show(label, f"{cost.cpu / bench.baseline.cpu:.2f}× CPU ({cost})")
    show("its deck.pdf", f"{(out / 'deck.pdf').stat().st_size / 1e6:.1f} MB")
    show("for each photo", f"{cost.cpu / COUNT / bench.baseline.cpu:.3f}× CPU")
    files = [("files", (path.name, path.read_bytes())) for path in sorted(folder.iterdir())]
    with serving(data_dir=bench.scratch / f"{kind}-service") as url:
        start, idle = time.monotonic(), _idle_seconds()
        requests.post(f"{url}/api/v1/pdfs", files=files).raise_for_status()
        wall = time.monotonic() - start
        busy = (os.cpu_count() or 1) - (_idle_seconds() - idle) / wall
    show("the same by an idle service", f"{busy:.1f} cores busy ({wall:.0f} s wall)")


def _idle_seconds() -> float:
    """Of all the machine's cores together."""
    return float(Path("/proc/uptime").read_text().split()[1])


def taps(bench: Bench) -> None:
    file = io.BytesIO()
    snapshot(0).save(file, "JPEG", quality=92)
    run(*ONEMATCH, "models", quiet=True)
    with serving("--no-worker", data_dir=bench.scratch / "taps") as url:
        sent = requests.post(f"{url}/studio/uploads", files={"files": ("a.jpg", file.getvalue())})
        key, times = sent.json()["items"][0]["id"], []
        requests.post(f"{url}/studio/thumbnail", json={"key": key}).raise_for_status()
        points = [(0.06 + 0.11 * step, 0.1 + 0.8 * (step % 2)) for step in range(9)]
        for count in range(len(points)):
            options = {"pictures": {"this": {"select": {"keep": points[:count]}}}}
            start = time.monotonic()
            requests.post(f"{url}/studio/outline", json={"key": key, "options": options}).json()[
                "rings"
            ]
            times.append(time.monotonic() - start)
    for label, wall in ("median of 8", median(times[1:])), ("slowest", max(times[1:])):
        show(
            f"from a tap to its outline, {label}",
            f"{wall / bench.baseline.wall:.3f}× wall ({wall:.2f} s)",
        )


def cutouts(bench: Bench) -> None:
    """Ten more photos, so that starting the command does not count."""
    run(*ONEMATCH, "models", quiet=True)
    photos = sorted(write_photos(bench.scratch / "few", "jpg", 12).iterdir())
    command = *ONEMATCH, "cutout", "--quiet", "--out", bench.scratch / "cutouts"
    each = (run(*command, *photos).cpu - run(*command, *photos[:2]).cpu) / 10
    show("a photo of 12 MP", f"{each / bench.baseline.cpu:.3f}× CPU ({each:.2f} s)")


def scans(bench: Bench) -> None:
    run(*ONEMATCH, "models", quiet=True)
    few, many = (
        build(
            bench.scratch / "scan", write_scan(bench.scratch / f"{pages}.pdf", pages), "--order", 2
        )
        for pages in (8, 29)
    )
    show("a deck of 7 from 29 pages, against 8", f"{many.cpu / few.cpu:.2f}× CPU ({many})")


def growth(bench: Bench) -> None:
    small = build(bench.scratch / "growth", "--pack", "numbers")
    large = build(bench.scratch / "growth", "--pack", "numbers", "--order", 16, times=1)
    show("order 16 against order 7", f"{large.cpu / small.cpu:.1f}× CPU ({large})")
