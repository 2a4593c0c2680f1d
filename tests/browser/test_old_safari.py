"""Chromium, less what Safari 15.0 lacks of <dialog>."""

from playwright.sync_api import expect

from tests.browser.steps import add, in_tray, open_editor, press, write_photos

NO_DIALOGS = """
  for (const name of ["show", "showModal", "close", "open", "returnValue"]) {
    delete HTMLDialogElement.prototype[name];
  }"""


def test_the_editor_opens_keeps_and_cancels_without_dialogs(open_page, tmp_path):
    page = open_page("/why", "phone")
    page.add_init_script(NO_DIALOGS)
    page.get_by_role("link", name="Studio").click()
    add(page, write_photos(tmp_path, 1))
    editor = page.locator("#editor.stand-in")
    for before, typed, button in ("photo 0", "Gran", "Done"), ("Gran", "Nobody", "Cancel"):
        open_editor(page, before)
        expect(editor).to_be_in_viewport(ratio=0.99)
        editor.get_by_label("Name", exact=True).fill(typed)
        press(page, button)
        expect(editor).to_be_hidden()
        expect(in_tray(page)).to_have_text(["Gran"])
    page.get_by_title("Redo: Edit Gran").click()
    expect(in_tray(page)).to_have_text(["Nobody"])
