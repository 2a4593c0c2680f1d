"""A symbol and its faces. A face is a name, artwork, and the room that the artwork claims."""

from collections.abc import Iterable, Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Literal

from generator.art.silhouette import Box, Mask, Silhouette, trace
from generator.art.svg_to_pdf import lettering_to_pdf, svg_to_pdf
from generator.basics.frozen import frozen
from generator.basics.geometry import Points
from generator.basics.pdfium import draw_pages
from generator.basics.prepared import prepared
from generator.text.file_names import name_from_file, with_capitals

BORDER_COLOUR = "#2b2b2b"
_UPRIGHT_TURN_DEG = 15


@frozen
class Vector:
    """SVG elements that draw within (0, 0) to (width, height)."""

    markup: str
    width: float
    height: float
    # It is nobody's own, so what follows from it may be `prepared`. A changed copy is not bundled.
    is_bundled: bool = field(default=False, init=False, compare=False, repr=False)

    @property
    def document(self) -> str:
        size = f"{self.width:g} {self.height:g}"
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}">{self.markup}</svg>'

    @cached_property
    def pdf(self) -> bytes:
        size = self.width, self.height
        return lettering_to_pdf(self.markup, *size) or svg_to_pdf(self.document, *size)


@frozen(eq=False)
class Raster:
    """A PNG with its own transparency, or a JPEG shown only inside `clip`.

    `clip` is polygons in pixels, filled by the even-odd rule. `border` is the width in pixels of
    a line drawn just inside it.
    """

    data: bytes
    kind: Literal["png", "jpeg"]
    width: int
    height: int
    clip: tuple[Points, ...] = ()
    border: float = 0
    planes: tuple[bytes, bytes] | None = None  # a PNG's pixels as PDF takes them, if at hand
    may_hide: bool = False  # It was saved by a release that kept pixels which do not show.


@frozen(eq=False)
class Face:
    """One way of showing a symbol."""

    name: str
    art: Vector | Raster
    box: Box
    silhouette: Silhouette
    # Its radius when it looks as large as a disc of radius 1.
    natural_radius: float
    credit: str = ""
    em: float = 0  # for text, the font size in the silhouette's units
    art_id: str = ""  # for a picture from the library, such as "openmoji/1F415"
    library_name: str = ""  # in English, if `name` is the library's and so follows the language
    is_upright: bool = False  # Its meaning depends on which way is up, as "on" and "under" do.
    is_plate: bool = False  # A sticker of art on its ground, which is no photo.
    # Of a joined face: its picture, and then the words under it. `art` and `box` are the picture's.
    parts: tuple["Part", ...] = ()

    @property
    def alone(self) -> "Face":
        """Without the words under it."""
        return self.parts[0].face if self.parts else self

    @property
    def is_bundled(self) -> bool:
        return isinstance(self.art, Vector) and self.art.is_bundled and not self.parts

    @property
    def word_em(self) -> float:
        """The size of its smallest letters, or 0 if it has none."""
        if not self.parts:
            return self.em
        return min(filter(None, (p.face.em * p.radius for p in self.parts)), default=self.em)

    def with_parts(self, faces: Sequence["Face"]) -> "Face":
        """A joined face whose parts keep their outlines, but have other artwork."""
        parts = (replace(part, face=face) for part, face in zip(self.parts, faces, strict=True))
        return replace(self, art=faces[0].art, parts=tuple(parts))

    @property
    def most_turn_deg(self) -> int:
        """Either way from upright. The deck's `rotation` may allow less."""
        return _UPRIGHT_TURN_DEG if self.is_upright else 180

    @property
    def is_word(self) -> bool:
        """Text to be read, and not a letter or number as large as a picture."""
        return 0 < self.em * self.natural_radius <= 1


@frozen
class Part:
    """Where a face's enclosing circle lies within a joined face."""

    face: Face
    center: complex
    radius: float

    @property
    def outline(self) -> Points:
        return self.center + self.radius * self.face.silhouette.outline


@frozen
class Symbol:
    name: str
    faces: Sequence[Face]
    firsts: int = 1  # So many of them are first faces, such as sums; the rest are second faces.
    illustrated: bool = False  # Its last face is a picture that was found for its words.
    joined: tuple[int, ...] = ()  # The faces with words under them. If any, cards show only these.

    @property
    def apart(self) -> "Symbol":
        """With no face joined to another."""
        return replace(self, faces=tuple(face.alone for face in self.faces), joined=())

    @property
    def words_under(self) -> list[str]:
        parts = self.faces[self.joined[0]].parts if self.joined else ()
        return [part.face.name for part in parts[1:]]

    @property
    def library_name(self) -> str:
        """As in `Face`."""
        return self.faces[0].library_name if self.name == self.faces[0].name else ""

    @property
    def known_as(self) -> str:
        """The same in every language."""
        return self.library_name or self.name

    @property
    def key_face(self) -> int:
        """The face that stands for it in a key: its words' picture, or else its first."""
        pictures = (index for index, face in enumerate(self.faces) if face.art_id)
        return next(pictures, 0) if self.faces[0].em else 0

    @property
    def named_faces(self) -> list[Face]:
        """All but a picture that was found for its words, which has no name of its own."""
        return list(self.faces)[: len(self.faces) - self.illustrated]

    @property
    def _naming_faces(self) -> list[Face]:
        """The words under a picture are its name, whatever its file was called."""
        return [face for face in self.named_faces if face.em or not self.joined]

    @property
    def label(self) -> str:
        """Its faces' names, each once."""
        return _joined(face.name for face in self._naming_faces)

    @property
    def is_named_by_its_file(self) -> bool:
        """It is a picture that somebody brought, with no caption but its own name."""
        first, *others = self._naming_faces or self.faces
        is_brought = not (first.em or first.art_id or first.library_name)
        return is_brought and all(face.name == first.name.replace("_", " ") for face in others)

    @property
    def names(self) -> list[str]:
        """Its words, each once, or else its picture's name as a person would write it.

        There is none if only a camera has named it.
        """
        faces = self._naming_faces
        if self.is_named_by_its_file and not all(face.name.isalpha() for face in faces[1:]):
            name = name_from_file(faces[0].name)  # A caption keeps the case that it has on cards.
        elif self.is_named_by_its_file and len(faces) == 1:
            name = with_capitals(name_from_file(faces[0].name))
        else:
            return list(dict.fromkeys(face.name for face in [f for f in faces if f.em] or faces))
        return [name] if name else []

    @property
    def called(self) -> str:
        """What players call it, on one line. A file's name is left out beside a caption."""
        is_from_the_library = any(face.art_id for face in self.named_faces)
        return self.label if is_from_the_library else _joined(self.names)


def _joined(names: Iterable[str]) -> str:
    """A slash within a name, as in "El suéter / El jersey", must not look like one between two."""
    distinct = list(dict.fromkeys(names))
    return (" = " if any(" / " in name for name in distinct) else " / ").join(distinct)


def picture_radius(silhouette: Silhouette) -> float:
    """Between equal width and equal area: a pencil is longer than an apple, but not as heavy."""
    return float((3.1416 / max(silhouette.area, 0.8)) ** 0.3)


def opacity(art: Vector) -> Mask:
    [pixels] = draw_pages(art.pdf, scale=1.75)
    return pixels[..., 3].copy()


def vector_face(name: str, art: Vector) -> Face:
    """Its outline is traced from the converted PDF, which is what will print."""
    silhouette, box = trace(opacity(art))
    return Face(name, art, box, silhouette, picture_radius(silhouette))


def bundled_face(name: str, art: Vector) -> Face:
    """What `vector_face` gives, for art that comes with Onematch."""
    face = prepared("drawing", art.document.encode(), lambda: vector_face(name, art))
    assert isinstance(face.art, Vector)
    object.__setattr__(art, "pdf", face.art.pdf)  # a cached property
    for each in art, face.silhouette:
        object.__setattr__(each, "is_bundled", True)
    return replace(face, name=name, art=art)
