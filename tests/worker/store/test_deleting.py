"""Deleting erases one deck and nothing else, wherever it is cut off."""

import io
import shutil
from itertools import count

import pytest

from generator import DeckSpec
from webapp.app import create_app
from worker.queue.janitor import Janitor
from worker.settings import Settings
from worker.store.expiry import erase_expired
from worker.store.jobs import JobStore, Origin
from worker.store.studio_decks import StudioDecks
from worker.store.uploads import UploadStore

OWNER = {"Authorization": "Bearer owner"}


class Killed(BaseException):
    pass


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setattr(Janitor, "start", lambda _: None)
    return create_app(Settings(data_dir=tmp_path)).test_client()


def upload(data, content):
    return UploadStore(data).add("a.jpg", io.BytesIO(content))


def contents(data):
    return b" ".join(path.read_bytes() for path in data.rglob("*") if path.is_file())


def test_decks_of_the_same_words_or_files_stay_with_their_uploads(client, tmp_path):
    jobs, both, own = JobStore(tmp_path), upload(tmp_path, b"BOTH"), upload(tmp_path, b"OWN")
    numbers = DeckSpec(words="\n".join(map(str, range(1, 14))))
    sums = DeckSpec(words="\n".join(f"{n} + 1 = {n + 1}" for n in range(1, 13)))
    doomed = jobs.create(numbers, [both, own], "owner")
    others = [jobs.create(sums, [], "owner"), jobs.create(DeckSpec(part=2), [both], "owner")]
    page = client.post(f"/decks/{doomed.id}/delete", headers=OWNER).text
    assert {job.id for job in jobs.all()} == {job.id for job in others}
    assert UploadStore(tmp_path).get(both.id) and b"OWN" not in contents(tmp_path)
    assert [job.id in page for job in others] == [False, True]  # It says where the files remain.

    assert client.delete(f"/api/v1/decks/{others[1].id}", headers=OWNER).status_code == 204
    assert b"BOTH" not in contents(tmp_path)


@pytest.mark.parametrize("finished_by", ["a second call", "the janitor"])
def test_a_deletion_that_is_cut_off_anywhere_is_finished(client, tmp_path, finished_by):
    jobs, remove = JobStore(tmp_path), shutil.rmtree
    for cut_at in count():
        photos = [upload(tmp_path, b"SECRET") for _ in range(3)]
        first = jobs.create(DeckSpec(), photos[:1], "owner")
        jobs.create(DeckSpec(), photos[:2], "owner", Origin(first))
        StudioDecks(tmp_path).create(first.id, first.maker).note_uploads([photos[2].id])
        address, steps = f"/api/v1/decks/{first.id}", iter(range(cut_at))

        def dying(*arguments, steps=steps, **named):
            if next(steps, None) is None:
                raise Killed
            remove(*arguments, **named)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(shutil, "rmtree", dying)
            try:
                client.delete(address, headers=OWNER)
                break
            except Killed:
                pass
        if finished_by == "a second call":
            assert client.delete(address, headers=OWNER).status_code == 204
        else:
            erase_expired(Settings(data_dir=tmp_path))
        assert b"SECRET" not in contents(tmp_path) and not list(jobs.all())
    assert cut_at >= 5
