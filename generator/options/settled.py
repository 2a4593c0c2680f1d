"""What was settled: the values that a deck came to have where its options left them open."""

from typing import Any

from generator.basics.frozen import frozen
from generator.i18n import to_translate, translated
from generator.options.card_list import read_card_list
from generator.options.orders import deck_size
from generator.options.spec import DeckSpec
from generator.options.symbol_options import SymbolOptions

_RULES = {  # by `matches` and `among`
    (1, 2): to_translate("Any two cards share exactly one symbol."),
    (2, 2): to_translate("Any two cards share exactly two symbols."),
    (1, 3): to_translate("Any three cards share exactly one symbol."),
}


@frozen
class Rule:
    """What a deck's cards keep to."""

    per_card: int
    matches: int = 1  # the symbols that are shared
    among: int = 2  # by any so many cards

    @property
    def is_usual(self) -> bool:
        return (self.matches, self.among) == (1, 2)

    @property
    def statement(self) -> str:
        return translated(_RULES[self.matches, self.among])


@frozen
class Size:
    rule: Rule
    cards: int
    symbols: int
    order: int | None = None  # None for a deck that is no plane

    @classmethod
    def of_plane(cls, order: int, cards: int | None = None) -> "Size":
        return cls(Rule(order + 1), cards or deck_size(order), deck_size(order), order)


@frozen
class DefaultTitle:
    """What a deck is called after, in any language, unless a title is asked for."""

    pack: str = ""  # none for a mix, or for one's own symbols
    part: int = 1


@frozen
class EditionDesign:
    """What `back_design=auto` stands for. Without a colour, it has its own or the symbols'."""

    name: str = "symbols"
    colour: str = ""
    # The title on backs that 0.2 printed. While it stays, so do its lines, and a new card matches.
    printed_title: str = ""


@frozen
class Settled:
    title: str  # on one line
    size: Size
    back_picture: str | None = None  # its file's name
    # The symbols' names, if they were given in another order and then took their earlier places.
    asked_order: tuple[str, ...] = ()
    default_title: DefaultTitle | None = None  # None if the title was given
    # False once it has kept cards that were dealt for other symbols, as after a swap.
    follows_from_options: bool = True
    edition_design: EditionDesign = EditionDesign()


def on_one_line(title: str | None) -> str:
    return (title or "").replace("\n", " ")


def size_of_card_list(spec: SymbolOptions) -> Size:
    given = read_card_list(spec)
    return Size(Rule(given.order + 1), len(given.cards), len(given.names), given.order)


def recorded_options(spec: DeckSpec, settled: Settled) -> dict[str, Any]:
    """The options as a deck's files state them. Asked for again, they give the same deck."""
    return spec.model_dump(mode="json") | {
        "order": settled.size.order,
        "per_card": settled.size.rule.per_card if settled.size.order is None else spec.per_card,
        "cards": settled.size.cards if spec.cards or spec.card_list else None,
        "title": spec.title or settled.title,
        # Upload ids are keys to the originals, so they must not reach the files.
        "pictures": {},
        "sequence": [],
        "back_picture": settled.back_picture,
    }
