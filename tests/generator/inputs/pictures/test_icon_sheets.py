"""Sheets of icons, split."""

import io

import numpy as np
import pytest
from PIL import Image

from generator import DeckSpec, build
from generator.art.face import Vector
from generator.inputs.drawings import remove_paper
from generator.inputs.pictures import read_picture
from generator.inputs.pictures.icon_sheets.icon_sheet import icon_sheet, icons_to_offer
from generator.options import Limits
from tests.support.decks import check
from tests.support.drawings import blank_page, draw_figure
from tests.support.files import origins, selected
from tests.support.pictures import blob, encoded

SIDE = 48


def colour(number):
    return 10 + 2 * number, 200 - number, 30


def sheet_of(count, pitch, ground=(0, 0, 0, 0), stagger=0):
    """Every third icon is two bars, further from each other than from the next icon."""
    pixels = np.full((8 * pitch + 9, 13 * pitch, 4), ground, np.uint8)
    for number in range(count):
        row, column = divmod(number, 12)
        icon = pixels[4 + row * pitch :, 4 + column * pitch + row % 2 * stagger :][:SIDE, :SIDE]
        for columns in (np.s_[:20], np.s_[28:]) if number % 3 == 0 else (np.s_[:],):
            icon[:, columns] = *colour(number), 255
    return encoded(Image.fromarray(pixels))


@pytest.mark.parametrize(
    "layout",
    [
        {"count": 96, "pitch": 51},
        {"count": 91, "pitch": 51, "ground": (255,) * 4},
        {"count": 30, "pitch": 56, "stagger": 28},
        {"count": 4, "pitch": 90},
    ],
    ids=str,
)
def test_each_icon_comes_whole_alone_and_in_order(layout):
    original = read_picture.open_picture(sheet_of(**layout), 200, Limits()).original
    sheet = icon_sheet(original, Limits())
    assert sheet.count == layout["count"]
    for number in range(sheet.count):
        found = Image.open(io.BytesIO(sheet.icon(number + 1))).convert("RGBA").getcolors()
        own = [(area, rgba[:3]) for area, rgba in found if rgba[3] and rgba[0] < 255]
        assert own == [(SIDE * (SIDE if number % 3 else 40), colour(number))]


def test_an_svg_sheet_gives_vectors_that_hold_only_their_own_icon():
    icons = "".join(
        f'<use href="#kite" x="{40 * n}" fill="#00{n}"/><circle cx="{40 * n + 20}" cy="20" r="3"/>'
        for n in range(1, 4)
    )
    sheet = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="38 0 124 40">'
        '<rect x="38" width="124" height="40" fill="#fff"/>'
        f'<defs><path id="kite" d="M20 2 38 20 20 38 2 20z"/></defs><g fill="red">{icons}</g></svg>'
    )
    arts = [c.faces[0].face.art for c in selected({"a": sheet.encode()}, split=True).own.candidates]
    assert all(isinstance(art, Vector) and art.markup.count("<circle") == 1 for art in arts)
    assert [f"#00{n}" in art.markup for n, art in enumerate(arts, 1)] == [True] * 3
    assert all(0.95 < art.width / art.height < 1.05 for art in arts)


def test_only_a_sheet_is_offered_for_splitting():
    offers = [icons_to_offer(sheet_of(count, 90), Limits()) for count in (1, 24)]
    assert offers == [0, 24]


def count_calls(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(1) or function(*given))
    return calls


def test_a_sheet_or_a_page_is_separated_once_for_all_its_parts(monkeypatch):
    page = blank_page()
    for x, y in (200, 250), (550, 250), (200, 700):
        draw_figure(page, x, y, 300, seed=x + y)
    sheets = count_calls(monkeypatch, read_picture, "icon_sheet")
    pages = count_calls(monkeypatch, remove_paper, "find_marks")
    files = {"icons": sheet_of(4, 90), "page": encoded(Image.fromarray(page))}
    assert len(origins(selected(files, split=True, order=2))) == 7
    assert (len(sheets), len(pages)) == (2, 1)


def test_a_split_that_finds_nothing_says_so():
    deck = build(DeckSpec(split=True, order=2, fill_from="food"), [("a.png", encoded(blob(1)))])
    note = check(deck, "not_split")
    assert (note["status"], note["files"]) == ("warn", ["a.png"])
