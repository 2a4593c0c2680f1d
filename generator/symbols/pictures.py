"""Read a person's pictures, each as its options ask."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import field, replace
from typing import TypeVar

from generator.basics.frozen import frozen
from generator.basics.reporting import Check, Progress, ignore_progress
from generator.i18n import sentences, tr
from generator.inputs.drawings.blank_page import BlankPage
from generator.inputs.inventory import Inventory, left_out
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.picture import Picture
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.pictures.read_picture import UntrimmedCutout, read_picture
from generator.inputs.pictures.treatments import BlankPicture
from generator.inputs.saved_symbol import SavedSymbol, as_picture
from generator.inputs.sources import Inside, Source
from generator.options.definition import mention
from generator.options.errors import InputError, Unreadable
from generator.options.limits import Limits
from generator.options.symbol_options import PictureOptions, SymbolOptions
from generator.symbols.candidates import names_of

_Result = TypeVar("_Result", Picture, UntrimmedCutout)
_MOST_THREADS = 3  # Each may hold a whole photo.


@frozen
class Part(Inside):
    """One person of a photo, one drawing of a page, or one icon of a sheet."""

    def read(self, most: int = -1) -> bytes:
        return self.document.read(most)


@frozen
class WantedPicture:
    source: Source
    options: PictureOptions
    of_parts: Mapping[int, PictureOptions] = field(default_factory=dict)
    lesser_forms: tuple[Source, ...] = ()  # that it stands for

    @property
    def stem(self) -> str:
        """Without what an export added, such as "-edited"."""
        return min((each.stem for each in (self.source, *self.lesser_forms)), key=len)

    @property
    def names(self) -> tuple[str, ...]:
        """A table of captions may call it by any of these."""
        others = {each.stem: each.name for each in self.lesser_forms}
        return *names_of(self.source), *(
            n for stem, n in others.items() if stem != self.source.stem
        )

    def parts(self, count: int) -> Iterator["WantedPicture"]:
        """Each has the picture's treatment and name, unless it has its own."""
        options = self.options
        for number in range(1, count + 1):
            name = options.name and f"{options.name} {number}"
            shared = PictureOptions(treatment=options.treatment, close_up=options.close_up)
            own = self.of_parts.get(number, PictureOptions()).model_dump(exclude_none=True)
            merged = PictureOptions.model_validate(shared.model_dump() | own)
            if not merged.omit:
                named = merged.model_copy(update={"name": merged.name or name})
                yield WantedPicture(Part.of(self.source, number), named)


def request_for(source: Source, spec: SymbolOptions, options: PictureOptions) -> PictureRequest:
    part = source.number if isinstance(source, Part) else None
    may_split = not (part or isinstance(source, SavedSymbol))
    return PictureRequest(
        options.treatment or spec.treatment,
        spec.photo_shape,
        options.crop,
        options.select,
        options.close_up,
        may_split and (spec.split if options.split is None else options.split),
        part,
        bool(part and options.of_part and (options.crop or options.select is not None)),
    )


def read_source(
    source: Source,
    request: PictureRequest,
    resolution: Resolution,
    limits: Limits,
    model_cache: ModelCache,
) -> Picture:
    if isinstance(source, SavedSymbol):
        face = source.symbol.faces[0]
        if face.em or request.is_default:
            return as_picture(face)
    model_cache = replace(model_cache, folder=source.workspace)
    return read_picture(source.stem, source.read(), request, resolution, limits, model_cache)


def wanted_pictures(spec: SymbolOptions, inventory: Inventory) -> list[WantedPicture]:
    """A key is an upload's id, a position from 1, or a file name that occurs once.

    With "/2" after it, it names the second part of that picture. A document's key stands for all
    its pictures that have none of their own.
    """
    sources = inventory.pictures
    names = [(name, index) for index, source in enumerate(sources) for name in names_of(source)]
    index_of = dict(names)
    repeated = {name for name, count in Counter(name for name, _ in names).items() if count > 1}
    index_of |= {str(index + 1): index for index in range(len(sources))}
    index_of |= {source.key: index for index, source in enumerate(sources) if source.key}
    wanted = [WantedPicture(source, options_of_document(spec, source)) for source in sources]
    documents = {
        key for each in sources if isinstance(each, Inside) for key in _keys(each.document)
    }
    for key, options in spec.pictures.items():
        if key in documents and key not in index_of:
            continue
        whole, _, part = key.rpartition("/")
        if key in index_of or not (part.isascii() and part.isdecimal() and len(part) < 4):
            whole, part = key, ""
        if whole in repeated or whole not in index_of:
            raise InputError.about(
                "pictures", _no_one_picture(key, whole in repeated, len(sources))
            )
        was = wanted[index_of[whole]]
        wanted[index_of[whole]] = (
            replace(was, of_parts={**was.of_parts, int(part): options})
            if part
            else replace(was, options=options)
        )
    kept = {index: each for index, each in enumerate(wanted) if not each.options.omit}
    for lesser, best in inventory.better.items():
        # One that has been given options of its own is wanted as well.
        if best in kept and kept.get(lesser) == WantedPicture(sources[lesser], PictureOptions()):
            forms = *kept[best].lesser_forms, kept.pop(lesser).source
            kept[best] = replace(kept[best], lesser_forms=forms)
    return list(kept.values())


def options_of_document(spec: SymbolOptions, picture: Source) -> PictureOptions:
    keys = _keys(picture.document) if isinstance(picture, Inside) else ()
    return next((spec.pictures[key] for key in keys if key in spec.pictures), PictureOptions())


def _keys(source: Source) -> list[str]:
    return [key for key in (source.key, source.name) if key]


def read_pictures(
    wanted: Sequence[WantedPicture],
    spec: SymbolOptions,
    resolution: Resolution,
    limits: Limits,
    read: Callable[[Source, PictureRequest, Resolution, Limits], _Result],
    on_progress: Progress = ignore_progress,
) -> Iterator[tuple[WantedPicture, _Result | Check]]:
    """In the order given, with parts in the place of their picture. A `Check` says what failed."""

    def one(each: WantedPicture) -> _Result | Check:
        try:
            return read(
                each.source, request_for(each.source, spec, each.options), resolution, limits
            )
        except BlankPage as error:
            return Check("passed_over", "pass", error.about(each.source.name))
        except Unreadable as error:
            code = "blank" if isinstance(error, BlankPicture) else "unreadable"
            return left_out(each.source, error, code)

    def with_parts(each: WantedPicture) -> list[tuple[WantedPicture, _Result | Check]]:
        whole = one(each)
        if isinstance(whole, Check):
            return [(each, whole)]
        asked, facts = each.options.split, whole.facts
        splits = (spec.split or facts.is_sheet_of_frames) if asked is None else asked
        count = facts.parts if splits and facts.parts > 1 else 0
        beyond = [n for n, options in each.of_parts.items() if not (0 < n <= count or options.omit)]
        if beyond and not facts.without_models:
            raise InputError.about("pictures", _no_such_part(each.source.name, beyond[0], count))
        return [(part, one(part)) for part in each.parts(count)] if count else [(each, whole)]

    pool = ThreadPoolExecutor(_threads([each.source for each in wanted]))
    try:
        for done, results in enumerate(pool.map(with_parts, wanted), 1):
            on_progress(done / len(wanted))
            yield from results
    finally:
        pool.shutdown(cancel_futures=True)


def _no_one_picture(key: str, is_repeated: bool, count: int) -> str:
    return sentences(
        tr("“{key}” names several pictures.", key=key)
        if is_repeated
        else tr("“{key}” names no picture.", key=key),
        tr("Use a position from 1 to {last}.", last=str(count)) if count else tr("Remove it."),
    )


def _no_such_part(name: str, number: int, count: int) -> str:
    if count:
        return tr(
            "{name} has no part {part}. Use a number from 1 to {last}.",
            name=name,
            part=number,
            last=count,
        )
    return tr(
        "{name} is not split, so it has no part {part}. Set {split}, or remove that entry.",
        name=name,
        part=number,
        split=mention("split"),
    )


def _threads(sources: Sequence[Source]) -> int:
    if sum(source.size for source in sources) < 50_000 * len(sources):
        return 1  # These are done sooner than threads can agree on who runs.
    return min(os.cpu_count() or 1, _MOST_THREADS)
