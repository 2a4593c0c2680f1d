"""Put symbols where a person wants them, and have the others make room."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.ops import polylabel

from generator.art.face import Face
from generator.art.joining import least_radius_mm
from generator.art.silhouette import Silhouette
from generator.basics.geometry import Floats, to_xy
from generator.design import CardLayout, Placement
from generator.layout.gaps_and_margins import make_legal
from generator.layout.physics import MANY_PROBES, Phase, World, solid
from generator.layout.pieces import PackingRules
from generator.options.deal_options import Move

SMALLEST_MM = 9.0
_GIVE_WAY = Phase(68, pressure=(0.25, 0.01), stride=(0.07, 0.015), refresh=4, probes=MANY_PROBES)
_POLISH = Phase(32, pressure=(0.006, 0.0005), stride=(0.006, 0.002), refresh=8, probes=MANY_PROBES)
_SIZES = (1, 0.88, 0.75, 0.6, 0.45, 0.3)  # of the size asked for, until the others have room
_BURIED = 0.4  # A symbol of which this much is covered moves to the largest hole.
_SLACK_MM = 0.04
_MENDING_MM = 0.5  # The exact check may leave a symbol a little under the smallest size.


def with_moves(
    card: CardLayout,
    faces: Sequence[Face],
    moves: Sequence[Move],
    rules: PackingRules,
    former: Mapping[int, float] | None = None,
) -> CardLayout | None:
    """As near to the moves as the gap and the margin allow, or None if the others have no room.

    Of moves that collide, the later wins. A card that keeps the rules already is left as it is.
    Symbols that gave way earlier may swell to their `former` diameters again.
    """
    silhouettes = [face.silhouette for face in faces]
    turns = np.array([rules.turn_within(face.most_turn_deg) for face in faces])
    place_of = {placed.symbol: place for place, placed in enumerate(card)}
    wanted = list(card)
    for move in moves:
        place = place_of[move.id]
        wanted[place] = _moved(wanted[place], faces[place], move, turns[place], rules)
    moved = list(dict.fromkeys(place_of[move.id] for move in reversed(moves)))
    for share in _SIZES:
        start, held = wanted.copy(), list[int]()
        for place in moved:
            sized = replace(start[place], diameter=start[place].diameter * share)
            start[place] = _inside(sized, silhouettes[place], rules)
            if _is_clear(place, held, start, silhouettes, rules):
                held.append(place)
        hoped = [
            p
            if n in held
            else replace(p, diameter=max(p.diameter, (former or {}).get(p.symbol, 0)))
            for n, p in enumerate(start)
        ]
        if found := _around(start, hoped, held, silhouettes, turns, rules):
            return found
    return None


def _moved(
    placed: Placement, face: Face, move: Move, most_turn: float, rules: PackingRules
) -> Placement:
    x = placed.center.real if move.x_mm is None else move.x_mm
    y = placed.center.imag if move.y_mm is None else move.y_mm
    angle = placed.angle_deg if move.angle_deg is None else move.angle_deg
    most = float(np.degrees(most_turn))
    if abs(turn := (angle + 180) % 360 - 180) > most + 0.01:
        angle = float(np.copysign(most, turn))
    least = min(max(SMALLEST_MM, 2 * least_radius_mm(face)), placed.diameter)
    diameter = min(move.diameter_mm or placed.diameter, 2 * rules.radius)
    if diameter < least - _MENDING_MM:
        diameter = least
    return replace(placed, center=complex(x, y), diameter=diameter, angle_deg=angle)


def _shape(placed: Placement, silhouette: Silhouette) -> shapely.Polygon:
    return shapely.Polygon(to_xy(placed.center + placed.transform * silhouette.outline))


def _inside(placed: Placement, silhouette: Silhouette, rules: PackingRules) -> Placement:
    """Pushed in from the edge, and made smaller only where that is not enough."""
    normals, offsets = rules.walls
    reach = (to_xy(normals) @ to_xy(placed.transform * silhouette.outline).T).min(axis=1)
    center, share = placed.center, 1.0
    for step in range(1, 400):
        room = (normals.conj() * center).real + offsets + share * reach - rules.margin
        if room.min() >= 0:
            break
        center += normals[room.argmin()] * (_SLACK_MM - room.min())
        share *= 0.96 if step % 10 == 0 else 1
    return replace(placed, center=complex(center), diameter=placed.diameter * share)


def _is_clear(
    place: int,
    others: Sequence[int],
    card: Sequence[Placement],
    silhouettes: Sequence[Silhouette],
    rules: PackingRules,
) -> bool:
    shapes = [_shape(card[other], silhouettes[other]) for other in others if other != place]
    own = _shape(card[place], silhouettes[place])
    return not (shapes and shapely.dwithin(own, shapes, rules.gap).any())


def _around(
    start: list[Placement],
    hoped: list[Placement],
    held: list[int],
    silhouettes: Sequence[Silhouette],
    turns: Floats,
    rules: PackingRules,
) -> CardLayout | None:
    everyone = range(len(start))
    free = [place for place in everyone if place not in held]
    in_the_way = [p for p in free if not _is_clear(p, everyone, start, silhouettes, rules)]
    if not in_the_way and hoped == start:
        return make_legal(tuple(start), silhouettes, rules)
    loosened = _loosened(start, held, in_the_way, silhouettes, rules)
    card = list(_settled(loosened, hoped, held, silhouettes, turns, rules))
    for place in free * 2:  # Whatever need not have moved goes back.
        if card[place].diameter > start[place].diameter + _SLACK_MM:
            continue
        back = [*card[:place], start[place], *card[place + 1 :]]
        card = back if _is_clear(place, everyone, back, silhouettes, rules) else card
    for now, was in zip(card, start, strict=True):
        if now.diameter < min(was.diameter, max(SMALLEST_MM, 0.3 * was.diameter)) - _SLACK_MM:
            return None
    return make_legal(tuple(card), silhouettes, rules)


def _loosened(
    start: list[Placement],
    held: list[int],
    in_the_way: list[int],
    silhouettes: Sequence[Silhouette],
    rules: PackingRules,
) -> list[Placement]:
    """Those in the way begin small and on free ground, from where they can swell again."""
    card, shapes = start.copy(), list(map(_shape, start, silhouettes))
    taken = shapely.union_all([shapes[place].buffer(rules.gap) for place in held])
    for place in in_the_way:
        ground = shapes[place].buffer(0).difference(taken)
        if ground.area < (1 - _BURIED) * shapes[place].area:
            others = [shape.buffer(rules.gap) for n, shape in enumerate(shapes) if n != place]
            ground = rules.room(rules.margin).difference(shapely.union_all(others))
        if ground.is_empty:
            continue
        hole = polylabel(max(shapely.get_parts(ground), key=lambda part: part.area), 0.5)
        small = replace(card[place], diameter=0.4 * card[place].diameter)
        center = complex(hole.x, hole.y) - small.transform * solid(silhouettes[place]).centroid
        card[place] = replace(small, center=center)
        shapes[place] = _shape(card[place], silhouettes[place])
    return card


def _settled(
    card: list[Placement],
    wanted: list[Placement],
    held: list[int],
    silhouettes: Sequence[Silhouette],
    turns: Floats,
    rules: PackingRules,
) -> CardLayout:
    cell, solids = rules.cell(len(card)), list(map(solid, silhouettes))
    world = World(solids, rules, cell)
    [bodies] = world.bodies([solids], turns)
    now, most = np.array([[p.diameter / 2 / cell for p in each] for each in (card, wanted)])
    bodies["target"] = bodies["most"] = most
    bodies["stretch"] = np.log(now / most)
    bodies["may_shrink"] = bodies["may_grow"] = 3
    bodies["held"][held] = True
    bodies["least"][held] = 1e3  # Above `most`, it pins the size.
    areas = [each.area for each in solids] * most**2
    bodies["share"] = areas / areas.sum()
    bodies["position"] = [p.center / cell for p in card]
    bodies["angle"] = np.radians([(p.angle_deg + 180) % 360 - 180 for p in card])
    for phase in _GIVE_WAY, _POLISH:
        world.settle(bodies, phase)
    poses = bodies["position"] * cell, bodies["radius"] * 2 * cell, np.degrees(bodies["angle"])
    return tuple(
        placed if place in held else Placement(placed.symbol, placed.face, *pose)
        for place, (placed, *pose) in enumerate(
            zip(card, *(a.tolist() for a in poses), strict=True)
        )
    )
