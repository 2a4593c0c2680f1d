"""Slow, silent and ill-formed clients, against the real server with a small app and limits."""

import io
import json
import signal
import socket
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import requests
from flask import Flask, Response, request, send_file

from tests.support.processes import Process, until
from webapp.common.event_streams import open_stream

LARGE = bytes(range(256)) * 100_000
UPLOAD = b"POST /upload HTTP/1.1\r\nHost: x\r\nContent-Length: 100000\r\n\r\nabc"


def serve_a_small_app(patience):
    from webapp.server import connections, http_server, wsgi_bridge

    connections.IDLE_SECONDS = wsgi_bridge.IDLE_SECONDS = wsgi_bridge._SILENCE_SECONDS = patience
    connections._MOST_CONNECTIONS = connections._FEWEST_CONNECTIONS = 20
    wsgi_bridge._THREADS, http_server._GRACE_SECONDS = 2, 2
    app = Flask("small")
    app.config["MAX_CONTENT_LENGTH"] = 10**6
    app.get("/", endpoint="page")(lambda: dict(request.headers))
    app.get("/large", endpoint="large")(lambda: send_file(io.BytesIO(LARGE), "a/b"))

    @app.post("/upload")
    def upload():
        print("received", len(request.get_data()), flush=True)
        return ""

    @app.get("/sleep/<int:seconds>")
    def sleep(seconds):
        print("sleeping", seconds, flush=True)
        time.sleep(seconds)
        return "slept"

    @app.get("/events")
    def events():
        open_stream(request.environ).send(b"data: 1\n\n")
        return Response(iter([]))

    listeners = http_server.listen("127.0.0.1", 0)
    print("port", listeners[0].getsockname()[1], flush=True)
    http_server.serve(app, listeners, SimpleNamespace(max_game_connections=5))


class Small(Process):
    def __init__(self, folder, patience):
        command = [sys.executable, "-m", "tests.webapp.server.test_connections", str(patience)]
        super().__init__(command, folder / "log")
        self.port = int(self.logged(r"port (\d+)\n")[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def sent(self, data):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=30)
        connection.sendall(data)
        return connection

    def asked(self, path):
        return self.sent(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())


def rest_of(connection):
    with connection, connection.makefile("rb") as file:
        return file.read()


@pytest.fixture(scope="module")
def patient(tmp_path_factory):
    with Small(tmp_path_factory.mktemp("patient"), 600) as server:
        yield server
        assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize(
    "stalled",
    [
        b"",
        b"GET / HTTP/1.1\r\nHo",
        UPLOAD,
        UPLOAD.replace(b"100000", b"10"),
        b"GET /large HTTP/1.1\r\nHost: x\r\n\r\n",
    ],
    ids=["silent", "headers", "upload", "small body", "download"],
)
def test_more_stalled_clients_than_threads_or_places_keep_no_page_waiting(patient, stalled):
    with ExitStack() as stack:
        for _ in range(15):
            stack.enter_context(patient.sent(stalled))
        assert requests.get(patient.url, timeout=30).ok
        for _ in range(15):
            stack.enter_context(patient.sent(stalled))
            requests.head(patient.url, timeout=30)
    assert requests.get(f"{patient.url}/large", timeout=30).content == LARGE
    assert "received" not in patient.log.read_text()  # Half a body never passes for a whole one.


def test_the_client_that_has_been_silent_longest_makes_room(patient):
    with ExitStack() as stack:
        stream = stack.enter_context(patient.asked("/events"))
        until(lambda: b"data: 1" in stream.recv(1000), "the stream")
        first, *_, last = (stack.enter_context(patient.sent(b"")) for _ in range(21))
        assert first.recv(1) == b""
        last.sendall(b"GET / HTTP/1.0\r\n\r\n")
        assert rest_of(last).startswith(b"HTTP/1.1 200")
        stream.setblocking(False)
        with pytest.raises(BlockingIOError):
            stream.recv(1)


def test_a_header_cannot_pass_for_another_by_its_underscores(patient):
    sent = {"X-Forwarded-For": "192.0.2.1", "X_Forwarded_For": "192.0.2.2"}
    assert requests.get(patient.url, headers=sent).json()["X-Forwarded-For"] == "192.0.2.1"


def test_a_download_can_be_resumed(patient):
    part = requests.get(f"{patient.url}/large", headers={"Range": "bytes=25000001-"})
    assert (part.status_code, part.content) == (206, LARGE[25_000_001:])


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"GET /caf\xc3\xa9 HTTP/1.1\r\nHost: x\r\n\r\n", 400),
        (b"POST /upload HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n", 400),
        (b"GET / HTTP/1.1\r\nA: ".ljust(262_145, b"a"), 431),
    ],
    ids=["address", "chunk", "headers"],
)
def test_what_is_not_http_gets_a_problem_document(patient, sent, status):
    head, _, body = rest_of(patient.sent(sent)).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 %d" % status) and b"application/problem+json" in head
    assert json.loads(body)["status"] == status


def test_silence_ends_a_connection_and_ctrl_c_ends_the_server(tmp_path):
    with Small(tmp_path, 1) as server:
        stream, download, slow = map(server.asked, ("/events", "/large", "/sleep/2"))
        for silent in [server.sent(start) for start in (b"", b"GET / HT", UPLOAD)]:
            assert rest_of(silent) == b""
        assert rest_of(slow).endswith(b"slept")  # Our own slowness is not the client's.
        assert len(rest_of(download)) < len(LARGE)

        brief, endless = map(server.asked, ("/sleep/1", "/sleep/600"))
        server.logged("sleeping 1"), server.logged("sleeping 600")
        server.process.send_signal(signal.SIGINT)
        assert b"data: 1" in rest_of(stream)
        assert rest_of(brief).endswith(b"slept")
        assert rest_of(endless) == b""
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.log.read_text()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    serve_a_small_app(int(sys.argv[1]))
