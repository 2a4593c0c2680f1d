"""Decks with two matches, or one among three, on screen."""

import re

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.playing import enter, ready, symbols, tap
from tests.browser.steps import assert_accessible, press
from tests.support.jobs import finished_deck
from tests.support.rooms import Player


@pytest.fixture(scope="module")
def two_matches(server):
    return finished_deck(server.data, matches=2, per_card=4)


def find_both(page):
    ready(page)
    first, second = set(symbols(page, "center")) & set(symbols(page, "hand"))
    for _ in range(2):  # The same one again is no second match.
        tap(page, first)
        expect(page.locator("#call")).to_contain_text("Now the other")
    expect(page.locator(".won")).to_have_count(0)
    tap(page, second, "center")


def test_alone_both_matches_are_asked_for(open_page, two_matches):
    page = open_page(f"/decks/{two_matches}/play")
    press(page, "Start practice")
    find_both(page)
    expect(page.locator("#progress")).to_have_text("1 of 6")


def test_in_a_room_too(open_page, server, two_matches):
    host = Player.hosting(server.api, two_matches)
    page = open_page(f"/play/{host.code}")
    expect(page.locator("#door")).to_contain_text("exactly two symbols")
    enter(page, "Bo", "Join")
    expect(page.locator("#lobby")).to_contain_text("exactly two symbols")
    host.deal()
    find_both(page)
    expect(page.locator("#call")).to_contain_text(re.compile("You found: .+ and .+"))
    assert [player["cards"] for player in host.view()["players"]] == [3, 2]


def test_the_explorer_rings_both_and_names_them_in_its_readers_language(
    open_page, server, two_matches
):
    page = open_page(f"/decks/{two_matches}/explore", locale="de")
    for card in range(2):
        page.locator(f'.loose button[data-card="{card}"]').click()
    expect(page.locator(".loose .card.lit")).to_have_count(2)
    expect(page.locator('.loose circle:not([r="0"])')).to_have_count(4)
    english, german = (
        requests.get(f"{server.url}/decks/{two_matches}/play/art.json", headers=asked).json()
        for asked in ({}, {"Accept-Language": "de"})
    )
    names = page.locator("#lit-symbol option").all_inner_texts()[1:]
    assert names == [each["label"] for each in german["symbols"]]
    assert names != [each["label"] for each in english["symbols"]]


def test_pages_that_cannot_apply_say_so(open_page, server):
    deck = finished_deck(server.data, among=3, cards=8)
    page = open_page(f"/decks/{deck}/play")
    expect(page.get_by_text("takes three cards at a time")).to_be_visible()
    refused = requests.post(f"{server.api}/rooms", json={"deck": deck, "name": "Ann"})
    assert refused.status_code == 422 and "three cards" in refused.text

    page.goto(f"{server.url}/decks/{deck}/explore")
    expect(page.get_by_text("there is none to show")).to_be_visible()
    for card in range(3):
        page.locator(f'.loose button[data-card="{card}"]').click()
    expect(page.locator(".readout p").first).to_contain_text("Cards 1, 2 and 3 share")
    expect(page.locator(".story")).not_to_contain_text("exactly once")
    assert_accessible(page)
    assert requests.get(f"{server.url}/decks/{deck}/poster.pdf").status_code == 404
