"""Share an SVG sheet's elements out among its icons, so that each stays a small vector.

Where an element lies is found by drawing it, as only a renderer knows all of SVG's geometry.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement, tostring

import cv2
import numpy as np

from generator.art.masks import Array, as_mask, outlines
from generator.art.silhouette import Box
from generator.inputs.svg.allowed import SHAPES, target
from generator.inputs.svg.limits import by_id
from generator.inputs.svg.page import SvgPage

_GROUPS = {"g", "svg"}
_DRAWN = SHAPES | _GROUPS | {"use", "text", "image"}
_PX_AN_ICON = 40
_MOST_DRAWINGS = 1500  # After these, what is left is in every icon that it touches, and clipped.
_MOSTLY = 0.95
_CLIP = "onematch-icon"

_Path = tuple[Element, ...]  # the groups around an element, from the root


class SvgIcons:
    def __init__(self, root: Element, fonts: list[str], box: Box, regions: Array) -> None:
        """`regions` covers `box` of the page, and numbers each pixel by its nearest icon."""
        self._root, self._fonts, self._box, self._regions = root, fonts, box, regions
        self._named = by_id(root)
        self._px = int(np.clip(_PX_AN_ICON * np.sqrt(regions.max()) * 1.5, 300, 1200))
        self._drawings = 0
        self._small: Array | None = None
        self._own: dict[int, list[tuple[_Path, Element]]] = defaultdict(list)
        self._shared: set[int] = set()
        self._share_out((root,), _drawn_in(root))

    def icon(self, number: int) -> bytes:
        """As an SVG file with the sheet's page."""
        tree = self._with_only(self._own[number])
        if number not in self._shared:
            return bytes(tostring(tree))
        page = SvgPage.of(tree, [])
        scale = np.divide((self._box.width, self._box.height), self._regions.shape[::-1])
        ring = max(outlines(as_mask(self._regions == number)), key=cv2.contourArea)
        corners = (cv2.approxPolyDP(ring, 0.7, True)[:, 0] + 0.5) * scale + (
            self._box.x,
            self._box.y,
        )
        points = " ".join(f"{x:.6g},{y:.6g}" for x, y in corners)
        return (
            f'<svg width="{page.box.width}" height="{page.box.height}"><clipPath id="{_CLIP}">'
            f'<polygon points="{points}"/></clipPath><g clip-path="url(#{_CLIP})">{page.markup}'
            "</g></svg>"
        ).encode()

    def _share_out(self, path: _Path, elements: Sequence[Element]) -> None:
        """An icon's elements mostly follow each other, so a run is halved until it is of one."""
        if not elements:
            return
        hits, cover = self._hits(path, elements)
        touched = np.flatnonzero(hits).tolist()
        is_leaf = len(elements) == 1 and elements[0].tag not in _GROUPS
        if is_leaf and cover > 0.9:
            return  # the sheet's ground
        if is_leaf and hits.max() >= _MOSTLY * hits.sum() > 0:
            touched = [int(hits.argmax())]
        if len(touched) <= 1 or is_leaf or self._drawings > _MOST_DRAWINGS:
            self._shared.update(touched if touched[1:] else ())
            for number in touched:
                self._own[number] += ((path, element) for element in elements)
        elif len(elements) == 1:
            self._share_out((*path, elements[0]), _drawn_in(elements[0]))
        else:
            runs = np.array_split(np.arange(len(elements)), min(len(touched), len(elements)))
            for run in runs:
                self._share_out(path, elements[run[0] : run[-1] + 1])

    def _hits(self, path: _Path, elements: Sequence[Element]) -> tuple[Array, float]:
        """How many pixels they paint of each icon, and what share of the sheet."""
        self._drawings += 1
        tree = self._with_only([(path, element) for element in elements])
        painted = SvgPage.of(tree, self._fonts).draw(self._box, self._px)[..., 3] > 0
        if self._small is None:
            size = painted.shape[::-1]
            self._small = cv2.resize(self._regions, size, interpolation=cv2.INTER_NEAREST_EXACT)
        hits = np.bincount(self._small[painted], minlength=2)
        hits[0] = 0
        return hits, float(painted.mean())

    def _with_only(self, chosen: Sequence[tuple[_Path, Element]]) -> Element:
        """The sheet with these, the groups around them, and whatever they refer to."""
        tree = Element("svg", {k: v for k, v in self._root.items() if k != "background-color"})
        copies = {self._root: tree}
        for path, element in chosen:
            for parent, group in pairwise(path):
                if group not in copies:
                    attributes = {name: value for name, value in group.items() if name != "id"}
                    copies[group] = SubElement(copies[parent], group.tag, attributes)
            copies[path[-1]].append(element)
        present, waiting = set(by_id(tree)), list(_references(tree))
        definitions = SubElement(tree, "defs")
        while waiting:
            if (name := waiting.pop()) not in present and name in self._named:
                definitions.append(self._named[name])
                present.update(by_id(self._named[name]))
                waiting += _references(self._named[name])
        return tree


def _drawn_in(group: Element) -> list[Element]:
    return [child for child in group if child.tag in _DRAWN]


def _references(tree: Element) -> Iterator[str]:
    for element in tree.iter():
        for name, value in element.items():
            if found := value[1:] if name == "href" and value[:1] == "#" else target(value):
                yield found
