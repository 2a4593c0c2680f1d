"""deck.pdf: the card sheets and nothing else."""

import pikepdf
from pikepdf import Dictionary, Name

import fonts
from generator.design import Design
from generator.render.backs import back_form
from generator.render.colours import WHITE
from generator.render.document import GREY, INK, Canvas, Document
from generator.render.front import draw_front
from generator.sheets.card import polygon_path
from generator.sheets.imposition import Slot, behind, impose, turns_like_a_book
from generator.sheets.marks import crop_marks, guillotine_lines, own_ground
from generator.sheets.plan import BACK_BLEED_MM, CAPTION_MM, EDGE_MM, SheetPlan, plan_sheets
from generator.spec import DeckSpec

CUT_COLOUR = "#b4b4b4"
RULER_MM = 50
_MARK_COLOUR = "#808080"
_DUPLEX_NAMES = {"long_edge": Name.DuplexFlipLongEdge, "short_edge": Name.DuplexFlipShortEdge}


def render_sheets(design: Design) -> bytes:
    spec, plan = design.spec, plan_sheets(design.spec)
    document = Document(design.title, design.symbols)
    sheets = impose(spec, len(design.cards))
    back_bleed = max(BACK_BLEED_MM, spec.bleed_mm)
    back = None if spec.backs == "none" else back_form(document, design, back_bleed)
    for number, slots in enumerate(sheets, 1):
        page = document.add_page(plan.width, plan.height)
        if back is not None:
            reverse = page if spec.backs == "fold" else document.add_page(plan.width, plan.height)
            _backs(reverse, spec, plan, slots, back, back_bleed)
        _grounds(page, spec, plan, slots)
        _cut_marks(page, spec, plan, slots)
        for slot in slots:
            draw_front(page, design, slot, mark_set=spec.copies > 1)
        _caption(page, plan, design, f"sheet {number} of {len(sheets)}")
    if spec.backs == "duplex":
        document.pdf.Root.ViewerPreferences = Dictionary(Duplex=_DUPLEX_NAMES[spec.duplex_flip])
    return document.finish()


def _grounds(page: Canvas, spec: DeckSpec, plan: SheetPlan, slots: list[Slot]) -> None:
    if spec.bleed_mm or spec.card_color != WHITE:
        with page.tagged("Ground"):
            for slot in slots:
                page.shape(plan.card.grown(spec.bleed_mm).path, slot.center, fill=spec.card_color)


def _cut_marks(page: Canvas, spec: DeckSpec, plan: SheetPlan, slots: list[Slot]) -> None:
    stroke = {"outline": CUT_COLOUR, "dashed": _MARK_COLOUR}.get(spec.cut_marks, "")
    dash = (1.5, 1.5) if spec.cut_marks == "dashed" else ()
    for slot in slots:
        with page.tagged("Cut", Card=slot.number, Copy=slot.copy):
            page.shape(plan.card.path, slot.center, stroke=stroke, dash=dash)
    centers = [slot.center for slot in slots]
    with page.tagged("Mark"):
        if spec.cut_marks == "crop":
            for mark in crop_marks(plan, centers, spec.bleed_mm):
                page.line(mark, INK, 0.15)
        elif spec.cut_marks == "guillotine":
            for mark in guillotine_lines(plan, centers):
                page.line(mark, CUT_COLOUR)
    if spec.backs == "fold":
        middle, end = plan.width / 2, plan.height - EDGE_MM - CAPTION_MM
        page.line([complex(middle, EDGE_MM), complex(middle, end)], INK, dash=(3, 1.2, 0.5, 1.2))
        with page.moved(complex(middle - 0.7, plan.height / 2), -1j):
            advice = "Fold here with the print outside, glue, let it dry, then cut."
            page.text(advice, 0, 2.2, colour=GREY, align="centre")


def _backs(
    page: Canvas,
    spec: DeckSpec,
    plan: SheetPlan,
    slots: list[Slot],
    back: pikepdf.Object,
    bleed: float,
) -> None:
    centers = [behind(spec, plan, slot.center) + spec.back_offset for slot in slots]
    turn = 1 if turns_like_a_book(spec, plan) else -1
    for center in centers:
        ground = polygon_path(own_ground(plan.card, center, centers, bleed))
        with page.tagged("Back"), page.clipped(ground):
            page.form("Back", back, center, turn)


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
        page.text(design.footer, complex(length, lower), size, colour=GREY, align="right")
