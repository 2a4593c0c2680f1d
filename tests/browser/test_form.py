"""Editions, options and the preview, and the form without scripts."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    assert_accessible,
    controls_in_sight,
    counts,
    deck_json,
    download,
    finished,
    make,
    press,
    unfold,
)
from tests.support.pdfs import text_of
from tests.support.pictures import write_blobs
from tests.support.processes import Server


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_one_click_gives_a_verified_deck(open_page, screen):
    page = open_page(screen=screen)
    expect(page.get_by_text("deleted after 30 days")).to_be_visible()
    expect(page.locator(".shown img")).to_have_count(2)
    expect(page.locator("#tray img")).to_have_count(57)
    if screen == "phone":
        assert controls_in_sight(page) <= 20
        bar = page.locator(".side").bounding_box()["y"]
        for way in "#files", "#words", "[value=animals][name=pack]":
            assert sum(map(page.locator(way).bounding_box().get, ("y", "height"))) < bar
    assert_accessible(page)
    make(page)
    assert "sheet 10 of 10" in text_of(download(page, "Download PDF"))
    expect(page.get_by_text("1,596 pairs checked")).to_be_visible()
    assert_accessible(page)


def test_the_preview_follows_changes_and_shows_the_real_cards(open_page):
    page = open_page(screen="phone")
    summary, cards = page.locator("#summary"), page.locator(".shown img")
    expect(summary).to_contain_text("10 A4 sheets")
    page.get_by_label("Food").check()
    page.get_by_label("Deck size").select_option(label="Toddler: 7 cards of 3 (order 2)")
    expect(summary).to_contain_text("2 A4 sheets")
    small = cards.first.bounding_box()["width"]
    page.get_by_label("Enlarge the preview").tap()
    assert cards.first.bounding_box()["width"] > 2 * small
    press(page, "Show the match")
    shown = [set(card.get_attribute("alt").split(": ")[1].split(", ")) for card in cards.all()]
    (match,) = shown[0] & shown[1]
    expect(page.locator("#match")).to_have_text(f"Both cards show: {match}")
    expect(page.locator(".shown circle").first).to_be_visible()
    expect(summary).to_contain_text("2 A4 sheets")
    make(page)
    deck = deck_json(page)
    for card, previewed in zip(deck["cards"], shown, strict=False):
        assert {deck["symbols"][each["id"]]["name"] for each in card["symbols"]} == previewed


def test_the_preview_returns_with_the_connection(open_page):
    page = open_page()
    expect(page.locator("#summary")).to_contain_text("10 A4 sheets")
    page.context.set_offline(True)
    page.get_by_label("Deck size").select_option("2")
    expect(page.locator("#summary")).to_contain_text("connection is lost")
    page.context.set_offline(False)
    expect(page.locator("#summary")).to_contain_text("2 A4 sheets")


@pytest.mark.parametrize("scripts", [True, False])
def test_paper_follows_the_locale(open_page, scripts):
    for locale, paper in ("en-US", "letter"), ("de-DE", "a4"):
        page = open_page(locale=locale, java_script_enabled=scripts)
        expect(page.locator("#paper")).to_have_value(paper)


def test_a_link_holds_the_choices(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.get_by_label("Animals").check()
    page.get_by_label("Deck size").select_option("2")
    unfold(page)
    page.get_by_label("Title", exact=True).fill("Zoo & <b>co</b>")
    expect(page.locator("#tray")).to_have_attribute("aria-busy", "false")
    press(page, "Copy a link to these choices")
    expect(page.locator("#share")).to_have_text("Link copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    make(page)
    for link in copied, page.locator("a.address").get_attribute("href"):
        other = open_page(link)
        make(other)
        expect(other.locator("h1")).to_have_text("Zoo & <b>co</b>")
        assert deck_json(other)["cards"] == deck_json(page)["cards"]


def test_the_keyboard_is_enough(open_page, tmp_path):
    page = open_page()

    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    # Chromium starts reporting file choosers only a moment after the first listener is added.
    page.on("filechooser", lambda _: None)
    tab_to("#files")
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Space")
    chooser.value.set_files(write_blobs(tmp_path, 8))
    counts(page, 8)
    tab_to(".tile .remove")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Edit blob 1")).to_be_focused()
    page.keyboard.press("Enter")
    tab_to("#editor-name")
    page.keyboard.type("star\n")
    expect(page.get_by_label("Edit star")).to_be_focused()
    tab_to("#make")
    page.keyboard.press("Enter")
    finished(page)
    assert deck_json(page)["symbols"][0]["name"] == "star"


def test_the_other_pages_are_accessible(open_page):
    for path, heading in ("/docs", "The API"), ("/decks/nothing", "Nothing here"):
        page = open_page(path, "phone")
        expect(page.locator("h1")).to_have_text(heading)
        assert_accessible(page)


def test_a_missing_worker_is_announced(browser, tmp_path):
    with Server(tmp_path, "--no-worker") as idle, browser.new_context() as context:
        page = context.new_page()
        page.goto(idle.url)
        expect(page.get_by_text("No worker is running")).to_be_visible()
        press(page, "Make my deck")
        expect(page.locator("#stage")).to_contain_text("No worker is running")
        assert_accessible(page)


def test_without_javascript_a_form_that_is_asked_about_keeps_everything(open_page, tmp_path):
    page = open_page(java_script_enabled=False)
    page.locator("#files").set_input_files(write_blobs(tmp_path, 8))
    unfold(page)
    page.get_by_label("Title", exact=True).fill('Our "deck" <3')
    page.get_by_label("Deck size").select_option("2")
    page.get_by_label("Paper", exact=True).select_option("letter")
    press(page, "Make my deck")
    expect(page.get_by_role("alert")).to_contain_text("no room for these: blob 7")
    expect(page.get_by_label("Title", exact=True)).to_have_value('Our "deck" <3')
    expect(page.get_by_label("Paper", exact=True)).to_have_value("letter")
    press(page, "Yes, make it")
    finished(page)
    assert 'Our "deck" <3' in text_of(download(page, "Download PDF"))
    expect(page.get_by_text("Left over: blob 7.png")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_an_edition_and_two_pictures_make_one_deck(open_page, tmp_path, scripts):
    page = open_page(java_script_enabled=scripts)
    page.get_by_label("Animals", exact=True).check()
    page.locator("#files").set_input_files(write_blobs(tmp_path, 2))
    make(page)
    made = [each["name"] for each in deck_json(page)["symbols"]]
    assert (len(made), made[:3]) == (57, ["blob 0", "blob 1", "lion"])


def test_a_word_list_is_asked_what_a_class_needs(open_page):
    page = open_page(screen="phone")
    page.get_by_label("Words or emoji").fill("red\nsun\nbus")
    page.get_by_label("How many groups?").fill("3")
    size = page.get_by_label("Card size")
    expect(size).to_have_value("square")
    expect(page.locator("#font")).to_have_value("school")
    expect(page.locator("#summary")).to_contain_text("21 cards")
    size.select_option("gamecrafter square 70")
    expect(page.locator("#summary")).to_contain_text("to order from The Game Crafter")
    expect(size).to_have_value("gamecrafter square 70")
    page.get_by_title("Undo: Card size").click()
    expect(size).to_have_value("square")
    page.get_by_title("Redo: Card size").click()
    expect(page.locator("#size_mm")).to_have_value("70")
