"""Unicode CLDR's words for the emoji, a language at a time. scripts/vendor_names.py writes them."""

import json
import struct
import zipfile
import zlib
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from generator.basics.frozen import frozen
from generator.library.word_forms import without_accents

FILE = Path(__file__).parent / "cldr" / "words.zip"
_WIDELY_TAUGHT = 16
_KEPT_LANGUAGES = 16


@frozen
class Meanings:
    """By a word's `spelling`, the hexcodes of the drawings that it means, the best first."""

    things: dict[str, list[str]]
    # These count only among their like: "Chile" and "orange" are also food.
    colours: dict[str, list[str]]
    countries: dict[str, list[str]]


def _read(name: str) -> bytes:
    with zipfile.ZipFile(FILE) as archive:
        return archive.read(name)


@cache
def languages() -> list[str]:
    """The most widely taught come first."""
    return _read("languages.txt").decode().split()


def widely_taught() -> list[str]:
    return languages()[:_WIDELY_TAUGHT]


@cache
def _hexcodes() -> list[str]:
    return _read("hexcodes.txt").decode().split()


@lru_cache(_KEPT_LANGUAGES)
def _rows(language: str) -> list[tuple[str, list[Any]]]:
    """For each drawing: its name, its keywords, and the words that mean it above all others."""
    if language not in languages():
        return []
    rows = zip(_hexcodes(), json.loads(_read(f"{language}.json")), strict=True)
    return [(hexcode, row) for hexcode, row in rows if row]


@lru_cache(_KEPT_LANGUAGES)
def names(language: str) -> dict[str, str]:
    return {hexcode: row[0] for hexcode, row in _rows(language) if row[0]}


@lru_cache(_KEPT_LANGUAGES)
def keywords(language: str) -> dict[str, list[str]]:
    """Each drawing's, by their `spelling`. They are loose: a cow has "milk" and "farm"."""
    return {hexcode: row[1].split("|") for hexcode, row in _rows(language) if row[1]}


@lru_cache(_KEPT_LANGUAGES)
def meanings(language: str) -> Meanings:
    tables: list[dict[str, list[str]]] = [{}, {}, {}]
    for hexcode, row in _rows(language):
        for kind, words, *others in row[2:]:
            meant = [hexcode, *(_hexcodes()[number] for number in others)]
            tables[kind].update(dict.fromkeys(words.split("|"), meant))
    return Meanings(*tables)


def fingerprint(word: str) -> int:
    """A hash whose last byte is free for a language's number."""
    return zlib.crc32(without_accents(word).encode(errors="replace")) & ~0xFF


@cache
def _fingerprints() -> tuple[int, ...]:
    data = _read("fingerprints.bin")
    return struct.unpack(f"<{len(data) // 4}I", data)


def languages_with(word: str) -> list[str]:
    """Those in which it probably has a meaning, found without loading any of them."""
    known, start = _fingerprints(), fingerprint(word)
    found = known[bisect_left(known, start) : bisect_left(known, start + 0x100)]
    return [languages()[each - start] for each in found]
