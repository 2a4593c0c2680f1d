"""Any drawing as thin lines to colour in, and hatching in place of its colours.

It works from pixels, because artwork draws its lines as strokes, as filled shapes or not at all.
Lengths are in radii of the face.
"""

import cv2
import numpy as np

from generator.art.face import Vector
from generator.art.inks.face_pixels import FacePixels
from generator.art.inks.recolour import recoloured
from generator.art.masks import closed, disc, narrowed, opened, parts, rim, widened
from generator.art.raster import Pixels
from generator.art.silhouette import Mask
from generator.basics.colours import WHITE, blend, lightness

_LINE, LINE_COLOUR = 0.02, "#303030"
_SHARE_OF_TONER, _PALEST_LINE = 0.22, 0.65
_WORD_LINE_EM = 0.014
_WIDEST_STROKE = 0.11  # anything wider is an area, and gets a line round it
_LARGEST_DOT = 0.2  # an eye stays solid
_LARGEST_KNOT = 0.07  # an area
_SHORTEST_EDGE = 0.1
# The step in colour that earns a line. Where the artist drew lines, a small one is only shading.
_STEP_AMONG_LINES, _STEP = 75, 26
# Crayon and fine shading give a tangle. Then each of these blurs and steps is tried in turn.
_MOST_LINE, _CALMER = 17, ((0.01, 60), (0.018, 85), (0.028, 110))

_NEIGHBOURS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)  # a bit for each
_HATCH_PITCH, _HATCH_LINE = 0.26, 0.018


def line_art(picture: FacePixels, has_strokes: bool = True, pen: float = 1) -> Vector:
    """Without `has_strokes`, as for a letter, even thin parts are left hollow."""
    width = pen * _LINE * picture.radius
    rgb, solid = cv2.medianBlur(picture.rgb, 3), picture.solid
    lines, dots = _lines(rgb, solid, picture.radius, has_strokes, _STEP)
    # A flat drawing that is merely rich, such as a peacock, keeps all its lines.
    most = _MOST_LINE * picture.radius * (2 if isinstance(picture.art, Vector) else 1) / pen
    for blur, step in _CALMER:
        if cv2.countNonZero(lines) <= most:
            break
        solid = closed(picture.solid, blur * picture.radius) & picture.in_silhouette
        calm = cv2.medianBlur(rgb, len(disc(blur * picture.radius)))
        lines, dots = _lines(calm, solid, picture.radius, has_strokes, step)
    lines = _thickened(lines, width) | dots
    # The outermost line moves inwards, so as not to leave the silhouette.
    outer = rim(solid, width) & widened(lines & ~solid, width)
    lines = (lines | outer) & solid
    markup = picture.path(solid, WHITE) + picture.path(lines, _line_grey(picture, lines))
    return Vector(markup, picture.art.width, picture.art.height)


def hollow_word(art: Vector, em: float) -> Vector:
    """The line lies outside the letters, in the clear space that every word has round it."""
    white = recoloured(art, lambda _: WHITE).markup
    width = 2 * _WORD_LINE_EM * em
    pen = f'stroke="{LINE_COLOUR}" stroke-width="{width:.4g}" stroke-linejoin="round"'
    return Vector(f"<g {pen}>{white}</g>{white}", art.width, art.height)


def hatching(picture: FacePixels) -> Mask:
    """A pattern for each colour, so that a red heart and a blue one differ without colour.

    Cards turn, so no pattern is another one turned. White and grey stay plain.
    """
    hue, vivid, bright = np.moveaxis(
        cv2.cvtColor(picture.rgb, cv2.COLOR_RGB2HSV).astype(int), -1, 0
    )

    def between(first_deg: int, last_deg: int) -> Mask:
        return np.asarray(
            ((2 * hue - first_deg) % 360 < last_deg - first_deg) & (vivid > 50) & (bright > 70)
        )

    y, x = np.indices(hue.shape, np.float32) / (_HATCH_PITCH * picture.radius)
    u, v = (x + y) * 0.707, (x - y) * 0.707
    near, far = np.minimum(_off(u), _off(v)), np.maximum(_off(u), _off(v))
    spot, half, is_light = np.hypot(near, far), _HATCH_LINE / _HATCH_PITCH / 2, bright >= 200
    patterns = (
        (between(-15, 15), _off(u) < half),  # red: stripes
        (between(15, 46) & is_light, np.abs(spot - 0.2) < half),  # orange: rings
        (between(15, 46) & ~is_light, (_off(u) < half) & (_off(v / 2) < 0.3)),  # brown: dashes
        (between(46, 65), (near < half) & (far < 0.2)),  # yellow: crosses
        (between(65, 170), np.minimum(_off(u / 1.5), _off(v / 1.5)) < half / 1.5),  # green: a net
        (between(170, 255), spot < np.where(is_light, 0.08, 0.17)),  # blue: dots
        (between(255, 310), _off(y + _off(x)) < 1.4 * half),  # purple: zigzags
        (between(310, 345), _off(y + 0.25 * np.sin(3 * x)) < half),  # pink: waves
        (bright <= 70, far < 0.25),  # black: squares
    )
    marks: Mask = np.zeros(hue.shape, np.uint8)
    for area, pattern in patterns:
        marks |= opened(area.view(np.uint8), 0.05 * picture.radius) & pattern
    return np.asarray(marks * 255 & narrowed(picture.solid, 0.03 * picture.radius))


def _line_grey(picture: FacePixels, lines: Mask) -> str:
    """Paler lines for a pale or busy picture, so that it too saves its share of the toner."""
    in_colour = 255 - cv2.mean(cv2.cvtColor(picture.rgb, cv2.COLOR_RGB2GRAY))[0]
    in_lines = cv2.mean(lines)[0] * (1 - lightness(LINE_COLOUR))
    kept = _SHARE_OF_TONER * in_colour / max(in_lines, 1e-6)
    return blend(WHITE, LINE_COLOUR, min(max(kept, _PALEST_LINE), 1))


def _lines(
    rgb: Pixels, solid: Mask, radius: float, has_strokes: bool, step: float
) -> tuple[Mask, Mask]:
    """Lines one pixel wide, and the dots that stay solid."""
    shade = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    strokes: Mask = _strokes(shade, radius) if has_strokes else np.zeros_like(shade)
    dots: Mask = _dots(shade, radius) if has_strokes else strokes
    # With each stroke's two sides grown together, their border is the stroke's middle.
    bare = _grown_over(np.dstack([rgb, solid]), widened(strokes | dots, 2))
    outermost = rim(solid, 4)
    if np.count_nonzero(outermost & strokes) > 0.5 * np.count_nonzero(outermost):
        step = max(step, _STEP_AMONG_LINES)
    middles = _middles(strokes & ~dots)
    edges = _edges(bare, step, radius) & ~widened(middles, _LINE * radius)
    return edges | middles, dots


def _strokes(shade: Mask, radius: float) -> Mask:
    """What is thin, and much darker than both its sides."""
    beside = closed(shade, _WIDEST_STROKE * radius / 2)
    is_stroke = (shade < 0.45 * beside) & (cv2.subtract(beside, shade) > 35)
    # Where strokes meet, the black is wider than any of them.
    black = opened(((shade < 40) & ~is_stroke).view(np.uint8), 1)
    labels, areas, _ = parts(black)
    is_knot = areas < _LARGEST_KNOT * radius**2
    knots = widened(is_knot[labels].view(np.uint8) & black, 2) & (shade < 90)
    return np.asarray((is_stroke | knots) * 255, np.uint8)


def _dots(shade: Mask, radius: float) -> Mask:
    labels, areas, longest = parts((shade < 50).view(np.uint8))
    is_dot = (longest < _LARGEST_DOT * radius) & (areas > 0.55 * longest**2) & (longest > 5)
    is_dot[0] = False
    return np.asarray((is_dot.view(np.uint8) * 255)[labels])


def _grown_over(pixels: Pixels, hidden: Mask) -> Pixels:
    """Each hidden pixel takes the colour of the nearest that is not."""
    _, nearest = cv2.distanceTransformWithLabels(
        hidden, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    packed = np.ascontiguousarray(pixels).view(np.uint32)[..., 0]
    return np.asarray(packed[hidden == 0][nearest - 1][..., None].view(np.uint8))


def _edges(pixels: Pixels, step: float, radius: float) -> Mask:
    """Lines one pixel wide between areas of colour, without the specks that crayon leaves."""
    edges = cv2.Canny(cv2.GaussianBlur(pixels, (0, 0), 1.2), 1.4 * step, 2.2 * step, None, 3, True)
    labels, lengths, _ = parts(edges)
    is_long = lengths > _SHORTEST_EDGE * radius
    return np.asarray(edges * is_long[labels])


def _middles(strokes: Mask) -> Mask:
    """Lines one pixel wide along the strokes, by Zhang and Suen's thinning."""
    left = np.asarray(strokes // 255)
    while True:
        before = cv2.countNonZero(left)
        for stays in _STAYS:
            left = left & cv2.LUT(cv2.filter2D(left, -1, _NEIGHBOURS), stays)
        if cv2.countNonZero(left) == before:
            return np.asarray(left * 255)


def _stays(code: int, first_pass: bool) -> bool:
    ring = [code >> bit & 1 for bit in range(8)]
    north, east, south, west = ring[::2]
    runs = sum(ring[index] > ring[index - 1] for index in range(8))
    if first_pass:
        is_inner = east and south and (north or west)
    else:
        is_inner = north and west and (east or south)
    return bool(is_inner or runs != 1 or not 3 <= sum(ring) <= 6)


_STAYS = [
    np.array([_stays(code, first) for code in range(256)], np.uint8) for first in (True, False)
]


def _thickened(lines: Mask, width: float) -> Mask:
    away = cv2.distanceTransform(~lines, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    smooth = cv2.GaussianBlur(away, (0, 0), 0.4 * width)  # Pixels' steps would show as a wobble.
    return np.asarray(255 * (0.54 * width + 0.5 - smooth).clip(0, 1), np.uint8)


def _off(position: Mask) -> Mask:
    """The distance to the nearest whole number."""
    return np.asarray(np.abs(position - np.rint(position)))
