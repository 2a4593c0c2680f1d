"""The data directory, which every web and worker process shares."""

import json
import os
import re
import secrets
import shutil
import threading
import time
from contextlib import suppress
from pathlib import Path

from generator.basics.storage import json_bytes, write_atomically
from generator.options import InputError
from worker.settings import Settings

FORMAT = 3  # It only adds to the earlier ones, whose records are read as they are.
USUAL_DECK_BYTES = 1_000_000
# Reading a record that is empty, cut short or edited raises one of these.
DAMAGE = ValueError, KeyError, TypeError, IsADirectoryError, PermissionError
_SPARE_BYTES = 20_000_000
_PAUSE_PER_SECOND_OF_MEASURING = 4  # once a directory is large enough for that to be felt


def new_id() -> str:
    return secrets.token_hex(16)


def is_id(text: str) -> bool:
    """Only such a text may become part of a path."""
    return bool(re.fullmatch(r"[0-9a-f]{32}", text))


def subfolder(root: Path, name: str) -> Path:
    """A folder in the data directory, made if need be and private to this user."""
    marker = root / "format.json"
    try:
        root.mkdir(parents=True, exist_ok=True, mode=0o700)
        found = json.loads(marker.read_bytes())["format"] if marker.exists() else 0
        if found < FORMAT:
            write_atomically(marker, json_bytes({"format": FORMAT}))
        if found > FORMAT:
            message = f"{root} was written by a newer Onematch. Upgrade, or use another folder."
            raise InputError.about("data_dir", message)
        (root / name).mkdir(exist_ok=True, mode=0o700)
    except (ValueError, KeyError, TypeError):
        raise InputError.about("data_dir", f"{marker} is damaged. Delete that one file.") from None
    except OSError as error:
        message = f"{root} cannot be written to ({error.strerror}). Choose another folder."
        raise InputError.about("data_dir", message) from error
    return root / name


class Disk:
    """Whether the data directory has room, by its quota and on its disk."""

    def __init__(self, settings: Settings) -> None:
        self._folder, self._quota = settings.data_dir, settings.max_disk_mb * 1e6
        self._used = 0  # as last measured, with all that was let in since
        self._fresh_until = 0.0
        self._measuring = threading.Lock()

    def measure(self) -> None:
        with self._measuring:
            if (start := time.monotonic()) >= self._fresh_until:
                self._used = _size_of(self._folder)
                took = time.monotonic() - start
                self._fresh_until = start + took * _PAUSE_PER_SECOND_OF_MEASURING * (took > 0.1)

    def has_room(self, more_bytes: int) -> bool:
        if self._used + more_bytes > self._quota:
            self.measure()  # An estimate alone refuses nothing.
        free = shutil.disk_usage(self._folder).free
        return self._used + more_bytes <= self._quota and free >= more_bytes + _SPARE_BYTES

    def let_in(self, more_bytes: int) -> bool:
        if has_room := self.has_room(more_bytes):
            self._used += more_bytes
        return has_room


def _size_of(folder: Path) -> int:
    total = 0.0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                status = Path(parent, name).stat()
                total += status.st_size / max(status.st_nlink, 1)  # Jobs link to their uploads.
    return round(total)
