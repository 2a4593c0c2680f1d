"""The inks, and dark cards, judged by the pixels that Poppler draws."""

import io
import re
import zipfile
from functools import cache

import numpy as np
import pikepdf
import pytest
import resvg_py
from PIL import Image

from generator import DeckSpec, VerificationError, build
from generator.art.face import Vector
from generator.art.inks import recolour
from generator.art.inks.face_pixels import FacePixels
from generator.art.inks.styles import INK_STYLES, Inking
from generator.art.lettering import TEXT_COLOURS
from generator.basics.colours import contrast, readable_on
from generator.options import Limits, options
from generator.previews.preview import preview
from tests.generator.render.measuring import centres, page_count, small
from tests.support.decks import check, checks, design_of, listing
from tests.support.pdfs import around, page_pixels
from tests.support.pictures import photo

NAVY = "#14213d"
GRADIENT = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><linearGradient id="g">
<stop stop-color="red"/><stop offset="1" style="stop-color:rgb(0,0,255)"/></linearGradient>
<path d="M1 8 4 1 8 8z" fill="url(#g)" stroke="hsl(120,90%,30%)" stroke-width=".4"/></svg>"""


def toner(deck):
    pdf = deck.read("deck.pdf")
    pages = (page_pixels(pdf, page) for page in range(1, page_count(pdf) + 1))
    return np.mean([100 - np.mean(Image.fromarray(page).convert("L")) / 2.55 for page in pages])


def tint(pixels):
    return np.ptp(np.asarray(pixels)[..., :3].astype(int), axis=2).max()


def drawn(svg):
    png = resvg_py.svg_to_bytes(svg_string=re.sub(r'(?<=\d)mm"', '"', svg), width=200)
    return np.array(Image.open(io.BytesIO(bytes(png))))


@cache
def of_every_kind():
    """A photo, flat pixels, an SVG with a gradient, emoji, words and a back picture."""
    cross = Image.new("RGBA", (200, 200))
    cross.paste("#10a040", (80, 10, 120, 190))
    cross.paste("#e02020", (10, 80, 190, 120))
    files = [("a.jpg", photo(1)), ("b.png", cross), ("c.svg", GRADIENT), ("back.jpg", photo(2))]
    words = "🐶,dog\n🍕,pizza\nsun,sol\nsea,mar"
    options = {"backs": "duplex", "back_picture": "back.jpg", "card_color": "gold"}
    return build(DeckSpec(order=2, words=words, title="Zoo 🦊", **options), files)


@pytest.mark.parametrize("ink", ["gray", "outline"])
def test_a_saved_deck_prints_with_no_colour_and_then_as_before(ink):
    first = of_every_kind()
    deck = build(DeckSpec(ink=ink), [("a.onematch", first.read("deck.onematch"))])
    assert listing(deck)["cards"] == listing(first)["cards"]
    assert check(deck, "ink")["status"] == "pass"
    for name in ("deck.pdf", "extras.pdf", "calibration.pdf", "report.pdf"):
        pdf = deck.read(name)
        assert max(tint(page_pixels(pdf, n + 1, 1)) for n in range(page_count(pdf))) == 0, name
    with pikepdf.open(io.BytesIO(deck.read("deck.pdf"))) as document:
        streams = [each for each in document.objects if isinstance(each, pikepdf.Stream)]
        assert {str(s.ColorSpace) for s in streams if "/ColorSpace" in s} == {"/DeviceGray"}
    with zipfile.ZipFile(io.BytesIO(deck.read("cards-svg.zip"))) as cards:
        assert max(tint(drawn(cards.read(name).decode())) for name in cards.namelist()) == 0

    again = build(DeckSpec(ink="color"), [("b.onematch", deck.read("deck.onematch"))])
    assert (page_pixels(again.read("deck.pdf")) == page_pixels(first.read("deck.pdf"))).all()


@pytest.mark.parametrize(
    ("ink", "most", "options"),
    [
        ("outline", 0.25, {"pack": "animals"}),
        ("outline", 0.25, {"pack": "letters"}),
        ("outline", 0.25, {"backs": "duplex"}),
        ("saver", 0.4, {"backs": "duplex"}),
        ("saver", 0.5, {"card_color": NAVY}),
    ],
)
def test_toner_is_saved_and_the_report_estimates_it(ink, most, options):
    decks = [small(order=3, cards=6, ink=each, **options) for each in ("color", ink)]
    full, thrifty = map(toner, decks)
    assert 0.03 * full < thrifty < most * full
    estimates = [deck.report["figures"]["ink_percent"] for deck in decks]
    assert estimates == pytest.approx([full, thrifty], rel=0.15, abs=0.6)


def test_the_preview_and_the_shops_pictures_are_in_the_ink():
    shown = preview(DeckSpec(order=2, ink="gray"), [], Limits(), None)
    assert [tint(drawn(card.svg)) for card in shown.cards] == [0, 0]
    deck = small(ink="gray", print_shop="gamecrafter")
    with zipfile.ZipFile(io.BytesIO(deck.read("print-shop.zip"))) as shop:
        assert [tint(Image.open(shop.open(name))) for name in ("front-001.png", "back.png")] == [
            0,
            0,
        ]


@pytest.mark.parametrize("ink", ["gray", "outline"])
def test_pictures_that_differ_only_in_colour_get_patterns(ink):
    deck = small(words="❤️\n💚\n🐶", ink=ink)
    design = design_of(deck)
    assert sorted(face.name for face in design.inking.hatched) == ["green heart", "red heart"]
    assert checks(deck, "look_alike") == []


def test_a_saved_plate_is_still_outlined():
    logo = Image.new("RGB", (300, 300), NAVY)
    logo.paste("white", (60, 60, 240, 240))
    logo.paste(NAVY, (100, 100, 200, 200))
    first = build(DeckSpec(order=2, fill_from="food"), [("logo.png", logo)])
    design = design_of(
        build(DeckSpec(ink="outline"), [("a.onematch", first.read("deck.onematch"))])
    )
    [plate] = [symbol.faces[0] for symbol in design.symbols if symbol.name == "logo"]
    assert plate.art.border > 0
    assert FacePixels.of(design.inking.printed(plate), 100).rgb.mean() > 230


def test_what_still_looks_alike_in_grey_is_warned_of():
    def square(colour):
        picture = Image.new("RGBA", (200, 200))
        picture.paste(colour, (20, 20, 180, 180))
        return picture

    files = [("a.png", square("#d02020")), ("b.png", square("#a04848"))]
    assert checks(build(DeckSpec(order=1, words="🐶"), files), "look_alike") == []
    warning = check(build(DeckSpec(order=1, words="🐶", ink="gray"), files), "look_alike")
    assert warning["symbols"] == ["a", "b"] and "Without colour" in warning["message"]


@pytest.mark.parametrize("broken", ["generator.render.pdf.document.use_only_black", "tones"])
def test_colour_that_was_not_asked_for_fails(broken, monkeypatch):
    if broken == "tones":
        monkeypatch.setattr(recolour, "toned", lambda art, _: art)
    else:
        monkeypatch.setattr(broken, lambda _: None)
    with pytest.raises(VerificationError, match=r"Page 1 of deck\.pdf has colour"):
        build(DeckSpec(order=1, ink="gray", words="sun\nsea"), [("a.jpg", photo(1))])


def test_an_ink_that_forgets_its_promise_fails(monkeypatch):
    monkeypatch.setitem(INK_STYLES, "gray", INK_STYLES["saver"])
    with pytest.raises(VerificationError) as caught:
        build(DeckSpec(order=1, ink="gray", card_color="pink"))
    failed = {each["code"] for each in caught.value.report["checks"] if each["status"] == "fail"}
    assert failed == {"ink", "card_color"}


def test_every_ink_has_a_style():
    assert tuple(INK_STYLES) == options()["ink"].choices


def test_recolouring_keeps_opacity_links_and_what_is_not_painted():
    markup = '<a fill="none" stroke="url(#a) red" style="color: rgba(9,0,0,0.5)" fill-rule="x"/>'
    assert recolour.recoloured(Vector(markup, 1, 1), lambda _: "#010101").markup == (
        '<g fill="#010101"><a fill="none" stroke="url(#a) #010101" '
        'style="color: rgba(1,1,1,0.500)" fill-rule="x"/></g>'
    )


@pytest.mark.parametrize("ground", ["#000000", NAVY, "#a02020", "#008080", "#777777", "#ffb6c1"])
def test_every_ink_can_be_read_on_every_card(ground):
    assert min(contrast(readable_on(ground, ink), ground) for ink in TEXT_COLOURS) >= 3.5


def test_words_are_light_on_a_dark_card_and_dark_in_the_key():
    deck = small(words="sun\nsea\nsky", card_color=NAVY)
    at = centres(deck)[0]
    middle = around(page_pixels(deck.read("deck.pdf")), (at.real, at.imag), 58)
    assert (middle.mean(axis=2) > 140).mean() > 0.05
    with pikepdf.open(io.BytesIO(deck.read("extras.pdf"))) as extras:
        assert {"/S0f0", "/S1f0", "/S2f0"} <= set(extras.pages[1].Resources.XObject.keys())


def test_black_lines_get_a_pale_keyline_within_their_own_edge():
    strokes = Image.new("RGBA", (300, 300))
    strokes.paste("black", (145, 10, 155, 290))
    strokes.paste("black", (10, 145, 290, 155))
    for symbol in design_of(build(DeckSpec(order=1, words="🕷️\n🐈"), [("a.png", strokes)])).symbols:
        [face] = symbol.faces
        before, after = (FacePixels.of(each, 200) for each in (face, Inking().printed(face, NAVY)))
        turned_pale = (before.rgb.max(axis=2) < 60) & (after.rgb.min(axis=2) > 180)
        assert turned_pale.sum() > 0.1 * np.count_nonzero(before.solid)
        assert not (after.solid & ~before.in_silhouette).any()
        assert Inking().printed(face, "#ffe9a8") is face


def test_long_words_get_the_larger_places_and_the_smallest_letters_are_reported():
    words = ["Ei", "Kuh", "Uhr", "Tür", "Hut", "Eis", "Banane"]
    deck = build(DeckSpec(words="\n".join(words)))
    design = design_of(deck)
    ems = {
        word: [
            design.face(p).em * p.diameter / 2 for c in design.cards for p in c if p.symbol == id
        ]
        for id, word in enumerate(words)
    }
    largest = [max(card, key=lambda placed: placed.diameter).symbol for card in design.cards]
    assert largest.count(words.index("Banane")) == 3
    smallest = 0.71 * min(map(min, ems.values()))
    assert deck.report["figures"]["smallest_letter_mm"] == pytest.approx(smallest, abs=0.06)
    assert small().report["figures"]["smallest_letter_mm"] is None
