"""Find the rows among a word list's entries that head a section, or add it up."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import isclose

from generator.inputs.tables.table import Row
from generator.inputs.tables.totals import TOTAL
from generator.inputs.words.entries import cell, non_empty_cells
from generator.inputs.words.heading_words import is_lesson_title

_MARKED_HEADING = re.compile(
    r"#+ ?[^\W\d].*|#+ .+|// .+|.*[^\W_].{0,2}[:：]|([=*_-])\1+ ?[^=*_-]+\1\1+"
)
_FRAMED_HEADING = re.compile(r"\[[^\[\]]+\]|【[^【】]+】|([=*_-])\1\1+")
_SEVERAL_CELLS = re.compile(r"[\t;] *+[^\s;]|,[^\s,]")
_LABEL_AND_FIGURE = re.compile(r"(\D{1,40}?)[\s:：=£$€¥]*\d[\d\s.,:%£$€¥]*(?:[^\W\d]{1,10})?")
_AMOUNT = re.compile(r"[£$€¥]? ?(\d{1,9}(?:[.,]\d{1,2})?) ?[^\s\d]{0,3}")
_FEWEST_ADDED = 5  # Fewer numbers may add up to the next by chance.


def find_totals(rows: Sequence[Row]) -> list[Row]:
    """Rows such as "Total, 36". In a list of words about sums, there would be no figure."""
    labelled = [row for row in rows[2:] if _is_labelled_total(row)]
    if labelled and len(labelled) * 3 <= len(rows):
        return labelled
    return [rows[-1]] if _adds_up(rows[-1], rows[:-1]) else []


def _is_labelled_total(row: Row) -> bool:
    found = _LABEL_AND_FIGURE.fullmatch(" ".join(non_empty_cells(row))[:200])
    return bool(found and TOTAL.fullmatch(found[1]))


def _adds_up(last: Row, above: Sequence[Row]) -> bool:
    """Under any label or none, it holds the sum of a column."""
    amounts = {n: _amount(text) for n, text in enumerate(last.cells[:20], 1)}
    figures = {n: amount for n, amount in amounts.items() if amount}
    # "7×4, 28" is an entry, whatever stands above it.
    if any(re.search(r"\d", cell(last, n)) for n in amounts.keys() - figures.keys()):
        return False
    for number, figure in figures.items():
        added = [amount for row in above if (amount := _amount(cell(row, number)))]
        if len(added) >= _FEWEST_ADDED and isclose(sum(added), figure):
            return len(figures) < max(len(non_empty_cells(row)) for row in above)
    return False


def _amount(text: str) -> float:
    found = _AMOUNT.fullmatch(text)
    return float(found[1].replace(",", ".")) if found else 0


def find_section_headings(rows: Sequence[Row], titles: Sequence[Row]) -> list[Row]:
    """Each test counts only if few rows pass it: in a list of hashtags, none is a heading."""
    every = [*titles[-1:], *rows]
    lone = [row for row in every if len(non_empty_cells(row)) == 1]
    # Among words, bold marks sections only if the first has its heading too.
    bold_counts = every[0].emphasized or len(lone) * 2 < len(every)
    tests = (
        [row for row in lone if row.emphasized and bold_counts],
        [row for row in lone if is_marked_heading(non_empty_cells(row)[0])],
        [row for row in lone if is_lesson_title(non_empty_cells(row)[0])],
        _headings_by_layout(every),
    )
    headings = {row for found in tests if len(found) * 2 <= len(every) for row in found}
    return [row for row in rows[:-1] if row in headings and len(non_empty_cells(row)) == 1]


def is_marked_heading(line: str) -> bool:
    """Such as "Food:", "## Week 2" or "[Verbs]"."""
    line = line.strip()
    if len(line) > 200 or _SEVERAL_CELLS.search(line):
        return False
    return bool(_MARKED_HEADING.fullmatch(line) or _FRAMED_HEADING.fullmatch(line))


def blank_below(rows: Sequence[Row]) -> list[bool]:
    """Whether there is a blank row under each row but the last."""
    # A cell with line breaks takes several lines of a CSV.
    return [b.number - a.number > 1 + "".join(a.cells).count("\n") for a, b in pairwise(rows)]


def _headings_by_layout(rows: Sequence[Row]) -> list[Row]:
    """Lone cells that open a block of pairs, or capitals that open every block of words."""
    blank = blank_below(rows)
    opening = [
        row
        for row, above, below in zip(rows, [True, *blank], blank, strict=False)
        if above and not below and len(non_empty_cells(row)) == 1
    ]
    apart = set(opening)
    others = [row for row in rows if row not in apart]
    pairs = [row for row in others if len(non_empty_cells(row)) > 1]
    if len(pairs) * 3 >= len(others) * 2:
        # Alone at the top, it may be a word whose second face is missing.
        is_alone = opening == rows[:1] and not _more_capitalised(opening, pairs)
        return ([] if is_alone else opening) + _more_capitalised(others, pairs)
    if len(opening) > 1 and _more_capitalised(opening, others) == opening:
        return opening
    in_capitals = [row for row in rows if _capitalisation(non_empty_cells(row)[0]) > 1]
    return (
        in_capitals if in_capitals[:1] == rows[:1] and 1 < len(in_capitals) <= len(rows) / 3 else []
    )


def _more_capitalised(rows: Sequence[Row], others: Sequence[Row]) -> list[Row]:
    """The lone cells that are written with more capitals than any of the others' first."""
    most = max((_capitalisation(non_empty_cells(row)[0]) for row in others), default=2)
    return [
        row
        for row in rows
        if len(non_empty_cells(row)) == 1 and _capitalisation(non_empty_cells(row)[0]) > most
    ]


def _capitalisation(text: str) -> int:
    """0 for "food", 1 for "Food" and 2 for "FOOD"."""
    return text[0].isupper() + (text.isupper() and len(text) > 3)
