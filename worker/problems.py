"""RFC 9457 problem documents, for a refused request and a failed job alike."""

from http import HTTPStatus
from typing import Any

from generator.errors import InputError


def problem(status: int, detail: str, **more: Any) -> dict[str, Any]:
    title = HTTPStatus(status).phrase
    return {"type": "about:blank", "title": title, "status": status, "detail": detail, **more}


def input_problem(error: InputError) -> dict[str, Any]:
    errors = [{"field": each.field, "message": each.message} for each in error.problems]
    return problem(422, " ".join(map(str, error.problems)), errors=errors)
