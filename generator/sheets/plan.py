"""Choose the page's orientation and the one grid that every sheet uses."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from generator.errors import InputError
from generator.sheets.card import CardShape
from generator.sheets.grid import Grid, grids
from generator.spec import DeckSpec
from generator.wording import listed

PAPERS = {
    "a4": (210.0, 297.0),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "a3": (297.0, 420.0),
    "tabloid": (279.4, 431.8),
}
PAPER_NAMES = {name: name.capitalize() for name in PAPERS}
EDGE_MM = 5.0  # home printers cannot reach nearer to the paper's edge
CAPTION_MM = 8.0
_SPACINGS = (4.0, 3.0, 2.0, 1.0, 0.0)  # the widest that costs no card, for easy cutting


@dataclass(frozen=True)
class SheetPlan:
    width: float
    height: float
    card: CardShape
    centers: tuple[complex, ...]
    caption: str  # where the ruler and the credit go: "bottom", "side" or, with no room, "edge"

    def sheets(self, cards: int) -> int:
        return ceil(cards / len(self.centers))

    def place(self, index: int) -> tuple[int, complex]:
        """The sheet (from 0) and the centre of the index-th card printed."""
        sheet, slot = divmod(index, len(self.centers))
        return sheet, self.centers[slot]


def plan_sheets(spec: DeckSpec) -> SheetPlan:
    card = CardShape.of(spec)
    if plan := _best(card, spec.paper):
        return plan
    fitting = [paper for paper in PAPERS if _best(card, paper)]
    advice = f", or set paper to {listed(fitting, 'or')}" if fitting else ""
    raise InputError.about(
        "size_mm",
        f"A {card} {card.kind} does not fit on {PAPER_NAMES[spec.paper]} paper with "
        f"{EDGE_MM:g} mm left around it. Lower size_mm{advice}.",
    )


@lru_cache(maxsize=64)
def _best(card: CardShape, paper: str) -> SheetPlan | None:
    # Of equals, max keeps the first, and the candidates come in order of preference.
    return max(_candidates(card, paper), key=lambda plan: len(plan.centers), default=None)


def _candidates(card: CardShape, paper: str) -> Iterator[SheetPlan]:
    upright = PAPERS[paper]
    for captions in (("bottom", "side"), ("edge",)):
        for staggered in (False, True):
            for width, height in (upright, upright[::-1]):
                for spacing in _SPACINGS:
                    for caption in captions:
                        room_x = width - 2 * EDGE_MM - CAPTION_MM * (caption == "side")
                        room_y = height - 2 * EDGE_MM - CAPTION_MM * (caption == "bottom")
                        for grid in grids(card, room_x, room_y, spacing):
                            if grid.staggered == staggered:
                                centers = _centred(grid, room_x, room_y)
                                yield SheetPlan(width, height, card, centers, caption)


def _centred(grid: Grid, room_x: float, room_y: float) -> tuple[complex, ...]:
    corner = complex(EDGE_MM + (room_x - grid.width) / 2, EDGE_MM + (room_y - grid.height) / 2)
    return tuple(corner + center for center in grid.centers)
