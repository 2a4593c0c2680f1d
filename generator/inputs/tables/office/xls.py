"""Read a workbook of Excel 97 to 2003."""

import io
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import xlrd

from generator.inputs.tables.office.number_formats import formatted_number
from generator.inputs.tables.office.workbook import (
    OF_EXCEL,
    Worksheet,
    best_sheet,
)
from generator.inputs.tables.table import Row, Table, raised_or_lowered
from generator.options.limits import Limits

_POSITIONS = {1: "superscript", 2: "subscript"}


def read(data: bytes, limits: Limits) -> Table:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    # What xlrd calls visible is the sheet in front.
    sheets = [
        Worksheet(
            sheet.name, not sheet.visibility, bool(sheet.sheet_visible), partial(_rows, sheet)
        )
        for sheet in book.sheets()
    ]
    return best_sheet(sheets, OF_EXCEL, limits)


def _rows(sheet: Any) -> Iterator[Row]:
    book = sheet.book
    for row in range(sheet.nrows):
        texts = tuple(_text(sheet, row, column) for column in range(sheet.row_len(row)))
        styles = (book.xf_list[sheet.cell_xf_index(row, i)] for i, text in enumerate(texts) if text)
        yield Row(row + 1, texts, all(book.font_list[s.font_index].weight > 500 for s in styles))


def _text(sheet: Any, row: int, column: int) -> str:
    book, kind, value = sheet.book, sheet.cell_type(row, column), sheet.cell_value(row, column)
    if kind in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        style = book.format_map.get(book.xf_list[sheet.cell_xf_index(row, column)].format_key)
        unknown = "yyyy-mm-dd" if kind == xlrd.XL_CELL_DATE else None
        return formatted_number(value, (style and style.format_str) or unknown, bool(book.datemode))
    if kind == xlrd.XL_CELL_BOOLEAN:
        return str(bool(value)).upper()
    if kind == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[value])
    if not (runs := sheet.rich_text_runlist_map.get((row, column))):
        return str(value)
    return "".join(
        raised_or_lowered(value[start:end], _POSITIONS.get(book.font_list[font].escapement))
        for (start, font), (end, _) in pairwise([(0, 0), *runs, (len(value), 0)])
    )
