"""A deck is one thing, from its draft through its versions, for as long as it is promised."""

import io
import os
import re
import time

import pytest

from generator import DeckSpec
from tests.support.pictures import blob, encoded
from webapp.app import create_app
from worker.queue.janitor import Janitor
from worker.settings import Settings
from worker.store.data_dir import new_id
from worker.store.expiry import VERSIONS_RENEWED, erase_expired
from worker.store.jobs import JobStore
from worker.store.uploads import UploadStore

DAY = 24 * 3600


class Browser:
    def __init__(self, app):
        self.client = app.test_client()
        self.client.get("/")

    def upload(self, deck, number=1):
        sent = {"files": (io.BytesIO(encoded(blob(number))), f"secret {number}.png")}
        return self.client.post(f"/studio/uploads?deck={deck}", data=sent).json["items"][0]["id"]

    def draft(self, deck):
        return self.client.get(f"/studio/drafts/{deck}")

    def save(self, deck, **about):
        revision = self.draft(deck).json.get("revision", 0)
        body = {"revision": revision, "draft": {"words": "secret"}, "is_begun": True} | about
        return self.client.put(f"/studio/drafts/{deck}", json=body)

    def begin(self, **about):
        deck = new_id()
        assert self.save(deck, **about).status_code == 200
        return deck

    def make(self, deck, **more):
        body = {"revision": self.draft(deck).json["revision"], "options": {"order": 1}} | more
        return self.client.post(f"/studio/drafts/{deck}/make", json=body).json["page"][-32:]

    def decks(self):
        return set(re.findall(r'id="deck-(\w+)"', self.client.get("/my-decks").text))


@pytest.fixture
def app(tmp_path, monkeypatch):
    monkeypatch.setattr(Janitor, "start", lambda _: None)
    return create_app(Settings(data_dir=tmp_path))


@pytest.fixture
def phone(app):
    return Browser(app)


@pytest.fixture
def after(tmp_path, monkeypatch):
    """Tidies up as it would be so many days from now, and gives the jobs and uploads left."""

    def tidy(days, **settings):
        with monkeypatch.context() as patch:
            then = time.time() + days * DAY
            patch.setattr(time, "time", lambda: then)
            erase_expired(Settings(data_dir=tmp_path, **settings))
        return {path.name for kind in ("jobs", "uploads") for path in (tmp_path / kind).iterdir()}

    return tidy


def secrets_in(data):
    return [path for path in data.rglob("*") if path.is_file() and b"secret" in path.read_bytes()]


def test_my_decks_goes_through_the_jobs_once_however_many_decks_it_has(app, phone, monkeypatch):
    decks, stranger = {phone.begin() for _ in range(3)}, Browser(app)
    for deck in decks:
        phone.make(deck)
    stranger.make(stranger.begin())
    passes, real = [], JobStore.all
    monkeypatch.setattr(JobStore, "all", lambda jobs: passes.append(1) or real(jobs))
    assert (phone.decks(), len(passes)) == (decks, 1)


def test_deleting_takes_every_version_and_upload_of_one_deck_and_no_other(phone, tmp_path):
    doomed, other = phone.begin(), phone.begin(draft={})
    used, removed, forgotten = (phone.upload(doomed, number) for number in range(3))
    phone.save(doomed, uploads=[used, removed])
    phone.save(doomed, uploads=[used])
    first, _, kept = phone.make(doomed), phone.make(doomed), phone.make(other)
    assert phone.decks() == {doomed, other}
    assert "2 versions" in phone.client.get(f"/decks/{first}/delete").text
    phone.client.post(f"/decks/{first}/delete")
    assert [job.id for job in JobStore(tmp_path).all()] == [kept]
    assert phone.decks() == {other} and secrets_in(tmp_path) == []
    assert not UploadStore(tmp_path).get(forgotten)
    late = {"revision": 3, "draft": {}}  # from a tab that is still open
    assert phone.client.put(f"/studio/drafts/{doomed}", json=late).status_code == 410


def test_a_copy_keeps_its_files_when_the_first_is_deleted(phone, tmp_path):
    first = phone.begin()
    phone.save(first, uploads=[photo := phone.upload(first)])
    copy = phone.client.post(f"/my-decks/{first}/copy").location[-32:]
    assert phone.draft(copy).json["draft"] == phone.draft(first).json["draft"]
    assert copy in phone.client.post(f"/decks/{first}/delete").text
    assert phone.decks() == {copy} and UploadStore(tmp_path).get(photo)
    phone.client.post(f"/decks/{copy}/delete")
    assert secrets_in(tmp_path) == []


def test_a_wholly_new_list_becomes_a_deck_of_its_own(phone, tmp_path):
    deck = phone.begin()
    first, second = phone.make(deck), phone.make(deck, is_another=True)
    assert len(phone.decks()) == 2
    phone.client.post(f"/decks/{second}/delete")
    assert [job.id for job in JobStore(tmp_path).all()] == [first] and phone.decks() == {deck}


def test_only_the_private_link_shares_a_deck(app, phone):
    laptop, deck, other = Browser(app), phone.begin(), phone.begin()
    version, link = phone.make(deck), phone.draft(deck).json["link"]
    assert deck not in laptop.client.get(f"/decks/{version}").text
    assert laptop.client.post(link[:-4] + "0000").status_code == 404
    assert laptop.client.get(link).status_code == 200  # as a messenger would
    refused = laptop.draft(deck), laptop.save(deck), laptop.client.post(f"/decks/{deck}/delete")
    assert [each.status_code for each in refused] == [410, 403, 403]
    laptop.client.post(link)
    assert (
        laptop.decks() == {deck} and laptop.client.get(f"/decks/{version}/edit").status_code == 200
    )
    laptop.make(deck)
    assert "2 versions" in phone.client.get(f"/decks/{deck}/delete").text
    laptop.client.post(f"/decks/{deck}/delete")
    assert (phone.decks(), laptop.decks()) == ({other}, set())


def test_nobody_gains_a_deck_by_calling_a_draft_after_it(phone, tmp_path):
    job = JobStore(tmp_path).create(DeckSpec(), [], "somebody")
    assert phone.save(job.id).status_code == 403
    assert phone.client.post(f"/decks/{job.id}/delete").status_code == 403


def test_a_deck_is_made_only_from_the_draft_that_was_seen(phone):
    deck = phone.begin()
    phone.save(deck)
    making = {"revision": 1, "options": {}}
    assert phone.client.post(f"/studio/drafts/{deck}/make", json=making).status_code == 409


def test_studio_work_lasts_thirty_days_from_its_last_use(phone, after, tmp_path):
    deck = phone.begin()
    used, removed = phone.upload(deck, 1), phone.upload(deck, 2)
    phone.save(deck, uploads=[used, removed])
    phone.save(deck, uploads=[used])
    version = phone.make(deck)
    over_rest = phone.client.post("/api/v1/decks", json={"order": 1}).json["id"]
    token = phone.client.get_cookie("onematch_owner").value
    stored_earlier = JobStore(tmp_path).create(DeckSpec(), [], token).id
    assert phone.decks() == {deck, stored_earlier}
    assert phone.draft(deck).json["expires"] == pytest.approx(time.time() + 30 * DAY, abs=60)
    assert after(0.9) == {used, removed, version, over_rest, stored_earlier}
    assert after(29) == {used, version}
    os.utime(tmp_path / "decks" / deck / "used", (time.time() - 20 * DAY,) * 2)
    phone.draft(deck)
    assert after(29) == {used, version}
    assert after(31) == set() and secrets_in(tmp_path) == []


def test_a_set_time_governs_everything(phone, after, tmp_path):
    deck = phone.begin()
    phone.save(deck, uploads=[phone.upload(deck)])
    phone.make(deck)
    assert len(after(0.9, keep_hours=24)) == 2
    assert after(1.1, keep_hours=24) == set() and secrets_in(tmp_path) == []


def test_every_version_keeps_its_date_and_use_renews_the_latest(phone, after, tmp_path):
    deck, versions = phone.begin(), []
    for options in [{}] * (VERSIONS_RENEWED + 1) + [{"only_cards": "1"}] * 5:
        versions.append(phone.make(deck, options=options))
        JobStore(tmp_path).get(versions[-1]).update(state="done")
    assert after(29) == {*versions}
    os.utime(tmp_path / "decks" / deck / "used", (time.time() + 20 * DAY,) * 2)
    assert after(31) == {*versions[1 : VERSIONS_RENEWED + 1], versions[-1]}


def test_an_earlier_version_does_not_replace_changes_that_are_waiting(phone):
    deck = phone.begin()
    first, second = phone.make(deck), phone.make(deck)
    assert phone.client.get(f"/decks/{first}/edit").status_code == 200
    phone.save(deck, has_changes=True)
    assert phone.client.get(f"/decks/{second}/edit").status_code == 200
    assert phone.client.get(f"/decks/{first}/edit").location[-32:] not in (deck, first)


def test_an_upload_goes_on_where_it_broke_off(phone, tmp_path):
    content, upload_id = encoded(blob(1)), new_id()

    def send(start, end, size=None):
        query = {"id": upload_id, "offset": start, "size": size or len(content)}
        sent = {"files": (io.BytesIO(content[start:end]), "a.png")}
        return phone.client.post("/studio/uploads", query_string=query, data=sent)

    # The second is sent again, as its answer was lost. The third comes too early.
    answers = [send(*piece).json for piece in [(0, 100), (0, 100), (200, 300), (100, 200)]]
    assert [each["received"] for each in answers] == [100, 100, 100, 200]
    assert send(200, None).json["items"][0]["kind"] == "picture"
    assert UploadStore(tmp_path).get(upload_id).path.read_bytes() == content
    upload_id = new_id()
    assert "larger than 100 MB" in send(0, 100, size=10**9).json["detail"]
    assert len([*(tmp_path / "uploads").iterdir()]) == 1
