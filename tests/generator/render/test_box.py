"""The cover, the back, the dedication and the tin, and the verifier's word on them."""

import io
import zipfile
from dataclasses import replace
from math import pi

import cv2
import numpy as np
import pikepdf
import pytest
import shapely

from generator import DeckSpec, InputError, VerificationError, build
from generator.design import Shown
from generator.render.extras import box_back, cover, example_pair, message, tin
from generator.render.extras.box_facts import Facts
from generator.service_api import load_plan, method_of
from generator.verify.read_pdf import apply, read_form
from tests.generator.render.measuring import inked, page_count, small
from tests.support.pdfs import page_pixels, text_of

WORDS = {"entries": (("Paris, Texas",), ("cat", "gato"), ("Sun",))}


def on_the_cover(deck):
    """Names with their faces, the largest last."""
    with pikepdf.open(io.BytesIO(deck.read("extras.pdf"))) as document:
        drawn = read_form(document.pages[-1].Resources.XObject.Box)
    names = [symbol["name"] for symbol in deck.report["symbols"]]
    return [(names[i.label.symbol], i.label.face) for i in drawn if i.label and i.tag == "Cover"]


def test_the_cover_shows_just_what_is_named_in_any_spelling():
    asked = small(order=2, cover="🐶; STAR,apple.png")
    assert sorted(on_the_cover(asked)) == [("apple", 0), ("dog", 0), ("star", 0)]
    assert on_the_cover(asked)[-1] == ("dog", 0)
    words = small(cover=("gato", "paris, texas"), **WORDS)
    assert sorted(on_the_cover(words)) == [("Paris, Texas", 0), ("cat", 1)]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"cover": "dog, aple"}, "cover: No symbol .* “aple”. Did you mean “apple”"),
        ({"cover": ",".join("abcdefghij"), "words": "\n".join("abcdefghijklm")}, "room for 9"),
        ({"message": "a\n" * 11}, "message: .* 10 lines"),
        ({"message": "\U00013000"}, "message: "),
    ],
)
def test_what_the_box_cannot_show_is_refused(options, said):
    with pytest.raises(InputError, match=said):
        build(DeckSpec(order=3, **options))


def test_pictures_come_before_words():
    deck = small(order=2, entries=(*((word,) for word in "abcdef"), ("🍕",)))
    assert on_the_cover(deck)[-1][0] == "🍕"


@pytest.mark.parametrize(
    ("words", "star"),
    [
        ({"title": "The Turtle's party", "message": "With love from Fish"}, "turtle"),
        ({"title": "Starlight", "message": "With love from Fish"}, "fish"),
    ],
)
def test_the_cover_stars_whom_its_words_name(words, star):
    design = small(order=2, **words)._sources.design
    assert design.symbols[next(cover.best_symbols(design)).symbol].name == star


@pytest.mark.parametrize("options", [{"order": 2}, {"order": 2, "preset": "poker"}, WORDS])
def test_a_ring_stays_on_its_card_and_holds_nothing_but_the_match(options):
    deck = small(**options)
    symbols = deck._sources.design.symbols
    with pikepdf.open(io.BytesIO(deck.read("extras.pdf"))) as document:
        forms = document.pages[-1].Resources.XObject.Box.Resources.XObject
        drawn = read_form(next(form for name, form in forms.items() if "Example" in name))
    cards, rings = (
        [shapely.Polygon(i.paths[0]) for i in drawn if i.tag == tag] for tag in ("Shown", "Ring")
    )
    outlines = [
        shapely.Polygon(apply(i.matrix, np.column_stack([outline.real, outline.imag])))
        for i in drawn
        if i.label
        for outline in [symbols[i.label.symbol].faces[i.label.face].silhouette.outline]
    ]
    assert len(rings) == 2
    for card, ring in zip(cards, rings, strict=True):
        assert card.contains(ring)
        assert [ring.contains(each) for each in outlines if ring.intersects(each)] == [True]


@pytest.mark.parametrize(
    ("text", "greeting"),
    [
        ("Happy birthday, Mia! With love from Mum and Dad", "Happy birthday, Mia!"),
        ("Dear Gran,\nthank you for all the summers by the sea", "Dear Gran,"),
        ("For Mr. Jones, from all of Class 2B", None),
        ("Roses are red,\nviolets are blue,\nthis game is for you", None),
    ],
)
def test_a_greeting_is_set_apart_from_the_rest_of_a_dedication(text, greeting):
    assert message._parts(text)[0] == (greeting or text)


def test_the_facts_follow_the_deck():
    def facts(**options):
        return Facts.of(small(**options)._sources.design)

    assert facts(order=3) == Facts(age=3, players=4, minutes=5)
    assert facts(**WORDS) == Facts(age=6, players=2, minutes=5)
    text = text_of(small(order=3).read("extras.pdf"))
    assert all(fact in text for fact in ("Age 3+", "2–4 players", "5 min"))


@pytest.mark.parametrize("options", [{"size_mm": 40}, {"box": "tin", "language": "fr"}])
def test_a_long_dedication_is_whole_on_its_card_and_on_the_box(options):
    deck = small(message="Dear Zoë,\\n" + "thanks a million " * 16 + "Adieu", **options)
    text = text_of(deck.read("extras.pdf"))
    assert [text.count(word) for word in ("Zoë,", "million", "Adieu")] == [2, 32, 2]
    again = build(sources=[("deck.onematch", deck.read("deck.onematch"))])
    assert text_of(again.read("extras.pdf")) == text


def test_the_tins_labels_measure_what_its_sheet_says():
    pdf = small(box="tin", shape="square", size_mm=60, paper_thickness_mm=2).read("extras.pdf")
    assert "90 to 95 mm across inside" in text_of(pdf)  # The cards' diagonal is 85 mm.
    pixels = page_pixels(pdf, page_count(pdf))
    parts, _ = cv2.findContours(inked(pixels).astype("u1"), cv2.RETR_EXTERNAL, 1)
    sizes = [np.ptp(part[:, 0], axis=0) / 6 - 3 for part in parts if cv2.contourArea(part) > 9000]
    discs = [size for size in sizes if abs(size[0] - size[1]) < 1]
    assert np.array(discs) == pytest.approx(np.full((2, 2), 88), abs=0.5)
    assert pi * 95 < sum(width for width, height in sizes if width > 2 * height) < pi * 95 + 25


@pytest.mark.parametrize("options", [{"order": 4}, {**WORDS, "size_mm": 40}])
def test_the_steps_name_the_same_tin_as_the_labels(options, tmp_path):
    deck = small(box="tin", paper_thickness_mm=2, **options)
    (tmp_path / "deck.onematch").write_bytes(deck.read("deck.onematch"))
    last = method_of(load_plan(tmp_path / "deck.onematch")).steps[-1].text
    assert last.startswith("Buy a round tin") and last in text_of(deck.read("extras.pdf"))


def test_a_machine_cuts_the_tins_labels():
    deck = small(box="tin", cutter="silhouette", shape="square", message="For you")
    with zipfile.ZipFile(io.BytesIO(deck.read("cutter.zip"))) as archive:
        names = archive.namelist()
    assert "box-01-cuts.svg" in names and not any("folds" in name for name in names)


def small_labels(sheets):
    return [[replace(each, shape=each.shape.grown(-3)) for each in sheet] for sheet in sheets]


# Each is: where, which function, what becomes of its result, options, and the check that fails.
BREAKS = {
    "a narrow tin": (tin, "tin_for", lambda t: replace(t, across=85), {"box": "tin"}, "box"),
    "a shallow tin": (
        tin, "layers_in_box", lambda _: 7,
        {"box": "tin", "paper_thickness_mm": 2, "order": 2}, "box",
    ),
    "small labels": (tin, "label_sheets", small_labels, {"box": "tin"}, "box"),
    "a strip too few": (tin, "label_sheets", lambda s: [s[0][:-1]], {"box": "tin"}, "box"),
    "other symbols": (cover, "best_symbols", lambda _: [Shown(1, 0)], {"cover": "dog"}, "box"),
    "a ring beside the match": (
        example_pair, "_ring_around", lambda ring: [(p + 60,) for (p,) in ring], {}, "example",
    ),
}  # fmt: skip


def failed_checks(**options):
    with pytest.raises(VerificationError) as caught:
        build(DeckSpec(**{"order": 1, **options}))
    return {check["code"] for check in caught.value.report["checks"] if check["status"] == "fail"}


@pytest.mark.parametrize("name", BREAKS)
def test_a_broken_box_fails(name, monkeypatch):
    module, function, spoil, options, code = BREAKS[name]
    real = getattr(module, function)
    monkeypatch.setattr(module, function, lambda *given: spoil(real(*given)))
    assert failed_checks(**options) == {code}


def test_a_lost_dedication_fails(monkeypatch):
    monkeypatch.setattr(box_back, "draw_message", lambda *_: None)
    assert failed_checks(message="For you") == {"box"}


def test_an_example_of_cards_that_the_deck_lacks_fails(monkeypatch):
    real = example_pair.draw_example

    def with_other_cards(canvas, design, *more):
        return real(canvas, replace(design, cards=design.cards[1:] + design.cards[:1]), *more)

    monkeypatch.setattr(box_back, "draw_example", with_other_cards)
    assert failed_checks() == {"example"}
