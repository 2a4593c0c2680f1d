"""Files that merely travel with pictures: sidecars, videos, licences and a chat's log."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from generator.basics.reporting import Check
from generator.i18n import listed, trn
from generator.inputs.file_kinds import UnreadFormat
from generator.inputs.sources import Source
from generator.options.errors import Unreadable

_SIDECARS = "json xmp aae xml html htm md ini db plist yml yaml thm pp3 dop url webloc lnk log"
_RECORDINGS = "mp4 mov m4v avi mkv webm 3gp mpg mts mp lrv opus ogg m4a mp3 aac amr wav vcf was"
_ICON_FONTS = "css scss less js ttf otf woff woff2 eot"
_SUFFIXES = {f".{each}" for each in f"{_SIDECARS} {_RECORDINGS} {_ICON_FONTS}".split()}
_NOTE_TO_PEOPLE = re.compile(
    r"[\W_\d]*(read[ _-]?me|licen[cs](e|es|ing|ia)|lizenz|liesmich|lisez[ _-]?moi|l[eé]eme|leia-?me"
    r"|credits|copying|copyright|attributions?|changelog|authors|terms[ _-]of[ _-]use)"
    r"([ _.-]+(free|premium|first|agreement|certificate|info|mit|cc.*|\d+))*",
    re.IGNORECASE,
)
_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}"
# As "[01/06/2024, 10:10:00] " or "6/1/24, 10:10 AM - ", with the day or the hour first.
_WHEN = rf"(?:{_DATE}\D{{1,12}}\d\d?[:.]\d\d|\D{{0,6}}\d\d?[:.]\d\d[^\]\n]{{1,12}}?{_DATE})"
_MESSAGE = re.compile(rf"^\W{{0,3}}{_WHEN}[^\]\n]{{0,20}}?(?:\]| [-–]) ([^:\n]{{1,60}}: )?", re.M)
_DIRECTION_MARKS = dict.fromkeys([0x200E, 0x200F, 0x061C, 0xFEFF, *range(0x202A, 0x202F)])


class ChatLog(Unreadable):
    pass


def is_note_to_people(source: Source) -> bool:
    return bool(_NOTE_TO_PEOPLE.fullmatch(source.stem))


def is_chat_log(head: bytes) -> bool:
    """It starts with a date and a time, and most lines that do so go on to name a sender."""
    text = head.decode(errors="replace").translate(_DIRECTION_MARKS)
    senders = _MESSAGE.findall(text) if _MESSAGE.match(text) else []
    is_from_line = text.startswith("[LINE] ")  # That app writes each date on a line of its own.
    return is_from_line or (any(senders) and 3 * sum(map(bool, senders)) >= len(senders))


def is_companion(source: Source, error: Unreadable | None) -> bool:
    """Whether it would be, beside pictures. `error` is None for a file that can be a list."""
    is_sidecar = error and PurePosixPath(source.name).suffix.lower() in _SUFFIXES
    return bool(is_sidecar) or isinstance(error, ChatLog) or is_note_to_people(source)


def companions_of(
    pictures: Sequence[Source],
    lists: Sequence[Source],
    refused: Sequence[tuple[Source, Unreadable]],
) -> dict[Source, None]:
    """In order. A format that is not read is one too, if a picture of its name came in another."""
    stems = {picture.stem.casefold() for picture in pictures}
    return dict.fromkeys(
        source
        for source, error in (*((each, None) for each in lists), *refused)
        if (pictures and is_companion(source, error))
        or (isinstance(error, UnreadFormat) and source.stem.casefold() in stems)
    )


def passed_over_note(names: Sequence[str]) -> Check:
    message = trn(
        "{count} file or page adds no new picture, so it is passed over: {files}.",
        "{count} files or pages add no new picture, so they are passed over: {files}.",
        len(names),
        files=listed(names, most=12),
    )
    return Check("passed_over", "pass", message, files=tuple(names), count=len(names))
