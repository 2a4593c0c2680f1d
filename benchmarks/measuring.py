"""Run commands and services, and measure them."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import requests

ONEMATCH = [sys.executable, "-m", "webapp"]


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s CPU, {self.wall:.2f} s wall, {self.megabytes:.0f} MB"


@dataclass(frozen=True)
class Bench:
    """What every benchmark starts from."""

    scratch: Path
    symbols: Path
    baseline: Cost


def run(*command: object, quiet: bool = False) -> Cost:
    start = time.monotonic()
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL if quiet else None
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, megabytes)


def typical(*command: object, times: int = 3) -> Cost:
    costs = [run(*command) for _ in range(times)]
    cpu, wall = median(cost.cpu for cost in costs), median(cost.wall for cost in costs)
    return Cost(cpu, wall, max(cost.megabytes for cost in costs))


def build(out: Path, *arguments: object, times: int = 3) -> Cost:
    return typical(*ONEMATCH, "build", "--quiet", "--out", out, *arguments, times=times)


def seconds_to_pdf(url: str, **options: Any) -> float:
    start = time.monotonic()
    wanted = {"Accept": "application/pdf"}
    requests.post(f"{url}/api/v1/decks", json=options, headers=wanted).raise_for_status()
    return time.monotonic() - start


def show(label: str, value: object) -> None:
    print(f"  {label:<46}{value}", flush=True)


@contextmanager
def onematch(*arguments: object, **settings: object) -> Iterator[subprocess.Popen[str]]:
    """A server or a worker, and all its children, for as long as the block lasts."""
    own = [name for name in os.environ if name.startswith("ONEMATCH_") and "MODEL" not in name]
    env = {name: value for name, value in os.environ.items() if name not in own}
    env |= {f"ONEMATCH_{name.upper()}": str(value) for name, value in settings.items()}
    with subprocess.Popen(
        [*ONEMATCH, *map(str, arguments)],
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def megabytes_of_all(started: subprocess.Popen[str]) -> float:
    """Of a process from `onematch` and all its descendants. A page that they share counts once."""
    total = 0
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            if os.getsid(int(folder.name)) == started.pid:
                total += int(re.findall(r"Pss:\s*(\d+)", (folder / "smaps_rollup").read_text())[0])
    return total * 1024 / 1e6


@contextmanager
def serving(*flags: str, **settings: object) -> Iterator[str]:
    """The address of a service on loopback."""
    with onematch("serve", "--port", 0, *flags, **settings) as process:
        yield address_of(process)


def address_of(server: subprocess.Popen[str]) -> str:
    assert server.stdout
    return str(re.findall(r"(http://\S+)/ ", server.stdout.readline())[0])


@contextmanager
def redis_server() -> Iterator[str]:
    """The address of a Redis of our own."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as redis:
        try:
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            redis.kill()
