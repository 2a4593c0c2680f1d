"""Colours as "#rrggbb"."""

import colorsys

WHITE, BLACK = "#ffffff", "#000000"


def blend(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def visible_on(ground: str, grey: str) -> str:
    """A grey for thin lines, or a darker one where it would vanish. It must show on paper too."""
    return grey if abs(lightness(ground) - lightness(grey)) > 0.18 else "#303030"


def legible_on(colour: str) -> str:
    return "#1f2430" if lightness(colour) > 0.6 else WHITE


def grey_of(colour: str) -> str:
    return "#" + f"{round(255 * lightness(colour)):02x}" * 3


def contrast(first: str, second: str) -> float:
    """From 1 to 21, as WCAG has it."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    parts = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def readable_on(ground: str, colour: str) -> str:
    """The colour, or where it would be hard to read a lighter or darker one of its hue."""
    is_dark = contrast(WHITE, ground) > contrast(BLACK, ground)
    if contrast(colour, ground) >= (4.5 if is_dark else 3.5):
        return colour
    # Light letters look thinner than dark ones, so they get more contrast.
    end, enough = (1, 7.0) if is_dark else (0, 4.5)
    hue, level, saturation = colorsys.rgb_to_hls(
        *(part / 255 for part in bytes.fromhex(colour[1:]))
    )
    steps = (from_hls(hue, level + (end - level) * n / 20, saturation) for n in range(20))
    readable = (step for step in steps if contrast(step, ground) >= enough)
    return next(readable, WHITE if is_dark else BLACK)


def in_tone_of(ground: str, colour: str) -> str:
    """The ground's hue, about as much lighter or darker as the colour is."""
    hue, level, saturation = colorsys.rgb_to_hls(*(p / 255 for p in bytes.fromhex(ground[1:])))
    level += 0.75 * (lightness(colour) - lightness(ground))
    return from_hls(hue, min(max(level, 0), 0.95), saturation)


def from_hls(hue: float, level: float, saturation: float) -> str:
    return "#" + bytes(round(255 * p) for p in colorsys.hls_to_rgb(hue, level, saturation)).hex()
