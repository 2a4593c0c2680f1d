"""Usage: python -m benchmarks [NAME...]"""

import sys
import tempfile
from pathlib import Path

from benchmarks import code_pages, crowds, illustrating, looks, rooms, service, speed
from benchmarks.inputs import write_symbols
from benchmarks.measuring import Bench, show, typical

_SPEED = speed.cold, speed.warm, speed.growth, speed.photos, speed.heic, speed.cutouts, speed.scans
_BY_HAND = service.preview, speed.taps, service.arranging
_SERVICE = service.workers, service.soak, rooms.rooms
_CROWDS = crowds.fairness, crowds.classroom, crowds.resting, crowds.trays, crowds.downloads
BENCHMARKS = {
    each.__name__: each
    for each in (
        looks.looks,
        code_pages.code_pages,
        *_SPEED,
        illustrating.illustrated,
        *_BY_HAND,
        *_SERVICE,
        *_CROWDS,
    )
}


def main(names: list[str]) -> None:
    if not set(names) <= set(BENCHMARKS):
        sys.exit(f"The benchmarks are: {' '.join(BENCHMARKS)}")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        symbols = write_symbols(scratch / "symbols")
        baseline = typical(sys.executable, "-m", "benchmarks.baseline", symbols, scratch / "base")
        show("baseline", baseline)
        for name in names or BENCHMARKS:
            print(name)
            BENCHMARKS[name](Bench(scratch, symbols, baseline))


main(sys.argv[1:])
