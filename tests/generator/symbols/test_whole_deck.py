"""Getting from a heap of files to exactly enough symbols."""

import io
import zipfile

import pikepdf
import pytest
from PIL import Image, ImageEnhance

from generator import DeckSpec, InputError, build
from generator.art.look_alikes import look_alikes
from generator.inputs.sources import Source
from generator.inputs.zip_files import zip_members
from generator.library.packs import packs
from generator.library.picture_art import picture_likeness
from generator.options.limits import Limits
from tests.support.decks import check, checks, design_of, names, warnings
from tests.support.pdfs import text_of
from tests.support.pictures import blob, encoded, photo, write_blobs


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def test_a_zip_gives_its_pictures_whatever_they_are_called(tmp_path):
    pictures = [
        "a/IMG.JPG",
        "b/IMG.JPG",
        "b/c/кот.txt",
        "猫",
        "../up.png",
        "Cafe\u0301.gif",
        "z.png",
    ]
    clutter = ["__MACOSX/a/._IMG.JPG", "a/.DS_Store", "Thumbs.db"]
    files = {name: encoded(blob(n, 700)) for n, name in enumerate(pictures + clutter)}
    deck = build(sources=[zipped(tmp_path / "all.zip", files)])
    assert sorted(names(deck)) == sorted(["IMG", "IMG", "кот", "猫", "up", "Café", "z"])
    assert warnings(deck) == []
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Müller", "utf-8"), ("Müller", "cp850"), ("собака", "cp866"), ("ねこの写真", "cp932")],
)
def test_zip_names_without_a_mark_of_their_encoding(tmp_path, name, encoding):
    raw = name.encode(encoding)
    path = zipped(tmp_path / "old.zip", {"X" * len(raw) + ".png": encoded(blob(1))})
    path.write_bytes(path.read_bytes().replace(b"X" * len(raw), raw))
    assert names(build(sources=[path])) == [name]


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("kočka kůň medvěd žába ježek včela čáp", "cp852"),
        ("tűz kígyó egér ló méh őz béka", "cp852"),
        ("yılan kaplumbağa tavşan ördek fındık üzüm şeker", "cp857"),
        ("άλογο αγελάδα λιοντάρι πουλί φεγγάρι βιβλίο νερό", "cp737"),
        ("éléphant chèvre château fenêtre garçon île forêt", "cp850"),
    ],
)
def test_zip_names_from_windows_in_other_languages(tmp_path, words, encoding):
    raw = {f"{n}".ljust(len(word), "X"): word for n, word in enumerate(words.split())}
    path = zipped(tmp_path / "old.zip", {f"{name}.png": b"" for name in raw})
    data = path.read_bytes()
    for name, word in raw.items():
        data = data.replace(f"{name}.png".encode(), f"{word}.png".encode(encoding))
    path.write_bytes(data)
    found = zip_members(Source(path, "old.zip"), Limits())
    assert sorted(member.stem for member in found) == sorted(words.split())


def test_a_zip_past_a_limit_is_refused_unopened(tmp_path):
    path = zipped(tmp_path / "big.zip", {"a.png": bytes(3_000_000)})
    with pytest.raises(InputError, match=r"big\.zip unpacks to more than 2 MB"):
        build(sources=[path], limits=Limits(max_unpacked_bytes=2_000_000))


def write_bad_files(folder):
    bad = {
        "empty.jpg": b"",
        "page.jpg": b"Sorry, this page was not found",
        "half.png": encoded(photo(1))[:500],
        "film.mov": b"\0\0\0\x14ftypqt  " + bytes(99),
        "README.txt": b"My holiday pictures",
    }
    for name, data in bad.items():
        (folder / name).write_bytes(data)
    return sorted(bad)


def test_bad_files_are_named_and_the_rest_still_build(tmp_path):
    write_blobs(tmp_path, 7)
    bad = write_bad_files(tmp_path)
    deck = build(sources=[tmp_path])
    unreadable = sorted(c["files"][0] for c in checks(deck, "unreadable"))
    assert unreadable == ["empty.jpg", "half.png", "page.jpg"]
    assert sorted(checks(deck, "passed_over")[0]["files"] + unreadable) == bad
    assert len(names(deck)) == 7


def test_bad_files_are_all_named_when_too_few_remain(tmp_path):
    write_blobs(tmp_path, 5)
    bad = write_bad_files(tmp_path)
    with pytest.raises(InputError, match="you have 5; this deck needs 7") as caught:
        build(DeckSpec(order=2), [tmp_path])
    assert all(name in str(caught.value) for name in bad)


def test_pictures_words_and_emoji_mix_and_a_pack_tops_them_up(tmp_path):
    write_blobs(tmp_path, 2)
    deck = build(DeckSpec(order=2, words="Dog\n🍎", fill_from="classic"), [tmp_path])
    # The pack's own dog and apple are passed over.
    assert names(deck) == ["blob 0", "blob 1", "Dog", "🍎", "star", "turtle", "umbrella"]
    assert "OpenMoji" in text_of(deck.read("deck.pdf"))


def test_a_copy_is_left_out_and_a_resaved_one_is_shown_beside_its_twin(tmp_path):
    for number in range(6):
        photo(number, (800, 600)).save(tmp_path / f"{number}.png")
    photo(0, (800, 600)).save(tmp_path / "copy.bmp")
    photo(1, (500, 375)).save(tmp_path / "smaller.jpg", quality=40)
    deck = build(sources=[tmp_path])
    assert check(deck, "duplicate")["files"] == ["0.png", "copy.bmp"]
    alike = check(deck, "look_alike")
    assert (alike["status"], alike["symbols"]) == ("warn", ["1", "smaller"])
    assert [names(deck)[id] for id in alike["ids"]] == ["1", "smaller"]


def test_burst_shots_look_alike(tmp_path):
    scene = photo(1, (900, 700))
    scene.crop((0, 0, 800, 600)).save(tmp_path / "a.jpg")
    ImageEnhance.Brightness(scene.crop((50, 30, 850, 630))).enhance(1.1).save(tmp_path / "b.jpg")
    photo(2, (800, 600)).save(tmp_path / "c.jpg")
    assert check(build(sources=[tmp_path]), "look_alike")["symbols"] == ["a", "b"]


@pytest.mark.parametrize(
    "pack", [p for p in packs().values() if p.entries[0].code], ids=lambda p: p.id
)
def test_no_pack_has_look_alikes(pack):
    pictures = [picture_likeness(entry.code) for entry in pack.entries]
    assert look_alikes([*pictures, pictures[3]]) == [(3, len(pictures))]


def test_soft_and_blank_pictures_warn(tmp_path):
    photo(1, (900, 900)).save(tmp_path / "sharp.jpg")
    photo(2, (90, 90)).save(tmp_path / "soft.jpg")
    Image.new("RGB", (900, 900), "white").save(tmp_path / "white.png")
    Image.new("RGBA", (900, 900)).save(tmp_path / "clear.png")
    deck = build(sources=[tmp_path])
    assert check(deck, "low_resolution")["symbols"] == ["soft"]
    assert sorted(c["files"][0] for c in checks(deck, "blank")) == ["clear.png", "white.png"]


def test_no_metadata_reaches_any_file(tmp_path):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[18] = "SECRET-PLACE"
    photo(1).save(tmp_path / "a.jpg", exif=exif, comment="SECRET-NOTE", xmp=b"SECRET-XMP")
    assert (tmp_path / "a.jpg").read_bytes().count(b"SECRET") == 3
    deck = build(sources=[tmp_path])
    with pikepdf.open(io.BytesIO(deck.read("deck.pdf"))) as pdf:
        streams = [
            item.read_raw_bytes() for item in pdf.objects if isinstance(item, pikepdf.Stream)
        ]
    art = design_of(deck).symbols[0].faces[0].art.data
    assert art in streams
    assert not any(
        b"SECRET" in data or b"Exif" in data for data in (art, *map(deck.read, deck.files))
    )


def test_options_for_one_picture_go_by_position_as_names_repeat(tmp_path):
    files = [tmp_path / folder / "IMG.jpg" for folder in "abc"]
    for number, path in enumerate(files):
        path.parent.mkdir()
        photo(number).save(path)
    deck = build(DeckSpec(pictures={"2": {"treatment": "rectangle", "name": "Gran"}}), files)
    assert names(deck) == ["IMG", "Gran", "IMG"]
    assert [symbol.faces[0].art.width for symbol in design_of(deck).symbols] == [300, 400, 300]
    for key, fault in (("IMG.jpg", "names several pictures"), ("4", "names no picture")):
        with pytest.raises(InputError, match=fault):
            build(DeckSpec(pictures={key: {}}), files)
