"""Read the user's picture for the backs, and cut it to the shape of the card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

import numpy as np

from generator.art.face import Raster
from generator.art.raster import Pixels, as_jpeg, from_jpeg, on_white, shrunk
from generator.basics.geometry import Points
from generator.i18n import sentences, tr
from generator.inputs.inventory import kind_of
from generator.inputs.pictures.read_picture import whole_picture
from generator.inputs.sources import Source
from generator.options.card_shape import CardShape
from generator.options.definition import mention
from generator.options.errors import InputError, Unreadable
from generator.options.limits import Limits
from generator.options.print_options import PRINT_DPI, PrintOptions


@dataclass(frozen=True)
class PictureFit:
    """How the back picture is shown. By default it fills the card, which has its shape."""

    is_whole: bool = False
    ground: str = ""  # what a logo lies on
    heads: tuple[tuple[float, float, float, float], ...] = ()  # boxes, in fractions of the picture

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "PictureFit":
        heads = tuple(map(tuple, saved.get("heads", ())))
        return cls(saved.get("is_whole") is True, saved.get("ground", ""), heads)


def set_aside_back(
    spec: PrintOptions, sources: Sequence[Source]
) -> tuple[Source | None, list[Source]]:
    """The file that `back_picture` names, and the others."""
    if not spec.back_picture:
        return None, list(sources)
    named = [s for s in sources if s.key == spec.back_picture]
    named = named or [s for s in sources if s.name == spec.back_picture]
    if len(named) != 1:
        fault = (
            tr("Several files are called “{file}”.", file=spec.back_picture)
            if named
            else tr("None of the files is called “{file}”.", file=spec.back_picture)
        )
        advice = tr("Bring the picture with the others, under a name of its own.")
        raise InputError.about("back_picture", sentences(fault, advice))
    return named[0], [source for source in sources if source is not named[0]]


def read_back(spec: PrintOptions, source: Source, limits: Limits) -> Raster:
    """The middle of the picture, in the shape of the card with its bleed."""
    card = _with_bleed(spec)
    longest = ceil(max(card.width, card.height) / 25.4 * PRINT_DPI)
    try:
        if kind_of(source, limits) != "picture":
            raise Unreadable(
                tr(
                    "{name} is not a picture. Choose one, or leave {back_picture} out.",
                    back_picture=mention("back_picture"),
                )
            )
        rgb = on_white(whole_picture(source.read(), longest, limits))
    except Unreadable as error:
        raise InputError.about("back_picture", error.about(source.name)) from None
    middle = _middle(rgb, card, _px_per_mm(card, *rgb.shape[1::-1]))
    return _in_shape(shrunk(middle, longest), card)


def refitted_back(picture: Raster, before: PrintOptions, spec: PrintOptions) -> Raster:
    """A saved back picture for these cards. Another shape is cut from within what was kept."""
    was, card = _with_bleed(before), _with_bleed(spec)
    scale = _px_per_mm(card, picture.width, picture.height)
    if not picture.may_hide:
        kept, wanted = was.outline * _px_per_mm(was, picture.width, picture.height), card.outline
        if np.abs(_reach(kept) - scale * _reach(wanted)).max() < 1:
            return picture  # Writing it again would cost quality.
        scale = min(scale, (_reach(kept) / _reach(wanted)).min())
    return _in_shape(_middle(from_jpeg(picture.data), card, scale), card)


def _with_bleed(spec: PrintOptions) -> CardShape:
    return CardShape.of(spec).grown(spec.back_bleed_mm)


def _px_per_mm(card: CardShape, width: int, height: int) -> float:
    """Of a picture of this size that just covers the card."""
    return min(width / card.width, height / card.height)


def _reach(outline: Points) -> Points:
    """How far it goes in each direction. A convex shape holds any that goes no further."""
    return np.asarray(np.outer(np.exp(1j * np.radians(np.arange(360))), outline).real.max(axis=1))


def _middle(rgb: Pixels, card: CardShape, px_per_mm: float) -> Pixels:
    height, width = rgb.shape[:2]
    left = int((width - card.width * px_per_mm) / 2)
    top = int((height - card.height * px_per_mm) / 2)
    return rgb[top : height - top, left : width - left]


def _in_shape(rgb: Pixels, card: CardShape) -> Raster:
    """It keeps no clip, because a print shop wants colour right into the corners of its page."""
    height, width = rgb.shape[:2]
    edge = card.outline * _px_per_mm(card, width, height) + complex(width, height) / 2
    return replace(as_jpeg(rgb, (edge,)), clip=())
