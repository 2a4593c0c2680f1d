"""Follow a page's drawing commands, and note where everything lands on the paper."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from math import hypot
from typing import Any, NamedTuple

import numpy as np
import pikepdf

from generator.basics.colours import BLACK, lightness
from generator.basics.geometry import PT_PER_MM, Floats

_PAINTS = {"S", "s", "f", "F", "f*", "B", "B*", "b", "b*"}
_INLINE_IMAGE = pikepdf.ContentStreamInstruction([], pikepdf.Operator("BI"))  # without its pixels
_A_LETTER = np.array([[0.0, 0.0], [0.0, 0.7]])  # from its foot to its top, in ems
_T = np.linspace(0, 1, 65)[1:]
_BEZIER = np.stack([(1 - _T) ** 3, 3 * (1 - _T) ** 2 * _T, 3 * (1 - _T) * _T**2, _T**3], axis=1)

KnownForms = dict[tuple[int, int], dict[str, Any]]  # of one PDF, whose pages may share it


class Label(NamedTuple):
    """What a symbol's form says that it is."""

    symbol: int
    face: int
    capitals: float  # their height, for text
    word: str = ""  # for a word under a picture


class Drawn(NamedTuple):
    """A path or an XObject. `matrix` takes rows of (x, y, 1) to millimetres from the top left."""

    tag: str
    properties: dict[str, int]
    matrix: Floats
    # A path's lines, already in millimetres.
    paths: tuple[Floats, ...] = ()
    filled: bool = False
    stroke: str = ""  # "solid" or "dashed"
    fill: str = ""  # "#rrggbb"
    pen: float = 0  # a stroke's width, times its darkness from 0 to 1
    form_id: tuple[int, int] | None = None
    form: pikepdf.Object | None = None  # usable only while its PDF is open
    form_corners: Floats | None = None  # not for symbols, whose coverage is measured instead
    label: Label | None = None  # only for symbols
    altered: bool = False  # drawn through a clip, or with a changed opacity or blending


@dataclass
class PrintedPage:
    number: int
    width: float
    height: float
    drawn: list[Drawn] = field(default_factory=list)

    def tagged(self, tag: str) -> list[Drawn]:
        return [item for item in self.drawn if item.tag == tag]

    def paths(self, tag: str) -> list[Floats]:
        return [path for item in self.tagged(tag) for path in item.paths]


def _as_matrix(values: Any) -> Floats:
    a, b, c, d, e, f = map(float, values)
    return np.array((a, b, 0.0, c, d, 0.0, e, f, 1.0)).reshape(3, 3)


def apply(matrix: Floats, points: Floats) -> Floats:
    return np.asarray(points.dot(matrix[:2, :2]) + matrix[2, :2])


def box_corners(box: Any) -> Floats:
    left, bottom, right, top = map(float, box)
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])


def form_bounds(form: pikepdf.Object) -> Floats:
    corners = box_corners(form.BBox)
    return apply(_as_matrix(form.Matrix), corners) if "/Matrix" in form else corners


def read_page(
    source: pikepdf.Page,
    number: int,
    stretch: tuple[float, float] = (1, 1),
    known: KnownForms | None = None,
) -> PrintedPage:
    """As it comes out of a printer that stretches so, across the paper and along it."""
    media, crop = box_corners(source.mediabox), box_corners(source.cropbox)
    low = np.maximum(media.min(axis=0), crop.min(axis=0))
    high = np.minimum(media.max(axis=0), crop.max(axis=0))
    unit = float(source.obj.get("/UserUnit", 1)) / PT_PER_MM
    page = PrintedPage(number, *((high - low) * unit).tolist())
    matrix = _as_matrix([unit, 0, 0, -unit, -low[0] * unit, high[1] * unit])
    x, y = stretch if page.height > page.width else stretch[::-1]
    matrix = matrix @ _as_matrix([x, 0, 0, y, page.width / 2 * (1 - x), page.height / 2 * (1 - y)])
    page.drawn = _drawn(source, matrix, known)
    return page


def read_parts(form: pikepdf.Object) -> list[Drawn]:
    """The picture and the words that a joined symbol draws, in the units in which it is placed."""
    if "/OnematchJoined" not in form:
        return []
    matrix = _as_matrix(form.get("/Matrix", [1, 0, 0, 1, 0, 0]))
    return [item for item in _drawn(form, matrix) if item.label]


def read_form(form: pikepdf.Object) -> list[Drawn]:
    """What a form draws, in its own units."""
    return _drawn(form, np.eye(3))


def _drawn(
    source: pikepdf.Page | pikepdf.Object, matrix: Floats, known: KnownForms | None = None
) -> list[Drawn]:
    drawn = []
    altered = dashed = False
    fill, pen, width = BLACK, BLACK, 1.0
    saved: list[tuple[Floats, bool, bool, str, str, float]] = []
    tags: list[tuple[str, dict[str, int]]] = [("", {})]
    steps: list[str] = []  # of the path that is being built
    text_matrix = np.eye(3)
    form_named = cache(
        partial(_form, source.Resources.get("/XObject", {}), {} if known is None else known)
    )
    for instruction, line in _instructions(source):
        operands, _, operator = line.rpartition(" ")
        if operator == "q":
            saved.append((matrix, altered, dashed, fill, pen, width))
        elif operator == "Q" and saved:
            matrix, altered, dashed, fill, pen, width = saved.pop()
        elif operator == "cm":
            matrix = _as_matrix(operands.split()).dot(matrix)
        elif operator in ("m", "l", "c", "v", "y", "re"):
            steps.append(line)
        elif operator in ("Do", "BI"):
            if operator == "Do" and (form := form_named(str(instruction.operands[0]))):
                drawn.append(Drawn(*tags[-1], matrix, **form, altered=altered))
            else:
                square = apply(matrix, box_corners([0, 0, 1, 1]))
                drawn.append(Drawn(*tags[-1], matrix, (square,), filled=True))
        elif operator in ("W", "W*", "gs"):
            altered = True
        elif operator in ("rg", "g"):
            fill = _colour(operands)
        elif operator in ("RG", "G"):
            pen = _colour(operands)
        elif operator == "w":
            width = float(operands)
        elif operator == "d":
            dashed = len(instruction.operands[0]) > 0
        elif operator in ("BDC", "BMC"):
            tags.append((str(instruction.operands[0])[1:], _properties(instruction.operands)))
        elif operator == "EMC" and len(tags) > 1:
            tags.pop()
        elif operator in _PAINTS or operator == "n":
            # A cut that is not to be seen is still there, as a path that paints nothing.
            if steps and (operator != "n" or tags[-1][0]):
                lines = tuple(apply(matrix, path) for path in _flattened(tuple(steps)))
                stroke = ("dashed" if dashed else "solid") if operator[0] in "sSbB" else ""
                filled = operator[0] in "fFbB"
                black = width * hypot(matrix[0, 0], matrix[0, 1]) * (1 - lightness(pen))
                drawn.append(Drawn(*tags[-1], matrix, lines, filled, stroke, fill, black))
            steps = []
        elif operator == "Tm":
            text_matrix = _as_matrix(operands.split())
        elif operator in ("Tj", "TJ", "'", '"'):
            drawn.append(Drawn(*tags[-1], matrix, (apply(text_matrix.dot(matrix), _A_LETTER),)))
    return drawn


def _instructions(source: pikepdf.Page | pikepdf.Object) -> Iterator[tuple[Any, str]]:
    """Each with its text, since pikepdf's own operands, as Decimals, take several times as long."""
    parsed: list[Any] = [
        each if isinstance(each, pikepdf.ContentStreamInstruction) else _INLINE_IMAGE
        for each in pikepdf.parse_content_stream(source)
    ]
    text = pikepdf.unparse_content_stream(parsed).decode("latin-1")
    return zip(parsed, text.split("\n") if parsed else (), strict=True)


def _form(forms: Any, known: KnownForms, name: str) -> dict[str, Any]:
    """The fields of `Drawn` that describe an XObject: none unless it is a form."""
    if not isinstance(form := forms.get(name), pikepdf.Stream):
        return {}
    if (id := form.objgen) not in known:
        known[id] = _described(form)
    return known[id]


def _described(form: pikepdf.Object) -> dict[str, Any]:
    if form.get("/Subtype") != "/Form":
        return {}
    fields = {"form_id": form.objgen, "form": form}
    if "/OnematchSymbol" not in form:
        return fields | {"form_corners": form_bounds(form)}
    face = int(form.OnematchFace) if "/OnematchFace" in form else 0
    capitals = float(form.OnematchCapitals) if "/OnematchCapitals" in form else 0
    word = bytes(form.OnematchWord).decode() if "/OnematchWord" in form else ""
    return fields | {"label": Label(int(form.OnematchSymbol), face, capitals, word)}


@lru_cache(maxsize=256)
def _colour(operands: str) -> str:
    """Of a grey, or of red, green and blue."""
    channels = [f"{round(float(each) * 255):02x}" for each in operands.split()]
    return "#" + "".join(channels) * (3 // len(channels))


def _properties(operands: Any) -> dict[str, int]:
    if len(operands) < 2 or not isinstance(operands[1], pikepdf.Dictionary):
        return {}
    return {key[1:]: int(value) for key, value in operands[1].items() if isinstance(value, int)}


@lru_cache(maxsize=64)  # Every sheet has the same cuts.
def _flattened(steps: tuple[str, ...]) -> list[Floats]:
    paths: list[list[float]] = []  # x, y, x, y, and so on
    for *operands, operator in map(str.split, steps):
        values = list(map(float, operands))
        if operator == "re":
            x, y, width, height = values
            paths.append([x, y, x + width, y, x + width, y + height, x, y + height])
        elif operator == "m" or not paths:
            paths.append(values)
        elif operator == "c":
            handles = np.array(paths[-1][-2:] + values).reshape(4, 2)
            paths[-1] += _BEZIER.dot(handles).ravel().tolist()
        else:
            paths[-1] += values
    return [np.array(path).reshape(-1, 2) for path in paths]
