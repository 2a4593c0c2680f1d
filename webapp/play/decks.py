"""The decks that are played: their art, quick games, and a deck of the missed symbols."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from generator.i18n import language, tr, trc
from generator.options import ORDERS, DeckSpec, InputError, deck_size
from generator.service_api import placement_json
from webapp.common.owners import new_token, own_job_if_kept
from webapp.common.sandbox_calls import made_once
from webapp.common.service import Service, service
from webapp.play.view import Layouts, Placed
from worker.sandbox import file_tasks
from worker.sandbox.pool import FILES
from worker.store.finished_deck import design_of
from worker.store.jobs import Job, Origin

LEVELS = 3, 5, 7  # orders
_SMALLEST_ORDER = 2
_WHOLE_DECK = {"cards": None, "only_cards": None, "redo": None, "copies": 1}


def layouts_of(job: Job) -> Layouts:
    return _layouts(job.folder)


@lru_cache(maxsize=64)
def _layouts(folder: Path) -> Layouts:
    cards = design_of(Job(folder)).cards
    return [{each.symbol: Placed(**placement_json(each)) for each in card} for card in cards]


def art_file(job: Job) -> Path:
    """Every face at once, so that no player waits for a picture in mid-game."""
    return made_once(job.file(file_tasks.game_art_name()), FILES, file_tasks.game_art, job.id)


def level_names() -> dict[int, str]:
    names = trc("difficulty", "Easy"), trc("difficulty", "Medium"), trc("difficulty", "Standard")
    return dict(zip(LEVELS, names, strict=True))


class QuickDecks:
    """Decks for quick games: built on first request, shared by everyone and owned by nobody."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._jobs: dict[tuple[str, int, str], Job] = {}

    def deck(self, pack: str, order: int) -> Job:
        """It can be printed too, so there is one for each language."""
        job = self._jobs.get(key := (pack, order, language()))
        if job is None or not self._will_last(job):
            spec = DeckSpec(pack=pack, order=order, language=language())
            job = self._jobs[key] = self._service.submit(spec, [], new_token())
        return job

    def _will_last(self, job: Job) -> bool:
        """An old deck would expire in mid-game, and take its rooms with it."""
        with suppress(FileNotFoundError):
            hours_old = (time.time() - job.request["created"]) / 3600
            is_fresh = hours_old < self._service.settings.keep_hours / 2
            return job.state().state != "failed" and bool(is_fresh)
        return False


def submit_revision_deck(job: Job, wanted: str, spares: str, token: str) -> Job:
    """A smaller deck of its symbols. Both lists are ids, with commas; spares fill a gap first."""
    count = len(design_of(job).symbols)
    options = _options(count, _ids(wanted, count), _ids(spares, count))
    own = own_job_if_kept(job.id)
    if not own:  # Its owner has chosen a language, and others have not.
        options["language"] = language()
    with job.file("deck.onematch").open("rb") as file:
        saved = service().uploads.add("deck.onematch", file)
    try:
        # As a version of its owner's deck, it is deleted with that.
        origin = Origin(own, is_extract=True)
        return service().submit(DeckSpec.model_validate(options), [saved], token, origin)
    finally:
        service().uploads.erase(saved.id)


def _ids(listed: str, count: int) -> list[int]:
    known = {str(id): id for id in range(count)}
    try:
        return [known[each] for each in listed.split(",") if each]
    except KeyError:
        raise InputError.about("symbols", tr("This deck has no such symbol.")) from None


def _options(count: int, wanted: Sequence[int], spares: Sequence[int]) -> dict[str, Any]:
    """The smallest whole deck that holds those wanted, or failing that the deck as it is."""
    sizes = (n for n in ORDERS if n >= _SMALLEST_ORDER and len({*wanted}) <= deck_size(n) <= count)
    if (order := next(sizes, None)) is None:
        return {"only_cards": None, "copies": 1}
    ranked = list(dict.fromkeys([*wanted, *spares, *range(count)]))
    omitted = {str(id + 1): {"omit": True} for id in ranked[deck_size(order) :]}
    return _WHOLE_DECK | {"order": order, "pictures": omitted}
