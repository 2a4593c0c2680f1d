"""A whole class, the race against the computer, and matches that are spoken."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import enter, match, no_match, ready, symbols, tap
from tests.browser.steps import assert_accessible, press
from tests.support.jobs import finished_deck
from tests.support.rooms import Player

PAIRS = ["dog,perro", "cat,gato", "hen,gallina", "fox,zorro", "owl,búho", "sun,sol", "tree,árbol"]
# A test's browser has no voices. These note what they are given.
VOICES = """
  window.said = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  const voices = [["en-GB", true], ["es-ES", %s], ["de-DE", true]];
  speechSynthesis.getVoices = () => voices.map(([lang, localService]) => ({ lang, localService }));
  speechSynthesis.speak = ({ text, voice }) => text && said.push([text, voice.lang]);
"""


@pytest.fixture(scope="module")
def deck(server):
    return finished_deck(server.data, words="\n".join(PAIRS))


def label(symbol):
    return PAIRS[symbol].replace(",", " / ")


def expect_scores(page, scores):
    expect(page.locator(".team b")).to_have_text(list(map(str, scores)))


def test_a_class_plays_by_key_tap_and_clicker_with_no_network(open_page, deck):
    page = open_page(f"/decks/{deck}/play")
    page.clock.install()
    page.get_by_label("6", exact=True).check()
    press(page, "Whole class")
    asked = [match(page)]
    page.keyboard.press("7")
    page.keyboard.press("2")
    page.reload()
    expect_scores(page, [0, 1, 0, 0, 0, 0])
    expect(page.locator("#call")).to_have_text(label(asked[0]))
    expect(page.locator(f'.match[data-symbol="{asked[0]}"]')).to_have_count(2)
    assert_accessible(page)
    page.context.set_offline(True)
    page.keyboard.press("F5")
    expect(page.get_by_label("Full screen")).to_have_attribute("aria-pressed", "true")

    def turn(forward, *keys, seconds=1):
        page.keyboard.press(forward)
        asked.append(match(page))
        page.clock.fast_forward(seconds * 1000)
        for key in keys:
            page.keyboard.press(key)

    turn("PageDown", *["PageUp"] * 6, seconds=300)
    turn("ArrowRight", "ArrowLeft", "b")
    expect_scores(page, [0, 1, 0, 0, 0, 1])
    assert match(page) == asked[-1]
    page.get_by_role("button", name="Team 6").click()
    turn("Space", "6", seconds=600)  # Space must not press that button again.
    turn("Enter", "PageDown")
    page.clock.fast_forward(1000)
    turn("PageDown", "1", "3")
    turn("PageDown")
    tap(page, asked[-1])
    expect(page.locator("#call")).to_have_text(label(asked[-1]))
    expect_scores(page, [0, 1, 1, 0, 0, 3])
    assert sorted(asked) == list(range(7))

    press(page, "See the results")
    expect(page.locator("#results h1")).to_have_text("Team 6 wins!")
    assert page.locator("#slowest bdi").all_inner_texts()[:2] == [label(asked[3]), label(asked[1])]
    assert_accessible(page)
    press(page, "Carry on")
    expect(page.locator("#progress")).to_have_text("7 of 14")
    page.go_back()
    press(page, "Carry on with the class")
    expect_scores(page, [0, 1, 1, 0, 0, 3])


def test_a_race_against_the_computer_never_calls_the_server(open_page, deck):
    page = open_page(f"/decks/{deck}/play", "phone")
    page.clock.install()
    expect(page.get_by_role("button", name="Against the computer")).to_be_enabled()
    page.wait_for_load_state("networkidle")
    requests = []
    page.on("request", lambda sent: sent.url.startswith("data:") or requests.append(sent.url))
    press(page, "Against the computer")
    lost = match(page)
    tap(page, no_match(page))
    expect(page.locator("#table.frozen")).to_be_visible()
    page.clock.fast_forward(15_000)
    expect(page.locator("#call")).to_have_text(f"The computer found: {label(lost)}")
    assert_accessible(page)
    for points in range(1, 11):
        page.clock.fast_forward(2200)
        tap(page, match(page))
        expect(page.locator(".race b")).to_have_text([str(points), "1"])
    expect(page.locator("#results h1")).to_have_text("You win!")
    expect(page.locator("#slowest bdi")).to_have_text([label(lost)])
    assert requests == []
    page.reload()
    expect(page.locator("#summary")).to_have_text("You found 10, and the computer 1.")


def test_a_match_is_spoken_once_asked_for_and_only_by_the_devices_voices(open_page, deck):
    page = open_page(f"/decks/{deck}/play")
    page.get_by_label("Say each match aloud").first.check()
    expect(page.locator(".speech-trouble")).to_contain_text("no voice of its own, so nothing")
    page.get_by_label("Say each match aloud").first.uncheck()
    page.add_init_script(VOICES % "false")
    page.reload()

    def said_for_a_point():
        english, spanish = PAIRS[match(page)].split(",")
        page.keyboard.press("1")
        said = page.evaluate("said.splice(0)")
        page.keyboard.press("Space")
        return [({english: 0, spanish: 1}[text], language) for text, language in said]

    press(page, "Whole class")
    assert said_for_a_point() == []
    press(page, "Say each match aloud")
    expect(page.locator(".speech-note")).to_contain_text("no voice of its own for Spanish")
    assert said_for_a_point() == [(0, "en-GB")]
    page.go_back()
    page.get_by_label("Language of words like “perro”").select_option("de")
    page.reload()
    press(page, "Whole class")
    assert said_for_a_point() == [(0, "en-GB"), (1, "de-DE")]


def test_a_room_speaks_too(open_page, server, deck):
    host = Player.hosting(server.api, deck)
    page = open_page(f"/play/{host.code}")
    page.evaluate(VOICES % "true" + ";0")
    enter(page, "Bo", "Join")
    page.get_by_role("checkbox", name="Say each match aloud").check()
    host.deal()
    tap(page, shared := match(page))
    expect(page.locator("#call")).to_contain_text("You found")
    english, spanish = PAIRS[shared].split(",")
    assert page.evaluate("said") == [[english, "en-GB"], [spanish, "es-ES"]]


def test_three_cards_are_dealt_where_three_are_compared(open_page, server):
    page = open_page(f"/decks/{finished_deck(server.data, among=3, cards=8)}/play")
    press(page, "Against the computer")
    ready(page)
    [shared] = set.intersection(*({*symbols(page, each)} for each in ("center", "hand", "third")))
    tap(page, shared, "third")
    expect(page.locator("#score-you b")).to_have_text("1")
    page.go_back()
    press(page, "Whole class")
    press(page, "Show the match")
    expect(page.locator(".match")).to_have_count(3)
