"""Build one job, and leave its record either done or failed."""

import logging
import time
from contextlib import suppress

from generator.deck import VerificationError
from generator.errors import InputError, SetupError
from generator.pipeline import build
from generator.storage import write_atomically
from worker.jobs import Job
from worker.problems import input_problem, problem
from worker.settings import Settings

log = logging.getLogger("onematch")

# Few people download the others, so those are made from these when someone asks.
MADE_AT_ONCE = ("deck.pdf", "report.json", "deck.onematch", "print-shop.zip")
_PROGRESS_EVERY_S = 0.2


def run_job(job: Job, settings: Settings) -> None:
    """Harmless if the job is delivered twice, or deleted on the way."""
    with suppress(FileNotFoundError), job.claim() as ours:
        if not ours or job.state().ended:
            return
        try:
            _build(job, settings)
        except InputError as error:
            job.update(state="failed", error=input_problem(error))
        except VerificationError as error:
            for name, content in error.files.items():
                write_atomically(job.file(name), content)
            job.update(state="failed", files=list(error.files), error=problem(500, str(error)))
        except SetupError as error:
            job.update(state="failed", error=problem(500, str(error)))
        except Exception:
            detail = "Something went wrong while making this deck. Try again; it has been logged."
            job.update(state="failed", error=problem(500, detail))
            log.exception("job=%s crashed", job.id)


def _build(job: Job, settings: Settings) -> None:
    began: dict[str, float] = {}
    reported = 0.0

    def on_progress(stage: str, done: float) -> None:
        nonlocal reported
        now = time.monotonic()
        if stage not in began or now - reported > _PROGRESS_EVERY_S:
            began.setdefault(stage, now)
            reported = now
            job.update(stage=stage, progress=round(min(done, 0.99), 2))

    job.update(state="running")
    sources = [upload.source for upload in job.uploads]
    deck = build(job.spec, sources, on_progress, limits=settings.limits)
    for name in set(MADE_AT_ONCE) & set(deck.files):
        write_atomically(job.file(name), deck.read(name))
    job.update(state="done", stage="", progress=1, files=list(deck.files))
    ends = [*list(began.values())[1:], time.monotonic()]
    times = (f"{stage}={end - began[stage]:.2f}s" for stage, end in zip(began, ends, strict=True))
    log.info("job=%s done %s", job.id, " ".join(times))
