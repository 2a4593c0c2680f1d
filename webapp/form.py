"""The form: showing it with everything in place, and reading it back."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from flask import render_template, request

from generator.errors import Problem
from generator.options import options
from generator.plane.orders import ORDERS, deck_size
from generator.presets import CARD_PRESETS, SHOPS
from generator.spec import DeckSpec, without_blanks
from generator.symbols.catalogue import languages
from generator.symbols.editions import packs
from generator.wording import counted
from webapp.service import service
from worker.uploads import Upload

LETTER_COUNTRIES = [
    "US",
    "CA",
    "MX",
    "PH",
    "CL",
    "CO",
    "VE",
    "CR",
    "GT",
    "DO",
    "PR",
    "SV",
    "NI",
    "PA",
]
_ORDER_NAMES = {2: "Toddler", 3: "Starter", 4: "Easy", 5: "Junior", 7: "Classic", 8: "Tricky"}
_SIZE_OPTIONS = "shape", "size_mm", "height_mm"
_LABELS = {
    "preset": {name: preset.label for name, preset in CARD_PRESETS.items() if name != "classic"},
    "print_shop": {name: shop.label for name, shop in SHOPS.items()},
    "names_language": languages(),
    "shape": {"circle": "Round"},
    "backs": {"none": "No backs", "duplex": "Two-sided printing", "fold": "Fold and glue"},
    "rotation": {"upright": "Not at all", "tilted": "A little", "any": "All the way round"},
    "size_variation": {
        "none": "Not at all",
        "mild": "A little",
        "lively": "A lot",
        "wild": "Wildly",
    },
    "treatment": {
        "auto": "Whatever suits each",
        "cutout": "Cut all out",
        "round": "All round stickers",
        "rectangle": "All rectangles",
    },
    "faces": {"mixed": "Both, in turn", "first": "Only the first", "second": "Only the second"},
    "header": {"auto": "Work it out"},
    "cut_marks": {
        "outline": "Light outline",
        "dashed": "Dashed outline",
        "crop": "Crop marks",
        "guillotine": "Guillotine lines",
        "none": "None, for a punch",
    },
}


def show_form(
    given: Mapping[str, Any],
    uploads: Sequence[Upload] = (),
    problems: Sequence[Problem] = (),
    notice: str = "",
) -> str:
    values = {name: _as_text(value) for name, value in given.items()}
    if values.get("preset") == "classic":
        del values["preset"]
    orders = {
        str(order): f"{_ORDER_NAMES.get(order, 'Giant' if order > 8 else 'Tiny')}: "
        f"{counted(deck_size(order), 'card')} of {order + 1} (order {order})"
        for order in ORDERS
        if order <= service().settings.max_order
    }
    titles = {pack.id: pack.title for pack in packs().values()}
    return render_template(
        "form.html",
        options=options(),
        labels=_LABELS | {"order": orders, "fill_from": titles},
        defaults={"paper": _local_paper(), **dict.fromkeys(_SIZE_OPTIONS, "")},
        values=values,
        filled=bool(given or uploads),
        uploads=uploads,
        problems=problems,
        notice=notice,
        packs=packs().values(),
        letter_countries=LETTER_COUNTRIES,
    )


def as_form_values(stored: Mapping[str, Any]) -> dict[str, Any]:
    """A deck's options, less those that its preset or the defaults stand for."""
    named = stored.get("preset") or stored.get("print_shop")
    return {
        name: value
        for name, value in stored.items()
        if name not in _SIZE_OPTIONS or not (named or value == options()[name].default)
    }


def read_form(values: Mapping[str, str]) -> DeckSpec:
    """An empty or unticked field means its default, even where a saved deck says otherwise."""
    cleared = {
        name: option.default
        for name, option in options().items()
        if name not in _SIZE_OPTIONS and (name in values or option.kind == "boolean")
    }
    return DeckSpec.model_validate(cleared | without_blanks(values))


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, dict | list | bool):
        return json.dumps(value, ensure_ascii=False) if value else ""
    return "" if value is None else str(value)


def _local_paper() -> str:
    country = (request.accept_languages.best or "").replace("_", "-").rpartition("-")[2]
    return "letter" if country in LETTER_COUNTRIES else "a4"
