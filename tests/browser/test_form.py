import pytest
from playwright.sync_api import expect

from tests.support.pdfs import text_of
from tests.support.pictures import write_blobs


def make(page):
    page.get_by_role("button", name="Make my deck").click()


def downloaded_pdf(page):
    link = page.get_by_role("link", name="Download PDF")
    expect(link).to_be_visible()
    with page.expect_download() as download:
        link.click()
    return download.value.path().read_bytes()


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_one_click_gives_a_verified_deck(open_page, screen):
    page = open_page(screen=screen)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    make(page)
    assert "sheet 10 of 10" in text_of(downloaded_pdf(page))
    expect(page.get_by_text("1,596 pairs checked")).to_be_visible()
    expect(page.locator(".cards img")).to_have_count(57)
    assert page.locator(".pair img").first.evaluate("image => image.naturalWidth") > 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_without_javascript_a_rejected_form_keeps_everything(open_page, tmp_path):
    page = open_page(java_script_enabled=False)
    page.locator("#files").set_input_files(write_blobs(tmp_path, 8))
    page.get_by_label("Title").fill('Mia\'s "deck" <3')
    page.get_by_label("Deck size").select_option("3")
    page.get_by_label("Paper", exact=True).select_option("letter")
    make(page)
    expect(page.get_by_role("alert")).to_contain_text("you have 8; this deck needs 13")
    expect(page.get_by_label("Title")).to_have_value('Mia\'s "deck" <3')
    expect(page.get_by_label("Paper", exact=True)).to_have_value("letter")
    page.get_by_label("Deck size").select_option("2")
    make(page)
    assert 'Mia\'s "deck" <3' in text_of(downloaded_pdf(page))
    expect(page.get_by_text("Left over: blob 7.png")).to_be_visible()


def test_a_failed_build_leads_back_to_the_uploads(open_page, tmp_path):
    files = write_blobs(tmp_path, 7)
    files[0].write_bytes(b"\x89PNG\r\n\x1a\n broken")
    page = open_page(java_script_enabled=False)
    page.locator("#files").set_input_files(files)
    page.get_by_label("Deck size").select_option("2")
    make(page)
    expect(page.get_by_role("alert")).to_contain_text("blob 0.png")
    page.get_by_role("link", name="Back to my choices").click()
    expect(page.locator("[name=keep]")).to_have_count(7)
