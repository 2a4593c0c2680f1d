"""Tell the verifier what was asked for, and hand it the finished PDFs."""

from dataclasses import replace

from generator.arrange import least_margin
from generator.design import Design
from generator.geometry import polygon_area
from generator.plane.orders import deck_size
from generator.render.extras.booklet import bare_box
from generator.render.print_shop import cards_pdf, shop_bleed
from generator.sheets.card import CardShape
from generator.sheets.imposition import printed_numbers
from generator.sheets.plan import BACK_BLEED_MM, EDGE_MM, plan_sheets
from generator.verify.back_advice import check_back_picture
from generator.verify.companions import check_box, check_print_shop
from generator.verify.promise import Promise
from generator.verify.report import Report
from generator.verify.verifier import verify


def check_deck(design: Design, pdf: bytes) -> Report:
    spec, promised = design.spec, promise(design)
    report = verify(pdf, promised)
    stack = len(design.cards) * spec.paper_thickness_mm * (2 if spec.backs == "fold" else 1)
    more = [check_box(bare_box(design), promised, stack)]
    if picture := design.back_picture:
        covered = CardShape.of(spec).grown(promised.back_bleed_mm)
        pixels = picture.width, picture.height
        more.append(check_back_picture(pixels, (covered.width, covered.height)))
    if spec.print_shop:
        bleed = shop_bleed(design)
        more.append(check_print_shop(cards_pdf(design, pdf, bleed), promised, bleed, report))
    return replace(report, checks=(*report.checks, *more, *design.notes))


def promise(design: Design) -> Promise:
    spec, plan = design.spec, plan_sheets(design.spec)
    order = spec.order or 0
    return Promise(
        title=design.title,
        order=order,
        cards=tuple(printed_numbers(spec, spec.cards or deck_size(order))),
        names=tuple(symbol.name for symbol in design.symbols),
        card_mm=(plan.card.width, plan.card.height),
        card_area_mm2=polygon_area(plan.card.outline),
        page_mm=(plan.width, plan.height),
        edge_mm=EDGE_MM,
        gap_mm=spec.gap_mm,
        margin_mm=least_margin(spec),
        copies=spec.copies,
        chosen_only=bool(spec.only_cards),
        labelled=spec.card_numbers or spec.copies > 1,
        cut_marks=spec.cut_marks,
        bleed_mm=spec.bleed_mm,
        backs=spec.backs,
        long_edge=spec.duplex_flip == "long_edge",
        back_offset_mm=(spec.back_offset.real, spec.back_offset.imag),
        back_bleed_mm=max(BACK_BLEED_MM, spec.bleed_mm),
    )
