"""The form, from the options' definitions: showing it with everything in place, and reading it."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from flask import render_template

from generator.i18n import base_language, language, trc, trn
from generator.options import (
    CARD_PRESETS,
    ORDERS,
    DeckSpec,
    InputProblem,
    Option,
    deck_size,
    options,
    without_blanks,
)
from generator.service_api import Pack, packs
from webapp.common.assets import pack_galleries
from webapp.common.fields import SIZE_OPTIONS, as_text
from webapp.common.i18n import local_paper
from webapp.common.service import service
from worker.store.uploads import Upload

_NO_OPTIONS = "before", "draft", "also_uploaded"


def show_form(
    given: Mapping[str, Any],
    uploads: Sequence[Upload] = (),
    problems: Sequence[InputProblem] = (),
    notice: str = "",
) -> str:
    values = {name: as_text(value) for name, value in given.items()}
    if values.get("preset") == "classic":
        del values["preset"]
    values = _suggested_by(values.get("preset", "")) | values
    return render_template(
        "studio/form.html",
        options=options(),
        field_name=field_name,
        suggestions={name: each.suggests for name, each in CARD_PRESETS.items() if each.suggests},
        shown_in=_shown_in,
        choices_of=_choices_of,
        default_of=_default_of,
        is_changed=lambda option: values.get(option.name, "") not in ("", _default_of(option)),
        values=values,
        filled=bool(given or uploads),
        uploads=uploads,
        problems=problems,
        notice=notice,
        packs=_packs_by_title(),
        galleries=pack_galleries(values.get("pack", "")),
    )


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
    asked = cleared | without_blanks(given)
    if not values.get("draft"):  # No script has set the fields to what the preset suggests.
        suggested = _suggested_by(values.get("preset", ""))
        asked |= {k: v for k, v in suggested.items() if asked.get(k) == options()[k].default}
    return DeckSpec.model_validate(asked)


def _suggested_by(preset: str) -> dict[str, str]:
    """For the fields that cannot be left empty."""
    suggests = CARD_PRESETS[preset].suggests if preset in CARD_PRESETS else {}
    return {name: as_text(value) for name, value in suggests.items() if name not in SIZE_OPTIONS}


def _shown_in(step: str, main: bool) -> list[Option]:
    ranked = [
        (option.form.rank, option)
        for option in options().values()
        if option.form and (option.form.step, option.form.main) == (step, main)
    ]
    return [option for _, option in sorted(ranked, key=lambda pair: pair[0])]


def _default_of(option: Option) -> str:
    if option.name == "paper":
        return local_paper()
    if option.name == "language":
        return language()
    return "" if option.name in SIZE_OPTIONS else as_text(option.default)


def _choices_of(option: Option) -> dict[str, str]:
    """Values with their labels. Those of two options depend on the installation."""
    if option.name == "fill_from":
        return {pack.id: pack.label for pack in _packs_by_title()}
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
