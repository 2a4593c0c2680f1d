"""Pictures that the studio has already read, so that a preview does not decode them again."""

import hashlib
import pickle
from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import version

from generator.arrange import packing_rules, resolution
from generator.limits import Limits
from generator.plane.orders import DEFAULT_ORDER
from generator.spec import DeckSpec
from generator.storage import write_atomically
from generator.symbols.own import read_source
from generator.symbols.pictures.reader import Picture, Resolution, Wishes
from generator.symbols.pictures.thumbnail import for_the_screen
from generator.symbols.ready import ReadySymbol
from generator.symbols.sources import Source


def read_for_screen(
    source: Source, wishes: Wishes, _: Resolution | None, limits: Limits
) -> Picture:
    """Always read as for the default deck, so that changing the card's size costs nothing."""
    if isinstance(source, ReadySymbol):
        return _read(source, wishes, limits)
    return _kept_on_disk(source, wishes, limits)


@cache
def _version() -> str:
    return version("onematch")


@lru_cache(maxsize=400)
def _read(source: Source, wishes: Wishes, limits: Limits) -> Picture:
    usual = resolution(packing_rules(DeckSpec()), DEFAULT_ORDER)
    return for_the_screen(read_source(source, wishes, usual, limits))


@lru_cache(maxsize=400)
def _kept_on_disk(source: Source, wishes: Wishes, limits: Limits) -> Picture:
    """Beside the upload, where the other children find it and where it is erased with it."""
    key = hashlib.sha256(repr((_version(), source.name, wishes)).encode()).hexdigest()[:24]
    path = source.path.with_name(f"{key}.cache")
    with suppress(Exception):  # Whatever is wrong with it, the picture can be read again.
        if isinstance(picture := pickle.loads(path.read_bytes()), Picture):
            return picture
    picture = _read(source, wishes, limits)
    with suppress(OSError):
        for old in sorted(path.parent.glob("*.cache"), key=lambda p: p.stat().st_mtime)[:-5]:
            old.unlink()
        write_atomically(path, pickle.dumps(picture))
    return picture
