"""How large a deck will be, told before it is built.

The tray offers the few decks that make sense for its symbols. The command gives a forecast.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from generator.basics.frozen import frozen
from generator.building import check_request
from generator.i18n import trn
from generator.inputs.sources import Source
from generator.options import DeckSpec, InputError, Limits
from generator.options.orders import ORDERS, deck_size, largest_order
from generator.options.settled import Size
from generator.partial_decks.known_decks import known_decks
from generator.saved.reopen import reopen
from generator.sheets.imposition import describe_sheets
from generator.symbols.choose_size import choose_size

_Options = dict[str, object]

_OFFERED = 3
_FEWEST_CARDS = 4
_PLAIN: _Options = {"order": None, "use_all": False, "fill_from": None, "cards": None, "part": 1}


@frozen
class SizeChoice:
    label: str
    options: _Options  # to set, for this deck
    left_out: Sequence[str]
    is_chosen: bool = False


@frozen
class Stock:
    """The symbols at hand."""

    names: Sequence[str]
    pack: str
    with_pack: int  # how many there are once it has topped them up

    def size_for(self, spec: DeckSpec, limits: Limits) -> Size | None:
        own = len(self.names)
        try:
            return choose_size(spec, self.with_pack if spec.fill_from else own, limits, own=own)
        except InputError:
            return None


def size_choices(spec: DeckSpec, stock: Stock, limits: Limits) -> list[SizeChoice]:
    """The deck that is asked for now is always among them."""
    offers: dict[Size, SizeChoice] = {}
    for options in _options_to_try(spec, stock, limits):
        size = stock.size_for(spec.model_copy(update=_PLAIN | options), limits)
        if size and size.cards >= _FEWEST_CARDS and len(offers) < _OFFERED:
            offers.setdefault(size, _choice(size, stock, _PLAIN | options))
    asked = stock.size_for(spec.model_copy(update={"cards": None}), limits)
    if asked and asked.cards >= _FEWEST_CARDS:
        offers[asked] = replace(offers.get(asked) or _choice(asked, stock, {}), is_chosen=True)
    return list(offers.values())


def _options_to_try(spec: DeckSpec, stock: Stock, limits: Limits) -> Iterator[_Options]:
    """The likeliest first."""
    topping: _Options = {"fill_from": stock.pack}
    using_all: _Options = {"use_all": True}
    if (spec.matches, spec.among) != (1, 2) or spec.per_card:
        yield from ({}, using_all, topping | using_all, topping)
        return
    count, usual = len(stock.names), min(spec.usual_order, limits.max_order)
    yield {}
    if count >= deck_size(usual):
        yield {"order": largest_order(count, limits.max_order)}
    else:
        yield topping | {"order": next(n for n in ORDERS[2:] if deck_size(n) > count)}
    yield using_all
    yield topping


def _choice(size: Size, stock: Stock, options: _Options) -> SizeChoice:
    cards, count = size.cards, len(stock.names)
    if count > size.symbols:
        # Translators: A deck to choose. {symbols} is a number of symbols.
        label = trn(
            "{count} card, leaving out {symbols}",
            "{count} cards, leaving out {symbols}",
            cards,
            symbols=count - size.symbols,
        )
    elif count < size.symbols:
        # Translators: A deck to choose. {symbols} is a number of symbols.
        label = trn(
            "{count} card, with {symbols} from an edition",
            "{count} cards, with {symbols} from an edition",
            cards,
            symbols=size.symbols - count,
        )
    else:
        # Translators: A deck to choose. {symbols} is a number of symbols.
        label = trn(
            "{count} card, using all {symbols}",
            "{count} cards, using all {symbols}",
            cards,
            symbols=count,
        )
    return SizeChoice(label, options, stock.names[size.symbols :])


def next_full_deck(spec: DeckSpec, count: int, limits: Limits) -> tuple[int, int] | None:
    """Its numbers of symbols and of cards: that of the order asked for, or else the next up."""
    if spec.order is not None and count < deck_size(spec.order):
        return deck_size(spec.order), deck_size(spec.order)
    if (spec.matches, spec.among) == (1, 2):
        full = [(deck_size(n), deck_size(n)) for n in ORDERS[2:] if n <= limits.max_order]
    else:
        full = [(plan.symbols, plan.cards) for plan in known_decks(spec.matches, spec.among)]
    return min((each for each in full if each[0] > count), default=None)


def forecast(spec: DeckSpec, sources: list[Source], limits: Limits) -> str:
    """How many cards and sheets a request will give. No picture is read."""
    opened = reopen(spec, sources, limits)
    spec, cards = opened.spec, check_request(opened, limits)
    if cards is not None:
        return f"{describe_sheets(spec, cards)}."
    if not spec.wants_a_plane:
        return "The number of cards follows from the symbols, once they are read."
    from generator.inputs.inventory import take_inventory

    found = take_inventory(sources, limits)
    splits = spec.split or any(options.split for options in spec.pictures.values())
    only_pictures = not (found.lists or spec.names_symbols or spec.fill_from or splits)
    usual = spec.usual_order
    order = largest_order(len(found.pictures), usual) if only_pictures else usual
    full = (spec.cards or deck_size(order or 0)) * spec.copies
    return f"At most {describe_sheets(spec, full)}."
