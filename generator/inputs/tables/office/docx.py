"""Read a Word document: its tables, or else its paragraphs as typed lines.

python-docx would drop tracked insertions and the text of form fields without a word.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from xml.etree.ElementTree import Element

from generator.i18n import tr, trc
from generator.inputs.tables.office.package import open_package, parse_part
from generator.inputs.tables.table import Row, Table, collect_rows, raised_or_lowered, too_many_rows
from generator.options.limits import Limits

_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_WINGDINGS = {"F0E0": "→", "F0E8": "→", "F0AE": "→"}  # what Word makes of --> as it is typed
_UNSEEN = {"del", "moveFrom", "Fallback", "rt", "pPr"}
_WIDEST_SPAN = 63  # Word's own limit


def read(data: bytes, limits: Limits) -> Table:
    parts = open_package(data, limits)
    body = parse_part(parts["word/document.xml"], limits)
    headings = heading_styles(parts, limits)
    rows: list[tuple[Row, bool]] = []
    for block in _with_text_boxes(body):
        emphasized = is_emphasized(block, headings)
        for cells in [_cells(block)] if block.tag == "tr" else _lines(block):
            rows.append((Row(len(rows) + 1, cells, emphasized), block.tag == "tr"))
            if len(rows) > 4 * limits.max_rows:
                raise too_many_rows(limits)
    rows = [(row, in_table) for row, in_table in rows if "".join(row.cells).strip()]
    has_equations = any(True for _ in within(body, "oMath"))
    notes = (tr("Its equations were not read."),) if has_equations else ()
    if sum(in_table for _, in_table in rows) * 2 >= len(rows):
        # Around a table, paragraphs are titles and instructions.
        marked = (row if in_table else replace(row, emphasized=True) for row, in_table in rows)
        read_as = trc("format", "the tables of a Word document")
        return Table(collect_rows(marked, limits), read_as, notes=notes)
    lines = tuple(replace(row, cells=("\t".join(row.cells),)) for row, _ in rows)
    return Table(lines, trc("format", "a Word document"), typed=True, notes=notes)


def heading_styles(parts: Mapping[str, bytes], limits: Limits) -> set[str]:
    """A style's id is in the author's language, but its name is English."""
    return {
        style.get("styleId", "")
        for style in parse_part(parts.get("word/styles.xml", b"<none/>"), limits).iter("style")
        if _value(style, "name").lower().startswith(("heading", "title", "subtitle"))
    }


def is_emphasized(block: Element, headings: set[str]) -> bool:
    is_header = block.find("trPr/tblHeader") is not None
    return is_header or _is_bold(block) or _value(block, "pPr/pStyle") in headings


def _with_text_boxes(element: Element, tags: tuple[str, ...] = ("p", "tr")) -> Iterator[Element]:
    """Its blocks. Those of a text box follow the paragraph that holds it."""
    for block in within(element, *tags):
        yield block
        for box in within(block, "txbxContent") if block.tag == "p" else ():
            yield from _with_text_boxes(box, tags)


def within(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost visible descendants with these tags."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from within(child, *tags)


def _value(element: Element, path: str) -> str:
    """ "" if the property is absent, and "on" if it is there with no value."""
    found = element.find(path)
    return "" if found is None else found.get("val", "on")


def _is_on(run: Element, name: str) -> bool:
    return _value(run, f"rPr/{name}") in ("on", "1", "true")


def _is_bold(block: Element) -> bool:
    return all(_is_on(run, "b") for run in within(block, "r") if run.findtext("t", "").strip())


def _cells(row: Element) -> tuple[str, ...]:
    cells: list[str] = []
    for cell in within(row, "tc"):
        cells += [cell_text(cell), *[""] * (span_of(cell) - 1)]
    return tuple(cells)


def span_of(cell: Element) -> int:
    return min(int(_value(cell, "tcPr/gridSpan") or 1), _WIDEST_SPAN)


def cell_text(cell: Element) -> str:
    return "\n".join(map(text_of, _with_text_boxes(cell, ("p",))))


def _lines(paragraph: Element) -> list[tuple[str, ...]]:
    # Word keeps a list's numbers out of the text. A bullet tells its items from their title.
    bullet = "• " if _value(paragraph, "pPr/numPr/numId") not in ("", "0") else ""
    lines = text_of(paragraph).split("\n")
    return [(bullet + line if line.strip() else "",) for line in lines]


def text_of(paragraph: Element) -> str:
    runs = (run for run in within(paragraph, "r") if not _is_on(run, "vanish"))
    return "".join(
        raised_or_lowered("".join(map(_run_text, alike)), position)
        for position, alike in groupby(runs, key=lambda run: _value(run, "rPr/vertAlign"))
    )


def _run_text(run: Element) -> str:
    pieces = []
    for piece in run:
        if piece.tag == "ruby":  # Japanese with its reading above
            pieces.append(text_of(piece))
        elif piece.tag == "sym":
            pieces.append(_WINGDINGS.get(piece.get("char", "").upper(), "\ufffd"))
        else:
            pieces.append((piece.text or "") if piece.tag == "t" else _SIGNS.get(piece.tag, ""))
    return "".join(pieces)
