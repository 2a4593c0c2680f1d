"""The central types: a `Deal` says what is on each card, and a `Design` also says where."""

from cmath import rect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property, wraps
from math import radians
from typing import Any, NamedTuple, TypeVar
from weakref import ref

from generator.art.face import Face, Raster, Symbol
from generator.art.inks.styles import INK_STYLES, Inking, InkStyle
from generator.basics.frozen import frozen
from generator.basics.reporting import Check
from generator.i18n import language, tr
from generator.inputs.back_fit import PictureFit
from generator.library.emoji_art import credits_in, translated_credit
from generator.options.card_options import CardOptions
from generator.options.card_shape import CardShape
from generator.options.deal_options import DealOptions
from generator.options.print_options import PrintOptions
from generator.options.settled import Rule, Settled, recorded_options
from generator.options.spec import DeckSpec
from generator.options.symbol_options import SymbolOptions

_Result = TypeVar("_Result")


class Shown(NamedTuple):
    symbol: int
    face: int


Hand = tuple[Shown, ...]


@frozen
class Deal:
    """It stands between the mathematics and the cards: later stages know nothing of planes.

    `hands` includes those that a smaller deck leaves out, so that the rest stay the same.
    """

    rule: Rule
    hands: tuple[Hand, ...]
    printed: tuple[int, ...]  # the hand of card 1, of card 2, and so on

    @classmethod
    def of(
        cls,
        rule: Rule,
        symbols: Sequence[Sequence[int]],
        printed: Sequence[int] | None = None,
        faces: Mapping[tuple[int, int], int] | None = None,
    ) -> "Deal":
        """`symbols` are those of each hand, and `faces` gives the face at (hand, symbol)."""
        hands = tuple(
            tuple(Shown(symbol, (faces or {}).get((hand, symbol), 0)) for symbol in held)
            for hand, held in enumerate(symbols)
        )
        return cls(rule, hands, tuple(range(len(hands)) if printed is None else printed))


@frozen
class Placement:
    """Where a symbol's enclosing circle lies, from the card's centre, in millimetres."""

    symbol: int
    face: int
    center: complex
    diameter: float
    angle_deg: float

    @property
    def transform(self) -> complex:
        """Multiplies a silhouette's points into their size and angle on the card."""
        return rect(self.diameter / 2, radians(self.angle_deg))


CardLayout = tuple[Placement, ...]


@frozen
class Design:
    """A deck once every choice is made: all its files follow from this.

    A stage reads the group of options that it needs, such as `print_options`. The whole `spec` is
    for saving a deck and making it again.
    """

    spec: DeckSpec
    settled: Settled
    symbols: tuple[Symbol, ...]
    cards: tuple[CardLayout, ...]
    notes: tuple[Check, ...] = ()  # what reading the symbols found
    back_picture: Raster | None = None
    back_fit: PictureFit = field(default_factory=PictureFit)

    @property
    def symbol_options(self) -> SymbolOptions:
        return self.spec

    @property
    def deal_options(self) -> DealOptions:
        return self.spec

    @property
    def card_options(self) -> CardOptions:
        return self.spec

    @property
    def print_options(self) -> PrintOptions:
        """They include the card's."""
        return self.spec

    def with_print_options(self, **changes: object) -> "Design":
        """The same cards, printed in another way."""
        return replace(self, spec=self.spec.model_copy(update=changes))

    @cached_property
    def card_shape(self) -> CardShape:
        return CardShape.of(self.spec)

    @property
    def printed_card_color(self) -> str:
        return self.ink.card_colour(self.spec.card_color)

    @property
    def title(self) -> str:
        return self.settled.title

    @property
    def options(self) -> dict[str, Any]:
        return recorded_options(self.spec, self.settled)

    @cached_property
    def _credits(self) -> list[str]:
        own = {each for s in self.symbols for face in s.faces for each in face.credit.split("; ")}
        pictures = (face.name for symbol in self.symbols for face in symbol.faces if not face.em)
        credits = own | credits_in([self.title, *pictures])
        return sorted(credits - {""})

    @property
    def credit(self) -> str:
        return "; ".join(map(translated_credit, self._credits))

    @property
    def footer(self) -> str:
        return " · ".join(filter(None, [self.credit, tr("Made with Onematch")]))

    @property
    def ink(self) -> InkStyle:
        return INK_STYLES[self.spec.ink]

    @cached_property
    def inking(self) -> Inking:
        return Inking.of(self.ink, (self.face(p) for card in self.cards for p in card))

    @property
    def bundled_faces(self) -> frozenset[tuple[int, int]]:
        """The symbols and faces that print just as they come with Onematch."""
        return frozenset(
            (id, number)
            for id, symbol in enumerate(self.symbols)
            for number, face in enumerate(symbol.faces)
            if face.is_bundled and self.inking.printed(face, self.printed_card_color).is_bundled
        )

    def pile(self, number: int) -> int | None:
        """With faces=piles, the lower half of the cards are pile 1 and show only first faces."""
        return 1 + (2 * number > len(self.cards) + 1) if self.spec.faces == "piles" else None

    def face(self, placement: Placement) -> Face:
        return self.symbols[placement.symbol].faces[placement.face]


def once_a_design(work: Callable[[Design], _Result]) -> Callable[[Design], _Result]:
    """Keeps its last result, for as long as the design and the language stay the same."""
    last: list[tuple[ref[Design], str, _Result]] = []

    @wraps(work)
    def remembering(design: Design) -> _Result:
        for kept, in_language, result in last:
            if kept() is design and in_language == language():
                return result
        last[:] = [(ref(design, lambda _: last.clear()), language(), result := work(design))]
        return result

    return remembering
