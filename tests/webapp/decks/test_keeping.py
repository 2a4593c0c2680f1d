"""Links that hold every choice, and deleting."""

import json
from html.parser import HTMLParser

import requests

from generator import DeckSpec
from generator.options import options
from tests.support.rooms import Player
from webapp.common.fields import as_link_values
from webapp.play.rooms import Rooms
from webapp.play.rules import Room
from webapp.play.stores import MemoryStore
from webapp.studio.form import field_name, read_form

PERSONAL = {"words", "entries", "pictures", "back_picture"}  # A deck with these has no link.
EXAMPLES = {
    "order": {"order": 3},
    "pack": {"pack": "food"},
    "fill_from": {"fill_from": "food", "pack": "food", "symbols": ["animals/frog"]},
    "symbols": {"symbols": ["animals/frog", "openmoji/1F680", "food/pizza"]},
    "sequence": {"sequence": ["symbols/2"]},
    "card_list": {"card_list": [["it's", 'a "b"'], ['a "b"', "ö&"], ["ö&", "it's"]]},
    "word_pictures": {"word_pictures": {"bat": "🏏", "light": None}},
    "moves": {"moves": {"1": [{"id": 2, "x_mm": -1.5}]}},
    "height_mm": {"height_mm": 90.5, "shape": "rectangle"},
    "corner_mm": {"corner_mm": 3, "shape": "square"},
    "matches": {"matches": 2},
    "encoding": {"encoding": "cp1252"},
    "size_mm": {"size_mm": 70.5},
    "paper_thickness_mm": {"paper_thickness_mm": 0.15},
    "measured_across_mm": {"measured_across_mm": 149.5},
    "measured_along_mm": {"measured_along_mm": 151},
    "back_color": {"back_color": "teal"},
    "card_color": {"card_color": "gold"},
}


class Fields(HTMLParser):
    """What a browser would post."""

    def __init__(self, page):
        super().__init__()
        self.values, self.select = {}, None
        self.feed(page[page.index('<form id="studio"') : page.index("<dialog")])

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        if tag in ("select", "textarea"):
            self.select = given.get("name")
        elif tag == "option" and ("selected" in given or self.select not in self.values):
            self.values[self.select] = given.get("value")
        elif tag == "input" and (
            given.get("type") not in ("checkbox", "radio") or "checked" in given
        ):
            self.values[given.get("name")] = given.get("value") or ""

    def handle_data(self, data):
        if self.lasttag == "textarea":
            self.values.setdefault(self.select, data.strip())


def example(option):
    others = [choice for choice in option.choices if choice != option.default]
    by_kind = {"boolean": True, "integer": 3, "number": 3.5, "string": "3"}
    return EXAMPLES.get(option.name) or {option.name: (others or [by_kind[option.kind]])[-1]}


def test_every_option_survives_the_link(server):
    for option in (each for each in options().values() if each.name not in PERSONAL):
        spec = DeckSpec(**example(option))
        # Its paper must hold for someone whose own would be Letter.
        page = requests.get(server.url, as_link_values(spec), headers={"Accept-Language": "en-US"})
        posted = Fields(page.text).values
        read = read_form({n: posted[field_name(n)] for n in options() if field_name(n) in posted})
        # In the studio, an edition that is chosen also tops up whatever is added.
        ignored = set() if spec.names_symbols else {"fill_from"}
        assert read.model_dump(exclude=ignored) == spec.model_dump(exclude=ignored), option.name


def test_deleting_takes_every_version_with_its_rooms_and_no_other_deck(server):
    browser, stranger = requests.Session(), requests.Session()

    def made(session, path="/decks", **fields):
        deck = {"id": session.post(server.url + path, fields).url.split("/")[-1].split("?")[0]}
        assert server.finished(deck)["state"] == "done"
        return deck["id"]

    names = json.dumps([["Ann", "Bo"], ["Bo", "Cy"], ["Cy", "Ann"]])
    first, unrelated = made(browser, card_list=names), made(browser, order=1)
    versions = first, made(browser, f"/decks/{first}/again")
    alike = made(browser, card_list=names), made(browser, words="Cy\nBo\nAnn")
    others = unrelated, made(stranger, card_list=names), *alike
    news = Player.hosting(server.api, first).follow()
    assert "2 versions" in browser.get(f"{server.url}/decks/{versions[1]}/delete").text
    assert browser.post(f"{server.url}/decks/{versions[1]}/delete").ok
    assert list(news)[-1] == "ended"
    kept = [each for each in (*versions, *others) if (server.data / "jobs" / each).exists()]
    assert kept == list(others)


def test_players_names_go_at_once():
    store = MemoryStore()
    for code, deck in ("BBBB", "one"), ("CCCC", "other"):
        store.add(Room(code, deck, 7, expires=1e12))
    Rooms(store, None, 60).end_those_of({"one"})
    assert store.codes() == ["CCCC"]


def test_a_swap_holds_through_later_changes(server):
    browser = requests.Session()

    def made(path="/decks", **fields):
        deck = {"id": browser.post(server.url + path, fields).url.split("/")[-1].split("?")[0]}
        assert server.finished(deck)["state"] == "done"
        found = server.file(deck, "deck.json").json()
        return deck["id"], [symbol["name"] for symbol in found["symbols"]]

    frog, *seven = (
        each["art"] for each in browser.get(f"{server.api}/packs/animals").json()["symbols"][:8]
    )
    first, names = made(symbols=json.dumps(seven))
    swapped = [*seven[1:], frog]
    second, after = made(symbols=json.dumps(swapped), before=first)
    assert (after[0] != names[0], after[1:]) == (True, names[1:])
    _, kept = made(f"/decks/{second}/again", card=1)
    assert kept == after

    def is_anew(symbols):
        asked = {"before": second, "options": {"symbols": symbols}}
        return browser.post(f"{server.url}/studio/preview", json=asked).json()["is_all_anew"]

    assert (is_anew(swapped), is_anew(swapped[::-1])) == (False, True)
