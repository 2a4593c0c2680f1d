import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from generator.service_api import word_svg
from tests.browser.steps import (
    add,
    add_words,
    assert_accessible,
    deck_json,
    download,
    make,
    press,
    tile,
)

WORDS = ["der Hund", "die Katze", "der Tisch", "die Maus", "das Haus", "die Sonne", "<b>Ei</b> x"]


def test_the_tray_follows_the_font(open_page):
    page = open_page("/?order=2&font=school")
    add_words(page, WORDS)
    for font in "school", "playful":
        page.get_by_label("Font", exact=True).select_option(font, force=True)
        drawn = "data:image/svg+xml," + quote(word_svg(WORDS[0], 0, font), safe="!'()*")
        expect(tile(page, WORDS[0]).locator(".faces img")).to_have_attribute("src", drawn)


def test_pictures_are_found_changed_and_kept(open_page):
    page = open_page("/?order=2", screen="phone")
    add_words(page, WORDS)
    press(page, "Find pictures for my words")
    expect(page.locator("#about-pictures")).to_contain_text("German, and pictures found for 6 of 7")

    press(page, "Change the picture for der Hund")
    press(page, "Pudel")
    press(page, "Change the picture for die Maus")
    press(page, "No picture")
    press(page, "Change the picture for der Tisch")
    page.get_by_label("Search for another").fill("Stühle")
    expect(page.get_by_role("button", name="Stuhl", exact=True)).to_be_visible()
    assert_accessible(page)
    press(page, "Stuhl")

    def choices_are_shown():
        for word, emoji in ("der Hund", "🐩"), ("der Tisch", "🪑"):
            drawn = "data:image/svg+xml," + quote(word_svg(emoji, 0), safe="!'()*")
            expect(tile(page, word).locator(".picture img")).to_have_attribute("src", drawn)
        expect(page.get_by_label("Choose a picture for die Maus")).to_be_visible()

    choices_are_shown()
    page.reload()
    choices_are_shown()
    assert_accessible(page)
    make(page)
    report = page.request.get(page.url.replace("/decks/", "/api/v1/decks/") + "/report.json").json()
    [bare] = (check for check in report["checks"] if check["code"] == "not_illustrated")
    assert len(bare["symbols"]) == 1
    page.evaluate("sessionStorage.clear(); localStorage.clear()")
    page.get_by_role("link", name="Edit this deck").click()
    choices_are_shown()


def saved_and_added_again(open_page, folder, lines, illustrate):
    """An empty studio that was given the saved deck, and the first deck's PDF."""
    page = open_page("/?order=2")
    add_words(page, lines)
    if illustrate:
        press(page, "Find pictures for my words")
        expect(page.locator("#about-pictures")).to_contain_text("7 of 7")
    make(page)
    pdf, saved = download(page, "Download PDF"), folder / "deck.onematch"
    saved.write_bytes(download(page, "Saved deck"))
    page = open_page()
    add(page, saved)
    expect(page.locator(".tile .open:enabled")).to_have_count(7)
    return page, pdf


@pytest.mark.parametrize("sides", [1, 2])
def test_a_saved_deck_shows_and_keeps_its_words_pictures(open_page, tmp_path, sides):
    german = "Hund", "Katze", "Stuhl", "Pferd", "Haus", "Sonne", "Apfel"
    english = "dog", "cat", "chair", "horse", "house", "sun", "apple"
    lines = [" = ".join(pair[:sides]) for pair in zip(german, english, strict=True)]
    page, pdf = saved_and_added_again(open_page, tmp_path, lines, illustrate=True)
    expect(page.locator(".faces.illustrated img")).to_have_count(7 * (sides + 1))
    expect(page.locator("#give-pictures")).to_be_hidden()
    assert_accessible(page)
    make(page)
    assert download(page, "Download PDF") == pdf

    page.get_by_role("link", name="Edit this deck").click()
    page.get_by_role("button", name="Edit Hund").click()
    expect(page.get_by_label("Matches with", exact=True)).to_have_value("dog" * (sides - 1))
    page.get_by_label("Matches with", exact=True).fill("perro")
    press(page, "Done")
    expect(page.get_by_label("Change the picture for Hund")).to_be_visible()
    make(page)
    [dog] = (each for each in deck_json(page)["symbols"] if each["name"] == "Hund")
    assert (dog["texts"], dog["art"]) == (["Hund", "perro", None], "openmoji/1F415")


def test_a_saved_second_face_that_is_a_picture_is_not_shown_as_its_name(open_page, tmp_path):
    lines = [f"{word},{emoji}" for word, emoji in zip(WORDS, "🐕🐈🪑🐁🏠🌞🥚", strict=True)]
    page, _ = saved_and_added_again(open_page, tmp_path, lines, illustrate=False)
    second = tile(page, "der Hund").locator(".faces img").nth(1)
    expect(second).to_have_attribute("src", re.compile("%23F4AA41", re.IGNORECASE))  # its fur
