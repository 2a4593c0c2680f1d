"""Checking a deck over REST, and printing what it lacks from the command."""

import io
import json

import openpyxl
import pytest
import requests

from tests.support.pdfs import text_of
from tests.support.pictures import blob
from webapp.cli import main

SIX_OF_SEVEN = "ant,bee,cat\nant,dog,eel\nant,fox,gnu\nbee,dog,fox\nbee,eel,gnu\ncat,dog,gnu\n"


@pytest.mark.parametrize(
    "parts",
    [
        {"files": {"file": ("deck.csv", SIX_OF_SEVEN.encode("utf-16"))}},
        {"data": SIX_OF_SEVEN, "headers": {"Content-Type": "application/x-www-form-urlencoded"}},
    ],
    ids=["as a file", "as curl's body"],
)
def test_the_route_finds_the_missing_card_and_keeps_nothing(server, parts):
    before = set(server.data.glob("uploads/*"))
    found = requests.post(f"{server.api}/checks", **parts).json()
    assert (found["valid"], found["complete"], found["completion"]) == (True, False, "unique")
    assert list(map(sorted, found["missing_cards"])) == [["cat", "eel", "fox"]]
    assert set(server.data.glob("uploads/*")) == before


@pytest.mark.parametrize("parts", [{"data": b"\x89PNG\0\0"}, {"files": {"files": ("a", "b")}}, {}])
def test_what_is_no_deck_is_refused(server, parts):
    response = requests.post(f"{server.api}/checks", **parts)
    assert (response.status_code, response.json()["errors"][0]["field"]) == (422, "file")


@pytest.mark.parametrize(("which", "numbers"), [("missing", [7]), ("all", [1, 2, 3, 4, 5, 6, 7])])
def test_the_command_prints_cards_with_pictures_by_name(which, numbers, tmp_path, capsys):
    (tmp_path / "deck.csv").write_text(SIX_OF_SEVEN)
    blob(1).save(tmp_path / "Fox.png")
    arguments = ["--print", which, "--out", tmp_path / "out", "--pictures", tmp_path / "Fox.png"]
    assert main(["check", *map(str, [tmp_path / "deck.csv", "--json", *arguments])]) == 0
    assert json.loads(capsys.readouterr().out)["valid"]
    report = json.loads((tmp_path / "out/report.json").read_text())
    assert [card["number"] for card in report["cards"]] == numbers
    last = {report["symbols"][id]["name"] for id in report["cards"][-1]["symbols"]}
    assert last == {"cat", "eel", "fox"}
    [as_words] = (check["symbols"] for check in report["checks"] if check["code"] == "no_picture")
    assert sorted(as_words) == ["ant", "bee", "cat", "dog", "eel", "gnu"]


def test_the_command_writes_the_poster(tmp_path):
    (tmp_path / "deck.csv").write_text(SIX_OF_SEVEN)
    assert main(["check", str(tmp_path / "deck.csv"), "--poster", str(tmp_path / "p.pdf")]) == 0
    assert "gnu" in text_of((tmp_path / "p.pdf").read_bytes())


def test_our_own_deck_json_and_a_workbook_are_read(server):
    deck = server.submit(order=3, cards=11)
    server.finished(deck)
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["My deck"], [], *(line.split(",") for line in SIX_OF_SEVEN.split())):
        book.active.append(row)
    book.save(saved)
    for data, missing in ((server.file(deck, "deck.json").content, 2), (saved.getvalue(), 1)):
        found = requests.post(f"{server.api}/checks", files={"file": ("deck", data)}).json()
        assert (found["valid"], len(found["missing_cards"])) == (True, missing)


def test_the_route_takes_a_layout(server):
    found = requests.post(f"{server.api}/checks?layout=columns", data=SIX_OF_SEVEN).json()
    assert (found["valid"], found["cards"]) == (False, 3)
    refused = requests.post(f"{server.api}/checks?layout=fan", data=SIX_OF_SEVEN)
    assert (refused.status_code, refused.json()["errors"][0]["field"]) == (422, "layout")


def test_a_hyphen_in_a_pictures_name_stands_for_a_space(tmp_path):
    (tmp_path / "deck.csv").write_text(SIX_OF_SEVEN.replace("fox", "ice cube"))
    blob(1).save(tmp_path / "ice-cube.png")
    arguments = ["--print", "all", "--out", tmp_path, "--pictures", tmp_path / "ice-cube.png"]
    assert main(["check", *map(str, [tmp_path / "deck.csv", *arguments])]) == 0
    checks = json.loads((tmp_path / "report.json").read_text())["checks"]
    [as_words] = (check["symbols"] for check in checks if check["code"] == "no_picture")
    assert len(as_words) == 6 and "ice cube" not in as_words


def test_the_route_asks_for_an_encoding_and_takes_it(server):
    data = "£1,£2,£3\n£1,£4,£5\n£2,£4,£6".encode("cp1252")
    refused = requests.post(f"{server.api}/checks", data=data)
    assert (refused.status_code, refused.json()["errors"][0]["field"]) == (422, "encoding")
    found = requests.post(f"{server.api}/checks?encoding=cp1252", data=data).json()
    assert found["symbol_counts"][0]["name"] == "£1"
