"""The people and pets that a photo is about: who they are, and the outline of each.

Passers-by, stray arms and furniture are left out. What someone wears or holds stays.
"""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from generator.art.masks import (
    BoolMask,
    FloatMap,
    as_mask,
    blurred,
    closed,
    holes_filled,
    opened,
    overlap,
    part_masks,
    parts_touching,
    sigmoid,
    widened,
)
from generator.basics.frozen import frozen
from generator.inputs.photos.find_subject import is_believed, outlined
from generator.inputs.photos.heads import WIDTH, Head, heads_in
from generator.inputs.photos.networks import Prompt
from generator.inputs.photos.scene import Scene
from generator.inputs.photos.subject_masks import Outliner, Subject, nothing, only, tidied

_PASSER_BY = 0.35  # of the largest head's height
_LEAST_AREA = 0.003  # of the picture
_LEAST_OF_SALIENT = 0.1  # of all that stands out; tourists do not make it a photo of tourists
_SMALL_HEAD = 0.12  # of the picture's height
_TEAM = 5  # heads
# Logits.
_TEAM_BENEFIT, _FOR_HAIR = 1.5, 0.8
_USUALLY_FIRM, _LEAST_FIRM = 4.5, 4.2
_LEAST_PET, _LEAST_HEADLESS = 0.1, 0.5  # of the largest figure
_MOST_OUTLINED = 12  # More people than this are outlined as a crowd, to save time.
_WHOLE_HEAD = 0.97
_LEAST_AGREEMENT = 0.6


@frozen(eq=False)
class Figures:
    mask: BoolMask  # as coarse as the probe
    heads: tuple[Head, ...]  # left to right


@lru_cache(maxsize=8)  # Several steps ask, for each of the photos in hand.
def main_figures(scene: Scene) -> Figures | None:
    """None for a photo of a thing, or of nothing."""
    chance = sigmoid(blurred(_belief(scene), 1))
    seen = _seen(scene.heads, chance)
    largest = max((head.height for head in seen), default=0)
    heads = [head for head in seen if head.height >= _PASSER_BY * largest]
    mask = opened(chance > 0.5, 1)
    for head in heads:
        mask |= head.region(mask.shape, 0.8)
    blobs, kept = part_masks(mask, 0.01), []
    most = max((blob.sum() for blob in blobs if heads_in(blob, heads)), default=0)
    sizes = [head.height for head in heads]
    for blob in blobs:
        is_pet = (scene.animals[blob] > 0).mean() > 0.4
        is_firm = is_believed(chance[blob])
        if heads_in(blob, heads):
            kept.append(blob)
        elif is_firm and is_pet and blob.sum() >= _LEAST_PET * most:
            kept.append(blob)
            most = max(most, blob.sum())
        elif is_firm and _is_whole_person(blob, most, scene.heads):
            kept.append(blob)
            most = max(most, blob.sum())
            heads += [_head_on(blob, float(np.median(sizes)))] if sizes else []
    if not kept:
        return None
    mask = np.asarray(np.any(kept, axis=0))
    if mask.mean() < _LEAST_AREA or mask.sum() < _LEAST_OF_SALIENT * (scene.salience > 0).sum():
        return None
    if _is_part_of_a_thing(mask, heads, scene):
        return None
    return Figures(mask, tuple(sorted(heads, key=lambda head: head.x)))


def _belief(scene: Scene) -> FloatMap:
    """Logits. Where the probe wavers, as over a costume, what stands out needs less evidence.

    So do those at the edge of a team photo.
    """
    is_team = len(_seen(scene.heads, sigmoid(scene.figures))) >= _TEAM
    wavering = max(_USUALLY_FIRM - _firmness(scene), 0)
    benefit = np.maximum(_TEAM_BENEFIT * is_team, scene.salience.clip(0, wavering))
    return np.asarray(scene.figures + benefit, np.float32)


def _firmness(scene: Scene) -> float:
    believed = scene.figures[scene.figures > 0]
    return float(np.percentile(believed, 70)) if believed.size else 0


def _seen(heads: Sequence[Head], chance: FloatMap) -> list[Head]:
    """Half a face at the picture's side is a passer-by's, unless the probe has no doubt."""

    def is_seen(head: Head) -> bool:
        is_cut = not 0.45 * head.width < head.x < 1 - 0.45 * head.width
        return bool(chance[head.region(chance.shape, 0.8)].mean() > (0.9 if is_cut else 0.45))

    return list(filter(is_seen, heads))


def _is_part_of_a_thing(mask: BoolMask, heads: Sequence[Head], scene: Scene) -> bool:
    """Small people on a large vehicle, or a toy or statue that the probe half takes for alive."""
    if not heads:
        return _firmness(scene) < _LEAST_FIRM
    thing = parts_touching(as_mask(scene.salience > 0), as_mask(mask)).view(bool)
    rest, are_small = thing & ~mask, max(head.height for head in heads) < _SMALL_HEAD
    return bool(are_small and rest.sum() > 2 * mask.sum() and scene.salience[rest].mean() > 3)


def _is_whole_person(blob: BoolMask, most: int, everybody: Sequence[Head]) -> bool:
    """Their head may be hidden by a hat or turned away. A stray arm comes in from the frame."""
    reaches_in = blob[0].any() or blob[:, [0, -1]].any()
    return blob.sum() >= _LEAST_HEADLESS * most and not (reaches_in or heads_in(blob, everybody))


def _head_on(blob: BoolMask, height: float) -> Head:
    rows, columns = blob.shape
    cells = np.argwhere(blob)
    y, x = cells[cells[:, 0] <= cells[0, 0] + height * rows].mean(axis=0).tolist()
    return Head(x / columns, y / rows, WIDTH * height * rows / columns, height)


def outline_figures(figures: Figures, scene: Scene, outliner: Outliner) -> Subject:
    wanted = _with_what_is_held(figures, scene)
    region = figures.mask | ((wanted > 0) & (scene.figures <= 0))
    logits = nothing(outliner.shape)
    for blob in part_masks(region):
        if (blob & figures.mask).any():
            for one in _individuals(blob, figures.heads, scene.animals > 0):
                logits = np.maximum(logits, outlined(one, wanted, outliner))
    # Two outlines of one edge seldom meet exactly.
    seams = closed(logits > 0, 2) & (wanted > 1)
    for hole in part_masks(holes_filled(logits > 0) & (logits <= 0)):
        seams |= widened(hole, 1) & (wanted[hole].mean() > 0)  # a print on a shirt, not a gap
    logits = tidied(np.where(seams, np.maximum(logits, 1), logits), speck=0)
    logits, _ = with_whole_heads(logits, figures.heads, outliner)
    for head in figures.heads:
        logits = np.asarray(logits + _FOR_HAIR * blurred(head.region(logits.shape, 1.3), 2))
        # Where SAM still misses one, the probe's rough outline serves.
        if (logits[head.region(logits.shape, 0.7)] > 0).mean() < 0.8:
            logits = np.maximum(logits, only(wanted, head.region(logits.shape, 1.2) & (wanted > 0)))
    logits = _without_islands(logits, figures)
    sure = overlap(logits > 0, figures.mask) >= _LEAST_AGREEMENT
    return Subject(logits, sure, heads_in(logits > 0, figures.heads))


def _with_what_is_held(figures: Figures, scene: Scene) -> FloatMap:
    """Logits. Between a person's arms, whatever stands out is theirs."""
    between = np.zeros(figures.mask.shape, np.uint8)
    for blob in part_masks(figures.mask):
        if heads := heads_in(blob, figures.heads):
            for one in _individuals(blob, heads, scene.animals > 0):
                cv2.fillConvexPoly(between, cv2.convexHull(cv2.findNonZero(as_mask(one))), (1,))
    belief = _belief(scene)
    return np.where(between, np.maximum(belief, scene.salience), belief)


def _individuals(blob: BoolMask, heads: Sequence[Head], animals: BoolMask) -> list[BoolMask]:
    """Roughly each one's share of a blob. SAM outlines one body far better than several."""
    heads = heads_in(blob, heads)
    if not heads or len(heads) > _MOST_OUTLINED:
        return [blob]
    pets = [pet for pet in part_masks(opened(blob & animals, 2)) if pet.sum() > 0.1 * blob.sum()]
    people = blob & ~np.any([np.zeros_like(blob), *pets], axis=0)
    rows, columns = blob.shape
    y, x = np.indices(blob.shape)
    distances = []
    for head in heads:
        # A body hangs below its head.
        below = y - head.y * rows
        away = np.hypot(x - head.x * columns, np.where(below > 0, 0.35, 1.5) * below)
        distances.append(away / head.height**0.5 * np.where(head.region(blob.shape), 0.2, 1))
    nearest = np.argmin(distances, axis=0)
    shares = (opened(people & (nearest == number), 1) for number in range(len(heads)))
    return [*(share for share in shares if share.any()), *pets]


def with_whole_heads(
    logits: FloatMap, heads: Sequence[Head], outliner: Outliner
) -> tuple[FloatMap, bool]:
    """Each head that the mask has part of, or the body of, is added. Says whether that worked."""
    whole, mask = True, logits > 0
    for head in heads:
        core, chest = head.region(mask.shape, 0.7), head.region(mask.shape, 0.6, lowered=1)
        share = mask[core].mean()
        if share >= _WHOLE_HEAD or (share < 0.3 and mask[chest].mean() < 0.7):
            continue
        shape = head.region(mask.shape, 1.1)
        guesses = outliner.guesses(Prompt(head.box(1.15), [(head.x, head.y)]))
        best = max(guesses, key=lambda guess: overlap(guess.mask, shape))
        added = only(best.logits, best.mask & head.region(mask.shape, 1.8))
        logits = tidied(np.maximum(logits, added))
        whole &= bool((logits[core] > 0).mean() > 0.8)
    return logits, whole


def _without_islands(logits: FloatMap, figures: Figures) -> FloatMap:
    """A piece stays if it has a head, or is most of an animal."""
    pieces = part_masks(logits > 0)
    kept = [piece for piece in pieces if heads_in(piece, figures.heads)]
    for blob in part_masks(figures.mask):
        kept += (piece for piece in pieces if piece[blob].mean() > 0.15)
    return only(logits, np.asarray(np.any(kept, axis=0))) if kept else nothing(logits.shape)


def main_heads(scene: Scene) -> tuple[Head, ...]:
    """Of those whom the photo is about, left to right. `people` gives a subject for each."""
    return figures.heads if (figures := main_figures(scene)) else ()
