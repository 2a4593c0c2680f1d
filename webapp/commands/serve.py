"""onematch serve"""

import signal
from argparse import Namespace
from typing import Any

from generator.options import InputError
from webapp.app import create_app
from webapp.commands.worker import Supervisor
from webapp.play.invitation import network_address
from webapp.server.waitress_server import make_server
from worker.logs import start_logging
from worker.settings import Settings, load_settings

_WORKER_START_SECONDS = 20
_GRACE_SECONDS = 20


def run(args: Namespace) -> int:
    settings = load_settings(host=args.host, port=args.port, data_dir=args.data_dir)
    start_logging()
    server = _listen(settings, with_worker=not args.no_worker)
    # Set for SIGINT too, which a shell leaves ignored in a background job.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    worker = Supervisor(settings, "short", _GRACE_SECONDS)
    if not args.no_worker:
        worker.start()
    try:
        port = getattr(server, "effective_port", settings.port)
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        print(f"Onematch is at http://{host}:{port}/ (Ctrl-C stops it)", flush=True)
        if address := network_address(settings.host):
            print(f"Phones on this network can open http://{address}:{port}/", flush=True)
        server.run()
    finally:
        worker.stop()
    return 0


def _listen(settings: Settings, with_worker: bool) -> Any:
    app = create_app(settings)
    app.extensions["onematch"].worker_expected_within = _WORKER_START_SECONDS * with_worker
    app.extensions["onematch"].models.start()
    try:
        return make_server(app, settings)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError.about(
            "--port",
            f"Cannot listen on {settings.host}:{settings.port} ({reason}). "
            "Choose another --port or --host.",
        ) from error
