"""`faces=together`: each picture with its word under it, as one symbol."""

import io
import json
import zipfile

import numpy as np
import pytest
import resvg_py
from PIL import Image

from generator import DeckSpec, InputError, build
from generator.options.deal_options import Move
from generator.previews.finished_deck import card_to_edit, game_art, room_made
from tests.support.decks import check, design_of, listing, seven_cards, warnings
from tests.support.pdfs import PX_PER_MM, page_pixels, text_of
from tests.support.pictures import blob, encoded

NAMES = ["Bo", "Anna_Schmidt", "Konstantinopoulos", "山田 太郎", "محمد عبد الله", "IMG_0042", "Zoë"]
PRINTED = [["Bo"], ["Anna Schmidt"], [NAMES[2]], [NAMES[3]], [NAMES[4]], None, ["Zoë"]]


def pictures(names=NAMES):
    return [(f"{name}.png", encoded(blob(number, 400))) for number, name in enumerate(names)]


def together(sources=(), **options):
    return build(DeckSpec(faces="together", **options), sources)


def under(deck):
    return [symbol.get("under") for symbol in listing(deck)["symbols"]]


def saved(deck):
    return [("deck.onematch", deck.read("deck.onematch"))]


@pytest.fixture(scope="module")
def staff():
    return together(pictures())


def test_files_names_go_under_their_pictures_and_into_the_key(staff):
    assert under(staff) == PRINTED
    assert check(staff, "names")["status"] == "pass"
    key = text_of(staff.read("extras.pdf"))
    assert "Anna Schmidt" in key
    assert "Anna_Schmidt" not in key and "IMG" not in key


def test_captions_outrank_files_names_and_an_empty_one_prints_nothing():
    table = "names.csv", b"file,caption\nIMG_0042.png,Grandma\nBo.png,Uncle Bo\n"
    choices = {"2": {"caption": "Anna ❤️"}, "Zoë.png": {"caption": ""}}
    deck = together([*pictures(), table], captions=True, pictures=choices)
    assert under(deck) == [["Uncle Bo"], ["Anna ❤️"], *PRINTED[2:5], ["Grandma"], None]


def test_two_people_may_share_a_name_and_are_pointed_out():
    deck = together(pictures(), pictures={"2": {"caption": "Bo"}})
    assert under(deck)[:2] == [["Bo"], ["Bo"]]
    assert check(deck, "same_name")["symbols"] == ["Bo", "Anna_Schmidt"]


def test_pictures_that_nobody_named_stay_bare_and_the_report_says_so():
    deck = together(pictures([f"IMG_000{number}" for number in range(7)]), captions=True)
    assert under(deck) == [None] * 7
    assert "names" in warnings(deck)


def test_the_librarys_pictures_are_named_in_the_language_that_fits():
    def dog(**options):
        deck = together(order=2, **options)
        [found] = (s for s in listing(deck)["symbols"] if s["art"] == "openmoji/1F436")
        return found["under"]

    assert dog(language="de") == ["Hund"]
    assert dog(language="de", names_language="fr") == ["chien"]
    spanish = "la casa\nel queso\nla manzana\nel zapato"
    assert dog(words=spanish, illustrate=True, fill_from="classic") == ["perro"]


def test_a_pair_has_both_words_under_its_picture_or_else_one_under_the_other():
    entries = [["dog", "perro"], ["although", "aunque"], ["zzz"]]
    deck = together(entries=entries, word_pictures={"dog": "🐶"}, order=1)
    assert under(deck) == [["dog", "perro"], ["aunque"], None]


@pytest.mark.parametrize("size_mm", [65, 85])
def test_long_names_keep_the_least_letter_size_on_full_cards(size_mm):
    deck = together(pack="animals", names_language="de", size_mm=size_mm, cards=6)
    assert deck.report["figures"]["smallest_letter_mm"] >= 2.2
    assert "small_text" not in warnings(deck)


def test_letters_that_cannot_be_held_are_reported():
    entries = [[emoji, f"Dampfschifffahrtsgesellschaft{n}"] for n, emoji in enumerate("🐶🐱🐭")]
    assert "small_text" in warnings(together(entries=entries, size_mm=40))


def test_the_svg_shows_what_the_pdf_does(staff):
    with zipfile.ZipFile(io.BytesIO(staff.read("cards-svg.zip"))) as archive:
        svg = archive.read("card-001.svg").decode()
    side = round(86 * PX_PER_MM)
    png = resvg_py.svg_to_bytes(svg_string=svg, width=side, background="white", dpi=96)
    drawn = np.asarray(Image.open(io.BytesIO(bytes(png))).convert("L"), float)
    x, y = (round((mm - 43) * PX_PER_MM) for mm in listing(staff)["cards"][0]["center_mm"])
    printed = page_pixels(staff.read("deck.pdf"))[y : y + side, x : x + side].mean(axis=2)
    letters = printed < 60
    assert letters.sum() > 200
    assert (drawn[letters] < 160).mean() > 0.85


def test_a_saved_deck_reopens_with_the_same_cards(staff):
    deck = together(pictures(), pictures={"1": {"caption": ""}}, seed=5)
    again = build(DeckSpec(ink="gray"), saved(deck))
    assert under(again) == [None, *PRINTED[1:]]
    assert listing(again)["cards"] == listing(deck)["cards"]
    renamed = build(DeckSpec(pictures={"3": {"caption": "Kostas"}}), saved(staff))
    assert under(renamed)[2] == ["Kostas"]


def test_a_saved_deck_can_gain_names_and_lose_them(staff):
    assert under(together(saved(build(DeckSpec(), pictures())))) == PRINTED
    assert ["Hund"] in under(together(saved(seven_cards()), language="de"))
    assert under(build(DeckSpec(faces="first"), saved(staff))) == [None] * 7


def test_a_saved_deck_whose_word_lies_far_off_is_refused(staff):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(staff)[0][1])) as old, zipfile.ZipFile(out, "w") as new:
        manifest = json.loads(old.read("onematch.json"))
        manifest["symbols"][0]["faces"][0]["together"]["circles"][1][0] = 1e9
        for name in old.namelist():
            new.writestr(name, json.dumps(manifest) if name == "onematch.json" else old.read(name))
    with pytest.raises(InputError, match="damaged"):
        build(DeckSpec(), [("deck.onematch", out.getvalue())])


def test_play_and_the_card_editor_show_the_name_and_keep_it_readable(staff):
    design = design_of(staff)
    placed = next(each for each in design.cards[0] if design.face(each).parts)
    letters = design.face(placed).parts[1].face.art.markup.split(' d="')[1][:60]
    art = game_art(design)
    assert not art["two_faced"]
    assert letters in art["symbols"][placed.symbol]["faces"][placed.face]["svg"]
    assert any(letters in each["svg"] for each in card_to_edit(design, 1)["symbols"])
    card = room_made(design, 1, [], Move(id=placed.symbol, diameter_mm=9))
    [shrunk] = (each for each in card if each["id"] == placed.symbol)
    assert shrunk["diameter_mm"] / 2 * design.face(placed).word_em >= 3.1


def test_sharp_edged_pictures_with_names_pass_for_a_cutter():
    assert check(together(pictures(), cutter="silhouette"), "cutter")["status"] == "pass"


def test_a_colouring_deck_for_a_shop_has_solid_names():
    deck = together(pictures(), ink="outline", print_shop="gamecrafter")
    design = design_of(deck)
    word = design.inking.printed(design.symbols[0].faces[0]).parts[1].face
    assert 'fill="#000000"' in word.art.markup and "stroke" not in word.art.markup
    assert check(deck, "print_shop")["status"] == "pass"
