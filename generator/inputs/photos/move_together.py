"""Make one compact symbol of people or things that lie apart in their photo."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from generator.art.masks import Array, BoolMask, as_mask, distance_to, fitted, part_masks, resized
from generator.art.raster import Pixels
from generator.basics.frozen import frozen
from generator.inputs.photos.heads import Head, heads_in

_WORK_PX = 192
_LEAST_PIECE = 0.12  # of the largest. A smaller one with no head travels with its neighbour.
_MOST_PIECES = 12
_EVENING = 0.7  # 1 would give near and far people heads of one size
_LEAST_HIDDEN, _MOST_HIDDEN, _MOST_OF_THINGS = 0.02, 0.22, 0.05  # of a piece, by the others
_LEVEL = 0.1  # what it costs that one stands higher than another, against the symbol's width


@frozen(eq=False)
class Piece:
    rgba: Pixels
    mask: BoolMask  # on the small grid
    heads: BoolMask  # with some room around them
    head_height: float  # 0 if it has none
    at: tuple[int, int] = (0, 0)  # its first row and column

    @property
    def bottom(self) -> int:
        return self.at[0] + len(self.mask)


def moved_together(rgba: Pixels, heads: Sequence[Head]) -> Pixels:
    """Shoulder to shoulder, or in two rows, with no head hidden. `heads` are of all of `rgba`."""
    shape = fitted(rgba.shape, _WORK_PX)
    pieces = _pieces(rgba, heads, shape)
    if len(pieces) < 2:
        return rgba
    smallest = min((piece.head_height for piece in pieces if piece.head_height), default=0)
    pieces = [
        _scaled(p, (smallest / p.head_height) ** _EVENING) if p.head_height else p for p in pieces
    ]
    is_pair = len(pieces) == 2 and len(heads) < 5
    first, *others = pieces if is_pair else sorted(pieces, key=lambda piece: -piece.mask.sum())
    placed = [first]
    for piece in others:
        placed.append(_beside(placed, piece, is_pair))
    return _painted(placed, len(rgba) / shape[0])


def _pieces(rgba: Pixels, heads: Sequence[Head], shape: tuple[int, int]) -> list[Piece]:
    """Left to right. None unless there are several."""
    mask = resized(cv2.extractChannel(rgba, 3), shape) > 127
    parts = part_masks(mask)
    main = [p for p in parts if heads_in(p, heads) or p.sum() >= _LEAST_PIECE * parts[0].sum()]
    if not 2 <= len(main) <= _MOST_PIECES:
        return []
    main.sort(key=lambda part: float(np.nonzero(part)[1].mean()))
    nearest = np.argmin([distance_to(part) for part in main], axis=0).astype(np.uint8)
    owners = cv2.resize(nearest, rgba.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    pieces, scale = [], len(rgba) / shape[0]
    for number, part in enumerate(main):
        own, own_heads = mask & (nearest == number), heads_in(part, heads)
        room = np.any([np.zeros(shape, bool), *(h.region(shape, 1.15) for h in own_heads)], axis=0)
        x, y, width, height = cv2.boundingRect(as_mask(own))
        top, left = max(y - 1, 0), max(x - 1, 0)
        cells = np.s_[top : y + height + 1, left : x + width + 1]
        within = tuple(slice(round(one.start * scale), round(one.stop * scale)) for one in cells)
        pixels = cv2.copyTo(rgba[within], as_mask(owners[within] == number))
        size = max((head.height for head in own_heads), default=0)
        pieces.append(Piece(pixels, own[cells], room[cells], size))
    return pieces


def _scaled(piece: Piece, factor: float) -> Piece:
    def scaled(array: Array) -> Array:
        return resized(array, [max(1, round(side * factor)) for side in array.shape[:2]])

    mask, heads = (scaled(one.astype(np.float32)) > 0.5 for one in (piece.mask, piece.heads))
    rgba = cv2.cvtColor(
        scaled(cv2.cvtColor(piece.rgba, cv2.COLOR_RGBA2mRGBA)), cv2.COLOR_mRGBA2RGBA
    )
    return replace(piece, rgba=rgba, mask=mask, heads=heads)


def _beside(placed: Sequence[Piece], piece: Piece, is_pair: bool) -> Piece:
    """Where it touches the others and they all take the least room."""
    size = np.array(piece.mask.shape)
    first = np.min([one.at for one in placed], axis=0)
    last = np.max([np.add(one.at, one.mask.shape) for one in placed], axis=0)
    origin = first - size
    y, x = np.indices(last - origin + 1) + origin[:, None, None]

    def shared(other: Piece, theirs: BoolMask, own: BoolMask) -> Array:
        """How many cells overlap, at each place."""
        ground = np.zeros(last + size - origin, np.float32)
        row, column = other.at - origin
        ground[row : row + theirs.shape[0], column : column + theirs.shape[1]] = theirs
        return cv2.matchTemplate(ground, own.astype(np.float32), cv2.TM_CCORR)

    hidden, on_heads = np.zeros((2, *y.shape))
    for one in placed:
        hidden += shared(one, one.mask, piece.mask) / min(piece.mask.sum(), one.mask.sum())
        theirs, own = shared(one, one.heads, piece.mask), shared(one, one.mask, piece.heads)
        on_heads += np.where(y + size[0] >= one.bottom, theirs, own)
    most = _MOST_HIDDEN if piece.head_height and placed[0].head_height else _MOST_OF_THINGS
    height = np.maximum(last[0], y + size[0]) - np.minimum(first[0], y)
    width = np.maximum(last[1], x + size[1]) - np.minimum(first[1], x)
    step = np.min([np.abs(y + size[0] - one.bottom) for one in placed], axis=0)
    cost = np.hypot(width, height) + _LEVEL * step
    if is_pair:  # Two who face each other must not change sides, nor stand on each other.
        cost += 1e3 * (x + size[1] / 2 < last[1] - 0.25 * size[1]) + step
    cost += 1e4 * ((on_heads > 0.5) | (hidden > most)) + 1e2 * (hidden < _LEAST_HIDDEN)
    best = np.unravel_index(cost.argmin(), cost.shape)
    return replace(piece, at=(int(y[best]), int(x[best])))


def _painted(placed: Sequence[Piece], scale: float) -> Pixels:
    """Whoever reaches lowest stands in front."""
    first = np.min([piece.at for piece in placed], axis=0)
    corners = [np.rint((piece.at - first) * scale).astype(int) for piece in placed]
    size = np.max([at + p.rgba.shape[:2] for at, p in zip(corners, placed, strict=True)], axis=0)
    canvas = Image.new("RGBA", (int(size[1]), int(size[0])))
    for at, piece in sorted(zip(corners, placed, strict=True), key=lambda pair: pair[1].bottom):
        canvas.alpha_composite(Image.fromarray(piece.rgba), (int(at[1]), int(at[0])))
    return np.array(canvas)
