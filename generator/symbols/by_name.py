"""The symbols of a given card list: each a picture of that name if there is one, or else a word."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from generator.card_list import folded, read_card_list
from generator.errors import InputError, Problem
from generator.findings import Check
from generator.limits import Limits
from generator.spec import DeckSpec
from generator.symbols.candidates import Candidate, written
from generator.symbols.clashes import find_look_alikes, shared_faces
from generator.symbols.drawing import draw_symbols
from generator.symbols.gather import Gathered, Progress
from generator.symbols.inventory import take_inventory
from generator.symbols.own import OwnSymbols, Reader, read_source
from generator.symbols.pictures.reader import Resolution
from generator.symbols.sources import Source, Unreadable
from generator.wording import listed


def from_card_list(
    spec: DeckSpec,
    sources: Sequence[Source],
    limits: Limits,
    resolution_for: Callable[[int], Resolution],
    on_progress: Progress,
    read: Reader = read_source,
) -> Gathered:
    wanted = read_card_list(spec)
    own = OwnSymbols(spec, take_inventory(sources, limits), limits, read)
    pictures, faults = own.pictures(resolution_for(wanted.order), on_progress or (lambda _: None))
    by_name = {folded(picture.name): picture for picture in reversed(pictures) if picture.faces}
    chosen, as_words, problems = [], [], [problem for _, problem in own.unprintable]
    for name in wanted.names:
        if picture := by_name.get(folded(name)):
            chosen.append(replace(picture, name=name))
            continue
        try:
            chosen.append(Candidate(name, f"“{name}”", written(name)))
            as_words.append(name)
        except Unreadable as error:
            problems.append(Problem("card_list", f"“{name}” {error}"))
    if problems := problems + shared_faces(chosen, spec.faces):
        raise InputError(*problems)

    notes = [*own.notes, *faults, *find_look_alikes(chosen, spec.faces)]
    used = {id(candidate.faces) for candidate in chosen}
    if spare := tuple(c.origin for c in (*pictures, *own.words) if id(c.faces) not in used):
        message = f"These match no symbol's name, or repeat one: {listed(spare, most=200)}."
        notes.append(Check("left_over", "warn", message, files=spare))
    if pictures and as_words:
        message = (
            f"No picture has these names, so they print as words: {listed(as_words, most=60)}."
        )
        notes.append(Check("no_picture", "warn", message, symbols=tuple(as_words)))
    symbols = draw_symbols(chosen, on_progress and (lambda _: on_progress(1)))
    return Gathered(wanted.order, "My deck", symbols, tuple(notes))
