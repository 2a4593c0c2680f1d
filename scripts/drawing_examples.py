"""Examples for `fit_drawing_rule.py`: made-up drawings on paper, and pictures that are none.

While a picture is being made, it is floats from 0 to 1.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from generator.art.masks import Array, blurred, fitted, resized, square, widened
from generator.art.raster import Pixels, as_jpeg, from_jpeg
from generator.basics.geometry import to_xy
from generator.inputs.drawings.frames import frame_sheet
from scripts.photo_examples import Example

_SIDE_PX = 640
_PENS = (0.62, 0.62, 0.64), (0.4, 0.4, 0.42), (0.13, 0.13, 0.15), (0.15, 0.2, 0.55)
_CRAYONS = (
    (0.85, 0.15, 0.15), (0.95, 0.55, 0.15), (0.98, 0.88, 0.25), (0.2, 0.6, 0.25), (0.1, 0.4, 0.8),
    (0.5, 0.75, 0.92), (0.45, 0.2, 0.6), (0.95, 0.55, 0.7), (0.45, 0.28, 0.15), (0.95, 0.78, 0.65),
)  # fmt: skip
_TINTED_PAPERS = (1, 0.95, 0.8), (1, 0.95, 0.6), (1, 0.8, 0.85), (0.8, 0.9, 1), (0.8, 0.68, 0.5)
_TABLES = (
    (0.6, 0.4, 0.22),
    (0.3, 0.2, 0.12),
    (0.12, 0.12, 0.13),
    (0.55, 0.55, 0.55),
    (0.8, 0.7, 0.5),
)


def examples(photo: Example, seed: int) -> Iterator[tuple[str, Pixels]]:
    """Pictures to go with one photo, each after the name of its kind."""
    random = np.random.default_rng(seed)
    for _ in range(4):
        yield "drawing", drawing(photo, random)
    yield "photo", photo.rgb
    yield "photo", cv2.merge([cv2.cvtColor(photo.rgb, cv2.COLOR_RGB2GRAY)] * 3)
    for _ in range(4):
        yield "photo", _reframed(photo, random)
    yield "product shot", product_shot(photo, random)
    yield "clip art", _clip_art(random)


def drawing(clutter: Example, random: Generator) -> Pixels:
    """Scanned, or photographed from close by, or lying on a table."""
    shape = _any_shape(random)
    page = _paper(shape, random)
    if random.random() < 0.06:
        _draw_in_frames(page, random)
    else:
        _draw_figures(page, random)
    way = random.choice(["scan", "close", "table"], p=[0.15, 0.5, 0.35])
    if way == "scan":
        return _saved(page * random.uniform(0.92, 1.1), random, noise=1)
    if way == "table" or random.random() < 0.3:
        page = _on_table(page, clutter, 0.17 if way == "table" else 0.01, random)
    return _saved(_lit(page, random), random, noise=5)


def _paper(shape: tuple[int, int], random: Generator) -> Array:
    """Perhaps tinted, ruled, folded or crumpled."""
    rows, columns = shape
    page = np.ones((*shape, 3), np.float32)
    if random.random() < 0.25:
        step, rules = int(random.integers(14, 45)), np.ones_like(page)
        colour = 1 - random.uniform(0.3, 1.3) * np.array([0.33, 0.24, 0.12])
        rules[step // 2 :: step] = colour
        if random.random() < 0.35:
            rules[:, step // 2 :: step] = colour
        page *= rules
    if random.random() < 0.1:
        page *= random.choice(_TINTED_PAPERS)
    if random.random() < 0.2:
        page[int(rows * random.uniform(0.3, 0.7)) :] *= random.uniform(0.92, 0.98)
        page[:, int(columns * random.uniform(0.3, 0.7)) :] *= random.uniform(0.94, 1)
    for cells, most in ((12, 0.03), (50, 0.02), (250, 0.03)):
        page *= 1 + most * random.random() ** 2 * _clouds(shape, cells, random)
    return page


def _draw_figures(page: Array, random: Generator) -> None:
    rows, columns = page.shape[:2]
    count = random.choice([1, 2, 3], p=[0.75, 0.15, 0.1])  # each way
    for row, column in np.ndindex(count, count):
        x, y = (np.array([column, row]) + random.normal(0.5, 0.05, 2)) / count
        size = random.triangular(0.3, 0.95, 1) * min(rows, 1.4 * columns) / count
        middle = complex(x * columns, y * rows)
        shapes = _figure(middle, size, random)
        if random.random() < 0.35:  # a house, a monster or a gown, which fills its room
            room = random.uniform(0.3, 0.47, 2) * (columns, rows) / count
            shapes[0] = _blob(middle, room[0], room[1], random)
        _draw(page, shapes, random)
    if random.random() < 0.15:  # grass, a sun or a name, which may run off the page
        at = complex(columns * random.random(), rows * random.choice([0.1, 0.9]))
        _draw(page, [_blob(at, random.uniform(30, columns / 2), 35, random)], random)


def _draw_in_frames(page: Array, random: Generator) -> None:
    rows, columns = page.shape[:2]
    zoom = max(rows, columns) / 297
    sheet = frame_sheet(max(columns / zoom, 150), max(rows / zoom, 160), 1)
    for dot in sheet.dots:
        at = round(dot.x * zoom), round(dot.y * zoom)
        cv2.circle(page, at, round(dot.diameter * zoom / 2), (0.1,) * 3, cv2.FILLED)
    for frame in sheet.frames:
        left, top, side = (round(mm * zoom) for mm in (frame.left, frame.top, frame.side))
        cv2.rectangle(page, (left, top), (left + side, top + side), (0.7,) * 3)
        if random.random() < 0.7:
            middle = complex(left + side / 2, top + side / 2)
            _draw(page, _figure(middle, 0.8 * side, random), random)


def _figure(middle: complex, size: float, random: Generator) -> list[Array]:
    """The outlines of a body, a head, eyes and limbs. Some limbs are single lines."""
    wide, head = random.uniform(0.06, 0.3), random.uniform(0.08, 0.22)
    face = (head - 0.5) * 1j
    shapes = [
        _blob(head * 0.8j - 0.08j, wide, 0.38 - head, random),
        _blob(face, head, head, random),
    ]
    shapes += [_blob(face + side * head / 2.5, head / 7, head / 7, random) for side in (-1, 1)]
    thick = random.choice([0.001, 0.03, 0.06])
    for side in (-1, 1):
        for joint, way in (
            (side * wide, side + random.normal(0, 0.5) * 1j),
            (0.24j, side / 3 + 1j),
        ):
            shapes.append(joint + _blob(0.12, 0.13, thick, random) * way / abs(way))
    return [middle + size * shape for shape in shapes]


def _blob(middle: complex, across: float, down: float, random: Generator) -> Array:
    turn = np.linspace(0, 2 * np.pi, random.choice([5, 12, 24]), endpoint=False) + random.random()
    ring = across * np.cos(turn) + 1j * down * np.sin(turn)
    return np.asarray(middle + ring * random.normal(1, 0.05, len(turn)))


def _draw(page: Array, shapes: list[Array], random: Generator) -> None:
    """With one pen, and perhaps coloured in with crayon, felt pen or paint."""
    shape = page.shape[:2]
    medium = random.choice(["none", "crayon", "felt pen", "paint"], p=[0.35, 0.3, 0.2, 0.15])
    if medium != "none":
        cells = {"crayon": (300, 300), "felt pen": (10, 150), "paint": (20, 20)}[medium]
        streaks = cv2.resize(random.standard_normal(cells, np.float32), shape[::-1])
        roughness = random.uniform(0.15, 0.4) if medium == "crayon" else random.uniform(0, 0.15)
        cover = (random.uniform(0.4, 1) + roughness * streaks).clip(0, 1)
        for outline in shapes:
            if random.random() < 0.7:
                inside = cv2.fillPoly(np.zeros(shape, np.uint8), [_corners(outline)], (1,)) > 0
                colour = random.choice(_PENS if random.random() < 0.08 else _CRAYONS)
                page[inside] *= 1 - cover[inside, None] * (1 - colour)
    width = int(random.choice([1, 1, 2, 2, 3, 4, 6, 9]))
    rings = [_corners(outline) for outline in shapes]
    lines = cv2.polylines(np.zeros(shape, np.uint8), rings, True, (255,), width, cv2.LINE_AA)
    drawn = lines > 0
    pressure = random.normal(0.9, random.uniform(0, 0.25), drawn.sum()).clip(0, 1)
    colour = random.choice(_PENS if random.random() < 0.7 else _CRAYONS)
    page[drawn] *= 1 - (lines[drawn] / 255 * pressure)[:, None] * (1 - colour)


def _on_table(page: Array, clutter: Example, margin: float, random: Generator) -> Array:
    """Askew, so that a corner may be out of the picture."""
    shape = page.shape[:2]
    if random.random() < 0.25:
        table = resized(clutter.rgb, shape) * np.float32(0.7 / 255)
    else:
        table = (1 + 0.08 * _clouds(shape, 60, random)) * random.choice(_TABLES).astype(np.float32)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    inward = random.uniform(0.2, 1, 2) * margin * (1 - 2 * corners)
    moved = corners + inward + random.normal(0, 0.025, (4, 2))
    before, after = ((each * shape[::-1]).astype(np.float32) for each in (corners, moved))
    matrix = cv2.getPerspectiveTransform(before, after)
    return cv2.warpPerspective(page, matrix, shape[::-1], table, borderMode=cv2.BORDER_TRANSPARENT)


def _lit(picture: Array, random: Generator) -> Array:
    """Unevenly, by a warm lamp or a cold window, and perhaps under the shadow of a phone."""
    shape = picture.shape[:2]
    shade = random.uniform(0, 0.09) * _clouds(shape, 3, random)
    if random.random() < 0.45:
        edge = (_clouds(shape, 2, random) - 0.4) / random.uniform(0.04, 0.5)
        shade += random.uniform(0.1, 0.45) * (1 + np.tanh(edge)) / 2
    warmth = np.array([1, 0, -1], np.float32)
    light = random.uniform(0.55, 0.98) * (1 + random.normal(0.03, 0.06) * warmth)
    return np.asarray(picture * light * (1 - shade * (1 + random.normal(0, 0.15) * warmth)))


def _reframed(photo: Example, random: Generator) -> Pixels:
    """Part of a photo, in other light. Much of it may be sky, wall or snow."""
    size = np.array(photo.rgb.shape[:2])
    rows, columns = (size * random.uniform(0.6, 1, 2)).astype(int)
    top, left = random.integers(size - (rows, columns) + 1)
    part = photo.rgb[top : top + rows, left : left + columns] / np.float32(255)
    return _saved(part ** random.uniform(0.5, 1.2), random, noise=3)


def product_shot(photo: Example, random: Generator) -> Pixels:
    """A photo's subject before a backdrop, a wall or the sky."""
    room = int(random.integers(0, 100))
    subject = np.pad(blurred(photo.subject, 0.8), room)[..., None]
    rgb = np.pad(photo.rgb / np.float32(255), ((room, room), (room, room), (0, 0)))
    ground = _backdrop(subject.shape[:2], random)
    if random.random() < 0.5:
        shadow = blurred(np.roll(subject, 12, axis=0), random.uniform(4, 15))
        ground *= 1 - random.uniform(0.1, 0.5) * shadow[..., None]
    return _saved(subject * rgb + (1 - subject) * ground, random, noise=1.5)


def _clip_art(random: Generator) -> Pixels:
    """Flat colours, with or without outlines."""
    rows, columns = shape = _any_shape(random)
    picture, is_outlined = _backdrop(shape, random), random.random() < 0.5
    middle, size = complex(columns, rows) / 2, random.uniform(0.6, 0.95) * min(shape)
    shapes = [middle + size * _blob(0, random.uniform(0.2, 0.5), random.uniform(0.2, 0.5), random)]
    for outline in shapes + _figure(middle, 0.7 * size, random)[: random.integers(5)]:
        inside = cv2.fillPoly(np.zeros(shape, np.uint8), [_corners(outline)], (1,))
        if is_outlined:
            picture[widened(inside, square(3)) > 0] = 0.05
        picture[inside > 0] = random.choice(_CRAYONS + _PENS)
    return _saved(picture, random, noise=0)


def _backdrop(shape: tuple[int, ...], random: Generator) -> Array:
    colour = random.choice([(1, 1, 1), (0.94, 0.94, 0.94), (0.7, 0.7, 0.7), (0.4, 0.6, 0.85)])
    fall = random.choice([0, 0.1, 0.3]) * np.linspace(0, 1, shape[0])[:, None, None]
    return np.asarray(np.ones((*shape, 3)) * colour * (1 - fall), np.float32)


def _saved(picture: Array, random: Generator, noise: float) -> Pixels:
    """As a camera leaves it: soft, grainy, sharpened and compressed."""
    levels = blurred(255 * picture, random.uniform(0.4, 1))
    levels += noise * random.random() * random.standard_normal((*levels.shape[:2], 1), np.float32)
    if noise:
        levels += random.random() ** 2 * (levels - blurred(levels, 1.5))
    rgb = levels.clip(0, 255).astype(np.uint8)
    if random.random() < 0.25:
        rgb = resized(rgb, fitted(rgb.shape, int(random.integers(250, 500))))
    return from_jpeg(as_jpeg(rgb, quality=int(random.integers(60, 96))).data)


def _any_shape(random: Generator) -> tuple[int, int]:
    shorter = int(_SIDE_PX * random.uniform(0.55, 1))
    return (_SIDE_PX, shorter) if random.random() < 0.7 else (shorter, _SIDE_PX)


def _clouds(shape: tuple[int, ...], cells: int, random: Generator) -> Array:
    """Smooth noise around 0, with about so many bumps each way."""
    noise = random.standard_normal((cells, cells), np.float32)
    return cv2.resize(noise, shape[::-1], interpolation=cv2.INTER_CUBIC)[..., None]


def _corners(outline: Array) -> Array:
    return np.rint(to_xy(outline)).astype(np.int32)
