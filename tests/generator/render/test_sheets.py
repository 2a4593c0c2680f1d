import io
import json
import zipfile

import numpy as np
import pikepdf
import pytest
import resvg_py
from PIL import Image

from generator import DeckSpec, build
from tests.support.pdfs import PX_PER_MM, around, page_pixels, text_of, unlike_share
from tests.support.pictures import blob, photo


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_six_cards_a_sheet_at_true_size_on_one_grid(paper, size):
    deck = build(DeckSpec(order=3, paper=paper))
    cards = json.loads(deck.read("deck.json"))["cards"]
    assert [card["page"] for card in cards] == [1] * 6 + [2] * 6 + [3]
    assert [card["center_mm"] for card in cards[6:]] == [
        c["center_mm"] for c in cards[:6] + cards[:1]
    ]
    pixels = page_pixels(deck.read("deck.pdf"))
    assert np.array(pixels.shape[1::-1]) / PX_PER_MM == pytest.approx(size, abs=0.3)
    inked = np.argwhere(pixels.min(axis=2) < 245)[:, ::-1] / PX_PER_MM
    assert min(*inked.min(axis=0), *(size - inked.max(axis=0))) >= 4.8
    for card in cards[:6]:
        marked = np.argwhere(around(pixels, card["center_mm"], 86.5).min(axis=2) < 245)
        assert np.ptp(marked, axis=0) / PX_PER_MM == pytest.approx([85, 85], abs=0.4)


def test_each_sheet_has_the_credit_and_a_true_ruler(classic):
    text = text_of(classic.read("deck.pdf"))
    assert text.count("Print at 100%") == text.count("OpenMoji") == 10
    foot = page_pixels(classic.read("deck.pdf"))[-12 * PX_PER_MM :, : 80 * PX_PER_MM]
    assert (foot.min(axis=2) < 160).sum(axis=1).max() / PX_PER_MM == pytest.approx(50, abs=0.4)


def test_vector_art_stays_vector_and_is_embedded_once(classic):
    data = classic.read("deck.pdf")
    with pikepdf.open(io.BytesIO(data)) as pdf:
        streams = [item for item in pdf.objects if isinstance(item, pikepdf.Stream)]
        assert sum("/OnematchSymbol" in stream for stream in streams) == 57
        assert not any(stream.get("/Subtype") == "/Image" for stream in streams)
    assert len(data) < 300_000


def assert_svg_looks_like_pdf(deck, number):
    card = json.loads(deck.read("deck.json"))["cards"][number - 1]
    printed = around(page_pixels(deck.read("deck.pdf"), card["page"]), card["center_mm"], 86)
    with zipfile.ZipFile(io.BytesIO(deck.read("cards-svg.zip"))) as archive:
        same, other = (archive.read(f"card-{n:03}.svg").decode() for n in (number, number + 1))

    def drawn(svg):
        png = resvg_py.svg_to_bytes(
            svg_string=svg, dpi=96, width=86 * PX_PER_MM, background="white"
        )
        return np.array(Image.open(io.BytesIO(bytes(png))))

    assert unlike_share(drawn(same), printed) < 0.003
    assert unlike_share(drawn(other), printed) > 0.1


def test_a_cards_svg_looks_like_its_place_in_the_pdf(classic):
    assert_svg_looks_like_pdf(classic, 1)
    assert_svg_looks_like_pdf(classic, 56)


def test_so_does_a_card_of_pictures(tmp_path):
    for number in range(4):
        blob(number).resize((300, 170)).save(tmp_path / f"{number}.png")
        photo(number).save(tmp_path / f"{number}.jpg")
    deck = build(sources=[tmp_path])
    for number in (1, 2, 3):
        assert_svg_looks_like_pdf(deck, number)


def test_the_report_opens_with_the_verdict_and_ends_with_the_key(classic):
    text = text_of(classic.read("report.pdf"))
    parts = ["ready to print", "Least gap", "Which symbol is on which card", "Key of the", "anchor"]
    assert sorted(parts, key=text.index) == parts


def test_a_title_stays_text():
    title = "(<b>&) \\ Tj Ünï Привет 猫"
    deck = build(DeckSpec(order=1, title=title))
    assert title in text_of(deck.read("deck.pdf"))
    assert title in text_of(deck.read("report.pdf"))
