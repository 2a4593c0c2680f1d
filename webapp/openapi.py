"""The OpenAPI document. The options' part of it comes from DeckSpec."""

from functools import cache
from importlib.metadata import version

from generator.deck import FILE_NAMES
from generator.spec import DeckSpec
from webapp.openapi_parts import TEXT, WHOLE, Json, answer, in_path, list_of, problems, record, ref
from webapp.play.openapi import room_paths, room_schemas
from webapp.stages import STAGE_LABELS

TOKEN_HEADER = "X-Onematch-Token"
MEDIA_TYPES = {
    ".pdf": "application/pdf",
    ".json": "application/json",
    ".zip": "application/zip",
    ".onematch": "application/octet-stream",
}
_BINARY: Json = {"type": "string", "format": "binary"}
_DECK_ID = in_path("id", "The deck's id.")
_NO_DECK = {404: "There is no such deck."}


def _schemas() -> Json:
    options = DeckSpec.model_json_schema(ref_template="#/components/schemas/{model}")
    shared: Json = options.pop("$defs", {})
    options["description"] = "A deck's options. Every one may be left out."
    files = list_of(_BINARY) | {"description": "Pictures, word lists, or ZIPs of them."}
    return shared | {
        "Options": options,
        "OptionsAndFiles": options
        | {"properties": options["properties"] | {"files": files, "back_picture": _BINARY}},
        "Status": record(
            id=TEXT,
            state={"enum": ["queued", "running", "done", "failed"]},
            stage={"enum": [*filter(None, STAGE_LABELS), None]},
            progress={"type": "number", "minimum": 0, "maximum": 1},
            files={"type": "object", "additionalProperties": TEXT},
            page=TEXT,
            notice={"type": ["string", "null"], "description": "Why it is not moving."},
            error={"anyOf": [ref("Problem"), {"type": "null"}]},
            optional={"token": TEXT | {"description": "Given once, when the deck is made."}},
        ),
        "Pack": record(id=TEXT, title=TEXT, description=TEXT, symbols=WHOLE, max_order=WHOLE),
        "Check": record(
            valid={"type": "boolean"},
            complete={"type": "boolean"},
            order={"type": ["integer", "null"]},
            cards=WHOLE,
            symbols=WHOLE,
            problems=list_of(record(code=TEXT, cards={"type": "array"}, message=TEXT)),
            completion={"enum": ["unique", "open", "impossible", "undecided"]},
            missing_cards=list_of(list_of(TEXT)),
        ),
        "Problem": record(
            type=TEXT,
            title=TEXT,
            status=WHOLE,
            detail=TEXT,
            optional={"errors": list_of(record(field=TEXT, message=TEXT))},
        ),
    }


def _create_deck() -> Json:
    headers = {
        "Location": {"description": "The address of the deck's status.", "schema": TEXT},
        TOKEN_HEADER: {"description": "The owner's token.", "schema": TEXT},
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
                "application/json": {"schema": ref("Options")},
                "multipart/form-data": {"schema": ref("OptionsAndFiles")},
            }
        },
        "responses": {
            "200": answer("The finished PDF.", _BINARY, "application/pdf") | {"headers": headers},
            "202": answer("The deck's status and token.", ref("Status")) | {"headers": headers},
        }
        | problems(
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
                "responses": {"200": answer("Its status.", ref("Status"))} | problems(_NO_DECK),
            },
            "delete": {
                "operationId": "deleteDeck",
                "summary": "Cancel a deck, and erase its uploads and files",
                "description": "Needs the owner's token as “Authorization: Bearer TOKEN”.",
                "parameters": [_DECK_ID],
                "security": [{"bearer": []}],
                "responses": {"204": {"description": "It is erased."}}
                | problems({401: "There is no token.", 403: "The token is wrong."} | _NO_DECK),
            },
        },
        "/decks/{id}/{file}": {
            "get": {
                "operationId": "getFile",
                "summary": "Download one of a deck's files",
                "parameters": [
                    _DECK_ID,
                    in_path("file", ", ".join(FILE_NAMES), {"enum": list(FILE_NAMES)}),
                ],
                "responses": {"200": {"description": "The file.", "content": any_file}}
                | problems({404: "There is no such deck or file.", 409: "It is not ready yet."}),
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
                        "text/plain": {"schema": TEXT},
                        "multipart/form-data": {"schema": record(file=_BINARY)},
                    },
                },
                "responses": {"200": answer("What was found, faults included.", ref("Check"))}
                | problems(
                    {413: "It is too large.", 422: "It is no deck.", 429: "The service is busy."}
                ),
            }
        },
        "/packs": {
            "get": {
                "operationId": "listPacks",
                "summary": "List the editions",
                "responses": {"200": answer("The packs.", record(packs=list_of(ref("Pack"))))},
            }
        },
        "/openapi.json": {
            "get": {
                "operationId": "getOpenApi",
                "summary": "Get this description as OpenAPI",
                "responses": {"200": answer("The document.", {"type": "object"})},
            }
        },
    }


@cache
def openapi_document() -> Json:
    return {
        "openapi": "3.1.0",
        "info": {"title": "Onematch", "version": version("onematch")},
        "servers": [{"url": "/api/v1"}],
        "paths": _paths() | room_paths(),
        "components": {
            "schemas": _schemas() | room_schemas(),
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
        },
    }
