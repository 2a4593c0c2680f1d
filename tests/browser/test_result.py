"""The result page, and the pages that are one tap further."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, deck_json, download, follow, press
from tests.support.pdfs import text_of
from tests.support.pictures import write_blobs
from webapp.common.owners import OWNER_COOKIE

CONTROLS = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter((each) => each.checkVisibility() && !each.closest("header nav")).length"""
PICTURES_SHOW = "all => all.length && all.every((each) => each.naturalWidth > 0)"
WORDS = "\n".join(f"word{letter * 2}" for letter in "abcdefghijklmnopq")
LONG_TITLE = "A very long title for the seventieth birthday of our gran"
KINDS = {
    "classic": {},
    "class sets": {"words": WORDS, "order": 2, "copies": 6, "backs": "duplex"},
    "shop": {"order": 1, "print_shop": "gamecrafter"},
    "cricut": {"order": 1, "cutter": "cricut", "backs": "duplex", "box": "tin"},
    "everything": {
        "words": WORDS,
        "order": 1,
        "cutter": "silhouette",
        "backs": "duplex",
        "box": "tin",
        "tabletop": True,
        "title": LONG_TITLE,
    },
}


@pytest.fixture
def open_deck(open_page, server):
    def opened(options, files=(), **settings):
        deck = server.submit(files, **options)
        assert server.finished(deck)["state"] == "done"
        page = open_page("/deleted", "phone", **settings)
        cookie = {"name": OWNER_COOKIE, "value": deck["token"], "url": server.url}
        page.context.add_cookies([cookie])
        page.goto(f"{server.url}/decks/{deck['id']}")
        return page

    return opened


def assert_short(page):
    assert page.evaluate(CONTROLS) <= 25
    assert page.evaluate("document.documentElement.scrollHeight") <= 4 * 740
    for name in "Share", "Delete now":
        assert page.get_by_role("button", name=name).bounding_box()["y"] < 1.2 * 740


def versions_made(page):
    sent = []
    page.on("request", lambda each: each.method == "POST" and sent.append(each.url))
    return lambda: sum(not url.endswith("/room") for url in sent)


def tap_twice(button):
    """The second comes while the answer to the first is on its way."""
    button.evaluate("(button) => { button.click(); setTimeout(() => button.click(), 20); }")


@pytest.mark.parametrize("kind", KINDS)
def test_the_result_page_is_short(open_deck, kind):
    page = open_deck(KINDS[kind])
    assert_short(page)
    assert page.locator(".game img").evaluate_all(PICTURES_SHOW)
    expect(page.locator(".game [src$='back.webp']")).to_have_count(int(kind != "classic"))
    follow(page, "See the checks")
    expect(page.locator(".key img").first).to_be_attached()
    assert bool(page.locator(".sheets img").count()) == (kind not in ("shop", "cricut"))


def test_many_warnings_are_folded_and_none_is_lost(open_deck, tmp_path):
    broken = [tmp_path / f"broken {number}.png" for number in range(12)]
    for number, path in enumerate(broken):
        path.write_bytes(b"no picture %d" % number)
    page = open_deck({"order": 2, "backs": "duplex"}, [*write_blobs(tmp_path, 7), *broken])
    assert_short(page)
    expect(page.locator(".warnings li").first).to_be_visible()
    page.get_by_text("more warnings").click()
    expect(page.locator(".warnings li:visible")).to_contain_text([each.name for each in broken])
    assert_accessible(page)


@pytest.mark.parametrize("scripts", [True, False])
def test_sharing(open_deck, scripts):
    allowed = ["clipboard-read", "clipboard-write"]
    page = open_deck({"order": 1}, java_script_enabled=scripts, permissions=allowed)
    address = page.url
    expect(page.locator("#address")).to_be_hidden()
    press(page, "Share")
    expect(page.locator("#address")).to_be_in_viewport()
    expect(page.locator("#address")).to_have_value(address)
    expect(page.locator("a.address:visible")).to_have_text(re.compile(r"/\?.*order=1"))
    if scripts:
        expect(page.locator("#shared")).to_have_text("Link copied")
        assert page.evaluate("navigator.clipboard.readText()") == address


@pytest.mark.parametrize("scripts", [True, False])
def test_lost_cards_are_picked_and_reprinted(open_deck, scripts):
    page = open_deck({"order": 3, "pack": "animals"}, java_script_enabled=scripts)
    address, whole = page.url, deck_json(page)
    follow(page, "Reprint lost cards")
    shown = page.locator(".cards li:visible")
    for number in 5, 11:
        one, other, *_ = (each["id"] for each in whole["cards"][number - 1]["symbols"])
        if scripts:
            press(page, whole["symbols"][one]["name"])
            expect(shown).to_have_count(4)
            press(page, whole["symbols"][other]["name"])
            expect(shown).to_have_count(1)
            expect(shown).to_be_in_viewport()
            press(page, "Find another card")
        else:
            page.get_by_alt_text(f"Card {number}:").click()
    if scripts:
        assert_accessible(page)
    press(page, "Reprint 2 cards" if scripts else "Reprint the ticked cards")
    expect(page.get_by_role("heading", name="A reprint of 2 cards")).to_be_visible()
    expect(page.locator(".reprinted li")).to_have_text(["5", "11"])
    assert "reprint of cards 5, 11" in text_of(download(page, "Download PDF"))
    printed = {each["number"]: each["symbols"] for each in deck_json(page)["cards"] if each["page"]}
    assert printed == {number: whole["cards"][number - 1]["symbols"] for number in (5, 11)}
    follow(page, "Back to the whole deck")
    expect(page).to_have_url(address)


def test_a_move_is_kept_only_on_request_and_only_once(open_deck):
    page = open_deck({"order": 2})
    made = versions_made(page)
    follow(page, "See and arrange the cards")
    assert_accessible(page)
    symbol, keep = page.locator(".symbol").first, page.locator("#keep")

    def move():
        follow(page, "Arrange card 2")
        expect(page.locator("#card")).to_have_attribute("aria-busy", "false")
        expect(keep).to_be_disabled()
        expect(keep).to_be_in_viewport(ratio=1)
        symbol.press("-")
        expect(keep).to_be_enabled()

    move()
    page.go_back()
    move()
    follow(page, "Cancel")
    expect(page.locator("#card-2:target")).to_be_in_viewport()
    move()
    tap_twice(keep)
    expect(page.locator("#card-2:target")).to_be_in_viewport()
    assert made() == 1
    tap_twice(page.get_by_role("button", name="Lay out again: card 7"))
    expect(page.locator("#card-7:target")).to_be_in_viewport()
    assert made() == 2
