"""Lay a plane's cards out as a square, with the cards of one symbol set aside, and describe it."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise, product

from generator.basics.frozen import frozen
from generator.i18n import tr, trc, trn
from generator.options.orders import deck_size

Grid = tuple[tuple[int, ...], ...]


@frozen
class Square:
    """Cards are indices of lines.

    `aside` holds the cards with the `infinity` symbol: that with the rows' symbols, that with the
    columns', then the other directions. With `plain_diagonals`, `aside[1 + s]` has the symbols of
    the diagonals that go `s` columns to the right for each row down, wrapping at the edge.
    """

    order: int
    infinity: int
    grid: Grid
    aside: tuple[int, ...]
    plain_diagonals: bool


def arrange_square(
    lines: Sequence[Collection[int]], missing: Collection[int] = (), infinity: int | None = None
) -> Square:
    """The square of a whole plane. By default it sets aside as many `missing` lines as it can."""
    cards = [frozenset(line) for line in lines]
    order = len(cards[0]) - 1 if cards else 0
    if order < 2 or len(cards) != deck_size(order):
        raise ValueError("only a whole plane of order 2 or more makes a square")
    if infinity is None:
        lacking = Counter(symbol for index in set(missing) for symbol in cards[index])
        infinity = max(frozenset().union(*cards), key=lambda symbol: (lacking[symbol], symbol))
    # The cards that the person has come first, to head the rows and columns.
    aside = sorted((i for i, c in enumerate(cards) if infinity in c), key=lambda i: i in missing)
    if len(aside) != order + 1:
        raise ValueError(f"symbol {infinity} is not on {order + 1} cards")
    inside = [i for i, card in enumerate(cards) if infinity not in card]
    grid = _grid(cards, inside, *(cards[i] for i in aside[:3]))
    by_slope = [_direction(cards, grid, aside, slope) for slope in range(1, order)]
    found = [index for index in by_slope if index is not None]
    plain = len(found) == order - 1
    return Square(order, infinity, grid, (*aside[:2], *(found if plain else aside[2:])), plain)


def _grid(cards: list[frozenset[int]], inside: list[int], *directions: frozenset[int]) -> Grid:
    """Order the rows and columns so that the third direction runs down the diagonals."""
    places = {i: tuple(min(cards[i] & direction) for direction in directions) for i in inside}
    card_at = {(row, column): i for i, (row, column, _) in places.items()}
    column_at = {(row, diagonal): column for row, column, diagonal in places.values()}
    row_at = {(column, diagonal): row for row, column, diagonal in places.values()}
    every_row = list(dict.fromkeys(row for row, _ in card_at))
    main = places[inside[0]][2]
    beside = places[card_at[every_row[0], column_at[every_row[1], main]]][2]
    rows: list[int] = []
    for row in every_row:
        # Stepping right and then down counts 0, 1, 2, … For a prime order that reaches every row.
        while row not in rows:
            rows.append(row)
            row = row_at[column_at[row, beside], main]
    return tuple(tuple(card_at[row, column_at[other, main]] for other in rows) for row in rows)


def _direction(cards: list[frozenset[int]], grid: Grid, aside: list[int], slope: int) -> int | None:
    """The set-aside card with a symbol for every diagonal of this slope, if there is one."""
    size = len(grid)
    shared = [cards[index] for index in grid[0]]
    for row, start in product(range(1, size), range(size)):
        shared[start] &= cards[grid[row][(start + slope * row) % size]]
    return next((i for i in aside if all(symbols & cards[i] for symbols in shared)), None)


@frozen
class Direction:
    """A set-aside card, and its other symbols. Each of those marks one line of the square."""

    card: int
    title: str
    symbols: list[int]


class SquareInWords:
    """The square in words, for the poster and the pages. A label of None is an absent card."""

    def __init__(
        self, names: Sequence[str], lines: Sequence[Sequence[int]], labels: Sequence[str | None]
    ) -> None:
        self.names, self.lines, self.labels = names, lines, labels
        self.absent = [card for card, label in enumerate(labels) if label is None]
        self.square = arrange_square([tuple(line) for line in lines], self.absent)
        grid, (rows, columns, *others) = self.square.grid, self.square.aside
        self.directions = [
            Direction(
                rows, trc("square of cards", "Rows"), [self._match(rows, row[0]) for row in grid]
            ),
            Direction(
                columns,
                trc("square of cards", "Columns"),
                [self._match(columns, card) for card in grid[0]],
            ),
        ]
        for number, aside in enumerate(others, 1):
            symbols = [self._match(aside, card) for card in grid[0]]
            title = self._slope(symbols) or tr("Pattern {number}", number=number)
            self.directions.append(Direction(aside, title, symbols))

    def _match(self, first: int, second: int) -> int:
        return (set(self.lines[first]) & set(self.lines[second])).pop()

    def _slope(self, symbols: Sequence[int]) -> str | None:
        """Read from the cards themselves, so that nothing is called a diagonal that is none."""
        order, moves = self.square.order, set[int]()
        for symbol in symbols:
            columns = [
                column
                for row in self.square.grid
                for column, card in enumerate(row)
                if symbol in self.lines[card]
            ]
            moves |= {(after - before) % order for before, after in pairwise(columns)}
        if len(moves) > 1 or not self.square.plain_diagonals:
            return None
        [move] = moves
        if 2 * move <= order:
            # Translators: The slope of a diagonal through a square of cards. Keep it short.
            return tr("1 down, {steps} right", steps=move)
        return tr("1 down, {steps} left", steps=order - move)

    def steps(self) -> list[str]:
        order = self.square.order
        rows, columns = (self.names[each.symbols[0]] for each in self.directions[:2])
        steps: list[str] = [
            tr(
                "Set aside the cards with “{symbol}”. A whole deck has {aside} of them, "
                "which leaves {rest} for a {side} × {side} square.",
                symbol=self.names[self.square.infinity],
                aside=order + 1,
                rest=order * order,
                side=order,
            ),
            trn(
                "Sort the rest into {count} row by the symbols down the left, starting with "
                "“{symbol}”. Every card has exactly one of them, and they all come from one "
                "set-aside card.",
                "Sort the rest into {count} rows by the symbols down the left, starting with "
                "“{symbol}”. Every card has exactly one of them, and they all come from one "
                "set-aside card.",
                order,
                symbol=rows,
            ),
            tr(
                "Put each row in the order of the symbols along the top, starting with “{symbol}”. "
                "These come from a second set-aside card. Now every column shares a symbol too.",
                symbol=columns,
            ),
        ]
        if self.square.plain_diagonals:
            steps.append(
                tr(
                    "Follow any other symbol. It makes the same move from each row to the next, "
                    "wrapping round at the edge, and ends on the set-aside card for that slope."
                )
            )
        else:
            steps.append(
                tr(
                    "Follow any other symbol. It is once in each row, once in each column and on "
                    "one set-aside card. In a square of {side}, these patterns are not all "
                    "diagonals.",
                    side=order,
                )
            )
        if self.absent:
            steps.append(
                trn(
                    "This deck is {count} card short of whole. Leave a gap at each dashed outline.",
                    "This deck is {count} cards short of whole. Leave a gap at each dashed "
                    "outline.",
                    len(self.absent),
                )
            )
        return steps
