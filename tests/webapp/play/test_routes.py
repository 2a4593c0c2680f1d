"""What the room routes and the play pages take and refuse."""

import gzip
import io
import json
import time
from functools import partial
from types import SimpleNamespace

import cairosvg
import cv2
import ifaddr
import numpy as np
import pytest
from PIL import Image

from tests.support.jobs import OWNER, finished_deck
from tests.support.made_up_language import english_in
from tests.support.pictures import photo
from tests.support.processes import Redis
from webapp.app import create_app
from webapp.common.owners import OWNER_COOKIE
from worker.queue.task import run_job
from worker.settings import Settings
from worker.store.finished_deck import design_of
from worker.store.jobs import JobStore

ROOMS = "/api/v1/rooms"
ELSEWHERE = {"REMOTE_ADDR": "198.51.100.7"}  # only a label: the test client opens no socket


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def deck(data):
    return finished_deck(data, pack="numbers", order=3)


@pytest.fixture
def client_with(data):
    def make(**settings):
        app = create_app(Settings(data_dir=data, **settings))
        app.extensions["onematch"].janitor.stop()
        return app.test_client()

    return make


@pytest.fixture(params=["memory", "redis"])
def store(request, tmp_path):
    if request.param == "memory":
        yield {}
    else:
        with Redis(tmp_path) as redis:
            yield {"redis_url": redis.url}


def opened(client, deck, **more):
    seat = client.post(ROOMS, json={"deck": deck, "name": "Ann"}, **more).json
    return f"{ROOMS}/{seat['code']}", {"Authorization": f"Bearer {seat['token']}"}


@pytest.mark.parametrize(
    ("path", "body", "status", "detail"),
    [
        ("/players", {}, 422, "name: It is missing"),
        ("/players", {"name": "  "}, 422, "name: Give"),
        ("/players", {"name": 7}, 422, "name: Give"),
        ("/players", {"name": "\u200b"}, 422, "name: It has characters"),
        ("/players", {"name": "\u3164"}, 422, "name: It has characters"),
        ("/players", {"name": "a\u202eb"}, 422, "name: It has characters"),
        ("/players", {"name": "\ud800"}, 422, "name: It has characters"),
        ("/players", {"name": "x" * 41}, 422, "is too long. The limit is 40 characters"),
        ("/players", {"nmae": "Bo"}, 422, "nmae: There is no such field. Did you mean name?"),
        ("/players", {"name": "Bo", "\ud800": 1}, 422, "There is no such field"),
        ("/players", ["Bo"], 422, "body: Send a JSON object"),
        ("/start", {"cards_each": 6}, 422, "cards_each: Choose 5, 8, 12 or even"),
        ("/start", {"cards_each": 5.0}, 409, "needs two players"),
        ("/start", {}, 409, "needs two players"),
        ("/claims", {"round": 1}, 422, "symbol: It is missing"),
        ("/claims", {"round": True, "symbol": 1}, 422, "round: 'true' does not work"),
        ("/claims", {"round": 1, "symbol": 1.5}, 422, "symbol: 1.5 does not work"),
        ("/claims", {"round": 1, "symbol": 10**18}, 422, "It should be less than"),
        ("/claims", {"round": "0", "symbol": "1.0"}, 409, "has not started"),
        ("/claims", {"round": 0.0, "symbol": 1}, 409, "has not started"),
    ],
)
def test_a_bad_call_is_told_what_to_do(client_with, deck, path, body, status, detail):
    client = client_with()
    room, host = opened(client, deck)
    response = client.post(room + path, json=body, headers=host)
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    assert detail in response.json["detail"]


@pytest.mark.parametrize("body", [{}, {"name": "x" * 41}, {"name": 7}, {"nmae": "Bo"}, []])
def test_a_bad_body_is_refused_in_the_caller_s_language(client_with, deck, body):
    client = client_with()
    room, _ = opened(client, deck)
    [english], [german] = (
        client.post(f"{room}/players", json=body, headers={"Accept-Language": code}).json["errors"]
        for code in ("en", "de")
    )
    assert english["field"] == german["field"] and english["message"] != german["message"]


def test_a_room_needs_a_finished_deck_of_three_cards(client_with, data):
    client = client_with()
    queued = client.post("/api/v1/decks").json["id"]
    tiny = finished_deck(data, pack="numbers", order=2, cards=2)
    ids = "x", queued, tiny, " ", 7, "\ud800"
    answers = [client.post(ROOMS, json={"deck": id, "name": "A"}) for id in ids]
    assert [answer.status_code for answer in answers] == [404, 409, 422, 422, 422, 404]
    assert "two players need 3" in answers[2].json["detail"]


def test_forms_small_letters_and_any_script_are_taken(client_with, deck):
    client = client_with()
    room, host = opened(client, deck)
    name = "<b>نور</b> 👩‍🚀"
    assert client.post(f"{room.lower()}/players", data={"name": name}).json["name"] == name
    assert (
        client.post(f"{room}/start", data={"cards_each": "5"}, headers=host).json["cards_each"] == 5
    )


def test_a_name_changes_and_everyone_learns_who_went_and_why_the_last_one_won(
    client_with, deck, store
):
    client = client_with(**store)
    room, ann = opened(client, deck)
    bo, cy, di = (
        {"Authorization": f"Bearer {client.post(f'{room}/players?name={name}').json['token']}"}
        for name in ("Bo", "Cy", "Di")
    )
    assert client.get(f"{room}/seats").json == {"seats": 8, "free": 4, "matches": 1}
    assert client.get(f"{ROOMS}/AAAA/seats").status_code == 404
    assert client.patch(f"{room}/players/2?name=Mud", headers=ann).status_code == 403
    renamed = client.patch(f"{room}/players/1?name=bo", headers=ann).json["players"][0]
    assert (renamed["name"], renamed["host"]) == ("bo 2", True)

    client.delete(f"{room}/players/4", headers=ann)
    assert client.get(room, headers=cy).json["gone"] == [
        {"id": 4, "name": "Di", "removed": True, "mid_game": False}
    ]
    client.post(f"{room}/start", headers=ann)
    client.delete(f"{room}/players/1", headers=ann)
    client.delete(f"{room}/players/2", headers=bo)
    view = client.get(room, headers=cy).json
    assert view["ranking"] == [{"id": 3, "name": "Cy", "cards_left": 4, "place": 1}]
    assert [(each["name"], each["mid_game"]) for each in view["gone"]] == [
        ("bo 2", True),
        ("Bo", True),
    ]
    assert "You have left" in client.get(room, headers=bo).json["detail"]
    assert "removed you" in client.get(room, headers=di).json["detail"]


@pytest.mark.parametrize(
    ("options", "wanted", "count"),
    [
        ({"order": 3, "cards": 11, "copies": 2}, [12, 5], 7),
        ({"order": 3}, list(range(8)), 13),
        ({"per_card": 4, "matches": 2}, [6], 7),
    ],
)
def test_a_deck_of_the_missed_words_is_the_smallest_that_holds_them(
    client_with, data, options, wanted, count
):
    deck = finished_deck(data, pack="numbers", **options)
    client = client_with()
    address = f"/decks/{deck}/play/print"
    assert client.post(address, data={"symbols": "99"}).status_code == 422
    form = {"symbols": ",".join(map(str, wanted)), "spares": "4"}
    job = JobStore(data).get(client.post(address, data=form).location.rpartition("/")[2])
    run_job(job, Settings(data_dir=data))
    before, after = (
        [each["name"] for each in client.get(f"/api/v1/decks/{id}/deck.json").json["symbols"]]
        for id in (deck, job.id)
    )
    assert len(after) == count
    assert {before[id] for id in [*wanted, 4]} <= set(after)
    assert client.get(f"/decks/{job.id}/edit").status_code == 200  # This browser owns it.


def test_a_full_room_says_why_in_the_askers_language(client_with, data, deck, made_up):
    client, small = client_with(), finished_deck(data, pack="numbers", order=2)
    for id, why in (deck, "it seats 8"), (small, "its deck has 7 cards, so it seats 6"):
        join = partial(client.post, f"{opened(client, id)[0]}/players", json={"name": "Bo"})
        *_, last = (join() for _ in range(8))
        assert (last.status_code, why in last.json["detail"]) == (409, True)
        assert english_in(join(headers={"Accept-Language": made_up}).json["detail"]) == []


def test_decks_made_from_a_game_are_in_their_players_language(client_with, data, deck, made_up):
    client = client_with()

    def made(address, code, **form):
        location = client.post(address, data=form, headers={"Accept-Language": code}).location
        return JobStore(data).get(location.split("/")[2])

    english, other, again = (made("/play", code, order=3) for code in ("en", made_up, made_up))
    assert (english.spec.language, other.spec.language, again.id) == ("en", made_up, other.id)
    assert made(f"/decks/{deck}/play/print", made_up, symbols=1).spec.language == made_up
    client.set_cookie(OWNER_COOKIE, OWNER)
    own = made(f"/decks/{deck}/play/print", made_up, symbols=1)
    run_job(own, Settings(data_dir=data))
    assert design_of(own).spec.language == "en"


def test_guessing_is_limited_by_address_and_never_stops_a_player(client_with, deck, store):
    client = client_with(guess_rate="3/hour", **store)
    room, host = opened(client, deck)
    stranger = {"Authorization": "Bearer guess"}

    def join(where, **more):
        return client.post(f"{where}/players", json={"name": "Bo"}, **more).status_code

    def look(where, headers):
        return client.get(where, headers=headers).status_code

    nowhere = f"{ROOMS}/AAAA"
    assert [join(room) for _ in range(4)] == [201] * 4
    assert [look(room, {}), look(nowhere, {})] == [401, 401]
    assert {look(nowhere, stranger) for _ in range(8)} == {404}  # as when a full room ends
    assert {join(nowhere) for _ in range(15)} == {404}  # as when a class copies it wrongly
    assert [look(room, stranger), join(f"{ROOMS}/BBBB")] == [403, 404]
    # From here on, a right code and a wrong one cannot be told apart.
    assert {join(nowhere), join(room), look(nowhere, stranger), look(room, stranger)} == {429}
    assert int(client.get(room, headers=stranger).headers["Retry-After"]) > 3000
    assert look(f"/play/{room[-4:]}/art.json", stranger) == 429
    assert (
        client.get(f"/play/{room[-4:]}").text.replace(room[-4:], "AAAA")
        == client.get("/play/AAAA").text
    )
    assert (look(room, host), join(room, environ_base=ELSEWHERE)) == (200, 201)


def test_an_ipv6_network_is_one_guesser(client_with):
    client = client_with(guess_rate="1/hour")
    answers = [
        client.post(f"{ROOMS}/AAAA/players", environ_base={"REMOTE_ADDR": address}).status_code
        for address in ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")
    ]
    assert answers == [404, 429, 404]


def test_a_camera_s_file_name_is_not_called_out(client_with, data, tmp_path):
    names = ["IMG_2041", "Gran"]
    for number, name in enumerate(names):
        photo(number).save(tmp_path / f"{name}.jpg")
    deck = finished_deck(data, [tmp_path / f"{name}.jpg" for name in names], words="1066")
    art = json.loads(gzip.decompress(client_with().get(f"/decks/{deck}/play/art.json").data))
    assert sorted(symbol["label"] for symbol in art["symbols"]) == ["", "1066", "Gran"]


def test_a_room_expires_after_its_last_move(client_with, deck, store, monkeypatch):
    client = client_with(room_hours=2, **store)
    room, host = opened(client, deck)
    start = time.time()

    def after(hours):
        monkeypatch.setattr(time, "time", lambda: start + hours * 3600)
        return client.get(room, headers=host).status_code

    assert after(1.5) == 200
    client.post(f"{room}/players", json={"name": "Bo"})
    assert [after(3.4), after(3.6)] == [200, 404]


def test_new_rooms_are_limited(client_with, deck):
    client = client_with(room_rate="1/hour")
    answers = [client.post(ROOMS, json={"deck": deck, "name": "A"}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [201, 429]


def test_on_a_private_service_a_seat_opens_its_room_and_nothing_else(client_with, deck):
    client = client_with(api_token="secret")
    room, host = opened(client, deck, headers={"X-API-Token": "secret"})
    art = client.get(f"/play/{room[-4:]}/art.json", headers=host)
    assert len(json.loads(gzip.decompress(art.data))["symbols"]) == 13
    assert client.get(room, headers=host).status_code == 200
    assert client.get(f"/api/v1/decks/{deck}", headers=host).status_code == 401
    assert client.post(f"{room}/players", json={"name": "Bo"}, headers=host).status_code == 401


def test_under_another_server_the_stream_gives_one_view_and_ends(client_with, deck):
    client = client_with()
    room, host = opened(client, deck)
    retry, data, *_ = client.get(f"{room}/events", headers=host).text.split("\n")
    assert retry == "retry: 500"
    assert json.loads(data.removeprefix("data: ")) == client.get(room, headers=host).json


@pytest.mark.parametrize(
    ("listening_on", "used", "peer", "invited_to"),
    [
        ("0.0.0.0", "localhost:8000", "127.0.0.1", "192.168.1.20:8000"),
        ("0.0.0.0", "games.example:8000", "127.0.0.1", "games.example:8000"),
        ("0.0.0.0", "localhost:8000", "172.17.0.1", "localhost:8000"),  # in a container
        ("127.0.0.1", "127.0.0.1:8000", "127.0.0.1", "127.0.0.1:8000"),
    ],
)
def test_the_qr_code_leads_to_an_address_that_phones_can_reach_or_the_page_says_how(
    client_with, monkeypatch, listening_on, used, peer, invited_to
):
    ips = [
        SimpleNamespace(ip=ip) for ip in ("127.0.0.1", ("::1", 0, 0), "172.17.0.1", "192.168.1.20")
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    client = client_with(host=listening_on)
    page, qr = (
        client.get(path, base_url=f"http://{used}", environ_base={"REMOTE_ADDR": peer})
        for path in ("/play/bcdf", "/play/BCDF/qr.svg")
    )
    picture = Image.open(io.BytesIO(cairosvg.svg2png(qr.data, scale=8))).convert("L")
    link = f"http://{invited_to}/play/BCDF"
    assert cv2.QRCodeDetector().detectAndDecode(np.asarray(picture))[0] == link
    assert f'value="{link}"' in page.text
    assert ("on this computer only" in page.text) == invited_to.startswith(("localhost", "127."))


def test_quick_games_share_one_deck_which_nobody_owns(client_with):
    client = client_with()
    first, again, other = (
        client.post("/play", data={"pack": pack, "order": 7}).location
        for pack in ("food", "food", "letters")
    )
    assert first == again != other
    assert "Making your deck" in client.get(first).text
    assert client.post(first.replace("/play", "/delete")).status_code == 403
    assert client.post("/play", data={"order": 16}).status_code == 422


def test_a_typed_code_leads_to_its_room_or_is_handed_back(client_with):
    client = client_with()
    assert client.get("/play?code=+bcdf").location == "/play/BCDF"
    response = client.get("/play?code=<b>")
    assert (response.status_code, 'value="&lt;b&gt;"' in response.text) == (422, True)


def test_a_room_with_anything_of_ones_own_has_a_long_code(client_with, data, deck, tmp_path):
    client, words = client_with(), "Ann Bo Cy Di Ed Flo Gus".replace(" ", "\n")
    photo(1, (80, 60)).save(tmp_path / "mia.png")
    with_a_photo = finished_deck(data, [tmp_path / "mia.png"], fill_from="food", order=2)
    for each, letters in (deck, 4), (finished_deck(data, words=words), 7), (with_a_photo, 7):
        code = client.post(ROOMS, json={"deck": each, "name": "Ann"}).json["code"]
        assert len(code) == letters
        assert client.get(f"/play?code={code.lower()}").location == f"/play/{code}"
        assert client.post(f"{ROOMS}/{code}/players", json={"name": "Bo"}).status_code == 201
    assert client.post(f"{ROOMS}/{code[:4]}/players", json={"name": "Cy"}).status_code == 404


def test_a_reprint_plays_as_its_whole_deck(client_with, data):
    page = client_with().get(f"/decks/{finished_deck(data, order=2, only_cards='3')}/play").text
    assert "Clear all 7 cards." in page and "Whole class" in page
