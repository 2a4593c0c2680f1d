"""The games in another language, and a room whose players read different ones."""

import re

import pytest
from playwright.sync_api import expect

from generator.i18n import language_codes, own_name
from tests.browser.playing import enter, match, no_match, tap
from tests.browser.translation import NARROWEST, translation_faults
from tests.support.jobs import finished_deck
from tests.support.made_up_language import CODE, lengthened

PAIRS = ["sol,sun", "luna,moon", "mar,sea", "pan,bread", "sal,salt", "luz,light", "pez,fish"]
NAMES = "OpenMoji Fluent Emoji MIT Ann"
# The made-up language has German's names for the library.
FOOD = "Apfel Banane Trauben Brokkoli Pizza Cupcake Keks"


@pytest.fixture
def server(made_up_server):
    return made_up_server


def press(page, english):
    page.get_by_role("button", name=lengthened(english), exact=True).click()


def switch_to(page, code):
    page.locator(".languages summary").click()
    page.locator(f".languages [lang={code}]").click()
    expect(page.locator("html")).to_have_attribute("lang", code)


def test_each_player_reads_their_own_language(open_page, server):
    food = finished_deck(server.data, pack="food", order=2, cards=3)
    drill = finished_deck(server.data, words="\n".join(PAIRS))
    page, faults = open_page("/play", "phone", CODE), set()
    page.set_viewport_size(NARROWEST)
    allowed = [NAMES, FOOD, *PAIRS, *map(own_name, language_codes())]

    def look(screen):
        expect(page.locator(screen)).to_be_visible()
        faults.update(translation_faults(page, " ".join(allowed)))

    look("#joining")
    page.goto(f"{server.url}/decks/{drill}/play")
    look("#drilling")
    press(page, "Start practice")
    tap(page, no_match(page))
    press(page, "Hint")
    look("#table")
    page.locator("#table").dispatch_event("keydown", {"key": "ж", "code": "KeyH"})
    expect(page.locator("#hand .match")).to_have_count(1)
    press(page, "Finish")
    look("#results")
    page.go_back()
    press(page, "Against the computer")
    look("#hand .symbol >> nth=0")
    page.go_back()
    page.locator("[name=teams]").last.check()
    press(page, "Whole class")
    page.locator(".team").last.click()
    look("#teams")
    press(page, "Finish")
    look("#standings")

    page.goto(f"{server.url}/decks/{food}/play")
    press(page, "Start the clock")
    for _ in range(2):
        tap(page, match(page))
    look("#results")
    time = re.search(r"\d:\d\d,\d", page.locator("#results h1").inner_text())[0].replace(",", ".")
    switch_to(page, "en")
    expect(page.locator("#best")).to_have_text(f"Your best: {time}")
    page.get_by_role("button", name="See your last results").click()
    expect(page.locator("#record")).to_have_text("That is your time to beat.")

    ann = open_page(f"/decks/{food}/play")
    enter(ann, "Ann", "Open a room")
    allowed.append(ann.locator("#code").inner_text())
    page.goto(ann.url)
    enter(page, "Bo", "Join")
    switch_to(page, CODE)
    expect(page.locator("#players .name")).to_have_text(["Ann", "Bo"])
    expect(page.locator("#headline")).to_have_text(lengthened("Food"))
    expect(ann.locator("#headline")).to_have_text("Food")
    press(page, "Change my name")
    page.locator("#new-name").fill(" ")
    press(page, "Save")
    look("#rename .fault")
    press(page, "Cancel")
    ann.get_by_role("button", name="Deal the cards").click()
    shared = match(page)
    look("#table")
    name = ann.locator(f'#hand [data-symbol="{match(ann)}"]').get_attribute("aria-label")
    assert name not in FOOD
    tap(page, shared)
    expect(ann.locator("#headline")).to_have_text(re.compile("Bo. wins!"))
    expect(page.locator("#headline")).to_have_text(lengthened("You win!"))
    look("#lobby")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Leave the room")
    look("#ended")
    expect(ann.locator("#news")).to_contain_text("has left.")
    assert faults == set()
