"""The files that a person brings, and whatever a program hands over in their place."""

import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PurePath, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, TYPE_CHECKING, Any, Protocol, Self, TypeAlias, TypeGuard, TypeVar, cast

from generator.basics.frozen import frozen
from generator.i18n import tr
from generator.options.errors import InputError, InputProblem, Unreadable

if TYPE_CHECKING:
    from PIL.Image import Image

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}
_Result = TypeVar("_Result")
_BYTES = bytes, bytearray, memoryview
_PNG_MODES = "1", "L", "LA", "I;16", "P", "RGB", "RGBA"


@frozen
class Source:
    """A file, and the name by which its owner knows it."""

    path: Path
    name: str
    key: str = ""  # an upload's id
    in_folder: bool = False
    workspace: Path | None = None  # for what is worked out from it, and is erased with it

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.is_file() else 0

    @property
    def is_held_open(self) -> bool:
        """Whether its file stays open for as long as this object lives."""
        return False

    def open(self) -> IO[bytes]:
        """For reading parts of a large file. Raises `OSError`."""
        return self.path.open("rb")

    def read(self, most: int = -1) -> bytes:
        try:
            with self.path.open("rb") as file:
                return file.read(most)
        except OSError as error:
            message = tr(
                "{name} cannot be opened ({reason}). Check the file.", reason=error.strerror
            )
            raise Unreadable(message) from error


@frozen(kw_only=True)
class Inside(Source):
    """A page or a picture of a document. `path` is the document's."""

    document: Source
    number: int

    @classmethod
    def of(cls, document: Source, number: int, **fields: Any) -> Self:
        name, key = f"{document.name}/{number}", document.key and f"{document.key}/{number}"
        place = document.path, name, key, False, document.workspace
        return cls(*place, document=document, number=number, **fields)

    @property
    def is_held_open(self) -> bool:
        return self.document.is_held_open

    @property
    def own_stem(self) -> str:
        """Empty if it has only its number."""
        return ""

    @property
    def stem(self) -> str:
        return self.own_stem or f"{self.document.stem} {self.number}"


def remembered(most: int) -> Callable[[Callable[..., _Result]], Callable[..., _Result]]:
    """Keeps a function's results for a source, until its file changes."""

    def decorate(function: Callable[..., _Result]) -> Callable[..., _Result]:
        kept = lru_cache(most)(lambda _stamp, *given: function(*given))

        def call(source: Source, *rest: object) -> _Result:
            if source.is_held_open or not source.path.is_file():
                return function(source, *rest)
            status = source.path.stat()
            return kept((status.st_size, status.st_mtime_ns), source, *rest)

        return call

    return decorate


class PillowImage(Protocol):
    def getexif(self) -> Any: ...


Content: TypeAlias = bytes | bytearray | memoryview | IO[bytes] | IO[str] | PillowImage
Given: TypeAlias = str | os.PathLike[str] | Source | Content | tuple[str, Content]


def printable(text: str) -> str:
    """Without what no output format can hold."""
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def tidy_name(name: str) -> str:
    """With forward slashes, and with its accents composed, as macOS does not store them."""
    return printable(unicodedata.normalize("NFC", name.replace("\\", "/")))


def is_clutter(name: str) -> bool:
    """Whether an operating system, and not the user, put this file in a folder."""
    parts = PurePosixPath(name).parts
    return any(part.lower() in _CLUTTER or re.match(r"\.[^.]", part) for part in parts)


def natural_order(name: str) -> list[tuple[str, int]]:
    """Sorts "2" before "10"."""
    parts = re.findall(r"(\D*)(\d{0,18})", name.casefold())
    return [(text, int(digits or 0)) for text, digits in parts]


def find_sources(given: Iterable[str | os.PathLike[str] | Source]) -> list[Source]:
    """The files that these paths name, with folders opened."""
    found: list[Source] = []
    problems = []
    for item in given:
        if isinstance(item, Source):
            found.append(item)
        elif (path := Path(item)).is_dir():
            inside = list(_in_folder(path))
            found += inside
            if not inside:
                problems.append(
                    InputProblem("files", f"The folder {path} is empty. Add pictures to it.")
                )
        elif path.exists():
            found.append(Source(path, tidy_name(path.name)))
        else:
            problems.append(InputProblem("files", f"{path} does not exist. Check the name."))
    if problems:
        raise InputError(*problems)
    return found


def _in_folder(folder: Path) -> Iterator[Source]:
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    for name in sorted(names, key=lambda name: (natural_order(name), name)):
        if not is_clutter(name):
            yield Source(folder / name, tidy_name(name), in_folder=True)


@contextmanager
def as_files(given: Given | Iterable[Given]) -> Iterator[list[Source]]:
    """Each has a workspace for as long as the block lasts."""
    is_one = isinstance(given, str | os.PathLike | Source) or _is_content(given) or _is_named(given)
    items: list[Given] = [given] if is_one else list(given)  # type: ignore[list-item, arg-type]
    if all(isinstance(item, Source) and item.workspace for item in items):
        yield [item for item in items if isinstance(item, Source)]
        return
    with TemporaryDirectory(prefix="onematch-") as temporary:
        folder = Path(temporary)
        files = (_as_file(item, number, folder) for number, item in enumerate(items, 1))
        yield [replace(each, workspace=each.workspace or folder) for each in find_sources(files)]


def _is_content(item: object) -> bool:
    return isinstance(item, _BYTES) or _is_image(item) or hasattr(item, "read")


def _is_image(item: object) -> "TypeGuard[Image]":
    """Whoever has one has imported Pillow, which a deck from a pack does without."""
    return "PIL.Image" in sys.modules and isinstance(item, sys.modules["PIL.Image"].Image)


def _is_named(item: object) -> bool:
    is_pair = isinstance(item, tuple) and len(item) == 2
    return is_pair and isinstance(item[0], str) and _is_content(item[1])  # type: ignore[index]


def _as_file(item: Given, number: int, folder: Path) -> str | os.PathLike[str] | Source:
    if isinstance(item, str | os.PathLike | Source):
        return item
    if not (_is_content(item) or _is_named(item)):
        raise InputError.about(
            "files",
            f"Source {number} is of the type {type(item).__name__}. Give a path, bytes, an open "
            "file or a Pillow image, or one of the last three in a pair after its name.",
        )
    name, content = item if isinstance(item, tuple) else (_own_name(item, number), item)
    path = folder / str(number)
    try:
        with path.open("wb") as file:
            _write(content, file)
    except (OSError, ValueError) as error:
        raise InputError.about("files", f"{name} cannot be read ({error}). Check it.") from error
    return Source(path, tidy_name(name))


def _own_name(content: Content, number: int) -> str:
    known = getattr(content, "filename", None) or getattr(content, "name", None)
    return PurePath(known).name if isinstance(known, str | PurePath) else f"source {number}"


def _write(content: Content, file: IO[bytes]) -> None:
    if _is_image(content):
        from PIL import ImageOps

        upright = ImageOps.exif_transpose(content)
        kind = "PNG" if upright.mode in _PNG_MODES else "TIFF"
        upright.save(file, kind, compress_level=1, icc_profile=content.info.get("icc_profile"))
    elif isinstance(content, _BYTES):
        file.write(content)
    else:
        while chunk := cast(IO[Any], content).read(1 << 20):
            file.write(chunk.encode() if isinstance(chunk, str) else chunk)
