"""Every web and worker process looks after the data directory: lost jobs, and old ones."""

import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from worker import problems
from worker.logs import log
from worker.memory_limit import give_back_memory
from worker.queue.broker import Queue, QueueUnavailable
from worker.settings import Settings
from worker.store.data_dir import DAMAGE, Disk, subfolder
from worker.store.expiry import age, erase_expired
from worker.store.fair_queue import FairQueue
from worker.store.jobs import LANES, Job, JobStore, State

_ROUND_SECONDS = 1.5
_ALIVE_SECONDS = 8
_RESEND_SECONDS = 4
_TIDY_SECONDS = 60
_REST_SECONDS = 10


def workers_alive(data_dir: Path) -> int:
    return sum(age(path) < _ALIVE_SECONDS for path in (data_dir / "workers").glob("*"))


def processes_alive(settings: Settings) -> int:
    """In each lane."""
    return max(1, workers_alive(settings.data_dir)) * settings.worker_processes


class Janitor:
    def __init__(self, settings: Settings, is_worker: bool) -> None:
        self.settings = settings
        self.jobs = JobStore(settings.data_dir)
        self.queue = Queue(settings)
        self.disk = Disk(settings)
        name = f"{socket.gethostname()}-{os.getpid()}"
        self._heartbeat = subfolder(settings.data_dir, "workers") / name if is_worker else None
        # Each lets go of something that this process has not needed for a while.
        self.resting: list[Callable[[], None]] = [give_back_memory]
        self._stopped = threading.Event()
        self._first_seen: dict[tuple[str, float], float] = {}  # by a running job's id and start

    def start(self) -> None:
        keep_seconds = self.settings.keep_hours * 3600
        chores = [(self.recover, _ROUND_SECONDS), (self.tidy, min(_TIDY_SECONDS, keep_seconds / 4))]
        chores += ((chore, _REST_SECONDS) for chore in self.resting)
        # Each has a thread, so that a frozen Redis does not stop the heartbeat.
        for chore, pause in [*chores, *[(self._beat, _ROUND_SECONDS)] * bool(self._heartbeat)]:
            threading.Thread(target=self._repeat, args=(chore, pause), daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        if self._heartbeat:
            self._heartbeat.unlink(missing_ok=True)

    def _repeat(self, chore: Callable[[], None], pause: float) -> None:
        while not self._stopped.is_set():
            try:
                chore()
            except QueueUnavailable:
                pass  # /healthz says so, and the next round tries again.
            except OSError as error:
                log.warning("%s: %s", chore.__name__, error)
            except Exception:
                log.exception("%s crashed", chore.__name__)
            self._stopped.wait(pause)

    def _beat(self) -> None:
        if self._heartbeat:
            self._heartbeat.touch()

    def recover(self) -> None:
        """Queue again each job whose worker has died, or whose message has been lost."""
        fair_queue = FairQueue(self.jobs)
        running = {
            (e.job.id, e.state.started): e for e in fair_queue.entries if e.state.state == "running"
        }
        # The time of day leaps when a laptop wakes, so attempts are timed by this process's watch.
        now = time.monotonic()
        self._first_seen = {attempt: self._first_seen.get(attempt, now) for attempt in running}
        for attempt, each in running.items():
            with suppress(FileNotFoundError, *DAMAGE):
                if self._take_back(each.job, each.state, now - self._first_seen[attempt]):
                    self._send(each.job)
        for lane in LANES:
            waiting = fair_queue.startable(lane, processes_alive(self.settings))
            overdue = [job for job in waiting if time.time() - job.sent_at > _RESEND_SECONDS]
            # Any message starts the first in line, so one is missing only if there is none.
            if overdue and self.queue.length(lane) == 0:
                for job in overdue:
                    self._send(job)

    def _send(self, job: Job) -> None:
        job.mark_sent()
        self.queue.send(job.id, job.ticket().lane)

    def _take_back(self, job: Job, state: State, seconds: float) -> bool:
        """Whether a running job has lost its worker and is to be tried again."""
        overtime = seconds - self.settings.job_seconds
        with job.claim() as abandoned:
            if job.state() != state or not (abandoned or overtime > 2 * problems.GRACE_SECONDS):
                return False
            if overtime > 0:
                job.fail(problems.out_of_time(self.settings))
            elif state.attempts >= problems.MOST_ATTEMPTS:
                job.fail(problems.worker_died())
            else:
                log.warning("job=%s lost its worker in attempt %d", job.id, state.attempts)
                job.update(state="queued", stage="", progress=0)
                return True
        return False

    def tidy(self) -> None:
        erase_expired(self.settings)
        self.disk.measure()
