"""What the file names of a person's picture library mean, such as "ask_,_to" and "baker_2b".

A name is tied to a concept only where it plainly is one: a wrong picture is worse than none.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import PurePosixPath

from generator.basics.frozen import frozen
from generator.basics.patterns import lazy_pattern
from generator.library import cldr_words
from generator.library.concept_table import (
    VERBS,
    Concept,
    concepts_by_word,
    table_languages,
    topics,
)
from generator.library.word_forms import spelling, typed_words, unaccented_spellings

_FEASTS = "feasts"  # Their things are everyday ones, dressed up.
_MARK_OF_A_VERB = lazy_pattern(r" ?, ?to\b| ?\((v|verb)\)|^to (?=\w)", re.IGNORECASE)
_VARIANT = lazy_pattern(r"(?<=[^\W\d])[ -]*(\d{1,2}[a-z]?|\(\d+\))$")
_NUMBERING = lazy_pattern(r"^\d+[ .-]+(?=\D)")
_QUALIFIED = lazy_pattern(r"(.+?)(?: - | ?\()(.+?)\)?")
_WHO_SHOWS_IT = lazy_pattern(r" (man|lady|woman|male|female|person|boy|girl)$")
_QUALITIES = {VERBS, "prepositions", "opposites", "feelings", "colours", "numbers"}
_IN_ONE_LANGUAGE = 0.1  # Fewer of a library's names may be words of any language by chance.
_ONE_TOPIC, _FEWEST_FOR_A_TOPIC = 0.7, 3
# These have a second sense that is as easily drawn, which the table need not know.
_SEVERAL_SENSES = {
    "en": """bank bark bat batter blind bolt bow calf chest chips club coach crane date drill fan
        file glass jam letter light mac match mole mouse mug nail note nut organ palm pipe plug pool
        pupil ring saw scale scales seal sign sink sole spring squash stamp step tablet tank
        tap temple tie top torch trunk wave""".split(),  # noqa: SIM905
    "de": ["bank", "birne", "blatt", "flügel", "hahn", "kiefer", "nagel", "schloss"],
}


@frozen
class Reading:
    """What one file's name is taken to mean."""

    name: str  # as a person would say it
    words: Sequence[str] = ()  # the spellings that call for it; none if its sense is in doubt
    is_verb: bool = False
    concept: str = ""  # its id
    emoji: str = ""  # the one of the same name, if the table lacks it
    rank: int = 0  # Of several pictures of one thing, the lowest is the most plainly named.


@frozen
class _Name:
    text: str
    is_verb: bool
    qualifier: str  # as in "mouse (computer)"
    folder: PurePosixPath


def read_names(paths: Sequence[str]) -> tuple[str | None, list[Reading]]:
    """The library's language, if the table has it, and a reading for each path."""
    files = list(map(PurePosixPath, paths))
    stems = [" ".join(file.stem.replace("_", " ").split()) for file in files]
    if sum(bool(_NUMBERING.match(stem)) for stem in stems) * 2 > len(stems):
        stems = [_NUMBERING.sub("", stem) for stem in stems]
    names = [_parsed(stem, file.parent) for stem, file in zip(stems, files, strict=True)]
    language = _language_of(names)
    senses = [_senses(name, language) for name in names]
    beside: dict[PurePosixPath, list[Concept]] = defaultdict(list)
    for name, found in zip(names, senses, strict=True):
        beside[name.folder] += found if len(found) == 1 else ()
    hints = {
        folder: _topics_named(folder.name, language) or _shared_topics(found)
        for folder, found in beside.items()
    }
    verbs = {spelling(name.text) for name in names if name.is_verb}
    return language, [
        _reading(name, found, hints[name.folder], verbs, language)
        for name, found in zip(names, senses, strict=True)
    ]


def _parsed(stem: str, folder: PurePosixPath) -> _Name:
    text, marks = _MARK_OF_A_VERB.subn("", stem)
    text = re.sub("(?<=[a-z]{2})(?=[A-Z][a-z])", " ", _VARIANT.sub("", text.strip()))
    qualified = _QUALIFIED.fullmatch(text)
    text, qualifier = qualified.groups() if qualified else (text, "")
    return _Name(text or stem, bool(marks), qualifier, folder)


def _language_of(names: Sequence[_Name]) -> str | None:
    words = {spelling(name.text) for name in names}
    known = {language: len(words & _table(language).keys()) for language in table_languages()}
    best = max(known, key=known.__getitem__)
    return best if known[best] > _IN_ONE_LANGUAGE * len(words) else None


@cache
def _table(language: str) -> dict[str, list[tuple[Concept, int]]]:
    """Also as file names are often typed: "Loewe" and "arbol"."""
    table = concepts_by_word(language)
    return {
        typed: meant for word, meant in table.items() for typed in unaccented_spellings(word)
    } | table


@cache
def _emoji_by_name(language: str) -> dict[str, str]:
    return {spelling(name): code for code, name in cldr_words.names(language).items()}


def _turned(word: str) -> str:
    """An index has "ball, beach" for "beach ball"."""
    parts = word.replace(",", " ").split()
    return " ".join(parts[::-1]) if len(parts) == 2 else word


def _senses(name: _Name, language: str | None) -> dict[Concept, int]:
    """Each concept that the name may be, with its rank."""
    if not (language and any(map(str.isalpha, name.text))):
        return {}
    table, word = _table(language), spelling(name.text)
    typed = typed_words(word, language)
    # Each way to read it, and the topics that it may then have.
    ways = [(form, set(topics())) for form in (typed[0].exact if len(typed) == 1 else [word])]
    if language == "en":
        things = topics().keys() - _QUALITIES
        ways.append((_WHO_SHOWS_IT.sub("", word), {VERBS} if name.is_verb else {"feelings"}))
        ways += [(word.removesuffix(ending), things) for ending in ("s", "es")]
        ways.append((_turned(word), things))
    for way, (form, allowed) in enumerate(ways):
        wanted = allowed & {VERBS} if name.is_verb else allowed
        found = table.get(form, ())
        if fitting := {c: 2 * way + bool(n) for c, n in found if not wanted.isdisjoint(c.topics)}:
            return _distinct(fitting)
    return {}


def _distinct(senses: dict[Concept, int]) -> dict[Concept, int]:
    """A cake and a birthday cake are one sense: their words or pictures agree."""

    def is_akin(one: Concept, other: Concept) -> bool:
        shared = (set(one.words(each)) & set(other.words(each)) for each in table_languages())
        is_near = not {one.topics[0], _FEASTS}.isdisjoint(topics()[other.topics[0]])
        is_wider = senses[one] < senses[other] and one.topics[0] not in _QUALITIES
        return not set(one.pictures).isdisjoint(other.pictures) or (
            is_near and is_wider and sum(map(bool, shared)) > 1
        )

    best = min(senses, key=senses.__getitem__)
    return {c: rank for c, rank in senses.items() if c is best or not is_akin(best, c)}


def _topics_named(text: str, language: str | None) -> set[str]:
    """By a folder such as "Animals", or by the qualifier in "mouse (computer)"."""
    word = spelling(text).replace("color", "colour").removesuffix("s")
    named = [topic for topic in topics() if topic.removesuffix("s").rpartition("-")[2] == word]
    if not named and language:
        named = [concept.topics[0] for concept, _ in _table(language).get(spelling(text), ())]
    return {each for topic in named for each in topics()[topic]}


def _shared_topics(neighbours: Sequence[Concept]) -> set[str]:
    families = Counter(topics()[concept.topics[0]] for concept in neighbours)
    [(family, count)] = families.most_common(1) or [((), 0)]
    is_clear = count >= max(_FEWEST_FOR_A_TOPIC, _ONE_TOPIC * len(neighbours))
    return set(family) if is_clear else set()


def _reading(
    name: _Name, senses: dict[Concept, int], hint: set[str], verbs: set[str], language: str | None
) -> Reading:
    """`hint` holds the topics of its folder, and `verbs` the names that are marked as such."""
    word, text = spelling(name.text), name.text
    left = list(senses)
    # Where verbs are marked, "paint" is a pot of it.
    is_noun = not name.is_verb and len(verbs) >= _FEWEST_FOR_A_TOPIC and not word.endswith("ing")
    if is_noun and word in verbs:
        left = [each for each in left if each.topics[0] != VERBS]
    is_unsure = not name.is_verb and word in _SEVERAL_SENSES.get(language or "", ())
    if name.qualifier:
        text, hint = f"{text} ({name.qualifier})", _topics_named(name.qualifier, language)
    if len(left) > 1 or is_unsure or name.qualifier:
        left = [each for each in left if not hint.isdisjoint(each.topics)]
        if len(left) != 1:
            return Reading(text)
    if left and not (is_noun and left[0].topics[0] == VERBS):
        known = left[0].words(language or "")
        if language == "en" and word not in map(spelling, known):
            text = next(
                (w for w in known if w in (_turned(word), _WHO_SHOWS_IT.sub("", word))), text
            )
        return Reading(text, (word,), name.is_verb, left[0].id, rank=senses[left[0]])
    if not any(map(str.isalpha, word)):  # "7" is only the seventh.
        return Reading(text)
    words = [word]
    if language == "en":
        bare = _WHO_SHOWS_IT.sub("", word)
        is_quality = name.is_verb or bare.endswith(("ing", "ed"))
        words.append(bare if is_quality else _turned(word))
    emoji = _emoji_by_name(language).get(word, "") if language and not name.is_verb else ""
    return Reading(text, tuple(dict.fromkeys(words)), name.is_verb, emoji=emoji)
