"""Real servers and workers, each in a process group that the test owns."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import redis
import requests

ONEMATCH = [sys.executable, "-m", "webapp"]
DEADLINE_S = 90


def until(condition, what, seconds=DEADLINE_S):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return result


def environment(**settings):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("ONEMATCH_")}
    settings = {"models": "off", "library_dir": os.devnull} | settings
    return clean | {f"ONEMATCH_{name.upper()}": str(value) for name, value in settings.items()}


class Process:
    def __init__(self, command, log, env=None):
        self.log = log
        with log.open("w") as out:
            self.process = subprocess.Popen(
                command, stdout=out, stderr=out, env=env, start_new_session=True
            )

    def logged(self, pattern):
        def found():
            match = re.search(pattern, self.log.read_text())
            assert match or self.process.poll() is None, self.log.read_text()
            return match

        return until(found, pattern)

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


def _log_in(folder, name):
    return folder / f"{name}-{time.monotonic_ns()}.log"


class Worker(Process):
    def __init__(self, folder, **settings):
        env = environment(**{"data_dir": folder / "data", "worker_processes": 1} | settings)
        super().__init__([*ONEMATCH, "worker"], _log_in(folder, "worker"), env)


def as_owner(deck):
    return {"Authorization": f"Bearer {deck['token']}"} if "token" in deck else {}


class Server(Process):
    def __init__(self, folder, *flags, **settings):
        self.data = folder / "data"
        env = environment(**{"data_dir": self.data, "port": 0, "worker_processes": 1} | settings)
        super().__init__([*ONEMATCH, "serve", *flags], _log_in(folder, "serve"), env)
        self.url = self.logged(r"(http://\S+)/ ")[1]
        self.api = f"{self.url}/api/v1"

    def submit(self, files=(), **options):
        parts = [("files", (path.name, path.read_bytes())) for path in files]
        body = {"data": options, "files": parts} if parts else {"json": options}
        response = requests.post(f"{self.api}/decks", **body)
        assert response.status_code == 202, response.text
        return response.json()

    def status(self, deck):
        return requests.get(f"{self.api}/decks/{deck['id']}", headers=as_owner(deck)).json()

    def finished(self, deck):
        until(lambda: self.status(deck)["state"] in ("done", "failed"), "the deck")
        return self.status(deck)

    def file(self, deck, name):
        response = requests.get(f"{self.api}/decks/{deck['id']}/{name}")
        assert response.status_code == 200, response.text
        return response


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Redis(Process):
    def __init__(self, folder, port=None, tls=None):
        """`tls` is a certificate and its key."""
        assert shutil.which("redis-server"), "redis-server is missing: run `make test`"
        self.port = port = port or free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = ["redis-server", "--bind", "127.0.0.1", "--save", "", "--dir", folder, "--port"]
        if tls:
            command += [0, "--tls-port", port, "--tls-auth-clients", "no"]
            command += ["--tls-cert-file", tls[0], "--tls-key-file", tls[1]]
        super().__init__(
            list(map(str, command if tls else [*command, port])), _log_in(folder, "redis")
        )
        self.logged("Ready to accept")
        self.client = redis.Redis.from_url(self.url)


class Nginx(Process):
    """The shipped configuration, changed as its comment says for a prefix."""

    def __init__(self, folder, server, prefix):
        program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        assert program, "nginx is missing: run `make test`"
        shipped = (Path(__file__).parents[2] / "deploy" / "nginx.conf").read_text()
        shipped = shipped.replace("http://127.0.0.1:8000", server.url)
        shipped = shipped.replace("location / ", f"location {prefix}/ ")
        shipped = shipped.replace('Prefix ""', f'Prefix "{prefix}"')
        self.port = free_port()
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}"
            f"http {{ access_log off; {temporary}"
            f"server {{ listen 127.0.0.1:{self.port}; server_name cards.test;\n{shipped} }} }}"
        )
        command = [program, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]
        super().__init__(command, _log_in(folder, "nginx"))
        self.logged("using the")
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
