"""What was asked for: every option, checked by itself, with its gaps left open."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, Self, get_origin

from pydantic import (
    ConfigDict,
    ModelWrapValidatorHandler,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from generator.i18n import sentences, to_translate, tr, trn
from generator.options.deal_options import DealOptions
from generator.options.definition import (
    Effect,
    Option,
    as_length,
    describe_options,
    mention,
    traits_of,
)
from generator.options.errors import InputError, as_problems
from generator.options.presets import CARD_PRESETS, SHOPS
from generator.options.print_options import PrintOptions
from generator.options.symbol_options import SymbolOptions

_MOST_NAMES = 200
# Translators: The two are options that contradict each other.
_ONE_OF_TWO = to_translate("Leave out one of the two.")


class DeckSpec(PrintOptions, DealOptions, SymbolOptions):
    """A deck's options. Bad ones raise `InputError`, which names every fault at once."""

    model_config = ConfigDict(title="Options", defer_build=False)

    @field_validator("*", mode="before")
    @classmethod
    def _as_typed(cls, value: object, about: ValidationInfo) -> object:
        """Forms and flags give everything as text, in any letter case."""
        name = about.field_name or ""
        field = cls.model_fields[name]
        is_json = isinstance(field.default, tuple | dict)
        if value is None and is_json:
            return field.default
        if not isinstance(value, str) or traits_of(name).verbatim:
            return value
        if is_json:
            try:
                return json.loads(value)
            except (ValueError, RecursionError):
                message = tr("This is not valid JSON. Check its quotes and brackets.")
                raise ValueError(message) from None
        value = value.strip().lower()
        if get_origin(field.annotation) is Literal:
            value = value.replace("-", "_")
        return None if value == "none" and field.default is None else value

    @property
    def usual_order(self) -> int:
        return CARD_PRESETS[self.preset].order if self.preset else super().usual_order

    def require_consistent(self) -> None:
        """Check the options against one another, once a saved deck has added its own."""
        self._fits_together()
        self._suits_the_shop_and_the_machine()
        self._asks_for_one_deck()

    def _fits_together(self) -> None:
        if self.height_mm is not None and self.shape != "rectangle":
            message = tr(
                "Only rectangles have a height. Leave it out, or set {setting}.",
                setting=mention("shape", "rectangle"),
            )
            raise InputError.about("height_mm", message)
        if self.corner_mm and self.shape not in ("square", "rectangle"):
            message = tr("Only squares and rectangles have round corners. Leave it out.")
            raise InputError.about("corner_mm", message)
        if self.back_picture and self.backs == "none" and not (self.print_shop or self.tabletop):
            message = tr(
                "A back picture needs backs. Choose {duplex} or {fold}.",
                duplex=mention("backs", "duplex"),
                fold=mention("backs", "fold"),
            )
            raise InputError.about("backs", message)

    def _suits_the_shop_and_the_machine(self) -> None:
        if self.print_shop and not self.shop_size:
            self.require_on_sale()
        if self.cutter and self.backs == "fold":
            message = tr(
                "A machine cannot cut a folded sheet. Choose {setting}, or no backs.",
                setting=mention("backs", "duplex"),
            )
            raise InputError.about("backs", message)
        if self.cutter and self.share_cuts:
            # Translators: What to turn off is the option “Share cuts”.
            message = tr("A machine cuts each card by itself. Turn it off.")
            raise InputError.about("share_cuts", message)
        if self.cutter and self.cut_marks not in ("outline", "none"):
            raise InputError.about("cut_marks", tr("A machine needs no cut marks. Leave them out."))

    def _asks_for_one_deck(self) -> None:
        has_other_rule = (self.matches, self.among) != (1, 2)
        if self.order is not None and self.per_card not in (None, self.order + 1):
            message = trn(
                "A deck of order {order} has {count} symbol on a card, not {asked}.",
                "A deck of order {order} has {count} symbols on a card, not {asked}.",
                self.order + 1,
                order=self.order,
                asked=self.per_card,
            )
            raise InputError.about("per_card", sentences(message, _ONE_OF_TWO))
        if self.matches == 2 and self.among == 3:
            message = tr(
                "Three cards can share only one symbol here. Choose two matches or three cards."
            )
            raise InputError.about("among", message)
        if self.among == 3 and self.faces == "piles":
            message = tr("Two piles are played two cards at a time. Choose piles or three cards.")
            raise InputError.about("among", message)
        if self.order is not None and has_other_rule:
            message = tr("An order is for decks in which two cards have one match. Leave it out.")
            raise InputError.about("order", message)
        if self.use_all and self.part > 1:
            message = tr("A deck that uses every symbol has no further parts.")
            raise InputError.about("part", sentences(message, _ONE_OF_TWO))
        has_other_symbols = self.use_all or self.part > 1 or self.symbols or self.sequence
        if self.card_list and (has_other_rule or has_other_symbols):
            message = tr(
                "The list sets the symbols and the rule itself, so leave those options out."
            )
            raise InputError.about("card_list", message)

    @model_validator(mode="wrap")
    @classmethod
    def _in_plain_words(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return handler(_with_presets(data))
        except ValidationError as error:
            raise InputError(*as_problems(error, cls)) from None


@cache
def options() -> dict[str, Option]:
    return describe_options(DeckSpec)


def options_with(*effects: Effect) -> set[str]:
    return {name for name in DeckSpec.model_fields if traits_of(name).effect in effects}


def without_blanks(values: Mapping[str, str]) -> dict[str, str]:
    """In forms and flags, an empty value means the default."""
    return {k: v for k, v in values.items() if v.strip() or k not in DeckSpec.model_fields}


def _with_presets(data: Any) -> Any:
    """Fill in the options that a card preset or a print shop stands for."""
    if not isinstance(data, dict):
        return data
    if len(data) > _MOST_NAMES:
        message = trn(
            "There is {count} option here, and the limit is {limit}.",
            "There are {count} options here, and the limit is {limit}.",
            len(data),
            limit=_MOST_NAMES,
        )
        raise InputError.about("options", message)
    data = dict(data)
    for name, value in data.items():  # Half a surrogate pair would break even the error message.
        try:
            json.dumps([name, value], ensure_ascii=False, default=repr, skipkeys=True).encode()
        except (UnicodeError, RecursionError):
            # Translators: It is an option, whose name is shown before this.
            message = tr("It holds broken text. Type it again.")
            raise InputError.about(ascii(name)[1:-1], message) from None
    preset = CARD_PRESETS.get(_lower(data.get("preset")))
    shop = SHOPS.get(_lower(data.get("print_shop")))
    suggests = preset.suggests if preset else {}
    at_default = {
        name
        for name in ("shape", "size_mm", *suggests)
        if name in data and _is_same(data[name], DeckSpec.model_fields[name].default)
    }
    # Sending a default does what leaving it out does. But one default beside a preset that only
    # suggests is a choice, unless a program has sent them all.
    if preset and at_default >= suggests.keys():
        data = {name: value for name, value in data.items() if name not in at_default}
    elif shop:
        data = {k: v for k, v in data.items() if k not in at_default & {"shape", "size_mm"}}
    for name, value in preset.options.items() if preset else ():
        if data.get(name) is not None and not _is_same(data[name], value):
            # Translators: It is an option, whose name is shown before this.
            message = tr(
                "With {setting} it must be {wanted}, not {given}.",
                setting=mention("preset", _lower(data["preset"])),
                wanted=mention(name, value),
                given=mention(name, str(data[name])[:40]),
            )
            raise InputError.about(name, sentences(message, _ONE_OF_TWO))
        data[name] = value
    if shop and data.get("size_mm") is None:
        shape = _lower(data.get("shape") or "circle")
        for size in [size for size in shop.sizes if shape in size.shapes][:1]:
            data |= {"shape": shape, "size_mm": size.mm[0]}
            if shape == "rectangle" and data.get("height_mm") is None:
                data["height_mm"] = size.mm[1]
    return data | {name: value for name, value in suggests.items() if data.get(name) is None}


def _lower(given: object) -> str:
    return str(given).strip().lower()


def _is_same(given: object, wanted: object) -> bool:
    try:
        return float(str(as_length(given))) == wanted
    except ValueError:
        return _lower(given) == wanted
