"""Bounds on the work that one deck may ask for."""

from dataclasses import dataclass

from generator.plane.orders import MAX_ORDER


@dataclass(frozen=True)
class Limits:
    max_order: int = MAX_ORDER
    max_pixels: int = 120_000_000
