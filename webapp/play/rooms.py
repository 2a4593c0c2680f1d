"""The rules, put to work on stored rooms and real decks."""

import random
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from generator.i18n import tr, trn
from generator.options import InputError
from webapp.play import rules
from webapp.play.decks import layouts_of
from webapp.play.rules import Player, Result, Room, Rules
from webapp.play.stores import NoSuchRoom, Outcome, RoomStore, StoreUnavailable
from webapp.play.view import Layouts, View, view
from worker.store.finished_deck import design_of
from worker.store.jobs import Job, JobStore
from worker.store.sharing import is_personal

CODE_LETTERS = "BCDFGHJKLMNPRSTVWXZ"  # No vowels, so it spells nothing; no Q, which reads as O.
SHORT_CODE, LONG_CODE = 4, 7  # letters: one of 130,000 codes, or of 890 million
CODE_PATTERN = f"[A-Za-z]{{{SHORT_CODE}}}|[A-Za-z]{{{LONG_CODE}}}"
_CODE_TRIES = 30
_chance = random.SystemRandom()


class NotSeated(Exception):
    pass


class NoFreeCode(Exception):
    pass


@dataclass(frozen=True)
class SeatKey:
    code: str
    key: str


class Rooms:
    def __init__(self, store: RoomStore, jobs: JobStore, life_seconds: float) -> None:
        self.store = store
        self._jobs = jobs
        self._life_seconds = life_seconds

    def open(self, job: Job, name: str, key: str) -> Room:
        size, now = len(layouts_of(job)), time.time()
        if size < 3:
            # Translators: “It” is a deck.
            message = trn(
                "It has {count} card, and two players need 3. Use a larger deck.",
                "It has {count} cards, and two players need 3. Use a larger deck.",
                size,
            )
            raise InputError.about("deck", message)
        if design_of(job).spec.among == 3:
            # Translators: “It” is a deck.
            message = tr("It is played with three cards at a time, and a room shows two. Print it.")
            raise InputError.about("deck", message)
        letters = LONG_CODE if is_personal(job) else SHORT_CODE
        for _ in range(_CODE_TRIES):
            code = "".join(_chance.choices(CODE_LETTERS, k=letters))
            room = rules.join(Room(code, job.id, size, now + self._life_seconds), name, key, now)
            if self.store.add(room):
                return room
        raise NoFreeCode

    def find(self, code: str) -> Room:
        room = self.store.get(code)
        self.deck_of(room)
        return room

    def deck_of(self, room: Room) -> Job:
        """A room whose deck has been deleted ends here."""
        if job := self._jobs.get(room.deck):
            return job
        self._end(room.code)
        raise NoSuchRoom

    def end_those_of(self, decks: Collection[str]) -> None:
        """With Redis out of reach they stay until they expire, though nobody can open them."""
        with suppress(StoreUnavailable):
            for code in self.store.codes():
                with suppress(NoSuchRoom):
                    if self.store.get(code).deck in decks:
                        self._end(code)

    def _end(self, code: str) -> None:
        self.store.update(code, lambda room: (Room(code, room.deck, room.deck_size), None))

    def join(self, code: str, name: str, key: str) -> Room:
        def change(room: Room) -> tuple[Room, None]:
            return self._renewed(rules.join(room, name, key, time.time())), None

        return self.store.update(code, change)[0]

    def deal(self, seat: SeatKey, wanted: int | str, game: Rules = "sweep") -> None:
        def move(room: Room, by: Player, now: float) -> tuple[Room, None]:
            shuffled = _chance.sample(range(room.deck_size), room.deck_size)
            return rules.deal(room, by, wanted, shuffled, now, game), None

        self._play(seat, move)

    def claim(
        self, seat: SeatKey, cards: Layouts, in_round: int, symbol: int, rival: int | None = None
    ) -> Result:
        return self._play(
            seat, lambda room, by, now: rules.claim(room, by, in_round, symbol, cards, now, rival)
        )

    def rename(self, seat: SeatKey, name: str) -> None:
        self._play(seat, lambda room, by, _: (rules.rename(room, by, name), None))

    def remove(self, seat: SeatKey, player_id: int) -> None:
        self._play(seat, lambda room, by, now: (rules.remove(room, by, player_id, now), None))

    def views(self, code: str, keys: Collection[str]) -> dict[str, View]:
        """For each of the keys that has a seat. To look is to be present."""
        room, now = self.store.get(code), time.time()
        cards = layouts_of(self.deck_of(room))
        if rules.mark_seen(room, keys, now) != room:
            room, _ = self.store.update(code, lambda old: (rules.mark_seen(old, keys, now), None))
        return {p.key: view(room, p, cards, now) for p in room.players if p.key in keys}

    def _play(
        self, seat: SeatKey, move: Callable[[Room, Player, float], tuple[Room, Outcome]]
    ) -> Outcome:
        def change(stored: Room) -> tuple[Room, Outcome]:
            now = time.time()
            before = rules.mark_seen(stored, [seat.key], now)
            if (player := before.player(seat.key)) is None:
                raise NotSeated
            after, outcome = move(before, player, now)
            return after if after == before else self._renewed(after), outcome

        return self.store.update(seat.code, change)[1]

    def _renewed(self, room: Room) -> Room:
        """Only moves keep a room alive: a forgotten tab does not."""
        expires = time.time() + self._life_seconds if room.players else 0
        return replace(room, expires=expires, version=room.version + 1)
