"""Pieces of PDF content streams."""

from functools import lru_cache

from generator.basics.geometry import Points, to_xy
from generator.options.card_shape import Path


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".").replace("-0", "0", value > -5e-5) or "0"


def numbers(*values: float) -> str:
    return " ".join(map(number, values))


@lru_cache(maxsize=256)
def colour(css: str) -> str:
    """ "#rrggbb" as three numbers."""
    return numbers(*(channel / 255 for channel in bytes.fromhex(css[1:])))


def matrix(origin: complex, transform: complex = 1) -> str:
    a, b = number(transform.real), number(transform.imag)
    minus_b = b[1:] if b[0] == "-" else b if b == "0" else f"-{b}"
    return f"{a} {b} {minus_b} {a} {number(origin.real)} {number(origin.imag)} cm"


def path(steps: Path, origin: complex = 0, closed: bool = True) -> str:
    return _path(tuple(steps), origin, closed)


@lru_cache(maxsize=64)  # A card's outline is drawn again and again.
def _path(steps: tuple[tuple[complex, ...], ...], origin: complex, closed: bool) -> str:
    parts: list[str] = []
    for index, step in enumerate(steps):
        for point in step:
            parts += number(origin.real + point.real), number(origin.imag + point.imag)
        parts.append("c" if len(step) == 3 else "l" if index else "m")
    return " ".join([*parts, "h"] if closed else parts)


def polygon(points: Points) -> str:
    template = "%.2f %.2f m" + " %.2f %.2f l" * (len(points) - 1) + " h"
    return template % tuple(to_xy(points).ravel().tolist())
