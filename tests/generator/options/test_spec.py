import re
from pathlib import Path

import pytest

import generator
from generator import DeckSpec, InputError
from generator.options.spec import options, without_blanks


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 60}, "size: There is no such option. Did you mean size_mm"),
        ({"pictures": {"crop": {"nam": "a"}}}, "pictures.crop.nam: .* Did you mean name"),
        ({"pictures": {"1": {"crop": {"zom": 2}}}}, "pictures.1.crop.zom: .* Did you mean zoom"),
        ({"pictures": {"1": {"select": {"kep": []}}}}, "select.kep: .* Did you mean keep"),
        ({"moves": {"1": [{"id": 0}, {"id": 1, "y": 1}]}}, "moves.1.1.y: .* Did you mean y_mm"),
        ({"order": "seven"}, "order: 'seven' does not work. It should be a whole number"),
        ({"order": 7.5}, "order: 7.5 does not work"),
        ({"order": True}, "order: Give a number, not true"),
        ({"order": 33}, "order: 33 is out of range"),
        ({"size_mm": "nan"}, "size_mm: .* should be a number"),
        ({"size_mm": 39}, "size_mm: .* at least 40"),
        ({"paper": "a5"}, "paper: 'a5' does not work. It should be 'a4', 'letter'"),
        ({"seed": -1}, "seed: "),
        ({"title": "a\x00b"}, "title: Remove the control characters"),
        ({"height_mm": 90}, "height_mm: Only rectangles"),
    ],
)
def test_a_bad_option_is_named_with_what_to_do(options, message):
    with pytest.raises(InputError, match=message):
        DeckSpec(**options).require_consistent()


def test_every_fault_is_named_at_once():
    with pytest.raises(InputError) as caught:
        DeckSpec(order=6, seed="x", colour="red")
    assert [problem.field for problem in caught.value.problems] == ["order", "seed", "colour"]


def test_text_from_a_form_is_read_kindly():
    spec = DeckSpec(
        **without_blanks({"order": " 5", "cards": "", "paper": "Letter ", "title": " A\n B "})
    )
    assert (spec.order, spec.cards, spec.paper, spec.title) == (5, None, "letter", "A\nB")


@pytest.mark.parametrize(
    "asked", [{}, {"preset": "travel"}, {"preset": "poker"}, {"print_shop": "gamecrafter"}]
)
def test_sending_the_defaults_is_leaving_them_out(asked):
    defaults = {name: option.default for name, option in options().items()}
    assert DeckSpec(**defaults | asked).model_dump() == DeckSpec(**asked).model_dump()


def test_no_stage_can_tell_a_default_that_was_sent_from_one_left_out():
    """Only a saved deck does: there, what is left out stays as it was saved."""
    telling = re.compile("fields_set|exclude_unset")
    found = Path(generator.__file__).parent.rglob("*.py")
    assert {path.parent.name for path in found if telling.search(path.read_text())} == {"saved"}
