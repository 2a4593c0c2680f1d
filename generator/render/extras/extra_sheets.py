"""The extra cards of every set on sheets, with backs if the deck has them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

import pikepdf

from generator.basics.colours import WHITE
from generator.design import Design
from generator.i18n import trc
from generator.options.card_shape import polygon_path
from generator.render.backs import back_form
from generator.render.card_front import SetStyle
from generator.render.deck_pdf import CUT_COLOUR, draw_backs, draw_fold
from generator.render.extras.extra_cards import ExtraCard, extra_cards
from generator.render.pdf.document import Canvas, Document
from generator.render.sheet_footer import draw_footer
from generator.sheets.cut_marks import own_ground
from generator.sheets.plan import SheetPlan, plan_sheets

_BLEED_MM = 1.5  # so that scissors which stray leave no white edge


@dataclass(frozen=True)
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
    centers = [slot.center for slot in slots]
    for slot in slots:
        ground = polygon_path(own_ground(design.card_shape, slot.center, centers, bleed))
        with page.clipped(ground), page.moved(slot.center):
            page.shape(design.card_shape.grown(bleed).path, fill=WHITE)
            slot.card.draw(page, slot.style)


def draw_extra_sheets(document: Document, design: Design) -> None:
    """They are cut by hand, whatever cuts the deck."""
    by_hand = design.with_print_options(bleed_mm=0.0, cut_marks="outline", cutter=None)
    spec, plan = by_hand.print_options, plan_sheets(by_hand.print_options)

    @cache
    def back_for(style: SetStyle) -> tuple[str, pikepdf.Object]:
        return f"Back{style.copy}", back_form(document, design, spec.back_bleed_mm, style)

    for slots in impose_extras(design, plan):
        page = document.add_page(plan.width, plan.height)
        if spec.backs != "none":
            reverse = page if spec.backs == "fold" else document.add_page(plan.width, plan.height)
            centers = [slot.center for slot in slots]
            draw_backs(reverse, spec, plan, centers, [back_for(slot.style) for slot in slots])
        draw_extra_fronts(page, design, slots, 0 if plan.footer == "edge" else _BLEED_MM)
        for slot in slots:
            with page.tagged(slot.card.kind.title(), Copy=slot.style.copy):
                page.shape(plan.card.path, slot.center, stroke=CUT_COLOUR)
        if spec.backs == "fold":
            draw_fold(page, plan)
        draw_footer(page, plan, by_hand, trc("in a sheet's margin", "rules"))
