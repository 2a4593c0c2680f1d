"""The editor shows one part of a split picture, and its crop and taps are of what it shows."""

import io
from functools import partial

import cv2
import numpy as np
import pytest
from PIL import Image

from generator import DeckSpec
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.read_picture import untrimmed_cutout
from generator.inputs.sources import as_files
from generator.options import Limits
from generator.options.symbol_options import PictureOptions
from generator.previews import thumbnails
from generator.symbols.pictures import Part, read_source, request_for
from tests.support.drawings import blank_page, draw_figure, photographed
from tests.support.photos import group_photo
from tests.support.pictures import encoded

RED, GREEN, BLUE = (220, 40, 40), (40, 180, 60), (40, 60, 220)


def page():
    paper = blank_page()
    for shirt, x, y in (RED, 190, 260), (GREEN, 560, 260), (BLUE, 190, 740):
        draw_figure(paper, x, y, 300, shirt=shirt)
    return photographed(paper)


def icons(ground):
    sheet = np.full((300, 900, 4), ground, np.uint8)
    for number, colour in enumerate([RED, GREEN, BLUE, RED]):
        sheet[60:240, 60 + 210 * number :][:, :120] = *colour, 255
    return sheet


def second_part(pixels):
    with as_files([("whole.png", encoded(Image.fromarray(pixels)))]) as [source]:
        yield Part.of(source, 2)


@pytest.fixture(
    params=[page, partial(icons, 0), partial(icons, 255)], ids=["page", "clear", "white"]
)
def part(request):
    yield from second_part(request.param())


@pytest.fixture
def person(models):
    yield from second_part(group_photo(3)[0])


def in_editor(part):
    return np.array(Image.open(io.BytesIO(thumbnails.untreated_jpeg(part, Limits()))))


def printed(part, **choices):
    """RGBA, where it lies in what the choices are of."""
    request = request_for(part, DeckSpec(), PictureOptions(**choices))
    size, models = thumbnails.usual_resolution(), ModelCache("run", folder=part.workspace)
    png = untrimmed_cutout(part.read(), request, size, Limits(), models).png
    return np.array(Image.open(io.BytesIO(png)))


def thumbnail(part, **choices):
    read = partial(read_source, model_cache=ModelCache("run"))
    return thumbnails.thumbnail(part, DeckSpec(pictures={"this": choices}), Limits(), read)


def box_of(mask):
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return np.array([left, top, left + width, top + height]) / (mask.shape[::-1] * 2)


def test_the_editor_shows_the_part_alone_and_in_the_middle(part):
    rgb = in_editor(part).astype(int)
    left, top, right, bottom = box_of(rgb.min(axis=2) < 160)
    assert [left + right, top + bottom] == pytest.approx([1, 1], abs=0.04)
    assert 0.5 < bottom - top < 0.75
    coloured = rgb[np.ptp(rgb, axis=2) > 80]
    assert (coloured.argmax(axis=1) == 1).mean() > 0.99
    assert thumbnail(part).crop.model_dump() == {"x": 0.5, "y": 0.5, "zoom": 1, "angle_deg": 0}


@pytest.mark.parametrize("crop", [{"zoom": 1.3}, {"angle_deg": 45}], ids=["zoom", "turn"])
def test_a_little_zoom_or_any_turn_slices_nothing(part, crop):
    shown = box_of(in_editor(part).min(axis=2) < 160)
    cut = printed(part, crop=crop, of_part=True)
    assert box_of(cut[..., 3] > 127) == pytest.approx(shown, abs=0.03)
    look = thumbnail(part, crop=crop, of_part=True)
    assert look.crop.model_dump(exclude_defaults=True) == crop
    assert look.treatment == thumbnail(part).treatment


def test_a_crop_of_the_part_cuts_where_the_editor_shows(part):
    top = box_of(in_editor(part).min(axis=2) < 160)[1]
    cut = printed(part, crop={"y": 0.25, "zoom": 2}, of_part=True, treatment="cutout")
    assert box_of(cut[..., 3] > 127)[1::2] == pytest.approx([top, 0.5], abs=0.03)


def test_without_of_part_a_crop_is_of_the_whole_page():
    for part in second_part(page()):
        cut = printed(part, crop={"x": 0.75, "y": 0.125, "zoom": 4})
        assert box_of(cut[..., 3] > 127)[1::2] == pytest.approx([0.11, 0.25], abs=0.03)


def test_a_person_is_framed_cropped_and_marked_in_their_own_frame(person):
    photo, people = group_photo(3)
    own, shown = box_of(people[1] > 0), in_editor(person)
    assert shown.shape[1] / shown.shape[0] < 0.8 * photo.shape[1] / photo.shape[0]
    spec = DeckSpec(pictures={"this": {"select": {}}})
    outline = np.concatenate(thumbnails.subject_outline(person, spec, Limits()).rings)
    assert outline[:, 0].min() + outline[:, 0].max() == pytest.approx(1, abs=0.1)

    around = [*outline.min(axis=0), *outline.max(axis=0)]
    marked = printed(person, treatment="cutout", select={"box": around}, of_part=True)
    assert box_of(marked[..., 3] > 127) == pytest.approx(own, abs=0.05)

    crop = thumbnail(person, treatment="round").crop
    automatic = printed(person, treatment="round")
    by_hand = printed(person, treatment="round", crop=crop, of_part=True)
    assert box_of(by_hand[..., 3] > 127) == pytest.approx(box_of(automatic[..., 3] > 127), abs=0.05)
