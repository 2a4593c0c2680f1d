"""Short ways to write pieces of an OpenAPI document."""

from typing import Any

Json = dict[str, Any]

TEXT: Json = {"type": "string"}
WHOLE: Json = {"type": "integer"}


def ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def record(optional: Json | None = None, **required: Json) -> Json:
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


def list_of(items: Json) -> Json:
    return {"type": "array", "items": items}


def answer(description: str, schema: Json, media: str = "application/json") -> Json:
    return {"description": description, "content": {media: {"schema": schema}}}


def problems(descriptions: dict[int, str]) -> Json:
    return {
        str(status): answer(description, ref("Problem"), "application/problem+json")
        for status, description in descriptions.items()
    }


def in_path(name: str, description: str, schema: Json = TEXT) -> Json:
    return {
        "name": name,
        "in": "path",
        "description": description,
        "required": True,
        "schema": schema,
    }
