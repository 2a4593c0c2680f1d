"""What is wanted of one picture."""

from generator.basics.frozen import frozen
from generator.options.symbol_options import Crop, Select


@frozen
class Resolution:
    """The pixels that print needs across a symbol at its largest, and so what a PDF embeds.

    `resolution` in layout/lay_out.py works them out.
    """

    longest: int
    disc: int


@frozen
class PictureRequest:
    treatment: str = "auto"
    photo_shape: str | None = None  # None lets a photo's subject be cut out
    crop: Crop | None = None
    select: Select | None = None
    close_up: bool | None = None
    split: bool = False  # Its parts must be counted, whatever that costs.
    part: int | None = None  # only this person or drawing, from 1
    of_part: bool = False  # The crop and the taps are of that part, and not of the whole picture.

    @property
    def is_default(self) -> bool:
        return self.treatment == "auto" and not (self.crop or self.select)
