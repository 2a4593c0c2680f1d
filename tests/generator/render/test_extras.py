"""extras.pdf, the print shop's files, and what every PDF must have."""

import io
import subprocess
import zipfile

import cv2
import numpy as np
import pikepdf
import pytest
from PIL import Image

from generator.basics.pdfium import draw_pages
from tests.generator.render.measuring import inked, page_count, points, size_of, small
from tests.support.pdfs import page_pixels, text_of, unlike_share


def test_the_printed_box_holds_the_deck():
    deck = small(
        order=3, paper_thickness_mm=1, preset="travel", back_color="#fffde0", title="Wide " * 16
    )
    pdf = deck.read("extras.pdf")
    pixels = page_pixels(pdf, page_count(pdf))
    assert text_of(pdf).count("Wide") >= 5 * 16
    dark = pixels.max(axis=2) < 110

    def lines(counts):
        found = np.flatnonzero(counts > 24 * 6) / 6
        return found[np.diff(found, prepend=-9) > 1]

    # Only folds and cuts are thin and long. The widest steps between them are the panels.
    upright = cv2.morphologyEx(dark.astype("u1"), cv2.MORPH_OPEN, np.ones((8, 1)))
    upright &= ~cv2.morphologyEx(upright, cv2.MORPH_OPEN, np.ones((1, 4))).astype(bool)
    back, side, front, other = np.diff(lines(upright.sum(axis=0)))[-4:]
    assert (back, side) == pytest.approx((front, other), abs=0.4)
    assert 66 < front < 71 and 13 + 11 < side < 34


def test_a_large_box_is_split_with_room_for_the_printers_edge():
    pdf = small(size_mm=200, shape="square").read("extras.pdf")
    assert "part 3 of 3" in text_of(pdf)
    for page in range(page_count(pdf) - 2, page_count(pdf) + 1):
        ink = inked(page_pixels(pdf, page, 2))
        assert ink.mean() > 0.15
        assert ink[10:-10, 10:-10].sum() == ink.sum()


def shop_files(deck):
    with zipfile.ZipFile(io.BytesIO(deck.read("print-shop.zip"))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(("shop", "side"), [("gamecrafter", 1125), ("makeplayingcards", 1122)])
def test_a_print_shops_files(shop, side):
    files = shop_files(small(print_shop=shop, margin_mm=0, card_color="#c0e0ff"))
    pictures = {
        name: Image.open(io.BytesIO(data))
        for name, data in files.items()
        if name.startswith(("front", "back.png"))
    }
    assert list(pictures) == ["front-001.png", "front-002.png", "front-003.png", "back.png"]
    for name, picture in pictures.items():
        assert picture.size == (side, side)
        assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        pixels = np.array(picture, int)
        if name == "back.png":
            assert inked(pixels)[[0, -1]].all() and inked(pixels)[:, [0, -1]].all()
            continue
        # Anything that is not the background counts, so a cut line or a white rim would show.
        marked = points(np.abs(pixels - (0xC0, 0xE0, 0xFF)).max(axis=2) > 12, 300)
        assert 1.5 < np.abs(marked - (1 + 1j) * side / 600).max() <= 1.75 - 0.125 + 1 / 300
    with pikepdf.open(io.BytesIO(files["cards.pdf"])) as document:
        assert len(document.pages) == 3
        whole, bleed = side * 72 / 300, (side - 1050) * 72 / 600
        for page in document.pages:
            boxes = [float(value) for value in (*page.BleedBox, *page.TrimBox)]
            wanted = [0, 0, whole, whole, bleed, bleed, whole - bleed, whole - bleed]
            assert boxes == pytest.approx(wanted, abs=0.01)
    assert b"template" in files["README.txt"]


def test_more_bleed_never_scales_a_shops_card():
    pdfs = (shop_files(small(print_shop="gamecrafter", bleed_mm=mm))["cards.pdf"] for mm in (0, 8))
    usual, wide = (page_pixels(pdf) for pdf in pdfs)
    assert wide.shape[0] / 6 == pytest.approx(88.9 + 16, abs=0.2)
    assert size_of(points(inked(wide))) == pytest.approx(size_of(points(inked(usual))), abs=0.35)


def test_every_pdf_is_sound_titled_unscaled_and_the_same_in_two_viewers(tmp_path):
    deck = small(print_shop="gamecrafter", backs="duplex", title="Zoo", cut_marks="dashed")
    files = {name: deck.read(name) for name in deck.files if ".pdf" in name} | shop_files(deck)
    pdfs = {name: data for name, data in files.items() if name.endswith(".pdf")}
    assert len(pdfs) == 7
    for name, pdf in pdfs.items():
        (tmp_path / name).write_bytes(pdf)
        subprocess.run(["qpdf", "--check", tmp_path / name], check=True, capture_output=True)
        with pikepdf.open(io.BytesIO(pdf)) as document:
            assert str(document.docinfo.Title)
            request = document.Root.ViewerPreferences
            assert request.PrintScaling == "/None"
            assert ("/Duplex" in request) == (name in ("deck.pdf", "extras.pdf", "calibration.pdf"))
        for page, pixels in enumerate(draw_pages(pdf, 4 * 25.4 / 72, clear=False), 1):
            assert unlike_share(pixels, page_pixels(pdf, page, 4)) < 0.004, (name, page)
