"""What the sandbox does with uploads for the web process. Each task gets the `Workbench` first."""

import base64
import errno
import hashlib
import io
import pickle
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import Any

from generator import service_api
from generator.basics.storage import write_atomically
from generator.checker.check_deck import CheckedDeck, Sample, check_deck, spellings_of
from generator.i18n import tr
from generator.options import DeckSpec, InputError, Limits
from generator.service_api import (
    Design,
    IdentifiedUpload,
    ListReading,
    Look,
    ModelCache,
    Outline,
    Picture,
    PictureRequest,
    Preview,
    Remedy,
    Resolution,
    SavedSymbol,
    Source,
    Thumbnail,
    models_are_here,
    read_for_screen,
)
from worker.store.finished_deck import design_of
from worker.store.jobs import JobStore
from worker.store.uploads import Upload, UploadStore, id_inside

Json = dict[str, Any]
_READINGS_KEPT = 6  # of each picture
_IN_MEMORY = 1500  # A preview goes through a whole tray, so this must hold the largest.


@dataclass(frozen=True)
class Workbench:
    limits: Limits
    uploads: UploadStore
    jobs: JobStore

    def source(self, upload_id: str) -> Source:
        if upload := self.uploads.get(upload_id):
            return upload.source
        raise InputError.about("files", tr("This upload has been deleted. Add it again."))

    def design(self, job_id: str) -> Design | None:
        job = self.jobs.get(job_id)
        return design_of(job) if job and job.state().state == "done" else None

    def picture(self, key: str) -> Source:
        return service_api.picture_in(self.source(key.partition("/")[0]), key, self.limits)


def unpack(bench: Workbench, upload_id: str) -> list[IdentifiedUpload]:
    """What an upload is. A ZIP is replaced by uploads of the files in it."""
    source = bench.source(upload_id)
    arrivals = [service_api.identify(source, bench.limits)]
    if (kind := arrivals[0].kind) == "zip":
        inside, passed_over = service_api.files_inside(source, bench.limits)
        if sum(member.size for member in inside) > shutil.disk_usage(source.path).free / 2:
            raise OSError(errno.ENOSPC, "no room to unpack it")
        arrivals = [
            _as_upload(bench, member, id_inside(upload_id, place))
            for place, member in enumerate(inside)
        ]
        arrivals += (
            IdentifiedUpload("", PurePosixPath(name).name, "bad", is_companion=True)
            for name in passed_over
        )
    if kind in ("zip", "bad"):
        bench.uploads.erase(upload_id)
    return arrivals


def _as_upload(bench: Workbench, member: Source, upload_id: str) -> IdentifiedUpload:
    arrival = service_api.identify(member, bench.limits)
    if arrival.kind == "bad":
        return arrival
    name = PurePosixPath(member.name).name
    bench.uploads.add(name, io.BytesIO(member.read()), upload_id)
    return replace(arrival, id=upload_id, name=name)


def thumbnail(bench: Workbench, key: str, options: Json) -> Thumbnail | None:
    return service_api.thumbnail(
        bench.picture(key), DeckSpec.model_validate(options), bench.limits, read_once
    )


def outline(bench: Workbench, key: str, options: Json) -> Outline:
    return service_api.subject_outline(
        bench.picture(key), DeckSpec.model_validate(options), bench.limits
    )


def untreated_jpeg_base64(bench: Workbench, key: str) -> str:
    return base64.b64encode(service_api.untreated_jpeg(bench.picture(key), bench.limits)).decode()


def own_art_svg(_: Workbench, art_id: str) -> str:
    return service_api.own_art_svg(art_id)


def word_list(bench: Workbench, upload_id: str, options: Json, pictures: list[str]) -> ListReading:
    source = bench.source(upload_id) if upload_id else None
    return service_api.list_reading(
        source, DeckSpec.model_validate(options), pictures, bench.limits
    )


def check_upload(
    bench: Workbench, upload_id: str, layout: str | None, options: dict[str, str]
) -> CheckedDeck:
    source = bench.source(upload_id)
    return check_deck(
        source.read(bench.limits.max_list_bytes + 1), source.name, bench.limits, layout, options
    )


def check_text(
    bench: Workbench, text: str, layout: str | None, options: dict[str, str]
) -> CheckedDeck:
    return check_deck(text, service_api.PASTED, bench.limits, layout, options)


def spellings(bench: Workbench, upload_id: str) -> tuple[Sample, ...]:
    return spellings_of(bench.source(upload_id).read(bench.limits.max_list_bytes))


def preview(
    bench: Workbench,
    options: Json,
    uploads: list[str],
    before: str = "",
    without: Sequence[str] = (),
) -> Preview:
    """`before` is the id of the job that is being changed."""
    spec, sources = DeckSpec.model_validate(options), list(map(bench.source, uploads))
    earlier = bench.design(before)
    return service_api.preview(spec, sources, bench.limits, read_quickly, earlier, without)


def rehearse(bench: Workbench) -> None:
    """Load what a first preview needs."""
    preview(bench, {}, [])


def look(bench: Workbench, options: Json, uploads: list[str], before: str = "") -> Look:
    spec, sources = DeckSpec.model_validate(options), list(map(bench.source, uploads))
    models = ModelCache("run")  # for the faces in a back picture
    return service_api.look(spec, sources, bench.limits, read_quickly, models, bench.design(before))


def remedy(bench: Workbench, options: Json, uploads: list[str]) -> Remedy | None:
    return service_api.remedy(options, list(map(bench.source, uploads)), bench.limits, read_quickly)


# Pictures that the studio has read are kept, so that a preview does not decode them again.


def read_once(source: Source, request: PictureRequest, _: Resolution, limits: Limits) -> Picture:
    return _read(source, request, limits, ModelCache("run"))


def read_quickly(source: Source, request: PictureRequest, _: Resolution, limits: Limits) -> Picture:
    """Runs no model, since everybody's previews wait for it. Thumbnails have done that before."""
    return _read(source, request, limits, ModelCache("recall"))


def is_read(upload: Upload) -> bool:
    return any(upload.path.parent.glob("*.cache"))


def _read(
    source: Source, request: PictureRequest, limits: Limits, model_cache: ModelCache
) -> Picture:
    if isinstance(source, SavedSymbol) and request.is_default:
        return _ready_made(source, request, limits, model_cache)
    # Beside the upload, where the other children find it and where it is erased with it.
    picture_key = _digest(source.key)
    path = source.path.with_name(f"{picture_key}-{_digest(_version(), source.name, request)}.cache")
    with suppress(Exception):  # Whatever is wrong with it, the picture can be read again.
        kept = _load(path, path.stat().st_mtime_ns)
        lacked_models = kept.facts.without_models or kept.facts.is_guess
        if not (lacked_models and model_cache.effort == "run" and models_are_here()):
            return kept
    picture = read_for_screen(source, request, limits, model_cache)
    with suppress(OSError):
        earlier = sorted(path.parent.glob(f"{picture_key}-*"), key=lambda p: p.stat().st_mtime)
        for old in earlier[: 1 - _READINGS_KEPT]:
            old.unlink()
        if model_cache.effort == "run" or not path.exists():  # A thumbnail may have come meanwhile.
            write_atomically(path, pickle.dumps(picture))
    return picture


_ready_made = lru_cache(maxsize=_IN_MEMORY)(read_for_screen)


@lru_cache(maxsize=_IN_MEMORY)
def _load(path: Path, _written: int) -> Picture:
    picture: Picture = pickle.loads(path.read_bytes())
    return picture


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


@cache
def _version() -> str:
    return version("onematch")
