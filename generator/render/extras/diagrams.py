"""Draw a game in small: the deck's own cards, the players' hands, and which way the cards go."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import cycle

import numpy as np
import pikepdf
import shapely

import fonts
from generator.basics.colours import BLACK, WHITE, blend
from generator.basics.frozen import frozen
from generator.basics.geometry import from_xy
from generator.design import Design
from generator.options.card_shape import CardShape, Path, circle, polygon_path, rounded_box
from generator.render.card_front import SetStyle
from generator.render.extras.example_pair import GLOW, RING_COLOUR, Example
from generator.render.pdf.document import NEAR_BLACK, Canvas
from generator.render.pdf.flow import draw_firm_edge
from generator.render.theme.patterns import paint_pattern
from generator.render.theme.theme import theme_of

_PEN = 0.018
_BACK_SHOWN = 0.5  # of its pattern, which is enlarged
_PLACES = (0.2, 0.5), (-0.185 + 0.2j, 0.38), (-0.185 - 0.2j, 0.38)  # each with its diameter


@frozen
class Card:
    at: complex
    ringed: bool = False  # The ringed cards of a diagram really do match.
    stacked: bool = False
    face_down: bool = False
    pile: int | None = None
    turn: float = 0  # in degrees, clockwise
    size: float = 1


@frozen
class Hand:
    """`at` is the fingertip of one that points, and the palm of an open one."""

    at: complex
    turn: float  # 0 points up
    is_open: bool = False
    size: float = 1


@frozen
class Arrow:
    start: complex
    end: complex
    bend: float = 0.25  # to the left of its way


@frozen
class Person:
    at: complex  # the head
    size: float = 1


@frozen
class Wheels:
    """Under a card, which they make a carriage."""

    at: complex


@frozen
class Diagram:
    """Lengths are in cards. Its things lie within `size` around the origin, the last on top."""

    size: complex
    things: tuple[Card | Hand | Arrow | Person | Wheels, ...]

    def for_cards(self, card: CardShape) -> "Diagram":
        """Tall ones move all things further apart."""
        tall = max(_in_small(card).height, 1)

        def moved(at: complex) -> complex:
            return complex(at.real, at.imag * tall)

        things = (
            replace(each, start=moved(each.start), end=moved(each.end))
            if isinstance(each, Arrow)
            else replace(each, at=moved(each.at))
            for each in self.things
        )
        return Diagram(moved(self.size), tuple(things))


def draw_diagram(
    page: Canvas,
    design: Design,
    style: SetStyle,
    example: Example,
    diagram: Diagram,
    at: complex,
    scale: float,
) -> None:
    palette, is_filled = theme_of(design, style.copy).palette, design.ink.fills_backs
    clothes = palette.main if is_filled else palette.tint

    canvas = Canvas(page.document, 2 * diagram.size.real, 2 * diagram.size.imag)
    dealt = _dealt(design, example, [thing for thing in diagram.things if isinstance(thing, Card)])
    for thing in diagram.things:
        match thing:
            case Card():
                _draw_card(canvas, design, style, thing, *next(dealt))
            case Hand():
                _draw_hand(canvas, thing, clothes)
            case Arrow():
                _draw_arrow(canvas, thing, palette.dark)
            case Person():
                _draw_person(canvas, thing, clothes if thing.size >= 1 else palette.tint)
            case Wheels():
                _draw_wheels(canvas, thing.at, clothes)
    page.form(f"Diagram{len(page.forms)}", page.document.centred_form(canvas), at, scale)


def _dealt(design: Design, example: Example, cards: list[Card]) -> Iterator[tuple[int, set[int]]]:
    """For each a card of the deck by its number, and the symbols to ring on it."""
    held = {n: {p.symbol for p in card} for n, card in enumerate(design.cards, 1)}
    count = sum(card.ringed for card in cards)
    matching, symbol = list(example.cards), example.shared[0]
    if count > len(matching):
        holders = ([n for n in held if each in held[n]] for each in (symbol, *range(len(held))))
        matching = next((found for found in holders if len(found) >= count), matching)[:count]
    shared = set.intersection(*(held[n] for n in matching))
    others = [n for n in held if not held[n] & shared] or list(held)
    plain = {
        pile: cycle([n for n in others if pile in (None, design.pile(n))] or others)
        for pile in (None, 1, 2)
    }
    ringed = iter(matching)
    for card in cards:
        yield (next(ringed), shared) if card.ringed else (next(plain[card.pile]), set())


def _draw_card(
    canvas: Canvas, design: Design, style: SetStyle, card: Card, number: int, ringed: set[int]
) -> None:
    shape, turn = _in_small(design.card_shape), card.size * _turned(card.turn)

    def make() -> pikepdf.Object:
        drawing = Canvas(canvas.document, 2, 2)
        for below in (3, 2, 1) if card.stacked else ():
            at = (0.012 + 0.045j) * below
            drawing.shape(shape.path, at, fill=WHITE, stroke=NEAR_BLACK, width=0.7 * _PEN)
        drawing.shape(shape.path, fill=WHITE if card.face_down else design.printed_card_color)
        if card.face_down:
            _draw_back(drawing, design, style, card.pile)
        else:
            _draw_symbols(drawing, design, number, ringed)
        drawing.shape(shape.path, stroke=NEAR_BLACK, width=_PEN)
        return canvas.document.centred_form(drawing)

    face = (style.copy, card.pile or 0) if card.face_down else (0, number, *sorted(ringed))
    name = "Small" + "-".join(map(str, (int(card.stacked), *face)))
    canvas.form(*canvas.document.shared_form(name, make), card.at, turn)


@lru_cache(maxsize=16)
def _in_small(card: CardShape) -> CardShape:
    """Corners make a card look larger. A long one is shortened, to leave its symbols room."""
    unit = {"circle": card.width, "hexagon": card.height}.get(card.kind, 1.1 * card.width)
    height = min(max(card.height / unit, 0.65), 1.3)
    return CardShape(card.kind, card.width / unit, height, min(card.corner / unit, height / 2))


def _draw_back(canvas: Canvas, design: Design, style: SetStyle, pile: int | None) -> None:
    shape, theme = _in_small(design.card_shape), theme_of(design, style.copy)
    palette, across = (
        theme.palette,
        _BACK_SHOWN * min(design.card_shape.width, design.card_shape.height),
    )

    def make() -> pikepdf.Object:
        pattern = Canvas(canvas.document, across, across)
        paint_pattern(pattern, theme, 0, across * (1 + 1j))
        return canvas.document.centred_form(pattern)

    with canvas.clipped(shape.path):
        canvas.form(*canvas.document.shared_form(f"Pattern{style.copy}", make), 0, 1 / across)
    badge = 0.55 * min(shape.width, shape.height)
    canvas.shape(circle(badge), fill=palette.plate, stroke=palette.rim, width=_PEN)
    if pile:
        canvas.text(str(pile), 0.28j * badge, 0.8 * badge, fonts.BOLD, palette.on_plate, "centre")


def _draw_symbols(canvas: Canvas, design: Design, number: int, ringed: set[int]) -> None:
    """Only three of the card's, since all would be specks."""
    shape, ground = _in_small(design.card_shape), design.printed_card_color
    placed = sorted(design.cards[number - 1], key=lambda p: (p.symbol not in ringed, -p.diameter))
    across, turn = min(shape.width, shape.height), _turned(-60 - 83 * number)
    for placement, (place, diameter) in zip(placed, _PLACES, strict=False):
        place, diameter = place * turn, diameter * across
        at = complex(place.real * shape.width, place.imag * shape.height)
        if placement.symbol in ringed:
            ring = BLACK if design.ink.is_colourless else RING_COLOUR
            glow = GLOW if design.ink.fills_backs and ground == WHITE else ground
            canvas.shape(circle(diameter), at, fill=glow, stroke=ring, width=2 * _PEN)
            diameter *= 0.86
        tilt = max(-20, min(20, placement.angle_deg % 60 - 30)) * (placement.angle_deg != 0)
        small = replace(placement, center=at, diameter=diameter, angle_deg=tilt)
        canvas.symbol(small, ground=ground)
        draw_firm_edge(canvas, design.face(small), small, _PEN)


def _turned(degrees: float) -> complex:
    return complex(np.exp(1j * np.radians(degrees)))


def _draw_hand(canvas: Canvas, hand: Hand, sleeve: str) -> None:
    """Its thumb is always on the upper side."""
    thumb = -1 if hand.turn >= 0 else 1

    def make() -> pikepdf.Object:
        outline, creases, wrist = _hand_shape(hand.is_open, thumb)
        drawing, pen = Canvas(canvas.document, 3, 3), _PEN * (0.85 if hand.is_open else 1.15)
        drawing.shape(outline, fill=WHITE, stroke=NEAR_BLACK, width=1.2 * pen)
        for crease in creases:
            drawing.line(crease, NEAR_BLACK, pen)
        cuff = rounded_box(0.46, 0.17, 0.04)
        drawing.shape(cuff, wrist, fill=sleeve, stroke=NEAR_BLACK, width=pen)
        return canvas.document.centred_form(drawing)

    form = canvas.document.shared_form(f"Hand{hand.is_open:d}{thumb}{sleeve[1:]}", make)
    canvas.form(*form, hand.at, hand.size * _turned(hand.turn))


@cache
def _hand_shape(is_open: bool, thumb: int) -> tuple[Path, list[list[complex]], complex]:
    """Its outline, the lines between its fingers, and its wrist. `thumb` is 1 on the right."""
    bones: list[tuple[complex, complex, float]]  # from, to, and half the thickness
    if is_open:
        tips = 0.215 - 0.48j, 0.068 - 0.55j, -0.085 - 0.52j, -0.235 - 0.41j
        bones = [(0.165 - 0.11 * n - 0.12j, tip, 0.066) for n, tip in enumerate(tips)]
        bones += [(0.12 + 0.14j, 0.38 - 0.13j, 0.075), (-0.04j, 0.06j, 0.23), (0.1j, 0.3j, 0.17)]
        creases, wrist = [], 0.4j
    else:
        knuckles = -0.125 + 0.35j, -0.245 + 0.39j, -0.36 + 0.44j
        bones = [(0.065j, 0.6j, 0.065), *((k, k.real + 0.62j, 0.064) for k in knuckles)]
        bones += [(0.7j, 0.2 + 0.48j, 0.066), (-0.12 + 0.64j, -0.21 + 0.64j, 0.215)]
        bones += [(-0.17 + 0.7j, -0.17 + 0.82j, 0.17)]
        creases, wrist = [[k + 0.06, k + 0.06 + 0.15j] for k in knuckles], -0.17 + 0.93j

    def sided(point: complex) -> complex:
        return complex(thumb * point.real, point.imag)

    flesh = shapely.union_all(
        [
            shapely.LineString([(p.real, p.imag) for p in map(sided, ends)]).buffer(half, 5)
            for *ends, half in bones
        ]
    )
    outline = polygon_path(from_xy(shapely.get_coordinates(shapely.get_exterior_ring(flesh))))
    return outline, [list(map(sided, crease)) for crease in creases], sided(wrist)


def _draw_arrow(canvas: Canvas, arrow: Arrow, colour: str) -> None:
    start, tip = arrow.start, arrow.end
    towards = (start + tip) / 2 - 1j * arrow.bend * (tip - start)
    way = (tip - towards) / abs(tip - towards)
    end = tip - 0.17 * way
    shaft: Path = [(start,), ((start + 2 * towards) / 3, (end + 2 * towards) / 3, end)]
    head: Path = [(tip,), (tip - way * (0.21 + 0.115j),), (tip - way * (0.21 - 0.115j),)]
    for ink, more in (WHITE, 0.06), (colour, 0.0):
        canvas.shape(shaft, stroke=ink, width=0.065 + more, closed=False)
        canvas.shape(head, fill=ink, stroke=ink, width=0.02 + more)


def _draw_person(canvas: Canvas, person: Person, clothes: str) -> None:
    pen = 1.2 * _PEN / person.size
    body: Path = [(-0.42 + 1.2j,), (-0.42 + 0.7j,), (-0.42 + 0.12j, 0.42 + 0.12j, 0.42 + 0.7j)]
    hair: Path = [(-0.27 + 0j,), (-0.33 - 0.4j, 0.33 - 0.4j, 0.27 + 0j)]
    hair += [(0.2 - 0.05j, 0.12 - 0.09j, 0.07 - 0.15j), (-0.07j, -0.15 - 0.04j, -0.27 + 0j)]
    smile: Path = [(-0.09 + 0.12j,), (-0.04 + 0.18j, 0.04 + 0.18j, 0.09 + 0.12j)]
    with canvas.moved(person.at, person.size):
        canvas.shape([*body, (0.42 + 1.2j,)], fill=clothes, stroke=NEAR_BLACK, width=pen)
        canvas.shape(circle(0.54), fill=WHITE, stroke=NEAR_BLACK, width=pen)
        canvas.shape(hair, fill=blend(clothes, BLACK, 0.3), stroke=NEAR_BLACK, width=pen)
        canvas.shape(smile, stroke=NEAR_BLACK, width=pen, closed=False)
        for eye in -0.095, 0.095:
            canvas.shape(circle(0.05), eye + 0.03j, fill=NEAR_BLACK)


def _draw_wheels(canvas: Canvas, at: complex, colour: str) -> None:
    canvas.line([at - 0.62, at + 0.62], NEAR_BLACK, 1.5 * _PEN)
    canvas.shape(rounded_box(0.92, 0.13, 0.04), at, fill=colour, stroke=NEAR_BLACK, width=_PEN)
    for hub in at - 0.26 + 0.11j, at + 0.26 + 0.11j:
        canvas.shape(circle(0.24), hub, fill=WHITE, stroke=NEAR_BLACK, width=1.5 * _PEN)
        canvas.shape(circle(0.07), hub, fill=NEAR_BLACK)
