"""An easy deck with a dedication, in a tin."""

from playwright.sync_api import expect

from tests.browser.steps import deck_json, make, unfold


def test_the_easy_preset_sets_its_fields_and_gives_way(open_page):
    page = open_page()
    unfold(page)
    size, turn = page.get_by_label("Card size"), page.locator("#rotation")
    size.select_option("easy")
    expect(turn).to_have_value("upright")
    size.select_option("travel")
    expect(turn).to_have_value("any")
    size.select_option("easy")
    page.get_by_label("Dedication").fill("For Mia,\nwith love")
    page.get_by_label("Box", exact=True).select_option("tin")
    turn.select_option("any")
    page.locator("#cover").fill("aple")
    expect(page.locator("#cover-fault")).to_contain_text("Did you mean “apple”?")
    page.locator("#cover").fill("apple")
    make(page)
    made = deck_json(page)
    wanted = {"size_mm": 115, "size_variation": "none", "rotation": "any", "box": "tin"}
    assert made["options"].items() >= (wanted | {"message": "For Mia,\nwith love"}).items()
    assert len(made["cards"]) == 13
