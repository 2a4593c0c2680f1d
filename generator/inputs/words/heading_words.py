"""The words that people put at the top of a column."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import Any


class ColumnRole(Enum):
    WORDS = auto()  # hardly ever anything but a heading
    LANGUAGE = auto()
    COMMON = auto()  # a heading, but also a word that a list might start with
    ASIDE = auto()  # about the word, and not for printing
    INDEX = auto()
    FILE = auto()
    PICTURE = auto()


def fold_heading(text: str) -> str:
    """Without case or accents."""
    apart = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in apart if not unicodedata.combining(char))


def _folded(text: str) -> list[str]:
    return fold_heading(text).split()


_LANGUAGE_CODES = "en es fr de it pt nl ru pl ja zh ko"
_FILLERS = frozenset(
    _folded("the in of my a b s part en de du del auf im имя bahasa язык мова język lengua po")
)
# How one, two and three are written, to tell a list of numbers from a numbered list.
_NUMBER_WORDS = frozenset(
    _folded("""zero one two three first second third eins zwei drei un une deux trois uno dos tres
    due tre um dois een twee drie ett två en to yksi kaksi kolme jeden dwa trzy dva tři egy kettő
    három unu doi trei bir iki üç dau tri aon dó unus duo один два три ένα δύο τρία אחת שתיים שלוש
    אחד שניים واحد اثنان ثلاثة एक दो तीन หนึ่ง สอง สาม 一 二 三 いち に さん ichi ni san yi er
    일 이 삼 하나 둘 셋 satu dua tiga moja mbili tatu một hai ba tahi rua toru i ii iii""")
)

_LESSONS = """unit week lesson chapter list topic part section day lektion woche kapitel einheit
    teil unité leçon semaine chapitre liste unidad lección semana tema capítulo lista unità lezione
    settimana unidade lição les hoofdstuk thema lekcja rozdział tydzień lekce lecke vecka uke uge
    ünite hafta ders bài pelajaran урок неделя тема раздел глава тиждень ενότητα μάθημα שיעור الدرس
    الوحدة पाठ บทที่"""
_LESSON = re.compile(
    rf"(?:.{{0,30}}\s)?(?:{'|'.join(_folded(_LESSONS))}) ?\d{{1,3}}[a-z]?(?:\W.*)?"
    rf"|第.{{1,3}}[課课章週周].*|{fold_heading('제')}? ?\d+ ?{fold_heading('과')}"
)
# In a heading of several words, such as "English notes", the first of these decides.
_PRECEDENCE = (
    ColumnRole.FILE, ColumnRole.INDEX, ColumnRole.ASIDE, ColumnRole.PICTURE,
    ColumnRole.WORDS, ColumnRole.LANGUAGE, ColumnRole.COMMON,
)  # fmt: skip


@cache
def _language_table() -> Any:
    return json.loads(Path(__file__).with_name("languages.json").read_bytes())


@cache
def _languages() -> dict[str, str]:
    """Each language's names in many languages, with its code."""
    names = _language_table()["names"]
    return {fold_heading(name): code for code, known in names.items() for name in known.split("|")}


@cache
def _headings(table: str) -> dict[str, set[str]]:
    tables = tomllib.loads(Path(__file__).with_name("headings.toml").read_text("utf-8"))
    return {
        key: {w.replace("_", " ") for w in _folded(text)} for key, text in tables[table].items()
    }


@cache
def _roles() -> dict[str, ColumnRole]:
    # A name as short as "Dan" is more often something else, and "Indonesia" is a country too.
    short = [name for name in _languages() if re.fullmatch("[a-z]{1,4}", name)]
    countries = fold_heading(_language_table()["also_countries"]).split("|")
    return (
        dict.fromkeys(_languages(), ColumnRole.LANGUAGE)
        | dict.fromkeys([*_folded(_LANGUAGE_CODES), *short, *countries], ColumnRole.COMMON)
        | {
            word: role
            for table, role in (("words", ColumnRole.WORDS), ("common", ColumnRole.COMMON))
            for words in _headings(table).values()
            for word in words
        }
        | {
            word: ColumnRole[role.upper()]
            for role, words in _headings("roles").items()
            for word in words
        }
    )


def role_of(text: str) -> ColumnRole | None:
    """What this would say about a column if it were its heading."""
    if text in ("#", "№", "N°", "Nº"):
        return ColumnRole.INDEX
    if len(text) > 40:
        return None
    words = [w for w in re.split(r"[\s\d_.:#*/()-]+", fold_heading(text)) if w]
    if whole := _roles().get(" ".join(words)):
        return whole
    words = [w for w in words if w not in _FILLERS] or words
    roles = {_roles().get(word) for word in words}
    if None in roles:
        # "Spelling words", "Vocabulary week 3"
        return ColumnRole.WORDS if {"words", "vocabulary", "wordlist"} & set(words) else None
    return next((role for role in _PRECEDENCE if role in roles), None)


def name_same_language(cells: list[str]) -> bool:
    """ "English, inglés" is a word with its translation."""
    languages = {_languages().get(fold_heading(text)) for text in cells}
    return len(cells) > 1 and len(languages) == 1 and None not in languages


def are_subject_headings(cells: list[str]) -> bool:
    """Such as "Country, Capital" in any one language."""
    names = {fold_heading(text).rstrip(": ") for text in cells}
    return any(
        len(names & words) >= max(2, len(cells) / 2) for words in _headings("subjects").values()
    )


def is_subject(text: str) -> bool:
    return any(fold_heading(text) in words for words in _headings("subjects").values())


def heading_of_people(text: str) -> str | None:
    """ "names" or "pupils", if it may head a class list. In small letters it is just a word."""
    word, people = fold_heading(text).rstrip(": "), _headings("people")
    kinds = (kind for kind in ("names", "pupils") if word in people[kind])
    return None if text.islower() else next(kinds, None)


def is_asked_on_forms(text: str) -> bool:
    """Such as "Age" or "Country", which nobody is called."""
    word, people = fold_heading(text).rstrip(": "), _headings("people")
    return word in people["forms"] or word in people["names"] or is_subject(word)


def names_a_list(text: str) -> bool:
    """Unlike "word", nobody would learn "Vocabulary" or "Spelling words" as one of the words."""
    is_phrase = " " in text and role_of(text) is ColumnRole.WORDS
    return is_phrase or fold_heading(text) in _headings("words")["list"]


def may_be_translations(one: str, other: str) -> bool:
    """Of two heading words: "word, mot" and "name, nombre", but not "front, back"."""
    names, role = {fold_heading(one), fold_heading(other)}, role_of(one)
    if names <= _headings("words")["word"] | _headings("common")["word"]:
        return True
    if role is not role_of(other) or role is ColumnRole.LANGUAGE:
        return False
    if role is ColumnRole.WORDS:
        return any(names <= words for words in _headings("words").values())
    languages = set(_folded(_LANGUAGE_CODES)), *_headings("common").values()
    is_numbered = re.search(r"[\d _]", one + other)  # as "Side 1, Side 2"
    return not is_numbered and (len(names) == 1 or not any(names <= each for each in languages))


def heads_lessons(text: str) -> bool:
    return is_lesson_title(f"{text} 1")


def is_lesson_title(text: str) -> bool:
    """Such as "Unit 3: Animals"."""
    return len(text) < 100 and bool(_LESSON.fullmatch(fold_heading(text)))


def are_number_words(cells: Sequence[str]) -> bool:
    """Whether a column starts "one, two, three"."""
    return sum(fold_heading(text.strip()) in _NUMBER_WORDS for text in cells[:4]) >= 2
