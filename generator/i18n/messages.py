"""Text for people: whole sentences with named {placeholders}, in the language in force.

A `Message` is ordinary text that also keeps its recipe, so what a worker found can be shown later
in the reader's language. Joining, slicing or formatting one loses that: use `sentences`, `listed`,
or a placeholder.
"""

import difflib
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import is_dataclass
from numbers import Integral, Real
from typing import Any, Literal, TypeVar, cast

from generator.i18n.languages import ENGLISH, locale_of, using_language
from generator.i18n.recipes import Recipe, is_valid_recipe, isolate_direction, write_recipe

Data = TypeVar("Data")
Recipes = dict[str, Recipe]  # by their text


class Message(str):
    recipe: Recipe


def _message(recipe: Recipe) -> Message:
    message = Message(write_recipe(recipe))
    message.recipe = recipe
    return message


def _recipe(value: object) -> Recipe:
    if isinstance(value, Message):
        return value.recipe
    if isinstance(value, Integral):
        return int(value)
    return float(value) if isinstance(value, Real) else str(value)


def _recipes(values: Mapping[str, object]) -> dict[str, Recipe]:
    return {name: _recipe(value) for name, value in values.items()}


def tr(text: str, /, **values: object) -> Message:
    """Whole numbers are grouped, as 1,596; give one as text where it must not be."""
    return _message({"text": text, "values": _recipes(values)})


def trn(one: str, many: str, count: int, /, **values: object) -> Message:
    """`count` picks the form, and fills {count}."""
    return _message({"text": one, "plural": many, "values": _recipes({**values, "count": count})})


def trc(context: str, text: str, /, **values: object) -> Message:
    """For a short text that could be translated in several ways."""
    return _message({"text": text, "context": context, "values": _recipes(values)})


def to_translate(text: str, /) -> Message:
    """For a constant, which stays English until it is `translated` or fills a placeholder."""
    with using_language(ENGLISH):
        return _message({"text": text, "values": {}})


def from_data(text: str, context: str = "") -> Message:
    """For the labels of options, packs and presets, which scripts/messages.py collects."""
    return _message({"text": text, "values": {}} | ({"context": context} if context else {}))


def with_values(message: str, /, **values: object) -> str:
    """With values for the placeholders that were left open."""
    if not isinstance(message, Message):
        return message
    return _message(_filled(message.recipe, _recipes(values)))


def _filled(recipe: Recipe, values: dict[str, Recipe]) -> Recipe:
    match recipe:
        case {"sentences": parts}:
            return {"sentences": [_filled(each, values) for each in parts]}
        case {"values": given}:
            named = f"{recipe['text']} {recipe.get('plural')}"
            wanted = {name: value for name, value in values.items() if f"{{{name}}}" in named}
            inner = {name: _filled(each, values) for name, each in given.items()}
            return {**recipe, "values": wanted | inner}
    return recipe


def listed(
    items: Iterable[object], last: Literal["and", "or"] = "and", most: int | None = None
) -> Message:
    """ "a, b and c", or "a, b and 5 more" past `most` items."""
    words = [item if isinstance(item, str) else str(item) for item in items]
    if most is not None and len(words) > most + 1:
        words = [*words[:most], trn("{count} more", "{count} more", len(words) - most)]
    return _message({last: list(map(_recipe, words))})


def quoted(text: str) -> Message:
    return tr("“{text}”", text=text)


def sentences(*parts: str | None) -> Message:
    """Whole sentences in a row. Empty ones are left out."""
    return _message({"sentences": [_recipe(each) for each in parts if each]})


def shortened(text: str, most: int) -> Message:
    """Its end stays, since that says what to do."""
    return _message({"shortened": _recipe(text), "most": most})


def fixed(value: float, digits: int) -> Message:
    return _message({"fixed": float(value), "digits": digits})


def percent(share: float) -> Message:
    return _message({"percent": float(share)})


def name_of_language(code: str, in_english: str = "") -> Message:
    in_english = in_english or locale_of(code).english_name or code
    return _message({"language": code, "in_english": in_english})


def code_or_label(code: str, label: str) -> Message:
    """The label while `using_labels`, and otherwise the code."""
    return _message({"code": code, "label": _recipe(label)})


def shown(value: object) -> str:
    """As it would stand in a placeholder."""
    recipe = _recipe(value)
    return isolate_direction(recipe) if isinstance(recipe, str) else write_recipe(recipe)


def translated(data: Data) -> Data:
    """A message, or lists, dicts and dataclasses that hold some, in the language in force."""
    return _each_text(
        data, lambda text: _message(text.recipe) if isinstance(text, Message) else text
    )


def recipes_in(data: object) -> Recipes:
    """To store beside `data`, whose messages are plain text once they are JSON."""
    found: Recipes = {}

    def note(text: str) -> str:
        if isinstance(text, Message):
            found[str(text)] = text.recipe
        return text

    _each_text(data, note)
    return found


def with_recipes(data: Data, wordings: Recipes) -> Data:
    """With its messages restored, in the language in force."""
    return _each_text(data, lambda text: _message(wordings[text]) if text in wordings else text)


def valid_recipes(stored: object) -> Recipes:
    """Those of a stranger's file that can be used. The other texts stay as they were written."""
    found = stored.items() if isinstance(stored, dict) else ()
    return {text: recipe for text, recipe in found if is_valid_recipe(recipe)}


def _each_text(data: Data, change: Callable[[str], str]) -> Data:
    """What has nothing to change is not copied."""
    if isinstance(data, str):
        return cast(Data, change(data))
    if isinstance(data, int | float):
        return data
    parts: dict[Any, Any]
    if isinstance(data, dict):
        parts = data
    elif type(data) in (list, tuple):
        parts = dict(enumerate(cast(Any, data)))
    elif is_dataclass(data) and not isinstance(data, type):
        parts = getattr(data, "__dict__", {})
    else:
        return data
    changed = {key: _each_text(part, change) for key, part in parts.items()}
    if all(changed[key] is part for key, part in parts.items()):
        return data
    if isinstance(data, dict):
        return cast(Data, changed)
    if isinstance(data, list | tuple):
        return cast(Data, type(data)(changed.values()))
    vars(other := copy(data)).update(changed)
    return other


def closest_match(word: str, choices: list[str]) -> str:
    """The choice that was probably meant."""
    return difflib.get_close_matches(word.lower(), choices, n=1, cutoff=0)[0]
