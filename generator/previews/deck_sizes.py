"""The size of deck that suits a list of symbols, and the other sizes that the studio offers.

A program gets the largest whole deck that its symbols fill. A person expects to find all that they
brought, so here an edition makes up the number, or the deck is one with fewer cards.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from generator.basics.frozen import frozen
from generator.i18n import tr, trn
from generator.library.packs import Pack
from generator.options import DeckSpec, InputError, Limits
from generator.options.orders import ORDERS, deck_size, largest_order
from generator.options.settled import Size
from generator.partial_decks.known_decks import KnownDeck
from generator.symbols.choose_size import choose_size, merit, plans_for, size_of

_Options = dict[str, object]

FEWEST_CARDS = 7  # A smaller deck is made only on purpose.
_ENOUGH_CARDS = 13  # to be worth playing, however many symbols there are
_ENOUGH_CARDS_A_SYMBOL = 0.6
_LEAST_OWN_SHARE = 2 / 3  # of a larger deck that is topped up unasked
_OFFERED = 3
_NO_SIZE: _Options = {"order": None, "use_all": False, "cards": None, "part": 1}


@frozen
class Stock:
    """The symbols at hand."""

    own: int
    pack: Pack
    addable: int  # of the pack's

    @property
    def all(self) -> int:
        return self.own + self.addable


@frozen
class SizeChoice:
    label: str
    options: _Options  # to set, for this deck
    left_out: int  # how many of the person's own
    is_chosen: bool = False


def suitable_size(spec: DeckSpec, stock: Stock, limits: Limits) -> Size:
    """`fill_from` says that the edition was asked for, and is not only there to fill a gap."""
    if spec.part > 1 and stock.own:
        return choose_size(spec, stock.own, limits)
    if spec.order is not None and stock.all < deck_size(spec.order):
        message = trn(
            "This size needs {count} more symbol than “{edition}” can add. Add your own, or "
            "choose a smaller size or another edition.",
            "This size needs {count} more symbols than “{edition}” can add. Add your own, or "
            "choose a smaller size or another edition.",
            deck_size(spec.order) - stock.all,
            edition=stock.pack.label,
        )
        raise InputError.about("order", message)
    if spec.order is not None or spec.use_all:
        return choose_size(spec, stock.all, limits, own=stock.own or None)
    most = stock.all if spec.per_card else min(stock.all, _usual_symbols(spec, limits))
    possible = [plan for plan in plans_for(spec, limits) if plan.symbols <= most]
    possible = [plan for plan in possible if plan.cards >= (spec.cards or 0)]
    if not possible:
        return choose_size(spec, stock.all, limits)  # It says why.
    size = size_of(_best(possible, stock.own, is_filled=bool(spec.fill_from) or not stock.own))
    return replace(size, cards=spec.cards or size.cards)


def _usual_symbols(spec: DeckSpec, limits: Limits) -> int:
    if (spec.matches, spec.among) != (1, 2):
        return deck_size(limits.max_order)
    return deck_size(largest_order(deck_size(spec.usual_order), limits.max_order) or 0)


def _best(possible: Sequence[KnownDeck], own: int, is_filled: bool) -> KnownDeck:
    holding = [plan for plan in possible if plan.symbols >= own]
    if is_filled or not holding:
        return max(holding or possible, key=merit)
    if exact := [plan for plan in holding if plan.symbols == own and _is_a_good_game(plan)]:
        return max(exact, key=merit)
    whole = [plan for plan in holding if plan.cards >= max(plan.symbols, FEWEST_CARDS)]
    topped_up = min(whole, key=lambda plan: plan.symbols, default=max(holding, key=merit))
    smaller = max((plan for plan in possible if plan.symbols <= own), key=merit, default=None)
    is_swamped = own < _LEAST_OWN_SHARE * topped_up.symbols
    return smaller if is_swamped and smaller and smaller.cards >= _ENOUGH_CARDS else topped_up


def _is_a_good_game(plan: KnownDeck) -> bool:
    enough = min(_ENOUGH_CARDS, max(FEWEST_CARDS, _ENOUGH_CARDS_A_SYMBOL * plan.symbols))
    return plan.cards >= enough and not plan.idle


def options_giving(size: Size, spec: DeckSpec, symbols: int, limits: Limits) -> _Options:
    """The least that must be added to `spec` for a build to make this deck of so many symbols."""
    tries: list[_Options] = [{}, {"use_all": True}, {"per_card": size.rule.per_card}]
    for options in tries:
        try:
            if choose_size(spec.model_copy(update=options), symbols, limits) == size:
                return options
        except InputError:
            continue
    return {"use_all": True, "per_card": size.rule.per_card}


def size_choices(spec: DeckSpec, stock: Stock, limits: Limits) -> list[SizeChoice]:
    """The deck that is asked for now is always among them."""

    def size_with(options: _Options) -> Size | None:
        try:
            return suitable_size(spec.model_copy(update=options), stock, limits)
        except InputError:
            return None

    def choice(size: Size, options: _Options) -> SizeChoice:
        left_out = max(0, stock.own - size.symbols)
        return SizeChoice(_label(size, stock), options, left_out, is_chosen=not options)

    asked = size_with({"cards": None})
    offers = {asked: choice(asked, {})} if asked else {}
    for options in _options_to_try(spec, stock, limits):
        size = size_with(_NO_SIZE | options)
        if size and size.symbols > stock.own and spec.fill_from and "fill_from" in options:
            # The edition that was chosen must be the one that fills it.
            options = {"order": largest_order(size.symbols, limits.max_order)}
            size = size_with(_NO_SIZE | options)
        if size and size.cards >= FEWEST_CARDS and len(offers) < _OFFERED:
            offers.setdefault(size, choice(size, _NO_SIZE | options))
    return [offers[size] for size in sorted(offers, key=lambda size: size.symbols)]


def _options_to_try(spec: DeckSpec, stock: Stock, limits: Limits) -> Iterator[_Options]:
    """The likeliest first."""
    unfilled: _Options = {"fill_from": None}
    yield from ({}, unfilled)
    if (spec.matches, spec.among) == (1, 2) and not spec.per_card:
        yield unfilled | {"order": largest_order(stock.own, limits.max_order)}
        if stock.own < deck_size(spec.usual_order):
            yield {"fill_from": stock.pack.id}
        yield {"order": next((n for n in ORDERS[2:] if deck_size(n) >= stock.own), None)}
    yield unfilled | {"use_all": True}
    yield {"fill_from": stock.pack.id}


def _label(size: Size, stock: Stock) -> str:
    if stock.own > size.symbols:
        # Translators: A deck to choose. {symbols} is a number of symbols.
        return trn(
            "{count} card, leaving out {symbols}",
            "{count} cards, leaving out {symbols}",
            size.cards,
            symbols=stock.own - size.symbols,
        )
    if stock.own < size.symbols:
        # Translators: A deck to choose. {symbols} is a number of symbols.
        return trn(
            "{count} card, with {symbols} from an edition",
            "{count} cards, with {symbols} from an edition",
            size.cards,
            symbols=size.symbols - stock.own,
        )
    # Translators: A deck to choose. {symbols} is a number of symbols.
    return trn(
        "{count} card, using all {symbols}",
        "{count} cards, using all {symbols}",
        size.cards,
        symbols=stock.own,
    )


def advice_on(size: Size, spec: DeckSpec, stock: Stock) -> str:
    """How the list could be bettered, if it is plain how."""
    if stock.own < size.symbols and stock.own and not spec.fill_from:
        return trn(
            "Add {count} more, and the deck is all your own.",
            "Add {count} more, and the deck is all your own.",
            size.symbols - stock.own,
        )
    if stock.own >= size.symbols and spec.fill_from:
        return tr("This size has no room for “{edition}”.", edition=stock.pack.label)
    whole = deck_size(size.rule.per_card - 1)
    has_a_plane = (spec.matches, spec.among) == (1, 2) and size.rule.per_card - 1 in ORDERS
    if has_a_plane and size.symbols < whole:
        # Translators: {cards} is such as “57 cards”.
        return trn(
            "{count} more would make {cards}.",
            "{count} more would make {cards}.",
            whole - size.symbols,
            cards=trn("{count} card", "{count} cards", whole),
        )
    return ""
