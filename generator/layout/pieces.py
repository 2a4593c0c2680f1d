"""What goes into the packer, and what comes out."""

from functools import cached_property
from math import radians

import numpy as np
import shapely

from generator.art.silhouette import Silhouette
from generator.basics.frozen import frozen
from generator.basics.geometry import Floats, Points, edge_lines, to_xy


@frozen
class Piece:
    """A symbol as one card wants it."""

    symbol: int
    face: int
    silhouette: Silhouette
    radius: float  # relative to the card's other pieces
    may_shrink: float  # how far, as a logarithm, the packer may stray from that radius
    may_grow: float
    slot: int  # starting place; 0 is the middle
    angle: float  # starting angle, as a share from -1 to 1 of the turn allowed
    text_limit: float = 0  # for text only: its largest radius, in `PackingRules.cell`
    least_radius_mm: float = 0  # at which the words under it can be read
    rescue_resizing: float = 0  # of its radius, as a logarithm, if the card comes out thin
    is_largest: bool = False  # This is its symbol's one turn in a card's largest place.
    most_turn_deg: float = 180  # as its face allows


@frozen
class CardPlan:
    pieces: tuple[Piece, ...]
    retry: int = 0
    patience: float = 0  # from 0 to 1: how much further to search if it comes out thin


@frozen(eq=False)
class PackingRules:
    """What holds for every card. `outline` is any convex clockwise polygon around the origin."""

    outline: Points
    gap: float
    margin: float
    turn: float  # the furthest a symbol turns from upright, in radians
    seed: int
    size_variation: str

    @cached_property
    def radius(self) -> float:
        return float(np.abs(self.outline).max())

    @cached_property
    def walls(self) -> tuple[Points, Floats]:
        """The inward normals of the outline's edges, and their distances from the origin."""
        return edge_lines(self.outline)

    def turn_within(self, most_turn_deg: float) -> float:
        """`turn`, for a symbol that has a limit of its own."""
        return min(self.turn, radians(most_turn_deg))

    def room(self, inset: float) -> shapely.Polygon:
        return shapely.Polygon(to_xy(self.outline)).buffer(-inset)

    @cached_property
    def shared_room(self) -> shapely.Polygon:
        """What the pieces share, each with half a gap around it."""
        return self.room(self.margin - self.gap / 2)

    def cell(self, pieces: int) -> float:
        """The side of a square that holds one piece's share of the card, gap included."""
        return float(np.sqrt(self.shared_room.area / pieces))
