"""Choosing among the editions: by a typed word, from the folded ones, and by a link."""

from playwright.sync_api import expect

from generator.library.packs import bundled_packs
from tests.browser.steps import assert_accessible


def shown(page):
    return page.locator(".pack-choice:visible")


def test_a_typed_word_finds_an_edition_which_then_stays_in_sight(open_page):
    page = open_page(screen="phone")
    query, farm = page.get_by_label("Find an edition"), page.get_by_label("Farm", exact=True)
    page.get_by_text("More editions").click()
    query.fill("qqzx")
    expect(page.get_by_text("No edition has that.")).to_be_visible()
    query.fill("Bauernhof")
    found = page.locator("#more-editions .pack-choice:visible").first
    expect(found).to_have_text("Farm")
    expect(found.locator("img")).to_have_count(3)
    assert_accessible(page)
    farm.dblclick()
    expect(page.locator("#count")).to_have_text("31 symbols from “Farm” make 31 cards.")
    expect(shown(page)).to_have_count(6)
    expect(farm).to_be_visible()
    page.reload()  # The draft names it.
    expect(farm).to_be_checked()
    expect(farm).to_be_visible()


def test_without_scripts_a_link_shows_its_edition_and_all_can_be_chosen(open_page):
    page = open_page("/?pack=easter", java_script_enabled=False)
    expect(shown(page)).to_have_count(6)
    expect(shown(page).get_by_label("Easter")).to_be_checked()
    expect(page.get_by_label("Find an edition")).to_be_hidden()
    page.get_by_text("More editions").click()
    assert shown(page).count() == len(bundled_packs())
    page.get_by_label("Hanukkah").check()
