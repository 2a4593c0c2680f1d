"""From the files that the user will download, and what is expected of them, to a report."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pikepdf

from generator.basics.reporting import Check
from generator.i18n import fixed, tr
from generator.verify.backs_check import check_back_picture
from generator.verify.cutter_check import check_cutter, sheets_of_backs
from generator.verify.expected import Expected
from generator.verify.ink_check import check_no_colour
from generator.verify.read_pdf import Drawn, read_page
from generator.verify.report import Report
from generator.verify.sheets_check import check_sheets
from generator.verify.shop_check import check_print_shop

_TOLERANCE_MM = 0.05
_RULES = re.compile(rb"/(?:Rules|Key) <</Copy (\d+)")


def verify(files: Mapping[str, bytes], expected: Expected, notes: Sequence[Check] = ()) -> Report:
    """`notes` are what reading the input found. They close the report."""
    report = check_sheets(files["deck.pdf"], expected)
    checks = [*report.checks, _check_box(files["extras.pdf"], expected)]
    pdfs, of_shop = {name: files[name] for name in ("deck.pdf", "extras.pdf")}, []
    if expected.asked.print_shop:
        with zipfile.ZipFile(io.BytesIO(files["print-shop.zip"])) as archive:
            of_shop = [check_print_shop(archive, expected, report)]
            pdfs |= {n: archive.read(n) for n in archive.namelist() if n.endswith(".pdf")}
    if expected.asked.cutter:
        with zipfile.ZipFile(io.BytesIO(files["cutter.zip"])) as archive:
            checks.append(check_cutter(archive, files["deck.pdf"], expected))
            sheets = report.figures["sheets"] + sheets_of_backs(archive)
            report = replace(report, figures=report.figures | {"sheets": sheets})
    if expected.asked.back_picture and (
        expected.asked.backs != "none" or expected.asked.print_shop
    ):
        with_back = "back.pdf" if expected.asked.backs == "none" else "deck.pdf"
        checks.append(check_back_picture(pdfs.get(with_back, files["deck.pdf"]), expected))
    if not expected.allows_colour:
        checks.append(check_no_colour(pdfs))
    return replace(report, checks=(*checks, *of_shop, *notes))


def _check_box(extras_pdf: bytes, expected: Expected) -> Check:
    """Each sheet of a box draws the whole net and shows a part, so each must be right."""
    with pikepdf.open(io.BytesIO(extras_pdf)) as document:
        contents = [(page, page.Contents.read_bytes()) for page in document.pages]
        rules = Counter(int(copy) for _, content in contents for copy in _RULES.findall(content))
        boxes = (page for page, content in contents if b"/Side <<" in content)
        nets = [read_page(page, 0, expected.asked.stretch).drawn for page in boxes]
    cards = expected.deck_cards + max(rules.values(), default=0)
    layers = cards * (2 if expected.asked.backs == "fold" else 1)
    stack_mm = layers * expected.asked.paper_thickness_mm
    checks = [_check_net(drawn, expected, stack_mm) for drawn in nets or [[]]]
    boxed = {item.properties.get("Copy") for drawn in nets for item in drawn if item.tag == "Side"}
    if any(copy not in boxed or not rules[copy] for copy in range(1, expected.asked.copies + 1)):
        checks.append(Check("box", "fail", tr("A set lacks its box or its rules.")))
    return next((check for check in checks if check.status == "fail"), checks[0])


def _check_net(drawn: list[Drawn], expected: Expected, stack_mm: float) -> Check:
    faces, sides, lids = (
        np.array([np.ptp(item.paths[0], axis=0) for item in drawn if item.tag == tag])
        for tag in ("Face", "Side", "Lid")
    )
    if not len(faces) == len(sides) == len(lids) == 2:
        return Check("box", "fail", tr("The box does not have six sides."))
    meeting = (faces[:, 0], lids[:, 0]), (faces[:, 1], sides[:, 1]), (sides[:, 0], lids[:, 1])
    if max(np.ptp(edges) for edges in meeting) > _TOLERANCE_MM:
        return Check("box", "fail", tr("Edges of the box that must meet differ in length."))
    inside = np.array([*faces[0], sides[0, 0]])
    width, height, depth = (fixed(side, 0) for side in inside)
    size = tr("{width} × {height} × {depth} mm", width=width, height=height, depth=depth)
    if (inside <= [*expected.card_mm, stack_mm]).any():
        return Check("box", "fail", tr("The box, at {size}, is too small for the deck.", size=size))
    return Check("box", "pass", tr("The box measures {size}, and the deck fits in it.", size=size))
