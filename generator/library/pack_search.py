"""Find packs by a typed word: in their titles, themes and symbols, in any language."""

import re
from functools import lru_cache

from generator import i18n
from generator.basics.frozen import frozen
from generator.library.concept_table import concept_named, concept_shown_by, table_languages
from generator.library.packs import Pack, PackEntry, packs
from generator.library.picture_names import name_in
from generator.library.word_forms import forms, spelling, without_accents

_PUNCTUATION = re.compile(r"[,.:;!?¿¡'()|，。、：？،؟]")
_UNSPACED = re.compile("[\u3041-\u30ff\u3400-\u9fff]")
_ARABIC_ARTICLE = re.compile(r"\bو?ال(?=\w{3})")
_SHORTEST_START = 3  # With fewer letters, some symbol of nearly every pack would match.
_BY_CHANCE = 7, True  # the last rank: the start of a symbol's name, in another language


@frozen
class _Terms:
    """A pack's words in one language. Each term is `_plain`, and stands between bars."""

    title: str
    keywords: str
    description: str
    symbols: str


def search_packs(query: str, language: str | None = None) -> list[Pack]:
    """The best first. A match in `language`, or else in the one in force, comes before others."""
    if not query.strip():
        return list(packs().values())
    own = language or i18n.language()
    languages = dict.fromkeys([own, *i18n.language_codes(), *table_languages()])
    # An article or a plural is known only within a language.
    phrases = {code: {*map(_plain, (query, *forms(query, code)))} - {""} for code in languages}

    def rank(pack: Pack, wanted: dict[str, set[str]]) -> tuple[int, bool] | None:
        ranks = (
            (found, code != own)
            for code in languages
            for phrase in wanted[code]
            if (found := _rank(_terms(pack, code), phrase)) is not None
        )
        return min(ranks, default=None)

    ranks = {pack: found for pack in packs().values() if (found := rank(pack, phrases))}
    if not ranks:  # As in "dinosaur party": any one of the words will do.
        words = {word for word in _plain(query).split() if len(word) >= _SHORTEST_START}
        singly = dict.fromkeys(languages, words)
        ranks = {pack: found for pack in packs().values() if (found := rank(pack, singly))}
    if sure := {pack: found for pack, found in ranks.items() if found != _BY_CHANCE}:
        ranks = sure
    # A symbol says more about a small pack than about a large one.
    return sorted(ranks, key=lambda pack: (ranks[pack], pack.size))


def _rank(terms: _Terms, phrase: str) -> int | None:
    is_unspaced = bool(_UNSPACED.search(phrase))
    whole, word, start = f"| {phrase} |", f" {phrase} ", phrase if is_unspaced else f" {phrase}"
    is_long = is_unspaced or len(phrase) >= _SHORTEST_START
    tests = (
        whole in terms.title,
        word in terms.title or whole in terms.keywords,
        whole in terms.symbols,
        start in terms.title,
        is_long and start in terms.keywords,
        is_long and start in terms.description,
        word in terms.symbols,
        is_long and start in terms.symbols,
    )
    return tests.index(True) if any(tests) else None


@lru_cache(maxsize=2000)
def _terms(pack: Pack, language: str) -> _Terms:
    with i18n.using_language(i18n.closest_language(language) or i18n.ENGLISH):
        title, description = pack.label, pack.summary
    names = [name for entry in pack.entries for name in _names(entry, language)]
    return _Terms(*map(_barred, ([title, pack.id], [*pack.keywords], [description], names)))


def _names(entry: PackEntry, language: str) -> list[str]:
    if not entry.code:
        return [entry.name]
    concept = concept_named(entry.name, entry.code) or concept_shown_by(entry.code)
    others = concept.words(language) if concept else []
    return [name_in(entry.code, language, entry.name) or "", *others]


def _barred(terms: list[str]) -> str:
    return "| " + " | ".join(map(_plain, terms)) + " |"


def _plain(text: str) -> str:
    bare = _PUNCTUATION.sub(" ", without_accents(spelling(text)))
    return " ".join(_ARABIC_ARTICLE.sub("", bare).split())
