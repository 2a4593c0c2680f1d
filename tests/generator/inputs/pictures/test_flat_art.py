"""Logos, flags, print, and white things on white."""

import io

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from generator.art.inks.face_pixels import FacePixels, decoded
from generator.art.inks.styles import INK_STYLES, Inking
from generator.art.masks import holes_filled, part_masks, share, square
from generator.art.raster import on_white
from generator.inputs.drawings.printed import is_printed
from generator.inputs.pictures import treatments
from generator.inputs.pictures.grounds import ground_that_shows
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.picture import PictureFacts
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.pictures.read_picture import read_picture, untrimmed_cutout
from generator.inputs.pictures.treated import Treated
from generator.options.limits import Limits
from generator.options.symbol_options import Crop
from tests.support.drawings import PENCIL, blank_page, draw_figure, photographed
from tests.support.pictures import encoded

NAVY, CLEAR = (18, 40, 76, 255), (0, 0, 0, 0)
IN_THE_HOLE, ON_THE_RING = (150, 90), (150, 48)  # row and column
SETTING = Resolution(630, 480), Limits(), ModelCache("recall")


def read(image, **request):
    data = image if isinstance(image, bytes) else encoded(image, "PNG")
    return read_picture("x", data, PictureRequest(**request), *SETTING)


def in_place(image, kind="PNG", **request):
    """What prints, in the picture's own frame."""
    png = untrimmed_cutout(encoded(image, kind), PictureRequest(**request), *SETTING).png
    return np.array(Image.open(io.BytesIO(png)).resize(image.size)).astype(int)


def logo(ground, ink, ring=None):
    image = Image.new("RGBA", (700, 300), ground)
    pen = ImageDraw.Draw(image)
    pen.ellipse((40, 100, 140, 200), outline=ring or ink, width=16)
    pen.text((170, 85), "good bread", ink, ImageFont.load_default(96))
    return image


@pytest.mark.parametrize("treatment", ["auto", "cutout", "round", "rectangle"])
@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_white_letters_keep_their_dark_ground(kind, treatment):
    pixels = in_place(logo(NAVY, "white").convert("RGB"), kind, treatment=treatment)
    assert pixels[ON_THE_RING].min() > 235
    for place in IN_THE_HOLE, (150, 155), (150, 670):
        assert pixels[place].tolist() == pytest.approx(NAVY, abs=14)


def badge_and_name(ground, ink, badge, number):
    """A ring or a frame, a name and a line of small print."""
    name = "Oberg", "Deepa", "Bagood", "Parade"
    image = Image.new("RGBA", (900, (340, 450, 600, 900)[number]), ground)
    pen, middle = ImageDraw.Draw(image), image.height // 2
    shape = pen.ellipse if number % 2 else pen.rectangle
    shape((60, middle - 85, 230, middle + 85), outline=badge, width=30)
    pen.text((270, middle + 20), name[number], ink, ImageFont.load_default(150), "ls")
    pen.text((275, middle + 110), "ropes and pegs", ink, ImageFont.load_default(60), "ls")
    return image


@pytest.mark.parametrize("number", range(4))
@pytest.mark.parametrize(
    ("ground", "ink", "kind"),
    [
        ("black", "white", "PNG"),
        (NAVY, "ivory", "JPEG"),
        ("firebrick", "white", "PNG"),
        ("white", "black", "JPEG"),
        (CLEAR, "white", "PNG"),
        (CLEAR, "black", "PNG"),
    ],
)
def test_every_letter_and_shape_of_a_logo_stands_out(ground, ink, kind, number):
    badge = "orange", "seagreen", "dodgerblue", "goldenrod"
    image = badge_and_name(ground, ink, badge[number], number)
    pixels = in_place(image.convert("RGB") if kind == "JPEG" else image, kind)
    printed = on_white(pixels.astype(np.uint8)).astype(int)
    marks = np.array(badge_and_name("black", "white", "white", number))[..., 0] > 127
    bare = cv2.dilate(marks.view(np.uint8), square(2)) == 0
    pieces = part_masks(marks)
    assert len(pieces) >= 15
    for piece in pieces:
        around = cv2.dilate(piece.view(np.uint8), square(7)) > 0
        holes = holes_filled(piece.view(np.uint8)) > 0
        for beside in filter(np.any, (around & bare, holes & bare)):
            step = np.median(printed[piece], axis=0) - np.median(printed[beside], axis=0)
            assert np.abs(step).max() >= 90


@pytest.mark.parametrize(("ink", "most"), [("outline", 0.2), ("saver", 0.55)])
def test_a_plate_takes_little_ink_and_keeps_its_letters(ink, most):
    face = read(logo("black", "white")).face
    faces = face, Inking(INK_STYLES[ink]).printed(face)
    full, thrifty = (~FacePixels.of(each, 300).rgb[:170, :600, 1] for each in faces)
    assert thrifty.mean() < most * full.mean()
    edges = [cv2.Canny(each, 100, 200) for each in (full, thrifty)]
    assert share(cv2.dilate(edges[1], square(4)), edges[0]) > 0.95


def test_a_plate_is_trimmed_to_its_art():
    page = Image.new("RGBA", (900, 900), NAVY)
    page.paste(logo(NAVY, "white"), (100, 500))
    art = read(page).face.art
    assert 3 < art.width / art.height < 5
    assert art.border > 0


def test_a_plate_is_darkened_only_for_art_that_is_close_to_it():
    def ground(ring):
        return in_place(logo("#b02030", "white", ring))[IN_THE_HOLE].tolist()

    assert ground("yellow") == [176, 32, 48, 255]
    assert ground("#e05030") == pytest.approx([123, 22, 33, 255], abs=2)


def test_art_on_a_gradient_is_not_cropped_like_a_photo():
    image = Image.fromarray(
        np.linspace([(240, 90, 30)] * 300, [(90, 20, 170)] * 300, 700, axis=1).astype(np.uint8)
    ).convert("RGBA")
    image.alpha_composite(logo(CLEAR, "white"))
    pixels = in_place(image.convert("RGB"), "JPEG")
    assert pixels[ON_THE_RING].min() > 235
    assert pixels[150, 670, 3] == 255


@pytest.mark.parametrize("ring", ["white", "orange"])
@pytest.mark.parametrize("request_", [{}, {"treatment": "rectangle", "crop": Crop(x=0.2)}])
def test_white_letters_on_transparency_get_a_dark_ground(ring, request_):
    hole = in_place(logo(CLEAR, "white", ring), **request_)[IN_THE_HOLE]
    assert hole[:3].max() < 70 and hole[3] == 255


def test_the_ground_that_shows_art_is_the_first_that_will_do():
    choices = "#ffffff", "#000000", "#808080"
    inks = ("black", "black"), ("white", "white"), ("white", "black")
    found = [ground_that_shows(np.array(logo(CLEAR, *each)), choices) for each in inks]
    assert found == list(choices)


def test_dark_letters_on_white_are_cut_out_with_open_holes():
    image = Image.new("RGB", (700, 300), "white")
    font = ImageFont.load_default(200)
    ImageDraw.Draw(image).text((130, 150), "o", "black", font, anchor="mm")
    ImageDraw.Draw(image).text((400, 150), "zone", "black", font, anchor="mm")
    ink = np.array(image)[..., 0]
    alpha = in_place(image)[..., 3]
    assert alpha[ink == 0].min() == 255
    assert (alpha[ink == 255] > 0).mean() < 0.002


@pytest.mark.parametrize(
    ("field", "bars"),
    [
        ("white", [("blue", (0, 0, 199, 400)), ("red", (400, 0, 600, 400))]),
        ("white", [("navy", (160, 0, 260, 400)), ("navy", (0, 150, 600, 250))]),
        ("red", [("white", (260, 80, 340, 320)), ("white", (180, 160, 420, 240))]),
    ],
)
def test_a_flag_stays_whole(field, bars):
    image = Image.new("RGB", (600, 400), field)
    for colour, box in bars:
        ImageDraw.Draw(image).rectangle(box, colour)
    picture = read(image)
    assert picture.treatment == "rectangle"
    printed = Image.fromarray(decoded(picture.face.art)).convert("RGB").resize(image.size)
    assert np.abs(np.array(printed, int) - np.array(image)).mean() < 4


def test_an_icon_that_fills_its_picture_loses_its_corners():
    image = Image.new("RGB", (400, 400), "white")
    ImageDraw.Draw(image).rounded_rectangle((0, 0, 399, 399), 80, "purple")
    ImageDraw.Draw(image).ellipse((120, 120, 280, 280), "white")
    alpha = in_place(image)[..., 3]
    assert (alpha[12, 12], alpha[12, 200], alpha[200, 200]) == (0, 255, 255)


def test_a_rectangle_keeps_the_white_of_an_svg():
    svg = (
        b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 20">'
        b'<rect width="30" height="20" fill="#fff"/>'
        b'<circle cx="15" cy="10" r="6" fill="red"/></svg>'
    )
    art = read(svg, treatment="rectangle").face.art
    assert art.width / art.height == pytest.approx(1.5, abs=0.03)


def test_a_drawing_as_a_sticker_keeps_its_paper():
    page = photographed(draw_figure(blank_page(), 375, 500, 600, colour=PENCIL))
    pixels = in_place(Image.fromarray(page), treatment="rectangle")
    assert np.abs(pixels[60:-60, 60:-60, :3] - page[60:-60, 60:-60]).mean() < 4


def paragraph():
    image = Image.new("RGB", (750, 1000), "white")
    lines = "Three small owls sat\non a branch and saw\nno more mice at noon"
    ImageDraw.Draw(image).multiline_text((110, 380), lines, "black", ImageFont.load_default(52))
    return np.array(image)


def diagram():
    image = Image.new("RGB", (750, 600), "white")
    pen = ImageDraw.Draw(image)
    pen.polygon([(120, 480), (640, 480), (120, 90)], outline="black", width=3)
    for place, label in ((70, 270), "a"), ((360, 500), "b"), ((400, 230), "c"):
        pen.text(place, label, "black", ImageFont.load_default(44))
    return np.array(image)


@pytest.mark.parametrize(
    ("page", "camera"), [(paragraph, np.array), (paragraph, photographed), (diagram, np.array)]
)
def test_print_is_not_thickened(page, camera):
    pixels = in_place(Image.fromarray(camera(page())))
    inked = (pixels[..., 3] > 127) & (pixels[..., 1] < 140)
    assert inked.sum() == pytest.approx((page()[..., 1] < 140).sum(), rel=0.3)
    assert pixels[30, 375, 3] == 0


def test_a_drawing_under_a_printed_heading_is_still_a_drawing():
    image = Image.fromarray(draw_figure(blank_page(), 375, 560, 600, colour=PENCIL))
    ImageDraw.Draw(image).text((150, 80), "Draw someone", "black", ImageFont.load_default(40))
    assert not is_printed(photographed(np.array(image)), is_on_plain=False)


def white_jug(ground=255):
    """Its lit side is four levels darker than white. It has a red badge, and a shadow."""
    shadow = cv2.ellipse(np.zeros((500, 500), np.float32), (290, 400), (130, 22), 0, 0, 360, 60, -1)
    grey = ground - cv2.GaussianBlur(shadow, (0, 0), 12)
    grey[110:390, 150:330] = 251 - 45 * np.linspace(0, 1, 180) ** 3
    rgb = cv2.merge([grey.round().astype(np.uint8)] * 3)
    return Image.fromarray(cv2.circle(rgb, (240, 250), 30, (220, 30, 30), -1))


@pytest.mark.parametrize("treatment", ["auto", "cutout"])
def test_a_white_thing_on_white_stays_whole_without_models(treatment):
    assert in_place(white_jug(), treatment=treatment)[110:390, 150:330, 3].min() == 255


@pytest.mark.parametrize(
    "ground", [np.linspace(254, 225, 500), np.repeat([246, 228], [320, 180])], ids=["fade", "table"]
)
def test_a_white_thing_before_a_studio_backdrop_is_framed_whole(ground):
    jug = white_jug(ground[:, None])
    assert read(jug).treatment == "rectangle"
    pixels = in_place(jug)[110:390, 150:330]
    assert pixels[..., 3].min() == 255
    assert np.abs(pixels[..., :3] - np.array(jug)[110:390, 150:330]).mean() < 2


@pytest.mark.parametrize(("left", "becomes"), [(150, "cutout"), (205, "rectangle")])
def test_the_models_outline_of_a_white_thing_is_taken_only_if_whole(monkeypatch, left, becomes):
    def treat_photo(view, *_):
        pixels = np.dstack([view.thumbnail, np.zeros((500, 500), np.uint8)])
        pixels[110:390, left:330, 3] = 255
        return Treated(pixels, view, "cutout", PictureFacts("photo"))

    monkeypatch.setattr(treatments, "treat_photo", treat_photo)
    assert read(white_jug()).treatment == becomes
