"""The options of one card: its shape, and how its symbols lie on it."""

from typing import Annotated, Any, Literal

from generator.i18n import tr
from generator.options.definition import (
    Colour,
    Effect,
    InForm,
    Millimetres,
    OptionGroup,
    one_of,
    option,
)
from generator.options.presets import CARD_PRESETS

_POKER_RATIO = 88 / 63
_TURN_DEG = {"upright": 0, "tilted": 35, "any": 180}

_PresetName = Annotated[str, *one_of(list(CARD_PRESETS))]


def in_millimetres(width: float, height: float | None = None) -> str:
    if height is None:
        return tr("{length} mm", length=width)
    return tr("{width} × {height} mm", width=width, height=height)


class CardOptions(OptionGroup):
    preset: _PresetName | None = option(
        None,
        "Card size",
        "A shape and size by name, in place of shape, size_mm and height_mm. easy is for small "
        "children and poor sight: large cards with a few upright symbols of one size.",
        Effect.NONE,  # The options that it fills in have their own.
        InForm(
            "cards",
            asked_for=("words",),
            hint="",
            blank=CARD_PRESETS["classic"].title,
            labels={name: each.title for name, each in CARD_PRESETS.items()},
        ),
    )
    shape: Literal["circle", "square", "hexagon", "rectangle"] = option(
        "circle",
        "Shape",
        "The shape of the cards.",
        Effect.LAYOUT,
        InForm(
            "cards",
            hint="For a shape and size of your own.",
            blank="As the card size says",
            labels={"circle": "Round"},
        ),
    )
    size_mm: Millimetres = option(
        85.0,
        "Width (mm)",
        "A card's diameter or width; across the flats for a hexagon.",
        Effect.LAYOUT,
        InForm("cards", blank="85"),
        ge=40,
        le=200,
    )
    height_mm: Millimetres | None = option(
        None,
        "Height (mm)",
        "For rectangles. Left out, size_mm × 88/63.",
        Effect.LAYOUT,
        InForm(
            "cards", hint="Left empty, it is a playing card’s proportion.", when="shape=rectangle"
        ),
        ge=40,
        le=200,
    )
    corner_mm: Millimetres = option(
        0.0,
        "Round corners (mm)",
        "The corners' radius, for squares and rectangles.",
        Effect.LAYOUT,
        InForm("cards", when="shape=square shape=rectangle preset=poker"),
        ge=0,
        le=20,
    )
    card_color: Colour = option(
        "#ffffff",
        "Card colour",
        "The background behind the symbols.",
        Effect.NONE,
        InForm("cards", hint="", rank=1),
        max_length=40,
    )
    gap_mm: Millimetres = option(
        2.0,
        "Gap (mm)",
        "The least room between symbols.",
        Effect.LAYOUT,
        InForm("cards", rank=1),
        ge=0,
        le=30,
    )
    margin_mm: Millimetres = option(
        3.0,
        "Margin (mm)",
        "The least room from a symbol to the cut.",
        Effect.MARGIN,
        InForm("cards", rank=1),
        ge=0,
        le=50,
    )
    size_variation: Literal["none", "mild", "lively", "wild"] = option(
        "lively",
        "Sizes vary",
        "How much the symbols on a card differ in size.",
        Effect.LAYOUT,
        InForm(
            "cards",
            hint="",
            labels={"none": "Not at all", "mild": "A little", "lively": "A lot", "wild": "Wildly"},
        ),
    )
    rotation: Literal["upright", "tilted", "any"] = option(
        "any",
        "Symbols turn",
        "How far symbols turn: not at all, up to 35°, or all the way.",
        Effect.LAYOUT,
        InForm(
            "cards",
            hint="",
            labels={"upright": "Not at all", "tilted": "A little", "any": "All the way round"},
        ),
    )

    @property
    def suggested(self) -> dict[str, Any]:
        """What its preset gives to the options that are left out."""
        return CARD_PRESETS[self.preset].suggests if self.preset else {}

    @property
    def rectangle_height_mm(self) -> float:
        return self.height_mm or round(self.size_mm * _POKER_RATIO, 2)

    @property
    def most_turn_deg(self) -> int:
        return _TURN_DEG[self.rotation]
