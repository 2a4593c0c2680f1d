"""Writing files so that nobody ever sees half of one."""

import hashlib
import io
import json
import os
import secrets
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO


def write_atomically(path: Path, data: bytes) -> None:
    with written_atomically(path) as file:
        file.write(data)


@contextmanager
def written_atomically(path: Path) -> Iterator[BinaryIO]:
    partial = path.with_name(f".{path.name}.{secrets.token_hex(6)}.part")
    try:
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def cache_file(key: bytes, suffix: str) -> Path:
    """Raises `OSError` or `RuntimeError` where there can be no cache."""
    caches = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    if not (folder := _cache_folder(caches, os.environ.get("HOME"))).is_dir():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / (hashlib.sha256(key).hexdigest()[:32] + suffix)


@lru_cache(maxsize=1)
def _cache_folder(caches: str, _home: str | None) -> Path:
    return Path(caches, "onematch", "libraries").expanduser()


def json_bytes(data: Mapping[str, object]) -> bytes:
    """A line for each key, and for each item of its list. `indent` is three times slower."""
    write = json.JSONEncoder(ensure_ascii=False).encode

    def lines(value: object) -> str:
        if value and isinstance(value, list):
            return "[\n  " + ",\n  ".join(map(write, value)) + "\n ]"
        return write(value)

    entries = ",\n".join(f" {write(key)}: {lines(value)}" for key, value in data.items())
    return f"{{\n{entries}\n}}\n".encode()


def zip_bytes(files: Iterable[tuple[str, bytes]]) -> bytes:
    write_zip(out := io.BytesIO(), files)
    return out.getvalue()


def write_zip(out: BinaryIO, files: Iterable[tuple[str, bytes]]) -> None:
    """With no dates in it, so that the same files give the same bytes."""
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            # Deflating what is mostly a picture takes long and saves little.
            packed = name.endswith((".png", ".jpeg", ".pdf")) or b";base64," in data[:20_000]
            method = zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED
            archive.writestr(entry, data, method, compresslevel=2)
