"""Turn a list's bytes into text, or ask which spelling is right.

`python -m benchmarks.code_pages` measures how often that goes wrong, and how often it asks.
"""

import re
from itertools import islice

from generator.i18n import tr
from generator.inputs.tables.questions import SHOWN_ROWS, Question, Sample, excerpt
from generator.inputs.tables.table import tidy_cell
from generator.options.definition import mention
from generator.options.errors import Unreadable

_WESTERN = "cp1252"
_COMMON = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    *(f"cp{page}" for page in range(1250, 1259)), "cp874", "cp932", "cp949", "gb18030", "big5hkscs",
)  # fmt: skip
# These may come first, but coming close is no reason to ask. Others would pass for common ones.
_RARE = "mac-roman", "cp850", "cp852", "iso8859-2", "euc_jis_2004", "iso2022_jp_2"
# Shares of the best confidence. Most old files are Western, so that one needs less.
_RIVAL, _WESTERN_RIVAL = 0.9, 0.7
# Confidences as low as those of a list of signs, or one in capitals.
_NO_EVIDENCE, _NO_WESTERN_EVIDENCE = 0.05, 0.015
_PLAIN = 0.5
_FOREIGN_WORD = re.compile(r"[^\r\n\t,;]{0,30}[^\0-\x7f][^\r\n\t,;]{0,30}")


class AmbiguousEncoding(Question):
    """It has a sample of every spelling, the likeliest first."""

    option = "encoding"


def decode_list(data: bytes, asked: str | None = None) -> tuple[str, str]:
    """The text, and the name of its encoding. Damaged characters become U+FFFD."""
    from chardet import detect_all

    results = detect_all(
        data,
        ignore_threshold=True,
        include_encodings=(*_COMMON, *_RARE),
        max_bytes=len(data) + 1,
        compat_names=False,
        prefer_superset=False,
    )
    found = {each["encoding"]: each["confidence"] for each in results if each["encoding"]}
    # An answer about one list must not garble another that is plainly UTF-8.
    if asked and not any(found.get(each, 0) > _PLAIN for each in ("utf-8", "utf-8-sig", "utf-16")):
        return _decode_as(data, asked), asked
    best = next(iter(found), "")
    if not best:
        raise Unreadable(
            tr("{name} is not a text file or a workbook. Save it as CSV (UTF-8) or XLSX.")
        )
    text = data.decode(best, "replace")
    found.setdefault(_WESTERN, 0)  # chardet names none in which it sees no word.
    is_guess = found[best] < (_NO_WESTERN_EVIDENCE if best == _WESTERN else _NO_EVIDENCE)
    close = (each for each in found if is_guess or _comes_close(each, found[each], found[best]))
    rivals = (each for each in close if each in _COMMON)
    if rival := next((each for each in rivals if data.decode(each, "replace") != text), None):
        western = [_WESTERN] if is_guess else []
        raise _question(data, [*western, best, rival, *found])
    return text, best


def spellings_of(data: bytes) -> tuple[Sample, ...]:
    """Those that a person has to choose between, if any."""
    try:
        decode_list(data)
    except AmbiguousEncoding as question:
        return question.samples
    return ()


def name_of_encoding(encoding: str) -> str:
    """As people know it, such as "Windows-1252"."""
    name = encoding.upper().removesuffix("-SIG")
    return re.sub(r"^(?:CP|WINDOWS-)(?=125\d|874)", "Windows-", name)


def _comes_close(encoding: str, confidence: float, best: float) -> bool:
    return confidence >= best * (_WESTERN_RIVAL if encoding == _WESTERN else _RIVAL)


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise AmbiguousEncoding(
            tr(
                "{name} cannot be read as {encoding}. Change {option}, or leave it out.",
                encoding=name_of_encoding(encoding),
                option=mention("encoding"),
            )
        ) from error


def _question(data: bytes, encodings: list[str]) -> AmbiguousEncoding:
    """It shows the lines on which the encodings disagree most."""
    lines = list(islice((line for line in data.splitlines() if not line.isascii()), 2000))
    spellings: dict[tuple[str, ...], str] = {}
    for encoding in dict.fromkeys(encodings):
        spellings.setdefault(tuple(line.decode(encoding, "replace") for line in lines), encoding)
    whole = {text: each for text, each in spellings.items() if "\ufffd" not in "".join(text)}
    spellings = whole if len(whole) > 1 else spellings
    first, second, *_ = *spellings, *spellings
    places = {first[n]: n for n in range(len(lines))}.values()
    telling = sorted(places, key=lambda n: (first[n] == second[n], n))[:SHOWN_ROWS]
    samples = [
        Sample(encoding, tuple((_foreign_words(spelt[n]),) for n in telling))
        for spelt, encoding in spellings.items()
    ]
    one, other, *_ = *samples, *samples
    # Translators: {words} are spelt in two ways. Each setting is such as encoding=cp1252.
    message = tr(
        "{name} does not say how its letters are encoded: it has {words} with {setting}, and "
        "{other_words} with {other_setting}. Set the right one, or save the file as UTF-8.",
        words=excerpt(*(row[0] for row in one.rows)),
        setting=mention("encoding", one.answer),
        other_words=excerpt(*(row[0] for row in other.rows)),
        other_setting=mention("encoding", other.answer),
    )
    return AmbiguousEncoding(message, tuple(samples))


def _foreign_words(line: str) -> str:
    return tidy_cell(", ".join(map(str.strip, _FOREIGN_WORD.findall(line[:2000])[:3])))
