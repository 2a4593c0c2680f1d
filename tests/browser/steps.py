"""What a user does in the studio, and what comes out."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.pictures import photo

AXE = Path(__file__).parent / "vendor" / "axe.min.js"
ANIMALS = ["cat", "dog", "hen", "fox", "owl", "pig", "bee"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def finished(page):
    expect(page.get_by_role("link", name="Download PDF")).to_be_visible()


def make(page):
    press(page, "Make my deck")
    finished(page)


def download(page, name):
    link = page.get_by_role("link", name=name, include_hidden=True).first
    link.evaluate("link => link.closest('details')?.setAttribute('open', '')")
    with page.expect_download() as started:
        link.click()
    return started.value.path().read_bytes()


def deck_json(page):
    finished(page)
    pdf = page.get_by_role("link", name="Download PDF").evaluate("link => link.href")
    return json.loads(page.request.get(re.sub(r"pdf$", "json", pdf)).body())


def follow(page, name):
    page.get_by_role("link", name=name).click()


def names(deck):
    return [symbol["name"] for symbol in deck["symbols"]]


def write_photos(folder, count):
    paths = [folder / f"photo {number}.jpg" for number in range(count)]
    for number, path in enumerate(paths):
        photo(number).save(path)
    return paths


def add(page, files):
    page.locator("#files").set_input_files(files)


def add_words(page, lines):
    page.get_by_label("Words or emoji").fill("\n".join(lines))
    press(page, "Add these words")


def counts(page, own):
    """So many of the person's own symbols are in the deck, and nothing is still on its way."""
    expect(page.locator("#count")).to_contain_text(
        re.compile(rf"^(Your )?{own:,} (symbol|of your)")
    )
    expect(page.locator("#tray")).to_have_attribute("aria-busy", "false")


def unfold(page):
    page.get_by_text("More options").click()


def controls_in_sight(page):
    """All but the site's navigation."""
    every = "a[href], button, input, select, textarea, summary"
    is_shown = "each.checkVisibility() && !each.closest('header')"
    return page.evaluate(
        f"[...document.querySelectorAll('{every}')].filter((each) => {is_shown}).length"
    )


def tile(page, name):
    return page.locator(".tile").filter(has=page.get_by_label(f"Remove {name}", exact=True))


def in_tray(page):
    return page.locator("#tray .tile .name")


def open_editor(page, name):
    press(page, f"Edit {name}")
    expect(page.locator("#crop-hint")).to_contain_text("Drag to move")


def assert_accessible(page):
    """Nothing serious for axe, and nothing wider than the screen."""
    page.wait_for_load_state()
    page.evaluate(AXE.read_text() + ";0")
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = {
        rule["id"]: [node["html"] for node in rule["nodes"]]
        for rule in found
        if rule["impact"] in ("serious", "critical")
    }
    assert serious == {}, serious
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
