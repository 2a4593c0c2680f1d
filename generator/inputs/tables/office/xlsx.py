"""Read an XLSX workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date, time, timedelta
from functools import partial
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.datetime import MAC_EPOCH, to_excel
from openpyxl.worksheet._reader import WorkSheetParser

from generator.inputs.tables.office.number_formats import formatted_number
from generator.inputs.tables.office.package import check_elements, open_package
from generator.inputs.tables.office.workbook import (
    NO_RESULT,
    OF_EXCEL,
    Worksheet,
    best_sheet,
)
from generator.inputs.tables.table import Row, Table, most_cells, raised_or_lowered, too_many_cells
from generator.options.limits import Limits

# "Strict" workbooks differ in their namespaces, which openpyxl does not know.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")
# Formats that East Asian Excel knows by number, and shows differently in each country.
_EASTERN = dict.fromkeys([*range(27, 32), 36, *range(50, 59)], "yyyy-mm-dd")
_EASTERN |= {32: "h:mm", 33: "h:mm:ss"}
_TIMES_IN_CHINA = {34: "h:mm", 35: "h:mm:ss", 55: "h:mm", 56: "h:mm:ss"}  # elsewhere, dates
_LONGEST_CELL = 32_767  # Excel's own limit


class _Parser(WorkSheetParser):
    """openpyxl's read-only sheets lose rich text, and do not tell a formula from an empty cell.

    This parser is private to openpyxl, so pyproject.toml allows one version only.
    """

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        has_formula = any(child.tag.endswith("}f") for child in element)
        if has_formula and cell["value"] is None and element.get("t") != "str":
            cell["value"] = NO_RESULT
        return cell


def read(data: bytes, limits: Limits) -> Table:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions
        book: Any = load_workbook(
            _repacked(data, limits), read_only=True, keep_links=False, rich_text=True
        )
        with closing(book):
            sheets = [
                Worksheet(s.title, s.sheet_state == "visible", s is book.active, partial(_rows, s))
                for s in book.worksheets
            ]
            return best_sheet(sheets, OF_EXCEL, limits)


def _repacked(data: bytes, limits: Limits) -> io.BytesIO:
    """Only the parts whose size was checked, as an ordinary workbook."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, xml in open_package(data, limits).items():
            check_elements(xml, limits)
            if name == "xl/sharedStrings.xml" and xml.count(b"<si>") > most_cells(limits):
                raise too_many_cells(limits)
            archive.writestr(name, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", xml))
    return packed


def _rows(sheet: Any) -> Iterator[Row]:
    with sheet._get_source() as source:
        parser: Any = _Parser(source, sheet._shared_strings, data_only=True, rich_text=True)
        for number, found in parser.parse():
            cells = [ReadOnlyCell(sheet, **cell) for cell in found if cell["value"] is not None]
            if texts := {cell.column: _text(cell, sheet.parent.epoch) for cell in cells}:
                row = tuple(texts.get(column, "") for column in range(1, max(texts) + 1))
                yield Row(number, row, all(cell.font.b for cell in cells))


def _text(cell: Any, epoch: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time | timedelta):
        value = to_excel(value, epoch)  # type: ignore[no-untyped-call]
    if isinstance(value, int | float):
        number = cell.style_array.numFmtId
        style = _EASTERN.get(number, cell.number_format)
        if number in _TIMES_IN_CHINA:
            style = _TIMES_IN_CHINA[number] if value < 1 else "yyyy-mm-dd"
        return formatted_number(value, style, epoch == MAC_EPOCH)
    if isinstance(value, CellRichText):
        value = "".join(
            raised_or_lowered(run.text, run.font.vertAlign) if isinstance(run, TextBlock) else run
            for run in value
        )
    # Excel writes control characters, such as a carriage return, as _x000D_.
    return re.sub(
        "_x(00[01][0-9A-F])_", lambda found: chr(int(found[1], 16)), str(value)[:_LONGEST_CELL]
    )
