"""A build only glimpses what is left over, and must decide as if it had read everything."""

import pytest
from PIL import Image

from generator.inputs.drawings.remove_paper import DrawnPage
from generator.symbols import pictures
from generator.symbols.candidates import Fate, identity
from tests.support.drawings import blank_page, draw_figure, printed_frames
from tests.support.files import selected
from tests.support.pictures import blob, encoded, photo


def photos(count):
    return {f"{n}.png": encoded(photo(n, (120, 90))) for n in range(count)}


def sheet_of_three():
    page, middles = printed_frames(px_per_mm=4)
    for number, (x, y) in enumerate(middles[:3]):
        draw_figure(page, x, y, 150, shirt=(90 * number, 120, 200), seed=number)
    return encoded(Image.fromarray(page))


def outcome(selection):
    fates = [(d.candidate.origin, d.fate, d.kept and d.kept.origin) for d in selection.decisions]
    return fates, [identity(each.faces[0]) for each in selection.in_deck]


def counted(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given[0]) or real(*given))
    return calls


@pytest.mark.parametrize(
    ("options", "read"),
    [({}, "012"), ({"part": 3}, "670"), ({"sequence": ["7.png", "4.png"]}, "740")],
)
def test_only_the_pictures_of_the_deck_are_read(monkeypatch, options, read):
    names = counted(monkeypatch, pictures, "read_picture")
    selected(photos(8), reads_all=False, order=1, **options)
    assert sorted(names) == sorted(read)


@pytest.mark.parametrize("options", [{}, {"part": 2}, {"sequence": ["copy of 4.bmp"]}])
def test_every_fate_is_as_if_all_had_been_read(options):
    files = {"broken.png": photos(1)["0.png"][:200], "again.png": photos(1)["0.png"], **photos(6)}
    files |= {f"copy of {n}.bmp": encoded(photo(n, (120, 90)), "BMP") for n in (1, 4)}
    files |= {
        "blank.png": encoded(Image.fromarray(blank_page(420, 594))),
        "clear.png": encoded(Image.new("RGBA", (50, 50))),
        "cut short.png": photos(2)["1.png"][:300],
        "star.png": encoded(blob(1)),
    }
    quick, whole = (selected(files, reads_all=each, order=1, **options) for each in (False, True))
    assert outcome(quick) == outcome(whole)
    fates = Fate.DUPLICATE, Fate.UNREADABLE, Fate.PASSED_OVER
    assert [len(quick.having(fate)) for fate in fates] == [3, 3, 1]


def test_a_scan_s_repeated_and_blank_pages_are_found_among_those_left_over():
    pages = [photo(n, (120, 90)) for n in (0, 1, 2, 3, 1, 4, 4)] + [
        Image.new("RGB", (90, 120), "white")
    ]
    scan = {"scan.tif": encoded(pages[0], "TIFF", save_all=True, append_images=pages[1:])}
    selection = selected(scan, reads_all=False, order=1)
    fates = Fate.LEFT_OVER, Fate.DUPLICATE, Fate.PASSED_OVER
    numbers = [[each.origin[-1] for each in selection.having(fate)] for fate in fates]
    assert numbers == [["4", "6"], ["5", "7"], ["8"]]


def test_a_sheet_of_frames_that_is_left_over_counts_as_its_drawings():
    selection = selected(photos(3) | {"sheet.png": sheet_of_three()}, reads_all=False, order=1)
    left = [each.origin for each in selection.having(Fate.LEFT_OVER)]
    assert left == ["sheet.png/1", "sheet.png/2", "sheet.png/3"]


@pytest.mark.parametrize("split", [False, True])
def test_a_page_is_separated_once_for_all_its_parts(monkeypatch, split):
    pages = counted(monkeypatch, DrawnPage, "of")
    assert len(selected({"sheet.png": sheet_of_three()}, order=1, split=split).in_deck) == 3
    assert len(pages) == 1
