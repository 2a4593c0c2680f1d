"""onematch serve"""

import os
import signal
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from waitress.server import create_server

from generator.errors import InputError
from webapp.app import create_app
from webapp.commands.worker import SUPERVISED, start_logging
from worker.settings import Settings, load_settings

THREADS = 32
_GRACE_SECONDS = 20


def run(args: Namespace) -> int:
    settings = load_settings(host=args.host, port=args.port, data_dir=args.data_dir)
    start_logging()
    server = _listen(settings)
    # Set for SIGINT too, which a shell leaves ignored in a background job.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with nullcontext() if args.no_worker else _worker(settings):
        port = getattr(server, "effective_port", settings.port)
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        print(f"Onematch is at http://{host}:{port}/ (Ctrl-C stops it)", flush=True)
        server.run()
    return 0


def _listen(settings: Settings) -> Any:
    app = create_app(settings)
    try:
        return create_server(
            app, host=settings.host, port=settings.port, threads=THREADS, ident="Onematch"
        )
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError.about(
            "--port",
            f"Cannot listen on {settings.host}:{settings.port} ({reason}). "
            "Choose another --port or --host.",
        ) from error


@contextmanager
def _worker(settings: Settings) -> Iterator[None]:
    # -P keeps a folder that happens to be called "worker" or "fonts" off the import path.
    command = [sys.executable, "-P", "-m", "webapp", "worker", "--data-dir", str(settings.data_dir)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, env={**os.environ, SUPERVISED: "1"}
    ) as process:
        try:
            yield
        finally:
            process.terminate()
            try:
                process.wait(_GRACE_SECONDS)
            except (subprocess.TimeoutExpired, KeyboardInterrupt):
                process.kill()
