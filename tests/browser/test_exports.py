"""Exports and documents with pictures, in the tray."""

import xlsxwriter
from playwright.sync_api import expect

from tests.browser.steps import ANIMALS, add, counts, deck_json, in_tray, make
from tests.support.files import packed
from tests.support.pictures import blob, write_blobs


def test_a_workbook_and_an_export_give_each_symbol_once(open_page, tmp_path):
    *pictures, last = write_blobs(tmp_path, 6)
    with xlsxwriter.Workbook(tmp_path / "words.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ANIMALS[:6])
        for row, path in enumerate(pictures):
            sheet.embed_image(row, 1, str(path))
    export = {"a/star.png": last.read_bytes(), "b/star.png": last.read_bytes(), "a/x.json": "{}"}
    (tmp_path / "export.zip").write_bytes(packed(export))
    (tmp_path / "license.txt").write_text("Free\nfor all")
    page = open_page()
    add(page, [tmp_path / name for name in ("words.xlsx", "export.zip", "license.txt")])
    counts(page, 7)
    expect(in_tray(page)).to_have_count(7)
    expect(page.locator("#passed-over")).to_contain_text("3 files")
    make(page)
    texts = {symbol["name"]: symbol["texts"] for symbol in deck_json(page)["symbols"]}
    pairs = {word: [None, word] for word in ANIMALS[:5]}
    assert texts == pairs | {ANIMALS[5]: [ANIMALS[5]], "star": [None]}


def test_a_picture_that_comes_loose_in_two_sizes_has_one_tile(open_page, tmp_path):
    for name, side in ("star.png", 128), ("star@2x.png", 256):
        blob(1, side).save(tmp_path / name)
    page = open_page()
    add(page, [tmp_path / "star.png", tmp_path / "star@2x.png"])
    expect(page.locator("#passed-over")).to_contain_text("star.png")
    expect(in_tray(page)).to_have_count(1)
    expect(in_tray(page)).to_contain_text("star@2x")
