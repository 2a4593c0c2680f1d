"""Each check of the finishing can fail, and none does on a deck that is rightly made."""

import io
import random
import re
from dataclasses import replace

import pikepdf
import pytest

from generator import DeckSpec, build
from generator.checking import promise
from generator.errors import InputError
from generator.render.print_shop import cards_pdf, shop_bleed
from generator.sheets.plan import PAPERS, plan_sheets
from generator.verify.companions import check_box, check_print_shop
from generator.verify.verifier import verify
from tests.generator.render.measuring import small
from tests.support.decks import design_of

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
    report = verify(pdf, replace(promise(design_of(deck)), **promised))
    return {check.code: check for check in report.with_status("fail")}


@pytest.mark.parametrize(
    ("page", "pattern", "new", "code", "words"),
    [
        (0, r"(/Cut .*? h) S", r"\1 n", "cut_marks", "wrong cut marks"),
        (0, r"(/Mark <<>> BDC)", r"\1 0 50 m 20 50 l S", "cut_marks", "runs across"),
        (0, r"/Label .*?EMC", "", "labels", "lacks its number"),
        (0, r"(/Ground <<>> BDC\n)[^\n]*", r"\1", "bleed", "stops short"),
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
    assert "backs" in failures(deck, pdf, long_edge=False)
    assert "backs" in failures(deck, pdf, back_offset_mm=(0, 1))
    one_sided = changed(pdf, lambda document: document.pages.remove(p=2))
    assert "no back page" in failures(deck, one_sided)["backs"].message


@pytest.mark.parametrize("marks", ["crop", "guillotine"])
def test_missing_marks(marks):
    deck = small(shape="square", cut_marks=marks)
    bare = rewritten(deck.read("deck.pdf"), 0, r"/Mark .*?EMC", "")
    assert failures(deck, bare)["cut_marks"].cards == (1, 2, 3)


def test_a_damaged_box():
    deck = small(**FINISHED)
    pdf, promised = deck.read("extras.pdf"), promise(design_of(deck))
    assert check_box(pdf, promised, 1).status == "pass"
    stretched = rewritten(pdf, -1, r"(/Lid <<>> BDC\nq)", r"\1 1.02 0 0 1 0 0 cm")
    for words, found in {
        "six sides": check_box(rewritten(pdf, -1, r"/Lid .*?EMC", ""), promised, 1),
        "differ in length": check_box(stretched, promised, 1),
        "too small": check_box(pdf, promised, 30),
    }.items():
        assert found.status == "fail" and words in found.message


def test_damaged_print_shop_cards():
    deck = small(print_shop="gamecrafter")
    design, sheets = design_of(deck), deck.read("deck.pdf")
    promised, bleed = promise(design), shop_bleed(design)
    pdf, report = cards_pdf(design, sheets, bleed), verify(sheets, promised)
    other = cards_pdf(replace(design, cards=design.cards[::-1]), sheets, bleed)

    def untrimmed(document):
        del document.pages[1]["/TrimBox"]

    assert check_print_shop(pdf, promised, bleed, report).status == "pass"
    for words, damaged in {
        "wrong cut marks": rewritten(pdf, 0, r"(/Cut .*? h) n", r"\1 S"),
        "card 2 has the wrong trim": changed(pdf, untrimmed),
        "differ from the sheets": other,
    }.items():
        found = check_print_shop(damaged, promised, bleed, report)
        assert found.status == "fail" and words in found.message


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
    try:
        plan_sheets(spec)
    except InputError:
        with pytest.raises(InputError, match="does not fit"):
            build(spec)
    else:
        assert build(spec).report["ok"]
