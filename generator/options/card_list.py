"""The option `card_list`: a deck whose cards are given, symbol by symbol."""

from collections import Counter
from itertools import combinations

from generator.basics.frozen import frozen
from generator.basics.shared_symbols import fold_name, spelling_matters
from generator.i18n import sentences, tr, trn
from generator.options.definition import mention
from generator.options.errors import InputError
from generator.options.orders import why_not
from generator.options.symbol_options import SymbolOptions


@frozen
class CardList:
    names: tuple[str, ...]
    cards: tuple[tuple[int, ...], ...]

    @property
    def order(self) -> int:
        return len(self.cards[0]) - 1


def read_card_list(spec: SymbolOptions) -> CardList:
    exact = spelling_matters(spec.card_list)
    keys = {name: name if exact else fold_name(name) for card in spec.card_list for name in card}
    written = {keys[name]: name for card in spec.card_list[::-1] for name in card}
    ids = {key: id for id, key in enumerate(dict.fromkeys(keys.values()))}
    cards = tuple(tuple(sorted({ids[keys[name]] for name in card})) for card in spec.card_list)
    read = CardList(tuple(written[key] for key in ids), cards)
    if fault := _fault(read, spec):
        raise InputError.about("card_list", sentences(fault, tr("The deck checker tells more.")))
    return read


def _fault(read: CardList, spec: SymbolOptions) -> str | None:
    size = len(spec.card_list[0])
    for number, (card, given) in enumerate(zip(read.cards, spec.card_list, strict=True), 1):
        if not len(card) == len(given) == size:
            return trn(
                "Card {card} does not have {count} different symbol.",
                "Card {card} does not have {count} different symbols.",
                size,
                card=str(number),
            )
    for (a, first), (b, second) in combinations(enumerate(map(set, read.cards), 1), 2):
        if len(first & second) != 1:
            return trn(
                "Cards {first} and {second} share {count} symbol.",
                "Cards {first} and {second} share {count} symbols.",
                len(first & second),
                first=str(a),
                second=str(b),
            )
    [(symbol, uses)] = Counter(id for card in read.cards for id in card).most_common(1)
    if uses > size:
        return trn(
            "“{symbol}” is on {count} card, which is more than {most}.",
            "“{symbol}” is on {count} cards, which is more than {most}.",
            uses,
            symbol=read.names[symbol],
            most=size,
        )
    if spec.asked_per_card not in (None, size) or spec.cards not in (None, len(read.cards)):
        return tr(
            "The list sets {order} and {cards} itself, so leave those out.",
            order=mention("order"),
            cards=mention("cards"),
        )
    return why_not(size - 1)
