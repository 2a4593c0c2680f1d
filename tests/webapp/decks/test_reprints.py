"""A reprint holds the very cards that were lost."""

import pytest
import requests

from generator.options.definition import as_ranges, card_numbers
from tests.support.processes import as_owner


@pytest.fixture
def post(server):
    """Sends a deck's form as its owner, and gives the answer or else the new version."""

    def posted(deck, path, **fields):
        address = f"{server.url}/decks/{deck['id']}/{path}"
        answer = requests.post(address, fields, headers=as_owner(deck), allow_redirects=False)
        if answer.status_code != 303:
            return answer
        made = deck | {"id": answer.headers["Location"].split("/")[-1].split("?")[0]}
        assert server.finished(made)["state"] == "done"
        return made

    return posted


def printed(server, deck):
    cards = server.file(deck, "deck.json").json()["cards"]
    return {card["number"]: card["symbols"] for card in cards if card["page"]}


def page_of(server, deck, path=""):
    return requests.get(f"{server.url}/decks/{deck['id']}{path}", headers=as_owner(deck)).text


def test_changed_cards_are_reprinted_as_they_were_changed(server, post):
    server.finished(first := server.submit(order=2))
    whole = post(first, "again", card=3)
    cards = printed(server, whole)
    assert cards[3] != printed(server, first)[3]
    reprint = post(whole, "reprint", card=[3, 4])
    assert printed(server, reprint) == {3: cards[3], 4: cards[4]}
    second = post(reprint, "reprint", card=7)
    assert printed(server, second) == {7: cards[7]}
    assert f"/decks/{whole['id']}/deck.pdf" in page_of(server, second, "/reprint")

    # The earlier whole deck no longer has this card.
    changed = post(reprint, "again", card=4)
    assert "Make the whole deck" in page_of(server, changed)
    again = post(changed, "reprint", whole="")
    assert printed(server, again) == cards | printed(server, changed)


def test_what_cannot_be_reprinted_is_refused(server, post):
    server.finished(deck := server.submit(order=1))
    nothing = post(deck, "reprint")
    assert nothing.status_code == 422 and 'role="alert">Tick the cards' in nothing.text
    assert [post(deck, "reprint", card=each).status_code for each in ("4", "x")] == [404, 404]
    assert post({"id": deck["id"]}, "reprint", card=1).status_code == 403


def test_numbers_are_written_as_they_are_read():
    assert as_ranges([9, 3, 7, 8, 3, 12]) == "3, 7-9, 12"
    assert card_numbers("3, 7-9, 12") == [3, 7, 8, 9, 12]
