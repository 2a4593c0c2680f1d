"""The draft's logic, apart from the page: the deck that is made is the list that was shown."""

import json

import lxml.html
import pytest
import requests

from tests.support.node import run_js

TABS = "./tests/webapp/studio/two_tabs.js"


@pytest.fixture(scope="module")
def studio(server):
    page = lxml.html.fromstring(requests.get(server.url).text)
    return {
        "url": server.url,
        "form": json.loads(page.get_element_by_id("studio").get("data-form")),
    }


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, id=f"more{n}") for n in range(4, 30))]
)
def test_whatever_two_tabs_do_the_deck_is_the_list(studio, seed):
    decks = run_js(TABS, "(tabs, given) => tabs.makeAtRandom(given)", studio | {"seed": seed})
    assert decks
    for deck in decks:
        # A symbol that an earlier version had keeps its place on the cards.
        assert sorted(each["name"] for each in deck["made"]["symbols"]) == sorted(deck["shown"])
        assert deck["missing"] == deck["cameBack"] == []
        assert len(deck["made"]["cards"]) >= 7 or deck["mayBeSmall"]


def test_the_order_of_the_steps_does_not_matter(studio):
    first, *others = run_js(TABS, "(tabs, given) => tabs.inAnyOrder(given)", studio)
    assert first["names"][:2] == ["lion", "anvil"] and len(set(first["names"])) == 21
    assert others == [first] * 3


def test_two_tabs_on_a_weak_connection_agree_and_lose_nothing():
    for seed, end in enumerate(run_js(TABS, "(tabs) => tabs.manyEnds(400)")):
        assert end["one"] == end["other"], seed
        assert (sorted(end["one"]), end["options"]) == (sorted(end["wanted"]), {}), seed


def test_undo_takes_back_only_its_own_tabs_step():
    seen = run_js(TABS, "(tabs) => tabs.undoBesideAnotherTab()")
    assert seen == [[words] * 2 for words in ("ab", "b", "ab", "b", "bc", "abc")]
