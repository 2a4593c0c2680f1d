"""Labels for a round tin: the cover for its lid, the back for its base, and strips for its side."""

from collections.abc import Sequence

import fonts
from generator.basics.colours import visible_on
from generator.design import Design
from generator.i18n import sentences, tr
from generator.options.print_options import PAPERS
from generator.render.card_front import SetStyle
from generator.render.deck_pdf import CUT_COLOUR
from generator.render.extras.box_back import draw_back
from generator.render.extras.box_sides import draw_facts_side, draw_parade, draw_title_side
from generator.render.extras.cover import Wrapping, draw_front
from generator.render.extras.extra_cards import layers_in_box
from generator.render.extras.message import draw_lines
from generator.render.pdf.document import GREY, Canvas, Document
from generator.sheets.tin_labels import LABEL_BLEED_MM, LAP_MM, STEP_MM, Label, Tin, label_sheets

_EDGE_MM = 6.0
_NOTE_MM = 20.0  # for the instructions, above the labels


def tin_for(design: Design) -> Tin:
    thickness = design.print_options.paper_thickness_mm
    return Tin.around(design.card_shape, layers_in_box(design), thickness)


def tin_to_buy(tin: Tin) -> str:
    return tr(
        "Buy a round tin that is {least} to {most} mm across inside, and at least {deep} mm deep.",
        least=tin.across,
        most=tin.across + STEP_MM,
        deep=tin.deep,
    )


def how_to_label() -> str:
    return tr(
        "Stick the round labels on the lid and the base. The strips go round the side, below the "
        "lid, and overlap a little."
    )


def draw_tin(document: Document, design: Design, style: SetStyle) -> None:
    tin, (width, height) = tin_for(design), PAPERS[design.print_options.paper]
    room = width - 2 * _EDGE_MM, height - 2 * _EDGE_MM - _NOTE_MM
    sheets = label_sheets(tin, room)
    wrapping = Wrapping(document, design, style, sheets[0][0].shape)
    note = sentences(tr("Print at 100%."), how_to_label())
    for labels in sheets:
        page = document.add_page(width, height)
        with page.tagged("Tin", Across=tin.across, Deep=tin.deep, Copy=style.copy):
            page.text(
                tin_to_buy(tin), width / 2 + 12j, 3.6, fonts.BOLD, align="centre", within=room[0]
            )
        draw_lines(page, note, width / 2 + 19j, complex(room[0], 9), 2.6, colour=GREY)
        with page.moved(complex(width, height + _NOTE_MM) / 2):
            draw_labels(page, wrapping, labels, LABEL_BLEED_MM)
            line = visible_on(wrapping.theme.palette.ground, CUT_COLOUR)
            for label in labels:
                with page.tagged(f"Tin{label.name.title()}", Copy=style.copy):
                    page.shape(label.shape.path, label.center, stroke=line)


def draw_labels(page: Canvas, wrapping: Wrapping, labels: Sequence[Label], bleed: float) -> None:
    """Around the origin, without their cut lines."""
    for number, label in enumerate(labels):
        whole = label.shape.grown(bleed)
        canvas = Canvas(page.document, whole.width, whole.height)
        canvas.shape(whole.path, fill=wrapping.theme.palette.ground)
        if label.name == "strip":
            _draw_strip(canvas, wrapping, label, is_titled=number % 2 == 0)
        else:
            wrapping.paint(canvas, whole)
            (draw_front if label.name == "lid" else draw_back)(canvas, wrapping)
        page.form(f"Box{number}", page.document.centred_form(canvas), label.center)


def _draw_strip(canvas: Canvas, wrapping: Wrapping, label: Label, is_titled: bool) -> None:
    """Its ends stay plain, as the next strip may lie over either."""
    size = complex(label.shape.width - 2 * LAP_MM, label.shape.height)
    with canvas.moved(0.3 * size.real):
        draw_parade(canvas, wrapping, complex(0.4 * size.real, size.imag), 2 if is_titled else 7)
    with canvas.moved(-0.2 * size.real):
        draw = draw_title_side if is_titled else draw_facts_side
        draw(canvas, wrapping, complex(0.6 * size.real, size.imag))
