"""A PDF under construction, drawn in millimetres from each page's top left corner."""

import io
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from typing import Any, Literal

import pikepdf
from isal import isal_zlib
from pikepdf import Dictionary, Name

import fonts
from fonts import Family
from generator.art.face import Face, Raster, Symbol
from generator.art.inks.styles import Inking
from generator.art.silhouette import Box
from generator.basics.colours import WHITE
from generator.basics.geometry import PT_PER_MM, Points
from generator.design import Placement, Shown
from generator.i18n import is_right_to_left, language
from generator.layout.hard_to_see import CAPITAL_EMS
from generator.library.emoji_art import PLACEHOLDER, emoji_face, set_aside_emoji
from generator.options.card_shape import Path
from generator.render.pdf import operators as ops
from generator.render.pdf.artwork import art_form, joined_form, new_form
from generator.render.pdf.convert import opaque, srgb_intent, use_only_black
from generator.render.pdf.text import UsedGlyphs, embed_font, font_key, show_text
from generator.render.pdf.typesetting import LINE_HEIGHT, lines_of, overhang_of, prepared
from generator.text.line_breaks import shorten
from generator.text.shaping import shape

NEAR_BLACK, GREY = "#1f2430", "#667085"
Align = Literal["left", "centre", "right", "start", "end"]  # the last two follow the language
_ALIGNMENT = {"left": 0.0, "centre": 0.5, "right": 1.0, "start": 0.0, "end": 1.0}


class Document:
    """Each face is embedded once: copied out of `artwork_from`, a deck's PDF, or else converted."""

    def __init__(
        self,
        title: str,
        symbols: Sequence[Symbol],
        artwork_from: bytes | None = None,
        inking: Inking | None = None,
    ) -> None:
        self.inking = inking or Inking()
        self.pdf = pikepdf.new()
        self.title = title
        self.symbols = symbols
        self.stretch = 1.0, 1.0  # the printer's, which the pages make up for
        self._is_opaque = False
        self.glyphs: UsedGlyphs = defaultdict(dict)
        self._fonts = self.pdf.make_indirect(Dictionary())
        self._preferences = Dictionary(PrintScaling=Name("/None"), DisplayDocTitle=True)
        self._pages: list[Canvas] = []
        self._forms: dict[str, pikepdf.Object] = {}
        self._borrowed_pdf = (
            pikepdf.open(io.BytesIO(artwork_from)) if artwork_from else pikepdf.new()
        )
        self._borrowed = {
            name[1:]: form
            for page in self._borrowed_pdf.pages
            for name, form in page.Resources.XObject.items()
        }
        for joined in [form for form in self._borrowed.values() if "/OnematchJoined" in form]:
            self._borrowed |= {name[1:]: part for name, part in joined.Resources.XObject.items()}

    def add_page(self, width: float, height: float) -> "Canvas":
        self._pages.append(Canvas(self, width, height))
        return self._pages[-1]

    def ask_for_duplex(self, flip: str) -> None:
        long = flip == "long_edge"
        self._preferences.Duplex = Name.DuplexFlipLongEdge if long else Name.DuplexFlipShortEdge

    @contextmanager
    def on_one_side(self) -> Iterator[None]:
        """In a document for duplex, a blank page lies behind each page that is added here."""
        first = len(self._pages)
        yield
        if "/Duplex" in self._preferences:
            for at in range(len(self._pages) - 1, first, -1):
                front = self._pages[at - 1]
                self._pages.insert(at, Canvas(self, front.width, front.height))

    def make_for_a_press(self, credit: str) -> None:
        """With no transparency, and its colours declared. Call it before drawing."""
        self._is_opaque = True
        self.pdf.docinfo.Subject = str(credit)
        self.pdf.Root.OutputIntents = [srgb_intent(self.pdf)]

    def symbol_form(
        self, symbol: int, face: int, ground: str, alone: bool = False
    ) -> tuple[str, pikepdf.Object]:
        """`alone` leaves out the words under it, and is in the units of `Face.alone`."""
        name, shown = f"S{symbol}f{face}", self.symbols[symbol].faces[face]
        if ground != WHITE and (
            self._is_opaque or self.inking.printed(shown, ground) is not self.inking.printed(shown)
        ):
            name += f"on{ground[1:]}"
        part = 0 if alone and shown.parts else None
        return self._face_form(name, Shown(symbol, face), ground, part)

    def _face_form(
        self, whole: str, which: Shown, ground: str, part: int | None = None
    ) -> tuple[str, pikepdf.Object]:
        name = whole if part is None else f"{whole}p{part}"
        if name in self._forms:
            return name, self._forms[name]

        def printed() -> Face:
            inked = self.inking.printed(self.symbols[which.symbol].faces[which.face], ground)
            return inked if part is None else inked.parts[part].face

        shown = self.symbols[which.symbol].faces[which.face]
        shown = shown if part is None else shown.parts[part].face
        if shown.parts:
            parts = (self._face_form(whole, which, ground, n) for n in range(len(shown.parts)))
            form = joined_form(self.pdf, shown, list(parts))
        # Sheets that an earlier release made hold the whole of a clipped picture.
        elif name in self._borrowed and not (isinstance(shown.art, Raster) and shown.art.clip):
            form = self.pdf.copy_foreign(self._borrowed[name])
        else:
            form = art_form(self.pdf, printed().art, shown.box)
        form.OnematchSymbol, form.OnematchFace = which
        if shown.word_em:
            form.OnematchCapitals = round(CAPITAL_EMS * shown.word_em, 5)
        if part:
            form.OnematchWord = pikepdf.String(shown.name.encode())
        if self._is_opaque and not shown.parts:
            form = opaque(self.pdf, form, printed(), ground)
        self._forms[name] = form
        return name, form

    def emoji_form(self, hexcode: str) -> tuple[str, pikepdf.Object]:
        name = f"E{hexcode}"
        if name not in self._forms:
            face = self.inking.printed(emoji_face(hexcode, ""))
            form = art_form(self.pdf, face.art, face.box)
            self._forms[name] = opaque(self.pdf, form, face, WHITE) if self._is_opaque else form
        return name, self._forms[name]

    def back_picture_form(self, picture: Raster, is_logo: bool) -> pikepdf.Object:
        """The back picture around the origin, 1 wide. It is embedded once."""
        if "BackPicture" not in self._forms:
            height = picture.height / picture.width
            printed = self.inking.back_picture(picture, is_logo)
            self._forms["BackPicture"] = art_form(
                self.pdf, printed, Box(-0.5, -height / 2, 1, height)
            )
        return self._forms["BackPicture"]

    def centred_form(self, canvas: "Canvas") -> pikepdf.Object:
        """What was drawn around the origin of a canvas that is no page, for placing many times."""
        x, y = canvas.width / 2, canvas.height / 2
        content = "\n".join(canvas.content).encode()
        return new_form(self.pdf, content, [-x, -y, x, y], self._resources(canvas))

    def shared_form(
        self, name: str, make: Callable[[], pikepdf.Object]
    ) -> tuple[str, pikepdf.Object]:
        """It is made only the first time that this name is asked for."""
        if name not in self._forms:
            self._forms[name] = make()
        return name, self._forms[name]

    def _resources(self, canvas: "Canvas") -> Dictionary:
        return Dictionary(Font=self._fonts, XObject=Dictionary(canvas.forms))

    def finish(self) -> bytes:
        for name, used in self.glyphs.items():
            self._fonts[f"/{font_key(name)}"] = embed_font(self.pdf, name, used)
        for canvas in self._pages:
            width, height = (round(side * PT_PER_MM, 4) for side in (canvas.width, canvas.height))
            start = f"q {PT_PER_MM:.7f} 0 0 {-PT_PER_MM:.7f} 0 {height} cm"
            if self.stretch != (1, 1):
                x, y = (1 / each for each in self.stretch[:: 1 if height > width else -1])
                middle = f"{canvas.width / 2 * (1 - x):.5f} {canvas.height / 2 * (1 - y):.5f}"
                start += f" {x:.7f} 0 0 {y:.7f} {middle} cm"
            content = isal_zlib.compress("\n".join([start, *canvas.content, "Q"]).encode())
            page = Dictionary(
                Type=Name.Page,
                MediaBox=[0, 0, width, height],
                Contents=self.pdf.make_stream(content, Filter=Name.FlateDecode),
                Resources=self._resources(canvas),
                **canvas.entries,
            )
            self.pdf.pages.append(pikepdf.Page(self.pdf.make_indirect(page)))
        if self.inking.ink.is_colourless:
            use_only_black(self.pdf)
        self.pdf.docinfo.Title = str(self.title)  # pikepdf takes a Message for a list
        self.pdf.Root.Lang = language()
        self.pdf.docinfo.Creator = "Onematch"
        self.pdf.Root.ViewerPreferences = self._preferences
        out = io.BytesIO()
        self.pdf.save(
            out,
            deterministic_id=True,
            min_version="1.7",
            object_stream_mode=pikepdf.ObjectStreamMode.generate,
        )
        return out.getvalue()


class Canvas:
    def __init__(self, document: Document, width: float, height: float) -> None:
        self.document = document
        self.width, self.height = width, height
        self.content: list[str] = []
        self.forms: dict[str, pikepdf.Object] = {}
        self.entries: dict[str, Any] = {}  # more of the page's dictionary

    @contextmanager
    def moved(self, origin: complex, transform: complex = 1) -> Iterator[None]:
        self.content.append(f"q {ops.matrix(origin, transform)}")
        yield
        self.content.append("Q")

    @contextmanager
    def clipped(self, path: Path, at: complex = 0) -> Iterator[None]:
        self.content.append(f"q {ops.path(path, at)} W n")
        yield
        self.content.append("Q")

    @contextmanager
    def grouped(self) -> Iterator[None]:
        """What is drawn around the origin goes into a form, which the verifier need not read."""
        content, forms = self.content, self.forms
        self.content, self.forms = [], {}
        yield
        form = self.document.centred_form(self)
        self.content, self.forms = content, forms
        self.form(f"Group{len(forms)}", form, 0)

    @contextmanager
    def tagged(self, tag: str, **properties: int) -> Iterator[None]:
        """Say what a drawing is, for the verifier."""
        entries = " ".join(f"/{name} {value}" for name, value in properties.items())
        self.content.append(f"/{tag} <<{entries}>> BDC")
        yield
        self.content.append("EMC")

    def shape(
        self,
        path: Path,
        at: complex = 0,
        *,
        fill: str = "",
        stroke: str = "",
        width: float = 0.2,
        dash: Sequence[float] = (),
        closed: bool = True,
    ) -> None:
        style = [f"{ops.colour(fill)} rg"] if fill else []
        if stroke:
            style.append(f"{ops.colour(stroke)} RG {ops.number(width)} w 1 j")
        if dash:
            style.append(f"[{ops.numbers(*dash)}] 0 d")
        paint = ("B" if stroke else "f") if fill else ("S" if stroke else "n")
        self.content.append(" ".join(["q", *style, ops.path(path, at, closed), paint, "Q"]))

    def line(
        self, points: Iterable[complex], stroke: str, width: float = 0.2, dash: Sequence[float] = ()
    ) -> None:
        self.shape([(p,) for p in points], stroke=stroke, width=width, dash=dash, closed=False)

    def polygons(self, shapes: Sequence[Points], colour: str, line: float = 0) -> None:
        """Filled, or with `line` outlined at that width."""
        if shapes:
            paths = " ".join(map(ops.polygon, shapes))
            paint = f"RG {ops.number(line)} w 1 j {paths} S" if line else f"rg {paths} f"
            self.content.append(f"q {ops.colour(colour)} {paint} Q")

    def boxes(self, corners: Iterable[complex], width: float, height: float, fill: str) -> None:
        size = ops.numbers(width, height)
        boxes = " ".join(f"{ops.numbers(c.real, c.imag)} {size} re" for c in corners)
        if boxes:
            self.content.append(f"q {ops.colour(fill)} rg {boxes} f Q")

    def form(self, name: str, form: pikepdf.Object, at: complex, transform: complex = 1) -> None:
        self.forms[f"/{name}"] = form
        self.content.append(f"q {ops.matrix(at, transform)} /{name} Do Q")

    def symbol(
        self, placement: Placement, origin: complex = 0, ground: str = WHITE, alone: bool = False
    ) -> None:
        name, form = self.document.symbol_form(placement.symbol, placement.face, ground, alone)
        self.form(name, form, origin + placement.center, placement.transform)

    def text(
        self,
        text: str,
        at: complex,
        size: float,
        family: Family = fonts.REGULAR,
        colour: str = NEAR_BLACK,
        align: Align = "start",
        within: float = inf,
        cut_at: float = inf,
    ) -> float:
        """One line with its baseline through `at`. Gives its width.

        It shrinks to fit `within`. Only people's own words may be cut short, to fit `cut_at`.
        """
        text, family = prepared(text, family)
        text, emoji = set_aside_emoji(text, family)
        line = shape(shorten(text, family, cut_at / size), family)
        size = min(size, within / line.width) if line.width else size
        share = _ALIGNMENT[align]
        if align in ("start", "end") and is_right_to_left():
            share = 1 - share
        left = at.real - line.width * size * share
        places = [glyph for glyph in line.glyphs if PLACEHOLDER in glyph.text] if emoji else []
        for place, hexcode in zip(sorted(places, key=lambda g: g.index), emoji, strict=False):
            middle = complex(left + (place.x + 0.5) * size, at.imag - 0.35 * size)
            self.form(*self.document.emoji_form(hexcode), middle, 0.55 * size)
        letters = [g for g in line.glyphs if PLACEHOLDER not in g.text] if places else line.glyphs
        shown = show_text(letters, complex(left, at.imag), size, self.document.glyphs)
        self.content.append(" ".join([f"q BT {ops.colour(colour)} rg", *shown, "ET Q"]))
        return line.width * size

    def paragraph(
        self,
        text: str,
        at: complex,
        size: float,
        width: float,
        family: Family = fonts.REGULAR,
        colour: str = NEAR_BLACK,
        align: Align = "start",
    ) -> float:
        """Wrapped text from the baseline at `at`. Gives the y of the baseline that would follow."""
        y = at.imag
        for line in lines_of(text, size, width, family):
            above, below = overhang_of(line, family)
            self.text(line, complex(at.real, y + above * size), size, family, colour, align)
            y += size * (above + LINE_HEIGHT + below)
        return y
