"""Large bodies on a real connection: refused from their headers, or taken with no TMPDIR."""

import json
import socket
from contextlib import contextmanager

import pytest
import requests

from tests.support.processes import Server

KEY = {"X-API-Token": "sesame"}


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    with Server(folder, "--no-worker", api_token="sesame", max_disk_mb=60) as server:
        yield server


@contextmanager
def headers_sent(server, length, **headers):
    headers = {
        "Content-Type": "multipart/form-data; boundary=b",
        "Content-Length": length,
    } | headers
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    address = "127.0.0.1", int(server.url.rpartition(":")[2])
    with socket.create_connection(address, timeout=20) as connection:
        connection.sendall(f"POST /api/v1/decks HTTP/1.1\r\n{lines}\r\n".encode())
        yield connection


@pytest.mark.parametrize(
    ("length", "headers", "status", "detail"),
    [
        (5 * 10**9, {"Expect": "100-continue"}, 401, "private"),
        (9 * 10**9, KEY, 413, "6000 MB"),
        (5 * 10**6, KEY | {"Content-Type": "application/json"}, 413, "4 MB"),
        (10**8, KEY, 507, "disk space"),
        (10**6, KEY | {"Sec-Fetch-Site": "cross-site"}, 403, "another site"),
    ],
)
def test_the_headers_are_enough_for_a_refusal(private, length, headers, status, detail):
    with headers_sent(private, length, **headers) as connection:
        head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 %d" % status)
    assert detail in json.loads(body)["detail"]


def test_a_sender_that_does_not_listen_until_the_end_still_gets_the_answer(private):
    assert (
        requests.post(f"{private.api}/decks", files={"files": bytes(30_000_000)}).status_code == 401
    )


def test_bodies_arrive_whole_in_chunks_after_a_continue_or_on_one_connection(private):
    content = bytes(range(256)) * 3000
    body = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a.bin"\r\n\r\n'
    body += content + b"\r\n--b--\r\n"
    headers = KEY | {"Content-Type": "multipart/form-data; boundary=b"}
    pieces = (body[start : start + 70_001] for start in range(0, len(body), 70_001))
    with requests.Session() as session:
        for data in body, body, pieces:
            assert session.post(f"{private.api}/decks", data, headers=headers).status_code == 202
    with headers_sent(private, len(body), **KEY, Expect="100-continue") as connection:
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(body)
        assert connection.recv(100).startswith(b"HTTP/1.1 202")
    assert [path.read_bytes() for path in private.data.glob("uploads/*/content")] == [content] * 4
