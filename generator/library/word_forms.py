"""From a word as a teacher types it, such as "der Igel, die Igel", to the forms to look up.

A stemmer would also make one word of "casa", "caso" and "casar", so only listed endings go.
"""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path

from generator.basics.frozen import frozen
from generator.basics.patterns import lazy_pattern

_SHORTEST_NOUN = 3  # Shorter ones are left when any word loses its ending.
# Marks that are written for learners only: Hebrew and Arabic vowels, and stress in Cyrillic.
_READING_AIDS = lazy_pattern("[\u0591-\u05c7\u064b-\u0652\u0640\u200c\u200d]|(?<=[а-яєії])\u0301")
_SAME_LETTER = str.maketrans(
    dict(zip("ёıأإآةیىکşţάέήίόύώ’ʼ`", "еiاااهييكșțαεηιουω'''", strict=True))
    | {"œ": "oe"}
    | {chr(code): chr(code + 0x60) for code in range(0x3041, 0x3097)}  # hiragana as katakana
)
_BRACKETS = lazy_pattern(r"[(\[（【](.*?)[)\]）】]")
_MARKED_VERB = lazy_pattern(r"[(\[](v|vb|verbe?|verbo)\b", re.IGNORECASE)
# After these comes another word for the same thing, or else a plural, an article or a gender.
_BETWEEN_ALTERNATIVES = lazy_pattern(
    r"[,;/|=、，،／・*:]|\s[-–—¨~]|\s(?:[mfn]|pl|sg|m\.? ?pl|f\.? ?pl)\.?\s*$"
)
_OTHER_SCRIPT = lazy_pattern("[\u0400-\u06ff\u3041-\u30ff\u3400-\u9fff]")
# Not those that begin a word, as in "Tシャツ".
_LATIN_WORDS = lazy_pattern("[a-z\u00c0-\u024f]++(?![\u3041-\u30ff\u3400-\u9fff])")
# Beginners' Japanese has spaces, as in "テニス を します".
_SPACE_IN_JAPANESE = lazy_pattern(r"(?<=[\u3041-\u30ff\u3400-\u9fff])\s+(?=[\u3041-\u30ff])")
_LONGEST_ENDING = 3  # as in "actor/riz" and "Lehrer/in"
_SHORTEST_UNACCENTED = 4  # "ano" is not "año"
_TYPED_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_HEAD_FIRST = "fr", "es", "pt", "it", "ar"
_COMPOUNDING = {"de": 4, "nl": 4, "ja": 2, "zh": 2}  # with the fewest letters of a part
_PUNCTUATION = '.…!?¡¿:"“”„«»。 '


@frozen
class Grammar:
    """The fields are explained in grammar.toml."""

    one: tuple[str, ...] = ()
    any: tuple[str, ...] = ()
    verb: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    either: tuple[str, ...] = ()
    joined: tuple[str, ...] = ()
    endings: tuple[str, ...] = ()
    inner: tuple[str, ...] = ()
    whole: tuple[str, ...] = ()

    @cached_property
    def rules(self) -> list[tuple[str, str]]:
        """Each plural's ending, with its singular's."""
        return [rule.partition(">")[::2] for rule in self.endings]


@cache
def grammar_as_written() -> dict[str, dict[str, str]]:
    return tomllib.loads((Path(__file__).parent / "cldr" / "grammar.toml").read_text("utf-8"))


@cache
def _grammars() -> dict[str, Grammar]:
    return {
        language: Grammar(**{name: tuple(_lower(text).split()) for name, text in table.items()})
        for language, table in grammar_as_written().items()
    }


def _grammar(language: str) -> Grammar:
    return _grammars().get(language) or _grammars().get(language.split("-")[0], Grammar())


def _lower(text: str) -> str:
    lower = unicodedata.normalize("NFKC", text).replace("İ", "i").casefold()
    return _READING_AIDS.sub("", unicodedata.normalize("NFC", lower)).translate(_SAME_LETTER)


def spelling(text: str) -> str:
    """Without capitals, hyphens and punctuation. Accents stay: they tell words apart."""
    return " ".join(re.sub(r"[-‐_]", " ", _lower(text)).split()).strip(_PUNCTUATION)


def spellings(texts: Sequence[str]) -> list[str]:
    """For the table's cells, which are tidy and many: one pass is ten times as fast."""
    return _lower("\n".join(texts)).replace("-", " ").split("\n")


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    apart = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", apart)).replace("ł", "l")


def unaccented_spellings(word: str) -> tuple[str, ...]:
    """As it is typed on a keyboard without accents: "Lowe" and "Loewe"."""
    if len(word) < _SHORTEST_UNACCENTED or word.isascii():
        return ()
    return without_accents(word), without_accents(word.translate(_TYPED_UMLAUTS))


@frozen
class TypedWord:
    """One of the alternatives in a list's entry."""

    exact: tuple[str, ...]  # its spellings, with and without its article
    derived: tuple[str, ...]  # guesses: its singular, or what is left without "my" or "I am"
    has_article: bool
    is_verb: bool  # by a mark, such as "to" or "(v)"


def headword(text: str) -> str:
    """The first word and its article, without the notes around it."""
    return next(iter(_alternatives(text, Grammar())), "")


def _alternatives(text: str, grammar: Grammar) -> list[str]:
    """What stands in brackets comes last: it may be a reading, as in "犬（いぬ）"."""
    parts = _BETWEEN_ALTERNATIVES.split(_BRACKETS.sub("", text))
    if _OTHER_SCRIPT.search(text):  # Any Latin letters only say how it sounds.
        parts = [_LATIN_WORDS.sub("", _lower(each)) for each in (*parts, *_BRACKETS.findall(text))]
    found: list[str] = []
    for part in parts:
        words = spelling(_SPACE_IN_JAPANESE.sub("", part)).split()
        is_ending = (
            found and part.isascii() and len("".join(words)) <= _LONGEST_ENDING and part[:1] != " "
        )
        is_article = len(parts) > 1 and " ".join(words) in grammar.one + grammar.any
        if words and not (is_ending or is_article):
            found.append(" ".join(words))
            found += words[:1] * (words == words[:1] * 2)  # singular and plural, as in "Igel Igel"
    for word in grammar.either:
        found += [
            each for whole in found if f" {word} " in whole for each in whole.split(f" {word} ")
        ]
    return found


@lru_cache(maxsize=8192)
def typed_words(text: str, language: str) -> tuple[TypedWord, ...]:
    """Each alternative in an entry such as "El suéter / El jersey"."""
    grammar, is_verb = _grammar(language), bool(_MARKED_VERB.search(text))
    return tuple(_typed(each, language, is_verb) for each in _alternatives(text, grammar))


def _typed(word: str, language: str, is_verb: bool) -> TypedWord:
    grammar, article = _grammar(language), ""
    articles = grammar.one + grammar.any
    exact, derived = [word], list[str]()
    while found := re.match(r"(\w+'|\S+(?= )) ?(.+)", word):
        little, rest = found.groups()
        if little in articles:
            article = little
        elif little in grammar.verb:
            is_verb = is_verb or word == exact[0]
        elif little not in grammar.before:
            break
        # Without its first word, "faire mal" is something else, so that is only a guess.
        (derived if derived or little in grammar.before else exact).append(word := rest)
    for found_so_far in exact, derived:
        found_so_far += [_without_last(each, grammar.after + articles) for each in found_so_far]
    shorter, word = derived or exact, _without_last(word, grammar.after + articles)
    # Arabic repeats its article before an adjective.
    joined = (each for each in grammar.joined if word.startswith(each))
    bare = [word, *(f" {word}".replace(f" {each}", " ").strip() for each in joined)]
    shorter += bare[1:]
    if article not in grammar.one:
        derived += [singular for each in bare for singular in singulars(each, language)]
    sure, guessed = (tuple(dict.fromkeys(each)) for each in (exact, derived))
    return TypedWord(sure, guessed, bool(article), is_verb and not article)


def _without_last(word: str, little_words: tuple[str, ...]) -> str:
    start, _, last = word.rpartition(" ")
    return _without_last(start, little_words) if start and last in little_words else word


def split_article(text: str, language: str) -> tuple[bool, str]:
    """Whether it has an article, and the word without it."""
    typed = typed_words(text, language)
    return (typed[0].has_article, typed[0].exact[-1]) if typed else (False, "")


def forms(text: str, language: str) -> list[str]:
    """The spellings under which the entry may be known as a noun, the likeliest first."""
    nouns = (each for each in typed_words(text, language) if not each.is_verb)
    return list(
        dict.fromkeys(form for each in nouns for form in (*each.exact, *each.derived) if form)
    )


def heads(text: str, language: str) -> list[str]:
    """What a phrase or compound may be a kind of, the longest first: "Bockwurst" is a "Wurst"."""
    found: list[str] = []
    for form in forms(headword(text), language):
        words = form.split()
        if language in _HEAD_FIRST:
            found += (" ".join(words[:end]) for end in range(1, len(words)))
        elif language in _COMPOUNDING:
            least = _COMPOUNDING[language]
            found += (form[start:].strip() for start in range(least, len(form) - least + 1))
        else:
            found += (" ".join(words[start:]) for start in range(1, len(words)))
    return sorted(dict.fromkeys(found), key=len, reverse=True)


def singulars(noun: str, language: str) -> list[str]:
    """What it would be the plural or the reflexive of. Most of these are no words."""
    grammar = _grammar(language)
    if noun in grammar.whole:
        return []
    found = [noun.removesuffix(old) + new for old, new in grammar.rules if noun.endswith(old)]
    for old, new in (rule.split(">") for rule in grammar.inner):
        found += [new.join(each.rsplit(old, 1)) for each in (noun, *found) if old in each]
    return [each.strip() for each in found if len(each) >= _SHORTEST_NOUN or each >= "\u3041"]
