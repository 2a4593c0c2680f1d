"""The extra cards of every set on sheets, with backs if the deck has them."""

from collections.abc import Sequence
from functools import partial
from itertools import product

import numpy as np
import pikepdf
import shapely

from generator.basics.colours import WHITE
from generator.basics.frozen import frozen
from generator.basics.geometry import to_xy
from generator.design import Design
from generator.i18n import trc
from generator.render.backs import back_form
from generator.render.card_front import SetStyle
from generator.render.deck_pdf import CUT_COLOUR, draw_backs, draw_fold
from generator.render.extras.extra_cards import ExtraCard, extra_cards
from generator.render.pdf.document import Canvas, Document
from generator.render.sheet_footer import draw_footer
from generator.sheets.plan import SheetPlan, plan_sheets

_BLEED_MM = 1.5  # so that scissors which stray leave no white edge


@frozen
class ExtraSlot:
    card: ExtraCard
    style: SetStyle
    center: complex


def impose_extras(design: Design, plan: SheetPlan) -> list[list[ExtraSlot]]:
    """Those on each sheet."""
    cards = list(product(SetStyle.of_each_set(design.print_options), extra_cards(design)))
    return [
        [
            ExtraSlot(card, style, center)
            for (style, card), center in zip(cards[first:], plan.centers, strict=False)
        ]
        for first in range(0, len(cards), len(plan.centers))
    ]


def draw_extra_fronts(
    page: Canvas, design: Design, slots: Sequence[ExtraSlot], bleed: float
) -> None:
    """Their bleed reaches no further than halfway to a neighbour."""
    card, centers = design.card_shape, np.array([slot.center for slot in slots])
    # Cards are symmetrical, so two touch when one's middle is on the other's doubled outline.
    steps = to_xy((centers[:, None] - centers)[np.triu_indices(len(slots), 1)])
    gaps = shapely.distance(shapely.Polygon(to_xy(2 * card.outline)), shapely.points(steps))
    ground = card.grown(float(np.min(gaps / 2, initial=bleed))).path
    for slot in slots:
        with page.moved(slot.center), page.clipped(ground):
            page.shape(ground, fill=WHITE)
            slot.card.draw(page, slot.style)


def extra_back(document: Document, design: Design, slot: ExtraSlot) -> tuple[str, pikepdf.Object]:
    """With its name. Cards of one kind and set share it."""
    name, bleed = f"Back{slot.card.kind}{slot.style.copy}", design.print_options.back_bleed_mm
    make = partial(back_form, document, design, bleed, slot.style, slot.card.back)
    return document.shared_form(name, make)


def draw_extra_backs(page: Canvas, design: Design, slots: Sequence[ExtraSlot]) -> None:
    """Each behind its front."""
    spec, backs = design.print_options, [extra_back(page.document, design, slot) for slot in slots]
    draw_backs(page, spec, plan_sheets(spec), [slot.center for slot in slots], backs)


def draw_extra_sheets(document: Document, design: Design) -> None:
    """They are cut by hand, whatever cuts the deck."""
    by_hand = design.with_print_options(bleed_mm=0.0, cut_marks="outline", cutter=None)
    spec, plan = by_hand.print_options, plan_sheets(by_hand.print_options)

    for slots in impose_extras(design, plan):
        page = document.add_page(plan.width, plan.height)
        if spec.backs != "none":
            reverse = page if spec.backs == "fold" else document.add_page(plan.width, plan.height)
            draw_extra_backs(reverse, by_hand, slots)
        draw_extra_fronts(page, design, slots, 0 if plan.footer == "edge" else _BLEED_MM)
        for slot in slots:
            with page.tagged(slot.card.kind.title(), Copy=slot.style.copy):
                page.shape(plan.card.path, slot.center, stroke=CUT_COLOUR)
        if spec.backs == "fold":
            draw_fold(page, plan)
        draw_footer(page, plan, by_hand, trc("in a sheet's margin", "rules"))
