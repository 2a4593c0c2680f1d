"""Which pictures the words of a list mean.

A word has several senses: concepts of the table, and emoji that CLDR calls by it. The topics of the
list's other words choose among them. A wrong picture is worse than none, so doubt gives none.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from generator.basics.frozen import frozen
from generator.i18n import base_language
from generator.library import cldr_words
from generator.library.concept_table import (
    VERBS,
    Concept,
    concept_shown_by,
    concepts_by_word,
    table_languages,
    topics,
)
from generator.library.own_libraries import Library, is_own, libraries
from generator.library.word_forms import (
    TypedWord,
    forms,
    heads,
    spelling,
    split_article,
    typed_words,
    unaccented_spellings,
)

Value = TypeVar("Value")

# How far a word is from a sense.
_NAME, _EMOJI_NAME, _SYNONYM, _DERIVED, _HEAD = 0.0, 0.5, 1.0, 2.0, 5.0
_ALTERNATIVE = 1.5  # more, for any but an entry's first
_WORTH_OF_THE_TOPIC = 12  # in those units, if every other word is of that topic
_WORTH_OF_A_TRANSLATION = 100
_ONE_TOPIC = 0.6  # Lists with this share in one family of topics are about that family.
_FEWEST_FOR_A_TOPIC = 5
# Lists on these hold no ordinary things: there, "sobre" is no envelope, and "tronco" no log.
_WITHOUT_THINGS = {VERBS, "prepositions", "opposites", "feelings", "colours", "numbers", "body"}
# A school bus is a bus. But a sea lion is no lion, a stepson no son, and "unhappy" not happy.
_HAVE_KINDS = {
    "clothes", "home", "kitchen", "classroom", "town", "vehicles", "toys", "food", "jobs", "sport",
    "christmas", "weather", "music", "tools", VERBS,
}  # fmt: skip
_SHARE_FOR_A_HEAD = 0.3

_FEWEST_OF_A_KIND = 3  # colours, countries or things of one topic


@frozen
class Meaning:
    """What one word of a list is taken to mean. It is false if there is no picture of that."""

    pictures: tuple[str, ...] = ()  # the best first
    concept: Concept | None = None
    distance: float = 0  # Of two words that want one picture, the nearer gets it.

    def __bool__(self) -> bool:
        return bool(self.pictures)

    @property
    def topics(self) -> tuple[str, ...]:
        bundled = next((code for code in self.pictures if not is_own(code)), "")
        concept = self.concept or concept_shown_by(bundled)
        return concept.topics if concept else ()


NO_MEANING = Meaning()


def meanings_of(
    words: Sequence[str], language: str | None, translations: Sequence[Sequence[Meaning]] = ()
) -> list[Meaning]:
    """For each word of one list. `translations` are the senses of the words paired with them."""
    if language is None:
        return [next(iter(each), NO_MEANING) for each in senses_in_list(words, None)]
    senses = senses_in_list(words, language)
    votes = [_votes(each) for each in senses]
    in_all, voters = sum(votes, Counter[str]()), sum(map(bool, votes))
    by_family = Counter[tuple[str, ...]]()
    for topic, count in in_all.items():
        by_family[topics()[topic]] += count
    [(family, count)] = by_family.most_common(1) or [((), 0)]
    subject = family if voters >= _FEWEST_FOR_A_TOPIC and count >= _ONE_TOPIC * voters else ()

    def chosen(place: int) -> Meaning:
        others = in_all - votes[place]
        paired = translations[place] if translations else ()

        def fit(sense: Meaning) -> float:
            share = max((_support(topic, others) for topic in sense.topics), default=0) / max(
                voters, 1
            )
            is_agreed = any(agree(sense, other) for other in paired)
            return (
                share * _WORTH_OF_THE_TOPIC + is_agreed * _WORTH_OF_A_TRANSLATION - sense.distance
            )

        if not senses[place]:
            return _by_its_head(words[place], language, others, voters)
        best = max(senses[place], key=fit, default=NO_MEANING)
        # A whole phrase, such as "salir con amigos", has no second sense.
        is_phrase = best.distance <= _SYNONYM and " " in split_article(words[place], language)[1]
        is_sure = is_phrase or any(agree(best, other) for other in paired)
        if is_sure or not _is_a_stranger(best, subject, others):
            return _with_own_emoji(best, senses[place])
        return NO_MEANING

    return _among_their_like(words, language, [chosen(place) for place in range(len(words))])


def _by_its_head(word: str, language: str, votes: Counter[str], voters: int) -> Meaning:
    """An unknown kind of a known thing has that thing's picture, if it suits the list."""
    language = base_language(language)
    if language not in table_languages():
        return NO_MEANING
    table = _concepts_by_word(language, word.isascii())
    found = next((table[head] for head in heads(word, language) if head in table), [])
    needed = max(_FEWEST_OF_A_KIND, _SHARE_FOR_A_HEAD * voters) / 2
    for concept, _ in found:
        if concept.topics[0] in _HAVE_KINDS and any(
            _support(topic, votes) >= needed for topic in concept.topics
        ):
            return Meaning(concept.pictures, concept, _HEAD)
    return NO_MEANING


def _votes(senses: Sequence[Meaning]) -> Counter[str]:
    """A word has one vote, shared among the topics of its nearest senses."""
    nearest = min((sense.distance for sense in senses), default=0)
    named = {t for sense in senses if sense.distance <= nearest + _SYNONYM for t in sense.topics}
    return Counter({topic: 1 / len(named) for topic in named})


def _support(topic: str, votes: Counter[str]) -> float:
    """The votes for its family, with its own counted in full and the others' by half."""
    return (votes[topic] + sum(votes[each] for each in topics()[topic])) / 2


def _is_a_stranger(sense: Meaning, subject: tuple[str, ...], votes: Counter[str]) -> bool:
    """In a list on one subject, such a word more likely has a sense that is not known here."""
    if not subject or any(
        _support(topic, votes) >= 1 or topic in subject for topic in sense.topics
    ):
        return False
    if sense and is_own(sense.pictures[0]) and not sense.topics:  # "freckles" is of the body
        return subject[0] in (VERBS, "prepositions", "opposites")
    is_a_guess = sense.concept is not None and sense.distance > _SYNONYM
    return is_a_guess or (
        subject[0] in _WITHOUT_THINGS and _WITHOUT_THINGS.isdisjoint(sense.topics)
    )


def _with_own_emoji(chosen: Meaning, senses: Sequence[Meaning]) -> Meaning:
    """The table calls a ram a sheep. Beside a sheep, it can still have the emoji of its name."""
    named = (code for sense in senses if not sense.concept for code in sense.pictures)
    own = [code for code in named if not concept_shown_by(code) and code not in chosen.pictures]
    own = [code for code in own if not is_own(code)]  # A person's may be of another sense.
    return Meaning((*chosen.pictures, *own), chosen.concept, chosen.distance) if chosen else chosen


def _among_their_like(words: Sequence[str], language: str, found: list[Meaning]) -> list[Meaning]:
    """CLDR's colours and countries count only in a list of such: "Chile" is also food."""
    known = cldr_words.meanings(language)
    has_table = base_language(language) in table_languages()
    for kind in [known.countries] if has_table else [known.colours, known.countries]:
        alike = [Meaning(tuple(_look_up(word, language, kind))) for word in words]
        surely = sum(bool(a) and not f for a, f in zip(alike, found, strict=True))
        if surely >= _FEWEST_OF_A_KIND:
            leads = surely * 2 > sum(map(bool, found))
            found = [(a or f) if leads else (f or a) for a, f in zip(alike, found, strict=True)]
    return found


def agree(one: Meaning, other: Meaning) -> bool:
    is_one_concept = one.concept is not None and one.concept is other.concept
    return is_one_concept or not set(one.pictures).isdisjoint(other.pictures)


def senses_in_list(words: Sequence[str], language: str | None) -> list[list[Meaning]]:
    """All that each word could mean, going by how the list is typed but not by its topic."""
    own = list(libraries().values())
    if language is None:
        return [_with_own_pictures([], word, "", own) for word in words]
    # In a list that has accents, a word without one is spelt that way.
    lacks_accents = "".join(words).isascii()
    # Where nouns have their capitals, "fliegen" is no plural of "Fliege".
    has_capitals = language == "de" and sum(w[:1].isupper() or " " in w for w in words) > 2
    senses = [
        senses_of(
            word, language, lacks_accents, has_capitals and word.islower() and " " not in word
        )
        for word in words
    ]
    return [_with_own_pictures(*each, language, own) for each in zip(senses, words, strict=True)]


def _with_own_pictures(
    senses: list[Meaning], word: str, language: str, own: Sequence[Library]
) -> list[Meaning]:
    """A person's picture leads each sense that it is tied to. An untied one is a sense itself."""
    if not (own and (typed := typed_words(word, language))):
        return senses
    spelt = spelling(word), *typed[0].exact, *typed[0].derived
    alike = [
        each for each in own if not language or each.language in (None, base_language(language))
    ]
    named = [picture for form in spelt for each in alike for picture in each.called(form)]
    # A name such as "Frau Müller" serves in any language. One word may be a false friend.
    if " " in spelt[0] and not (senses or named):
        named = [picture for each in own for picture in each.called(spelt[0])]
    untied = [each for each in named if not (language and each.reading.concept)]
    things = [each for each in untied if not (each.reading.is_verb or typed[0].is_verb)]

    def led(sense: Meaning) -> Meaning:
        tied = [] if sense.concept else things[:]
        if concept := sense.concept or concept_shown_by(sense.pictures[0]):
            tied += (picture for each in own for picture in each.of_concept(concept.id))
        else:
            tied += (picture for each in own for picture in each.of_emoji(sense.pictures[0]))
        tied.sort(key=lambda picture: picture not in named)
        return replace(sense, pictures=(tied[0].code, *sense.pictures)) if tied else sense

    found = list(map(led, senses))
    if things and all(sense.concept and sense.distance > _SYNONYM for sense in senses):
        found.insert(0, Meaning((things[0].code,), None, _EMOJI_NAME))
    verbs = [each.code for each in untied if each.reading.is_verb and not typed[0].has_article]
    if verbs and not any(VERBS in sense.topics for sense in senses):
        action = Concept(verbs[0], (VERBS,), (verbs[0],), (word,) * len(table_languages()))
        found.append(Meaning(action.pictures, action, _SYNONYM + _EMOJI_NAME))
    return found


def senses_of(
    word: str, language: str, lacks_accents: bool = True, is_no_noun: bool = False
) -> list[Meaning]:
    """The nearest first. Of equals, that of the table's earlier topic."""
    senses = list(concepts_meant(word, base_language(language), lacks_accents))
    if is_no_noun:
        senses = [each for each in senses if each.concept and _has_small(each.concept, word)]
    else:
        things = _emoji_by_word(language, lacks_accents)
        if named := _look_up(word, language, things):
            is_exact = any(
                f in things for each in typed_words(word, language)[:1] for f in each.exact
            )
            senses.append(Meaning(tuple(named), None, _EMOJI_NAME + _DERIVED * (not is_exact)))
    return sorted(senses, key=lambda sense: sense.distance)


def _has_small(concept: Concept, word: str) -> bool:
    """Whether the concept has a German word that is no noun."""
    return any(each[:1].islower() for each in concept.words("de") if " " not in each)


def concepts_meant(text: str, language: str, lacks_accents: bool) -> Iterator[Meaning]:
    table = _concepts_by_word(language, lacks_accents)
    for number, typed in enumerate(typed_words(text, language)):
        # The longest form that is known: "hace sol" is not only "sol".
        exact = next((table[form] for form in typed.exact if form in table), [])
        found = [(concept, _SYNONYM if place else _NAME) for concept, place in exact]
        found += [
            (concept, _DERIVED) for form in typed.derived for concept, _ in table.get(form, ())
        ]
        for concept, distance in found:
            if _is_of_its_kind(concept, typed) or (typed.has_article and typed.exact[0] in table):
                yield Meaning(concept.pictures, concept, distance + _ALTERNATIVE * bool(number))


def _is_of_its_kind(concept: Concept, typed: TypedWord) -> bool:
    if typed.is_verb:
        return not {VERBS, "sport", "weather", "feelings"}.isdisjoint(concept.topics)
    return not (typed.has_article and concept.topics == (VERBS,))


def _look_up(word: str, language: str, table: dict[str, list[str]]) -> list[str]:
    return next((table[form] for form in forms(word, language) if form in table), [])


@lru_cache(maxsize=32)
def _concepts_by_word(language: str, lacks_accents: bool) -> dict[str, list[tuple[Concept, int]]]:
    table = concepts_by_word(language)
    return _also_unaccented(table) if lacks_accents else table


@lru_cache(maxsize=16)
def _emoji_by_word(language: str, lacks_accents: bool) -> dict[str, list[str]]:
    things = cldr_words.meanings(language).things
    return _also_unaccented(things) if lacks_accents else things


def _also_unaccented(table: dict[str, Value]) -> dict[str, Value]:
    plain = {
        typed: meant
        for word, meant in table.items()
        if word < "\u0250"
        for typed in unaccented_spellings(word)
    }
    return plain | table


def possible_pictures(word: str, language: str) -> list[str]:
    """All that one word could mean, with no list around it to go by."""
    known = cldr_words.meanings(language)
    others = (_look_up(word, language, table) for table in (known.countries, known.colours))
    found = *(sense.pictures for sense in senses_in_list([word], language)[0]), *others
    return list(dict.fromkeys(code for pictures in found for code in pictures))


def meanings_of_pairs(
    columns: tuple[Sequence[str], Sequence[str]], languages: tuple[str | None, str | None]
) -> list[Meaning]:
    """One for each row, where either of its words may be empty. Its two words check each other."""
    senses = [senses_in_list(columns[side], languages[side]) for side in (0, 1)]
    meant = [meanings_of(columns[side], languages[side], senses[1 - side]) for side in (0, 1)]

    def confirmed(row: int, side: int) -> Meaning:
        meaning, word, language = meant[side][row], columns[1 - side][row], languages[1 - side]
        if any(agree(meaning, other) for other in senses[1 - side][row]):
            return meaning
        related = cldr_words.keywords(language) if language and word else {}
        loosely = (set(related.get(code, ())) for code in meaning.pictures)
        is_related = any(not each.isdisjoint(forms(word, language or "")) for each in loosely)
        return meaning if is_related else NO_MEANING

    def undisputed(row: int, side: int) -> Meaning:
        """Its translation is unknown, but it has only one sense, which suits the list."""
        meaning = meant[side][row]
        is_plain = all(agree(meaning, each) for each in senses[side][row])
        suits = any(agreed_topics[topic] >= _FEWEST_OF_A_KIND for topic in meaning.topics)
        return meaning if is_plain and suits and not senses[1 - side][row] else NO_MEANING

    rows = range(len(columns[0]))
    agreed = [confirmed(row, 0) or confirmed(row, 1) for row in rows]
    agreed_topics = Counter(topic for each in agreed for topic in each.topics)
    known_pairs = sum(bool(columns[1][row] and meant[0][row]) for row in rows)
    # Where the columns translate each other, "die Bank = bench" must not get the bank.
    translates = sum(map(bool, agreed)) * 2 > known_pairs > 0
    # Otherwise one column, such as "dog" in "dog = it barks", is the subject of the other.
    subject = max(meant, key=lambda found: sum(map(bool, found)))

    def of_pair(row: int) -> Meaning:
        return agreed[row] or (
            undisputed(row, 0) or undisputed(row, 1) if translates else subject[row]
        )

    return [
        of_pair(row) if columns[0][row] and columns[1][row] else meant[0][row] or meant[1][row]
        for row in rows
    ]


def share_out(meanings: Sequence[Meaning], taken: set[str]) -> list[str | None]:
    """Each picture is given once, or two cards could match twice.

    Every word's best picture is settled before anyone's second best, and the nearer word first.
    """
    given: list[str | None] = [None] * len(meanings)
    taken, settled = set(taken), set()
    claims = [
        (choice, meaning.distance, _is_borrowed(code, meaning), place, code)
        for place, meaning in enumerate(meanings)
        for choice, code in enumerate(meaning.pictures)
    ]
    for *_, place, code in sorted(claims):
        if code not in taken and place not in settled:
            given[place] = code
            taken.add(code)
            settled.add(place)
    return given


def _is_borrowed(code: str, meaning: Meaning) -> bool:
    """As a nectarine borrows the peach."""
    return meaning.concept is not None and concept_shown_by(code) is not meaning.concept
