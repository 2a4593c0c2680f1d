"""Whom a photo is about, from maps that are given. No model runs."""

import numpy as np

from generator.inputs.photos.figures import main_figures
from generator.inputs.photos.heads import Head
from generator.inputs.photos.scene import Scene

SHAPE = 192, 256
HOST, HOSTS_BODY = Head(0.5, 0.3, 0.12, 0.2), np.s_[70:192, 95:160]


def logits(*parts):
    values = np.full(SHAPE, -6, np.float32)
    for part in parts:
        values[part.region(SHAPE) if isinstance(part, Head) else part] = 6
    return values


def found(figures, heads=(), animals=(), salient=()):
    maps = logits(*figures, *salient), logits(*figures), logits(*animals)
    return main_figures(Scene(*maps, tuple(heads), np.zeros((2, 1), np.float32), ""))


def test_passers_by_a_stray_arm_and_the_table_are_left_out():
    far_off, behind = Head(0.1, 0.2, 0.03, 0.05), Head(0.85, 0.3, 0.1, 0.18)
    arm, table = np.s_[100:160, 190:], np.s_[150:, :90]
    figures = found([HOST, HOSTS_BODY, far_off, arm], [far_off, HOST, behind], salient=[table])
    assert figures.heads == (HOST,)
    assert figures.mask[HOSTS_BODY].mean() > 0.98
    assert not figures.mask[:, :90].any() and not figures.mask[:, 170:].any()


def test_a_pet_stays_beside_its_owner_or_another_pet():
    dog, cat = np.s_[120:180, 10:80], np.s_[140:175, 200:240]
    assert found([HOST, HOSTS_BODY, cat], [HOST], [cat]).mask[cat].mean() > 0.95
    assert found([dog, cat], animals=[dog, cat]).mask[cat].mean() > 0.95


def test_somebody_whose_head_was_missed_is_given_one():
    figures = found([HOST, HOSTS_BODY, np.s_[40:185, 15:75]], [HOST])
    added, _ = figures.heads
    assert 15 < added.x * 256 < 75 and 40 < added.y * 192 < 80


def test_the_driver_of_a_bus_does_not_make_it_a_portrait():
    driver = Head(0.3, 0.4, 0.04, 0.07)
    assert found([driver, np.s_[82:110, 65:90]], [driver], salient=[np.s_[40:160, 30:230]]) is None
    assert found([], salient=[np.s_[40:160, 30:230]]) is None
