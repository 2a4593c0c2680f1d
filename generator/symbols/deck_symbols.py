"""What a selection gives a deck: its symbols in their places, a title, and the report's notes."""

from collections import defaultdict, deque
from collections.abc import Sequence

from generator.basics.frozen import frozen
from generator.basics.reporting import Check
from generator.i18n import listed, tr, trn
from generator.inputs.companions import passed_over_note
from generator.inputs.pictures.picture import Picture
from generator.library.packs import Pack, find_pack
from generator.options.definition import mention
from generator.options.errors import InputError, InputProblem
from generator.options.limits import MOST_FACES, Limits
from generator.options.orders import describe_order
from generator.options.settled import DefaultTitle, EditionDesign, Size
from generator.options.symbol_options import SymbolOptions
from generator.symbols.candidates import Candidate, Fate
from generator.symbols.choose_size import series_notes
from generator.symbols.meanings import Languages
from generator.symbols.names_under import same_name_notes
from generator.symbols.picture_notes import picture_notes
from generator.symbols.selection import Selection

_MOST_CAUSES = 200


@frozen
class DeckSymbols:
    """A deck's symbols, before their words and emoji are drawn."""

    size: Size
    title: DefaultTitle
    candidates: Sequence[Candidate]
    notes_on_files: Sequence[Check]
    notes_on_count: Sequence[Check]
    languages: Languages | None  # None for a pack, which is known to have no false matches
    asked_order: tuple[str, ...] = ()  # as in `Settled`

    @property
    def edition_design(self) -> EditionDesign:
        return find_pack(self.title.pack).design if self.title.pack else EditionDesign()

    @property
    def notes_on_input(self) -> list[Check]:
        return [*self.notes_on_files, *self.notes_on_count]

    def notes(self, faces: str) -> list[Check]:
        """All that the report says of them. Comparing the pictures takes a while."""
        alike = []
        if self.languages:
            from generator.symbols.false_matches import false_match_notes

            alike = false_match_notes(self.candidates, faces, self.languages)
        alike += same_name_notes(self.candidates) if faces == "together" else []
        return [*self.notes_on_files, *alike, *self.notes_on_count]


@frozen
class EarlierOrder:
    """The names of the symbols in the deck that is being changed."""

    known_as: Sequence[str] = ()  # The other two are in that deck's language.
    as_built: Sequence[str] = ()
    as_asked: Sequence[str] = ()


def deck_symbols(
    selection: Selection, limits: Limits, earlier: EarlierOrder | None = None
) -> DeckSymbols:
    """Raises `InputError` if the selection makes no deck."""
    spec, size, chosen = selection.spec, selection.size, selection.in_deck
    if selection.refusal or not size:
        raise InputError(*selection.refusal, *_causes(selection)[:_MOST_CAUSES])
    if pack := selection.pack:
        counts = _notes_on_pack(selection, pack, size, limits)
        return DeckSymbols(size, DefaultTitle(pack.id, spec.part), chosen, (), counts, None)

    asked = tuple(each.name for each in chosen)
    if spec.card_list:
        title, counts = DefaultTitle(), _notes_on_card_list(selection)
    else:
        title, counts = DefaultTitle(_pack_of(chosen), spec.part), _notes_on_own(selection, size)
        chosen = _in_earlier_places(chosen, earlier or EarlierOrder())
    notes = [*_notes_on_reading(selection), *picture_notes(chosen)]
    asked = () if asked == tuple(each.name for each in chosen) else asked
    return DeckSymbols(size, title, chosen, notes, counts, selection.own.languages, asked)


def title_of(default: DefaultTitle) -> str:
    """In the language in force. As plain text, so that a deck keeps it whoever reads of it."""
    title = find_pack(default.pack).label if default.pack else tr("My deck")
    if default.part > 1:
        title = tr("{title}, part {part}", title=title, part=default.part)
    return str(title)


def _pack_of(chosen: Sequence[Candidate]) -> str:
    """A pack that was only trimmed or put in order is still that pack."""
    pack, *others = {each.pack for each in chosen}
    return "" if others else pack


def _in_earlier_places(chosen: Sequence[Candidate], earlier: EarlierOrder) -> list[Candidate]:
    """Symbols of the earlier deck keep their cards, and new ones take those that were given up."""
    places: dict[str, deque[int]] = defaultdict(deque)
    for place, name in enumerate(earlier.known_as):
        places[name].append(place)
    kept, new = {}, []
    for candidate in chosen:
        if places[candidate.known_as]:
            kept[places[candidate.known_as].popleft()] = candidate
        else:
            new.append(candidate)
    # With nothing new, another order is the very change that was asked for.
    is_reordered = not new and [earlier.as_built[place] for place in kept] != list(earlier.as_asked)
    if len(chosen) != len(earlier.as_built) or is_reordered:
        return list(chosen)
    waiting = iter(new)
    return [kept.get(place) or next(waiting) for place in range(len(chosen))]


def _causes(selection: Selection) -> list[InputProblem]:
    """What else is amiss, which may be the reason why there is no deck."""
    if selection.size:
        return [
            InputProblem("files", note.message)
            for note in (*_unreadable(selection), *_passed_over(selection))
        ]
    warnings = (note for note in _notes_on_reading(selection) if note.status == "warn")
    notes = *warnings, *_passed_over(selection)
    unprintable = filter(None, (each.problem for each in selection.own.candidates))
    return [*(InputProblem("files", note.message) for note in notes), *dict.fromkeys(unprintable)]


def _notes_on_reading(selection: Selection) -> list[Check]:
    return [
        *selection.notes_on_sources,
        *_unreadable(selection),
        *_passed_over(selection),
        *selection.notes_on_sequence,
        *(_duplicate(d.candidate, d.kept) for d in selection.decided(Fate.DUPLICATE) if d.kept),
        *_joined(selection),
    ]


def _notes_on_pack(selection: Selection, pack: Pack, size: Size, limits: Limits) -> list[Check]:
    spec, notes = selection.spec, _topped_up(selection)
    notes += series_notes(len(pack.entries), size.symbols, spec.part) if spec.part > 1 else []
    order, usual = size.rule.per_card - 1, min(pack.made_for, spec.usual_order, limits.max_order)
    if spec.wants_a_plane and spec.order is None and order < usual:
        # Translators: {size} is such as “order 7 (57 cards of 8 symbols)”.
        message = trn(
            "The {pack} pack has {count} symbol: enough for {size}.",
            "The {pack} pack has {count} symbols: enough for {size}.",
            len(pack.entries),
            pack=pack.id,
            size=describe_order(order),
        )
        notes.append(Check("smaller_deck", "warn", message))
    return [*notes, *_untranslated(spec, selection.in_deck), *selection.own.notes(())]


def _notes_on_own(selection: Selection, size: Size) -> list[Check]:
    spec = selection.spec
    from_library = [c for c in selection.in_deck if c.pack or c.key.startswith("symbols/")]
    notes = [
        *selection.own.notes(selection.places),
        *_left_over(selection.having(Fate.LEFT_OVER), size.symbols),
        *series_notes(len(selection.own.candidates), size.symbols, spec.part),
        *_topped_up(selection),
        *_untranslated(spec, from_library),
    ]
    if spec.names_language and not from_library:
        message = tr(
            "{names_language} names only a pack's symbols, and this deck has none of those.",
            names_language=mention("names_language"),
        )
        notes.append(Check("no_translation", "warn", message))
    return notes


def _notes_on_card_list(selection: Selection) -> list[Check]:
    notes = []
    if spare := tuple(each.origin for each in selection.having(Fate.NOT_NAMED)):
        message = tr(
            "These match no symbol's name, or repeat one: {files}.", files=listed(spare, most=200)
        )
        notes.append(Check("left_over", "warn", message, files=spare))
    words = tuple(each.name for each in selection.in_deck if not each.is_brought_picture)
    if words and any(each.is_brought_picture for each in selection.having(*Fate)):
        message = tr(
            "No picture has these names, so they print as words: {words}.",
            words=listed(words, most=60),
        )
        notes.append(Check("no_picture", "warn", message, symbols=words))
    return [*notes, *selection.own.notes(selection.places)]


def _unreadable(selection: Selection) -> list[Check]:
    return [each.note for each in selection.decided(Fate.UNREADABLE) if each.note]


def _passed_over(selection: Selection) -> list[Check]:
    names = [*selection.companions, *(c.origin for c in selection.having(Fate.PASSED_OVER))]
    return [passed_over_note(names)] if names else []


def _duplicate(copy: Candidate, kept: Candidate) -> Check:
    if kept.origin == copy.origin:
        message = tr("{symbol} is there twice, so one is left out.", symbol=kept.origin)
    else:
        message = tr(
            "{symbol} is the same as {other}, so one is left out.",
            symbol=copy.origin,
            other=kept.origin,
        )
    names, files = (kept.name, copy.name), (kept.origin, copy.origin)
    return Check("duplicate", "warn", message, symbols=names, files=files)


def _joined(selection: Selection) -> list[Check]:
    rows_of: dict[int, list[Candidate]] = {}
    for each in selection.decided(Fate.JOINED):
        if each.kept:
            rows_of.setdefault(id(each.kept), [each.kept]).append(each.candidate)
    notes = []
    for rows in rows_of.values():
        named = listed((row.origin for row in rows), most=MOST_FACES)
        message = tr("{rows} share a face, so they are one symbol.", rows=named)
        notes.append(Check("joined", "pass", message, symbols=tuple(row.name for row in rows)))
    if left_out := selection.having(Fate.TOO_MANY_FACES):
        message = trn(
            "A symbol has at most {count} face, so these are left out: {rows}.",
            "A symbol has at most {count} faces, so these are left out: {rows}.",
            MOST_FACES,
            rows=listed((row.origin for row in left_out), most=20),
        )
        notes.append(Check("skipped_rows", "warn", message, count=len(left_out)))
    return notes


def _left_over(spare: Sequence[Candidate], needed: int) -> list[Check]:
    if not spare:
        return []
    files = tuple(
        c.origin if c.faces and isinstance(c.faces[0], Picture) else c.name for c in spare
    )
    message = trn(
        "The deck needs {count} symbol. Left over: {symbols}.",
        "The deck needs {count} symbols. Left over: {symbols}.",
        needed,
        symbols=listed(files, most=200),
    )
    names = tuple(candidate.name for candidate in spare)
    return [Check("left_over", "warn", message, symbols=names, files=files)]


def _topped_up(selection: Selection) -> list[Check]:
    if not (added := selection.having(Fate.TOPPED_UP)):
        return []
    message = trn(
        "The {pack} pack adds {count} symbol.",
        "The {pack} pack adds {count} symbols.",
        len(added),
        pack=selection.spec.fill_from,
    )
    return [Check("filled", "pass", message)]


def _untranslated(spec: SymbolOptions, from_packs: Sequence[Candidate]) -> list[Check]:
    names = tuple(candidate.name for candidate in from_packs if len(candidate.faces) == 1)
    if not spec.names_language or not names:
        return []
    message = tr(
        "These have no name of their own in that language, so they have one face: {symbols}.",
        symbols=listed(names, most=8),
    )
    return [Check("no_translation", "warn", message, symbols=names)]
