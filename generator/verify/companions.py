"""Checks of the files that come with the sheets: the box, and the print shop's cards."""

import io
from dataclasses import replace

import numpy as np
import pikepdf

from generator.findings import Check
from generator.geometry import PT_PER_MM
from generator.verify.content import box_corners, read_page
from generator.verify.promise import Promise
from generator.verify.report import Report
from generator.verify.verifier import verify

_TOLERANCE_MM = 0.05


def check_box(pdf: bytes, promise: Promise, stack_mm: float) -> Check:
    """Every sheet of a box draws the whole net and shows a part, so the last page is enough."""
    with pikepdf.open(io.BytesIO(pdf)) as document:
        drawn = read_page(document.pages[-1], len(document.pages)).drawn
    faces, sides, lids = (
        np.array([np.ptp(item.paths[0], axis=0) for item in drawn if item.tag == tag])
        for tag in ("Face", "Side", "Lid")
    )
    if not len(faces) == len(sides) == len(lids) == 2:
        return Check("box", "fail", "The box does not have six sides.")
    meeting = (faces[:, 0], lids[:, 0]), (faces[:, 1], sides[:, 1]), (sides[:, 0], lids[:, 1])
    if max(np.ptp(edges) for edges in meeting) > _TOLERANCE_MM:
        return Check("box", "fail", "Edges of the box that must meet differ in length.")
    inside = np.array([*faces[0], sides[0, 0]])
    size = " × ".join(f"{side:.0f}" for side in inside)
    if (inside <= [*promise.card_mm, stack_mm]).any():
        return Check("box", "fail", f"The box, at {size} mm, is too small for the deck.")
    return Check("box", "pass", f"The box measures {size} mm, and the deck fits in it.")


def check_print_shop(pdf: bytes, promise: Promise, bleed: float, sheets: Report) -> Check:
    """The shop's PDF gets all the checks that the sheets got, and must hold the same cards."""
    width, height = promise.card_mm
    one_a_page = replace(
        promise,
        page_mm=(width + 2 * bleed, height + 2 * bleed),
        edge_mm=bleed,
        bleed_mm=bleed,
        copies=1,
        labelled=False,
        cut_marks="none",
        backs="none",
    )
    report = verify(pdf, one_a_page)
    if failures := report.with_status("fail"):
        message = f"In the print shop's files: {failures[0].message}"
        return Check("print_shop", "fail", message, failures[0].cards)
    if report.cards != sheets.cards:
        return Check("print_shop", "fail", "The print shop's cards differ from the sheets'.")
    trim = box_corners([bleed, bleed, bleed + width, bleed + height]) * PT_PER_MM
    with pikepdf.open(io.BytesIO(pdf)) as document:
        for number, page in zip(report.cards, document.pages, strict=False):
            trimmed = np.allclose(box_corners(page.trimbox), trim, atol=_TOLERANCE_MM)
            if not trimmed or page.obj.get("/BleedBox") != page.mediabox:
                message = f"In the print shop's PDF, card {number} has the wrong trim or bleed box."
                return Check("print_shop", "fail", message, (number,))
    message = (
        f"The print shop's files hold the same cards, with {bleed:.1f} mm of bleed and no cut "
        "line. Check their size against the shop's own template before you order."
    )
    return Check("print_shop", "pass", message)
