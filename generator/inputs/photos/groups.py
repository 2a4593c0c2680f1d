"""Take a group apart, into a subject for each person."""

from collections.abc import Sequence

import numpy as np

from generator.art.masks import (
    BoolMask,
    FloatMap,
    bounds,
    overlap,
    part_masks,
)
from generator.inputs.photos.features import Features
from generator.inputs.photos.figures import main_heads, with_whole_heads
from generator.inputs.photos.find_subject import hesitation
from generator.inputs.photos.heads import Head, heads_in
from generator.inputs.photos.networks import Networks, Prompt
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
