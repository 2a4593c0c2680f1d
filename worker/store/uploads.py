"""Uploaded files, kept apart from any job so that a rejected form does not lose them."""

import fcntl
import hashlib
import json
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from generator.basics.storage import json_bytes, write_atomically
from generator.service_api import Source
from worker.store.data_dir import is_id, new_id, subfolder


@dataclass(frozen=True)
class Upload:
    id: str
    name: str
    path: Path
    workspace: Path | None = None  # if not beside it

    @property
    def source(self) -> Source:
        return Source(self.path, self.name, self.id, workspace=self.workspace or self.path.parent)


class UploadStore:
    def __init__(self, data_dir: Path) -> None:
        self.folder = subfolder(data_dir, "uploads")

    def begin(self, name: str, upload_id: str = "") -> Upload:
        """A place to write an upload to. It exists for others once it is committed."""
        folder = self.folder / (upload_id or new_id())
        folder.mkdir(exist_ok=True)
        return Upload(folder.name, name, folder / "content")

    def commit(self, upload: Upload) -> Upload:
        write_atomically(upload.path.with_name("upload.json"), json_bytes({"name": upload.name}))
        return upload

    def add(self, name: str, content: IO[bytes], upload_id: str = "") -> Upload:
        upload = self.begin(name, upload_id)
        with upload.path.open("wb") as file:
            shutil.copyfileobj(content, file)
        return self.commit(upload)

    def add_piece(self, piece: Upload, upload_id: str, offset: int) -> int:
        """Gives how much of the upload is here. A piece that does not come next is ignored."""
        whole = self.begin(piece.name, upload_id)
        with whole.path.open("ab") as file, piece.path.open("rb") as content:
            fcntl.flock(file, fcntl.LOCK_EX)  # A piece that was given up on may yet arrive.
            if file.seek(0, os.SEEK_END) == offset and not self.get(upload_id):
                shutil.copyfileobj(content, file)
                file.flush()
            return file.tell()

    def renew(self, upload_id: str) -> None:
        """Its time runs from now."""
        if is_id(upload_id):
            with suppress(FileNotFoundError):
                os.utime(self.folder / upload_id / "upload.json")

    def get(self, upload_id: str) -> Upload | None:
        if not is_id(upload_id):
            return None
        try:
            record = json.loads((self.folder / upload_id / "upload.json").read_bytes())
            return Upload(upload_id, record["name"], self.folder / upload_id / "content")
        except (FileNotFoundError, ValueError, KeyError, TypeError):  # gone, or damaged
            return None

    def restore(self, upload: Upload) -> Upload:
        """Bring back one of a job's uploads, which may have been erased here, and keep it anew."""
        folder = self.folder / upload.id
        folder.mkdir(exist_ok=True)
        if not (folder / "content").exists():
            link_or_copy(upload.path, folder / "content")
        return self.commit(Upload(upload.id, upload.name, folder / "content"))

    def erase(self, upload_id: str) -> None:
        if is_id(upload_id):
            shutil.rmtree(self.folder / upload_id, ignore_errors=True)

    def erase_with_contents(self, upload_id: str, most_files: int) -> None:
        """A ZIP, and whatever had been taken out of it."""
        self.erase(upload_id)
        for place in range(most_files):
            self.erase(id_inside(upload_id, place))


def id_inside(archive_id: str, place: int) -> str:
    """It follows from the ZIP's, so that unpacking which was cut off can be undone."""
    return hashlib.sha256(f"{archive_id}/{place}".encode()).hexdigest()[:32]


def link_or_copy(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)
