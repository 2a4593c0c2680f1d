"""The words of a document with pictures: captions where one is beside them, and else entries."""

import re
from collections.abc import Callable
from dataclasses import replace

from generator.i18n import sentences, tr, trn
from generator.inputs.documents.open_document import Document, HeaderOption
from generator.inputs.file_kinds import COMPOUND_FILE
from generator.inputs.tables.table import Table
from generator.inputs.words.columns import ambiguous_captions
from generator.inputs.words.entries import WordList

_PICTURE_PART = re.compile(rb"(?:xl/media|word/media|Pictures)/\w")
_PICTURE_START = re.compile(rb"\x89PNG\r\n|\xff\xd8\xff[\xe0\xe1]..(?:JFIF|Exif)", re.DOTALL)


def words_of(
    document: Document, read: Callable[[Table, HeaderOption], WordList], are_columns_set: bool
) -> WordList:
    """`read` reads a table as any other list. The captions are by each picture's name."""
    table, pictures = document.table, document.pictures
    count = trn("{count} picture", "{count} pictures", len(pictures))
    if pictures and not table.rows:
        how = tr("{name} was read as {format}: {counts}.", format=table.read_as, counts=count)
        return WordList((), {}, sentences(how, *table.notes), document.faults, (), None)
    found = read(table, document.header)
    name_at = {picture.row: picture.name for picture in pictures if picture.row}
    beside = [entry for entry in found.entries if entry.row in name_at]
    if 2 * sum(len(entry.faces) > 1 for entry in beside) > len(beside) and not are_columns_set:
        raise ambiguous_captions(list(found.columns), [each.number for each in found.columns])
    captions = {name_at[entry.row]: entry.faces[0] for entry in reversed(beside)}
    taken = trn(
        "{count} word has its picture.", "{count} words have their pictures.", len(captions)
    )
    return replace(
        found,
        entries=tuple(entry for entry in found.entries if entry.row not in name_at),
        captions=captions,
        read_as=sentences(found.read_as, taken if pictures else None),
        skipped=(*document.faults, *found.skipped),
        separator=None if pictures else found.separator,
    )


def with_note_on_pictures(found: WordList, data: bytes) -> WordList:
    """For an office file that was read as a plain list."""
    if data.startswith(b"PK") and _PICTURE_PART.search(data):
        note = tr("Its pictures were taken for ornaments, and are left out.")
        return replace(found, read_as=sentences(found.read_as, note))
    if data.startswith(COMPOUND_FILE) and _PICTURE_START.search(data):
        fault = tr("The pictures of an XLS file are not read. Save it as XLSX.")
        return replace(found, skipped=(fault, *found.skipped))
    return found
