"""Through the shipped nginx configuration, under a prefix, over plain HTTP on a home network."""

import socket
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.playing import enter
from tests.browser.steps import add, counts, finished, make, press
from tests.support.pictures import write_blobs
from tests.support.processes import Nginx, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    with Server(folder, trusted_proxies=1) as behind, Nginx(folder, behind, "/cards") as nginx:
        yield SimpleNamespace(url=nginx.url.replace("127.0.0.1", "classroom.test"), port=nginx.port)


def test_the_studio_an_upload_and_a_room(open_page, server, tmp_path):
    files = write_blobs(tmp_path, 7)
    files[0].write_bytes(files[0].read_bytes() + bytes(3_000_000))  # past nginx's usual limit
    ann = open_page("/cards/?order=2")
    add(ann, files)
    counts(ann, 7)
    make(ann)
    ann.wait_for_function("() => document.querySelector('.result img').naturalWidth > 0")
    ann.goto(f"{ann.url}/play")
    enter(ann, "Ann", "Open a room")
    link = ann.get_by_label("Invitation link").input_value()
    assert link.startswith(f"{server.url}/")
    enter(open_page(link, "phone"), "Bo", "Join")
    expect(ann.locator("#lobby")).to_contain_text("Bo")


def test_a_form_is_accepted_with_no_cookie(open_page):
    page = open_page("/cards/?order=2", java_script_enabled=False)
    page.context.clear_cookies()
    press(page, "Make my deck")
    finished(page)


def test_a_request_with_no_host_gets_links_to_the_servers_name(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(b"GET /cards/docs HTTP/1.0\r\n\r\n")
        assert b"http://cards.test:%d/cards/" % server.port in connection.makefile("rb").read()
