"""A child that dies in the middle of a call."""

import os
import signal
import time
from pathlib import Path

import pytest

from generator.options import InputError
from worker.sandbox.pool import PREVIEWS, Sandbox
from worker.settings import Settings


def dies(bench, tally: Path, deaths: int, cause: int) -> str:
    """With no cause, it hangs."""
    with tally.open("a") as file:
        file.write("x")
    if len(tally.read_text()) <= deaths:
        os.kill(os.getpid(), cause)
        time.sleep(60)
    return "done"


def test_a_killed_child_is_replaced_and_the_call_made_again(tmp_path):
    sandbox, tally = Sandbox(Settings(data_dir=tmp_path)), tmp_path / "tally"
    assert sandbox.call(PREVIEWS, "a", dies, tally, 1, signal.SIGKILL) == "done"


@pytest.mark.parametrize(("cause", "tries"), [(signal.SIGKILL, 2), (signal.SIGPROF, 1), (0, 1)])
def test_a_second_death_or_running_out_of_time_is_blamed_on_the_file(tmp_path, cause, tries):
    settings = Settings(data_dir=tmp_path, preview_seconds=20 if cause else 1.5)
    with pytest.raises(InputError, match="too much time or memory"):
        Sandbox(settings).call(PREVIEWS, "a", dies, tmp_path / "tally", 9, cause)
    assert len((tmp_path / "tally").read_text()) == tries
