"""The one way in which symbols are selected, which records the fate of every candidate.

The deck and its report follow from a `Selection` (see deck_symbols.py), and so does the tray.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from generator.basics.frozen import frozen
from generator.basics.reporting import Check, Progress, ignore_progress
from generator.basics.shared_symbols import fold_name
from generator.i18n import ENGLISH, narrowest_among, quoted
from generator.inputs.pictures.picture import Picture, Reader
from generator.inputs.pictures.picture_request import Resolution
from generator.inputs.sources import Source
from generator.library.emoji_names import find_emoji
from generator.library.packs import Pack, find_pack
from generator.options.card_list import read_card_list
from generator.options.errors import InputError, InputProblem, Unreadable
from generator.options.limits import Limits
from generator.options.orders import deck_size, largest_order
from generator.options.settled import Size, size_of_card_list
from generator.options.symbol_options import LANGUAGES, SymbolOptions
from generator.symbols.candidates import (
    Candidate,
    Decision,
    Fate,
    LibraryPicture,
    identity,
    named_once,
    pack_candidates,
    text_of,
    written,
)
from generator.symbols.choose_size import choose_size, part_of
from generator.symbols.duplicates import join_rows, shared_faces, without_duplicates
from generator.symbols.meanings import Illustrated, Languages, illustrate
from generator.symbols.names_under import with_library_name

if TYPE_CHECKING:
    from generator.symbols.own_symbols import OwnSymbols

_MOST_READINGS = 3


@frozen
class Selection:
    """There is one even if the symbols make no deck. Then `refusal` says why."""

    spec: SymbolOptions
    decisions: Sequence[Decision]  # one for each candidate, with the deck's in the deck's order
    own: Illustrated  # the user's distinct symbols, whether or not the deck has room for them
    pack: Pack | None  # if the user brought nothing
    size: Size | None = None  # None if no deck fits this many symbols
    places: Sequence[int] = ()  # of the deck's symbols, among the user's and then the top-up
    refusal: Sequence[InputProblem] = ()
    notes_on_sources: Sequence[Check] = ()
    notes_on_sequence: Sequence[Check] = ()
    companions: Sequence[str] = ()  # the names of files that merely came with the pictures

    def decided(self, *fates: Fate) -> list[Decision]:
        return [each for each in self.decisions if each.fate in fates]

    def having(self, *fates: Fate) -> list[Candidate]:
        return [each.candidate for each in self.decided(*fates)]

    @property
    def in_deck(self) -> list[Candidate]:
        return self.having(Fate.CHOSEN, Fate.TOPPED_UP)


def select_symbols(
    spec: SymbolOptions,
    sources: Sequence[Source],
    limits: Limits,
    resolution_for: Callable[[int], Resolution],
    read: Reader,
    on_progress: Progress = ignore_progress,
    language: str = ENGLISH,
    reads_all: bool = True,
) -> Selection:
    """`resolution_for` tells how large pictures print, given the number of symbols on a card.
    `language` is the one on paper. Without `reads_all`, pictures that are left over may be
    mere stand-ins.

    It raises `InputError` only where the options cannot be applied to the sources at all.
    """
    if not (sources or spec.names_symbols or spec.card_list):
        return select_from_pack(spec, limits, language)
    from generator.inputs.inventory import take_inventory
    from generator.symbols.own_symbols import OwnSymbols, in_sequence
    from generator.symbols.spare_pictures import SparingReader

    own = OwnSymbols(spec, take_inventory(sources, limits), limits)
    per_card = _likely_per_card(spec, own.count, limits)
    reader = SparingReader(read, () if reads_all else _likely_spare(spec, own, limits))

    def select(progress: Progress) -> Selection:
        pictures, unreadable = own.pictures(reader, resolution_for(per_card), progress)
        unused: list[Check] = []
        if spec.card_list:
            distinct, set_aside = _by_name(spec, pictures, own.words)
        else:
            ordered, unused = in_sequence([*pictures, *own.from_library, *own.words], spec.sequence)
            rows, duplicates = without_duplicates(ordered)
            distinct, joined = join_rows(rows, spec.faces)
            set_aside = duplicates + joined
        filled = _fill_deck(spec, limits, language, distinct, unreadable + set_aside)
        return replace(filled, notes_on_sequence=unused)

    # Bad files shrink the deck and splitting grows it. Its symbols' sizes follow: read again.
    for _ in range(_MOST_READINGS):
        selection = select(on_progress)
        while reader.learns(selection.in_deck):
            selection = select(ignore_progress)
        if not selection.size or selection.size.rule.per_card == per_card:
            break
        per_card = selection.size.rule.per_card
    return replace(selection, notes_on_sources=own.notes, companions=own.companions)


def select_from_pack(spec: SymbolOptions, limits: Limits, language: str = ENGLISH) -> Selection:
    return _fill_deck(spec, limits, language, [], [], find_pack(spec.pack))


def _likely_per_card(spec: SymbolOptions, brought: int, limits: Limits) -> int:
    if spec.card_list:
        return size_of_card_list(spec).rule.per_card
    if spec.asked_per_card is not None:
        return spec.asked_per_card
    hoped = deck_size(spec.usual_order) if spec.fill_from else brought
    return 1 + (largest_order(hoped, min(spec.usual_order, limits.max_order)) or 0)


def _likely_spare(spec: SymbolOptions, own: "OwnSymbols", limits: Limits) -> list[Source]:
    with suppress(InputError):
        if not spec.card_list:
            needed = choose_size(spec, own.count, limits).symbols
            return own.pictures_beyond(set(part_of(own.count, needed, spec.part)))
    return []


def _fill_deck(
    spec: SymbolOptions,
    limits: Limits,
    language: str,
    distinct: Sequence[Candidate],
    set_aside: Sequence[Decision],
    pack: Pack | None = None,
) -> Selection:
    """Give words their pictures, top the symbols up, and take as many as the deck needs."""
    own = illustrate(distinct, spec)
    mine = pack_candidates(pack, spec.names_language) if pack else own.candidates
    offered = list(mine)
    if mine and spec.fill_from and not spec.card_list:
        offered += top_up(mine, spec.fill_from, spec.names_language, own.languages)

    size = None
    try:
        if spec.card_list:
            size, places = size_of_card_list(spec), list(range(len(mine)))
        else:
            size = choose_size(spec, len(offered), limits, pack, len(mine))
            places = part_of(len(mine), size.symbols, spec.part)
    except InputError as error:
        waiting = [Decision(each, Fate.NO_DECK) for each in mine]
        return Selection(spec, [*set_aside, *waiting], own, pack, size, refusal=error.problems)

    taken = [offered[place] for place in places]
    if spec.faces == "together":
        names_in = _language_of_names(spec, own, language)
        taken = [with_library_name(each, names_in) for each in taken]
    first_from_pack = 0 if pack else len(mine)
    taken[first_from_pack:] = named_once(taken[first_from_pack:], spec)
    used, spare = set(places), Fate.LEFT_OVER if spec.part == 1 else Fate.OTHER_PART
    decisions = [
        *set_aside,
        *(Decision(each, Fate.CHOSEN) for each in taken[: len(mine)]),
        *(Decision(each, Fate.TOPPED_UP) for each in taken[len(mine) :]),
        *(Decision(each, spare) for place, each in enumerate(mine) if place not in used),
    ]
    # A picture whose caption cannot be printed answers to no name, though it may be meant to.
    unnamed = [each.candidate for each in set_aside if each.fate is Fate.NOT_NAMED]
    refusal = [] if pack else _problems([*unnamed, *taken], taken, spec)
    return Selection(spec, decisions, own, pack, size, places, refusal)


def _language_of_names(spec: SymbolOptions, own: Illustrated, on_paper: str) -> str:
    """Pictures that top up a list of Spanish words are named in Spanish."""
    has_words = any(text_of(face) for each in own.candidates for face in each.faces[:1])
    of_words = own.languages[0] if has_words and not spec.names_language else None
    return spec.names_language or of_words or narrowest_among(LANGUAGES, on_paper)


def _problems(
    printable: Sequence[Candidate], taken: Sequence[Candidate], spec: SymbolOptions
) -> list[InputProblem]:
    unprintable = dict.fromkeys(each.problem for each in printable if each.problem)
    return [*unprintable, *shared_faces(taken, spec.faces, match_case=bool(spec.card_list))]


def top_up(
    mine: Sequence[Candidate], pack: str, names_language: str | None, languages: Languages
) -> list[Candidate]:
    """What a pack can add. Its dog is passed over if there is a dog: a photo, picture or word."""
    from generator.symbols.false_matches import without_false_matches

    taken = {identity(face) for candidate in mine for face in candidate.faces}
    names = {candidate.known_as.lower() for candidate in mine}
    pictures = (face for each in mine for face in each.faces if isinstance(face, Picture))
    names |= {picture.facts.shows for picture in pictures}
    # An emoji from a saved deck is only artwork now, but its name still tells which it was.
    taken |= {identity(LibraryPicture(code, "")) for name in names if (code := _emoji_in(name))}
    offered = pack_candidates(find_pack(pack, "fill_from"), names_language)
    return [
        candidate
        for candidate in without_false_matches(offered, mine, languages)
        if taken.isdisjoint(map(identity, candidate.faces))
        and (candidate.known_as.lower() not in names or candidate.known_as.isdecimal())
    ]


def _emoji_in(name: str) -> str | None:
    return next(filter(None, map(find_emoji, name.split())), None)


def require_printable_names(spec: SymbolOptions) -> None:
    """Without pictures, every name in a card list has to print as a word of its own."""
    words, _ = _by_name(spec, [], [])
    if problems := _problems(words, words, spec):
        raise InputError(*problems)


def _by_name(
    spec: SymbolOptions, pictures: Sequence[Candidate], words: Sequence[Candidate]
) -> tuple[list[Candidate], list[Decision]]:
    """A card list's symbols: each is the picture of that name if there is one, or else a word."""
    names = read_card_list(spec).names
    named = _pictures_by_name(names, pictures)
    used = set(map(id, named.values()))
    return (
        [replace(named[name], name=name) if name in named else _as_word(name) for name in names],
        [Decision(each, Fate.NOT_NAMED) for each in (*pictures, *words) if id(each) not in used],
    )


def _as_word(name: str) -> Candidate:
    try:
        return Candidate(name, quoted(name), written(name))
    except Unreadable as error:
        problem = InputProblem("card_list", error.about(quoted(name)))
        return Candidate(name, quoted(name), (), problem=problem)


def _pictures_by_name(names: Sequence[str], pictures: Sequence[Candidate]) -> dict[str, Candidate]:
    """Where "A" and "a" are two symbols, a picture must have the very name."""
    spellings = Counter(map(fold_name, names))
    usable = [picture for picture in reversed(pictures) if picture.faces]
    called = [(name, p) for p in usable if p.library_name for name in p.aliases]
    called += ((p.name, p) for p in usable)
    exactly, roughly = dict(called), {fold_name(name): p for name, p in called}
    return {
        name: picture
        for name in names
        if (
            picture := exactly.get(name)
            if spellings[fold_name(name)] > 1
            else roughly.get(fold_name(name))
        )
    }
