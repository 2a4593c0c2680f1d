"""What is said for a match, and by which voice."""

import pytest

from generator import DeckSpec, build
from generator.i18n import using_language
from generator.previews.finished_deck import in_readers_language
from generator.previews.spoken import spoken_names
from tests.support.decks import design_of
from tests.support.node import run_js

VOICES = "./webapp/play/static/voices.js"
PAIRS = "dog,perro\ncat,gato\nhen,gallina\nfox,zorro\nowl,búho\nhouse,casa\ntree,árbol"
NAMES = "Anna\nBen\nMax\nLena\nTom\nMia\nPaul"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"words": PAIRS}, [("dog", "en"), ("perro", "es")]),
        ({"words": PAIRS, "faces": "together"}, [("dog", "en"), ("perro", "es")]),
        ({"words": PAIRS, "faces": "second"}, [("perro", "es")]),
        ({"words": NAMES}, [("Anna", None)]),  # "Lena" is all but Spanish for firewood.
        ({"words": NAMES, "words_language": "sv"}, [("Anna", "sv")]),
        ({"pack": "animals"}, [("Löwe", "de")]),
        ({"pack": "animals", "names_language": "fr"}, [("lion", "fr")]),
        ({"pack": "animals", "faces": "together", "language": "es"}, [("león", "es")]),
    ],
)
def test_each_side_is_said_in_its_own_language(options, said):
    design = design_of(build(DeckSpec(order=2, **options)))
    with using_language("de"):
        first, *_ = spoken_names(in_readers_language(design))
    assert [(*each["texts"].values(), each["language"]) for each in first] == said


def test_only_a_voice_on_the_device_is_chosen():
    local = {"Albert": "en-US", "Sam": "en-US", "Dan": "en_GB", "Sin": "zh-HK", "Mei": "zh-TW"}
    local |= {"Ting": "zh_CN_#Hans", "Nora": "nb-NO", "Joana": "pt-PT", "Lu": "pt-BR", "Odd": ""}
    voices = [{"name": "Cloud", "lang": "es-ES", "localService": False, "default": True}]
    voices += [{"name": name, "lang": lang, "localService": True} for name, lang in local.items()]
    wanted = {"es": None, "en": "Sam", "zh": "Ting", "zh-hant": "Mei", "yue": "Sin", "no": "Nora"}
    wanted |= {"pt": "Lu", "pt-pt": "Joana"}
    script = """({ voiceFor }, [voices, codes]) => [
      ...codes.map((code) => voiceFor(code, voices)), voiceFor("en", voices, ["de", "en-GB"]),
    ].map((voice) => voice && voice.name)"""
    assert run_js(VOICES, script, [voices, list(wanted)]) == [*wanted.values(), "Dan"]


def test_of_several_forms_the_one_on_the_cards_is_said():
    entry = {"texts": {0: "3×4", 1: "2×6 / 6×2"}}
    script = "({ textsOf }, entry) => [[1, 2], [2, 2], [0, 0]].map((on) => textsOf(entry, on))"
    assert run_js(VOICES, script, entry) == [["2×6, 6×2"], ["3×4"], ["3×4"]]
