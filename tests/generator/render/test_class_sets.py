"""Sets, piles and the vocabulary sheet."""

import io
import subprocess
import zipfile
from itertools import combinations

import numpy as np
import pikepdf
import pytest

from generator import DeckSpec, VerificationError, build
from generator.design import Design
from generator.render import deck_pdf, print_shop
from generator.render.card_front import SetStyle
from generator.render.extras import extra_sheets, extras_pdf
from generator.render.theme.theme import theme_of
from generator.sheets.imposition import describe_sheets
from tests.generator.render.measuring import centres, inked, page_count, small
from tests.support.decks import check, design_of
from tests.support.pdfs import around, page_pixels, text_of, unlike_share

PILES = {"faces": "piles", "names_language": "fr"}


def page_texts(pdf):
    read = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    return [" ".join(page.split()) for page in read.stdout.decode().split("\f")[:-1]]


def back_of(deck, page, card, side_mm=58):
    at = centres(deck)[card]
    return around(page_pixels(deck.read("deck.pdf"), page), (210 - at.real, at.imag), side_mm)


def test_each_set_has_its_sheets_colour_letter_rules_and_box():
    deck = small(copies=3, backs="duplex")
    assert describe_sheets(DeckSpec(copies=3), 9) == "9 cards on 3 A4 sheets"
    pages = page_texts(deck.read("deck.pdf"))
    assert [f"set {letter}" in page for letter, page in zip("ABC", pages[::2], strict=True)] == [
        True
    ] * 3
    assert [page.split().count(x) for x, page in zip("ABC", pages[1::2], strict=True)] == [3] * 3
    colours = [back_of(deck, page, 0).mean(axis=(0, 1)) for page in (2, 4, 6)]
    assert min(np.linalg.norm(a - b) for a, b in combinations(colours, 2)) > 60
    extras = text_of(deck.read("extras.pdf"))
    assert extras.count("Magpie") == 3
    assert [extras.count(f"The box of set {letter}") for letter in "ABC"] == [1] * 3
    assert check(deck, "own_backs")["status"] == "pass"


@pytest.mark.parametrize("first", ["#5134d6", "#d62828"])
def test_no_two_sets_share_a_colour(first):
    design = design_of(small(order=1, back_color=first)).with_print_options(copies=40)
    colours = [theme_of(design, copy).palette.main for copy in range(1, 41)]
    assert colours[0] == first and len(set(colours)) == 40


@pytest.mark.parametrize("options", [{}, {"ink": "gray", "copies": 2}])
def test_backs_tell_the_piles_apart(options):
    deck = small(backs="duplex", **PILES, **options)
    first, also_first, second = (back_of(deck, 2, card) for card in range(3))
    assert unlike_share(first, also_first) < 0.01 < 0.05 < unlike_share(first, second)
    rules = text_of(deck.read("extras.pdf"))
    assert "Face Off" in rules and "Magpie" not in rules


def test_without_backs_dots_tell_the_piles_apart():
    deck = small(**PILES)
    pixels = page_pixels(deck.read("deck.pdf"))
    dots = [inked(around(pixels, (at.real, at.imag - 40.7), 6, 2)).sum() for at in centres(deck)]
    assert np.divide(dots, dots[0]) == pytest.approx([1, 1, 2], abs=0.25)


def test_a_print_shop_gets_a_back_for_each_pile():
    deck = small(print_shop="gamecrafter", **PILES)
    with zipfile.ZipFile(io.BytesIO(deck.read("print-shop.zip"))) as shop:
        assert shop.read("back.png") != shop.read("back-2.png")
        assert page_count(shop.read("back.pdf")) == 2
        assert b"Cards 1 to 2 take back.png" in shop.read("README.txt")


def set_a_only(real):
    return lambda document, design, bleed, _: real(document, design, bleed, SetStyle())


def drawn_alike(real):
    def back(document, design, bleed, mark):
        form = real(document, design, bleed, SetStyle())
        form.OnematchSet = mark.copy
        return form

    return back


@pytest.mark.parametrize(
    ("place", "name", "spoil", "options", "words"),
    [
        (deck_pdf, "back_form", set_a_only, {"copies": 2, "backs": "fold"}, "another set or pile"),
        (deck_pdf, "back_form", drawn_alike, {"copies": 2, "backs": "duplex"}, "look the same"),
        (Design, "pile", lambda _: lambda *_: 1, {"backs": "duplex", **PILES}, "Card 3 has the"),
        (Design, "pile", lambda _: lambda *_: 1, PILES, "Card 3 lacks the dots"),
        (print_shop, "back_form", set_a_only, {"print_shop": "gamecrafter", **PILES}, "same back"),
        (
            extra_sheets, "product", lambda real: lambda sets, cards: real(sets[:1], cards),
            {"copies": 2}, "lacks its box or its rules",
        ),
        (
            extras_pdf, "draw_box",
            lambda real: lambda to, of, _: real(to, of, SetStyle()),
            {"copies": 2}, "lacks its box or its rules",
        ),
    ],
)  # fmt: skip
def test_a_mixed_up_set_or_pile_fails(place, name, spoil, options, words, monkeypatch):
    monkeypatch.setattr(place, name, spoil(getattr(place, name)))
    with pytest.raises(VerificationError, match=words):
        build(DeckSpec(order=1, **options))


def test_the_vocabulary_names_every_face():
    sums = [f"{a} + {20 - a}" for a in range(1, 12)]
    words = "\n".join([*(f"{each},20" for each in sums), "🐶,Hund", "sun,Sonne"])
    pdf = small(words=words).read("extras.pdf")
    *_, vocabulary, _ = page_texts(pdf)
    assert "Vocabulary" in vocabulary
    assert [face for face in (*sums, "20", "Hund", "sun", "Sonne") if face not in vocabulary] == []
    with pikepdf.open(io.BytesIO(pdf)) as document:
        assert list(document.pages[-2].Resources.XObject.keys()) == ["/S1f0"]


def test_one_set_of_pictures_needs_no_vocabulary():
    assert "Vocabulary" not in text_of(small().read("extras.pdf"))
    assert "Vocabulary" in text_of(small(copies=3, backs="duplex").read("extras.pdf"))
