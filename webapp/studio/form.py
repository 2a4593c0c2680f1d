"""The form, from the options' definitions: showing it with everything in place, and reading it."""

import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from flask import render_template

from generator.i18n import base_language, language, trc, trn
from generator.options import (
    CARD_PRESETS,
    ORDERS,
    SHOPS,
    DeckSpec,
    InputError,
    InputProblem,
    Option,
    deck_size,
    describe_shop_size,
    largest_order,
    options,
    without_blanks,
)
from generator.service_api import Pack, packs
from webapp.common.assets import pack_galleries
from webapp.common.fields import SIZE_OPTIONS, as_text
from webapp.common.i18n import local_paper
from webapp.common.service import service
from webapp.decks.summaries import DeckSummary
from worker.store.uploads import Upload

_NO_OPTIONS = "before", "deck", "agreed"
_HIDDEN_FIELDS = "fill_from", "card_list", "moves"
_EDITIONS_IN_FRONT = 6
_USUAL_EDITION = options()["pack"].default
# What a word list starts from. The second part gives way to any choice of size, shop or machine.
_FOR_A_CLASS = {"letters": {"font": "school"}, "cards": {"preset": "square", "share_cuts": "true"}}


def show_form(
    given: Mapping[str, Any],
    uploads: Sequence[Upload] = (),
    problems: Sequence[InputProblem] = (),
    notice: str = "",
    doubts: Sequence[str] = (),
    unfinished: DeckSummary | None = None,
) -> str:
    values = {name: as_text(value) for name, value in given.items()}
    if values.get("preset") == "classic":
        del values["preset"]
    suggestions = {name: _suggested_by(name) for name in CARD_PRESETS if _suggested_by(name)}
    for_scripts = {
        "given": values,
        "uploads": [{"id": each.id, "name": each.name} for each in uploads],
        "fields": {name: _about(each) for name, each in options().items() if _has_a_field(each)},
        "suggestions": suggestions,
        "shapes": {name: each.options.get("shape", "") for name, each in CARD_PRESETS.items()},
        "widths": {name: str(each.suggests.get("size_mm")) for name, each in CARD_PRESETS.items()},
        "forAClass": _FOR_A_CLASS,
        "presetsSold": {shop: _presets_sold(shop) for shop in SHOPS},
        "shopSizes": {value: size for shop in _shop_sizes().values() for value, size, _ in shop},
    }
    values = suggestions.get(values.get("preset", ""), {}) | values
    return render_template(
        "studio/form.html",
        options=options(),
        field_name=field_name,
        for_scripts=for_scripts,
        shown_in=_shown_in,
        choices_of=_choices_of,
        shop_sizes=_shop_sizes(),
        default_of=_default_of,
        is_changed=lambda option: values.get(option.name, "") not in ("", _default_of(option)),
        values=values,
        uploads=uploads,
        problems=problems,
        notice=notice,
        doubts=doubts,
        unfinished=unfinished,
        packs=_packs_by_title(),
        galleries=pack_galleries(values.get("pack", ""), _EDITIONS_IN_FRONT),
    )


def _has_a_field(option: Option) -> bool:
    return bool(option.form) or option.name in _HIDDEN_FIELDS


def _about(option: Option) -> dict[str, object]:
    return {
        "usual": _default_of(option),
        "isSwitch": option.kind == "boolean",
        "effect": option.effect.name.lower(),
        "when": option.form.when if option.form else "",
    }


def as_studio_values(
    given: Mapping[str, Any], has_files: bool = False, order: int | None = None
) -> dict[str, Any]:
    """A link's or a deck's options, so that the studio makes the same deck of them.

    In the studio, `fill_from` is the edition that is chosen, whatever else there is.
    `order` is that of a deck which has left some of its symbols out.
    """
    values = dict(given)
    has_own = has_files or any(values.get(name) for name in ("symbols", "entries", "words"))
    edition = values.get("fill_from") if has_own else values.get("fill_from") or values.get("pack")
    values |= {"pack": edition or _USUAL_EDITION, "fill_from": edition}
    sizing = "order", "per_card", "use_all", "card_list"
    if has_own and not any(as_text(values.get(name)) for name in sizing):
        values["order"] = order if has_files or order is not None else _order_of_link(values)
    return {name: value for name, value in values.items() if value is not None}


def _order_of_link(values: Mapping[str, Any]) -> int | None:
    """A link leaves spare symbols out, where the studio would make room for them."""
    with suppress(InputError):
        spec = DeckSpec.model_validate(without_blanks({k: as_text(v) for k, v in values.items()}))
        order = largest_order(len(spec.symbols), spec.usual_order)
        if spec.wants_a_plane and not (spec.fill_from or spec.has_words) and order is not None:
            return None if deck_size(order) == len(spec.symbols) else order
    return None


def field_name(option: str) -> str:
    """A field named "matches" would hide the form's method of that name from every script."""
    return "_matches" if option == "matches" else option


def read_form(values: Mapping[str, str]) -> DeckSpec:
    """An empty or unticked field means its default, even where a saved deck says otherwise."""
    cleared = {
        name: option.default
        for name, option in options().items()
        if name not in SIZE_OPTIONS and (name in values or option.kind == "boolean")
    }
    given = {name: value for name, value in values.items() if name not in _NO_OPTIONS}
    for sizes in _shop_sizes().values():
        given |= next((size for value, size, _ in sizes if value == given.get("preset")), {})
    asked = cleared | without_blanks(given)
    suggested = _suggested_by(values.get("preset", ""))
    asked |= {k: v for k, v in suggested.items() if asked.get(k) in _usual_values(k)}
    # A form cannot tell the usual edition from none.
    if "fill_from" in values and (values["fill_from"] or asked.get("pack") != _USUAL_EDITION):
        asked["fill_from"] = asked.get("pack")
    return DeckSpec.model_validate(asked)


def _usual_values(name: str) -> tuple[object, str]:
    return options()[name].default, as_text(options()[name].default)


@cache
def _presets_sold(shop: str) -> list[str]:
    return [name for name in CARD_PRESETS if not DeckSpec(preset=name, print_shop=shop).not_on_sale]


def _shop_sizes() -> dict[str, list[tuple[str, dict[str, str], str]]]:
    """By a shop's label, its entries in the list of sizes: a value, its options and its label."""
    return {
        shop.label: [
            (
                f"{name} {shape} {size.mm[0]}",
                {
                    "preset": "",
                    "print_shop": name,
                    "shape": shape,
                    "size_mm": as_text(float(size.mm[0])),
                    "height_mm": as_text(float(size.mm[1])) if shape == "rectangle" else "",
                },
                describe_shop_size(size, [shape]),
            )
            for size in shop.sizes
            for shape in size.shapes
        ]
        for name, shop in SHOPS.items()
    }


def _suggested_by(preset: str) -> dict[str, str]:
    """For the fields that cannot be left empty."""
    suggests = CARD_PRESETS[preset].suggests if preset in CARD_PRESETS else {}
    return {name: as_text(value) for name, value in suggests.items() if name not in SIZE_OPTIONS}


def _shown_in(step: str) -> list[Option]:
    ranked = [
        (option.form.rank, option)
        for option in options().values()
        if option.form and option.form.step == step
    ]
    return [option for _, option in sorted(ranked, key=lambda pair: pair[0])]


def _default_of(option: Option) -> str:
    if option.name == "paper":
        return local_paper()
    if option.name == "language":
        return language()
    return "" if option.name in SIZE_OPTIONS else as_text(option.default)


def _choices_of(option: Option) -> dict[str, str]:
    """Values with their labels. The orders depend on the installation."""
    if option.name == "order":
        most = service().settings.max_order
        return {str(order): _order_label(order) for order in ORDERS if order <= most}
    labels, form = option.choice_labels, option.form
    if option.name.endswith("language"):
        return dict(sorted(labels.items(), key=lambda pair: _alphabetically(pair[1])))
    # A choice that leaving the field empty stands for is not offered twice.
    blanks = [value for value, label in form.labels.items() if label == form.blank] if form else []
    return {value: label for value, label in labels.items() if value not in blanks}


def _packs_by_title() -> list[Pack]:
    return sorted(packs().values(), key=lambda pack: _alphabetically(pack.label))


def _order_label(order: int) -> str:
    names = {
        2: trc("size of deck", "Toddler"),
        3: trc("size of deck", "Starter"),
        4: trc("size of deck", "Easy"),
        5: trc("size of deck", "Junior"),
        7: trc("size of deck", "Classic"),
        8: trc("size of deck", "Tricky"),
    }
    other = trc("size of deck", "Giant") if order > 8 else trc("size of deck", "Tiny")
    # Translators: Such as "Classic: 57 cards of 8 (order 7)", where each card has 8 symbols.
    return trn(
        "{size}: {count} card of {symbols} (order {order})",
        "{size}: {count} cards of {symbols} (order {order})",
        deck_size(order),
        size=names.get(order, other),
        symbols=order + 1,
        order=order,
    )


def _alphabetically(name: str) -> bytes:
    """Accents do not count. GB 18030 has the common Chinese characters in the order of pinyin."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return plain.encode("gb18030" if base_language(language()) == "zh" else "utf-8")
