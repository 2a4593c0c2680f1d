"""Fields: reading those that a REST call sends, and writing options for forms and links."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from flask import abort, request
from pydantic import BaseModel, ValidationError

from generator.i18n import closest_match, listed, tr
from generator.options import CARD_PRESETS, DeckSpec, InputError, advice, options, without_blanks

_Body = TypeVar("_Body", bound=BaseModel)

_LONGEST_FIELD_NAME = 40
SIZE_OPTIONS = "shape", "size_mm", "height_mm"  # left empty where a preset stands for them


def sent_body(model: type[_Body]) -> _Body:
    """The sent fields, checked by `model`. The first fault is refused in plain words."""
    given, known = sent_fields(), list(model.model_fields)
    if not isinstance(given, dict):
        message = tr("Send a JSON object with {fields}.", fields=listed(known))
        raise InputError.about("body", message)
    # A misspelt field comes first, as it explains the one that is missing.
    for name in (name[:_LONGEST_FIELD_NAME] for name in given if name not in known):
        message = tr(
            "There is no such field. Did you mean {guess}?", guess=closest_match(name, known)
        )
        raise InputError.about(name, message)
    try:
        return model.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError.about(str(fault["loc"][0]), advice(fault)) from None


def sent_fields() -> Any:
    """From the body and the query string alike."""
    pairs = list(request.args.items(multi=True))
    if request.mimetype != "multipart/form-data":
        body = request.get_data().removeprefix(b"\xef\xbb\xbf").strip()
        # curl -d sends JSON with a form's content type, unless it is told otherwise.
        if body and (request.is_json or body.startswith(b"{")):
            return _from_json(body, _single_values(pairs))
        if body and request.mimetype != "application/x-www-form-urlencoded":
            abort(415, tr("Send the fields as JSON, or as a multipart form with any files."))
    if request.form.get("files"):
        raise InputError.about(
            "files", tr("This is text, not a file. With curl: -F files=@photo.jpg")
        )
    pairs += (pair for pair in request.form.items(multi=True) if pair[0] != "files")
    return without_blanks(_single_values(pairs))


def _from_json(body: bytes, query: dict[str, str]) -> Any:
    try:
        given = json.loads(body)
    except (ValueError, RecursionError) as error:
        message = tr("It is not valid JSON ({reason}). Correct it.", reason=str(error))
        raise InputError.about("body", message) from None
    if isinstance(given, dict):
        if twice := query.keys() & given.keys():
            raise InputError.about(
                min(twice), tr("It is in the address and the body. Give it once.")
            )
        given |= query
    return given


def _single_values(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    values: dict[str, str] = {}
    for name, value in pairs:
        if values.setdefault(name, value) != value:
            raise InputError.about(
                name, tr("It is given twice, with different values. Give it once.")
            )
    return values


def as_form_values(stored: Mapping[str, Any]) -> dict[str, Any]:
    """A deck's options, less those that its preset or the defaults stand for."""
    preset = CARD_PRESETS.get(stored.get("preset") or "")
    usual = {name: options()[name].default for name in SIZE_OPTIONS}
    usual |= preset.suggests if preset else {}
    return {
        name: value
        for name, value in stored.items()
        if name not in SIZE_OPTIONS or not ((preset and preset.options) or value == usual[name])
    }


def as_link_values(spec: DeckSpec) -> dict[str, str]:
    """Left out, the paper and its language would be those of whoever opens the link."""
    always = {"pack", "paper", "language", *spec.suggested}
    chosen = spec.model_dump(mode="json", include=always) | spec.model_dump(
        mode="json", exclude_defaults=True
    )
    return {name: as_text(value) for name, value in as_form_values(chosen).items()}


def as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, dict | list | bool):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":")) if value else ""
    return "" if value is None else str(value)
