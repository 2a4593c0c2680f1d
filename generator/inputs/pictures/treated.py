"""A picture after its treatment."""

from dataclasses import field
from math import ceil

import numpy as np

from generator.art.raster import Pixels
from generator.basics.frozen import frozen
from generator.inputs.photos.heads import Head
from generator.inputs.photos.move_together import moved_together
from generator.inputs.pictures.crop import PictureView, cut_window
from generator.inputs.pictures.picture import PictureFacts
from generator.inputs.pictures.picture_request import Resolution
from generator.options.symbol_options import Crop

STICKERS = "round", "rectangle"


@frozen(eq=False)
class Treated:
    pixels: Pixels  # RGBA of all of `view`, at any size
    view: PictureView
    treatment: str
    facts: PictureFacts = field(default_factory=PictureFacts)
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
