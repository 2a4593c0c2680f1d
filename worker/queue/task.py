"""Build the job whose turn it is, and leave its record either done or failed.

A pool process may be a fork or, as on macOS, a fresh interpreter. So all that it needs is set up
by importing this module, and its settings travel in the app's configuration.
"""

import gc
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from typing import NoReturn

from celery import current_app, shared_task
from celery.signals import worker_process_init

from generator import VerificationError
from generator.basics.storage import write_atomically
from generator.options import InputError, SetupError
from generator.service_api import OUTPUTS, ModelCache, as_files, build_from, load_design
from worker import problems
from worker.logs import log, start_logging
from worker.memory_limit import cap_memory, is_out_of_memory
from worker.problems import Problem, input_problem, problem
from worker.queue.broker import TASKS, Queue, QueueUnavailable, settings_of
from worker.queue.janitor import processes_alive
from worker.settings import Settings
from worker.store.fair_queue import FairQueue, choosing, note_movement
from worker.store.job_inputs import inputs_of
from worker.store.jobs import Job, JobStore, Lane

_PROGRESS_EVERY_S = 0.2
_TICK_CPU_S = 0.5
_MOST_SHORT_CPU_S = 15


class _OutOfTime(BaseException):
    """Not an Exception, or a decoder's handler would report it as a damaged file."""


class _NotShort(BaseException):
    """The job was misjudged, and must not hold up the short ones."""


@shared_task(name=TASKS["short"])  # type: ignore[untyped-decorator]
def build_short(_job_id: str) -> None:
    _build_next("short", settings_of(current_app))


@shared_task(name=TASKS["long"])  # type: ignore[untyped-decorator]
def build_long(_job_id: str) -> None:
    settings = settings_of(current_app)
    # Messages that came while a client had their share of the processes were used up.
    if _build_next("long", settings) and (left := _startable("long", settings)):
        with suppress(QueueUnavailable, OSError):  # The janitor sends it otherwise.
            Queue(settings).send(left[0].id, "long")


def _build_next(lane: Lane, settings: Settings) -> bool:
    with ExitStack() as choice:
        choice.enter_context(choosing(JobStore(settings.data_dir), lane))
        return any(run_job(job, settings, choice.close) for job in _startable(lane, settings))


def _startable(lane: Lane, settings: Settings) -> list[Job]:
    return FairQueue(JobStore(settings.data_dir)).startable(lane, processes_alive(settings))


@worker_process_init.connect  # type: ignore[untyped-decorator]
def _prepare_process(**_: object) -> None:
    start_logging()
    cap_memory(settings_of(current_app).job_megabytes)


def run_job(job: Job, settings: Settings, on_begun: Callable[[], None] = lambda: None) -> bool:
    """Whether it was this process's to build. Harmless if the job is deleted on the way."""
    is_begun = False
    with suppress(FileNotFoundError), job.claim() as ours:
        state = job.state()
        if not ours or state.ended:
            return False
        if state.attempts >= problems.MOST_ATTEMPTS:
            job.fail(problems.worker_died())
            return False
        try:
            job.update(state="running", attempts=state.attempts + 1, started=time.time())
            on_begun()
            is_begun = True
            log.info("job=%s started attempt=%d", job.id, state.attempts + 1)
            with _watched(JobStore(settings.data_dir), job.ticket().lane, settings.job_seconds):
                _build(job, settings)
        except _NotShort:
            log.info("job=%s moves to the long lane", job.id)
            job.make_long()
            job.update(state="queued", stage="", progress=0, attempts=state.attempts)
        except (Exception, _OutOfTime) as error:
            if job.folder.exists():
                job.fail(_reason(error, job, settings))
    # PDF documents lie in cycles of a few large objects, which the collector would leave for long.
    gc.collect()
    return is_begun


def _reason(error: BaseException, job: Job, settings: Settings) -> Problem:
    if isinstance(error, InputError):
        return input_problem(error)
    if isinstance(error, SetupError):
        return problem(500, error.args[0])
    if isinstance(error, _OutOfTime):
        return problems.out_of_time(settings)
    if is_out_of_memory(error):
        return problems.out_of_memory(settings)
    if problems.is_disk_full(error):
        return problem(507, problems.DISK_FULL)
    log.error("job=%s crashed", job.id, exc_info=error)
    return problems.crashed()


@contextmanager
def _watched(jobs: JobStore, lane: Lane, seconds: float) -> Iterator[None]:
    """Limits its time. Ticks come from CPU time, so they show that work is really being done."""
    ticks = count(1)
    stops: list[type[BaseException]] = []

    def stop(reason: type[BaseException]) -> NoReturn:
        stops.append(reason)
        raise reason

    def tick(*_: object) -> None:
        note_movement(jobs, lane)
        if stops:
            raise stops[0]
        if lane == "short" and next(ticks) >= _MOST_SHORT_CPU_S // _TICK_CPU_S:
            stop(_NotShort)

    note_movement(jobs, lane)
    signal.signal(signal.SIGALRM, lambda *_: stop(_OutOfTime))
    signal.signal(signal.SIGVTALRM, tick)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    signal.setitimer(signal.ITIMER_VIRTUAL, _TICK_CPU_S, _TICK_CPU_S)
    try:
        yield
    except Exception:
        # Raised inside a callback of Cairo's or PDFium's, it is lost or comes out as their error.
        if stops:
            raise stops[0] from None
        raise
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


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

    spec, sources = inputs_of(job, JobStore(settings.data_dir))
    before = load_design(job.before.read_bytes()) if job.before.exists() else None
    try:
        with as_files(sources) as files:
            deck = build_from(spec, files, settings.limits, ModelCache(), on_progress, before)
    except VerificationError as error:
        job.fail(problem(500, error.args[0]), error.files)
        return
    kept = (name for name in deck.files if OUTPUTS[name].made != "on request")
    with ThreadPoolExecutor(1) as disk:  # Each file is made while the last is being written.
        writes = [disk.submit(write_atomically, job.file(name), deck.read(name)) for name in kept]
        job.keep_wordings(deck.report)
    for write in writes:
        write.result()
    job.update(state="done", stage="", progress=1, files=list(deck.files))
    ends = [*list(began.values())[1:], time.monotonic()]
    times = (f"{stage}={end - began[stage]:.2f}s" for stage, end in zip(began, ends, strict=True))
    log.info("job=%s done %s", job.id, " ".join(times))
