"""The table of what each ink does, and a deck's faces as they print in one."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from generator.art.face import Face, Raster, Vector
from generator.art.inks import recolour
from generator.art.inks.face_pixels import FacePixels, is_photo
from generator.art.inks.line_art import LINE_COLOUR, hatching, hollow_word, line_art
from generator.art.inks.recolour import with_keyline
from generator.art.look_alikes import Likeness, likeness, look_alikes
from generator.art.masks import widened
from generator.art.raster import Pixels
from generator.basics.colours import BLACK, WHITE, contrast, grey_of, readable_on
from generator.basics.frozen import frozen
from generator.options.print_options import Ink

Art = Vector | Raster

_RADIUS_PX, _THUMBNAIL_PX = 200, 56
_LOGO_STRENGTH = 0.75  # A paler one would vanish.
_BLACK_SHOWS = 3.5  # the contrast with the card at which black lines need no help

# None stands for the face itself, which as a value would keep its own entry alive.
_made: WeakKeyDictionary[Face, dict[tuple["InkStyle", bool, str], Face | None]] = (
    WeakKeyDictionary()
)


def _unchanged(face: Face) -> Art:
    return face.art


def _toned(tone: recolour.Tone) -> Callable[[Face], Art]:
    return lambda face: recolour.toned(face.art, tone)


def _paler(face: Face) -> Art:
    return recolour.toned(face.art, recolour.halved if face.is_plate else recolour.lighter)


def _hatched_grey(face: Face) -> Art:
    """A bold pattern, on a grey that is light enough to show it."""
    picture = FacePixels.of(face, _RADIUS_PX)
    art = recolour.toned(
        face.art, lambda rgb: recolour.lighter(recolour.lighter(recolour.grey(rgb)))
    )
    return picture.painted(art, widened(hatching(picture), 2), BLACK)


def _lines(face: Face) -> Art:
    if face.is_plate:  # What is thin and dark there may be the ground between two letters.
        return line_art(FacePixels.of(face, 2 * _RADIUS_PX), has_strokes=False, pen=0.5)
    return line_art(FacePixels.of(face, _RADIUS_PX))


def _hatched_lines(face: Face) -> Art:
    picture = FacePixels.of(face, _RADIUS_PX)
    return picture.painted(_lines(face), hatching(picture), LINE_COLOUR)


def _black_text(face: Face) -> Art:
    """Solid black prints sharper than any grey."""
    assert isinstance(face.art, Vector)
    return recolour.recoloured(face.art, lambda _: BLACK)


def _hollow_text(face: Face) -> Art:
    assert isinstance(face.art, Vector)
    if face.is_word:
        return hollow_word(face.art, face.em * face.art.width / face.box.width)
    return line_art(FacePixels.of(face, _RADIUS_PX), has_strokes=False)


@frozen(eq=False)
class InkStyle:
    """What an ink does. The defaults change nothing."""

    # What becomes of each kind of face.
    photo: Callable[[Face], Art] = _unchanged
    drawing: Callable[[Face], Art] = _unchanged
    hatched_drawing: Callable[[Face], Art] = _unchanged  # one that only its colours told apart
    text: Callable[[Face], Art] = _unchanged

    card_colour: Callable[[str], str] = lambda asked: asked
    is_colourless: bool = False  # Whole PDFs are then written in plain greys.
    is_line_art: bool = False  # Patterns are outlined too, and rims are thin.
    fills_backs: bool = True  # and the box. Otherwise their pattern stands on bare paper.
    back_picture_strength: float = 1
    title_colours: tuple[str, str] | None = None  # of its rim and its text, in place of the back's

    @property
    def keeps_artwork(self) -> bool:
        return self.photo is self.drawing is self.text is _unchanged


# The verifier has its own word on each ink, in verify/expected.py.
INK_STYLES: dict[Ink, InkStyle] = {
    "color": InkStyle(),
    "saver": InkStyle(
        photo=_toned(recolour.lighter),
        drawing=_paler,
        card_colour=lambda _: WHITE,
        fills_backs=False,
        back_picture_strength=0.5,
    ),
    "gray": InkStyle(
        photo=_toned(recolour.grey),
        drawing=_toned(recolour.grey),
        hatched_drawing=_hatched_grey,
        text=_black_text,
        card_colour=grey_of,
        is_colourless=True,
        fills_backs=False,
        back_picture_strength=0.7,
        title_colours=("#505050", BLACK),
    ),
    "outline": InkStyle(
        photo=_toned(recolour.pale_grey),
        drawing=_lines,
        hatched_drawing=_hatched_lines,
        text=_hollow_text,
        card_colour=lambda _: WHITE,
        is_colourless=True,
        is_line_art=True,
        fills_backs=False,
        back_picture_strength=0.22,
        title_colours=("#707070", "#707070"),
    ),
}


@frozen
class Inking:
    """An ink, applied to one deck."""

    ink: InkStyle = INK_STYLES["color"]
    hatched: frozenset[Face] = frozenset()  # those that only their colours told apart

    @classmethod
    def of(cls, ink: InkStyle, faces: Iterable[Face]) -> "Inking":
        if not ink.is_colourless:
            return cls(ink)
        # The word under a picture tells it apart.
        drawn = [f for f in dict.fromkeys(faces) if not (f.em or f.parts or is_photo(f))]
        twins = look_alikes([_shape_alone(face) for face in drawn])
        return cls(ink, frozenset(drawn[index] for pair in twins for index in pair))

    def printed(self, face: Face, ground: str = WHITE) -> Face:
        """The face as it prints on this colour: the very same one where nothing changes."""
        if self.ink.keeps_artwork and ground == WHITE:
            return face
        made, key = _made.setdefault(face, {}), (self.ink, face in self.hatched, ground)
        if key not in made and face.parts:
            made[key] = self._joined(face, ground)
        elif key not in made:
            start = face if ground == WHITE else self.printed(face)
            art = self._inked(face) if ground == WHITE else _shown_on(ground, start)
            new = start if art is start.art else replace(face, art=art)
            made[key] = None if new is face else new
        return made[key] or face

    def back_picture(self, picture: Raster, is_logo: bool) -> Raster:
        """It covers a whole back, and so would take most of the toner."""
        if self.ink.back_picture_strength == 1 and not self.ink.is_colourless:
            return picture
        return recolour.toned_picture(picture, partial(self._on_the_back, is_logo=is_logo))

    def logo_ground(self, colour: str) -> str:
        """Just as it prints within the logo's own picture."""
        return recolour.toned_colour(partial(self._on_the_back, is_logo=True), colour)

    def _on_the_back(self, rgb: Pixels, is_logo: bool) -> Pixels:
        kept = max(self.ink.back_picture_strength, _LOGO_STRENGTH * is_logo)
        return np.asarray(1 - kept * (1 - (recolour.grey(rgb) if self.ink.is_colourless else rgb)))

    def _joined(self, face: Face, ground: str) -> Face | None:
        """The words under a picture are too small to be hollow."""
        of_words = Inking(INK_STYLES["gray"]) if self.ink.is_line_art else self
        top, *words = parts = [part.face for part in face.parts]
        printed = [self.printed(top, ground), *(of_words.printed(word, ground) for word in words)]
        return None if printed == parts else face.with_parts(printed)

    def _inked(self, face: Face) -> Art:
        if face.em and isinstance(face.art, Vector):
            return self.ink.text(face)
        if is_photo(face):
            return self.ink.photo(face)
        return (self.ink.hatched_drawing if face in self.hatched else self.ink.drawing)(face)


def _shown_on(ground: str, face: Face) -> Art:
    if face.em and isinstance(face.art, Vector):
        return recolour.recoloured(face.art, partial(readable_on, ground))
    if is_photo(face) or face.is_plate or contrast(BLACK, ground) >= _BLACK_SHOWS:
        return face.art
    return with_keyline(FacePixels.of(face, _RADIUS_PX), ground)


def _shape_alone(face: Face) -> Likeness:
    """Its edges, whatever the colours between them."""
    picture = FacePixels.of(face, _THUMBNAIL_PX)
    edges = widened(cv2.Canny(picture.rgb, 100, 200), 2)
    return likeness(cv2.cvtColor(~edges, cv2.COLOR_GRAY2RGBA), is_photo=False)
