"""Child processes that open uploads for the web process, under caps on memory and time.

They do not go through the job queue, so that a preview never waits behind a build.
"""

import json
import os
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from generator.errors import InputError, Problem
from worker.settings import Settings

_START_SECONDS = 60
_CALLS_PER_PROCESS = 2000  # A fresh process now and then keeps memory flat.


class Busy(Exception):
    """Too many calls are waiting already."""


class _Child:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.process: subprocess.Popen[str] | None = None
        self.calls = 0

    def call(self, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
        if (
            self.process is None
            or self.process.poll() is not None
            or self.calls > _CALLS_PER_PROCESS
        ):
            self.stop()
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "worker.inspections"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"},
            )
            if not self._exchange(self.settings.model_dump_json(), _START_SECONDS):
                raise Busy
        self.calls += 1
        answer = self._exchange(json.dumps([name, arguments]), self.settings.preview_seconds)
        if not answer:
            self.stop()
            message = "This takes too much time or memory to show. Try a smaller or simpler file."
            raise InputError.about("files", message)
        return dict(json.loads(answer))

    def _exchange(self, line: str, seconds: float) -> str:
        """The answer, or nothing if the child died or had to be killed."""
        process = self.process
        assert process and process.stdin and process.stdout
        deadline = threading.Timer(seconds, process.kill)
        deadline.daemon = True
        deadline.start()
        try:
            print(line, file=process.stdin, flush=True)
            answer: str = process.stdout.readline()
            return answer if answer.endswith("\n") else ""
        except OSError:
            return ""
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

    def __init__(self, settings: Settings, processes: int, waiting: int) -> None:
        self._idle: queue.LifoQueue[_Child] = queue.LifoQueue()
        for _ in range(processes):
            self._idle.put(_Child(settings))
        self._places = threading.BoundedSemaphore(processes + waiting)
        self._patience = settings.preview_seconds

    def call(self, name: str, /, **arguments: Any) -> Any:
        """Run a function of worker.inspections. Arguments and result are JSON values."""
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            child = self._idle.get(timeout=self._patience)
        except queue.Empty:
            raise Busy from None
        else:
            try:
                answer = child.call(name, arguments)
            finally:
                self._idle.put(child)
        finally:
            self._places.release()
        if "problems" in answer:
            raise InputError(*(Problem(*problem) for problem in answer["problems"]))
        return answer["result"]
