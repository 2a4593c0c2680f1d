import json
import random

import pytest

from generator.checker.check_deck import check_deck
from generator.options.errors import InputError
from generator.options.limits import Limits
from generator.plane.construct import projective_plane

NAMES = ["otter", "plum", "kite", "drum", "fern", "moth", "sled", "harp", "yak", "bell", "oak",
         "wren", "ice cap"]  # fmt: skip
CARDS = [[NAMES[s] for s in line] for line in projective_plane(3)[:11]]
NUMBERED = list(enumerate(CARDS, 1))


def text(rows, sign=","):
    return "\n".join(sign.join(map(str, row)) for row in rows)


FORMS = {
    "plain": text(CARDS),
    "labels": "Our deck\n\n" + "\n".join(f"Card {n}: {'; '.join(c)}" for n, c in NUMBERED),
    "headed": text([["Card", "s1", "s2", "s3", "s4"], *([n, *c] for n, c in NUMBERED)], "\t"),
    "columns": text(zip(*CARDS, strict=True)),
    "pairs": text((n, name) for n, card in NUMBERED for name in card),
    "grid": text([["", *NAMES], *([n, *("OX"[s in c] for s in NAMES)] for n, c in NUMBERED)]),
    "json": json.dumps({"cards": CARDS}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_missing_cards(form):
    found = check_deck(FORMS[form].encode("utf-16"), "deck", Limits()).verdict.model_dump(
        mode="json"
    )
    assert (found["valid"], found["cards"], found["completion"]) == (True, 11, "unique")
    assert sorted(found["missing_cards"]) == sorted(
        sorted(NAMES[s] for s in line) for line in projective_plane(3)[11:]
    )


@pytest.mark.parametrize(
    ("first", "code"),
    [
        (["oter", *CARDS[0][1:]], "typo"),
        (["plum", *CARDS[0][1:]], "wrong_symbol"),
        (CARDS[0][1:], "wrong_size"),
        ([CARDS[0][1], *CARDS[0][1:]], "repeated_symbol"),
        (CARDS[1], "repeated_card"),
    ],
)
def test_one_mistake_is_one_problem(first, code):
    audit = check_deck(text([first, *CARDS[1:]]), "deck", Limits())
    assert [(p.code, p.cards[0]) for p in audit.problems] == [(code, 1)]


@pytest.mark.parametrize("data", ["", text(enumerate(NAMES)), '[["a",', "a,b,c\n" * 1101])
def test_what_is_no_deck_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"mine\.txt"):
        check_deck(data, "mine.txt", Limits())


def test_damaged_files_are_checked_or_refused():
    rng, checked = random.Random(0), 0
    for _ in range(200):
        data = bytearray(rng.choice(list(FORMS.values())).encode())
        for _ in range(rng.randint(1, 12)):
            at = rng.randrange(len(data) + 1)
            junk = rng.choices(b',;\t\n\n :"[]{}#01X\xff', k=rng.randint(0, 3))
            data[at : at + rng.choice((0, 1, 5, 90))] = bytes(junk)
        try:
            found = check_deck(bytes(data), "deck", Limits()).verdict
        except InputError as error:
            assert str(error).startswith(("file: deck ", "encoding: deck "))
            continue
        assert json.loads(found.model_dump_json())["cards"] > 0
        checked += 1
    assert 100 < checked < 200
