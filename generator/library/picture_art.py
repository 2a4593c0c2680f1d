"""Draw any picture of the library, by its code: an emoji, a school picture or a person's own.

A person's own is a file like any upload, so a service draws it only in its sandbox or a worker.
"""

import pickle
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path

from generator.art.face import Face, Vector, bundled_face
from generator.art.look_alikes import Likeness
from generator.basics.storage import cache_file, write_atomically
from generator.i18n import tr
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.picture import Picture
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.library import emoji_art
from generator.library.own_libraries import Library, OwnPicture, is_own, own_picture
from generator.library.picture_names import SCHOOL, is_emoji, school_pictures
from generator.options.deal_options import ArtStyle
from generator.options.errors import InputError, Unreadable
from generator.options.limits import Limits

_SCHOOL_SIDE = 72
_READINGS_KEPT = 2000
_OWN_PX = Resolution(longest=900, disc=750)  # One reading serves cards of any size.


def picture_svg(code: str, style: ArtStyle = "openmoji") -> str:
    """For a bundled picture."""
    return (emoji_art.drawing(code, style) if is_emoji(code) else _school_drawing(code)).document


def picture_face(code: str, name: str, style: ArtStyle = "openmoji") -> Face:
    if is_emoji(code):
        return emoji_art.emoji_face(code, name, style)
    face = _own(code).face if is_own(code) else _school_face(code)
    return replace(face, name=name, art_id=code)


def picture_likeness(code: str) -> Likeness | None:
    return _own(code).likeness if is_own(code) else _bundled_likeness(code)


def can_be_drawn(code: str) -> bool:
    try:
        return not is_own(code) or bool(_own(code))
    except InputError:
        return False


def _own(code: str) -> Picture:
    if not (found := own_picture(code)):
        raise _missing(code)
    library, picture = found
    read = _read(library, picture, library.stamp_of(picture))
    if isinstance(read, Unreadable):
        raise InputError.about("symbols", read.about(f"{library.path.name}/{picture.file}"))
    return read


@lru_cache(maxsize=600)
def _read(library: Library, picture: OwnPicture, _stamp: object) -> Picture | Unreadable:
    try:
        read = _read_once(library.read(picture, Limits().max_file_bytes))
    except Unreadable as error:
        return error.with_traceback(None)
    return replace(read, face=replace(read.face, credit=library.credit))


def _read_once(data: bytes) -> Picture:
    """Reading takes twenty times as long as drawing an emoji, so all processes share the result."""
    key = f"{version('onematch')} {Path(__file__).stat().st_mtime_ns}".encode() + data
    with suppress(Exception):  # Whatever is wrong with it, the picture can be read again.
        kept: Picture = pickle.loads(cache_file(key, ".picture").read_bytes())
        return kept
    from generator.inputs.pictures.read_picture import read_picture

    # No model runs, so that a preview is quick and shows what will print.
    read = read_picture("", data, PictureRequest(), _OWN_PX, Limits(), ModelCache("recall"))
    with suppress(OSError, RuntimeError):
        write_atomically(path := cache_file(key, ".picture"), pickle.dumps(read))
        by_age = sorted(path.parent.glob("*.picture"), key=lambda each: each.stat().st_mtime)
        for old in by_age[:-_READINGS_KEPT]:
            old.unlink()
    return read


def _missing(code: str) -> InputError:
    message = tr("The library has no picture “{given}”. Search it for an art id.", given=code)
    return InputError.about("symbols", message)


@lru_cache(maxsize=600)
def _bundled_likeness(code: str) -> Likeness:
    if is_emoji(code):
        return emoji_art.emoji_likeness(code)
    return emoji_art.vector_likeness(_school_drawing(code))


def _school_document(code: str) -> str:
    return (SCHOOL / f"{code.partition('/')[2]}.svg").read_text("utf-8")


@lru_cache(maxsize=600)  # Its face and its likeness share one conversion to PDF.
def _school_drawing(code: str) -> Vector:
    if code not in school_pictures():  # A person's own pack may name any.
        raise _missing(code)
    document = _school_document(code)
    markup = document[document.index(">") + 1 : document.rindex("<")]
    return Vector(markup, _SCHOOL_SIDE, _SCHOOL_SIDE)


@lru_cache(maxsize=600)
def _school_face(code: str) -> Face:
    svg_tag = _school_document(code).partition(">")[0]
    face = bundled_face(code, _school_drawing(code))
    return replace(face, is_upright='data-upright="true"' in svg_tag)
