"""Deleting a deck from its pages."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.common.owners import own_job, owner
from webapp.common.service import NOT_YOURS, service
from webapp.decks.summaries import summary_of

blueprint = Blueprint("decks_deleting", __name__)


@blueprint.route("/decks/<deck_id>/delete", methods=["GET", "POST"])
def delete_deck(deck_id: str) -> ResponseReturnValue:
    """By the id of the deck, or of any of its versions."""
    if deck_id in service().jobs.finish_erasing():  # The last try was cut off.
        return render_template("decks/deleted.html", erased=deck_id, is_all=True)
    family, its_owner = deck_id, owner()
    if service().jobs.get(deck_id):
        job = own_job(deck_id)
        family, its_owner = job.family, job.maker
    if not (deck := summary_of(family, its_owner)) and not service().jobs.get(deck_id):
        if service().decks.get(deck_id) and not service().decks.owned(deck_id, its_owner):
            abort(403, NOT_YOURS)
        return redirect(url_for(".deleted"), 303)
    if request.method != "POST":
        done = (job for job in service().versions(family, its_owner) if job.state().state == "done")
        titles = [*dict.fromkeys(job.spec.title or "" for job in done)]
        return render_template("decks/deleting.html", deck=deck, titles=[*filter(None, titles)])
    service().delete(deletion := service().plan_deletion(family, its_owner), deck_id)
    sharing = [each for each in map(summary_of, sorted(deletion.sharing)) if each]
    return render_template(
        "decks/deleted.html", erased=family, sharing=sharing, is_all=not deletion.sharing
    )


@blueprint.get("/deleted")
def deleted() -> str:
    """What a reload shows. It knows of no deck, so it cannot say what was erased."""
    return render_template("decks/deleted.html", erased="")
