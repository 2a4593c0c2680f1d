"""The box's net on one sheet or several."""

import pikepdf
import shapely

import fonts
from generator.basics.colours import blend, legible_on
from generator.basics.geometry import from_xy
from generator.design import Design
from generator.i18n import sentences, tr, trc
from generator.options.card_shape import CardShape, polygon_path, rounded_box
from generator.options.print_options import PAPERS
from generator.render.card_front import SetStyle
from generator.render.extras.box_back import draw_back
from generator.render.extras.box_sides import draw_parade, draw_spine
from generator.render.extras.cover import Wrapping, draw_front
from generator.render.extras.extra_cards import layers_in_box
from generator.render.pdf.document import GREY, NEAR_BLACK, Canvas, Document
from generator.render.theme.theme import theme_of
from generator.sheets.box_net import OVERLAP_MM, Net, box_net, tile

_EDGE_MM = 6.0
_NOTE_MM = 9.0  # for the instructions, above the net
_TAGS = {"front": "Face", "back": "Face", "side": "Side", "lid": "Lid"}


def net_for(design: Design) -> Net:
    thickness = design.print_options.paper_thickness_mm
    return box_net(design.card_shape, layers_in_box(design), thickness, thickness)


def draw_box(document: Document, design: Design, style: SetStyle) -> None:
    net = net_for(design)
    paper = PAPERS[design.print_options.paper]
    pages = {
        (w - 2 * _EDGE_MM, h - 2 * _EDGE_MM - _NOTE_MM): (w, h) for w, h in (paper, paper[::-1])
    }
    tiling = tile(net, list(pages))
    window, parts = tiling.window, len(tiling.corners)
    art = box_artwork(document, design, net, style)
    for part, corner in enumerate(tiling.corners, 1):
        page = document.add_page(*pages[tiling.room])
        _instructions(page, style, part, parts)
        start = (complex(page.width, page.height + _NOTE_MM) - window) / 2
        frame = rounded_box(window.real, window.imag, 0)
        with page.clipped(frame, start + window / 2), page.moved(start - corner):
            page.form("Box", art, net.size / 2)
            _lines(page, net, box_ground(design, style), style.copy)
            draw_glue_places(page, net, corner, window)
            _part_edges(page, net, corner, window)


def _instructions(page: Canvas, style: SetStyle, part: int, parts: int) -> None:
    heading: str = (
        tr("The box of set {letter}", letter=style.letter) if style.letter else tr("The box")
    )
    if parts > 1:
        # Translators: {box} is "The box" or "The box of set A".
        heading = tr(
            "{box}, part {part} of {total}. First cut out the parts, and glue each grey strip "
            "under the part to its left or above.",
            box=heading,
            part=part,
            total=parts,
        )
    note = sentences(
        tr("Print at 100%."),
        tr("Cut solid lines, fold dashed ones, and glue the tab inside."),
    )
    middle, room = page.width / 2, page.width - 2 * _EDGE_MM
    page.text(heading, middle + 8.5j, 2.6, fonts.BOLD, align="centre", within=room)
    page.text(note, middle + 12.3j, 2.6, colour=GREY, align="centre", within=room)


def box_ground(design: Design, style: SetStyle) -> str:
    return theme_of(design, style.copy).palette.ground


def _lines(page: Canvas, net: Net, colour: str, copy: int) -> None:
    """The folds stay on the finished box, so they are as faint as can be followed."""
    faint = blend(colour, legible_on(colour), 0.45)
    for panel in net.panels:
        with page.tagged(_TAGS.get(panel.name, "Tab"), Copy=copy):
            page.shape(polygon_path(panel.corners))
        page.line(panel.corners[:2].tolist(), faint, 0.18, dash=(1.2, 1.2))
    page.shape(
        polygon_path(from_xy(shapely.get_coordinates(net.outline))), stroke=NEAR_BLACK, width=0.3
    )


def draw_glue_places(page: Canvas, net: Net, corner: complex, window: complex) -> None:
    """The tab, and where this part lies under the one to its left or above."""
    with page.moved(net.named("glue")[0].center, -1j):
        page.text(
            trc("on the box's tab", "glue"), 1j, 3.2, fonts.BOLD, GREY, "centre", 0.7 * net.height
        )
    x, y = corner.real, corner.imag
    strips = [shapely.box(x, y, x + OVERLAP_MM, y + window.imag)] * (x > 0)
    strips += [shapely.box(x, y, x + window.real, y + OVERLAP_MM)] * (y > 0)
    for strip in strips:
        pieces = shapely.get_parts(strip.intersection(net.outline))
        rings = [from_xy(shapely.get_coordinates(piece)) for piece in pieces if piece.area]
        page.polygons(rings, "#dddddd")


def _part_edges(page: Canvas, net: Net, corner: complex, window: complex) -> None:
    x, y = corner.real, corner.imag
    frame = shapely.box(x + 0.15, y + 0.15, x + window.real - 0.15, y + window.imag - 0.15)
    for edge in shapely.get_parts(frame.exterior.intersection(net.outline)):
        if edge.length:
            page.line(from_xy(shapely.get_coordinates(edge)).tolist(), NEAR_BLACK, 0.3)


def box_artwork(document: Document, design: Design, net: Net, style: SetStyle) -> pikepdf.Object:
    canvas = Canvas(document, net.size.real, net.size.imag)
    wrapping = Wrapping(document, design, style, CardShape("rectangle", net.width, net.height))
    [front], [back] = net.named("front"), net.named("back")
    (left, right), (top, bottom) = net.named("side"), net.named("lid")
    upright, lying = complex(net.height, net.depth), complex(net.width, net.depth)
    with canvas.moved(-net.size / 2):
        inked = [panel.corners for panel in net.panels if panel.name != "glue"]
        canvas.polygons(inked, wrapping.theme.palette.ground)
        for flap in (*net.named("tuck"), *net.named("flap")) if design.ink.fills_backs else ():
            with canvas.clipped(polygon_path(flap.corners)), canvas.moved(flap.center):
                wrapping.paint(canvas, wrapping.face)
        for panel, draw in ((front, draw_front), (back, draw_back)):
            with canvas.moved(panel.center):
                wrapping.paint(canvas, wrapping.face)
                draw(canvas, wrapping)
        with canvas.moved(left.center, 1j):
            draw_spine(canvas, wrapping, upright, 0, -1j)
        with canvas.moved(right.center, 1j):
            draw_spine(canvas, wrapping, upright, 2, -1j)
        with canvas.moved(top.center, -1):
            draw_spine(canvas, wrapping, lying, 4)
        with canvas.moved(bottom.center):
            draw_parade(canvas, wrapping, lying, 7)
    return document.centred_form(canvas)
