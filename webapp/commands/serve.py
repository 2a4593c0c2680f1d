"""onematch serve"""

import signal
from argparse import Namespace
from socket import socket

from generator.options import InputError
from webapp.app import create_app
from webapp.commands.worker import Supervisor
from webapp.play.invitation import network_address
from webapp.server.http_server import listen, serve
from worker.logs import start_logging
from worker.settings import Settings, load_settings

_WORKER_START_SECONDS = 20
_GRACE_SECONDS = 20


def run(args: Namespace) -> int:
    settings = load_settings(host=args.host, port=args.port, data_dir=args.data_dir)
    start_logging()
    app = create_app(settings)
    listeners = _listen(settings)
    app.extensions["onematch"].worker_expected_within = _WORKER_START_SECONDS * (not args.no_worker)
    app.extensions["onematch"].models.start()
    # Set for SIGINT too, which a shell leaves ignored in a background job.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    worker = Supervisor(settings, "short", _GRACE_SECONDS)
    if not args.no_worker:
        worker.start()
    try:
        port = listeners[0].getsockname()[1]
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        print(f"Onematch is at http://{host}:{port}/ (Ctrl-C stops it)", flush=True)
        if address := network_address(settings.host):
            print(f"Phones on this network can open http://{address}:{port}/", flush=True)
        serve(app, listeners, settings)
    finally:
        worker.stop()
    return 0


def _listen(settings: Settings) -> list[socket]:
    try:
        return listen(settings.host, settings.port)
    except (OSError, ValueError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError.about(
            "--port",
            f"Cannot listen on {settings.host}:{settings.port} ({reason}). "
            "Choose another --port or --host.",
        ) from error
