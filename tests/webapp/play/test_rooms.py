"""Rooms over HTTP: in one process without Redis, and across two with it."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice

import pytest
import requests

from tests.support.jobs import OWNER, finished_deck
from tests.support.processes import Redis, Server, until
from tests.support.rooms import Player
from webapp.play.rules import FREEZE_SECONDS


class Site:
    def __init__(self, servers):
        self.servers, self.api, self.data = servers, servers[0].api, servers[0].data
        self.deck = finished_deck(self.data, pack="numbers", order=5)
        self.small_deck = finished_deck(self.data, pack="numbers", order=3)

    def seat(self, count, deck=None):
        """The host, then guests who come in through each process in turn."""
        host = Player.hosting(self.api, deck or self.deck)
        doors = islice(cycle(self.servers), 1, count)
        return [host, *(Player.joining(door.api, host.code) for door in doors)]


@pytest.fixture(scope="module", params=["memory", "redis"])
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rooms")
    with ExitStack() as stack:
        on_redis = request.param == "redis"
        settings = {"redis_url": stack.enter_context(Redis(folder)).url} if on_redis else {}
        servers = [Server(folder, "--no-worker", **settings) for _ in range(1 + on_redis)]
        yield Site(list(map(stack.enter_context, servers)))
        assert not any("Traceback" in server.log.read_text() for server in servers)


def together(*calls):
    gate = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: (gate.wait(), call())[1], calls))


def lists_in(value):
    if isinstance(value, list):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from lists_in(inner)


def test_of_racing_right_claims_exactly_one_is_a_hit(site):
    players = site.seat(8)
    view, hits = players[0].deal(cards_each="even"), 0
    while view["state"] == "playing":
        racers = [
            player for player, seen in zip(players, view["players"], strict=True) if seen["cards"]
        ]
        claims = [(player, player.right_claim()) for player in racers] * 2
        results = together(*(lambda p=p, c=c: p.claim(**c) for p, c in claims))
        assert sorted(results) == ["hit"] + ["stale"] * (len(claims) - 1)
        view, hits = players[0].view(), hits + 1
        assert view["last_hit"]["player"] == claims[results.index("hit")][0].id
        assert view["round"] == hits + 1
        if view["state"] == "playing":
            assert sum(seen["cards"] for seen in view["players"]) == 8 * 3 - hits
    assert sorted(seen["place"] for seen in view["players"]) == list(range(1, 9))


@pytest.mark.parametrize("game", ["magpie", "delivery"])
def test_each_card_of_the_stack_goes_to_one_of_the_racers(site, game):
    players = site.seat(8, site.small_deck)
    view = players[0].deal(game=game)
    assert (view["rules"], view["stack"]) == (game, 5)
    for hits in range(1, 6):
        claims = [(player, player.right_claim()) for player in players] * 2
        results = together(*(lambda p=p, c=c: p.claim(**c) for p, c in claims))
        assert sorted(results) == ["hit"] + ["stale"] * 15
        view = players[0].view()
        assert view["last_hit"]["player"] == claims[results.index("hit")][0].id
        assert sum(seen["cards"] for seen in view["players"]) == 8 + hits
    counts = [each["cards_left"] for each in view["ranking"]]
    assert (view["state"], counts) == ("over", sorted(counts, reverse=game == "magpie"))
    assert "magpie" in players[0].send("POST", "/start", game="Magpie").json()["detail"]
    assert players[0].deal()["rules"] == "sweep"


def test_racing_joins_fill_the_seats_and_no_more(site):
    [host] = site.seat(1)
    doors = [
        f"{server.api}/rooms/{host.code}/players" for server in islice(cycle(site.servers), 16)
    ]
    answers = together(*(lambda d=d: requests.post(d, json={"name": "Sam"}) for d in doors))
    assert sorted(answer.status_code for answer in answers) == [201] * 7 + [409] * 9
    assert len({seen["name"] for seen in host.view()["players"]}) == 8


def test_everyone_is_pushed_each_hit_with_printed_cards_and_only_their_own(site):
    listing = requests.get(f"{site.api}/decks/{site.deck}/deck.json").json()
    printed = [card["symbols"] for card in listing["cards"]]
    players = site.seat(3)
    streams = [player.follow() for player in players]
    players[0].deal(cards_each=5)
    for number, scorer in enumerate(islice(cycle(players), 7), 1):
        views = [next(view for view in stream if view["round"] == number) for stream in streams]
        assert views == [player.view() for player in players]
        assert len({frozenset(view["hand"]["symbols"]) for view in views}) == 3
        for view in views:
            center, hand = view["center"], view["hand"]
            assert center["layout"] in printed and hand["layout"] in printed
            lists = [*center.values(), *hand.values(), [], view["players"], [], []]
            assert list(lists_in(view)) == lists
            assert site.deck not in str(view)
        assert scorer.claim() == "hit"


def test_a_miss_holds_up_only_the_one_who_missed_and_not_for_long(site):
    host, guest = site.seat(2)
    host.deal()
    right, start = guest.right_claim(), time.time()
    assert guest.claim(round=1, symbol=right["symbol"] + 1) == "miss"
    assert host.view()["frozen_ms"] == 0
    assert until(lambda: guest.claim(**right).replace("frozen", ""), "the thaw") == "hit"
    assert time.time() - start >= FREEZE_SECONDS


def test_the_host_leaves_and_the_next_player_takes_over(site):
    host, second, third = site.seat(3)
    stream = host.follow()
    host.deal()
    assert third.send("DELETE", f"/players/{host.id}").status_code == 403
    assert host.send("DELETE", f"/players/{host.id}").status_code == 204
    assert list(stream)[-1] == "ended"
    assert (third.claim(), host.send("GET").status_code) == ("hit", 403)
    assert [seen["host"] for seen in second.view()["players"]] == [True, False]


def test_a_room_ends_with_its_deck_which_its_players_cannot_touch(site):
    deck = finished_deck(site.data, pack="numbers", order=2)
    host, guest = site.seat(2, deck)
    stream, url = guest.follow(), site.servers[0].url
    for player in host, guest:
        assert (
            requests.delete(f"{site.api}/decks/{deck}", headers=player.headers).status_code == 403
        )
        assert requests.get(f"{url}/decks/{deck}/edit", headers=player.headers).status_code == 403
    requests.delete(f"{site.api}/decks/{deck}", headers={"Authorization": f"Bearer {OWNER}"})
    assert list(stream) == ["ended"]
    assert host.send("GET").status_code == 404
    assert requests.get(f"{url}/play/{host.code}/art.json", headers=host.headers).status_code == 404


def test_one_seat_cannot_hoard_connections(site):
    host, guest = site.seat(2)
    oldest, *others = (guest.follow() for _ in range(4))
    assert list(oldest) == []
    host.deal()
    assert [next(stream)["round"] for stream in others] == [1, 1, 1]
