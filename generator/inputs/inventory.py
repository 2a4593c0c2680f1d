"""Sort what was brought into pictures and word lists, by content, opening ZIPs and PDFs."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from generator.art.face import Face, Raster, Symbol
from generator.art.inks.face_pixels import decoded
from generator.art.raster import as_jpeg, as_png, on_white
from generator.basics.pdfium import PdfError, draw_pages, page_sizes
from generator.basics.reporting import Check
from generator.i18n import to_translate, tr, trn
from generator.inputs.file_kinds import encoding_of, raster_format
from generator.inputs.pictures.read_picture import Picture
from generator.inputs.pictures.sticker import is_sticker
from generator.inputs.sources import Source
from generator.inputs.svg.parse import is_svg
from generator.inputs.zip_files import Member, entry_names, zip_members
from generator.options.errors import InputError, Unreadable
from generator.options.limits import Limits
from generator.options.symbol_options import Crop

_HEAD_BYTES = 16_384
# Much that is text is no list: a web page saved as "cat.jpg", or a photo's sidecar.
_LIST_SUFFIXES = {"", ".txt", ".text", ".csv", ".tsv", ".tab", ".list", ".lst", ".dat"}
_OFFICE_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods", ".docx", ".doc", ".odt", ".rtf", ".numbers"}
_NOTES_TO_PEOPLE = ("readme", "license", "licence", "credits", "copying", "attribution")
_PAGE_LONGER_SIDE_PX = 2400
_PAGE_QUALITY = 95
_DAMAGED_PDF = to_translate(
    "{name} is a PDF that is damaged or needs a password. Export it again, without one."
)


@dataclass(frozen=True)
class SavedSymbol(Source):
    """A symbol from a saved deck, which stands among the pictures but needs no reading."""

    symbol: Symbol = field(kw_only=True)
    # Its deck had names under the pictures already, so if it has none, it is to have none.
    keeps_faces: bool = field(default=False, kw_only=True)

    @property
    def stem(self) -> str:
        return self.name

    @property
    def size(self) -> int:
        return 0

    def read(self, most: int = -1) -> bytes:
        """Its first face as a picture file, for cropping it afresh."""
        art = self.symbol.faces[0].art
        if not isinstance(art, Raster):
            return art.document.encode()
        # Around a cut-out lies only a blur of its own colours.
        return as_png(decoded(art)) if art.clip and not is_sticker(art) else art.data


@dataclass(frozen=True)
class PdfPage(Source):
    """One page of a PDF, as a picture."""

    document: Source = field(kw_only=True)
    number: int = field(kw_only=True)
    scale: float = field(kw_only=True)
    is_only: bool = field(kw_only=True)

    @property
    def stem(self) -> str:
        return self.document.stem if self.is_only else f"{self.document.stem} {self.number}"

    def read(self, most: int = -1) -> bytes:
        try:
            [pixels] = draw_pages(self.document.read(), self.scale, False, only=self.number - 1)
        except PdfError as error:
            raise Unreadable(_DAMAGED_PDF) from error
        return as_jpeg(on_white(pixels), quality=_PAGE_QUALITY).data


@dataclass
class Inventory:
    pictures: list[Source] = field(default_factory=list)
    lists: list[Source] = field(default_factory=list)
    notes: list[Check] = field(default_factory=list)


def take_inventory(sources: Sequence[Source], limits: Limits) -> Inventory:
    inventory = Inventory()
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
            if kind == "pdf":
                waiting += reversed(pages_of(source, limits))
                continue
            (inventory.pictures if kind == "picture" else inventory.lists).append(source)
        except Unreadable as error:
            inventory.notes.append(left_out(source, error))
        if (seen := seen + 1) > limits.max_files:
            message = trn(
                "There is more than {count} file. Bring only those you need.",
                "There are more than {count} files. Bring only those you need.",
                limits.max_files,
            )
            raise InputError.about("files", message)
    return inventory


def kind_of(source: Source, limits: Limits) -> str:
    """ "picture", "list", "pdf" or "zip"."""
    if isinstance(source, SavedSymbol | PdfPage):
        return "picture"
    head = source.read(_HEAD_BYTES)
    suffix = PurePosixPath(source.name).suffix.lower()
    if not head:
        raise Unreadable(tr("{name} is empty. Copy or export it again."))
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")) and suffix not in _OFFICE_SUFFIXES:
        if isinstance(source, Member):
            raise Unreadable(tr("{name} is a ZIP inside a ZIP. Bring it by itself."))
        names = entry_names(source)
        if "onematch.json" in names:
            raise Unreadable(tr("{name} is a saved deck. To build it again, bring it by itself."))
        return "list" if "[Content_Types].xml" in names else "zip"
    if source.size > limits.max_file_bytes:
        raise Unreadable(
            tr(
                "{name} is larger than {megabytes} MB. Save a smaller copy.",
                megabytes=limits.max_file_bytes / 1e6,
            )
        )
    if raster_format(head) or is_svg(head):
        return "picture"
    if head.startswith(b"%PDF-"):
        return "pdf"
    if source.in_folder and source.stem.lower() in _NOTES_TO_PEOPLE:
        raise Unreadable(tr("{name} looks like a note, not a word list, so it is left out."))
    if suffix in _OFFICE_SUFFIXES or (suffix in _LIST_SUFFIXES and encoding_of(head)):
        return "list"
    raise Unreadable(
        tr(
            "{name} is not a picture or a word list. Pictures can be JPEG, PNG, HEIC, AVIF, WebP, "
            "GIF, TIFF, BMP, SVG or PDF; lists can be TXT, CSV, TSV, XLSX, XLS, ODS or DOCX."
        )
    )


def pages_of(document: Source, limits: Limits) -> list[Source]:
    try:
        sizes = page_sizes(document.read(), limits.max_files + 1)
    except PdfError as error:
        raise Unreadable(_DAMAGED_PDF) from error
    if len(sizes) > limits.max_files:
        raise Unreadable(
            trn(
                "{name} has more than {count} page. Export only those you need.",
                "{name} has more than {count} pages. Export only those you need.",
                limits.max_files,
            )
        )
    return [
        PdfPage(
            document.path,
            f"{document.name}/{number}",
            document.key and f"{document.key}/{number}",
            workspace=document.workspace,
            document=document,
            number=number,
            scale=_PAGE_LONGER_SIDE_PX / max(*size, 1),
            is_only=len(sizes) == 1,
        )
        for number, size in enumerate(sizes, 1)
    ]


def as_picture(face: Face) -> Picture:
    """It has no likeness: look-alikes were reported when the deck was first made."""
    return Picture(face, None, "auto", Crop())


def left_out(source: Source, error: Unreadable, code: str = "unreadable") -> Check:
    return Check(code, "warn", error.about(source.name), files=(source.name,))
