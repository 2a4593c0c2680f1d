"""What is worked out from bundled art is kept in the user's cache, from its first use on.

Each file starts with a digest of its content, its key, and all the code that could have made it.
One that is stale or damaged therefore does not match, and is written over. Nothing that a person
brought belongs here, since the cache outlives their deck.
"""

import io
import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from dataclasses import is_dataclass
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast

from generator.basics.cairo import cairo_version
from generator.basics.storage import cache_file

_Value = TypeVar("_Value")
_OUR_CODE = Path(__file__).parents[1]
_PACKAGES = (
    *("cairosvg", "cairocffi", "cssselect2", "tinycss2", "pikepdf"),
    *("pypdfium2", "pypdfium2_raw", "cv2", "numpy", "shapely"),
)
_HARMLESS = {"complex", "dtype", "_frombuffer", "from_wkb"}


def prepared(kind: str, key: bytes, make: Callable[[], _Value]) -> _Value:
    """What `make` gives. `key` must hold all that it depends on, apart from code."""
    if not (found := recall(kind, key)):
        keep(kind, key, *(found := [make()]))
    return cast(_Value, found[0])


def recall(kind: str, key: bytes) -> list[Any]:
    """The value, if a fresh one is kept."""
    with suppress(OSError, RuntimeError, pickle.UnpicklingError):
        digest, _, content = cache_file(key, f".{kind}").read_bytes().partition(b"\n")
        if digest == _digest(key, content):
            return [_OnlyData(io.BytesIO(content)).load()]
    return []


def keep(kind: str, key: bytes, value: object) -> None:
    with suppress(OSError, RuntimeError):  # Then each process makes its own.
        content = pickle.dumps(value, protocol=5)
        cache_file(key, f".{kind}").write_bytes(_digest(key, content) + b"\n" + content)


class _OnlyData(pickle.Unpickler):
    """Processes that open uploads write these files too, so nothing in them may run."""

    def find_class(self, module: str, name: str) -> Any:
        package = module.partition(".")[0]
        if package in ("builtins", "numpy", "shapely") and name in _HARMLESS:
            return super().find_class(module, name)
        if package == "generator" and is_dataclass(found := super().find_class(module, name)):
            return found
        raise pickle.UnpicklingError(name)


def _digest(key: bytes, content: bytes) -> bytes:
    return sha256(_makers() + sha256(key).digest() + content).hexdigest().encode()


@cache
def _makers() -> bytes:
    """Our code by its text, and other packages by their files, which an upgrade replaces."""
    others = [(p, p.stat().st_mtime_ns, p.stat().st_size) for p in map(_source_of, _PACKAGES)]
    digest = sha256(repr((others, cairo_version())).encode())
    for folder, inner, names in os.walk(_OUR_CODE):
        inner[:] = sorted(set(inner) - {"__pycache__"})
        for name in sorted(name for name in names if name.endswith(".py")):
            with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123 (for speed)
                digest.update(file.read())
    return digest.digest()


def _source_of(module: str) -> Path:
    """It imports no package."""
    if not (found := find_spec(module)) or not found.origin:
        raise FileNotFoundError(module)
    return Path(found.origin)
