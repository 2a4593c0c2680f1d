"""Take a card's line apart: its label, and then its symbols."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from generator.basics.frozen import frozen
from generator.basics.shared_symbols import fold_name
from generator.checker.formats.deck_reading import MAX_CARD_SIZE, Division
from generator.checker.formats.headings_and_totals import CARD_HEADING, CARD_NUMBER
from generator.checker.formats.names_of_several_words import with_whole_names
from generator.inputs.tables.separators import DELIMITERS
from generator.inputs.tables.table import Row, commonest
from generator.text.graphemes import graphemes

# Chinese, Japanese and Thai are written without spaces, so each character may end a name.
_TOKEN = re.compile(
    r"[\u0e00-\u0eff\u3040-\u9fff]|[^\s,;|.:、，()\[\]{}'\"\u0e00-\u0eff\u3040-\u9fff]+"
)
_MOST_TOKENS = 12  # in a name
_LONGEST_TEXT = 3000
_BULLET = re.compile(r"[-*•](?: |$)")
# Nothing but a label looks like this.
_CERTAIN_LABEL = re.compile(
    rf"((?:{CARD_HEADING.pattern})[ _#]*\d+) ?(?:[:：=.)]|[-–—] | |$)|(#\d+) ?:", re.IGNORECASE
)
# These are labels if they tell the lines apart; "1:00", "13 - 4" and "a = b" may be symbols.
_POSSIBLE_LABELS = (
    re.compile(r"([^:=\[({,;]{1,40}?) ?(?:(?::|=>?|->|→)(?: |$|(?=[\[({]))|：)"),
    re.compile(rf"\(?({CARD_NUMBER.pattern}) ?(?:[:：.)．）]|[-–—] )", re.IGNORECASE),
    re.compile(r"([^\W\d]+ ?\d+|[^\W\d]{1,4})(?:[:)]|\. | [-–—] )|([^\W\d]+ \d+) "),
)
# As in "1 cat". In "2 5 8" it is a symbol, so this has to fit better than no labels do.
_BARE_NUMBER = re.compile(r"(\d{1,6})(?: ?[-–—] ?|[ 、])")
_CLOSERS = {"[": "]", "(": ")", "{": "}", "'": "'", '"': '"', "“": "”", "‘": "’"}
_SEPARATORS = re.compile(f"[{DELIMITERS}]")
_SPACED_SEPARATORS = re.compile(rf"[{DELIMITERS}]| [-/–—+&·•] |・")
# Without spaces beside them, these may as well be part of a symbol, as in "1/2" and "T-shirt".
_BARE_SEPARATORS = tuple(map(re.compile, ("/", r"\\", "[-–]", r"\+", "[·•]")))
_PHRASE_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]|[^\W\u0e00-\u0eff\u3040-\u9fff]+")
_WORD = re.compile(r"""(?<!\S)(?:"[^"]{1,300}"|'[^']{1,300}')(?![^ ,;])|[^ ,;]+""")
_STOPS = ".。।۔!"
# A short word; or one that its language writes onto a name, as in "猫と犬" and "고양이와 개".
_JOINER = re.compile(
    r"(?<!\S)\S{1,5}(?<![와과])(?= \S)"
    r"|(?<=\S)(?:[と和及與与]|[와과](?= )|และ)(?=.)|(?<!\S)[وו](?=\S)"
)
# The others are found by recurring, but one card alone may have an "and".
_AND = {"and", "&", "und", "et", "y", "e", "en", "och", "og", "i", "и", "ve", "dan", "와", "과"}


class KnownNames:
    """Finds a deck's own symbols in text that has no separators."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {tuple(map(fold_name, _TOKEN.findall(name))) for name in set(names)}

    def divide(self, text: str) -> list[tuple[str, bool]]:
        """The pieces of the text, and whether each is known. The longest name wins."""
        tokens = list(_TOKEN.finditer(text[:_LONGEST_TEXT]))
        keys = [fold_name(token[0]) for token in tokens]
        pieces, at = [], 0
        while at < len(tokens):
            ends = range(min(at + _MOST_TOKENS, len(tokens)), at, -1)
            end = next((end for end in ends if tuple(keys[at:end]) in self._names), 0)
            last = max(end - 1, at)
            pieces.append((text[tokens[at].start() : tokens[last].end()], bool(end)))
            at = last + 1
        return pieces

    def make_up(self, text: str) -> bool:
        """Whether they make up most of this text."""
        pieces = self.divide(text)
        return sum(known for _, known in pieces) * 2 > len(pieces)


@frozen
class CardLine:
    number: int
    label: str
    items: tuple[str, ...]


def ways_to_label(rows: Sequence[Row]) -> Iterator[list[CardLine]]:
    """The lines under each kind of label that most of them have, and under none."""
    plain = [as_card_line(row) for row in rows]
    for pattern in (*_POSSIBLE_LABELS, None, _BARE_NUMBER):
        lines = [_relabelled(s, pattern) if pattern and not s.label else s for s in plain]
        labels = [line.label for line in lines if line.label]
        tell_apart = len(labels) * 2 >= len(lines) and len(set(labels)) >= 0.8 * len(labels)
        if not pattern or (lines != plain and tell_apart):
            yield list(map(_unbracketed, lines))
    for lines in _without_stock_phrase(plain):
        yield list(map(_unbracketed, lines))


def ways_to_divide(lines: list[CardLine]) -> Iterator[tuple[list[CardLine], Division]]:
    """Lines that are still in one piece may be divided by separators, by spaces or not at all."""

    def divided(split: re.Pattern[str], find: bool = False) -> list[CardLine]:
        cut = split.findall if find else split.split
        return [
            replace(s, items=_unquoted(cut(s.items[0]))) if len(s.items) == 1 else s for s in lines
        ]

    for pattern in _SEPARATORS, _SPACED_SEPARATORS:
        if _size(split := divided(pattern)) > 1:
            yield from ((each, "separators") for each in _as_sentences(split))
            return
    if _size(split := divided(_WORD, find=True)) > 1:
        for words in _as_sentences(split):
            yield words, "spaces"
            names = with_whole_names([line.items for line in words])
            whole = [replace(s, items=items) for s, items in zip(words, names, strict=True)]
            if whole != words:
                yield whole, "spaces"
    else:
        letters = [replace(s, items=_characters("".join(s.items))) for s in lines]
        sizes = [len(line.items) for line in letters]
        is_even = sizes.count(commonest(sizes)) * 3 >= len(sizes) * 2
        yield (letters, "characters") if is_even else (lines, "separators")
    for pattern in _BARE_SEPARATORS:
        if _size(split := divided(pattern)) > 2:
            yield from ((each, "separators") for each in _as_sentences(split))


def as_card_line(row: Row) -> CardLine:
    """Without its bullet, and with a label only if that is certain."""
    cells = [cell.replace("\n", " ") for cell in row.cells if cell]
    if cells and _BULLET.match(cells[0]) and (len(cells[0]) > 1 or cells[0] == "•"):
        cells[0] = cells[0][2:]
    return _relabelled(CardLine(row.number, "", tuple(filter(None, cells))), _CERTAIN_LABEL)


def _unquoted(items: Sequence[str]) -> tuple[str, ...]:
    """Without quotation marks, and without the empty ones."""
    stripped = (item.strip() for item in items)
    bare = (
        item[1:-1].strip()
        if len(item) > 2 and item[0] in "'\"“‘" and item[-1] == _CLOSERS[item[0]]
        else item
        for item in stripped
    )
    return tuple(filter(None, bare))


def _relabelled(line: CardLine, pattern: re.Pattern[str]) -> CardLine:
    if not line.items or not (found := pattern.match(line.items[0])):
        return line
    label = next(filter(None, found.groups()))
    items = (line.items[0][found.end() :].strip(), *line.items[1:])
    return CardLine(line.number, label.strip(), tuple(filter(None, items)))


def _without_stock_phrase(lines: list[CardLine]) -> Iterator[list[CardLine]]:
    """Without words that nearly every line starts with, such as "has" or "On card 3 there are".

    One of them may count the cards. It is not known where they end, so each length is offered.
    """
    opening = {
        index: list(islice(_PHRASE_WORD.finditer(line.items[0]), _MOST_TOKENS))
        for index, line in enumerate(lines)
        if line.items
    }
    least, counter = max(3, 0.75 * len(opening)), None
    later = {item for line in lines for item in line.items[1:]}
    later_words = {word.casefold() for item in later for word in _PHRASE_WORD.findall(item)}
    for place in range(_MOST_TOKENS):
        words = {i: each[place][0].casefold() for i, each in opening.items() if each[place:]}
        counts = Counter(words.values())
        if counter is None and len(counts) >= least:
            counter, opening = place, {i: opening[i] for i in words}
            if not place or not all(word[0].isdigit() for word in words.values()):
                continue
        elif max(counts.values(), default=0) >= least:
            [(usual, _)] = counts.most_common(1)
            opening = {i: opening[i] for i, word in words.items() if word == usual}
        elif later and sum(n for w, n in counts.items() if n > 1 and w not in later_words) >= least:
            # The verb may vary, as in "has" and "shows". Unlike a symbol, it only ever comes first.
            opening = {i: opening[i] for i, word in words.items() if word not in later_words}
        else:
            return
        yield [
            _after(line, opening[i][place].end(), "" if counter is None else opening[i][counter][0])
            if i in opening
            else line
            for i, line in enumerate(lines)
        ]


def _after(line: CardLine, end: int, counter: str) -> CardLine:
    items = line.items[0][end:].lstrip(" :：=").removeprefix("- "), *line.items[1:]
    number = re.match(r"\d*", counter)
    label = line.label or (number and number[0]) or counter
    return CardLine(line.number, label, tuple(filter(None, items)))


def _unbracketed(line: CardLine) -> CardLine:
    cells = list(line.items)
    if cells and cells[0][0] in "[({":
        closer, last = _CLOSERS[cells[0][0]], cells[-1].rstrip(",;")
        if last.endswith(closer) and (len(cells) == 1 or not cells[0].endswith(closer)):
            cells[-1] = last[:-1]
            cells[0] = cells[0][1:]
    return replace(line, items=_unquoted(cells))


def _characters(text: str) -> tuple[str, ...]:
    return tuple(graphemes(text)) if len(text) <= 3 * MAX_CARD_SIZE else (text,)


def _size(lines: list[CardLine]) -> int:
    return commonest(len(line.items) for line in lines if line.items)


def _as_sentences(lines: list[CardLine]) -> Iterator[list[CardLine]]:
    """As they are; and if it makes a difference, as in "a, b and c." """
    yield _with_lost_commas(lines)
    bare = _without_stops(lines)
    if bare != lines:
        yield _with_lost_commas(bare)
    if (parted := _without_joiners(bare)) != bare:
        yield _with_lost_commas(parted)


def _without_stops(lines: list[CardLine]) -> list[CardLine]:
    """A name that has its stop elsewhere too, as "Dr." may, keeps it."""
    inner = {item for line in lines for item in line.items[:-1]}
    return [
        replace(line, items=_unquoted((*line.items[:-1], line.items[-1][:-1])))
        if line.items and line.items[-1][-1] in _STOPS and line.items[-1] not in inner
        else line
        for line in lines
    ]


def _without_joiners(lines: list[CardLine]) -> list[CardLine]:
    """The word for "and" is what stands before the last symbol, card after card."""
    uses = Counter(fold_name(item) for line in lines for item in line.items)
    cuts = [_cuts_at_joiners(line.items[-1]) if len(line.items) > 1 else [] for line in lines]
    counts = Counter(joiner for found in cuts for joiner in {joiner for _, joiner, _ in found})
    joiners = _AND | {j for j, count in counts.most_common(1) if count * 2 > len(lines)}

    def parted(line: CardLine, found: list[tuple[str, str, str]]) -> CardLine:
        found = [cut for cut in found if cut[1] in joiners]
        # Cards share one symbol, so "b and c" comes once, but "salt and pepper" comes again.
        if not found or (found[0][0] and uses[fold_name(line.items[-1])] > 1):
            return line
        before, _, after = max(found, key=lambda cut: sum(fold_name(s) in uses for s in cut[::2]))
        return replace(line, items=_unquoted((*line.items[:-1], before, after)))

    return [parted(line, found) for line, found in zip(lines, cuts, strict=True)]


def _cuts_at_joiners(item: str) -> list[tuple[str, str, str]]:
    """Each way to see this as a name, which may be missing, a short word and another name."""
    return [
        (item[: found.start()].strip(), found[0].casefold(), item[found.end() :].strip())
        for found in _JOINER.finditer(item[:200])
    ]


def _with_lost_commas(lines: list[CardLine]) -> list[CardLine]:
    """A card typed without commas is divided by the names that the other cards show."""
    size = _size(lines)
    if size < 2 or not any(len(line.items) == 1 for line in lines):
        return lines
    names = KnownNames(item for line in lines if len(line.items) > 1 for item in line.items)

    def mended(line: CardLine) -> CardLine:
        pieces = names.divide(line.items[0]) if len(line.items) == 1 else []
        if len(pieces) == size and sum(known for _, known in pieces) * 2 > size:
            return replace(line, items=tuple(piece for piece, _ in pieces))
        return line

    return list(map(mended, lines))
