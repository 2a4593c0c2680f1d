"""Break each stage on purpose. Whatever it then makes, the report must fail."""

from dataclasses import replace

import pytest

from generator import DeckSpec, VerificationError, build, building
from generator.dealing import deal_cards
from generator.design import Shown
from generator.options.card_shape import CardShape
from generator.options.settled import Size
from generator.outputs import files
from generator.render import backs, deck_pdf, print_shop
from generator.render.extras import box
from generator.sheets import plan
from tests.support.pictures import photo

FANO = [list(card) for card in ("abc", "ade", "afg", "bdf", "beg", "cdg", "cef")]
TOGETHER = {"faces": "together"}


def first_faces(deal):
    hands = tuple(tuple(Shown(shown.symbol, 0) for shown in hand) for hand in deal.hands)
    return replace(deal, hands=hands)


def with_first_word(symbols, change):
    """`change` makes the first symbol's word anew, from its own and the second symbol's."""
    (face, *rest), other = symbols[0].faces, symbols[1].faces[0]
    parts = face.parts[0], change(face.parts[1], other.parts[1])
    return [replace(symbols[0], faces=(replace(face, parts=parts), *rest)), *symbols[1:]]


def swapped(lines):
    first, second = map(set, lines[:2])
    exchanged = {min(first - second), min(second - first)}
    return [tuple(first ^ exchanged), tuple(second ^ exchanged), *lines[2:]]


def moved(sheets):
    return [[replace(slot, center=slot.center - 20) for slot in sheet] for sheet in sheets]


# Each is: where, which function, what becomes of its result, options, and the check that fails.
BREAKS = {
    "a smaller deck is chosen": (
        building, "deck_symbols", lambda c: replace(c, size=Size.of_plane(1)), {}, "card_count",
    ),
    "one picture is drawn for two symbols": (
        building, "draw_symbols", lambda s: [s[1], *s[1:]], {}, "distinct_symbols",
    ),
    "the plane has a wrong line": (
        deal_cards, "_shuffled_plane", swapped, {}, "one_match",
    ),
    "the deal loses a card": (
        building, "deal_cards", lambda d: replace(d, printed=d.printed[:6]), {}, "card_count"
    ),
    "the deal forgets second faces": (
        building, "deal_cards", first_faces, {"names_language": "es"}, "faces",
    ),
    "the words are not joined to their pictures": (
        building, "draw_symbols", lambda s: [each.apart for each in s], TOGETHER, "names",
    ),
    "a picture gets another's word": (
        building, "draw_symbols", lambda s: with_first_word(s, lambda _, other: other),
        TOGETHER, "names",
    ),
    "a word lies on its picture": (
        building, "draw_symbols",
        lambda s: with_first_word(s, lambda word, _: replace(word, center=0j)), TOGETHER, "names",
    ),
    "the deal reorders given cards": (
        building, "deal_cards", lambda d: replace(d, printed=d.printed[::-1]),
        {"card_list": FANO}, "card_list",
    ),
    "the layout takes a smaller gap": (
        building, "packing_rules", lambda r: replace(r, gap=0.5), {"gap_mm": 5}, "gap",
    ),
    "the layout forgets the small print": (
        building, "packing_rules", lambda r: replace(r, margin=1), {"card_numbers": True}, "margin",
    ),
    "the layout turns upright symbols": (
        building, "packing_rules", lambda r: replace(r, turn=1),
        {"rotation": "upright"}, "rotation",
    ),
    "the layout loses a symbol": (
        building, "lay_out", lambda cards: [cards[0][1:], *cards[1:]], {}, "symbols_per_card",
    ),
    "every stage makes cards 10 mm too small": (
        CardShape, "of", lambda card: card.grown(-5), {}, "card_size",
    ),
    "every stage forgets round corners": (
        CardShape, "of", lambda card: replace(card, corner=0),
        {"shape": "square", "corner_mm": 15}, "card_size",
    ),
    "the plan takes other paper": (
        plan, "_best", lambda p: replace(p, height=p.height + 10), {}, "page_size",
    ),
    "cards are imposed over the edge": (deck_pdf, "impose", moved, {}, "page_size"),
    "the last sheet is lost": (deck_pdf, "impose", lambda sheets: sheets[:-1], {}, "card_count"),
    "backs are out of line": (deck_pdf, "behind", lambda at: at + 1, {"backs": "duplex"}, "backs"),
    "the shop's bleed is too small": (
        print_shop, "_with_bleed", lambda mm: mm - 2, {"print_shop": "gamecrafter"}, "print_shop",
    ),
    "the shop's pictures are all one": (
        print_shop, "pages_as_png", lambda made: iter([next(made)] * 7),
        {"print_shop": "gamecrafter"}, "print_shop",
    ),
}  # fmt: skip


def failed_checks(options, sources=()):
    with pytest.raises(VerificationError) as caught:
        build(DeckSpec(order=2, **options), sources)
    return {each["code"] for each in caught.value.report["checks"] if each["status"] == "fail"}


@pytest.mark.parametrize("name", BREAKS)
def test_a_wrong_result_of_any_stage_fails(name, monkeypatch):
    place, function, spoil, options, code = BREAKS[name]
    real = getattr(place, function)
    monkeypatch.setattr(place, function, lambda *given, **named: spoil(real(*given, **named)))
    assert code in failed_checks(options)


def test_sheets_without_the_cards_colour_fail(monkeypatch):
    monkeypatch.setattr(deck_pdf, "_grounds", lambda *_: None)
    assert failed_checks({"card_color": "pink"}) == {"card_color"}


def test_a_box_made_for_smaller_cards_fails(monkeypatch):
    real = box.box_net
    monkeypatch.setattr(box, "box_net", lambda card, *rest: real(card.grown(-3), *rest))
    assert failed_checks({}) == {"box"}


def test_extras_without_their_box_fail(monkeypatch):
    monkeypatch.setattr(files, "render_extras", lambda _, sheets: sheets)
    assert failed_checks({}) == {"box", "example", "key"}


def test_backs_without_the_picture_that_was_brought_fail(monkeypatch, tmp_path):
    photo(1).save(tmp_path / "back.jpg")
    monkeypatch.setattr(
        deck_pdf,
        "back_form",
        lambda pdf, design, *more: backs.back_form(pdf, replace(design, back_picture=None), *more),
    )
    options = {"backs": "duplex", "back_picture": "back.jpg"}
    assert failed_checks(options, [tmp_path / "back.jpg"]) == {"back_picture"}


def test_the_verified_files_are_never_made_again(monkeypatch):
    deck = build(DeckSpec(order=1, print_shop="gamecrafter"))
    before = {name: deck.read(name) for name in ("deck.pdf", "extras.pdf", "print-shop.zip")}
    monkeypatch.setattr(building, "render_sheets", None)
    for maker in ("render_extras", "print_shop_zip"):
        monkeypatch.setattr(files, maker, None)
    assert {name: deck.read(name) for name in before} == before
