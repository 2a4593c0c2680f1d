"""Make the screenshots in docs/images: python -m scripts.screenshots [PHOTO_FOLDER]

gift.png needs the folder, and docs/getting-started.md credits its photos. Those shown are from
scikit-image's `data`: astronaut, camera, chelsea (as cat.png), coffee and rocket.
"""

import argparse
import io
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.measuring import serving

FOLDER = Path(__file__).parent.parent / "docs" / "images"
MOST_BYTES = 100_000
BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
WORDS = (
    "dog = perro; cat = gato; horse = caballo; cow = vaca; pig = cerdo; sheep = oveja; "
    "duck = pato; fish = pez; frog = rana; bear = oso; lion = león; monkey = mono; rabbit = conejo"
).replace("; ", "\n")


def studio(page: Page, url: str) -> None:
    page.goto(url, wait_until="networkidle")
    expect(page.locator(".shown img")).to_have_count(2)
    page.get_by_role("button", name="Show the match").click()


def edition(page: Page, url: str) -> None:
    page.set_viewport_size({"width": 1200, "height": 612})
    page.goto(url, wait_until="networkidle")
    page.get_by_role("radio", name="Animals").check()
    page.get_by_role("button", name="Make my deck").click()
    page.get_by_role("link", name="Download PDF").wait_for()
    page.wait_for_load_state("networkidle")


def gift(page: Page, url: str, photos: Path) -> None:
    page.goto(url, wait_until="networkidle")
    page.locator("#files").set_input_files(sorted(photos.iterdir()))
    expect(page.locator("#tray .faces img")).to_have_count(len(list(photos.iterdir())))
    show_tray(page, "7 cards", height=700)


def words(page: Page, url: str) -> None:
    page.goto(url, wait_until="networkidle")
    page.get_by_label("Words or emoji").fill(WORDS)
    page.get_by_role("button", name="Add these words").click()
    expect(page.locator("#tray .faces img")).to_have_count(2 * len(WORDS.splitlines()))
    show_tray(page, "13 cards", height=760)


def show_tray(page: Page, summary: str, height: int) -> None:
    """Scroll to the list, beside the preview of its deck."""
    expect(page.locator("#summary")).to_contain_text(summary)
    page.set_viewport_size({"width": 1200, "height": height})
    expect(page.locator("#tray")).to_have_attribute("aria-busy", "false")
    page.locator("#list").evaluate("list => list.scrollIntoView()")
    page.mouse.move(0, 0)  # or a tile is lit up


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


def whole_class(page: Page, url: str) -> None:
    page.set_viewport_size({"width": 960, "height": 540})
    page.goto(f"{url}/play")
    page.get_by_role("button", name="Animals").click()
    page.get_by_label("6", exact=True).check()
    page.get_by_role("button", name="Whole class").click()
    for team in "2145231":
        page.keyboard.press(team)
        page.keyboard.press("Space")


def save(png: bytes, target: Path) -> None:
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    picture.save(target, optimize=True)
    if target.stat().st_size > MOST_BYTES:
        picture.quantize(method=Image.Quantize.FASTOCTREE).save(target, optimize=True)
    print(f"{target.name}: {target.stat().st_size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", nargs="?", type=Path, help="a folder of photos that may be shown")
    photos = parser.parse_args().photos
    scenes: dict[str, Callable[[Page, str], None]] = {
        scene.__name__.replace("_", "-"): scene
        for scene in (studio, edition, words, playing, whole_class)
    }
    if photos:
        scenes["gift"] = partial(gift, photos=photos)
    found = map(shutil.which, (os.environ.get("CHROMIUM", ""), *BROWSERS))
    chromium = next(filter(None, found), None)
    expect.set_options(timeout=60_000)
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(data_dir=folder) as url,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium)
        for name, scene in scenes.items():
            page = browser.new_page(viewport={"width": 1200, "height": 900}, locale="en-GB")
            scene(page, url)
            save(page.screenshot(animations="disabled"), FOLDER / f"{name}.png")


if __name__ == "__main__":
    main()
