"""Check cutter.zip: each cut lies on its card, as the PDFs and the pictures have it."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from itertools import count

import cv2
import numpy as np
import pikepdf
import shapely
from defusedxml import ElementTree
from numpy.typing import NDArray

from generator.basics.frozen import frozen
from generator.basics.geometry import Floats
from generator.basics.pdfium import draw_pages
from generator.basics.reporting import Check
from generator.i18n import tr
from generator.options.machines import CUTTERS, Cutter, RegistrationMarks
from generator.options.print_options import PRINT_DPI
from generator.verify.expected import Expected
from generator.verify.extra_cards_check import cards_on
from generator.verify.read_pdf import PrintedPage, read_page
from generator.verify.sheets_check import look_behind

_STEPS = np.linspace(0, 1, 33)[1:, None]
_DXF_MILLIMETRES = 4

_TOLERANCE_MM = 0.1
_CLEAR_MM = 3.0
_PX_PER_MM = PRINT_DPI / 25.4
_EDGE_MM = 0.25  # by which a picture's pixels blur its edge
_LOOK_PX_PER_MM, _SAME_LEVELS = 1.5, 90


def check_cutter(archive: zipfile.ZipFile, deck_pdf: bytes, expected: Expected) -> Check:
    for fault in _faults(archive, deck_pdf, expected):
        return Check("cutter", "fail", fault)
    message = tr(
        "Every path in the cutter's files lies on its card, within {mm} mm.", mm=_TOLERANCE_MM
    )
    return Check("cutter", "pass", message)


def sheets_of_backs(archive: zipfile.ZipFile) -> int:
    """Those that take paper of their own."""
    return sum(name.startswith("backs-") for name in archive.namelist())


def _faults(archive: zipfile.ZipFile, deck_pdf: bytes, expected: Expected) -> Iterator[str]:
    """Each step counts on those before it, so only the first fault may be taken."""
    if "rules-and-box.pdf" not in archive.namelist():
        yield tr("The cutter's files lack {file}.", file="rules-and-box.pdf")
    extras_pdf, rules, boxes = archive.read("rules-and-box.pdf"), count(1), count(1)
    for number, page in enumerate(_pages(deck_pdf, expected), 1):
        names = f"sheet-{number:02}", f"cut-{number:02}"
        yield from _sheet_faults(archive, *names, deck_pdf, page, expected)
        backs = f"backs-{number:02}"
        if _lacks_backs(archive, backs, expected):
            yield tr("The cutter's files lack {file}.", file=backs)
    for page in _pages(extras_pdf, expected):
        is_box = bool(page.paths("Fold")) or not _holds_cards(page, expected)
        name = f"box-{next(boxes):02}" if is_box else f"rules-{next(rules):02}"
        yield from _sheet_faults(archive, name, f"{name}-cuts", extras_pdf, page, expected)
        if not is_box and _lacks_backs(archive, name.replace("-", "-backs-"), expected):
            yield tr("The cutter's files lack {file}.", file=name.replace("-", "-backs-"))
    if 1 in (next(rules), next(boxes)):
        yield tr("The cutter's files lack the rules or the box.")
    is_duplex = expected.asked.backs == "duplex" and not expected.asked.backs_print_apart
    if is_duplex and not _rules_have_backs(extras_pdf, expected):
        yield tr("A card of the rules or the key does not have its back behind it.")


def _lacks_backs(archive: zipfile.ZipFile, name: str, expected: Expected) -> bool:
    is_there = any(each.startswith(f"{name}_") for each in archive.namelist())
    return expected.asked.backs_print_apart and not is_there


def _rules_have_backs(pdf: bytes, expected: Expected) -> bool:
    with pikepdf.open(io.BytesIO(pdf)) as document:
        pages = [read_page(p, n, expected.asked.stretch) for n, p in enumerate(document.pages, 1)]
    fronts = [
        p for p in pages if p.paths("Cut") and not p.paths("Fold") and _holds_cards(p, expected)
    ]
    return not look_behind(pages, cards_on(fronts, "Cut"), expected)[0]


def _pages(pdf: bytes, expected: Expected) -> list[PrintedPage]:
    """Those with something to cut."""
    with pikepdf.open(io.BytesIO(pdf)) as document:
        pages = (read_page(p, n, expected.asked.stretch) for n, p in enumerate(document.pages, 1))
        return [page for page in pages if page.paths("Cut")]


def _holds_cards(page: PrintedPage, expected: Expected) -> bool:
    return np.allclose(np.ptp(page.paths("Cut")[0], axis=0), expected.card_mm, atol=_TOLERANCE_MM)


def _sheet_faults(
    archive: zipfile.ZipFile,
    name: str,
    stem: str,
    pdf: bytes,
    page: PrintedPage,
    expected: Expected,
) -> Iterator[str]:
    cutter = CUTTERS[expected.asked.cutter or ""]
    cuts = [np.vstack([ring, ring[:1]]) for ring in page.paths("Cut")]
    corner, size = np.zeros(2), np.array([page.width, page.height])
    if not cutter.marks:
        corner, size = np.vstack(cuts).min(axis=0), np.ptp(np.vstack(cuts), axis=0)
    if not _can_be_cut(cutter, page, cuts, size):
        yield tr(
            "On {sheet}, the machine's marks are wrong, or a card is out of its reach.", sheet=name
        )
    if cutter.marks and not _corners_are_empty(cutter.marks, page):
        yield tr(
            "On {sheet}, something is printed in a corner that the machine searches for its mark.",
            sheet=name,
        )
    for base, lines in (stem, cuts), (f"{name}-folds", page.paths("Fold")):
        for file in (f"{base}.svg", f"{base}.dxf") if lines else ():
            if file not in archive.namelist():
                yield tr("The cutter's files lack {file}.", file=file)
            if not _lies_on(archive.read(file), file, [line - corner for line in lines], size):
                yield tr(
                    "In the cutter's {file}, the paths do not lie on what is printed.", file=file
                )
    found = [re.fullmatch(rf"{name}_([\d.]+)mm.*\.png", each) for each in archive.namelist()]
    if not (named := next(filter(None, found), None)) or abs(float(named[1]) - size[0]) > 0.06:
        yield tr(
            "The cutter's files lack a picture of {sheet} with its width in its name.", sheet=name
        )
    elif not _shows(archive.read(named[0]), pdf, page, cuts, corner, size, expected):
        yield tr("The cutter's {file} does not show what is to be cut.", file=named[0])


def _can_be_cut(cutter: Cutter, page: PrintedPage, cuts: Sequence[Floats], size: Floats) -> bool:
    if not cutter.marks:
        return bool((np.sort(size) <= np.add(cutter.area_mm or 0, 1e-3)).all())
    printed = shapely.union_all(shapely.polygons(page.paths("Registration") or None))
    wanted, near = _marks(cutter.marks, page), cutter.marks.inset_mm - _TOLERANCE_MM
    cards = shapely.MultiPolygon([shapely.Polygon(ring) for ring in cuts])
    return bool(
        printed.buffer(_TOLERANCE_MM).covers(wanted)
        and shapely.buffer(wanted, cutter.marks.line_mm + _TOLERANCE_MM).covers(printed)
        and cards.distance(printed) >= _CLEAR_MM
        and shapely.box(near, near, page.width - near, page.height - near).covers(cards.envelope)
    )


def _corners_are_empty(marks: RegistrationMarks, page: PrintedPage) -> bool:
    """Of all but the marks: cuts, the bleed around them even if it is white, and small print."""
    if not (side := marks.corner_mm):
        return True
    near = marks.inset_mm
    starts = (near, near), (page.width - near - side, near), (near, page.height - near - side)
    corners = shapely.MultiPolygon([shapely.box(x, y, x + side, y + side) for x, y in starts])
    return not any(
        corners.intersects(shapely.Polygon(path) if len(path) > 2 else shapely.multipoints(path))
        for item in page.drawn
        if item.tag != "Registration"
        for path in item.paths
    )


def _marks(marks: RegistrationMarks, page: PrintedPage) -> shapely.Geometry:
    near, arm = marks.inset_mm, marks.arm_mm
    right, foot = page.width - near, page.height - near
    if not marks.square_mm:
        corners = np.array([(near, near), (right, near), (near, foot)])
        arms = [(at - way, at + way) for at in corners for way in np.eye(2) * arm]
        return shapely.union_all(shapely.linestrings(arms))
    top_right = (right - arm, near), (right, near), (right, near + arm)
    bottom_left = (near, foot - arm), (near, foot), (near + arm, foot)
    square = shapely.box(near, near, near + marks.square_mm, near + marks.square_mm)
    return shapely.union_all([square, *shapely.linestrings([top_right, bottom_left])])


def _shows(
    data: bytes,
    pdf: bytes,
    page: PrintedPage,
    cuts: Sequence[Floats],
    corner: Floats,
    size: Floats,
    expected: Expected,
) -> bool:
    """It is solid within the cuts, clear beyond their bleed, and has the page's colours."""
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if picture is None or picture.shape[2:] != (4,):
        return False
    if np.abs(picture.shape[1::-1] - size * _PX_PER_MM).max() > 1:
        return False
    has_marks = CUTTERS[expected.asked.cutter or ""].marks
    cards = [shapely.Polygon(ring - corner) for ring in cuts]
    opacity = np.asarray(cv2.extractChannel(picture, 3), np.uint8)
    inside = _mask(cards, -_EDGE_MM, _PX_PER_MM, opacity.shape)
    within = _mask(
        cards, _EDGE_MM + expected.asked.bleed_mm * bool(has_marks), _PX_PER_MM, opacity.shape
    )
    if cv2.countNonZero(~opacity & inside) or cv2.countNonZero(opacity & ~within):
        return False

    # PDFium draws no line thinner than a pixel. With fewer pixels than the picture has, the tiny
    # symbols in the rules' diagrams would come out darker.
    [whole] = draw_pages(pdf, PRINT_DPI / 72, clear=False, only=page.number - 1)
    whole = cv2.resize(whole, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    stretch = np.array(expected.asked.stretch[:: 1 if page.height > page.width else -1])
    middle = np.array([page.width, page.height]) / 2
    ends = (np.array([corner, corner + size]) - middle) / stretch + middle
    scale = whole.shape[1::-1] / (2 * middle)
    across, down = np.rint(size * _LOOK_PX_PER_MM).astype(int).tolist()
    step = (ends[1] - ends[0]) * scale / (4 * across, 4 * down)
    onto = np.column_stack([np.diag(step), ends[0] * scale + step / 2 - 0.5])
    part = cv2.warpAffine(whole, onto, (4 * across, 4 * down), flags=cv2.WARP_INVERSE_MAP | 1)
    # PDFium may draw a turned picture's sharp edge a pixel off, so both are softened.
    small = (cv2.resize(p, (across, down), interpolation=cv2.INTER_AREA) for p in (picture, part))
    a, b = (cv2.GaussianBlur(each, (3, 3), 0.6) for each in small)
    differ = cv2.absdiff(a[..., :3], b[..., 2::-1]).max(axis=2)
    return bool(
        differ[_mask(cards, -1.5, _LOOK_PX_PER_MM, differ.shape) > 0].max(initial=0) <= _SAME_LEVELS
    )


def _mask(
    cards: Sequence[shapely.Polygon], grown: float, px_per_mm: float, shape: tuple[int, ...]
) -> NDArray[np.uint8]:
    mask = np.zeros(shape, np.uint8)
    for part in shapely.get_parts([card.buffer(grown, join_style="mitre") for card in cards]):
        if not part.is_empty:
            ring = (shapely.get_coordinates(part.exterior) * px_per_mm - 0.5) * 16
            cv2.fillPoly(mask, [np.rint(ring).astype(np.int32)], (255,), shift=4)
    return mask


def _lies_on(data: bytes, file: str, wanted: Sequence[Floats], size: Floats) -> bool:
    try:
        drawing = _read_cut_svg(data) if file.endswith(".svg") else _read_cut_dxf(data, size[1])
    except _NotUnderstood:
        return False
    if drawing.size is not None and np.abs(drawing.size - size).max() > _TOLERANCE_MM:
        return False
    pairs = zip(drawing.lines, wanted, strict=False)
    return len(drawing.lines) == len(wanted) and all(
        shapely.hausdorff_distance(shapely.LineString(a), shapely.LineString(b)) <= _TOLERANCE_MM
        and np.allclose(a[0], a[-1]) == np.allclose(b[0], b[-1])
        for a, b in pairs
    )


class _NotUnderstood(Exception):
    """The file holds something that could move or add a cut, and that is not followed here."""


@frozen
class _CutFile:
    """An SVG or a DXF as lines, in millimetres from the top left."""

    lines: list[Floats]  # A closed one ends where it began.
    size: Floats | None = None


def _read_cut_svg(data: bytes) -> _CutFile:
    root = ElementTree.fromstring(data)
    lengths = [root.get(name, "") for name in ("width", "height")]
    drawn = [each for each in root.iter() if not each.tag.endswith(("}svg", "}defs"))]
    if (
        not all(length.endswith("mm") for length in lengths)
        or any(each.get("transform") for each in root.iter())
        or any(not each.tag.endswith("}path") for each in drawn)
    ):
        raise _NotUnderstood
    size = np.array([length.removesuffix("mm") for length in lengths], float)
    view = np.array(re.split("[ ,]+", root.get("viewBox", "0 0 1 1")), float)
    lines = [(_svg_path_points(each.get("d", "")) - view[:2]) * size / view[2:] for each in drawn]
    return _CutFile(lines, size)


def _svg_path_points(data: str) -> Floats:
    parts: list[Floats] = []
    for letter, text in re.findall(r"([A-Za-z])([^A-Za-z]*)", data):
        points = np.array(text.replace(",", " ").split(), float).reshape(-1, 2)
        if letter == "C" and parts:
            t, (b, c, d), a = _STEPS, points, parts[-1][-1]
            parts.append((1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d)
        elif letter == "Z" and parts:
            parts.append(parts[0][:1])
        elif letter == ("L" if parts else "M"):
            parts.append(points)
        else:
            raise _NotUnderstood
    return np.concatenate(parts)


def _read_cut_dxf(data: bytes, height: float) -> _CutFile:
    """`height` is the sheet's, since a DXF counts from the bottom."""
    import ezdxf  # slow to import

    document = ezdxf.read(io.StringIO(data.decode()))
    drawn = list(document.modelspace())
    if document.units != _DXF_MILLIMETRES or any(e.dxftype() != "LWPOLYLINE" for e in drawn):
        raise _NotUnderstood
    lines = []
    for each in drawn:
        points = [(x, height - y) for x, y in each.get_points("xy")]
        lines.append(np.array(points + points[: each.closed]))
    return _CutFile(lines)
