"""The only elements and attributes that survive, and the values that they may have."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tinycss2.color4 import parse_color  # type: ignore[import-untyped, unused-ignore]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SHAPES = _words("path rect circle ellipse line polyline polygon")
VECTOR_ELEMENTS = SHAPES | _words("""
    svg g defs symbol use clipPath mask marker pattern linearGradient radialGradient stop filter
    feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting
    feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR
    feGaussianBlur feMerge feMergeNode feMorphology feOffset fePointLight feSpecularLighting
    feSpotLight feTile feTurbulence
""")
TEXT = _words("text tspan textPath")
PICTURES = _words("image feImage")
ELEMENTS = VECTOR_ELEMENTS | TEXT | PICTURES
LINKING = PICTURES | _words("use pattern linearGradient radialGradient filter textPath")

PAINTS = _words("fill stroke")
REFERENCES = _words("clip-path mask filter marker-start marker-mid marker-end")
_COLOURS = PAINTS | _words("color stop-color flood-color lighting-color background-color")
STYLE_ONLY = _words("mix-blend-mode isolation font-kerning")  # ignored as attributes
PROPERTIES = _COLOURS | REFERENCES | STYLE_ONLY
PROPERTIES |= _words("""
    alignment-baseline baseline-shift clip-rule color-interpolation-filters direction display
    dominant-baseline fill-opacity fill-rule flood-opacity font-size font-style font-variant
    font-weight image-rendering letter-spacing mask-type opacity overflow paint-order
    shape-rendering stop-opacity stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin
    stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration transform
    transform-origin visibility word-spacing writing-mode
""")
GEOMETRY = _words("x y width height cx cy r rx ry")  # CSS may set these on a shape
ATTRIBUTES = PROPERTIES | GEOMETRY
ATTRIBUTES |= _words("""
    amplitude azimuth baseFrequency bias clipPathUnits d diffuseConstant divisor dx dy edgeMode
    elevation exponent filterUnits fr fx fy gradientTransform gradientUnits in in2 intercept k1 k2
    k3 k4 kernelMatrix lengthAdjust limitingConeAngle markerHeight markerUnits markerWidth
    maskContentUnits maskUnits mode numOctaves offset operator order orient patternContentUnits
    patternTransform patternUnits points pointsAtX pointsAtY pointsAtZ preserveAlpha
    preserveAspectRatio primitiveUnits radius refX refY result rotate scale seed slope
    specularConstant specularExponent spreadMethod startOffset stdDeviation stitchTiles
    surfaceScale tableValues targetX targetY textLength type values viewBox x1 x2 xChannelSelector
    y1 y2 yChannelSelector z
""")

_URL = re.compile(r"""url\(\s*["']?([^"')]*)["']?\s*\)(.*)""", re.IGNORECASE)
_PLAIN = re.compile(r"[\w .,%+\-()#/]+")
_FUNCTION = re.compile(r"([\w-]*+) ?\(")
_FUNCTIONS = _words("""
    matrix translate scale rotate skewX skewY rgb rgba hsl hsla blur brightness contrast
    drop-shadow grayscale hue-rotate invert opacity saturate sepia
""")
_LONGEST_COLOUR = 100


def safe_value(name: str, value: str) -> str | None:
    """The value in a form that names nothing outside the drawing, or None if it is to be ignored.

    A reference comes out as exactly `url(#id)`, and for a paint perhaps a fallback colour.
    """
    value = " ".join(value.split())
    if name in PAINTS | REFERENCES and (link := _URL.fullmatch(value)):
        address = link[1].strip()
        fallback = _colour(link[2].strip()) if name in PAINTS else None
        if not address.startswith("#"):
            return fallback or "none"
        return f"url({address}) {fallback or ''}".strip()
    if name in _COLOURS:
        return _colour(value)
    if name in STYLE_ONLY:
        return value if re.fullmatch("[a-z-]+", value) else None
    if not _PLAIN.fullmatch(value):
        return None
    if "(" in value and (len(value) > 2000 or not set(_FUNCTION.findall(value)) <= _FUNCTIONS):
        return None
    # CairoSVG would take a bare word here for an address.
    return None if name in REFERENCES and value != "none" and "(" not in value else value


def target(value: str) -> str | None:
    """The id that a safe value refers to."""
    return value[5:].partition(")")[0] if value.startswith("url(#") else None


def _colour(value: str) -> str | None:
    return _plain_colour(value.lower().split(" icc-color")[0][:_LONGEST_COLOUR])


@lru_cache(maxsize=4096)
def _plain_colour(value: str) -> str | None:
    """In a notation that CairoSVG knows too."""
    if re.fullmatch("none|inherit|context-fill|context-stroke|#([0-9a-f]{3}){1,2}", value):
        return value
    if value == "currentcolor":
        return "currentColor"
    try:
        colour = parse_color(value)
        channels, alpha = _in_srgb(colour, value), colour.alpha
        red, green, blue = (round(255 * min(max(c or 0, 0), 1)) for c in channels)
    except (AttributeError, ArithmeticError, ValueError):
        return None
    if alpha < 1:
        return f"rgba({red},{green},{blue},{alpha:.3g})"
    return f"#{red:02x}{green:02x}{blue:02x}"


def _in_srgb(colour: Any, written: str) -> Sequence[float]:
    if colour.space in ("srgb", "hsl", "hwb"):
        return list(colour.to("srgb").coordinates)
    from coloraide import Color  # for oklch(), lab() and color(); slow to import

    return Color(written).convert("srgb").coords(nans=False)
