"""`make lint` refuses what the oldest browsers lack, and the manual names those browsers."""

import json

from tests.support.node import ROOT, run_js

TOO_NEW = {
    "a.js": [
        "AbortSignal.timeout(1);",
        "structuredClone(1);",
        "(list) => list.at(-1);",
        "(path) => path.roundRect();",
        "(event) => event.submitter?.id;",
        "({ submitter }) => submitter;",
        "/(?<=a)b/;",
    ],
    "a.css": ["a { width: 3cqw; }", "a { height: 1dvh; }", "a:has(b) { top: 0; }"],
}
FINE = {"a.js": "new AbortController().abort([].map(String));", "a.css": "a { width: 3vw; }"}
REFUSED_LINES = """async ({ ESLint }, files) => {
  const eslint = new ESLint(), found = {};
  for (const [name, text] of Object.entries(files)) {
    const [{ messages }] = await eslint.lintText(text, { filePath: `webapp/${name}` });
    found[name] = [...new Set(messages.map(({ line }) => line))];
  }
  return found;
}"""


def test_eslint_refuses_what_ios_15_lacks():
    files = {name: "\n".join([*lines, FINE[name]]) for name, lines in TOO_NEW.items()}
    refused = run_js("eslint", REFUSED_LINES, files)
    assert refused == {name: list(range(1, len(lines) + 1)) for name, lines in TOO_NEW.items()}


def test_the_manual_names_the_browsers_that_are_checked():
    browsers = json.loads((ROOT / "package.json").read_text())["browserslist"]
    manual = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    assert "iOS >= 15" in browsers
    assert [each for each in browsers if each.replace(" >= ", " ") not in manual] == []


def test_the_pinned_tools_name_no_host():
    assert "://" not in (ROOT / "package-lock.json").read_text(), "Run `npm run pin`."
