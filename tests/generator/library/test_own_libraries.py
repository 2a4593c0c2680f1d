import io
import json
import shutil

import pypdfium2
import pytest
from PIL import Image, ImageDraw

from generator import DeckSpec, InputError, build
from generator.inputs.inventory import take_inventory
from generator.library import own_libraries, picture_art
from generator.library.file_names import read_names
from generator.library.own_libraries import libraries
from generator.library.word_meanings import meanings_of, meanings_of_pairs
from generator.options import Limits
from generator.service_api import lacks_a_pack, own_art_svg, search_art, uses_an_own_pack
from generator.symbols.meanings import Languages
from generator.symbols.own_symbols import OwnSymbols
from generator.symbols.selection import top_up
from tests.support.libraries import CREDIT, LICENCE, drawing, write_library

ENGLISH = ["horse", "chair", "knee", "push_,_to", "carry_,_to", "sharpen_,_to", "wheelie_bin_2"]


def best(words, language):
    return [next(iter(each.pictures), None) for each in meanings_of(words, language)]


def art_in(deck):
    return [symbol["art"] for symbol in json.loads(deck.read("deck.json"))["symbols"]]


@pytest.mark.parametrize(
    ("file", "concept"),
    [
        ("sleep_male_,_to", "sleep"),
        ("baker_2b", "baker"),
        ("afraid_lady", "scared"),
        ("bear_polar", "polar-bear"),
        ("iceCream (2)", "ice-cream"),
        ("arms", "arm"),
        ("fly_,_to", "fly"),
        ("Fruit/orange", "orange"),
        ("colors/orange", "orange-colour"),
        ("mouse (computer)", "computer-mouse"),
        ("park_,_to", ""),
        ("milk_person_2a", ""),
        ("orange_squash", ""),
        *((name, "") for name in ("orange", "fly", "nail", "chair (meeting)", "7")),
    ],
)
def test_a_name_is_tied_only_where_it_is_plain(file, concept):
    language, readings = read_names([f"{name}.svg" for name in (file, *ENGLISH)])
    assert (language, readings[0].concept) == ("en", concept)


def test_the_pictures_beside_it_tell_a_sense():
    names = "01 Orange", "02 Apfel", "03 Banane", "04 Kaese"
    language, readings = read_names([f"Woche 3/{name}.png" for name in names])
    assert language == "de"
    assert [each.concept for each in readings] == ["orange", "apple", "banana", "cheese"]


@pytest.mark.parametrize("name", ["Acorn", "acorn.zip"])
def test_own_pictures_lead_in_every_language(library_folder, name):
    names = [f"all/{each}" for each in (*ENGLISH, "orange", "gift_tag", "freckles")]
    write_library(library_folder / name, names, {"LICENSE.txt": LICENCE, "._horse.svg": "x"})
    assert libraries()["acorn"].credit == CREDIT
    assert best(["das Pferd", "der Hund"], "de") == ["acorn/horse", "1F415"]
    assert best(["cheval"], "fr") == best(["häst"], "sv") == ["acorn/horse"]
    assert best(["orange", "wheelie bins"], "en") == ["1F34A", "acorn/wheelie_bin_2"]
    assert best(["knee", "sharpen"], "de") == [None, None]
    assert (
        best(["run", "swim", "read", "sing", "dance", "sharpen"], "en")[-1] == "acorn/sharpen_,_to"
    )
    assert best(["arm", "leg", "nose", "ear", "foot", "freckles"], "en")[-1] == "acorn/freckles"
    [pair] = meanings_of_pairs((["la silla"], ["chair"]), ("es", "en"))
    assert pair.pictures[0] == "acorn/chair"


def test_a_school_names_pictures_in_its_own_language(library_folder):
    write_library(
        library_folder / "school", ["Tisch", "Stuhl", "a/Stuhl", "Gift", "Hausmeisterbüro"]
    )
    assert best(["la mesa"], "es") == ["own-school/Tisch"]
    assert best(["das Hausmeisterbüro"], "de") == ["own-school/Hausmeisterbüro"]
    assert best(["gift"], "en") == ["1F381"]
    assert "own-school/a-stuhl" in libraries()["own-school"].pictures


def test_search_names_them_in_the_language_asked_for(library_folder):
    write_library(library_folder / "acorn", [*ENGLISH, "orange"])
    for query in "der Stuhl", "Stuh":
        found = search_art(query, "de")[0]
        assert (found.art, found.name, found.emoji) == ("acorn/chair", "Stuhl", None)
    assert search_art("wheel", "en")[0].art != "acorn/wheelie_bin_2"
    assert search_art("wheeli", "de")[0].name == "wheelie bin"
    assert "acorn/orange" in [each.art for each in search_art("orange")]


@pytest.mark.parametrize(
    ("query", "language"), [("der Tisch", None), ("Tis", "de"), ("mesa", "es")]
)
def test_search_offers_a_table_first(query, language):
    assert search_art(query, language)[0].art == "school/table"


def test_the_index_is_made_once_and_renewed(library_folder, monkeypatch):
    write_library(folder := library_folder / "acorn", ["deep/horse"])
    assert libraries()["acorn"].credit == ""
    with monkeypatch.context() as another_process:
        another_process.setattr(own_libraries, "_indexed", {})
        another_process.setattr(own_libraries, "_index", None)
        assert best(["Pferd"], "de") == ["acorn/horse"]
    write_library(folder, ["deep/chair"])
    assert best(["Stuhl"], "de") == ["acorn/chair"]
    for credit in "Class 3; Class 4", "Class 5":
        write_library(folder, [], {"credit.txt": f"By\n{credit}\n\nMore", "LICENSE": LICENCE})
        assert libraries()["acorn"].credit == f"By {credit}".replace(";", ",")


def test_a_picture_is_read_once_and_again_when_changed(library_folder, monkeypatch):
    write_library(folder := library_folder / "acorn", ["horse"])
    before = own_art_svg("acorn/horse")
    assert "<path" in before
    assert "script" not in before
    with monkeypatch.context() as another_process:
        another_process.setattr(own_libraries, "_indexed", {})
        another_process.setattr("generator.inputs.pictures.read_picture.read_picture", None)
        assert own_art_svg("acorn/horse") == before
    (folder / "horse.svg").write_text(drawing("another") + "\n")
    assert own_art_svg("acorn/horse") != before


def test_it_needs_no_cache_and_minds_no_broken_zip(library_folder, monkeypatch):
    (broken := library_folder / "broken.zip").write_bytes(b"PK")
    monkeypatch.setenv("XDG_CACHE_HOME", str(broken))
    write_library(library_folder / "acorn", ["horse"])
    assert list(libraries()) == ["acorn"]
    assert picture_art.can_be_drawn("acorn/horse")


def test_a_deck_carries_the_pictures_and_their_credit(library_folder):
    image = Image.new("RGB", (300, 300), "white")
    ImageDraw.Draw(image).ellipse((40, 90, 260, 210), "brown")
    image.save(jpeg := io.BytesIO(), "JPEG")
    others = {"LICENSE.txt": LICENCE, "dog.svg": "<svg", "table.JPG": jpeg.getvalue()}
    write_library(library_folder / "acorn.zip", ENGLISH, others)
    spec = DeckSpec(
        order=2,
        symbols=["Acorn/push_,_to"],
        entries=[["Pferd"], ["Hund"], ["Tisch"], ["Haus"], ["Tonne"], ["acorn/knee", "Knie"]],
        illustrate=True,
        word_pictures={"Tonne": "acorn/wheelie_bin_2"},
    )
    deck = build(spec)
    own = [f"acorn/{name}" for name in ("push_,_to", "horse", "table", "wheelie_bin_2", "knee")]
    assert {*own, "openmoji/1F415"} < set(art_in(deck))
    assert CREDIT in pypdfium2.PdfDocument(deck.read("deck.pdf"))[0].get_textpage().get_text_range()
    with pytest.raises(InputError, match=r"acorn\.zip/dog\.svg"):
        build(DeckSpec(order=2, symbols=["acorn/dog"], fill_from="food"))

    saved = deck.read("deck.onematch")
    shutil.rmtree(library_folder)
    assert build(sources=("deck.onematch", saved)).read("deck.pdf") == deck.read("deck.pdf")


def test_own_packs_take_art_ids_and_such_decks_are_personal(library_folder):
    write_library(library_folder / "acorn", ENGLISH)
    ids = [*(f"acorn/{name}" for name in ENGLISH[:5]), "school/table", "openmoji/1F415"]
    rows = (f'"{id}" = "thing {n}"' for n, id in enumerate(ids))
    (library_folder / "mine.toml").write_text("\n".join(['title = "Mine"', "[pictures]", *rows]))
    assert art_in(build(DeckSpec(pack="mine"))) == ids
    specs = [
        DeckSpec(pack="mine"),
        DeckSpec(symbols=["acorn/horse"]),
        DeckSpec(symbols=["letters/A"], word_pictures={"A": "acorn/horse"}),
    ]
    assert all(map(uses_an_own_pack, specs))
    assert not uses_an_own_pack(DeckSpec(symbols=["school/table"]))
    assert not any(map(lacks_a_pack, specs))
    shutil.rmtree(library_folder / "acorn")
    assert all(map(lacks_a_pack, specs))


def test_a_pack_adds_no_second_picture_of_the_same_thing(library_folder):
    write_library(library_folder / "acorn", ["Hund", "Stuhl"])
    (library_folder / "mine.toml").write_text(
        'title = "Mine"\n[pictures]\n1F415 = "Rex"\n1F408 = "Tom"'
    )
    spec = DeckSpec(symbols=["acorn/Hund"])
    mine = OwnSymbols(spec, take_inventory([], Limits()), Limits()).from_library
    assert [each.name for each in top_up(mine, "mine", None, Languages(mine, None))] == ["Tom"]


def test_a_pictures_very_name_finds_it_in_any_language(library_folder):
    write_library(library_folder / "klasse", ["Hund", "Katze", "Tisch", "Frau Müller"])
    assert best(["el sol", "Frau Müller"], "es") == ["2600", "klasse/Frau Müller"]


def test_a_second_credit_is_printed_large_enough_to_read(library_folder):
    write_library(library_folder / "acorn", ENGLISH, {"LICENSE.txt": LICENCE})
    deck = build(DeckSpec(order=2, symbols=["acorn/knee"], fill_from="animals", language="de"))
    text = pypdfium2.PdfDocument(deck.read("deck.pdf"))[0].get_textpage()
    _, bottom, _, top = text.get_charbox(text.search("Acorn").get_next()[0])
    assert (top - bottom) * 25.4 / 72 > 1.1  # the height of a capital, in mm
