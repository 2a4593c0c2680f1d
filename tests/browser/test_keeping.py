"""Nothing is lost; a deck can be changed, saved, deleted and reopened, but only by its owner."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    ANIMALS,
    add,
    add_words,
    assert_accessible,
    counts,
    deck_json,
    download,
    follow,
    make,
    names,
    open_editor,
    press,
    write_photos,
)
from tests.support.pdfs import page_pixels, unlike_share
from tests.support.pictures import write_blobs


def test_nothing_is_lost(open_page, tmp_path):
    page = open_page()

    def all_is_there():
        counts(page, 7)
        expect(page.get_by_label("Edit granny")).to_be_enabled()
        expect(page.get_by_label("Title", exact=True)).to_have_value("Ours")

    add(page, write_photos(tmp_path, 5))
    add_words(page, ANIMALS[:2])
    page.get_by_label("Title", exact=True).fill("Ours")
    open_editor(page, "photo 0")
    page.keyboard.press("+")
    page.get_by_label("Name", exact=True).fill("granny")
    press(page, "Done")
    all_is_there()
    page.reload()
    all_is_there()

    page.get_by_text("More options").click()
    page.locator("#size_mm").fill("5")
    press(page, "Make my deck")
    expect(page.locator("#refusal")).to_contain_text("Width (mm): ")
    expect(page.locator("#size_mm")).to_have_attribute("aria-invalid", "true")
    assert_accessible(page)
    page.locator("#size_mm").fill("")
    expect(page.locator("#refusal")).to_be_hidden()
    all_is_there()
    make(page)
    first = deck_json(page)
    assert names(first)[0] == "granny"

    page.go_back()
    all_is_there()
    page.go_forward()
    page.evaluate("sessionStorage.clear(), localStorage.clear()")
    page.get_by_role("link", name="Edit this deck").click()
    all_is_there()
    make(page)
    assert deck_json(page) == first


def test_without_javascript_a_broken_file_is_asked_about(open_page, tmp_path):
    files = write_blobs(tmp_path, 7)
    files[0].write_bytes(b"\x89PNG\r\n\x1a\n broken")
    page = open_page(java_script_enabled=False)
    add(page, files)
    press(page, "Make my deck")
    expect(page.get_by_role("alert")).to_contain_text("blob 0.png")
    expect(page.locator("[name=keep]")).to_have_count(7)


@pytest.mark.parametrize("scripts", [True, False])
def test_one_card_or_all_are_laid_out_again(open_page, scripts):
    page = open_page("/?order=3", "phone", java_script_enabled=scripts)
    make(page)
    address, first = page.url, deck_json(page)["cards"]
    follow(page, "See and arrange the cards")
    press(page, "Lay out again: card 12")
    expect(page).to_have_url(re.compile("#card-12$"))
    expect(page.locator("#card-12")).to_be_in_viewport()
    second = deck_json(page)["cards"]
    assert not page.url.startswith(address)
    assert [a["number"] for a, b in zip(first, second, strict=True) if a != b] == [12]
    with page.expect_navigation():
        press(page, "Shuffle the whole deck")
    assert all(a != b for a, b in zip(second, deck_json(page)["cards"], strict=True))
    follow(page, "Back to the deck")
    expect(page.get_by_text("78 pairs checked")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_save_delete_reopen(open_page, tmp_path, scripts):
    page = open_page(java_script_enabled=scripts)
    *photos, back = write_photos(tmp_path, 5)
    add(page, photos)
    page.get_by_label("Words or emoji").fill("cat,gato\ndog,perro\nhen,gallina")
    if not scripts:
        page.get_by_text("More options").click()
    page.get_by_label("Title", exact=True).fill("Keepsake")
    page.get_by_label("Backs", exact=True).select_option("duplex")
    page.locator("#back-file").set_input_files(back)
    make(page)
    address, first, pdf = page.url, deck_json(page), download(page, "Download PDF")
    saved = tmp_path / "deck.onematch"
    saved.write_bytes(download(page, "Saved deck"))
    press(page, "Delete now")
    press(page, "Yes, delete it")
    expect(page.locator("h1")).to_have_text("Deleted")
    if scripts:
        assert_accessible(page)
    assert page.request.get(address).status == 404
    assert page.reload().ok
    expect(page.locator("h1")).to_have_text("Deleted")
    assert page.url.endswith("/deleted")
    page.get_by_role("link", name="Make another deck").click()
    expect(page.locator(".tile")).to_have_count(0)
    add(page, saved)
    if not scripts:
        press(page, "Make my deck")
    expect(page.get_by_label("Title", exact=True)).to_have_value("Keepsake")
    make(page)
    again, pdf_again = deck_json(page), download(page, "Download PDF")
    assert (again["cards"], names(again)) == (first["cards"], names(first))
    for side in 1, 2:
        assert unlike_share(page_pixels(pdf, side), page_pixels(pdf_again, side)) < 0.001


def test_a_stranger_can_look_but_not_change(open_page):
    page = open_page("/?order=1")
    make(page)
    stranger = open_page(page.url)
    assert download(stranger, "Download PDF").startswith(b"%PDF")
    expect(stranger.get_by_role("button")).to_have_text(["Share"])
    for action in "delete", "again", "cards/1", "cards/1/room", "next":
        assert stranger.request.post(f"{page.url}/{action}").status == 403
    assert stranger.goto(f"{page.url}/edit").status == 403
    expect(stranger.get_by_text("Only the browser that made this deck")).to_be_visible()
    assert page.reload().status == 200
