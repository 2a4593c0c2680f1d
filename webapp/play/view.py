"""What one player may know of a room. Nothing else about a room leaves the server."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Literal

from pydantic import BaseModel, Field

from webapp.play import rules
from webapp.play.rules import Hit, Player, Room, Rules


class Placed(BaseModel):
    """As in deck.json."""

    id: int
    x_mm: float
    y_mm: float
    diameter_mm: float
    angle_deg: float
    face: int


class Card(BaseModel):
    symbols: list[int] = Field(description="Their ids; empty where there is no card.")
    layout: list[Placed]


class SeenPlayer(BaseModel):
    id: int
    name: str
    cards: int
    place: int | None
    host: bool
    away: bool
    removable: bool = Field(description="Whether you may remove them.")


class Rival(BaseModel):
    id: int
    card: Card = Field(description="The top of their pile.")


class Finisher(BaseModel):
    id: int
    name: str
    cards_left: int = Field(description="The cards that they held at the end.")
    place: int = Field(description="From 1. In magpie and delivery, equal piles share a place.")


class Gone(BaseModel):
    id: int
    name: str
    removed: bool = Field(description="Whether the host removed them.")
    mid_game: bool = Field(description="Whether they still had cards.")


class View(BaseModel):
    code: str
    version: int = Field(description="It rises with each move. Ignore a view with a lower one.")
    state: Literal["lobby", "playing", "over"]
    game: int = Field(description="How many games have been dealt.")
    rules: Rules = Field(description="The game that was dealt last.")
    round: int = Field(description="It rises with each deal and each hit.")
    you: int = Field(description="Your id.")
    center: Card
    stack: int = Field(description="In magpie and delivery, the cards left in the centre.")
    hand: Card
    rivals: list[Rival] = Field(description="During delivery, the others who are playing.")
    players: list[SeenPlayer]
    ranking: list[Finisher] = Field(description="Those who have finished, the winner first.")
    gone: list[Gone] = Field(description="Those who have gone since the last deal.")
    last_hit: Hit | None
    found: int | None = Field(description="With two matches, the one that you have found.")
    frozen_ms: int = Field(description="How long your miss still freezes you.")
    under_way: bool = Field(description="False when the host may deal.")
    cards_each: int
    most_cards_each: int
    seats: int


# Each card's symbols by id, with their places.
Layouts = Sequence[Mapping[int, Placed]]


def view(room: Room, you: Player, cards: Layouts, now: float) -> View:
    host = rules.host(room, now)
    places = rules.places(room)
    rivals = room.racers if room.rules == "delivery" else []
    return View(
        code=room.code,
        version=room.version,
        state=room.state,
        game=room.game,
        rules=room.rules,
        round=room.round,
        you=you.id,
        center=_card(cards, room.center),
        stack=0 if room.rules == "sweep" or room.center is None else 1 + len(room.under_center),
        hand=_card(cards, you.pile[0] if you.pile else None),
        rivals=[Rival(id=p.id, card=_card(cards, p.pile[0])) for p in rivals if p.id != you.id],
        players=[
            SeenPlayer(
                id=player.id,
                name=player.name,
                cards=len(player.pile),
                place=places.get(player.id),
                host=player.id == host.id,
                away=player.is_away(now),
                removable=rules.may_remove(room, you, player, now),
            )
            for player in room.players
        ],
        ranking=[Finisher(**vars(each), place=places[each.id]) for each in room.ranking],
        gone=[
            Gone(id=each.id, name=each.name, removed=each.removed, mid_game=each.mid_game)
            for each in room.departures
            if each.game == room.game
        ],
        last_hit=room.last_hit,
        found=you.found_in(room.round),
        frozen_ms=max(0, ceil((you.frozen_until - now) * 1000)),
        under_way=rules.is_under_way(room, now),
        cards_each=room.cards_each,
        most_cards_each=rules.most_cards_each(room),
        seats=room.seats,
    )


def _card(cards: Layouts, index: int | None) -> Card:
    placed = {} if index is None else cards[index]
    return Card(symbols=list(placed), layout=list(placed.values()))
