"""People's own libraries: each folder or ZIP of named pictures in the library folder.

Only their names and credits are read here, once, into an index. This module draws nothing.
"""

import json
import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, get_args

from generator.basics.frozen import frozen
from generator.basics.patterns import lazy_pattern
from generator.basics.storage import cache_file, write_atomically
from generator.library import concept_table, file_names
from generator.library.file_names import Reading, read_names
from generator.library.packs import library_folder
from generator.options.deal_options import ArtStyle
from generator.options.errors import Unreadable
from generator.options.limits import Limits

if TYPE_CHECKING:
    from generator.inputs.sources import Source

_BUNDLED = *get_args(ArtStyle), "school"
# Of two files with one name, the earlier kind is taken.
_KINDS = (
    ".svg", ".png", ".webp", ".avif", ".jpg", ".jpeg", ".heic", ".heif", ".tif", ".tiff", ".gif",
    ".bmp",
)  # fmt: skip
_CREDIT_FILE = lazy_pattern(r"(?:credits?|attribution|licen[cs]e|copying)(?:\.txt|\.md)?", re.I)
_COPYRIGHT = lazy_pattern(r"(?:©|copyright\b(?= *(?:[©(]|\d)))(?: *(?:©|\(c\)))? *(.+)", re.I)
_COMMONS = lazy_pattern(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)")
_LONGEST_CREDIT, _LONGEST_PART, _CREDIT_FILE_BYTES = 180, 55, 20_000

_Stamp = list[int]


@frozen(eq=False)
class OwnPicture:
    code: str
    file: str  # within its library
    reading: Reading


@frozen(eq=False)
class Library:
    path: Path
    language: str | None
    credit: str
    pictures: dict[str, OwnPicture]  # by code, in lower case
    stamps: dict[str, _Stamp]  # of each path that changes when the index must

    @property
    def is_current(self) -> bool:
        return all(_stamp(path) == stamp for path, stamp in self.stamps.items())

    def of_concept(self, id: str) -> list[OwnPicture]:
        """The most plainly named comes first, as in the next two."""
        return self._filed.get(("concept", id), [])

    def of_emoji(self, hexcode: str) -> list[OwnPicture]:
        return self._filed.get(("emoji", hexcode), [])

    def called(self, word: str) -> list[OwnPicture]:
        return self._filed.get(("word", word), [])

    @cached_property
    def _filed(self) -> dict[tuple[str, str], list[OwnPicture]]:
        filed = defaultdict(list)
        for picture in sorted(self.pictures.values(), key=lambda p: (p.reading.rank, len(p.code))):
            filed["concept", picture.reading.concept].append(picture)
            filed["emoji", picture.reading.emoji].append(picture)
            for word in picture.reading.words:
                filed["word", word].append(picture)
        return filed

    def stamp_of(self, picture: OwnPicture) -> tuple[int, ...]:
        """It changes when the file does. A ZIP that changes is a new library."""
        return tuple(_stamp(self.path / picture.file))

    def read(self, picture: OwnPicture, most: int) -> bytes:
        """Raises `Unreadable`."""
        return _file(self.path, picture.file).read(most)


_indexed: dict[Path, Library] = {}


def libraries() -> dict[str, Library]:
    """By name. Looked for at each use, so that all the service's processes agree."""
    try:
        paths = sorted(library_folder().absolute().iterdir())
    except (OSError, RuntimeError):  # There is no such folder, or no home to have one in.
        return {}
    found: dict[str, Library] = {}
    for path in paths:
        is_library = os.path.isdir(path) or (path.suffix.lower() == ".zip" and os.path.isfile(path))  # noqa: PTH112, PTH113
        if is_library and path.name[0] != "." and (name := _name_of(path)) not in found:
            if path not in _indexed or not _indexed[path].is_current:
                _indexed[path] = _library(path, name)
            if _indexed[path].pictures:
                found[name] = _indexed[path]
    return found


def is_own(code: str) -> bool:
    """Whether a picture's code is of a person's library, which may be gone."""
    return "/" in code and code.partition("/")[0].strip().lower() not in _BUNDLED


def own_picture(art_id: str) -> tuple[Library, OwnPicture] | None:
    key = art_id.strip().lower()
    library = libraries().get(key.partition("/")[0]) if is_own(key) else None
    return (library, library.pictures[key]) if library and key in library.pictures else None


def _name_of(path: Path) -> str:
    name = path.name[:-4] if path.suffix.lower() == ".zip" else path.name
    name = "-".join(_tidy(name).lower().split())[:70]
    return f"own-{name}" if name in _BUNDLED else name


def _tidy(name: str) -> str:
    from generator.inputs.sources import tidy_name  # It loads an image library.

    return tidy_name(name).replace("/", "-").strip()


def _stamp(path: str | Path) -> _Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return []
    return [status.st_mtime_ns, status.st_ctime_ns, status.st_size]


# The index. It is kept in the user's cache, since the library's folder may be read-only.


def _library(path: Path, name: str) -> Library:
    with suppress(OSError, RuntimeError, ValueError, TypeError):
        rules, language, credit, stamps, rows = json.loads(_index_file(path).read_bytes())
        pictures = (OwnPicture(code, file, Reading(*rest)) for code, file, *rest in rows)
        kept = Library(path, language, credit, {p.code.lower(): p for p in pictures}, stamps)
        if rules == _rules() and kept.is_current:
            return kept
    made = _index(path, name)
    rows = [[p.code, p.file, *vars(p.reading).values()] for p in made.pictures.values()]
    with suppress(OSError, RuntimeError):  # Then each process makes its own.
        if rows:
            index = _rules(), made.language, made.credit, made.stamps, rows
            write_atomically(_index_file(path), json.dumps(index).encode())
    return made


def _index_file(path: Path) -> Path:
    return cache_file(os.fsencode(path), ".json")


@cache
def _rules() -> list[_Stamp]:
    """An upgrade may read the same names differently."""
    table = sorted(concept_table.FOLDER.iterdir())
    return [*map(_stamp, [__file__, file_names.__file__]), *map(_stamp, table)]


def _index(path: Path, name: str) -> Library:
    stamps = {str(path): _stamp(path)}
    try:
        files = list(_walk(path, stamps) if path.is_dir() else _members(path))
    except Unreadable as error:
        logging.getLogger("onematch").warning("%s", error.about(path.name))
        files = []
    inside = sorted(map(PurePosixPath, files), key=lambda file: (len(file.parts), file))
    drawn = [file for file in inside if file.suffix.lower() in _KINDS]
    drawn.sort(key=lambda file: (len(file.parts), _KINDS.index(file.suffix.lower())))
    named = _by_art_name(drawn)
    # The library's own name tells a topic as a folder's does.
    language, readings = read_names(
        ["/".join(map(_tidy, (name, *file.parts))) for file in named.values()]
    )
    pictures = {
        f"{name}/{own}".lower(): OwnPicture(f"{name}/{own}", str(file), reading)
        for (own, file), reading in zip(named.items(), readings, strict=True)
    }
    notes = [file for file in inside if _CREDIT_FILE.fullmatch(file.name)]
    stamps |= {str(path / file): _stamp(path / file) for file in notes}
    return Library(path, language, _credit(path, notes), pictures, stamps)


def _walk(folder: Path, stamps: dict[str, _Stamp]) -> Iterator[str]:
    """A folder's stamp changes when a file in it comes, goes or is renamed."""
    from generator.inputs.sources import is_clutter

    for parent, folders, files in os.walk(folder):
        folders[:] = [each for each in folders if not is_clutter(each)]
        stamps |= {str(each): _stamp(each) for each in map(Path(parent).joinpath, folders)}
        within = PurePosixPath(Path(parent).relative_to(folder).as_posix())
        yield from (str(within / each) for each in files if not is_clutter(each))


def _by_art_name(files: Iterable[PurePosixPath]) -> dict[str, PurePosixPath]:
    """A file goes by its stem. If another folder's has taken that, its folders come before it."""
    named: dict[str, tuple[str, PurePosixPath]] = {}
    for file in files:
        for name in file.stem, "-".join((*file.parent.parts, file.stem)):
            name = _tidy(name)[:200]
            if named.setdefault(name.lower(), (name, file))[1].parent == file.parent:
                break
    return {name: file for name, file in named.values() if name}


def _file(library: Path, file: str) -> "Source":
    from generator.inputs.sources import Source

    if not library.is_dir():
        return _members(library).get(file) or Source(library / file, file)
    # What is no plain file, such as a pipe, might never end.
    is_odd = (library / file).exists() and not (library / file).is_file()
    return Source(Path(os.devnull) if is_odd else library / file, file)


def _members(path: Path) -> dict[str, "Source"]:
    # Forked processes would share an open file's position.
    return _opened(path, tuple(_stamp(path)), os.getpid())


@lru_cache(maxsize=8)
def _opened(path: Path, _stamp: tuple[int, ...], _process: int) -> dict[str, "Source"]:
    from generator.inputs.sources import Source
    from generator.inputs.zip_files import entry_names, zip_members

    archive = Source(path, "")
    # Only the few pictures that a deck uses are ever unpacked.
    limits = replace(Limits(), max_files=len(entry_names(archive)), max_unpacked_bytes=1 << 60)
    return {member.name.lstrip("/"): member for member in zip_members(archive, limits)}


def _credit(library: Path, notes: list[PurePosixPath]) -> str:
    """A credit file's first paragraph, or else a licence's title, copyright and link."""
    from generator.inputs.file_kinds import encoding_of

    for file in sorted(notes, key=lambda file: not _is_credit(file)):
        with suppress(Unreadable):
            data = _file(library, str(file)).read(_CREDIT_FILE_BYTES)
            text = data.decode(encoding, "replace") if (encoding := encoding_of(data)) else ""
            if lines := [line.strip("#=*- \t") for line in text.strip().splitlines()]:
                paragraph = " ".join(lines[: [*lines, ""].index("")])
                credit = paragraph if _is_credit(file) else _of_licence(lines)
                # A deck's credits are joined by semicolons.
                return _shortened(credit.replace(";", ","), _LONGEST_CREDIT)
    return ""


def _is_credit(file: PurePosixPath) -> bool:
    return file.name.lower().startswith(("credit", "attribution"))


def _of_licence(lines: list[str]) -> str:
    title = next(filter(None, lines), "")
    owner = next(filter(None, map(_COPYRIGHT.match, lines)), None)
    parts = ["" if _COPYRIGHT.match(title) else title, f"© {owner[1]}" if owner else ""]
    parts = [_shortened(part, _LONGEST_PART) for part in parts]
    if link := _COMMONS.search(" ".join(lines)):
        parts.append(f"CC {link[1].upper()} {link[2]}: {link[0]}")
    return ", ".join(filter(None, parts))


def _shortened(text: str, most: int) -> str:
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
