"""A candidate is a symbol that may go into the deck, before its words and emoji are drawn.

Here are its kinds of face, its names, the fates that it may meet, and a pack's candidates.
"""

import unicodedata
from collections.abc import Hashable
from dataclasses import replace
from enum import Enum, auto
from itertools import count

import fonts
from generator.art.face import Face, Raster, Symbol
from generator.art.formulas import formula_in
from generator.art.lettering import TEXT_COLOURS
from generator.art.pies_and_clocks import figure_face
from generator.basics.frozen import frozen
from generator.basics.reporting import Check
from generator.basics.shared_symbols import composed
from generator.i18n import listed, quoted, tr
from generator.inputs.pictures.picture import Picture
from generator.inputs.saved_symbol import SavedSymbol
from generator.inputs.sources import Source
from generator.library import emoji_names, picture_names
from generator.library.emoji_art import emoji_in_word
from generator.library.packs import Diagram, Pack, PackEntry, broken
from generator.library.picture_names import code_in, everyday_name
from generator.options.deal_options import ArtStyle
from generator.options.errors import InputError, InputProblem, Unreadable
from generator.options.symbol_options import SymbolOptions
from generator.text.shaping import is_invisible, shape


@frozen
class LibraryPicture:
    code: str
    name: str
    style: ArtStyle | None = None  # in place of the deck's
    library_name: str = ""  # as in `Face`

    @classmethod
    def of_library(
        cls, code: str, in_english: str, style: ArtStyle | None = None
    ) -> "LibraryPicture":
        """Named in the language in force."""
        return cls(code, picture_names.everyday_name(code, in_english), style, in_english)


@frozen
class Word:
    text: str
    sign: int | None = None  # for a pack's letter, number or sum, the number of its colour
    ruled: bool = False  # underlined even as a sign, because it could be another one turned


@frozen
class Figure:
    """A pack's pie or dial. Like a `Picture` it has a face, which is drawn at first use."""

    diagram: Diagram
    colour: int
    likeness: None = None  # They all look alike to a program: reading them is the game.

    @property
    def face(self) -> Face:
        return figure_face(
            self.diagram.kind, self.diagram.value, TEXT_COLOURS[self.colour % len(TEXT_COLOURS)]
        )


Draft = Picture | LibraryPicture | Word | Figure


@frozen
class Candidate:
    name: str
    origin: str  # how its owner would find it: a file's name, or a word and its row
    faces: tuple[Draft, ...]
    key: str = ""  # an upload's id, or "entries/" or "symbols/" and a position from 1
    firsts: int = 1  # as in `Symbol`
    pack: str = ""  # the one that it comes from
    library_name: str = ""  # as in `Face`
    aliases: tuple[str, ...] = ()  # by which options may call for a picture
    # Why it cannot be printed, and so has no faces. That is a fault only if the deck needs it.
    problem: InputProblem | None = None
    illustrated: bool = False  # as in `Symbol`
    keeps_faces: bool = False  # as in `SavedSymbol`

    @property
    def known_as(self) -> str:
        """The same in every language, so choosing goes by this."""
        return self.library_name or self.name

    @property
    def is_brought_picture(self) -> bool:
        return bool(self.aliases)


class Fate(Enum):
    CHOSEN = auto()
    TOPPED_UP = auto()  # from a pack, to fill the deck
    LEFT_OVER = auto()
    OTHER_PART = auto()  # of a series of decks
    NO_DECK = auto()  # It is usable, but no such deck can be made.
    DUPLICATE = auto()
    JOINED = auto()  # with an earlier row that shares a face
    TOO_MANY_FACES = auto()  # for the symbol that it would join
    NOT_NAMED = auto()  # in the card list
    UNREADABLE = auto()
    PASSED_OVER = auto()  # a blank page, or a lesser form of another picture


@frozen
class Decision:
    candidate: Candidate
    fate: Fate
    kept: Candidate | None = None  # the one that it repeats or joins
    note: Check | None = None  # why it is unreadable


def shown_faces(candidate: Candidate, faces: str) -> tuple[Draft, ...]:
    """The faces that the option `faces` puts on the cards."""
    first, second = candidate.faces[: candidate.firsts], candidate.faces[candidate.firsts :]
    return {"first": first, "second": second or first}.get(faces, candidate.faces)


def text_of(face: Draft) -> str | None:
    """None for a picture. A saved deck's words come back as ready-made pictures."""
    if isinstance(face, Word):
        return " ".join(face.text.split())
    return face.face.name if isinstance(face, Picture) and face.face.em else None


def identity(draft: Draft, match_case: bool = False) -> Hashable:
    """Equal for two faces that are the same thing to a player."""
    if isinstance(draft, LibraryPicture):
        return "emoji", draft.code
    if isinstance(draft, Figure):
        return "figure", draft.diagram
    if isinstance(draft, Word) or draft.face.em:
        text = draft.text if isinstance(draft, Word) else draft.face.name
        visible = "".join(c for c in " ".join(text.split()) if not is_invisible(c))
        folded = composed(visible)
        # "A" and "a" are a fair pair for a child who is learning letters.
        folded = folded if match_case or len(folded) == 1 else folded.lower()
        return "word", formula_in(folded) or folded  # ½ and 1/2 print alike.
    art = draft.face.art
    return "picture", art.data if isinstance(art, Raster) else art.markup


def written(text: str) -> tuple[LibraryPicture | Word, ...]:
    """The faces that a text stands for: a word, an emoji, an art id, or "🐶 dog"."""
    if code := emoji_names.find_emoji(text) or code_in(text):
        return (LibraryPicture.of_library(code, picture_names.english_name(code)),)
    first, _, rest = text.partition(" ")
    start, _, last = text.rpartition(" ")
    for sign, words in ((first, rest), (last, start)):
        if words.strip() and (code := emoji_names.find_emoji(sign)):
            return LibraryPicture(code, words.strip()), drawable(words.strip())
    return (drawable(text),)


def drawable(text: str) -> Word:
    """Raises `Unreadable` rather than let a card show an empty box, or nothing."""
    if missing := shape(emoji_in_word(text)[0], fonts.BOLD).missing:
        if all(unicodedata.category(c) in ("So", "Sk") for c in missing):
            raise Unreadable(
                tr(
                    "{name} cannot be printed: there is no picture here for “{signs}”. Change or "
                    "remove it.",
                    signs=missing,
                )
            )
        # Translators: As in “ß” (U+00DF).
        each = (
            tr("“{sign}” ({code})", sign=c, code="U+" + format(ord(c), "04X"))
            for c in dict.fromkeys(missing)
        )
        raise Unreadable(
            tr(
                "{name} cannot be printed: no font here has {signs}. Change or remove it.",
                signs=listed(each, most=3),
            )
        )
    if all(c.isspace() or is_invisible(c) for c in text):
        raise Unreadable(tr("{name} has nothing to see in it. Change or remove it."))
    return Word(text)


def pack_candidates(pack: Pack, language: str | None) -> list[Candidate]:
    if pack.file:
        _require_drawable(pack)
    candidates = []
    for index, entry in enumerate(pack.entries):
        faces: list[Draft] = [Word(entry.name, sign=index)]
        if entry.code:
            faces = [LibraryPicture.of_library(entry.code, entry.name)]
            if language and (name := picture_names.name_in(entry.code, language, entry.name)):
                faces.append(Word(name))
        elif entry.first:
            faces = _paired_faces(entry, index)
        called = picture_names.everyday_name(entry.code, entry.name)
        # Translators: This names a symbol inside other messages.
        origin = tr("“{symbol}” from the {pack} pack", symbol=called, pack=pack.id)
        firsts = len(entry.first) or 1
        candidates.append(Candidate(called, origin, tuple(faces), "", firsts, pack.id, entry.name))
    return candidates


def named_once(from_packs: list[Candidate], spec: SymbolOptions) -> list[Candidate]:
    """Where a language has one word for rat and mouse, the later picture goes without it."""
    if not (spec.names_language or spec.faces == "together"):
        return from_packs
    first_with = {identity(candidate.faces[-1]): candidate for candidate in reversed(from_packs)}
    return [
        each
        if first_with[identity(each.faces[-1])] is each
        else replace(each, faces=each.faces[:1])
        for each in from_packs
    ]


def _require_drawable(pack: Pack) -> None:
    written_ones = (entry for entry in pack.entries if not entry.code)
    faces = (face for each in written_ones for face in (*each.first, *each.second) or (each.name,))
    for text in (face for face in faces if isinstance(face, str) and not face.isascii()):
        try:
            drawable(text)
        except Unreadable as error:
            raise InputError.about("pack", broken(pack.file, error.about(quoted(text)))) from None


def _paired_faces(entry: PackEntry, index: int) -> list[Draft]:
    # The step from one face's colour to the next varies, so that a colour never gives a pair away.
    colours = count(index, 1 + index % 7)
    return [
        Figure(face, colour) if isinstance(face, Diagram) else Word(face, colour, face.isalpha())
        for face, colour in zip((*entry.first, *entry.second), colours, strict=False)
    ]


def renamed(symbol: Symbol) -> Symbol:
    """A saved symbol, with the names that nobody gave in the language in force."""
    faces = tuple(map(_renamed_face, symbol.faces))
    return replace(symbol, name=faces[0].name if symbol.library_name else symbol.name, faces=faces)


def _renamed_face(face: Face) -> Face:
    code = face.library_name and code_in(face.art_id)
    return replace(face, name=everyday_name(code, face.library_name)) if code else face


def names_of(source: Source) -> tuple[str, ...]:
    """Those by which options may call for it. A saved symbol may have had one in each language."""
    if not isinstance(source, SavedSymbol):
        return (source.name,)
    return tuple(dict.fromkeys([source.name, source.symbol.known_as, renamed(source.symbol).name]))
