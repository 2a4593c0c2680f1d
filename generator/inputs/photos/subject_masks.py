"""A subject's coarse mask, and the clean cut-out that is made from it at full resolution.

A coarse mask is logits on a small grid with the picture's proportions, positive on the subject.
"""

from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

import cv2
import numpy as np

from generator.art.masks import (
    Array,
    BoolMask,
    FloatMap,
    blurred,
    depth,
    fitted,
    part_masks,
    resized,
    widened,
)
from generator.art.raster import Pixels
from generator.basics.frozen import frozen
from generator.inputs.photos.heads import Head
from generator.inputs.photos.networks import Networks, Point, Prompt

GRID_PX = 256  # along the longer side
FIRM = 6.0  # a logit beyond doubt
_SPECK = 0.02  # of the largest piece
_PINHOLE = 0.002  # of the subject
_DOUBTFUL_HOLE, _DOUBT = 0.03, -1.5

_WORK = 2  # The edge is placed on a grid this much finer than the mask's.
_BAND = 8.0  # how far colour may move the edge, in cells of that grid
_MIXED = 1.5  # Cells this near the edge tell nothing of the colour on either side.
_SMOOTHING = 1.3
_INSET = 0.2  # The outermost pixels are part background, and would show as a halo.


@frozen(eq=False)
class Subject:
    logits: FloatMap
    sure: bool
    heads: tuple[Head, ...]  # those that are part of it

    @property
    def mask(self) -> BoolMask:
        return self.logits > 0

    @property
    def is_empty(self) -> bool:
        return not self.mask.any()

    def to_arrays(self) -> dict[str, Any]:
        heads = [astuple(head) for head in self.heads]
        return {"logits": self.logits, "sure": self.sure, "own_heads": heads}

    @staticmethod
    def from_arrays(arrays: Any) -> "Subject":
        heads = tuple(Head(*row) for row in arrays["own_heads"].tolist())
        return Subject(arrays["logits"], bool(arrays["sure"]), heads)


@frozen(eq=False)
class MaskGuess:
    """One of SAM's answers to a prompt."""

    logits: FloatMap
    score: float

    @property
    def mask(self) -> BoolMask:
        return self.logits > 0


@frozen(eq=False)
class Outliner:
    """SAM, ready to be asked about one picture."""

    networks: Networks
    levels: Sequence[FloatMap]
    shape: tuple[int, ...]

    def guesses(self, prompt: Prompt, hint: FloatMap | None = None) -> list[MaskGuess]:
        masks, scores = self.networks.decode(self.levels, prompt, hint)
        return [
            MaskGuess(resized(mask.clip(-FIRM, FIRM), self.shape), float(score))
            for mask, score in zip(masks, scores, strict=True)
        ]


def nothing(shape: Sequence[int]) -> FloatMap:
    return np.full(shape, -FIRM, np.float32)


def only(logits: FloatMap, region: BoolMask) -> FloatMap:
    """Without what lies outside `region`. The slope at the edge stays, for a smooth outline."""
    return np.where(
        widened(region, 2), np.where(region, logits, -np.abs(logits)), np.float32(-FIRM)
    )


def grid_cell(point: Point, shape: Sequence[int]) -> tuple[int, int]:
    """The row and column."""
    row, column = np.clip(np.multiply(point[::-1], shape), 0, np.subtract(shape, 1)).astype(int)
    return int(row), int(column)


def tidied(logits: FloatMap, speck: float = _SPECK) -> FloatMap:
    """Without specks and speckle. A gap that SAM is firm about, as under an arm, stays open."""
    kept = part_masks(logits > 0, speck)
    if not kept:
        return nothing(logits.shape)
    mask = np.asarray(np.any(kept, axis=0))
    logits = only(logits, mask)
    outside = np.pad(~mask, 1, constant_values=True).astype(np.uint8)
    count, padded = cv2.connectedComponents(outside, connectivity=4)
    labels = padded[1:-1, 1:-1]
    areas = np.bincount(labels.ravel(), minlength=count)
    depths = np.bincount(labels.ravel(), logits.ravel(), count) / areas.clip(1)
    shares = areas / mask.sum()
    filled = (shares < _PINHOLE) | ((shares < _DOUBTFUL_HOLE) & (depths > _DOUBT))
    filled[[0, padded[0, 0]]] = False
    holes = filled[labels]
    return np.where(widened(holes, 2) & (mask | holes), np.maximum(logits, FIRM / 2), logits)


def outline(subject: Subject) -> list[list[Point]]:
    """Closed polygons in fractions of the picture, holes included: fill them even-odd."""
    rows, columns = (3 * side for side in subject.logits.shape)
    mask = (resized(subject.logits, (rows, columns)) > 0).astype(np.uint8)
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    polygons = (cv2.approxPolyDP(contour, 1, closed=True)[:, 0] + 0.5 for contour in contours)
    return [
        [(round(x / columns, 4), round(y / rows, 4)) for x, y in polygon.tolist()]
        for polygon in polygons
        if len(polygon) > 2
    ]


def cut_out(rgb: Pixels, subject: Subject) -> Pixels:
    """RGBA, of the size of `rgb`."""
    shape = fitted(rgb.shape, _WORK * GRID_PX)
    mask = blurred(resized(subject.logits, shape), 1) > 0
    if not mask.any():
        return np.dstack([rgb, np.zeros(rgb.shape[:2], np.uint8)])
    inward = depth(mask)
    pull = _colour_pull(resized(rgb, shape).astype(np.float32), inward)
    pulled = blurred(inward + _BAND * pull, _SMOOTHING)
    # Back to a distance, or a clear change of colour would give a stepped edge.
    slope = cv2.magnitude(*(cv2.Sobel(pulled, -1, *axis, scale=1 / 8) for axis in ((1, 0), (0, 1))))
    moved: Array = pulled / np.maximum(slope, 1) - _INSET
    alpha = edge_opacity(_without_crumbs(moved, mask), rgb.shape)
    return np.asarray(cv2.merge([_without_fringe(rgb, alpha), alpha]), np.uint8)


def edge_opacity(inward: FloatMap, shape: tuple[int, ...]) -> Pixels:
    """At any size, with an edge that is a pixel or two wide."""
    scale = max(shape[:2]) / max(inward.shape)
    levels = resized(inward * np.float32(170 * scale) + np.float32(128), shape)
    return np.asarray(levels.clip(0, 255).astype(np.uint8))


def _colour_pull(colours: FloatMap, inward: FloatMap) -> FloatMap:
    """From -1 to 1: whether a pixel looks like the subject nearby, or like the ground nearby."""
    near = np.abs(inward) < _BAND + 4
    (subject, own_spread), (ground, ground_spread) = (
        _local_colour(colours, side, near) for side in (inward > _MIXED, inward < -_MIXED)
    )
    apart = subject - ground
    contrast = (apart**2).sum(axis=1)
    along = ((colours[near] - ground) * apart).sum(axis=1) / (contrast + 1)
    trust = contrast / (contrast + own_spread + ground_spread + 200)
    pull = np.zeros_like(inward)
    pull[near] = trust * (2 * along.clip(0, 1) - 1)
    return pull


def _local_colour(
    colours: FloatMap, region: BoolMask, wanted: BoolMask
) -> tuple[FloatMap, FloatMap]:
    """The mean and variance of `region`'s colours around each wanted pixel."""
    weight = region.astype(np.float32)
    squares = cv2.transform(colours * colours, np.ones((1, 3)))
    stacked = cv2.merge([colours, squares]) * weight[..., None]
    sums, total = (cv2.blur(cv2.blur(one, (9, 9)), (9, 9))[wanted] for one in (stacked, weight))
    means = sums / (total[:, None] + 1e-4)
    variance = (means[:, 3] - (means[:, :3] ** 2).sum(axis=1)).clip(0)
    # A part too thin to have a middle says nothing of its colour.
    return means[:, :3], np.where(total > 0.02, variance, np.float32(1e6))


def _without_crumbs(inward: FloatMap, mask: BoolMask) -> FloatMap:
    """Moving the edge must make no islands or pinholes of its own."""
    for sign, before in ((1, mask), (-1, ~mask)):
        count, labels = cv2.connectedComponents((sign * inward > 0).astype(np.uint8))
        real = np.bincount(labels[before], minlength=count) >= 60
        real[0] = True
        if not real.all():
            crumbs = widened(~real[np.asarray(labels, np.intp)], 1)
            inward = np.where(crumbs, np.float32(-sign), inward)
    return inward


def _without_fringe(rgb: Pixels, alpha: Pixels) -> Pixels:
    """Pixels on the edge take the colour of those just inside it."""
    reach = 2 * max(1, round(max(alpha.shape) / 1000)) + 1
    square = np.ones((reach, reach), np.uint8)
    solid = cv2.erode((alpha == 255).astype(np.uint8), square)
    window = (2 * reach + 1,) * 2
    rows, columns = np.nonzero((alpha > 0) & (solid == 0))
    inner = cv2.blur(cv2.copyTo(rgb, solid), window)[rows, columns]
    share = cv2.blur(solid * np.uint8(255), window)[rows, columns] / np.float32(255)
    known = share > 0.12
    cleaned = rgb.copy()
    cleaned[rows[known], columns[known]] = (inner[known] / share[known, None]).clip(0, 255)
    return cleaned
