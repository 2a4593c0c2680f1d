"""What all workbooks share: choosing the sheet."""

import re
from collections.abc import Callable, Iterator, Sequence

from generator.basics.frozen import frozen
from generator.i18n import listed, quoted, to_translate, tr, with_values
from generator.inputs.tables.table import Row, Table, collect_rows
from generator.options.errors import Unreadable
from generator.options.limits import Limits

_TABLE_ROWS = 7  # a sheet with fewer is probably a cover or a note
_COVER = re.compile(r"read ?me|instructions?|notes?|about|info|cover", re.IGNORECASE)
# Stands in for the value of a formula whose result was not saved.
NO_RESULT = "\ue000=\ue000"
# Translators: The name of a format. A sheet is a tab of a workbook here, not paper.
OF_EXCEL = to_translate("sheet “{title}” of an Excel workbook")
# Translators: The name of a format. A sheet is a tab of a workbook here, not paper.
OF_OPENDOCUMENT = to_translate("sheet “{title}” of an OpenDocument spreadsheet")


@frozen
class Worksheet:
    title: str
    visible: bool
    active: bool
    rows: Callable[[], Iterator[Row]]


def best_sheet(sheets: Sequence[Worksheet], read_as: str, limits: Limits) -> Table:
    """The sheet that was open when it was saved, unless another looks more like the table."""
    visible = [sheet for sheet in sheets if sheet.visible]
    rows: tuple[Row, ...] = ()
    title = ""
    for sheet in sorted(visible, key=lambda s: (bool(_COVER.fullmatch(s.title)), not s.active)):
        if len(rows) >= _TABLE_ROWS or (rows and _COVER.fullmatch(sheet.title)):
            break
        if len(found := collect_rows(sheet.rows(), limits)) > len(rows):
            rows, title = found, sheet.title
    if not rows and len(visible) < len(sheets):
        # Translators: A sheet is a tab of a workbook here, not paper.
        fault = tr("{name} has nothing on its visible sheets. Unhide the sheet that you want.")
        raise Unreadable(fault)
    for row in rows:
        if NO_RESULT in row.cells:
            cell = f"{_letters(row.cells.index(NO_RESULT) + 1)}{row.number}"
            raise Unreadable(
                tr(
                    "{name} has a formula in cell {cell} of sheet “{title}” whose result was not "
                    "saved. Open it in a spreadsheet program and save it again.",
                    cell=cell,
                    title=title,
                )
            )
    others = listed((quoted(sheet.title) for sheet in visible if sheet.title != title), most=4)
    # Translators: A sheet is a tab of a workbook here, not paper.
    notes = (tr("These sheets were not read: {titles}.", titles=others),) if others else ()
    return Table(rows, with_values(read_as, title=title), notes=notes, sheet=title)


def _letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
