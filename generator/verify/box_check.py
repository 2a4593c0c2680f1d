"""The box or the tin in extras.pdf: that the game fits in it, and that what it shows is true."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import hypot, pi

import numpy as np
import pikepdf
import shapely

from generator.basics.reporting import Check
from generator.basics.shared_symbols import fold_name
from generator.i18n import fixed, tr
from generator.verify.expected import Expected
from generator.verify.read_pdf import Drawn, read_form, read_page

_TOLERANCE_MM = 0.05
_EXTRA_CARD = re.compile(rb"/(Rules|Key|Message) <</Copy (\d+)")
_LABEL_PLAY_MM = 4  # A lid's label may be so much smaller than its tin,
_PAPER_EDGES_MM = 20  # or than the paper.


def check_box(
    document: pikepdf.Pdf, expected: Expected, cards: Mapping[int, Sequence[int]]
) -> list[Check]:
    """`cards` has the symbols that were found on each of the deck's printed cards."""
    is_tin = expected.asked.box == "tin"
    contents = [(page, page.Contents.read_bytes()) for page in document.pages]
    found = [each for _, content in contents for each in _EXTRA_CARD.findall(content)]
    extras = Counter((kind.decode(), int(copy)) for kind, copy in found)
    mark = b"/Tin <<" if is_tin else b"/Side <<"
    pages = [page for page, content in contents if mark in content]
    sheets = [read_page(page, 0, expected.asked.stretch).drawn for page in pages]
    art = [form for page in pages for form in _forms(page, "/Box")]
    is_dedicated = any(b"/Dedication <<" in form.read_bytes() for form in art)
    has_cover = not expected.asked.cover or _has_cover(art, expected)
    example = _check_examples(document, expected, cards)
    sets = range(1, expected.asked.copies + 1)
    most = max(sum(n for (_, of), n in extras.items() if of == copy) for copy in sets)
    layers = (expected.deck_cards + most) * (2 if expected.asked.backs == "fold" else 1)
    stack_mm = layers * expected.asked.paper_thickness_mm
    boxed = {item.properties.get("Copy") for drawn in sheets for item in drawn}
    if any(copy not in boxed or not extras["Rules", copy] for copy in sets):
        checks = [Check("box", "fail", tr("A set lacks its box or its rules."))]
    elif is_tin:
        drawn = [item for sheet in sheets for item in sheet]
        of_sets = ([item for item in drawn if item.properties.get("Copy") == n] for n in sets)
        checks = [_check_tin(each, expected, stack_mm) for each in of_sets]
    else:  # Each sheet of a box draws the whole net and shows a part, so each must be right.
        checks = [_check_net(drawn, expected, stack_mm) for drawn in sheets]
    if not has_cover:
        checks.append(Check("box", "fail", tr("The box lacks a symbol that was chosen for it.")))
    if expected.asked.message and not (is_dedicated and all(extras["Message", n] for n in sets)):
        checks.append(
            Check("box", "fail", tr("The dedication lacks its card, or is not on the box."))
        )
    return [next((check for check in checks if check.status == "fail"), checks[0]), *example]


def _check_net(drawn: list[Drawn], expected: Expected, stack_mm: float) -> Check:
    faces, sides, lids = (_sizes(drawn, tag) for tag in ("Face", "Side", "Lid"))
    if not len(faces) == len(sides) == len(lids) == 2:
        return Check("box", "fail", tr("The box does not have six sides."))
    meeting = (faces[:, 0], lids[:, 0]), (faces[:, 1], sides[:, 1]), (sides[:, 0], lids[:, 1])
    if max(np.ptp(edges) for edges in meeting) > _TOLERANCE_MM:
        return Check("box", "fail", tr("Edges of the box that must meet differ in length."))
    inside = np.array([*faces[0], sides[0, 0]])
    width, height, depth = (fixed(side, 0) for side in inside)
    size = tr("{width} × {height} × {depth} mm", width=width, height=height, depth=depth)
    if (inside <= [*expected.card_mm, stack_mm]).any():
        return Check("box", "fail", tr("The box, at {size}, is too small for the deck.", size=size))
    return Check("box", "pass", tr("The box measures {size}, and the deck fits in it.", size=size))


def _check_tin(drawn: list[Drawn], expected: Expected, stack_mm: float) -> Check:
    """The tin is the one that the sheet says to buy."""
    told = next((item.properties for item in drawn if item.tag == "Tin"), {})
    across, deep = told.get("Across", 0), told.get("Deep", 0)
    if across <= _corner_to_corner(expected) or deep <= stack_mm:
        message = tr(
            "A tin {across} mm across and {deep} mm deep is too small for the deck.",
            across=across,
            deep=deep,
        )
        return Check("box", "fail", message)
    lids, bases, strips = (_sizes(drawn, tag) for tag in ("TinLid", "TinBase", "TinStrip"))
    least = min(across - _LABEL_PLAY_MM, min(expected.paper_mm) - _PAPER_EDGES_MM)
    if not (
        len(lids) == len(bases) == 1
        and all(least <= side <= across for side in (*lids[0], *bases[0]))
        and len(strips)
        and strips[:, 0].sum() > pi * across
        and strips[:, 1].max() < deep
    ):
        return Check("box", "fail", tr("The labels do not have the size of their tin."))
    message = tr(
        "The labels fit a round tin {across} mm across and {deep} mm deep inside, which holds "
        "the deck.",
        across=across,
        deep=deep,
    )
    return Check("box", "pass", message)


def _corner_to_corner(expected: Expected) -> float:
    width, height = expected.card_mm
    if expected.asked.shape in ("circle", "hexagon"):
        return height
    corner = 2 * expected.asked.corner_mm
    return hypot(width - corner, height - corner) + corner


def _sizes(drawn: list[Drawn], tag: str) -> np.ndarray:
    return np.array([np.ptp(item.paths[0], axis=0) for item in drawn if item.tag == tag])


def _forms(holder: pikepdf.Page | pikepdf.Object, start: str) -> list[pikepdf.Object]:
    forms = holder.Resources.XObject
    return [forms[name] for name in sorted(forms.keys()) if name.startswith(start)]


def _has_cover(art: list[pikepdf.Object], expected: Expected) -> bool:
    """It can tell those that were asked for by a symbol's own name. They must stand upright."""
    front = next((form for form in art if b"/Cover <<" in form.read_bytes()), None)
    shown = {
        fold_name(expected.name(item.label.symbol))
        for item in (read_form(front) if front is not None else ())
        if item.label and item.tag == "Cover" and item.matrix[0, 0] > 0 == item.matrix[0, 1]
    }
    known, asked = set(map(fold_name, expected.names)), (expected.asked.cover or "").split(",")
    if any("," in name for name in known):  # Then a comma may not stand between two.
        asked = []
    return bool(shown) and known & {fold_name(name.strip()) for name in asked} <= shown


def _check_examples(
    document: pikepdf.Pdf, expected: Expected, cards: Mapping[int, Sequence[int]]
) -> list[Check]:
    """Those on the box, and any on the rule cards."""
    if expected.deck_cards < expected.rule.among:
        return []
    boxes = [box for page in document.pages for box in _forms(page, "/Box")]
    on_boxes = [form for box in boxes for form in _forms(box, "/Example")]
    on_cards = [form for page in document.pages for form in _forms(page, "/Example")]
    distinct = {form.read_bytes(): form for form in on_boxes + on_cards}.values()
    if on_boxes and all(_is_true(read_form(form), expected, cards) for form in distinct):
        message = tr("The example shows this deck's own cards, with their match ringed.")
        return [Check("example", "pass", message)]
    return [
        Check("example", "fail", tr("The example does not show this deck's cards and their match."))
    ]


def _is_true(drawn: list[Drawn], expected: Expected, cards: Mapping[int, Sequence[int]]) -> bool:
    shown = list(_shown_cards(drawn))
    rings = [shapely.Polygon(item.paths[0]) for item in drawn if item.tag == "Ring"]
    if len({number for number, _ in shown}) != expected.rule.among:
        return False
    if any(set(cards.get(number, places)) != set(places) for number, places in shown):
        return False
    shared = set.intersection(*(set(places) for _, places in shown))
    symbols = [(id, place) for _, places in shown for id, place in places.items()]
    ringed = [min(symbols, key=lambda each: each[1].distance(ring.centroid)) for ring in rings]
    return (
        len(shared) == expected.rule.matches
        and all(ring.contains(place) for ring, (_, place) in zip(rings, ringed, strict=True))
        and len(set(ringed)) == len(rings)
        and set(ringed) == {each for each in symbols if each[0] in shared}
    )


def _shown_cards(drawn: list[Drawn]) -> Iterator[tuple[int, dict[int, shapely.Point]]]:
    """Each one's number, with the middles of the symbols that lie within its outline."""
    symbols = [(i.label.symbol, shapely.Point(i.matrix[2, :2])) for i in drawn if i.label]
    for item in drawn:
        if item.tag == "Shown":
            card = shapely.Polygon(item.paths[0])
            yield item.properties["Card"], {id: at for id, at in symbols if card.contains(at)}
