"""No link, tab, reload or lost connection costs any work, and a deck stays one thing."""

import json
import time

import requests
from playwright.sync_api import expect

from tests.browser.steps import (
    ANIMALS,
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
from tests.support.processes import until


def new_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return tab


def test_back_makes_versions_and_the_front_page_a_new_deck(open_page, server, tmp_path):
    page, asked = open_page(screen="phone"), []
    page.on("request", lambda request: asked.append(request.url))
    (tmp_path / "pupils.txt").write_text("\n".join(ANIMALS))
    add(page, [tmp_path / "pupils.txt"])
    make(page)
    first = page.url
    page.go_back()
    press(page, "Edit owl")
    page.get_by_label("Word or emoji", exact=True).fill("Amelia")
    press(page, "Done")
    make(page)
    second = page.url
    assert not [url for url in asked if "owl" in url or "Amelia" in url]

    follow(page, "Studio")
    page.get_by_label("Words or emoji").fill("sun\nmoon")
    expect(page.locator("#add-words")).to_be_visible()
    follow(page, "My decks")  # before it is saved
    expect(page.locator(".my-decks .names")).to_have_text(["sun, moon", "cat, dog, hen, fox, …"])
    page.get_by_role("link", name="Delete").last.click()
    expect(page.get_by_text("2 versions")).to_be_visible()
    press(page, "Yes, delete it")
    follow(page, "Make another deck")
    assert [requests.get(each).status_code for each in (first, second)] == [404, 404]
    expect(in_tray(page)).to_have_count(0)
    follow(page, "Continue this deck")
    expect(in_tray(page)).to_have_text(["sun", "moon"])
    files = (path for path in server.data.rglob("*.json") if path.is_file())
    assert not [path for path in files if "Amelia" in path.read_text()]
    until(lambda: page.evaluate("JSON.stringify(localStorage)") == "{}", "the draft to be saved")
    follow(page, "My decks")
    expect(page.locator(".my-decks li")).to_have_count(1)
    assert_accessible(page)


def test_a_copy_is_a_deck_of_its_own_through_back(open_page):
    page = open_page("/?order=2")
    make(page)
    follow(page, "My decks")
    press(page, "Copy")
    expect(page.get_by_text("This is a copy")).to_be_visible()
    add_words(page, ["kiln"])
    make(page)
    page.go_back()
    counts(page, 1)
    follow(page, "My decks")
    expect(page.locator(".my-decks li")).to_have_count(2)


def test_a_second_tab_and_a_laptop_share_the_draft(open_page, tmp_path):
    page = open_page(screen="phone")
    add(page, write_blobs(tmp_path, 2))
    counts(page, 2)
    other = new_tab(page, page.url)
    press(page, "Remove blob 0")
    expect(in_tray(other)).to_have_text(["blob 1"])
    add_words(other, ["moon"])
    expect(in_tray(page)).to_have_text(["blob 1", "moon"])
    other.close()
    page.get_by_title("Undo: Remove blob 0").click()
    counts(page, 3)
    expect(page.locator("#kept-until")).to_contain_text("This deck is kept until")
    press(page, "Continue on another device")
    laptop = open_page(page.get_by_label("The private link").input_value())
    press(laptop, "Open the deck")
    counts(laptop, 3)
    make(laptop)
    assert names(deck_json(laptop))[:3] == ["blob 0", "blob 1", "moon"]


def test_a_lost_connection_or_a_reload_loses_no_picture(open_page, tmp_path):
    page, files = open_page(screen="phone"), write_blobs(tmp_path, 3)
    files[0].write_bytes(files[0].read_bytes() + bytes(2_500_000))
    offsets = []

    def every_other_piece(route):
        offsets.append(route.request.url.split("offset=")[1].split("&")[0])
        route.abort("internetdisconnected") if len(offsets) % 2 else route.continue_()

    page.route("**/studio/uploads?*", every_other_piece)
    add(page, files[:1])
    counts(page, 1)
    assert offsets == ["0", "0", "1000000", "1000000", "2000000", "2000000"]
    page.unroute_all()
    page.context.set_offline(True)
    page.get_by_label("Title", exact=True).fill("Ours")
    press(page, "Make my deck")
    expect(page.locator("#refusal")).to_contain_text("connection is lost")
    add(page, files[1:2])
    expect(tile(page, "blob 1")).to_contain_text("Waiting for the connection")
    page.context.set_offline(False)
    counts(page, 2)

    page.route("**/studio/uploads?*", lambda _: None)
    add(page, files[2:])
    page.reload()
    page.unroute_all()
    expect(tile(page, "blob 2")).to_contain_text("has not arrived")
    press(page, "Make my deck")
    expect(page.locator("#doubts")).to_contain_text("1 file could not be used: blob 2.png")
    assert_accessible(page)
    press(page, "Back to the list")
    add(page, files[2:])
    make(page)
    assert names(deck_json(page))[:3] == ["blob 0", "blob 1", "blob 2"]
    expect(page.locator("h1")).to_have_text("Ours")


def test_what_is_chosen_before_the_script_has_come_is_kept(open_page, tmp_path):
    page, held, path = open_page("/why"), [], tmp_path / "list.txt"
    path.write_text("cat\ndog\nhen\n")
    page.route("**/main.js*", lambda route: held.append(route))
    with page.expect_request("**/main.js*"):
        page.get_by_role("link", name="Studio").click(no_wait_after=True)
    add(page, [path])
    page.get_by_label("Food").check()
    page.get_by_label("Deck size").select_option("3")
    held[0].continue_()
    expect(page.locator("#count")).to_have_text("3 of your own and 10 from “Food” make 13 cards.")


def test_lists_keep_their_edits_and_their_own_notices(open_page, tmp_path):
    page, path = open_page(), tmp_path / "secret list.csv"
    path.write_text("cat,gato\ndog,perro\nhen,gallina\n")
    add(page, [path])
    press(page, "Remove dog")
    press(page, "Edit hen / gallina")
    page.get_by_label("Matches with", exact=True).fill("la gallina")
    press(page, "Done")
    page.get_by_label("Words or emoji").fill("\n".join(f"{n}\t{n}s\t{n}let" for n in ANIMALS))
    expect(page.locator(".list-reading")).to_contain_text(["secret list.csv", "Which should go"])
    page.get_by_text("How secret list.csv was read").click()
    page.get_by_label("Split at").first.select_option("none")
    expect(in_tray(page)).to_have_text(["cat,gato", "hen / la gallina"])
    page.get_by_label("Words or emoji").fill("")
    expect(page.locator(".list-reading")).to_have_count(1)


def test_a_draft_that_an_earlier_release_kept_in_the_browser_is_offered(open_page):
    page = open_page("/why")
    items = [{"id": word, "faces": [word], "list": "a", "row": "1.0"} for word in ANIMALS]
    draft = {"id": "x", "items": items, "options": {"title": "Old", "pack": "classic", "words": ""}}
    draft["at"] = 1000 * time.time()
    page.evaluate("(draft) => localStorage['onematch-draft-x'] = draft", json.dumps(draft))
    follow(page, "Studio")
    follow(page, "Continue this deck")
    press(page, "Make my deck")
    finished(page)
    expect(page.locator("h1")).to_have_text("Old")
    assert names(deck_json(page)) == ANIMALS
