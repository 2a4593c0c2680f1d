"""What runs inside the sandbox: one JSON call a line on standard input, one answer a line out."""

import base64
import io
import json
import logging
import os
import shutil
import signal
import sys
from dataclasses import asdict, astuple
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

from generator import preview
from generator.audit.checker import check
from generator.errors import InputError
from generator.picture_options import PictureOptions
from generator.render.card_svg import face_svg
from generator.saved.reopening import Reopened, carried_options, reopen
from generator.saved.untrusted import is_saved_deck, open_saved
from generator.spec import DeckSpec
from generator.symbols.archives import members
from generator.symbols.inventory import kind_of
from generator.symbols.own import PASTED, wishes_for
from generator.symbols.pictures.encode import as_jpeg, on_white, shrunk
from generator.symbols.pictures.reader import whole_picture
from generator.symbols.sources import Source, Unreadable
from generator.symbols.words.model import AmbiguousColumns
from generator.symbols.words.wordlist import read_word_list
from generator.tables.reader import TableError, read_table
from worker.caps import cap_memory, is_out_of_memory
from worker.failures import DISK_FULL, is_disk_full
from worker.picture_cache import read_for_screen
from worker.settings import Settings
from worker.uploads import UploadStore

Json = dict[str, Any]

_EDITOR_PX = 900
_open_saved = lru_cache(maxsize=2)(open_saved)  # An upload never changes.


class Inspections:
    def __init__(self, settings: Settings) -> None:
        self.limits = settings.limits
        self.uploads = UploadStore(settings.data_dir)

    def _source(self, upload_id: str) -> Source:
        if upload := self.uploads.get(upload_id):
            return upload.source
        raise InputError.about("files", "This upload has been deleted. Add it again.")

    def _picture(self, key: str) -> Source:
        """An upload, or with "id/3" the third symbol of an uploaded saved deck."""
        upload_id, _, position = key.partition("/")
        source = self._source(upload_id)
        if not position:
            return source
        for ready in reopen(DeckSpec(), [source], self.limits, _open_saved).sources:
            if ready.key == key:
                return ready
        raise InputError.about("files", "The saved deck has no such symbol.")

    def unpack(self, upload_id: str) -> list[Json]:
        """What an upload is. A ZIP is replaced by uploads of the files in it."""
        source = self._source(upload_id)
        if is_saved_deck(source):
            design = _open_saved(source, self.limits)
            symbols = [[face.name for face in symbol.faces] for symbol in design.symbols]
            options = carried_options(design.spec)
            return [_item(source, "saved", symbols=symbols, options=options)]
        item = self._sort(source)
        if item["kind"] != "zip":
            return [item]
        items, inside = [], members(source, self.limits)
        if sum(member.size for member in inside) > shutil.disk_usage(source.path).free / 2:
            raise InputError.about("files", DISK_FULL)
        for member in inside:
            item = self._sort(member)
            if item["kind"] != "bad":
                name = PurePosixPath(member.name).name
                item |= {"id": self.uploads.add(name, io.BytesIO(member.read())).id, "name": name}
            items.append(item)
        self.uploads.erase(upload_id)
        return items

    def _sort(self, source: Source) -> Json:
        try:
            return _item(source, kind_of(source, self.limits))
        except Unreadable as error:
            self.uploads.erase(source.key)
            return _item(source, "bad", error=f"{source.name} {error}")

    def thumbnail(self, key: str, options: Json) -> Json:
        spec, source = DeckSpec.model_validate(options), self._picture(key)
        wishes = wishes_for(spec, spec.pictures.get("this", PictureOptions()))
        try:
            picture = read_for_screen(source, wishes, None, self.limits)
        except Unreadable as error:
            raise InputError.about("files", f"{source.name} {error}") from None
        return {
            "svg": face_svg(picture.face),
            "treatment": picture.treatment,
            "crop": picture.crop.model_dump(),
            "is_word": picture.face.em > 0,
        }

    def whole(self, key: str) -> str:
        """The picture before any treatment, for the crop editor: a JPEG with no metadata."""
        pixels = whole_picture(self._picture(key).read(), _EDITOR_PX, self.limits)
        return base64.b64encode(as_jpeg(shrunk(on_white(pixels), _EDITOR_PX)).data).decode()

    def word_list(self, upload_id: str, options: Json, pictures: list[str]) -> Json:
        spec = DeckSpec.model_validate(options)
        source = self._source(upload_id) if upload_id else None
        name = source.name if source else PASTED
        try:
            table = read_table(source.read() if source else spec.words or "", self.limits)
            found = read_word_list(table, spec.columns, spec.header, self.limits, pictures)
        except AmbiguousColumns as error:
            question = f"{name} has several columns. Which should go on the cards?"
            return {"how": question, "columns": list(map(asdict, error.columns))}
        except (TableError, Unreadable) as error:
            raise InputError.about("words", f"{name} {error}") from None
        entries = [entry.faces for entry in found.entries]
        return asdict(found) | {"how": f"{name} {found.how}", "entries": entries}

    def check(self, upload_id: str = "", text: str = "") -> Json:
        source = self._source(upload_id) if upload_id else None
        data = source.read(self.limits.max_list_bytes + 1) if source else text
        audit = check(data, source.name if source else PASTED, self.limits)
        parts = "names", "labels", "cards", "missing", "plane"
        return {"report": audit.to_json()} | {part: getattr(audit, part) for part in parts}

    def preview(self, options: Json, uploads: list[str]) -> Json:
        sources = [self._source(upload_id) for upload_id in uploads]
        opened: Reopened = reopen(
            DeckSpec.model_validate(options), sources, self.limits, _open_saved
        )
        answer: Json = {}
        if (sources or opened.spec.has_words) and not opened.spec.card_list:
            answer["tray"] = preview.tray(opened, self.limits, read_for_screen)
        try:
            return answer | preview.two_cards(opened, self.limits, read_for_screen)
        except InputError as error:
            return answer | {"errors": list(map(asdict, error.problems))}


def _item(source: Source, kind: str, **more: object) -> Json:
    return {"id": source.key, "name": source.name, "kind": kind, **more}


def _answer(inspections: Inspections, name: str, arguments: Json) -> Json:
    try:
        return {"result": getattr(inspections, name)(**arguments)}
    except InputError as error:
        return {"problems": list(map(astuple, error.problems))}
    except Unreadable as error:
        return {"problems": [("files", f"The file {error}")]}
    except Exception as error:
        if is_disk_full(error):
            return {"problems": [("files", DISK_FULL)]}
        if is_out_of_memory(error):
            return {"problems": [("files", "This needs too much memory. Try a smaller file.")]}
        logging.getLogger("onematch").exception("%s crashed", name)
        return {"problems": [("files", "This could not be read. Try another file.")]}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C ends the parent, and that ends this.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # What a library prints must not be taken for an answer.
    os.nice(2)
    settings = Settings.model_validate_json(sys.stdin.readline())
    inspections = Inspections(settings)
    cap_memory(settings.preview_megabytes)
    print("ready", file=answers, flush=True)
    for line in sys.stdin:
        print(json.dumps(_answer(inspections, *json.loads(line))), file=answers, flush=True)


if __name__ == "__main__":
    main()
