"""The service fetches the models by itself, and says so meanwhile."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import requests

from generator.inputs.photos import download
from tests.support.cutouts import saved
from tests.support.photos import model_files, snapshot
from tests.support.processes import Server, until
from worker.store.uploads import UploadStore


@pytest.fixture
def slow_hub(monkeypatch):
    """Serves the real weights once its gate is opened."""
    files, gate = model_files(), threading.Event()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            is_dino = "dino" in self.path
            source, path = (download.DINO, files.dino) if is_dino else (download.SAM, files.sam)
            self.send_response(200)
            self.send_header("X-Repo-Commit", source.revision)
            self.send_header("ETag", source.sha256)
            self.send_header("Content-Length", str(source.size))
            self.end_headers()
            return path

        def do_GET(self):
            gate.wait(60)
            self.wfile.write(self.do_HEAD().read_bytes())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "60")
        monkeypatch.setenv("NO_PROXY", "*")
        yield gate
        gate.set()
        hub.shutdown()


def test_photos_are_stickers_until_the_models_have_come(slow_hub, tmp_path):
    path = saved(tmp_path, "apple.jpg", snapshot()[0])
    with Server(tmp_path, "--no-worker", models="on", model_dir=tmp_path / "models") as server:
        studio = f"{server.url}/studio"
        sent = requests.post(f"{studio}/uploads", files={"files": ("a.jpg", path.read_bytes())})
        key = sent.json()["items"][0]["id"]

        def look():
            found = requests.post(f"{studio}/thumbnail", json={"key": key}).json()
            return found["treatment"], found["lacks_models"]

        assert "being fetched" in requests.get(f"{studio}/models").json()["message"]
        assert look() == ("round", True)
        slow_hub.set()
        until(lambda: requests.get(f"{studio}/models").json()["state"] == "ready", "the models")

        # A preview runs no model, so that it cannot hold up anybody else's.
        asked = {"uploads": [key], "options": {"treatment": "cutout"}}
        assert requests.post(f"{studio}/preview", json=asked).json()["cards"]
        assert not list(server.data.rglob("*.subject"))
        assert look() == ("cutout", False)
        assert len(list(server.data.rglob("*.subject"))) == 1
        UploadStore(server.data).erase(key)
        assert not list(server.data.rglob("*.subject"))
