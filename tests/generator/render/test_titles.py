"""Titles as they are set in a round plate, and the fonts that they are set in."""

import pytest

import fonts
from generator import DeckSpec, InputError, build
from generator.options.back_designs import BACK_DESIGNS
from generator.render.pdf.typesetting import display_family
from generator.render.theme.titles import set_title
from generator.text.title_breaks import without_date

FAMILY = (fonts.PLAYFUL, *fonts.BOLD)
BOXES = (39 + 39j, True), (60 + 20j, False), (30 + 40j, False)
LATIN = (
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞĀĂĄĆĈĊČĎĐĒĖĘĚĜĞĠĢĤĦĪĮİĴĶĹĻĽŁŃŅŇŊŐŒŔŘŚŜŞŠȘŢȚŤŦŪŬŮŰŲŴŶŸŹŻŽƏƠƯẠỆỮ"
)


def lines(title, box=39 + 39j, is_round=True):
    return [line.text for line in set_title(title, FAMILY, "", FAMILY, box, is_round, "en")[1]]


@pytest.mark.parametrize(
    ("title", "whole"),
    [
        ("Anna and Tom 12 June 2027", "12 June 2027"),
        ("Anna and Tom, June 12th, 2027", "June 12th, 2027"),
        ("Hochzeit am 12. 6. 2027", "12. 6. 2027"),
        ("Lucía 3 de mayo de 2027", "3 de mayo de 2027"),
        ("Offsite 2027-06-12", "2027-06-12"),
        ("結婚式 2027年6月12日", "2027年6月12日"),
        ("Class 3B Animal Words", "Class 3B"),
        ("みさきちゃんの誕生日パーティー", "パーティー"),
    ],
)
def test_what_belongs_together_stays_on_one_line(title, whole):
    for box in BOXES:
        assert any(whole in line for line in lines(title, *box))


@pytest.mark.parametrize(
    ("title", "broken"),
    [
        ("Happy birthday, Grandma", ["Happy", "birthday,", "Grandma"]),
        ("Christmas at the Millers", ["Christmas", "at the Millers"]),
        ("Anna & Tom – 12.06.2027", ["Anna & Tom", "12.06.2027"]),
        ("Mia\nturns six", ["Mia", "turns six"]),
    ],
)
def test_a_title_breaks_between_its_phrases(title, broken):
    assert lines(title) == broken


def test_a_line_break_may_be_typed_in_any_way():
    typed = ("Mia\\nturns 6", "Mia \r\n turns 6\n", "Mia\n\nturns  6")
    assert {DeckSpec(title=each).title for each in typed} == {"Mia\nturns 6"}


def test_a_subtitle_that_no_font_has_is_refused_by_name():
    with pytest.raises(InputError) as refused:
        build(DeckSpec(order=1, subtitle="\U00013000"))
    assert [problem.field for problem in refused.value.problems] == ["subtitle"]


@pytest.mark.parametrize("font", sorted({each.font for each in BACK_DESIGNS.values()} - {""}))
def test_each_designs_font_has_the_letters_of_the_latin_languages(font):
    assert set(LATIN + LATIN.replace("İ", "").lower() + "ßı") - set(fonts.characters(font)) == set()


def test_the_plain_patterns_font_gives_way_to_its_like():
    assert display_family("Zoo", fonts.DISPLAY) == fonts.DISPLAY
    assert display_family("Kočka", fonts.DISPLAY) == FAMILY


@pytest.mark.parametrize(
    ("title", "parts"),
    [
        ("Mia turns 6 on 14 March 2027", ("Mia turns 6", "on 14 March 2027")),
        ("Anna & Tom – 12.06.2027", ("Anna & Tom", "12.06.2027")),
        ("Hochzeit\nam 3. Mai 2027", ("Hochzeit", "am 3. Mai 2027")),
        ("12 June 2027", None),
        ("The night of 12 June 2027", None),
        ("12 June 2027 in Rome", None),
    ],
)
def test_a_date_at_the_end_becomes_the_subtitle(title, parts):
    assert without_date(title) == (parts or (title, ""))
