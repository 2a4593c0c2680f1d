"""Where a person would break a title: between its phrases, and never inside a date."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, combinations, pairwise
from typing import Any

from generator.basics.patterns import lazy_pattern
from generator.text.line_breaks import WIDE, may_break_before

MOST_LINES = 5
_MOST_PLACES = 13  # The cheapest are tried in every combination.

# Each cost is the share of its size that a title gives up to avoid such a break.
_NEVER, _POOR, _WEAK, _PLAIN, _GOOD = 1.5, 0.4, 0.22, 0.06, -0.08
_DAY, _MONTH = r"\d\d?(?:\.|º|[^\W\d]{1,2})?", r"[^\W\d]{3,}\.?"
_DATE = lazy_pattern(
    rf"\b(?:{_DAY}(?: ?[-–] ?{_DAY})? (?:\w\w )?(?:{_MONTH}|\d\d?\.),? (?:de )?\d{{4}}"
    rf"|{_MONTH} {_DAY}(?:[-–]{_DAY})?, \d{{4}}|{_MONTH} {_DAY} \d{{4}}"
    r"|\d{1,4}(?: ?[-–./·] ?\d{1,4}){2})\b|(?:\d+ ?[年月日년월일] ?){2,3}"
)
# A break takes the place of a dash or a dot between two spaces.
_PLAIN_GAP = lazy_pattern(r" [-–—·•|] | |(?<=\w-)(?=\w)")
_GAP = lazy_pattern(rf"{_PLAIN_GAP.pattern}|(?<=[{WIDE}])|(?=[{WIDE}])")
_LEADS_ON = lazy_pattern(
    r"(?:the|a|an|of|for|to|at|in|on|my|our|mrs?\.?|ms\.?|dr\.?|st\.?|miss|der|die|das|zum|zur|von"
    r"|für|im|frau|herr|le|la|les|de|du|des|au|à|el|los|las|del|al|o|os|do|da|dos|para|em"
    r"|from|with|am|mit|avec|con|com|\d+(?:st|nd|rd|th|er|re|e|ème|[.ºª]))",
    re.IGNORECASE,
)
_BEFORE_A_DATE = lazy_pattern(
    r"\b(?:on(?: the)?|since|from|am|vom|seit|le|du|el|del|em|de|desde) $", re.IGNORECASE
)
_JOINS = lazy_pattern(r"&|\+|and|und|et|y|e|♥|❤️?", re.IGNORECASE)


def ways_to_break(title: str) -> Iterator[tuple[float, list[str]]]:
    """Lines, with what their breaks cost. A line break in the title is always kept."""
    text, dates = title.replace("\n", " "), [each.span() for each in _DATE.finditer(title)]
    forced = [(each.start(), each.end()) for each in re.finditer("\n", title)]
    costs = {gap: cost for gap, cost in _gaps(title, dates) if gap not in forced}
    # Among equals, those are kept that are spread over the whole title.
    places = sorted(costs, key=lambda gap: (costs[gap], gap[0] * 0.618 % 1))[:_MOST_PLACES]
    for more in range(max(MOST_LINES - len(forced), 1)):
        for chosen in combinations(places, more):
            gaps = [(0, 0), *sorted([*forced, *chosen]), (len(text), 0)]
            lines = [text[before[1] : after[0]] for before, after in pairwise(gaps)]
            if all(lines):
                # Whoever breaks a title by hand wants those lines and no others.
                yield sum(costs[gap] + _POOR * bool(forced) for gap in chosen), lines


def without_date(title: str) -> tuple[str, str]:
    """The title, and a date at its end with the word that leads to it, which is set smaller."""
    date = next((each for each in _DATE.finditer(title) if each.end() == len(title)), None)
    if not date:
        return title, ""
    before = title[: date.start()]
    start = word.start() if (word := _BEFORE_A_DATE.search(before)) else len(before)
    name = title[:start].rstrip(" \n,:-–—·•|")
    is_apart = "\n" not in name and len(name) > 2 and not _LEADS_ON.fullmatch(name.split()[-1])
    return (name, title[start:]) if is_apart else (title, "")


def _gaps(title: str, dates: list[tuple[int, int]]) -> Iterator[tuple[tuple[int, int], float]]:
    """Where a line could end and the next one start."""
    phrases = _phrase_ends(title)
    for gap in (_PLAIN_GAP if title.isascii() else _GAP).finditer(title):
        start, end = gap.span()
        before, after = title[:start].split(), title[end:].split()
        if not (before and after) or (start == end and not may_break_before(title, start)):
            continue
        if any(first < start < last for first, last in dates):
            cost = _NEVER
        elif gap[0] == " " and _BEFORE_A_DATE.search(title[:end]) and end in dict(dates):
            cost = _POOR
        elif len(gap[0]) > 1 or any(first == end or last == start for first, last in dates):
            cost = _GOOD
        elif gap[0]:
            cost = _between_words(before, after)
        else:
            cost = _PLAIN if start in phrases else _POOR if title[start - 1] == "-" else 1.5 * _POOR
        yield (start, end), cost


def _between_words(before: list[str], after: list[str]) -> float:
    word = before[-1]
    if not any(each.isalnum() for each in after[0]) and not _JOINS.fullmatch(after[0]):
        return _POOR
    if word[-1] in ",:;!?،、！":
        return _GOOD
    if _LEADS_ON.fullmatch(word) or (len(before) == 1 and len(word) < 3):
        return _WEAK
    if re.fullmatch(r"\d\d?[^\W\d]?\W?", after[0]) and not _LEADS_ON.fullmatch(after[0]):
        return _WEAK  # as in “Class 3B”
    if _JOINS.fullmatch(word) or _JOINS.fullmatch(after[0]):
        return 2 * _PLAIN
    return 0 if _LEADS_ON.fullmatch(after[0]) else _PLAIN


def _phrase_ends(title: str) -> set[int]:
    """Japanese and Chinese have no spaces to tell them by."""
    if not re.search(f"[{WIDE}]", title):
        return set()
    phrases = _parser(has_kana=bool(re.search("[\u3041-\u30ff]", title))).parse(title)
    return set(accumulate(map(len, phrases)))


@cache
def _parser(has_kana: bool) -> Any:
    import budoux

    if has_kana:
        return budoux.load_default_japanese_parser()
    return budoux.load_default_simplified_chinese_parser()
