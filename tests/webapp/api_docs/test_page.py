"""The API page is enough alone: its examples are run as they are shown."""

import json
import math
import subprocess
from pathlib import Path

import requests
from lxml import html

from tests.support.pdfs import text_of
from webapp.app import create_app
from worker.queue.task import run_job
from worker.settings import Settings

README = Path(__file__).parents[3] / "README.md"


def examples_on(page):
    return [each.text_content() for each in html.fromstring(page).xpath("//pre")]


def run(script, folder):
    command = ["bash", "-e", "-o", "pipefail", "-c", script]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_the_examples_work(server, tmp_path):
    one_line, *others = examples_on(requests.get(f"{server.url}/docs").text)
    assert one_line.replace(server.url, "localhost:8000") in README.read_text(encoding="utf-8")
    done = run(f"{one_line}\nmv deck.pdf animals.pdf\n{''.join(others)}", tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Animals" in text_of((tmp_path / "animals.pdf").read_bytes())
    assert "Farm" in text_of((tmp_path / "deck.pdf").read_bytes())
    warned, _, answers = done.stdout.partition("\n")
    assert warned.startswith("X-Onematch-Warnings: ") and "left_over" in warned
    printed = subprocess.check_output(["jq", "--slurp", "."], input=answers, text=True)
    made, status, report, seat, view, check = json.loads(printed)
    assert (status["id"], report["ok"], view["you"]) == (made["id"], True, seat["player"])
    assert requests.get(f"{server.api}/decks/{made['id']}").status_code == 404
    assert [sorted(card) for card in check["missing_cards"]] == [["cat", "eel", "fox"]]


def test_every_answer_with_a_pdf_names_the_warnings(server):
    def sent(route, words, **headers):
        options = {"words": "\n".join(words)}
        return requests.post(f"{server.api}/{route}", json=options, headers=headers)

    first = sent("pdfs", "abcde")
    report = requests.get(server.url + first.links["describedby"]["url"])
    codes = [check["code"] for check in report.json()["checks"] if check["status"] == "warn"]
    assert "left_over" in codes
    extras = requests.get(report.url.replace("report.json", "extras.pdf"))
    for answer in first, extras, sent("decks", "abcde", Accept="application/pdf"):
        assert answer.content.startswith(b"%PDF")
        assert answer.headers["X-Onematch-Warnings"].split(", ") == codes
    whole = sent("pdfs", "abc")
    assert whole.content.startswith(b"%PDF") and "X-Onematch-Warnings" not in whole.headers


def test_the_one_line_fails_aloud_and_leaves_no_pdf(server, tmp_path):
    line = examples_on(requests.get(f"{server.url}/docs").text)[0]
    (tmp_path / "bad.png").write_text("no picture")
    # The first is refused at once, and the second only by the worker.
    for fields, advice in ("-d pack=animls", "animals"), ("-F files=@bad.png", "bad.png"):
        done = run(line.replace("-d pack=animals", fields), tmp_path)
        assert (done.returncode, json.loads(done.stdout)["status"]) == (1, 422)
        assert advice in done.stdout
        assert not (tmp_path / "deck.pdf").exists()


def test_a_slow_deck_redirects_until_it_is_made_or_nobody_works_on_it(tmp_path):
    settings = Settings(data_dir=tmp_path, wait_seconds=0)
    app = create_app(settings)
    service, client = app.extensions["onematch"], app.test_client()
    service.janitor.stop()
    address = client.post("/api/v1/pdfs?pack=numbers&order=1").location
    refusal = client.get(address)
    assert (refusal.status_code, "No worker" in refusal.json["detail"]) == (503, True)
    service.worker_expected_within = math.inf
    again = client.get(address)
    assert (again.status_code, again.location) == (303, address)
    run_job(service.jobs.get(address.split("/")[-2]), settings)
    assert client.get(address).data.startswith(b"%PDF")


def test_the_page_has_this_services_limits_packs_tokens_and_every_body(tmp_path):
    limits = {"max_order": 7, "max_file_mb": 12, "max_queue": 40, "deck_rate": "11/minute"}
    client = create_app(Settings(data_dir=tmp_path, api_token="sesame", **limits)).test_client()
    client.environ_base["HTTP_X_API_TOKEN"] = "sesame"
    source = client.get("/docs").text
    page = html.fromstring(source)
    text = " ".join(page.text_content().split())
    told = ["order 7, which has 57 cards", "of 12 MB", "X-Onematch-Token", "Authorization: Bearer"]
    told += ["client: 11 per minute. For an address: 55 per", "8 may be one client's and 20 one"]
    assert [words for words in told if words not in text] == []
    assert "sesame" not in source
    assert text.count("curl -") == text.count('-H "X-API-Token: $SERVICE_TOKEN"') > 5
    packs = {pack["id"] for pack in client.get("/api/v1/packs").json["packs"]}
    assert packs <= set(page.xpath("//dt/code/text()"))
    links = {link[1:] for link in page.xpath("//a/@href") if link.startswith("#")}
    assert links <= set(page.xpath("//@id"))
    schemas = client.get("/api/v1/openapi.json").json["components"]["schemas"]
    for name in schemas.keys() - {"Options", "OptionsAndFiles"}:
        fields = page.xpath(f"//*[@id='body-{name}']//dt/code/text()")
        assert [field.rstrip("?") for field in fields] == list(schemas[name]["properties"])
