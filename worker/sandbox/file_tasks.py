"""A finished deck's files on request, and its pictures for pages. Each is written to its folder."""

import base64
import gzip
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from generator import service_api
from generator.basics.storage import json_bytes, write_atomically, written_atomically
from generator.i18n import ENGLISH, language, tr, using_language
from generator.options import InputError, Move
from generator.service_api import OUTPUTS, Design, OutputSources
from worker.sandbox.upload_tasks import Workbench
from worker.store.finished_deck import report_of
from worker.store.jobs import Job
from worker.store.sharing import output_path

BATCH = 60  # A page asks for cards and symbols in a burst, so neighbours are made together.
_SCREEN_DPI = 160

Plane = tuple[Sequence[str], Sequence[Sequence[int]], Sequence[str | None]]


def _opened(bench: Workbench, deck_id: str) -> tuple[Job, Design]:
    if not (job := bench.jobs.get(deck_id)):
        raise InputError.about("id", tr("This deck has just been deleted. Make it again."))
    return job, _whole_design(job.file("deck.onematch"))


@lru_cache(maxsize=1)
def _whole_design(path: Path) -> Design:
    return service_api.load_design(path.read_bytes())


def output(bench: Workbench, deck_id: str, name: str, is_shared: bool = False) -> None:
    """A shared copy names nothing that was left out of the deck."""
    job, design = _opened(bench, deck_id)
    path = output_path(job, name, is_shared)
    with written_atomically(path) as file, using_language(design.spec.language):
        report = report_of(job)
        if is_shared:
            design, report = service_api.shared_design(design), service_api.shared_report(report)
        else:  # The saved deck may lack these.
            asked = job.spec
            named = {option: getattr(asked, option) for option in service_api.NAMING_OPTIONS}
            design = replace(design, spec=design.spec.model_copy(update=named))
        OUTPUTS[name].write(OutputSources(design, job.file("deck.pdf").read_bytes(), report), file)


def cards(bench: Workbench, deck_id: str, batch: int) -> None:
    job, design = _opened(bench, deck_id)
    for index in range(len(design.cards))[batch * BATCH :][:BATCH]:
        svg = service_api.card_svg(design, design.cards[index], _SCREEN_DPI)
        write_atomically(job.file(f"card-{index + 1}.svg"), svg.encode())


def symbols(bench: Workbench, deck_id: str, batch: int) -> None:
    job, design = _opened(bench, deck_id)
    for symbol in range(len(design.symbols))[batch * BATCH :][:BATCH]:
        svg = service_api.symbol_svg(design, symbol)
        write_atomically(job.file(f"symbol-{symbol}.svg"), svg.encode())


def page(bench: Workbench, deck_id: str, number: int) -> None:
    if job := bench.jobs.get(deck_id):
        jpeg = service_api.page_jpeg(job.file("deck.pdf").read_bytes(), number)
        write_atomically(job.file(f"page-{number}.jpg"), jpeg)


def back_and_box(bench: Workbench, deck_id: str) -> None:
    job, design = _opened(bench, deck_id)
    for name, webp in zip(("back", "box"), service_api.back_and_box(design), strict=True):
        write_atomically(job.file(f"{name}.webp"), webp)


def game_art_name() -> str:
    return f"play-art-4-{language()}.json.gz"  # Raise the number when its content changes.


def game_art(bench: Workbench, deck_id: str) -> None:
    job, design = _opened(bench, deck_id)
    with using_language(ENGLISH):  # A best time is kept under these, whatever its player reads.
        symbols = service_api.in_readers_language(design).symbols
    names = {"fixed_names": [[face.name for face in symbol.faces] for symbol in symbols]}
    art = json_bytes(service_api.game_art(service_api.in_readers_language(design)) | names)
    write_atomically(job.file(game_art_name()), gzip.compress(art, compresslevel=3))


def poster(bench: Workbench, deck_id: str, plane: Plane, paper: str) -> None:
    job, design = _opened(bench, deck_id)
    sheets = job.file("deck.pdf").read_bytes()
    with using_language(design.spec.language):
        pdf = service_api.render_poster(design.title, *plane, paper, design, sheets)
    write_atomically(job.file(f"poster-{paper}.pdf"), pdf)


def typed_poster_base64(_: Workbench, title: str, plane: Plane, paper: str) -> str:
    return base64.b64encode(service_api.render_poster(title, *plane, paper, None, None)).decode()


def card_to_edit(bench: Workbench, deck_id: str, number: int) -> dict[str, Any]:
    return service_api.card_to_edit(_opened(bench, deck_id)[1], number)


def room_made(
    bench: Workbench, deck_id: str, number: int, now: list[Move], move: Move, resized: list[int]
) -> list[dict[str, Any]]:
    return service_api.room_made(_opened(bench, deck_id)[1], number, now, move, resized)
