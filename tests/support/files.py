"""Files as people bring them, and the symbols that they give. No deck is laid out."""

import io
import zipfile
from functools import partial

from generator import DeckSpec
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.picture_request import Resolution
from generator.inputs.sources import as_files
from generator.options import Limits
from generator.symbols.pictures import read_source
from generator.symbols.selection import select_symbols


def packed(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def selected(files, limits=None, reads_all=True, **options):
    """`files` gives each one's content by its name."""
    read = partial(read_source, model_cache=ModelCache())
    with as_files(list(files.items())) as sources:
        spec, size = DeckSpec(**options), Resolution(200, 160)
        return select_symbols(
            spec, sources, limits or Limits(), lambda _: size, read, reads_all=reads_all
        )


def origins(selection):
    return [each.origin for each in selection.own.candidates]


def said(selection):
    """The warnings about its files."""
    return [note.message for note in selection.notes_on_sources if note.status == "warn"]
