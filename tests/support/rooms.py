"""A player who uses the REST routes."""

import json

import requests


class Player:
    def __init__(self, api, seat):
        assert "token" in seat, seat
        self.code, self.id, self.token = seat["code"], seat["player"], seat["token"]
        self.room = f"{api}/rooms/{self.code}"
        self.headers = {"Authorization": f"Bearer {self.token}"}

    @classmethod
    def hosting(cls, api, deck, name="Ann"):
        return cls(api, requests.post(f"{api}/rooms", json={"deck": deck, "name": name}).json())

    @classmethod
    def joining(cls, api, code, name="Bo"):
        return cls(api, requests.post(f"{api}/rooms/{code}/players", json={"name": name}).json())

    def send(self, method, path="", **fields):
        return requests.request(
            method, self.room + path, headers=self.headers, json=fields or None, timeout=60
        )

    def view(self):
        return self.send("GET").json()

    def deal(self, **fields):
        response = self.send("POST", "/start", **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def right_claim(self):
        view = self.view()
        card = view["rivals"][0]["card"] if view["rivals"] else view["hand"]
        [symbol] = set(card["symbols"]) & set(view["center"]["symbols"])
        return {"round": view["round"], "symbol": symbol}

    def claim(self, **fields):
        response = self.send("POST", "/claims", **(fields or self.right_claim()))
        assert response.status_code == 200, response.text
        return response.json()["result"]

    def follow(self):
        """Each pushed view, then "ended" if the server says so. The first has been read."""
        response = requests.get(
            f"{self.room}/events", headers=self.headers, stream=True, timeout=60
        )
        assert response.headers["Content-Type"].startswith("text/event-stream")

        def events():
            with response:
                for line in response.iter_lines(chunk_size=None):
                    if line == b"event: ended":
                        yield "ended"
                        return
                    if line.startswith(b"data: "):
                        yield json.loads(line[6:])

        stream = events()
        assert next(stream)["you"] == self.id
        return stream
