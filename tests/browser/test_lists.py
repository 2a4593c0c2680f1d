"""Word lists in the studio, and the checker's box."""

from playwright.sync_api import expect

from tests.browser.steps import (
    ANIMALS,
    add,
    add_words,
    assert_accessible,
    counts,
    deck_json,
    names,
    press,
    tile,
)


def test_a_list_is_shown_as_understood_and_its_split_can_be_changed(open_page):
    page = open_page(screen="phone")
    add_words(page, [f"{name} = <b{n}>x{n}" for n, name in enumerate(ANIMALS)])
    cells, split = page.locator(".list-table td"), page.get_by_label("Split at")
    page.get_by_text("How your words were read").click()
    expect(cells.nth(1)).to_have_text("<b0>x0")
    expect(split).to_have_value("equals")
    split.select_option("none")
    expect(cells.first).to_have_text("cat = <b0>x0")
    assert_accessible(page)
    split.select_option(label="Another sign…")
    page.get_by_label("The sign").fill("x")
    page.keyboard.press("Enter")
    expect(cells.first).to_have_text("cat = <b0>")
    counts(page, 7)


def test_a_close_call_shows_both_readings_and_a_lone_line_joins_the_pairs(open_page):
    page = open_page()
    add_words(page, [f"{name},{name}s - {n}x" for n, name in enumerate(ANIMALS)])
    expect(page.locator(".list-table")).to_have_count(2)
    assert_accessible(page)
    page.locator(".list-ways > div", has_text="Dashes").get_by_role("button").click()
    expect(tile(page, "cat,cats")).to_contain_text("cat,cats / 0x")
    press(page, "Add these words")
    add_words(page, ["cow, vaca"])
    expect(tile(page, "cow")).to_contain_text("cow / vaca")


def test_the_studio_takes_a_long_list(open_page, tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("".join(f"w{n},v{n}\n" for n in range(2001)))
    page = open_page("/?order=2")
    add(page, [path])
    expect(page.locator("#to-left-out")).to_contain_text("1,994 are not in the deck")
    press(page, "Make my deck")
    press(page, "Yes, make it")
    assert names(deck_json(page)) == [f"w{n}" for n in range(7)]


def test_the_checkers_box_numbers_its_lines_and_marks_the_faulty(open_page):
    page = open_page("/check", screen="phone")
    deck = "Pets\n\ncat, dog, hen\ncat, fox, owl\nsomething else\ndog, fox, pig"
    page.get_by_label("Your cards").fill(deck)
    expect(page.locator("#line-numbers div")).to_have_text(list("123456"))
    press(page, "Check the deck")
    expect(page.locator("#line-numbers .faulty")).to_have_text("5")
    assert_accessible(page)
    page.get_by_label("Your cards").fill(deck.replace("something else", ""))
    press(page, "Check the deck")
    expect(page.locator(".verdict.warn")).to_contain_text("Line 1 was taken for a title")


def test_questions_about_letters_and_a_first_row_take_one_tap_each(open_page, tmp_path):
    path = tmp_path / "coins.csv"
    path.write_bytes("word\n£1 coin\n£2 coin\n£5 note".encode("cp1252"))
    page = open_page(screen="phone")
    page.locator("input[type=file]").first.set_input_files(path)
    ways = page.locator(".list-ways > div")
    expect(page.get_by_text("Other spellings")).to_be_visible()
    assert_accessible(page)
    ways.filter(has_text="£1").first.get_by_role("button").click()
    ways.filter(has_text="Leave out the first row").get_by_role("button").click()
    counts(page, 3)
    expect(tile(page, "£5 note")).to_be_visible()


def test_the_checker_asks_about_a_files_letters(open_page, tmp_path):
    path = tmp_path / "coins.csv"
    path.write_bytes("£1,£2,£3\n£1,£4,£5\n£2,£4,£6".encode("cp1252"))
    page = open_page("/check", screen="phone")
    page.get_by_label("Or a file").set_input_files(path)
    page.get_by_role("button", name="Check the deck").click()
    assert_accessible(page)
    page.get_by_role("button", name="Read it this way").first.click()
    expect(page.locator("#findings")).to_contain_text("Windows-1252")
    expect(page.locator(".missing")).to_contain_text("£6")
