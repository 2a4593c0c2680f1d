"""Pictures that the deck has no room for get only a glimpse, which spares their cutting out."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import cache

import numpy as np

from generator.art.face import Face, Raster
from generator.art.silhouette import trace
from generator.inputs.glimpse import as_glimpsed, glimpse
from generator.inputs.pictures.picture import Picture, Reader
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.sources import Source
from generator.options.errors import Unreadable
from generator.options.limits import Limits
from generator.options.symbol_options import Crop
from generator.symbols.candidates import Candidate
from generator.symbols.pictures import Part


class SparingReader:
    """A `Reader` that gives stand-ins for the `spare`. Ask again for as long as `learns` is true.

    Sources are told apart by identity, since two files in a ZIP may have one name.
    """

    def __init__(self, read: Reader, spare: Iterable[Source]) -> None:
        self._read, self._spare = read, set(map(id, spare))
        self._results: dict[Hashable, Picture | Unreadable] = {}
        self._digests: dict[int, str] = {}

    def __call__(
        self, source: Source, request: PictureRequest, resolution: Resolution, limits: Limits
    ) -> Picture:
        whole = id(source.document if isinstance(source, Part) else source)
        key = whole, request, resolution
        is_spare = whole in self._spare and not (request.part or request.split)
        if is_spare and request.is_default and whole not in self._digests:
            try:
                self._digests[whole] = glimpse(source, limits)
            except Unreadable as error:
                self._digests[whole], self._results[key] = "", error
        if is_spare and self._digests.get(whole):
            return _stand_in(whole)
        self._spare.discard(whole)
        if key not in self._results:
            try:
                self._results[key] = self._read(source, request, resolution, limits)
            except Unreadable as error:
                self._results[key] = error
        if isinstance(result := self._results[key], Unreadable):
            raise result
        if not request.part:
            self._digests[whole] = as_glimpsed(source, result)
        return result

    def learns(self, in_deck: Iterable[Candidate]) -> bool:
        """Whether any must be read after all: the deck has room for it, or it may be a copy."""
        faces = (face for each in in_deck for face in each.faces if isinstance(face, Picture))
        chosen, times = {each.digest for each in faces}, Counter(self._digests.values())
        needed = {n for n in self._spare if str(n) in chosen or times[self._digests[n]] > 1}
        self._spare -= needed
        return bool(needed)


def _stand_in(number: int) -> Picture:
    """It is like no other picture."""
    face = replace(_square(), art=Raster(str(number).encode(), "png", 8, 8))
    return Picture(face, None, "auto", Crop(), digest=str(number))


@cache
def _square() -> Face:
    silhouette, box = trace(np.full((8, 8), 255, np.uint8))
    return Face("", Raster(b"", "png", 8, 8), box, silhouette, 1)
