"""What a stage tells its caller: the checks for the report, and how far it is."""

from collections.abc import Callable
from typing import Any, Literal, Self

from generator.basics.frozen import frozen

Progress = Callable[[float], None]  # is given the share that is done, from 0 to 1


@frozen
class Check:
    """One line of the verification report."""

    code: str
    status: Literal["pass", "warn", "fail"]
    message: str
    cards: tuple[int, ...] = ()
    symbols: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    ids: tuple[int, ...] = ()  # of symbols worth showing beside the message
    count: int = 0  # of the things that it is about, where others may not see their names

    def to_json(self) -> dict[str, Any]:
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
            if value
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        named = {name: tuple(data.get(name, ())) for name in ("cards", "symbols", "files", "ids")}
        return cls(
            data["code"], data["status"], data["message"], count=data.get("count", 0), **named
        )


def ignore_progress(_: float) -> None:
    """For work whose progress nobody follows."""
