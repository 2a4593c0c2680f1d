import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.playing import (
    a_moment_after_pressing,
    match,
    no_match,
    ready,
    symbols,
    tap,
    tap_at,
)
from tests.browser.steps import assert_accessible, press
from tests.support.jobs import finished_deck

PAIRS = ["dog,perro", "cat,gato", "hen,gallina", "fox,zorro", "owl,búho", "<b>,&amp;"]
PAIRS += ["photosynthesis,how plants turn light and water into sugar"]

FADED = "[...document.querySelectorAll('.faded')].map((each) => each.dataset.symbol)"

# On the hand, two points of bare card inside a symbol's box: one a finger's slip from its outline
# and from no other, and one far from all.
NEAR_AND_FAR = """() => {
  const outlines = [...document.querySelectorAll("#hand polygon")], found = {};
  const toCard = outlines[0].getScreenCTM().inverse();
  const within = (px, x, y) => outlines.filter((outline) => {
    outline.style.strokeWidth = 2 * px * toCard.a;
    const point = new DOMPoint(x, y).matrixTransform(toCard);
    return outline.isPointInFill(point) || outline.isPointInStroke(point);
  });
  for (const outline of outlines) {
    const box = outline.getBoundingClientRect();
    for (let x = box.left; x < box.right; x += 5) for (let y = box.top; y < box.bottom; y += 5) {
      const close = within(20, x, y);
      if (!close.length) found.far = [x, y];
      else if (close.length === 1 && within(12, x, y).length && !within(7, x, y).length) {
        found.near = [x, y, Number(close[0].parentNode.dataset.symbol)];
      }
      if (found.far && found.near) return found;
    }
  }
  return found;
}"""


@pytest.fixture(scope="module")
def drill(server):
    return finished_deck(server.data, words="\n".join(PAIRS))


def test_from_the_front_page_to_practice_with_hints_and_by_keyboard(open_page):
    page = open_page()
    page.get_by_role("link", name="Play a quick game").click()
    assert_accessible(page)
    page.get_by_label("4 Easy").check()
    press(page, "Food")
    expect(page.get_by_role("button", name="Start practice")).to_be_enabled()
    assert_accessible(page)
    press(page, "Start practice")
    shared = match(page)
    assert_accessible(page)

    page.keyboard.press("h")
    expect(page.locator("#hand .faded")).to_have_count(2)
    assert page.locator(f'.faded[data-symbol="{shared}"]').count() == 0
    faded = page.evaluate(FADED)
    press(page, "Hint")
    page.reload()
    expect(page.locator(f'.match[data-symbol="{shared}"]')).to_have_count(2)
    assert page.evaluate(FADED) == faded

    page.keyboard.press("1")  # The first key only shows the numbers.
    expect(page.locator(".badges")).to_be_visible()
    page.keyboard.press(str(symbols(page, "hand").index(shared) + 1))
    expect(page.locator("#progress")).to_have_text("1 of 12")
    shared = match(page)
    steps = 1 + symbols(page, "hand").index(shared)
    expect(page.locator(".badges")).to_be_visible()
    for key in ["ArrowRight"] * steps + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#progress")).to_have_text("2 of 12")
    ready(page)
    expect(page.locator("#hand .symbol").first).to_be_focused()
    press(page, "Finish")
    expect(page.locator("#summary")).to_have_text("You found 2 matches. You had no misses.")
    page.go_back()
    expect(page.get_by_role("button", name="Start practice")).to_be_visible()


def test_a_timed_drill_counts_penalties_and_keeps_the_best(open_page, drill):
    page = open_page(f"/decks/{drill}", "phone")
    page.get_by_role("link", name="Play", exact=True).click()
    press(page, "Start the clock")
    tap(page, no_match(page))
    troublesome = PAIRS[match(page)].replace(",", " / ")
    for turn in range(8):
        tap(page, match(page), ["hand", "center"][turn % 2])
    expect(page.locator("#summary")).to_have_text("You found 8 matches. 1 miss added 3 seconds.")
    expect(page.locator("#slowest bdi")).to_have_text([troublesome])
    time = re.search(r"(\d):(\d\d\.\d)", page.locator("#results h1").inner_text())
    assert 60 * int(time[1]) + float(time[2]) > 3
    press(page, "Other ways to play")
    page.reload()
    expect(page.locator("#best")).to_have_text(f"Your best: {time[0]}")


def test_a_timed_game_whose_answer_was_seen_sets_no_best_time(open_page, server):
    page = open_page(f"/decks/{finished_deck(server.data, order=2, cards=2)}/play")
    press(page, "Start the clock")
    shared = match(page)
    press(page, "Stop")
    expect(page.locator("#caution")).to_contain_text("carrying on cannot set a best time")
    press(page, "Carry on")
    page.reload()
    ready(page)
    tap(page, shared)
    expect(page.locator("#caution")).to_contain_text("this cannot be a best time")
    expect(page.locator("#best")).to_have_text("")
    press(page, "Play again")
    tap(page, match(page))
    expect(page.locator("#record")).to_have_text("That is your time to beat.")


def test_a_drill_survives_double_taps_and_reloads_and_ends_with_what_to_go_over(open_page, drill):
    page = open_page(f"/decks/{drill}/play", "phone")
    page.set_viewport_size({"width": 320, "height": 568})
    with a_moment_after_pressing(page, "Start practice"):
        [missed] = set(symbols(page, "center")) & set(symbols(page, "hand"))
        tap(page, missed)
    ready(page)
    expect(page.locator("#progress")).to_have_text("0 of 7")
    assert match(page) == missed
    page.locator(f'#hand [data-symbol="{no_match(page)}"]').evaluate(
        "(at) => [1, 2].map(() => at.dispatchEvent(new MouseEvent('click', {bubbles: true})))"
    )
    tap(page, missed)
    given_up, held = match(page), symbols(page, "hand")
    page.reload()
    assert (match(page), symbols(page, "hand")) == (given_up, held)

    with a_moment_after_pressing(page, "Finish"):
        logo = page.locator(".brand").bounding_box()
        tap_at(page, logo["x"] + 20, logo["y"] + 15)
    page.reload()
    expect(page.locator("#summary")).to_have_text("You found 1 match. You had 1 miss.")
    labels = [PAIRS[each].replace(",", " / ") for each in (missed, given_up)]
    expect(page.locator("#slowest bdi")).to_have_text(labels)
    expect(page.locator("#slowest .hint")).to_have_text(["1 miss", "not found"])
    expect(page.locator("#print [name=symbols]")).to_have_value(f"{missed},{given_up}")
    assert_accessible(page)

    press(page, "Practise these again")
    asked = {match(page)}
    page.evaluate("call.textContent = call.parentNode.dataset.longest")
    answer = page.locator("#call").bounding_box()
    assert answer["height"] > 40 and answer["y"] + answer["height"] <= 568  # in two lines
    tap(page, *asked)
    asked.add(second := match(page))
    tap(page, second)
    expect(page.locator("#results h1")).to_have_text("You know them all!")
    assert asked == {missed, given_up}


def test_the_cards_are_the_printed_ones_and_taps_follow_their_outlines(open_page, server):
    deck = finished_deck(server.data, pack="animals", order=2, shape="hexagon")
    page = open_page(f"/decks/{deck}/play", "phone")
    press(page, "Start practice")
    ready(page)

    def pixels(card):
        png = card.page.screenshot(clip=card.evaluate("(c) => c.getBoundingClientRect().toJSON()"))
        picture = Image.open(io.BytesIO(png)).convert("L").resize((60, 60), Image.Resampling.BOX)
        return np.asarray(picture, float)[12:48, 6:54].ravel()  # clear of the ground

    cards = server.file({"id": deck}, "deck.json").json()["cards"]
    held = set(symbols(page, "hand"))
    [number] = [c["number"] for c in cards if {each["id"] for each in c["symbols"]} == held]
    shown = pixels(page.locator("#hand .paper"))
    printed = open_page(f"/decks/{deck}/cards/{number}.svg").locator(":root > path")
    assert np.corrcoef(shown, pixels(printed))[0, 1] > 0.9

    points = page.evaluate(NEAR_AND_FAR)
    tap_at(page, *points["far"])
    assert page.locator(".wrong, .match").count() == 0
    x, y, meant = points["near"]
    tap_at(page, x, y)
    expect(page.locator("#call")).to_have_attribute(
        "data-tone", "good" if meant in symbols(page, "center") else "bad"
    )
