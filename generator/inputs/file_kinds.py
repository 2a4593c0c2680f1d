"""Tell from a file's bytes what kind of document, picture or text it is."""

import io
import re
import zipfile
from collections.abc import Collection, Sequence
from typing import Literal

from generator.i18n import sentences, to_translate, tr
from generator.options.errors import Unreadable

_Kind = Literal["xlsx", "xls", "ods", "docx", "text"]
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_XLS_STREAMS = [f"{name}\0".encode("utf-16-le") for name in ("Workbook", "Book")]
_SIGNATURES = {
    COMPOUND_FILE: to_translate("{name} is an old Word file, or a document with a password."),
    b"%PDF-": to_translate("{name} is a PDF."),
    b"{\\rtf": to_translate("{name} is an RTF document."),
}
_READABLE_PARTS: dict[str, _Kind] = {"xl/workbook.xml": "xlsx", "word/document.xml": "docx"}
_OTHER_PARTS = {
    "ppt/presentation.xml": to_translate("{name} is a PowerPoint presentation."),
    "xl/workbook.bin": to_translate("{name} is a binary Excel workbook (XLSB)."),
    "META-INF/manifest.xml": to_translate(
        "{name} is an OpenDocument file other than a spreadsheet."
    ),
    "Index/Document.iwa": to_translate("{name} is a Numbers or Pages document."),
}
_MARKUP = re.compile(rb"(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|svg|table)\b", re.IGNORECASE)
_RASTER_SIGNATURES = {
    b"\xff\xd8\xff": "JPEG",
    b"\x89PNG": "PNG",
    b"GIF87a": "GIF",
    b"GIF89a": "GIF",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
    b"II+\0": "TIFF",
    b"MM\0+": "TIFF",
}
_UNREAD_PICTURES = {
    b"\xff\x0a": "JPEG XL",
    b"\0\0\0\x0cJXL ": "JPEG XL",
    b"\0\0\0\x0cjP  ": "JPEG 2000",
    b"8BPS\0": "Photoshop",
    b"gimp xcf ": "GIMP",
    b"%!PS-Adobe": "EPS",
    b"\xc5\xd0\xd3\xc6": "EPS",
    b"\xd7\xcd\xc6\x9a": "WMF",
    b"\0\0\1\0": "ICO",
}
_RAW_SUFFIX = re.compile(r"\.(dng|cr[23w]|nef|nrw|arw|sr2|raf|orf|rw2|pef|srw|3fr|iiq)")
# Tag 50706, of four bytes that start with 1, in either byte order.
_DNG_VERSION_TAG = re.compile(rb"\x12\xc6\x01\0\x04\0\0\0\x01|\xc6\x12\0\x01\0\0\0\x04\x01")
_HEIF_BRANDS = b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"


class UnreadFormat(Unreadable):
    """Of a picture."""


def kind_of_document(data: bytes) -> _Kind:
    """Refuses, by name, what may hold a table that we cannot get at."""
    if data.startswith(COMPOUND_FILE) and any(stream in data for stream in _XLS_STREAMS):
        return "xls"
    parts, media_type = _look_inside(data)
    if media_type.startswith(b"application/vnd.oasis.opendocument.spreadsheet"):
        return "ods"
    for part, kind in _READABLE_PARTS.items():
        if part in parts:
            return kind
    others = [fault for signature, fault in _SIGNATURES.items() if data.startswith(signature)]
    others += [fault for part, fault in _OTHER_PARTS.items() if part in parts]
    if others or _MARKUP.match(data):
        raise wrong_kind(others[0] if others else tr("{name} is a web page or XML file."))
    return "text"


def raster_format(head: bytes) -> str | None:
    """Pillow's name for the format."""
    if head[4:8] == b"ftyp":
        brands = head[8 : int.from_bytes(head[:4])]
        if b"avif" in brands or b"avis" in brands:
            return "AVIF"
        return "HEIF" if any(brand in brands for brand in _HEIF_BRANDS) else None
    if head.startswith(b"RIFF") and head[8:12] == b"WEBP":
        return "WEBP"
    if head.startswith(b"BM") and head[15:18] == b"\0\0\0":  # not a list that starts with "BMW"
        return "BMP"
    return next(
        (name for start, name in _RASTER_SIGNATURES.items() if head.startswith(start)), None
    )


def refuse_known_format(head: bytes, suffix: str, parts: Collection[str] = ()) -> None:
    """Name what we do not read, with the way out. `parts` are the names in it, if it is a ZIP."""
    if any(part.startswith("collection.anki2") for part in parts):
        raise Unreadable(
            tr(
                "{name} is an Anki package. In Anki, choose Export and “Notes in Plain Text”, and "
                "bring that file."
            )
        )
    is_old_slides = suffix in (".ppt", ".pps") and head.startswith(COMPOUND_FILE)
    if is_old_slides or (parts and suffix in (".odp", ".key")):
        raise Unreadable(
            tr("{name} is a presentation in another format than PPTX. Save it as that.")
        )
    if suffix == ".odt" and head.startswith(b"PK"):
        raise Unreadable(tr("{name} is an OpenDocument text, which is not read. Save it as DOCX."))
    if picture_format := _unread_picture_format(head, suffix):
        raise UnreadFormat(
            tr(
                "{name} is a picture in the {format} format, which is not read. Export it as JPEG "
                "or PNG.",
                format=picture_format,
            )
        )


def _unread_picture_format(head: bytes, suffix: str) -> str | None:
    kind = raster_format(head)
    # A raw photo is mostly a TIFF, whose first picture is only a thumbnail.
    if kind == "TIFF" and _DNG_VERSION_TAG.search(head):
        return "DNG"
    if _RAW_SUFFIX.fullmatch(suffix) and kind in ("TIFF", None):
        return "DNG" if suffix == ".dng" else f"{suffix[1:].upper()} (RAW)"
    return next((name for start, name in _UNREAD_PICTURES.items() if head.startswith(start)), None)


def wrong_kind(fault: str) -> Unreadable:
    return Unreadable(sentences(fault, tr("Save it as CSV or XLSX, or paste its text.")))


def is_bounded(part: zipfile.ZipInfo) -> bool:
    """Python bounds the output of these two methods only."""
    return part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def _look_inside(data: bytes) -> tuple[set[str], bytes]:
    """The names in a ZIP, and the media type that it claims."""
    if not data.startswith(b"PK\x03\x04"):
        return set(), b""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = set(archive.namelist())
            if "mimetype" not in parts or not is_bounded(archive.getinfo("mimetype")):
                return parts, b""
            with archive.open("mimetype") as stream:
                return parts, stream.read(100)
    except Exception:  # zipfile passes on whatever its decompressors raise
        return set(), b""


def encoding_of(data: bytes, among: Sequence[str] | None = None) -> str | None:
    """None for what is not text."""
    from chardet import EncodingEra, detect

    return detect(
        data,
        encoding_era=EncodingEra.ALL & ~EncodingEra.MAINFRAME,
        include_encodings=among,
        exclude_encodings=("hz", "utf-7", "koi8-t"),  # Commoner ones can pass for these.
        no_match_encoding=among[0] if among else "cp1252",
        max_bytes=len(data) + 1,
        prefer_superset=False,
    )["encoding"]
