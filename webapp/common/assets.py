"""The pictures and fonts that any page may show."""

from flask import Blueprint, Response, abort, send_file, url_for

import fonts
from generator.i18n import tr
from generator.service_api import (
    ListedSymbol,
    Pack,
    art_svg,
    is_own_picture,
    pack_symbol_svg,
    packs,
)
from webapp.common.sandbox_calls import sandboxed
from worker.sandbox import upload_tasks
from worker.sandbox.pool import PICTURES

blueprint = Blueprint("assets", __name__)

_A_DAY = 24 * 60 * 60
_OWN_CACHING = "private, max-age=300"  # Its file may be changed at any time.
_PACKS_IN_FRONT = 12


def svg_response(document: str, caching: str = "private, no-cache") -> Response:
    response = Response(document, mimetype="image/svg+xml")
    response.headers["Cache-Control"] = caching
    return response


@blueprint.get("/packs/<pack_id>/<int:index>.svg")
def pack_symbol(pack_id: str, index: int) -> Response:
    if pack_id not in packs() or index >= packs()[pack_id].size:
        abort(404, tr("There is no such symbol."))
    if is_own_picture(code := packs()[pack_id].entries[index].code):
        return svg_response(own_picture_svg(code), _OWN_CACHING)
    return svg_response(pack_symbol_svg(packs()[pack_id], index), f"public, max-age={_A_DAY}")


@blueprint.get("/art/<style>/<code>.svg")
def art(style: str, code: str) -> Response:
    if is_own_picture(f"{style}/{code}"):
        return svg_response(own_picture_svg(f"{style}/{code}"), _OWN_CACHING)
    document = art_svg(f"{style}/{code}") or abort(404, tr("There is no such picture."))
    return svg_response(document, f"public, max-age={_A_DAY}")


@blueprint.get("/display-font.ttf")
def display_font() -> Response:
    return send_file(fonts.FOLDER / fonts.DISPLAY[0], "font/ttf", max_age=_A_DAY)


def own_picture_svg(art_id: str) -> str:
    return sandboxed(PICTURES, upload_tasks.own_art_svg, art_id)


def pack_galleries(chosen: str = "", most: int = _PACKS_IN_FRONT) -> tuple[list[Pack], list[Pack]]:
    """The packs that a page shows at once, and those that it folds away.

    People's own are all in front. A chosen one takes the last place there.
    """
    known = packs()
    first = [id for id, pack in known.items() if not pack.file][:most]
    front = [id for id, pack in known.items() if pack.file or id in first]
    if chosen in known and chosen not in front:
        front[-1] = chosen
    return [known[id] for id in front], [pack for id, pack in known.items() if id not in front]


def picture_url(listed: ListedSymbol) -> str:
    if listed.art:
        style, _, code = listed.art.partition("/")
        return url_for("assets.art", style=style, code=code)
    return url_for("assets.pack_symbol", pack_id=listed.pack, index=listed.place)
