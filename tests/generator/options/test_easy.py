"""preset=easy suggests, and every option that is given wins."""

from urllib.parse import urlencode

import lxml.html
import pytest

from generator import DeckSpec, build
from generator.options import options
from tests.support.decks import listing
from webapp.app import create_app
from webapp.common.fields import as_link_values
from webapp.studio.form import read_form
from worker.settings import Settings


def looks(spec):
    return spec.size_mm, spec.size_variation, spec.rotation


def test_its_cards_are_large_with_four_upright_symbols_of_one_size():
    deck = build(DeckSpec(preset="easy"))
    made = listing(deck)
    assert [len(card["symbols"]) for card in made["cards"]] == [4] * 13
    assert {each["angle_deg"] for card in made["cards"] for each in card["symbols"]} == {0}
    assert deck.report["figures"]["card_mm"] == pytest.approx([115, 115], abs=0.1)
    assert deck.report["figures"]["smallest_symbol_mm"] > 30
    assert {check["status"] for check in deck.report["checks"]} == {"pass"}


def test_too_few_symbols_make_a_smaller_deck():
    deck = build(DeckSpec(preset="easy", words="a\nb\nc\nd\ne\nf\ng\nh"))
    assert deck.report["figures"]["cards"] == 7


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ({"rotation": "any"}, (115, "none", "any")),
        ({"size_mm": 85, "size_variation": "mild"}, (85, "mild", "upright")),
        ({"print_shop": "gamecrafter"}, (88.9, "none", "upright")),
        ({name: option.default for name, option in options().items()}, (115, "none", "upright")),
    ],
)
def test_what_is_given_wins_and_stays(given, wanted):
    spec = DeckSpec(**given | {"preset": "easy"})
    assert looks(spec) == looks(DeckSpec(**spec.model_dump())) == wanted
    assert looks(DeckSpec(**as_link_values(spec))) == wanted


def test_a_saved_deck_becomes_easy():
    saved = build(DeckSpec(order=4, preset="travel")).read("deck.onematch")
    made = listing(build(DeckSpec(preset="easy"), [("deck.onematch", saved)]))
    assert (len(made["cards"]), made["options"]["size_mm"]) == (13, 115)


def test_the_form_shows_it_and_needs_no_script(tmp_path):
    client = create_app(Settings(data_dir=tmp_path)).test_client()

    def fields(**link):
        page = lxml.html.fromstring(client.get(f"/?{urlencode(link)}").text)
        shown = page.get_element_by_id("studio").fields
        return {name: shown[name] or "" for name in ("size_mm", "size_variation", "rotation")}

    assert fields(preset="easy") == {"size_mm": "", "size_variation": "none", "rotation": "upright"}
    posted = fields() | {"preset": "easy"}
    assert looks(read_form(posted)) == (115, "none", "upright")
