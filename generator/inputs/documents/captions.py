"""The words of a document with pictures: captions where one is beside them, and else entries."""

from collections.abc import Callable
from dataclasses import replace

from generator.i18n import sentences, tr, trn
from generator.inputs.documents.open_document import Document, HeaderOption
from generator.inputs.tables.table import Table
from generator.inputs.words.columns import ambiguous_captions
from generator.inputs.words.entries import WordList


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
