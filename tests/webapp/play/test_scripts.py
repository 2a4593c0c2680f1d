"""The rules of the game for one, and the names on a scoreboard."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from generator import DeckSpec, build
from generator.plane.construct import projective_plane
from tests.support.decks import listing
from tests.support.node import run_js

RULES = "./webapp/play/static/solo-rules.js"
# Ten games. The learner misses the words in `hard` the first two times that each is asked.
PLAY = """(rules, { cards, words, hard }) => {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  return Array.from({ length: 10 }, () => {
    let game = rules.begin(cards, words, random);
    const asked = [], across = [];
    while (!rules.isCleared(game) && asked.length < 500) {
      const [word, ...more] = rules.sought(game);
      if (word === undefined || more.length) throw new Error("There is not just one match.");
      const face = (card) => card.find(({ id }) => id === word).face;
      across.push(face(game.center) !== face(game.hand));
      const times = asked.filter((id) => id === word).length;
      if (hard.includes(word) && times < 2) game = rules.miss(game);
      asked.push(word);
      game = JSON.parse(JSON.stringify(rules.find(game, word, 1, cards, random)));  // a reload
    }
    return { asked, across, listed: rules.worthGoingOver(rules.tally(game, null)) };
  });
}"""


def cards_of(order, count=None):
    rng = random.Random(order)
    lines = projective_plane(order)[:count]
    return [[{"id": id, "face": rng.randrange(2)} for id in line] for line in lines]


def words_on(cards):
    return sorted({placed["id"] for card in cards for placed in card})


@pytest.mark.parametrize(("order", "count"), [(2, 2), (2, 4), (3, None), (7, 55), (7, None)])
def test_a_drill_asks_every_word_and_a_missed_one_until_it_is_known(order, count):
    cards = cards_of(order, count)
    words = words_on(cards)
    hard = words[:2]
    for game in run_js(RULES, PLAY, {"cards": cards, "words": words, "hard": hard}):
        times = Counter(game["asked"])
        assert sorted(times) == words
        assert min(times[word] for word in hard) >= 3
        assert len(game["asked"]) <= len(words) + 6  # four repeats, and two words in between
        assert all(one != next for one, next in pairwise(game["asked"]))
        assert {each["symbol"]: each["misses"] for each in game["listed"]} == dict.fromkeys(hard, 2)


def test_a_drill_asks_across_the_faces_and_can_keep_to_a_few_words():
    deck = build(DeckSpec(words="\n".join(f"{letter},{letter * 2}" for letter in "abcdefghijklm")))
    cards = [card["symbols"] for card in listing(deck)["cards"]]
    for words in list(range(13)), [3, 8]:
        for game in run_js(RULES, PLAY, {"cards": cards, "words": words, "hard": []}):
            assert sorted(game["asked"]) == words
            assert all(game["across"])


def test_a_game_that_is_no_drill_takes_one_turn_a_card():
    games = run_js(RULES, PLAY, {"cards": cards_of(3), "words": None, "hard": [0]})
    assert {len(game["asked"]) for game in games} == {12}


# Steps are "miss", "hint", "stop", or 0 and 1 for finding the first or the second match.
TWO_MATCHES = """(rules, { cards, steps }) => {
  let game = rules.begin(cards, [0, 1], () => 0.5), spent = null;
  for (const [index, step] of steps.entries()) {
    if (step === "stop") spent = 9000;
    else if (step in rules) game = rules[step](game, () => 0.5);
    else game = rules.find(game, step, 1000 * (index + 1), cards, () => 0.5);
  }
  return [rules.tally(game, spent), rules.standing(game).missed];
}"""


@pytest.mark.parametrize(
    ("steps", "troubles", "asked_again"),
    [
        ([0, "miss", "miss", 1], {1: (2, 0, False)}, [1]),
        ([1, "hint", "hint", 0], {0: (0, 2, False)}, [0]),
        (["miss", 1, 0], {1: (1, 0, False)}, [1]),
        (["hint", "hint", 1, 0], {0: (0, 2, False), 1: (0, 1, False)}, [0, 1]),
        ([0, 0, "miss", "stop"], {1: (1, 0, True)}, []),
    ],
)
def test_of_two_matches_only_the_one_that_gave_trouble_is_blamed(steps, troubles, asked_again):
    cards = [[{"id": id, "face": 0} for id in card] for card in ([0, 1, 2, 3], [0, 1, 4, 5])]
    sums, missed = run_js(RULES, TWO_MATCHES, {"cards": cards, "steps": steps})
    blamed = {each["symbol"]: (each["misses"], each["hints"], each["isGivenUp"]) for each in sums}
    assert blamed == dict.fromkeys((0, 1), (0, 0, False)) | troubles
    assert missed == asked_again


def test_each_of_two_matches_has_its_own_time():
    cards = [[{"id": id, "face": 0} for id in card] for card in ([0, 1, 2], [0, 1, 3])]
    sums, _ = run_js(RULES, TWO_MATCHES, {"cards": cards, "steps": [0, 0, 0, 1]})
    assert [(each["symbol"], each["ms"]) for each in sums] == [(1, 3000), (0, 1000)]


def test_eight_like_names_stay_short_and_distinct():
    names = ["Alexandra Smith", "Alexandra Jones", "Alexandra Johns", "Alexandria-Marie"]
    names += ["Christopher A", "Christopher A 2", "👩‍🚀" * 14, "Bo"]
    short, colours = run_js(
        "./webapp/play/static/names.js",
        """({ shortNames, coloursOf }, names) => [
          shortNames(names, 10),
          [...coloursOf([1, 9, 17, 2, 10, 3, 4, 12].map((id) => ({ id }))).values()],
        ]""",
        names,
    )
    assert len(set(short)) == len(set(colours)) == 8
    assert max(map(len, short[:6])) <= 11
    assert short[6:] == ["👩‍🚀" * 9 + "…", "Bo"]
