"""The option `font`, articles at line breaks, and the pictures of pairs."""

import io
import tomllib
from collections import Counter
from dataclasses import replace
from functools import cache
from importlib.resources import files

import pikepdf
import pytest

import fonts
from generator import DeckSpec, VerificationError, build
from generator.art.lettering import _wrap
from generator.dealing import deal_cards
from generator.dealing.fair_play import deal_faces
from generator.library.articles import with_articles_tied
from generator.plane.construct import projective_plane
from generator.service_api import word_svg
from generator.text.shaping import in_font, load_font, shape
from tests.support.decks import design_of
from tests.support.pdfs import text_of

PAIRS = {
    "La silla": ("chair", "🪑"),
    "El gato": ("cat", "🐈"),
    "La casa": ("house", "🏠"),
    "El sol": ("sun", "☀️"),
    "La llave": ("key", "🔑"),
    "El pez": ("fish", "🐟"),
    "La manzana": ("apple", "🍎"),
}


def pairs_spec(**options):
    entries = [[word, other] for word, (other, _) in PAIRS.items()]
    pictures = {word: emoji for word, (_, emoji) in PAIRS.items()}
    return DeckSpec(entries=entries, word_pictures=pictures, **options)


@cache
def pairs(**options):
    return build(pairs_spec(**options))


def artwork(deck):
    return [face.art for symbol in design_of(deck).symbols for face in symbol.faces if face.em]


def fonts_of(text, font):
    return {glyph.font for glyph in shape(text, in_font(text, font, fonts.BOLD)).glyphs}


@pytest.mark.parametrize("font", fonts.FOR_WORDS)
def test_a_font_has_the_letters_of_the_latin_languages(font):
    letters = "¿ñ? čřůž şğıİ őű ęłńż șțăî ßẞ œç ðþå āķļ ėųį ħġ ŵŷ ạởữđ ə"
    assert fonts_of(letters, font) == {fonts.FOR_WORDS[font]}


@pytest.mark.parametrize("font", fonts.FOR_WORDS)
@pytest.mark.parametrize("text", ["θin", "καλημέρα", "مرحبا بك!", "ねこ", "मित्र"])
def test_a_word_that_a_font_cannot_set_stays_as_it_was(font, text):
    assert word_svg(text, 0, font) == word_svg(text, 0)


def test_the_tray_has_each_font():
    assert len({word_svg("gata", 0, font) for font in ("plain", *fonts.FOR_WORDS)}) == 3


def test_the_changed_school_font_does_not_bear_the_reserved_name():
    face = load_font(fonts.SCHOOL).face
    assert [face.get_name(id) for id in (1, 6)] == ["Onematch School", "OnematchSchool-Bold"]


def test_the_font_reaches_the_cards_and_the_vocabulary_sheet():
    assert not set(artwork(pairs(font="school"))) & set(artwork(pairs()))
    with pikepdf.open(io.BytesIO(pairs(font="school").read("extras.pdf"))) as pdf:
        dictionaries = (each for each in pdf.objects if isinstance(each, pikepdf.Dictionary))
        assert any("OnematchSchool" in str(each.get("/BaseFont")) for each in dictionaries)


@pytest.mark.parametrize("pack", [None, "latin-letters"])
def test_a_saved_deck_is_set_anew_in_another_font_and_keeps_it(pack):
    def made(**options):
        return build(DeckSpec(pack=pack, order=2, **options)) if pack else pairs(**options)

    reset = build(DeckSpec(font="school"), ("deck.onematch", made().read("deck.onematch")))
    assert artwork(reset) == artwork(made(font="school"))
    again = design_of(build(DeckSpec(), ("deck.onematch", reset.read("deck.onematch"))))
    assert again.spec.font == "school"
    assert [symbol.illustrated for symbol in again.symbols] == [not pack] * 7


@pytest.mark.parametrize(
    "lines",
    [
        ["La computadora"],
        ["el lápiz", "de color"],
        ["El suéter /", "El jersey"],
        ["el/la estudiante"],
        ["el / la estudiante"],
        ["un(e) secrétaire"],
        ["(the) refrigerator"],
        ["’t ziekenhuisje"],
        ["cerrar", "la ventana"],
        ["pencil", "sharpener"],
    ],
)
def test_a_phrase_wraps_anywhere_but_after_an_article(lines):
    for space in " \u00a0":
        wrapped = _wrap(with_articles_tied(space.join(lines)), fonts.BOLD)
        assert [line.replace("\u00a0", " ").replace("\u2060", "") for line in wrapped] == lines


def test_every_language_has_its_articles_tied():
    grammars = tomllib.loads((files("generator.library") / "cldr/grammar.toml").read_text("utf-8"))
    for grammar in grammars.values():
        for article in f"{grammar.get('one', '')} {grammar.get('any', '')}".split():
            assert with_articles_tied(f"{article.title()} x y") == f"{article.title()}\u00a0x y"


@pytest.mark.parametrize("order", [2, 3, 4, 5])
def test_a_pairs_picture_is_on_half_of_its_cards(order):
    hands = dict(enumerate(projective_plane(order)))
    symbols = design_of(pairs()).symbols[:1] * len(hands)
    dealt = deal_faces(hands, symbols, "mixed", 0)
    for symbol in range(len(hands)):
        shown = Counter(face for (_, each), face in dealt.items() if each == symbol)
        assert abs(2 * shown[2] - (order + 1)) <= 1
        assert shown[0] - shown[1] in (0, 1) and shown[1]


def test_pile_two_has_the_pictures_and_pile_one_the_first_words():
    design, shown = design_of(pairs(faces="piles")), {1: set(), 2: set()}
    for number, card in enumerate(design.cards, 1):
        shown[design.pile(number)].update(placed.face for placed in card)
    assert shown == {1: {0}, 2: {2}}
    assert "forms_left_out" not in str(pairs(faces="piles").report["checks"])


@pytest.mark.parametrize("faces", ["mixed", "piles"])
def test_the_verifier_misses_pictures_that_have_too_few_cards(monkeypatch, faces):
    def as_any_form(hands, symbols, *rest):
        dealt = deal_faces(hands, [replace(s, illustrated=False) for s in symbols], *rest)
        return {place: face % 2 for place, face in dealt.items()}

    monkeypatch.setattr(deal_cards, "deal_faces", as_any_form)
    with pytest.raises(VerificationError, match="faces that were asked for"):
        build(pairs_spec(faces=faces))


def test_keys_show_the_picture_and_name_each_word_once():
    chair = design_of(pairs()).symbols[0]
    assert (chair.key_face, chair.label, chair.called) == (2, *["La silla / chair"] * 2)
    text = text_of(pairs().read("report.pdf"))
    assert "La silla / chair" in text and "; La silla" not in text
    assert (
        text_of(pairs().read("extras.pdf")).partition("The symbols")[2].count("chair") == 2
    )  # with the vocabulary
