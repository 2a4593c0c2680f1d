"""What a report needs to know of a picture that is left over, found without treating it."""

from generator.art.raster import digest_of
from generator.inputs.drawings.page_marks import has_frames
from generator.inputs.file_kinds import raster_format
from generator.inputs.pages import Page
from generator.inputs.pictures.clip_art import has_transparency
from generator.inputs.pictures.picture import Picture
from generator.inputs.pictures.read_picture import open_picture, refuse_blank_page
from generator.inputs.sources import Source
from generator.options.limits import Limits


def glimpse(source: Source, limits: Limits) -> str:
    """A digest of its pixels, if it is sure to make one symbol. Raises `Unreadable`.

    It is empty if only reading can tell, or if reading is as quick.
    """
    if isinstance(source, Page):
        rgb = source.drawn()
        return "" if rgb.shape[2] == 4 or has_frames(rgb) else source.digest[0]
    if not raster_format((data := source.read())[:256]):
        return ""
    original = open_picture(data, 0, limits).original
    if has_transparency(original.thumbnail):
        return ""
    refuse_blank_page(original)
    return "" if has_frames(original.content.thumbnail) else digest_of(original.thumbnail)


def as_glimpsed(source: Source, read: Picture) -> str:
    """The digest of a picture that has been read instead."""
    return source.digest[0] if isinstance(source, Page) and source.digest else read.digest
