import json
import re
from functools import cache

import pytest
import requests
from playwright.sync_api import expect

from generator.plane.construct import projective_plane
from tests.browser.steps import assert_accessible
from tests.support.pdfs import text_of

ALTS = "all => all.map((each) => each.alt)"
FITS = "document.documentElement.scrollWidth <= innerWidth"


@pytest.fixture(scope="module")
def made(server):
    """A deck's page, and the symbols that its card pictures really show."""

    @cache
    def make(**options):
        deck = server.submit(**options)
        assert server.finished(deck)["state"] == "done"
        path, count = f"/decks/{deck['id']}", len(server.file(deck, "deck.json").json()["cards"])
        pictures = (requests.get(f"{server.url}{path}/cards/{n + 1}.svg") for n in range(count))
        held = [set(map(int, re.findall(r'data-symbol="(\d+)"', each.text))) for each in pictures]
        return f"{path}/explore", held

    return make


def numbers(page, selector, name="card"):
    return set(page.locator(selector).evaluate_all(f"all => all.map(n => +n.dataset.{name})"))


def poster_text(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the poster").click()
    return text_of(download.value.path().read_bytes())


def test_a_symbol_lights_exactly_the_cards_that_hold_it(open_page, made):
    path, held = made(order=4, cards=19)
    page = open_page(path, "phone")
    assert page.evaluate(FITS)
    expect(page.locator(".tableau .card.absent")).to_have_count(2)
    for symbol in range(0, 21, 2):
        page.locator(f'.aside [data-symbol="{symbol}"]').dispatch_event("click")
        holders = {index for index, card in enumerate(held) if symbol in card}
        assert numbers(page, ".tableau .card.lit:not(.absent)") == holders
        assert len(numbers(page, ".incidence [data-card].lit")) == 5
    assert page.locator(".heads span").first.bounding_box()["width"] >= 24
    assert "not all diagonals" in poster_text(page)


def test_two_cards_chosen_by_keyboard_light_their_match(open_page, made):
    path, held = made(order=4, cards=19)
    page = open_page(path)
    page.locator('.square [tabindex="0"]').focus()
    for key in ("Enter", "ArrowDown", "ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    first, second = numbers(page, ".square [aria-pressed=true]")
    assert numbers(page, ".symbol.lit", "symbol") == held[first] & held[second]
    expect(page.get_by_role("status")).to_contain_text("share")
    expect(page.get_by_role("status")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.locator(".lit")).to_have_count(0)


def test_the_fano_plane_and_the_deck_card_by_card(open_page, made):
    path, held = made(order=2)
    page = open_page(path)
    for symbol in range(7):
        page.locator(f'.fano [data-symbol="{symbol}"]').click()
        assert numbers(page, ".fano .card.lit") == {i for i in range(7) if symbol in held[i]}
        crossed = page.locator(".fano path.lit").evaluate("""line =>
            [...document.querySelectorAll(".fano .card")].filter(card => {
              const box = card.getBoundingClientRect();
              const middle = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
              return line.isPointInStroke(middle.matrixTransform(line.getScreenCTM().inverse()));
            }).map(card => +card.dataset.card)""")
        assert set(crossed) == numbers(page, ".fano .card.lit")
    for before in range(1, 7):
        page.get_by_role("button", name="Next", exact=True).click()
        expect(page.locator(".joining span img")).to_have_count(before)
    expect(page.locator(".stepper p")).to_contain_text("7 cards, 7 symbols, 21 pairs")


@pytest.mark.parametrize("order", [0, 1])
def test_the_smallest_decks_have_a_page_but_no_poster(open_page, made, server, order):
    path, held = made(order=order)
    expect(open_page(path).locator(".loose .card:enabled")).to_have_count(len(held))
    assert requests.get(server.url + path.replace("explore", "poster.pdf")).status_code == 404


def test_lost_cards_are_found_and_printed_without_javascript(open_page):
    page = open_page("/check", "phone", java_script_enabled=False)
    page.get_by_role("button", name="Try a deck with lost cards").click()
    expect(page.locator(".missing li")).to_have_count(2)
    lost = [set(card.split(", ")) for card in page.locator(".missing li").all_inner_texts()]
    for line in page.locator("#text").input_value().splitlines():
        assert [len(card & set(line.split(", "))) for card in lost] == [1, 1]
    expect(page.locator(".square .card")).to_have_count(9)
    assert "2 cards short" in poster_text(page)
    page.get_by_role("button", name="Print the missing cards").click()
    expect(page.locator(".cards img")).to_have_count(2)


def test_a_mistake_is_named_and_a_refusal_keeps_the_text(open_page):
    page = open_page("/check")
    page.get_by_role("button", name="Try a deck with a mistake").click()
    expect(page.locator(".problems")).to_contain_text("koalla")
    expect(page.locator(".square, [name=card_list]")).to_have_count(0)
    page.locator("#text").fill("\n</textarea> a, b")
    page.locator("#file").set_input_files({"name": "x.csv", "mimeType": "text/csv", "buffer": b""})
    page.get_by_role("button", name="Check the deck").click()
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator("#text")).to_have_value("\n</textarea> a, b")


def test_an_uploaded_deck_stays_text(open_page):
    names = ["</script><i>x", *(f"symbol {letter}" for letter in "abcdef")]
    cards = json.dumps([[names[id] for id in line] for line in projective_plane(2)]).encode()
    page = open_page("/check", "phone")
    page.locator("#file").set_input_files({"name": "a.json", "mimeType": "a/b", "buffer": cards})
    page.get_by_role("button", name="Check the deck").click()
    page.locator(".aside").get_by_title(names[0]).click()
    expect(page.get_by_role("status")).to_contain_text(f"“{names[0]}” is on 3 cards")
    assert [names[0] in text for text in page.locator(".card.lit").all_text_contents()] == [
        True
    ] * 3
    expect(page.locator("main i")).to_have_count(0)
    assert page.evaluate(FITS)


@pytest.mark.parametrize(
    "change",
    [{"lines": []}, {"lines": [[0, 1, 2]] * 7}, {"names": ["a" * 81] * 7}, {"labels": ["1"]}],
)
def test_a_posted_plane_must_be_one(server, change):
    plane = {"names": list("abcdefg"), "lines": projective_plane(2), "labels": list("1234567")}
    for sent, status in (plane, 200), (plane | change, 422):
        form = {"plane": json.dumps(sent), "title": "", "paper": "a4"}
        assert requests.post(f"{server.url}/check/poster.pdf", form).status_code == status


def test_a_child_builds_seven_cards_and_goes_on_to_the_explorer(open_page):
    page = open_page("/why", "phone")
    page.set_viewport_size({"width": 320, "height": 568})
    pictures = page.locator("#palette button")
    for picture in 0, 1, 2, 0, 1:
        pictures.nth(picture).tap()
    expect(page.locator("#coach")).to_contain_text("That would be two matches!")
    pictures.evaluate_all("""() => {
      for (let left = 17; left--; ) {
        document.getElementById("help").click();
        document.querySelector(".helped").click();
      }
    }""")
    expect(page.locator("#coach")).to_contain_text("You did it!")
    card = page.locator("#piles button").last
    held = card.locator("img").evaluate_all(ALTS)
    card.tap()
    assert page.locator("#picked img").evaluate_all(ALTS) == held
    expect(page.get_by_role("row", name="6 7 43 No")).to_be_visible()
    assert page.locator(".sizes").evaluate(
        "table => table.offsetWidth <= table.parentNode.clientWidth"
    )
    assert_accessible(page)

    page.get_by_role("link", name="Explore 7 cards").click()
    for number in 0, 1:
        page.locator(".square .card:enabled").nth(number).tap()
    expect(page.get_by_role("status")).to_contain_text("share")
    expect(page.get_by_role("status")).to_be_in_viewport(ratio=1)


def test_a_double_tap_is_one_tap_and_a_reload_keeps_the_cards(open_page):
    page = open_page("/why")
    for picture in range(3):
        page.locator("#palette button").nth(picture).dblclick()
    expect(page.locator("#built img")).to_have_count(3)
    page.reload()
    expect(page.locator("#coach")).to_contain_text("Card 1 is done")


@pytest.mark.parametrize("given", ["text", "file", "text without scripts"])
def test_back_from_printing_shows_the_checked_deck(open_page, given):
    listing = "\n".join(", ".join("abcdefg"[id] for id in card) for card in projective_plane(2)[1:])
    page = open_page("/check", java_script_enabled=given != "text without scripts")
    if given == "file":
        file = {"name": "a.txt", "mimeType": "text/plain", "buffer": listing.encode()}
        page.locator("#file").set_input_files(file)
    else:
        page.locator("#text").fill(listing)
    page.get_by_role("button", name="Check the deck").click()
    page.get_by_role("button", name="Print the missing card").click()
    page.wait_for_url("**/decks/*")
    page.go_back()
    expect(page.locator(".missing li")).to_have_count(1)


def test_the_checker_keeps_its_text_and_findings_in_another_language(open_page):
    def switch_to(code):
        page.locator(".languages summary").click()
        page.locator(f".languages [lang={code}]").click()
        expect(page.locator("html")).to_have_attribute("lang", code)

    page = open_page("/check")
    page.locator("#text").fill("a, b\nb, c")
    switch_to("de")
    expect(page.locator("#text")).to_have_value("a, b\nb, c")
    page.locator("#text").fill("")
    page.locator("[name=example][value=lost]").click()
    expect(page.locator("#text")).to_have_value(re.compile("Ameise"))
    edited = page.locator("#text").input_value() + "\nnot checked yet"
    page.locator("#text").fill(edited)
    switch_to("en")
    for _ in range(2):
        expect(page.locator("#findings")).to_contain_text("What is missing")
        expect(page.locator("#text")).to_have_value(edited)
        expect(page.locator(".square .card:enabled")).to_have_count(9)
        expect(page.locator("#line-numbers")).to_contain_text("11")
        page.reload()
