"""For an impossible request, the smallest change that makes it possible."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from generator.basics.frozen import frozen
from generator.building import Stages
from generator.inputs.pictures.picture import Reader
from generator.inputs.sources import Source
from generator.options import CARD_PRESETS, DeckSpec, InputError, Limits, Option, options
from generator.options.definition import as_length
from generator.previews.uploads import open_saved_once
from generator.saved.reopen import reopen

Given = Mapping[str, Any]

# A card that is too full can also be mended by these.
_RELATED = {"size_mm": ("gap_mm", "margin_mm")}


@frozen
class Remedy:
    field: str  # the one at fault
    option: str  # the one to change
    options: dict[str, Any]  # its new value, and whatever must follow; None is the default


def remedy(given: Given, sources: Sequence[Source], limits: Limits, read: Reader) -> Remedy | None:
    def faults(changes: Given) -> list[str]:
        asked = {k: v for k, v in {**given, **changes}.items() if v is not None or k not in changes}
        try:
            spec = DeckSpec.model_validate(asked)
            opened = reopen(spec, sources, limits, open_saved_once)
            _ = Stages(opened, limits, read, is_preview=True).chosen
        except InputError as error:
            return [problem.field for problem in error.problems]
        return []

    found = faults({})
    if not found or (field := found[0]) not in options():
        return None
    # Other faults, and too few symbols of one's own, have their own turns.
    has_own = sources or any(given.get(name) for name in ("entries", "words", "symbols"))
    allowed = {*found, *["files"] * bool(has_own)} - {field}

    def works(changes: Given) -> bool:
        return allowed.issuperset(faults(changes))

    names = (field, *_RELATED.get(field, ()))
    for name in names[::-1] if given.get("preset") else names:
        for changes in _changes(options()[name], given, works):
            if works(changes):
                return Remedy(field, name, changes)
    # One fault can hide the next.
    if field in given and options()[field].form and field not in faults({field: None}):
        return Remedy(field, field, {field: None})
    return None


def _changes(
    option: Option, given: Given, works: Callable[[Given], bool]
) -> Iterator[dict[str, Any]]:
    base: dict[str, Any] = {}
    if option.name == "size_mm" and (preset := CARD_PRESETS.get(str(given.get("preset")))):
        base = preset.options | {"preset": None}
    asked = _number(given.get(option.name, base.get(option.name, option.default)))
    if asked is not None and option.kind in ("integer", "number") and option.name != "order":
        ends = option.default, option.minimum, option.maximum, 1
        anchors = (end for end in ends if end is not None and works(base | {option.name: end}))
        if (good := next(anchors, None)) is not None:
            nearest = _nearest(good, asked, lambda value: works(base | {option.name: value}))
            yield base | {option.name: nearest}
    if option.name in given and option.form:
        yield {option.name: None}
    elif option.name == "moves":
        yield {"moves": None}


def _number(typed: object) -> float | None:
    try:
        number = float(str(as_length(typed)))
    except ValueError:
        return None
    return number if abs(number) < 1e9 else None


def _nearest(good: float, bad: float, works: Callable[[float], bool]) -> float:
    """By halving, in whole numbers."""
    while min(good, bad) < (middle := round((good + bad) / 2)) < max(good, bad):
        good, bad = (middle, bad) if works(middle) else (good, middle)
    return int(good) if good == int(good) else good
