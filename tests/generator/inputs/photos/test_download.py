"""Fetching, against a hub of our own on loopback that publishes two tiny files."""

import errno
import hashlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub.constants
import pytest

from generator.inputs.photos import download
from generator.inputs.photos.download import (
    ModelFiles,
    ModelsUnavailable,
    fetch_model_files,
    find_model_files,
)
from generator.inputs.photos.networks import Networks
from tests.support.processes import free_port, until

CONTENT = bytes(range(256)) * 40


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", self.path.split("/")[-2])
        self.send_header("ETag", f'"{hashlib.sha256(CONTENT).hexdigest()}"')
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()

    def do_GET(self):
        self.server.downloads.append(self.path)
        self.do_HEAD()
        self.wfile.write(self.server.content)

    def handle(self):
        """It is also a SOCKS proxy, which leads only to itself."""
        if self.connection.recv(1, socket.MSG_PEEK) == b"\5":
            for answer in b"\5\0", b"\5\0\0\1" + bytes(6):
                self.connection.recv(300)
                self.connection.sendall(answer)
            self.server.was_a_proxy = True
        super().handle()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.status, server.content, server.downloads = 200, CONTENT, []
    address = f"http://127.0.0.1:{server.server_port}"
    for name, value in {
        "ENDPOINT": address,
        "HUGGINGFACE_CO_URL_TEMPLATE": address + "/{repo_id}/resolve/{revision}/{filename}",
        "HF_HUB_CACHE": str(tmp_path / "cache"),
        "HF_HUB_OFFLINE": False,
    }.items():
        monkeypatch.setattr(huggingface_hub.constants, name, value)
    tiny = {"size": len(CONTENT), "sha256": hashlib.sha256(CONTENT).hexdigest()}
    for name in ("DINO", "SAM"):
        monkeypatch.setattr(download, name, replace(getattr(download, name), **tiny))
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    huggingface_hub.close_session()  # A session keeps the proxies that it began with.
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    huggingface_hub.close_session()
    server.shutdown()
    server.server_close()


@pytest.fixture(params=["chosen", "the hub's cache"])
def folder(request, tmp_path):
    return tmp_path / "models" if request.param == "chosen" else None


def test_the_pinned_revisions_are_fetched_once_with_progress(hub, folder):
    assert find_model_files(folder) is None
    shares = []
    files = fetch_model_files(folder, shares.append)
    assert files.dino.read_bytes() == files.sam.read_bytes() == CONTENT
    assert shares == sorted(shares) and shares[0] < shares[-1] == 1
    assert find_model_files(folder) == fetch_model_files(folder) == files
    revisions = [path.split("/")[-2] for path in hub.downloads]
    assert revisions == [download.DINO.revision, download.SAM.revision]


def test_a_folder_can_be_carried_to_a_machine_with_no_network(hub, tmp_path):
    fetch_model_files(tmp_path / "there")
    assert not any(path.is_symlink() for path in (tmp_path / "there").rglob("*"))
    shutil.copytree(tmp_path / "there", tmp_path / "here", ignore=shutil.ignore_patterns(".*"))
    shutil.rmtree(tmp_path / "there")
    hub.status = 500
    files = fetch_model_files(tmp_path / "here")
    assert files == find_model_files(tmp_path / "here")
    assert files.sam.read_bytes() == CONTENT


def test_a_file_damaged_on_disk_is_fetched_again(hub, folder):
    fetch_model_files(folder).sam.write_bytes(CONTENT[::-1])
    assert fetch_model_files(folder).sam.read_bytes() == CONTENT
    assert len(hub.downloads) == 3


def test_damage_in_the_hubs_cache_does_not_reach_a_chosen_folder(hub, tmp_path):
    fetch_model_files(None).sam.write_bytes(CONTENT[::-1])
    assert fetch_model_files(tmp_path / "models").sam.read_bytes() == CONTENT


def test_a_damaged_download_is_not_kept(hub, folder):
    hub.content = CONTENT[::-1]
    with pytest.raises(ModelsUnavailable, match="facebook/dinov2-small is damaged"):
        fetch_model_files(folder)
    assert find_model_files(folder) is None
    hub.content = CONTENT
    assert fetch_model_files(folder).dino.read_bytes() == CONTENT


def test_damaged_weights_are_never_loaded(tmp_path):
    damaged = tmp_path / "model.safetensors"
    damaged.write_bytes(CONTENT)
    with pytest.raises(ModelsUnavailable, match="is damaged"):
        Networks(ModelFiles(damaged, damaged)).check()
    assert not damaged.exists()


def test_a_hub_that_refuses(hub, tmp_path):
    hub.status = 403
    with pytest.raises(ModelsUnavailable, match=r"127\.0\.0\.1:\d+ refused it \(HTTP 403\)\.$"):
        fetch_model_files(tmp_path)


def test_a_hub_that_hangs_up(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(Hub, "do_HEAD", lambda _: None)
    with pytest.raises(ModelsUnavailable, match=r"127\.0\.0\.1:\d+ cannot be reached\.$"):
        fetch_model_files(tmp_path)


def test_a_folder_that_cannot_be_written_to(hub, tmp_path):
    (tmp_path / "file").touch()  # Permissions would not stop root.
    with pytest.raises(ModelsUnavailable, match=r"file.models cannot be written to\.$"):
        fetch_model_files(tmp_path / "file" / "models")
    assert not hub.downloads


def test_a_disk_that_fills_up(hub, tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", full)
    with pytest.raises(ModelsUnavailable, match=r"is full\.$"):
        fetch_model_files(tmp_path)


def test_offline_mode_is_named(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(ModelsUnavailable, match="HF_HUB_OFFLINE forbids downloads"):
        fetch_model_files(tmp_path)


def test_a_socks_proxy_is_used(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{hub.server_port}")
    assert fetch_model_files(tmp_path).sam.read_bytes() == CONTENT
    assert hub.was_a_proxy


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("socks5", r"through the proxy 127\.0\.0\.1:\d+\.$"),
        ("http", r"through the proxy 127\.0\.0\.1:\d+\.$"),
        ("socks4", "the proxy in ALL_PROXY must start with"),
    ],
)
def test_a_proxy_that_fails_is_named_without_its_password(hub, tmp_path, monkeypatch, kind, said):
    monkeypatch.setenv("ALL_PROXY", f"{kind}://ann:secret@127.0.0.1:{free_port()}")
    with pytest.raises(ModelsUnavailable, match=said):
        fetch_model_files(tmp_path)


def test_progress_never_goes_back_with_two_bars(hub, tmp_path, monkeypatch):
    real = huggingface_hub.hf_hub_download

    def with_two_bars(*arguments, tqdm_class, **named):
        received, written = tqdm_class(), tqdm_class()
        for _ in range(4):
            received.update(len(CONTENT) / 4)
            written.update(len(CONTENT) / 16)
        return real(*arguments, **named)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", with_two_bars)
    shares = []
    fetch_model_files(tmp_path, shares.append)
    assert shares == sorted(shares)
    assert set(shares) == {eighths / 8 for eighths in range(1, 9)}


IN_THE_BACKGROUND = """
import pathlib, sys, threading
from generator.inputs.photos.download import fetch_model_files
threading.Thread(target=fetch_model_files, args=[pathlib.Path(sys.argv[1])], daemon=True).start()
sys.stdin.read()
"""


@pytest.mark.parametrize("stop", ["exit", "kill"])
def test_a_stopped_download_leaves_no_piece_for_long(hub, tmp_path, monkeypatch, stop):
    def pieces():
        return list(tmp_path.rglob("*.incomplete"))

    def never_ends(handler):
        handler.do_HEAD()
        handler.rfile.read()

    with (
        monkeypatch.context() as patched,
        subprocess.Popen(
            [sys.executable, "-c", IN_THE_BACKGROUND, tmp_path],
            stdin=subprocess.PIPE,
            env=os.environ | {"HF_ENDPOINT": huggingface_hub.constants.ENDPOINT},
        ) as process,
    ):
        patched.setattr(Hub, "do_GET", never_ends)
        until(pieces, "the download")
        if stop == "kill":
            process.send_signal(signal.SIGKILL)
    assert len(pieces()) == (stop == "kill")
    fetch_model_files(tmp_path)
    assert not pieces()
