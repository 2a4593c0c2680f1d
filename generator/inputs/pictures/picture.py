"""A picture that has been read, and what it turned out to be."""

from collections.abc import Callable
from dataclasses import field

from generator.art.face import Face
from generator.art.look_alikes import Likeness
from generator.art.raster import Pixels
from generator.basics.frozen import frozen
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.sources import Source
from generator.options.limits import Limits
from generator.options.symbol_options import Crop


@frozen
class PictureFacts:
    """What a picture turned out to be."""

    kind: str = "clip art"  # or "drawing", or "photo"
    parts: int = 1  # the people or drawings that it can be split into
    is_sheet_of_frames: bool = False
    is_unsplit: bool = False  # It was to be split, but no parts were found.
    is_guess: bool = False  # With the models, it might have been found to be a photo.
    is_doubtful: bool = False  # Its subject could not be told for certain.
    without_models: str = ""  # a sentence that says why, if it would have needed them
    shows: str = ""  # such as "cat", if the models can tell
    embedding: Pixels | None = field(default=None, compare=False)  # for finding other shots of it


@frozen
class Picture:
    face: Face
    likeness: Likeness | None
    treatment: str  # the one that it got
    crop: Crop
    notes: tuple[tuple[str, str], ...] = ()  # a check's code, and a message with {name} open
    facts: PictureFacts = field(default_factory=PictureFacts)
    pixels_across: float = 0  # its enclosing circle, as it will print; 0 for vector art
    digest: str = ""  # of the whole picture, as `glimpse` gives it


Reader = Callable[[Source, PictureRequest, Resolution, Limits], Picture]
