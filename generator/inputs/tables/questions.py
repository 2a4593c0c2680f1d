"""What a reader asks when a file can be read in more than one way."""

from generator.basics.frozen import frozen
from generator.i18n import quoted
from generator.options.errors import Unreadable

SHOWN_ROWS = 3


@frozen
class Sample:
    """A few rows, as one answer would read them."""

    answer: str  # a value of the option in question
    rows: tuple[tuple[str, ...], ...]


class Question(Unreadable):
    """The file can be read once the user has set this option."""

    option: str

    def __init__(self, message: str, samples: tuple[Sample, ...] = ()) -> None:
        super().__init__(message)
        self.samples = samples


def excerpt(*cells: str) -> str:
    text = ", ".join(filter(None, cells)).replace("\n", " ")
    return quoted(text if len(text) <= 40 else text[:39] + "…")
