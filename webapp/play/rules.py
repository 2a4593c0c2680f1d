"""The games in a room, as pure functions. The time and the shuffled cards are passed in.

In Clean Sweep the players get rid of their piles. In Magpie and Special Delivery the piles grow,
from a stack in the centre.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

MOST_PLAYERS = 8
PILE_CHOICES = (5, 8, 12, "even")
FREEZE_SECONDS = 1.5
AWAY_SECONDS = 20
# Long enough to send an invitation from another app, or to get through a tunnel.
GONE_SECONDS = 120
_DEPARTURES_KEPT = 2 * MOST_PLAYERS
_SIGHTING_SECONDS = 3  # Presence is noted no more often, which spares the store.

Cards = Sequence[Collection[int]]  # each card's symbols; a room holds indices into this
Result = Literal["hit", "miss", "stale", "frozen", "half"]
Rules = Literal["sweep", "magpie", "delivery"]


class RoomFull(Exception):
    """Its argument is the room."""


class Alone(Exception):
    pass


class UnderWay(Exception):
    pass


class NotStarted(Exception):
    pass


class NoSuchRival(Exception):
    pass


class MayNotDeal(Exception):
    pass


class MayNotRemove(Exception):
    pass


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    key: str  # the hash of their token
    seen: float
    pile: tuple[int, ...] = ()  # from the top
    frozen_until: float = 0
    half: tuple[int, int] | None = None  # a round, and the first of its two matches

    def found_in(self, in_round: int) -> int | None:
        return self.half[1] if self.half and self.half[0] == in_round else None

    def is_away(self, now: float, seconds: float = AWAY_SECONDS) -> bool:
        return now - self.seen > seconds


@dataclass(frozen=True)
class Finisher:
    """Apart from the players, so that a winner who leaves has still won."""

    id: int
    name: str
    cards_left: int = 0  # in Clean Sweep, only the one who had nobody left to race has any


@dataclass(frozen=True)
class Departure:
    id: int
    name: str
    key: str
    game: int
    removed: bool  # by the host
    mid_game: bool  # with cards still to play


@dataclass(frozen=True)
class Hit:
    round: int
    player: int
    symbol: int
    other_symbol: int | None = None  # where there are two matches
    rival: int | None = None  # who was given the card, in Special Delivery


@dataclass(frozen=True)
class Room:
    """It is stored as JSON, so a new field needs a default."""

    code: str
    deck: str
    deck_size: int
    expires: float = 0
    version: int = 0
    players: tuple[Player, ...] = ()
    joins: int = 0
    state: Literal["lobby", "playing", "over"] = "lobby"
    game: int = 0
    round: int = 0  # runs on through rematches, so that an old game's claim is stale
    rules: Rules = "sweep"
    cards_each: int = 0
    center: int | None = None
    under_center: tuple[int, ...] = ()  # the rest of the stack, from the top
    last_hit: Hit | None = None
    ranking: tuple[Finisher, ...] = ()
    departures: tuple[Departure, ...] = ()

    @property
    def seats(self) -> int:
        return min(MOST_PLAYERS, self.deck_size - 1)

    @property
    def racers(self) -> list[Player]:
        return [player for player in self.players if self.is_racing(player)]

    def is_racing(self, player: Player) -> bool:
        return self.state == "playing" and bool(player.pile)

    def player(self, key: str) -> Player | None:
        return next((player for player in self.players if player.key == key), None)

    def departure(self, key: str) -> Departure | None:
        return next((each for each in self.departures if each.key == key), None)


def host(room: Room, now: float) -> Player:
    """Whoever has been here longest, passing over those who are away."""
    patience = AWAY_SECONDS if room.game else GONE_SECONDS
    return next((p for p in room.players if not p.is_away(now, patience)), room.players[0])


def most_cards_each(room: Room) -> int:
    return (room.deck_size - 1) // max(len(room.players), 2)


def is_under_way(room: Room, now: float) -> bool:
    """A game that only absent players could finish does not hold up those who have finished."""
    finished = {finisher.id for finisher in room.ranking}
    is_awaited = any(p.id in finished and not p.is_away(now) for p in room.players)
    patience = AWAY_SECONDS if is_awaited else GONE_SECONDS
    return any(room.is_racing(p) and not p.is_away(now, patience) for p in room.players)


def join(room: Room, name: str, key: str, now: float) -> Room:
    """Someone who comes during a game watches it, and is dealt into the next."""
    if len(room.players) >= room.seats:
        raise RoomFull(room)
    player = Player(room.joins + 1, _unlike(name, room.players), key, now)
    return replace(room, players=(*room.players, player), joins=player.id)


def rename(room: Room, by: Player, name: str) -> Room:
    name = _unlike(name, [player for player in room.players if player.id != by.id])
    ranking = tuple(replace(f, name=name) if f.id == by.id else f for f in room.ranking)
    return replace(_with(room, replace(by, name=name)), ranking=ranking)


def _unlike(name: str, others: Sequence[Player]) -> str:
    taken = {player.name.casefold() for player in others}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each.casefold() not in taken)


def mark_seen(room: Room, keys: Collection[str], now: float) -> Room:
    for player in room.players:
        if player.key in keys and now - player.seen > _SIGHTING_SECONDS:
            room = _with(room, replace(player, seen=now))
    return room


def may_remove(room: Room, by: Player, other: Player, now: float) -> bool:
    """Anyone may leave. A host may not oust a rival in mid-game, nor one that they stand in for."""
    if by.id == other.id:
        return True
    if by.id != host(room, now).id or (room.is_racing(other) and not other.is_away(now)):
        return False
    return other.id > by.id or other.is_away(now, GONE_SECONDS)


def remove(room: Room, by: Player, player_id: int, now: float) -> Room:
    """Their pile leaves with them."""
    other = next((player for player in room.players if player.id == player_id), None)
    if other is None:
        return room
    if not may_remove(room, by, other, now):
        raise MayNotRemove
    gone = Departure(
        other.id, other.name, other.key, room.game, other.id != by.id, room.is_racing(other)
    )
    players = tuple(player for player in room.players if player.id != other.id)
    departures = (*room.departures, gone)[-_DEPARTURES_KEPT:]
    return _ended(replace(room, players=players, departures=departures))


def deal(
    room: Room,
    by: Player,
    wanted: int | str,
    shuffled: Sequence[int],
    now: float,
    rules: Rules = "sweep",
) -> Room:
    """`wanted` is for Clean Sweep: one of PILE_CHOICES, cut down to what the deck allows."""
    if by.id != host(room, now).id:
        raise MayNotDeal
    if is_under_way(room, now):
        raise UnderWay
    if len(room.players) < 2:
        raise Alone
    most = most_cards_each(room) if rules == "sweep" else 1
    each = min(wanted, most) if isinstance(wanted, int) else most
    center, *rest = shuffled
    players = tuple(
        replace(player, pile=tuple(rest[seat * each : (seat + 1) * each]), frozen_until=0)
        for seat, player in enumerate(room.players)
    )
    return replace(
        room,
        players=players,
        state="playing",
        game=room.game + 1,
        round=room.round + 1,
        rules=rules,
        cards_each=each,
        center=center,
        under_center=() if rules == "sweep" else tuple(rest[len(players) :]),
        last_hit=None,
        ranking=(),
    )


def claim(
    room: Room,
    by: Player,
    in_round: int,
    symbol: int,
    cards: Cards,
    now: float,
    rival: int | None = None,
) -> tuple[Room, Result]:
    """`rival` is for Special Delivery. Without it, any rival's card may hold the match."""
    if room.state == "lobby":
        raise NotStarted
    if in_round != room.round or room.center is None or not room.is_racing(by):
        return room, "stale"
    if now < by.frozen_until:
        return room, "frozen"
    if not (owners := _whose_cards(room, by, rival)):  # That rival has just left.
        return room, "stale"
    matches = {each.id: {*cards[each.pile[0]]} & {*cards[room.center]} for each in owners}
    if not any(symbol in match for match in matches.values()):
        return _with(room, replace(by, frozen_until=now + FREEZE_SECONDS)), "miss"
    called = {symbol, by.found_in(room.round)}
    matched = [each for each in owners if symbol in matches[each.id] and matches[each.id] <= called]
    if not matched:
        return _with(room, replace(by, half=(room.round, symbol))), "half"
    owner = min(matched, key=lambda each: len(each.pile))  # as the caller would choose
    other_symbol = min(matches[owner.id] - {symbol}, default=None)
    hit = Hit(room.round, by.id, symbol, other_symbol, None if owner.id == by.id else owner.id)
    moved = _dropped(room, by) if room.rules == "sweep" else _taken(room, owner, room.center)
    return _ended(replace(moved, round=room.round + 1, last_hit=hit)), "hit"


def places(room: Room) -> dict[int, int]:
    """By player. Where the cards are counted, equal piles share a place."""
    counts = [finisher.cards_left for finisher in room.ranking]
    return {
        finisher.id: 1 + (index if room.rules == "sweep" else counts.index(finisher.cards_left))
        for index, finisher in enumerate(room.ranking)
    }


def _whose_cards(room: Room, by: Player, rival: int | None) -> list[Player]:
    """Those whose top card this player may match with the centre."""
    if room.rules != "delivery":
        return [by]
    if rival is not None and (rival == by.id or not 0 < rival <= room.joins):
        raise NoSuchRival
    return [each for each in room.racers if each.id != by.id and rival in (None, each.id)]


def _dropped(room: Room, by: Player) -> Room:
    """Their top card becomes the centre."""
    top, *rest = by.pile
    ranking = room.ranking if rest else (*room.ranking, Finisher(by.id, by.name))
    return replace(_with(room, replace(by, pile=tuple(rest))), center=top, ranking=ranking)


def _taken(room: Room, owner: Player, center: int) -> Room:
    """The centre's top card goes on their pile."""
    return replace(
        _with(room, replace(owner, pile=(center, *owner.pile))),
        center=next(iter(room.under_center), None),
        under_center=room.under_center[1:],
    )


def _with(room: Room, player: Player) -> Room:
    return replace(room, players=tuple(player if p.id == player.id else p for p in room.players))


def _ended(room: Room) -> Room:
    """A game ends when the stack is gone, or when the last one with cards has nobody to race."""
    racers = room.racers
    if room.state != "playing" or (len(racers) > 1 and room.center is not None):
        return room
    racers.sort(key=lambda player: len(player.pile), reverse=room.rules == "magpie")
    ranking = (*room.ranking, *(Finisher(p.id, p.name, len(p.pile)) for p in racers))
    if room.rules == "sweep":
        room = replace(room, players=tuple(replace(player, pile=()) for player in room.players))
    return replace(room, state="over", ranking=ranking)
