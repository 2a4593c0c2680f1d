"""Rebuild generator/symbols/openmoji/names.json: what each drawing is called in other languages.

    python scripts/vendor_names.py

The names are Unicode CLDR's, as the `emoji` package has them, with corrections.toml on top.
"""

import json
import tomllib
from pathlib import Path

import emoji

FOLDER = Path(__file__).resolve().parent.parent / "generator" / "symbols" / "openmoji"


def cldr_name(hexcode: str, language: str) -> str | None:
    text = "".join(chr(int(part, 16)) for part in hexcode.split("-"))
    for form in (text, text + "\ufe0f"):
        if name := emoji.EMOJI_DATA.get(form, {}).get(language):
            return " ".join(str(name).strip(":").replace("_", " ").split())
    return None


def main() -> None:
    index = json.loads((FOLDER / "index.json").read_bytes())
    corrections = tomllib.loads((FOLDER / "corrections.toml").read_text("utf-8"))
    siblings: dict[str, str] = corrections["same_as"]
    names: dict[str, dict[str, str]] = {}
    for language in sorted(set(emoji.LANGUAGES) - {"en"}):
        emoji.config.load_language(language)
        corrected: dict[str, str] = corrections.get(language, {})
        if unknown := corrected.keys() - index.keys():
            raise SystemExit(f"[{language}] names drawings that are not bundled: {sorted(unknown)}")
        names[language] = {}
        for hexcode in index:
            plain = siblings.get(hexcode, hexcode)
            if name := corrected.get(hexcode) or corrected.get(plain) or cldr_name(plain, language):
                names[language][hexcode] = name
        print(f"{language}: {len(names[language])} names, {len(corrected)} corrected")
    text = json.dumps(names, ensure_ascii=False, indent=0)
    (FOLDER / "names.json").write_bytes(f"{text}\n".encode())


if __name__ == "__main__":
    main()
