"""The pictures and texts of a PowerPoint presentation."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import accumulate
from typing import Any

from lxml.etree import tostring
from pptx import Presentation
from pptx.shapes.group import GroupShape

from generator.inputs.documents.media import Media, media_in
from generator.inputs.documents.pairing import Item, Line, in_grid, lines_of_page
from generator.inputs.tables.office.package import check_elements, parse_part
from generator.inputs.tables.table import Row, commonest, tidy_cell
from generator.options.limits import Limits

_MARGINALIA = {"DATE", "FOOTER", "HEADER", "SLIDE_NUMBER"}
_TITLES = {"TITLE", "CENTER_TITLE", "VERTICAL_TITLE"}
_TYPES = "[Content_Types].xml"
_OTHER_KINDS = re.compile(rb"(?<=presentationml\.)(slideshow|template)")  # PPSX and POTX
_FEWEST_REPEATS = 3


def items_in_pptx(parts: Mapping[str, bytes], media: list[str], limits: Limits) -> list[Item]:
    """As a grid, in which a slide of one picture is one row. `media` names the other parts."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:  # python-pptx would load every picture and film.
        for name, xml in (dict.fromkeys(media, b"") | dict(parts)).items():
            check_elements(xml, limits)
            archive.writestr(
                name, _OTHER_KINDS.sub(b"presentation", xml) if name == _TYPES else xml
            )
    shown = [s for s in Presentation(packed).slides if s.element.get("show") not in ("0", "false")]
    slides = _without_ornaments([_items(slide, limits) for slide in shown])
    has_pictures = any(item.picture for items in slides for item in items)
    usual = commonest(len(items) for items in slides if _count_pictures(items) == 1)
    lines: list[Line] = []
    for slide, items in zip(shown, slides, strict=True):
        if slide is shown[0] and _is_cover(slide) and 2 * sum(map(_is_cover, shown)) < len(shown):
            continue
        lines += _lines(items, max(usual - 1, 1)) if has_pictures else _text_lines(items)
    # A picture may be shown bare as a question, and again with its word.
    named = {line.picture for line in lines if line.picture and line.row.cells}
    return list(in_grid([line for line in lines if line.row.cells or line.picture not in named], 1))


def _is_cover(slide: Any) -> bool:
    return any(_role(shape) == "CENTER_TITLE" for shape in slide.placeholders)


def _role(shape: Any) -> str:
    kind = shape.placeholder_format.type if shape.is_placeholder else None
    return str(kind.name) if kind else ""


def _count_pictures(items: list[Item]) -> int:
    return sum(bool(item.picture) for item in items)


def _items(slide: Any, limits: Limits) -> list[Item]:
    targets = {
        key: str(relation.target_partname).lstrip("/")
        for key, relation in slide.part.rels.items()
        if not relation.is_external
    }
    items = list(_shapes(slide.shapes, (0, 0, 1, 1), targets, limits))
    if not _count_pictures(items):
        for background in parse_part(tostring(slide.element), limits).iter("bg"):
            if picture := media_in(background, targets):
                items.append(Item(0, 0, picture=picture))
    return items


def _shapes(
    shapes: Any, frame: tuple[float, ...], targets: Mapping[str, str], limits: Limits
) -> Iterator[Item]:
    """`frame` is the shift and the scale of the group that they are in."""
    x, y, across, down = frame
    for shape in shapes:
        left, top = x + across * (shape.left or 0), y + down * (shape.top or 0)
        place = Item(left, top, across * (shape.width or 1), down * (shape.height or 1))
        xml = parse_part(tostring(shape.element), limits)
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes, _inner_frame(xml, place), targets, limits)
        elif getattr(shape, "has_table", False):
            yield from _cells(shape.table, xml, place, targets)
        elif _role(shape) not in _MARGINALIA:
            is_recording = any(
                xml.find(f".//{kind}File") is not None for kind in ("audio", "video")
            )
            if not is_recording and (picture := media_in(xml, targets)):
                yield replace(place, picture=picture)
            if shape.has_text_frame and (text := tidy_cell(shape.text_frame.text)):
                yield replace(place, text=text, emphasized=_role(shape) in _TITLES)


def _inner_frame(group: Any, place: Item) -> tuple[float, ...]:
    origin, extent = group.find("grpSpPr/xfrm/chOff"), group.find("grpSpPr/xfrm/chExt")
    if origin is None or extent is None:
        return 0, 0, 1, 1
    across = place.width / (int(extent.get("cx")) or 1)
    down = place.height / (int(extent.get("cy")) or 1)
    x, y = int(origin.get("x")), int(origin.get("y"))
    return place.left - across * x, place.top - down * y, across, down


def _cells(table: Any, xml: Any, place: Item, targets: Mapping[str, str]) -> Iterator[Item]:
    widths = [column.width for column in table.columns]
    top = place.top
    for row, row_xml in zip(table.rows, xml.iter("tr"), strict=True):
        lefts = accumulate(widths, initial=place.left)
        for cell, own, left, width in zip(
            row.cells, row_xml.iter("tc"), lefts, widths, strict=False
        ):
            spot = Item(left, top, width, row.height or 1)
            if text := tidy_cell(cell.text):
                yield replace(spot, text=text)
            if picture := media_in(own, targets):
                yield replace(spot, picture=picture)
        top += row.height


def _without_ornaments(slides: list[list[Item]]) -> list[list[Item]]:
    """A logo, a frame or "What is this?" is on most slides."""
    counts = Counter(each for items in slides for each in {i.picture or i.text for i in items})
    most = max(_FEWEST_REPEATS - 1, len(slides) // 2)
    return [
        [i for i in items if counts[i.picture or i.text] <= most or i.picture == Media("")]
        for items in slides
    ]


def _lines(items: list[Item], most_texts: int) -> list[Line]:
    texts = sorted((i for i in items if i.text), key=lambda i: (not i.emphasized, i.top, i.left))
    pictures = sorted((i for i in items if i.picture), key=lambda i: -i.width * i.height)
    if len(texts) == 1:  # Small pictures around the one that is named are ornaments.
        pictures = [p for p in pictures if 3 * _area(p) > _area(pictures[0])]
    if len(pictures) > 1:
        return lines_of_page([*pictures, *texts])
    cells = tuple(item.text for item in texts[:most_texts])
    # With no picture, it is a heading or else the back of the slide before.
    return [Line(Row(0, cells, not pictures), pictures[0].picture if pictures else None)]


def _area(item: Item) -> float:
    return item.width * item.height


def _text_lines(items: list[Item]) -> list[Line]:
    """A slide is one word or pair. Or else it has a title, above a list or a table."""
    ordered = sorted(items, key=lambda item: (not item.emphasized, item.top, item.left))
    if len(ordered) <= 2 and all(item.text.count("\n") < 2 for item in ordered):
        return [Line(Row(0, tuple(item.text for item in ordered)))]
    rows: dict[tuple[bool, float], list[str]] = {}
    for item in ordered:
        rows.setdefault((item.emphasized, item.top), []).append(item.text)
    return [
        Line(Row(0, cells, is_title))
        for (is_title, _), texts in rows.items()
        for cells in ([tuple(texts)] if texts[1:] else [(t,) for t in texts[0].split("\n")])
    ]
