"""Name what is wrong with a deck, one cause at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

from generator.basics.frozen import frozen
from generator.checker.repairs import Matches, Repair, find_repair
from generator.checker.result import Card, Fault
from generator.i18n import listed, sentences, tr, trn
from generator.inputs.tables.table import Row
from generator.options.settled import Rule
from generator.plane.completion import set_bits

_MOST_CAUSES = 25
_MOST_OF_A_KIND = 200
MOST_CARDS_UNDER_RULE = 100  # other than the usual one
_Group = tuple[int, ...]


@frozen
class TypedDeck:
    cards: tuple[Card, ...]
    names: tuple[str, ...]
    labels: tuple[str, ...]
    numbers: tuple[int, ...]
    size: int  # of most cards
    lines: tuple[int, ...] = ()  # where each card starts, if that is known

    def called(self, cards: Sequence[int]) -> str:
        return listed((self.labels[index] for index in cards), most=12)

    def quoted(self, symbols: Iterable[int]) -> str:
        # Translators: A symbol's name, in your language's quotation marks.
        return listed((tr("'{symbol}'", symbol=self.names[each]) for each in symbols), most=8)

    def fault(self, code: str, cards: Sequence[int], message: str) -> Fault:
        numbers = tuple(self.numbers[index] for index in cards)
        lines = tuple(self.lines[index] for index in cards) if self.lines else ()
        return Fault(code, numbers, message, lines=lines)

    def on_cards(self, cards: Sequence[int], finding: str) -> str:
        # Translators: {cards} are their numbers or labels, and {finding} is a whole sentence.
        return trn(
            "Card {cards}: {finding}",
            "Cards {cards}: {finding}",
            len(cards),
            cards=self.called(cards),
            finding=finding,
        )


def find_faults(deck: TypedDeck) -> tuple[Fault, ...]:
    """Each cause is put right in a copy of the deck, so that its effects are not told again."""
    copies: dict[frozenset[int], list[int]] = {}
    for index, card in enumerate(deck.cards):
        copies.setdefault(frozenset(card), []).append(index)
    repeated = [_repeated_card(deck, same) for same in copies.values() if len(same) > 1]
    matches = Matches({same[0]: card for card, same in copies.items()})
    causes: list[Fault] = []
    mended: set[int] = set()
    while len(causes) < _MOST_CAUSES and (repair := find_repair(matches, deck.names, deck.size)):
        after = Matches(repair.applied(matches.cards))
        causes += _either_spelling(deck, repair, matches) or [_cause(deck, repair, matches, after)]
        if repair.remove is None:
            mended.update(repair.cards)
        matches = after
    shapes = [
        _wrong_size_or_repeat(deck, i, card) for i, card in matches.cards.items() if i not in mended
    ]
    return (
        *sorted(causes, key=lambda fault: fault.cards),
        *_bounded(repeated, len(repeated)),
        *_bounded(filter(None, shapes), sum(map(bool, shapes))),
        *_pair_faults(deck, matches, "no_match", matches.none),
        *_pair_faults(deck, matches, "several_matches", matches.several),
    )


def faults_under_rule(deck: TypedDeck, rule: Rule) -> tuple[Fault, ...]:
    """For a deck with two matches, or with one match among three cards.

    The card in the most failing groups is the likely cause, so it takes the blame for them.
    """
    cards = list(map(frozenset, deck.cards))
    groups = combinations(range(len(cards)), rule.among)
    failing = [group for group in groups if len(_shared(cards, group)) != rule.matches]
    faults = list(
        filter(None, (_wrong_size_or_repeat(deck, index, card) for index, card in enumerate(cards)))
    )
    for _ in range(_MOST_CAUSES):
        if not failing:
            return tuple(faults)
        [(card, _)] = Counter(index for group in failing for index in group).most_common(1)
        example = next(group for group in failing if card in group)
        failing = [group for group in failing if card not in group]
        faults.append(
            _wrong_symbol(deck, cards, card, rule) or _group_fault(deck, cards, example, rule)
        )
    if failing:
        # Translators: More faults of the kind that was listed last.
        faults.append(Fault("more", (), tr("There are more like the last.")))
    return tuple(faults)


def unread_lines(rows: Sequence[Row]) -> list[Fault]:
    def fault(row: Row) -> Fault:
        text = ", ".join(filter(None, row.cells))[:60]
        message = tr(
            "Line {line} (“{text}”) was not read as a card. Correct it, or delete it if it is "
            "no card.",
            line=str(row.number),
            text=text,
        )
        return Fault("unread_line", (), message, lines=(row.number,))

    return _bounded(map(fault, rows), len(rows))


def failing_pairs(deck: TypedDeck) -> tuple[int, int]:
    """How many pairs of cards share nothing, and how many share more than one symbol."""
    matches = Matches(dict(enumerate(map(frozenset, deck.cards))))
    none, several = (sum(map(int.bit_count, m.values())) for m in (matches.none, matches.several))
    return none // 2, several // 2


def _repeated_card(deck: TypedDeck, same: Sequence[int]) -> Fault:
    message = trn(
        "Cards {cards} are the same card. Keep one.",
        "Cards {cards} are the same card. Keep one.",
        len(same),
        cards=deck.called(same),
    )
    return deck.fault("repeated_card", same, message)


def _either_spelling(deck: TypedDeck, repair: Repair, matches: Matches) -> list[Fault]:
    """Where two spellings are on as many cards, nothing tells which is right. So blame both."""
    if not repair.misspelt or repair.remove is None:
        return []
    spellings = repair.remove, repair.add[0]
    holders = [list(set_bits(matches.holders[symbol])) for symbol in spellings]
    if len(holders[0]) != len(holders[1]):
        return []
    faults = []
    for own, other in ((0, 1), (1, 0)):
        here, there = (deck.quoted([spellings[side]]) for side in (own, other))
        finding = trn(
            "{symbol} is probably the same as {other} on card {cards}, and either could be "
            "the typo.",
            "{symbol} is probably the same as {other} on cards {cards}, and either could be "
            "the typo.",
            len(holders[other]),
            symbol=here,
            other=there,
            cards=deck.called(holders[other]),
        )
        pairs = [(deck.numbers[i], deck.numbers[j]) for i in holders[own] for j in holders[other]]
        fault = deck.fault("typo", holders[own], deck.on_cards(holders[own], finding))
        faults.append(replace(fault, pairs=tuple(pairs[:_MOST_OF_A_KIND])))
    return faults


def _repeated_symbols(card: Card) -> list[int]:
    return [symbol for symbol, count in Counter(card).items() if count > 1]


def _cause(deck: TypedDeck, repair: Repair, before: Matches, after: Matches) -> Fault:
    code, message = _advice(deck, repair)
    pairs = []
    for failed, explained in ((before.none, _why_none), (before.several, _why_several)):
        others = {i: list(set_bits(failed[i] & ~after.failing(i))) for i in repair.cards}
        pairs += [(deck.numbers[i], deck.numbers[j]) for i in others for j in others[i]]
        if everyone := sorted({j for found in others.values() for j in found}):
            message = sentences(message, explained(deck, everyone))
    fault = deck.fault(code, repair.cards, message)
    return replace(fault, pairs=tuple(pairs[:_MOST_OF_A_KIND]))


def _advice(deck: TypedDeck, repair: Repair) -> tuple[str, str]:
    """The fault's code, and what to change."""
    old = deck.quoted([] if repair.remove is None else [repair.remove])
    new = deck.quoted(repair.add)
    card, label = deck.cards[repair.cards[0]], deck.called(repair.cards)
    if repair.misspelt:
        finding = tr("{symbol} is probably {other}.", symbol=old, other=new)
        return "typo", deck.on_cards(repair.cards, finding)
    if len(repair.add) > 1:
        finding = tr("{symbol} is probably two symbols, {others}.", symbol=old, others=new)
        return "typo", deck.on_cards(repair.cards, finding)
    if repair.remove is not None and repair.add:
        return "wrong_symbol", _should_be(deck, repair.cards, repair.remove, repair.add[0])
    if repair.remove is not None:
        return "wrong_size", trn(
            "Card {card} has {count} symbol, not {size}: {symbol} probably does not belong.",
            "Card {card} has {count} symbols, not {size}: {symbol} probably does not belong.",
            len(card),
            card=label,
            size=deck.size,
            symbol=old,
        )
    if twice := _repeated_symbols(card):
        return "repeated_symbol", tr(
            "Card {card} repeats {symbols}, and probably lacks {other}.",
            card=label,
            symbols=deck.quoted(twice),
            other=new,
        )
    return "wrong_size", trn(
        "Card {card} has {count} symbol, not {size}: it probably lacks {symbol}.",
        "Card {card} has {count} symbols, not {size}: it probably lacks {symbol}.",
        len(card),
        card=label,
        size=deck.size,
        symbol=new,
    )


def _should_be(deck: TypedDeck, cards: Sequence[int], old: int, new: int) -> str:
    symbol, other = deck.quoted([old]), deck.quoted([new])
    finding = tr("{symbol} should probably be {other}.", symbol=symbol, other=other)
    return deck.on_cards(cards, finding)


def _why_none(deck: TypedDeck, cards: Sequence[int]) -> str:
    return trn(
        "That is why there is no match with card {cards}.",
        "That is why there is no match with cards {cards}.",
        len(cards),
        cards=deck.called(cards),
    )


def _why_several(deck: TypedDeck, cards: Sequence[int]) -> str:
    return trn(
        "That is why there is more than one match with card {cards}.",
        "That is why there is more than one match with cards {cards}.",
        len(cards),
        cards=deck.called(cards),
    )


def _wrong_size_or_repeat(deck: TypedDeck, index: int, symbols: frozenset[int]) -> Fault | None:
    label = deck.labels[index]
    if twice := _repeated_symbols(deck.cards[index]):
        message = tr("Card {card} repeats {symbols}.", card=label, symbols=deck.quoted(twice))
        return deck.fault("repeated_symbol", [index], message)
    if len(symbols) != deck.size:
        message = trn(
            "Card {card} has {count} symbol, not {size}.",
            "Card {card} has {count} symbols, not {size}.",
            len(symbols),
            card=label,
            size=deck.size,
        )
        return deck.fault("wrong_size", [index], message)
    return None


def _what_they_share(deck: TypedDeck, cards: Sequence[int], shared: Sequence[int]) -> str:
    count, labels = len(cards), deck.called(cards)
    if not shared:
        return trn(
            "Cards {cards} share no symbol.", "Cards {cards} share no symbol.", count, cards=labels
        )
    return trn(
        "Cards {cards} share {symbols}.",
        "Cards {cards} share {symbols}.",
        count,
        cards=labels,
        symbols=deck.quoted(shared),
    )


def _pair_faults(
    deck: TypedDeck, matches: Matches, code: str, failed: dict[int, int]
) -> list[Fault]:
    def faults() -> Iterator[Fault]:
        for index, others in failed.items():
            for other in set_bits(others >> index << index):
                shared = sorted(matches.cards[index] & matches.cards[other])
                yield deck.fault(
                    code, [index, other], _what_they_share(deck, [index, other], shared)
                )

    return _bounded(faults(), sum(map(int.bit_count, failed.values())) // 2)


def _bounded(faults: Iterable[Fault], count: int) -> list[Fault]:
    told = list(islice(faults, _MOST_OF_A_KIND))
    if (rest := count - len(told)) > 0:
        # Translators: More faults of the kind that was listed last.
        message = trn("And {count} more like the last.", "And {count} more like the last.", rest)
        told.append(Fault("more", (), message))
    return told


def _shared(cards: Sequence[frozenset[int]], group: _Group) -> frozenset[int]:
    return frozenset.intersection(*(cards[index] for index in group))


def _wrong_symbol(
    deck: TypedDeck, cards: Sequence[frozenset[int]], index: int, rule: Rule
) -> Fault | None:
    """The one change of a symbol that makes this card right with all the others."""
    card, others = cards[index], [n for n in range(len(cards)) if n != index]
    rests = [_shared(cards, group) for group in combinations(others, rule.among - 1)]
    lacking = [rest for rest in rests if len(rest & card) < rule.matches]
    for new in sorted(frozenset.intersection(*lacking) - card) if lacking else ():
        for old in sorted(card):
            if all(len(rest & (card - {old} | {new})) == rule.matches for rest in rests):
                return deck.fault("wrong_symbol", [index], _should_be(deck, [index], old, new))
    return None


def _group_fault(
    deck: TypedDeck, cards: Sequence[frozenset[int]], group: _Group, rule: Rule
) -> Fault:
    shared = sorted(_shared(cards, group))
    if len(shared) > rule.matches:
        return deck.fault("several_matches", group, _what_they_share(deck, group, shared))
    if not shared:
        return deck.fault("no_match", group, _what_they_share(deck, group, shared))
    # Only a pair that should have two matches can have some, but too few.
    message = tr(
        "Cards {cards} share only {symbol}.", cards=deck.called(group), symbol=deck.quoted(shared)
    )
    return deck.fault("no_match", group, message)
