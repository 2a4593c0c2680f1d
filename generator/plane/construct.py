"""Build the plane over a finite field. A line is a card, and its points are the card's symbols."""

from itertools import product

from generator.basics.frozen import frozen
from generator.options.orders import prime_power

_Table = tuple[tuple[int, ...], ...]
Line = tuple[int, ...]

_WITHOUT_A_FIELD: dict[int, list[Line]] = {0: [(0,)], 1: [(0, 1), (1, 2), (0, 2)]}


def projective_plane(order: int) -> list[Line]:
    """The lines y = mx + b (at index m * order + b), then x = c, then the line at infinity."""
    if order in _WITHOUT_A_FIELD:
        return list(_WITHOUT_A_FIELD[order])
    field = finite_field(order)
    elements = range(order)
    # Point (x, y) is x * order + y. After those comes one point for each direction.
    directions = range(order * order, order * order + order + 1)
    sloped = [
        (*(x * order + field.add[field.multiply[m][x]][b] for x in elements), directions[m])
        for m in elements
        for b in elements
    ]
    upright = [(*(x * order + y for y in elements), directions[order]) for x in elements]
    return [*sloped, *upright, tuple(directions)]


def spread_lines(order: int) -> list[int]:
    """Indices of order + 1 lines of which no three meet: the tangents of a parabola."""
    if order in _WITHOUT_A_FIELD:
        return list(range(order + 1))
    multiply = finite_field(order).multiply
    return [*(m * order + multiply[m][m] for m in range(order)), order * order + order]


@frozen
class FiniteField:
    """An element is a number whose base-p digits are a polynomial's coefficients."""

    add: _Table
    multiply: _Table


def finite_field(size: int) -> FiniteField:
    factors = prime_power(size)
    if factors is None:
        raise ValueError(f"no field has {size} elements")
    prime, degree = factors
    polynomials = list(product(range(prime), repeat=degree))
    number = {polynomial: index for index, polynomial in enumerate(polynomials)}
    add = tuple(
        tuple(
            number[tuple((x + y) % prime for x, y in zip(a, b, strict=True))] for b in polynomials
        )
        for a in polynomials
    )
    powers = [number[power] for power in _powers_of_a_generator(prime, degree)]
    log = {element: exponent for exponent, element in enumerate(powers)}
    multiply = tuple(
        tuple(powers[(log[a] + log[b]) % (size - 1)] if a and b else 0 for b in range(size))
        for a in range(size)
    )
    return FiniteField(add, multiply)


def _powers_of_a_generator(prime: int, degree: int) -> list[tuple[int, ...]]:
    """1, x, x², …, under the first rule for x**degree that reaches every non-zero element."""
    count = prime**degree - 1
    one = (0,) * (degree - 1) + (1,)
    for rule in product(range(prime), repeat=degree):
        powers = [one]
        for _ in range(count):
            overflow, *rest = powers[-1]
            shifted = zip((*rest, 0), rule, strict=True)
            powers.append(tuple((digit + overflow * r) % prime for digit, r in shifted))
        if powers.pop() == one and len(set(powers)) == count:
            return powers
    raise AssertionError("every finite field has a generator")
