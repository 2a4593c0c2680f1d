"""An uploaded SVG as pixels, and as vectors where those print the same."""

import base64
import io
import re
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from itertools import islice
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element

import cv2
import uharfbuzz as hb
from PIL import Image

import fonts
from generator.art.face import Vector
from generator.art.raster import Pixels, on_white
from generator.basics.frozen import frozen
from generator.i18n import to_translate, tr
from generator.inputs.svg.allowed import ELEMENTS, PICTURES, SHAPES, TEXT
from generator.inputs.svg.limits import count_elements
from generator.inputs.svg.page import (
    THUMBNAIL_PX,
    SvgPage,
    content_box,
    faithful_vector,
    has_white_backdrop,
    not_white,
    widen,
)
from generator.inputs.svg.parse import parse_file
from generator.inputs.svg.sanitize import rebuild
from generator.options.errors import Unreadable
from generator.options.limits import Limits
from generator.text.shaping import covers, family_for, load_font

_MAX_VECTOR_ELEMENTS = 5000  # CairoSVG takes about a second for these
_BACKDROP_MARGIN = 0.06  # left around the content, for the cut-out to recognise the backdrop
_DEVANAGARI_LATER = re.compile(r"[\W\d]*+[^\u0900-\u097f].*[\u0900-\u097f]", re.DOTALL)

_COMPUTED_COLOUR = re.compile(r"color-mix\(|(?:rgb|hsl|hwb|lab|lch|color)\(\s*from ")

_LINKED = to_translate(
    "{name} links to an outside picture, which was left out. Export it with its pictures embedded."
)
_UNUSABLE = to_translate(
    "{name} holds a picture that is not a PNG, JPEG, GIF or WebP, which was left out."
)
_OWN_PART = to_translate(
    "{name} uses a filter that draws one of its own parts, which was left out."
)

_MAIN_FONT = fonts.REGULAR[0]


@frozen(eq=False)
class SvgPicture:
    pixels: Pixels  # RGBA with straight alpha
    vector: Vector | None
    notes: tuple[str, ...]  # each leaves {name} open


def read_svg(
    data: bytes, longest_px: int, limits: Limits, keeps_backdrop: bool = False
) -> SvgPicture:
    """Raises `Unreadable`."""
    source = parse_file(data, limits)
    root = rebuild(source, ELEMENTS, limits)
    picture_notes = _check_pictures(root, limits)
    font_files, missing = _set_fonts(root)
    notes = (*picture_notes, *_text_notes(source, missing))
    plain = _is_plain(root) and count_elements(root, limits) <= _MAX_VECTOR_ELEMENTS

    page = SvgPage.of(root, font_files)
    box = content_box(page)
    if box and not has_white_backdrop(page.draw(box, THUMBNAIL_PX)):
        vector = faithful_vector(page, box, limits) if plain else None
        return SvgPicture(page.draw(box, longest_px), vector, notes)

    inner = box and content_box(page, not_white)
    if not (box and inner):
        blank = tr(
            "{name} is an SVG with nothing visible on its page. Check it, or export it as a PNG."
        )
        raise Unreadable(notes[0] if notes else blank)
    if keeps_backdrop:
        return SvgPicture(page.draw(box, longest_px), None, notes)
    bare = _without_backdrop(root, page) if plain else None
    if bare and (vector := faithful_vector(bare, inner, limits)):
        return SvgPicture(bare.draw(inner, longest_px), vector, notes)
    box = widen(inner, _BACKDROP_MARGIN * max(inner.width, inner.height), box)
    return SvgPicture(page.draw(box, longest_px), None, notes)


@frozen(eq=False)
class CleanSvg:
    root: Element
    page: SvgPage


def clean_svg(data: bytes, limits: Limits) -> CleanSvg:
    """Safe to draw, on its whole page. Raises `Unreadable`."""
    root = rebuild(parse_file(data, limits), ELEMENTS, limits)
    _check_pictures(root, limits)
    return CleanSvg(root, SvgPage.of(root, _set_fonts(root)[0]))


def _text_notes(source: Element, missing: str) -> Iterator[str]:
    if missing:
        yield tr(
            "{name} has characters that no bundled font has ({characters}), which were left out. "
            "Convert its text to outlines.",
            characters=missing[:12],
        )
    # resvg shapes a whole line by the rules of its first script.
    lines = ("".join(text.itertext()) for text in source.iter("text"))
    if any(_DEVANAGARI_LATER.match(line) for line in lines):
        yield tr(
            "{name} has Devanagari after another script, which may be misdrawn. "
            "Convert it to outlines."
        )
    if any(
        child.tag == "foreignObject" and "".join(child.itertext()).strip()
        for parent in source.iter()
        if not _has_fallback(parent)
        for child in parent
    ):
        yield tr(
            "{name} has text set as HTML, which was left out. Export it as a PNG to keep that."
        )
    styles = (text for e in source.iter() for text in (e.text or "", *e.attrib.values()))
    if any(map(_COMPUTED_COLOUR.search, styles)):
        yield tr("{name} mixes colours in CSS, which is not understood. Export it as a PNG.")


def _has_fallback(parent: Element) -> bool:
    """A switch may go on to the same words as text, or to a picture of them."""

    def letters(element: Element) -> str:
        return "".join("".join(element.itertext()).split())

    if parent.tag != "switch" or len(parent) < 2:
        return False
    return parent[1].tag == "image" or letters(parent[1]) == letters(parent[0])


def _is_plain(element: Element) -> bool:
    """Whether it shows no live text, raster or blur. CairoSVG cannot blur, and resvg is slow to."""
    if element.get("display") == "none":
        return True
    if element.tag == "feGaussianBlur":
        return False
    if element.tag in TEXT:
        return not "".join(element.itertext()).strip()
    return not element.get("href", "").startswith("data:") and all(map(_is_plain, element))


def _without_backdrop(root: Element, page: SvgPage) -> SvgPage | None:
    """The page less its lowest shapes, if that leaves it clear and the same on white paper."""
    root = deepcopy(root)
    root.attrib.pop("background-color", None)
    expected = on_white(page.draw(page.box, THUMBNAIL_PX))
    for lowest in (None, *islice(_shapes(root), 3)):
        if lowest:
            lowest[0].remove(lowest[1])
        bare = SvgPage.of(root, [])
        pixels = bare.draw(page.box, THUMBNAIL_PX)
        if cv2.absdiff(on_white(pixels), expected).max() > 6:
            return None
        box = content_box(bare)
        if box and not has_white_backdrop(bare.draw(box, THUMBNAIL_PX)):
            return bare
    return None


def _shapes(parent: Element) -> Iterator[tuple[Element, Element]]:
    """Each drawn shape with its parent, from the bottom up."""
    for child in parent:
        if child.tag in ("g", "svg"):
            yield from _shapes(child)
        elif child.tag in SHAPES or child.tag == "use":
            yield parent, child


def _check_pictures(root: Element, limits: Limits) -> list[str]:
    """Leave only the rasters that are embedded, and return notes on the rest.

    resvg would open any file that a picture names.
    """
    notes: list[str] = []
    pixels = 0
    for element in root.iter():
        if element.tag not in PICTURES or not (address := element.attrib.pop("href", "")):
            continue
        if address.startswith("#") and element.tag == "feImage":
            # resvg might take this for a file's name.
            notes.append(_OWN_PART)
            continue
        if address[:5].lower() != "data:":
            notes.append(_LINKED)
            continue
        header, _, body = address.partition(",")
        try:
            data = unquote_to_bytes(body)
            if header.lower().endswith("base64"):
                data = base64.b64decode(data + b"==")
            # The label may be wrong, so the content decides.
            with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
                kind = str(image.format).lower().replace("mpo", "jpeg")
                pixels += image.width * image.height
        except Image.DecompressionBombError as error:
            raise _too_large(limits) from error
        except (OSError, ValueError):
            notes.append(_UNUSABLE)
            continue
        if pixels > limits.max_pixels:
            raise _too_large(limits)
        element.set("href", f"data:image/{kind};base64,{base64.b64encode(data).decode()}")
    return list(dict.fromkeys(notes))


def _too_large(limits: Limits) -> Unreadable:
    return Unreadable(
        tr(
            "{name} holds pictures of more than {megapixels} megapixels. "
            "Scale them down, or export it as a PNG.",
            megapixels=limits.max_pixels / 1e6,
        )
    )


def _set_fonts(root: Element) -> tuple[list[str], str]:
    """Set live text in the bundled fonts, whatever fonts it asks for.

    Returns the font files needed, and the characters removed because no font has them.
    """
    sample = "".join(root.itertext())
    if not sample.strip():
        return [], ""
    family = family_for(sample, fonts.REGULAR)
    chosen = {c: next((f for f in family if covers(f, c)), "") for c in dict.fromkeys(sample)}

    def spans(text: str | None) -> list[Element]:
        # resvg's own fallback gives up on a line that mixes scripts. It also loses glyphs where
        # runs meet, so spaces and signs stay in their neighbour's font if they can.
        runs: list[tuple[str, list[str]]] = []
        for c in filter(chosen.get, text or ""):
            if runs and (runs[-1][0] == chosen[c] or (not c.isalpha() and covers(runs[-1][0], c))):
                runs[-1][1].append(c)
            else:
                runs.append((chosen[c], [c]))
        return [_span(font, "".join(characters)) for font, characters in runs]

    root.set("font-family", _family_name(_MAIN_FONT))
    if set(chosen.values()) != {_MAIN_FONT}:
        for element in [e for e in root.iter() if e.tag in TEXT]:
            children, element.text = spans(element.text), None
            for child in element:
                children += child, *spans(child.tail)
                child.tail = None
            element[:] = children
    needed = dict.fromkeys([_MAIN_FONT, fonts.BOLD[0], *filter(None, chosen.values())])
    missing = "".join(character for character, font in chosen.items() if not font)
    return [str(fonts.FOLDER / font) for font in needed], missing


def _span(font: str, text: str) -> Element:
    span = Element("tspan", {"font-family": _family_name(font)})
    span.text = text
    return span


@cache
def _family_name(font: str) -> str:
    face, names = load_font(font).face, hb.OTNameIdPredefined
    return f"'{face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY)}'"
