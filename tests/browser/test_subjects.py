"""Cutting out in the studio, with the real models."""

import json

import lxml.html
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import add, assert_accessible, counts, deck_json, make, names, press, tile
from tests.support.cutouts import saved
from tests.support.drawings import blank_page, draw_figure, photographed
from tests.support.photos import group_photo, model_files, place, scenery, thing
from tests.support.processes import Server

CAR = 0.75, 0.62


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    model_files()
    with Server(tmp_path_factory.mktemp("server"), models="on", preview_seconds=120) as running:
        yield running


@pytest.fixture
def two(tmp_path):
    rgb = scenery(1, (800, 400))
    place(rgb, thing("1F34E", 300), 40, 50)
    place(rgb, thing("1F697", 300), 450, 50)
    return saved(tmp_path, "two.jpg", rgb)


def open_selector(page, name):
    press(page, f"Edit {name}")
    page.get_by_label("Cut-out").check()
    expect(page.get_by_alt_text("The symbol as it will print")).to_be_visible()
    return page.get_by_role("application", name="Subject")


def point(canvas, x, y):
    box = canvas.bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def outline_after(page, action):
    """The leftmost and the rightmost share of the picture that is marked."""
    with page.expect_response("**/outline") as answered:
        action()
    across = [x for ring in answered.value.json()["rings"] for x, _ in ring]
    return min(across), max(across)


def choices_sent(page):
    form = lxml.html.fromstring(page.request.get(f"{page.url}/edit").text())
    return json.loads(form.xpath("//input[@name='pictures']/@value")[0])


def test_a_box_and_a_tap_by_mouse_with_undo_reach_the_deck(open_page, two, server):
    page = open_page("/?order=0")
    add(page, [two])
    canvas = open_selector(page, "two")

    def drag():
        page.mouse.move(*point(canvas, 0.03, 0.1))
        page.mouse.down()
        page.mouse.move(*point(canvas, 0.45, 0.92), steps=3)
        page.mouse.up()

    assert outline_after(page, drag)[1] < 0.5
    assert outline_after(page, lambda: page.mouse.click(*point(canvas, *CAR)))[1] > 0.7
    assert outline_after(page, page.locator("#undo-mark").click)[1] < 0.5
    press(page, "Done")
    seen = {path: path.stat().st_mtime_ns for path in server.data.rglob("*.features")}
    make(page)
    [choices] = choices_sent(page).values()
    assert choices["select"]["box"] == pytest.approx([0.03, 0.1, 0.45, 0.92], abs=0.01)
    assert seen and {p: p.stat().st_mtime_ns for p in server.data.rglob("*.features")} == seen


def test_taps_by_finger_and_by_keyboard(open_page, two):
    page = open_page(screen="phone")
    add(page, [two])
    canvas = open_selector(page, "two")
    assert_accessible(page)
    assert outline_after(page, lambda: page.touchscreen.tap(*point(canvas, *CAR)))[1] > 0.7
    canvas.focus()
    for key in ["Shift+ArrowLeft"] * 5 + ["Shift+ArrowUp"] * 4 + ["b"]:
        page.keyboard.press(key)
    for key in ["Shift+ArrowRight"] * 5 + ["Shift+ArrowDown"] * 8:
        page.keyboard.press(key)
    assert outline_after(page, lambda: page.keyboard.press("b"))[1] < 0.5
    assert outline_after(page, lambda: page.keyboard.press("z"))[1] > 0.7


def test_a_group_a_page_and_a_pdf_become_several_symbols(open_page, tmp_path):
    drawn = [blank_page() for _ in range(3)]
    for number, (page, y) in enumerate([(0, 250), (0, 750), (1, 500), (2, 500)]):
        draw_figure(drawn[page], 375, y, 300, shirt=(60 * number, 90, 200), seed=number)
    first, *rest = (Image.fromarray(photographed(each)) for each in drawn)
    first.save(tmp_path / "scans.pdf", save_all=True, append_images=rest)
    page = open_page()
    group, lawn = (
        saved(tmp_path, "us.jpg", group_photo(3)[0]),
        saved(tmp_path, "lawn.jpg", scenery()),
    )
    add(page, [group, tmp_path / "scans.pdf", lawn])
    expect(tile(page, "lawn")).to_contain_text("Check this one")
    press(page, "Split into 3 people")
    press(page, "Split into 2 drawings")
    counts(page, 8)
    press(page, "Remove us 2")
    page.reload()
    counts(page, 7)
    make(page)
    expected = ["us 1", "us 3", "scans 1 1", "scans 1 2", "scans 2", "scans 3", "lawn"]
    assert names(deck_json(page)) == expected

    page.get_by_role("link", name="Edit this deck").click()
    expect(page.locator("#tray .name")).to_have_text(expected)
    press(page, "Edit us 3")
    press(page, "Undo the split")
    expect(tile(page, "us")).to_contain_text("Split into 3 people")
    counts(page, 6)
