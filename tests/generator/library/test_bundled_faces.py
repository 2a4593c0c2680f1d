"""What is kept of a bundled drawing is what would be made, and is never used once it is stale."""

from dataclasses import replace

import numpy as np
import pytest

from generator.art.face import vector_face
from generator.library import bundled_faces
from generator.library.emoji_art import drawing


@pytest.fixture
def made(tmp_path, monkeypatch):
    """The names of the faces that were converted, starting from an empty cache."""
    names = []
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(
        bundled_faces, "vector_face", lambda name, art: names.append(name) or vector_face(name, art)
    )
    yield names
    bundled_faces._makers.cache_clear()


def dog(name, **changes):
    bundled_faces._makers.cache_clear()  # as in a new process
    return bundled_faces.bundled_face(name, replace(drawing("1F415"), **changes))


def test_the_kept_face_is_the_same(made):
    first, second = dog("first"), dog("second")
    assert made == ["first"]
    assert np.array_equal(second.silhouette.outline, first.silhouette.outline)
    assert second.silhouette.covered_area == first.silhouette.covered_area
    assert (second.box, second.natural_radius) == (first.box, first.natural_radius)
    assert vars(second.art)["pdf"] == first.art.pdf


def test_another_drawing_or_another_cairo_is_made_afresh(made, monkeypatch):
    dog("first")
    dog("wider", width=80)
    monkeypatch.setattr(bundled_faces, "cairo_version", lambda: 1)
    dog("upgraded")
    dog("again")
    assert made == ["first", "wider", "upgraded"]


@pytest.mark.parametrize("module", ["generator.art.silhouette", "cairosvg"])
def test_changed_code_makes_it_afresh(made, monkeypatch, tmp_path, module):
    file, source_of = tmp_path / "code.py", bundled_faces._source_of
    monkeypatch.setattr(
        bundled_faces, "_source_of", lambda name: file if name == module else source_of(name)
    )
    for version in "1", "1.1":
        file.write_text(version)
        dog(version)
    assert made == ["1", "1.1"]


@pytest.mark.parametrize("kept_bytes", [0, 200, -1])
def test_a_damaged_file_is_replaced(made, tmp_path, kept_bytes):
    dog("first")
    [file] = tmp_path.rglob("*.drawing")
    file.write_bytes(file.read_bytes()[:kept_bytes])
    dog("mended")
    dog("again")
    assert made == ["first", "mended"]


def test_it_works_where_there_can_be_no_cache(made, tmp_path):
    (tmp_path / "onematch").touch()
    assert dog("first").box == dog("second").box
    assert made == ["first", "second"]
