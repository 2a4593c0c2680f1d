"""The rules, set inside cards of the deck's own shape and size."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

import fonts
from generator.basics.colours import WHITE
from generator.design import Design
from generator.i18n import language
from generator.options.card_shape import CardShape, rounded_box
from generator.render.card_front import SetStyle
from generator.render.extras.game_rules import Game, draw_diagram, games_for
from generator.render.pdf.document import Canvas
from generator.render.pdf.typesetting import ems, lines_of, more_leading
from generator.render.theme.theme import theme_of
from generator.text.line_breaks import pieces

_SMALLEST_MM = 1.8  # about 5 points; a smaller card runs on to a second one
_LEADING, _PARAGRAPH_GAP, _HEADING = 1.3, 0.45, 1.75
_PICTURE = 4.6  # in the text's size
_LEAST_PICTURED_MM = 2.1
_HEADING_EMS = 7.6  # A longer heading shrinks by itself, and not with all the text.
_BEFORE_A_NUMBER = re.compile(r" (?=\d)")  # "pile 1" stays on one line


@dataclass(frozen=True)
class RuleCard:
    game: Game
    size: float
    heading_size: float
    top: float  # the heading's baseline
    lines: tuple[tuple[float, str], ...]  # each with its baseline
    picture: float = 0  # the height of its table's picture, under the heading


def rule_cards(design: Design) -> tuple[RuleCard, ...]:
    """Those of one set."""
    return _typeset_games(design.card_shape, games_for(design), language())


def draw_rule_card(design: Design, card: RuleCard, page: Canvas, style: SetStyle) -> None:
    """A frame would show how far off a shop's cut is."""
    outline, center, framed = design.card_shape, 0j, not design.print_options.print_shop
    theme = theme_of(design, style.copy)
    across, accent = min(outline.width, outline.height), theme.palette.dark
    frame = outline.grown(-max(1.5, 0.035 * across))
    if framed:
        colour = theme.palette.main if style.letter else accent
        page.shape(frame.path, center, stroke=colour, width=across / 110)
    if style.letter:  # on the frame, where no line of the rules reaches
        at, tag = center + 0.5j * frame.height - 0.004j * across, max(3.0, 0.068 * across)
        page.shape(rounded_box(1.5 * tag, tag, tag / 2), at, fill=WHITE)
        page.text(style.letter, at + 0.3j * tag, 0.9 * tag, fonts.DISPLAY, accent, "centre")
    page.text(
        card.game.heading,
        center + card.top * 1j,
        card.heading_size,
        fonts.DISPLAY,
        accent,
        "centre",
    )
    if card.picture and card.game.table:
        middle = center + (card.top + 0.6 * card.size + card.picture / 2) * 1j
        draw_diagram(page, card.game.table, outline, middle, card.picture, accent)
    for y, line in card.lines:
        page.text(line, center + y * 1j, card.size, align="centre")


@lru_cache(maxsize=16)
def _typeset_games(
    card: CardShape, games: tuple[Game, ...], _language: str
) -> tuple[RuleCard, ...]:
    inner = card.grown(-max(3.0, 0.075 * min(card.width, card.height)))
    widest = min(max(ems(game.heading, fonts.DISPLAY) for game in games), _HEADING_EMS) * _HEADING
    size = min((card.width * card.height) ** 0.5 / 21, 0.95 * inner.width / widest)
    while True:
        size = max(size, _SMALLEST_MM)
        cards = [each for game in games for each in _typeset_game(inner, game, size)]
        if len(cards) == len(games) or size == _SMALLEST_MM:
            return tuple(cards)
        size *= 0.94


def _typeset_game(inner: CardShape, game: Game, size: float) -> list[RuleCard]:
    """Centred on one card if it fits, and otherwise running on from card to card."""
    heading_ems = ems(game.heading, fonts.DISPLAY)
    heading_size = size * _HEADING * min(1, _HEADING_EMS / heading_ems)
    needed = heading_ems * heading_size
    tops = np.linspace(-inner.height / 2 + size * _HEADING, 0, 14).tolist()
    tops = [top for top in tops if _room(inner, top, size * _HEADING) >= needed] or [-size]
    waiting = [_pieces(paragraph, size, 0.8 * inner.width) for paragraph in game.paragraphs]
    picture = _PICTURE * size if game.table and size >= _LEAST_PICTURED_MM else 0
    cards = []
    while waiting:
        best, chosen = _fill(inner, tops[0] + picture, size, waiting), tops[0]
        for top in tops[1:]:
            lines, rest = _fill(inner, top + picture, size, waiting)
            if rest or lines[-1][0] > size * _HEADING * 0.7 - top + size / 2:
                break
            best, chosen = (lines, rest), top
        cards.append(RuleCard(game, size, heading_size, chosen, tuple(best[0]), picture))
        waiting, picture = best[1], 0
    return cards


def _pieces(paragraph: str, size: float, widest: float) -> list[str]:
    """A word that no line would hold comes in parts."""
    found = []
    for piece in pieces(_BEFORE_A_NUMBER.sub("\u00a0", paragraph)):
        word = piece.removesuffix(" ")
        *starts, end = lines_of(word, size, widest) if ems(word) * size > widest else [word]
        found += [*starts, end + piece.removeprefix(word)]
    return found


def _fill(
    inner: CardShape, top: float, size: float, paragraphs: list[list[str]]
) -> tuple[list[tuple[float, str]], list[list[str]]]:
    """The lines that fit under a heading at `top`, and the words that do not.

    Only the first paragraph may be split between two cards.
    """
    lines: list[tuple[float, str]] = []
    y, leading = top + 0.3 * size, _LEADING + more_leading()
    for index, words in enumerate(paragraphs):
        y, before = y + _PARAGRAPH_GAP * size, len(lines)
        while words:
            y += leading * size
            widths = np.cumsum([ems(word) for word in words]) * size
            count = int((widths <= _room(inner, y, size) + size / 4).sum())
            if count:
                lines.append((y, "".join(words[:count]).rstrip()))
            elif y > 0:  # Above the middle, the next line is wider.
                if index:
                    return lines[:before], paragraphs[index:]
                return lines, [words, *paragraphs[index + 1 :]]
            words = words[count:]
    return lines, []


def _room(inner: CardShape, baseline: float, size: float) -> float:
    """How wide a line may be. Cards are symmetrical, so the lower right quarter tells."""
    y = max(abs(baseline - 0.75 * size), abs(baseline + 0.2 * size))
    if y > inner.height / 2:
        return 0
    if inner.kind == "hexagon":
        return min(inner.width, 2 * 3**0.5 * (inner.height / 2 - y))
    into_corner = max(0, y - (inner.height / 2 - inner.corner))
    return float(inner.width - 2 * (inner.corner - (inner.corner**2 - into_corner**2) ** 0.5))
