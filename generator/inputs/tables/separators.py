"""Find the separator of typed lines, and split them into cells.

Word lists and typed decks both ask `find_separator`. Each brings its own readers, since they show
a separator differently: a list by how unlike punctuation it is, a deck by cards of one size.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from generator.basics.frozen import frozen
from generator.i18n import to_translate, tr, with_values
from generator.inputs.tables.table import Row, pick_reading, tidy_cell
from generator.options.errors import Unreadable

# A separator's strength says how surely it is meant as one.
SURE = 0.9  # This is hardly ever punctuation.
LIKELY = 0.5
UNLIKELY = 0.2  # This divides a line only on request.

# Translators: A label. {format} is such as "UTF-8 text".
_WITH_TABS = to_translate("{format} with tabs")
# Translators: A label. {format} is such as "UTF-8 text".
_WITH_COMMAS = to_translate("{format} with commas")
# Translators: A label. {format} is such as "UTF-8 text".
_WITH_SEMICOLONS = to_translate("{format} with semicolons")
# Translators: A label. {format} is such as "UTF-8 text".
_WITH_BARS = to_translate("{format} with vertical bars")
# Translators: A label. {format} is such as "UTF-8 text".
_WITH_GAPS = to_translate("{format} with gaps of several spaces")
# Translators: A label. {format} is such as "UTF-8 text".
_WITH_ARROWS = to_translate("{format} with arrows")
# Translators: A label. {format} is such as "UTF-8 text".
_WITH_EQUALS = to_translate("{format} with equals signs")
# Translators: A label. {format} is such as "UTF-8 text".
_WITH_DOUBLE_COLONS = to_translate("{format} with double colons")
# Translators: A label. {format} is such as "UTF-8 text".
_WITH_DASHES = to_translate("{format} with dashes")
# Translators: A label. {format} is such as "UTF-8 text".
_WITH_COLONS = to_translate("{format} with colons")
# Translators: A label. {format} is such as "UTF-8 text".
_WITH_DOTS = to_translate("{format} with rows of dots")
# Translators: A label. {format} is such as "UTF-8 text".
_WITH_CUSTOM = to_translate("{format} with “{sign}” between faces")

# Not beside another separator, which the spaces would only be padding.
_GAP = r"(?<![\s,;:=|→>])(?<!\s[-–—])[ \xa0\u3000]{%d,}+(?![=|:→\t]|[-–—]++[\s>])"
_ALIASES = {"\\t": "tab", "=": "equals", ":": "colon", "-": "dash", "–": "dash", " ": "spaces"}
# A separator within brackets, quotes or markup belongs to its face.
_ENCLOSED = re.compile(
    r"\[\$\$?\][^\t$]{1,300}?\[/\$\$?\]"
    r"|\([^()\t]{1,200}\)|\[[^\[\]\t]{1,300}\]|（[^（）\t]{1,200}）"
    r"|\{\{[^{}\t]{1,200}\}\}|&(?:#\w{2,6}|[A-Za-z]{2,8}\d{0,2});|\*\*(?=\w)[^*\t]{1,200}\*\*(?!\w)"
    r"|<!--(?:(?!<!--)[^\t]){0,2000}?-->|\\\((?:(?!\\\()[^\t]){1,300}?\\\)"
    r'|</?[a-z][\w:-]{0,19}(?: [^<>\t]{0,2000})?/?>|(?<![^\s,;])"[^"\t]{1,300}"'
)
_NUMBERS = re.compile(r"[\d\s.,/+×*()-]++")
_RUN_OF_SIGNS = re.compile(r"(?<=\S) ?([!#$%&*+/<=>?@\\^~¦§•·;|:-]{1,6}) ?(?=[^\s!?])")
# Arithmetic and punctuation, and the usual separators.
_NEVER_CUSTOM = re.compile(r"[+<&%!?^·-]|<?[-=]{1,2}>|([:;|=])\1*")
_MOST_LINES_IN_A_CELL = 30  # so that a stray quotation mark cannot swallow the file
_DECLARED = re.compile(r'"?sep=([^\w"])"?[,;\t ]*', re.IGNORECASE)


@frozen
class Cut:
    """One line in two."""

    faces: tuple[str, str]
    strength: float


@frozen
class Separator:
    name: str  # as the option `separator` takes it
    read_as: str  # such as "{format} with tabs"
    forms: tuple[tuple[str, float], ...]  # patterns with their strengths, the strongest first
    delimiter: str = ""  # for those of CSV, which may be quoted and make many columns

    @cached_property
    def patterns(self) -> list[tuple[re.Pattern[str], float]]:
        return [(re.compile(pattern), strength) for pattern, strength in self.forms]

    def occurs_in(self, text: str) -> bool:
        if self.delimiter:
            return self.delimiter in text
        return any(pattern.search(text) for pattern, _ in self.patterns)

    def cut(self, line: str) -> Cut | None:
        """In two, at its strongest form."""
        line = line.strip()
        visible = mask_enclosed(line)
        for pattern, strength in self.patterns:
            if found := pattern.search(visible, 1):
                left, right = line[: found.start()].strip(), line[found.end() :].strip()
                if left and right.strip("?_,; "):
                    right = right[:-1] if visible[-1] in ",;" else right
                    return Cut((left, right), self._weighed(left, right, strength))
        return None

    def _weighed(self, left: str, right: str, strength: float) -> float:
        if self.name in ("dash", "colon", "/") and _is_sum(left, right):
            return UNLIKELY
        if self.name in ("*", ">", "$") and not _has_letters(left, right):
            return UNLIKELY
        # "Saint-Malo" is one name, but "cat-кошка" is two.
        if strength <= LIKELY and _is_latin(left) ^ _is_latin(right) and _has_letters(left, right):
            return 0.7
        return strength


TAB = Separator("tab", _WITH_TABS, (("\t", 0.98),), "\t")
COMMA = Separator(
    "comma", _WITH_COMMAS, ((r"(?<!\d),(?! )|,(?![ \d])", SURE), (",(?! )", 0.7), (",", 0.66)), ","
)
_SEMICOLON = Separator("semicolon", _WITH_SEMICOLONS, ((";(?! )", 0.94), (";", 0.72)), ";")
SPACES = Separator(
    "spaces", _WITH_GAPS, ((_GAP % 3, 0.92), (_GAP % 2, 0.85), ("\u3000", UNLIKELY), (" ", 0.1))
)
# Those less common inside a name come first, and win a tie.
CSV_SEPARATORS = TAB, _SEMICOLON, Separator("bar", _WITH_BARS, ((r"\|", 0.94),), "|"), COMMA
SEPARATORS = (
    *CSV_SEPARATORS,
    *(Separator("semicolon", _WITH_SEMICOLONS, ((sign, 0.72),), sign) for sign in "；؛"),
    *(Separator("comma", _WITH_COMMAS, ((comma, 0.66),), comma) for comma in "，、،"),
    Separator("arrow", _WITH_ARROWS, (("<?[-=]{1,2}>|[→⇒↔➔➜⟶]", 0.94),)),
    Separator("equals", _WITH_EQUALS, (("(?<![<!=])[=＝]++(?!>)", SURE),)),
    Separator("::", _WITH_DOUBLE_COLONS, (("::++", SURE),)),
    Separator(
        "dash",
        _WITH_DASHES,
        (
            (r"\s[–—―−]\s", 0.88),
            (r"\s--?\s", 0.88),
            ("[–—―－]++|--++(?!>)", 0.7),
            (r"\s-(?![\d>])|-\s", 0.6),
            ("-(?!>)", UNLIKELY),
        ),
    ),
    Separator(
        "colon", _WITH_COLONS, ((r"：|(?<!:):(?![\d:]|//)", 0.76), ("(?<!:):(?!:)", UNLIKELY))
    ),
    SPACES,
    Separator("dots", _WITH_DOTS, ((r"\.{4,}+|…{2,}+\.*+", 0.85),)),
)
# Semicolons, bars and commas in every script, for a character class.
DELIMITERS = "".join(each.delimiter for each in SEPARATORS if each is not TAB)


@frozen
class Record:
    """One row of a CSV, which may take several lines."""

    line: Row  # the one on which it starts
    fields: tuple[str, ...]
    quoted: bool = False


@frozen
class Split:
    """One way to divide all the lines, and how well it explains them, from 0 to about 1."""

    separator: str  # the value of that option which asks for it
    read_as: str  # such as "{format} with tabs", or empty if there is nothing to add
    rows: tuple[Row, ...]
    fit: float
    notes: tuple[str, ...] = ()
    variant: str = ""  # tells apart the readings of one reader that have one separator

    def described(self, table_format: str) -> str:
        return with_values(self.read_as, format=table_format) if self.read_as else table_format

    @property
    def outcome(self) -> list[tuple[str, ...]]:
        return [tuple(filter(None, map(tidy_cell, row.cells))) for row in self.rows]


SplitReader = Callable[[Sequence[Row]], Iterable[Split]]


def find_separator(
    lines: Sequence[Row],
    opening: Sequence[Row],
    readers: Iterable[SplitReader],
    only: str | None = None,
    question: Callable[[Split, Split], Exception] | None = None,
) -> Split:
    """The lines as split by the reader that fits their `opening` best. Only that one reads on.

    `only` is the separator that the user asked for. A close call raises the `question`, if any.
    """
    proposers = {split: read for read in readers for split in read(opening)}
    proposals = [each for each in proposers if not only or each.separator == only.lower()]
    if not proposals:
        raise Unreadable(
            tr("{name} cannot be split as “{separator}”. Choose another separator.", separator=only)
        )
    best, rival = pick_reading(proposals)
    if rival and question:
        raise question(best, rival)
    if list(opening) == list(lines):
        return best
    whole = (each for each in proposers[best](lines) if each.variant == best.variant)
    same = [each for each in whole if each.separator == best.separator]
    if not same:
        raise Unreadable(tr("{name} changes its layout part of the way down. Make it two lists."))
    return pick_reading(same)[0]


def without_declaration(lines: Sequence[Row]) -> tuple[Sequence[Row], str | None]:
    """The lines under a first one such as "sep=;", which Excel understands; and what it names."""
    found = _DECLARED.fullmatch(lines[0].cells[0]) if lines else None
    return (lines[1:], found[1]) if found else (lines, None)


def split_at(lines: Sequence[Row], delimiter: str) -> tuple[Row, ...]:
    """As CSV. With "" for a delimiter, each line is one cell."""
    return tuple(
        Row(record.line.number, record.fields, record.line.emphasized)
        for record in records(lines, delimiter)
    )


def records(lines: Sequence[Row], delimiter: str) -> Iterator[Record]:
    """With "" for a delimiter, a line is one field, which may still be quoted."""
    at = 0
    while at < len(lines):
        text = lines[at].cells[0]
        fields, taken = _quoted_record(lines, at, delimiter) if '"' in text else ([], 0)
        plain = text.split(delimiter) if delimiter else [text]
        yield Record(lines[at], tuple(fields or plain), bool(fields) and fields != plain)
        at += taken or 1


def separators_named(name: str) -> list[Separator]:
    """The separators of this name, or else this very text as one."""
    wanted = _ALIASES.get(name, name.strip().lower())
    known = [each for each in SEPARATORS if wanted == each.name or name == each.delimiter]
    return known or [_custom(name.strip() or name, SURE)]


def custom_separator(lines: Sequence[str]) -> Separator | None:
    """A separator of the person's own choosing, such as Quizlet offers, if most lines have it."""
    runs = [
        [(found[1], found[0]) for found in _RUN_OF_SIGNS.finditer(mask_enclosed(line))]
        for line in lines
    ]
    counts = Counter(run for line in runs for run in {run for run, _ in line})
    for run, count in counts.most_common():
        if count * 2 > len(lines) and not _NEVER_CUSTOM.fullmatch(run):
            spaced = any(text == f" {run} " for line in runs for _, text in line)
            return _custom(
                run, 0.95 if len(run) > 1 else 0.8 if spaced or run not in "/@*>$" else LIKELY
            )
    return None


def mask_enclosed(line: str) -> str:
    """Of the same length, with letters in place of whatever is enclosed."""
    # A letter that nobody would choose as their separator.
    return _ENCLOSED.sub(lambda found: "\u01c2" * len(found[0]), line)


def _custom(text: str, strength: float) -> Separator:
    forms = (f" {re.escape(text)} ", strength), (re.escape(text), strength)
    return Separator(text, with_values(_WITH_CUSTOM, sign=text), forms)


def _is_sum(left: str, right: str) -> bool:
    """ "9 - 4" and "12 : 3", but not "1/2 - 0.5"."""
    right = re.split(r"[;\t]|,(?!\d)", right)[0]
    alike = ("/" in left) == ("/" in right) or not re.search("[.,]", left + right)
    return alike and bool(_NUMBERS.fullmatch(left) and _NUMBERS.fullmatch(right))


def _is_latin(text: str) -> bool:
    return bool(re.search("[A-Za-z]", text))


def _has_letters(*texts: str) -> bool:
    """ "T-恤" has too few."""
    return all(sum(1 if c.isascii() else 2 for c in text if c.isalpha()) > 1 for text in texts)


def _quoted_record(lines: Sequence[Row], at: int, delimiter: str) -> tuple[list[str], int]:
    """The record's fields and its number of lines; nothing if its quotes are just characters."""
    delimiter = delimiter or "\0"
    padding = re.compile(rf'(?<=") ++(?={re.escape(delimiter)}|$)')
    ahead = range(at, min(at + _MOST_LINES_IN_A_CELL, len(lines)))
    texts = (padding.sub("", lines[index].cells[0]) + "\n" for index in ahead)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return [], 0
