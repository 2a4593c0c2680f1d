"""What is kept of bundled art is what would be made, and is never used once it is stale."""

import os
import subprocess

import pytest

from generator.basics import prepared
from tests.support.pictures import write_blobs
from tests.support.processes import ONEMATCH


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    yield
    prepared._makers.cache_clear()


def got(made, key=b"dog"):
    prepared._makers.cache_clear()  # as in a new process
    return prepared.prepared("test", key, lambda: made)


def kept(tmp_path):
    return {path: path.stat().st_mtime_ns for path in tmp_path.glob("cache/*/*/*")}


def built(out, *arguments):
    subprocess.run([*ONEMATCH, "build", "--order", "2", "--out", out, *arguments], check=True)
    return {path.name: path.read_bytes() for path in out.iterdir()}


def test_a_second_build_prepares_nothing_and_gives_the_same_files(tmp_path):
    first, files = built(tmp_path / "first"), kept(tmp_path)
    kinds = {".coverage", ".document", ".drawing", ".markup", ".motif", ".page", ".solid"}
    assert {path.suffix for path in files} == kinds
    assert built(tmp_path / "second") == first
    assert kept(tmp_path) == files


def test_nothing_of_a_person_s_own_is_kept(tmp_path):
    built(tmp_path / "out", *write_blobs(tmp_path / "own", 4), "--words", "Ann\nBen\nCem")
    assert not kept(tmp_path)


def test_another_key_or_another_cairo_is_made_afresh(monkeypatch):
    assert [got(1), got(2), got(3, b"cat")] == [1, 1, 3]
    monkeypatch.setattr(prepared, "cairo_version", lambda: 1)
    assert [got(4), got(5)] == [4, 4]


@pytest.mark.parametrize("whose", ["ours", "a package's"])
def test_changed_code_makes_it_afresh(monkeypatch, tmp_path, whose):
    (file := tmp_path / "code" / "inner" / "code.py").parent.mkdir(parents=True)
    if whose == "ours":
        monkeypatch.setattr(prepared, "_OUR_CODE", tmp_path / "code")
    else:
        monkeypatch.setattr(prepared, "_source_of", lambda _: file)
    for version in "1", "1.1":
        file.write_text(version)
        assert got(version) == version


@pytest.mark.parametrize("kept_bytes", [0, 70, -1])
def test_a_damaged_file_is_replaced(tmp_path, kept_bytes):
    got("first")
    [file] = kept(tmp_path)
    file.write_bytes(file.read_bytes()[:kept_bytes])
    assert [got("mended"), got("again")] == ["mended", "mended"]


def test_a_file_that_would_run_something_is_not_loaded():
    class Running:
        def __reduce__(self):
            return os.getpid, ()

    got(Running())
    assert got("afresh") == "afresh"


def test_it_works_where_there_can_be_no_cache(tmp_path):
    (tmp_path / "cache").touch()
    assert [got(1), got(2)] == [1, 2]
