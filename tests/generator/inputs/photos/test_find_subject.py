"""What the real models make of a photo, unaided."""

import io
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from generator.art.masks import overlap, part_masks
from generator.inputs.photos.features import Features, automatic_subject, from_bytes, to_bytes
from generator.inputs.photos.follow_taps import selected_subject
from generator.inputs.photos.groups import people
from generator.inputs.photos.networks import Prompt
from generator.inputs.photos.scene import find_scene, resembling
from generator.inputs.photos.sticker_frame import sticker_frame
from generator.inputs.photos.subject_masks import cut_out, outline
from generator.inputs.photos.touch_up import as_symbol, brightened
from tests.support.photos import features_of, real_networks, scenery, seen_snapshot, snapshot

FLAT = {
    "noise": np.random.default_rng(0).integers(0, 256, (200, 300, 3), np.uint8),
    "gradient": np.tile(np.arange(256, dtype=np.uint8)[:, None], (200, 1, 3)),
    "one black pixel": np.zeros((1, 1, 3), np.uint8),
    "a strip of one colour": np.full((10, 3000, 3), (200, 30, 30), np.uint8),
    "a lawn": scenery(),
}


@pytest.mark.parametrize("seed", [0, 1])
def test_the_subject_is_cut_out_in_one_piece(seed):
    rgb, truth, features = seen_snapshot(seed)
    found = selected_subject(features, real_networks())
    kept = cut_out(rgb, found)[..., 3] > 127
    assert found.sure and not found.heads
    assert overlap(kept, truth) > 0.93
    assert len(part_masks(kept)) == 1


@pytest.mark.parametrize("name", FLAT)
def test_a_picture_of_nothing_is_not_sure_and_breaks_nothing(name):
    rgb, networks = FLAT[name], real_networks()
    features = features_of(rgb)
    assert not features.automatic.sure
    assert people(features, networks) == []
    assert 0 < sticker_frame(features.scene).side <= 1
    for select in (None, Prompt((1, 1, 1, 1), keep=[(0, 0)], drop=[(1, 1)])):
        found = selected_subject(features, networks, select)
        outline(found)
        symbol = as_symbol(cut_out(brightened(rgb, found.mask), found), found)
        assert symbol.shape == (*rgb.shape[:2], 4)


@pytest.mark.parametrize(("rgb", "whole_runs"), [(snapshot()[0], 0), (FLAT["a lawn"], 1)])
def test_all_of_sam_runs_only_where_the_quick_outline_is_unsure(rgb, whole_runs):
    networks = Mock(wraps=real_networks())
    subject = automatic_subject(rgb, networks, find_scene(rgb, networks))
    assert (subject.sure, networks.encode.call_count) == (not whole_runs, whole_runs)


def test_stored_features_give_the_same_outlines():
    features = seen_snapshot(0)[2]
    stored = from_bytes(to_bytes(features), Features.from_arrays)
    for select in (None, Prompt((0.1, 0.1, 0.6, 0.9))):
        before, after = (
            selected_subject(one, real_networks(), select) for one in (features, stored)
        )
        assert np.array_equal(before.logits, after.logits) and before.sure == after.sure


def test_damaged_or_outdated_features_are_refused():
    data, outdated = to_bytes(seen_snapshot(0)[2]), io.BytesIO()
    np.savez(outdated, **{**np.load(io.BytesIO(data)), "version": 0})
    zeroed = data[:5000] + bytes(100) + data[5100:]
    for bad in (b"", b"words", data[:-100], zeroed, outdated.getvalue()):
        assert from_bytes(bad, Features.from_arrays) is None


def test_a_second_shot_resembles_the_first_and_no_other():
    rgb, _, first = seen_snapshot(1)
    turned = cv2.warpAffine(
        rgb, cv2.getRotationMatrix2D((300, 250), 10, 1.2), (640, 480), borderMode=cv2.BORDER_REFLECT
    )
    second = find_scene((0.8 * turned).astype(np.uint8), real_networks())
    scenes = first.scene, seen_snapshot(0)[2].scene, second
    assert resembling([scene.embedding for scene in scenes]) == [(0, 2)]
    assert resembling([]) == []
