"""Say in plain words what was found."""

from collections.abc import Sequence

from generator.checker.faults import TypedDeck, failing_pairs
from generator.checker.formats.deck_reading import DeckReading
from generator.checker.result import Fault, SymbolCount
from generator.i18n import listed, quoted, sentences, to_translate, tr, trn
from generator.options.orders import MAX_ORDER, deck_size, why_not
from generator.options.settled import Rule
from generator.plane.completion import Completion

_FLOOD = 2  # faults a card
_BROKEN = {
    (2, 2): to_translate(
        "This deck has faults: its cards should be of one size, with two matches in any pair."
    ),
    (1, 3): to_translate(
        "This deck has faults: its cards should be of one size, with one match in any three."
    ),
}
_LOOKS_LIKE = {
    (1, 2): to_translate(
        "It looks like a deck with one match on two cards, so try checking it by that rule."
    ),
    (2, 2): to_translate("It looks like a deck with two matches, so try checking it by that rule."),
    (1, 3): to_translate(
        "It looks like a deck with one match on three cards, so try checking it by that rule."
    ),
}


def verdict(
    deck: TypedDeck,
    rule: Rule,
    reading: DeckReading,
    completion: Completion,
    faults: Sequence[Fault],
    doubtful: bool,
) -> str:
    if rule.is_usual and reading.is_misread:
        return tr(
            "Most pairs of cards fail, so the text was misread. That says nothing about the deck."
        )
    if faults:
        found = _faulty(deck) if rule.is_usual else _BROKEN[rule.matches, rule.among]
        if likely := _likelier_rule(reading, rule):
            return sentences(likely, found)
        is_unlike = reading.soundness < 0.75 and len(deck.cards) > 4 and len(faults) > 2
        floods = is_unlike or len(faults) > _FLOOD * len(deck.cards)
        return sentences(_doubt(reading) if floods else None, found)
    if doubtful:
        return tr("The cards that were read have no faults, but part of the text was left out.")
    sound = (
        _sound(deck, completion)
        if rule.is_usual
        else sentences(tr("This deck works."), rule.statement)
    )
    if not reading.skipped:
        return sound
    skipped = trn(
        "Line {lines} was taken for a title, heading or total.",
        "Lines {lines} were taken for titles, headings or totals.",
        len(reading.skipped),
        lines=listed(reading.skipped, most=8),
    )
    return sentences(sound, skipped)


def misreading(reading: DeckReading) -> Fault:
    # Translators: {layout} is a label that is not inflected, such as "text with commas: one
    # card a line", so it may go in brackets.
    taken = tr(
        "The text was taken as {layout}, which puts {symbols} on the first card.",
        layout=reading.read_as,
        symbols=listed(map(quoted, reading.cards[0]), most=12),
    )
    advice = tr(
        "If that is wrong, write one card a line, with commas between its symbols. If it is "
        "right, choose that layout to see every fault."
    )
    return Fault("misread", (), sentences(taken, advice))


def notes(deck: TypedDeck, rule: Rule, counts: Sequence[SymbolCount], valid: bool) -> list[str]:
    if not rule.is_usual:
        note = tr("Missing cards are worked out only for decks with one match on two cards.")
        return [note] if valid else []
    found: list[str] = []
    if 0 < deck.size <= MAX_ORDER and (reason := why_not(deck.size - 1)):
        found.append(
            trn(
                "About full decks of {count} symbol a card: {explanation}",
                "About full decks of {count} symbols a card: {explanation}",
                deck.size,
                explanation=reason,
            )
        )
    if not valid:
        return found
    most = max(counts, key=lambda count: count.cards)
    rarer = sorted({count.cards for count in counts} - {most.cards})
    found += (_rare([count for count in counts if count.cards == cards], most) for cards in rarer)
    if not rarer:
        found.append(
            trn(
                "Every symbol is on {count} card, so each is the match equally often.",
                "Every symbol is on {count} cards, so each is the match equally often.",
                most.cards,
            )
        )
    return found


def _likelier_rule(reading: DeckReading, rule: Rule) -> str:
    kept = reading.other_game[1] if reading.other_game else (1, 2)
    is_other = kept != (rule.matches, rule.among) and reading.soundness > 0.6
    return _LOOKS_LIKE[kept] if is_other else ""


def _doubt(reading: DeckReading) -> str:
    # Translators: {layout} is a label that is not inflected, such as "text with commas: one
    # card a line", so it may go in brackets.
    return tr(
        "With so many faults, the text may have been misread: it was taken as {layout}, which puts "
        "{symbols} on the first card.",
        layout=reading.read_as,
        symbols=listed(map(quoted, reading.cards[0]), most=12),
    )


def _faulty(deck: TypedDeck) -> str:
    none, several = failing_pairs(deck)
    if none:
        first = trn(
            "This deck has faults: {count} pair of cards shares no symbol.",
            "This deck has faults: {count} pairs of cards share no symbol.",
            none,
        )
        second = trn(
            "{count} pair of cards shares more than one symbol.",
            "{count} pairs of cards share more than one symbol.",
            several,
        )
        return sentences(first, second) if several else first
    if several:
        return trn(
            "This deck has faults: {count} pair of cards shares more than one symbol.",
            "This deck has faults: {count} pairs of cards share more than one symbol.",
            several,
        )
    return tr(
        "This deck has faults: any two cards have one match, but a card has too many or too few "
        "symbols."
    )


def _sound(deck: TypedDeck, completion: Completion) -> str:
    works = tr("This deck works: any two cards have exactly one match.")
    full = deck_size(deck.size - 1)
    if completion.status == "impossible":
        return sentences(works, _cannot_grow(len(deck.names), full))
    if len(deck.cards) == full:
        complete = trn(
            "It is complete, with all {count} card.",
            "It is complete, with all {count} cards.",
            full,
        )
        return sentences(works, complete)
    return sentences(works, _incomplete(len(deck.cards), full, completion))


def _cannot_grow(symbols: int, full: int) -> str:
    if symbols <= full:
        return trn(
            "It cannot grow into a full deck of {count} card: no set of further cards fits these.",
            "It cannot grow into a full deck of {count} cards: no set of further cards fits these.",
            full,
        )
    return sentences(
        trn(
            "It cannot grow into a full deck of {count} card.",
            "It cannot grow into a full deck of {count} cards.",
            full,
        ),
        trn(
            "It uses {count} symbol, and a full deck has only {most}.",
            "It uses {count} symbols, and a full deck has only {most}.",
            symbols,
            most=full,
        ),
    )


def _incomplete(cards: int, full: int, completion: Completion) -> str:
    missing, certain = full - cards, len(completion.certain)
    if completion.status == "unique":
        # Translators: {cards} and {missing} are numbers, and {missing} may be 1.
        return trn(
            "It has {cards} of the {count} possible card, and there is only one way to add the "
            "other {missing}.",
            "It has {cards} of the {count} possible cards, and there is only one way to add the "
            "other {missing}.",
            full,
            cards=cards,
            missing=missing,
        )
    if completion.status == "open":
        has = trn(
            "It has {cards} of the {count} possible card, and can be completed in several ways.",
            "It has {cards} of the {count} possible cards, and can be completed in several ways.",
            full,
            cards=cards,
        )
        return sentences(has, _certain(certain, missing))
    has = trn(
        "It has {cards} of the {count} possible card.",
        "It has {cards} of the {count} possible cards.",
        full,
        cards=cards,
    )
    if completion.example:
        stopped = tr(
            "The search stopped before it could tell whether the deck can be completed in only "
            "one way."
        )
    else:
        stopped = tr(
            "The search stopped before it could tell whether the deck can be completed at all."
        )
    return sentences(has, stopped, _certain_so_far(certain, missing))


def _certain(count: int, missing: int) -> str:
    if not count:
        # Translators: {missing} is a number of cards.
        return tr("None of the {missing} missing is certain; the rest is open.", missing=missing)
    # Translators: {missing} is a number of cards.
    return trn(
        "{count} of the {missing} missing is certain; the rest is open.",
        "{count} of the {missing} missing are certain; the rest is open.",
        count,
        missing=missing,
    )


def _certain_so_far(count: int, missing: int) -> str:
    if not count:
        return tr(
            "None of the {missing} missing is known for certain; listing more cards would help.",
            missing=missing,
        )
    return trn(
        "{count} of the {missing} missing is known for certain; listing more cards would help.",
        "{count} of the {missing} missing are known for certain; listing more cards would help.",
        count,
        missing=missing,
    )


def _rare(group: Sequence[SymbolCount], most: SymbolCount) -> str:
    symbols = listed((count.name for count in group), most=20)
    return sentences(
        trn(
            "On only {count} card: {symbols}.",
            "On only {count} cards: {symbols}.",
            group[0].cards,
            symbols=symbols,
        ),
        trn(
            "Such a symbol is the match in {count} pair rather than {most}.",
            "Such a symbol is the match in {count} pairs rather than {most}.",
            group[0].matches,
            most=most.matches,
        ),
    )
