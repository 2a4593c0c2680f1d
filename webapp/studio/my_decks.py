"""My decks: all that a browser has made or begun, and the private link that shares one."""

import hmac

from flask import Blueprint, Response, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from generator.i18n import tr
from webapp.common.owners import (
    browser_token,
    own_deck_if_kept,
    owner,
    with_owner_cookie,
)
from webapp.common.service import NO_SUCH_DECK, service
from webapp.decks.summaries import DeckSummary, own_decks, summary_of
from worker.store.data_dir import new_id
from worker.store.jobs import token_digest

blueprint = Blueprint("studio_my_decks", __name__, url_prefix="/my-decks")


@blueprint.get("")
def my_decks() -> Response:
    page = render_template("studio/my_decks.html", decks=own_decks(), page_of=page_of)
    return Response(page, headers={"Cache-Control": "no-store"})


def page_of(deck: DeckSummary) -> str:
    """Where its owner left off."""
    if deck.has_changes or not deck.last:
        return url_for("studio.form", deck=deck.id)
    return url_for("decks.deck", deck_id=deck.last.id)


@blueprint.get("/<deck_id>/picture.svg")
def picture(deck_id: str) -> Response:
    deck = own_deck_if_kept(deck_id) or abort(404, NO_SUCH_DECK)
    response = send_file(deck.picture, "image/svg+xml")
    response.headers["Cache-Control"] = "private, no-cache"
    return response


@blueprint.post("/<deck_id>/copy")
def copy(deck_id: str) -> ResponseReturnValue:
    """The copy is a deck of its own from the start."""
    shown, deck = summary_of(deck_id) or abort(404, NO_SUCH_DECK), own_deck_if_kept(deck_id)
    if deck and shown.has_draft:
        service().require_disk(0)
        new = service().claim(new_id(), browser_token())
        deck.copy_to(new)
        if not (version := shown.made) or shown.has_changes:
            return redirect(url_for("studio.form", deck=new.id), 303)
        return redirect(url_for("studio.edit_deck", deck_id=version.id, deck=new.id), 303)
    version = shown.made or shown.last or abort(404, NO_SUCH_DECK)
    return redirect(url_for("studio.edit_deck", deck_id=version.id, deck=new_id()), 303)


@blueprint.route("/<deck_id>/join/<key>", methods=["GET", "POST"])
def join(deck_id: str, key: str) -> ResponseReturnValue:
    """It takes a press, since messengers fetch the links that are sent through them."""
    deck = service().decks.get(deck_id)
    if not (deck and hmac.compare_digest(deck.record().key.encode(), key.encode())):
        abort(404, tr("This link leads to no deck. It may have been deleted."))
    studio = redirect(url_for("studio.form", deck=deck_id), 303)
    if service().decks.has_owner(deck_id, owner()):
        return studio
    if request.method == "GET":
        return render_template("studio/join.html")
    service().decks.add_owner(deck_id, token_digest(token := browser_token()))
    return with_owner_cookie(studio, token)
