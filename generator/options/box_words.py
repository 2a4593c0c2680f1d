"""The kinds of text that the box takes: a dedication, and a list of names."""

import json
import re
import unicodedata
from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from generator.i18n import tr

_MOST_LINES = 10


def _in_lines(message: str) -> str | None:
    """A flag or a field of one line breaks it with a typed \\n."""
    lines = (" ".join(line.split()) for line in message.replace("\\n", "\n").splitlines())
    message = re.sub("\n{3,}", "\n\n", "\n".join(lines).strip())
    if any(unicodedata.category(each) == "Cc" for each in message.replace("\n", "")):
        raise ValueError(tr("Remove the control characters from the dedication."))
    if message.count("\n") >= _MOST_LINES:
        raise ValueError(tr("A card has room for {most} lines. Join some.", most=_MOST_LINES))
    return message or None


def _with_commas(names: object) -> object:
    """Lets JSON give a list where a flag says "dog, cake"."""
    if isinstance(names, str) and names.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            names = json.loads(names)
    if isinstance(names, list | tuple) and all(type(each) in (str, int) for each in names):
        return ", ".join(map(str, names))
    return names


Dedication = Annotated[
    str,
    Field(max_length=300),
    # A browser counts a line's end as one character, and sends two.
    BeforeValidator(lambda text: text.replace("\r\n", "\n") if isinstance(text, str) else text),
    AfterValidator(_in_lines),
]
Names = Annotated[
    str,
    Field(max_length=800),
    BeforeValidator(_with_commas),
    AfterValidator(lambda names: names.strip() or None),
]
