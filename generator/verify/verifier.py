"""From the files that the user will download, and what is expected of them, to a report."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace

import pikepdf

from generator.basics.reporting import Check
from generator.verify.box_check import check_box
from generator.verify.expected import Expected
from generator.verify.extra_cards_check import check_extra_cards
from generator.verify.ink_check import check_no_colour
from generator.verify.report import Report
from generator.verify.sheets_check import check_sheets


def verify(files: Mapping[str, bytes], expected: Expected, notes: Sequence[Check] = ()) -> Report:
    """`notes` are what reading the input found. They close the report."""
    report = check_sheets(files["deck.pdf"], expected)
    with pikepdf.open(io.BytesIO(files["extras.pdf"])) as extras:
        checks = [*report.checks, *check_box(extras, expected, report.cards)]
        checks += check_extra_cards(extras, expected)
    pdfs, of_shop = {name: files[name] for name in ("deck.pdf", "extras.pdf")}, []
    if expected.asked.print_shop:
        from generator.verify.shop_check import check_print_shop

        with zipfile.ZipFile(io.BytesIO(files["print-shop.zip"])) as archive:
            of_shop = [check_print_shop(archive, expected, report)]
            pdfs |= {n: archive.read(n) for n in archive.namelist() if n.endswith(".pdf")}
    if expected.asked.cutter:
        from generator.verify.cutter_check import check_cutter, sheets_of_backs

        with zipfile.ZipFile(io.BytesIO(files["cutter.zip"])) as archive:
            checks.append(check_cutter(archive, files["deck.pdf"], expected))
            sheets = report.figures["sheets"] + sheets_of_backs(archive)
            report = replace(report, figures=report.figures | {"sheets": sheets})
    if expected.asked.backs != "none" or expected.asked.print_shop:
        from generator.verify.back_content_check import check_back_content

        with_back = "back.pdf" if expected.asked.backs == "none" else "deck.pdf"
        checks += check_back_content(pdfs.get(with_back, files["deck.pdf"]), expected)
    if not expected.allows_colour:
        checks.append(check_no_colour(pdfs))
    return replace(report, checks=(*checks, *of_shop, *notes))
