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


@pytest.mark.parametrize(
    ("now", "is_another"),
    [("animals a b", False), ("animals a c", False), ("a", False), ("animals a b c d e f", False),
     ("animals c d", True), ("food", True), ("a x y z", True)],
)  # fmt: skip
def test_replacing_most_of_a_deck_makes_another(now, is_another):
    asking = """(logic, lists) => {
        const [was, now] = lists.map((list) => ({
            ...logic.emptyDraft(),
            items: list.filter((each) => !each[1]).map((word) => ({ id: word, faces: [word] })),
            options: { fill_from: list.find((each) => each[1]) },
        }));
        return logic.isAnotherDeck({ ...now, before: "a version", madeWith: logic.sourcesOf(was) });
    }"""
    lists = [["animals", "a", "b"], now.split()]
    assert run_js("./webapp/studio/static/draft/draft.js", asking, lists) == is_another
