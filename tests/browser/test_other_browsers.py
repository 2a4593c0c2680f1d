"""One short journey through the studio, in the browsers that are not Chromium."""

import pytest
import requests

from tests.browser.other_browsers import WebKit, firefox, webkit
from tests.support.pictures import write_blobs
from tests.support.processes import until

NAMES = "#tray .tile .name"
SETTLED = "#tray[aria-busy=false]"  # Until then, things move under a tap.


@pytest.fixture(params=[webkit, firefox])
def page(request, tmp_path):
    with request.param(tmp_path) as opened:
        yield opened


def make(page):
    """Gives the address of the deck's page, and what is in the deck."""
    page.tap("#make")
    pdf = page.wait_for("a", "Download PDF").get_property("href")
    deck = requests.get(pdf.removesuffix("pdf") + "json").json()
    return page.evaluate("return location.href"), [symbol["name"] for symbol in deck["symbols"]]


def test_a_deck_is_made_changed_after_back_and_deleted(page, server, tmp_path):
    pictures = write_blobs(tmp_path, 2)
    pictures[0].write_bytes(pictures[0].read_bytes() + bytes(1_500_000))  # It goes in two pieces.
    page.goto(server.url)
    page.wait_for("#studio.scripted")
    assert page.evaluate("return innerWidth") <= 450
    page.choose("#files", pictures)
    page.expect(NAMES, ["blob 0", "blob 1"])
    page.type("#words", "sun\nmoon")
    page.tap("[name=pack][value=animals]")
    page.wait_for("#count", "53 from “Animals”")
    page.wait_for(SETTLED)
    page.tap("#sizes button", "7 cards, with 3 from")
    page.expect("#count", ["4 of your own and 3 from “Animals” make 7 cards."])
    page.type("#title", "Ours")
    page.tap("[aria-label='Edit blob 1']:enabled")
    page.type("#editor-name", "Gran")
    page.tap("#editor button", "Done")
    page.wait_for(NAMES, "Gran")
    page.wait_for(SETTLED)
    page.evaluate("window.isTheSamePage = true")
    first, names = make(page)
    own = ["blob 0", "Gran", "sun", "moon"]
    assert names[:4] == own
    page.wait_for("h1", "Ours")

    page.back()
    page.wait_for("#changing")
    if isinstance(page, WebKit):  # It takes the page from its cache, where the others load it anew.
        assert page.evaluate("return window.isTheSamePage")
    page.expect("#title, #words", ["sun\nmoon", "Ours"], "value")
    page.expect(NAMES, own)
    page.expect("#tray .added img", names[4:], "alt")
    page.wait_for(SETTLED)
    page.tap("[aria-label='Remove Gran']")
    page.wait_for("#count", "3 of your own")
    page.tap("#undo-step")
    page.expect(NAMES, own)
    page.type("#title", "Ours again")
    second, names_again = make(page)
    assert second != first
    assert names_again == names

    page.tap("nav a", "My decks")
    page.expect(".my-decks h2", ["Ours again"], "innerText")
    page.tap(".my-decks a", "Delete")
    page.wait_for(".hint", "2 versions")
    page.tap("button", "Yes, delete it")
    page.wait_for("#deleted")
    assert [requests.get(each).status_code for each in (first, second)] == [404, 404]

    # One error is planted, to show that others would be heard of.
    page.evaluate("import('/static/dates.js').then(({ moment }) => setTimeout(moment))")
    errors = until(page.script_errors, "the planted error", 10)
    assert ["dates.js" in error for error in errors] == [True], errors
