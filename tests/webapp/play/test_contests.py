"""The rules of the game for a whole class, and of the race against the computer."""

import random
from itertools import combinations, pairwise, product

import pytest

from generator.plane.construct import projective_plane
from tests.support.node import run_js

CLASS = "./webapp/play/static/class-rules.js"
COMPUTER = "./webapp/play/static/computer-rules.js"
SEEDED = "let seed = 7; const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;"
TWO_MATCHES = [[(square + card) % 11 for square in (1, 3, 4, 5, 9)] for card in range(11)]
# The corners of a cube are the cards, and its 14 planes of four corners the symbols.
_PLANES = [four for four in combinations(range(8), 4) if four[0] ^ four[1] == four[2] ^ four[3]]
AMONG_THREE = [[id for id, four in enumerate(_PLANES) if card in four] for card in range(8)]


def deck_of(hands, among=2, has_words=True, piles=False):
    rng = random.Random(1)
    pile = [1 + (2 * index >= len(hands)) if piles else None for index in range(len(hands))]
    cards = [
        [{"id": id, "face": pile[index] - 1 if piles else rng.randrange(2)} for id in hand]
        for index, hand in enumerate(hands)
    ]
    return {"cards": cards, "piles": pile, "among": among, "hasWords": has_words}


def two_laps(deck):
    """Each turn's cards, by their symbols, and the matches that it claims."""
    script = f"""async (rules, deck) => {{
      const {{ layoutsOf }} = await import("./webapp/play/static/dealing.js");
      {SEEDED}
      let game = rules.begin(deck, 2, random);
      const laps = [[], []];
      for (; game.laps < 3; game = rules.next(rules.give(game, 0, 1), deck, random)) {{
        const shown = layoutsOf(deck, game.deal).map((card) => card.map(({{ id }}) => id));
        laps[game.laps - 1].push({{ ...game.deal, shown }});
      }}
      return laps;
    }}"""
    return run_js(CLASS, script, deck)


@pytest.mark.parametrize(
    ("hands", "among"),
    [
        (projective_plane(2), 2),
        (projective_plane(2)[:2], 2),
        (projective_plane(7)[:20], 2),
        (projective_plane(16), 2),
        (AMONG_THREE, 3),
    ],
    ids=["7 cards", "2 cards", "part of a deck", "273 cards", "among three"],
)
def test_every_symbol_comes_up_before_any_repeats(hands, among):
    laps = two_laps(deck_of(hands, among))
    for lap in laps:
        assert sorted(id for turn in lap for id in turn["symbols"]) == sorted(set().union(*hands))
    for turn in laps[0]:
        assert len(turn["shown"]) == among
        assert set.intersection(*map(set, turn["shown"])) == set(turn["symbols"])
    assert all(one["symbols"] != next["symbols"] for one, next in pairwise(laps[0] + laps[1]))


def test_two_matches_repeat_only_to_make_up_the_last_pair():
    first, second = two_laps(deck_of(TWO_MATCHES))
    assert len({id for turn in first[:5] for id in turn["symbols"]}) == 10
    assert sorted(id for turn in first + second for id in turn["symbols"]) == sorted(
        [*range(11)] * 2
    )


def test_pictures_alone_come_only_on_printed_cards():
    hands = projective_plane(3)[:3]
    lap, _ = two_laps(deck_of(hands, has_words=False))
    shared = {id for one, other in combinations(hands, 2) for id in {*one} & {*other}}
    assert sorted(turn["symbols"][0] for turn in lap) == sorted(shared)
    assert all(tuple(card) in map(tuple, hands) for turn in lap for card in turn["shown"])


def test_one_pile_plays_against_the_other_wherever_it_can():
    deck = deck_of(hands := projective_plane(5), piles=True)
    for turn in two_laps(deck)[0]:
        piles = {deck["piles"][n] for n, hand in enumerate(hands) if turn["symbols"][0] in hand}
        assert [deck["piles"][n] for n in turn["cards"]] == [min(piles), max(piles)]


def after(steps, teams=6):
    """A step is a team's index, "clicker", "next" or "undo". The nth takes n seconds."""
    script = f"""(rules, [deck, teams, steps]) => {{
      {SEEDED}
      let game = rules.begin(deck, teams, random);
      return steps.map((step, index) => {{
        const ms = 1000 * (index + 1);
        if (step === "clicker") game = rules.passOn(game, ms);
        else if (step in rules) game = rules[step](game, deck, random);
        else game = rules.give(game, step, ms);
        game = JSON.parse(JSON.stringify(game));
        return {{
          scores: rules.scores(game), cards: game.deal.cards, winners: rules.winners(game),
          slowest: rules.slowest(game)[0].map(({{ ms }}) => ms), ...rules.progress(game, deck),
        }};
      }});
    }}"""
    return run_js(CLASS, script, [deck_of(projective_plane(2)), teams, steps])


def test_one_button_of_a_clicker_reaches_each_of_six_teams_and_nobody():
    scores = [state["scores"] for state in after(["clicker"] * 8)]
    assert scores == [[int(team == n) for team in range(6)] for n in (0, 1, 2, 3, 4, 5, None, 0)]


def test_undo_takes_back_a_point_and_brings_its_cards_back_with_their_time():
    states = after([0, "next", 1, 2, "next", "undo", 1, "undo", "undo", "undo"], teams=3)
    assert states[3]["scores"] == [1, 0, 1] and states[3]["winners"] == [0, 2]
    assert states[5]["scores"] == [1, 0, 0] and states[5]["cards"] == states[3]["cards"]
    assert states[6]["scores"] == [1, 1, 0] and states[6]["slowest"] == [3000, 1000]
    assert states[9]["scores"] == [0, 0, 0] and states[9]["cards"] == states[0]["cards"]


def test_undo_reaches_back_into_the_lap_before():
    *_, over, begun, undone = after([0, "next"] * 7 + ["undo"])
    counts = [(state["done"], state["total"]) for state in (over, begun, undone)]
    assert counts == [(7, 7), (7, 14), (6, 7)]
    assert over["slowest"] == [13000, 11000, 9000, 7000, 5000]


def test_the_slow_computer_loses_to_a_slow_player_and_the_fast_one_tests_a_quick_one():
    """A player's times are log-normal about a median, with a sigma of 0.6."""
    script = f"""(rules, [deck, races]) => {{
      {SEEDED}
      const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
      const isWon = (speed, seconds) => {{
        let game = rules.begin(deck, speed, random);
        while (!rules.isOver(game)) {{
          const isFirst = 1000 * seconds * Math.exp(0.6 * normal()) < game.dueMs;
          if (isFirst) game = rules.find(game, game.deal.symbols[0]);
          game = rules.settle(game, deck, random);
        }}
        return rules.scores(game).you === rules.GOAL;
      }};
      return races.map((race) => Array.from({{ length: 50 }}).filter(() => isWon(...race)).length);
    }}"""
    races = list(product(("slow", "medium", "fast"), (2, 5, 15, 40)))
    wins = run_js(COMPUTER, script, [deck_of(projective_plane(7)[:12], has_words=False), races])
    won = dict(zip(races, wins, strict=True))
    assert won["slow", 15] >= 47 and won["slow", 40] >= 35
    assert won["medium", 5] >= 45 and won["medium", 15] <= 3
    assert won["fast", 2] >= 45 and won["fast", 5] <= 8


def test_the_computer_takes_longer_over_harder_decks():
    script = "(rules, decks) => decks.map((deck) => rules.begin(deck, 'slow', () => 0.5).dueMs)"
    usual = deck_of(projective_plane(7))
    decks = [deck_of(projective_plane(2)), usual, usual | {"mustBeRead": True}]
    decks += [deck_of(AMONG_THREE, among=3), deck_of(projective_plane(16))]
    times = run_js(COMPUTER, script, decks)
    assert times == sorted(set(times)) and times[1] == 20_000


def test_half_of_two_matches_wins_no_point_and_only_the_other_is_listed():
    script = """(rules, deck) => {
      const begun = rules.begin(deck, "fast", () => 0.5);
      const game = rules.settle(rules.find(begun, begun.deal.symbols[0]), deck, () => 0.5);
      return [begun.deal.symbols, rules.scores(game), rules.lostSymbols(game)];
    }"""
    matches, scores, lost = run_js(COMPUTER, script, deck_of(TWO_MATCHES))
    assert (scores, lost) == ({"you": 0, "computer": 1}, matches[1:])
