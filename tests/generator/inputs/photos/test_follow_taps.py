"""Taps and boxes, on a photo of two things."""

import cv2
import numpy as np
import pytest

from generator.art.masks import bounds, overlap, resized
from generator.inputs.photos.follow_taps import selected_subject
from generator.inputs.photos.networks import Prompt
from generator.inputs.photos.subject_masks import grid_cell, outline
from tests.support.photos import features_of, place, real_networks, scenery, thing

ON_APPLE, ON_PEAR, ON_LAWN = (0.25, 0.55), (0.75, 0.6), (0.5, 0.06)


@pytest.fixture(scope="module")
def scene():
    rgb = scenery(3)
    masks = place(rgb, thing("1F34E", 300), 10, 100), place(rgb, thing("1F350", 300), 330, 100)
    features = features_of(rgb)
    apple, pear = (
        resized(mask.astype(np.float32), features.scene.salience.shape) > 0.5 for mask in masks
    )
    return (
        lambda **select: selected_subject(features, real_networks(), Prompt(**select)),
        apple,
        pear,
    )


def test_a_box_picks_one_whichever_way_it_was_dragged(scene):
    pick, _, pear = scene
    left, top, right, bottom = bounds(pear)
    for box in ((left, top, right, bottom), (right, bottom, left, top)):
        assert overlap(pick(box=box).mask, pear) > 0.9


def test_a_tap_adds_a_whole_thing(scene):
    pick, apple, pear = scene
    assert overlap(pick(box=bounds(pear), keep=[ON_APPLE]).mask, apple | pear) > 0.85


def test_a_tap_removes_a_whole_thing(scene):
    pick, apple, _ = scene
    assert overlap(pick(keep=[ON_APPLE], drop=[ON_PEAR]).mask, apple) > 0.85


def test_every_tap_is_obeyed_and_drop_wins_a_tie(scene):
    mask = scene[0](keep=[ON_LAWN, ON_PEAR], drop=[ON_PEAR]).mask
    assert mask[grid_cell(ON_LAWN, mask.shape)] and not mask[grid_cell(ON_PEAR, mask.shape)]


def test_the_outline_traces_the_mask(scene):
    found = scene[0]()
    drawn = np.zeros((960, 1280), np.uint8)
    cv2.fillPoly(drawn, [(np.array(one) * (1280, 960)).astype(int) for one in outline(found)], 255)
    assert overlap(resized(drawn, found.mask.shape) > 127, found.mask) > 0.96
