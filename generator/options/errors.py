"""The errors that a person can act on, and the plain words for a value that was refused."""

import re
from collections.abc import Sequence
from types import UnionType
from typing import Annotated, Any, Union, cast, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from generator.basics.frozen import frozen
from generator.i18n import closest_match, to_translate, tr, trn, with_values
from generator.options.definition import not_a_choice

_MOST_PROBLEMS = 20
_SHOWN_CHARACTERS = 40
_NO_NUMBER = to_translate("{given} does not work. It should be a number.")
_NO_LIST = to_translate("{given} does not work. It should be a list, in square brackets.")
_NO_OBJECT = to_translate("{given} does not work. It should be a JSON object, in curly brackets.")
# By the start of the finding's type. The first that fits is taken.
_ADVICE = {
    # Translators: It is an option, whose name is shown before this.
    "missing": to_translate("It is missing. Add it."),
    "greater_than_equal": to_translate("{given} does not work. It should be at least {limit}."),
    "greater_than": to_translate("{given} does not work. It should be more than {limit}."),
    "less_than_equal": to_translate("{given} does not work. It should be at most {limit}."),
    "less_than": to_translate("{given} does not work. It should be less than {limit}."),
    "int_parsing_size": to_translate("{given} has too many digits. Give a smaller number."),
    "int": to_translate("{given} does not work. It should be a whole number."),
    "float": _NO_NUMBER,
    "finite": _NO_NUMBER,
    # Translators: “true” and “false” are what must be typed.
    "bool": to_translate("{given} does not work. Say true or false."),
    "string_too_short": to_translate("{given} is too short. Type {limit} or more characters."),
    "string_pattern": to_translate(
        "{given} is not written as this option needs it. See the option's help."
    ),
    "string": to_translate("{given} does not work. It should be text."),
    "too_long": to_translate("This list is too long. The limit is {limit}."),
    "too_short": to_translate("This list is too short. It needs {limit} or more."),
    "tuple": _NO_LIST,
    "list": _NO_LIST,
    "dict": _NO_OBJECT,
    "model": _NO_OBJECT,
    "": to_translate("{given} does not work here. Correct it, or leave it out."),
}


@frozen
class InputProblem:
    """One fault in the input. `field` is an option's name, or "files"."""

    field: str
    message: str

    def __str__(self) -> str:
        return f"{self.field}: {self.message}"


class InputError(Exception):
    """Bad options or files. Each problem names its field and says what to do."""

    def __init__(self, *problems: InputProblem) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def about(cls, field: str, message: str) -> "InputError":
        return cls(InputProblem(field, message))

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class SetupError(Exception):
    """The installation lacks something; the message gives the line that installs it."""


class Unreadable(Exception):
    """A file or a text cannot be used. The message says what to do, and leaves {name} open."""

    def about(self, name: str) -> str:
        """`name` is a file's, or says what the text is."""
        return with_values(self.args[0], name=name)


def as_problems(error: ValidationError, spec: type[BaseModel]) -> list[InputProblem]:
    """Pydantic's findings as a few problems that a person can act on."""
    found = error.errors(include_url=False)
    problems = [_as_problem(each, spec) for each in found[:_MOST_PROBLEMS]]
    if len(found) > _MOST_PROBLEMS:
        message = trn(
            "These are the first {shown} of {count} fault.",
            "These are the first {shown} of {count} faults.",
            len(found),
            shown=_MOST_PROBLEMS,
        )
        problems.append(InputProblem("options", message))
    return problems


def _as_problem(error: ErrorDetails, spec: type[BaseModel]) -> InputProblem:
    if not (place := error["loc"]):
        message = tr("Give the options as an object, such as {example}.", example='{"order": 7}')
        return InputProblem("options", message)
    field = ".".join(str(part) for part in place if "[" not in str(part))[:80]
    if error["type"] != "extra_forbidden":
        return InputProblem(field, advice(error))
    guess = closest_match(
        str(place[-1])[:_SHOWN_CHARACTERS], list(_model_at(spec, place[:-1]).model_fields)
    )
    return InputProblem(field, tr("There is no such option. Did you mean {guess}?", guess=guess))


def _model_at(model: type[BaseModel], place: Sequence[int | str]) -> type[BaseModel]:
    """The one that holds the options at a place such as pictures.3.crop."""
    kind: Any = model
    for part in place:
        if hasattr(kind, "model_fields"):
            kind = kind.model_fields[part].annotation
        else:  # The part is a key of a dict, or a position in a tuple.
            kind = get_args(kind)[get_origin(kind) is dict]
        while get_origin(kind) in (Annotated, Union, UnionType):
            kind = get_args(kind)[0]
    return cast(type[BaseModel], kind)


def advice(error: ErrorDetails) -> str:
    """What to do about one of pydantic's findings."""
    if error["type"] == "value_error":
        return cast(str, error["ctx"]["error"].args[0])
    shown = ascii if error["type"] == "string_unicode" else repr
    given, facts = shown(error["input"])[:_SHOWN_CHARACTERS], error.get("ctx", {})
    if error["type"] == "literal_error":  # Pydantic has listed the choices in English.
        return not_a_choice(given, re.split(", | or ", facts["expected"]))
    if error["type"] == "string_too_long":
        return trn(
            "{given} is too long. The limit is {count} character.",
            "{given} is too long. The limit is {count} characters.",
            facts["max_length"],
            given=given,
        )
    sentence = next(text for kind, text in _ADVICE.items() if error["type"].startswith(kind))
    return with_values(sentence, given=given, limit=_limit(facts))


def _limit(facts: dict[str, Any]) -> object:
    """A whole number that is to be typed is not grouped."""
    for bound in (facts[name] for name in ("ge", "gt", "le", "lt") if name in facts):
        return str(int(bound)) if bound == int(bound) else bound
    return facts.get("max_length", facts.get("min_length"))
