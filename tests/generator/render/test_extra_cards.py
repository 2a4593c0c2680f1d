"""The rule cards and the key: what they say, where they lie, and that a fault in them is found."""

import io
import zipfile
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pikepdf
import pytest
import shapely

import fonts
from generator import DeckSpec, VerificationError, build
from generator.render import cutter_zip
from generator.render.extras import extra_cards, extra_sheets, key_cards, rule_cards
from generator.render.extras.card_frame import SMALLEST_TEXT_MM
from generator.render.pdf.document import Document
from generator.render.pdf.word_wrap import ragged_lines
from generator.verify.read_pdf import apply, read_form, read_page
from tests.generator.render.measuring import inked, page_count, small
from tests.generator.render.proofreading import Proofreader
from tests.support.decks import check, design_of
from tests.support.pdfs import page_pixels, text_of

GAMES = ["How to play", "Clean Sweep", "Magpie", "Not Mine!", "Special Delivery", "Daisy Picking"]


def key_text(deck, monkeypatch):
    """The lines that are written on the key's cards."""
    design, reader = design_of(deck), Proofreader(monkeypatch)
    monkeypatch.setattr(key_cards, "draw_frame", lambda *_: None)
    document = Document("", design.symbols)
    for card in key_cards.key_cards(design):
        with (page := document.add_page(300, 300)).moved(150 + 150j):
            key_cards.draw_key_card(design, card, page, None)
    lines, faults = reader.read()
    assert not faults
    return " ".join(" ".join(lines).split())


@pytest.mark.parametrize(
    ("options", "is_one_card_each"),
    [
        ({}, True),
        ({"preset": "punch-2.5", "language": "de"}, True),
        ({"preset": "poker", "language": "fr"}, True),
        ({"preset": "hexagon", "language": "ar"}, True),
        ({"size_mm": 40}, False),
        ({"size_mm": 40, "shape": "hexagon"}, False),
        ({"size_mm": 200, "shape": "rectangle", "height_mm": 40}, True),
        ({"size_mm": 40, "shape": "rectangle", "height_mm": 200}, True),
    ],
)
def test_all_lies_inside_cards_of_the_decks_size_and_can_be_read(options, is_one_card_each):
    deck = small(names_language="fr", **options)
    with pikepdf.open(io.BytesIO(deck.read("extras.pdf"))) as document:
        pages = [page for page in (read_page(p, 0) for p in document.pages) if page.paths("Rules")]
        texts_in = defaultdict(list)  # the start and the height of each line in a group
        for name, form in (each for p in document.pages for each in p.Resources.XObject.items()):
            for item in read_form(form) if name.startswith("/Group") else ():
                texts_in[form.objgen] += [p for p in item.paths if not item.stroke and len(p) == 2]
    rules = sum(len(page.paths("Rules")) for page in pages)
    assert (rules == len(GAMES)) == is_one_card_each
    for page in pages:
        cards = shapely.union_all(
            list(map(shapely.Polygon, page.paths("Rules") + page.paths("Key")))
        )
        middles = shapely.centroid(
            list(map(shapely.Polygon, page.paths("Rules") + page.paths("Key")))
        )
        letters = [
            apply(group.matrix, path)
            for group in page.drawn
            if group.form is not None
            and min(c.distance(shapely.Point(group.matrix[2, :2])) for c in middles) < 0.1
            for path in texts_in[group.form_id]
        ]
        assert letters and cards.buffer(-1).contains(shapely.multilinestrings(letters))
        # A step's number and the foot are a little smaller than the text.
        assert min(np.ptp(p[:, 1]) for p in letters) / 0.7 > 0.8 * SMALLEST_TEXT_MM


def test_the_rules_open_with_an_example_that_is_called_by_its_name():
    deck = small(order=2)
    text = text_of(deck.read("extras.pdf"))
    assert [text.count(game) for game in GAMES] == [1] * len(GAMES)
    calls = [f"{symbol.name.capitalize()}!" for symbol in design_of(deck).symbols]
    assert sum(call in text for call in calls) == 1


def shape(name, index):
    points = np.exp(2j * np.pi * np.arange(3 + index) / (3 + index))
    corners = " ".join(f"{p.real:.2f},{p.imag:.2f}" for p in points)
    polygon = f'<polygon points="{corners}" fill="#{index * 2:x}0{15 - index * 2:x}080"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 2 2">{polygon}</svg>'
    return f"{name}.svg", svg.encode()


FILES = ["2020-12-01-cake", "IMG_0042", "my_dog_rex (2)", "gran", "gran (1)", "pic_7", "DSC01234"]


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({}, "Cake My Dog Rex Gran 1 Gran 2 Uncle Bob"),
        ({"captions": True}, "cake my dog rex gran 1 gran 2 Uncle Bob"),
        ({"faces": "together"}, "cake my dog rex gran gran Uncle Bob"),
    ],
)
def test_the_key_writes_names_as_a_person_would(options, names, monkeypatch):
    spec = DeckSpec(order=2, pictures={"pic_7.svg": {"caption": "Uncle Bob"}}, **options)
    deck = build(spec, [shape(name, index) for index, name in enumerate(FILES)])
    assert key_text(deck, monkeypatch).startswith(names)
    assert "IMG" not in text_of(deck.read("extras.pdf")).partition("Vocabulary")[0]


def test_captions_are_names_and_not_file_names_also_when_reopened():
    deck = build(DeckSpec(order=2, captions=True), [shape(n, i) for i, n in enumerate(FILES)])
    for each in deck, build(sources=[("deck.onematch", deck.read("deck.onematch"))]):
        captions = [face.name for symbol in design_of(each).symbols for face in symbol.faces[1:]]
        assert captions == ["cake", "my dog rex", "gran 1", "gran 2"]


def test_small_cards_get_few_rule_cards_and_several_symbols_on_each_of_the_key():
    design = design_of(small(order=3, size_mm=40))
    headings = [card.game.heading for card in rule_cards.rule_cards(design)]
    assert len(headings) <= 10 and {*GAMES[:3], "Little Train"} <= set(headings)
    assert len(key_cards.key_cards(design)) <= 4


def test_an_easy_decks_rules_promise_no_other_size_or_angle():
    assert "angle" not in text_of(small(preset="easy").read("extras.pdf"))
    assert "angle" in text_of(small().read("extras.pdf"))


def test_a_sentence_starts_a_line_where_that_takes_no_more_lines():
    text = "Everyone gets one card, face up. Stack the rest face up in the centre."
    assert ragged_lines(text, 19, fonts.REGULAR)[0] == text.replace(". ", ".\n").split("\n")
    assert len(ragged_lines(text, 40, fonts.REGULAR)[0]) == 1


def test_an_albums_name_is_no_pictures_name(monkeypatch):
    names = [*(f"wedding-{number}" for number in (41, 42, 107, 113)), "Rex 1", "Rex 2", "bouquet"]
    deck = build(DeckSpec(order=2), [shape(name, index) for index, name in enumerate(names)])
    assert key_text(deck, monkeypatch) == "Rex 1 Rex 2 Bouquet"


def test_a_word_that_is_drawn_is_not_written_too(monkeypatch):
    sums = [f"{a} + {20 - a}" for a in range(1, 12)]
    words = "\n".join([*(f"{each},20" for each in sums), "🐶,Hund", "sun,Sonne"])
    assert key_text(small(words=words), monkeypatch) == f"{'; '.join(sums)} Hund sun"


def test_printed_two_sided_the_cards_have_backs_and_the_box_has_none():
    deck = small(backs="duplex", names_language="fr")
    pdf = deck.read("extras.pdf")
    reverses = [inked(page_pixels(pdf, n, 1)).mean() for n in range(2, page_count(pdf) + 1, 2)]
    assert min(reverses[:2]) > 0.08 and set(reverses[2:]) == {0}
    assert "each with its back" in check(deck, "extra_cards")["message"]


@pytest.mark.parametrize(
    ("cutter", "file"), [("cricut", "rules-backs-01_"), ("laser", "rules-and-box.pdf")]
)
def test_a_machine_gets_the_backs_of_the_rules(cutter, file, monkeypatch):
    with zipfile.ZipFile(
        io.BytesIO(small(cutter=cutter, backs="duplex").read("cutter.zip"))
    ) as zip:
        assert any(name.startswith(file) for name in zip.namelist())
    real = cutter_zip._rule_sheets
    monkeypatch.setattr(
        cutter_zip,
        "_rule_sheets",
        lambda of, backs=False: [replace(s, reverse=None) for s in real(of) if not backs],
    )
    with pytest.raises(VerificationError, match=r"rules-backs-01|its back behind it"):
        build(DeckSpec(order=1, cutter=cutter, backs="duplex"))


def shifted(real):
    return lambda page, of, slots: real(page, of, [replace(s, center=s.center + 2) for s in slots])


def of_set_a(real):
    return lambda to, of, slot: real(to, of, replace(slot, style=replace(slot.style, copy=1)))


def smaller(real):
    return lambda spec: replace(real(spec), card=real(spec).card.grown(-1))


@pytest.mark.parametrize(
    ("place", "name", "spoil", "options", "words"),
    [
        (key_cards, "_entries", lambda real: lambda *a: real(*a)[1:], {}, "lacks or repeats “dog”"),
        (extra_cards, "key_cards", lambda real: lambda of: real(of) * 2, {}, "lacks or repeats"),
        (rule_cards, "draw_example", lambda _: lambda *_: None, {}, "open with an example"),
        (extra_sheets, "plan_sheets", smaller, {}, "the deck's size"),
        (extra_sheets, "draw_extra_backs", shifted, {"backs": "duplex"}, "its back behind it"),
        (extra_sheets, "draw_extra_backs", shifted, {"backs": "fold"}, "its back behind it"),
        (extra_sheets, "extra_back", of_set_a, {"backs": "fold", "copies": 2}, "back behind it"),
        (
            Document, "on_one_side", lambda _: lambda _: io.BytesIO(),
            {"backs": "duplex", "names_language": "fr"}, "print on its back",
        ),
    ],
)  # fmt: skip
def test_a_fault_in_the_extra_cards_is_found(place, name, spoil, options, words, monkeypatch):
    monkeypatch.setattr(place, name, spoil(getattr(place, name)))
    with pytest.raises(VerificationError, match=words):
        build(DeckSpec(order=1, **options))
