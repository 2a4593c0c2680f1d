"""Files for cutters, shops and tabletops, read back with other libraries than wrote them."""

import io
import re
import zipfile
from dataclasses import replace
from functools import cache

import numpy as np
import pikepdf
import pytest
import resvg_py
from PIL import Image

from generator import DeckSpec, InputError, VerificationError, build
from generator.basics.storage import zip_bytes
from generator.options import Limits
from generator.options.machines import CUTTERS
from generator.outputs.steps import method_of
from generator.render.deck_pdf import render_sheets
from generator.service_api import ModelCache, build_from
from generator.sheets import plan
from generator.verify import cutter_check
from generator.verify.verifier import verify
from tests.generator.render.measuring import centres, page_count, small
from tests.support.decks import check, design_of, expected_of, listing
from tests.support.pdfs import page_pixels, text_of
from tests.support.pictures import blob

LICENCE = "creativecommons.org/licenses/by-sa/4.0"
MM = 300 / 25.4


def inside(deck, name):
    with zipfile.ZipFile(io.BytesIO(deck.read(name))) as archive:
        return {each: archive.read(each) for each in archive.namelist()}


def picture(files, start):
    [name] = (name for name in files if name.startswith(start) and name.endswith(".png"))
    return name, Image.open(io.BytesIO(files[name]))


@cache
def cut_by(cutter):
    options = {
        "cricut": {"backs": "duplex", "order": 2},
        "silhouette": {"shape": "hexagon", "card_color": "gold", "measured_along_mm": 152},
        "laser": {"preset": "poker", "corner_mm": 4, "backs": "duplex", "paper": "letter"},
    }
    return small(cutter=cutter, **options[cutter])


@pytest.mark.parametrize(("cutter", "bleed"), [("cricut", 0), ("silhouette", 1.5), ("laser", 1.5)])
def test_the_cuts_lie_on_the_pictures_cards(cutter, bleed):
    deck = cut_by(cutter)
    files = inside(deck, "cutter.zip")
    name, sheet = picture(files, "sheet-01")
    assert sheet.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert float(re.search(r"([\d.]+)mm", name)[1]) == pytest.approx(sheet.width / MM, abs=0.1)
    svg = files["cut-01.svg"].decode()
    assert svg.count("<path") == svg.count('Z" fill="none" stroke="#ff0000"') == len(centres(deck))
    filled = svg.replace('fill="none"', 'fill="red"').replace("0.072", f"{bleed * 144 / 25.4}")
    filled = re.sub(r'height="[\d.]+mm"', f'height="{sheet.height}"', filled)
    filled = re.sub(r'width="[\d.]+mm"', f'width="{sheet.width}"', filled)
    drawn = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=filled))))
    cut, solid = (np.array(each.getchannel("A")) > 127 for each in (drawn, sheet))
    assert (cut != solid).sum() < 0.004 * solid.sum()

    lines = [line.strip() for line in files["cut-01.dxf"].decode().splitlines()]
    codes = list(zip(lines[::2], lines[1::2], strict=True))
    assert codes[codes.index(("9", "$INSUNITS")) + 1] == ("70", "4")
    shapes = codes[codes.index(("2", "ENTITIES")) : codes.index(("2", "OBJECTS"))]
    xs, ys = ([float(value) for code, value in shapes if code == axis] for axis in ("10", "20"))
    rows, columns = (np.flatnonzero(solid.any(axis=axis)) / MM for axis in (1, 0))
    assert (min(xs), max(xs)) == pytest.approx((columns[0] + bleed, columns[-1] - bleed), abs=0.2)
    assert sheet.height / MM - max(ys) == pytest.approx(rows[0] + bleed, abs=0.4)

    assert {"box-01-cuts.svg", "box-01-folds.dxf", "rules-01-cuts.svg"} <= files.keys()
    first_step = method_of(design_of(deck)).steps[0].text
    assert LICENCE in files["README.txt"].decode() and first_step in files["README.txt"].decode()
    assert LICENCE in sheet.info["Copyright"]


@pytest.mark.parametrize("cutter", CUTTERS)
def test_a_machine_is_its_entry_alone(cutter, monkeypatch):
    machine = CUTTERS[cutter]
    assert bool(machine.marks) != bool(machine.own_printing and machine.area_mm)
    monkeypatch.setitem(CUTTERS, f"new {cutter}", machine)
    design = design_of(cut_by("cricut")).with_print_options(cutter=cutter)
    renamed = design.with_print_options(cutter=f"new {cutter}")
    assert set(machine.steps) < set(method_of(renamed).steps)
    assert method_of(renamed) == method_of(design)
    assert render_sheets(renamed) == render_sheets(design)


def test_a_cricut_sheet_holds_five_classic_cards_and_has_its_backs():
    deck = cut_by("cricut")
    files = inside(deck, "cutter.zip")
    (_, front), (_, back) = picture(files, "sheet-01"), picture(files, "backs-01")
    assert len(centres(deck)) == 5 and back.size == front.size
    assert deck.report["figures"]["sheets"] == 4
    assert (np.sort(front.size) <= [6.75 * 300, 9.25 * 300]).all()


def test_silhouettes_marks_print_where_it_looks_for_them():
    page = page_pixels(small(cutter="silhouette").read("deck.pdf"), 1, 10).max(axis=2) < 128
    assert page[101:149, 101:149].all() and not page[:95, :400].any()
    assert page[100, 1801:1999].all() and page[101:299, 1999].all()
    assert page[2671:2869, 100].all() and page[2869, 101:299].all()


def test_a_box_and_a_wide_bleed_stay_out_of_a_silhouettes_corners():
    deck = small(cutter="silhouette", paper="letter", bleed_mm=5, card_color="gold", size_mm=120)
    for name, sheet in inside(deck, "cutter.zip").items():
        if name.endswith(".png"):
            ink = np.array(Image.open(io.BytesIO(sheet)).getchannel("A"))
            near, far = round(10 * MM), round(30 * MM) - 1
            assert not any(
                each[near:far, near:far].any() for each in (ink, ink[::-1], ink[:, ::-1])
            )


@pytest.mark.parametrize("gap", [-1, 1])  # the card itself, or only its bleed
def test_a_card_in_a_silhouettes_corner_fails(gap, monkeypatch):
    def in_the_corner(needs):
        return replace(best(needs), centers=((30 + gap + 20) * (1 + 1j), 100 + 100j, 100 + 200j))

    best = plan._best
    monkeypatch.setattr(plan, "_best", in_the_corner)
    with pytest.raises(VerificationError, match="sheet-01, something is printed in a corner"):
        build(DeckSpec(order=1, cutter="silhouette", shape="square", size_mm=40))


def test_a_deck_in_a_withdrawn_size_opens_whole_and_is_told_so():
    spec = DeckSpec(order=1, print_shop="gamecrafter", size_mm=70)
    stored = build_from(
        spec, [], Limits(), ModelCache(), None
    )  # as a job that was waiting is built
    again = build(sources=[("deck.onematch", stored.read("deck.onematch"))])
    assert listing(again)["cards"] == listing(stored)["cards"]
    files = inside(again, "print-shop.zip")
    assert picture(files, "front-001")[1].size == (900, 900)
    assert check(again, "print_shop")["status"] == "warn"
    assert b"has no card of this size" in files["README.txt"]


def replaced(old, new):
    return lambda data: data.replace(old.encode(), new.encode(), 1)


def shifted_picture(data):
    before = Image.open(io.BytesIO(data))
    before.rotate(0, translate=(8, 0)).save(out := io.BytesIO(), "PNG", compress_level=1)
    return out.getvalue()


def lacking_a_patch(data):
    pixels = np.array(Image.open(io.BytesIO(data)))
    y, x = np.array(pixels.shape[:2]) // 4
    pixels[y : y + round(15 * MM), x : x + round(30 * MM), :3] = 255
    Image.fromarray(pixels).save(out := io.BytesIO(), "PNG", compress_level=1)
    return out.getvalue()


def first_x_moved(data):
    head, mark, rest = data.decode().partition("AcDbPolyline")
    moved = re.sub(r"\n 10\n(\S+)", lambda x: f"\n 10\n{float(x[1]) + 0.15}", rest)
    return (head + mark + moved).encode()


@pytest.mark.parametrize(
    ("start", "spoil"),
    [
        ("cut-01.svg", replaced('viewBox="0 0', 'viewBox="0.4 0')),
        ("cut-01.svg", replaced('width="210mm"', 'width="210.4mm"')),
        ("cut-01.svg", replaced("<path ", '<path transform="scale(1.01)" ')),
        ("cut-01.svg", replaced('Z"', '"')),
        ("cut-01.dxf", first_x_moved),
        ("cut-01.dxf", replaced("$INSUNITS\n 70\n4", "$INSUNITS\n 70\n1")),
        ("sheet-01", shifted_picture),
        ("rules-01_", lacking_a_patch),
        ("box-01-folds.svg", replaced('viewBox="0 0', 'viewBox="0 1')),
    ],
)
def test_a_shifted_or_scaled_file_fails(start, spoil):
    deck = cut_by("silhouette")
    files = inside(deck, "cutter.zip")
    [name] = (name for name in files if name.startswith(start))
    spoilt = zip_bytes((files | {name: spoil(files[name])}).items())
    made = {each: deck.read(each) for each in ("deck.pdf", "extras.pdf")}
    [failed] = verify(made | {"cutter.zip": spoilt}, expected_of(deck)).with_status("fail")
    assert failed.code == "cutter" and name in failed.message


def test_the_tiny_symbols_in_the_rules_are_far_from_failing(monkeypatch):
    monkeypatch.setattr(cutter_check, "_SAME_LEVELS", cutter_check._SAME_LEVELS // 2)
    spec = DeckSpec(order=7, only_cards="1", cutter="laser", size_mm=50, ink="outline")
    assert check(build(spec), "cutter")["status"] == "pass"


def test_a_printer_that_stretches_is_made_up_for():
    def across_and_along(pdf):
        ink = page_pixels(pdf, 1, 6).min(axis=2) < 200
        card = ink[: ink.shape[0] - 90, 60:]
        return [np.ptp(np.flatnonzero(card.any(axis=axis))) / 6 for axis in (0, 1)]

    options = {"order": 0, "card_color": "teal", "shape": "square", "size_mm": 150}
    deck = small(**options, measured_across_mm="153", measured_along_mm="148,5")
    assert across_and_along(deck.read("deck.pdf")) == pytest.approx([147.06, 151.5], abs=0.3)
    assert check(deck, "card_size")["status"] == "pass"
    files = {name: small(**options).read(name) for name in ("deck.pdf", "extras.pdf")}
    assert "card_size" in [
        each.code for each in verify(files, expected_of(deck)).with_status("fail")
    ]
    assert page_count(sheet := deck.read("calibration.pdf")) == 1 and "150 mm" in text_of(sheet)


@pytest.mark.parametrize(
    ("shop", "options", "pixels"),
    [
        ("gamecrafter", {"shape": "hexagon", "bleed_mm": 6}, (1200, 1050)),
        ("gamecrafter", {"shape": "square", "size_mm": 70}, (900, 900)),
        ("makeplayingcards", {"preset": "poker"}, (822, 1122)),
        ("makeplayingcards", {"shape": "square", "size_mm": 63.5}, (822, 822)),
    ],
)
def test_a_shop_gets_the_whole_game_in_its_size(shop, options, pixels):
    faint = b'<svg xmlns="http://www.w3.org/2000/svg"><circle r="9" fill="red" opacity=".6"/></svg>'
    spec = DeckSpec(order=1, print_shop=shop, card_color="gold", title="Zoo 🦊", **options)
    deck = build(spec, [("a.png", blob(1)), ("b.png", blob(2)), ("c.svg", faint)])
    files = inside(deck, "print-shop.zip")
    for start in "front-001", "back", "rules-06", "key-01", "about":
        assert picture(files, start)[1].size == pixels
    # Its only OpenMoji is in the title.
    assert LICENCE in text_of(files["extra-cards.pdf"]) and LICENCE in files["README.txt"].decode()
    assert LICENCE in text_of(deck.read("deck.pdf"))
    with pikepdf.open(io.BytesIO(files["cards.pdf"])) as document:
        assert document.Root.OutputIntents[0].DestOutputProfile.read_bytes()[16:20] == b"RGB "
        document.save(plain := io.BytesIO(), qdf=True)
    assert not re.search(rb"/SMask|/Transparency|/ca 0", plain.getvalue())


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"print_shop": "gamecrafter", "size_mm": 80}, "size_mm: .*70 mm.*82.55 mm .hexagon"),
        ({"print_shop": "gamecrafter", "preset": "travel"}, "preset: .*63.5 × 88.9 mm"),
        ({"print_shop": "gamecrafter", "size_mm": 70}, r"size_mm: .* 70 mm \(square\)"),
        ({"print_shop": "gamecrafter", "preset": "punch-2.5"}, r"preset: .* 63.5 mm \(square\)"),
        ({"print_shop": "makeplayingcards", "size_mm": 70}, "size_mm: .*no card of this size"),
        ({"print_shop": "makeplayingcards", "size_mm": 63.5}, "size_mm: .*no card of this size"),
        ({"cutter": "laser", "backs": "fold"}, "backs: "),
        ({"cutter": "cricut", "size_mm": 180}, "largest that fits A4 is 171 mm"),
        ({"measured_across_mm": 141}, "at least 146"),
    ],
)
def test_what_a_shop_or_a_machine_cannot_do_is_refused(options, said):
    with pytest.raises(InputError, match=said):
        build(DeckSpec(**options))


def test_a_tabletop_sheet_has_each_card_in_its_place():
    deck = build(DeckSpec(order=8, pack="numbers", tabletop=True, ink="gray", only_cards="1-71"))
    files = inside(deck, "tabletop.zip")
    told = re.findall(r"Width: (\d+)\nHeight: (\d+)\nNumber: (\d+)", files["README.txt"].decode())
    assert told == [("10", "7", "69"), ("2", "2", "2")]
    assert picture(files, "faces-01")[1].size == (4090, 2863)
    sheet, back = (np.array(picture(files, name)[1], int) for name in ("faces-02", "back"))
    (first, second), (empty, hidden) = (np.hsplit(row, 2) for row in np.vsplit(sheet, 2))
    assert (empty[5:-5, 5:-5] == 255).all() and np.abs(hidden - back).mean() < 2
    assert np.abs(first - second).mean() > 10 and np.ptp(first, axis=2).max() > 100
