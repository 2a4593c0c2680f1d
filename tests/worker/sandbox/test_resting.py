"""What an idle service lets go of."""

import os
import sys

import pytest

from tests.support.processes import until
from webapp.commands import worker
from worker.sandbox.pool import PICTURES, PREVIEWS, Sandbox
from worker.settings import Settings

_hoard = []


def hoards(bench, megabytes: int) -> int:
    _hoard.append(b"x" * megabytes * 1_000_000)
    return os.getpid()


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere no child is known to be lean.")
def test_idle_children_end_and_one_lean_one_stays(tmp_path):
    sandbox = Sandbox(Settings(data_dir=tmp_path))
    slow, quick = (sandbox.call(each, "a", hoards, 0) for each in (PICTURES, PREVIEWS))
    sandbox.rest()
    assert is_running(slow)
    sandbox.rest(idle_seconds=0)
    assert not is_running(slow)
    grown = sandbox.call(PREVIEWS, "a", hoards, 200)
    sandbox.rest(idle_seconds=0)
    assert not is_running(quick) and not is_running(grown)
    [spare] = sandbox._idle
    assert spare.process.pid == sandbox.call(PREVIEWS, "a", hoards, 0)


def test_a_worker_that_is_no_longer_wanted_is_stopped_until_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "_UNWANTED_SECONDS", 0.1)
    log, wanted = tmp_path / "pids", [True]
    log.touch()
    supervisor = worker.Supervisor(Settings(data_dir=tmp_path), "long", 5, lambda: wanted[0])
    supervisor._command = ["sh", "-c", f"echo $$ >> {log}; exec cat"]
    supervisor.start()
    try:
        first = int(until(log.read_text, "a worker"))
        wanted[0] = False
        until(lambda: not is_running(first), "it to stop")
        wanted[0] = True
        until(lambda: len(log.read_text().split()) == 2, "another")
    finally:
        supervisor.stop()
