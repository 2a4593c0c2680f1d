"""The studio and a deck's pages in another language, and the language on paper."""

import pytest
from babel.dates import get_month_names
from playwright.sync_api import expect

from generator.i18n import language_codes, own_name
from tests.browser.steps import add, in_tray
from tests.browser.translation import NARROWEST, translation_faults
from tests.support.made_up_language import CODE, lengthened
from tests.support.pictures import write_blobs

TYPED = "blob sol luna perro gallina zorro"
# Names that no catalogue holds. The made-up language has German's names for the library.
NAMES = "OpenMoji Fluent Emoji MIT Katze cat Apfel"


@pytest.fixture
def server(made_up_server):
    return made_up_server


def press(page, english):
    page.get_by_role("button", name=lengthened(english), exact=True).click()


def unfold(page):
    page.locator("main details").evaluate_all("all => all.forEach((each) => each.open = true)")


def switch_to(page, code):
    page.locator(".languages summary").click()
    page.locator(f".languages [lang={code}]").click()
    expect(page.locator("html")).to_have_attribute("lang", code)


def test_the_studio_and_a_deck_in_a_longer_language(open_page, tmp_path):
    page, faults = open_page("/?order=2&backs=duplex", "phone", CODE), set()
    page.set_viewport_size(NARROWEST)
    paper, summary = page.locator("#language"), page.locator("#summary")
    languages = page.locator("#names_language option").all_text_contents()[1:]
    months = get_month_names(locale="de").values()
    allowed = " ".join([TYPED, NAMES, *months, *languages, *map(own_name, language_codes())])

    def look():
        faults.update(translation_faults(page, allowed))

    def names_found(where):
        return " ".join(page.locator(f"{where} img").evaluate_all("all => all.map(i => i.alt)"))

    expect(paper).to_have_value(CODE)
    expect(page.locator(".shown img")).to_have_count(2)
    add(page, write_blobs(tmp_path, 1))
    expect(page.locator("#tray .faces img")).to_have_count(1)
    page.locator("#words").fill("sol,perro,gallina\nzorro,luna,sol\nluna,sol,perro\ngallina\nzorro")
    page.locator(".list-reading select").select_option("none", force=True)
    press(page, "Add these words")
    expect(page.locator("#words")).to_have_value("")
    press(page, "Find pictures for my words")
    press(page, "Add from the library")
    page.locator("#emoji-query").fill("Katze")
    page.locator("#emoji").get_by_role("button", name="Katze", exact=True).first.click()
    expect(page.locator(".shown img[alt*=sol]").first).to_be_visible()
    allowed += f" {names_found('#emoji')}"
    look()
    unfold(page)
    page.locator("#gap_mm").fill("99,5")
    expect(page.locator(".remedy")).to_be_visible()
    look()
    page.locator("#gap_mm").fill("1,5")
    expect(summary).not_to_have_class("trouble")
    page.locator(".tile .open").first.click()
    expect(page.locator("#crop-hint")).to_contain_text(lengthened("Drag to move"))
    look()
    press(page, "Mark what to cut out")
    look()
    press(page, "Swap from the library")
    expect(page.locator("#swapper .found img").first).to_be_visible()
    allowed += f" {names_found('#swapper')}"
    look()
    press(page, "Cancel")

    # The draft survives a switch. A language that nobody chose follows it, and a choice stays.
    tray = in_tray(page).all_inner_texts()
    switch_to(page, "en")
    expect(paper).to_have_value("en")
    expect(in_tray(page)).to_have_count(len(tray))
    expect(page.locator("#gap_mm")).to_have_value("1,5")
    expect(page.locator(".list-reading")).not_to_contain_text("ŏ")
    unfold(page)
    paper.select_option("fr")
    paper.select_option("en")
    switch_to(page, CODE)
    expect(in_tray(page)).to_have_count(len(tray))
    expect(paper).to_have_value("en")
    assert "language=en" in page.locator("#test-sheet").get_attribute("href")

    building = {"state": "running", "stage": "layout", "progress": 0.5}
    page.route("**/api/v1/decks/*", lambda route: route.fulfill(json=building))
    press(page, "Make my deck")
    expect(page.locator("#job progress")).to_have_attribute("value", "0.5")
    look()
    page.unroute_all()
    expect(page.get_by_role("link", name=lengthened("Download PDF"))).to_be_visible()
    deck = page.url
    unfold(page)
    allowed += " " + page.locator("h1").text_content()
    page.locator("#share button").click()
    look()
    for name in "checks", "reprint", "cards":
        page.goto(f"{deck}/{name}")
        unfold(page)
        allowed += " " + " ".join(page.locator(".key bdi, .symbols bdi").all_text_contents())
        look()
    page.locator(".by-hand").first.click()
    expect(page.locator("#card")).to_be_visible()
    look()
    page.goto(f"{deck}/edit")
    expect(in_tray(page).first).to_be_visible()
    expect(paper).to_have_value("en")
    page.goto(f"{deck}/delete")
    look()
    press(page, "Yes, delete it")
    expect(page.locator("[data-erased]")).to_be_visible()
    look()
    assert not faults, "\n".join(sorted(faults))
