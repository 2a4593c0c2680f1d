"""Limits and privacy. With no worker, accepted jobs simply wait."""

import io
import re
import time
import zipfile
from pathlib import Path

import pytest
import requests
from PIL import Image

from generator.basics.storage import zip_bytes
from tests.support.pictures import blob, encoded
from webapp.app import create_app
from webapp.server import guards
from worker.settings import Settings

DECKS = "/api/v1/decks"


def files(*contents, name="a.png"):
    return {"files": [(io.BytesIO(content), name) for content in contents]}


def stored(tmp_path):
    return [*tmp_path.glob("data/uploads/*"), *tmp_path.glob("data/jobs/*")]


@pytest.mark.parametrize(
    ("settings", "contents", "status", "detail"),
    [
        ({"max_file_mb": 0.1}, [b"x", bytes(200_000)], 413, "a.png is larger than 0.1 MB"),
        ({"max_request_mb": 0.1}, [bytes(60_000)] * 2, 413, "0.1 MB of files"),
        ({"max_files": 3}, [b"x"] * 4, 413, "more than 3 files"),
        ({"max_disk_mb": 0.1}, [bytes(200_000)], 507, "disk space"),
    ],
)
def test_past_a_limit_comes_a_refusal_and_nothing_is_kept(
    client_with, tmp_path, settings, contents, status, detail
):
    response = client_with(**settings).post(DECKS, data=files(*contents))
    assert (response.status_code, response.json["status"]) == (status, status)
    assert detail in response.json["detail"]
    assert stored(tmp_path) == []


def test_a_zip_may_be_larger_than_one_file(client_with):
    archive = zip_bytes((f"{number}.png", bytes(60_000)) for number in range(3))
    assert client_with(max_file_mb=0.1).post(DECKS, data=files(archive)).status_code == 202


def test_long_text_and_a_full_queue_are_refused(client_with):
    client = client_with(max_queue=2)
    assert client.post(DECKS, json={"words": "a" * 5_000_000}).status_code == 413
    assert client.post(DECKS, json={"words": "a" * 200_000}).status_code == 422
    assert [client.post(DECKS).status_code for _ in range(3)] == [202, 202, 429]


def test_only_making_decks_counts_towards_the_rate(client_with):
    client = client_with(deck_rate="2/hour")
    status = client.post(DECKS).headers["Location"]
    assert {client.get(path).status_code for path in (status, "/healthz") * 20} == {200}
    assert client.post("/decks").status_code == 303
    refused = client.post(DECKS, headers={"X-Forwarded-For": "192.0.2.1"})
    assert (refused.status_code, "2 in 1 hour" in refused.json["detail"]) == (429, True)
    assert refused.headers["Retry-After"]


def test_behind_a_proxy_each_client_has_its_own_rate_and_cannot_forge_another(client_with):
    client = client_with(deck_rate="1/hour", trusted_proxies=1)
    chains = "192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"
    answers = [client.post(DECKS, headers={"X-Forwarded-For": chain}) for chain in chains]
    assert [answer.status_code for answer in answers] == [202, 202, 429]


def test_a_class_behind_one_address_stays_within_the_default_rates(client_with):
    client = client_with()
    assert {client.post(DECKS).status_code for _ in range(90)} == {202}
    assert {client.post("/studio/uploads").status_code for _ in range(30 * 57)} == {200}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 303),
        ({"Origin": "http://localhost"}, 303),
        ({"Origin": "null", "Sec-Fetch-Site": "same-origin"}, 303),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_posts_from_other_sites_are_refused(client_with, headers, status):
    assert client_with().post("/decks", headers=headers).status_code == status


def test_our_own_form_works_over_plain_http(client_with):
    client = client_with()
    assert "SameSite=Strict" in str(client.get("/").headers.getlist("Set-Cookie"))
    assert client.post("/decks", headers={"Origin": "null"}).status_code == 303


@pytest.mark.parametrize("path", ["/", "/nothing", "/api/v1/packs", "/packs/food/0.svg"])
def test_every_answer_has_the_protective_headers(client_with, path):
    headers = client_with().get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == (
        "nosniff",
        "no-referrer",
    )


def test_a_token_closes_a_private_service(client_with):
    client = client_with(api_token="sesame")
    assert client.get("/healthz").status_code == 200
    assert client.get("/").headers["WWW-Authenticate"].startswith("Basic")
    assert client.get("/", auth=("anyone", "sesame")).status_code == 200
    assert client.get("/api/v1/packs").status_code == 200  # The browser now has its cookie.
    client.delete_cookie("onematch_pass")
    assert client.post(DECKS, headers={"Authorization": "Bearer wröng"}).status_code == 401
    made = client.post(DECKS, headers={"Authorization": "Bearer sesame"})
    assert client.get(made.headers["Location"]).status_code == 401
    tokens = "sesame", made.json["token"]
    answers = [
        client.delete(made.location, headers={"Authorization": f"Bearer {t}"}) for t in tokens
    ]
    assert [answer.status_code for answer in answers] == [403, 204]


def test_decks_cannot_be_listed_and_names_lead_nowhere(client_with, tmp_path):
    client = client_with()
    assert client.get(DECKS).status_code == 405
    made = client.post(DECKS, data=files(b"cat", name="../../../escape.txt"))
    assert len(made.json["id"]) == 32
    assert not list(tmp_path.rglob("escape*"))
    for path in (f"{made.location}/..%2Frequest.json", f"{DECKS}/..", "/studio/pictures/../x"):
        assert client.get(path).status_code in (404, 422)
    assert Settings().host == "127.0.0.1"


def test_old_decks_and_uploads_are_erased(client_with, tmp_path, monkeypatch):
    client = client_with()
    janitor = client.application.extensions["onematch"].janitor
    made = client.post(DECKS, data=files(encoded(blob(1))))
    now = time.time()
    for hours, left in ((23, 2), (25, 0)):
        monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
        janitor.tidy()
        assert len(stored(tmp_path)) == left
    assert client.get(made.location).status_code == 404


def test_the_web_process_opens_no_upload_and_the_sandbox_is_capped(client_with, monkeypatch):
    small, huge = encoded(blob(1)), encoded(Image.new("RGB", (9000, 8000)), compress_level=1)
    monkeypatch.setattr(Image, "open", None)
    client = client_with(preview_megabytes=150)

    def thumbnail(content):
        [item] = client.post("/studio/uploads", data=files(content)).json["items"]
        return client.post("/studio/thumbnail", json={"key": item["id"]}).json

    assert "too much memory" in thumbnail(huge)["detail"]
    assert thumbnail(small)["treatment"] == "cutout"


def test_a_slow_preview_is_stopped_and_the_next_one_works(client_with):
    client = client_with(preview_seconds=1.5, max_order=32)
    slow = client.post("/studio/preview", json={"options": {"pack": "numbers", "order": 32}})
    assert "too much time" in slow.json["detail"]
    quick = client.post("/studio/word-list", json={"options": {"words": "cat\ndog"}})
    assert quick.json["entries"] == [["cat"], ["dog"]]


def zip_of_zeros():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(1001):
            archive.writestr(f"{number}.png", b"\0")
    return out.getvalue()


def svg(inside, prologue=""):
    return f'{prologue}<svg xmlns="http://www.w3.org/2000/svg">{inside}</svg>'.encode()


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
USES = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(10))
BOMBS = {
    "many.zip": zip_of_zeros(),
    "pixels.png": encoded(Image.new("1", (15_000, 10_000))),
    "deep.svg": svg("<g>" * 5000 + "</g>" * 5000),
    "entities.svg": svg("<text>&e10;</text>", f'<!DOCTYPE svg [<!ENTITY e0 "ha">{LAUGHS}]>'),
    "uses.svg": svg(f'<rect id="g0" width="1" height="1"/>{USES}'),
    "rows.txt": b"a\n" * 30_000,
}


def test_every_kind_of_bomb_is_refused_by_name(server):
    parts = [("files", bomb) for bomb in BOMBS.items()]
    answer = requests.post(
        f"{server.api}/decks", files=parts, headers={"Accept": "application/pdf"}
    )
    assert answer.status_code == 422
    named = {error["message"].split()[0] for error in answer.json()["errors"]}
    assert named >= set(BOMBS)


def test_a_refusal_may_quote_half_a_character(client_with):
    answer = client_with().post(
        "/api/v1/rooms", data='{"\\ud800": 1}', content_type="application/json"
    )
    assert (answer.status_code, answer.json["errors"][0]["field"]) == (422, "\ud800")


def test_blueprints_are_named_after_their_files_and_the_guards_name_real_routes(tmp_path):
    app = create_app(Settings(data_dir=tmp_path))
    for name, blueprint in app.blueprints.items():
        _, folder, file = f"{blueprint.import_name}.pages".split(".")[:3]
        in_a_feature = folder if file == "pages" else f"{folder}_{file}"
        assert name == (file if folder in ("common", "server") else in_a_feature)
    # A route that is misnamed there would lose its rate limit in silence.
    assert {*guards._MAKE_DECKS, *guards._OPEN_TO_ALL} <= app.view_functions.keys()
    for start in guards._WORK:
        assert any(endpoint.startswith(start) for endpoint in app.view_functions), start


def test_every_link_names_a_real_route(tmp_path):
    app = create_app(Settings(data_dir=tmp_path))
    sources = (path for path in Path(app.root_path).rglob("*") if path.suffix in (".py", ".html"))
    linked = re.findall(r"""url_for\(\s*["'](\w[\w.]*)""", "".join(map(Path.read_text, sources)))
    assert linked and set(linked) <= app.view_functions.keys()
