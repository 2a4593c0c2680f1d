"""The symbols that the box shows: those that `cover` names, or else the deck's best."""

import colorsys
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from generator.art.face import Face, Symbol, Vector
from generator.basics.shared_symbols import fold_name
from generator.design import Design, Shown
from generator.i18n import closest_match, tr
from generator.options.errors import InputError
from generator.text.file_names import name_from_file
from generator.text.line_breaks import WIDE

MOST_ON_A_COVER = 9
_COMPARED = 20  # Packs and people put their best first, and a preview draws only these.
_BETWEEN_NAMES = re.compile(r"([,;\n、，،])")
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{2,3}$", re.IGNORECASE)
_FILL = re.compile(r'fill="#([0-9a-fA-F]{6})"')


def named_for_cover(cover: str, symbols: Sequence[Symbol], faces: str) -> list[Shown]:
    """In the order given. A name may hold a comma, so the longest that is known is taken."""
    names, parts = _Names(symbols, faces), _BETWEEN_NAMES.split(cover)
    found: dict[Shown, None] = {}
    while parts:
        ends = (end for end in range(min(len(parts), 9), 0, -2) if end == 1 or parts[end - 1])
        for end in ends:
            if (name := "".join(parts[:end]).strip()) and (shown := names.find(name, end == 1)):
                found[shown] = None
                break
        else:
            if name:
                message = tr(
                    "No symbol of this deck is called “{name}”. Did you mean “{guess}”?",
                    name=name[:80],
                    guess=closest_match(name, [symbol.name for symbol in symbols]),
                )
                raise InputError.about("cover", message)
        parts = parts[end + 1 :]
    if len(found) > MOST_ON_A_COVER:
        message = tr(
            "The box has room for {most} symbols. Name no more than that.", most=MOST_ON_A_COVER
        )
        raise InputError.about("cover", message)
    return list(found)


class _Names:
    def __init__(self, symbols: Sequence[Symbol], faces: str) -> None:
        self._symbols, self._faces = symbols, faces
        self._exact = {symbol.name: id for id, symbol in enumerate(symbols)}
        self._folded = {fold_name(name): id for name, id in reversed(self._exact.items())}

    def find(self, name: str, in_any_way: bool) -> Shown | None:
        """Also by a file's name, a second face, an art id or the emoji itself."""
        id = self._exact.get(name, self._folded.get(fold_name(name)))
        if id is None and in_any_way:
            codes = "-".join(f"{ord(each):04x}" for each in name if each != "\ufe0f")
            for key in map(fold_name, (name, _EXTENSION.sub("", name), f"openmoji/{codes}")):
                if shown := self._other.get(key):
                    return shown
        return None if id is None else _shown(id, self._symbols[id], self._faces)

    @cached_property
    def _other(self) -> dict[str, Shown]:
        """It draws every face, which a preview is spared as long as it can be."""
        found: dict[str, Shown] = {}
        for id, symbol in enumerate(self._symbols):
            usual = _shown(id, symbol, self._faces)
            for name in symbol.name, symbol.called, symbol.label:
                found.setdefault(fold_name(name), usual)
            for number, face in enumerate(symbol.faces):
                is_word = face.em and not symbol.joined
                as_emoji = face.art_id.replace("fluent/", "openmoji/").replace("-FE0F", "")
                for name in filter(None, (face.name, face.library_name, face.art_id, as_emoji)):
                    found.setdefault(fold_name(name), Shown(id, number) if is_word else usual)
        return found


def _shown(id: int, symbol: Symbol, faces: str) -> Shown:
    """Its picture if the cards show one."""
    if symbol.joined:
        return Shown(id, symbol.joined[0])
    if faces == "second" and len(symbol.faces) > symbol.firsts:
        return Shown(id, symbol.firsts)
    return Shown(id, 0 if faces == "first" else symbol.key_face)


def asked_for_cover(design: Design) -> list[Shown]:
    cover, faces = design.print_options.cover, design.symbol_options.faces
    return named_for_cover(cover or "", design.symbols, faces)


def mentioned(design: Design) -> dict[int, float]:
    """The symbols that the title names, as "Mia turns 6" does Mia.jpg, and less so a dedication."""
    spec, found = design.print_options, {}
    for weight, text in (0.5, spec.message), (0.7, spec.subtitle), (1, design.deal_options.title):
        for id, symbol in enumerate(design.symbols if text else ()):
            name = name_from_file(symbol.name).rstrip("0123456789 ").casefold()
            if name and name in (folded := (text or "").casefold()):
                letter = rf"[^\W{WIDE}]"
                if at := re.search(rf"(?<!{letter}){re.escape(name)}s?(?!{letter})", folded):
                    found[id] = weight - 0.1 * at.start() / len(folded)
    return found


def best_symbols(design: Design) -> Iterator[Shown]:
    """Those asked for, those mentioned, and then the boldest, with neighbours of other colours."""
    yield from (asked := asked_for_cover(design))
    merits, hues, stars = {}, {}, mentioned(design)
    for id, symbol in enumerate(design.symbols):
        if (id < _COMPARED or id in stars) and all(id != each.symbol for each in asked):
            shown = _shown(id, symbol, design.symbol_options.faces)
            face = symbol.faces[shown.face]
            hues[shown] = _hue_of(face)
            place = 2 * stars[id] if id in stars and not face.em else -0.05 * id
            merits[shown] = _boldness(face) + 0.12 * (hues[shown] is not None) + place
    while merits:
        best = max(merits, key=merits.__getitem__)
        del merits[best]
        yield best
        for other in merits:
            merits[other] -= 0.15 * (hues[best] is not None and hues[other] == hues[best])


def _boldness(face: Face) -> float:
    """People's own pictures come first, then the library's, and words last."""
    outline = face.silhouette.outline
    sides = sorted([float(np.ptp(outline.real)), float(np.ptp(outline.imag))])
    kind = 0 if face.em else 1 if face.art_id else 2
    return kind + 0.3 * min(face.silhouette.covered_area, 1.6) + 0.4 * min(sides[0] / sides[1], 0.7)


def _hue_of(face: Face) -> int | None:
    """Of a drawing's first bright colour, in twelfths of the wheel."""
    for fill in _FILL.finditer(face.art.markup, 0, 4000) if isinstance(face.art, Vector) else ():
        hue, saturation, value = colorsys.rgb_to_hsv(*bytes.fromhex(fill[1]))
        if saturation > 0.3 and value > 90:
            return round(12 * hue) % 12
    return None
