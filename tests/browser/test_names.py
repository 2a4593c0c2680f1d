"""Typing the names that go under pictures."""

from playwright.sync_api import expect

from tests.browser.steps import add, assert_accessible, counts, deck_json, in_tray, make, press
from tests.support.pictures import blob


def test_names_are_typed_in_a_row_on_a_phone_and_print_under_their_pictures(open_page, tmp_path):
    files = [tmp_path / f"{name}.png" for name in ("Rex", *(f"IMG_004{n}" for n in range(6)))]
    for number, path in enumerate(files):
        blob(number).save(path)
    page = open_page(screen="phone")
    add(page, files)
    counts(page, 7)
    press(page, "Type the names")
    expect(page.get_by_label("Name under Rex")).to_have_value("Rex")
    expect(page.get_by_label("Name under IMG_0040")).to_be_focused()
    assert_accessible(page)
    for name in "Anna", "<b>Bo", "":
        page.keyboard.type(name)
        page.keyboard.press("Enter")
    page.locator("#namer input:focus").evaluate(
        """(field) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", "Cy\\r\\nDi\\r\\nさくら\\r\\n");
          field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }"""
    )
    page.keyboard.press("Escape")
    shown = ["Rex", "Anna", "<b>Bo", "IMG_0042", "Cy", "Di", "さくら"]
    expect(in_tray(page)).to_have_text(shown)
    page.get_by_title("Undo: Names under the pictures").click()
    expect(page.get_by_role("checkbox", name="Names under the pictures")).not_to_be_checked()

    press(page, "Type the names")
    for name in shown[1:]:
        page.keyboard.type(name.removeprefix("IMG_0042"))
        page.keyboard.press("Enter")
    expect(page.locator("#namer")).to_be_hidden()
    page.reload()
    expect(page.get_by_role("checkbox", name="Names under the pictures")).to_be_checked()
    expect(in_tray(page)).to_have_text(shown)
    make(page)
    printed = [symbol.get("under") for symbol in deck_json(page)["symbols"]]
    assert printed == [None if name == "IMG_0042" else [name] for name in shown]
