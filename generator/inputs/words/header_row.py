"""Find the titles and the header row above a word list, or ask whether it has one."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from statistics import median_high
from typing import Literal

from generator.basics.frozen import frozen
from generator.i18n import tr
from generator.inputs.tables.questions import SHOWN_ROWS, Sample, excerpt
from generator.inputs.tables.table import Row, pick_reading
from generator.inputs.words.captions import is_file_name
from generator.inputs.words.entries import AmbiguousHeader, by_column, cell, non_empty_cells
from generator.inputs.words.heading_words import (
    ColumnRole,
    are_subject_headings,
    fold_heading,
    heading_of_people,
    is_asked_on_forms,
    is_lesson_title,
    is_subject,
    may_be_translations,
    name_same_language,
    names_a_list,
    role_of,
)
from generator.inputs.words.titles_and_totals import blank_below, is_marked_heading
from generator.options.definition import mention

# What a word names, in any language: each thing's id, with its topics.
Dictionary = Callable[[str], Mapping[str, Collection[str]]]
HeaderOption = Literal["auto", "yes", "no"]
_MOST_TITLES = 8
_SAMPLE_ROWS = 40
# How well "this row is a header" fits. Keeping the row as words is the other reading.
_SURE, _AS_WORDS, _UNLIKELY = 0.9, 0.5, 0.2
_DOUBTFUL = _AS_WORDS
_NO_VALUE = re.compile(r"#?n/a|nan|#\w+(?:/0)?[!?]", re.IGNORECASE)
_COMMENT = re.compile(r"#+ \S|#[a-z ]+:|// ")


@frozen
class HeaderAndBody:
    titles: list[Row]
    header: Row | None
    body: list[Row]


@frozen
class _FirstRow:
    outcome: HeaderOption
    fit: float


def find_header_row(
    rows: list[Row], header: HeaderOption, above_bullets: int, look_up: Dictionary
) -> HeaderAndBody:
    """`above_bullets` counts the rows above the first bullet, if the list has bullets."""
    if header == "no":
        return HeaderAndBody([], None, rows)
    start = _count_title_rows(rows, above_bullets)
    titles, rest = rows[:start], rows[start:]
    fit = max(_evidence_of_a_header(rest[0], rest[1:], look_up), default=_UNLIKELY)
    best, rival = pick_reading([_FirstRow("no", _AS_WORDS), _FirstRow("yes", fit)])
    # Under a title, "no" would keep the title too. So there a doubtful row just stays.
    if rival and header == "auto" and not titles:
        raise _question(rest)
    if best.outcome == "yes":
        return HeaderAndBody(titles, rest[0], rest[1:])
    if titles and above_bullets == start and len(non_empty_cells(titles[-1])) > 1:
        return HeaderAndBody(titles[:-1], titles[-1], rest)
    # Above a single column, the title is the header that the user means.
    if header == "yes" and not (titles and len(by_column(rest)) == 1):
        return HeaderAndBody(titles, rest[0], rest[1:])
    return HeaderAndBody(titles, None, rest)


def _question(rows: list[Row]) -> AmbiguousHeader:
    # Translators: {yes} and {no} are an option with its value, such as header=yes.
    message = tr(
        "{name} starts with {text}, which may be a heading or belong on the cards. Set {yes} to "
        "leave it out, or {no} to keep it.",
        text=excerpt(*rows[0].cells),
        yes=mention("header", "yes"),
        no=mention("header", "no"),
    )
    shown = tuple(tuple(non_empty_cells(row)) for row in rows[: SHOWN_ROWS + 1])
    return AmbiguousHeader(message, (Sample("no", shown[:SHOWN_ROWS]), Sample("yes", shown[1:])))


def _evidence_of_a_header(row: Row, below: list[Row], look_up: Dictionary) -> Iterator[float]:
    """A header row looks unlike the rows below it, or holds words that usually head a column."""
    cells = non_empty_cells(row)
    if not below:
        yield _SURE if len(cells) > 1 and _is_all_headings(row) else _UNLIKELY
        return
    below = [other for other in below[:_SAMPLE_ROWS] if other.cells != row.cells] or below[:1]
    columns = by_column(below)
    if row.emphasized and sum(other.emphasized for other in below) * 3 <= len(below):
        yield _SURE
    if len(cells) > 2 and all(cell(row, n) in columns.get(n, ()) for n in (1, 2)):
        return  # as the languages in each row of Google Translate's export
    if are_subject_headings(cells):
        yield _SURE
    if _differs_from_columns(row, below):
        # "Ace" above 2, 3 and 4 is no heading, but "Evens" may be.
        is_bare = len(columns) == 1 and cells[0].isalpha() and not role_of(cells[0])
        is_among_numbers = is_bare and all(
            text.isdecimal() for [text] in map(non_empty_cells, below)
        )
        yield _DOUBTFUL if is_among_numbers else _SURE
    if _has_more_capitals(row, columns):
        # "Christmas, Navidad" and "London, Londres" have their capitals anyway.
        is_a_pair = (
            _name_one_thing(cells, look_up) or len({fold_heading(text)[:3] for text in cells}) == 1
        )
        yield _DOUBTFUL if is_a_pair else _SURE
    if len(cells) == len(columns) == 1:
        yield _fit_above_words(cells[0], next(iter(columns.values())), look_up)
    elif not name_same_language(cells):
        yield _fit_of_heading_words(row, columns, len(below), look_up)


def _role_above(text: str, under: list[str]) -> ColumnRole | None:
    """In a list of languages or of school words, "English" is one among many."""
    role = role_of(text)
    return (
        role if role and sum(role_of(other) is role for other in under) * 3 <= len(under) else None
    )


def _stands_out(text: str, under: list[str]) -> bool:
    """By its capital, above words in small letters."""
    return text[:1].isupper() and sum(other[0].islower() for other in under) * 3 > len(under) * 2


def _fit_above_words(text: str, under: list[str], look_up: Dictionary) -> float:
    role, stands_out = _role_above(text, under), _stands_out(text, under)
    if kind := heading_of_people(text):
        is_vocabulary = sum(bool(look_up(word)) for word in under) * 3 > len(under)
        is_vocabulary = is_vocabulary or any(map(is_asked_on_forms, under))
        if kind == "pupils":  # "Pupil" may as well stand above "Iris" and "Retina".
            return _UNLIKELY if is_vocabulary else _DOUBTFUL
        # "Name" heads a class list, but is one of the words of a form.
        return _DOUBTFUL if is_vocabulary and not stands_out else _SURE
    if role is ColumnRole.LANGUAGE:
        # Of the school subjects, only the languages need a capital.
        subjects = sum("subjects" in topics for word in under for topics in look_up(word).values())
        if subjects:
            return _UNLIKELY if subjects * 3 > len(under) else _DOUBTFUL
        return _SURE if stands_out else _DOUBTFUL
    if role is ColumnRole.WORDS:
        has_no_case = text.lower() == text.upper()
        return _SURE if stands_out or has_no_case or names_a_list(text) else _DOUBTFUL
    return _UNLIKELY


def _fit_of_heading_words(
    row: Row, columns: dict[int, list[str]], height: int, look_up: Dictionary
) -> float:
    heads = [(text, columns.get(n, [])) for n, text in enumerate(row.cells, 1) if text]
    cells, roles = [text for text, _ in heads], [_role_above(*head) for head in heads]
    known = list(filter(None, roles))
    is_plain = bool({ColumnRole.WORDS, ColumnRole.LANGUAGE} & set(known))
    if len(cells) > 2:
        has_lessons = any(
            role is ColumnRole.ASIDE and len(set(under)) * 3 <= height
            for role, (_, under) in zip(roles, heads, strict=True)
        )
        enough = len(cells) / 3 if is_plain else max(2, len(cells) / 2)
        is_sure = has_lessons or ColumnRole.FILE in known or len(known) >= enough
        return _SURE if is_sure else _UNLIKELY
    if len(known) == 2:
        if not (may_be_translations(*cells) or _name_one_thing(cells, look_up)):
            return _SURE
        # "question, Frage" looks like the pairs under it.
        return _DOUBTFUL if is_plain or not cells[0][0].islower() else _UNLIKELY
    if ColumnRole.FILE in known and len(cells) > 1:
        return _SURE
    if is_plain:
        is_sure = len(cells) == 1 or any(map(is_subject, cells)) or any(map(names_a_list, cells))
        return _SURE if is_sure or all(_stands_out(*head) for head in heads) else _DOUBTFUL
    return _UNLIKELY


def _name_one_thing(cells: list[str], look_up: Dictionary) -> bool:
    return len(cells) == 2 and bool(look_up(cells[0]).keys() & look_up(cells[1]).keys())


def _is_all_headings(row: Row) -> bool:
    cells = non_empty_cells(row)
    return are_subject_headings(cells) or (
        all(map(role_of, cells)) and not name_same_language(cells)
    )


def _has_more_capitals(row: Row, columns: dict[int, list[str]]) -> bool:
    """In any language, "Tier, Laut" stands out above columns of words in small letters."""
    cells = non_empty_cells(row)
    if len(set(cells)) < max(2, len(columns)) or min(map(len, columns.values())) < 5:
        return False
    under = [text for column in columns.values() for text in column]
    if all(text.isupper() and len(text) > 3 for text in cells):
        return sum(text.isupper() for text in under) * 10 <= len(under)
    is_small = all(any(text[0].islower() for text in column) for column in columns.values())
    return (
        is_small and all(t[0].isupper() for t in cells) and not any(t[0].isupper() for t in under)
    )


def _differs_from_columns(row: Row, below: list[Row]) -> bool:
    return any(_differs_from_column(cell(row, n), under) for n, under in by_column(below).items())


def _differs_from_column(text: str, under: list[str]) -> bool:
    """A word above numbers, above file names, or above another script."""
    under = [each for each in under if not _NO_VALUE.fullmatch(each)]
    if len(under) < 3 or not (any(map(str.isalpha, text)) or text == "#"):
        return False
    if not any(map(str.isdigit, text)) and all(map(is_numeric, under)):
        return True
    if not is_file_name(text) and all(map(is_file_name, under)):
        return True
    is_english = re.fullmatch("[A-Za-z][a-z _]{2,}", text)
    return bool(is_english) and all(map(_is_other_script, under))


def _is_other_script(text: str) -> bool:
    return any(map(str.isalpha, text)) and not re.search("[A-Za-zÀ-ǜ]", text)


def is_numeric(text: str) -> bool:
    return any(map(str.isdigit, text)) and not any(map(str.isalpha, text.replace("x", "")))


def _count_title_rows(rows: list[Row], above_bullets: int) -> int:
    if 0 < above_bullets < len(rows):  # The bullets may have held nothing but markup.
        return above_bullets
    top = rows[: _MOST_TITLES + _SAMPLE_ROWS]
    widths = [len(non_empty_cells(row)) for row in top]
    blank = blank_below(top)
    reach = min(_MOST_TITLES, len(blank))
    for i in range(1, reach + 1):
        set_apart = (
            blank[i - 1]
            or max(widths[:i]) < widths[i]
            or _differs_from_columns(top[i], top[i + 1 :])
        )
        if (
            set_apart
            and widths[i] > 1
            and _is_all_headings(top[i])
            and not _is_all_headings(top[0])
        ):
            return i
    asides = [
        bool(_COMMENT.match(non_empty_cells(row)[0])) or (row.emphasized and width == 1)
        for row, width in zip(top, widths, strict=True)
    ]
    start = 0 if all(asides) else min(asides.index(False), reach)
    usual = median_high(widths[start:])
    if usual > 1:
        end = start
        while end < reach and widths[end] == 1:
            end += 1
        # Where many rows have one cell, one at the top is nothing special.
        lone_is_rare = widths[end:].count(1) * 5 <= len(widths[end:])
        if end > start and widths[end] > 1 and (lone_is_rare or blank[end - 1]):
            return end
    # "Unit 3: Animals" has been split like the pairs under it.
    is_lesson = is_lesson_title(non_empty_cells(top[start])[0])
    if start < reach and (widths[start] == 1 or widths[start] < usual or is_lesson):
        stands_alone = blank[start] and sum(blank) * 2 <= len(blank)
        marked = [is_marked_heading(" ".join(row.cells)) for row in top[start:]]
        if stands_alone or (marked[0] and sum(marked) * 2 <= len(marked)):
            return start + 1
    return start
