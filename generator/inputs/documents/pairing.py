"""Which word goes with which picture, told from where they stand."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from generator.basics.frozen import frozen
from generator.inputs.documents.media import Media
from generator.inputs.tables.table import Row

_MOST_ORNAMENTS = 3
_ROWS_AN_ORNAMENT = 3  # With more rows than this to a picture, a few only adorn the list.
_MOST_HEADINGS = 6


@frozen(eq=False)
class Item:
    """A text or a picture. In a grid, each row and column is one unit, and rows count from 1."""

    left: float
    top: float
    width: float = 1
    height: float = 1
    text: str = ""
    picture: Media | None = None
    emphasized: bool = False
    rows_covered: int = 1  # by a picture that floats over a grid
    is_in_cell: bool = False


@frozen
class Line:
    """One symbol to be, or else a heading."""

    row: Row
    picture: Media | None = None


def cells_of(row: Row) -> Iterator[Item]:
    for column, text in enumerate(row.cells):
        if text.strip():
            yield Item(column, row.number, text=text, emphasized=row.emphasized)


def in_grid(lines: Sequence[Line], first_row: int) -> Iterator[Item]:
    """One under the other, each picture with its words."""
    for number, line in enumerate(lines, first_row):
        yield from cells_of(replace(line.row, number=number))
        if line.picture:
            yield Item(0, number, picture=line.picture)


def lines_of_grid(items: Sequence[Item]) -> list[Line]:
    """A table with a picture to a row keeps its columns. Any other layout becomes one."""
    rows = _rows(items)
    pictures = sorted((i for i in items if i.picture), key=lambda i: (i.top, i.left))
    are_few = len(pictures) <= _MOST_ORNAMENTS and len(rows) > _ROWS_AN_ORNAMENT * len(pictures)
    if not pictures or (are_few and not any(picture.is_in_cell for picture in pictures)):
        return [Line(row) for row in rows.values()]
    beside = _by_row(pictures, rows)
    is_one_a_row = len({picture.top for picture in pictures}) > 0.8 * len(pictures)
    if is_one_a_row and 2 * len(beside) >= len(pictures):
        paired = set(beside.values())
        alone = [p for p in pictures if p not in paired and p.top > min(beside)]  # and so no logo
    else:
        lines = lines_of_page(items)
        if len(lines) - len(pictures) <= max(len(pictures), _MOST_HEADINGS):
            return lines
        beside, alone = {}, pictures  # It is a word list, with pictures that belong to no word.
    lines = [Line(row, beside[n].picture if n in beside else None) for n, row in rows.items()]
    lines += (Line(Row(int(each.top), ()), each.picture) for each in alone)
    return sorted(lines, key=lambda line: line.row.number)


def _by_row(pictures: Sequence[Item], rows: dict[int, Row]) -> dict[int, Item]:
    """For each row of text, the picture beside it. A logo beside the title is none."""
    beside: dict[int, Item] = {}
    for picture in pictures:
        covered = range(int(picture.top), int(picture.top) + picture.rows_covered)
        if number := next((n for n in covered if n in rows and n not in beside), 0):
            beside[number] = picture
    if len(beside) > 2:
        first, second, *_ = sorted(beside)
        [(usual, count)] = Counter(picture.left for picture in beside.values()).most_common(1)
        is_alike = list(map(bool, rows[first].cells)) == list(map(bool, rows[second].cells))
        is_apart = beside[first].left != usual and count == len(beside) - 1
        if is_apart and not (is_alike and second == first + 1):
            del beside[first]
    return beside


def _rows(items: Sequence[Item]) -> dict[int, Row]:
    texts: dict[int, list[Item]] = defaultdict(list)
    for item in items:
        if item.text:
            texts[int(item.top)].append(item)
    rows = {}
    for number, found in sorted(texts.items()):
        by_column = {int(item.left): item.text for item in found}
        cells = tuple(by_column.get(column, "") for column in range(max(by_column) + 1))
        rows[number] = Row(number, cells, all(item.emphasized for item in found))
    return rows


def lines_of_page(items: Sequence[Item]) -> list[Line]:
    """A line for each picture, in reading order. Text that goes with none is emphasized."""
    word_of = _words_beside(items)
    taken = set(word_of.values())
    ordered = _in_reading_order([item for item in items if item not in taken])
    if 2 * len(word_of) > sum(bool(item.picture) for item in items):
        first = next(place for place, item in enumerate(ordered) if item in word_of)
        logos = {i for i in ordered[:first] if i.picture and _is_above(i, ordered[first])}
        ordered = [item for item in ordered if item not in logos]
    return [
        Line(Row(number, (text,) if text else (), not item.picture), item.picture)
        for number, item in enumerate(ordered, 1)
        for text in [word_of.get(item, item).text]
    ]


def _is_above(one: Item, other: Item) -> bool:
    return one.top + one.height / 2 < other.top


def _in_reading_order(items: Sequence[Item]) -> list[Item]:
    rows: list[list[Item]] = []
    for item in sorted(items, key=lambda item: item.top):
        if not rows or _is_above(rows[-1][0], item):
            rows.append([])
        rows[-1].append(item)
    return [item for row in rows for item in sorted(row, key=lambda item: item.left)]


def _words_beside(items: Sequence[Item]) -> dict[Item, Item]:
    """People put every word on the same side: the one on which most pictures find their own."""
    sizes = np.array([(item.width, item.height) for item in items], float).reshape(-1, 2)
    middles = np.array([(item.left, item.top) for item in items]).reshape(-1, 2) + sizes / 2
    is_text = np.array([bool(item.text) for item in items], bool)
    # For each side, from text to its picture: on it, below, right, above and left.
    sides: list[dict[int, tuple[float, int]]] = [{} for _ in range(5)]
    for index in (index for index, item in enumerate(items) if item.picture):
        away = middles - middles[index]
        gaps = np.abs(away) - (sizes + sizes[index]) / 2
        in_line = np.abs(away) < np.maximum(sizes, sizes[index]) / 2
        candidates = [(in_line.all(axis=1) & is_text, np.hypot(*away.T), 0)]
        for axis, sign in (1, 1), (0, 1), (1, -1), (0, -1):
            ahead = in_line[:, 1 - axis] & (sign * away[:, axis] > sizes[index, axis] / 4)
            candidates.append((ahead, gaps[:, axis].clip(0), 1))
        for side, (fits, distances, counts) in zip(sides, candidates, strict=True):
            nearest = int(np.where(fits, distances + 1e-9 * np.hypot(*away.T), np.inf).argmin())
            if fits[nearest] and is_text[nearest]:
                claim = counts * float(distances[nearest]), index
                side[nearest] = min(side.get(nearest, claim), claim)
    best = max(sides, key=lambda side: (len(side), -sum(gap for gap, _ in side.values())))
    return {items[picture]: items[text] for text, (_, picture) in best.items()}
