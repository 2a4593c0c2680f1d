"""The stores' own guarantees, with the timing forced."""

import json
import os
import queue
import signal
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import redis

from tests.support.jobs import finished_deck
from tests.support.processes import DEADLINE_S, Redis
from webapp.common.socket_handover import Connection
from webapp.play import push, rules
from webapp.play.rooms import Rooms, SeatKey
from webapp.play.rules import Room
from webapp.play.stores import CircuitBreaker, MemoryStore, RedisStore, StoreUnavailable
from worker.store.jobs import JobStore


@pytest.fixture
def redis_server(tmp_path):
    with Redis(tmp_path) as running:
        yield running


@pytest.fixture(params=["memory", "redis"])
def store(request):
    if request.param == "memory":
        return MemoryStore()
    return RedisStore(request.getfixturevalue("redis_server").url)


def added(store):
    room = Room("BCDF", "the-deck", 57, expires=time.time() + 600)
    assert store.add(room)
    return room


def next_round(room):
    return replace(room, round=room.round + 1), room.round


def test_slow_updates_at_once_each_see_the_last_one_s_result(store):
    def slowly(room):
        time.sleep(0.01)
        return next_round(room)

    assert not store.add(replace(added(store), deck="another"))
    with ThreadPoolExecutor(8) as pool:
        seen = pool.map(lambda _: store.update("BCDF", slowly)[1], range(8))
    assert sorted(seen) == list(range(8))


def test_a_move_is_pushed_without_waiting_for_the_beat(store, tmp_path, monkeypatch):
    monkeypatch.setattr(push, "BEAT_SECONDS", 10**6)
    jobs = JobStore(tmp_path / "data")
    rooms = Rooms(store, jobs, 600)
    job = jobs.get(finished_deck(tmp_path / "data", pack="numbers", order=2))
    code = rooms.open(job, "Ann", "ann").code
    ours, theirs = socket.socketpair()
    theirs.settimeout(DEADLINE_S)
    push.Pusher(rooms).add(SeatKey(code, "ann"), Connection(ours, False, threading.Semaphore()))
    with ours, theirs:
        assert b'"Ann"' in theirs.recv(9999)
        rooms.join(code, "Bo", "bo")
        assert b'"Bo"' in theirs.recv(9999)


def test_a_game_that_the_last_release_stored_goes_on(redis_server):
    players = [
        {
            "id": n,
            "name": name,
            "key": name,
            "seen": 0,
            "pile": [n],
            "frozen_until": 0,
            "half": None,
        }
        for n, name in [(1, "Ann"), (2, "Bo")]
    ]
    stored = {"code": "BCDF", "deck": "deck", "deck_size": 7, "expires": time.time() + 60}
    stored |= {"version": 4, "players": players, "joins": 2, "state": "playing", "game": 1}
    stored |= {"round": 2, "cards_each": 2, "center": 0, "ranking": [], "departures": []}
    stored["last_hit"] = {"round": 1, "player": 1, "symbol": 3}
    redis.Redis.from_url(redis_server.url).set("onematch:room:1:BCDF", json.dumps(stored))
    room, result = RedisStore(redis_server.url).update(
        "BCDF", lambda room: rules.claim(room, room.players[1], 2, 5, [{5}, {5}, {5}], 0)
    )
    assert (result, room.center, rules.places(room)) == ("hit", 2, {2: 1, 1: 2})


def test_redis_forgets_a_room_by_itself(redis_server):
    store = RedisStore(redis_server.url)
    added(store)
    [key] = redis_server.client.keys()
    assert 0 < redis_server.client.ttl(key) <= 600
    store.update("BCDF", lambda room: (replace(room, expires=room.expires + 6000), None))
    assert 600 < redis_server.client.ttl(key) <= 6600


def test_an_update_whose_reply_is_lost_is_not_made_again(redis_server):
    store, pid = RedisStore(redis_server.url), redis_server.process.pid
    added(store)
    tries = []

    def while_redis_stalls(room):
        tries.append(room)
        if len(tries) == 1:
            os.kill(pid, signal.SIGSTOP)
            threading.Timer(1.5, os.kill, [pid, signal.SIGCONT]).start()
        return next_round(room)

    with pytest.raises(StoreUnavailable):
        store.update("BCDF", while_redis_stalls)
    assert redis_server.client.ping()
    assert len(tries) == 1
    assert store.get("BCDF").round <= 1


def test_while_redis_fails_only_one_caller_waits_for_it():
    fuse, entered, answer = CircuitBreaker(), threading.Event(), queue.Queue()

    def call(work):
        with fuse.guarding():
            return work()

    def fail():
        raise redis.TimeoutError

    with pytest.raises(StoreUnavailable):
        call(fail)
    with ThreadPoolExecutor(1) as pool:
        trial = pool.submit(call, lambda: (entered.set(), answer.get(timeout=DEADLINE_S)))
        entered.wait()
        with pytest.raises(StoreUnavailable):
            call(lambda: "not even tried")
        answer.put("back")
        trial.result()
    assert call(lambda: call(lambda: "two at once")) == "two at once"
