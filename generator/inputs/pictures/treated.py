"""A picture after its treatment."""

from dataclasses import dataclass, field
from math import ceil

import numpy as np

from generator.art.raster import Pixels
from generator.inputs.photos.heads import Head
from generator.inputs.photos.move_together import moved_together
from generator.inputs.pictures.crop import PictureView, cut_window
from generator.inputs.pictures.picture_request import Resolution
from generator.options.symbol_options import Crop

STICKERS = "round", "rectangle"


@dataclass(frozen=True)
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


@dataclass(frozen=True, eq=False)
class Treated:
    pixels: Pixels  # RGBA of all of `view`, at any size
    view: PictureView
    treatment: str
    facts: PictureFacts = PictureFacts()
    crop: Crop = field(default_factory=Crop)
    quarter_turns: int = 0  # that stand it upright
    heads: tuple[Head, ...] = ()  # of a photo's cut-out

    def seen_in(self, view: PictureView) -> Pixels:
        """RGBA in the frame of another view of the same picture."""
        whole = self.view.put_back(self.pixels)
        return cut_window(whole, view.window.scaled(whole.shape[1] / view.original.size[0]))

    def arranged(self) -> Pixels:
        """As it stands on a card: upright, and with a photo's people moved together."""
        if self.facts.kind == "photo":
            return moved_together(self.pixels, self.heads)
        return np.ascontiguousarray(np.rot90(self.pixels, self.quarter_turns))


def sticker_px(resolution: Resolution, shape: str) -> int:
    return resolution.disc if shape == "round" else ceil(0.9 * resolution.longest)
