"""The checker, told that a deck has two matches or one among three cards."""

import json

import pytest

from generator import InputError
from generator.checker.check_deck import check_deck
from generator.options import Limits
from generator.partial_decks.known_decks import cards_of, known_decks

OTHERS = [*known_decks(matches=2), *known_decks(among=3)]
WRITERS = {
    "commas": lambda cards: "\n".join(", ".join(card) for card in cards),
    "numbered": lambda cards: "\n".join(f"{n} {' '.join(card)}" for n, card in enumerate(cards, 1)),
    "titled": lambda cards: "My deck\n\n" + "\n".join(";".join(card) for card in cards),
    "json": json.dumps,
}


def named(plan):
    return [[f"thing{symbol}" for symbol in card] for card in cards_of(plan)]


def checked(text, plan=None):
    game = plan and {"matches": str(plan.matches), "among": str(plan.among)}
    return check_deck(text, "deck", Limits(), options=game)


@pytest.mark.parametrize("writer", WRITERS)
def test_a_sound_deck_passes_by_its_own_rule_alone(writer):
    for plan in OTHERS:
        text = WRITERS[writer](named(plan))
        audit = checked(text, plan)
        assert audit.valid and (len(audit.cards), len(audit.names)) == (plan.cards, plan.symbols)
        untold = checked(text)
        assert not untold.valid and "try checking it by that rule" in untold.summary


def test_a_slip_is_named_with_its_mend():
    for plan in OTHERS:
        cards = named(plan)
        right, cards[3][1] = cards[3][1], "thingg"
        [problem] = checked(WRITERS["commas"](cards), plan).problems
        assert problem.message == f"Card 4: 'thingg' should probably be '{right}'."


def test_a_plane_fails_the_other_rules():
    text = WRITERS["commas"](named(next(plan for plan in known_decks() if plan.cards == 13)))
    for plan in OTHERS[0], OTHERS[-1]:
        audit = checked(text, plan)
        assert not audit.valid and "one match on two cards" in audit.summary


def test_seven_a_card_passes_by_the_usual_rule():
    plan = next(plan for plan in known_decks() if (plan.symbols, plan.per_card) == (40, 7))
    assert checked(WRITERS["commas"](named(plan))).valid


def test_an_unknown_rule_is_refused():
    with pytest.raises(InputError, match="matches"):
        check_deck("a, b\nb, c\na, c", "deck", Limits(), options={"matches": "3"})
