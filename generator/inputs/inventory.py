"""Sort what was brought into pictures and word lists, by content, opening ZIPs and documents."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from generator.basics.reporting import Check
from generator.i18n import tr, trn
from generator.inputs.best_form import better_forms
from generator.inputs.companions import ChatLog, companions_of, is_chat_log, is_note_to_people
from generator.inputs.documents.open_document import open_document
from generator.inputs.file_kinds import encoding_of, raster_format, refuse_known_format
from generator.inputs.pages import Page, pages_of, tiff_pages
from generator.inputs.saved_symbol import SavedSymbol
from generator.inputs.sources import Inside, Source
from generator.inputs.svg.parse import is_svg
from generator.inputs.zip_files import Member, entry_names, zip_members
from generator.options.errors import InputError, Unreadable
from generator.options.limits import Limits

_HEAD_BYTES = 16_384
# Much that is text is no list: a web page saved as "cat.jpg", or a photo's sidecar.
_LIST_SUFFIXES = {"", ".txt", ".text", ".csv", ".tsv", ".tab", ".list", ".lst", ".dat"}
_OFFICE_SUFFIXES = {
    ".xlsx",
    ".xlsm",
    ".xls",
    ".ods",
    ".docx",
    ".doc",
    ".odt",
    ".rtf",
    ".numbers",
    ".pptx",
}


@dataclass
class Inventory:
    pictures: list[Source] = field(default_factory=list)
    lists: list[Source] = field(default_factory=list)  # A document may have pictures too.
    notes: list[Check] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # the names of the pictures' companions
    better: dict[int, int] = field(default_factory=dict)  # as `better_forms` gives it


def take_inventory(sources: Sequence[Source], limits: Limits) -> Inventory:
    inventory = Inventory()
    refused: list[tuple[Source, Unreadable]] = []
    waiting = list(reversed(sources))
    seen = 0
    while waiting:
        source = waiting.pop()
        try:
            kind = kind_of(source, limits)
            if kind == "zip":
                inside = zip_members(source, limits)
                waiting += (replace(each, workspace=source.workspace) for each in inside[::-1])
                continue
            inside = pictures_inside(source, kind, limits)
            waiting += reversed(inside)
            if kind == "list":
                inventory.lists.append(source)
            elif not inside:
                inventory.pictures.append(source)
            if inside:
                continue
        except Unreadable as error:
            refused.append((source, error))
        if (seen := seen + 1) > limits.max_files:
            message = trn(
                "There is more than {count} file. Bring only those you need.",
                "There are more than {count} files. Bring only those you need.",
                limits.max_files,
            )
            raise InputError.about("files", message)
    companions = companions_of(inventory.pictures, inventory.lists, refused)
    inventory.lists = [each for each in inventory.lists if each not in companions]
    inventory.notes = [left_out(each, error) for each, error in refused if each not in companions]
    inventory.passed_over = [each.name for each in companions]
    files = {n: each for n, each in enumerate(inventory.pictures) if _is_a_file(each)}
    inventory.better = better_forms(files, inventory.passed_over, limits)
    return inventory


def _is_a_file(picture: Source) -> bool:
    """Only a file's name can tell that it is a form of another."""
    is_only_page = isinstance(picture, Page) and bool(picture.own_stem)
    return is_only_page or not isinstance(picture, Inside | SavedSymbol)


def pictures_inside(source: Source, kind: str, limits: Limits) -> list[Source]:
    """The pages of a scan, or the pictures of an office document."""
    if kind == "list":
        document = open_document(source, limits)
        return list(document.pictures) if document else []
    if kind == "picture" and not isinstance(source, Inside | SavedSymbol):
        is_tiff = raster_format(source.read(16)) == "TIFF"
        return pages_of(source, limits) if is_tiff and tiff_pages(source, limits)[1:] else []
    return pages_of(source, limits) if kind == "pdf" else []


def kind_of(source: Source, limits: Limits) -> str:
    """ "picture", "list", "pdf" or "zip"."""
    if isinstance(source, SavedSymbol | Inside):
        return "picture"
    head = source.read(_HEAD_BYTES)
    suffix = PurePosixPath(source.name).suffix.lower()
    is_member = isinstance(source, Member)
    if not head:
        raise Unreadable(tr("{name} is empty. Copy or export it again."))
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")) and suffix not in _OFFICE_SUFFIXES:
        names = entry_names(source) if source.size <= limits.max_file_bytes or not is_member else []
        refuse_known_format(head, suffix, names)
        if "onematch.json" in names and not is_member:
            raise Unreadable(tr("{name} is a saved deck. To build it again, bring it by itself."))
        if not {"[Content_Types].xml", "META-INF/manifest.xml"}.isdisjoint(names):
            return "list"
        if is_member:
            raise Unreadable(tr("{name} is a ZIP inside a ZIP. Bring it by itself."))
        return "zip"
    refuse_known_format(head, suffix)
    if source.size > limits.max_file_bytes:
        raise Unreadable(
            tr(
                "{name} is larger than {megabytes} MB. Save a smaller copy.",
                megabytes=limits.max_file_bytes / 1e6,
            )
        )
    if raster_format(head) or is_svg(head):
        return "picture"
    if source.in_folder and is_note_to_people(source):
        raise Unreadable(tr("{name} looks like a note, not a word list, so it is left out."))
    if head.startswith(b"%PDF-"):
        return "pdf"
    if is_chat_log(head):
        raise ChatLog(
            tr("{name} is the log of a chat. Export the chat with its media, or bring a word list.")
        )
    if suffix in _OFFICE_SUFFIXES or (suffix in _LIST_SUFFIXES and encoding_of(head)):
        return "list"
    raise Unreadable(
        tr(
            "{name} is not a picture or a word list. Pictures can be JPEG, PNG, HEIC, AVIF, WebP, "
            "GIF, TIFF, BMP, SVG or PDF; lists can be TXT, CSV, TSV, XLSX, XLS, ODS, DOCX or "
            "PPTX."
        )
    )


def left_out(source: Source, error: Unreadable, code: str = "unreadable") -> Check:
    return Check(code, "warn", error.about(source.name), files=(source.name,))
