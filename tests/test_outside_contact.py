"""The model download is the only contact with another host, in every process.

The product runs with none of the switches that would silence its libraries. It has a new home
folder with a saved token, and a mock that is both its hub and its proxy. Where the system allows
it, all of that is in a network of its own, so that not even a fault could reach anybody.
"""

import fcntl
import json
import os
import socket
import struct
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import requests

from generator.inputs.photos import download
from tests.support.cutouts import saved
from tests.support.photos import model_files, snapshot
from tests.support.processes import ONEMATCH, Server, environment, until

OWN_NETWORK = ["unshare", "--net", "--map-root-user"]
TOKEN = "hf_saved_by_the_user"


def test_only_the_model_download_leaves_the_computer(tmp_path):
    files, home = model_files(), tmp_path / "home"
    (home / ".cache/huggingface").mkdir(parents=True)
    (home / ".cache/huggingface/token").write_text(TOKEN)
    is_alone = subprocess.run(["sh", "-c", " ".join([*OWN_NETWORK, "true"])]).returncode == 0
    script = [sys.executable, "-m", "tests.test_outside_contact"]
    subprocess.run(
        [*OWN_NETWORK * is_alone, *script, tmp_path, files.dino, files.sam],
        env={"PATH": os.environ["PATH"], "HOME": str(home), "AI_AGENT": "a-tool"},
        check=True,
    )
    heard = json.loads((tmp_path / "heard.json").read_text())
    downloads = {
        f"/{model.repository}/resolve/{model.revision}/{download.FILE}"
        for model in (download.DINO, download.SAM)
    }
    assert {path for path, _ in heard} == downloads
    for _, headers in heard:
        assert TOKEN not in headers and "agent/" not in headers
    written = {path.relative_to(home).parts[:2] for path in home.rglob("*") if path.is_file()}
    caches = {(".cache", name) for name in ("huggingface", "fontconfig", "onematch")}
    assert written <= caches  # no device id


def use_every_process(folder, dino, sam):
    heard = []

    class Mock(BaseHTTPRequestHandler):
        def parse_request(self):
            is_sound = super().parse_request()
            heard.append((self.path, str(self.headers)))
            return is_sound

        def do_HEAD(self):
            model, path = (download.DINO, dino) if "dino" in self.path else (download.SAM, sam)
            self.send_response(200)
            self.send_header("X-Repo-Commit", model.revision)
            self.send_header("ETag", model.sha256)
            self.send_header("Content-Length", str(model.size))
            self.end_headers()
            return path

        def do_GET(self):
            self.wfile.write(self.do_HEAD().read_bytes())

    mock = ThreadingHTTPServer(("127.0.0.1", 0), Mock)
    threading.Thread(target=mock.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{mock.server_port}"
    proxies = dict.fromkeys(["http_proxy", "https_proxy", "all_proxy"], address)
    os.environ.update(proxies, no_proxy="127.0.0.1", HF_ENDPOINT=address)

    photo = saved(folder, "apple.jpg", snapshot()[0])
    with Server(folder, models="on") as server:  # The web process fetches the models.
        studio = f"{server.url}/studio"
        until(lambda: requests.get(f"{studio}/models").json()["state"] == "ready", "the models")
        sent = requests.post(f"{studio}/uploads", files={"files": ("a.jpg", photo.read_bytes())})
        shown = requests.post(f"{studio}/thumbnail", json={"key": sent.json()["items"][0]["id"]})
        assert shown.json()["treatment"] == "cutout"
        assert server.finished(server.submit([photo], order=0))["state"] == "done"
    command = [*ONEMATCH, "cutout", photo, "--out", folder / "cut"]
    subprocess.run(command, env=environment(models="on"), check=True)
    (folder / "heard.json").write_text(json.dumps(heard))


if __name__ == "__main__":
    if sys.platform == "linux" and len(socket.if_nameindex()) == 1:
        set_flags, up = 0x8914, 1  # A new network's loopback starts switched off.
        fcntl.ioctl(socket.socket(), set_flags, struct.pack("16sH22x", b"lo", up))
    use_every_process(*map(Path, sys.argv[1:]))
