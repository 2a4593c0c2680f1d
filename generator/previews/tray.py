"""The tray: how far the user's own symbols go, and what to say beside each.

It only puts a `Selection` into words, so it cannot disagree with the build.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import field

from generator.basics.frozen import frozen
from generator.i18n import listed, tr, trn, with_values
from generator.inputs.pictures.picture import Picture
from generator.layout.lay_out import packing_rules, resolution
from generator.library.picture_names import art_id_of
from generator.options import DeckSpec, Limits
from generator.options.orders import deck_size
from generator.options.print_options import PRINT_DPI, SHARP_DPI
from generator.options.settled import Size
from generator.previews.deck_sizes import SizeChoice, Stock, next_full_deck, size_choices
from generator.symbols.candidates import Candidate, Decision, Fate
from generator.symbols.false_matches import false_matches, look_alike_groups
from generator.symbols.meanings import Illustrated
from generator.symbols.names_under import named_alike
from generator.symbols.selection import Selection, top_up

_Flags = Iterator[tuple[Candidate, str]]
_NOT_COUNTED = Fate.TOPPED_UP, Fate.UNREADABLE, Fate.PASSED_OVER


@frozen
class WordPicture:
    """A word's picture, and what to search for to find another."""

    word: str  # as the option `word_pictures` knows it
    art: str | None  # its art id
    language: str | None


@frozen
class Tray:
    count: int = 0
    advice: str = ""
    is_too_few: bool = False
    sizes: list[SizeChoice] = field(default_factory=list)
    flags: dict[str, list[str]] = field(default_factory=dict)  # warnings, by a symbol's key
    spare: list[str] = field(default_factory=list)
    lesser_forms: list[str] = field(default_factory=list)  # keys, such as a PNG's beside its SVG
    pictures: dict[str, WordPicture] = field(default_factory=dict)  # by a symbol's key
    about_pictures: str = ""


def tray(selection: Selection, spec: DeckSpec, limits: Limits) -> Tray:
    own, size, pack = selection.own, selection.size, spec.fill_from or spec.pack
    mine = own.candidates
    # With too few for any game, none is spare: the user has only just begun.
    has_just_begun = size and size.symbols < deck_size(2) and spec.order is None
    spare = [] if has_just_begun else selection.decided(Fate.LEFT_OVER, Fate.OTHER_PART)
    flags: dict[str, list[str]] = defaultdict(list)
    for candidate, message in (
        *((each, each.problem.message) for each in mine if each.problem),
        *_fate_flags(selection.decided(Fate.DUPLICATE, Fate.JOINED, Fate.TOO_MANY_FACES)),
        *_false_match_flags(own, spec.faces),
        *_picture_flags(selection.having(*Fate), size, spec),
        *_fate_flags(spare),
    ):
        flags[candidate.key].append(message)
    addable = top_up(mine, pack, spec.names_language, own.languages)
    stock = Stock([each.name for each in mine], pack, len(mine) + len(addable))
    brought = (each.candidate for each in selection.decisions if each.fate not in _NOT_COUNTED)
    return Tray(
        count=len(mine),
        advice=_advice(len(mine), all(each.is_brought_picture for each in brought), spec, limits),
        is_too_few=size is None,
        sizes=size_choices(spec, stock, limits) if mine else [],
        flags=dict(flags),
        spare=[each.candidate.key for each in spare],
        lesser_forms=[
            each.candidate.key
            for each in selection.decided(Fate.PASSED_OVER)
            if each.kept and each.kept.key != each.candidate.key
        ],
        pictures=_word_pictures(own),
        about_pictures=own.summary(range(len(mine))) if spec.illustrate else "",
    )


def _fate_flags(decisions: Sequence[Decision]) -> _Flags:
    for each in decisions:
        other = each.kept and each.kept.name
        match each.fate:
            case Fate.DUPLICATE if other:
                yield each.candidate, tr("Duplicate of {other}: left out", other=other)
            case Fate.JOINED:
                # Translators: Beside a row that counts as one symbol together with another.
                yield each.candidate, tr("One symbol with {other}", other=other)
            case Fate.TOO_MANY_FACES:
                yield each.candidate, tr("Its symbol has enough forms: left out")
            case Fate.LEFT_OVER:
                yield each.candidate, tr("No room at this deck size")
            case Fate.OTHER_PART:
                yield each.candidate, tr("In another part")


def _false_match_flags(own: Illustrated, faces: str) -> _Flags:
    mine = own.candidates
    for pair in false_matches(mine, faces, own.languages):
        for one, other in (pair.one, pair.other), (pair.other, pair.one):
            if pair.is_value:
                yield mine[one], tr("Same value as {other}", other=mine[other].name)
            else:
                yield mine[one], tr("Means the same as {other}", other=mine[other].name)
    for group in named_alike(mine) if faces == "together" else ():
        for index in group:
            # Translators: Beside a picture that has the same name under it as another.
            yield mine[index], tr("Another has the same name")
    for group in look_alike_groups(mine, faces):
        for index in group:
            names = listed((mine[other].name for other in group if other != index), most=2)
            yield mine[index], tr("Looks like {others}", others=names)


def _picture_flags(candidates: Sequence[Candidate], size: Size | None, spec: DeckSpec) -> _Flags:
    per_card = size.rule.per_card if size else spec.asked_per_card or spec.usual_order + 1
    sharp = resolution(packing_rules(spec), per_card).disc * SHARP_DPI / PRINT_DPI
    for candidate in candidates:
        if candidate.faces and isinstance(picture := candidate.faces[0], Picture):
            for _, note in picture.notes:
                yield candidate, with_values(note, name=candidate.origin)
            if picture.facts.is_doubtful:
                # Translators: Beside a photo that may be cut out wrongly.
                yield candidate, tr("Check this one")
            if picture.facts.is_unsplit:
                yield candidate, tr("Nothing to split was found")
            if 0 < picture.pixels_across < sharp * picture.face.natural_radius:
                yield candidate, tr("Low resolution: may blur")


def _word_pictures(illustrated: Illustrated) -> dict[str, WordPicture]:
    return {
        illustrated.candidates[index].key: WordPicture(
            outcome.word,
            outcome.code and art_id_of(outcome.code),
            illustrated.languages[0],
        )
        for index, outcome in illustrated.outcomes.items()
    }


def _advice(count: int, are_pictures: bool, spec: DeckSpec, limits: Limits) -> str:
    have = (
        trn("{count} picture", "{count} pictures", count)
        if are_pictures
        else trn("{count} symbol", "{count} symbols", count)
    )
    if not (full := next_full_deck(spec, count, limits)):
        # Translators: {have} is such as “40 pictures” or “40 symbols”.
        return tr("{have}: enough for the largest deck.", have=have)
    symbols, cards = full
    # Translators: As in “40 pictures: 17 more would make a full deck of 57 cards.”
    return trn(
        "{have}: {count} more would make a full deck of {cards}.",
        "{have}: {count} more would make a full deck of {cards}.",
        symbols - count,
        have=have,
        cards=trn("{count} card", "{count} cards", cards),
    )
