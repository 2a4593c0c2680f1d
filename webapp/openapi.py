"""The OpenAPI document. The options' part of it comes from DeckSpec."""

from functools import cache
from importlib.metadata import version
from typing import Any

from generator.deck import FILE_NAMES
from generator.spec import DeckSpec
from webapp.stages import STAGE_LABELS

Json = dict[str, Any]

TOKEN_HEADER = "X-Onematch-Token"
MEDIA_TYPES = {
    ".pdf": "application/pdf",
    ".json": "application/json",
    ".zip": "application/zip",
    ".onematch": "application/octet-stream",
}
_TEXT: Json = {"type": "string"}
_WHOLE: Json = {"type": "integer"}
_BINARY: Json = {"type": "string", "format": "binary"}


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _object(optional: Json | None = None, **required: Json) -> Json:
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


def _list(items: Json) -> Json:
    return {"type": "array", "items": items}


def _answer(description: str, schema: Json, media: str = "application/json") -> Json:
    return {"description": description, "content": {media: {"schema": schema}}}


def _problems(descriptions: dict[int, str]) -> Json:
    return {
        str(status): _answer(description, _ref("Problem"), "application/problem+json")
        for status, description in descriptions.items()
    }


def _in_path(name: str, description: str, schema: Json = _TEXT) -> Json:
    return {
        "name": name,
        "in": "path",
        "description": description,
        "required": True,
        "schema": schema,
    }


_DECK_ID = _in_path("id", "The deck's id.")
_NO_DECK = {404: "There is no such deck."}


def _schemas() -> Json:
    options = DeckSpec.model_json_schema(ref_template="#/components/schemas/{model}")
    shared: Json = options.pop("$defs", {})
    options["description"] = "A deck's options. Every one may be left out."
    files = _list(_BINARY) | {"description": "Pictures, word lists, or ZIPs of them."}
    return shared | {
        "Options": options,
        "OptionsAndFiles": options
        | {"properties": options["properties"] | {"files": files, "back_picture": _BINARY}},
        "Status": _object(
            id=_TEXT,
            state={"enum": ["queued", "running", "done", "failed"]},
            stage={"enum": [*filter(None, STAGE_LABELS), None]},
            progress={"type": "number", "minimum": 0, "maximum": 1},
            files={"type": "object", "additionalProperties": _TEXT},
            page=_TEXT,
            notice={"type": ["string", "null"], "description": "Why it is not moving."},
            error={"anyOf": [_ref("Problem"), {"type": "null"}]},
            optional={"token": _TEXT | {"description": "Given once, when the deck is made."}},
        ),
        "Pack": _object(id=_TEXT, title=_TEXT, description=_TEXT, symbols=_WHOLE, max_order=_WHOLE),
        "Check": _object(
            valid={"type": "boolean"},
            complete={"type": "boolean"},
            order={"type": ["integer", "null"]},
            cards=_WHOLE,
            symbols=_WHOLE,
            problems=_list(_object(code=_TEXT, cards={"type": "array"}, message=_TEXT)),
            completion={"enum": ["unique", "open", "impossible", "undecided"]},
            missing_cards=_list(_list(_TEXT)),
        ),
        "Problem": _object(
            type=_TEXT,
            title=_TEXT,
            status=_WHOLE,
            detail=_TEXT,
            optional={"errors": _list(_object(field=_TEXT, message=_TEXT))},
        ),
    }


def _create_deck() -> Json:
    headers = {
        "Location": {"description": "The address of the deck's status.", "schema": _TEXT},
        TOKEN_HEADER: {"description": "The owner's token.", "schema": _TEXT},
    }
    return {
        "operationId": "createDeck",
        "summary": "Make a deck",
        "description": (
            "Send options as JSON, or as a multipart form with your files in “files”. With "
            "“Accept: application/pdf” the call waits, for up to a minute, and answers the PDF."
        ),
        "requestBody": {
            "content": {
                "application/json": {"schema": _ref("Options")},
                "multipart/form-data": {"schema": _ref("OptionsAndFiles")},
            }
        },
        "responses": {
            "200": _answer("The finished PDF.", _BINARY, "application/pdf") | {"headers": headers},
            "202": _answer("The deck's status and token.", _ref("Status")) | {"headers": headers},
        }
        | _problems(
            {
                413: "The request is too large.",
                415: "The body is neither JSON nor a form.",
                422: "An option or a file is wrong; the detail says which, and what to do.",
                429: "Too many requests from your address, or too many decks waiting.",
                507: "The service is out of disk space.",
                503: "The queue is not answering.",
            }
        ),
    }


def _paths() -> Json:
    any_file: Json = {media: {} for media in MEDIA_TYPES.values()}
    return {
        "/decks": {"post": _create_deck()},
        "/decks/{id}": {
            "get": {
                "operationId": "getDeck",
                "summary": "See how far a deck is",
                "parameters": [_DECK_ID],
                "responses": {"200": _answer("Its status.", _ref("Status"))} | _problems(_NO_DECK),
            },
            "delete": {
                "operationId": "deleteDeck",
                "summary": "Cancel a deck, and erase its uploads and files",
                "description": "Needs the owner's token as “Authorization: Bearer TOKEN”.",
                "parameters": [_DECK_ID],
                "security": [{"bearer": []}],
                "responses": {"204": {"description": "It is erased."}}
                | _problems({401: "There is no token.", 403: "The token is wrong."} | _NO_DECK),
            },
        },
        "/decks/{id}/{file}": {
            "get": {
                "operationId": "getFile",
                "summary": "Download one of a deck's files",
                "parameters": [
                    _DECK_ID,
                    _in_path("file", ", ".join(FILE_NAMES), {"enum": list(FILE_NAMES)}),
                ],
                "responses": {"200": {"description": "The file.", "content": any_file}}
                | _problems({404: "There is no such deck or file.", 409: "It is not ready yet."}),
            }
        },
        "/checks": {
            "post": {
                "operationId": "checkDeck",
                "summary": "Check any deck, and find its missing cards",
                "description": "Send a listing of its cards as the body, or as “file” in a form.",
                "requestBody": {
                    "required": True,
                    "content": {
                        "text/plain": {"schema": _TEXT},
                        "multipart/form-data": {"schema": _object(file=_BINARY)},
                    },
                },
                "responses": {"200": _answer("What was found, faults included.", _ref("Check"))}
                | _problems(
                    {413: "It is too large.", 422: "It is no deck.", 429: "The service is busy."}
                ),
            }
        },
        "/packs": {
            "get": {
                "operationId": "listPacks",
                "summary": "List the editions",
                "responses": {"200": _answer("The packs.", _object(packs=_list(_ref("Pack"))))},
            }
        },
        "/openapi.json": {
            "get": {
                "operationId": "getOpenApi",
                "summary": "Get this description as OpenAPI",
                "responses": {"200": _answer("The document.", {"type": "object"})},
            }
        },
    }


@cache
def openapi_document() -> Json:
    return {
        "openapi": "3.1.0",
        "info": {"title": "Onematch", "version": version("onematch")},
        "servers": [{"url": "/api/v1"}],
        "paths": _paths(),
        "components": {
            "schemas": _schemas(),
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
        },
    }
