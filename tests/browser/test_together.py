import requests
from playwright.sync_api import expect

from tests.browser.playing import enter, match, no_match, ready, symbols, tap
from tests.browser.steps import assert_accessible, press
from tests.support.jobs import OWNER, finished_deck
from tests.support.processes import Server, until
from tests.support.rooms import Player

MARKUP = "<img src=x onerror=alert(1)>"
# Notes how long each highlight stays on this screen, and what it shows.
WATCH_HIGHLIGHTS = """() => {
  window.highlights = [];
  let current = null;
  new MutationObserver(() => {
    const symbol = document.querySelector("#center .match")?.dataset.symbol;
    if (symbol && !current) current = [Number(symbol), performance.now()];
    if (!symbol && current) {
      highlights.push([current[0], performance.now() - current[1]]);
      current = null;
    }
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def score(page, others=()):
    shared = match(page)
    for other in others:
        ready(other)
    mine = page.locator("#scores .you b")
    before = mine.inner_text()
    tap(page, shared)
    expect(mine).not_to_have_text(before)
    return shared


def test_a_whole_game_between_three_browsers(open_page, server):
    deck = finished_deck(server.data, pack="food", order=3, cards=10, title="Snacks")
    ann = open_page(f"/decks/{deck}/play")
    enter(ann, "Ann", "Open a room")
    expect(ann.get_by_role("button", name="Deal the cards")).to_be_disabled()
    bo = open_page(ann.get_by_label("Invitation link").input_value(), "phone")
    assert_accessible(bo)
    enter(bo, MARKUP, "Join")
    cy = open_page("/play", "phone")
    cy.get_by_label("Room code").fill(ann.locator("#code").inner_text().lower())
    press(cy, "Join")
    enter(cy, "Cy", "Join")
    everyone = ann, bo, cy
    for page in everyone:
        expect(page.locator("#players .name")).to_have_text(["Ann", MARKUP, "Cy"])
        page.evaluate(WATCH_HIGHLIGHTS)
    assert_accessible(ann)
    expect(bo.locator("#deal")).to_be_hidden()
    expect(ann.get_by_label("5", exact=True)).to_be_disabled()
    expect(ann.get_by_label("3 Even split")).to_be_checked()
    press(ann, "Deal the cards")

    # A miss freezes one player. A hit shows on every screen, and its card becomes the centre.
    tap(cy, no_match(cy))
    expect(cy.locator("#call")).to_contain_text("Frozen")
    ready(bo)
    held = symbols(bo, "hand")
    shared = score(bo, [ann])
    for page in everyone:
        page.wait_for_selector("#center .card:not(.won)")
        expect(page.locator("#scores b")).to_have_text(["3", "2", "3"])
        ready(page)
        [[shown, milliseconds]] = page.evaluate("highlights")
        assert (shown, symbols(page, "center")) == (shared, held)
        assert milliseconds > 850
    assert len({frozenset(symbols(page, "hand")) for page in everyone}) == 3
    assert_accessible(bo)

    # A reload, and a connection that drops while the game moves on.
    held = symbols(bo, "hand")
    bo.reload()
    ready(bo)
    assert symbols(bo, "hand") == held
    cy.context.set_offline(True)
    expect(cy.locator("#offline")).to_be_visible()
    score(bo)
    cy.context.set_offline(False)
    expect(cy.locator("#scores b")).to_have_text(["3", "1", "3"])
    expect(cy.locator("#offline")).to_be_hidden()

    score(bo)
    expect(bo.locator("#hand")).to_contain_text("You win!")
    expect(cy.locator("#scores b")).to_have_text(["3", "1st", "3"])
    for _ in range(3):
        score(cy)
    for page in everyone:
        expect(page.locator("#lobby")).to_be_visible()
        expect(page.locator("#players .name")).to_have_text([MARKUP, "Cy", "Ann"])
    expect(ann.locator("#headline")).to_contain_text(MARKUP)

    # A rematch, which goes on when the host leaves, and ends with its deck.
    press(ann, "Rematch")
    ready(ann)
    answer(ann, is_yes=True)
    press(ann, "Leave")
    score(cy)
    expect(bo.locator("#scores b")).to_have_text(["3", "2"])
    requests.delete(f"{server.api}/decks/{deck}", headers={"Authorization": f"Bearer {OWNER}"})
    for page in bo, cy:
        expect(page.locator("#why")).to_contain_text("its deck was deleted")
        expect(page.get_by_text("Join this room again")).to_be_hidden()


def test_a_host_goes_back_and_returns_to_deal_special_delivery_and_magpie(open_page, server):
    deck = finished_deck(server.data, pack="food", order=2)
    ann = open_page(f"/decks/{deck}/play", "phone")
    enter(ann, "Ann", "Open a room")
    code = ann.locator("#code").inner_text()
    bo, cy, _ = (Player.joining(server.api, code, name) for name in ("Bo", "Cy", "Di"))
    ann.go_back()
    expect(ann.get_by_role("link", name="Back to the room")).to_be_in_viewport()
    ann.get_by_role("link", name="Back to the room").click()
    ann.get_by_role("radio", name="Special Delivery").check()
    expect(ann.get_by_text("Cards each")).to_be_hidden()
    press(ann, "Deal the cards")

    ready(ann)
    assert set(symbols(ann, "hand")) == set(bo.view()["hand"]["symbols"])
    press(ann, "Cy: 1 card")
    assert set(symbols(ann, "hand")) == set(cy.view()["hand"]["symbols"])
    assert_accessible(ann)
    tap(ann, match(ann))
    expect(ann.get_by_role("button", name="Di: 1 card")).to_have_attribute("aria-pressed", "true")
    assert [player["cards"] for player in bo.view()["players"]] == [1, 1, 2, 1]
    assert [bo.claim(**bo.right_claim(), rival=1) for _ in range(2)] == ["hit", "hit"]
    expect(ann.locator("#headline")).to_have_text("It is a tie!")
    expect(ann.locator("#players .rank")).to_have_text(["1st", "1st", "3rd", "4th"])

    ann.get_by_role("radio", name="Magpie").check()
    press(ann, "Rematch")
    ready(ann)
    taken = set(symbols(ann, "center"))
    score(ann)
    ready(ann)
    assert set(symbols(ann, "hand")) == taken
    expect(ann.locator("#center .tag")).to_contain_text("2 left")


def test_on_a_private_service_the_invitation_and_the_password_are_enough(browser, tmp_path):
    deck = finished_deck(tmp_path / "data", pack="numbers", order=2)
    password = {"username": "guest", "password": "sesame"}
    with (
        Server(tmp_path, "--no-worker", api_token="sesame") as private,
        browser.new_context(http_credentials=password) as context,
    ):
        fields, token = {"deck": deck, "name": "Ann"}, {"X-API-Token": "sesame"}
        seat = requests.post(f"{private.api}/rooms", fields, headers=token).json()
        page = context.new_page()
        page.goto(seat["link"])
        enter(page, "Bo", "Join")
        Player(private.api, seat).send("DELETE", "/players/2")
        expect(page.locator("#why")).to_contain_text("removed you")
        forged = requests.get(private.url, cookies={"onematch_pass": "0" * 64})
        assert forged.status_code == 401


def answer(page, is_yes):
    page.once("dialog", lambda dialog: dialog.accept() if is_yes else dialog.dismiss())


def test_a_wrong_code_a_second_tab_and_being_removed(open_page, server):
    host = Player.hosting(server.api, finished_deck(server.data, pack="numbers", order=2))
    page = open_page("/play/AAAA")
    expect(page.get_by_role("alert")).to_contain_text("no room with that code")
    expect(page.get_by_label("Your name")).to_be_hidden()

    page.get_by_label("Room code").fill(host.code)
    press(page, "Join")
    enter(page, "Bo", "Join")
    expect(page.locator("#another")).to_be_hidden()  # It would leave a seat with nobody in it.
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(tab.locator("#players .you .name")).to_have_text("Bo")
    press(tab, "Join as someone else")
    enter(tab, "Cy", "Join")
    page.reload()
    expect(page.locator("#players .you .name")).to_have_text("Bo")

    host.send("DELETE", "/players/2")
    expect(tab.locator("#news")).to_contain_text("The host has removed")
    expect(page.locator("#why")).to_contain_text("removed you")
    expect(tab.locator("#players .name")).to_have_text(["Ann", "Cy"])


def test_renaming_removing_and_leaving_with_no_connection(open_page, server):
    deck = finished_deck(server.data, pack="numbers", order=2)
    page = open_page(f"/decks/{deck}/play", "phone")
    enter(page, "Ann", "Open a room")
    press(page, "Change my name")
    page.get_by_label("New name").fill("Annie")
    press(page, "Save")
    expect(page.locator("#players .who")).to_have_text(["Annie you, host"])

    code = page.locator("#code").inner_text()
    bo = Player.joining(server.api, code)
    answer(page, is_yes=False)
    press(page, "Remove Bo")
    cy = Player.joining(server.api, code, "Cy")
    expect(page.locator("#players .name")).to_have_text(["Annie", "Bo", "Cy"])
    expect(page.get_by_label("Remove Bo")).to_be_focused()

    press(page, "Deal the cards")
    ready(page)
    Player.joining(server.api, code, "Di").send("DELETE", "/players/4")
    expect(page.locator("#news")).to_have_text("\u2068Di\u2069 has left.")
    for player in bo, cy:
        player.send("DELETE", f"/players/{player.id}")
    expect(page.locator("#why-won")).to_contain_text("gone, you were the last one in the game.")
    answer(page, is_yes=False)
    press(page, "Leave the room")

    watcher = Player.joining(server.api, code, "Ed")
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(tab.locator("#players .you .name")).to_have_text("Annie")
    page.context.set_offline(True)
    answer(page, is_yes=True)
    press(page, "Leave the room")
    expect(page.locator("#why")).to_contain_text("when your connection is back")
    expect(tab.locator("#why")).to_have_text("You have left this room in another tab.")
    expect(tab.get_by_text("Join this room again")).to_be_visible()
    page.close()
    assert len(watcher.view()["players"]) == 2
    tab.context.set_offline(False)
    tab.reload()
    until(lambda: len(watcher.view()["players"]) == 1, "the seat to be given up")
