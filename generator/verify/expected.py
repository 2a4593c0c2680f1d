"""What was asked for, worked out here from the options and not by any stage that is checked."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from math import pi, sqrt
from typing import Protocol

from generator.basics.colours import WHITE, grey_of
from generator.basics.frozen import frozen
from generator.basics.shared_symbols import fold_name
from generator.i18n import tr
from generator.options.card_options import CardOptions
from generator.options.print_options import EDGE_MM, PAPERS, Ink
from generator.options.settled import Rule, Settled, Size
from generator.options.spec import DeckSpec

# What each ink promises, stated apart from the table that prints it: whether pages may have
# colour, and whether cards keep their own colour, be it as a grey.
_INK_PROMISES: dict[Ink, tuple[bool, bool]] = {
    "color": (True, True),
    "saver": (True, False),
    "gray": (False, True),
    "outline": (False, False),
}
_UPRIGHT_TURN_DEG = 15  # promised for a picture whose meaning depends on which way is up


class Side(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def em(self) -> float: ...
    @property
    def is_upright(self) -> bool: ...


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def faces(self) -> Sequence[Side]: ...
    @property
    def firsts(self) -> int: ...
    @property
    def illustrated(self) -> bool: ...


@frozen
class Expected:
    """It says nothing of where a symbol lies, nor on which card unless that was asked."""

    asked: DeckSpec
    title: str
    rule: Rule
    deck_cards: int
    names: tuple[str, ...]  # by symbol id
    sides: tuple[tuple[int, int], ...]  # each symbol's numbers of first and of second faces
    paper_mm: tuple[float, float]  # either way up
    edge_mm: float
    upright: frozenset[tuple[int, int]]  # the symbols and faces that turn only a little
    # Symbols whose picture is to be on half of their cards. Their words all count as first faces.
    illustrated: Mapping[int, int] = field(default_factory=dict)  # each with its first words
    # With faces=together, by symbol: the faces that may be on top, and the words under them.
    tops: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    words_under: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    back_heads: Sequence[Sequence[float]] = ()  # boxes, in fractions of the back picture
    back_is_logo: bool = False
    bundled: frozenset[tuple[int, int]] = frozenset()  # symbols and faces that are nobody's own

    @classmethod
    def of(cls, asked: DeckSpec, settled: Settled, symbols: Sequence[Named]) -> "Expected":
        """It looks at no symbol's artwork or outline. `settled` only fills the gaps."""
        rule, cards = _rule_and_cards(asked, settled.size)
        names = tuple(symbol.name for symbol in symbols)
        upright = frozenset(
            (id, number)
            for id, symbol in enumerate(symbols)
            for number, face in enumerate(symbol.faces)
            if face.is_upright
        )
        shows_all = asked.faces in ("mixed", "piles")
        illustrated = {id: s.firsts for id, s in enumerate(symbols) if s.illustrated and shows_all}
        sides = tuple(
            (len(s.faces) - 1, 1) if id in illustrated else (s.firsts, len(s.faces) - s.firsts)
            for id, s in enumerate(symbols)
        )
        asked = asked.for_the_cutter()
        paper = PAPERS[asked.paper]
        expected = cls(
            asked, settled.title, rule, cards, names, sides, paper, EDGE_MM, upright, illustrated
        )
        if asked.faces != "together":
            return expected
        joined = {id: both for id, s in enumerate(symbols) if (both := _tops_and_words(s))[1]}
        return replace(
            expected,
            tops={id: tops for id, (tops, _) in joined.items()},
            words_under={id: words for id, (_, words) in joined.items()},
        )

    @property
    def cards(self) -> list[int]:
        """The numbers of those on the sheets."""
        return self.asked.printed_numbers(self.deck_cards)

    @property
    def allows_colour(self) -> bool:
        return _INK_PROMISES[self.asked.ink][0]

    @property
    def card_colour(self) -> str:
        allows_colour, is_kept = _INK_PROMISES[self.asked.ink]
        colour = self.asked.card_color if is_kept else WHITE
        return colour if allows_colour else grey_of(colour)

    @property
    def card_mm(self) -> tuple[float, float]:
        return self.card_with_bleed_mm(0)

    def card_with_bleed_mm(self, bleed: float) -> tuple[float, float]:
        width = self.asked.size_mm + 2 * bleed
        if self.asked.shape == "hexagon":
            return width, width * 2 / sqrt(3)
        is_rectangle = self.asked.shape == "rectangle"
        return width, self.asked.rectangle_height_mm + 2 * bleed if is_rectangle else width

    @property
    def card_area_mm2(self) -> float:
        return _area(self.asked, *self.card_mm)

    def turns_like_a_book(self, page_width: float, page_height: float) -> bool:
        """Whether a duplex sheet turns over about an upright edge."""
        return (self.asked.duplex_flip == "long_edge") == (page_height > page_width)

    def given_card(self, number: int) -> list[str] | None:
        """The folded names that `card_list` puts on this card."""
        given = self.asked.card_list
        return sorted(map(fold_name, given[number - 1])) if 0 < number <= len(given) else None

    def most_turn_deg(self, symbol: int, face: int) -> int:
        most = self.asked.most_turn_deg
        return min(most, _UPRIGHT_TURN_DEG) if (symbol, face) in self.upright else most

    def sides_of(self, symbol: int) -> tuple[int, int]:
        return self.sides[symbol] if 0 <= symbol < len(self.sides) else (1, 0)

    def name(self, symbol: int) -> str:
        is_known = 0 <= symbol < len(self.names)
        return self.names[symbol] if is_known else tr("symbol {number}", number=symbol)


def _tops_and_words(symbol: Named) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """A picture has a word of each side under it. With no picture, the first faces are on top."""
    faces = list(symbol.faces)
    pictures = tuple(number for number, face in enumerate(faces) if not face.em)
    sides = faces[: symbol.firsts] if pictures else [], faces[symbol.firsts :]
    words = (next((face.name for face in side if face.em), None) for side in sides)
    return pictures or tuple(range(symbol.firsts)), tuple(filter(None, words))


def _rule_and_cards(asked: DeckSpec, settled: Size) -> tuple[Rule, int]:
    if asked.card_list:
        return Rule(len(asked.card_list[0])), len(asked.card_list)
    per_card = asked.per_card if asked.order is None else asked.order + 1
    rule = Rule(per_card or settled.rule.per_card, asked.matches, asked.among)
    order = rule.per_card - 1
    is_whole_plane = settled.order is not None or (asked.order is not None and not asked.use_all)
    return rule, asked.cards or (order * (order + 1) + 1 if is_whole_plane else settled.cards)


def _area(card: CardOptions, width: float, height: float) -> float:
    share_of_box = {"circle": pi / 4, "hexagon": 3 / 4}.get(card.shape, 1)
    return width * height * share_of_box - (4 - pi) * card.corner_mm**2
