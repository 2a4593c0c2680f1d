import pytest
from playwright.sync_api import expect

from tests.browser.steps import add_words, deck_json, make, press, tile
from tests.support.libraries import write_library
from tests.support.processes import Server


@pytest.fixture
def server(tmp_path, library_folder):
    write_library(library_folder / "acorn.zip", ["horse", "chair", "push_,_to", "50%_#?"])
    with Server(tmp_path, library_dir=library_folder) as running:
        yield running


def test_any_picture_is_chosen_added_and_given_a_second_face(open_page):
    page = open_page("/?order=2", screen="phone")
    add_words(page, ["der Hund", "die Katze", "das Pferd", "das Haus", "die Sonne"])
    press(page, "Find pictures for my words")
    press(page, "Change the picture for das Haus")
    page.get_by_label("Search for another").fill("Stuh")
    page.locator("#picture-chooser .found button:has([src*='acorn/chair'])").click()

    press(page, "Add from the library")
    for query, art in ("50", "acorn/50"), ("table", "school/table"):
        page.locator("#emoji-query").fill(query)
        (image := page.locator(f"#emoji .found [src*='{art}']").first).click()
        expect(image).not_to_have_js_property("naturalWidth", 0)
    press(page, "Edit table")
    page.get_by_label("Matches with", exact=True).fill("Tisch")
    press(page, "Done")
    page.reload()
    expect(tile(page, "table").locator(".name")).to_have_text("table / Tisch")
    expect(tile(page, "table").locator(".faces img")).to_have_count(2)
    expect(tile(page, "das Pferd").locator(".picture img")).to_be_visible()
    make(page)
    art = {symbol["name"]: symbol["art"] for symbol in deck_json(page)["symbols"]}
    wanted = {"das Pferd": "acorn/horse", "das Haus": "acorn/chair", "table": "school/table"}
    assert art.items() >= wanted.items()
    assert "acorn/50%_#?" in art.values()
