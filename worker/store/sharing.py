"""What others may see of a deck. Only its owner reads the names of what was left out of it."""

import json
from pathlib import Path

from generator.basics.storage import json_bytes
from generator.i18n import Message, sentences, tr, trn, using_language
from generator.options import mention_field
from generator.service_api import is_fit_to_share, shared_report, uses_an_own_pack
from worker.problems import FieldFault, Problem
from worker.store.finished_deck import design_of, report_of
from worker.store.jobs import Job


def is_personal(job: Job) -> bool:
    """Whether it shows anything that its maker brought or typed."""
    spec = job.spec
    is_typed = spec.has_words or spec.card_list or spec.title or spec.subtitle or spec.message
    return bool(job.uploads or is_typed or uses_an_own_pack(spec))


def needs_a_shared_copy(job: Job, name: str, is_owner: bool) -> bool:
    """Whether the file itself may name what this reader is not to see."""
    if name == "deck.onematch":  # Even its owner hands it on. Earlier releases stored names in it.
        return not is_fit_to_share(design_of(job))
    if name in ("report.json", "report.pdf") and not is_owner:
        report = report_of(job)
        return shared_report(report) != report
    return name == "deck.json" and not is_owner


def output_path(job: Job, name: str, is_shared: bool) -> Path:
    return job.file(f"shared-{name}" if is_shared else name)


def shared_report_json(job: Job) -> bytes:
    stored = json.loads(job.file("report.json").read_bytes())
    spec = design_of(job).spec if job.state().state == "done" else job.spec
    with using_language(spec.language):
        checks = shared_report(report_of(job)).checks
    return json_bytes(stored | {"checks": [check.to_json() for check in checks]})


def error_of(job: Job, is_owner: bool) -> Problem | None:
    """Why it failed. Others are told the faults that quote nothing, and how many more there are."""
    if not (stored := job.state().error):
        return None
    error = Problem(**stored)
    told = [each for each in error.errors if is_owner or _quotes_nothing(each.message)]
    if not (withheld := [each for each in error.errors if each not in told]):
        return error
    message = trn(
        "{count} fault names files or words, so only the deck’s owner can read it.",
        "{count} faults name files or words, so only the deck’s owner can read them.",
        len(withheld),
    )
    told.append(FieldFault(field=withheld[0].field, message=message))
    detail = (
        tr("{field}: {message}", field=mention_field(each.field), message=each.message)
        for each in told
    )
    return error.model_copy(update={"errors": told, "detail": sentences(*detail)})


def _quotes_nothing(message: str) -> bool:
    def is_plain(recipe: object) -> bool:
        match recipe:
            case {"code": _}:
                return True
            case {"values": dict(values)}:
                return all(map(is_plain, values.values()))
            case dict():
                return all(map(is_plain, recipe.values()))
            case list():
                return all(map(is_plain, recipe))
        return not isinstance(recipe, str)

    return isinstance(message, Message) and is_plain(message.recipe)
