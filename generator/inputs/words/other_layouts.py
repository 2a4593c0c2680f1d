"""Read word lists in which a line is not an entry: a face a line, or many entries on one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from statistics import fmean

from generator.i18n import to_translate, with_values
from generator.inputs.tables.separators import (
    DELIMITERS,
    LIKELY,
    SEPARATORS,
    Separator,
    Split,
    custom_separator,
)
from generator.inputs.tables.table import Row
from generator.inputs.words.one_entry_a_line import LONGEST_FACE, UNSPLIT_FIT
from generator.inputs.words.titles_and_totals import blank_below, is_marked_heading

_LABEL = re.compile(
    r"\s*+(?:\d{1,4}[.)] ?)?([^\s\d:：.)]{1,20}) ?\d{0,4} ?(?:[:：)]|(?<![^\W\d]{2})\.)\s*+"
)
_MOST_LABELS = 4
# Translators: A label. {format} is such as "UTF-8 text".
_LABELLED = to_translate("{format} with a label before each face")
# Translators: A label. {format} is such as "UTF-8 text".
_IN_BLOCKS = to_translate("{format} with a blank line between pairs")
_FEWEST_SYMBOLS = 7  # that make a game
_SAMPLE_LENGTH = 4000
_TWO_SEPARATORS = 0.04  # that take turns explain more than either alone
_PAIR_SEPARATOR = re.compile(rf"[{DELIMITERS}]++|[#$%&*+/@\\^~]{{2,6}}")
# Translators: A label. {format} is such as "text with commas".
_BETWEEN_PAIRS = to_translate("{format}, and “{between}” between pairs")
# Translators: A label. {format} is such as "UTF-8 text".
_BETWEEN_WORDS = to_translate("{format} with spaces between words")


def read_labelled(lines: Sequence[Row]) -> Split | None:
    """Faces after labels such as "Q:" and "A:", which in any language take turns."""
    lines = _one_label_a_line(lines)
    found = [_LABEL.match(line.cells[0]) for line in lines]
    counts = Counter(label[1].casefold() for label in found if label)
    most = max(counts.values(), default=0)
    labels = [label for label, count in counts.items() if count > 1 and count * 2 > most]
    if not 2 <= len(labels) <= _MOST_LABELS:
        return None
    rows: list[Row] = []
    due, turns = cycle(labels), 0
    for line, label in zip(lines, found, strict=True):
        text = line.cells[0]
        if label and label[1].casefold() in labels:
            if label[1].casefold() != next(due):
                return None
            if turns % len(labels) == 0:
                rows.append(replace(line, cells=()))
            rows[-1] = replace(rows[-1], cells=(*rows[-1].cells, text[label.end() :]))
            turns += 1
        elif turns and not (turns % len(labels) == 0 and is_marked_heading(text)):
            *faces, last = rows[-1].cells
            rows[-1] = replace(rows[-1], cells=(*faces, f"{last[:LONGEST_FACE]}\n{text}"))
        else:
            rows.append(line)
    fit = 1.05 if turns * 3 >= len(lines) else 0.1
    return Split("blocks", _LABELLED, tuple(rows), fit, variant="labelled")


def read_blocks(lines: Sequence[Row]) -> Split | None:
    """A term, its meaning on the next line, and then a blank line."""
    blocks: list[list[Row]] = []
    for line, opens in zip(lines, [True, *blank_below(lines)], strict=True):
        if opens:
            blocks.append([])
        # Obsidian's cards have a question mark between their sides.
        if opens or line.cells[0].strip() not in ("?", "??"):
            blocks[-1].append(line)
    pairs = sum(len(block) == 2 and not is_marked_heading(block[0].cells[0]) for block in blocks)
    if not pairs:
        return None
    rows = []
    for first, *rest in blocks:
        second = "\n".join(line.cells[0] for line in rest)
        rows.append(replace(first, cells=(first.cells[0], second)))
    fit = 0.62 * pairs / len(blocks) if pairs > 2 else 0.1
    return Split("blocks", _IN_BLOCKS, tuple(rows), fit)


def read_pairs_in_a_line(lines: Sequence[Row], most: int) -> Iterator[Split]:
    """As Quizlet exports with semicolons, or a separator of one's own, between cards."""
    text = "\n".join(line.cells[0] for line in lines)
    for between, _ in Counter(_PAIR_SEPARATOR.findall(text[:_SAMPLE_LENGTH])).most_common(3):
        if text.count(between) > most:
            continue
        cards = list(_flashcards(lines, text, between))
        if len(cards) < 2 or not re.search(f"{re.escape(between)} *+[^\\n]", text):
            continue
        custom = custom_separator([card.cells[0] for card in cards[:200]])
        for separator in (*SEPARATORS, *filter(None, [custom])):
            if separator.cut(cards[0].cells[0]):
                yield _as_pairs(cards, separator, between)


def read_spaced_words(lines: Sequence[Row], most: int) -> Split:
    """Unlike phrases, the words of a list do not repeat and have no full stops."""
    rows: list[Row] = []
    listing = [line for line in lines if not is_marked_heading(line.cells[0])]
    for line in lines:
        is_heading = listing and is_marked_heading(line.cells[0])
        words = line.cells if is_heading else line.cells[0].split(maxsplit=most)
        rows += [replace(line, cells=(word,)) for word in words]
        if len(rows) > most:
            break
    words = tuple(row.cells[0].casefold() for row in rows)
    each = len(words) / max(len(listing), 1)
    is_prose = len(set(words)) < 0.95 * len(words) or any(w[-1] in ".!?。" for w in words)
    if len(words) < _FEWEST_SYMBOLS or any(w[-1] in ",;" for w in words):
        fit = 0.1
    elif len(listing) == 1:
        fit = 0.54
    elif is_prose or each < 2.5:
        fit = 0.1
    elif len(listing) < _FEWEST_SYMBOLS:  # As phrases, these would be too few for a game.
        are_names = all(row.cells[0][0].isupper() for row in rows)
        fit = 0.6 if each >= 4 else 0.1 if are_names else UNSPLIT_FIT
    else:
        fit = UNSPLIT_FIT if each >= 4 else 0.1
    return Split("words", _BETWEEN_WORDS, tuple(rows), fit)


def _one_label_a_line(lines: Sequence[Row]) -> list[Row]:
    """ "Q: winter A: Winter" becomes two lines, if most lines are like it."""
    inner = re.compile(r"(?<=\S)\s++(?=([^\s\d:：.)]{1,20})[:：])")
    found = [inner.search(line.cells[0]) if _LABEL.match(line.cells[0]) else None for line in lines]
    counts = Counter(second[1] for second in found if second)
    if max(counts.values(), default=0) * 2 <= len(lines):
        return list(lines)
    return [
        replace(line, cells=(part,))
        for line, at in zip(lines, found, strict=True)
        for part in ((at.string[: at.start()], at.string[at.end() :]) if at else line.cells)
    ]


def _flashcards(lines: Sequence[Row], text: str, between: str) -> Iterator[Row]:
    index = 0
    for piece in text.split(between):
        if card := piece.strip():
            first = index + piece.count("\n", 0, piece.index(card))
            yield Row(lines[min(first, len(lines) - 1)].number, (card,))
        index += piece.count("\n")


def _is_cut_twice(separator: Separator, text: str) -> bool:
    return bool((cut := separator.cut(text)) and separator.cut(cut.faces[1]))


def _as_pairs(cards: list[Row], separator: Separator, between: str) -> Split:
    rows: list[Row] = []
    strengths = []
    # Where the separator was only punctuation in a row's last face.
    tails: dict[int, list[str]] = {}
    for card in cards:
        if (cut := separator.cut(card.cells[0])) and cut.strength >= LIKELY:
            rows.append(replace(card, cells=cut.faces))
            # A definition may have several lines, but those are not pairs themselves.
            more = card.cells[0].partition("\n")[2]
            spans_rows = "\n" in cut.faces[0] or separator.cut(more)
            # "a; b; c, d; e; f; g" is a list of words with one comma, and no two pairs.
            is_a_list = len(cards) < _FEWEST_SYMBOLS and _is_cut_twice(separator, cut.faces[1])
            strengths.append(0 if spans_rows or is_a_list else cut.strength)
        elif rows and len(rows[-1].cells) == 2:
            tails.setdefault(len(rows) - 1, []).append(card.cells[0])
            strengths.append(0.3)
        else:
            rows.append(card)
            strengths.append(0)
    for index, tail in tails.items():
        term, meaning = rows[index].cells
        rows[index] = replace(rows[index], cells=(term, f"{between} ".join([meaning, *tail])))
    read_as = with_values(_BETWEEN_PAIRS, format=separator.read_as, between=between)
    fit = fmean(strengths) + _TWO_SEPARATORS
    return Split("pairs", read_as, tuple(rows), fit, variant=f"{separator.name} {between}")
