"""Make studio.png and playing.png in docs/images. Usage: python -m scripts.screenshots"""

import io
import os
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.measuring import serving

FOLDER = Path(__file__).parent.parent / "docs" / "images"
MOST_BYTES = 250_000


def studio(page: Page, url: str) -> None:
    page.goto(url, wait_until="networkidle")
    expect(page.locator(".shown img")).to_have_count(2, timeout=60_000)
    page.get_by_role("button", name="Show the match").click()


def playing(page: Page, url: str) -> None:
    page.set_viewport_size({"width": 900, "height": 540})
    page.goto(f"{url}/play")
    page.get_by_role("button", name="Classic").click()
    page.get_by_label("Your name").fill("Player 1")
    page.get_by_role("button", name="Open a room").click()
    code = page.locator("#code").inner_text()
    for name in "Player 2", "Player 3":
        page.request.post(f"{url}/api/v1/rooms/{code}/players", data={"name": name})
    page.get_by_role("button", name="Deal the cards").click()
    page.wait_for_selector("#hand .symbol")


def save(png: bytes, target: Path) -> None:
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    picture.save(target, optimize=True)
    if target.stat().st_size > MOST_BYTES:
        picture.quantize(method=Image.Quantize.FASTOCTREE).save(target)
    print(f"{target.name}: {target.stat().st_size:,} bytes")


def main() -> None:
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(data_dir=folder) as url,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium)
        for scene in studio, playing:
            page = browser.new_page(viewport={"width": 1200, "height": 900}, locale="en-GB")
            scene(page, url)
            save(page.screenshot(animations="disabled"), FOLDER / f"{scene.__name__}.png")


if __name__ == "__main__":
    main()
