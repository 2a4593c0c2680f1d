"""What the bundled emoji are called, and how to find any picture. This module draws nothing."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from generator.basics.patterns import lazy_pattern
from generator.i18n import base_language
from generator.library import cldr_words
from generator.library.concept_table import concept_shown_by, concepts
from generator.library.list_language import likely_languages
from generator.library.own_libraries import Library, is_own, libraries
from generator.library.word_forms import spelling, split_article, without_accents
from generator.library.word_meanings import possible_pictures

_FOLDER = Path(__file__).parent / "openmoji"
_AS_EMOJI = "\ufe0f"
_SKIN_TONE = lazy_pattern("(?<=.)[\U0001f3fb-\U0001f3ff]")
_TONED_CODE = lazy_pattern("-1F3F[B-F]")
# A joiner and then a gender sign, a hair style or a direction.
_VARIANT = lazy_pattern("\u200d[\u2640\u2642\U0001f9b0-\U0001f9b3\u27a1]")
_UNSPACED = lazy_pattern("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30ff\u3400-\u9fff]")
_PUNCTUATION = lazy_pattern(r"[!-/:-@\[-`{-~\u2010-\u2027\u3001-\u3011]")
_NO_MATCH = 9
_GUESSED_LANGUAGES = 2


@cache
def _index() -> dict[str, dict[str, Any]]:
    return dict(json.loads((_FOLDER / "index.json").read_bytes()))


@cache
def _tones() -> dict[str, dict[str, str]]:
    """The drawings with a skin tone, apart from the rest so that no search meets them."""
    return dict(json.loads((_FOLDER / "tones.json").read_bytes()))


@cache
def _misdrawn() -> frozenset[str]:
    return frozenset((_FOLDER / "misdrawn.txt").read_text("ascii").split())


def toneless(hexcode: str) -> str:
    """The same drawing without its skin tones."""
    return _tones()[hexcode]["base"] if _TONED_CODE.search(hexcode) else hexcode


def emoji_name(hexcode: str) -> str:
    return str((_tones() if _TONED_CODE.search(hexcode) else _index())[hexcode]["name"])


def character(hexcode: str) -> str:
    """The text that `find_emoji` takes for this drawing."""
    if _TONED_CODE.search(hexcode):
        return "".join(chr(int(code, 16)) for code in hexcode.split("-"))
    return str(_index()[hexcode]["emoji"])


def needs_raster(hexcode: str) -> bool:
    """Whether CairoSVG misdraws it."""
    return hexcode in _misdrawn()


def find_emoji(text: str) -> str | None:
    """The drawing for a text that is one emoji, or else for its plain form."""
    text = text.strip()
    if text.isascii():
        return None
    bare = text.replace(_AS_EMOJI, "")
    plain = _SKIN_TONE.sub("", bare)
    if plain != bare and (toned := _by_toned_character().get(bare)):
        return toned
    hexcode = _by_character().get(plain) or _by_character().get(_VARIANT.sub("", plain))
    # ★, © and their kind are text, unless they are marked as emoji.
    return None if hexcode and len(text) == 1 and _index()[hexcode].get("sign") else hexcode


@cache
def _by_character() -> dict[str, str]:
    return {character(hexcode).replace(_AS_EMOJI, ""): hexcode for hexcode in _index()}


@cache
def _by_toned_character() -> dict[str, str]:
    return {character(hexcode).replace(_AS_EMOJI, ""): hexcode for hexcode in _tones()}


def search(query: str, limit: int = 48) -> list[str]:
    """Pictures' codes, best first, for a query in any language. Every word of it must match."""
    return search_in(query, None, limit)


def search_in(query: str, language: str | None, limit: int = 48) -> list[str]:
    """What the query means in this language comes first, and then what it means in others."""
    if hexcode := find_emoji(query.strip() + _AS_EMOJI):
        return [hexcode][:limit]
    if not _fold(query):
        return []
    if language and (found := _found(query, language)):
        return found[:limit]
    likely = likely_languages([query])
    guessed = ["en"] if "en" in likely else [*likely[:_GUESSED_LANGUAGES], "en"]
    found = [hexcode for each in guessed for hexcode in _found(query, each)]
    # Half a word tells no language, so the usual ones are tried in turn.
    others = (_found(query, each) for each in cldr_words.widely_taught())
    return list(dict.fromkeys(found or next(filter(None, others), [])))[:limit]


def _found(query: str, language: str) -> list[str]:
    phrase = _fold(split_article(query, language)[1] or query)
    ranked = _ranked(phrase, language) if phrase else []
    if not ranked and len(phrase) > 1 and phrase.endswith("s"):
        ranked = _ranked(phrase[:-1], language)
    return list(dict.fromkeys([*possible_pictures(query, language), *ranked]))


def _ranked(phrase: str, language: str) -> list[str]:
    words, ranks = phrase.split(), {}
    own = (_own_terms(library, language) for library in libraries().values())
    for terms in *own, _terms(language):
        for code, (name, tags) in terms.items():
            rank = 0 if f"| {phrase} |" in name else max(_rank(word, name, tags) for word in words)
            if rank < _NO_MATCH:
                # OpenMoji's own additions, such as logos, follow the pictures that people know.
                group = _index().get(code, {}).get("group", "")
                is_extra = group.startswith("extras") and not concept_shown_by(code)
                # Half of "Tisch" is more of that than of "Tischtennis".
                names = name.strip("| ").split(" | ")
                length = min((len(each) for each in names if words[0] in each), default=len(name))
                ranks[code] = rank + 2 * is_extra, is_extra, length, not is_own(code), len(names[0])
    return sorted(ranks, key=ranks.__getitem__)


def _rank(word: str, name: str, tags: str) -> int:
    whole, start = f" {word} ", f" {word}"
    # Inside a word, a few letters match by chance, except in scripts that have no spaces.
    tests = (
        (1, whole in name), (2, whole in tags), (4, start in name), (5, start in tags),
        (8, word in name + tags if _UNSPACED.search(word) else len(word) > 2 and word in name),
    )  # fmt: skip
    return next((rank for rank, holds in tests if holds), _NO_MATCH)


@lru_cache(maxsize=20)
def _terms(language: str) -> dict[str, tuple[str, str]]:
    """Each drawing's names and tags, folded and set between bars."""
    from generator.library.packs import packs

    if language == "en":
        names = {hexcode: [emoji_name(hexcode)] for hexcode in _index()}
        tags = {hexcode: record["tags"] for hexcode, record in _index().items()}
        for pack in packs().values():
            for entry in pack.entries:
                names.get(entry.code, []).append(entry.name)
    else:
        names = {hexcode: [name] for hexcode, name in cldr_words.names(language).items()}
        tags = cldr_words.keywords(language)
    for concept in concepts().values():
        for code in concept.pictures:
            names.setdefault(code, []).extend(concept.words(base_language(language)))
    return {
        code: (_barred(called), _barred(tags.get(code, [])))
        for code, called in names.items()
        if _index().get(code, {}).get("group") != "component"  # swatches of skin and hair
    }


@lru_cache(maxsize=40)
def _own_terms(library: Library, language: str) -> dict[str, tuple[str, str]]:
    """A picture has the words of what it is tied to. Its file's name counts in any language."""
    terms, base = {}, base_language(language)
    for picture in library.pictures.values():
        reading = picture.reading
        names = concepts()[reading.concept].words(base) if reading.concept else []
        names += filter(None, [cldr_words.names(language).get(reading.emoji)])
        names += [reading.name] if library.language in (None, base) else []
        tags = [reading.name, picture.file.rpartition(".")[0]]
        terms[picture.code] = _barred(names), _barred(tags)
    return terms


def _barred(terms: list[str]) -> str:
    return "| " + " | ".join(map(_fold, terms)) + " |"


def _fold(text: str) -> str:
    """Without case, accents or punctuation."""
    return " ".join(_PUNCTUATION.sub(" ", without_accents(spelling(text))).split())
