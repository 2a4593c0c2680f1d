"""Motifs, the small drawings in a pattern: reading motifs.toml, and drawing one in its colours."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from hashlib import sha256
from itertools import product
from pathlib import Path as File
from typing import Any

import numpy as np
import pikepdf

from generator.art.inks.face_pixels import decoded, encoded
from generator.art.masks import FloatMap
from generator.art.raster import as_jpeg
from generator.art.silhouette import Box
from generator.basics.colours import WHITE, grey_of
from generator.basics.frozen import frozen
from generator.basics.geometry import Points
from generator.options.card_shape import Path, circle
from generator.render.pdf import operators as ops
from generator.render.pdf.artwork import art_form
from generator.render.pdf.document import Canvas, Document

RADIUS = 100  # of every motif, in its own units
LINE_COLOUR, LINE_MM = "#999999", 0.15  # of patterns to colour in


Placing = tuple[complex, complex]  # a motif's middle, and its radius times its turn


@frozen(eq=False)
class Layer:
    role: str  # the name of its colour, as in motifs.toml
    operators: str
    points: Sequence[Points]  # around each of its paths
    width: float = 0  # of its line. Without one it is filled.
    is_traced: bool = False  # Its holes may run either way round.

    @classmethod
    def drawn(cls, role: str, paths: Sequence[Path], width: float = 0) -> "Layer":
        steps = (
            " ".join(f"{p.real:.1f} {p.imag:.1f}" for p in step)
            + (" c" if len(step) == 3 else " l" if index else " m")
            for path in paths
            for index, step in enumerate(path)
        )
        points = [
            np.array([*(s[-1] for s in path), *(sum(s) / len(s) for s in path)]) for path in paths
        ]
        return cls(
            role,
            " ".join(steps).replace(".0 ", " "),
            [each * (1.05 + width / 150) for each in points],
            width,
        )

    @classmethod
    def traced(cls, role: str, rings: Sequence[Points]) -> "Layer":
        steps = (
            ("%d %d m " + "%d %d l " * (len(ring) - 1) + "h") % tuple(ring.view(float).tolist())
            for ring in rings
        )
        return cls(role, " ".join(steps), rings, is_traced=True)


@frozen(eq=False)
class Shading:
    """A picture in two tones, within a motif's first layer."""

    shades: FloatMap  # from 0 for its "shade" to 1 for its "highlight"
    box: Box

    @cached_property
    def digest(self) -> str:
        return sha256(self.shades.tobytes()).hexdigest()[:12]


@frozen(eq=False)
class Motif:
    layers: Sequence[Layer]
    shading: Shading | None = None

    @cached_property
    def points(self) -> Points:
        """Their hull holds it, in a circle of radius 1."""
        return np.concatenate([each for layer in self.layers for each in layer.points]) / RADIUS


def draw_motif(
    canvas: Canvas, motif: Motif, colours: Mapping[str, str], places: Sequence[Placing]
) -> None:
    """At places of one size. `colours` are its layers', by their roles."""
    document, is_line_art = canvas.document, canvas.document.inking.ink.is_line_art
    thin = LINE_MM * RADIUS / abs(places[0][1])
    layers = (
        _outlined(each, thin) if is_line_art else _painted(each, colours) for each in motif.layers
    )
    content = f"1 j 1 J {' '.join(layers)}"
    if motif.shading and not is_line_art:
        tones = colours["shade"], colours["highlight"]
        name = f"Shaded{motif.shading.digest}{tones[0][1:]}{tones[1][1:]}"
        _, canvas.forms[f"/{name}"] = document.shared_form(
            name, lambda: _shaded(document, motif, tones)
        )
        content += f" /{name} Do"
    for at, transform in places:
        a, b = transform.real / RADIUS, transform.imag / RADIUS
        place = f"{a:.5f} {b:.5f} {-b:.5f} {a:.5f} {at.real:.2f} {at.imag:.2f} cm"
        canvas.content.append(f"q {place} {content} Q")


def _painted(layer: Layer, colours: Mapping[str, str]) -> str:
    colour = ops.colour(colours[layer.role])
    if layer.width:
        return f"{colour} RG {layer.width:g} w {layer.operators} S"
    return f"{colour} rg {layer.operators} {'f*' if layer.is_traced else 'f'}"


def _outlined(layer: Layer, width: float) -> str:
    """A shape is filled again over its line, so that those which overlap become one."""
    width *= 1 if layer.width else 2
    line = f"{ops.colour(LINE_COLOUR)} RG {width:.2f} w {layer.operators} S"
    return line if layer.width else f"{line} {_painted(layer, {layer.role: WHITE})}"


def _shaded(document: Document, motif: Motif, tones: tuple[str, str]) -> pikepdf.Object:
    assert motif.shading
    shades, box = motif.shading.shades[..., None], motif.shading.box
    is_grey = document.inking.ink.is_colourless
    dark, light = (np.array(list(bytes.fromhex((grey_of(c) if is_grey else c)[1:]))) for c in tones)
    corner, scale = complex(box.x, box.y), shades.shape[1] / box.width
    clip = tuple((ring - corner) * scale for ring in motif.layers[0].points)
    pixels = np.rint(dark + (light - dark) * shades).astype(np.uint8)
    picture = as_jpeg(pixels, clip, quality=70)
    return art_form(document.pdf, encoded(picture, decoded(picture)) if is_grey else picture, box)


@cache
def motif(name: str) -> Motif:
    return Motif([_layer(each) for each in tomllib.loads(_entries()[name])[name]])


def paths_in(data: str) -> list[Path]:
    """From SVG's path data, with only M, L, Q, C and Z."""
    paths: list[Path] = []
    for command, numbers in re.findall(r"([MLQCZ])([^A-Z]*)", data):
        values = [float(each) for each in re.findall(r"-?[\d.]+", numbers)]
        points = tuple(map(complex, values[::2], values[1::2]))
        if command == "M":
            paths.append([points])
        elif command == "Q":
            start, (handle, end) = paths[-1][-1][-1], points
            paths[-1].append(((start + 2 * handle) / 3, (end + 2 * handle) / 3, end))
        else:
            paths[-1].append(points or paths[-1][0])
    return paths


@cache
def _entries() -> dict[str, str]:
    """Each motif's own lines. A deck needs a few, and parsing all would slow every build."""
    text = File(__file__).with_suffix(".toml").read_text("utf-8")
    return {entry.partition(" ")[0]: entry for entry in re.split(r"\n(?=\w+ = )", text)[1:]}


def _layer(written: dict[str, Any]) -> Layer:
    paths = paths_in(written.get("d", ""))
    for x, y, radius in written.get("dots", ()):
        paths.append([tuple(p + complex(x, y) for p in step) for step in circle(2 * radius)])
    if written.get("mirror"):
        paths += [list(_mirrored(path)) for path in paths]
    count = written.get("turns", 1)
    turns = np.exp(2j * np.pi * np.arange(count) / count).tolist()
    paths = [[tuple(p * by for p in step) for step in path] for by, path in product(turns, paths)]
    return Layer.drawn(written.get("fill") or written["line"], paths, written.get("width", 0))


def _mirrored(path: Path) -> Iterator[tuple[complex, ...]]:
    """Backwards too, so that it runs the same way round and an overlap leaves no hole."""
    points = [-point.conjugate() for step in path for point in step]
    yield (points.pop(),)
    for step in path[:0:-1]:
        yield tuple(points.pop() for _ in step)
