"""Writing files so that nobody ever sees half of one."""

import io
import json
import os
import secrets
import zipfile
from collections.abc import Iterable
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{path.name}.{secrets.token_hex(6)}.part")
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def json_bytes(data: object, indent: int | None = 1) -> bytes:
    return json.dumps(data, ensure_ascii=False, indent=indent).encode() + b"\n"


def zip_bytes(files: Iterable[tuple[str, bytes]]) -> bytes:
    """A ZIP with no dates in it, so that the same files give the same bytes."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            # Deflating what is mostly a picture takes long and saves little.
            packed = name.endswith((".png", ".jpeg", ".pdf")) or b";base64," in data[:20_000]
            method = zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED
            archive.writestr(entry, data, method, compresslevel=2)
    return out.getvalue()
