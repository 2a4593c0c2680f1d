"""The service opens a saved deck whole, and keeps a deck whose pack is gone."""

import requests

from generator import DeckSpec, build
from tests.support.pictures import photo
from tests.support.processes import Server, as_owner

GARDEN = 'title = "Allotment"\n[pictures]\n1F337 = "tulip"\n1F40C = "snail"\n1F41D = "bee"\n'


def test_saved_options_count_in_the_checks_of_new_ones(server, tmp_path):
    files = saved, back = tmp_path / "deck.onematch", tmp_path / "back.png"
    saved.write_bytes(build(DeckSpec(order=1, backs="duplex")).read("deck.onematch"))
    photo(1).save(back)
    assert server.finished(server.submit(files, back_picture="back.png"))["state"] == "done"
    refused = server.finished(server.submit([saved], height_mm=90))
    assert "Only rectangles" in refused["error"]["detail"]
    assert requests.post(f"{server.api}/decks", json={"height_mm": 90}).status_code == 422


def test_a_deck_whose_pack_is_gone_is_shown_played_and_laid_out_again(tmp_path):
    (pack := tmp_path / "garden.toml").write_text(GARDEN)
    with Server(tmp_path, library_dir=tmp_path) as server:
        assert "Allotment" in requests.get(server.url).text
        deck = server.submit(pack="garden")
        assert server.finished(deck)["state"] == "done"
        pack.write_text("broken")
        front = requests.get(server.url)
        assert front.ok and "Allotment" not in front.text
        pack.unlink()
        before = server.file(deck, "deck.json").json()
        for page in "", "/play", "/explore":
            assert "Allotment" in requests.get(f"{server.url}/decks/{deck['id']}{page}").text
        room = requests.post(f"{server.api}/rooms", json={"deck": deck["id"], "name": "A"})
        assert len(room.json()["code"]) == 7
        for change, cards in ({"card": 2}, [2]), ({}, [1, 2, 3]):
            address = f"{server.url}/decks/{deck['id']}/again"
            page = requests.post(address, change, headers=as_owner(deck), allow_redirects=False)
            deck |= {"id": page.headers["Location"].split("/")[2].partition("?")[0]}
            assert server.finished(deck)["state"] == "done"
            after = server.file(deck, "deck.json").json()
            pairs = zip(before["cards"], after["cards"], strict=True)
            assert [old["number"] for old, new in pairs if old != new] == cards
            assert (after["symbols"], after["options"]["title"]) == (before["symbols"], "Allotment")


def test_a_size_that_a_shop_does_not_sell_is_refused_at_once(server):
    asked = {"print_shop": "gamecrafter", "size_mm": 70}
    answer = requests.post(f"{server.api}/decks", json=asked)
    assert answer.status_code == 422 and "no card of this size" in answer.text
