"""The files in a ZIP. Nothing is unpacked to disk, so their names can lead nowhere."""

import io
import os
import threading
import zipfile
import zlib
from dataclasses import field
from typing import IO

from generator.basics.frozen import frozen
from generator.i18n import tr, trn
from generator.inputs.file_kinds import encoding_of, is_bounded
from generator.inputs.sources import Source, is_clutter, natural_order, tidy_name
from generator.options.errors import Unreadable
from generator.options.limits import Limits

_UTF8_NAMES = 0x800
_READING = threading.Lock()  # A ZipFile counts its open members with no lock of its own.
# Windows packs with its DOS code pages, and not with those of its text files.
_NAME_ENCODINGS = (
    "cp437", "utf-8", "cp850", "cp852", "cp857", "cp866", "cp737", "cp775", "cp862", "cp720",
    "cp874", "cp1258", "cp932", "gb18030", "big5", "cp949",
)  # fmt: skip
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


@frozen
class Member(Source):
    """`path` is the archive's."""

    entry: zipfile.ZipInfo | None = None
    # Shared by its members, or each would read the whole directory again. It closes with the last.
    archive: zipfile.ZipFile | None = field(default=None, compare=False, repr=False)

    @property
    def size(self) -> int:
        return self.entry.file_size if self.entry else 0

    @property
    def is_held_open(self) -> bool:
        return True

    def open(self) -> IO[bytes]:
        return io.BytesIO(self.read())

    def read(self, most: int = -1) -> bytes:
        assert self.entry and self.archive
        try:
            with _READING, self.archive.open(self.entry) as file:
                return file.read(self.size if most < 0 else most)
        except _DAMAGE as error:
            raise Unreadable(tr("{name} is damaged inside its ZIP. Pack it again.")) from error
        except RuntimeError as error:
            raise Unreadable(tr("{name} needs a password. Pack it again without one.")) from error


def entry_names(source: Source) -> list[str]:
    try:
        with source.open() as file, zipfile.ZipFile(file) as archive:
            return archive.namelist()
    except _DAMAGE as error:
        raise Unreadable(tr("{name} is a damaged ZIP. Pack or copy it again.")) from error


def zip_members(source: Source, limits: Limits) -> list[Source]:
    archive = zipfile.ZipFile(source.path)
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    pairs = zip(_names(entries), entries, strict=True)
    named = [(name, entry) for name, entry in pairs if not is_clutter(name)]
    if len(named) > limits.max_files:
        raise Unreadable(
            trn(
                "{name} holds more than {count} file. Pack only those you need.",
                "{name} holds more than {count} files. Pack only those you need.",
                limits.max_files,
            )
        )
    if sum(entry.file_size for _, entry in named) > limits.max_unpacked_bytes:
        raise Unreadable(
            tr(
                "{name} unpacks to more than {megabytes} MB. Pack only the files that you need.",
                megabytes=round(limits.max_unpacked_bytes / 1e6),
            )
        )
    if not all(is_bounded(entry) for _, entry in named):
        raise Unreadable(
            tr("{name} is packed in an unusual way. Pack it again as an ordinary ZIP.")
        )
    if not named:
        raise Unreadable(tr("{name} holds no files. Pack your pictures into it."))
    named.sort(key=lambda pair: natural_order(pair[0]))
    return [
        Member(source.path, f"{source.name}/{name}", in_folder=True, entry=entry, archive=archive)
        for name, entry in named
    ]


def _names(entries: list[zipfile.ZipInfo]) -> list[str]:
    """Unmarked names are UTF-8 from macOS, or in the local code page from Windows."""
    names = [entry.filename for entry in entries]
    unmarked = [
        index
        for index, entry in enumerate(entries)
        if not entry.flag_bits & _UTF8_NAMES
        and not entry.filename.isascii()
        # Otherwise Python has found the name in Unicode, in an extra field.
        and entry.filename == entry.orig_filename.replace(os.sep, "/")
    ]
    if unmarked:
        raw = [names[index].encode("cp437") for index in unmarked]
        stems = b"\n".join(name.rsplit(b".", 1)[0] for name in raw)  # ".png" is in no language.
        encoding = encoding_of(stems, _NAME_ENCODINGS) or "cp437"
        for index, name in zip(unmarked, raw, strict=True):
            names[index] = name.decode(encoding, "replace")
    return list(map(tidy_name, names))
