"""What a deck's words mean, as pictures of the library, and giving the words those pictures.

A wrong picture is worse than none, so a pair's two words check each other.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from generator.basics.frozen import frozen
from generator.basics.reporting import Check
from generator.i18n import listed, name_of_language, quoted, tr
from generator.library.emoji_names import find_emoji
from generator.library.list_language import languages_of_columns
from generator.library.picture_art import can_be_drawn
from generator.library.picture_names import code_in
from generator.library.word_meanings import Meaning, meanings_of_pairs, share_out
from generator.options.definition import mention
from generator.options.errors import InputError, InputProblem
from generator.options.symbol_options import LANGUAGES, SymbolOptions
from generator.symbols.candidates import Candidate, LibraryPicture, text_of


@frozen
class Languages:
    """Those of the first faces and of the second. Most decks never ask, so they wait till then."""

    candidates: Sequence[Candidate]
    asked: str | None

    def __getitem__(self, side: int) -> str | None:
        return self._both[side]

    @cached_property
    def _both(self) -> tuple[str | None, str | None]:
        first, second = _column(self.candidates, 0), _column(self.candidates, 1)
        return languages_of_columns(first, second, self.asked)


@frozen
class LookUp:
    word: str
    code: str | None
    is_chosen: bool  # by the user, and not by the look-up


@frozen
class Illustrated:
    candidates: list[Candidate]
    languages: Languages
    outcomes: dict[int, LookUp]  # by position, for each word that was to get a picture
    was_asked: bool = False
    unused: tuple[str, ...] = ()  # keys of `word_pictures`

    def _outcomes_at(self, places: Iterable[int]) -> list[LookUp]:
        return [self.outcomes[place] for place in places if place in self.outcomes]

    def summary(self, places: Iterable[int]) -> str:
        words = self._outcomes_at(places)
        found = sum(outcome.code is not None for outcome in words)
        if not words:
            return tr("There are no words of your own that lack a picture, so none was looked up.")
        if not (known := dict.fromkeys(filter(None, (self.languages[0], self.languages[1])))):
            option = mention("words_language")
            return tr("The words’ language could not be told, so set {option}.", option=option)
        return tr(
            "The words were looked up in {languages}, and pictures found for {found} of {total}.",
            languages=listed(name_of_language(code, LANGUAGES[code]) for code in known),
            found=found,
            total=len(words),
        )

    def notes(self, places: Sequence[int]) -> list[Check]:
        notes = []
        if self.was_asked:
            words = self._outcomes_at(places)
            worked = any(outcome.code for outcome in words)
            notes.append(Check("illustrated", "pass" if worked else "warn", self.summary(places)))
            if bare := tuple(each.word for each in words if not (each.code or each.is_chosen)):
                names = listed(map(quoted, bare), most=200)
                message = tr("These have no picture, so they stay words: {words}.", words=names)
                notes.append(Check("not_illustrated", "warn", message, symbols=bare))
        if self.unused:
            message = tr(
                "Pictures were chosen for these, but no word here can take them: {words}.",
                words=listed(map(quoted, self.unused), most=20),
            )
            notes.append(Check("unused_choice", "warn", message, count=len(self.unused)))
        return notes


def illustrate(mine: Sequence[Candidate], spec: SymbolOptions) -> Illustrated:
    """A pair keeps both its words, and the picture becomes its last face."""
    languages = Languages(mine, spec.words_language)
    if not (spec.illustrate or spec.word_pictures):
        return Illustrated(list(mine), languages, {})
    choices = _choices(spec.word_pictures)
    texts = {
        index: words
        for index, candidate in enumerate(mine)
        if candidate.faces
        and len(words := list(filter(None, map(text_of, candidate.faces)))) == len(candidate.faces)
    }
    outcomes = {}
    for index, words in texts.items():
        if chosen := [choices[_key(word)] for word in words if _key(word) in choices]:
            outcomes[index] = LookUp(words[0], chosen[0], is_chosen=True)
    if spec.illustrate:
        taken = {
            face.code for each in mine for face in each.faces if isinstance(face, LibraryPicture)
        }
        taken.update(outcome.code for outcome in outcomes.values() if outcome.code)
        meant = meanings(mine, languages)
        waiting = [index for index in texts if index not in outcomes]
        for n in waiting:  # A broken file in a person's library gives way to the next picture.
            meant[n] = replace(meant[n], pictures=tuple(filter(can_be_drawn, meant[n].pictures)))
        for index, code in zip(waiting, share_out([meant[n] for n in waiting], taken), strict=True):
            outcomes[index] = LookUp(texts[index][0], code, is_chosen=False)

    candidates = list(mine)
    for index, outcome in outcomes.items():
        if outcome.code:
            faces = *mine[index].faces, LibraryPicture(outcome.code, outcome.word)
            candidates[index] = replace(mine[index], faces=faces, illustrated=True)
    present = {_key(word) for words in texts.values() for word in words}
    unused = tuple(word for word in spec.word_pictures if _key(word) not in present)
    return Illustrated(
        candidates, languages, dict(sorted(outcomes.items())), spec.illustrate, unused
    )


def meanings(candidates: Sequence[Candidate], languages: Languages) -> list[Meaning]:
    """What each symbol's words mean."""
    words = _column(candidates, 0), _column(candidates, 1)
    return meanings_of_pairs(words, (languages[0], languages[1]))


def _column(candidates: Sequence[Candidate], side: int) -> list[str]:
    """Each symbol's first word among its first faces (0) or its second (1), or else nothing."""
    sides = (c.faces[c.firsts :] if side else c.faces[: c.firsts] for c in candidates)
    return [next(filter(None, map(text_of, faces)), "") for faces in sides]


def _key(word: str) -> str:
    return " ".join(word.lower().split())


def _choices(word_pictures: dict[str, str | None]) -> dict[str, str | None]:
    choices, problems = {}, []
    for word, picture in word_pictures.items():
        choices[_key(word)] = picture and _picture_named(picture)
        if picture and not choices[_key(word)]:
            message = tr(
                "The picture “{picture}” for “{word}” is no emoji or art id of the library.",
                picture=picture,
                word=word,
            )
            problems.append(InputProblem("word_pictures", message))
    if problems:
        raise InputError(*problems)
    return choices


def _picture_named(text: str) -> str | None:
    """The code for an emoji, or for an art id such as "openmoji/1F415"."""
    return code_in(text) or find_emoji(text.strip() + "\ufe0f")
