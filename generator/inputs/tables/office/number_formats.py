"""Show a number or a date in its cell's format. xlfmt does that, but only as in English."""

import re
from datetime import date, datetime
from functools import lru_cache
from locale import windows_locale
from typing import TYPE_CHECKING

from xlfmt import format_value

if TYPE_CHECKING:
    from babel import Locale

# Excel shows these as the reader's computer is set, which a file does not say.
_REGIONAL = {
    "mm-dd-yy": "yyyy-mm-dd", "m/d/yy": "yyyy-mm-dd",
    "m/d/yy h:mm": "yyyy-mm-dd h:mm",
}  # fmt: skip
_LONGEST_FORMAT = 255  # Excel's own limit
_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
_LOCALE = re.compile(r"\[\$[^\]-]*-([\w-]+)(?:,(\w+))?[^\]]*\]")
_LOCAL_PART = re.compile(
    rf"{_LITERAL}|general|e[-+]|(?P<half_day>AM/PM|上午/下午)|(?P<era>g+)"
    r"|(?P<name>m{3,4}(?!m)|m{5}|d{3,4}|a{3,4})|(?P<year>e+|r+|b{2,4}|y+)",
    re.IGNORECASE,
)
_HALF_DAY = "\ue001"  # marks the AM or PM that is to be put into another language
_JAPANESE_ERAS = (
    (date(2019, 5, 1), "R", "令和"),
    (date(1989, 1, 8), "H", "平成"),
    (date(1926, 12, 25), "S", "昭和"),
    (date(1912, 7, 30), "T", "大正"),
    (date(1868, 1, 1), "M", "明治"),
)
# Windows's numbers for calendars, and how far the years of each are from the usual ones.
_JAPANESE, _TAIWANESE, _KOREAN, _THAI = 3, 4, 5, 7
_YEARS_AHEAD = {_TAIWANESE: -1911, _KOREAN: 2333, _THAI: 543}
_OWN_CALENDAR = {"ja": _JAPANESE, "zh_Hant_TW": _TAIWANESE, "th": _THAI}
_EASTERN_HALF_DAYS = {"ja": ("午前", "午後"), "ko": ("오전", "오후"), "zh": ("上午", "下午")}


def formatted_number(value: float, style: str | None, date1904: bool) -> str:
    """As Excel shows it under a cell's format."""
    # Fifteen digits, as Excel keeps: how many it shows depends on the column's width.
    plain = f"{value:.15g}"
    if not style or len(style) > _LONGEST_FORMAT or style.lower() in ("general", "@"):
        return plain if float(value).is_integer() else str(format_value(value)).strip()
    try:
        style = _with_literal_dots(_REGIONAL.get(style, style))
        if _has_local_parts(style):
            return _local_date(value, style, date1904)
        return _shown(value, style, date1904)
    except (ValueError, ArithmeticError, LookupError):  # Excel shows #### for these.
        return plain


def _shown(value: float, style: str, date1904: bool) -> str:
    # xlfmt would show a language's tag as a dollar sign.
    return str(format_value(value, re.sub(r"\[\$-[^\]]*\]", "", style), date1904))


@lru_cache(maxsize=256)
def _with_literal_dots(style: str) -> str:
    """In a date such as "d. mmmm", xlfmt would take the dot for a decimal point."""
    if not re.search("[dmyh]", re.sub(_LITERAL, "", style), re.IGNORECASE):
        return style
    return re.sub(rf"({_LITERAL})|\.(?!0)", lambda found: found[1] or '"."', style)


@lru_cache(maxsize=256)
def _has_local_parts(style: str) -> bool:
    parts = [found[0].lower() for found in _LOCAL_PART.finditer(style) if found.lastgroup]
    is_number = re.search("[#?]|(?<![.0])0", re.sub(_LITERAL, "", style))
    has_tag = _LOCALE.search(style)
    return not is_number and any(has_tag or part[0] in "gerb上" for part in parts)


@lru_cache(maxsize=256)
def _language_and_calendar(style: str) -> tuple["Locale", int]:
    """From a tag such as [$-411], [$-1070000] or [$-ja-JP]. The calendar is 0 if it has none."""
    from babel import Locale, UnknownLocaleError

    tag = _LOCALE.search(style)
    name, calendar = (tag[1], int(tag[2] or "0", 16) & 0xFF) if tag else ("en", 0)
    if re.fullmatch("[0-9A-Fa-f]{3,8}", name):
        code = int(name, 16)
        name, calendar = windows_locale.get(code & 0xFFFF, "en"), code >> 16 & 0xFF
    try:
        return Locale.parse(name.replace("-", "_").partition("_x_")[0]), calendar
    except (UnknownLocaleError, ValueError):
        return Locale("en"), calendar


def _local_date(value: float, style: str, date1904: bool) -> str:
    from babel.dates import format_date
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    language, calendar = _language_and_calendar(style)
    moment: datetime = from_excel(max(value, 1), MAC_EPOCH if date1904 else WINDOWS_EPOCH)  # type: ignore[assignment]
    start, initial, era = next(each for each in _JAPANESE_ERAS if each[0] <= moment.date())
    codes = re.sub(_LITERAL, "", style).lower()
    own = _OWN_CALENDAR.get(str(language)) or _OWN_CALENDAR.get(language.language)
    era_calendar = calendar or own or (_JAPANESE if re.search("[gr]", codes) else 0)
    # Beside a day's number, some languages put the month in another case.
    month = "M" if re.search(r"(?<!d)dd?(?!d)", codes) else "L"

    def year(code: str) -> str:
        used = {"y": calendar, "b": _THAI}.get(code[0], era_calendar)
        if used == _JAPANESE:
            number = moment.year - start.year + 1
            if number == 1 and "gannen" in style and "年" in style:
                return "元"
            return era * (code == "rr") + f"{number:0{1 + (code in ('ee', 'r', 'rr'))}}"
        text = str(moment.year + _YEARS_AHEAD.get(used, 0))
        return text[-2:] if code in ("y", "yy", "bb") and used != _TAIWANESE else text

    def spelt(found: re.Match[str]) -> str:
        code = found[0].lower()
        if found["half_day"]:
            return f'"{_HALF_DAY}"AM/PM'
        if found["year"]:
            return f'"{year(code)}"'
        if found["era"]:
            names = {_JAPANESE: (initial, era[0], era), _TAIWANESE: ("民國", "民國", "中華民國")}
            return f'"{names.get(era_calendar, ("",) * 3)[min(len(code), 3) - 1]}"'
        if found["name"]:
            letter = month if code[0] == "m" else "E"
            return f'"{format_date(moment, letter * len(code), language)}"'
        return found[0]

    speech = "zh" if "上午/下午" in style else language.language
    am, pm = _EASTERN_HALF_DAYS.get(speech, ("AM", "PM"))
    text = _shown(value, _LOCAL_PART.sub(spelt, style), date1904)
    return text.replace(f"{_HALF_DAY}AM", am).replace(f"{_HALF_DAY}PM", pm)
