"""Run a Celery worker."""

import gc
import os
import socket
import warnings
from collections.abc import Callable

from celery.exceptions import SecurityWarning
from celery.signals import worker_ready

from generator.service_api import warm_up
from worker.logs import log
from worker.queue.broker import QUEUES, celery_app
from worker.settings import Settings
from worker.store.jobs import Lane

_LONG_NICENESS = 7
# A child that has grown past this, or been through a MemoryError, gives way to a fresh one. Those
# of the short lane stay while the service is idle, so they must not keep the photo models.
_MOST_KILOBYTES: dict[Lane, int] = {"short": 230_000, "long": 600_000}


def run_worker(settings: Settings, lane: Lane, on_ready: Callable[[], None]) -> int:
    """`on_ready` is called once the pool is forked, so that no child inherits half-done work."""
    app = celery_app(settings)
    app.set_default()
    if lane == "short":
        warm_up()  # before forking, so that every process starts warm
        gc.freeze()  # The collection after each job then passes over all that is loaded by now.
    else:
        os.nice(_LONG_NICENESS)
    worker_ready.connect(lambda **_: on_ready(), weak=False)
    processes, kind = settings.worker_processes, "Redis" if settings.redis_url else "folder"
    log.info("worker ready: %d processes, %s queue, %s jobs", processes, kind, lane)
    # Messages are JSON ids, so Celery's warning about running pickles as root does not apply.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    app.conf.worker_redirect_stdouts = False
    worker = app.Worker(
        hostname=f"onematch-{os.getpid()}@{socket.gethostname()}",
        queues=[QUEUES[lane]],
        pool_cls="prefork",
        concurrency=settings.worker_processes,
        max_memory_per_child=_MOST_KILOBYTES[lane],
        loglevel="WARNING",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
    return int(worker.exitcode or 0)
