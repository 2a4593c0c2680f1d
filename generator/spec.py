"""The one definition of a deck's options: the form, REST, OpenAPI and the flags follow it."""

import json
import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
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
from generator.option_types import CardNumbers, Colour, Listing, Millimetres, Whole, one_of
from generator.picture_options import Crop, PictureOptions, Treatment
from generator.plane.orders import MAX_ORDER, deck_size, why_not
from generator.presets import CARD_PRESETS, SHOPS
from generator.wording import nearest

PresetName = Annotated[str, *one_of(list(CARD_PRESETS))]
ShopName = Annotated[str, *one_of(list(SHOPS))]
_JSON_OPTIONS = "pictures", "entries", "card_list"
Name = Annotated[str, Field(min_length=1, max_length=80)]
Faces = Annotated[tuple[Name, ...], Field(min_length=1, max_length=2)]
Card = Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_ORDER + 1)]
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
    entries: tuple[Faces, ...] = _option(
        (),
        "Exact words",
        "JSON: words or emoji taken exactly as given, each with one face or two, such as "
        '[["cat"], ["dog", "perro"]].',
        max_length=2000,
    )
    card_list: tuple[Card, ...] = _option(
        (),
        "Given cards",
        "JSON: print exactly these cards, each a list of symbol names. A name takes the picture "
        "of that name if you bring one, and is otherwise a word.",
        max_length=deck_size(MAX_ORDER),
    )
    columns: Listing | None = _option(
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
    redo: CardNumbers | None = _option(
        None,
        "Lay out again",
        "Card numbers, such as 3,3,7. Each mention gives that card another layout.",
        max_length=2000,
    )
    title: str | None = _option(
        None, "Title", "Left out, it is the edition's name or “My deck”.", max_length=80
    )
    preset: PresetName | None = _option(
        None, "Card size", "A shape and size by name, in place of shape, size_mm and height_mm."
    )
    shape: Literal["circle", "square", "hexagon", "rectangle"] = _option(
        "circle", "Shape", "The shape of the cards."
    )
    size_mm: Millimetres = _option(
        85.0,
        "Width (mm)",
        "A card's diameter or width; across the flats for a hexagon.",
        ge=40,
        le=200,
    )
    height_mm: Millimetres | None = _option(
        None, "Height (mm)", "For rectangles. Left out, size_mm × 88/63.", ge=40, le=200
    )
    corner_mm: Millimetres = _option(
        0.0, "Round corners (mm)", "The corners' radius, for squares and rectangles.", ge=0, le=20
    )
    card_color: Colour = _option(
        "#ffffff", "Card colour", "The background behind the symbols.", max_length=40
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
    cut_marks: Literal["outline", "dashed", "crop", "guillotine", "none"] = _option(
        "outline",
        "Cut marks",
        "What shows where to cut: crop and guillotine suit straight sides, and none a punch.",
    )
    share_cuts: bool = _option(
        False, "Share cuts", "Put cards edge to edge, so that one cut serves two."
    )
    bleed_mm: Millimetres = _option(
        0.0, "Bleed (mm)", "How far the background reaches beyond the cut.", ge=0, le=10
    )
    card_numbers: bool = _option(False, "Card numbers", "Print a small number on each card.")
    copies: Whole = _option(
        1, "Copies", "Several sets, each marked with a letter of its own.", ge=1, le=40
    )
    only_cards: CardNumbers | None = _option(
        None,
        "Only these cards",
        "Print only these, such as 3, 7-9, to replace lost ones.",
        max_length=200,
    )
    backs: Literal["none", "duplex", "fold"] = _option(
        "none",
        "Backs",
        "Printed on the other side (duplex), or beside the fronts to fold and glue.",
    )
    back_design: Literal["dots", "stars", "waves", "rays"] = _option(
        "stars", "Back design", "The pattern on the backs and the box."
    )
    back_color: Colour = _option(
        "#5134d6", "Back colour", "The colour of the backs and the box.", max_length=40
    )
    back_picture: str | None = _option(
        None,
        "Your picture for the backs",
        "A picture in place of the design: a file, or the name of one that you bring.",
        max_length=1000,
    )
    duplex_flip: Literal["long_edge", "short_edge"] = _option(
        "long_edge", "Printer flips on", "The edge on which your printer turns the sheet over."
    )
    back_offset_x_mm: Millimetres = _option(
        0.0, "Shift backs right (mm)", "For duplex: X from calibration.pdf.", ge=-10, le=10
    )
    back_offset_y_mm: Millimetres = _option(
        0.0, "Shift backs down (mm)", "For duplex: Y from calibration.pdf.", ge=-10, le=10
    )
    paper_thickness_mm: Millimetres = _option(
        0.3,
        "Paper thickness (mm)",
        "Sizes the box: 0.1 for office paper, 0.3 for card, 0.5 once laminated.",
        ge=0.05,
        le=2,
    )
    print_shop: ShopName | None = _option(
        None, "Print shop", "Adds print-shop.zip, and sets the shop's card size and margin."
    )

    @property
    def has_words(self) -> bool:
        return bool(self.words or self.entries)

    @property
    def back_offset(self) -> complex:
        duplex = self.backs == "duplex"
        return complex(self.back_offset_x_mm, self.back_offset_y_mm) if duplex else 0j

    @field_validator("order")
    @classmethod
    def _has_a_plane(cls, order: int | None) -> int | None:
        if order is not None and (reason := why_not(order)):
            raise ValueError(reason)
        return order

    @field_validator("*", mode="before")
    @classmethod
    def _as_typed(cls, value: object, about: ValidationInfo) -> object:
        if value is None and about.field_name in _JSON_OPTIONS:
            return cls.model_fields[about.field_name].default
        if not isinstance(value, str) or about.field_name in (
            "title",
            "words",
            "columns",
            "back_picture",
        ):
            return value
        if about.field_name in _JSON_OPTIONS:
            try:
                return json.loads(value)
            except (ValueError, RecursionError):
                raise ValueError("This is not valid JSON. Check its quotes and brackets.") from None
        value = value.strip().lower()
        if about.field_name == "duplex_flip":
            value = value.replace("-", "_")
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
    def _fits_together(self) -> Self:
        if self.height_mm is not None and self.shape != "rectangle":
            raise InputError.about(
                "height_mm", "Only rectangles have a height. Leave it out, or set shape=rectangle."
            )
        if self.corner_mm and self.shape not in ("square", "rectangle"):
            raise InputError.about(
                "corner_mm", "Only squares and rectangles have round corners. Leave it out."
            )
        if self.back_picture and self.backs == "none" and not self.print_shop:
            raise InputError.about("backs", "A back picture needs backs. Choose duplex or fold.")
        return self

    @model_validator(mode="wrap")
    @classmethod
    def _in_plain_words(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return handler(_with_presets(data))
        except ValidationError as error:
            raise InputError(*map(_problem, error.errors())) from None


def without_blanks(values: Mapping[str, str]) -> dict[str, str]:
    """In forms and flags, an empty value means the default."""
    return {k: v for k, v in values.items() if v.strip() or k not in DeckSpec.model_fields}


def _with_presets(data: Any) -> Any:
    """Fill in the options that a card preset or a print shop stands for."""
    if not isinstance(data, dict):
        return data
    data = dict(data)
    for name, value in data.items():  # Half a surrogate pair would break even the error message.
        try:
            json.dumps([name, value], ensure_ascii=False, default=repr, skipkeys=True).encode()
        except (UnicodeError, RecursionError):
            raise InputError.about(
                ascii(name)[1:-1], "It holds broken text. Type it again."
            ) from None
    for field, presets in (("preset", CARD_PRESETS), ("print_shop", SHOPS)):
        preset = presets.get(str(data.get(field)).strip().lower())
        for name, value in preset.options.items() if preset else ():
            if data.get(name) is not None and not _same(data[name], value):
                raise InputError.about(
                    name,
                    f"With {field}={data[field]} it must be {value}, not {data[name]!s:.40}. "
                    "Leave out one of the two.",
                )
            data[name] = value
    return data


def _same(given: object, wanted: object) -> bool:
    try:
        return float(str(given)) == wanted
    except ValueError:
        return str(given).strip().lower() == wanted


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
    advice = advice.replace("greater than or equal to", "at least")
    advice = advice.replace("less than or equal to", "at most")
    return Problem(field, f"{given[:40]} does not work. {advice}.")
