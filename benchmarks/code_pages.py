"""How often a list in a Windows code page gets wrong letters, and how often it gets a question.

Usage: python -m benchmarks.code_pages [SEED]
"""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator

from benchmarks.measuring import Bench, show
from generator.inputs.tables.encodings import AmbiguousEncoding, decode_list
from generator.library import cldr_words
from generator.library.concept_table import concepts

_LANGUAGES = {
    "cp1250": "pl cs hu hr sk", "cp1251": "ru uk", "cp1252": "de es fr it pt nl sv da fi ca",
    "cp1253": "el", "cp1254": "tr", "cp1255": "he", "cp1256": "ar", "cp1257": "lt et",
    "cp874": "th", "cp932": "ja", "cp936": "zh", "cp949": "ko", "cp950": "zh-hant",
}  # fmt: skip
_SIGNS = "£{a}", "{a},{b}0 €", "{a}×{b}", "{a} ÷ {b}", "{a}½", "{a}°C", "{a} cm²", "{a}¢"
_LENGTHS = 13, 57
_LISTS = 40  # of each language and length
_Pair = tuple[str, str]
# Each kind's way to write a word and its English, and its number of lists.
_KINDS: dict[str, tuple[Callable[[str, str], str], int]] = {
    "words": (lambda word, _: word, _LISTS),
    "pairs with English": (lambda word, english: f"{english},{word}", _LISTS // 4),
    "words in capitals": (lambda word, _: word.upper(), _LISTS // 8),
}


def _vocabulary(language: str) -> list[_Pair]:
    """From the table of concepts, or else CLDR's shorter names."""
    english = cldr_words.names("en")
    known = [
        (w, each.words("en")[0]) for each in concepts().values() for w in each.words(language)[:1]
    ]
    return known or [
        (name, english[code])
        for code, name in cldr_words.names(language).items()
        if code in english and len(name.split()) < 3 and ":" not in name
    ]


def _lists(chance: random.Random) -> Iterator[tuple[str, str, list[str]]]:
    for page, languages in _LANGUAGES.items():
        for vocabulary in map(_vocabulary, languages.split()):
            for kind, (write, count) in _KINDS.items():
                lines = [write(*pair) for pair in vocabulary]
                lines = [
                    each for each in lines if each.encode(page, "replace").decode(page) == each
                ]
                yield from ((kind, page, chance.sample(lines, n)) for n in _LENGTHS * count)
    for sign in _SIGNS:
        for length in _LENGTHS * 3:
            numbers = ((chance.randint(1, 50), chance.randint(1, 9)) for _ in range(length))
            yield "signs", "cp1252", [sign.format(a=a, b=b) for a, b in numbers]


def _outcomes(lines: list[str], page: str) -> list[str]:
    text = "\r\n".join(lines) + "\r\n"
    data = text.encode(page)
    try:
        return [] if decode_list(data)[0] == text else ["wrong"]
    except AmbiguousEncoding as question:
        shown = [data.decode(sample.answer, "replace") for sample in question.samples[:2]]
        return ["asked", "shown"] if text in shown else ["asked"]


def measure(seed: int) -> None:
    counts: dict[str, Counter[str]] = {}
    for kind, page, lines in _lists(random.Random(seed)):
        counts.setdefault(kind, Counter()).update(["lists", *_outcomes(lines, page)])
    counts["words and signs"] = counts["words"] + counts["signs"]
    for kind, each in counts.items():
        show(
            kind,
            f"{each['lists']} lists, {each['wrong']} wrong, {each['asked']} asked about "
            f"({each['asked'] / each['lists']:.1%}), {each['shown']} with the right spelling "
            "among the first two",
        )


def code_pages(_: Bench) -> None:
    measure(0)


if __name__ == "__main__":
    measure(int(sys.argv[1]) if sys.argv[1:] else 0)
