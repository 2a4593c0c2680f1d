"""Titles and names that nobody gave follow `language`, and the cards do not."""

import io
import json
import subprocess
import sys
import zipfile
from collections import defaultdict

import pytest

from generator import DeckSpec, InputError, build, service_api
from generator.basics.storage import zip_bytes
from generator.i18n import Message, language_codes, translated, using_language
from generator.inputs.pictures.model_cache import ModelCache
from generator.library.packs import packs
from generator.library.picture_names import name_in
from generator.options import Limits
from tests.support.decks import check, design_of, listing, names
from tests.support.made_up_language import english_in, lengthened

MIX = {
    "order": 2,
    "symbols": ["animals/dog", "openmoji/1F680", "animals/dog"],
    "entries": [["🐢"], ["🦊 Fred"]],
    "fill_from": "animals",
}


def cards(deck):
    return [card["symbols"] for card in listing(deck)["cards"]], [
        (symbol["texts"], symbol["art"]) for symbol in listing(deck)["symbols"]
    ]


def key(deck):
    return [symbol.called for symbol in design_of(deck).symbols]


def again(deck, change=lambda manifest: None, **options):
    with zipfile.ZipFile(io.BytesIO(deck.read("deck.onematch"))) as archive:
        change(manifest := json.loads(archive.read("onematch.json")))
    saved = zip_bytes([("onematch.json", json.dumps(manifest).encode())])
    return build(DeckSpec(**options), [("deck.onematch", saved)])


def next_version(deck, **options):
    return service_api.build_from(
        DeckSpec(**options), [], Limits(), ModelCache(), None, design_of(deck)
    )


@pytest.fixture(scope="module")
def english():
    return build(DeckSpec(**MIX))


def test_names_follow_the_deck_and_not_the_request_and_given_ones_stay(english, made_up):
    with using_language("fr"):
        german = build(DeckSpec(**MIX, language=made_up))
    assert cards(german) == cards(english)
    assert key(english)[:4] == ["dog", "rocket", "turtle", "Fred"]
    assert key(german)[:4] == ["Hund", "Rakete", "Schildkröte", "Fred"]
    assert names(german)[:4] == ["Hund", "Rakete", "🐢", "🦊 Fred"]
    assert [symbol["name"] for symbol in german.report["symbols"]] == names(german)
    assert german.report["title"] == listing(german)["options"]["title"] == lengthened("My deck")
    assert english_in(check(german, "duplicate")["message"], "Hund animals") == []

    back = again(german, language="en")
    assert (cards(back), key(back), names(back)) == (cards(english), key(english), names(english))
    assert back.report["title"] == "My deck"
    with using_language("es"):
        assert service_api.in_readers_language(design_of(german)).symbols[0].name == "perro"


def test_a_saved_symbol_answers_to_each_of_its_names(english, made_up):
    german = again(english, language=made_up, title="Animals")
    pictures = {"Hund": {"name": "Rex"}, "rocket": {"omit": True}}
    french = again(german, language="fr", pictures=pictures, symbols=["food/Apfel"])
    assert key(french)[:4] == ["Rex", "pomme", "tortue", "Fred"]
    assert key(japanese := again(french, language="ja"))[:3] == ["Rex", "リンゴ", "カメ"]
    assert japanese.report["title"] == "Animals"
    ordered = again(german, language="fr", sequence=["fusée", "dog"])
    assert names(ordered)[:2] == ["fusée", "chien"]
    given = again(german, card_list=[["dog", "Rakete"], ["dog", "x"], ["x", "Rakete"]], order=None)
    assert [symbol["art"] for symbol in listing(given)["symbols"]].count(None) == 1


def test_a_swap_holds_through_a_change_of_language(made_up):
    symbols = [each.symbol for each in service_api.symbols_of(packs()["animals"])[:8]]
    first = build(DeckSpec(order=2, symbols=symbols[:7], language=made_up))
    swapped = next_version(first, order=2, symbols=symbols[1:], language="fr")
    last = next_version(swapped, order=2, symbols=symbols[1:], language=made_up)
    assert cards(last) == cards(swapped)
    assert names(last)[1:] == names(first)[1:] != names(swapped)[1:]
    assert last.report["title"] == lengthened("Animals")
    assert sorted(design_of(last).settled.asked_order) == sorted(names(last))


def test_an_older_files_title_is_not_taken_for_that_of_a_later_edition():
    first = build(DeckSpec(order=1, title="Birthday"))
    german = again(first, lambda manifest: manifest.pop("default_title"), language="de")
    assert german.report["title"] == "Birthday"


def test_a_part_keeps_its_edition_and_its_words_even_from_an_older_file(made_up):
    def as_before_languages(manifest):
        del manifest["default_title"]
        for face in (face for symbol in manifest["symbols"] for face in symbol["faces"]):
            del face["library_name"]

    first = build(DeckSpec(pack="food", order=1, part=2, names_language="es"))
    assert (first.report["title"], key(first)[0]) == ("Food, part 2", "broccoli / brócoli")
    german = again(first, as_before_languages, language=made_up)
    assert (cards(german), key(german)[0]) == (cards(first), "Brokkoli / brócoli")
    title = lengthened("{title}, part {part}").format(title=lengthened("Food"), part=2)
    assert german.report["title"] == title
    assert again(german, language="en").report["title"] == "Food, part 2"
    with pytest.raises(InputError, match="damaged"):
        again(first, lambda manifest: manifest["default_title"].update(part="x"))


def test_a_listed_name_means_one_symbol_in_every_language():
    for pack in packs().values():
        meant = defaultdict(set)
        for entry in (entry for entry in pack.entries if entry.code):
            for name in (
                entry.name,
                *(name_in(entry.code, c, entry.name) for c in language_codes()[1:]),
            ):
                meant[name.casefold()].add(entry.name)
        twice = [name for name, entries in meant.items() if len(entries) > 1]
        assert twice == (["脚"] if pack.id == "body" else [])  # a Japanese leg, a Chinese foot
    with using_language("de"):
        lion = service_api.symbols_of(packs()["animals"])[0]
        assert (lion.symbol, lion.name) == ("animals/lion", "Löwe")
        assert service_api.symbols_named(("animals/狗",))[0].name == "Hund"
        assert service_api.search_art("Hut")[0].name == "Hut"


@pytest.mark.parametrize(
    "options",
    [
        {"order": 6},
        {"paper": "x", "size_mm": 1, "card_color": "x", "title": "1" * 99, "redo": "x", "ordr": 1},
        {"cutter": "x", "seed": True, "symbols": "[", "pictures": {"1": {"crop": {"x": 2}}}},
        {"print_shop": "gamecrafter", "size_mm": 50},
        {"preset": "travel", "size_mm": 50},
        {"cutter": "laser", "size_mm": 200},
        {"entries": [["x"], ["\u200b"], ["y"]], "order": 1},
        {"pack": "animals", "order": 11, "language": "de"},
    ],
)
def test_a_refusal_is_in_the_askers_language_and_can_be_said_in_another(options, made_up):
    with pytest.raises(InputError) as refused:
        build(DeckSpec(**options))
    kept = "oder letter legal tabloid order true cricut silhouette laser animals preset travel"
    for message in (problem.message for problem in refused.value.problems):
        assert isinstance(message, Message)
        assert message == translated(message)
        with using_language(made_up):
            assert english_in(translated(message), kept) == []


def test_english_loads_no_babel():
    code = (
        "import sys, generator as g; d = g.build(g.DeckSpec(order=1, symbols=['food/apple'], "
        "fill_from='animals')); d.read('deck.onematch'); print('babel' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
