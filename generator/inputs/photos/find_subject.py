"""Outline the thing that stands out in a photo, and judge whether it can be printed unseen.

The probe says roughly where it is, and SAM says exactly. People and pets are in figures.py.
"""

import numpy as np

from generator.art.masks import (
    BoolMask,
    FloatMap,
    bounds,
    opened,
    overlap,
    part_masks,
    sigmoid,
    widened,
)
from generator.inputs.photos.networks import Prompt
from generator.inputs.photos.subject_masks import FIRM, Outliner, Subject, nothing, tidied

# What a convincing cut-out keeps to.
_LEAST_AREA, _MOST_AREA = 0.008, 0.92
_MARGIN = 0.1  # of the picture; what is centred there was not aimed at
_LEAST_AGREEMENT, _LEAST_CONVICTION = 0.6, 0.8
_MOST_BLUR, _MOST_HESITATION, _MOST_DRIFT = 0.25, 0.045, 0.038  # of the subject's area

# Choosing among the probe's blobs, and among SAM's guesses.
_BELIEVED = 0.85
_MOST_BLOBS = 4
_LEAST_BLOB = 0.08  # of the strongest
_LEAST_RELATIVE_CONVICTION = 0.85  # of the strongest's
_CHOOSINESS = 0.03  # A guess that fits worse by this much counts 1/e as much.
_PROBE_SAY = 0.3
_ISLAND = 0.08  # of the largest piece


def find_subject(salience: FloatMap, outliner: Outliner) -> Subject:
    """`salience` is the probe's logits. Even when not sure, the mask is the best guess."""
    logits = nothing(salience.shape)
    for blob in _blobs(sigmoid(salience)):
        logits = np.maximum(logits, outlined(blob, salience, outliner))
    logits = tidied(logits, _ISLAND)
    return Subject(logits, is_convincing(logits, salience, outliner), ())


def plain_subject(salience: FloatMap) -> BoolMask:
    """As coarse as the probe. It is empty unless the probe is convinced."""
    chance = sigmoid(salience)
    mask = np.asarray(np.any([np.zeros(chance.shape, bool), *_blobs(chance)], axis=0))
    return mask if mask.any() and is_believed(chance[mask]) else np.zeros_like(mask)


def is_believed(chances: FloatMap) -> bool:
    """By its core, since a small or thin blob is mostly edge."""
    return bool(np.percentile(chances, 70) >= _BELIEVED)


def _blobs(chance: FloatMap) -> list[BoolMask]:
    """Beside the strongest, a blob must be large and believed nearly as firmly."""
    blobs = part_masks(chance > min(0.5, 0.6 * float(chance.max())), 0.02)
    blobs.sort(key=lambda blob: -float((chance[blob] ** 4).sum()))
    return [
        blob
        for blob in blobs[:_MOST_BLOBS]
        if blob.sum() >= _LEAST_BLOB * blobs[0].sum()
        and chance[blob].mean() >= _LEAST_RELATIVE_CONVICTION * chance[blobs[0]].mean()
    ]


def outlined(blob: BoolMask, salience: FloatMap, outliner: Outliner) -> FloatMap:
    """A box gives the cleanest edge, but needs the blob as a hint to hold several things."""
    own = np.where(widened(blob, 8), salience, np.minimum(salience, -FIRM))
    chance, prompt = sigmoid(own), Prompt(bounds(blob))
    guesses = outliner.guesses(prompt) + outliner.guesses(prompt, 2 * own)
    fits = np.array([overlap(guess.mask, chance) for guess in guesses], np.float32)
    weights = np.exp((fits - fits.max()) / _CHOOSINESS)
    mixed = np.average([guess.logits for guess in guesses], axis=0, weights=weights)
    return np.asarray(mixed + _PROBE_SAY * own.clip(-FIRM, FIRM), np.float32)


def is_convincing(logits: FloatMap, salience: FloatMap, outliner: Outliner) -> bool:
    mask, chance = logits > 0, sigmoid(salience)
    return bool(
        _LEAST_AREA < mask.mean() < _MOST_AREA
        and np.abs(np.argwhere(mask).mean(axis=0) / mask.shape - 0.5).max() < 0.5 - _MARGIN
        and overlap(mask, chance) >= _LEAST_AGREEMENT
        and chance[mask].mean() >= _LEAST_CONVICTION
        and (np.abs(logits) < 1).sum() <= _MOST_BLUR * mask.sum()
        and hesitation(logits) <= _MOST_HESITATION
        and _drift(logits, outliner) <= _MOST_DRIFT
    )


def hesitation(logits: FloatMap) -> float:
    """The share that SAM doubts in whole patches, not just along an edge. They come out ragged."""
    patches = opened(np.abs(logits) < 1, 2)
    return float(patches.sum() / max((logits > 0).sum(), 1))


def _drift(logits: FloatMap, outliner: Outliner) -> float:
    """Given a real thing's outline as its hint, SAM gives the same outline back."""
    mask = logits > 0
    guesses = outliner.guesses(Prompt(bounds(mask)), 2 * logits)
    nearest = max(guesses, key=lambda guess: overlap(guess.mask, mask))
    return 1 - overlap(tidied(nearest.logits) > 0, mask)
