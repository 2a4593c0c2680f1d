"""The ZIP of XML parts that an XLSX, ODS or DOCX file is."""

import io
import zipfile
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from generator.i18n import tr
from generator.inputs.file_kinds import is_bounded
from generator.inputs.tables.table import most_cells, too_many_cells
from generator.options.errors import Unreadable
from generator.options.limits import Limits

_UNPACKED_RATIO = 10
_ELEMENTS_PER_CELL = 4


def open_package(data: bytes, limits: Limits) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return xml_parts(archive, limits)


def xml_parts(archive: zipfile.ZipFile, limits: Limits) -> dict[str, bytes]:
    """By name. Refuses what would be slow to open."""
    most = limits.max_list_bytes * _UNPACKED_RATIO
    wanted = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
    if sum(part.file_size for part in wanted) > most:
        raise Unreadable(
            tr(
                "{name} unpacks to more than {megabytes} MB. Copy the rows you need to a new file.",
                megabytes=most / 1e6,
            )
        )
    if not all(map(is_bounded, wanted)):
        raise zipfile.BadZipFile("an office program does not pack its files this way")
    parts = {}
    for part in wanted:
        with archive.open(part) as stream:
            parts[part.filename] = stream.read(part.file_size)
    return parts


def check_elements(xml: bytes, limits: Limits) -> None:
    """A parsed element takes far more memory than its few bytes."""
    if xml.count(b"<") - xml.count(b"</") > most_cells(limits) * _ELEMENTS_PER_CELL:
        raise too_many_cells(limits)


def parse_part(xml: bytes, limits: Limits) -> Element:
    """With the namespaces dropped, as they differ between versions of a format."""
    check_elements(xml, limits)
    root: Element = fromstring(xml)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.keys():
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
    return root
