"""deck.pdf: the card sheets and nothing else."""

import fonts
from generator.design import Design
from generator.render.document import GREY, INK, Canvas, Document
from generator.sheets.plan import EDGE_MM, SheetPlan

CUT_COLOUR = "#b4b4b4"
RULER_MM = 50


def render_sheets(design: Design, plan: SheetPlan) -> bytes:
    document = Document(design.title, design.symbols)
    sheets = plan.sheets(len(design.cards))
    pages = [document.add_page(plan.width, plan.height) for _ in range(sheets)]
    for index, layout in enumerate(design.cards):
        sheet, center = plan.place(index)
        with pages[sheet].tagged("Cut", Card=index + 1):
            pages[sheet].shape(plan.card.path, center, stroke=CUT_COLOUR)
        for placement in layout:
            pages[sheet].symbol(placement, center)
    for number, page in enumerate(pages, 1):
        _caption(page, plan, design, f"sheet {number} of {sheets}")
    return document.finish()


def _caption(page: Canvas, plan: SheetPlan, design: Design, position: str) -> None:
    """A ruler, the title and the credit, along the edge that has room."""
    if plan.caption == "side":
        origin, turn = complex(plan.width - EDGE_MM, plan.height - 2 * EDGE_MM), -1j
        length = plan.height - 4 * EDGE_MM
    else:
        lift = EDGE_MM if plan.caption == "bottom" else 0.2
        origin, turn = complex(2 * EDGE_MM, plan.height - lift), 1
        length = plan.width - 4 * EDGE_MM
    size = 1.7 if plan.caption == "edge" else 2.2
    upper, lower = -1.3 * size - 0.6, -0.6
    with page.moved(origin, turn):
        page.line([upper * 1j, RULER_MM + upper * 1j], INK, 0.15)
        for mark in range(0, RULER_MM + 1, 5):
            tick = size * (0.45 if mark % 10 else 0.8)
            page.line([complex(mark, upper), complex(mark, upper - tick)], INK, 0.15)
        advice = f"Print at 100%: this ruler must measure {RULER_MM} mm."
        page.text(advice, lower * 1j, size, colour=GREY)
        tail = page.text(f" · {position}", complex(length, upper), size, colour=GREY, align="right")
        room = length - tail - RULER_MM - 8
        where = complex(length - tail, upper)
        page.text(design.title, where, size, fonts.BOLD, align="right", within=room)
        credit = " · ".join(filter(None, [design.credit, "Made with Onematch"]))
        page.text(credit, complex(length, lower), size, colour=GREY, align="right")
