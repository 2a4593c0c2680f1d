"""Anything can be changed by hand, and the rest stays."""

import pytest
from playwright.sync_api import expect

from generator import DeckSpec, build
from tests.browser.steps import (
    add,
    add_words,
    assert_accessible,
    counts,
    deck_json,
    finished,
    follow,
    in_tray,
    make,
    names,
    press,
    tile,
)
from tests.support.pictures import write_blobs


def changed_cards(one, other):
    return [a["number"] for a, b in zip(one["cards"], other["cards"], strict=True) if a != b]


def test_a_pack_is_opened_mixed_ordered_and_swapped(open_page, tmp_path):
    page = open_page("/?order=2&pack=numbers")
    press(page, "Change the edition’s symbols")
    expect(in_tray(page)).to_have_text(list("1234567"))
    page.get_by_label("Remove 2", exact=True).dblclick()
    expect(in_tray(page)).to_have_text(list("1345678"))
    add_words(page, ["hippopotamus", "yak"])
    counts(page, 2)
    add(page, write_blobs(tmp_path, 1))
    counts(page, 3)
    tile(page, "blob 0").drag_to(tile(page, "hippopotamus"))
    page.get_by_label("Edit hippopotamus", exact=True).press("Shift+ArrowRight")
    expect(in_tray(page)).to_have_text(["blob 0", "yak", "hippopotamus", *"1345"])
    page.get_by_title("Undo: Move hippopotamus").click()
    order = ["blob 0", "hippopotamus", "yak", *"1345"]
    make(page)
    first = deck_json(page)
    assert names(first) == order

    page.get_by_role("link", name="Edit this deck").click()
    expect(in_tray(page)).to_have_text(order[:3])
    press(page, "Edit hippopotamus")
    press(page, "Swap from the library")
    page.locator("#swapper").get_by_label("Or look through").select_option("animals")
    assert_accessible(page)
    page.locator("#swapper").get_by_role("button", name="frog", exact=True).click()
    page.get_by_text("More options").click()
    page.get_by_label("Card numbers", exact=True).check()
    expect(page.locator("#anew")).to_be_visible()
    page.get_by_text("More options").click()
    press(page, "Reset Card numbers")
    expect(page.locator("#anew")).to_be_hidden()
    make(page)
    second = deck_json(page)
    assert names(second)[1] == "frog" and len(changed_cards(first, second)) == 3


def touches(page, *ways):
    """Each way is where a finger starts and ends."""
    screen = page.context.new_cdp_session(page)
    for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchEnd", None):
        at = [] if share is None else [start + share * (end - start) for start, end in ways]
        points = [{"x": point.real, "y": point.imag, "id": n} for n, point in enumerate(at)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def middle(locator):
    box = locator.bounding_box()
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_an_upright_picture_is_turned_only_a_little(open_page, tmp_path):
    symbols = ["school/on", "school/under", "school/behind"]
    saved = tmp_path / "deck.onematch"
    saved.write_bytes(build(DeckSpec(symbols=symbols, order=1)).read(saved.name))
    page = open_page()
    add(page, saved)
    expect(page.locator(".tile")).to_have_count(3)
    make(page)
    follow(page, "See and arrange the cards")
    follow(page, "Arrange card 1")
    expect(page.get_by_text("turns only a little")).to_be_visible()
    page.wait_for_selector("#card[aria-busy]")
    # All in one go, so that the limit is the page's own and not the server's.
    turn_right = """(symbol) => {
        symbol.focus();
        for (let n = 0; n < 5; n++) document.querySelector('[data-key="]"]').click();
        return symbol.getAttribute("transform");
    }"""
    assert "rotate(15)" in page.locator(".symbol").first.evaluate(turn_right)


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_a_card_is_arranged_kept_and_undone(open_page, screen):
    page = open_page("/?order=2&pack=food", screen)
    make(page)
    first = deck_json(page)
    was = first["cards"][2]["symbols"][0]
    follow(page, "See and arrange the cards")
    follow(page, "Arrange card 3")
    symbol, card = page.locator(".symbol").first, page.locator("#card")
    start, centre = middle(symbol), middle(card)

    def settled():
        expect(card).to_have_attribute("aria-busy", "false")
        expect(page.locator("#keep")).to_be_enabled()

    if screen == "phone":
        touches(page, (start, centre))
        settled()
        touches(page, (centre - 30, centre - 15j), (centre + 30, centre + 15j))
    else:
        page.mouse.move(start.real, start.imag)
        page.mouse.down()
        page.mouse.move(centre.real, centre.imag, steps=3)
        page.mouse.up()
        settled()
        for key in ["]"] * 9 + ["-"] * 9:
            page.keyboard.press(key)
    settled()
    shown = symbol.get_attribute("transform")
    page.context.set_offline(True)
    press(page, "Larger")
    expect(page.locator("#said")).to_contain_text("connection is lost")
    page.context.set_offline(False)
    press(page, "Larger")
    settled()
    press(page, "Undo")
    expect(symbol).to_have_attribute("transform", shown)
    page.reload()
    expect(symbol).to_have_attribute("transform", shown)
    assert_accessible(page)
    press(page, "Keep this card")
    second = deck_json(page)
    expect(page.locator("#card-3:target")).to_be_in_viewport()
    now = second["cards"][2]["symbols"][0]
    assert changed_cards(first, second) == [3] and abs(complex(now["x_mm"], now["y_mm"])) < 12
    assert now["diameter_mm"] == pytest.approx(was["diameter_mm"] / 2, rel=0.1)
    assert (now["angle_deg"] - was["angle_deg"]) % 360 == pytest.approx(90, abs=3)
    if screen == "phone":
        page.get_by_role("link", name="Undo: back to the version before").click()
    else:
        page.get_by_role("link", name="Arrange card 3").click()
        press(page, "Back to automatic")
    assert deck_json(page)["cards"] == first["cards"]


def test_an_impossible_size_is_mended_with_one_tap(open_page):
    page = open_page("/?order=2&backs=fold&size_mm=180", "phone")
    press(page, "Make my deck")
    expect(page.locator("#size_mm")).to_be_focused()
    expect(page.locator("#size_mm-fault")).to_contain_text("The largest that fits A4 is")
    page.locator(".remedy").click()
    expect(page.locator("#summary")).to_contain_text("7 cards on")
    expect(page.locator("#refusal")).to_be_hidden()
    page.get_by_label("Title", exact=True).press("Enter")
    page.get_by_label("Backs", exact=True).select_option("duplex")
    add_words(page, ["one"])
    counts(page, 1)
    page.get_by_title("Undo: Words or emoji").click()
    expect(in_tray(page)).to_have_count(0)
    press(page, "Make my deck")
    finished(page)
    steps = ["A4", "100%", "test sheet first", "long edge", "Cut along", "like the deck"]
    expect(page.locator("#printing li")).to_contain_text(steps)
