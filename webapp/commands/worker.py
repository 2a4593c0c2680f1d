"""onematch worker: a Celery worker for short jobs, which keeps another for the long ones."""

import os
import signal
import subprocess
import sys
import threading
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress

from worker.logs import log, start_logging
from worker.queue.janitor import Janitor
from worker.queue.worker_process import run_worker
from worker.settings import Settings, load_settings
from worker.store.fair_queue import FairQueue

_SUPERVISED = "_ONEMATCH_SUPERVISED"  # Its value is the lane.
_ROUND_SECONDS = 0.2
_UNWANTED_SECONDS = 60


def run(args: Namespace) -> int:
    settings = load_settings(data_dir=args.data_dir)
    start_logging()
    if lane := os.environ.get(_SUPERVISED):
        # A long job is left for the next start, or it might outlive the service by minutes.
        leaving = signal.SIGQUIT if lane == "long" else signal.SIGTERM
        threading.Thread(target=_leave_with_the_parent, args=[leaving], daemon=True).start()
    if lane == "long":
        return run_worker(settings, "long", on_ready=lambda: None)
    janitor = Janitor(settings, is_worker=True)
    # It runs only while there are long jobs, so an idle service is spared its memory.
    second = Supervisor(
        settings,
        "long",
        settings.job_seconds,
        lambda: bool(FairQueue(janitor.jobs).in_lane("long")),
    )

    def on_ready() -> None:
        janitor.start()
        second.start()

    try:
        return run_worker(settings, "short", on_ready)
    finally:
        janitor.stop()
        second.stop()


def _leave_with_the_parent(leaving: signal.Signals) -> None:
    """Standard input is a pipe from it, which ends however that process does."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), leaving)


class Supervisor:
    """Keeps a worker running as a child of this process, for as long as one is wanted."""

    def __init__(
        self,
        settings: Settings,
        lane: str,
        grace_seconds: float,
        is_wanted: Callable[[], bool] = lambda: True,
    ) -> None:
        # -P keeps a folder that happens to be called "worker" or "fonts" off the import path.
        program = sys.executable, "-P", "-m", "webapp"
        self._command = [*program, "worker", "--data-dir", str(settings.data_dir)]
        self._lane, self._grace, self._is_wanted = lane, grace_seconds, is_wanted
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._supervise, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()

    def _supervise(self) -> None:
        while not self._stopping.is_set():
            try:
                if self._is_wanted() and self._dies() and not self._stopping.wait(1):
                    log.warning("the worker died; starting another")
            except OSError as error:
                log.warning("no worker could be started: %s", error)
                self._stopping.wait(5)
            self._stopping.wait(_ROUND_SECONDS)

    def _dies(self) -> bool:
        """Run a worker until it ends, and tell whether it did so unasked."""
        environment = {**os.environ, _SUPERVISED: self._lane}
        with subprocess.Popen(self._command, stdin=subprocess.PIPE, env=environment) as process:
            wanted = time.monotonic()
            while process.poll() is None and not self._stopping.wait(_ROUND_SECONDS):
                with suppress(OSError):
                    wanted = time.monotonic() if self._is_wanted() else wanted
                if time.monotonic() - wanted > _UNWANTED_SECONDS:
                    break
            has_died = process.poll() is not None
            process.terminate()  # It finishes what it is building.
            try:
                process.wait(self._grace)
            except subprocess.TimeoutExpired:
                process.kill()  # The job goes back to the queue at the next start.
        return has_died
