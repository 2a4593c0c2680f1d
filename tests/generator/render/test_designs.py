"""One design for the game: which a deck gets, how it prints, and how a back picture is fitted."""

import io
import json
import zipfile
from functools import cache
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from generator import DeckSpec, VerificationError, build
from generator.basics.colours import contrast
from generator.basics.geometry import PT_PER_MM
from generator.basics.pdfium import draw_pages
from generator.basics.storage import zip_bytes
from generator.inputs import back_picture
from generator.inputs.back_fit import PictureFit
from generator.library.packs import bundled_packs
from generator.options import InputError
from generator.options.back_designs import BACK_DESIGNS
from generator.render import backs, deck_pdf
from generator.render.card_front import SetStyle
from generator.render.pdf.document import Document
from generator.render.theme.theme import theme_of
from tests.generator.render.measuring import small
from tests.support.decks import check, design_of, listing
from tests.support.pdfs import text_of
from tests.support.photos import group_photo, scenery
from tests.support.pictures import encoded

PX = 3  # to a millimetre
RELEASED = Path(__file__).parents[2] / "released" / "three-cards.onematch"
SKIN, MARK = (224, 172, 140), (0, 200, 255)
Y, X = (np.mgrid[: 85 * PX, : 85 * PX] + 0.5) / PX - 42.5
AWAY = np.hypot(X, Y)


def back_of(design):
    """What the cut leaves of it."""
    document = Document("", design.symbols, inking=design.inking)
    page, card = document.add_page(85, 85), design.card_shape
    with page.clipped(card.path, 42.5 + 42.5j):
        page.form("Back", backs.back_form(document, design, 4, SetStyle()), 42.5 + 42.5j)
    [pixels] = draw_pages(document.finish(), (PX - 1e-4) / PT_PER_MM, clear=False)
    return pixels[..., :3].astype(int)


@cache
def in_design(name, ink="color"):
    return back_of(design_of(small(order=2)).with_print_options(back_design=name, ink=ink))


def where(pixels, colour):
    return np.abs(pixels - colour).max(axis=2) < 30


def with_back(picture, **options):
    spec = DeckSpec(order=1, backs="duplex", back_picture="back.png", title="Zoo Day", **options)
    return build(spec, [("back.png", encoded(picture))])


def failures(make):
    with pytest.raises(VerificationError) as raised:
        make()
    return " ".join(c["message"] for c in raised.value.report["checks"] if c["status"] == "fail")


@pytest.mark.parametrize("name", BACK_DESIGNS)
def test_every_design_is_busy_and_legible_in_every_ink(name):
    for ink in ("color", "saver", "gray", "outline"):
        pixels = in_design(name, ink)
        grey, band = pixels.mean(axis=2), (AWAY > 28) & (AWAY < 41)
        assert (
            min(grey[band & (x * X > 0) & (y * Y > 0)].std() for x in (-1, 1) for y in (-1, 1)) > 6
        )
        assert np.ptp(grey[AWAY < 18]) > 120
        assert np.ptp(pixels, axis=2).max() <= (1 if ink in ("gray", "outline") else 255)
        assert ink == "color" or grey[AWAY < 41].mean() > 205


def test_no_two_designs_look_alike():
    designed = [name for name, design in BACK_DESIGNS.items() if design.ground]
    for first, second in combinations(map(in_design, designed), 2):
        assert np.abs(first - second)[AWAY < 41].mean() > 25


@pytest.mark.parametrize("colour", [None, "#ffffff", "#000000", "#f9c80e", "#808080"])
def test_text_reads_in_any_colour(colour):
    for name in (name for name, design in BACK_DESIGNS.items() if design.ground):
        design = design_of(small()).with_print_options(back_design=name, back_color=colour)
        palette = theme_of(design).palette
        assert palette.ground == colour or colour is None
        assert contrast(palette.on_plate, palette.plate) >= 3.5 <= contrast(palette.dark, "#ffffff")


def test_each_edition_has_a_design_of_its_own():
    looks = [pack.design for pack in bundled_packs().values()]
    assert len(set(looks)) == len(looks)


def test_an_edition_keeps_its_design_under_another_title_and_when_saved():
    deck = small(pack="halloween", title="Boo\\nat ours", subtitle="31 October", backs="duplex")
    again = build(sources=[("a.onematch", deck.read("deck.onematch"))])
    assert theme_of(design_of(again)).pattern is BACK_DESIGNS["spooky"]
    assert (back_of(design_of(again)) == back_of(design_of(deck))).all()
    assert text_of(again.read("deck.pdf")).count("31 October") == 3
    assert (again.report["title"], listing(again)["options"]["title"]) == (
        "Boo at ours",
        "Boo\nat ours",
    )


@pytest.mark.parametrize(("colour", "channel"), [("#d02030", 0), ("#20a040", 1), ("#2050d0", 2)])
def test_peoples_pictures_give_the_colour_and_the_pattern(colour, channel):
    def design(first):
        files = []
        for corners in range(first, first + 3):
            picture = Image.new("RGBA", (120, 120))
            ImageDraw.Draw(picture).regular_polygon((60, 60, 55), corners, fill=colour)
            files.append((f"{corners}.png", encoded(picture)))
        return design_of(build(DeckSpec(), files))

    one, other = back_of(design(3)), back_of(design(5))
    band = (AWAY > 28) & (AWAY < 41)
    assert np.median(one[band], axis=0).argmax() == channel
    assert (np.abs(one - other).max(axis=2)[band] > 30).mean() > 0.05


def test_a_deck_from_before_there_were_designs_has_purple_stars():
    for options in ({}, {"back_design": "auto", "back_color": None}):
        theme = theme_of(design_of(build(DeckSpec(**options), [RELEASED])))
        assert (theme.pattern.pattern, theme.palette.ground) == ("stars", "#5134d6")
        assert theme.is_as_before


def test_a_saved_design_that_does_not_exist_is_refused():
    with zipfile.ZipFile(io.BytesIO(small().read("deck.onematch"))) as archive:
        manifest = json.loads(archive.read("onematch.json"))
    manifest["edition_design"]["name"] = "gone"
    damaged = zip_bytes([("onematch.json", json.dumps(manifest).encode())])
    with pytest.raises(InputError, match=r"a\.onematch"):
        build(sources=[("a.onematch", damaged)])


def logo(size, ink, ground):
    """A bar, with a mark in each of its corners."""
    picture, (width, height) = Image.new("RGBA", size, ground), size
    draw, side = ImageDraw.Draw(picture), min(size) // 5
    draw.rectangle([20, 0.4 * height, width - 20, 0.6 * height], fill=ink)
    for x in (20, width - 20 - side):
        for y in (20, height - 20 - side):
            draw.rectangle([x, y, x + side, y + side], fill=MARK)
    return picture


@pytest.mark.parametrize(
    ("size", "ink", "ground", "shape"),
    [
        ((900, 200), (255, 255, 255), (0, 0, 0, 0), "circle"),
        ((900, 200), (0, 0, 0), (255, 255, 255, 255), "square"),
        ((300, 500), (255, 255, 255), (160, 0, 30, 255), "circle"),
    ],
)
def test_a_logo_is_whole_on_a_ground_that_shows_it(size, ink, ground, shape):
    design = design_of(with_back(logo(size, ink, ground), shape=shape, back_color="#803000"))
    pixels = back_of(design)
    count, _, marks, middles = cv2.connectedComponentsWithStats(where(pixels, MARK).view(np.uint8))
    assert count == 1 + 4 and np.ptp(marks[1:, 4]) < 0.3 * marks[1:, 4].max()
    (x, y), top = middles[1:].mean(axis=0).astype(int), int(middles[1:, 1].min())
    assert np.abs(pixels[y, x] - ink).max() < 10 and np.abs(pixels[top, x] - ink).max() > 150


def test_a_wide_photo_is_whole():
    picture = Image.fromarray(scenery(size=(900, 300)))
    for x in (0, 840):
        picture.paste(MARK, (x, 0, x + 60, 300))
    marks = where(back_of(design_of(with_back(picture))), MARK)
    assert marks[X < -20].sum() > 500 < marks[X > 20].sum()


def with_a_face(x, y):
    rgb = np.array(scenery(size=(800, 600)))
    rgb[..., 0] = np.minimum(rgb[..., 0], rgb[..., 1])  # Nothing else has the colour of skin.
    picture = Image.fromarray(rgb)
    ImageDraw.Draw(picture).ellipse([x - 50, y - 60, x + 50, y + 60], fill=SKIN)
    return picture


@pytest.mark.parametrize(("x", "y"), [(400, 470), (160, 280), (740, 530)])
def test_without_models_a_face_is_whole_and_clear_of_the_title(x, y):
    deck = with_back(with_a_face(x, y), back_design="sea")
    for shown in (
        deck,
        build(DeckSpec(shape="square"), [("a.onematch", deck.read("deck.onematch"))]),
    ):
        face = np.abs(back_of(design_of(shown)) - SKIN).max(axis=2) < 12
        width, height = np.ptp(X[face]), np.ptp(Y[face])
        assert height / width == pytest.approx(1.2, rel=0.1)
        assert face.sum() / PX**2 > 0.9 * np.pi / 4 * width * height


def test_a_photo_is_framed_on_the_heads_that_the_models_find(models):
    rgb, *_ = group_photo(2)
    design = design_of(with_back(Image.fromarray(rgb)))
    assert len(design.back_fit.heads) == 2


def test_a_title_over_a_face_fails(monkeypatch):
    face = PictureFit(heads=((0.35, 0.65, 0.65, 0.88),))
    real = back_picture.read_back
    monkeypatch.setattr(
        "generator.inputs.back_picture.read_back", lambda *given: (real(*given)[0], face)
    )
    picture = Image.new("RGB", (300, 300), "blue")
    assert check(with_back(picture), "back_content")["status"] == "pass"
    monkeypatch.setattr(backs.Label, "covers", lambda *_: np.array(False))
    assert "covers a face" in failures(lambda: with_back(picture))


def test_backs_without_their_subtitle_fail(monkeypatch):
    def back_form(pdf, design, *more):
        return backs.back_form(pdf, design.with_print_options(subtitle=None), *more)

    monkeypatch.setattr(deck_pdf, "back_form", back_form)
    spec = DeckSpec(order=1, backs="duplex", subtitle="June 2027")
    assert "lack the title or the subtitle" in failures(lambda: build(spec))


def test_a_logo_and_a_title_that_reach_the_cut_fail(monkeypatch):
    real = backs._stacked
    monkeypatch.setattr(backs, "_stacked", lambda *a: [(3 * at, 1.5 * s) for at, s in real(*a)])
    told = failures(lambda: with_back(logo((400, 400), (0, 0, 0), (0, 0, 0, 0))))
    assert "that must show" in told and "too near the cut" in told
