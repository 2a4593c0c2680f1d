"""A deck's page: its progress, then its result."""

import secrets

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from generator.i18n import translated
from generator.options import DeckSpec
from webapp.common.owners import own_job, presented_token
from webapp.common.progress import STAGE_LABELS
from webapp.common.service import feature_blueprint, service
from webapp.decks.editing import new_version, own_finished_job
from webapp.decks.reprints import make_reprint, reprint_page
from webapp.decks.result import about_deck, result_page
from worker.store.data_dir import new_id
from worker.store.finished_deck import design_of
from worker.store.jobs import Job, Origin, State
from worker.store.sharing import error_of

blueprint = feature_blueprint("decks")


@blueprint.get("/decks/<deck_id>")
def deck(deck_id: str) -> ResponseReturnValue:
    job = service().job(deck_id)
    state = job.state()
    owner = job.is_owner(presented_token())
    if owner and (kept := service().decks.get(job.family)):
        kept.mark_used()
    context = {"job": job, "state": state, "owner": owner}
    if state.state == "done":
        # The card waits in the query, because a page with an anchor does not refresh itself.
        if card := request.args.get("card"):
            anchor = f"card-{card}" if card.isdecimal() else None
            return redirect(url_for(".part_of_deck", deck_id=job.id, name="cards", _anchor=anchor))
        page = result_page(job)
    elif state.state == "failed":
        page = render_template("decks/failed.html", error=error_of(job, owner), **context)
    else:
        page = progress_page(job, state)
    return Response(page, headers={"Cache-Control": "no-store"})


def progress_page(job: Job, state: State) -> str:
    """It loads its own address again when the build ends."""
    notice = service().waiting_notice(job, state)
    return render_template(
        "decks/progress.html",
        stages=translated(STAGE_LABELS),
        notice=notice,
        place=service().place_of(job, state),
        owner=job.is_owner(presented_token()),
        job=job,
        state=state,
    )


@blueprint.get("/decks/<deck_id>/<any(cards, checks):name>")
def part_of_deck(deck_id: str, name: str) -> ResponseReturnValue:
    job = service().job(deck_id)
    if job.state().state != "done":
        return redirect(url_for(".deck", deck_id=job.id))
    page = render_template(f"decks/{name}.html", **about_deck(job))
    return Response(page, headers={"Cache-Control": "no-store"})


@blueprint.route("/decks/<deck_id>/reprint", methods=["GET", "POST"])
def reprint(deck_id: str) -> ResponseReturnValue:
    if (job := own_job(deck_id)).state().state != "done":
        return redirect(url_for(".deck", deck_id=job.id), 303)
    return make_reprint(job) if request.method == "POST" else reprint_page(job)


@blueprint.post("/decks/<deck_id>/again")
def lay_out_again(deck_id: str) -> ResponseReturnValue:
    """One card, or with none named the whole deck."""
    job = own_finished_job(deck_id)
    if not (card := request.form.get("card")):
        return new_version(job, {"seed": secrets.randbelow(10**6), "redo": None}, "all")
    redo = ",".join(filter(None, [design_of(job).spec.redo, card]))
    return new_version(job, {"redo": redo}, card)


@blueprint.post("/decks/<deck_id>/next")
def next_part(deck_id: str) -> ResponseReturnValue:
    job = own_job(deck_id)
    changes = {"part": job.spec.part + 1, "redo": None, "moves": None, "only_cards": None}
    spec = DeckSpec.model_validate(job.request["options"] | changes)
    new = service().submit(spec, job.uploads, presented_token(), Origin(deck_id=new_id()))
    return redirect(url_for(".deck", deck_id=new.id), 303)
