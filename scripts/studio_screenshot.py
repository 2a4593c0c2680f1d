"""Make docs/images/studio.png from a real server in Chromium (on the PATH, or in CHROMIUM)."""

import io
import os
import shutil
import tempfile
import threading
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from webapp.app import create_app
from worker.settings import load_settings

TARGET = Path(__file__).parent.parent / "docs" / "images" / "studio.png"
MOST_BYTES = 250_000


def photograph(url: str) -> bytes:
    with sync_playwright() as playwright:
        chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1200, "height": 900}, locale="en-GB")
        page.goto(url, wait_until="networkidle")
        expect(page.locator(".shown img")).to_have_count(2, timeout=60_000)
        page.get_by_role("button", name="Show the match").click()
        return page.screenshot(animations="disabled")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(load_settings({}, data_dir=folder))
        app.jinja_env.globals["no_worker"] = lambda: False  # The preview needs none.
        server = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        picture = Image.open(io.BytesIO(photograph(f"http://127.0.0.1:{server.port}/")))
        server.shutdown()
    picture.convert("RGB").save(TARGET, optimize=True)
    if TARGET.stat().st_size > MOST_BYTES:
        picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(TARGET)
    print(f"{TARGET.name}: {TARGET.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
