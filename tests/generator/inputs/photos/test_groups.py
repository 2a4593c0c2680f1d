"""Heads, groups and close-ups."""

import cv2
import numpy as np
import pytest

from generator.art.look_alikes import likeness, look_alikes
from generator.art.masks import bounds, overlap
from generator.inputs.photos.figures import main_heads
from generator.inputs.photos.groups import people
from generator.inputs.photos.scene import find_scene, resembling
from generator.inputs.photos.sticker_frame import rectangle_frame, sticker_frame
from generator.inputs.photos.subject_masks import cut_out
from generator.inputs.photos.touch_up import as_symbol
from tests.support.photos import features_of, group_photo, person, place, real_networks, scenery


@pytest.fixture(scope="module")
def group():
    rgb, masks = group_photo(3)
    return rgb, masks, features_of(rgb)


def test_each_person_becomes_a_subject(group):
    rgb, masks, features = group
    for one, truth in zip(people(features, real_networks()), masks, strict=True):
        assert one.sure and len(one.heads) == 1
        assert overlap(cut_out(rgb, one)[..., 3] > 127, truth) > 0.9


def test_a_group_symbol_keeps_every_head(group):
    rgb, masks, features = group
    found = features.automatic
    kept = as_symbol(cut_out(rgb, found), found)[..., 3] > 127
    assert found.sure and len(found.heads) == 3
    for truth in masks:
        above_the_chin = np.s_[: np.flatnonzero(truth.any(axis=1))[0] + 140]
        assert kept[above_the_chin][truth[above_the_chin]].mean() > 0.93


def test_a_sticker_of_one_person_holds_that_head_and_no_other(group):
    rgb, _, features = group
    rows, columns, _ = rgb.shape
    heads = main_heads(features.scene)
    square = sticker_frame(features.scene, heads[2:])
    away = [np.hypot((h.x - square.x) * columns, (h.y - square.y) * rows) for h in heads]
    assert away[2] + heads[2].height * rows / 2 < square.side * rows / 2 < away[1]


def test_a_face_that_fills_the_picture_is_one_person():
    rgb, (truth,) = group_photo(1)
    left, top, right, _ = (np.array(bounds(truth)) * (rgb.shape[1::-1] * 2)).astype(int)
    face = cv2.resize(rgb[top - 15 : top + 190, left + 25 : right - 25], None, fx=3, fy=3)
    assert len(main_heads(find_scene(face, real_networks()))) == 1


def test_heads_that_no_disc_can_hold_fit_in_a_rectangle(group):
    scene = group[2].scene
    frame = rectangle_frame(main_heads(scene))
    assert not sticker_frame(scene).holds_all
    for head in main_heads(scene):
        left, top, right, bottom = head.box()
        reach = frame.x - left, right - frame.x, frame.y - top, bottom - frame.y
        assert max(reach) <= frame.side / 2


def test_two_people_before_one_wall_do_not_look_alike_but_two_shots_of_one_do():
    def portrait(number):
        rgb = scenery(3, (640, 480))
        place(rgb, person(number, 260, 400, shirt=0), 190)
        return rgb

    photos = portrait(0), portrait(3), np.roll(portrait(0), 14, axis=1)
    embeddings = [find_scene(rgb, real_networks()).embedding for rgb in photos]
    likenesses = [likeness(cv2.cvtColor(rgb, cv2.COLOR_RGB2RGBA), True) for rgb in photos]
    assert resembling(embeddings) == look_alikes(likenesses) == [(0, 2)]
