"""The pictures in and over a worksheet's cells.

openpyxl knows no pictures in cells, and drops the crop of the others. So the XML is read here.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from xml.etree.ElementTree import Element

from generator.basics.frozen import frozen
from generator.inputs.documents.media import Media, media_in, targets_of
from generator.inputs.documents.pairing import Item
from generator.inputs.tables.office.package import parse_part
from generator.options.limits import Limits

_Parts = Mapping[str, bytes]
_EMU_PER_PT = 12_700
_PT_PER_CHARACTER = 5.25  # of a column's width
_POINTS = {"pt": 1, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75}
_LAST_INDEX = 1 << 20
_MOST_COVERED = 40


@frozen
class _Axis:
    """The rows or the columns of a sheet, from 0, in points."""

    runs: list[tuple[int, float]]  # how many in a row have this size

    @classmethod
    def of(cls, spans: list[tuple[int, int, float]], usual: float) -> "_Axis":
        """From the first and last index and the size of each span that is not as usual."""
        runs, at = [], 0
        for first, last, size in sorted(spans):
            runs += [(max(first - at, 0), usual), (last - first + 1, size)]
            at = last + 1
        return cls([*runs, (_LAST_INDEX, usual)])

    def start_of(self, index: int) -> float:
        start = 0.0
        for count, size in self.runs:
            start += min(count, index) * size
            if (index := index - count) <= 0:
                break
        return start

    def at(self, position: float) -> float:
        """The index there, with a fraction."""
        index = 0
        for count, size in self.runs:
            if position < count * size:
                return index + max(position, 0) / size if size else index
            position, index = position - count * size, index + count
        return index

    def covered(self, start: float, length: float) -> tuple[int, int]:
        """The first and how many. A picture that was dragged into place juts into a neighbour."""
        begins, ends = self.at(start), self.at(start + length)
        first = min(round(begins), int(self.at(start + length / 2)))
        return first, min(max(round(ends) - first, 1), _MOST_COVERED)


def _over_cells(picture: Media, axes: tuple[_Axis, _Axis], box: list[float]) -> Item:
    (column, _), (row, rows) = (axes[n].covered(box[n], box[n + 2]) for n in (0, 1))
    return Item(column, row + 1, picture=picture, rows_covered=rows)


def pictures_in_xlsx(parts: _Parts, title: str, limits: Limits) -> list[Item]:
    """Of the sheet with this title, or else of the first that has any."""
    targets = targets_of("xl/workbook.xml", parts, limits)
    for sheet in parse_part(parts["xl/workbook.xml"], limits).iter("sheet"):
        if sheet.get("name") == title or not (title or sheet.get("state", "visible") != "visible"):
            part = targets[sheet.get("id", "")]
            cells = parse_part(parts.get(part, b"<none/>"), limits)
            found = [*_in_cells(cells, parts, limits), *_floating(cells, part, parts, limits)]
            if found:
                return found
    return []


def _in_cells(sheet: Element, parts: _Parts, limits: Limits) -> Iterator[Item]:
    from openpyxl.utils.cell import coordinate_to_tuple

    rich, named = _rich_pictures(parts, limits), _named_pictures(parts, limits)
    for cell in sheet.iter("c"):
        formula = cell.findtext("f", "")
        picture = rich.get(cell.get("vm", ""))
        if name := re.search(r'DISPIMG\("([^"]*)', formula):
            picture = named.get(name[1])
        elif not picture and re.match(r"(_xlfn\.)?IMAGE\(", formula):
            picture = Media("")
        if picture and (address := cell.get("r")):
            row, column = coordinate_to_tuple(address)
            yield Item(column - 1, row, picture=picture, is_in_cell=True)


def _rich_pictures(parts: _Parts, limits: Limits) -> dict[str, Media]:
    """Excel's "Place in Cell". A cell's `vm` leads through four lists to its picture."""
    names = {name.lower(): name for name in parts}

    def parsed(name: str) -> Element:
        return parse_part(parts.get(names.get(name, ""), b"<none/>"), limits)

    metadata = parsed("xl/metadata.xml")
    blocks = metadata.findall("futureMetadata[@name='XLRICHVALUE']/bk")
    values = parsed("xl/richdata/rdrichvalue.xml").findall("rv")
    structures = parsed("xl/richdata/rdrichvaluestructure.xml").findall("s")
    relations = parsed("xl/richdata/richvaluerel.xml").findall("rel")
    targets = targets_of(names.get("xl/richdata/richvaluerel.xml", ""), parts, limits)
    found = {}
    for number, record in enumerate(metadata.iterfind("valueMetadata/bk/rc"), 1):
        for pointer in blocks[int(record.get("v", 0))].iter("rvb") if blocks else ():
            value = values[int(pointer.get("i", 0))]
            for key, field in zip(
                structures[int(value.get("s", 0))], value.iter("v"), strict=False
            ):
                if key.get("n") == "_rvRel:LocalImageIdentifier":
                    relation = relations[int(field.text or 0)]
                    found[str(number)] = Media(targets.get(relation.get("id", ""), ""))
    return found


def _named_pictures(parts: _Parts, limits: Limits) -> dict[str, Media | None]:
    """WPS Office's pictures in cells."""
    targets = targets_of("xl/cellimages.xml", parts, limits)
    listing = parse_part(parts.get("xl/cellimages.xml", b"<none/>"), limits)
    return {
        name.get("name", ""): media_in(picture, targets)
        for picture in listing.iter("pic")
        for name in picture.iter("cNvPr")
    }


def _floating(sheet: Element, part: str, parts: _Parts, limits: Limits) -> Iterator[Item]:
    axes = _xlsx_axes(sheet)

    def corner(marker: Element) -> list[float]:
        return [
            axis.start_of(int(marker.findtext(name, "0")))
            + int(marker.findtext(f"{name}Off", "0")) / _EMU_PER_PT
            for axis, name in zip(axes, ("col", "row"), strict=True)
        ]

    def points(anchor: Element, tag: str, *names: str) -> list[float]:
        found = anchor.find(tag)
        return [0 if found is None else int(found.get(name, 0)) / _EMU_PER_PT for name in names]

    for reference in sheet.iterfind("drawing"):
        drawing = targets_of(part, parts, limits).get(reference.get("id", ""), "")
        targets = targets_of(drawing, parts, limits)
        for anchor in parse_part(parts.get(drawing, b"<none/>"), limits):
            first, last = anchor.find("from"), anchor.find("to")
            start = points(anchor, "pos", "x", "y") if first is None else corner(first)
            size = points(anchor, "ext", "cx", "cy")
            if last is not None:
                size = [end - begin for begin, end in zip(start, corner(last), strict=True)]
            for shape in (*anchor.iter("pic"), *anchor.iter("sp")):
                if picture := media_in(shape, targets):
                    yield _over_cells(picture, axes, start + size)


def _xlsx_axes(sheet: Element) -> tuple[_Axis, _Axis]:
    usual = next(sheet.iter("sheetFormatPr"), Element("none"))
    columns = [
        (int(c.attrib["min"]) - 1, int(c.attrib["max"]) - 1, float(width) * _PT_PER_CHARACTER)
        for c in sheet.iter("col")
        if (width := c.get("width"))
    ]
    rows = [
        (int(number) - 1, int(number) - 1, float(height))
        for row in sheet.iter("row")
        if (height := row.get("ht")) and (number := row.get("r"))
    ]
    return (
        _Axis.of(columns, float(usual.get("defaultColWidth") or 9.14) * _PT_PER_CHARACTER or 48),
        _Axis.of(rows, float(usual.get("defaultRowHeight") or 15) or 15),
    )


def pictures_in_ods(parts: _Parts, title: str, limits: Limits) -> list[Item]:
    """Of the sheet with this title, or else of the first that has any."""
    content = parse_part(parts["content.xml"], limits)
    styles = {
        style.get("name"): {key: value for group in style for key, value in group.items()}
        for style in content.iter("style")
    }
    for table in content.iterfind("body/spreadsheet/table"):
        if title in ("", table.get("name")) and (found := list(_frames(table, styles))):
            return found
    return []


def _frames(table: Element, styles: Mapping[str | None, Mapping[str, str]]) -> Iterator[Item]:
    def axis(kind: str, measure: str, usual: str) -> _Axis:
        return _Axis(
            [
                (
                    int(each.get(f"number-{kind}s-repeated", 1)),
                    _points(styles.get(each.get("style-name"), {}).get(measure, usual)),
                )
                for each in table.iter(f"table-{kind}")
            ]
            + [(_LAST_INDEX, _points(usual))]
        )

    axes = axis("column", "column-width", "64pt"), axis("row", "row-height", "13pt")
    holders = [(shapes, 0, 0) for shapes in table.iterfind("shapes")]
    row_index = 0
    for row in table.iter("table-row"):
        column = 0
        for cell in row:
            holders += [(cell, column, row_index)] if len(cell) else []
            column += int(cell.get("number-columns-repeated", 1))
        row_index += int(row.get("number-rows-repeated", 1))
    for holder, column, row_index in holders:
        for frame in holder.iter("frame"):
            if (image := frame.find("image")) is None:
                continue
            picture = Media(image.get("href", "").removeprefix("./"))
            clip = re.findall(
                r"-?[\d.]+[a-z]+", styles.get(frame.get("style-name"), {}).get("clip", "")
            )
            if len(clip) == 4 and any(inches := [_points(each) / 72 for each in clip]):
                picture = replace(picture, crop=(inches[3], *inches[:3]), is_crop_in_inches=True)
            box = [_points(frame.get(name, "")) for name in ("x", "y", "width", "height")]
            box[0] += axes[0].start_of(column)
            box[1] += axes[1].start_of(row_index)
            yield _over_cells(picture, axes, box)


def _points(length: str) -> float:
    return float(length[:-2]) * _POINTS[length[-2:]] if length[-2:] in _POINTS else 0
