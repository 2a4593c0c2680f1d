"""Card sizes and print shops by name, and a virtual tabletop's limits, from presets.toml."""

import tomllib
from dataclasses import field
from pathlib import Path
from typing import Any, ClassVar

from generator.basics.frozen import frozen
from generator.options.definition import translated_label
from generator.options.orders import DEFAULT_ORDER

_NEAR_MM = 1.0  # as a poker card of 63 × 88 mm is to one of 2.5 × 3.5 in


@frozen
class _Choice:
    option: ClassVar[str]
    title: str

    @property
    def label(self) -> str:
        """Its title in the language in force."""
        return translated_label(self.option, self.title)


@frozen
class Preset(_Choice):
    option = "preset"
    options: dict[str, Any] = field(default_factory=dict)
    suggests: dict[str, Any] = field(default_factory=dict)
    order: int = DEFAULT_ORDER


@frozen
class ShopSize:
    shapes: list[str]
    mm: list[float]
    pixels: list[int]
    is_turned: bool = False  # The shop's hexagon lies on a side, and ours stands on a corner.


@frozen
class Shop(_Choice):
    option = "print_shop"
    dpi: int
    safe_mm: float
    sizes: list[ShopSize]
    withdrawn: list[ShopSize]  # for stored decks only

    def size_for(self, shape: str, width: float, height: float) -> ShopSize | None:
        """`height` counts only for a rectangle."""
        asked = (width, height) if shape == "rectangle" else (width,)
        for size in *self.sizes, *self.withdrawn:
            apart = (abs(own - wanted) for own, wanted in zip(size.mm, asked, strict=False))
            if shape in size.shapes and max(apart) <= _NEAR_MM:
                return size
        return None

    def canvas_mm(self, size: ShopSize) -> tuple[float, float]:
        """Around an upright card."""
        width, height = (side / self.dpi * 25.4 for side in size.pixels)
        return (height, width) if size.is_turned else (width, height)


@frozen
class Tabletop:
    """The most that one sheet of faces may have."""

    columns: int
    rows: int
    pixels: int


_SIZE_LISTS = "sizes", "withdrawn"
_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
CARD_PRESETS = {name: Preset(**entry) for name, entry in _DATA["cards"].items()}
SHOPS = {
    name: Shop(
        **entry | {key: [ShopSize(**size) for size in entry.get(key, ())] for key in _SIZE_LISTS}
    )
    for name, entry in _DATA["shops"].items()
}
TABLETOP = Tabletop(**_DATA["tabletop"])
