"""The round tin that holds a deck, its labels, and their places on sheets."""

from math import ceil, pi

import numpy as np

from generator.basics.frozen import frozen
from generator.options.card_shape import CardShape
from generator.sheets.box_net import STACK_SWELL

STEP_MM = 5  # Tins are sold in such steps. The labels also fit one that is so much wider.
LAP_MM = 6.0  # where one strip lies over the next
LABEL_BLEED_MM = 1.5
_PLAY_MM = 3.0  # for fingers, and for cards that are not cut perfectly
_RIM_MM = 1.0  # of the lid, all round its label
_SKIRT_MM = 9  # of the side, which the lid covers
_LEAST_DEPTH_MM = 20
_APART_MM = 2 * LABEL_BLEED_MM + 2


@frozen
class Tin:
    """Inside, in millimetres."""

    across: int
    deep: int

    @classmethod
    def around(cls, card: CardShape, cards: int, thickness: float) -> "Tin":
        across = round(2 * float(np.abs(card.outline).max()), 1) + _PLAY_MM
        deep = max(cards * thickness * STACK_SWELL + 1, _LEAST_DEPTH_MM)
        return cls(*(STEP_MM * ceil(length / STEP_MM) for length in (across, deep)))


@frozen
class Label:
    name: str  # "lid", "base" or "strip"
    shape: CardShape
    center: complex  # from the middle of its sheet


def label_sheets(tin: Tin, room: tuple[float, float]) -> list[list[Label]]:
    """Rows of labels, on as many sheets with this room as they need. None is wider than that."""
    width, height = (side - 2 * LABEL_BLEED_MM for side in room)
    across = min(tin.across - 2 * _RIM_MM, width, height)
    disc = CardShape("circle", across, across, across / 2)
    around = pi * (tin.across + STEP_MM + 1)
    count = max(2, ceil(around / (width - LAP_MM)))
    strip = CardShape("rectangle", around / count + LAP_MM, min(tin.deep - _SKIRT_MM, height))
    discs = [("lid", disc), ("base", disc)]
    rows = [discs] if 2 * across + _APART_MM <= width else [[each] for each in discs]
    sheets: list[list[Label]] = []
    top = height
    for row in rows + [[("strip", strip)]] * count:
        shape = row[0][1]
        if top + shape.height > height / 2:
            sheets.append([])
            top = -height / 2
        for place, (name, _) in enumerate(row):
            x = (place - (len(row) - 1) / 2) * (shape.width + _APART_MM)
            sheets[-1].append(Label(name, shape, complex(x, top + shape.height / 2)))
        top += shape.height + _APART_MM
    return sheets
