"""Separate symbols that players would take for one.

They are pictures that look alike, a word and its picture, or texts of equal value.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import isqrt

from generator.art.look_alikes import Likeness, look_alikes
from generator.basics.frozen import frozen
from generator.basics.reporting import Check
from generator.i18n import listed, tr
from generator.inputs.photos.scene import resembling
from generator.inputs.pictures.picture import Picture
from generator.library.emoji_names import toneless
from generator.library.own_libraries import is_own
from generator.library.picture_art import picture_likeness
from generator.library.picture_names import english_name
from generator.library.word_forms import forms
from generator.library.word_meanings import Meaning, meanings_of
from generator.symbols.candidates import (
    Candidate,
    Draft,
    LibraryPicture,
    Word,
    shown_faces,
    text_of,
)
from generator.symbols.meanings import Languages, meanings
from generator.symbols.names_under import words_under

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_SIGNS = str.maketrans("⁄∕−–×xX·⋅٫٪", "//--*****.%")
_NUMBER = r"(?:0|[1-9]\d*)(?:[.,]\d+)*|[.,]\d+"  # 07 is a date or a code
_OPERAND = re.compile(
    rf"(?P<root>√)?(?:(?P<whole>\d+) (?=\d+/))?(?P<number>{_NUMBER})"
    r"(?:/(?P<under>[1-9]\d*))?(?:\^(?P<power>\d\d?))? ?(?P<percent>%)?"
)
_MAYBE_THOUSANDS = r"[1-9]\d{0,2}(?:[.,]\d{3})+"


@frozen
class FalseMatch:
    one: int  # the word, unless both are values
    other: int
    is_value: bool = False


def false_matches(
    chosen: Sequence[Candidate], faces: str, languages: Languages
) -> list[FalseMatch]:
    """Equal values come as a chain, so that ten of them are nine pairs and not forty-five."""
    equal = (pair for group in _equal_values(chosen, faces) for pair in pairwise(group))
    return _words_with_pictures(chosen, faces, languages) + [FalseMatch(*p, True) for p in equal]


def false_match_notes(chosen: Sequence[Candidate], faces: str, languages: Languages) -> list[Check]:
    def note(code: str, message: str, group: tuple[int, ...], files: tuple[str, ...] = ()) -> Check:
        names = tuple(chosen[index].name for index in group)
        return Check(code, "warn", message, symbols=names, files=files, ids=group)

    notes = []
    for group in look_alike_groups(chosen, faces):
        files = tuple(chosen[index].origin for index in group)
        message = tr(
            "{symbols} look alike, so players may see a false match. Keep one.",
            symbols=listed(files, most=12),
        )
        notes.append(note("look_alike", message, group, files))
    for pair in _words_with_pictures(chosen, faces, languages):
        word, picture = chosen[pair.one].origin, chosen[pair.other].origin
        message = tr(
            "The word {word} means the picture of {picture}, but they are separate symbols, so "
            "players may see a false match.",
            word=word,
            picture=picture,
        )
        notes.append(note("same_meaning", message, (pair.one, pair.other)))
    for group in _equal_values(chosen, faces):
        values = listed((chosen[index].origin for index in group), most=12)
        message = tr(
            "{symbols} have the same value but are separate symbols, so players may see a false "
            "match.",
            symbols=values,
        )
        notes.append(note("same_value", message, group))
    return notes


def without_false_matches(
    offered: Sequence[Candidate], mine: Sequence[Candidate], languages: Languages
) -> list[Candidate]:
    """A pack's symbols, less those that one of these means or equals."""
    meant: set[str] = set()
    if languages.candidates:  # Two packs are left as their makers chose them.
        meant.update(*(each.pictures for each in meanings(mine, languages)))
        meant.update(*_things_shown([face for each in mine for face in each.faces], languages))
    values = _values([*mine, *offered], "mixed")
    taken = set().union(*values[: len(mine)])
    return [
        candidate
        for candidate, own_values in zip(offered, values[len(mine) :], strict=True)
        if taken.isdisjoint(own_values)
        and meant.isdisjoint(
            face.code for face in candidate.faces if isinstance(face, LibraryPicture)
        )
    ]


def look_alike_groups(chosen: Sequence[Candidate], faces: str) -> list[tuple[int, ...]]:
    """Indices, in groups so that a burst of ten shots is one finding and not forty-five."""
    owners: list[int] = []
    pictures: list[Likeness] = []
    for index, candidate in enumerate(chosen):
        for face in shown_faces(candidate, faces):
            if isinstance(face, Word):
                continue
            if (
                seen := picture_likeness(face.code)
                if isinstance(face, LibraryPicture)
                else face.likeness
            ):
                owners.append(index)
                pictures.append(seen)
    pairs = [(owners[a], owners[b]) for a, b in _remembered_look_alikes(tuple(pictures))]
    # A pack is left as its makers chose it.
    pairs = [(a, b) for a, b in pairs if not chosen[a].pack or chosen[a].pack != chosen[b].pack]
    pairs += _shots_of_one_thing(chosen, faces)
    if faces == "together":  # Their names tell them apart.
        pairs = [(a, b) for a, b in pairs if words_under(chosen[a]) == words_under(chosen[b])]
    groups = {index: frozenset([index]) for index in range(len(chosen))}
    for a, b in pairs:
        joined = groups[a] | groups[b]
        groups.update(dict.fromkeys(joined, joined))
    return sorted({tuple(sorted(group)) for group in groups.values() if len(group) > 1})


def _shots_of_one_thing(chosen: Sequence[Candidate], faces: str) -> list[tuple[int, int]]:
    photos = [
        (index, face.facts.embedding)
        for index, candidate in enumerate(chosen)
        for face in shown_faces(candidate, faces)
        if isinstance(face, Picture) and face.facts.embedding is not None
    ]
    pairs = resembling([embedding for _, embedding in photos])
    return [(photos[a][0], photos[b][0]) for a, b in pairs]


_remembered_look_alikes = lru_cache(maxsize=2)(look_alikes)  # Previews ask again and again.


def _things_shown(faces: Sequence[Draft], languages: Languages) -> list[list[str]]:
    """The codes that each face looks like. Of an upload, only the name can tell."""
    names = [_picture_name(face) for face in faces]
    if not any(names):
        return [[] for _ in faces]
    found = zip(faces, meanings_of(names, languages[0]), meanings_of(names, "en"), strict=True)
    return [
        [toneless(face.code), *_likeliest(english)]
        if isinstance(face, LibraryPicture)
        else _likeliest(own or english)
        for face, own, english in found
    ]


def _likeliest(meaning: Meaning) -> list[str]:
    """Its best picture, and if that is a person's own, also the one that packs have."""
    return list(meaning.pictures[: 2 if meaning and is_own(meaning.pictures[0]) else 1])


def _picture_name(face: Draft) -> str:
    if isinstance(face, LibraryPicture):
        return english_name(toneless(face.code)).removesuffix(" face")
    if isinstance(face, Word) or text_of(face):
        return ""
    return face.face.library_name or face.face.name


def _forms(text: str, languages: Languages) -> Sequence[str]:
    """Only words have other forms: 1/2 is not a choice of 1 or 2."""
    return forms(text, languages[0] or "") if any(map(str.isalpha, text)) else [text]


def _words_with_pictures(
    chosen: Sequence[Candidate], faces: str, languages: Languages
) -> list[FalseMatch]:
    printed = [
        (index, face) for index, each in enumerate(chosen) for face in shown_faces(each, faces)
    ]
    words = [(index, text) for index, face in printed if (text := text_of(face))]
    pictures = [(index, face) for index, face in printed if not text_of(face)]
    if not (words and pictures):
        return []
    showing, named = defaultdict(set), defaultdict(set)
    things = _things_shown([face for _, face in pictures], languages)
    for (index, face), codes in zip(pictures, things, strict=True):
        for code in codes:
            showing[code].add(index)
        if not isinstance(face, LibraryPicture):
            for form in _forms(_picture_name(face), languages)[:2]:
                named[form].add(index)
    meant, pairs = [each.pictures for each in meanings(chosen, languages)], set()
    for index, text in words:
        # A word with a picture of its own, such as "flower", may stand beside "rose".
        has_own = any(index in showing[code] for code in meant[index])
        others = [showing[code] for code in meant[index][: 1 if has_own else None]]
        others += [named[form] for form in _forms(text, languages)]
        pairs |= {(index, other) for each in others for other in each if other != index}
    return [FalseMatch(*p) for p in sorted(pairs) if p[0] < p[1] or p[::-1] not in pairs]


def _values(chosen: Sequence[Candidate], faces: str) -> list[set[Fraction]]:
    printed = [
        (n, text_of(face) or "")
        for n, each in enumerate(chosen)
        for face in shown_faces(each, faces)
    ]
    printed = [(index, text) for index, text in printed if any(map(str.isnumeric, text))]
    found: list[set[Fraction]] = [set() for _ in chosen]
    for (index, _), value in zip(printed, values_of([text for _, text in printed]), strict=True):
        if value is not None:
            found[index].add(value)
    return found


def _equal_values(chosen: Sequence[Candidate], faces: str) -> list[tuple[int, ...]]:
    having = defaultdict(list)
    for index, values in enumerate(_values(chosen, faces)):
        for value in values:
            having[value].append(index)
    return sorted({tuple(group) for group in having.values() if len(group) > 1})


def values_of(texts: Sequence[str]) -> list[Fraction | None]:
    """The number that each text stands for, or None: 1/2, 0,5, 50%, ½ and 1 ÷ 2 are one half.

    The whole list tells whether 1,250 is above a thousand.
    """
    plain = list(map(_plain, texts))
    numbers = [number for text in plain for number in re.findall(r"\d*(?:[.,]\d+)+", text)]
    decimals = [number for number in numbers if not re.fullmatch(_MAYBE_THOUSANDS, number)]
    marks = {re.findall("[.,]", number)[-1] for number in decimals}
    return [_value(text, marks) for text in plain]


def _plain(text: str) -> str:
    text = re.sub(
        "(?<=[0-9])[⁰¹²³⁴-⁹]+(?![⁰¹²³⁴-⁹/⁄])", lambda m: "^" + m[0].translate(_RAISED), text
    )
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), " ".join(text.split()))
    # Without its spaces, a colon is a time of day.
    return re.sub(r" ?= ?\??$", "", text).replace(" : ", "÷").replace(" / ", "/")


def _value(text: str, decimal_marks: set[str]) -> Fraction | None:
    parts = re.split(r" ?([-+*÷]) ?", f"0{text}" if text[:1] in ("-", "+") else text)
    terms = [Fraction(0)]
    for sign, part in zip(["+", *parts[1::2]], parts[::2], strict=True):
        number = _operand(part, decimal_marks)
        if number is None or (sign == "÷" and not number):
            return None
        if sign in "+-":
            terms.append(number if sign == "+" else -number)
        else:
            terms[-1] *= number if sign == "*" else 1 / number
    return sum(terms, Fraction(0))


def _operand(text: str, decimal_marks: set[str]) -> Fraction | None:
    if not (found := _OPERAND.fullmatch(text)):
        return None
    digits = found["number"]
    if re.fullmatch(_MAYBE_THOUSANDS, digits) and digits[-4:-3] not in decimal_marks:
        digits = re.sub("[.,]", "", digits)
    if len(re.findall("[.,]", digits)) > 1:
        return None
    number, power = Fraction(digits.replace(",", ".")), int(found["power"] or 1)
    if found["root"]:
        if isqrt(int(number)) ** 2 != number:
            return None
        number = Fraction(isqrt(int(number)))
    number = number / int(found["under"]) ** power if found["under"] else number**power
    return (int(found["whole"] or 0) + number) / (100 if found["percent"] else 1)
