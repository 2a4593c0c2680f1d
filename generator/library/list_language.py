"""Tell which language a word list is in, from the words that are known in each."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from generator.library import cldr_words
from generator.library.concept_table import table_languages
from generator.library.word_forms import forms, headword, typed_words
from generator.library.word_meanings import concepts_meant, meanings_of, senses_in_list

_SAMPLE = 40  # words that tell a list's language
_SURELY_IN_THE_TABLE = 0.7  # of those
_SHORTLIST = 3  # of CLDR's languages, which are loaded to decide between them


def detect_language(words: Sequence[str]) -> str | None:
    """None if too few of the words are known in any one language."""
    lettered = [word for word in dict.fromkeys(words) if any(map(str.isalpha, word))]
    return _detect(tuple(lettered[:: len(lettered) // _SAMPLE + 1]))


def languages_of_columns(
    first: Sequence[str], second: Sequence[str], asked: str | None
) -> tuple[str | None, str | None]:
    """The language `asked` for may be either column's. The other keeps what was detected."""
    detected = detect_language(first), detect_language(second)
    if asked is None:
        return detected
    fits = [sum(map(bool, meanings_of(words, asked))) for words in (first, second)]
    return (detected[0], asked) if fits[1] > fits[0] else (asked, detected[1])


@lru_cache(maxsize=32)  # Previews ask again and again.
def _detect(words: tuple[str, ...]) -> str | None:
    in_table = _known_in_the_table(words)
    shortlist = [language for language, _ in in_table.most_common(2)]
    if not shortlist or in_table[shortlist[0]] < _SURELY_IN_THE_TABLE * len(words):
        shortlist += _likely_in_cldr(words)[:_SHORTLIST]
    elif len(shortlist) == 1 or in_table[shortlist[0]] > in_table[shortlist[1]] + 1:
        return shortlist[0]
    scores = {}
    for language in sorted(set(shortlist), key=cldr_words.languages().index):
        score = _evidence(words, language)
        # Among a hundred languages, some will know a few of any words by chance.
        if language in cldr_words.widely_taught():
            scores[language] = score * 1.1 if score > len(words) * 0.1 else 0
        else:
            scores[language] = score if score >= max(len(words) * 0.25, min(len(words), 3)) else 0
    return max(scores, key=scores.__getitem__) if any(scores.values()) else None


def likely_languages(words: Sequence[str]) -> list[str]:
    """Those in which any of the words may mean something, the likeliest first."""
    in_table = [language for language, _ in _known_in_the_table(words).most_common()]
    return list(dict.fromkeys([*in_table, *_likely_in_cldr(words)]))


def _known_in_the_table(words: Sequence[str]) -> Counter[str]:
    """How many of the words each language has."""
    lacks_accents = "".join(words).isascii()
    return +Counter(
        {
            language: sum(
                next(concepts_meant(w, language, lacks_accents), None) is not None for w in words
            )
            for language in table_languages()
        }
    )


def _likely_in_cldr(words: Sequence[str]) -> list[str]:
    votes: Counter[str] = Counter()
    for word in words:
        head = headword(word)
        noun = head.replace("'", " ").rpartition(" ")[2]
        # Any language's grammar leaves one of these, bar a changed vowel or ending.
        rough = {head, noun, noun[1:], noun[2:], *(noun[:-cut] for cut in (1, 2, 3))}
        hoped = {language for form in rough if form for language in cldr_words.languages_with(form)}
        hoped.update(cldr_words.widely_taught())
        votes.update(
            language
            for language in hoped
            if any(language in cldr_words.languages_with(form) for form in forms(word, language))
        )
    votes.update(votes.keys() & cldr_words.widely_taught())
    return sorted(votes, key=lambda code: (-votes[code], cldr_words.languages().index(code)))


def _evidence(words: Sequence[str], language: str) -> float:
    related = {word for each in cldr_words.keywords(language).values() for word in each}
    score = 0.0
    for word, senses in zip(words, senses_in_list(words, language), strict=True):
        score += 1 if senses else 0.6 * (not related.isdisjoint(forms(word, language)))
        score += 0.3 * any(each.has_article for each in typed_words(word, language))
    return score
