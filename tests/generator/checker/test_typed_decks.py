"""Decks as people type them, and as their programs print them."""

import textwrap

import numpy as np
import pytest

from generator.checker.check_deck import check_deck
from generator.options.errors import InputError
from generator.options.limits import Limits
from generator.plane.construct import projective_plane

POLISH = ["kot", "żaba", "biały miś", "dom", "łódź", "ser", "gęś"]
JAPANESE = ["猫", "犬", "太陽", "さかな", "星", "木", "月"]
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
SEVEN = projective_plane(2)


def cards(names=POLISH):
    plane = SEVEN if len(names) == 7 else projective_plane(3)
    return [[names[symbol] for symbol in line] for line in plane]


def typed(form="{}, {}, {}", names=POLISH):
    return [form.format(*card, n=n) for n, card in enumerate(cards(names), 1)]


def checked(lines, layout=None):
    return check_deck(
        lines if isinstance(lines, str) else "\n".join(lines), "deck", Limits(), layout
    )


def assert_read(lines, names):
    audit = checked(lines)
    assert (audit.problems, len(audit.cards)) == ((), len(names))
    assert sorted(audit.names) == sorted(map(str, names))


@pytest.mark.parametrize("names", [POLISH, JAPANESE], ids=["Polish", "Japanese"])
@pytest.mark.parametrize(
    "form",
    [
        *(
            f"{label}{{}}, {{}}, {{}}"
            for label in ["{n} ", "{n}.", "{n})", "({n}) ", "{n}-", "{n}\t"]
        ),
        *(f"{label}{{}}; {{}}; {{}}" for label in ["{n}.\t", "Lapp {n}: ", "Korta {n} ", "• "]),
        *(
            f"{{}}, {{}}{joiner}{{}}."
            for joiner in [" i ", " oraz ", ", ja ", " και ", " & ", ", "]
        ),
        "{n}. {}, {} und {}",
        "{}、{}と{}。",
        "カード{n}：{}、{}、{}",
        "{}، {} و{}",
        "{}, {}와 {}.",
        "{} - {} - {}",
        "{}/{}/{}",
        "**Card {n}:** {}, <b>{}</b>, {}",
        "{n}. {}/{}/{}",
        "{} {} {}",
        "Card {n} has {}, {} and {}.",
        "Auf Karte {n} sind {}, {}, {}",
        *(
            f"{label}\n{{}}, {{}}, {{}}"
            for label in ["Card {n}", "{n}", "\n## Lapp {n}", "第{n}张"]
        ),
        "Card {n}\n------\n{} {} {}",
        "{n}.\n{}\n{}\n{}",
        "{}, {},\n{}",
        "Card {n}: {}, {}\n    {}",
        "({!r}, {!r}, {!r}),",
    ],
)
def test_labels_joiners_and_stops(form, names):
    assert_read(typed(form, names), names)


@pytest.mark.parametrize(
    "names",
    [
        ["7:05", "8:10", "9:15", "10:20", "11:25", "12:30", "1:35"],
        ["21 - 4", "22 - 6", "23 - 8", "24 - 1", "25 - 3", "26 - 5", "27 - 7"],
        ["x = 1", "y = 2", "z = 3", "u = v", "p = q", "E = mc²", "F = ma"],
        ["1 Apfel", "2 Birnen", "3 Nüsse", "4 Eier", "5 Kiwis", "6 Feigen", "7 Beeren"],
        ["1.5", "2.5", "3.25", "4.75", "5.1", "6.05", "7.2"],
        ["sól i pieprz", "Jaś i Małgosia", "kot", "pies", "ser", "dzień i noc", "dom"],
        ["1/2", "1/3", "2/3", "1/4", "3/4", "1/5", "2/5"],
        ["0,5", "1,5", "2,25", "3", "4,4", "5,5", "7,75"],
        ["Dr.", "Hr.", "Fr.", "usw.", "bzw.", "z. B.", "ca."],
    ],
    ids=lambda names: names[0],
)
@pytest.mark.parametrize("form", ["{}, {}, {}", "{n}. {}, {}, {}"])
def test_symbols_that_look_like_structure(form, names):
    assert_read(typed(form, names), names)
    # With each symbol first on one card, the first ones tell the lines apart as labels would.
    cyclic = [[names[(n + step) % 7] for step in (0, 1, 3)] for n in range(7)]
    assert_read([form.format(*card, n=n) for n, card in enumerate(cyclic, 1)], names)


@pytest.mark.parametrize("index", [0, 3, 6])
@pytest.mark.parametrize(("names", "between"), [(POLISH, " "), (JAPANESE, "")])
def test_a_card_without_commas(index, names, between):
    lines = typed(names=names)
    lines[index] = between.join(cards(names)[index])
    assert_read(lines, names)


@pytest.mark.parametrize("between", [" ", ", ", "; ", " / "])
def test_letter_groups(between):
    groups = typed("{}{}{}", "АБВГДЕЖ")
    assert_read(between.join(groups), "АБВГДЕЖ")
    assert_read([between.join(groups[:4]), between.join(groups[4:])], "АБВГДЕЖ")


def test_a_first_number_is_a_symbol_unless_the_deck_says_otherwise():
    assert len(checked(["2 5 8 10", "3 6 9 10", "1 5 9 11"]).symbol_counts) == 9


def test_symbols_with_their_cards():
    holders = {name: [n for n, card in enumerate(cards(), 1) if name in card] for name in POLISH}
    assert_read([f"{name}: {str(found)[1:-1]}" for name, found in holders.items()], POLISH)


def test_cards_that_share_a_line():
    assert_read("; ".join(typed()), POLISH)


@pytest.mark.parametrize(
    "show",
    [
        lambda deck: str([tuple(card) for card in deck]),
        lambda deck: str([set(card) for card in deck]),
        lambda deck: str([frozenset(card) for card in deck]),
        lambda deck: str(dict(enumerate(deck, 1))),
        lambda deck: f"talia = {tuple(map(tuple, deck))}",
        lambda deck: f">>> talia[:]\n{deck}\n>>> ",
        lambda deck: f"In [2]: talia\nOut[2]: {deck}",
        lambda deck: str(np.array(deck)),
        lambda deck: repr(np.array(deck)),
        lambda deck: str(list(np.array(deck))),
        lambda deck: str([list(card) for card in np.array(deck)]),
        lambda deck: "\n".join(map(str, np.array(deck))),
    ],
)
@pytest.mark.parametrize("names", [POLISH, list(range(13))], ids=["words", "numbers"])
def test_printed_values(show, names):
    assert_read(show(cards(names)), names)


def test_a_printed_grid_and_one_cut_short():
    grid = np.array([[symbol in line for symbol in range(7)] for line in SEVEN])
    for printed in (repr(grid), str(grid * 1.0)):
        assert_read(printed, range(1, 8))
    with pytest.raises(InputError, match="part of it was not printed"):
        checked(str(np.arange(2000).reshape(100, 20)))


@pytest.mark.parametrize("index", range(7))
@pytest.mark.parametrize("place", range(3))
def test_no_typo_is_read_away(index, place):
    deck = cards(["kissa", "koira", "aurinko", "lintu", "kala", "tähti", "omena"])
    deck[index][place] = typo = deck[index][place] + "a"
    [problem] = checked(map(", ".join, deck)).problems
    assert (problem.cards, problem.lines) == ((index + 1,), (index + 1,))
    assert typo in problem.message


def test_where_either_spelling_could_be_the_typo_both_are_blamed():
    problems = checked(["a, lintu, b", "a, c, d", "c, lnitu, e"]).problems
    assert [problem.cards for problem in problems] == [(1,), (3,)]
    assert all("'lintu'" in p.message and "'lnitu'" in p.message for p in problems)


@pytest.mark.parametrize(
    ("index", "line"), [(3, "coś innego"), (0, "kot żaba"), (7, "lew, sowa"), (0, "lew, sowa, osa")]
)
def test_a_line_that_may_be_a_card_is_never_passed_over(index, line):
    lines = typed()
    lines.insert(index, line)
    audit = checked(lines)
    assert not audit.valid
    assert (index + 1,) in [problem.lines for problem in audit.problems]


def test_titles_and_headings_are_named_in_the_verdict():
    audit = checked(["Moja talia", *typed()[:3], "Strona druga:", *typed()[3:]])
    assert (audit.valid, audit.skipped_lines) == (True, (1, 5))
    assert "Lines 1 and 5 were taken for titles" in audit.summary


def test_a_reading_in_which_most_pairs_fail_is_called_a_misreading():
    lines = typed("{}{n}, {}{n}, {}, {}", THINGS.split(","))
    audit = checked(lines)
    assert "the text was misread" in audit.summary
    [problem] = audit.problems
    assert (problem.code, problem.cards) == ("misread", ())
    assert "one card a line" in problem.message and "1”" in problem.message
    assert len(checked(lines, "lines").problems) > 1
    assert "misread" not in checked([*typed()[:6], "kot, dom, żaba"]).summary


THINGS = "ice cube,ice cream,no entry sign,sun,key,cat,dog,tree,moon,fish,drum,kite,bell"


@pytest.mark.parametrize(
    "write",
    [
        lambda n, card: f"Card {n + 10}\n{', '.join(card)}",
        lambda n, card: f"{n + 10}. {' '.join(card)}",
        lambda n, card: f"Card {n + 10} shows {'/'.join(card)}",
        lambda n, card: textwrap.fill(f"{n + 10}) {', '.join(card)}", 24),
    ],
    ids=["label above", "spaces", "sentence", "wrapped"],
)
def test_a_slip_is_blamed_on_its_own_card_however_cards_are_written(write):
    deck = cards(THINGS.split(","))
    assert_read([write(n, card) for n, card in enumerate(deck)], THINGS.split(","))
    index = next(n for n, card in enumerate(deck) if "moon" in card)
    deck[index] = [name.replace("moon", "mooon") for name in deck[index]]
    [problem] = checked([write(n, card) for n, card in enumerate(deck)]).problems
    assert problem.cards == (index + 10,) and "mooon" in problem.message


def test_two_words_that_come_together_twice_may_be_a_fault():
    audit = checked(["ant bee cat", "ant bee eel", "ant fox gnu", "bee dog fox", "cat dog gnu"])
    assert not audit.valid and "ant bee" not in audit.names


def test_a_close_call_is_a_question_that_shows_both():
    # Its columns are a sound deck, and its lines are one with a slip.
    cells = [[min(a, b) + max(a, b) for a in "abcdefghi"] for b in "abcdefghi"]
    cells[0][1], cells[1][1] = cells[1][1], cells[0][1]
    square = [", ".join(row) for row in cells]
    with pytest.raises(InputError, match=r"layout: deck can be read in two ways") as caught:
        checked(square)
    assert "“lines”" in str(caught.value) and "“columns”" in str(caught.value)
    assert checked(square, "columns").cards != checked(square, "lines").cards


def test_a_layout_can_be_chosen():
    assert len(checked(typed(), "columns").cards) == 3
    for layout, message in (("pairs", "cannot be read as “pairs”"), ("fan", "no such layout")):
        with pytest.raises(InputError, match=message):
            checked(typed("{}{}{}", "ABCDEFG"), layout)


@pytest.mark.parametrize(
    "names",
    [
        ["कि", "की", "कु", "का", "के", "को", "क"],
        ["🇫🇷", "🇯🇵", "👋🏿", "👋", "1\ufe0f\u20e3", "👩\u200d🚀", SCOTLAND],
    ],
    ids=["vowel signs", "emoji"],
)
def test_characters_without_separators_stay_whole(names):
    assert_read(typed("{}{}{}", names), names)


def test_joining_lines_does_not_hide_a_fault_under_a_header():
    lines = ["Card,Symbol 1,Symbol 2,Symbol 3", *typed("{n},{},{},{}")]
    lines[1] = '1,"{}\nagain",{},{}'.format(*cards()[0])
    audit = checked(lines)
    assert (audit.valid, len(audit.cards)) == (False, 7)
    with pytest.raises(InputError, match="has no cards"):
        checked(lines[:1])


def test_sentences_may_vary_their_verb():
    verbs = "has", "shows", "contains"
    lines = [f"Card {n} {verbs[n % 3]} {', '.join(card)}" for n, card in enumerate(cards(), 1)]
    assert_read(lines, POLISH)


def test_short_headings_tell_the_symbols_columns_from_the_others():
    assert_read(["S1,S2,S3,Card,Remarks", *typed("{},{},{},{n},checked")], POLISH)
