"""The table of what beginners learn: each concept with its topics, its pictures and its words.

It is one file a topic in concepts/, whose README gives the format. This module draws nothing.
"""

from collections import defaultdict
from functools import cache
from pathlib import Path

from generator.basics.frozen import frozen
from generator.library.word_forms import spellings

FOLDER = Path(__file__).with_name("concepts")
VERBS = "actions"  # their topic
_BETWEEN_WORDS = ";"


@frozen(eq=False)
class Concept:
    id: str
    topics: tuple[str, ...]  # The first is its own.
    pictures: tuple[str, ...]  # the best first; each an emoji's hexcode, or else an art id
    cells: tuple[str, ...]  # by `table_languages`

    @property
    def picture_in_packs(self) -> str:
        """A school picture stands beside an emoji only if that prints poorly or must not turn."""
        return next((code for code in self.pictures if "/" in code), self.pictures[0])

    def words(self, language: str) -> list[str]:
        """The first is its name. There are none in a language that the table lacks."""
        if language not in table_languages():
            return []
        cell = self.cells[table_languages().index(language)]
        return [word.strip() for word in cell.split(_BETWEEN_WORDS)]


@cache
def topics() -> dict[str, tuple[str, ...]]:
    """Each with its family: the topics that lists mix with it, and itself."""
    families = map(str.split, (FOLDER / "topics.txt").read_text("utf-8").splitlines())
    return {topic: tuple(family) for family in families for topic in family}


@cache
def _rows(topic: str) -> list[list[str]]:
    return [line.split("\t") for line in (FOLDER / f"{topic}.tsv").read_text("utf-8").splitlines()]


@cache
def table_languages() -> list[str]:
    return _rows(next(iter(topics())))[0][2:]


@cache
def concepts() -> dict[str, Concept]:
    """By id, in the order of their topics."""
    rows = [(topic, row) for topic in topics() for row in _rows(topic)[1:]]
    also_in = defaultdict(list)
    for topic, (id, *cells) in rows:
        if not cells:
            also_in[id].append(topic)
    return {
        id: Concept(
            id, (topic, *also_in[id]), tuple(map(_code, cells[0].split())), tuple(cells[1:])
        )
        for topic, (id, *cells) in rows
        if cells
    }


def _code(picture: str) -> str:
    """The table shows an emoji as itself. Alone, its hexcode has no variation selector."""
    if picture.isascii():
        return picture.removeprefix("openmoji/")
    characters = picture.removesuffix("\ufe0f") if len(picture) == 2 else picture
    return "-".join(f"{ord(each):04X}" for each in characters)


@cache
def concepts_by_word(language: str) -> dict[str, list[tuple[Concept, int]]]:
    """By a word's `spelling`: each concept that has it, and its place among that one's words."""
    if language not in table_languages():
        return {}
    column, found = table_languages().index(language), defaultdict(list)
    cells = spellings([concept.cells[column] for concept in concepts().values()])
    for concept, cell in zip(concepts().values(), cells, strict=True):
        for place, word in enumerate(dict.fromkeys(map(str.strip, cell.split(_BETWEEN_WORDS)))):
            found[word].append((concept, place))
    return dict(found)


def things_named(word: str) -> dict[str, tuple[str, ...]]:
    """The id and topics of each concept that has this word, in any language."""
    [key] = spellings([word])
    found = (concepts_by_word(language).get(key, ()) for language in table_languages())
    return {concept.id: concept.topics for each in found for concept, _ in each}


@cache
def _by_picture() -> dict[str, Concept]:
    """Of several, the one that has it as its best picture."""
    pairs = [
        (n, code, each) for each in concepts().values() for n, code in enumerate(each.pictures)
    ]
    return {code: each for _, code, each in sorted(pairs, key=lambda pair: pair[0])[::-1]}


def concept_shown_by(picture: str) -> Concept | None:
    return _by_picture().get(picture)


@cache
def _by_english_name() -> dict[tuple[str, str], Concept]:
    named = ((each.words("en")[0], each) for each in reversed(concepts().values()))
    return {(name, code): each for name, each in named for code in each.pictures}


def concept_named(in_english: str, picture: str) -> Concept | None:
    return _by_english_name().get((in_english, picture))
