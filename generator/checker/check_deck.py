"""Check a deck: read it, name its faults, and work out its missing cards."""

from collections import Counter
from collections.abc import Mapping
from itertools import count, islice
from math import comb

from generator.basics.shared_symbols import fold_name
from generator.checker import summary
from generator.checker.faults import (
    MOST_CARDS_UNDER_RULE,
    TypedDeck,
    faults_under_rule,
    find_faults,
    unread_lines,
)
from generator.checker.formats.deck_reading import DeckReading
from generator.checker.formats.headings_and_totals import CARD_NUMBER
from generator.checker.formats.read_deck import LAYOUTS, read_deck
from generator.checker.result import Card, CheckedDeck, Fault, SymbolCount, Verdict
from generator.i18n import fixed, listed, sentences, tr, trn
from generator.inputs.tables.encodings import spellings_of
from generator.inputs.tables.questions import Question, Sample
from generator.options import DeckSpec, without_blanks
from generator.options.errors import InputError, Unreadable
from generator.options.limits import Limits
from generator.options.orders import MAX_ORDER, deck_size
from generator.options.settled import Rule
from generator.plane.completion import Completion, complete

__all__ = [
    "CHECK_OPTIONS",
    "LAYOUTS",
    "CheckedDeck",
    "Sample",
    "Verdict",
    "check_deck",
    "spellings_of",
]

CHECK_OPTIONS = "matches", "among", "encoding"


def check_deck(
    data: bytes | str,
    name: str,
    limits: Limits,
    layout: str | None = None,
    options: Mapping[str, str] | None = None,
) -> CheckedDeck:
    """`data` is a file's bytes or pasted text, and `name` is what messages call it.

    `options` holds `matches`, `among` and `encoding`, as they were typed.
    """
    asked = DeckSpec.model_validate(without_blanks(options or {}))
    asked.require_consistent()
    chosen = next((each for each in LAYOUTS if each == layout), None)
    if layout and not chosen:
        message = tr("There is no such layout. Choose {layouts}.", layouts=listed(LAYOUTS, "or"))
        raise InputError.about("layout", message)
    try:
        reading = read_deck(data, limits, chosen, asked.encoding)
    except Unreadable as error:
        field = error.option if isinstance(error, Question) else "file"
        raise InputError.about(field, error.about(name)) from error
    deck = _numbered(reading)
    rule = Rule(deck.size, asked.matches, asked.among)
    faults: tuple[Fault, ...]
    problems: tuple[Fault, ...]
    if rule.is_usual and reading.is_misread:
        faults = problems = (summary.misreading(reading),)
    else:
        faults = _faults(deck, rule, name)
        problems = (*unread_lines(reading.doubtful), *faults)
    completion = Completion("impossible", (), None) if problems else _completion(deck, rule)
    names = deck.names
    if completion.certain or completion.example:
        names += _new_names(deck)

    def by_name(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        ordered = (tuple(sorted(card, key=lambda s: _rank(names[s]))) for card in cards)
        return tuple(sorted(ordered, key=lambda card: [_rank(names[s]) for s in card]))

    missing, plane = by_name(completion.certain), None
    if completion.example is not None:
        rest = tuple(card for card in completion.example if card not in completion.certain)
        plane = (*deck.cards, *missing, *by_name(rest))
    uses = Counter(symbol for card in deck.cards for symbol in set(card))
    counts = tuple(
        SymbolCount(text, uses[symbol], comb(uses[symbol], rule.among))
        for symbol, text in enumerate(deck.names)
    )
    return CheckedDeck(
        order=deck.size - 1 if rule.is_usual and deck.size and reading.evenness >= 0.5 else None,
        names=names,
        cards=deck.cards,
        labels=deck.labels,
        problems=problems,
        completion=completion.status,
        missing=missing,
        plane=plane,
        symbol_counts=counts,
        read_as=_read_as(reading),
        summary=summary.verdict(deck, rule, reading, completion, faults, bool(reading.doubtful)),
        notes=(*reading.notes, *summary.notes(deck, rule, counts, valid=not problems)),
        skipped_lines=reading.skipped,
    )


def _numbered(reading: DeckReading) -> TypedDeck:
    ids: dict[str, int] = {}
    names: dict[int, str] = {}
    for card, keys in zip(reading.cards, reading.keys, strict=True):
        for name, key in zip(card, keys, strict=True):
            names.setdefault(ids.setdefault(key, len(ids)), name)
    cards = tuple(tuple(ids[key] for key in keys) for keys in reading.keys)
    # Labels serve only if they tell every card apart.
    written = [label.rstrip(":") for label in reading.labels]
    own = [int(found[1]) for label in written if (found := CARD_NUMBER.fullmatch(label))]
    numbers = tuple(own if len(set(own)) == len(cards) else range(1, len(cards) + 1))
    worded = not own and len(set(filter(None, written))) == len(cards)
    labels = tuple(label[:40] for label in written) if worded else tuple(map(str, numbers))
    return TypedDeck(cards, tuple(names.values()), labels, numbers, reading.size, reading.lines)


def _faults(deck: TypedDeck, rule: Rule, name: str) -> tuple[Fault, ...]:
    if rule.is_usual:
        return find_faults(deck)
    if not rule.among <= len(deck.cards) <= MOST_CARDS_UNDER_RULE:
        fault = trn(
            "{name} has {count} card, and this rule can be checked on {fewest} to {most}.",
            "{name} has {count} cards, and this rule can be checked on {fewest} to {most}.",
            len(deck.cards),
            name=name,
            fewest=rule.among,
            most=MOST_CARDS_UNDER_RULE,
        )
        message = sentences(fault, tr("Give the cards of one whole deck."))
        raise InputError.about("file", message)
    return faults_under_rule(deck, rule)


def _completion(deck: TypedDeck, rule: Rule) -> Completion:
    if not rule.is_usual:
        return Completion("undecided", (), None)
    order = deck.size - 1
    if len(deck.names) > deck_size(order):
        return Completion("impossible", (), None)
    return complete(deck.cards, order) if order <= MAX_ORDER else Completion("undecided", (), None)


def _new_names(deck: TypedDeck) -> tuple[str, ...]:
    taken = set(map(fold_name, deck.names))
    # Translators: The name of a symbol that a deck lacks. Keep the number last.
    names = (tr("new symbol {number}", number=fixed(number, 0)) for number in count(1))
    # From here on they are names like the others, to be sorted and printed.
    free = (name for name in map(str, names) if fold_name(name) not in taken)
    return tuple(islice(free, deck_size(deck.size - 1) - len(deck.names)))


def _rank(name: str) -> tuple[str, int, str]:
    """Alphabetical, but with 9 before 10."""
    return name.casefold().rstrip("0123456789"), len(name), name


def _read_as(reading: DeckReading) -> str:
    if not reading.skipped:
        return reading.read_as
    # Translators: A label. {layout} is such as "text with commas: one card a line".
    return trn(
        "{layout}; no card on line {lines}",
        "{layout}; no card on lines {lines}",
        len(reading.skipped),
        layout=reading.read_as,
        lines=listed(reading.skipped, most=8),
    )
