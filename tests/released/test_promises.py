"""What each release promised. The files were made by that commit, and are never made again."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
import requests
from PIL import Image

from generator import DeckSpec, build
from tests.released.record import interface
from tests.support.decks import listing, names
from tests.support.pdfs import page_pixels, unlike_share
from tests.support.processes import Server
from webapp.cli import main

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/interface.txt"))
A_CENTURY_HOURS = 876_000
BROKEN_FOR_GOOD_REASON = {  # Each is in CHANGELOG.md.
    'option photo_shape default "round"',
    'option back_design default "stars"',
    'option back_color default "#5134d6"',
}

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def holds(new, old):
    """Whether `new` has all of `old`. Objects may have gained fields."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def parts_of(saved):
    with zipfile.ZipFile(io.BytesIO(saved)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def shown(jpeg):
    """The pixels of a round picture, within the line that is drawn round a sticker."""
    pixels = np.array(Image.open(io.BytesIO(jpeg)), int)
    y, x = (np.linspace(-1, 1, side) for side in pixels.shape[:2])
    return pixels[np.hypot(x, y[:, None]) < 0.97]


def test_no_release_is_missing():
    assert {"ed32851", "3d81ab8"} <= {release.name for release in RELEASES}


@each_release
def test_no_flag_option_route_or_public_name_has_gone(release, tmp_path):
    promised = (release / "interface.txt").read_text().splitlines()
    assert sorted(set(promised) - set(interface(tmp_path)) - BROKEN_FOR_GOOD_REASON) == []


@each_release
def test_its_saved_deck_opens_whole(release):
    deck = build(sources=[release / "deck.onematch"])
    listed = json.loads((release / "deck.json").read_bytes())
    del listed["options"]["words"], listed["options"]["photo_shape"]  # The symbols are ready-made.
    assert holds(listing(deck), listed)
    report = json.loads((release / "report.json").read_bytes())
    if ink := report["figures"].pop("ink_percent", None):  # It counts the back's hidden corners.
        assert deck.report["figures"]["ink_percent"] == pytest.approx(ink, abs=0.15)
    assert holds(deck.report, {name: report[name] for name in report.keys() - {"checks"}})

    before, after = map(
        parts_of, [(release / "deck.onematch").read_bytes(), deck.read("deck.onematch")]
    )
    old, new = (json.loads(parts.pop("onematch.json")) for parts in (before, after))
    assert len(before) == 2 and after.keys() == before.keys()  # the photo and the back
    assert all(np.abs(shown(after[name]) - shown(before[name])).max() <= 12 for name in before)
    assert holds(new["back_picture"], old["back_picture"])
    for was, now in zip(old["symbols"], new["symbols"], strict=True):
        assert [(f["name"], f["outline"]) for f in now["faces"]] == [
            (f["name"], f["outline"]) for f in was["faces"]
        ]


@each_release
def test_a_lost_card_of_its_saved_deck_is_reprinted(release):
    cards = json.loads((release / "report.json").read_bytes())["cards"]
    deck = build(DeckSpec(only_cards="4"), [release / "deck.onematch"])
    assert deck.report["cards"] == [cards[3]]


@each_release
def test_its_deck_json_passes_the_checker(release, capsys):
    assert main(["check", "--json", str(release / "deck.json")]) == 0
    assert json.loads(capsys.readouterr().out)["complete"] is True


@each_release
def test_its_data_directory_is_served_and_worked_off(release, tmp_path):
    shutil.unpack_archive(release / "data-directory.zip", tmp_path / "data")
    jobs = json.loads((release / "jobs.json").read_bytes())
    finished, waiting = jobs["finished"], jobs["waiting"]
    printed = (tmp_path / "data/jobs" / finished["id"] / "files/deck.pdf").read_bytes()
    with Server(tmp_path, keep_hours=A_CENTURY_HOURS) as server:
        files = {name: server.file(finished, name) for name in server.status(finished)["files"]}
        assert files["deck.pdf"].content == printed
        assert holds(files["deck.json"].json(), json.loads((release / "deck.json").read_bytes()))
        assert all(files[f"{n}.pdf"].content[:4] == b"%PDF" for n in ("extras", "calibration"))
        owner = {"Authorization": f"Bearer {finished['token']}"}
        pictures = "/cards/1.svg", "/pages/2.jpg", "/box.webp"
        for page in ("", "/edit", "/explore", "/play", "/cards", "/checks", "/reprint", *pictures):
            assert requests.get(f"{server.url}/decks/{finished['id']}{page}", headers=owner).ok

        assert server.finished(waiting)["state"] == "done"
        report = server.file(waiting, "report.json").json()
        assert report["title"] == "Still waiting"
        assert [symbol["name"] for symbol in report["symbols"]][:2] == ["photo", "star"]
        assert requests.delete(f"{server.api}/decks/{finished['id']}", headers=owner).ok

    again = build(sources=[release / "deck.onematch"]).read("deck.pdf")
    for page in (1, 2):
        # All but the margins, whose small print may change.
        now, then = (page_pixels(pdf, page)[:-84, 54:] for pdf in (again, printed))
        assert unlike_share(now, then) == 0


def test_a_saved_deck_of_three_cards_opens():
    path = HERE / "three-cards.onematch"
    cards = json.loads(parts_of(path.read_bytes())["onematch.json"])["cards"]
    deck = build(sources=[path])
    assert names(deck) == ["blob", "photo", "cat"]
    assert [card["symbols"] for card in listing(deck)["cards"]] == cards
