"""deck.pdf: the card sheets and nothing else."""

from functools import cache
from itertools import cycle

import pikepdf

from generator.basics.colours import BLACK, WHITE, visible_on
from generator.design import Design
from generator.i18n import tr, trn
from generator.options.card_shape import polygon_path
from generator.options.definition import as_ranges
from generator.options.machines import RegistrationMarks
from generator.options.print_options import BACK_BLEED_MM, EDGE_MM, PrintOptions
from generator.render.backs import back_form
from generator.render.card_front import SetStyle, draw_fronts
from generator.render.pdf.document import NEAR_BLACK, Canvas, Document
from generator.render.sheet_footer import draw_footer
from generator.sheets.cut_marks import crop_marks, guillotine_lines, own_ground
from generator.sheets.imposition import Slot, behind, impose, set_name, turns_like_a_book
from generator.sheets.plan import SheetPlan, mark_boxes, plan_sheets

CUT_COLOUR = "#b4b4b4"
_MARK_COLOUR = "#808080"


def render_sheets(design: Design) -> bytes:
    spec, plan = design.print_options.for_the_cutter(), plan_sheets(design.print_options)
    document = Document(design.title, design.symbols, inking=design.inking)
    document.stretch = spec.stretch
    sheets = impose(spec, len(design.cards))

    @cache
    def back_for(copy: int, pile: int | None) -> tuple[str, pikepdf.Object]:
        name = "Back" if (copy, pile) == (1, None) else f"Back{set_name(copy)}{pile or ''}"
        return name, back_form(document, design, spec.back_bleed_mm, SetStyle.of(spec, copy, pile))

    for number, slots in enumerate(sheets, 1):
        page = document.add_page(plan.width, plan.height)
        if spec.backs != "none":
            reverse = page if spec.backs == "fold" else document.add_page(plan.width, plan.height)
            backs = [back_for(slot.copy, design.pile(slot.number)) for slot in slots]
            draw_backs(reverse, spec, plan, [slot.center for slot in slots], backs)
        _grounds(page, spec, plan, slots, design.printed_card_color)
        _cut_marks(page, spec, plan, slots, design.printed_card_color)
        draw_fronts(page, design, slots)
        position: str = tr("sheet {number} of {total}", number=number, total=len(sheets))
        if spec.copies > 1 and slots[0].copy == slots[-1].copy:
            letter = set_name(slots[0].copy)
            # Translators: a set is one copy of the deck, for one group in a class.
            position = tr(
                "set {letter} · sheet {number} of {total}",
                letter=letter,
                number=number,
                total=len(sheets),
            )
        if spec.only_cards:
            position = f"{_reprinted(slots)} · {position}"
        draw_footer(page, plan, design, position)
        draw_registration(page, plan.marks)
    if spec.backs == "duplex":
        document.ask_for_duplex(spec.duplex_flip)
    return document.finish()


def _reprinted(slots: list[Slot]) -> str:
    numbers = {slot.number for slot in slots}
    # Translators: in a sheet's margin. {numbers} is a list, such as 3, 7-9.
    return trn(
        "reprint of card {numbers}",
        "reprint of cards {numbers}",
        len(numbers),
        numbers=as_ranges(numbers),
    )


def draw_registration(page: Canvas, marks: RegistrationMarks | None) -> None:
    for box in mark_boxes(marks, page.width, page.height) if marks else ():
        left, top, right, bottom = box.bounds
        with page.tagged("Registration"):
            page.boxes([complex(left, top)], right - left, bottom - top, BLACK)


def _grounds(
    page: Canvas, spec: PrintOptions, plan: SheetPlan, slots: list[Slot], ground: str
) -> None:
    if spec.bleed_mm or ground != WHITE:
        with page.tagged("Ground"):
            for slot in slots:
                page.shape(plan.card.grown(spec.bleed_mm).path, slot.center, fill=ground)


def _cut_marks(
    page: Canvas, spec: PrintOptions, plan: SheetPlan, slots: list[Slot], ground: str
) -> None:
    stroke = {"outline": CUT_COLOUR, "dashed": _MARK_COLOUR}.get(spec.cut_marks, "")
    stroke = stroke and visible_on(ground, stroke)
    dash = (1.5, 1.5) if spec.cut_marks == "dashed" else ()
    for slot in slots:
        if dash:  # On a shared cut, a neighbour's dashes would fill the gaps between these.
            page.shape(plan.card.path, slot.center, stroke=ground, width=0.3)
        with page.tagged("Cut", Card=slot.number, Copy=slot.copy):
            page.shape(plan.card.path, slot.center, stroke=stroke, dash=dash)
    centers = [slot.center for slot in slots]
    guillotine = spec.cut_marks == "guillotine"
    with page.tagged("Mark"):
        # A line along a hexagon's slanting side would run through other cards.
        if spec.cut_marks == "crop" or (guillotine and spec.shape == "hexagon"):
            for mark in crop_marks(plan, centers, spec.bleed_mm):
                page.line(mark, NEAR_BLACK, 0.15)
        if guillotine:
            for mark in guillotine_lines(plan, centers):
                page.line(mark, visible_on(ground, CUT_COLOUR))
    if spec.backs == "fold":
        draw_fold(page, plan)


def draw_fold(page: Canvas, plan: SheetPlan) -> None:
    middle, end = plan.width / 2, plan.centers[-1].imag + plan.card.height / 2 + BACK_BLEED_MM
    page.line([complex(middle, EDGE_MM), complex(middle, end)], NEAR_BLACK, dash=(3, 1.2, 0.5, 1.2))


def draw_backs(
    page: Canvas,
    spec: PrintOptions,
    plan: SheetPlan,
    fronts: list[complex],  # the cards' centres
    backs: list[tuple[str, pikepdf.Object]],  # each card's, with its name
) -> None:
    bleed = spec.back_bleed_mm
    centers = [behind(spec, plan, front) + spec.back_offset for front in fronts]
    turn = 1 if turns_like_a_book(spec, plan) else -1
    grounds = [(center, own_ground(plan.card, center, centers, bleed)) for center in centers]
    if plan.card.kind == "hexagon":
        # Their seams do not always meet in a point, so whole backs lie under the holes.
        whole = plan.card.grown(bleed).outline
        grounds = [(center, whole + center) for center in centers] + grounds
    for (center, ground), (name, back) in zip(grounds, cycle(backs)):
        with page.tagged("Back"), page.clipped(polygon_path(ground)):
            page.form(name, back, center, turn)
