"""The steps, the count and the main download follow how a deck will be made."""

import html
import io
import re
import zipfile

import pytest
import requests

from webapp.cli import main

WAYS = {
    "home": ({}, "deck.pdf", "Download PDF", "3 cards on 1 A4 sheet, printed on both sides"),
    "cricut": (
        {"cutter": "cricut"},
        "cutter.zip",
        "Download cutter files",
        "3 cards and their backs on 2 A4 sheets, printed on one side",
    ),
    "silhouette": (
        {"cutter": "silhouette"},
        "deck.pdf",
        "Download PDF",
        "3 cards on 1 A4 sheet, printed on both sides",
    ),
    "shop": (
        {"print_shop": "gamecrafter"},
        "print-shop.zip",
        "Download shop files",
        "3 cards to order from The Game Crafter",
    ),
}
IN_ORDER = {
    "home": "one sheet.*two-sided.*Cut along",
    "cricut": "Unpack.*2 sheets.*Design Space.*glue",
    "silhouette": "one sheet.*As-is.*Open a sheet’s cut file.*set the page to your paper",
    "shop": r"Unpack.*88.9 mm \(circle\).*Upload.*order 1 deck",
}


@pytest.mark.parametrize("way", WAYS)
def test_the_result_page_and_the_zip_agree(way, server):
    options, file, button, summary = WAYS[way]
    deck = server.submit(order=1, backs="duplex", **options)
    files = server.finished(deck)["files"]
    page = html.unescape(requests.get(f"{server.url}/decks/{deck['id']}").text)
    assert re.search(rf'button primary" href="[^"]*/{file}" download>{button}<', page)
    assert summary in page and all(f'/{name}" download' in page for name in files)
    listed = page.partition('class="steps')[2].partition("</ol>")[0]
    steps = [re.sub("<.*?>", "", step) for step in re.findall("<li>(.*)</li>", listed)]
    assert re.search(IN_ORDER[way], " ".join(steps))
    assert ("paper" in listed) == (way != "shop")
    for name in {"cutter.zip", "print-shop.zip"} & set(files):
        with zipfile.ZipFile(io.BytesIO(server.file(deck, name).content)) as archive:
            notes = archive.read("README.txt").decode()
        assert re.findall(r"^\d+\. (.*)", notes, re.MULTILINE) == steps


@pytest.mark.parametrize("way", ["cricut", "shop"])
def test_the_command_says_the_same(way, tmp_path, capsys):
    options, file, _, summary = WAYS[way]
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    assert main(["build", "--order=1", "--backs=duplex", *flags, "--out", str(tmp_path)]) == 0
    out, err = capsys.readouterr()
    assert summary in err and re.search(IN_ORDER[way], out, re.DOTALL)
    assert str(tmp_path / file) in out and "deck.pdf" not in out
