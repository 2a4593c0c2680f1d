"""What all workbooks share: choosing the sheet, and showing a number in its cell's format."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from locale import windows_locale

from xlfmt import format_value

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
# Excel shows these as the reader's computer is set, which a file does not say.
_REGIONAL = {
    "mm-dd-yy": "yyyy-mm-dd", "m/d/yy": "yyyy-mm-dd",
    "m/d/yy h:mm": "yyyy-mm-dd h:mm",
}  # fmt: skip
_LONGEST_FORMAT = 255  # Excel's own limit
_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
_LOCALE = re.compile(r"\[\$[^\]-]*-([\w-]+)[^\]]*\]")
_NAME = re.compile(rf"{_LITERAL}|(m{{3,4}}(?!m)|m{{5}}|d{{3,4}}|a{{3,4}})", re.IGNORECASE)


@dataclass(frozen=True)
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


def formatted_number(value: float, style: str | None, date1904: bool) -> str:
    """As Excel shows it under a cell's format."""
    # Fifteen digits, as Excel keeps: how many it shows depends on the column's width.
    plain = f"{value:.15g}"
    if not style or len(style) > _LONGEST_FORMAT or style.lower() in ("general", "@"):
        return plain if float(value).is_integer() else str(format_value(value)).strip()
    try:
        style = _with_local_names(_with_literal_dots(_REGIONAL.get(style, style)), value, date1904)
        # xlfmt would show a language's tag as a dollar sign.
        return str(format_value(value, re.sub(r"\[\$-[^\]]*\]", "", style), date1904))
    except (ValueError, ArithmeticError, LookupError):  # Excel shows #### for these.
        return plain


def _letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)


@lru_cache(maxsize=256)
def _with_literal_dots(style: str) -> str:
    """In a date such as "d. mmmm", xlfmt would take the dot for a decimal point."""
    if not re.search("[dmyh]", re.sub(_LITERAL, "", style), re.IGNORECASE):
        return style
    return re.sub(rf"({_LITERAL})|\.(?!0)", lambda found: found[1] or '"."', style)


def _with_local_names(style: str, value: float, date1904: bool) -> str:
    """A format may name its language, but xlfmt knows months and days in English only."""
    if not (tag := _LOCALE.search(style)) or not any(_NAME.findall(style)):
        return style
    from babel import Locale, UnknownLocaleError
    from babel.dates import format_date
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    is_code = re.fullmatch("[0-9A-Fa-f]{3,8}", tag[1])
    name = windows_locale.get(int(tag[1], 16) & 0xFFFF, "en") if is_code else tag[1]
    try:
        language = Locale.parse(name.replace("-", "_").partition("_x_")[0])
    except (UnknownLocaleError, ValueError):
        return style
    day = from_excel(max(value, 1), MAC_EPOCH if date1904 else WINDOWS_EPOCH)
    # Beside a day's number, some languages put the month in another case.
    month = "M" if re.search(r"(?i)(?<!d)dd?(?!d)", re.sub(_LITERAL, "", style)) else "L"

    def spelt(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        letter = month if found[1][0] in "mM" else "E"
        return f'"{format_date(day, letter * len(found[1]), language)}"'  # type: ignore[arg-type]

    return _NAME.sub(spelt, style)
