"""A word, a phrase or a number as a face."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise

import cv2
import numpy as np

from fonts import BOLD, SIGNS, Family
from generator.art.face import Face, Vector, opacity
from generator.art.formulas import Block, formula_in, may_break, set_line, together
from generator.art.silhouette import trace
from generator.basics.frozen import frozen
from generator.basics.patterns import lazy_pattern
from generator.text.direction import in_direction_of
from generator.text.graphemes import WORD_GAP, burmese_breaks
from generator.text.shaping import UNITS_PER_EM, shape

BLACK = "#212121"
# Each has a contrast of at least 4.5 to 1 on white.
TEXT_COLOURS = (
    "#c62828", "#1565c0", "#2e7d32", "#6a1b9a", "#bf4a00", "#00707a", "#c2185b", "#283593",
    "#6d4c41", BLACK, "#5f6f00",
)  # fmt: skip
_ONE_LINE_EM = 4.6  # a phrase wider than this wraps
# Chinese or Japanese wider than this breaks between signs. Under a picture it is mostly one name.
_UNBROKEN_EM, _UNBROKEN_NAME_EM = 1.3 * _ONE_LINE_EM, 7.5
_LEADING = 0.12
_INLAY_RISE = 0.84
_RULE, _RULE_GAP = 0.07, 0.09
_FINE_RULE = 0.03  # under one letter, where a bolder one would pass for a stroke
_WORD_PADDING = 0.14  # ems of clear space, so that two words never read as one
# A font size, in picture radii, at which text holds its own beside pictures.
_WORD_EM, _SUM_EM, _SIGN_EM = 0.62, 1.05, 1.5
_SAME_UPSIDE_DOWN = lazy_pattern(r"[69MWNZCU]|[01689]{2,}")
_SUM_UPSIDE_DOWN = lazy_pattern(r"(?=.*[69])[0689]+ ?[/:×+−] ?[0689]+")  # 6/8 turns into 8/9.
_WORD = lazy_pattern(r"\b(?!sqrt|cbrt)[^\W\d²³¹¼-¾⁰-ⁿ⅐-⅞]{3}")


@frozen
class Inlay:
    """A square picture that takes the place of the next such character."""

    character: str
    art: Vector


def lettering(
    text: str,
    family: Family,
    colour: str,
    sign: bool = False,
    ruled: bool = False,
    inlays: tuple[Inlay, ...] = (),
    is_under: bool = False,
) -> Vector:
    """A `sign` is a letter, number or sum from a pack, drawn as large as a picture.

    A word that `is_under` a picture needs no rule to show which way is up.
    """
    rule = _FINE_RULE if ruled else _RULE * (not is_under and _needs_rule(text, sign))
    return _typeset(text, family, colour, _padding(text, sign, ruled), rule, inlays, is_under)


def _needs_rule(text: str, sign: bool) -> bool:
    """A rule underneath shows which way is up. As on dice, numbers have one only at need."""
    is_bare_maths = formula_in(text) is not None and not _WORD.search(text)
    if not (sign or is_bare_maths or text.isdecimal()):
        return True
    return bool(_SAME_UPSIDE_DOWN.fullmatch(text) or _SUM_UPSIDE_DOWN.fullmatch(text))


def _padding(text: str, sign: bool, ruled: bool) -> float:
    return 0.06 * (ruled or len(text) > 1) if sign else _WORD_PADDING


@lru_cache(maxsize=600)
def text_face(
    text: str,
    family: Family,
    colour: str,
    sign: bool = False,
    ruled: bool = False,
    inlays: tuple[Inlay, ...] = (),
    is_under: bool = False,
) -> Face:
    art = lettering(text, family, colour, sign, ruled, inlays, is_under)
    padding = _padding(text, sign, ruled)
    alpha = opacity(art)
    em_px = alpha.shape[1] / art.width * UNITS_PER_EM
    claimed = np.zeros_like(alpha)
    edges, _ = cv2.findContours(alpha, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    hull = cv2.convexHull(np.concatenate(edges))
    cv2.fillConvexPoly(claimed, hull, (255,))
    cv2.polylines(claimed, [hull], True, (255,), max(1, round(2 * padding * em_px)))
    silhouette, box = trace(claimed)
    em = box.width / art.width * UNITS_PER_EM
    silhouette = replace(
        silhouette, covered_area=float(alpha.mean()) / 255 * box.width * box.height
    )
    name = " ".join(text.split())
    size = _SIGN_EM if sign or _is_shape(name, family) else _WORD_EM
    if sign and not (len(name) == 1 or name.isdecimal()):
        size = _SUM_EM
    return Face(name, art, box, silhouette, size / em, em=em)


def style_of(face: Face) -> tuple[str, bool, bool]:
    """The `colour`, `sign` and `ruled` with which `text_face` made it, for setting it anew."""
    markup = face.art.markup if isinstance(face.art, Vector) else ""
    colour = found[1] if (found := re.search(r'fill="(#[0-9a-f]{6})"', markup)) else TEXT_COLOURS[0]
    sign = not (face.is_word or _is_shape(face.name, BOLD))
    return colour, sign, sign and f'height="{round(_FINE_RULE * UNITS_PER_EM)}"' in markup


def _is_shape(text: str, family: Family) -> bool:
    """A ★ or ♪ on its own, which would be lost on a card at the size of a letter."""
    is_sign = len(text) == 1 and unicodedata.category(text) in ("So", "No")
    is_sign = is_sign and formula_in(text) is None
    return is_sign and any(glyph.font in SIGNS for glyph in shape(text, family).glyphs)


def _typeset(
    text: str,
    family: Family,
    colour: str,
    padding: float,
    rule: float,
    inlays: tuple[Inlay, ...],
    is_under: bool,
) -> Vector:
    unbroken = _UNBROKEN_NAME_EM if is_under else _UNBROKEN_EM
    wrapped = (line for part in text.splitlines() for line in _wrap(part, family, unbroken))
    lines = [set_line(line, family) for line in wrapped]
    bounds = [line.bounds for line in lines]
    width = max(right - left for left, _, right, _ in bounds)
    edge = padding + 0.02
    placed, floor, baseline = [], edge - _LEADING, -1.0
    for line, (left, top, right, bottom) in zip(lines, bounds, strict=True):
        baseline = max(floor + _LEADING - top, baseline + 1.0)
        placed.append(line.placed(complex(edge + (width - left - right) / 2, baseline)))
        floor = baseline + bottom
    letters, pictures = _inlaid(together(*placed), inlays)
    markup = f'<path fill="{colour}" d="{letters.path}"/>{pictures}'
    if rule:
        length = bounds[-1][2] - bounds[-1][0]
        x, y, wide, thick = (
            round(value * UNITS_PER_EM)
            for value in (edge + (width - length) / 2, floor + _RULE_GAP, length, rule)
        )
        size = f'width="{wide}" height="{thick}" rx="{thick // 2}"'
        markup += f'<rect fill="{colour}" x="{x}" y="{y}" {size}/>'
        floor += _RULE_GAP + rule
    return Vector(
        markup, round((width + 2 * edge) * UNITS_PER_EM), round((floor + edge) * UNITS_PER_EM)
    )


def _inlaid(block: Block, inlays: tuple[Inlay, ...]) -> tuple[Block, str]:
    """The block without the characters that pictures replace, and those pictures' markup."""
    waiting, runs, markup = list(inlays), [], ""
    for line, origin, size in block.runs:
        kept = list(line.glyphs)
        for glyph in sorted(line.glyphs, key=lambda glyph: glyph.index):
            if waiting and glyph.text.startswith(waiting[0].character):
                art = waiting.pop(0).art
                kept.remove(glyph)
                corner = (origin + complex(glyph.x, glyph.y - _INLAY_RISE) * size) * UNITS_PER_EM
                move = f"translate({corner.real:.0f} {corner.imag:.0f})"
                scale = f"scale({size * UNITS_PER_EM / art.width:.3f})"
                markup += f'<g transform="{move} {scale}">{art.markup}</g>'
        runs.append((replace(line, glyphs=tuple(kept)), origin, size))
    return replace(block, runs=tuple(runs)), markup


def _wrap(text: str, family: Family, unbroken_em: float = _UNBROKEN_EM) -> list[str]:
    """As few lines as keep a phrase compact, as even as can be."""
    text = text.strip()
    total = set_line(text, family).advance
    # Breaks go after plain spaces, hyphens and slashes, but half a date would pass for a fraction.
    # Long Chinese or Japanese breaks between signs.
    pattern = rf"(?<=\s)(?<!\u00a0)(?=\S)|(?<=\w[-/])(?<!\d/)(?=\w\w)|{WORD_GAP.pattern}"
    if total > unbroken_em:
        pattern += r"|(?<=[\u3041-\u30ff\u3400-\u9fff、。，])(?=[\u3400-\u9fffあ-ろア-ロ])(?![ぁぃぅぇぉっゃゅょァィゥェォッャュョ])"  # noqa: E501
    breaks = [match.start() for match in re.finditer(pattern, text)]
    if formula_in(text):
        breaks = [at for at in breaks if may_break(text, at)]
    if not breaks and total > 2 * _ONE_LINE_EM:
        breaks = burmese_breaks(text)
    wanted = 1 if total <= _ONE_LINE_EM else 2 if total < 13 else 3 if total < 26 else 4
    wanted = min(wanted, len(breaks) + 1)
    # Only the breaks nearest to an even split are worth measuring.
    likely = {
        position
        for part in range(1, wanted)
        for position in sorted(breaks, key=lambda b: abs(b - len(text) * part / wanted))[:wanted]
    }
    splits = (
        [text[a:b].strip() for a, b in pairwise((0, *cuts, len(text)))]
        for cuts in combinations(sorted(likely), wanted - 1)
    )
    best = min(splits, key=lambda lines: max(set_line(line, family).advance for line in lines))
    return in_direction_of(text, [line for line in best if line])
