"""Edges, framing and light, from masks that are given. No model runs."""

import cv2
import numpy as np
import pytest

from generator.art.masks import depth, fitted, part_masks, resized
from generator.inputs.photos.close_up import close_ups
from generator.inputs.photos.heads import Head
from generator.inputs.photos.move_together import moved_together
from generator.inputs.photos.subject_masks import GRID_PX, Subject, cut_out, tidied
from generator.inputs.photos.touch_up import as_symbol, brightened
from tests.support.photos import snapshot

RED, GREEN = (220, 30, 30), (20, 200, 20)


def painted(mask, heads=(), error=0):
    """Red on green, cut out with a coarse mask that is `error` cells too wide."""
    rgb = cv2.GaussianBlur(np.where(mask[..., None], RED, GREEN).astype(np.uint8), (0, 0), 1)
    coarse = resized(mask.astype(np.float32), fitted(mask.shape, GRID_PX)) > 0.5
    found = Subject((3 * (depth(coarse) + error)).clip(-6, 6), True, heads)
    return cut_out(rgb, found), found


def disc(x, y, radius, shape=(1000, 1000)):
    rows, columns = np.indices(shape)
    return np.hypot(columns - x, rows - y) < radius


def close(rgba, found, animals=None, held=None):
    """As a deck has it by default."""
    nothing = np.zeros_like(found.mask)
    animals, held = (
        nothing if one is None else resized(one.astype(np.float32), nothing.shape) > 0.5
        for one in (animals, held)
    )
    return as_symbol(rgba, found, close_ups(found.mask, found.heads, animals, held, len(rgba)))


def crowd(places, shape=(1000, 2000)):
    """Whole figures, with their heads at these columns."""
    mask = np.zeros(shape, bool)
    for x in places:
        mask |= disc(x, 150, 62, shape)
        mask[200:950, x - 100 : x + 100] = True
    return mask, tuple(Head(x / shape[1], 0.15, 110 / shape[1], 0.125) for x in places)


def figure():
    mask = disc(500, 150, 62)
    mask[200:950, 400:600] = True
    return mask, (Head(0.5, 0.15, 0.11, 0.125),)


@pytest.mark.parametrize("error", [-1.5, 1.5])
def test_colour_puts_right_an_outline_that_is_six_pixels_off(error):
    kept = painted(disc(500, 500, 300), error=error)[0][..., 3] > 127
    assert kept[disc(500, 500, 297)].all()
    assert not kept[~disc(500, 500, 303)].any()


def test_the_edge_is_smooth_and_has_none_of_the_ground():
    rgba, _ = painted(disc(500, 500, 300), error=0.5)
    alpha = rgba[..., 3]
    assert alpha[disc(500, 500, 296)].min() == 255
    assert not alpha[~disc(500, 500, 304)].any()
    assert ((alpha > 0) & (alpha < 255)).sum() > 1000
    assert (rgba[alpha > 64][:, 0] > rgba[alpha > 64][:, 1]).all()


def test_specks_and_pinholes_go_but_a_real_gap_stays():
    ring = disc(100, 100, 70, (200, 200)) & ~disc(100, 100, 20, (200, 200))
    logits = np.where(ring, 6, -6).astype(np.float32)
    logits[5:9, 5:9], logits[50:52, 99:101] = 6, -6
    assert np.array_equal(tidied(logits) > 0, ring)


def test_a_whole_figure_becomes_head_and_shoulders():
    rgba, found = painted(*figure())
    kept = close(rgba, found)[..., 3] > 127
    assert kept[disc(500, 150, 57)].all() and not kept[400:].any()
    assert len(part_masks(kept)) == 1
    assert np.array_equal(as_symbol(rgba, found), rgba)


def test_a_head_of_few_pixels_is_not_enlarged():
    mask, heads = figure()
    rgba, found = painted(mask[::5, ::5], heads)
    assert np.array_equal(close(rgba, found), rgba)


def test_what_the_frame_cuts_ends_in_a_curve():
    mask = disc(500, 400, 300)
    mask[400:, 200:800] = True
    kept = as_symbol(*painted(mask))[..., 3] > 127
    assert kept[985, 500] and not kept[985, 215] and not kept[985, 785]
    assert kept.sum() > 0.88 * mask.sum()


def test_a_dark_photo_is_lifted_and_a_bright_one_is_left():
    dark = snapshot()[0] // 3
    assert brightened(dark).mean() > 1.5 * dark.mean()
    bright = np.random.default_rng(0).choice(np.uint8([0, 200, 255]), (100, 100, 3))
    assert np.abs(brightened(bright).astype(int) - bright).mean() < 4


def test_a_white_subject_gets_an_edge_that_shows_on_the_card():
    rgba, found = painted(disc(500, 500, 300))
    rgba[..., :3] = 255
    symbol = as_symbol(rgba, found)
    assert symbol[disc(500, 500, 298) & ~disc(500, 500, 296)][:, :3].max() < 190
    assert symbol[disc(500, 500, 285)].min() == 255


def test_a_close_up_does_not_slice_through_a_horse():
    (mask, heads), horse = figure(), np.zeros((1000, 1000), bool)
    horse[120:400, 600:900] = True
    rgba, found = painted(mask | horse, heads)
    assert np.array_equal(close(rgba, found, animals=horse), rgba)


def test_a_close_up_keeps_a_hat_and_what_is_held():
    (mask, heads), cake = figure(), disc(640, 420, 70)
    mask[40:100, 330:670] = True
    kept = close(*painted(mask | cake, heads), held=cake)[..., 3] > 127
    assert kept[50:90, 345:655].all() and kept[disc(640, 420, 70)].mean() > 0.9
    assert not kept[600:].any()


@pytest.mark.parametrize(
    ("places", "least_share"),
    [((300, 1700), 0.3), ((200, 1000, 1800), 0.22), (range(300, 1800, 195), 0.14)],
    ids=["a couple apart", "three apart", "a long row"],
)
def test_a_group_is_one_compact_piece_that_shows_every_face(places, least_share):
    mask, heads = crowd(places)
    rgba, found = painted(mask, heads)
    for number, x in enumerate(places):
        rgba[disc(x, 150, 55, mask.shape), :3] = 0, 0, 100 + number
    symbol = moved_together(close(rgba, found), heads)
    [piece] = part_masks(symbol[..., 3] > 127)
    assert 125 / (np.ptp(np.argwhere(piece), axis=0).max()) >= least_share
    for number in range(len(places)):
        face = (symbol == (0, 0, 100 + number, 255)).all(axis=2)
        assert face.sum() > 0.97 * np.pi * 55**2


def test_a_couple_keep_their_sides():
    mask, heads = crowd((300, 1700))
    rgba, found = painted(mask, heads)
    rgba[:, 1000:, :3] = GREEN
    symbol = moved_together(close(rgba, found), heads)
    left, right = (np.nonzero((symbol[..., n] > 150) & (symbol[..., 3] > 127))[1] for n in (0, 1))
    assert left.mean() + 100 < right.mean()


def test_somebody_who_leans_over_is_not_sliced_lengthwise():
    mask, heads = figure()
    mask[200:400, 40:400] = True
    rgba, found = painted(mask[::2, ::2], heads)
    kept = close(rgba, found)[..., 3] > 127
    height, width = np.ptp(np.argwhere(kept), axis=0)
    assert width > 0.8 * height
