"""Awkward symbols, as opacity masks."""

import cv2
import numpy as np

SIDE = 240


def _drawn(*steps):
    mask = np.zeros((SIDE, SIDE), np.uint8)
    for draw, *arguments in steps:
        draw(mask, *arguments)
    return mask


SHAPES = {
    "needle": _drawn((cv2.line, (4, 120), (236, 120), 255, 2)),
    "slanted needle": _drawn((cv2.line, (4, 4), (236, 200), 255, 1)),
    "ring": _drawn((cv2.circle, (120, 120), 112, 255, 6)),
    "open ring": _drawn((cv2.ellipse, (120, 120), (112, 112), 0, 25, 335, 255, 6)),
    "crescent": _drawn(
        (cv2.circle, (120, 120), 115, 255, -1), (cv2.circle, (160, 120), 105, 0, -1)
    ),
    "rectangle": np.full((SIDE // 2, SIDE), 255, np.uint8),
    "square": np.full((SIDE, SIDE), 255, np.uint8),
    "disc": _drawn((cv2.circle, (120, 120), 118, 255, -1)),
    "two dots": _drawn((cv2.circle, (25, 120), 22, 255, -1), (cv2.circle, (215, 120), 22, 255, -1)),
    "rails": _drawn(
        (cv2.line, (5, 20), (235, 20), 255, 8), (cv2.line, (5, 220), (235, 220), 255, 8)
    ),
    "exclamation": _drawn(
        (cv2.line, (120, 15), (120, 150), 255, 24), (cv2.circle, (120, 215), 16, 255, -1)
    ),
    "cross": _drawn((cv2.line, (5, 5), (235, 235), 255, 4), (cv2.line, (5, 235), (235, 5), 255, 4)),
    "corner": _drawn(
        (cv2.line, (9, 9), (9, 230), 255, 9), (cv2.line, (9, 230), (230, 230), 255, 9)
    ),
    "dust": (np.random.default_rng(0).random((SIDE, SIDE)) < 0.002).astype(np.uint8) * 255,
    "one pixel": np.full((1, 1), 255, np.uint8),
}


def ink_points(mask, box):
    """The corners of every inked pixel on the edge of the ink, in the silhouette's units."""
    inside = cv2.erode(mask, np.ones((3, 3), np.uint8), borderValue=0)
    rows, columns = np.nonzero(mask - inside)
    corners = (columns + 1j * rows)[:, None] + np.array([0, 1, 1j, 1 + 1j])
    return complex(box.x, box.y) + np.unique(corners) * box.width / mask.shape[1]
