"""People before a pale backdrop, and the drawings and clip art that they could be taken for."""

import cv2
import numpy as np
import pytest
from PIL import Image

from generator.inputs.pictures import treatments
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.pictures.read_picture import read_picture
from generator.inputs.pictures.studio_photos import could_be_a_photo
from generator.options.limits import Limits
from tests.support.drawings import PENCIL, blank_page, draw_figure, photographed
from tests.support.photos import person, place
from tests.support.pictures import encoded


def read(rgb, effort="run", **request):
    data, setting = encoded(Image.fromarray(rgb), "JPEG"), (Resolution(630, 480), Limits())
    return read_picture("x", data, PictureRequest(**request), *setting, ModelCache(effort))


def portrait():
    rgb = blank_page(480, 640)
    place(rgb, person(0, 330, 510), 75)
    return rgb


def painting():
    page = draw_figure(blank_page(), 375, 500, 800)
    streaks = cv2.resize(np.random.default_rng(0).normal(0, 25, (12, 70)), (240, 300))
    page[380:680, 255:495] = (streaks[..., None] + (60, 110, 200)).clip(0, 255)
    return photographed(page, light=(0.95, 0.93, 0.9), shadow=0.05)


def test_a_portrait_on_white_is_a_photo_if_the_models_say_so(models, monkeypatch):
    assert read(portrait()).facts.kind == "clip art"  # They can tell that this one is drawn.
    monkeypatch.setattr(treatments, "is_photographed", lambda _: True)
    picture = read(portrait())
    assert (picture.facts.kind, picture.treatment) == ("photo", "cutout")
    assert picture.face.art.border > 0


def test_a_painting_is_still_a_drawing(models):
    assert could_be_a_photo(painting())
    facts = read(painting()).facts
    assert (facts.kind, facts.is_guess) == ("drawing", False)


def test_without_the_models_it_is_a_guess_and_no_cause_for_a_warning():
    facts = read(painting(), "recall").facts
    assert (facts.kind, facts.is_guess, facts.without_models) == ("drawing", True, "")
    assert not read(painting(), "recall", treatment="drawing").facts.is_guess


@pytest.mark.parametrize("camera", [np.array, photographed])
def test_the_models_are_not_asked_about_pencil(camera):
    assert not could_be_a_photo(camera(draw_figure(blank_page(), 375, 500, 600, colour=PENCIL)))


def test_the_models_are_not_asked_about_flat_colours():
    rgb = blank_page()
    rgb[200:700, 200:500] = 200, 30, 30
    assert not could_be_a_photo(rgb)
