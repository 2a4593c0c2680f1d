"""The web process's end of the sandbox: a few children, and a queue for each kind of work.

Calls do not go through the job queue, so that a preview never waits behind a build.
"""

import errno
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, cast

from generator.i18n import is_using_labels, language, tr
from generator.options import InputError
from worker.memory_limit import resident_megabytes
from worker.sandbox.child import Result, answer_type
from worker.sandbox.upload_tasks import Workbench, rehearse
from worker.settings import Settings

Arguments = ParamSpec("Arguments")

_START_SECONDS = 60
_CALLS_PER_PROCESS = 2000  # A fresh process now and then keeps memory flat.
_PATIENCE_SECONDS = 90  # with a queue that does not move
_IDLE_SECONDS = 80
_LEAN_MEGABYTES = 170
_SPARE_AFTER_SECONDS = 0.7
_WAIT_PER_CPU_SECOND = 8  # On a busy service, a child of low priority gets this little of a core.


class Busy(Exception):
    """Too many calls are waiting already."""


class Turns:
    """A few places to work at. No client gets them all, nor all the room to wait in."""

    def __init__(self, places: int, room: int) -> None:
        self._places, self._room = places, room
        self._lock = threading.Lock()
        self._working: Counter[str] = Counter()
        self._waiting: dict[str, deque[threading.Event]] = {}  # the next to be served first
        self._served = 0

    @contextmanager
    def taken(self, client: str, patience: float) -> Iterator[None]:
        self._wait(client, patience)
        try:
            yield
        finally:
            with self._lock:
                self._working[client] -= 1
                self._working = +self._working
                self._call_next()

    def _wait(self, client: str, patience: float) -> None:
        called = threading.Event()
        with self._lock:
            waiting = sum(map(len, self._waiting.values()))
            if waiting >= self._room or 4 * len(self._waiting.get(client, ())) >= 3 * self._room:
                raise Busy
            self._waiting.setdefault(client, deque()).append(called)
            self._call_next()
        served = -1
        while served != (served := self._served) and not called.wait(patience):
            pass  # The queue moves, and to be refused would be to go to its back.
        with self._lock:
            if not called.is_set():
                self._waiting[client].remove(called)
                if not self._waiting[client]:
                    del self._waiting[client]
                raise Busy

    def _call_next(self) -> None:
        if self._working.total() >= self._places:
            return
        for client in self._waiting:
            if self._working[client] < self._places - 1:
                calls = self._waiting.pop(client)
                self._working[client] += 1
                self._served += 1
                calls.popleft().set()
                if calls:
                    self._waiting[client] = calls
                return


@dataclass(frozen=True)
class Workload:
    """A kind of work, with its own places and its own room to wait in."""

    name: str
    places: int
    room: int  # for calls to wait in. Together these stay below the server's threads.
    is_slow: bool = False  # Its children have a low priority.
    makes_files: bool = False  # and so has a build's time


PREVIEWS = Workload("previews", 2, 40)
READINGS = Workload("readings", 2, 130)  # uploads, word lists and checks
FILES = Workload("files", 3, 60, makes_files=True)
PICTURES = Workload("pictures", 3, 240, is_slow=True)  # A browser has up to six calls open.
ARCHIVES = Workload("archives", 2, 30, is_slow=True, makes_files=True)


class _Child:
    def __init__(self, settings: Settings, workload: Workload) -> None:
        self.settings, self.workload = settings, workload
        self.process: subprocess.Popen[bytes] | None = None
        self.calls, self.last_used = 0, time.monotonic()

    @property
    def is_lean(self) -> bool:
        """Whether it is as good to keep as a fresh one."""
        if not self.process or self.process.poll() is not None:
            return False
        return self.calls == 0 or resident_megabytes(self.process.pid) <= _LEAN_MEGABYTES

    def make_ready(self) -> None:
        if self.process and self.process.poll() is None and self.calls <= _CALLS_PER_PROCESS:
            return
        self.stop()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "worker.sandbox.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"},
        )
        if not self._exchange((self.settings, self.workload.is_slow), _START_SECONDS):
            self.stop()
            raise Busy

    def call(self, request: object) -> bytes:
        limits = self.settings
        seconds = limits.job_seconds if self.workload.makes_files else limits.preview_seconds
        patience = seconds * (_WAIT_PER_CPU_SECOND if self.workload.is_slow else 1)
        # One death may have any cause. Only a second, in a fresh process, points to the file.
        for _ in range(2):
            self.make_ready()
            self.calls += 1
            process, deadline = self.process, time.monotonic() + patience
            if answer := self._exchange((seconds, request), patience):
                return answer
            self.stop()
            if time.monotonic() >= deadline or (process and process.returncode == -signal.SIGPROF):
                break
        message = tr(
            "This takes too much time or memory: the limits are {seconds} seconds and "
            "{megabytes} MB. Try a smaller or simpler file.",
            seconds=seconds,
            megabytes=limits.preview_megabytes,
        )
        raise InputError.about("files", message)

    def _exchange(self, request: object, seconds: float) -> bytes:
        """The answer, or nothing if the child died or had to be killed."""
        process = self.process
        assert process and process.stdin and process.stdout
        deadline = threading.Timer(seconds, process.kill)
        deadline.daemon = True
        deadline.start()
        try:
            process.stdin.write(pickle.dumps(request))
            process.stdin.flush()
            answer = process.stdout.readline()
            return answer if answer.endswith(b"\n") else b""
        except OSError:
            return b""
        finally:
            deadline.cancel()

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            with suppress(OSError, ValueError):
                self.process.communicate()
        self.process, self.calls = None, 0


class Sandbox:
    """Children start on first use, and end when the web process does, as their input closes."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        workloads = PREVIEWS, READINGS, FILES, PICTURES, ARCHIVES
        self._turns = {workload: Turns(workload.places, workload.room) for workload in workloads}
        self._idle: list[_Child] = []
        self._lock, self._sparing = threading.Lock(), threading.Lock()

    def call(
        self,
        workload: Workload,
        client: str,
        function: Callable[Concatenate[Workbench, Arguments], Result],
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Result:
        """Run a module-level function in a child. An `InputError` there is raised here."""
        with self._turns[workload].taken(client, _PATIENCE_SECONDS), self._child(workload) as child:
            line = child.call((language(), is_using_labels(), function, arguments, named))
        answer = answer_type(function).validate_json(line)
        if answer.is_disk_full:
            raise OSError(errno.ENOSPC, "the disk is full")
        if answer.problems:
            raise InputError(*answer.problems)
        return cast(Result, answer.result)

    @contextmanager
    def _child(self, workload: Workload) -> Iterator[_Child]:
        with self._lock:
            fit = [
                each for each in reversed(self._idle) if each.workload.is_slow == workload.is_slow
            ]
            # One that last did this kind of work has its caches.
            child = min(fit, key=lambda each: each.workload != workload, default=None)
            if child:
                self._idle.remove(child)
        child = child or _Child(self._settings, workload)
        child.workload = workload
        child.make_ready()
        spare = threading.Timer(_SPARE_AFTER_SECONDS, self._add_spare)
        if not workload.is_slow:
            spare.start()
        try:
            yield child
        finally:
            spare.cancel()
            child.last_used = time.monotonic()
            with self._lock:
                self._idle.append(child)

    def rest(self, idle_seconds: float = _IDLE_SECONDS) -> None:
        """End the children that have long had no work. One stays ready, for the next preview."""
        with self._lock:
            idle = [
                each for each in self._idle if time.monotonic() - each.last_used >= idle_seconds
            ]
            quick = [each for each in self._idle if not each.workload.is_slow]
            if quick and quick[-1] in idle and quick[-1].is_lean:
                idle.remove(quick[-1])
            self._idle = [each for each in self._idle if each not in idle]
        for child in idle:
            child.stop()
        if any(child in quick for child in idle):
            self._add_spare(rehearses=True)

    def _add_spare(self, rehearses: bool = False) -> None:
        """The next call should not have to wait for a child to start."""
        with self._sparing, suppress(Busy, OSError, InputError):
            if all(each.workload.is_slow for each in list(self._idle)):
                (child := _Child(self._settings, READINGS)).make_ready()
                if rehearses:
                    child.call((language(), is_using_labels(), rehearse, (), {}))
                    child.calls = 0
                with self._lock:
                    self._idle.insert(0, child)
