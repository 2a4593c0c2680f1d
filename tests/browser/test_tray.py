"""The user's own symbols: adding, editing, cropping and warnings."""

import base64
import json

import lxml.html
import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    ANIMALS,
    add,
    add_words,
    assert_accessible,
    counts,
    deck_json,
    download,
    make,
    names,
    open_editor,
    press,
    tile,
    write_photos,
)
from tests.support.pdfs import around, page_pixels
from tests.support.pictures import blob, encoded, photo, write_blobs

SPANISH = ["gato", "perro", "gallina", "zorro", "búho", "cerdo", "abeja"]
HAND_OVER = """([kind, name, data]) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
  const settings = { bubbles: true, dataTransfer: transfer, clipboardData: transfer };
  document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, settings));
}"""


def canvas_centre(page):
    box = page.locator("#cropping canvas").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def only_crop(page):
    """As the server has it: deck.json leaves out options that name uploads."""
    form = lxml.html.fromstring(page.request.get(f"{page.url}/edit").text())
    (choices,) = json.loads(form.xpath("//input[@name='pictures']/@value")[0]).values()
    return choices["crop"]


def test_forty_photos_one_cropped_topped_up_with_backs(open_page, tmp_path):
    page = open_page()
    add(page, write_photos(tmp_path, 40))
    counts(page, 40)
    thumbnail = tile(page, "photo 3").locator(".faces img")
    before = thumbnail.get_attribute("src")
    open_editor(page, "photo 3")
    x, y = canvas_centre(page)
    page.mouse.move(x, y)
    page.mouse.wheel(0, -420)
    expect(page.get_by_label("Zoom")).not_to_have_value("1")
    page.mouse.down()
    page.mouse.move(x + 150, y, steps=3)
    page.mouse.up()
    for key in ["ArrowUp"] * 10 + ["]", "]"]:
        page.keyboard.press(key)
    press(page, "Done")
    expect(thumbnail).not_to_have_attribute("src", before)
    press(page, "57 cards, with 17 from an edition")
    expect(page.locator("#summary")).to_contain_text("57 cards")
    page.get_by_label("Backs", exact=True).select_option("duplex")
    make(page)
    deck = deck_json(page)
    assert len(deck["cards"]) == 57
    assert sum(name.startswith("photo ") for name in names(deck)) == 40
    crop = only_crop(page)
    assert crop["zoom"] == pytest.approx(2, abs=0.1)
    assert (crop["x"] < 0.45, crop["y"] > 0.5, crop["angle_deg"]) == (True, True, 10)
    x, y = deck["cards"][0]["center_mm"]
    back = around(page_pixels(download(page, "Download PDF"), page=2), (210 - x, y), 55)
    assert back.mean() < 220


def test_two_fingers_zoom_and_turn(open_page, tmp_path):
    page = open_page(screen="phone")
    files, marked = write_photos(tmp_path, 7), photo(0)
    marked.paste("#00c800", (130, 80, 270, 220))
    marked.save(files[0])
    add(page, files)
    counts(page, 7)
    assert len({each.bounding_box()["y"] for each in page.locator(".tile").all()[:3]}) == 1
    open_editor(page, "photo 0")
    assert_accessible(page)
    x, y = canvas_centre(page)
    touch = page.context.new_cdp_session(page)
    for kind, across, down in ("Start", 30, 0), ("Move", 45, 20), ("Move", 60, 60):
        points = [{"x": x + way * across, "y": y + way * down} for way in (1, -1)]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.get_by_label("Turn", exact=True)).to_have_value("45")
    press(page, "Done")
    make(page)
    crop = only_crop(page)
    assert (crop["zoom"], crop["angle_deg"]) == pytest.approx((2.83, 45), abs=0.1)
    card, placed = next(
        (card, each)
        for card in deck_json(page)["cards"]
        for each in card["symbols"]
        if not each["id"]
    )
    x, y = card["center_mm"]
    sheet = page_pixels(download(page, "Download PDF"), card["page"])
    printed = around(sheet, (x + placed["x_mm"], y + placed["y_mm"]), 0.6 * placed["diameter_mm"])
    assert abs(printed.astype(int) - (0, 220, 0)).max() < 40  # Only the green middle is left.


def test_a_pasted_two_column_list_gives_pairs(open_page):
    page = open_page(screen="phone")
    add_words(page, map("\t".join, zip(ANIMALS, SPANISH, strict=True)))
    expect(tile(page, "owl")).to_contain_text("owl / búho")
    make(page)
    deck = deck_json(page)
    assert names(deck) == ANIMALS
    assert {each["face"] for card in deck["cards"] for each in card["symbols"]} == {0, 1}


def test_a_wide_list_asks_for_its_columns_even_if_never_added(open_page):
    page = open_page(screen="phone")
    rows = [f"{a},{b},{a}s,{b}s" for a, b in zip(ANIMALS, SPANISH, strict=True)]
    page.get_by_label("Words or emoji").fill("\n".join(["English,Spanish,Many,Muchos", *rows]))
    press(page, "Make my deck")
    expect(page.get_by_text("Which should go on the cards?").last).to_be_visible()
    assert_accessible(page)
    page.locator(".columns-picker input[value='2']").check()
    press(page, "Use these columns")
    counts(page, 7)
    make(page)
    assert names(deck_json(page)) == SPANISH


def test_trouble_is_flagged_before_building(open_page, tmp_path):
    pictures = {
        "first.png": photo(1, (1200, 900)),
        "copy.png": photo(1, (1200, 900)),
        "alike.png": photo(1, (1200, 900)).point(lambda level: level + 12).rotate(2),
        "tiny.png": photo(2, (60, 60)),
    }
    for name, picture in pictures.items():
        picture.save(tmp_path / name, compress_level=1)
    (tmp_path / "broken.png").write_bytes(b"\x89PNG\r\n\x1a\n broken")
    page = open_page()
    add(page, [tmp_path / name for name in [*pictures, "broken.png"]])
    expect(tile(page, "copy")).to_contain_text("Duplicate of first")
    expect(tile(page, "alike")).to_contain_text("Looks like first")
    expect(tile(page, "tiny")).to_contain_text("Low resolution")
    expect(tile(page, "broken")).to_contain_text("broken.png")
    expect(page.locator("#to-left-out")).to_contain_text("2 are not in the deck")
    counts(page, 3)
    expect(page.locator("#models")).to_contain_text("switched off")
    page.get_by_label("Classic", exact=True).click()
    expect(page.locator("#sizes [aria-pressed=true]")).to_contain_text("with 54 from an edition")
    assert_accessible(page)


def test_every_way_of_adding_and_changing_reaches_the_deck(open_page, tmp_path):
    files = write_blobs(tmp_path, 6)
    page = open_page()
    add(page, files[:5])
    for number, kind in enumerate(["drop", "paste"], 10):
        data = base64.b64encode(encoded(blob(number))).decode()
        page.evaluate(HAND_OVER, [kind, f"{kind}.png", data])
    counts(page, 7)
    press(page, "Add from the library")
    page.locator("#emoji").get_by_label("Search for a picture").fill("rocket")
    page.locator(".found").get_by_role("button", name="rocket", exact=True).click()
    counts(page, 8)
    press(page, "Remove blob 0")
    open_editor(page, "blob 1")
    page.get_by_label("Name", exact=True).fill("<i>spike</i>")
    page.get_by_label("Matches with", exact=True).fill("pointy")
    press(page, "Done")
    expect(tile(page, "<i>spike</i>").locator(".faces img")).to_have_count(2)
    open_editor(page, "blob 2")
    page.get_by_label("Replace", exact=True).set_input_files(files[5])
    make(page)
    deck = deck_json(page)
    assert names(deck) == ["<i>spike</i>", "blob 2", "blob 3", "blob 4", "drop", "paste", "rocket"]
    placed = [each for card in deck["cards"] for each in card["symbols"]]
    assert {each["id"] for each in placed if each["face"]} == {0}
