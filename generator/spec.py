"""The one definition of a deck's options: the form, REST, OpenAPI and the flags follow it."""

import json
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
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from generator.errors import InputError, Problem
from generator.picture_options import Crop, PictureOptions, Treatment
from generator.plane.orders import MAX_ORDER, why_not
from generator.wording import nearest


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"Give a number, not {str(value).lower()}.")
    return value


Whole = Annotated[int, BeforeValidator(_not_a_switch)]
Millimetres = Annotated[float, BeforeValidator(_not_a_switch)]
Language = Literal[
    "en", "ar", "zh", "fr", "de", "id", "it", "ja", "ko", "fa", "pt", "ru", "es", "tr"
]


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
    words: str | None = _option(
        None,
        "Words or emoji",
        "A pasted list: one a line, or two columns for symbols with two faces.",
        max_length=100_000,
    )
    columns: str | None = _option(
        None,
        "Columns",
        "Which columns of a word list to use, by number or heading: one, such as 2, for words; "
        "two, such as 1,3, for pairs; a range, such as 2-7, for a word in every cell.",
        max_length=200,
    )
    header: Literal["auto", "yes", "no"] = _option(
        "auto", "Header row", "Whether a word list's first row names its columns."
    )
    fill_from: str | None = _option(
        None, "Top up from", "A pack that tops up too few symbols of your own.", max_length=40
    )
    treatment: Treatment = _option(
        "auto",
        "Pictures",
        "What is done with every picture. Auto cuts out clip art, and makes photos stickers.",
    )
    photo_shape: Literal["round", "rectangle"] = _option(
        "round", "Photo stickers", "The shape of the stickers that photos become."
    )
    captions: bool = _option(
        False, "Names as captions", "Give each picture its name as a second face."
    )
    pictures: dict[str, PictureOptions] = _option(
        {},
        "Single pictures",
        "JSON: a name, caption, treatment or crop for single pictures, keyed by a picture's "
        'position from 1 or its upload id, such as {"3": {"treatment": "rectangle"}}.',
    )
    names_language: Language | None = _option(
        None, "Names in", "Gives a pack's symbols their names in this language as a second face."
    )
    faces: Literal["mixed", "first", "second"] = _option(
        "mixed", "Faces shown", "For symbols with two faces: both in turn, or only one."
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

    @field_validator("*", mode="before")
    @classmethod
    def _as_typed(cls, value: object, about: ValidationInfo) -> object:
        if not isinstance(value, str) or about.field_name in ("title", "words", "columns"):
            return value
        if about.field_name == "pictures":
            try:
                return json.loads(value)
            except (ValueError, RecursionError):
                raise ValueError('Give JSON, such as {"3": {"treatment": "round"}}.') from None
        value = value.strip().lower()
        nothing = value == "none" and cls.model_fields[about.field_name or ""].default is None
        return None if nothing else value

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
        models: dict[int, type[BaseModel]] = {1: DeckSpec, 3: PictureOptions}
        model = models.get(len(error["loc"]), Crop)
        guess = nearest(str(error["loc"][-1]), list(model.model_fields))
        return Problem(field, f"There is no such option. Did you mean {guess}?")
    if error["type"] == "value_error":
        return Problem(field, str(error["ctx"]["error"]))
    given = ascii(error["input"]) if error["type"] == "string_unicode" else repr(error["input"])
    advice = error["msg"].split(", unable to")[0].replace("valid integer", "whole number")
    advice = advice.replace("Input", "It").replace("String", "It").replace("valid ", "")
    return Problem(field, f"{given[:40]} does not work. {advice}.")
