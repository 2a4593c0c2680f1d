"""The lesson, the explorer, the checker and the API page in another language."""

import pytest
from playwright.sync_api import expect

from tests.browser.translation import NARROWEST, translation_faults
from tests.support.made_up_language import CODE, lengthened
from tests.support.pdfs import text_of

OUTSIDE_ITS_FIGURE = """all => all.filter((text) => {
  const [inner, outer] = [text, text.ownerSVGElement].map((each) => each.getBoundingClientRect());
  return inner.left < outer.left || inner.right > outer.right;
}).map((text) => text.textContent)"""


@pytest.fixture
def server(made_up_server):
    return made_up_server


def test_the_lesson_the_explorer_the_checker_and_the_api_page(open_page, server):
    deck = server.submit(order=2, cards=6, title="Zoo")
    page, faults = open_page("/why", "phone", CODE), set()
    page.set_viewport_size(NARROWEST)
    allowed = "Zoo OpenMoji Fluent Emoji MIT"

    def look():
        faults.update(translation_faults(page, allowed))

    def press(english):
        page.get_by_role("button", name=lengthened(english), exact=True).click()

    def tap(selector, *places):
        for place in places:
            page.locator(selector).nth(place).dispatch_event("click")
            look()

    # The made-up language has German's names for the pictures.
    names = page.locator("#palette img").evaluate_all("all => all.map((each) => each.alt)")
    assert names[0] == "Hund"
    allowed += " ".join(["", *names])
    tap("#palette button", 0, 1, 2, 0, 1, 3, 4)
    tap("#help", 0)
    assert page.locator("figure text").evaluate_all(OUTSIDE_ITS_FIGURE) == []
    assert page.locator(".sizes").evaluate(
        "it => it.offsetWidth <= it.previousElementSibling.offsetWidth"
    )

    assert server.finished(deck)["state"] == "done"
    page.goto(f"{server.url}/decks/{deck['id']}/explore")
    allowed += " ".join(["", *page.locator("#lit-symbol option").all_text_contents()[1:]])
    tap(".square .card:not(.absent):enabled", 0, 1)
    tap(".fano .card.absent", 0)
    tap(".fano .card:not(.absent)", 0)
    tap(".fano .symbol.lit", 0)
    tap("[data-move='1']", 0)

    page.goto(f"{server.url}/check")
    press("Check the deck")
    expect(page.get_by_role("alert")).to_be_visible()
    look()
    page.locator("#text").fill("ant, bee")
    press("Try a deck with a mistake")
    expect(page.locator("[name=keep_text]")).to_be_visible()
    look()
    press("Replace it")
    expect(page.locator(".problems")).to_contain_text("ķóáľľá")
    look()
    press("Try a deck with lost cards")
    tap(".square .symbol:enabled", 0)
    page.locator("main details").evaluate_all("all => all.forEach((each) => each.open = true)")
    look()
    expect(page.locator("[name=language]")).to_have_value(CODE)
    with page.expect_download() as poster:
        press("Download the poster")
    assert lengthened("My deck") in text_of(poster.value.path().read_bytes())

    page.goto(f"{server.url}/docs")
    allowed += " curl SERVICE TOKEN place"
    look()
    assert not faults, "\n".join(sorted(faults))
