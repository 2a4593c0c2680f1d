"""The people in a photo: taking a group apart, and centring a sticker on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generator.art.masks import (
    BoolMask,
    FloatMap,
    bounds,
    fitted,
    overlap,
    part_masks,
    resized,
    sigmoid,
)
from generator.inputs.photos.features import Features
from generator.inputs.photos.figures import main_figures, with_whole_heads
from generator.inputs.photos.find_subject import hesitation
from generator.inputs.photos.heads import Head, heads_in
from generator.inputs.photos.networks import Networks, Prompt
from generator.inputs.photos.scene import Scene
from generator.inputs.photos.subject_masks import (
    MaskGuess,
    Outliner,
    Subject,
    nothing,
    only,
    tidied,
)

_LEAST_SCORE = 0.5
_LEAST_BODY = 0.3  # of a head's area
_MOST_HESITATION = 0.12  # It is lenient: a sticker would show their neighbours too.

# The sizes and places that are tried for a sticker: of everybody, and close on one person.
_SIDES, _PLACES = np.linspace(1, 1 / 3, 9), np.linspace(0, 1, 21)
_CLOSE_SIDES, _CLOSE_PLACES = np.geomspace(1, 1 / 6, 16), np.linspace(0, 1, 61)
_ROOM, _CLOSE_ROOM = 1.3, 0.9  # the radius that a head deserves, in heads
_NO_SUBJECT = 0.02  # Spread evenly, this much interest outweighs a stray blob.


def main_heads(scene: Scene) -> tuple[Head, ...]:
    """Of those whom the photo is about, left to right. `people` gives a subject for each."""
    return figures.heads if (figures := main_figures(scene)) else ()


def people(features: Features, networks: Networks) -> list[Subject]:
    heads, outliner = main_heads(features.scene), features.outliner(networks)
    everybody = tuple(dict.fromkeys((*features.scene.heads, *heads)))
    guesses = [_person(head, everybody, outliner) for head in heads]
    claims = [_claim(head, guess) for head, guess in zip(heads, guesses, strict=True)]
    subjects = []
    for number, (head, guess) in enumerate(zip(heads, guesses, strict=True)):
        rivals = np.max([nothing(outliner.shape), *claims[:number], *claims[number + 1 :]], axis=0)
        own = only(guess.logits, guess.mask & (claims[number] >= rivals))
        logits, whole = with_whole_heads(own, [head], outliner)
        logits = _joined_to(head, logits)
        sure = whole and guess.score >= _LEAST_SCORE and _is_clean(logits, head, everybody)
        subjects.append(Subject(logits, sure, (head,)))
    return subjects


def _is_clean(logits: FloatMap, head: Head, everybody: Sequence[Head]) -> bool:
    mask, bust = logits > 0, head.region(logits.shape, 2.6, lowered=0.3)
    return bool(
        mask[head.region(mask.shape, 0.7)].mean() > 0.8
        and heads_in(mask, everybody) == (head,)
        and not _has_loose_head(mask, [head])
        and hesitation(only(logits, bust)) <= _MOST_HESITATION
    )


def _has_loose_head(mask: BoolMask, heads: Sequence[Head]) -> bool:
    """A head without a body, though the picture has room for one."""
    for piece in part_masks(mask):
        for head in heads_in(piece, heads):
            body = piece & ~head.region(mask.shape, 1.3)
            has_room = head.y + 1.2 * head.height < 1
            if has_room and body.sum() < _LEAST_BODY * head.region(mask.shape).sum():
                return True
    return False


def _person(head: Head, everybody: Sequence[Head], outliner: Outliner) -> MaskGuess:
    """Asked for by the head and chest, and by a box of about a person's size."""
    others = sorted(
        (other for other in everybody if other != head),
        key=lambda other: abs(other.x - head.x) + abs(other.y - head.y),
    )[:4]
    core, chest = head.region(outliner.shape, 0.7), head.region(outliner.shape, 1, lowered=1.1)
    theirs = [other.region(outliner.shape, 0.7) for other in others]
    keep, drop = [(head.x, head.y)], [(other.x, other.y) for other in others]
    if (below := head.y + head.height) < 1 and not any((chest & one).any() for one in theirs):
        keep.append((head.x, below))
    left, _, right, _ = head.box(2.8)
    box = left, head.box(1.1)[1], right, min(1, head.y + 5 * head.height)
    guesses = outliner.guesses(Prompt(None, keep, drop)) + outliner.guesses(Prompt(box, keep, drop))

    def merit(guess: MaskGuess) -> float:
        mask = guess.mask
        strangers = sum(mask[one].mean() for one in theirs)
        crisp = overlap(guess.logits > 1, guess.logits > -1)
        return float(
            guess.score + crisp + 2 * mask[core].mean() + mask[chest].mean() - 2 * strangers
        )

    # With its own answer as a hint, SAM settles the patches that it was unsure of.
    best = max(guesses, key=merit)
    again = outliner.guesses(Prompt(bounds(best.mask), keep, drop), 2 * best.logits)
    return max([best, *again], key=merit)


def _claim(head: Head, guess: MaskGuess) -> FloatMap:
    """What two people's masks share goes to the firmer, but a head always to its owner."""
    own_head = guess.mask & head.region(guess.logits.shape)
    return np.asarray(guess.logits + guess.score + 10 * own_head, np.float32)


def _joined_to(head: Head, logits: FloatMap) -> FloatMap:
    upper_body = head.region(logits.shape) | head.region(logits.shape, 0.6, lowered=0.9)
    kept = [piece for piece in part_masks(logits > 0, 0.02) if (piece & upper_body).any()]
    return tidied(only(logits, np.asarray(np.any(kept, axis=0)))) if kept else nothing(logits.shape)


@dataclass(frozen=True)
class StickerFrame:
    """It lies within the picture."""

    x: float  # its centre, in fractions of the picture
    y: float
    side: float  # as a fraction of the picture's shorter side


def sticker_frame(scene: Scene, heads: Sequence[Head] | None = None) -> StickerFrame:
    """The disc that best holds the heads, slicing none if it can, and then what stands out.

    Give one person's `heads` for a sticker of that person alone.
    """
    rows, columns = scene.salience.shape
    sides, places = (_SIDES, _PLACES) if heads is None else (_CLOSE_SIDES, _CLOSE_PLACES)
    side, across, down = (one.ravel() for one in np.meshgrid(sides, places, places))
    radius = side * min(rows, columns) / 2
    centre = radius + across * (columns - 2 * radius) + 1j * (radius + down * (rows - 2 * radius))

    merit = -0.02 * np.hypot(across - 0.5, down - 0.5)
    if heads is None:
        heads, room = main_heads(scene), _ROOM
        merit += _interest(scene.salience, centre, radius) - 0.35 * side**2
    else:
        # Two stickers that both show both people would be a false match.
        room = _CLOSE_ROOM
        merit -= 0.5 * side
        for other in (one for one in scene.heads if one not in heads):
            away = np.abs(complex(other.x * columns, other.y * rows) - centre)
            merit -= ((radius - away) / (other.height * rows) + 0.4).clip(0, 1)
    for head in heads:
        size = head.height * rows
        away = np.abs(complex(head.x * columns, head.y * rows) - centre)
        whole, sliced = away + 0.6 * size <= radius, np.abs(away - radius) < 0.6 * size
        shown = ((radius - away) / size + 0.5).clip(0, 1.1)
        roomy = (radius / size).clip(0, room) - 0.5 * away / radius
        merit += (2 * whole + 4 * shown + roomy) / len(heads) - sliced * min(1, 4 / len(heads))
    best = merit.argmax()
    return StickerFrame(
        float(centre[best].real / columns), float(centre[best].imag / rows), float(side[best])
    )


def _interest(salience: FloatMap, centre: NDArray[Any], radius: NDArray[Any]) -> FloatMap:
    """The share of what stands out that each disc holds."""
    rows, columns = salience.shape
    chance = resized(sigmoid(salience), fitted((rows, columns), 24))
    y, x = (np.indices(chance.shape) + 0.5).reshape(2, -1)
    cells = x * columns / chance.shape[1] + 1j * y * rows / chance.shape[0]
    interest = chance.ravel() + _NO_SUBJECT
    inside = (1 - (np.abs(cells - centre[:, None]) / radius[:, None]) ** 4).clip(0)
    return np.asarray(inside @ interest / interest.sum(), np.float32)
