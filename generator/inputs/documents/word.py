"""The pictures and texts of a Word document: in its tables, in its lines, or floating."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from xml.etree.ElementTree import Element

from generator.inputs.documents.media import Media, media_in, targets_of
from generator.inputs.documents.pairing import Item, in_grid, lines_of_page
from generator.inputs.tables.office import docx
from generator.inputs.tables.office.docx import within
from generator.inputs.tables.office.package import parse_part
from generator.inputs.tables.table import tidy_cell
from generator.options.limits import Limits

_Targets = Mapping[str, str]
# In EMU. Only Word knows where a paragraph falls, so these are those of its default page.
_LINE, _MARGIN, _PAGE = 285_000, 914_400, 20_000_000
_VML_WHOLE = 65_536


def items_in_docx(parts: Mapping[str, bytes], limits: Limits) -> list[Item]:
    """As a grid, with a row for each paragraph or row of a table."""
    body = parse_part(parts["word/document.xml"], limits)
    targets = targets_of("word/document.xml", parts, limits)
    headings = docx.heading_styles(parts, limits)
    floating = list(_floating(body, targets))
    # With no text boxes to go with, a floating picture belongs to its paragraph.
    is_collage = any(item.text for item in floating) and any(item.picture for item in floating)
    items: list[Item] = []
    blocks = list(_blocks(body))
    # Around a table of pictures, paragraphs are titles and instructions.
    is_table = any(block.tag == "tr" and any(_pictures(block, targets)) for block in blocks)
    for number, block in enumerate(blocks, 1):
        if block.tag == "tr":
            found = _in_row(block, targets)
        else:
            found = _in_paragraph(block, targets, with_floating=not is_collage)
        emphasized = docx.is_emphasized(block, headings) or (is_table and block.tag == "p")
        items += (replace(item, top=number, emphasized=emphasized) for item in found)
    if is_collage:
        items += in_grid(lines_of_page(floating), len(blocks) + 1)
    return items


def _blocks(element: Element) -> Iterator[Element]:
    for block in within(element, "p", "tr"):
        if block.tag == "tr" and block.find("tc/tbl") is not None:  # It only frames other tables.
            yield from _blocks(block)
        else:
            yield block


def _pictures(element: Element, targets: _Targets) -> Iterator[Media]:
    shapes = [element] if element.tag == "pic" else within(element, "pic", "spPr", "imagedata")
    for shape in shapes:
        if shape.tag == "imagedata":  # as Word 2003 wrote them
            sides = (shape.get(f"crop{side}", "0") for side in ("left", "top", "right", "bottom"))
            crop = (float(s[:-1]) / _VML_WHOLE if s.endswith("f") else float(s) for s in sides)
            yield Media(targets.get(shape.get("id", ""), ""), tuple(crop))
        elif picture := media_in(shape, targets):
            yield picture


def _in_row(row: Element, targets: _Targets) -> Iterator[Item]:
    column = 0
    for cell in within(row, "tc"):
        if text := tidy_cell(docx.cell_text(cell)):
            yield Item(column, 0, text=text)
        yield from (
            Item(column, 0, picture=each, is_in_cell=True) for each in _pictures(cell, targets)
        )
        column += docx.span_of(cell)


def _in_paragraph(paragraph: Element, targets: _Targets, with_floating: bool) -> Iterator[Item]:
    """Pictures and tabs divide it into cells."""
    pieces: list[Media | str] = []
    runs = Element("p")

    def end_text() -> None:
        pieces.extend(filter(None, map(tidy_cell, docx.text_of(runs).split("\t"))))
        runs.clear()

    for run in within(paragraph, "r"):
        runs.append(run)
        if with_floating or next(within(run, "anchor"), None) is None:
            pictures = list(_pictures(run, targets))
            boxes = [tidy_cell(docx.cell_text(box)) for box in within(run, "txbxContent")]
            if pictures or boxes:
                end_text()
                pieces += [*pictures, *filter(None, boxes)]
    end_text()
    for column, piece in enumerate(pieces):
        if isinstance(piece, Media):
            yield Item(column, 0, picture=piece)
        elif text := piece.strip(" -–—=:"):  # as in "picture - word"
            yield Item(column, 0, text=text)


def _floating(body: Element, targets: _Targets) -> Iterator[Item]:
    """Outside tables, at about their places on the pages."""
    page = line = 0
    for paragraph in (block for block in within(body, "p", "tr") if block.tag == "p"):
        if paragraph.find("r/lastRenderedPageBreak") is not None and line:
            page, line = page + _PAGE, 0
        for anchor in within(paragraph, "anchor"):
            left, top = _offset(anchor, "positionH", 0), page + _offset(anchor, "positionV", line)
            place = Item(left, top, *_numbers(anchor.find("extent"), "cx", "cy"))
            yield from _in_shape(anchor.find("graphic/graphicData/*"), place, targets)
        line += _LINE
        if paragraph.find("r/br[@type='page']") is not None:
            page, line = page + _PAGE, 0


def _offset(anchor: Element, tag: str, line: int) -> int:
    position = next(anchor.iter(tag), Element(tag))
    origin = {"page": -_MARGIN, "margin": 0}.get(position.get("relativeFrom", ""), line)
    return origin + int(position.findtext("posOffset", "0"))


def _numbers(element: Element | None, first: str, second: str) -> tuple[int, int]:
    found = {} if element is None else element.attrib
    return int(found.get(first, 0)), int(found.get(second, 0))


def _in_shape(shape: Element | None, place: Item, targets: _Targets) -> Iterator[Item]:
    if shape is None:
        return
    if shape.tag not in ("wgp", "grpSp", "wpc"):
        yield from (replace(place, picture=each) for each in _pictures(shape, targets))
        for box in within(shape, "txbxContent"):
            if text := tidy_cell(docx.cell_text(box)):
                yield replace(place, text=text)
        return
    x, y = _numbers(shape.find("grpSpPr/xfrm/chOff"), "x", "y")
    width, height = _numbers(shape.find("grpSpPr/xfrm/chExt"), "cx", "cy")
    across, down = place.width / width if width else 1, place.height / height if height else 1
    for member in shape:
        if (frame := member.find("*/xfrm")) is not None:
            left, top = _numbers(frame.find("off"), "x", "y")
            size = _numbers(frame.find("ext"), "cx", "cy")
            corner = place.left + across * (left - x), place.top + down * (top - y)
            yield from _in_shape(member, Item(*corner, across * size[0], down * size[1]), targets)
