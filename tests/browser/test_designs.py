"""A design is chosen from samples, and the deck's own back and box follow."""

from playwright.sync_api import expect

from tests.browser.steps import unfold


def test_a_sample_sets_the_design_and_the_pictures_follow(open_page):
    page = open_page("/?order=2&back_color=%235134d6")
    unfold(page)
    back, box = page.get_by_alt_text("The back of a card"), page.get_by_alt_text("The box")
    page.locator("#look").scroll_into_view_if_needed()
    expect(box).to_be_visible(timeout=30_000)
    before = back.get_attribute("src"), box.get_attribute("src")

    sample = page.locator("#designs").get_by_role("button", name="Spooky")
    sample.click()
    expect(sample).to_have_attribute("aria-pressed", "true")
    expect(sample.locator("img")).to_have_js_property("naturalWidth", 150)
    expect(page.locator("#back_design")).to_have_value("spooky")
    expect(page.locator("#back_color")).to_have_value("")
    for picture, earlier in zip((back, box), before, strict=True):
        expect(picture).not_to_have_attribute("src", earlier, timeout=30_000)

    page.locator("#back_color-picker").fill("#008080")
    page.locator("#back_design").select_option("stars")
    expect(page.locator("#back_color")).to_have_value("#008080")
