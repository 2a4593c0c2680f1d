"""A title and its subtitle, as large as their room allows, and the plates that they stand on."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from math import exp

import fonts
from fonts import Family
from generator.basics.colours import WHITE, blend
from generator.basics.frozen import frozen
from generator.i18n import language
from generator.options.card_shape import rounded_box
from generator.render.pdf.document import Canvas
from generator.render.pdf.typesetting import (
    display_family,
    extent_of,
    lines_of,
    more_leading,
    overhang_of,
)
from generator.render.theme.motifs import draw_motif, motif
from generator.render.theme.theme import Theme
from generator.text.direction import in_direction_of
from generator.text.shaping import family_for
from generator.text.title_breaks import ways_to_break

_SUBTITLE_SHARES = 0.26, 0.33, 0.41, 0.52, 0.65  # of the title's size
_LEADING, _LEAST_GAP, _SUBTITLE_GAP = 1.06, 0.08, 0.6  # in ems
_LONGEST_EMS, _BROKEN_EMS = 15, 11  # A longer word is broken, or it would be too small to read.
_KEPT = 3  # ways to break it, for each number of lines


@frozen
class _Line:
    text: str
    family: Family
    size: float
    baseline: float
    width: float
    top: float
    bottom: float


def draw_title(
    canvas: Canvas,
    theme: Theme,
    title: str,
    at: complex,
    box: complex,
    colour: str,
    subtitle: str = "",
    is_round: bool = False,
) -> None:
    """In the theme's font, in the middle of the box around `at`, or of the oval that fills it."""
    # Capitals in a script font cannot be read side by side.
    font = theme.font if title.isupper() else theme.title_font
    if not title:
        title, subtitle, font = subtitle, "", theme.font
    if not title:
        return
    size, lines = set_title(title, font, subtitle, theme.font, box, is_round, language())
    with canvas.tagged("Title"):
        for line in lines:
            place = at + 1j * size * line.baseline
            canvas.text(line.text, place, size * line.size, line.family, colour, "centre")


@lru_cache(maxsize=64)
def set_title(
    title: str, font: Family, subtitle: str, small: Family, box: complex, is_round: bool, _: str
) -> tuple[float, list[_Line]]:
    """The size in millimetres, and lines in its ems around the origin."""
    font, small = display_family(title, font), display_family(subtitle, small)
    unders = _best_breaks(subtitle, small, 1)[:3] if subtitle else [(0.0, [])]
    shares = _SUBTITLE_SHARES if subtitle else (1,)
    largest = min(0.8 * box.imag, 0.34 * box.real)
    tried = []
    for (cost, upper), (more, lower), share in product(_best_breaks(title, font), unders, shares):
        lines = _stacked([(each, font, 1) for each in upper], [(e, small, share) for e in lower])
        size = min(_size_within(lines, box, is_round), largest)
        # A subtitle should be legible, and beyond that the title matters most.
        worth = size * min(size * share / min(3.6, 0.1 * box.real), 1) ** 1.2 * share**0.12
        tried.append((worth * exp(-cost - more - 0.03 * len(lines)), size, lines))
    return max(tried, key=lambda each: each[0])[1:]


def _best_breaks(text: str, family: Family, kept: int = _KEPT) -> list[tuple[float, list[str]]]:
    """A few for each number of lines, the fewest lines first."""
    width = cache(lambda line: extent_of(line, family)[0])
    by_count: dict[int, list[tuple[float, float, list[str]]]] = {}
    for cost, lines in ways_to_break(text):
        widest = max(map(width, lines))
        by_count.setdefault(len(lines), []).append((widest * exp(cost), cost, lines))
    best = [each[1:] for ways in by_count.values() for each in sorted(ways)[:kept]]
    if min(max(map(width, lines)) for _, lines in best) > _LONGEST_EMS:
        parts = text.split("\n")
        return [(0, [line for part in parts for line in lines_of(part, 1, _BROKEN_EMS, family)])]
    return [(cost, in_direction_of(text, lines)) for cost, lines in best]


def _stacked(*blocks: Sequence[tuple[str, Family, float]]) -> list[_Line]:
    """As close as their letters allow, and centred on what is printed."""
    rows: list[tuple[str, Family, float, float, float, float, float]] = []
    y = bottom = 0.0
    for block in blocks:
        for number, (text, family, size) in enumerate(block):
            width, above, below = (size * each for each in extent_of(text, family))
            if number:
                y = max(y + size * (_LEADING + more_leading()), bottom + size * _LEAST_GAP + above)
            elif rows:
                y = max(y + size * _SUBTITLE_GAP + 0.06, bottom + size * 0.3) + above
            rows.append((text, family, size, y, width, y - above, bottom := y + below))
    # Half of a last line's tails counts, or a title with a "y" would look too high.
    middle = (rows[0][5] + (rows[-1][3] + rows[-1][6]) / 2) / 2
    return [
        _Line(text, family, size, y - middle, width, top - middle, low - middle)
        for text, family, size, y, width, top, low in rows
    ]


def _size_within(lines: Sequence[_Line], box: complex, is_round: bool) -> float:
    corners = (
        complex(line.width / box.real, 2 * max(-line.top, line.bottom) / box.imag) for line in lines
    )
    return 1 / max(1e-6, *(abs(c) if is_round else max(c.real, c.imag) for c in corners))


def draw_title_as_before(
    canvas: Canvas, title: str, at: complex, box: complex, colour: str
) -> None:
    """Exactly as 0.2 set it. A card whose back differed from the others' would be a marked one."""
    size, family = (
        min(0.62 * box.imag, 0.26 * box.real),
        family_for(title, fonts.DISPLAY, language()),
    )
    leading = 1.15 + more_leading() + sum(overhang_of(title, family))
    while True:
        lines = lines_of(title, size, box.real, family)
        words_whole = len(" ".join(lines).split()) == len(title.split()) or size < box.real / 11
        if words_whole and leading * size * len(lines) <= box.imag:
            break
        size *= 0.94
    top = at + 1j * size * (0.35 - leading * (len(lines) - 1) / 2)
    for number, line in enumerate(lines):
        family = family_for(line, fonts.DISPLAY, language())
        canvas.text(line, top + 1j * leading * size * number, size, family, colour, "centre")


def draw_plate(
    canvas: Canvas, theme: Theme, at: complex, size: complex, corner: float | None = None
) -> None:
    """A label for text in `palette.on_plate`. A round one is the design's own."""
    least, palette = min(size.real, size.imag), theme.palette
    is_line_art = canvas.document.inking.ink.is_line_art
    if theme.pattern.plate and corner and 2 * corner >= max(size.real, size.imag):
        colours = {"1": palette.plate, "2": palette.rim, "ground": palette.ground}
        colours |= {"shine": blend(palette.plate, WHITE, 0.35), "deep": palette.named["deep"]}
        draw_motif(canvas, motif(theme.pattern.plate.split()[0]), colours, [(at, corner)])
        return
    path = rounded_box(size.real, size.imag, least / 3 if corner is None else corner)
    rim = size.real / (160 if is_line_art else 70 if theme.pattern.plate else 45)
    canvas.shape(path, at, fill=palette.plate, stroke=palette.rim, width=rim)


def draw_title_on_plate(
    canvas: Canvas, theme: Theme, title: str, at: complex, size: complex, subtitle: str = ""
) -> None:
    draw_plate(canvas, theme, at, size)
    room = size - 0.26 * min(size.real, size.imag) * (1.6 + 1j)
    draw_title(canvas, theme, title, at, room, theme.palette.on_plate, subtitle)
