"""Exports, icon packs, scans, and formats that are not read."""

import cv2
import numpy as np
import pytest
from PIL import Image, TiffImagePlugin

from generator import DeckSpec, build
from generator.options import Limits
from generator.symbols.candidates import Fate, text_of
from tests.support.decks import check, warnings
from tests.support.drawings import blank_page, draw_figure
from tests.support.files import origins, packed, said, selected
from tests.support.pictures import blob, encoded

STAR = encoded(blob(1))
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 8 4 1 8 8z" fill="{}"/></svg>'  # noqa: E501


def triangle(side, colour=(255, 0, 0, 255)):
    pixels = np.zeros((side, side, 4), np.uint8)
    corners = (np.array([(1, 8), (4, 1), (8, 8)]) * side / 9).astype(np.int32)
    return encoded(Image.fromarray(cv2.fillPoly(pixels, [corners], colour)))


@pytest.mark.parametrize(
    "line",
    [
        "\u200e[01/06/2024, 10:10:00] Ann: \u200e<attached: a.jpg>",
        "[6/1/24, 10:10:00\u202fAM] Ann: Hello",
        "6/1/24, 10:10 AM - Ann: IMG-20240601-WA0001.jpg (file attached)",
        "01.06.24, 10:10 - Anne: Hallo",
        "1/6/24, 10:10 a. m. - +34 600 00 00 00: Hola",
        "01/06/2024 à 10:10 - Anne: Salut",
        "1.6.2024 klo 10.10 - Anni: Hei",
        "2024/06/01 10:10 - アン: こんにちは",
        "[2024/6/1 上午10:10:00] 安: 你好",
        "[10:10, 01/06/2024] Ann: Hello",
        "[LINE] 家族のトーク履歴\n2024/06/01(土)\n10:10\tアン\tこんにちは",
        "١\u200f/٦\u200f/٢٠٢٤، ١٠:١٠ ص - آن: مرحبا",
    ],
)
def test_a_chats_log_is_never_printed(line):
    log = f"{line}\nits second line\n{line}".encode()
    export = selected({"chat.zip": packed({"Chat.txt": log, "a.png": STAR})})
    assert (origins(export), said(export)) == (["chat.zip/a.png"], [])
    assert export.companions == ["chat.zip/Chat.txt"]
    assert "is the log of a chat" in said(selected({"Chat.txt": log}))[0]


def test_real_lists_beside_pictures_still_count():
    files = {
        "a.png": STAR,
        "a-edited.png": encoded(blob(2)),
        "captions.csv": "file,caption\na.png,Stern",
        "plan.txt": "01/06/2024 10:00 - tea\n02/06/2024 11:00 - lunch\n03/06/2024 12:00 - nap",
    }
    star, *others = selected({"a.zip": packed(files)}).own.candidates
    assert (star.origin, star.name, text_of(star.faces[1])) == ("a.zip/a-edited.png", "a", "Stern")
    assert len(others) == 3


@pytest.mark.parametrize(
    ("original", "edited"),
    [
        ("IMG_1.png", "IMG_1-bearbeitet.png"),
        ("IMG_1.png", "IMG_1-ha editado.png"),
        ("IMG_1(1).png", "IMG_1-編集済み(1).png"),
        ("IMG_1.png", "IMG_1-rediģēts.png"),  # known only by its lack of a sidecar
        ("IMG_0536.png", "IMG_E0536.png"),
    ],
)
def test_an_edited_copy_takes_its_originals_place(original, edited):
    files = {
        f"Album/{original}": STAR,
        f"Album/{original}.supplemental-me.json": "{}",
        f"Album/{edited}": encoded(blob(2)),
        "Album/IMG_1.MP4": b"\0\0\0\x14ftypmp42",
        f"Year/{original}": STAR,
    }
    export = selected({"t.zip": packed(files)})
    assert (origins(export), said(export)) == ([f"t.zip/Album/{edited}"], [])


def test_an_icon_pack_gives_each_icon_once_in_its_best_form():
    files = {
        "png/32/tent.png": triangle(32),
        "png/512/tent.png": triangle(512),
        "svg/tent.svg": SVG.format("red"),
        "eps/tent.eps": "%!PS-Adobe-3.0",
        "star.png": encoded(blob(1, 64)),
        "star@2x.png": encoded(blob(1, 128)),
        "star_24px.png": encoded(blob(1, 24)),
        "License free.txt": "Credit is required",
    }
    pack = selected({"p.zip": packed(files)})
    assert (origins(pack), said(pack)) == (["p.zip/star@2x.png", "p.zip/svg/tent.svg"], [])


def test_any_size_may_end_the_names_of_a_pack():
    colours = {"red": (255, 0, 0, 255), "blue": (0, 0, 255, 255), "lime": (0, 255, 0, 255)}
    files = {f"{name}_150.png": triangle(150, colour) for name, colour in colours.items()}
    files |= {f"{name}.svg": SVG.format(name).encode() for name in colours}
    assert origins(selected(files)) == ["red.svg", "blue.svg", "lime.svg"]


def test_a_thumbnail_of_a_numbered_photo_is_passed_over():
    name = "photo_1@01-06-2024_10-10-07"
    files = {f"{name}.png": triangle(300), f"{name}_thumb.png": triangle(90)}
    assert origins(selected(files)) == [f"{name}.png"]


def test_different_pictures_of_one_name_all_stay():
    files = {
        "a/1.png": STAR,
        "b/1.png": encoded(blob(1, 200)),
        "tent.svg": SVG.format("blue"),
        "tent.png": triangle(64),
        "scan 16.png": encoded(blob(5, 300)),
        "scan 24.png": encoded(blob(5, 200)),
        "dog.png": encoded(blob(3)),
        "dog-house.png": encoded(blob(4)),
    }
    assert len(origins(selected({"p.zip": packed(files)}))) == len(files)


def test_a_lesser_form_can_be_asked_for():
    files = {"a.png": STAR, "a-edited.png": encoded(blob(2))}
    assert origins(selected(files, pictures={"a-edited.png": {"omit": True}})) == ["a.png"]
    assert origins(selected(files, pictures={"a.png": {"name": "old"}})) == list(files)


def test_all_that_is_passed_over_is_one_note_and_no_warning():
    files = {f"{n}.png": encoded(blob(n, 600)) for n in range(7)}
    files |= {"0.png.json": "{}", "1.png.json": "{}", "small/0.png": encoded(blob(0))}
    deck = build(DeckSpec(), [("t.zip", packed(files))])
    assert (check(deck, "passed_over")["count"], warnings(deck)) == (3, [])


def scanned(page, seed):
    grain = np.random.default_rng(seed).normal(0, 2.5, (*page.shape[:2], 1))
    return Image.fromarray((page * 0.97 + grain).clip(0, 255).astype(np.uint8))


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_each_page_is_a_picture_but_for_blank_backs(kind):
    front = draw_figure(blank_page(420, 594), 150, 250, 250, width=3)
    pencil = draw_figure(blank_page(420, 594), 260, 330, 300, colour=(205,) * 3)
    backs = [255 - (255 - front[:, ::-1]) * strength for strength in (0.04, 0.2)]
    pages = front, backs[0], front, backs[1], front, pencil
    first, *rest = (scanned(page, seed) for seed, page in enumerate(pages))
    scan = selected({"scan": encoded(first, kind, save_all=True, append_images=rest)})
    assert [each.origin for each in scan.having(Fate.PASSED_OVER)] == ["scan/2", "scan/4"]
    assert origins(scan) == ["scan/1", "scan/3", "scan/5", "scan/6"]


def test_a_blank_back_in_a_file_of_its_own_is_left_out():
    scan = selected({"back.jpg": encoded(scanned(blank_page(420, 594), 1), "JPEG"), "a.png": STAR})
    assert origins(scan) == ["a.png"]


def test_punched_holes_leave_a_back_blank():
    page = np.full((594, 420, 3), 250, np.uint8)  # A4, at two pixels to the millimetre
    for down in 217, 377:
        cv2.circle(page, (26, down), 6, (40, 40, 40), -1)
    scan = selected({"back.jpg": encoded(scanned(page, 1), "JPEG"), "a.png": STAR})
    assert origins(scan) == ["a.png"]


def test_a_tiff_of_too_many_pages_is_refused():
    tiff = encoded(blob(1), "TIFF", save_all=True, append_images=[blob(2)] * 3)
    assert "more than 3 pages" in said(selected({"a.tif": tiff}, Limits(max_files=3)))[0]


def raw_photo():
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    tags[50706], tags.tagtype[50706] = b"\1\4\0\0", 1
    return encoded(blob(1).convert("RGB"), "TIFF", tiffinfo=tags)


@pytest.mark.parametrize(
    ("name", "data", "named"),
    [
        ("a.tif", raw_photo(), "in the DNG format"),
        ("a.nef", encoded(blob(1), "TIFF"), "in the NEF (RAW) format"),
        ("a.jpg", b"\xff\x0a" + bytes(30), "in the JPEG XL format"),
        ("a.jxl", b"\0\0\0\x0cJXL \r\n\x87\n", "in the JPEG XL format"),
        ("a.apkg", packed({"collection.anki21b": "", "0": STAR}), "Notes in Plain Text"),
        ("a.odp", packed({"META-INF/manifest.xml": "", "Pictures/a.png": STAR}), "PPTX"),
        ("a.odt", packed({"META-INF/manifest.xml": "", "Pictures/a.png": STAR}), "as DOCX"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named_in_one_message(name, data, named):
    refused = selected({name: data})
    assert ([named in message for message in said(refused)], origins(refused)) == ([True], [])
