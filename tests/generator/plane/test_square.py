import random

import pytest

from generator.plane.construct import projective_plane
from generator.plane.square import arrange_square


@pytest.mark.parametrize("n", [2, 3, 4, 5, 7, 8, 9, 11])
def test_every_line_of_the_square_shares_a_symbol(n):
    lines = [set(line) for line in projective_plane(n)]
    random.Random(n).shuffle(lines)
    square = arrange_square(lines, missing=(1, 5))
    grid = square.grid
    assert {1, 5} <= set(square.aside)
    assert sorted(sum(grid, square.aside)) == list(range(len(lines)))
    assert square.plain_diagonals == (n not in (4, 8, 9))
    directions = [grid] + [
        [[grid[row][(start + slope * row) % n] for row in range(n)] for start in range(n)]
        for slope in range(n if square.plain_diagonals else 1)
    ]
    for aside, direction in zip(square.aside, directions, strict=False):
        assert all(lines[aside].intersection(*(lines[i] for i in run)) for run in direction)
