"""Collect exactly the symbols that a deck needs, and account for every one left out."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache

import fonts
from generator.errors import InputError, Problem
from generator.findings import Check
from generator.limits import Limits
from generator.plane.orders import DEFAULT_ORDER, deck_size, describe, largest_order
from generator.spec import DeckSpec
from generator.symbols.counting import choose_order
from generator.symbols.editions import Entry, find_pack
from generator.symbols.emoji import emoji_face
from generator.symbols.lettering import INKS, text_face
from generator.symbols.model import Face, Raster, Symbol
from generator.symbols.pictures.reader import Resolution, read_picture
from generator.symbols.sources import Source, Unreadable
from generator.wording import counted, listed

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Gathered:
    order: int
    title: str
    symbols: tuple[Symbol, ...]
    notes: tuple[Check, ...]


def from_pack(spec: DeckSpec, limits: Limits, on_progress: Progress) -> Gathered:
    pack = find_pack(spec.pack)
    order = choose_order(spec, len(pack.entries), limits, pack)
    symbols = []
    for index, entry in enumerate(pack.entries[: deck_size(order)]):
        symbols.append(Symbol(entry.name, (pack_face(entry, index),)))
        on_progress((index + 1) / deck_size(order))
    notes: tuple[Check, ...] = ()
    if spec.order is None and order < min(DEFAULT_ORDER, limits.max_order):
        message = (
            f"The {pack.id} pack has {len(pack.entries)} symbols: enough for {describe(order)}."
        )
        notes = (Check("smaller_deck", "warn", message),)
    return Gathered(order, pack.title, tuple(symbols), notes)


@lru_cache(maxsize=600)
def pack_face(entry: Entry, index: int) -> Face:
    if entry.hexcode:
        return emoji_face(entry.hexcode, entry.name)
    # The display font's capital I is a bare stroke, which nobody would call a letter.
    family = fonts.BOLD if entry.name == "I" else fonts.DISPLAY
    return text_face(entry.name, family, INKS[index % len(INKS)], sign=True)


def from_sources(
    spec: DeckSpec,
    sources: Sequence[Source],
    limits: Limits,
    resolution_for: Callable[[int], Resolution],
    on_progress: Progress,
) -> Gathered:
    likely = spec.order if spec.order is not None else largest_order(len(sources), DEFAULT_ORDER)
    resolution = resolution_for(likely or 0)

    def read(source: Source) -> Face | Check:
        try:
            return read_picture(source, resolution, limits)
        except Unreadable as error:
            return Check("unreadable", "warn", f"{source.name} {error}", files=(source.name,))

    notes: list[Check] = []
    usable: dict[bytes, tuple[Source, Face]] = {}
    with ThreadPoolExecutor(_threads(sources)) as pool:
        for done, (source, face) in enumerate(zip(sources, pool.map(read, sources), strict=True)):
            on_progress((done + 1) / len(sources))
            if isinstance(face, Check):
                notes.append(face)
                continue
            assert isinstance(face.art, Raster)
            if twin := usable.get(face.art.data):
                message = f"{source.name} is the same picture as {twin[0].name}, so it is left out."
                notes.append(Check("duplicate", "warn", message, files=(twin[0].name, source.name)))
            else:
                usable[face.art.data] = source, face
    try:
        order = choose_order(spec, len(usable), limits)
    except InputError as error:
        raise InputError(*error.problems, *(Problem("files", n.message) for n in notes)) from None
    chosen = list(usable.values())
    if spare := tuple(source.name for source, _ in chosen[deck_size(order) :]):
        message = (
            f"The deck needs {counted(deck_size(order), 'symbol')}. Left over: {listed(spare)}."
        )
        notes.append(Check("left_over", "warn", message, files=spare))
    symbols = tuple(Symbol(face.name, (face,)) for _, face in chosen[: deck_size(order)])
    return Gathered(order, "My deck", symbols, tuple(notes))


def _threads(sources: Sequence[Source]) -> int:
    """Small files are done sooner than threads can agree on who runs."""
    small = sum(source.size for source in sources) < 50_000 * len(sources)
    return 1 if small else min(os.cpu_count() or 1, 8)
