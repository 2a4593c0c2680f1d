"""Run a Celery worker."""

import logging
import os
import socket
import warnings

from celery.exceptions import SecurityWarning
from celery.signals import worker_process_init, worker_ready

from generator.layout.fields import solid
from generator.spec import DeckSpec
from generator.symbols.gather import from_pack
from worker.building import run_job
from worker.caps import cap_memory
from worker.janitor import Janitor
from worker.jobs import JobStore
from worker.queue import BUILD_TASK, celery_app
from worker.settings import Settings

log = logging.getLogger("onematch")


def run_worker(settings: Settings) -> int:
    app = celery_app(settings)
    app.set_default()
    jobs = JobStore(settings.data_dir)

    def build_deck(job_id: str) -> None:
        if job := jobs.get(job_id):
            run_job(job, settings)

    app.task(name=BUILD_TASK)(build_deck)
    worker_process_init.connect(lambda **_: cap_memory(settings.job_megabytes), weak=False)
    _warm_up(settings)
    janitor = Janitor(settings, is_worker=True)
    # Once the pool is forked, so that the first children inherit no thread's half-done work.
    worker_ready.connect(lambda **_: janitor.start(), weak=False)
    log.info("worker ready: %d processes, %s queue", settings.worker_processes, _kind(settings))
    # Messages are JSON ids, so Celery's warning about running pickles as root does not apply.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    app.conf.worker_redirect_stdouts = False
    worker = app.Worker(
        hostname=f"onematch-{os.getpid()}@{socket.gethostname()}",
        pool_cls="prefork",
        concurrency=settings.worker_processes,
        loglevel="WARNING",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    try:
        worker.start()
    finally:
        janitor.stop()
    return int(worker.exitcode or 0)


def _kind(settings: Settings) -> str:
    return "Redis" if settings.redis_url else "folder"


def _warm_up(settings: Settings) -> None:
    """Trace the default deck's symbols before forking, so that every process starts with them."""
    for symbol in from_pack(DeckSpec(), settings.limits, lambda _: None).symbols:
        solid(symbol.faces[0].silhouette)
