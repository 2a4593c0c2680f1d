"""A symbol from a saved deck, as one of the sources of a new one."""

from dataclasses import field

from generator.art.face import Face, Raster, Symbol
from generator.art.inks.face_pixels import decoded
from generator.art.raster import as_png
from generator.basics.frozen import frozen
from generator.inputs.pictures.picture import Picture
from generator.inputs.pictures.sticker import is_sticker
from generator.inputs.sources import Source
from generator.options.symbol_options import Crop


@frozen
class SavedSymbol(Source):
    """A symbol from a saved deck, which stands among the pictures but needs no reading."""

    symbol: Symbol = field(kw_only=True)
    # Its deck had names under the pictures already, so if it has none, it is to have none.
    keeps_faces: bool = field(default=False, kw_only=True)

    @property
    def stem(self) -> str:
        return self.name

    @property
    def size(self) -> int:
        return 0

    def read(self, most: int = -1) -> bytes:
        """Its first face as a picture file, for cropping it afresh."""
        art = self.symbol.faces[0].art
        if not isinstance(art, Raster):
            return art.document.encode()
        # Around a cut-out lies only a blur of its own colours.
        return as_png(decoded(art)) if art.clip and not is_sticker(art) else art.data


def as_picture(face: Face) -> Picture:
    """It has no likeness: look-alikes were reported when the deck was first made."""
    return Picture(face, None, "auto", Crop())
