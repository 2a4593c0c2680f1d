from collections import Counter, defaultdict

import numpy as np
import pytest

import fonts
from generator import DeckSpec, InputError, build
from generator.art.face import opacity
from generator.art.lettering import TEXT_COLOURS, text_face
from generator.text.shaping import family_for, load_font, shape
from tests.support.decks import check, design_of, listing, names, warnings
from tests.support.pdfs import text_of
from tests.support.pictures import write_blobs

SCRIPTS = [
    "Łódź",
    "καλημέρα",
    "ёжик",
    "مرحبا",
    "שָׁלוֹם",
    "क्षत्रिय",
    "น้ำแข็ง",
    "你好",
    "龜",
    "ねこ",
    "안녕",
]
SUMS = "\n".join(f"{n}+{n},{2 * n}" for n in range(1, 8))


def test_words_in_every_script_make_a_deck():
    words = [*SCRIPTS, "<b>&amp;", "\u200fشكرا\u200e"]
    deck = build(DeckSpec(words="\n".join(words)))
    assert names(deck)[:11] == SCRIPTS
    assert (len(names(deck)), warnings(deck)) == (13, [])


@pytest.mark.parametrize("word", [*SCRIPTS, "a\u200db\u2066c\u00ad", "می\u200cروم"])
def test_no_glyph_is_an_empty_box(word):
    line = shape(word, fonts.BOLD)
    assert line.missing == ""
    assert all(glyph.id for glyph in line.glyphs)


def test_arabic_joins_and_runs_leftwards_around_digits():
    assert "".join(glyph.text for glyph in shape("باب 12", fonts.BOLD).glyphs) == "12 باب"
    assert "".join(glyph.text for glyph in shape("ab אבג!", fonts.BOLD).glyphs) == "ab גבא!"
    alone = load_font("NotoSansArabic-Bold.ttf").get_nominal_glyph(ord("ع"))
    assert len({glyph.id for glyph in shape("ععع", fonts.BOLD).glyphs} - {alone}) == 3


def test_a_devanagari_vowel_goes_before_its_consonant():
    ka = load_font("NotoSansDevanagari-Bold.ttf").get_nominal_glyph(ord("क"))
    assert [glyph.id for glyph in shape("कि", fonts.BOLD).glyphs].index(ka) == 1


def test_kanji_in_a_japanese_list_take_their_japanese_forms():
    assert shape("直", family_for("直 ねこ", fonts.BOLD)).glyphs[0].font == fonts.JAPANESE
    assert shape("直", family_for("直 这", fonts.BOLD)).glyphs[0].font == fonts.SIMPLIFIED_CHINESE


@pytest.mark.parametrize("options", [{"words": "cat\ndog\nᏣᎳᎩ"}, {"title": "ᏣᎳᎩ"}])
def test_a_character_that_no_font_has_is_an_error_naming_the_word(options):
    with pytest.raises(InputError, match=r"“ᏣᎳᎩ”.* no font here has “Ꮳ” \(U\+13E3\)"):
        build(DeckSpec(**options))


def test_tall_scripts_signs_flags_and_keycaps_make_a_sound_deck():
    words = ["ကြောင်", "ស្ត្រី", "స్త్రీ", "★", "🇫🇷", "1\ufe0f\u20e3", "👍🏽"]
    deck = build(DeckSpec(entries=[[word] for word in words], title="ស្ត្រី 🇰🇭", backs="duplex"))
    assert deck.report["ok"]
    assert [bool(s.faces[0].em) for s in design_of(deck).symbols] == [True] * 4 + [False] * 3
    assert all(word in text_of(deck.read("extras.pdf")) for word in words[:4])


def test_a_title_may_hold_emoji():
    assert "U+" not in text_of(build(DeckSpec(order=0, title="Mia 🎂👍🏽")).read("deck.pdf"))


def test_letter_height_and_not_length_sets_a_words_size():
    design = design_of(build(DeckSpec(words="I\ncat\nmaple leaf\nelephant\nox\nzebra\nhedgehog")))
    heights = defaultdict(list)
    for placed in (placement for card in design.cards for placement in card):
        heights[placed.symbol].append(design.face(placed).em * placed.diameter / 2)
    means = [np.mean(values) for values in heights.values()]
    assert max(means) / min(means) < 1.45


def test_a_phrase_wraps():
    def aspect(text):
        art = text_face(text, fonts.BOLD, TEXT_COLOURS[0]).art
        return art.width / art.height

    assert aspect("the quick brown fox") < 3 < aspect("the_quick_brown_fox")


@pytest.mark.parametrize(
    ("first", "second"), [("6", "9"), ("68", "89"), ("pod", "pod"), ("W", "M")]
)
def test_a_rule_tells_which_way_is_up(first, second):
    for text in (first, second):
        ink = opacity(text_face(text, fonts.BOLD, TEXT_COLOURS[0]).art) > 128
        rows = ink[ink.any(axis=1)].sum(axis=1)
        assert rows[-len(rows) // 20] > 0.9 * ink.any(axis=0).sum() > rows[len(rows) // 20]


def test_every_ink_is_dark_enough_to_read():
    for ink in TEXT_COLOURS:
        linear = ((np.array(list(bytes.fromhex(ink[1:]))) / 255 + 0.055) / 1.055) ** 2.4
        assert 1.05 / (linear @ (0.2126, 0.7152, 0.0722) + 0.05) >= 4.5


def test_a_pasted_emoji_becomes_its_picture_even_if_cairo_misdraws_it():
    faces = [symbol.faces for symbol in design_of(build(DeckSpec(words="❤️\n🦝\n🐶 dog"))).symbols]
    assert [[face.name for face in pair] for pair in faces] == [
        ["red heart"],
        ["raccoon"],
        ["dog"] * 2,
    ]
    assert [bool(face.em) for pair in faces for face in pair] == [False, False, False, True]


@pytest.mark.parametrize("cards", [None, 10])
def test_mixed_faces_are_as_even_as_can_be_and_the_matches_are_counted(cards):
    deck = build(DeckSpec(pack="animals", order=3, names_language="es", cards=cards))
    placed = [symbol for card in listing(deck)["cards"] for symbol in card["symbols"]]
    shown = Counter((symbol["id"], symbol["face"]) for symbol in placed)
    assert all(abs(shown[id, 0] - shown[id, 1]) <= 1 for id in range(13))
    assert {sum(s["face"] for s in card["symbols"]) for card in listing(deck)["cards"]} == {2}
    matches = deck.report["figures"]["matches"]
    assert matches["first_second"] == sum(shown[id, 0] * shown[id, 1] for id in range(13))
    assert sum(matches.values()) == deck.report["pairs_checked"]
    assert "monkey / mono" in text_of(deck.read("report.pdf"))


@pytest.mark.parametrize(("faces", "face"), [("first", 0), ("second", 1)])
def test_one_face_only(faces, face):
    deck = build(DeckSpec(words=SUMS, faces=faces))
    assert {s["face"] for card in listing(deck)["cards"] for s in card["symbols"]} == {face}
    assert names(deck)[1] == "2+2"


def test_two_pictures_may_not_share_a_caption_that_is_shown(tmp_path):
    paths, captions = write_blobs(tmp_path, 3), {"1": {"caption": "Mia"}, "3": {"caption": "mia"}}
    with pytest.raises(InputError, match=r"blob 0.png and blob 2.png both show “mia”"):
        build(DeckSpec(pictures=captions), paths)
    assert build(DeckSpec(pictures=captions, faces="first"), paths).report["ok"]


def test_a_repeated_word_is_left_out():
    deck = build(DeckSpec(words="cat\ndog\nCat\nowl"))
    assert (names(deck), check(deck, "duplicate")["symbols"]) == (
        ["cat", "dog", "owl"],
        ["cat", "Cat"],
    )


def test_captions_come_from_an_option_a_table_or_the_files_name(tmp_path):
    write_blobs(tmp_path, 3)
    (tmp_path / "labels.csv").write_text("file,label\nblob 0.png,sun\nblob 1.png,moon\n")
    deck = build(DeckSpec(captions=True, pictures={"2": {"caption": "comet"}}), [tmp_path])
    assert [s.faces[1].name for s in design_of(deck).symbols] == ["sun", "comet", "blob 2"]


def test_a_wide_table_asks_which_columns_and_then_says_what_it_read(tmp_path):
    path = tmp_path / "list.csv"
    path.write_text("cat;Katze;chat\ndog;Hund;chien\nowl;Eule;hibou\n", encoding="utf-16")
    with pytest.raises(InputError, match=r"columns: list\.csv has 3 columns"):
        build(sources=[path])
    deck = build(DeckSpec(columns="3,1"), [path])
    assert names(deck) == ["chat", "chien", "hibou"]
    assert "UTF-16" in check(deck, "word_list")["message"]


def test_a_repeated_sign_is_one_symbol_and_old_kanji_stay_apart():
    words = ["★", "★★", "♪♪♪", "🍎🍎", "🍎🍎🍎", "神", "\ufa19"]
    assert names(build(DeckSpec(words="\n".join(words)))) == words


def test_a_doubtful_encoding_is_asked_for_even_in_a_folder(tmp_path):
    (tmp_path / "coins.csv").write_bytes("£1\n£2\n£5".encode("cp1252"))
    with pytest.raises(InputError, match=r"encoding: coins\.csv .*£1"):
        build(sources=[tmp_path])
    assert names(build(DeckSpec(encoding="windows-1252"), [tmp_path])) == ["£1", "£2", "£5"]


@pytest.mark.parametrize("name", ["klingon", "zlib", "punycode", "a\0"])
def test_only_the_encodings_of_text_files_are_taken(name):
    with pytest.raises(InputError, match="no such encoding"):
        DeckSpec(encoding=name)


def test_rows_join_only_on_the_same_side():
    others = "\ndog = perro\ncat = gato"
    assert names(build(DeckSpec(words=f"pie = tarta\ncake = tarta{others}"))) == [
        "pie",
        "dog",
        "cat",
    ]
    with pytest.raises(InputError, match="both show “pie”"):
        build(DeckSpec(words="pie = tarta\nfoot = pie\ndog = perro"))


def test_a_deck_that_is_handed_on_names_only_the_joined_rows_that_it_holds():
    deck = build(DeckSpec(words="3×4=12\n2×6=12\n2×5=10\n3×3=9\n4×4=16\n2×8=16", order=1))
    notes = [note.message for note in design_of(deck).notes if note.code == "joined"]
    assert notes == [
        "“3×4” and “2×6” share a face, so they are one symbol.",
        "1 symbol is made of rows that share a face.",
    ]
