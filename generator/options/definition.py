"""How an option is defined, and the kinds of value that it may take.

Its flag, its field in the form, its schema and its effect on a saved deck all follow from that.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from enum import Enum, auto
from itertools import groupby
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema
from pydantic.fields import FieldInfo

from generator.basics.frozen import frozen
from generator.i18n import code_or_label, from_data, listed, quoted, tr

_DEFINED: dict[str, FieldInfo] = {}  # the options of every group, by name

# Minus signs, and the digits and decimal sign of Arabic and Persian keyboards.
_AS_ASCII = str.maketrans("−–‐٫٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "---." + "0123456789" * 2)


class Effect(Enum):
    """What a change of an option does to a deck that exists."""

    PICTURES = auto()  # It decides how each picture is read. A saved deck's are ready-made.
    SYMBOLS = auto()  # It supplies or pairs the symbols, which a saved deck has already.
    LAYOUT = auto()  # Every card is laid out anew.
    MARGIN = auto()  # Every card is laid out anew if the least margin changes.
    NONE = auto()  # The cards stay as they are.


DeckKind = Literal["edition", "pictures", "words"]
ANY_DECK: tuple[DeckKind, ...] = "edition", "pictures", "words"


@frozen
class InForm:
    """Where and how the form shows an option."""

    step: Literal["symbols", "cards", "print"]
    asked_for: tuple[DeckKind, ...] = ()  # For any other deck, it is under "More options".
    hint: str | None = None  # in place of the description
    blank: str = ""  # what leaving it empty means
    labels: Mapping[str, str] = field(default_factory=dict)  # of its choices
    name_of: Callable[[str], str] | None = None  # for choices whose labels need no catalogue
    when: str = ""  # shown only while one of these holds, such as "backs=fold print_shop"
    rank: int = 0  # Lower ones come first; equals keep the order of their definitions.


@frozen
class Traits:
    effect: Effect
    form: InForm | None  # None where the studio has a control of its own for it
    verbatim: bool  # Letter case and outer spaces matter.


class OptionGroup(BaseModel):
    """The options of one stage. A stage names the group that it reads, and mypy holds it."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        _DEFINED.update(cls.model_fields)


def option(
    default: Any,
    title: str,
    description: str,
    effect: Effect,
    form: InForm | None,
    *,
    verbatim: bool = False,
    **limits: Any,
) -> Any:
    defined = Field(default, title=title, description=description, **limits)
    defined.metadata.append(Traits(effect, form, verbatim))
    return defined


def traits_of(name: str) -> Traits:
    return next(each for each in _DEFINED[name].metadata if isinstance(each, Traits))


def mention(name: str, value: object = None) -> str:
    """For a placeholder. Programs read shape=circle, and people “Shape: Round”."""
    label = _label(name)
    if value is None:
        return code_or_label(name, quoted(label))
    labelled = tr("“{option}: {choice}”", option=label, choice=choice_label(name, str(value)))
    return code_or_label(f"{name}={value}", labelled)


def mention_field(field: str) -> str:
    """A problem's field. For people, pictures.3.crop has the label of `pictures`."""
    name = field.partition(".")[0]
    if name == "files":
        return code_or_label(field, tr("Files"))
    return code_or_label(field, _label(name)) if name in _DEFINED else field


def _label(name: str) -> str:
    return translated_label(name, _DEFINED[name].title or "")


def choice_label(name: str, value: str) -> str:
    form = traits_of(name).form or InForm("print")
    if form.name_of:
        return form.name_of(value)
    if value not in form.labels and not value[:1].isalpha():  # a number
        return value
    return translated_label(name, form.labels.get(value, value.replace("_", " ").capitalize()))


@frozen
class Option:
    """An option in plain terms, for whatever presents it."""

    name: str
    title: str
    description: str
    kind: str  # its JSON type
    default: Any
    choices: tuple[str, ...]
    minimum: float | None
    maximum: float | None
    max_length: int | None
    effect: Effect
    form: InForm | None

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    # The rest is for pages, and is in the language in force.

    @property
    def label(self) -> str:
        return self._translated(self.title)

    @property
    def hint(self) -> str:
        own = self.form.hint if self.form else None
        return self._translated(self.description if own is None else own) if self.form else ""

    @property
    def blank(self) -> str:
        return self._translated(self.form.blank if self.form else "")

    @property
    def choice_labels(self) -> dict[str, str]:
        labels = self.form.labels if self.form else {}
        return {each: choice_label(self.name, each) for each in self.choices or labels}

    def _translated(self, text: str) -> str:
        return text and translated_label(self.name, text)


def translated_label(option: str, text: str) -> str:
    """One of an option's labels, in the language in force."""
    return from_data(text, f"option {option}")


def describe_options(group: type[BaseModel]) -> dict[str, Option]:
    described = {}
    for name, outer in group.model_json_schema()["properties"].items():
        schema, traits = {**outer.get("anyOf", [{}])[0], **outer}, traits_of(name)
        described[name] = Option(
            name=name,
            title=schema["title"],
            description=schema["description"],
            kind=schema.get("type", "object"),
            default=schema.get("default"),
            choices=tuple(schema.get("enum", ())),
            minimum=schema.get("minimum"),
            maximum=schema.get("maximum"),
            max_length=schema.get("maxLength"),
            effect=traits.effect,
            form=traits.form,
        )
    return described


def _whole(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(tr("Give a number, not {given}.", given=str(value).lower()))
    return (
        unicodedata.normalize("NFKC", value).translate(_AS_ASCII) if type(value) is str else value
    )


def as_length(value: object) -> object:
    """As people type one: “2,5”, “−1” or “85 mm”."""
    typed = _whole(value)
    return typed.removesuffix("mm").strip().replace(",", ".") if type(typed) is str else typed


def _colour(text: str) -> str:
    from PIL import ImageColor

    try:
        channels = ImageColor.getrgb(f"#{text}" if re.fullmatch(r"[0-9a-f]{6}", text) else text)
        return "#" + bytes(channels[:3]).hex()
    except ValueError:
        # Translators: Colours are known by their English names only, so “teal” stays.
        message = tr("“{given}” is no colour. Give one like #3a6ea5 or teal.", given=text[:40])
        raise ValueError(message) from None


def _as_text(value: object) -> object:
    """Lets JSON say 3 or [3, 7] where a flag says "3,7"."""
    items = value if isinstance(value, list) else [value]
    return ",".join(map(str, items)) if all(type(item) is int for item in items) else value


def count_card_numbers(text: str) -> Counter[int]:
    """How often each number occurs in "3, 7-9"."""
    numbers: Counter[int] = Counter()
    typed = re.sub("[、،؛]", ",", unicodedata.normalize("NFKC", text)).translate(_AS_ASCII)
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-~〜]\s*", "-", typed.strip(",; "))):
        match = re.fullmatch(r"([1-9][0-9]{0,3})(?:-([1-9][0-9]{0,3}))?", part)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise ValueError(
                tr("“{given}” is no card number. Give them like 3, 7-9.", given=part[:40])
            )
        numbers.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return numbers


def card_numbers(text: str) -> list[int]:
    return sorted(count_card_numbers(text))


def as_ranges(numbers: Iterable[int]) -> str:
    """What `card_numbers` reads, such as "3, 7-9"."""
    runs = groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in spans)


def _valid_numbers(text: str) -> str:
    card_numbers(text)
    return text


def not_a_choice(given: str, choices: list[str]) -> str:
    return tr(
        "{given} does not work. It should be {choices}.", given=given, choices=listed(choices, "or")
    )


def one_of(choices: list[str]) -> tuple[AfterValidator, WithJsonSchema]:
    """Like Literal, for choices that come from a data file."""

    def check(value: str) -> str:
        if value not in choices:
            raise ValueError(not_a_choice(quoted(value[:40]), choices))
        return value

    return AfterValidator(check), WithJsonSchema({"type": "string", "enum": choices})


Whole = Annotated[int, BeforeValidator(_whole)]
Millimetres = Annotated[float, BeforeValidator(as_length)]
Colour = Annotated[str, AfterValidator(_colour)]
NumbersAsText = Annotated[str, BeforeValidator(_as_text)]
CardNumbers = Annotated[NumbersAsText, AfterValidator(_valid_numbers)]
