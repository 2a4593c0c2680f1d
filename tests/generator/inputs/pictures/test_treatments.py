import io

import numpy as np
import pytest
import resvg_py
from PIL import Image, ImageDraw

from generator.art.face import Vector
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.pictures.read_picture import read_picture
from generator.options.limits import Limits
from generator.options.symbol_options import Crop
from generator.render.card_svg import face_svg
from tests.support.pictures import blob, encoded, photo


def treated(image, kind="PNG", **request):
    data = image if isinstance(image, bytes) else encoded(image, kind)
    return read_picture(
        "x", data, PictureRequest(**request), Resolution(630, 480), Limits(), ModelCache()
    )


def drawn(picture):
    png = resvg_py.svg_to_bytes(svg_string=face_svg(picture.face), width=200)
    return np.array(Image.open(io.BytesIO(bytes(png))).convert("RGBA")).astype(int)


def target(ground):
    """A red ring with a white middle."""
    image = Image.new("RGB", (500, 300), ground)
    ImageDraw.Draw(image).ellipse((150, 50, 350, 250), fill="white", outline="red", width=50)
    return image


@pytest.mark.parametrize("ground", ["white", "#3060c0"])
@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_clip_art_is_cut_out_and_keeps_the_white_inside(ground, kind):
    pixels = drawn(treated(target(ground), kind))
    assert pixels.shape[0] == pytest.approx(200, abs=6)
    assert pixels[12, 12, 3] == 0
    assert pixels[100, 100].min() > 245
    assert pixels[100, 25].tolist() == pytest.approx([255, 0, 0, 255], abs=25)


def test_a_photo_becomes_a_round_sticker_with_a_border_and_no_distortion():
    image = photo(1, (1600, 800))
    ImageDraw.Draw(image).rectangle((700, 300, 899, 499), fill=(255, 0, 255))
    picture = treated(image, "JPEG")
    pixels = drawn(picture)
    assert (picture.face.art.width, picture.face.art.height) == (480, 480)
    assert pixels[15, 15, 3] == 0
    assert pixels[100, :3, :3].max(axis=1).min() < 70
    marked = np.argwhere(np.abs(pixels - (255, 0, 255, 255)).max(axis=2) < 40)
    assert np.ptp(marked, axis=0).tolist() == pytest.approx([49, 49], abs=2)


def test_a_photo_with_a_white_sky_is_not_cut():
    image = photo(1)
    ImageDraw.Draw(image).rectangle((0, 0, 400, 170), fill="white")
    assert treated(image).treatment == "round"


@pytest.mark.parametrize("asked", [{"treatment": "rectangle"}, {"photo_shape": "rectangle"}])
def test_a_rounded_rectangle_shows_the_whole_photo(asked):
    pixels = drawn(treated(photo(1), **asked))
    assert pixels.shape[0] == pytest.approx(150, abs=2)
    assert (pixels[2, 2, 3], pixels[12, 12, 3]) == (0, 255)


def test_clip_art_can_be_a_sticker():
    assert drawn(treated(blob(1), treatment="round"))[100, 12].tolist() == [255] * 4


def test_only_a_pale_symbol_gets_a_grey_outline():
    def edge_colour(colour):
        image = Image.new("RGBA", (300, 300))
        ImageDraw.Draw(image).ellipse((20, 20, 280, 280), fill=colour)
        row = drawn(treated(image))[100]
        return row[row[:, 3] > 200][0, :3].tolist()

    assert edge_colour("#fafafa") == pytest.approx([150] * 3, abs=30)
    assert edge_colour("#ffff00") == pytest.approx([255, 255, 0], abs=5)


def test_a_crop_pans_zooms_and_turns_clockwise():
    image = photo(1, (800, 400))
    draw = ImageDraw.Draw(image)
    draw.rectangle((550, 50, 649, 99), fill="red")
    draw.rectangle((550, 100, 649, 149), fill="blue")
    pixels = drawn(treated(image, crop=Crop(x=0.75, y=0.25, zoom=4, angle_deg=90)))
    assert pixels[100, 160].tolist() == pytest.approx([255, 0, 0, 255], abs=12)
    assert pixels[100, 40].tolist() == pytest.approx([0, 0, 255, 255], abs=12)


@pytest.mark.parametrize("size", [(1, 1), (2, 900), (900, 2)])
@pytest.mark.parametrize("treatment", ["auto", "cutout", "round", "rectangle"])
def test_any_aspect_ratio_gives_a_face(size, treatment):
    assert treated(photo(1, size), treatment=treatment).face.silhouette.covered_area > 0


def test_a_plain_svg_stays_vector():
    svg = b'<svg xmlns="http://www.w3.org/2000/svg"><circle cx="9" cy="9" r="2" fill="red"/></svg>'
    picture = treated(svg)
    assert isinstance(picture.face.art, Vector)
    assert drawn(picture)[100, 8].tolist() == [255, 0, 0, 255]
