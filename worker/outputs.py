"""A finished job's files, making the rarely wanted ones on request."""

import json
from functools import lru_cache
from pathlib import Path

from generator import saved
from generator.deck import Deck
from generator.design import Design
from generator.storage import write_atomically
from generator.verify.report import Report
from worker.jobs import Job


def design_of(job: Job) -> Design:
    return _design(job.file("deck.onematch"))


@lru_cache(maxsize=4)  # A result page asks for every card in a burst.
def _design(path: Path) -> Design:
    return saved.load(path.read_bytes())


def forget_designs() -> None:
    _design.cache_clear()


def report_of(job: Job) -> Report:
    return Report.from_json(json.loads(job.file("report.json").read_bytes()))


def output(job: Job, name: str) -> Path | None:
    """One of the files that the job's state lists, or None."""
    if name not in job.state().files:
        return None
    path = job.file(name)
    if not path.exists():
        deck = Deck(design_of(job), job.file("deck.pdf").read_bytes(), report_of(job))
        write_atomically(path, deck.read(name))
    return path
