"""The options that tell one deck of the same symbols from another."""

import unicodedata
from collections import Counter
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from generator.i18n import tr
from generator.options.definition import (
    CardNumbers,
    Effect,
    InForm,
    OptionGroup,
    Whole,
    count_card_numbers,
    option,
)
from generator.options.orders import MAX_ORDER, deck_size

_CardNumber = Annotated[str, Field(pattern=r"^[1-9][0-9]{0,3}$")]
ArtStyle = Literal["openmoji", "fluent"]
Font = Literal["plain", "school", "playful"]


class Move(BaseModel):
    """Where one symbol goes, in the terms of deck.json. What is left out stays as it was."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    id: int = Field(ge=0, lt=deck_size(MAX_ORDER), description="The symbol.")
    x_mm: float | None = Field(default=None, ge=-200, le=200, description="Right of the centre.")
    y_mm: float | None = Field(default=None, ge=-200, le=200, description="Below the centre.")
    diameter_mm: float | None = Field(default=None, gt=0, le=400)
    angle_deg: float | None = Field(default=None, ge=-360, le=360, description="Clockwise.")


_CardMoves = Annotated[tuple[Move, ...], Field(max_length=MAX_ORDER + 1)]


def _tidied(title: str) -> str | None:
    """A shell or a form's field gives a line break as a backslash and an n."""
    lines = (" ".join(line.split()) for line in title.replace("\\n", "\n").splitlines())
    title = "\n".join(filter(None, lines))
    if any(unicodedata.category(character) == "Cc" for character in title.replace("\n", "")):
        raise ValueError(tr("Remove the control characters from the title."))
    return title or None


Title = Annotated[str, Field(max_length=80), AfterValidator(_tidied)]


class DealOptions(OptionGroup):
    art_style: ArtStyle = option(
        "openmoji",
        "Art style",
        "How editions and emoji are drawn: openmoji has black outlines, and fluent is bolder.",
        Effect.SYMBOLS,
        InForm(
            "symbols",
            hint="For editions and emoji.",
            labels={"openmoji": "Outlined (OpenMoji)", "fluent": "Bold and flat (Fluent)"},
            rank=-1,
        ),
    )
    font: Font = option(
        "plain",
        "Font",
        "The letters of words on cards: school has a and g as children learn to write them, "
        "and playful is round and bold.",
        Effect.LAYOUT,
        InForm(
            "symbols",
            hint="For words and letters on the cards.",
            labels={"plain": "Plain", "school": "For early readers", "playful": "Playful"},
            rank=-1,
        ),
    )
    seed: Whole = option(
        0,
        "Shuffle number",
        "Another number gives another layout.",
        Effect.LAYOUT,
        InForm("cards", rank=2),
        ge=0,
        le=2**53 - 1,
    )
    redo: CardNumbers | None = option(
        None,
        "Lay out again",
        "Card numbers, such as 3,3,7. Each mention gives that card another layout.",
        Effect.NONE,
        InForm("cards", rank=2),
        max_length=2000,
    )
    moves: dict[_CardNumber, _CardMoves] = option(
        {},
        "Placed by hand",
        "JSON: by card number, where its symbols go, such as "
        '{"3": [{"id": 5, "x_mm": 0, "y_mm": 0, "diameter_mm": 40}]}. The others make room.',
        Effect.NONE,
        None,
        max_length=deck_size(MAX_ORDER),
    )
    title: Title | None = option(
        None,
        "Title",
        "Left out, it is the edition's name or “My deck”.",
        Effect.NONE,
        InForm(
            "cards",
            asked_for=("pictures", "words"),
            hint="Printed on the backs, the box and the sheets.",
            rank=1,
        ),
        verbatim=True,
    )

    @property
    def redone(self) -> Counter[int]:
        """How many times each card, by number, has been laid out again."""
        return count_card_numbers(self.redo) if self.redo else Counter()
