"""Photos from file to symbol, with the real models."""

import io

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from generator import DeckSpec, InputError, build
from generator.inputs.photos import features
from generator.inputs.pictures import model_cache
from tests.support.cutouts import cut, kept, middle, overlap, saved
from tests.support.decks import check, design_of, listing, names, warnings
from tests.support.pdfs import page_pixels, text_of
from tests.support.photos import group_photo, person, place, scenery, snapshot, thing

pytestmark = pytest.mark.usefixtures("models")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "in"


def two_things():
    rgb = scenery(1, (800, 400))
    return rgb, place(rgb, thing("1F34E", 300), 40, 50), place(rgb, thing("1F697", 300), 450, 50)


def test_a_subject_is_cut_out_in_the_upright_frame_with_nothing_hidden(folder):
    rgb, truth = snapshot(0)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    folder.mkdir()
    Image.fromarray(np.rot90(rgb)).save(folder / "apple.jpg", exif=exif)
    result = cut(folder / "apple.jpg")["apple"]
    assert overlap(result, truth) > 0.9
    assert not result[result[..., 3] == 0].any()


def test_a_cut_out_has_no_pale_rim_on_a_dark_card_and_reopens_with_no_model(folder, monkeypatch):
    path = saved(folder, "IMG_00536.jpg", snapshot(0)[0])
    deck = build(DeckSpec(order=0, card_color="#000000"), [path])
    assert "cutout" not in warnings(deck)
    x, y = listing(deck)["cards"][0]["center_mm"]
    page = page_pixels(deck.read("deck.pdf"))
    down, across = np.ogrid[: page.shape[0], : page.shape[1]]
    on_card = page[np.hypot(across - 6 * x, down - 6 * y) < 6 * 41]
    assert (on_card.min(axis=1) > 170).mean() < 0.0005
    assert "IMG" not in text_of(deck.read("extras.pdf")) and names(deck) == ["IMG_00536"]

    art = design_of(deck).symbols[0].faces[0].art
    red, green, _ = np.array(Image.open(io.BytesIO(art.data)), int)[1, 1]
    assert red > 2 * green  # the apple's colour, and no trace of the lawn

    (folder / "deck.onematch").write_bytes(deck.read("deck.onematch"))
    monkeypatch.setattr(model_cache, "_models", None)
    assert build(sources=[folder / "deck.onematch"]).read("deck.pdf") == deck.read("deck.pdf")


def test_with_no_subject_it_is_a_sticker_and_a_warning(folder):
    deck = build(DeckSpec(order=0), [saved(folder, "lawn.jpg", scenery())])
    assert check(deck, "cutout")["files"] == ["lawn.jpg"]
    face = design_of(deck).symbols[0].faces[0]
    assert face.silhouette.covered_area == pytest.approx(np.pi, abs=0.1)
    assert face.natural_radius > 1.1


def test_an_explicit_shape_gives_a_sticker_around_the_subject(folder):
    rgb = scenery(2, (1000, 400))
    truth = place(rgb, thing("1F9F8", 250), 700, 80)
    [result] = cut(saved(folder, "bear.jpg", rgb), "--photo-shape", "round").values()
    disc = kept(result, truth.shape)
    height, width = np.ptp(np.argwhere(disc), axis=0) + 1
    assert disc.sum() / (height * width) == pytest.approx(np.pi / 4, abs=0.02)
    assert disc[truth].mean() > 0.9


@pytest.mark.parametrize(
    "select", [{"box": [0.55, 0.1, 0.97, 0.95]}, {"keep": [[0.75, 0.62]], "drop": [[0.24, 0.55]]}]
)
def test_a_box_or_taps_choose_the_subject(folder, select):
    rgb, _, car = two_things()
    assert overlap(cut(saved(folder, "two.jpg", rgb), select=select)["two"], car) > 0.8


def test_a_crop_chooses_the_subject_too(folder):
    rgb, apple, _ = two_things()
    result = cut(saved(folder, "two.jpg", rgb), crop={"x": 0.2, "zoom": 2}, treatment="cutout")
    assert kept(result["two"], apple.shape)[:, 400:].sum() == 0
    assert middle(result["two"])[0] == pytest.approx(0.22, abs=0.05)


def test_a_border_around_a_photo_is_no_background(folder):
    rgb, truth = snapshot(1)
    mounted = np.array(ImageOps.expand(Image.fromarray(rgb), 40, "white"))
    assert overlap(cut(saved(folder, "print.jpg", mounted))["print"], np.pad(truth, 40)) > 0.85


def test_a_group_splits_into_people_and_is_looked_at_once(folder, monkeypatch):
    looks, real = [], features.find_features
    monkeypatch.setattr(features, "find_features", lambda *a, **k: looks.append(1) or real(*a, **k))
    rgb, people = group_photo(3)
    path = saved(folder, "class.jpg", rgb)
    deck = build(DeckSpec(split=True, pictures={"1/2": {"name": "Ben"}}), [path])
    assert (names(deck), len(looks)) == (["class 1", "Ben", "class 3"], 1)
    for result, truth in zip(cut(path, "--split").values(), people, strict=True):
        mask = kept(result, truth.shape)
        assert truth[mask].mean() > 0.9
        assert (
            mask[: np.argwhere(truth)[:, 0].min() + 110].sum()
            > 0.9 * truth[: np.argwhere(truth)[:, 0].min() + 110].sum()
        )  # the whole head
    with pytest.raises(InputError, match=r"class\.jpg has no part 4"):
        build(DeckSpec(split=True, pictures={"1/4": {"name": "Di"}}), [path])


def test_two_shots_of_one_thing_look_alike(folder):
    for name, left, side, ground in ("a.jpg", 30, 340, 0), ("b.jpg", 290, 280, 5):
        rgb = scenery(ground)
        place(rgb, thing("1F9F8", side), left, 90)
        saved(folder, name, rgb)
    saved(folder, "c.jpg", snapshot(2)[0])
    assert check(build(sources=[folder]), "look_alike")["files"] == ["a.jpg", "b.jpg"]


def test_people_apart_are_written_where_they_lie_and_printed_together(folder):
    rgb = scenery(3, (1400, 600))
    truth = place(rgb, person(0, 260, 400), 60) | place(rgb, person(1, 260, 400), 1080)
    path = saved(folder, "couple.jpg", rgb)
    written = kept(cut(path)["couple"], truth.shape)
    assert truth[written].mean() > 0.9 and written[:350][truth[:350]].mean() > 0.9
    face = design_of(build(DeckSpec(order=0), [path])).symbols[0].faces[0]
    assert len(face.art.clip) == 1 and face.art.width < 1.5 * face.art.height


def test_a_small_subject_is_looked_at_from_closer_and_stays_in_its_place(folder):
    rgb = scenery(4, (2400, 1800))
    truth = place(rgb, thing("1F9F8", 600), 1300, 700)
    assert overlap(cut(saved(folder, "far.jpg", rgb))["far"], truth) > 0.95


def test_topping_up_passes_over_what_a_photo_shows(folder):
    path = saved(folder, "IMG_0007.jpg", snapshot(2)[0])
    assert "car" in names(build(DeckSpec(order=5)))
    assert "car" not in names(build(DeckSpec(order=5, fill_from="classic"), [path]))
