"""The one definition of a deck's options: the form, REST, OpenAPI and the flags follow it."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from generator.errors import InputError, Problem
from generator.plane.orders import MAX_ORDER, why_not
from generator.wording import nearest


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"Give a number, not {str(value).lower()}.")
    return value


Whole = Annotated[int, BeforeValidator(_not_a_switch)]
Millimetres = Annotated[float, BeforeValidator(_not_a_switch)]


def _option(default: Any, title: str, description: str, **limits: Any) -> Any:
    return Field(default, title=title, description=description, **limits)


class DeckSpec(BaseModel):
    """A deck's options. Bad ones raise `InputError`, which names every fault at once."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    order: Whole | None = _option(
        None,
        "Deck size",
        "Each card has order + 1 symbols. Left out, it is 7, or the largest that the symbols fill.",
        json_schema_extra={"minimum": 0, "maximum": MAX_ORDER},
    )
    pack: str = _option(
        "classic", "Edition", "The edition used when you bring no symbols.", max_length=40
    )
    cards: Whole | None = _option(
        None, "Number of cards", "Print only this many cards, such as 55. Left out, all.", ge=1
    )
    seed: Whole = _option(
        0, "Shuffle number", "Another number gives another layout.", ge=0, le=2**53 - 1
    )
    title: str | None = _option(
        None, "Title", "Left out, it is the edition's name or “My deck”.", max_length=80
    )
    shape: Literal["circle", "square", "hexagon", "rectangle"] = _option(
        "circle", "Shape", "The shape of the cards."
    )
    size_mm: Millimetres = _option(
        85.0,
        "Card size (mm)",
        "A card's diameter or width; across the flats for a hexagon.",
        ge=40,
        le=200,
    )
    height_mm: Millimetres | None = _option(
        None, "Card height (mm)", "For rectangles. Left out, size_mm × 88/63.", ge=40, le=200
    )
    gap_mm: Millimetres = _option(2.0, "Gap (mm)", "The least room between symbols.", ge=0, le=30)
    margin_mm: Millimetres = _option(
        3.0, "Margin (mm)", "The least room from a symbol to the cut.", ge=0, le=50
    )
    size_variation: Literal["none", "mild", "lively", "wild"] = _option(
        "lively", "Sizes vary", "How much the symbols on a card differ in size."
    )
    rotation: Literal["upright", "tilted", "any"] = _option(
        "any", "Symbols turn", "How far symbols turn: not at all, up to 35°, or all the way."
    )
    paper: Literal["a4", "letter", "a3", "legal", "tabloid"] = _option(
        "a4", "Paper", "The paper in your printer."
    )

    @field_validator("order")
    @classmethod
    def _has_a_plane(cls, order: int | None) -> int | None:
        if order is not None and (reason := why_not(order)):
            raise ValueError(reason)
        return order

    @field_validator("pack", "shape", "size_variation", "rotation", "paper", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("title")
    @classmethod
    def _one_line(cls, title: str | None) -> str | None:
        title = " ".join((title or "").split())
        if any(unicodedata.category(character) == "Cc" for character in title):
            raise ValueError("Remove the control characters from the title.")
        return title or None

    @model_validator(mode="after")
    def _height_needs_a_rectangle(self) -> Self:
        if self.height_mm is not None and self.shape != "rectangle":
            raise InputError.about(
                "height_mm", "Only rectangles have a height. Leave it out, or set shape=rectangle."
            )
        return self

    @model_validator(mode="wrap")
    @classmethod
    def _in_plain_words(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return handler(data)
        except ValidationError as error:
            raise InputError(*map(_problem, error.errors())) from None

    @classmethod
    def from_text(cls, values: Mapping[str, str]) -> Self:
        """Options as forms and flags give them, where an empty value means the default."""
        known = cls.model_fields
        return cls.model_validate({k: v for k, v in values.items() if v.strip() or k not in known})


def _problem(error: ErrorDetails) -> Problem:
    if not error["loc"]:
        return Problem("options", 'Give the options as an object, such as {"order": 7}.')
    field = ".".join(map(str, error["loc"]))[:80]
    if error["type"] == "extra_forbidden":
        guess = nearest(field, list(DeckSpec.model_fields))
        return Problem(field, f"There is no such option. Did you mean {guess}?")
    if error["type"] == "value_error":
        return Problem(field, str(error["ctx"]["error"]))
    given = ascii(error["input"]) if error["type"] == "string_unicode" else repr(error["input"])
    advice = error["msg"].split(", unable to")[0].replace("valid integer", "whole number")
    advice = advice.replace("Input", "It").replace("String", "It").replace("valid ", "")
    return Problem(field, f"{given[:40]} does not work. {advice}.")
