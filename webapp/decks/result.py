"""What the pages of a finished deck show."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any
from urllib.parse import urlencode, urlsplit

from flask import render_template, request, url_for

from generator.options import DeckSpec
from generator.service_api import (
    NAMING_OPTIONS,
    OUTPUTS,
    Method,
    Output,
    method_of,
    shared_design,
    shared_report,
)
from webapp.common.fields import as_link_values
from webapp.common.owners import own_job_if_kept, presented_token
from worker.store.finished_deck import design_of, options_as_built, report_of
from worker.store.job_inputs import has_saved_deck
from worker.store.jobs import Job

_FOR_PROGRAMMERS = "report.pdf", "cards-svg.zip", "deck.json", "report.json"
_THIS_COMPUTER = "localhost", "127.0.0.1", "::1"
# The steps and the warnings share the room that a phone's page has for text.
_MOST_LETTERS, _MOST_FOR_WARNINGS = 1350, 700
_LETTERS_FOR_PICTURES = 80  # A warning's row of symbols is as high as this much text.


def about_deck(job: Job) -> dict[str, Any]:
    """For each of its pages, as the sender may see it."""
    owner, design = job.is_owner(presented_token()), design_of(job)
    report = report_of(job) if owner else shared_report(report_of(job))
    return {
        "job": job,
        "owner": owner,
        "report": report,
        "printing": design.print_options,
        "method": method_of(design, report.figures["pages"]),
        "before": _version_before(job),
    }


def result_page(job: Job) -> str:
    about = about_deck(job)
    owner, method = about["owner"], about["method"]
    # The link repeats these options, and the saved deck has only those that others may see.
    asked, saved = job.spec, shared_design(design_of(job)).spec
    may_link = owner or all(getattr(asked, n) == getattr(saved, n) for n in NAMING_OPTIONS)
    downloads, other_files = _files(job, method)
    warnings = about["report"].with_status("warn")
    sizes = [len(each.message) + _LETTERS_FOR_PICTURES * bool(each.ids) for each in warnings]
    return render_template(
        "decks/result.html",
        link=_permanent_link(job) if may_link else None,
        is_local=urlsplit(request.host_url).hostname in _THIS_COMPUTER,
        has_the_series=owner and not has_saved_deck(job.uploads),
        downloads=downloads,
        other_files=other_files,
        warnings=warnings,
        unfolded=_how_many_fit(sizes, method),
        whole=whole_deck_of(job),
        **about,
    )


def _version_before(job: Job) -> Job | None:
    """A copy starts from a version of another deck, which is not its own."""
    before = own_job_if_kept(job.request.get("before") or "")
    is_own = before and before.family == job.family and before.state().state == "done"
    return before if is_own else None


def whole_deck_of(job: Job) -> Job | None:
    """Itself, or the version that this reprint's cards were taken from, while that is kept."""
    design = design_of(job)
    version: Job | None = job
    while version and design_of(version).print_options.only_cards:
        version = _version_before(version)
    if not version or version is job:
        return version
    whole = design_of(version).with_print_options(only_cards=design.print_options.only_cards)
    return version if (whole.cards, whole.options) == (design.cards, design.options) else None


def _files(job: Job, method: Method) -> tuple[list[Output], list[Output]]:
    """Those that making the game needs, and the rest. The main one has a button of its own."""
    names = sorted(set(job.state().files) - {method.file}, key=lambda n: (OUTPUTS[n].rank, n))
    folded = {*_FOR_PROGRAMMERS, *method.spare}
    if design_of(job).print_options.only_cards:
        folded |= {"extras.pdf", "deck.onematch"}
    return (
        [OUTPUTS[name] for name in names if name not in folded],
        [OUTPUTS[name] for name in names if name in folded],
    )


def _how_many_fit(warnings_letters: Sequence[int], method: Method) -> int:
    room = min(_MOST_FOR_WARNINGS, _MOST_LETTERS - sum(len(step.in_full) for step in method.steps))
    return sum(letters <= room for letters in accumulate(warnings_letters))


def _permanent_link(job: Job) -> str | None:
    """An address that gives the very same cards, if the deck is nothing but its options."""
    spec, design = DeckSpec.model_validate(options_as_built(job)), design_of(job)
    if job.uploads or spec.has_words or not design.settled.follows_from_options:
        return None
    if asked := design.settled.asked_order:  # A link has no earlier deck to take places from.
        if len(spec.symbols) < len(asked) or spec.sequence or len(set(asked)) < len(asked):
            return None
        in_place = (spec.symbols[asked.index(symbol.name)] for symbol in design.symbols)
        spec = spec.model_copy(update={"symbols": (*in_place, *spec.symbols[len(asked) :])})
    return f"{url_for('studio.form', _external=True)}?{urlencode(as_link_values(spec))}"
