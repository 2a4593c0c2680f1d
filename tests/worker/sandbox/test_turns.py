import threading
import time

import pytest

from tests.support.processes import until
from worker.sandbox.pool import Busy, Turns


def test_one_client_never_has_every_place():
    turns = Turns(places=2, room=8)
    with turns.taken("a", 0):
        with pytest.raises(Busy), turns.taken("a", 0.01):
            pass
        with turns.taken("b", 0), pytest.raises(Busy), turns.taken("c", 0.01):
            pass


def test_clients_are_served_in_turn_and_none_fills_the_room():
    turns, served, threads = Turns(places=2, room=4), [], []

    def call(client):
        with turns.taken(client, 60):
            served.append(client)

    with turns.taken("x", 0):
        with turns.taken("y", 0):
            for count, client in enumerate("aaab", 1):
                if client == "b":
                    with pytest.raises(Busy):
                        call("a")
                threads.append(threading.Thread(target=call, args=[client]))
                threads[-1].start()
                until(lambda n=count: sum(map(len, turns._waiting.values())) == n, "it to wait")
        for thread in threads:
            thread.join()
    assert "".join(served) == "abaa"


def test_a_call_keeps_its_place_for_as_long_as_the_queue_moves():
    turns, served = Turns(places=2, room=40), []

    def call():
        with turns.taken("a", 0.5):
            time.sleep(0.05)
            served.append(1)

    threads = [threading.Thread(target=call) for _ in range(20)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(served) == 20
