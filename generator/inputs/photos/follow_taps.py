"""Follow a person's box and taps."""

from collections.abc import Sequence

import numpy as np

from generator.art.masks import (
    BoolMask,
    FloatMap,
    bounds,
    closed,
    narrowed,
    overlap,
    part_masks,
    sigmoid,
    widened,
)
from generator.inputs.photos.features import Features
from generator.inputs.photos.figures import with_whole_heads
from generator.inputs.photos.heads import heads_in
from generator.inputs.photos.networks import Box, Networks, Point, Prompt
from generator.inputs.photos.subject_masks import (
    FIRM,
    MaskGuess,
    Outliner,
    Subject,
    grid_cell,
    nothing,
    only,
    tidied,
)

_DAB = 5  # cells: the radius of what a tap changes where SAM sees nothing to change
_NEARLY_BEST = 0.2  # of SAM's score
_MOST_ADDED = 0.5  # of the picture
_MOST_REMOVED = 0.65  # of the subject
_CRUMB = 0.1  # of the largest piece


def selected_subject(
    features: Features, networks: Networks, prompt: Prompt | None = None
) -> Subject:
    """A box replaces the automatic subject, and taps amend whichever there is.

    Every `keep` point ends up in the mask and every `drop` point out of it; `drop` wins a tie.
    """
    if prompt is None or not (prompt.box or prompt.keep or prompt.drop):
        return features.automatic
    outliner, logits = features.outliner(networks), features.automatic.logits
    if prompt.box:
        logits = _boxed(prompt.box, features, outliner)
    start = logits
    for point in prompt.keep:
        if logits[grid_cell(point, logits.shape)] <= 0:
            logits = _added(logits, point, prompt.drop, outliner)
    if prompt.keep and not (prompt.box or features.automatic.sure):
        logits = _without_untapped(logits, prompt.keep, crumb=np.inf)  # They were only guesses.
    for point in prompt.drop:
        if logits[grid_cell(point, logits.shape)] > 0:
            logits = _removed(logits, point, prompt.keep, outliner)
    if logits is not start:
        logits = _without_untapped(
            tidied(logits, speck=0), prompt.keep, _CRUMB if prompt.drop else 0.02
        )
    for point in prompt.keep:
        if logits[grid_cell(point, logits.shape)] <= 1:
            logits = np.maximum(logits, _dab(point, logits.shape))
    for point in prompt.drop:
        if logits[grid_cell(point, logits.shape)] > -1:
            logits = np.minimum(logits, -_dab(point, logits.shape))
    return Subject(logits, bool((logits > 0).any()), heads_in(logits > 0, features.scene.heads))


def _boxed(box: Box, features: Features, outliner: Outliner) -> FloatMap:
    (left, right), (top, bottom) = sorted(box[::2]), sorted(box[1::2])
    inside = _box_mask((left, top, right, bottom), outliner.shape)
    salience = np.where(inside, features.scene.salience, np.float32(-FIRM))
    chance, prompt = sigmoid(salience), Prompt((left, top, right, bottom))
    guesses = outliner.guesses(prompt)
    if chance[inside].mean() > 0.2:
        guesses += outliner.guesses(prompt, 2 * salience)

    def merit(guess: MaskGuess) -> float:
        reach = overlap(_box_mask(bounds(guess.mask), inside.shape), inside)
        return guess.score + reach + overlap(guess.mask, chance)

    best = max(guesses, key=merit)
    logits = tidied(only(best.logits, best.mask & widened(inside, 8)))
    if not (logits > 0).any():
        return np.where(inside, np.float32(FIRM), np.float32(-FIRM))
    heads = [head for head in features.scene.heads if (inside & head.region(inside.shape)).any()]
    return with_whole_heads(logits, heads, outliner)[0]


def _box_mask(box: Box, shape: Sequence[int]) -> BoolMask:
    (top, left), (bottom, right) = grid_cell(box[:2], shape), grid_cell(box[2:], shape)
    region = np.zeros(shape, bool)
    region[top : bottom + 1, left : right + 1] = True
    return region


def _added(logits: FloatMap, point: Point, spared: Sequence[Point], outliner: Outliner) -> FloatMap:
    thing = _tapped(point, logits <= 0, _MOST_ADDED * logits.size, spared, outliner)
    joined = np.maximum(logits, thing)
    # Two outlines of one edge seldom meet exactly.
    seam = closed(joined > 0, 2) & widened(thing > 0, 3) & widened(logits > 0, 3)
    return np.where(seam, np.maximum(joined, 1), joined)


def _removed(
    logits: FloatMap, point: Point, spared: Sequence[Point], outliner: Outliner
) -> FloatMap:
    mask = logits > 0
    thing = _tapped(point, mask, _MOST_REMOVED * mask.sum(), spared, outliner)
    rest = np.minimum(logits, -thing)
    rind = widened(thing > 0, 5) & ~widened(narrowed(rest > 0, 3), 4)
    return np.where(rind, np.float32(-FIRM), rest)


def _tapped(
    point: Point, open_to_change: BoolMask, most: float, spared: Sequence[Point], outliner: Outliner
) -> FloatMap:
    """The largest thing there that SAM believes in, and that undoes none of the opposite taps."""
    at = grid_cell(point, outliner.shape)
    others = [grid_cell(other, outliner.shape) for other in spared]
    things = []
    for guess in outliner.guesses(Prompt(keep=[point]))[1:]:
        for piece in part_masks(guess.mask, 0.01):
            change = piece & open_to_change
            if piece[at] and change.sum() <= most and not any(change[other] for other in others):
                things.append((guess, piece))
    if not things:
        return _dab(point, outliner.shape)
    enough = max(guess.score for guess, _ in things) - _NEARLY_BEST
    guess, piece = max(things, key=lambda thing: (thing[0].score >= enough, thing[1].sum()))
    return tidied(only(guess.logits, piece))


def _dab(point: Point, shape: Sequence[int]) -> FloatMap:
    (row, column), (rows, columns) = grid_cell(point, shape), np.indices(shape)
    away = np.hypot(rows - row, columns - column)
    return np.asarray((2 * (_DAB - away)).clip(-FIRM, FIRM), np.float32)


def _without_untapped(logits: FloatMap, keep: Sequence[Point], crumb: float) -> FloatMap:
    """Drops the pieces under `crumb` times the largest, unless they were tapped."""
    parts = part_masks(logits > 0)
    taps = [grid_cell(point, logits.shape) for point in keep]
    kept = [p for p in parts if p.sum() >= crumb * parts[0].sum() or any(p[tap] for tap in taps)]
    return only(logits, np.asarray(np.any(kept, axis=0))) if kept else nothing(logits.shape)
