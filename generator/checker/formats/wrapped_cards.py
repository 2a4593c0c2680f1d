"""Join the lines of cards that take several: a label above its symbols, or a line that wraps."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from generator.basics.frozen import frozen
from generator.checker.formats.headings_and_totals import CARD_HEADING, is_plainly_no_card
from generator.inputs.tables.separators import DELIMITERS
from generator.inputs.tables.table import Row, Table, commonest

# "Card 20", "20.", "## Lapp 20 of 55", "第20张" or "Card T", however it is decorated.
_LABEL_LINE = re.compile(
    rf"\W*(?:[^\W\d]{{1,12}}\W{{0,3}}){{0,2}}(\d{{1,4}})(?:\W*[^\W\d]{{1,12}}){{0,3}}"
    rf"(?:(?: of |/| / )\d{{1,4}})?\W*|\W*((?:{CARD_HEADING.pattern}) [\w-]{{1,14}})\W*",
    re.IGNORECASE,
)
_LABEL_IN_FRONT = re.compile(
    rf"\s*(?:(?:{CARD_HEADING.pattern})[ _#]*\d+|\(?\d{{1,4}}(?:[.:)](?!\d)| [-–] )|[-*•] )[:.\s]*",
    re.IGNORECASE,
)
_FEWEST_CARDS = 3
_MOST_LINES = 4  # of one card
_LONGEST_LABEL, _LONGEST_LINE, _LONGEST_TEXT = 40, 3000, 500_000
_TEXT_TO_READ = 60_000  # characters, over all tries


@frozen
class _Line:
    row: Row
    text: str  # without its label
    label: str

    @property
    def is_aside(self) -> bool:
        """A heading, a total or a ruled line. A header row has a column for the card's label."""
        first = re.split(f"[\t{DELIMITERS}]", self.text, maxsplit=1)[0]
        return not self.label and (
            is_plainly_no_card([self.text]) or bool(CARD_HEADING.fullmatch(first))
        )


@frozen
class _Way:
    sign: str  # between symbols
    joint: str  # what a line's end stands for: that sign, or a space within a name
    names: frozenset[str]  # that stand whole on some line

    def symbols(self, text: str) -> list[str]:
        return list(filter(None, map(str.strip, text.split(self.sign))))

    def text(self, card: Sequence[_Line]) -> str:
        text = ""
        for line in card:
            is_divided = not text or text.endswith(self.sign)
            text += (" " if is_divided else self.joint + " " * (self.joint in ",;")) + line.text
        return text.strip(" ")


def ways_to_join(table: Table, fewest: float) -> Iterator[Table]:
    """Each has one typed line a card, under the number of the first that has its symbols."""
    texts = ["\t".join(row.cells).strip(" ") for row in table.rows]
    whole = "".join(texts)
    if len(whole) > _LONGEST_TEXT or max(map(len, texts)) > _LONGEST_LINE:
        return
    signs = Counter(re.findall(f"[\t{DELIMITERS}]", whole) or re.findall("/", whole))
    sign = max(signs, key=signs.__getitem__) if signs.total() * 4 >= len(texts) else " "
    lines = list(_labelled(table.rows, texts))
    evenness: dict[tuple[Row, ...], float] = {}
    names = frozenset(name.strip() for line in lines for name in line.text.split(sign))
    for way in (_Way(sign, joint, names) for joint in dict.fromkeys((sign, " "))):
        for size in _sizes(lines, way):
            rows = tuple(_joined(lines, way, size))
            if max(fewest, _FEWEST_CARDS) <= len(rows) < len(lines):
                sizes = Counter(len(way.symbols(row.cells[0])) for row in rows)
                evenness.setdefault(rows, max(sizes.values()) / len(rows))
    # Reading takes far longer than joining, so a long text gets few tries.
    tries = max(1, _TEXT_TO_READ // len(whole))
    for rows in sorted(evenness, key=lambda rows: -evenness[rows])[:tries]:
        yield replace(table, rows=rows, typed=True)


def labels_on_own_lines(texts: Sequence[str]) -> list[str]:
    """Such as "Card 3: " for each line that is one. They are all alike but for their numbers."""
    found = [_LABEL_LINE.fullmatch(text) if len(text) <= _LONGEST_LABEL else None for text in texts]
    shapes = {
        index: re.sub(r"\d+(?:st|nd|rd|th)?|[\s:.]+$", "", each[0].casefold())
        if each[1]
        else "named"
        for index, each in enumerate(found)
        if each
    }
    usual, count = next(iter(Counter(shapes.values()).most_common(1)), ("", 0))
    labels = [
        (f"Card {each[1]}: " if each[1] else f"{each[2]}: ") if each and shapes[i] == usual else ""
        for i, each in enumerate(found)
    ]
    are_labels = _FEWEST_CARDS <= count <= 0.6 * len(texts) and len(set(labels)) > 0.8 * count
    return labels if are_labels else [""] * len(texts)


def _labelled(rows: Sequence[Row], texts: Sequence[str]) -> Iterator[_Line]:
    is_due = False  # The symbols under a label are yet to come.
    for row, text, own in zip(rows, texts, labels_on_own_lines(texts), strict=True):
        label = front[0] if (front := _LABEL_IN_FRONT.match(text)) else ""
        line = _Line(row, "", own) if own else _Line(row, text[len(label) :], label)
        if not (is_due and line.is_aside):  # such as a line under the label
            is_due = not line.text
            yield line


def _sizes(lines: list[_Line], way: _Way) -> list[int]:
    """How many symbols a card may have: as many as most have on one line, or on several."""
    texts = [line.text for line in lines if line.text and not line.is_aside]
    counts = Counter(len(way.symbols(text)) for text in texts)
    sizes = [size for size, _ in counts.most_common(2)]
    for many in range(2, _MOST_LINES):
        runs = (way.joint.join(texts[at : at + many]) for at in range(0, len(texts), many))
        sizes.append(commonest(len(way.symbols(run)) for run in runs))
    # With no size, only labels and blank lines end a card.
    whole = (_LABEL_IN_FRONT.sub("", r.cells[0], 1) for r in _joined(lines, way, 0))
    return list(dict.fromkeys([commonest(len(way.symbols(text)) for text in whole), *sizes, 0]))


def _joined(lines: list[_Line], way: _Way, size: int) -> Iterator[Row]:
    cards: list[list[_Line]] = []
    for line in lines:
        if cards and _continues(cards[-1], line, way, size):
            cards[-1].append(line)
        else:
            cards.append([line])
    for card in cards:
        first = next((line for line in card if line.text), card[0])
        yield Row(first.row.number, (card[0].label + way.text(card),))


def _continues(card: list[_Line], line: _Line, way: _Way, size: int) -> bool:
    if line.is_aside or card[0].is_aside:
        return False
    if not card[-1].text:  # Under a label, the symbols may have a bullet.
        return bool(line.text) and not re.search(r"\w", line.label)
    if line.label or line.row.number > card[-1].row.number + 1 or len(card) > _MOST_LINES:
        return False
    before, after = way.symbols(way.text(card)), way.symbols(way.text([*card, line]))
    if len(after) == len(before) >= size:  # It would lengthen the last name, and may be a remark.
        return after[-1] in way.names
    is_open = card[-1].text.endswith(way.sign) or bool(card[0].label)
    return not size or len(after) <= size or (len(before) < size and is_open)
