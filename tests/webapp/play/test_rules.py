import random
from dataclasses import replace

import pytest

from generator.plane.construct import projective_plane
from webapp.play import rules
from webapp.play.rules import Room
from webapp.play.view import Placed, view

CARDS = [
    {s: Placed(id=s, x_mm=0, y_mm=0, diameter_mm=9, angle_deg=0, face=0) for s in line}
    for line in projective_plane(7)
]
LATER, MUCH_LATER = rules.AWAY_SECONDS + 1, rules.GONE_SECONDS + 1


def room_of(players, deck_size=57):
    room = Room("BCDF", "the-deck", deck_size)
    for number in range(players):
        room = rules.join(room, f"Player {number}", f"key-{number}", 0)
    return room


def dealt(players, wanted=5, deck_size=57, seed=0, game="sweep"):
    room = room_of(players, deck_size)
    shuffled = random.Random(seed).sample(range(deck_size), deck_size)
    return rules.deal(room, room.players[0], wanted, shuffled, 0, game)


def match(room, seat):
    [symbol] = CARDS[room.players[seat].pile[0]].keys() & CARDS[room.center].keys()
    return symbol


def claim(room, seat, symbol=None, now=0, in_round=None):
    symbol = match(room, seat) if symbol is None else symbol
    return rules.claim(room, room.players[seat], in_round or room.round, symbol, CARDS, now)


def emptied(room, seat):
    while room.players[seat].pile:
        room, _ = claim(room, seat)
    return room


@pytest.mark.parametrize(
    ("deck_size", "players", "wanted", "each"),
    [
        (57, 2, 5, 5),
        (57, 4, 12, 12),
        (57, 5, 12, 11),
        (57, 8, 8, 7),
        (57, 3, "even", 18),
        (13, 4, 5, 3),
        (7, 6, 8, 1),
        (3, 2, "even", 1),
    ],
)
def test_piles_are_equal_and_as_large_as_the_deck_allows(deck_size, players, wanted, each):
    room = dealt(players, wanted, deck_size)
    assert [len(player.pile) for player in room.players] == [each] * players
    in_play = {room.center, *(card for player in room.players for card in player.pile)}
    assert len(in_play) == players * each + 1


@pytest.mark.parametrize(("deck_size", "seats"), [(57, 8), (7, 6), (3, 2)])
def test_a_room_seats_eight_or_as_many_as_get_a_card(deck_size, seats):
    with pytest.raises(rules.RoomFull):
        rules.join(room_of(seats, deck_size), "Late", "late", 0)


def test_namesakes_are_numbered():
    room = room_of(0)
    for key, name in enumerate(["Sam", "sam", "Sam"]):
        room = rules.join(room, name, str(key), 0)
    assert [player.name for player in room.players] == ["Sam", "sam 2", "Sam 3"]


def test_only_the_host_deals_and_only_between_games_of_two_or_more():
    for room, seat, refusal in (
        (room_of(2), 1, rules.MayNotDeal),
        (room_of(1), 0, rules.Alone),
        (dealt(2), 0, rules.UnderWay),
    ):
        with pytest.raises(refusal):
            rules.deal(room, room.players[seat], 5, range(57), 0)


def test_a_hit_makes_your_card_the_centre_and_later_claims_stale():
    before = dealt(2)
    room, result = claim(before, 1)
    assert (result, room.center, room.round) == ("hit", before.players[1].pile[0], 2)
    assert room.players[1].pile == before.players[1].pile[1:]
    for late in match(before, 0), -1:
        assert claim(room, 0, late, in_round=1) == (room, "stale")


@pytest.mark.parametrize("only_on", ["hand", "centre", "neither"])
def test_a_miss_freezes_that_player_for_a_moment(only_on):
    room = dealt(2)
    hand, centre = CARDS[room.players[0].pile[0]].keys(), CARDS[room.center].keys()
    wrong = min({"hand": hand - centre, "centre": centre - hand, "neither": {999}}[only_on])
    room, result = claim(room, 0, wrong, now=10)
    assert result == "miss"
    assert claim(room, 0, now=11) == (room, "frozen")
    assert claim(room, 1, now=11)[1] == "hit"
    assert claim(room, 0, now=10 + rules.FREEZE_SECONDS)[1] == "hit"


def test_the_rest_play_on_for_places_and_a_rematch_starts_afresh():
    room = emptied(dealt(3), 2)
    assert (room.state, claim(room, 2, 0)[1]) == ("playing", "stale")
    room = emptied(room, 0)
    assert (room.state, [each.id for each in room.ranking]) == ("over", [3, 1, 2])
    again = rules.deal(room, room.players[0], 8, range(57), 0)
    assert (again.state, again.ranking, again.last_hit) == ("playing", (), None)
    assert claim(again, 0, in_round=1)[1] == claim(again, 0, in_round=room.round)[1] == "stale"


def test_the_game_goes_on_without_the_host_and_a_winner_who_leaves_has_still_won():
    room = emptied(dealt(3), 0)
    room = rules.remove(room, room.players[0], 1, 0)
    assert (room.state, rules.host(room, 0).id) == ("playing", 2)
    for seat, rival in (1, 2), (0, 3):
        with pytest.raises(rules.MayNotRemove):
            rules.remove(room, room.players[seat], rival, 0)
    room = rules.remove(room, room.players[1], 3, 0)
    assert (room.state, [each.id for each in room.ranking]) == ("over", [1, 2])


def test_an_absent_host_is_passed_over_until_they_return():
    room = rules.mark_seen(dealt(3), ["key-2"], LATER)
    assert rules.host(room, LATER).id == 3
    assert rules.host(rules.mark_seen(room, ["key-0"], LATER), LATER).id == 1


def test_a_newcomer_cannot_take_over_from_those_who_are_briefly_away():
    lobby = rules.join(room_of(1), "New", "new", LATER)
    assert rules.host(lobby, LATER).id == 1
    assert rules.host(rules.mark_seen(lobby, ["new"], MUCH_LATER), MUCH_LATER).id == 2

    game = rules.join(dealt(2), "New", "new", LATER)
    with pytest.raises(rules.UnderWay):
        rules.deal(game, game.players[2], 5, range(57), LATER)
    with pytest.raises(rules.MayNotRemove):
        rules.remove(game, game.players[2], 1, LATER)
    game = rules.mark_seen(game, ["new"], MUCH_LATER)
    assert rules.deal(game, game.players[2], 5, range(57), MUCH_LATER).game == 2
    assert len(rules.remove(game, game.players[2], 1, MUCH_LATER).players) == 2


def test_a_game_that_only_absent_players_could_finish_may_be_dealt_again():
    room = rules.mark_seen(emptied(dealt(3), 1), ["key-1"], LATER)
    assert rules.deal(room, room.players[1], 5, range(57), LATER).game == 2


def test_a_latecomer_watches_and_is_dealt_into_the_next_game():
    room = rules.join(dealt(2), "Late", "late", 0)
    assert claim(room, 2, 0) == (room, "stale")
    room = emptied(room, 0)
    assert [each.id for each in room.ranking] == [1, 2]
    assert len(rules.deal(room, room.players[0], 5, range(57), 0).players[2].pile) == 5


@pytest.mark.parametrize("seed", range(12))
def test_in_any_game_all_get_a_place_and_no_view_depends_on_a_hidden_card(seed):
    rng = random.Random(seed)
    room, now = dealt(rng.randint(2, 8), rng.choice(rules.PILE_CHOICES), seed=seed), 0.0
    while room.state == "playing":
        seat = rng.choice([seat for seat, player in enumerate(room.players) if player.pile])
        now += rng.random()
        room, _ = claim(room, seat, rng.choice([None, None, rng.randrange(57)]), now)
        you = rng.choice(room.players)
        # Swap every secret for another: the other piles, your own below its top, keys, the deck.
        players = tuple(
            replace(
                p, key="", pile=p.pile[: p is you] + tuple((c + 1) % 57 for c in p.pile[p is you :])
            )
            for p in room.players
        )
        twin = replace(room, deck="another", players=players)
        assert view(room, you, CARDS, now) == view(twin, players[you.id - 1], CARDS, now)
    assert sorted(each.id for each in room.ranking) == [player.id for player in room.players]


def delivered(room, seat, to, names_the_rival=True):
    rival = room.players[to].id if names_the_rival else None
    return rules.claim(room, room.players[seat], room.round, match(room, to), CARDS, 0, rival)


@pytest.mark.parametrize("game", ["magpie", "delivery"])
@pytest.mark.parametrize(("players", "deck_size"), [(2, 3), (2, 57), (5, 13), (6, 7), (8, 57)])
def test_the_stack_is_played_out_card_by_card_and_the_piles_are_counted(game, players, deck_size):
    rng, room = random.Random(players), dealt(players, deck_size=deck_size, game=game)
    assert [len(player.pile) for player in room.players] == [1] * players
    for left in range(deck_size - players, 0, -1):
        seat, other = rng.sample(range(players), 2)
        seen = view(room, room.players[seat], CARDS, 0)
        assert (seen.state, seen.stack, seen.rules) == ("playing", left, game)
        assert len(seen.rivals) == (players - 1 if game == "delivery" else 0)
        buried = tuple(replace(p, pile=(p.pile[0], *[0] * len(p.pile[1:]))) for p in room.players)
        twin = replace(room, players=buried, under_center=(0,) * (left - 1))
        assert view(twin, buried[seat], CARDS, 0) == seen

        piles, gainer = [p.pile for p in room.players], seat if game == "magpie" else other
        piles[gainer] = (room.center, *piles[gainer])
        room, result = claim(room, seat) if game == "magpie" else delivered(room, seat, other)
        assert (result, [p.pile for p in room.players]) == ("hit", piles)
    assert sorted(card for pile in piles for card in pile) == list(range(deck_size))
    seen = view(room, room.players[0], CARDS, 0)
    assert (seen.state, seen.under_way, seen.center.symbols) == ("over", False, [])
    sign = 1 if game == "magpie" else -1
    for player in seen.players:
        assert player.place == 1 + sum(sign * (len(pile) - player.cards) > 0 for pile in piles)
    assert claim(room, 0, 0) == (room, "stale")
    assert not rules.remove(room, room.players[0], 2, 0).departures[0].mid_game
    assert rules.deal(room, room.players[0], 5, range(deck_size), 0).under_center == ()


def test_a_delivery_needs_a_rivals_card_and_goes_to_the_one_who_was_meant():
    first, second, third, center = [n for n, card in enumerate(CARDS) if 0 in card][:4]
    other = next(n for n, card in enumerate(CARDS) if 0 not in card)
    room = room_of(4)
    shuffled = list(dict.fromkeys([center, other, first, second, third, *range(57)]))
    room = rules.deal(room, room.players[0], 5, shuffled, 0, "delivery")
    assert claim(room, 0)[1] == "miss"  # with one's own card
    assert rules.claim(room, room.players[1], 1, 0, CARDS, 0, rival=1)[1] == "miss"
    assert delivered(room, 0, 3)[0].last_hit.rival == 4
    players = list(room.players)
    players[1] = replace(players[1], pile=(first, 56))
    assert delivered(replace(room, players=tuple(players)), 0, 1, False)[0].last_hit.rival == 3
    for nobody in 1, 0, 5:
        with pytest.raises(rules.NoSuchRival):
            rules.claim(room, room.players[0], 1, 0, CARDS, 0, nobody)
    left = rules.remove(room, room.players[3], 4, 0)
    assert rules.claim(left, left.players[0], 1, 0, CARDS, 0, rival=4) == (left, "stale")


def test_two_matches_must_be_on_one_rivals_card():
    cards = [{1, 2, 3, 4}, {1, 4, 8, 9}, {1, 2, 5, 6}, {3, 4, 5, 7}, {2, 3, 7, 8}]
    room = room_of(3, 5)
    room, results = rules.deal(room, room.players[0], 5, range(5), 0, "delivery"), []
    for symbol in 1, 3, 3, 4:
        room, result = rules.claim(room, room.players[0], 1, symbol, cards, 0)
        results.append(result)
    assert results == ["half", "half", "half", "hit"]
    assert room.last_hit == rules.Hit(1, player=1, symbol=4, other_symbol=3, rival=3)


@pytest.mark.parametrize("game", ["magpie", "delivery"])
def test_a_watcher_gets_no_card_and_the_last_one_left_wins(game):
    room = rules.join(dealt(2, game=game), "Late", "late", 0)
    assert claim(room, 2, match(room, 0)) == (room, "stale")
    assert 3 not in [rival.id for rival in view(room, room.players[0], CARDS, 0).rivals]
    room = rules.remove(room, room.players[0], 1, 0)
    assert (room.state, rules.places(room)) == ("over", {2: 1})
