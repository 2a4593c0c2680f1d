from dataclasses import dataclass, field, replace

import pytest

from generator.basics.frozen import frozen


def behaviour(decorate):
    @decorate
    class One:
        name: str
        note: str = field(default="", compare=False, repr=False)

    @decorate
    class Two(One):
        size: int = 1

    made = One("a"), One("a", "noted"), One("b"), Two("a"), replace(Two("a"), size=2), Two("a")
    equal = [[one == other for other in made] for one in made]
    return equal, list(map(repr, made)), len(set(made))


@pytest.mark.parametrize("eq", [True, False])
def test_it_compares_and_shows_as_a_frozen_dataclass_does(eq):
    assert behaviour(frozen(eq=eq)) == behaviour(dataclass(frozen=True, eq=eq))
