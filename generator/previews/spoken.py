"""What a voice says for each symbol of a finished deck, and in which language."""

from collections.abc import Sequence
from typing import Any

from generator.art.face import Symbol
from generator.design import Design
from generator.i18n import ENGLISH, narrowest_among
from generator.library.list_language import languages_of_columns
from generator.library.picture_names import code_in, language_of_names, name_in
from generator.library.word_meanings import meanings_of
from generator.options.symbol_options import LANGUAGES

# Any list of names has a word or two of some language, so a guess needs this share of them.
_FEWEST_KNOWN = 0.3

Side = dict[int, str]  # the words among a symbol's first faces, or its second, by face


def spoken_names(design: Design) -> list[list[dict[str, Any]]]:
    """For each symbol, an entry for each side whose words are printed, or else one for its name.

    An entry has `texts` by face, and a `language`, which is None where that cannot be told. One
    for a person's own words also has their `column`.
    """
    options = design.symbol_options
    of_own = _own_languages(design.symbols, options.words_language)
    on_paper = narrowest_among(LANGUAGES, design.print_options.language)
    of_library = options.names_language or of_own[0] or on_paper
    shown = {(placed.symbol, placed.face) for card in design.cards for placed in card}

    def entries(id: int, symbol: Symbol) -> list[dict[str, Any]]:
        if not (sides := _sides(symbol)):
            return [_named(symbol)] if symbol.called else []
        if symbol.library_name:
            return [{"texts": side, "language": of_library} for side in sides]
        every = [{"texts": s, "language": of_own[n], "column": n} for n, s in enumerate(sides)]
        printed = [e for e, s in zip(every, sides, strict=True) if any((id, n) in shown for n in s)]
        return every if symbol.joined else printed or every

    return [entries(id, symbol) for id, symbol in enumerate(design.symbols)]


def _sides(symbol: Symbol) -> list[Side]:
    words = {n: face.name for n, face in enumerate(symbol.named_faces) if face.alone.em}
    first = {n: word for n, word in words.items() if n < symbol.firsts}
    second = {n: word for n, word in words.items() if n >= symbol.firsts}
    return list(filter(None, (first, second)))


def _own_languages(symbols: Sequence[Symbol], asked: str | None) -> list[str | None]:
    own = [_sides(symbol) for symbol in symbols if not symbol.library_name]
    columns = [[sides[n][min(sides[n])] for sides in own if sides[n:]] for n in (0, 1)]
    guesses = languages_of_columns(columns[0], columns[1], asked)
    return [
        guess if guess == asked or _is_borne_out(guess, words) else None
        for guess, words in zip(guesses, columns, strict=True)
    ]


def _is_borne_out(language: str | None, words: Sequence[str]) -> bool:
    known = sum(map(bool, meanings_of(words, language))) if language else 0
    return known >= _FEWEST_KNOWN * len(words)


def _named(symbol: Symbol) -> dict[str, Any]:
    """The library names a picture in the reader's language, or failing that in English."""
    if not symbol.library_name:
        return {"texts": {0: symbol.called}, "language": None, "column": 0}
    code, language = code_in(symbol.faces[0].art_id), language_of_names()
    is_translated = code and name_in(code, language, symbol.library_name)
    return {"texts": {0: symbol.called}, "language": language if is_translated else ENGLISH}
