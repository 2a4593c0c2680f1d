"""A request's files. They go straight to the upload store, and are erased unless they are kept."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import IO, cast

from flask import Request, abort
from werkzeug.datastructures import FileStorage
from werkzeug.formparser import FormDataParser

from generator.i18n import tr
from generator.service_api import is_clutter, tidy_name
from webapp.common.rest import LARGEST_TEXT_BYTES
from webapp.common.service import service
from worker.store.uploads import Upload

_LONGEST_NAME = 255


def keep_uploads(files: Iterable[FileStorage]) -> list[Upload]:
    kept = []
    for file in files:
        incoming = cast(_IncomingFile, file.stream)
        # A file field with nothing chosen arrives as a part with no name.
        if incoming.upload.name and not is_clutter(incoming.upload.name):
            kept.append(service().uploads.commit(incoming.upload))
            incoming.kept = True
    return kept


def require_small_enough(name: str, head: bytes, size: int) -> None:
    """The limit for a file is for each one in a ZIP, once that is opened."""
    settings = service().settings
    most = settings.max_request_mb if head.startswith(b"PK\x03\x04") else settings.max_file_mb
    if size > most * 1e6:
        message = tr(
            "{name} is larger than {megabytes} MB. Send a smaller copy.", name=name, megabytes=most
        )
        abort(413, message)


class _IncomingFile:
    """What the form parser writes a file to. It rewinds the file at the end, which closes it."""

    def __init__(self, upload: Upload) -> None:
        self.upload, self.kept = upload, False
        self._head = b""
        self._file = upload.path.open("wb")

    def write(self, data: bytes) -> int:
        self._head = self._head or data[:4]
        require_small_enough(self.upload.name, self._head, self._file.tell() + len(data))
        return self._file.write(data)

    def seek(self, _: int) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()


class UploadRequest(Request):
    """Only one of its files is open at a time."""

    @cached_property
    def incoming(self) -> list[_IncomingFile]:
        return []

    def limit_size(self) -> None:
        """Only files are streamed. Any other body is read into memory, so it must be small."""
        has_files = self.mimetype == "multipart/form-data"
        self.max_content_length = (
            service().settings.max_request_bytes if has_files else LARGEST_TEXT_BYTES
        )
        if (self.content_length or 0) > self.max_content_length:
            abort(413)
        if has_files:
            service().require_disk(self.content_length or 0)

    def make_form_data_parser(self) -> FormDataParser:
        parser = super().make_form_data_parser()
        parser.stream_factory = self._begin_file
        return parser

    def _begin_file(
        self,
        total_content_length: int | None,
        content_type: str | None,
        filename: str | None = None,
        content_length: int | None = None,
    ) -> IO[bytes]:
        settings = service().settings
        if not total_content_length:  # It comes in chunks, so its headers did not tell.
            service().require_disk(0)
        if len(self.incoming) > settings.max_files:
            service().refuse_more_files()
        name = tidy_name(filename or "")[-_LONGEST_NAME:]
        self.incoming.append(_IncomingFile(service().uploads.begin(name)))
        return cast(IO[bytes], self.incoming[-1])

    def discard_unkept(self) -> None:
        for file in self.incoming:
            with suppress(OSError):
                file.close()
            if not file.kept:
                service().uploads.erase(file.upload.id)
