"""The box's net on one sheet or several."""

import pikepdf
import shapely

import fonts
from generator.basics.colours import BLACK, WHITE, blend, legible_on
from generator.basics.geometry import from_xy
from generator.design import Design
from generator.i18n import sentences, to_translate, tr, translated, trc, trn
from generator.options.card_shape import CardShape, polygon_path, rounded_box
from generator.options.print_options import PAPERS
from generator.render.backs import draw_badge
from generator.render.card_front import SetStyle
from generator.render.extras.extra_cards import layers_in_box
from generator.render.pdf.document import GREY, NEAR_BLACK, Canvas, Document
from generator.render.pdf.typesetting import size_within
from generator.render.theme.patterns import paint_pattern
from generator.render.theme.picture import draw_picture
from generator.render.theme.theme import Theme, theme_of
from generator.render.theme.titles import draw_title, draw_title_on_plate
from generator.sheets.box_net import OVERLAP_MM, Net, box_net, tile

_EDGE_MM = 6.0
_NOTE_MM = 9.0  # for the instructions, above the net
_BOXY_CORNER_MM = 5.0
_TAGS = {"front": "Face", "back": "Face", "side": "Side", "lid": "Lid"}

_ON_THE_BACK = {  # by `matches` and `among`
    (1, 2): (
        to_translate("Any two cards, one match."),
        to_translate(
            "Everyone plays at once: spot the symbol that two cards share, and call it first."
        ),
    ),
    (2, 2): (
        to_translate("Two cards, two matches."),
        to_translate(
            "Everyone plays at once: spot both symbols that two cards share, and call them first."
        ),
    ),
    (1, 3): (
        to_translate("Three cards, one match."),
        to_translate(
            "Everyone plays at once: spot the symbol that is on all three cards, and call it first."
        ),
    ),
}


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
        tr("Print one-sided at 100%."),
        tr("Cut solid lines, fold dashed ones, and glue the tab inside."),
    )
    middle, room = page.width / 2, page.width - 2 * _EDGE_MM
    page.text(heading, middle + 8.5j, 2.6, fonts.BOLD, align="centre", within=room)
    page.text(note, middle + 12.3j, 2.6, colour=GREY, align="centre", within=room)


def box_ground(design: Design, style: SetStyle) -> str:
    return theme_of(design, style.copy).palette.ground


def _lines(page: Canvas, net: Net, colour: str, copy: int) -> None:
    for panel in net.panels:
        with page.tagged(_TAGS.get(panel.name, "Tab"), Copy=copy):
            page.shape(polygon_path(panel.corners))
        page.line(panel.corners[:2].tolist(), legible_on(colour), 0.25, dash=(1.6, 1.2))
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
    ground = box_ground(design, style)
    title = f"{style.letter} · {design.title}" if style.letter else design.title
    theme = theme_of(design, style.copy)
    with canvas.moved(-net.size / 2):
        canvas.polygons([panel.corners for panel in net.panels if panel.name != "glue"], ground)
        [front], [back] = net.named("front"), net.named("back")
        for panel in (front, back):
            paint_pattern(canvas, theme, panel.center, complex(net.width, net.height))
        _front(canvas, design, net, front.center, style)
        _back(canvas, design, net, back.center)
        spines = [(p, -1j, net.height) for p in net.named("side")]
        spines += [(p, turn, net.width) for p, turn in zip(net.named("lid"), (-1, 1), strict=True)]
        for panel, turn, length in spines:
            with canvas.moved(panel.center, turn):
                box = complex(0.85 * length, min(0.75 * net.depth, 0.2 * length))
                draw_title(canvas, theme, title, 0, box, theme.palette.on_ground)
    return document.centred_form(canvas)


def _front(canvas: Canvas, design: Design, net: Net, center: complex, style: SetStyle) -> None:
    """The title, with the back picture or else one of the real cards, and the set's letter."""
    size, theme = complex(0.84 * net.width, 0.2 * net.height), theme_of(design, style.copy)
    across = 0.22 * min(net.width, net.height)
    corner = complex(net.width, net.height) / 2 - 0.62 * across * (1 + 1j)
    if design.back_picture:
        _picture(canvas, design, net, center, theme)
        low = 0.3j if design.card_options.shape == "hexagon" else 0.37j  # clear of a hexagon's tip
        draw_title_on_plate(canvas, theme, theme.title, center + low * net.height, 0.8 * size)
        corner = corner.conjugate()
    else:
        draw_title_on_plate(canvas, theme, theme.title, center - 0.345j * net.height, size)
        with canvas.moved(center + 0.125j * net.height, 0.66):
            _sample_card(canvas, design, blend(theme.palette.main, BLACK, 0.5))
    if style.letter:
        draw_badge(canvas, theme, style, center + corner, across)


def _picture(canvas: Canvas, design: Design, net: Net, center: complex, theme: Theme) -> None:
    """The back picture has only the card's shape, so it fills the front only if that is boxy."""
    card = design.card_shape
    if card.kind in ("square", "rectangle") and card.corner <= _BOXY_CORNER_MM:
        draw_picture(canvas, design, theme, CardShape("rectangle", net.width, net.height), center)
        return
    kept = card.grown(design.print_options.back_bleed_mm)
    scale = min((card.width - 2) / kept.width, (card.height - 2) / kept.height)
    shape = CardShape(card.kind, kept.width * scale, kept.height * scale, kept.corner * scale)
    draw_picture(canvas, design, theme, shape, center)
    canvas.shape(shape.path, center, stroke=theme.palette.rim, width=_rim_mm(design))


def _rim_mm(design: Design) -> float:
    return 0.4 if design.ink.is_line_art else 1.2


def _sample_card(canvas: Canvas, design: Design, rim: str) -> None:
    ground, width = design.printed_card_color, _rim_mm(design)
    canvas.shape(design.card_shape.path, fill=ground, stroke=rim, width=width)
    for placement in design.cards[0]:
        canvas.symbol(placement, ground=ground)


def _back(canvas: Canvas, design: Design, net: Net, center: complex) -> None:
    unit = min(net.width, net.height) / 88
    canvas.shape(rounded_box(74 * unit, 50 * unit, 5 * unit), center, fill=WHITE)
    at, width = center - 13j * unit, 66 * unit
    rule = design.settled.size.rule
    motto, aim = translated(_ON_THE_BACK[rule.matches, rule.among])
    canvas.text(motto, at, 5.2 * unit, fonts.DISPLAY, align="centre", within=width)
    cards = trn("{count} card", "{count} cards", len(design.cards))
    # Translators: {cards} is such as "57 cards".
    holds = trn(
        "{cards} with {count} symbol each.",
        "{cards} with {count} symbols each.",
        rule.per_card,
        cards=cards,
    )
    blurb, credit = sentences(holds, aim), design.footer
    size = size_within(blurb, 3.5 * unit, complex(width, 20 * unit))
    canvas.paragraph(blurb, at + 8j * unit, size, width, align="centre")
    size = size_within(credit, 2.2 * unit, complex(width, 9 * unit))
    canvas.paragraph(credit, center + 16j * unit, size, width, colour=GREY, align="centre")
