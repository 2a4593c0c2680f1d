"""The bundled drawings. OpenMoji has every one, and stands in where Fluent Emoji has none."""

import io
import json
import re
import tomllib
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

import cv2

import fonts
from fonts import Family
from generator.art.face import Face, Vector, bundled_face, picture_radius
from generator.art.look_alikes import Likeness, likeness
from generator.art.raster import Pixels, from_png, with_transparency
from generator.art.silhouette import trace
from generator.art.svg_to_pdf import PAGE_PT
from generator.basics.pdfium import draw_pages
from generator.basics.prepared import prepared
from generator.i18n import to_translate, translated
from generator.library.emoji_names import find_emoji, needs_raster, toneless
from generator.options.deal_options import ArtStyle
from generator.text.graphemes import graphemes
from generator.text.shaping import covers, shape

_CREDITS = {
    # Translators: The licence asks for this credit. Keep its names and addresses as they are.
    "openmoji": to_translate(
        "Artwork: OpenMoji (openmoji.org), adapted, CC BY-SA 4.0: "
        "creativecommons.org/licenses/by-sa/4.0"
    ),
    "fluent": to_translate("Artwork: Fluent Emoji, © Microsoft, MIT licence"),
}
_SIDES = {"openmoji": 72, "fluent": 32}
_FOLDER = Path(__file__).parent
_FILL = re.compile('(?<=fill="#)[0-9A-Fa-f]{6}')
# The lollipop's stick stops short of it, and would pass for a stray line.
_MENDED = {
    ("openmoji", "1F36D"): ('x2="25.79" y1="60.7" y2="46.91"', 'x2="29" y1="60.7" y2="43.7"')
}
_RASTER_PX = 1200  # for the few that CairoSVG misdraws
_LIKENESS_PX = 200


@cache
def _archive(name: str) -> zipfile.ZipFile:
    # From memory, because forked processes would share an open file's position.
    return zipfile.ZipFile(io.BytesIO((_FOLDER / name).read_bytes()))


def _unzipped(archive: str, name: str) -> bytes:
    """Listing thousands of drawings takes longer than reading a deck's."""
    key = _digest_of(archive) + name.encode()
    return prepared("document", key, lambda: _archive(archive).read(name))


@cache
def _digest_of(archive: str) -> bytes:
    return sha256((_FOLDER / archive).read_bytes()).digest()


@cache
def _recolours(style: ArtStyle) -> dict[str, dict[str, str]]:
    return tomllib.loads((_FOLDER / style / "recolours.toml").read_text("utf-8"))


def _style_with(hexcode: str, style: ArtStyle) -> ArtStyle:
    has_it = style == "openmoji" or f"{hexcode}.svg" in _archive(f"{style}/art.zip").NameToInfo
    return style if has_it else "openmoji"


def credit_for(hexcode: str, style: ArtStyle) -> str:
    """In English, as faces and saved decks hold it."""
    return str(_CREDITS[_style_with(hexcode, style)])


def translated_credit(credit: str) -> str:
    return next((translated(each) for each in _CREDITS.values() if each == credit), credit)


def credits_in(texts: Iterable[str]) -> set[str]:
    """For the emoji in running text, such as a title."""
    has_any = any(set_aside_emoji(text, fonts.BOLD)[1] for text in texts)
    return {_CREDITS["openmoji"]} if has_any else set()


def up_to_date(credit: str) -> str:
    """Older saved decks lack the licence's address."""
    return credit.replace(
        "Artwork: OpenMoji (openmoji.org), CC BY-SA 4.0, adapted", _CREDITS["openmoji"]
    )


def drawing(hexcode: str, style: ArtStyle = "openmoji") -> Vector:
    return _drawing(hexcode, _style_with(hexcode, style))


@lru_cache(maxsize=600)  # Its face and its likeness share one conversion to PDF.
def _drawing(hexcode: str, style: ArtStyle) -> Vector:
    if (base := toneless(hexcode)) == hexcode:
        document = _unzipped(f"{style}/art.zip", f"{hexcode}.svg").decode()
    else:
        document = json.loads(_archive("openmoji/tones.zip").read(f"{base}.json"))[hexcode]
    markup = document[document.index(">") + 1 : document.rindex("<")]
    if fills := _recolours(style).get(hexcode):
        markup = _FILL.sub(lambda old: fills.get(old[0].lower(), old[0]), markup)
    if mend := _MENDED.get((style, hexcode)):
        markup = markup.replace(*mend)
    return Vector(markup, _SIDES[style], _SIDES[style])


def emoji_face(hexcode: str, name: str, style: ArtStyle = "openmoji") -> Face:
    style = _style_with(hexcode, style)
    face = _traced(hexcode, style)
    return replace(face, name=name, credit=credit_for(hexcode, style), art_id=f"{style}/{hexcode}")


@lru_cache(maxsize=600)
def _traced(hexcode: str, style: ArtStyle) -> Face:
    if style != "openmoji" or not needs_raster(hexcode):
        return bundled_face(hexcode, drawing(hexcode, style))
    pixels = _pixels(hexcode, _RASTER_PX)
    silhouette, box = trace(pixels[..., 3])
    art = with_transparency(pixels)
    return Face(hexcode, art, box, silhouette, picture_radius(silhouette))


def emoji_likeness(hexcode: str) -> Likeness:
    if needs_raster(hexcode):
        return _likeness(_pixels(hexcode, _LIKENESS_PX))
    return vector_likeness(drawing(hexcode))


def vector_likeness(art: Vector) -> Likeness:
    [pixels] = draw_pages(art.pdf, _LIKENESS_PX / PAGE_PT)
    return _likeness(pixels)


def _likeness(pixels: Pixels) -> Likeness:
    left, top, width, height = cv2.boundingRect(pixels[..., 3].copy())
    return likeness(pixels[top : top + height, left : left + width], is_photo=False)


def _pixels(hexcode: str, side: int) -> Pixels:
    import resvg_py

    document = drawing(hexcode).document
    png = resvg_py.svg_to_bytes(svg_string=document, width=side, skip_system_fonts=True)
    return from_png(bytes(png))


# Emoji in running text, such as a title: each takes the place of one character.

PLACEHOLDER = "\ufffc"  # one em wide in the bundled fonts
_FROM_AN_EMOJI_KEYBOARD = re.compile("[\ufe0f\U0001f000-\U0001faff]")


def emoji_in_word(text: str) -> tuple[str, list[str]]:
    """As `set_aside_emoji`, but a sign in the word's own colour will do, as in “A♠”."""
    if _FROM_AN_EMOJI_KEYBOARD.search(text) or shape(text, fonts.BOLD).missing:
        return set_aside_emoji(text, fonts.BOLD)
    return text, []


def set_aside_emoji(text: str, family: Family) -> tuple[str, list[str]]:
    """The text with a placeholder for each emoji that no text font has, and their hexcodes."""
    if text.isascii() and text.isprintable():
        return text, []
    text = text.replace(PLACEHOLDER, "")
    # The fonts of signs have some emoji too, but only in black.
    text_fonts = fonts.without_signs(family)
    unusual = [c for c in set(text) if not " " <= c <= "~"]
    missing = {c for c in unusual if not any(covers(font, c) for font in text_fonts)}
    if not missing:
        return text, []
    kept, hexcodes = [], []
    for grapheme in graphemes(text):
        for part in [grapheme] if find_emoji(grapheme) else grapheme:
            hexcode = None if missing.isdisjoint(part) else find_emoji(part)
            kept.append(PLACEHOLDER if hexcode else part)
            hexcodes += [hexcode] if hexcode else []
    return "".join(kept), hexcodes
