"""The API's description, for people and for programs."""

import json
from dataclasses import dataclass

from flask import Response, current_app, jsonify, render_template, request
from markupsafe import Markup, escape

from generator.i18n import tr
from generator.options import options
from generator.service_api import packs
from webapp.api_docs.openapi import PREFIX, openapi_document
from webapp.api_docs.service_limits import limits_of
from webapp.common.rest import API_TOKEN_HEADER, JSON, Answer, Json, Operation
from webapp.common.service import feature_blueprint, service
from webapp.decks.api import WARNINGS_HEADER

blueprint = feature_blueprint("api_docs")
_OPTIONS = "Options", "OptionsAndFiles"  # The page has a fuller list of its own.
_SAVE_OR_FAIL = "-o deck.tmp && mv deck.tmp deck.pdf || { cat deck.tmp; false; }"


def bodies_in(document: Json) -> dict[str, Json]:
    schemas = document["components"]["schemas"]
    return {name: schemas[name] for name in sorted(schemas) if name not in _OPTIONS}


def type_of(schema: Json) -> Markup:
    """In the manner of TypeScript, with a link to each body that it names."""
    if reference := schema.get("$ref"):
        name = reference.rpartition("/")[2]
        anchor = "options" if name in _OPTIONS else f"body-{name}"
        return Markup('<a href="#{}">{}</a>').format(anchor, name)
    if "enum" in schema:
        return escape(" | ".join(map(json.dumps, schema["enum"])))
    if "anyOf" in schema:
        return Markup(" | ").join(map(type_of, schema["anyOf"]))
    if "prefixItems" in schema:
        return Markup("[{}]").format(Markup(", ").join(map(type_of, schema["prefixItems"])))
    if "items" in schema:
        return Markup("[{}, …]").format(type_of(schema["items"]))
    if fields := schema.get("properties"):
        pairs = (Markup("{}: {}").format(name, type_of(each)) for name, each in fields.items())
        return Markup("{{{}}}").format(Markup(", ").join(pairs))
    if isinstance(values := schema.get("additionalProperties"), dict):
        return Markup("{{string: {}, …}}").format(type_of(values))
    return escape("file" if schema.get("format") == "binary" else schema.get("type", ""))


@dataclass(frozen=True)
class Example:
    title: str
    about: str
    lines: tuple[str, ...]


def examples(api: str, is_private: bool) -> list[Example]:
    """Shell commands that work as they are shown. A test runs them, in this order."""
    curl = "curl -sSL --fail-with-body"
    if is_private:
        curl += f' -H "{API_TOKEN_HEADER}: $SERVICE_TOKEN"'
    site = "/".join(api.split("/")[:3])
    pictures = " ".join(f"-F files=@{number}.svg" for number in range(1, 6))
    return [
        Example(
            tr("A PDF in one line"),
            tr("It waits for the deck and saves deck.pdf, or it prints what is wrong and fails."),
            (f"{curl} {api}/pdfs -d pack=animals {_SAVE_OR_FAIL}",),
        ),
        Example(
            tr("With your own pictures"),
            tr(
                "The first line fetches five pictures to stand in for yours. A whole deck takes "
                "three or seven, so a header warns that some are left over."
            ),
            (
                f"{curl} {api}/packs/animals | jq -r '.symbols[:5][].url' | "
                f"cat -n | while read n url; do {curl} {site}$url -o $n.svg; done",
                f"{curl} {api}/pdfs {pictures} -D headers.txt {_SAVE_OR_FAIL}",
                f"grep -i {WARNINGS_HEADER} headers.txt",
            ),
        ),
        Example(
            tr("With a word list"),
            tr("Send each picture, word list or ZIP as “files”, and each option as a field."),
            (
                r"printf '%s\n' cat dog hen fox owl pig bee > words.txt",
                f"{curl} {api}/pdfs -F files=@words.txt -F title=Farm {_SAVE_OR_FAIL}",
            ),
        ),
        Example(
            tr("Step by step"),
            tr("Queue a deck, see its status, and wait for one of its files."),
            (
                f"{curl} {api}/decks -d pack=food -d order=2 | tee made.json",
                "id=$(jq -r .id made.json)",
                f"{curl} {api}/decks/$id",
                f'{curl} "{api}/decks/$id/report.json?wait=true"',
            ),
        ),
        Example(
            tr("Open a room, and delete the deck"),
            tr("This goes on from the steps above. A player and a deck's owner each have a token."),
            (
                f"{curl} {api}/rooms -d deck=$id -d name=Host | tee seat.json",
                f"{curl} {api}/rooms/$(jq -r .code seat.json) {_bearer('seat.json')}",
                f"{curl} {api}/decks/$id -X DELETE {_bearer('made.json')}",
            ),
        ),
        Example(
            tr("Check a deck"),
            tr("These six cards lack a seventh, which the answer gives in “missing_cards”."),
            (
                r"printf '%s\n' 'ant, bee, cat' 'ant, dog, eel' 'ant, fox, gnu' "
                "'bee, dog, fox' 'bee, eel, gnu' 'cat, dog, gnu' > cards.txt",
                f"{curl} {api}/checks -F file=@cards.txt",
            ),
        ),
    ]


def _bearer(file: str) -> str:
    return f'-H "Authorization: Bearer $(jq -r .token {file})"'


def _document() -> Json:
    if "onematch-openapi" not in current_app.extensions:
        current_app.extensions["onematch-openapi"] = openapi_document(current_app)
    return dict(current_app.extensions["onematch-openapi"])


@blueprint.get("/docs")
def api_docs() -> str:
    api, is_private = _document(), bool(service().settings.api_token)
    return render_template(
        "api_docs/api.html",
        api=api,
        bodies=bodies_in(api),
        type_of=type_of,
        examples=examples(f"{request.url_root.rstrip('/')}{PREFIX}", is_private),
        token_header=API_TOKEN_HEADER if is_private else None,
        limits=limits_of(service()),
        packs=packs().values(),
        options=options().values(),
    )


@blueprint.get(f"{PREFIX}/openapi.json")
@Operation(
    "getOpenApi",
    "Get this description as OpenAPI",
    {200: Answer("The document.", {JSON: {"type": "object"}})},
)
def openapi() -> Response:
    return jsonify(_document())
