"""Checks of the game: which symbols are on which cards, and which of their faces they show."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations, product
from math import comb
from typing import Any

import numpy as np

from generator.basics.reporting import Check
from generator.basics.shared_symbols import fold_name
from generator.i18n import listed, quoted, sentences, tr, trn
from generator.verify.expected import Expected
from generator.verify.read_cards import PrintedDeck
from generator.verify.report import Faults, outcome


def check_matches(
    cards: dict[int, list[int]], deck: PrintedDeck, expected: Expected
) -> tuple[list[Check], dict[str, Any]]:
    uses = Counter(symbol for symbols in cards.values() for symbol in set(symbols))
    figures: dict[str, Any] = {
        "cards": len(cards),
        "symbols": len(uses),
        "symbols_per_card": _range([len(symbols) for symbols in cards.values()]),
        "cards_per_symbol": _range(list(uses.values())),
    }
    checks = [
        (_one_match if expected.rule.among == 2 else _one_among_three)(cards, expected),
        _card_count(deck, expected),
        _symbols_per_card(deck, expected),
        _symbol_use(cards, uses, expected),
        _distinct_pictures(deck, expected),
    ]
    checks += _never_matched(uses, expected)
    if expected.rule.among == 3:
        figures["triples_checked"] = comb(len(cards), 3)
    of_faces, kinds = _check_faces(deck, expected)
    checks += of_faces
    if kinds:
        figures["matches"] = kinds
    if faults := _not_as_given(cards, expected):
        checks.append(outcome("card_list", faults, ""))
    return checks, figures


def _range(values: list[int]) -> list[int]:
    return [min(values, default=0), max(values, default=0)]


def _one_match(cards: dict[int, list[int]], expected: Expected) -> Check:
    numbers = list(cards)
    column = {symbol: n for n, symbol in enumerate({s for card in cards.values() for s in card})}
    incidence = np.zeros((len(cards), len(column)), np.float32)
    for row, symbols in enumerate(cards.values()):
        incidence[row, [column[symbol] for symbol in symbols]] = 1
    wrong = incidence @ incidence.T != expected.rule.matches
    np.fill_diagonal(wrong, False)
    faults: Faults = []
    # The card in the most bad pairs is the likely cause, so it takes the blame for them.
    while wrong.any():
        row = int(wrong.sum(axis=1).argmax())
        others = [numbers[other] for other in np.flatnonzero(wrong[row])]
        shared = sorted(set(cards[numbers[row]]) & set(cards[others[0]]))
        card, other = numbers[row], others[0]
        example = (
            tr(
                "Card {card} shares {symbols} with card {other}.",
                card=card,
                symbols=listed(map(expected.name, shared)),
                other=other,
            )
            if shared
            else tr("Card {card} shares nothing with card {other}.", card=card, other=other)
        )
        more = trn(
            "It fails with {count} other card.",
            "It fails with {count} other cards.",
            len(others) - 1,
        )
        faults.append(((card,), sentences(example, more if others[1:] else None)))
        wrong[row] = wrong[:, row] = False
    if expected.rule.matches == 1:
        return outcome("one_match", faults, tr("Every pair of cards shares exactly one symbol."))
    return outcome("one_match", faults, tr("Every pair of cards shares exactly two symbols."))


def _one_among_three(cards: dict[int, list[int]], expected: Expected) -> Check:
    faults: Faults = []
    for numbers in combinations(cards, 3):
        shared = sorted(set.intersection(*(set(cards[number]) for number in numbers)))
        if not shared:
            faults.append((numbers, tr("Cards {cards} share nothing.", cards=listed(numbers))))
        elif len(shared) > 1:
            names = listed(map(expected.name, shared))
            faults.append(
                (
                    numbers,
                    tr("Cards {cards} share {symbols}.", cards=listed(numbers), symbols=names),
                )
            )
    return outcome("one_match", faults, tr("Every three cards share exactly one symbol."))


def _card_count(deck: PrintedDeck, expected: Expected) -> Check:
    found = Counter((card.number, card.copy) for card in deck.cards)
    wanted = Counter(product(expected.cards, range(1, expected.asked.copies + 1)))
    faults: Faults = [((n,), tr("Card {card} is missing.", card=n)) for n, _ in wanted - found]
    faults += [((n,), tr("Card {card} is printed too often.", card=n)) for n, _ in found - wanted]
    looks = {(card.number, frozenset(p.symbol for p in card.symbols)) for card in deck.cards}
    versions = Counter(number for number, _ in looks)
    faults += [
        ((n,), tr("The copies of card {card} differ.", card=n)) for n in versions if versions[n] > 1
    ]
    cards, sets = len(expected.cards), expected.asked.copies
    if sets == 1:
        all_well = trn("The PDF holds {count} card.", "The PDF holds {count} cards.", cards)
    else:
        all_well = sentences(
            trn("The PDF holds {count} set.", "The PDF holds {count} sets.", sets),
            # Translators: each set, which is one copy of the deck.
            trn("Each has {count} card.", "Each has {count} cards.", cards),
        )
    return outcome("card_count", faults, all_well)


def _symbols_per_card(deck: PrintedDeck, expected: Expected) -> Check:
    wanted = expected.rule.per_card
    faults: Faults = []
    for card in deck.cards:
        found = Counter(printed.symbol for printed in card.symbols)
        if repeated := [expected.name(symbol) for symbol, count in found.items() if count > 1]:
            faults.append(
                (
                    (card.number,),
                    tr(
                        "Card {card} repeats {symbols}.", card=card.number, symbols=listed(repeated)
                    ),
                )
            )
        elif len(found) != wanted:
            message = trn(
                "Card {card} has {count} symbol, not {wanted}.",
                "Card {card} has {count} symbols, not {wanted}.",
                len(found),
                card=card.number,
                wanted=wanted,
            )
            faults.append(((card.number,), message))
    faults += [
        (
            (),
            tr(
                "On page {page}, {symbol} lies outside every card.",
                page=page,
                symbol=expected.name(printed.symbol),
            ),
        )
        for page, printed in deck.strays
    ]
    all_well = trn("Every card has {count} symbol.", "Every card has {count} symbols.", wanted)
    return outcome("symbols_per_card", faults, all_well)


def _symbol_use(cards: dict[int, list[int]], uses: Counter[int], expected: Expected) -> Check:
    asked = expected.asked
    is_whole = not (asked.cards or asked.only_cards or asked.card_list) and expected.deck_cards > 1
    most = min(expected.rule.per_card, expected.deck_cards - is_whole)
    faults: Faults = [
        (
            tuple(number for number, symbols in cards.items() if symbol in symbols),
            trn(
                "“{symbol}” is on {count} card; none should be on more than {most}.",
                "“{symbol}” is on {count} cards; none should be on more than {most}.",
                count,
                symbol=expected.name(symbol),
                most=most,
            ),
        )
        for symbol, count in uses.items()
        if count > most
    ]
    low, high = _range(list(uses.values()))
    unused = tuple(name for symbol, name in enumerate(expected.names) if symbol not in uses)
    if unused and is_whole:
        faults.append(
            ((), tr("These symbols are on no card: {symbols}.", symbols=listed(unused, most=12)))
        )
    if unused and not faults and not expected.asked.only_cards:
        left_out = trn(
            "With {count} card, these symbols are on none: {symbols}.",
            "With {count} cards, these symbols are on none: {symbols}.",
            len(cards),
            symbols=listed(unused, most=60),
        )
        others = (
            trn("The others are on {count} card.", "The others are on {count} cards.", high)
            if low == high
            else trn(
                "The others are on {least} to {count} card.",
                "The others are on {least} to {count} cards.",
                high,
                least=low,
            )
        )
        return Check("symbol_use", "warn", sentences(left_out, others), symbols=unused)
    all_well = (
        trn("Each symbol is on {count} card.", "Each symbol is on {count} cards.", high)
        if low == high
        else trn(
            "Each symbol is on {least} to {count} card.",
            "Each symbol is on {least} to {count} cards.",
            high,
            least=low,
        )
    )
    return outcome("symbol_use", faults, all_well)


def _distinct_pictures(deck: PrintedDeck, expected: Expected) -> Check:
    drawn_as: dict[Hashable, set[int]] = defaultdict(set)
    looks: dict[tuple[int, int], set[Hashable]] = defaultdict(set)
    holders: dict[int, list[int]] = defaultdict(list)
    for card in deck.cards:
        for printed in card.symbols:
            drawn_as[printed.fingerprint].add(printed.symbol)
            looks[printed.symbol, printed.face].add(printed.fingerprint)
            holders[printed.symbol].append(card.number)
    faults: Faults = []
    for symbols in drawn_as.values():
        if len(symbols) > 1:
            numbers = tuple(sorted({number for symbol in symbols for number in holders[symbol]}))
            names = listed(quoted(expected.name(symbol)) for symbol in sorted(symbols))
            faults.append(
                (
                    numbers,
                    tr(
                        "{symbols} are one picture, on cards {cards}.",
                        symbols=names,
                        cards=listed(numbers, most=6),
                    ),
                )
            )
    for (symbol, _), fingerprints in looks.items():
        if len(fingerprints) > 1:
            where = listed(holders[symbol], most=8)
            message = tr(
                "“{symbol}” is not the same picture on cards {cards}.",
                symbol=expected.name(symbol),
                cards=where,
            )
            faults.append((tuple(holders[symbol]), message))
    return outcome("distinct_symbols", faults, tr("No two symbols are the same picture."))


def _never_matched(uses: Counter[int], expected: Expected) -> list[Check]:
    """With only some of a deck's cards, that is to be expected."""
    asked = expected.asked
    ids = tuple(sorted(symbol for symbol, count in uses.items() if count < expected.rule.among))
    if not ids or asked.cards or asked.only_cards or asked.card_list or expected.deck_cards < 2:
        return []
    names = tuple(map(expected.name, ids))
    message = tr(
        "These are on only one card, so they can never be the match: {symbols}.",
        symbols=listed(names, most=60),
    )
    return [Check("never_matched", "warn", message, symbols=names, ids=ids)]


def _not_as_given(cards: dict[int, list[int]], expected: Expected) -> Faults:
    return [
        ((number,), tr("Card {card} is not the card that the list gives.", card=number))
        for number, symbols in cards.items()
        if expected.given_card(number)
        not in (None, sorted(fold_name(expected.name(s)) for s in symbols))
    ]


def _check_faces(deck: PrintedDeck, expected: Expected) -> tuple[list[Check], dict[str, int]]:
    """With second faces, it also counts the kinds of match."""
    shown: dict[int, dict[int, int]] = defaultdict(dict)  # by symbol, and then by card
    for card in deck.cards:
        for printed in card.symbols:
            shown[printed.symbol][card.number] = printed.face
    faults = [
        (
            tuple(faces),
            tr(
                "“{symbol}” does not show the faces that were asked for.",
                symbol=expected.name(symbol),
            ),
        )
        for symbol, faces in shown.items()
        if not _as_asked(faces, symbol, expected)
    ]
    kinds = _match_kinds(shown, expected)
    if expected.tops or not any(face for faces in shown.values() for face in faces.values()):
        return [outcome("faces", faults, "")] if faults else [], {}
    # Translators: a symbol has two faces, such as a picture and a word. All three are numbers.
    all_well = tr(
        "Of the matches, {mixed} pair a first face with a second, "
        "{firsts} two first faces and {seconds} two second.",
        mixed=kinds["first_second"],
        firsts=kinds["first_first"],
        seconds=kinds["second_second"],
    )
    if expected.asked.faces == "piles":
        all_well = tr(
            "The lower half of the cards show only first faces, and the rest only second."
        )
    return [outcome("faces", faults, all_well), *_forms_left_out(shown, expected)], kinds


def _given_way(symbol: int, expected: Expected) -> int:
    """In piles, a pair's picture takes the place of its second words. This counts them."""
    if expected.asked.faces != "piles" or symbol not in expected.illustrated:
        return 0
    return expected.sides_of(symbol)[0] - expected.illustrated[symbol]


def _as_asked(faces: Mapping[int, int], symbol: int, expected: Expected) -> bool:
    firsts, seconds = expected.sides_of(symbol)
    first, second = range(firsts), range(firsts, firsts + seconds) or range(firsts)
    first = first[: firsts - _given_way(symbol, expected)]

    def allowed(card: int) -> Sequence[int]:
        if symbol in expected.tops:
            return expected.tops[symbol]
        in_second_pile = card > expected.deck_cards - expected.deck_cards // 2
        by_pile = second if in_second_pile else first
        choices = {"first": first, "second": second, "piles": by_pile}
        return choices.get(expected.asked.faces, range(firsts + seconds))

    if any(face not in allowed(card) for card, face in faces.items()):
        return False
    counts = Counter(faces.values())
    uses = [[counts[face] for face in forms] for forms in set(map(allowed, faces))]
    if symbol in expected.illustrated and expected.asked.faces == "mixed":
        words = [counts[face] for face in first]
        uses = [words, [sum(words), counts[firsts]]]
    # A few chosen cards need not show the balance that the whole deck has.
    return bool(expected.asked.only_cards) or all(max(each) - min(each) <= 1 for each in uses)


def _match_kinds(shown: Mapping[int, Mapping[int, int]], expected: Expected) -> dict[str, int]:
    counts = [
        (
            first := sum(face < expected.sides_of(s)[0] for face in faces.values()),
            len(faces) - first,
        )
        for s, faces in shown.items()
    ]
    return {
        "first_first": sum(comb(first, 2) for first, _ in counts),
        "first_second": sum(first * second for first, second in counts),
        "second_second": sum(comb(second, 2) for _, second in counts),
    }


def _forms_left_out(shown: Mapping[int, Mapping[int, int]], expected: Expected) -> list[Check]:
    if expected.asked.only_cards or expected.asked.faces not in ("mixed", "piles"):
        return []
    names = tuple(
        expected.name(symbol)
        for symbol, faces in sorted(shown.items())
        if max(2, len(set(faces.values())))
        < sum(expected.sides_of(symbol)) - _given_way(symbol, expected)
    )
    message = tr(
        "These have more forms than cards to show them, so some forms are on none: "
        "{symbols}. A larger deck shows more.",
        symbols=listed(names, most=12),
    )
    return [Check("forms_left_out", "warn", message, symbols=names)] if names else []
