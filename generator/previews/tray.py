"""The tray: the symbols that will print, those that will not, and what to say beside each.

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
from generator.options.print_options import PRINT_DPI, SHARP_DPI
from generator.options.settled import Size
from generator.previews.deck_sizes import FEWEST_CARDS, SizeChoice, Stock, advice_on, size_choices
from generator.previews.library_listing import ListedSymbol, symbols_of
from generator.previews.topping_up import reference_of
from generator.symbols.candidates import Candidate, Decision, Fate
from generator.symbols.false_matches import false_matches, look_alike_groups
from generator.symbols.meanings import Illustrated
from generator.symbols.names_under import named_alike
from generator.symbols.selection import Selection

_Flags = Iterator[tuple[Candidate, str]]
_MOST_NAMED = 20
_NO_ROOM = Fate.LEFT_OVER, Fate.OTHER_PART, Fate.TOO_MANY_FACES, Fate.NOT_NAMED


@frozen
class WordPicture:
    """A word's picture, and what to search for to find another."""

    word: str  # as the option `word_pictures` knows it
    art: str | None  # its art id
    language: str | None


@frozen
class Tray:
    """A symbol of the person's own is known here by its key."""

    cards: int = 0  # None can be made if it is 0.
    is_small: bool = False  # though no such size was chosen
    own: int = 0  # how many of the person's symbols are in the deck
    edition: str = ""  # its id, and then its title
    edition_label: str = ""
    added: list[ListedSymbol] = field(default_factory=list)  # from that edition
    given: list[str] = field(default_factory=list)  # a card list's symbols that print as words
    advice: str = ""
    sizes: list[SizeChoice] = field(default_factory=list)
    flags: dict[str, list[str]] = field(default_factory=dict)  # warnings
    spare: list[str] = field(default_factory=list)  # those that the deck has no room for
    duplicates: list[str] = field(default_factory=list)
    lesser_forms: list[str] = field(default_factory=list)  # such as a PNG beside its SVG
    pictures: dict[str, WordPicture] = field(default_factory=dict)
    about_pictures: str = ""


def tray(
    selection: Selection, asked: DeckSpec, spec: DeckSpec, stock: Stock | None, limits: Limits
) -> Tray:
    """`spec` is `asked` with the edition's symbols in it, and `selection` is made from that."""
    own, size = selection.own, selection.size
    spare = selection.decided(*_NO_ROOM) if not selection.pack else []
    flags: dict[str, list[str]] = defaultdict(list)
    for candidate, message in (
        *((each, each.problem.message) for each in own.candidates if each.problem),
        *_fate_flags(selection.decided(Fate.DUPLICATE, Fate.JOINED)),
        *_false_match_flags(own, spec.faces),
        *_picture_flags(selection.having(*Fate), size, spec),
        *_fate_flags(spare),
    ):
        flags[candidate.key].append(message)
    brought = {f"symbols/{number}" for number in range(1, len(asked.symbols) + 1)}
    added = [
        each
        for each in selection.in_deck
        if selection.pack or (each.key.startswith("symbols/") and each.key not in brought)
    ]
    listed_as = {each.symbol: each for each in symbols_of(stock.pack)} if stock and added else {}
    is_chosen = asked.order is not None or asked.cards or asked.card_list
    return Tray(
        cards=size.cards if size else 0,
        is_small=bool(size and size.cards < FEWEST_CARDS and not is_chosen),
        own=len(selection.in_deck) - len(added),
        edition=stock.pack.id if stock else "",
        edition_label=stock.pack.label if stock else "",
        added=[listed_as[reference_of(each)] for each in added],
        given=[each.name for each in selection.in_deck if spec.card_list and not each.key],
        advice=advice_on(size, asked, stock) if size and stock else "",
        sizes=size_choices(asked, stock, limits) if stock and stock.own else [],
        flags=dict(flags),
        spare=[each.candidate.key for each in spare],
        duplicates=[each.key for each in selection.having(Fate.DUPLICATE)],
        lesser_forms=[
            each.candidate.key
            for each in selection.decided(Fate.PASSED_OVER)
            if each.kept and each.kept.key != each.candidate.key
        ],
        pictures=_word_pictures(own),
        about_pictures=own.summary(range(len(own.candidates))) if spec.illustrate else "",
    )


def doubts_about(selection: Selection, shown: Tray) -> list[str]:
    """In what the deck may fall short of what its maker has in mind."""
    notes = [*selection.notes_on_sources, *(d.note for d in selection.decided(Fate.UNREADABLE))]
    doubts: list[str] = [
        tr("This is left out: {reason}", reason=note.message)
        if note.code == "unreadable"
        else note.message
        for note in notes
        if note and note.code in ("unreadable", "skipped_rows")
    ]
    if shown.spare and selection.spec.part == 1:
        names = listed((each.name for each in selection.having(*_NO_ROOM)), most=_MOST_NAMED)
        doubts.append(tr("The deck has no room for these: {names}.", names=names))
    if shown.is_small:
        small = trn("It has only {count} card.", "It has only {count} cards.", shown.cards)
        doubts.append(small)
    return doubts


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
            case Fate.NOT_NAMED:
                yield each.candidate, tr("No card has its name")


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
