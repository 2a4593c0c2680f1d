"""Fractions, powers and roots: find them in typed text, and set them as a schoolbook does.

`formula_in` parses a line into terms. `set_line` lays any line out as a `Block`. Lengths are ems
from the start of the baseline, y down.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, zip_longest

from fonts import Family
from generator.basics.frozen import frozen
from generator.basics.patterns import lazy_pattern
from generator.text.shaping import UNITS_PER_EM, ShapedLine, outline_bounds, path_data, shape

_VULGAR = "¼-¾⅐-⅞↉"
_RAISED = "⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿˣ"
_ROOT = lazy_pattern(f"(?:(?<![\\w)])[{_RAISED}]+)?√|[∛∜]|(?:sqrt|cbrt)(?![a-z])")
_ROOT_INDEX = {"∛": "3", "cbrt": "3", "∜": "4"}
_MAY_BE_MATHS = lazy_pattern(f"[/⁄^√∛∜{_VULGAR}{_RAISED}]|sqrt|cbrt")
_NUMBER = lazy_pattern(r"\d+(?:[.,]\d+)?")
_TOKEN = lazy_pattern(
    rf"(?P<ready>[{_VULGAR}]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+)|{_ROOT.pattern}|(?P<raised>[{_RAISED}]+)"
    rf"|{_NUMBER.pattern}|[^\W\d_{_VULGAR}{_RAISED}]+|."
)
_UNKNOWN = lazy_pattern("[abcknxyzπ]|xy|ab")  # Other letters are more often units, as in m/s.
_WORD = lazy_pattern(r"[^\W\d]{3}")
_LETTER_FRACTION = lazy_pattern("[xyz]/[xyz]|a/b")
_DATE_OR_SAYING = lazy_pattern(r"(.*/)?(0\d+|19\d\d|20(?!00)\d\d)(/.*)?|24/7")

_AXIS = -0.353  # the height of the bar of a plus sign
_CAPITAL = -0.714
_BAR, _CLEAR = 0.09, 0.1
# Larger than a book has them, since a card's smallest place is small already.
_FRACTION_SIZE, _EXPONENT_SIZE, _INDEX_SIZE = 0.85, 0.68, 0.55
_MIXED_NUMBER_GAP = lazy_pattern(r"(?<=\d)\s+$")


@frozen
class Fraction:
    top: "Formula"
    bottom: "Formula"


@frozen
class Power:
    base: "Term"
    exponent: "Formula"


@frozen
class Root:
    of: "Formula"
    index: str = ""


@frozen
class Bracketed:
    inside: "Formula"


Term = str | Fraction | Power | Root | Bracketed
Formula = tuple[Term, ...]


@lru_cache(maxsize=2048)
def formula_in(text: str) -> Formula | None:
    """One line's terms, or None if it is plain text."""
    if not _MAY_BE_MATHS.search(text) or any(map(_runs_leftwards, text)):
        return None
    terms = _terms(_tokens(text))
    return terms if _is_maths(terms) else None


def may_break(text: str, at: int) -> bool:
    """Whether a formula can wrap here: at a space, outside brackets and mixed numbers."""
    before, after = text[:at], text[at:]
    is_mixed = before.rstrip()[-1:].isdecimal() and after[0].isnumeric()
    return before[-1].isspace() and before.count("(") == before.count(")") and not is_mixed


def _runs_leftwards(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


def _is_maths(terms: Formula) -> bool:
    return any(
        _is_maths(term.inside) if isinstance(term, Bracketed) else not isinstance(term, str)
        for term in terms
    )


def _tokens(text: str) -> deque[Term]:
    tokens: deque[Term] = deque()
    for match in _TOKEN.finditer(text):
        plain = unicodedata.normalize("NFKC", match[0])
        if match["ready"]:
            top, bottom = re.split("[⁄/]", plain)
            tokens.append(Fraction((top,), (bottom,)))
        elif match["raised"] and tokens and (tokens[-1] == ")" or _is_operand(tokens[-1])):
            tokens += "^", Bracketed(_terms(_tokens(plain)))
        else:
            tokens.append("/" if match[0] == "⁄" else match[0])
    return tokens


def _terms(tokens: deque[Term], closing: str = "") -> Formula:
    terms = []
    while tokens and tokens[0] != closing:
        terms.append(_raised(_single(tokens), tokens))
    return _stacked(_with_minus_signs(terms))


def _with_minus_signs(terms: list[Term]) -> list[Term]:
    """A hyphen stays one only beside a word, as in “1/2-inch”."""
    words = {at for at, term in enumerate(terms) if isinstance(term, str) and _WORD.match(term)}
    return [
        "−" if term == "-" and words.isdisjoint((at - 1, at + 1)) else term
        for at, term in enumerate(terms)
    ]


def _single(tokens: deque[Term]) -> Term:
    """The next number, word, sign, bracket or root."""
    token = tokens.popleft()
    if token == "(" and _closes(tokens):
        inside = _terms(tokens, ")")
        tokens.popleft()
        return Bracketed(inside)
    if isinstance(token, str) and _ROOT.fullmatch(token) and _opens_operand(tokens):
        index = unicodedata.normalize("NFKC", token[:-1]) if token.endswith("√") else ""
        of = _single(tokens)
        # √(x)^2 is the square of a root, and √x^2 the root of a square.
        of = of if isinstance(of, Bracketed) else _raised(of, tokens)
        return Root(_bare(of), _ROOT_INDEX.get(token, index))
    return token


def _closes(tokens: Iterable[Term]) -> bool:
    """Whether a bracket that was just opened has its partner."""
    return -1 in accumulate((token == "(") - (token == ")") for token in tokens)


def _raised(base: Term, tokens: deque[Term]) -> Term:
    if not (_is_operand(base) and tokens and tokens[0] == "^"):
        return base
    sign = ("−",) if len(tokens) > 1 and tokens[1] in ("-", "−") else ()
    if not _opens_operand(tokens, 1 + len(sign)):
        return base
    for _ in range(1 + len(sign)):
        tokens.popleft()
    return Power(base, (*sign, *_bare(_raised(_single(tokens), tokens))))


def _opens_operand(tokens: deque[Term], at: int = 0) -> bool:
    if len(tokens) <= at:
        return False
    token = tokens[at]
    if isinstance(token, str) and _ROOT.fullmatch(token):
        return _opens_operand(tokens, at + 1)
    return _is_operand(token) or (token == "(" and _closes(list(tokens)[at + 1 :]))


def _is_operand(term: Term) -> bool:
    return not isinstance(term, str) or term[0].isalnum()


def _bare(term: Term) -> Formula:
    """A bar or a raised place holds terms together, so their brackets can go."""
    return term.inside if isinstance(term, Bracketed) and term.inside else (term,)


def _stacked(terms: list[Term]) -> Formula:
    done: list[Term] = []
    rest = deque(terms)
    while rest:
        term, start = rest.popleft(), len(done)
        while term == "/" and start and _is_factor(done[start - 1]):
            start -= 1
        before, top = done[:start], done[start:]
        if top and rest and _is_fraction(before, top, rest):
            above = _bare(top[0]) if len(top) == 1 else tuple(top)
            done = [*before, Fraction(above, _bare(rest.popleft()))]
        else:
            done.append(term)
    return tuple(done)


def _is_factor(term: Term) -> bool:
    if isinstance(term, Power):
        return _is_factor(term.base)
    if isinstance(term, Bracketed):  # not the "(s)" of "pupil(s)/teacher(s)"
        return all(_is_factor(each) or not _is_operand(each) for each in term.inside)
    return not isinstance(term, str) or bool(_NUMBER.fullmatch(term) or _UNKNOWN.fullmatch(term))


def _is_fraction(before: list[Term], top: list[Term], rest: deque[Term]) -> bool:
    """Whether a slash divides. In a date, an address or between words it does not."""
    bottom, after = rest[0], rest[1] if len(rest) > 1 else " "
    if not _is_factor(bottom) or after == "/":
        return False
    if before and (before[-1] in ("/", ":", ".") or _is_operand(before[-1])):
        return False
    if len(top) > 1 or not isinstance(top[0], str) or not isinstance(bottom, str):
        return True
    typed = f"{top[0]}/{bottom}"
    if top[0].isalpha() and bottom.isalpha():
        return bool(_LETTER_FRACTION.fullmatch(typed))
    return not _DATE_OR_SAYING.fullmatch(typed)


# Laying the terms out.


@frozen
class Block:
    """Runs of text, each with its origin and size, and the polygons of bars and root signs."""

    advance: float
    runs: tuple[tuple[ShapedLine, complex, float], ...] = ()
    polygons: tuple[tuple[complex, ...], ...] = ()

    def placed(self, at: complex, size: float = 1) -> "Block":
        return Block(
            at.real + self.advance * size,
            tuple((line, at + origin * size, own * size) for line, origin, own in self.runs),
            tuple(tuple(at + point * size for point in ring) for ring in self.polygons),
        )

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of what is drawn."""
        corners = [point for ring in self.polygons for point in ring]
        for line, origin, size in self.runs:
            left, top, right, bottom = outline_bounds(line)
            if right > left:
                corners += (
                    origin + complex(left, top) * size,
                    origin + complex(right, bottom) * size,
                )
        xs, ys = [point.real for point in corners or [0]], [point.imag for point in corners or [0]]
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def path(self) -> str:
        """SVG path data, in font units."""
        rings = ([point * UNITS_PER_EM for point in ring] for ring in self.polygons)
        return "".join(path_data(*run) for run in self.runs) + "".join(
            "M" + "L".join(f"{point.real:.0f} {point.imag:.0f}" for point in ring) + "Z"
            for ring in rings
        )


def set_line(text: str, family: Family) -> Block:
    return _row(formula_in(text) or (text,), family)


def together(*blocks: Block) -> Block:
    return Block(
        max(block.advance for block in blocks),
        tuple(run for block in blocks for run in block.runs),
        tuple(ring for block in blocks for ring in block.polygons),
    )


def _in_turn(blocks: Iterable[Block]) -> Block:
    row = Block(0)
    for block in blocks:
        row = together(row, block.placed(row.advance))
    return row


def _row(terms: Formula, family: Family) -> Block:
    joined: list[Term] = []
    for term in terms:  # Text is shaped in one run, which keeps its kerning.
        if joined and isinstance(joined[-1], str) and isinstance(term, str):
            joined[-1] += term
        else:
            joined.append(term)
    blocks = []
    for term, following in zip_longest(joined, joined[1:]):
        if isinstance(term, str) and isinstance(following, Fraction):
            term = _MIXED_NUMBER_GAP.sub("", term)
        blocks.append(_term(term, family))
    return _in_turn(blocks)


def _term(term: Term, family: Family) -> Block:
    match term:
        case Fraction(top, bottom):
            return _fraction(_row(top, family), _row(bottom, family))
        case Power(base, exponent):
            return _power(_term(base, family), _row(exponent, family))
        case Root(of, index):
            return _root(_row(of, family), _term(index, family))
        case Bracketed(inside):
            return _bracketed(_row(inside, family), family)
    line = shape(term, family)
    return Block(line.width, ((line, 0j, 1),))


def _fraction(top: Block, bottom: Block) -> Block:
    top, bottom = (part.placed(0j, _FRACTION_SIZE) for part in (top, bottom))
    width = max(top.advance, bottom.advance) + 0.24
    upper, lower = (_AXIS - _BAR / 2) * 1j, (_AXIS + _BAR / 2) * 1j
    bar = 0.06 + upper, width - 0.06 + upper, width - 0.06 + lower, 0.06 + lower
    return together(
        Block(width, polygons=(bar,)),
        top.placed((width - top.advance) / 2 + upper - (_CLEAR + top.bounds[3]) * 1j),
        bottom.placed((width - bottom.advance) / 2 + lower + (_CLEAR - bottom.bounds[1]) * 1j),
    )


def _power(base: Block, exponent: Block) -> Block:
    rise = min(base.bounds[1] + 0.3, -0.34, -0.2 - exponent.bounds[3] * _EXPONENT_SIZE)
    return together(base, exponent.placed(complex(base.advance + 0.02, rise), _EXPONENT_SIZE))


def _root(of: Block, index: Block) -> Block:
    roof, foot = min(of.bounds[1], _CAPITAL + 0.1) - _CLEAR, max(of.bounds[3], 0) + 0.06
    hook, end = foot - 0.46, 0.66 + of.advance + 0.04
    corners = (
        (0, hook + 0.04), (0.2, hook - 0.05), (0.33, foot - 0.2), (0.55, roof - _BAR),
        (end, roof - _BAR), (end, roof), (0.62, roof), (0.38, foot), (0.28, foot),
        (0.12, hook + 0.08), (0.03, hook + 0.11),
    )  # fmt: skip
    sign = Block(end + 0.04, polygons=(tuple(complex(*corner) for corner in corners),))
    index = index.placed((hook - 0.13) * 1j, _INDEX_SIZE)
    return together(index, together(sign, of.placed(0.66)).placed(max(0, index.advance - 0.36)))


def _bracketed(inside: Block, family: Family) -> Block:
    """The brackets grow around a fraction."""
    _, top, _, bottom = inside.bounds
    opening, closing = _term("(", family), _term(")", family)
    _, own_top, _, own_bottom = opening.bounds
    if (size := (bottom - top) / (own_bottom - own_top)) > 1.3:
        at = (top - own_top * size) * 1j
        opening, closing = opening.placed(at, size), closing.placed(at, size)
    return _in_turn((opening, inside, closing))
