"""The rules, set inside cards of the deck's own shape and size.

A card has a picture, numbered steps under it, and last the goal. The text is set from the foot
upwards, and the picture takes what is left.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import median_low

import fonts
from fonts import Family
from generator.basics.colours import BLACK, WHITE, blend, contrast, legible_on
from generator.basics.frozen import frozen
from generator.design import Design, once_a_design
from generator.i18n import language, listed, tr, trn
from generator.options.card_shape import Path, circle, rounded_box
from generator.render.card_front import SetStyle
from generator.render.extras.card_frame import SMALLEST_TEXT_MM, Frame, draw_frame, frame_of
from generator.render.extras.diagrams import draw_diagram
from generator.render.extras.example_pair import RING_COLOUR, Example, draw_example, example_size
from generator.render.extras.game_rules import Game, games_for
from generator.render.extras.key_cards import names_in_key
from generator.render.pdf.document import NEAR_BLACK, Align, Canvas
from generator.render.pdf.typesetting import ems, mirrored, more_leading
from generator.render.pdf.word_wrap import centred_lines, ragged_lines
from generator.render.theme.theme import theme_of

# In the text's size:
_LEADING, _GAP, _INDENT, _LONGEST_LINE, _MARGIN = 1.27, 0.42, 1.7, 56, 0.6
# The least height of a picture, as a share of the white space:
_DIAGRAM, _EXAMPLE, _SQUEEZED = 0.33, 0.56, 0.24
_MOST_CARDS = 10  # as many as there are where each game has one
_BEFORE_A_NUMBER = re.compile(r" (?=\d)")  # "pile 1" stays on one line


@frozen
class _Paragraph:
    text: str
    step: int = 0  # With no number, it is centred.
    is_bold: bool = False

    @property
    def family(self) -> Family:
        return fonts.BOLD if self.is_bold else fonts.REGULAR


@frozen
class RuleCard:
    game: Game
    size: float
    paragraphs: tuple[tuple[_Paragraph, float, list[str]], ...]  # with first baseline and lines
    steps_width: float
    picture: float  # its height, under the heading


@once_a_design
def rule_cards(design: Design) -> tuple[RuleCard, ...]:
    """Those of one set."""
    card = design.card_shape
    games = (replace(g, diagram=g.diagram and g.diagram.for_cards(card)) for g in games_for(design))
    return _typeset(frame_of(card), tuple(games), language())


def draw_rule_card(
    design: Design, example: Example | None, card: RuleCard, page: Canvas, style: SetStyle
) -> None:
    with page.grouped():
        _draw_words(page, design, style, card)
    if card.picture and example:
        _draw_picture(page, design, style, example, card)


def _draw_words(page: Canvas, design: Design, style: SetStyle, card: RuleCard) -> None:
    game, size, dark = card.game, card.size, theme_of(design, style.copy).palette.dark
    dark = dark if contrast(dark, WHITE) >= 4.5 else blend(dark, BLACK, 0.18)  # for small text
    dark = NEAR_BLACK if design.ink.is_colourless else dark
    draw_frame(page, design, style, game.heading, _feet(design, game))
    start = -card.steps_width / 2
    for paragraph, y, lines in card.paragraphs:
        if paragraph.step:
            _draw_number(page, design, paragraph.step, complex(start, y), size, dark)
        colour = dark if paragraph.is_bold else NEAR_BLACK
        align: Align
        x, align = (start + _INDENT * size, "start") if paragraph.step else (0, "centre")
        for row, line in enumerate(lines):
            at = mirrored(complex(x, y + row * _leading() * size), 0)
            page.text(line, at, size, paragraph.family, colour, align)


def _feet(design: Design, game: Game) -> list[str]:
    if not game.players:
        return [" ".join(design.title.split()), ""]
    least, most = game.players
    players = tr("{least}–{most} players", least=least, most=most)
    if least == most:
        players = trn("{count} player", "{count} players", most)
    age = tr("Age {age}+", age=game.age) if game.age else ""
    return [" · ".join(filter(None, [players, age])), age or players]


def _draw_number(
    page: Canvas, design: Design, number: int, at: complex, size: float, colour: str
) -> None:
    middle, is_filled = mirrored(at + (0.6 - 0.34j) * size, 0), design.ink.fills_backs
    page.shape(circle(1.15 * size), middle, fill=colour * is_filled, stroke=colour, width=0.15)
    colour = legible_on(colour) if is_filled else colour
    page.text(str(number), middle + 0.3j * size, 0.84 * size, fonts.BOLD, colour, "centre")


def _draw_picture(
    page: Canvas, design: Design, style: SetStyle, example: Example, card: RuleCard
) -> None:
    frame, height = frame_of(design.card_shape), card.picture
    middle = 1j * (frame.top + height / 2)
    if diagram := card.game.diagram:
        width = frame.room(frame.top + 0.2 * height, frame.top + 0.8 * height) - card.size
        scale = min(width / diagram.size.real, height / diagram.size.imag)
        draw_diagram(page, design, style, example, diagram, middle, scale)
        return
    call = _call(design, example)
    bubble = 1.6 * card.size * (0 < ems(call, fonts.BOLD) * card.size < 0.6 * frame.safe.width)
    taken = 1.15 * bubble
    edge = 0.2 * height * (frame.card.kind == "circle")
    room = complex(frame.room(frame.top + edge, frame.top + height - edge), height - taken)
    room = complex(room.real - card.size, 0.96 * room.imag)
    draw_example(page, design, middle - 0.5j * taken, room, NEAR_BLACK)
    if bubble:
        at = (
            middle
            + 0.5j * (example_size(design, room).imag + taken - bubble)
            + 0.15j * bubble * (not edge)
        )
        _draw_call(page, design, call, at, bubble)


def _call(design: Design, example: Example) -> str:
    """What a player of the example says."""
    names = names_in_key(design.symbols)
    said = [names[symbol][-1:] for symbol in example.shared]
    if not all(name and name[0][-1].isalpha() for name in said):
        return ""
    call = listed(name for [name] in said)
    # Translators: What a player calls out, as in “Dog!”
    return tr("{name}!", name=call[0].upper() + call[1:] if len(call) > 1 else call)


def _draw_call(page: Canvas, design: Design, call: str, at: complex, height: float) -> None:
    """A speech bubble, in the colour of the rings."""
    ink = NEAR_BLACK if design.ink.is_colourless else RING_COLOUR
    fill, letters = (ink, WHITE) if design.ink.fills_backs else (WHITE, ink)
    size = 0.62 * height
    width = max(ems(call, fonts.BOLD) * size + height, 2.2 * height)
    tip = at + width / 2 + (0.3 + 0.55j) * height
    tail: Path = [(tip,), (tip - (0.9 + 0.25j) * height,), (tip - (0.45 + 0.7j) * height,)]
    for stroke in ink, "":  # The second pass hides the line between the two.
        page.shape(tail, fill=fill, stroke=stroke, width=0.5)
        page.shape(rounded_box(width, height, height / 2), at, fill=fill, stroke=stroke, width=0.5)
    page.text(call, at + 0.33j * size, size, fonts.BOLD, letters, "centre")


def _leading() -> float:
    return _LEADING + more_leading()


@lru_cache(maxsize=16)
def _typeset(frame: Frame, games: tuple[Game, ...], _language: str) -> tuple[RuleCard, ...]:
    """All take one size of text, but for those that need a smaller."""
    on_a_tall_card = min((frame.bottom - frame.top) / 21, frame.across / 22)
    sizes = [max(frame.across / 27.5, on_a_tall_card, SMALLEST_TEXT_MM)]
    while sizes[-1] > SMALLEST_TEXT_MM:
        sizes.append(max(0.96 * sizes[-1], SMALLEST_TEXT_MM))

    def largest(game: Game, most: float) -> RuleCard | None:
        least, paragraphs = _DIAGRAM if game.diagram else _EXAMPLE, _paragraphs(game)
        tries = [(size, least) for size in sizes if size <= most] + [(sizes[-1], _SQUEEZED)]
        return next(filter(None, (_fitted(frame, game, paragraphs, *t) for t in tries)), None)

    found = [largest(game, sizes[0]) for game in games]
    usual = median_low(card.size if card else sizes[-1] for card in found)
    cards: dict[int, list[RuleCard]] = {}
    # Where games run on, the first two and those for small children get the room there is.
    for number in sorted(range(len(games)), key=lambda n: (n > 2, not games[n].age)):
        card = largest(games[number], usual)
        own = [card] if card else list(_run_on(frame, games[number], usual))
        if number < 2 or len(own) + sum(map(len, cards.values())) <= _MOST_CARDS:
            cards[number] = own
    return tuple(card for number in sorted(cards) for card in cards[number])


def _paragraphs(game: Game) -> list[_Paragraph]:
    texts = [_BEFORE_A_NUMBER.sub("\u00a0", text) for text in game.paragraphs]
    if not game.diagram:
        return [_Paragraph(text, is_bold=not n) for n, text in enumerate(texts)]
    *steps, goal = texts
    return [*(_Paragraph(text, n) for n, text in enumerate(steps, 1)), _Paragraph(goal, 0, True)]


def _run_on(frame: Frame, game: Game, size: float) -> Iterator[RuleCard]:
    """From card to card, with whole paragraphs on each."""
    waiting, picture = _paragraphs(game), _DIAGRAM
    while waiting:
        counts = range(len(waiting), -1 if picture else 0, -1)
        tries = (_fitted(frame, game, waiting[:count], size, picture) for count in counts)
        if card := next(filter(None, tries), None):
            yield card
            waiting, picture = waiting[len(card.paragraphs) :], 0
        else:
            size *= 0.96


def _fitted(
    frame: Frame, game: Game, paragraphs: Sequence[_Paragraph], size: float, least_picture: float
) -> RuleCard | None:
    """None if they do not fit."""
    space, leading = frame.bottom - frame.top, _leading() * size
    top, y = frame.top + least_picture * space, frame.bottom
    placed, steps_room, steps_width = [], 0.0, 0.0
    for paragraph in reversed(paragraphs):
        room = min(frame.room(top, y) / size - 2 * _MARGIN, _LONGEST_LINE)
        if paragraph.step:  # Steps start in one line, so the lowest decides for all.
            steps_room = steps_room or room
            lines, width = ragged_lines(paragraph.text, steps_room - _INDENT, paragraph.family)
            steps_width = max(steps_width, (width + _INDENT) * size)
        else:
            lines = centred_lines(paragraph.text, room, paragraph.family)
        y -= len(lines) * leading
        placed.append((paragraph, y + leading / 2 + 0.33 * size, lines))
        y -= _GAP * size
        if y < top - _GAP * size * (not least_picture):
            return None
    tallest = 1.0 if not game.diagram else 1.1 * game.diagram.size.imag / game.diagram.size.real
    picture = min(y - frame.top, tallest * frame.safe.width) * bool(least_picture)
    spare = max(y - frame.top - picture, 0)
    lifted = tuple((each, at - spare / 2, lines) for each, at, lines in reversed(placed))
    return RuleCard(game, size, lifted, steps_width, picture and picture + spare / 2)
