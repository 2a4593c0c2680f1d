"""Each game is played out with the decks that print it, and with as many players as it says."""

import random
from collections import Counter
from itertools import combinations, pairwise

import pytest

from generator.render.extras.game_rules import games_for
from tests.generator.render.measuring import small
from tests.support.decks import design_of

FIVE = ["Clean Sweep", "Magpie", "Not Mine!", "Special Delivery", "Daisy Picking"]
TODDLERS = ["Little Train", "Hide and Seek"]
PILES = ["Two Piles", "Face Off", "Home Run", "Fishing", "Beat the Clock"]
DECKS = [
    ({"order": 1, "cards": 2}, ["Not Mine!"]),
    ({"order": 2}, [*FIVE, *TODDLERS]),
    ({"order": 2, "copies": 5}, [*FIVE, "Mingle", *TODDLERS]),
    ({"order": 3}, [*FIVE, "Triplet", "Mingle", *TODDLERS]),
    ({"order": 5}, [*FIVE, "Triplet", "Mingle", *TODDLERS]),
    ({"order": 5, "cards": 10}, [*FIVE, *TODDLERS]),
    ({"order": 3, "names_language": "fr"}, [*FIVE, "Triplet", "Mingle"]),
    ({"order": 3, "names_language": "fr", "faces": "second"}, [*FIVE, "Triplet", "Mingle"]),
    ({"order": 3, "names_language": "fr", "faces": "piles"}, [*PILES, "Mingle"]),
    ({"order": None, "per_card": 4, "matches": 2}, [*FIVE, *TODDLERS]),
    ({"order": None, "per_card": 5, "matches": 2}, [*FIVE, "Triplet", *TODDLERS]),
    (
        {"order": None, "per_card": 7, "among": 3},
        ["Triangle", "Third Wheel", "Three in a Row", "Hide and Seek"],
    ),
]


class Table:
    def __init__(self, design, players, chance):
        self.design, self.players, self.chance = design, players, chance
        self.stack = list(range(1, len(design.cards) + 1))
        chance.shuffle(self.stack)

    def shown(self, card):
        return {placement.symbol: placement for placement in self.design.cards[card - 1]}

    def match(self, *cards):
        shared = set.intersection(*(set(self.shown(card)) for card in cards))
        assert len(shared) == self.design.settled.size.rule.matches
        return shared

    def draw(self, count):
        return [self.stack.pop() for _ in range(count)]


def triplet(table, game):
    laid, taken = table.draw(len(game.diagram.things) - 1), 0
    while True:
        counts = Counter(symbol for card in laid for symbol in table.shown(card))
        found = [symbol for symbol, count in counts.items() if count >= 3]
        if found:
            symbol, taken = table.chance.choice(found), taken + 1
            three = [card for card in laid if symbol in table.shown(card)][:3]
            laid = [card for card in laid if card not in three]
        elif not table.stack:
            return taken >= 3
        laid += table.draw(min(3 if found else 1, len(table.stack)))


def mingle(table, game):
    sets = table.design.print_options.copies if "Mix the sets" in game.paragraphs[0] else 1
    by_pile = sorted(table.stack * sets, key=lambda card: table.design.pile(card) or 0)
    half = table.players // 2
    held = by_pile[: table.players - half] + by_pile[-half:]
    assert len(held) == table.players <= len(by_pile)
    points = Counter()
    for _ in range(100 * table.players):
        one, other = table.chance.sample(range(table.players), 2)
        piles = {table.design.pile(held[each]) for each in (one, other)}
        if held[one] != held[other] and piles in ({None}, {1, 2}):
            table.match(held[one], held[other])
            held[one], held[other] = held[other], held[one]
            points[one] += 1
    return max(points.values()) >= 10


def needs_no_reading(table, cards):
    placements = (each for card in cards for each in table.shown(card).values())
    return not any(table.design.face(each).em for each in placements)


def little_train(table, _):
    train = table.draw(min(10, len(table.stack)))
    for pair in pairwise(train):
        for symbol in table.match(*pair):
            assert len({table.shown(card)[symbol].face for card in pair}) == 1
    return len(train) > table.players and needs_no_reading(table, train)


def hide_and_seek(table, _):
    return table.players <= 1 + 4 and needs_no_reading(table, table.draw(4))


def a_card_each(table, _):
    """The others' games end when the centre's stack does, and every call must be there to make."""
    dealt = table.draw(table.players)
    for pair in combinations([*dealt, *table.stack[:3]], 2):
        table.match(*pair)
    return len(table.stack) >= 2 * table.players or len(table.design.cards) < 6


PLAY = {"Triplet": triplet, "Mingle": mingle} | dict.fromkeys(FIVE, a_card_each)
PLAY |= {"Little Train": little_train, "Hide and Seek": hide_and_seek}


@pytest.mark.parametrize(("options", "headings"), DECKS)
def test_a_deck_has_the_games_that_it_can_play(options, headings):
    design, chance = design_of(small(**options)), random.Random(1)
    _, *games = games_for(design)
    assert [game.heading for game in games] == headings
    for game in (game for game in games if game.heading in PLAY):
        for players in game.players * 20:
            assert PLAY[game.heading](Table(design, players, chance), game), game.heading


def test_triplet_would_be_over_at_once_with_seven_cards():
    [game] = (g for g in games_for(design_of(small(order=3))) if g.heading == "Triplet")
    assert not triplet(Table(design_of(small(order=2)), 2, random.Random(1)), game)


@pytest.mark.parametrize("options", [{"order": 5}, {"order": 2, "copies": 5}])
def test_a_class_of_thirty_has_a_card_each(options):
    [game] = (g for g in games_for(design_of(small(**options))) if g.heading == "Mingle")
    assert game.players[1] >= 30
