"""What makes a cut-out doubtful, with a stand-in for SAM that confirms any outline."""

from types import SimpleNamespace

import numpy as np
import pytest

from generator.art.masks import depth
from generator.inputs.photos.find_subject import is_convincing
from generator.inputs.photos.heads import Head
from generator.inputs.photos.subject_masks import MaskGuess

SHAPE = 200, 200
HEAD = Head(0.4, 0.25, 0.16, 0.2)


def firm(*parts):
    mask = np.zeros(SHAPE, bool)
    for part in parts:
        mask[part] = True
    return (4 * depth(mask)).clip(-6, 6)


PERSON = firm(HEAD.region(SHAPE), np.s_[65:190, 45:115])


def convinces(logits, second_reading=None):
    reading = MaskGuess(logits if second_reading is None else second_reading, 1)
    sam = SimpleNamespace(guesses=lambda *_: [reading])
    return is_convincing(logits, logits, sam)


def test_a_firm_figure_convinces():
    assert convinces(PERSON)


@pytest.mark.parametrize("part", [np.s_[:0], np.s_[95:105, 95:105], np.s_[:], np.s_[:, :30]])
def test_nothing_a_speck_everything_and_a_strip_at_the_side_do_not(part):
    assert not convinces(firm(part))


def test_a_patch_of_hesitation_does_not():
    logits = PERSON.copy()
    logits[120:150, 60:90] = 0.3
    assert not convinces(logits)


def test_an_outline_that_changes_on_a_second_reading_does_not():
    assert not convinces(PERSON, second_reading=np.roll(PERSON, 4, axis=1))
