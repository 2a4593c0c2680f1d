"""cutter.zip: pictures and cut paths of the cards, the rule cards and the box, for a machine."""

import io
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product

import numpy as np
import shapely
import svgwrite

from generator.basics.colours import WHITE
from generator.basics.frozen import frozen
from generator.basics.geometry import PT_PER_MM, Points, from_xy
from generator.basics.storage import zip_bytes
from generator.design import Design
from generator.i18n import fixed, tr
from generator.options.card_shape import CardShape, Path, polygon_path
from generator.options.machines import Cutter, RegistrationMarks
from generator.options.print_options import PAPERS, PRINT_DPI
from generator.render.backs import back_form
from generator.render.card_front import SetStyle, draw_fronts
from generator.render.card_svg import svg_path
from generator.render.deck_pdf import draw_registration
from generator.render.extras.box import box_artwork, box_ground, draw_glue_places, net_for
from generator.render.extras.cover import Wrapping
from generator.render.extras.extra_sheets import (
    ExtraSlot,
    draw_extra_backs,
    draw_extra_fronts,
    extra_back,
    impose_extras,
)
from generator.render.extras.tin import draw_labels, tin_for
from generator.render.pdf.convert import pages_as_png
from generator.render.pdf.document import GREY, Canvas, Document
from generator.render.pdf.operators import number, numbers
from generator.sheets.box_net import Net, tile
from generator.sheets.imposition import Slot, impose
from generator.sheets.plan import mark_boxes, plain_rooms, plan_sheets
from generator.sheets.tin_labels import Label, label_sheets

_HAIRLINE_PT = 0.072
_COLOURS = {"cuts": ("#ff0000", 1), "folds": ("#0000ff", 5), "marks": ("#00c000", 3)}  # and DXF's

_File = tuple[str, bytes]
_Frame = tuple[complex, complex]  # the corner and the size of what a sheet's files show

_PX_MM = 25.4 / PRINT_DPI


def cutter_zip(design: Design, deck_pdf: bytes, steps: str) -> bytes:
    return zip_bytes(_files(design, deck_pdf, steps))


@frozen
class _CutLine:
    """On the page. `path` may have curves, which `points` follows closely."""

    path: Path
    points: Points

    @classmethod
    def around(cls, card: CardShape, center: complex) -> "_CutLine":
        return cls([tuple(p + center for p in step) for step in card.path], card.outline + center)

    @classmethod
    def through(cls, points: Points) -> "_CutLine":
        return cls(polygon_path(points), points)


@frozen
class _CutSheet:
    page: tuple[float, float]
    draw: Callable[[Canvas], None]  # all that is printed, with nothing between the cuts
    cuts: Sequence[_CutLine]
    folds: Sequence[_CutLine] = ()
    reverse: Callable[[Canvas], None] | None = None  # for duplex


def _files(design: Design, deck_pdf: bytes, steps: str) -> Iterator[_File]:
    marks = _machine(design).marks
    groups = {
        "sheet": _card_sheets(design),
        "rules": _rule_sheets(design),
        "box": _box_sheets(design),
    }
    if design.print_options.backs_print_apart:
        groups["backs"] = _card_sheets(design, backs=True)
        groups["rules-backs"] = _rule_sheets(design, backs=True)
    sheets = {
        f"{kind}-{number:02}": sheet
        for kind, group in groups.items()
        for number, sheet in enumerate(group, 1)
    }
    places = []
    for (name, sheet), picture in zip(
        sheets.items(), _pictures(design, deck_pdf, sheets), strict=True
    ):
        frame = _frame(sheet, marks)
        yield f"{name}_{frame[1].real:.1f}mm_{frame[1].real / 25.4:.3f}in.png", picture
        stem = name.replace("sheet", "cut") if name.startswith("sheet") else f"{name}-cuts"
        if "backs" not in name:  # They have the cuts of their fronts.
            yield from _svg_and_dxf(stem, sheet.cuts, "cuts", frame)
            places.append(_describe_place(stem, sheet.cuts, frame))
        if sheet.folds:
            yield from _svg_and_dxf(f"{name}-folds", sheet.folds, "folds", frame)
            places.append(_describe_place(f"{name}-folds", sheet.folds, frame))
    extras = {n: each for n, each in sheets.items() if n.rpartition("-")[0] in ("rules", "box")}
    yield "rules-and-box.pdf", _rules_and_box_pdf(design, deck_pdf, extras)
    if marks and not marks.square_mm:
        page = sheets["sheet-01"].page
        yield from _svg_and_dxf("marks", _crosses(marks, page), "marks", (0j, complex(*page)))
    parts = design.title, steps, "\n".join(places), design.footer
    yield "README.txt", ("\n\n".join(parts) + "\n").encode()


def _machine(design: Design) -> Cutter:
    assert design.print_options.machine
    return design.print_options.machine


def _bleed(design: Design) -> float:
    """None for a machine that finds the cards' edges in the picture."""
    return design.print_options.for_the_cutter().bleed_mm if _machine(design).marks else 0


def _card_sheets(design: Design, backs: bool = False) -> Iterator[_CutSheet]:
    plan = plan_sheets(design.print_options)
    for slots in impose(design.print_options, len(design.cards)):
        draw = partial(_backs if backs else _fronts, design, slots)
        cuts = [_CutLine.around(plan.card, slot.center) for slot in slots]
        yield _CutSheet((plan.width, plan.height), draw, cuts)


def _fronts(design: Design, slots: Sequence[Slot], page: Canvas) -> None:
    ground = design.card_shape.grown(_bleed(design)).path
    for slot in slots:
        page.shape(ground, slot.center, fill=design.printed_card_color)
    draw_fronts(page, design, slots)


def _backs(design: Design, slots: Sequence[Slot], page: Canvas) -> None:
    styles = [
        SetStyle.of(design.print_options, slot.copy, design.pile(slot.number)) for slot in slots
    ]
    forms = {style: back_form(page.document, design, 1, style) for style in dict.fromkeys(styles)}
    for slot, style in zip(slots, styles, strict=True):
        with page.clipped(design.card_shape.path, slot.center):
            page.form(f"Back{style.copy}p{style.pile or 0}", forms[style], slot.center)


def _rule_sheets(design: Design, backs: bool = False) -> Iterator[_CutSheet]:
    plan = plan_sheets(design.print_options)
    for slots in impose_extras(design, plan):
        draw = partial(draw_extra_fronts, design=design, slots=slots, bleed=_bleed(design))
        if backs:
            draw = partial(_rule_backs, design, slots)
        cuts = [_CutLine.around(plan.card, slot.center) for slot in slots]
        reverse = partial(draw_extra_backs, design=design, slots=slots)
        yield _CutSheet((plan.width, plan.height), draw, cuts, reverse=reverse)


def _rule_backs(design: Design, slots: Sequence[ExtraSlot], page: Canvas) -> None:
    for slot in slots:
        with page.clipped(design.card_shape.path, slot.center):
            page.form(*extra_back(page.document, design, slot), slot.center)


def _tin_sheets(design: Design, room: tuple[float, float]) -> Iterator[_CutSheet]:
    paper, sheets = PAPERS[design.print_options.paper], label_sheets(tin_for(design), room)
    middle = complex(*paper) / 2

    def draw(style: SetStyle, labels: list[Label], page: Canvas) -> None:
        wrapping = Wrapping(page.document, design, style, sheets[0][0].shape)
        with page.moved(middle):
            draw_labels(page, wrapping, labels, _bleed(design))

    for style, labels in product(SetStyle.of_each_set(design.print_options), sheets):
        cuts = [_CutLine.around(label.shape, middle + label.center) for label in labels]
        yield _CutSheet(paper, partial(draw, style, labels), cuts)


def _box_sheets(design: Design) -> Iterator[_CutSheet]:
    net, paper = net_for(design), PAPERS[design.print_options.paper]
    rooms = plain_rooms(_machine(design), *paper, _bleed(design))
    if design.print_options.box == "tin":
        yield from _tin_sheets(design, max(rooms, key=min))
        return
    tiling = tile(net, [*rooms, *(room[::-1] for room in rooms)])
    turn = 1 if tiling.room in rooms else -1j
    for style, corner in product(SetStyle.of_each_set(design.print_options), tiling.corners):
        origin = complex(*paper) / 2 - (corner + tiling.window / 2) * turn
        yield _box_part(design, net, style, corner, tiling.window, origin, turn)


def _box_part(
    design: Design,
    net: Net,
    style: SetStyle,
    corner: complex,
    window: complex,
    origin: complex,
    turn: complex,
) -> _CutSheet:
    far = corner + window
    part = net.outline.intersection(shapely.box(corner.real, corner.imag, far.real, far.imag))
    pieces = [piece for piece in shapely.get_parts(part) if piece.area > 1]
    hinges = [[(end.real, end.imag) for end in panel.corners[:2]] for panel in net.panels]
    folds = shapely.union_all(shapely.linestrings(hinges), grid_size=1e-3).intersection(part)

    def on_page(shape: shapely.Geometry) -> Points:
        return origin + from_xy(shapely.get_coordinates(shape)) * turn

    def draw(page: Canvas) -> None:
        for piece in pieces:
            edge = polygon_path(on_page(piece.buffer(_bleed(design)).exterior))
            page.shape(edge, fill=box_ground(design, style))
        for piece in pieces:
            with page.clipped(polygon_path(on_page(piece.exterior))), page.moved(origin, turn):
                page.polygons([tab.corners for tab in net.named("glue")], WHITE)
                page.form("Box", box_artwork(page.document, design, net, style), net.size / 2)
                draw_glue_places(page, net, corner, window)

    return _CutSheet(
        PAPERS[design.print_options.paper],
        draw,
        [_CutLine.through(on_page(piece.exterior)[:-1]) for piece in pieces],
        [_CutLine.through(on_page(fold)) for fold in shapely.get_parts(folds) if fold.length > 1],
    )


def _as_svg(lines: Sequence[_CutLine], kind: str, corner: complex, size: complex) -> bytes:
    """Its units are points, because Cricut's program takes them for that whatever the file says."""
    drawing = svgwrite.Drawing(
        size=(f"{number(size.real)}mm", f"{number(size.imag)}mm"),
        viewBox=numbers(0, 0, size.real * PT_PER_MM, size.imag * PT_PER_MM),
        debug=False,
    )
    for line in lines:
        data = svg_path([tuple((p - corner) * PT_PER_MM for p in step) for step in line.path])
        style = {"fill": "none", "stroke": _COLOURS[kind][0], "stroke_width": _HAIRLINE_PT}
        drawing.add(drawing.path(data if kind == "cuts" else data.removesuffix("Z"), **style))
    return str(drawing.tostring()).encode()


def _as_dxf(lines: Sequence[_CutLine], kind: str, corner: complex, size: complex) -> bytes:
    """In millimetres, with y upwards from the lower left corner."""
    import ezdxf  # slow to import

    ezdxf.options.write_fixed_meta_data_for_testing = True  # The same deck, the same bytes.
    document = ezdxf.new("R2000", units=ezdxf.units.MM)
    style = {"layer": kind, "color": _COLOURS[kind][1]}
    document.layers.add(kind, color=_COLOURS[kind][1])
    for line in lines:
        points = [(round(p.real, 4), round(size.imag - p.imag, 4)) for p in line.points - corner]
        document.modelspace().add_lwpolyline(points, close=kind == "cuts", dxfattribs=style)
    document.write(out := io.StringIO())
    return out.getvalue().encode()


def _bounds(lines: Sequence[_CutLine]) -> _Frame:
    points = np.concatenate([line.points for line in lines])
    low = complex(points.real.min(), points.imag.min())
    return low, complex(points.real.max(), points.imag.max()) - low


def _frame(sheet: _CutSheet, marks: RegistrationMarks | None) -> _Frame:
    """The page; or for a machine that trims a picture's clear edges, just the cuts."""
    return (0j, complex(*sheet.page)) if marks else _bounds(sheet.cuts)


def _svg_and_dxf(stem: str, lines: Sequence[_CutLine], kind: str, frame: _Frame) -> Iterator[_File]:
    yield f"{stem}.svg", _as_svg(lines, kind, *frame)
    yield f"{stem}.dxf", _as_dxf(lines, kind, *frame)


def _describe_place(stem: str, lines: Sequence[_CutLine], frame: _Frame) -> str:
    corner, size = _bounds(lines)
    at = corner - frame[0]
    return tr(
        "{file}: the lines are {width} mm wide, and begin {left} mm from the left and {top} mm "
        "from the top.",
        file=stem,
        width=fixed(size.real, 2),
        left=fixed(at.real, 2),
        top=fixed(at.imag, 2),
    )


def _pictures(design: Design, deck_pdf: bytes, sheets: dict[str, _CutSheet]) -> Iterator[bytes]:
    marks = _machine(design).marks
    document = Document(design.title, design.symbols, deck_pdf, design.inking)
    for sheet in sheets.values():
        corner, size = _frame(sheet, marks)
        width, height = (round(side / _PX_MM) * _PX_MM for side in (size.real, size.imag))
        page = document.add_page(width, height)
        with page.moved(-corner):
            sheet.draw(page)
    return pages_as_png(document.finish(), PRINT_DPI, design.credit, clear=True)


def _rules_and_box_pdf(design: Design, deck_pdf: bytes, sheets: dict[str, _CutSheet]) -> bytes:
    document = Document(
        tr("{title}: rules and box", title=design.title), design.symbols, deck_pdf, design.inking
    )
    document.stretch = design.print_options.stretch
    spec, advice = design.print_options, tr("Print one-sided at 100%.")
    if is_duplex := spec.backs == "duplex" and not spec.backs_print_apart:
        document.ask_for_duplex(spec.duplex_flip)
        advice = tr("Print two-sided at 100%.")
    for name, sheet in sheets.items():
        page = document.add_page(*sheet.page)
        sheet.draw(page)
        for tag, lines in ("Cut", sheet.cuts), ("Fold", sheet.folds):
            for line in lines:
                with page.tagged(tag):
                    page.shape(line.path, closed=tag == "Cut")
        draw_registration(page, _machine(design).marks)
        foot = complex(page.width - 10, page.height - 6)
        for row, text in enumerate([design.footer, f"{name} · {advice}"]):
            page.text(
                text, foot - 2.6j * row, 1.8, colour=GREY, align="right", within=page.width - 20
            )
        if is_duplex:  # A box's other side stays blank.
            reverse = document.add_page(*sheet.page)
            if sheet.reverse:
                sheet.reverse(reverse)
    return document.finish()


def _crosses(marks: RegistrationMarks, page: tuple[float, float]) -> list[_CutLine]:
    lines = []
    for box in mark_boxes(marks, *page):
        left, top, right, bottom = box.bounds
        way = marks.arm_mm if right - left > bottom - top else marks.arm_mm * 1j
        lines.append(
            _CutLine.through(complex(left + right, top + bottom) / 2 + np.array([-way, way]))
        )
    return lines
