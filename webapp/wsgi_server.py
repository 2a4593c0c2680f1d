"""Waitress, set up for this service."""

import json
from typing import Any, cast

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask

from webapp.errors import too_large
from worker.problems import problem
from worker.settings import Settings

# Most may be asleep, waiting for a PDF or for the sandbox; both of those are bounded well below.
THREADS = 128


def make_server(app: Flask, settings: Settings) -> Any:
    class ProblemTask(ErrorTask):
        """Waitress refuses a request that is too large before Flask sees it."""

        def execute(self) -> None:
            error = cast(Any, self.request).error
            detail = too_large(settings) if error.code == 413 else str(error.body)
            body = json.dumps(problem(error.code, detail)).encode()
            self.status = f"{error.code} {error.reason}"
            self.response_headers = [("Content-Type", "application/problem+json")]
            self.set_close_on_finish()
            self.content_length = len(body)
            self.write(body)

    class Channel(HTTPChannel):
        error_task_class = ProblemTask

    listeners: dict[int, Any] = {}
    server = create_server(
        app,
        map=listeners,
        host=settings.host,
        port=settings.port,
        threads=THREADS,
        connection_limit=500,
        asyncore_use_poll=True,
        ident="Onematch",
        max_request_body_size=settings.max_request_bytes,
        clear_untrusted_proxy_headers=not settings.trusted_proxies,
    )
    for listener in listeners.values():
        if isinstance(listener, BaseWSGIServer):
            listener.channel_class = Channel
    return server
