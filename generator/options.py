"""The options as plain descriptions, for whatever presents them: flags, form fields and docs."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from generator.spec import DeckSpec


@dataclass(frozen=True)
class Option:
    name: str
    title: str
    description: str
    kind: str  # its JSON type
    default: Any
    choices: tuple[str, ...]
    minimum: float | None
    maximum: float | None
    max_length: int | None

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")


@cache
def options() -> dict[str, Option]:
    described = {}
    for name, outer in DeckSpec.model_json_schema()["properties"].items():
        schema = {**outer.get("anyOf", [{}])[0], **outer}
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
        )
    return described
