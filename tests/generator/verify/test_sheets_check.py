"""Each check of the finishing can fail, and none does on a deck that is rightly made."""

import io
import random
import re
import zipfile

import pikepdf
import pytest

from generator import DeckSpec, build
from generator.basics.storage import zip_bytes
from generator.options.errors import InputError
from generator.options.print_options import PAPERS
from generator.verify.box_check import check_box
from generator.verify.sheets_check import check_sheets
from generator.verify.verifier import verify
from tests.generator.render.measuring import small
from tests.support.decks import check, expected_of
from tests.support.pictures import encoded, photo

FINISHED = {"backs": "duplex", "card_numbers": True, "bleed_mm": 1, "card_color": "#ffeecc"}
BACK = r"q 1 0 0 1 (\S+) (\S+) cm /Back Do"


def changed(pdf, change):
    with pikepdf.open(io.BytesIO(pdf)) as document:
        change(document)
        document.save(out := io.BytesIO())
    return out.getvalue()


def rewritten(pdf, page, pattern, new):
    def change(document):
        stream = document.pages[page].Contents
        content, count = re.subn(pattern, new, stream.read_bytes().decode(), count=1, flags=re.S)
        assert count
        stream.write(content.encode())

    return changed(pdf, change)


def failures(deck, pdf, **promised):
    report = check_sheets(pdf, expected_of(deck, **promised))
    return {check.code: check for check in report.with_status("fail")}


@pytest.mark.parametrize(
    ("page", "pattern", "new", "code", "words"),
    [
        (0, r"(/Cut .*? h) S", r"\1 n", "cut_marks", "wrong cut marks"),
        (0, r"(/Mark <<>> BDC)", r"\1 0 50 m 20 50 l S", "cut_marks", "runs across"),
        (0, r"/Label .*?EMC", "", "labels", "lacks its number"),
        (0, r"(/Ground <<>> BDC\nq)", r"\1 1 0 0 1 0.5 0 cm", "bleed", "stops short"),
        (0, r"(/Ground <<>> BDC\nq) 1 ", r"\1 0.5 ", "card_color", "wrong colour"),
        (1, BACK, r"q 1 0 0 1 \1 \2 cm 1 0 0 1 0.5 0 cm /Back Do", "backs", "out of line"),
        (1, BACK, r"q -1 0 0 -1 \1 \2 cm /Back Do", "backs", "turned"),
        (
            1,
            r"(/Back <<>> BDC\nq) .*? W n",
            r"\1 120 20 m 180 20 l 150 80 l h W n",
            "backs",
            "stops short",
        ),
    ],
)
def test_damaged_finishing_is_found_on_its_card(page, pattern, new, code, words):
    deck = small(**FINISHED)
    found = failures(deck, rewritten(deck.read("deck.pdf"), page, pattern, new))
    assert list(found) == [code]
    assert 1 in found[code].cards and words in found[code].message


def test_backs_for_another_printer_or_none_at_all():
    deck = small(**FINISHED)
    pdf = deck.read("deck.pdf")
    assert failures(deck, pdf) == {}
    assert "backs" in failures(deck, pdf, duplex_flip="short_edge")
    assert "backs" in failures(deck, pdf, back_offset_y_mm=1)
    one_sided = changed(pdf, lambda document: document.pages.remove(p=2))
    assert "no back page" in failures(deck, one_sided)["backs"].message


@pytest.mark.parametrize("marks", ["crop", "guillotine"])
def test_missing_marks(marks):
    deck = small(shape="square", cut_marks=marks)
    bare = rewritten(deck.read("deck.pdf"), 0, r"/Mark .*?EMC", "")
    assert failures(deck, bare)["cut_marks"].cards == (1, 2, 3)


def _check_box(pdf, promised):
    with pikepdf.open(io.BytesIO(pdf)) as document:
        return check_box(document, promised, {})[0]


def test_a_damaged_box():
    deck = small(**FINISHED)
    pdf, promised = deck.read("extras.pdf"), expected_of(deck)
    assert _check_box(pdf, promised).status == "pass"
    stretched = rewritten(pdf, -1, r"(/Lid <<[^>]*>> BDC\nq)", r"\1 1.02 0 0 1 0 0 cm")
    for words, found in {
        "six sides": _check_box(rewritten(pdf, -1, r"/Lid .*?EMC", ""), promised),
        "differ in length": _check_box(stretched, promised),
        "too small": _check_box(pdf, expected_of(deck, paper_thickness_mm=2)),
    }.items():
        assert found.status == "fail" and words in found.message


def test_damaged_print_shop_files():
    deck = small(print_shop="gamecrafter")
    files = {name: deck.read(name) for name in ("deck.pdf", "extras.pdf")}

    def inside(shop_deck):
        with zipfile.ZipFile(io.BytesIO(shop_deck.read("print-shop.zip"))) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def found_with(changes):
        packed = zip_bytes((name, data) for name, data in (parts | changes).items() if data)
        report = verify(files | {"print-shop.zip": packed}, expected_of(deck))
        return next(each for each in report.checks if each.code == "print_shop")

    def untrimmed(document):
        del document.pages[-1]["/TrimBox"]

    parts, other = inside(deck), inside(small(print_shop="gamecrafter", seed=1))
    assert found_with({}).status == "pass"
    for words, changes in {
        "wrong cut marks": {
            "cards.pdf": rewritten(parts["cards.pdf"], 0, r"(/Cut .*? h) n", r"\1 S")
        },
        "card 3 has the wrong trim": {"cards.pdf": changed(parts["cards.pdf"], untrimmed)},
        "the back has the wrong trim": {"back.pdf": changed(parts["back.pdf"], untrimmed)},
        "differ from the sheets": {"cards.pdf": other["cards.pdf"]},
        "lack front-002.png": {"front-002.png": None},
        "front-001.png does not show": {"front-001.png": parts["front-002.png"]},
        "back.png does not show": {"back.png": parts["front-002.png"]},
        "back.png is not 1125 × 1125 pixels": {"back.png": encoded(photo(1))},
    }.items():
        found = found_with(changes)
        assert found.status == "fail" and words in found.message


@pytest.mark.parametrize("options", [{"bleed_mm": 5}, {"card_numbers": True, "copies": 2}])
def test_sound_print_shop_files_pass(options):
    deck = small(print_shop="makeplayingcards", card_color="teal", **options)
    assert check(deck, "print_shop")["status"] == "pass"


@pytest.mark.parametrize("seed", range(24))
def test_any_options_that_fit_the_paper_pass_verification(seed):
    pick = random.Random(seed).choice
    shape = pick(["circle", "square", "hexagon", "rectangle"])
    spec = DeckSpec(
        order=1,
        shape=shape,
        size_mm=pick([40, 52.3, 63.5, 85, 97, 140, 200]),
        height_mm=pick([None, 40, 200]) if shape == "rectangle" else None,
        corner_mm=pick([0, 3, 20]) if shape in ("square", "rectangle") else 0,
        paper=pick(list(PAPERS)),
        cut_marks=pick(["outline", "dashed", "crop", "guillotine", "none"]),
        share_cuts=pick([False, True]),
        bleed_mm=pick([0, 0, 0.05, 3, 10]),
        margin_mm=pick([0, 3]),
        card_color=pick(["#ffffff", "#203040"]),
        card_numbers=pick([False, True]),
        copies=pick([1, 1, 3]),
        only_cards=pick([None, None, "1,3"]),
        backs=pick(["none", "duplex", "fold"]),
        duplex_flip=pick(["long_edge", "short_edge"]),
        back_offset_x_mm=pick([0, -10, 2.5]),
        paper_thickness_mm=pick([0.05, 0.3, 2]),
    )
    if fits_its_paper(spec):
        assert build(spec).report["ok"]
    else:
        with pytest.raises(InputError, match="does not fit"):
            build(spec)


def fits_its_paper(spec):
    """Worked out apart from the sheet plan, or refusing every deck would pass."""
    tall = {"hexagon": spec.size_mm * 2 / 3**0.5, "rectangle": spec.rectangle_height_mm}
    edge, colour = (
        max(5, spec.bleed_mm),
        spec.back_bleed_mm if spec.backs == "fold" else spec.bleed_mm,
    )
    across = 2 * (edge + spec.size_mm + colour) if spec.backs == "fold" else spec.size_mm + 2 * edge
    down = edge + tall.get(spec.shape, spec.size_mm) + max(edge, 5 + colour)
    return any(across <= a and down <= b for a, b in (PAPERS[spec.paper], PAPERS[spec.paper][::-1]))
