"""The packs: a file each, bundled or in a person's library folder. Nothing is drawn."""

import json
import logging
import os
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import field, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from generator.basics.frozen import frozen
from generator.i18n import closest_match, from_data, sentences, tr, translated
from generator.library.concept_table import concepts
from generator.options.back_designs import BACK_DESIGNS
from generator.options.errors import InputError, Unreadable
from generator.options.limits import MOST_FACES
from generator.options.orders import DEFAULT_ORDER, MAX_ORDER, deck_size, largest_order
from generator.options.settled import EditionDesign

FOLDER = Path(__file__).parent / "bundled_packs"
_KINDS: dict[str, type | tuple[type, ...]] = {
    "title": str, "description": str, "position": (int, float), "order": int, "count_from": int,
    "pictures": dict, "pairs": dict, "signs": list, "concepts": list, "keywords": list,
    "design": str, "colour": str,
}  # fmt: skip
_DIAGRAMS = {"pie": r"\d{1,3}/[1-9]\d{0,2}", "dial": r"\d\d?:[0-5]?\d"}


@frozen
class Diagram:
    kind: str  # "pie" or "dial"
    value: str  # such as "3/4" or "7:30"


@frozen
class PackEntry:
    """With neither a drawing nor faces, the name is the symbol."""

    name: str
    code: str = ""  # its picture's
    first: tuple[str | Diagram, ...] = ()
    second: tuple[str | Diagram, ...] = ()


@frozen(eq=False)
class Pack:
    id: str
    title: str
    description: str
    position: int
    spelled_out: tuple[PackEntry, ...]  # the entries that its file holds in full
    concepts: tuple[str, ...] = ()  # ids in the table
    keywords: tuple[str, ...] = ()  # further words that find it, in any language
    made_for: int = DEFAULT_ORDER  # A deck of a lower order than this gets a warning.
    design: EditionDesign = field(default_factory=EditionDesign)
    file: str = ""  # its file's name, if it is a person's own

    @property
    def label(self) -> str:
        """Its title in the language in force."""
        return from_data(self.title, "edition")

    @property
    def summary(self) -> str:
        return self.description and from_data(self.description, "edition")

    @cached_property
    def entries(self) -> tuple[PackEntry, ...]:
        """The table is read only here, so that listing the packs does without it."""
        named = (concepts()[id] for id in self.concepts)
        from_table = (PackEntry(each.words("en")[0], each.picture_in_packs) for each in named)
        return (*self.spelled_out, *from_table)

    @property
    def size(self) -> int:
        return len(self.spelled_out) + len(self.concepts)

    @property
    def max_order(self) -> int:
        return largest_order(self.size) or 0


def library_folder() -> Path:
    settings = os.environ.get("XDG_CONFIG_HOME") or os.environ.get("APPDATA") or "~/.config"
    folder = os.environ.get("ONEMATCH_LIBRARY_DIR") or Path(settings, "onematch", "library")
    return Path(folder).expanduser()


@cache
def bundled_packs() -> dict[str, Pack]:
    return _in_order(list(map(_bundled, FOLDER.glob("*.toml"))))


def packs() -> dict[str, Pack]:
    """All that can be used. A person's own takes the place of a bundled one of its name."""
    found = dict(bundled_packs())
    for pack in map(_own, _own_files().values()):
        if isinstance(pack, Pack):
            found[pack.id] = pack
        else:
            _warn_once(pack)
    return _in_order(list(found.values()))


def find_pack(pack_id: str, field: str = "pack") -> Pack:
    if path := _own_files().get(pack_id):
        if isinstance(pack := _own(path), str):
            raise InputError.about(field, translated(pack))
        return pack
    if path := _bundled_files().get(pack_id):
        return _bundled(path)
    raise InputError.about(field, no_such_pack(pack_id))


def no_such_pack(pack_id: str) -> str:
    guess = closest_match(pack_id, list(packs()))
    return tr("There is no pack “{pack}”. Did you mean {guess}?", pack=pack_id, guess=guess)


def broken(file: str, fault: str) -> str:
    return sentences(tr("The pack file {file} cannot be used.", file=file), fault)


def _in_order(found: list[Pack]) -> dict[str, Pack]:
    return {pack.id: pack for pack in sorted(found, key=lambda p: (p.position, p.id))}


@cache
def _bundled_files() -> dict[str, Path]:
    return {path.stem: path for path in FOLDER.glob("*.toml")}


@cache
def _bundled(path: Path) -> Pack:
    return _pack(path.stem, tomllib.loads(path.read_text(encoding="utf-8")))


def _own_files() -> dict[str, Path]:
    """Looked for at each use, so that all the service's processes agree with no restart."""
    try:
        found = sorted(library_folder().iterdir())
        named = (p for p in found if p.suffix.lower() == ".toml" and p.name[0] != ".")
        return {path.stem.lower(): path for path in named if path.is_file()}
    except (OSError, RuntimeError):  # There is no such folder, or no home to have one in.
        return {}


def _own(path: Path) -> Pack | str:
    """The pack, or what is wrong with it."""
    try:
        return _read_own(path.name, path.read_bytes())
    except OSError as error:
        fault = tr("{name} cannot be opened ({reason}). Check the file.", reason=error.strerror)
        return Unreadable(fault).about(path.name)


@lru_cache(maxsize=512)
def _read_own(file: str, content: bytes) -> Pack | str:
    try:
        data = tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        fault: str | None = tr("Save it as valid TOML, in UTF-8 ({reason}).", reason=str(error))
    else:
        fault = next(_faults(data), None)
    if not fault:
        pack = _pack(Path(file).stem.lower(), data)
        if not (fault := _fault_of_symbols(pack)):
            return replace(pack, file=file)
    return broken(file, fault)


@lru_cache(maxsize=512)
def _warn_once(message: str) -> None:
    logging.getLogger("onematch").warning("%s", message)


def _faults(data: dict[str, Any]) -> Iterator[str]:
    """Take only the first: each test counts on those before it."""

    def wrong(key: str) -> str:
        return tr("Its “{key}” is missing or has the wrong form. Correct it.", key=key)

    if not _is_text(data.get("title")):
        yield wrong("title")
    yield from (wrong(key) for key in data if not isinstance(data[key], _KINDS.get(key, object)))
    if data.get("design", "symbols") not in BACK_DESIGNS:
        yield wrong("design")
    if not re.fullmatch("#[0-9a-fA-F]{6}", data.get("colour", "#000000")):
        yield wrong("colour")
    for key in "signs", "concepts", "keywords":
        if not all(map(_is_text, data.get(key, ()))):
            yield wrong(key)
    for id in data.get("concepts", ()):
        if id not in concepts():
            yield tr(
                "There is no concept “{given}”. Did you mean “{guess}”?",
                given=id,
                guess=closest_match(id, list(concepts())),
            )
        if not concepts()[id].pictures:
            yield tr("The concept “{given}” has no picture. Remove it.", given=id)
    for code, name in data.get("pictures", {}).items():
        if not _is_text(name):
            yield wrong(f"pictures.{code}")
        if "/" not in _code(code) and _code(code) not in _hexcodes():
            yield tr("The library has no picture “{given}”. Search it for an art id.", given=code)
    for name, sides in data.get("pairs", {}).items():
        has_two = isinstance(sides, list) and len(sides) == 2 and all(sides)
        faces = [face for side in sides for face in _as_list(side)] if has_two else []
        if not (0 < len(faces) <= MOST_FACES and all(map(_is_face, faces))):
            yield wrong(f"pairs.{name}")


def _fault_of_symbols(pack: Pack) -> str | None:
    if not pack.entries:
        return tr("It has no symbols. Add pictures, pairs or signs.")
    shown = Counter(
        face
        for entry in pack.entries
        for face in {*entry.first, *entry.second} or {entry.code or entry.name}
    )
    [(face, times)] = shown.most_common(1)
    text = face.value if isinstance(face, Diagram) else face
    return tr("Two of its symbols show “{face}”. Remove one.", face=text) if times > 1 else None


def _is_text(given: object) -> bool:
    return isinstance(given, str) and bool(given.strip())


def _is_face(given: object) -> bool:
    if isinstance(given, dict) and len(given) == 1:
        [(kind, value)] = given.items()
        return kind in _DIAGRAMS and _is_text(value) and bool(re.fullmatch(_DIAGRAMS[kind], value))
    return _is_text(given)


@cache
def _hexcodes() -> set[str]:
    lists = (FOLDER.with_name("openmoji") / name for name in ("index.json", "tones.json"))
    return {code for path in lists for code in json.loads(path.read_bytes())}


def _code(key: str) -> str:
    """For a hexcode or an art id. Whether a library has that picture shows when it is drawn."""
    source, slash, name = key.partition("/")
    if source.lower() in ("openmoji", "fluent") or not slash:
        return (name or key).upper()
    return key.lower() if source.lower() == "school" else key


def _pack(pack_id: str, data: dict[str, Any]) -> Pack:
    entries = [PackEntry(name, _code(code)) for code, name in data.get("pictures", {}).items()]
    entries += (_with_faces(name, sides) for name, sides in data.get("pairs", {}).items())
    entries += map(PackEntry, data.get("signs", ()))
    if "count_from" in data:
        entries += (PackEntry(str(data["count_from"] + n)) for n in range(deck_size(MAX_ORDER)))
    return Pack(
        pack_id,
        data["title"],
        data.get("description", ""),
        data.get("position", 100),
        tuple(entries),
        tuple(data.get("concepts", ())),
        tuple(data.get("keywords", ())),
        data.get("order", DEFAULT_ORDER),
        EditionDesign(data.get("design", "symbols"), data.get("colour", "").lower()),
    )


def _with_faces(name: str, sides: list[Any]) -> PackEntry:
    """Each of the two sides is one face, or a list of them."""
    first, second = (tuple(map(_face, _as_list(side))) for side in sides)
    return PackEntry(name, first=first, second=second)


def _as_list(side: Any) -> list[Any]:
    return side if isinstance(side, list) else [side]


def _face(given: str | dict[str, str]) -> str | Diagram:
    return given if isinstance(given, str) else Diagram(*next(iter(given.items())))
