"""Open an office document as its pictures, and a table of the words beside them."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import field, replace
from pathlib import PurePosixPath
from typing import Literal

from generator.basics.frozen import frozen
from generator.i18n import language, listed, quoted, tr, trc, trn
from generator.inputs.documents.media import Media
from generator.inputs.documents.pairing import Item, Line, cells_of, lines_of_grid
from generator.inputs.file_kinds import is_bounded, raster_format
from generator.inputs.sources import Inside, Source, remembered
from generator.inputs.svg.parse import is_svg
from generator.inputs.tables.office.package import xml_parts
from generator.inputs.tables.questions import excerpt
from generator.inputs.tables.read_table import damage_named, read_office_file
from generator.inputs.tables.table import Table, collect_rows
from generator.options.errors import Unreadable
from generator.options.limits import Limits

HeaderOption = Literal["auto", "yes", "no"]
_MAIN_PARTS = {
    "ppt/presentation.xml": "pptx", "word/document.xml": "docx", "xl/workbook.xml": "xlsx",
    "content.xml": "ods",
}  # fmt: skip
_FOLDERS_OF_PICTURES = "media/", "Pictures/", "drawings/", "richData/"
_FEW_HEADINGS = 4
_HEAD_BYTES = 4096
_LONGEST_NAME = 60


@frozen(kw_only=True)
class EmbeddedPicture(Inside):
    media: Media
    row: int  # of its document's table, or 0 if no word is beside it
    word: str
    max_pixels: int = field(repr=False)

    @property
    def own_stem(self) -> str:
        return self.word

    def read(self, most: int = -1) -> bytes:
        extension = PurePosixPath(self.document.name).suffix[1:].upper()
        with damage_named(extension), _archive(self.document) as archive:
            with archive.open(self.media.part) as stream:
                data = stream.read(archive.getinfo(self.media.part).file_size)
            is_raster = raster_format(data[:256])
            return self.media.as_shown(data, self.max_pixels) if is_raster else data


@frozen
class Document:
    table: Table
    header: HeaderOption  # as far as its pictures tell
    pictures: tuple[EmbeddedPicture, ...]
    faults: tuple[str, ...]  # sentences on what is left out


def open_document(source: Source, limits: Limits) -> Document | None:
    """None for a list that has no pictures, which `read_table` reads. Raises `Unreadable`."""
    if source.read(4) != b"PK\x03\x04":
        return None
    return _open(source, language(), limits)


@contextmanager
def _archive(source: Source) -> Iterator[zipfile.ZipFile]:
    with source.open() as file, zipfile.ZipFile(file) as archive:
        yield archive


@remembered(8)  # The studio asks for each of its pictures in turn.
def _open(source: Source, _language: str, limits: Limits) -> Document | None:
    try:
        with _archive(source) as archive:
            names = archive.namelist()
            is_opendocument = "mimetype" in names and is_bounded(archive.getinfo("mimetype"))
            media_type = archive.open("mimetype").read(100) if is_opendocument else b""
    except Exception:  # Reading it as a list will name the damage.
        return None
    kind = next((kind for part, kind in _MAIN_PARTS.items() if part in names), None)
    has_pictures = any(folder in name for name in names for folder in _FOLDERS_OF_PICTURES)
    is_other = kind == "ods" and b"opendocument.spreadsheet" not in media_type
    if not kind or is_other or not (has_pictures or kind == "pptx"):
        return None
    with damage_named(kind.upper()), _archive(source) as archive:
        items, table = _items(kind, xml_parts(archive, limits), names, limits)
        pictures = [item.picture for item in items if item.picture]
        if len(pictures) > limits.max_files:
            raise Unreadable(
                trn(
                    "{name} holds more than {count} picture. Keep only those you need.",
                    "{name} holds more than {count} pictures. Keep only those you need.",
                    limits.max_files,
                )
            )
        lines = lines_of_grid(items)
        if not (kind == "pptx" or any(line.picture for line in lines)):
            return None
        readable = {each.part for each in pictures if _is_readable(archive, each.part, limits)}
    return _document(source, table, lines, readable, limits)


def _items(
    kind: str, parts: dict[str, bytes], names: list[str], limits: Limits
) -> tuple[list[Item], Table]:
    """All that it shows, as a grid. The table only says how it was read."""
    if kind == "pptx":
        from generator.inputs.documents.slides import items_in_pptx  # slow to import

        return items_in_pptx(parts, names, limits), Table((), trc("format", "PowerPoint slides"))
    if kind == "docx":
        from generator.inputs.documents.word import items_in_docx

        return items_in_docx(parts, limits), Table((), trc("format", "a Word document"))
    from generator.inputs.documents.workbooks import pictures_in_ods, pictures_in_xlsx

    bare = io.BytesIO()
    with zipfile.ZipFile(bare, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    table = read_office_file(kind, bare.getvalue(), limits)
    pictures = (pictures_in_ods if kind == "ods" else pictures_in_xlsx)(parts, table.sheet, limits)
    # To programs that cannot show it, a picture in a cell is an error or a formula.
    held = {(picture.left, picture.top) for picture in pictures}
    texts = (
        item
        for row in table.rows
        for item in cells_of(row)
        if not ((item.left, item.top) in held and item.text.startswith(("#", "=")))
    )
    return [*texts, *pictures], table


def _is_readable(archive: zipfile.ZipFile, part: str, limits: Limits) -> bool:
    try:
        entry = archive.getinfo(part)
    except KeyError:
        return False
    if not is_bounded(entry) or entry.file_size > limits.max_file_bytes:
        return False
    with archive.open(entry) as stream:
        head = stream.read(_HEAD_BYTES)
    return bool(raster_format(head)) or is_svg(head)


def _document(
    source: Source, table: Table, lines: list[Line], readable: set[str], limits: Limits
) -> Document:
    lines, headings, header = _without_headings(lines)
    pictures: list[EmbeddedPicture] = []
    lost = []
    for line in lines:
        # A row may begin with its number.
        word = next((cell for cell in line.row.cells if cell.strip("0123456789.) ")), "")
        word = " ".join((word or "".join(line.row.cells[-1:])).split())[:_LONGEST_NAME]
        if line.picture and line.picture.part in readable:
            pictures.append(
                EmbeddedPicture.of(
                    source,
                    len(pictures) + 1,
                    media=line.picture,
                    row=line.row.number if word else 0,
                    word=word,
                    max_pixels=limits.max_pixels,
                )
            )
        elif line.picture:
            lost.append(word)
    notes, faults = list(table.notes), [_lost_pictures(lost)] if lost else []
    if headings:  # If they are many, some may have been meant as words.
        said = faults if len(headings) > max(_FEW_HEADINGS, len(pictures) / 2) else notes
        said.append(tr("Skipped as headings: {rows}.", rows=listed(headings, most=12)))
    rows = collect_rows((line.row for line in lines), limits)
    return Document(
        replace(table, rows=rows, notes=tuple(notes)), header, tuple(pictures), tuple(faults)
    )


def _without_headings(lines: list[Line]) -> tuple[list[Line], list[str], HeaderOption]:
    """Among pictures, a line without one is a heading unless it looks like their words."""
    first = next((place for place, line in enumerate(lines) if line.picture), None)
    if first is None:
        return lines, [], "auto"
    columns = {column for line in lines if line.picture for column in _filled(line)}
    is_mostly_pictures = 2 * sum(bool(line.picture) for line in lines) > len(lines)
    last = max(place for place, line in enumerate(lines) if line.picture)
    are_all_bold = all(line.row.emphasized for line in lines if line.picture and line.row.cells)
    header: HeaderOption = "no"
    kept, headings = [], []
    for place, line in enumerate(lines):
        stands_out = line.row.emphasized and not (are_all_bold and first < place < last)
        is_word = not stands_out and (
            _filled(line) <= columns if columns else not is_mostly_pictures
        )
        if place == first - 1 and len(columns) > 1 and _filled(line) >= columns:
            kept.append(line)
            header = "auto" if is_word else "yes"
        elif line.picture or (is_word and (place >= first - 1 or not is_mostly_pictures)):
            kept.append(line)
            header = "auto" if place < first else header
        elif line.row.cells:
            headings.append(excerpt(*line.row.cells))
    return kept, headings, header


def _filled(line: Line) -> set[int]:
    return {column for column, cell in enumerate(line.row.cells) if cell}


def _lost_pictures(words: list[str]) -> str:
    return trn(
        "{count} picture is only linked, too large, or in a format such as EMF ({words}). Insert "
        "it as PNG or JPEG.",
        "{count} pictures are only linked, too large, or in a format such as EMF ({words}). Insert "
        "them as PNG or JPEG.",
        len(words),
        words=listed((quoted(word or "…") for word in words), most=12),
    )
