"""What a shop's box tells at a glance: the age, the number of players and the playing time."""

import numpy as np

import fonts
from generator.basics.frozen import frozen
from generator.design import Design
from generator.i18n import is_right_to_left, tr
from generator.options.card_shape import Path, circle, polygon_path
from generator.render.pdf.document import Canvas
from generator.render.pdf.typesetting import ems

_AGES = {4: 3, 6: 4, 8: 6}  # by the most symbols on a card
_READING_AGE, _HARD_AGE = 6, 8
_ICON, _BESIDE, _APART = 1.5, 0.4, 1.3  # in the size of the letters


@frozen
class Facts:
    age: int
    players: int  # at most
    minutes: int

    @classmethod
    def of(cls, design: Design) -> "Facts":
        size = design.settled.size
        fitting = (age for most, age in _AGES.items() if size.rule.per_card <= most)
        age = next(fitting, _HARD_AGE) if size.rule.is_usual else _HARD_AGE
        if any(design.face(placement).em for placement in design.cards[0]):
            age = max(age, _READING_AGE)
        minutes = 5 if size.cards <= 21 else 10 if size.cards <= 43 else 15
        return cls(age, min(max(size.cards // 3, 2), 6 if size.cards < 44 else 8), minutes)

    @property
    def texts(self) -> list[str]:
        return [
            # Translators: On the box, beside an icon: the youngest age that it suits.
            tr("Age {age}+", age=self.age),
            # Translators: On the box, beside an icon. {most} is from 3 to 8.
            tr("2–{most} players", most=self.players) if self.players > 2 else tr("2 players"),
            # Translators: On the box, beside a clock: a game takes 5, 10 or 15 minutes.
            tr("{minutes} min", minutes=self.minutes),
        ]


def draw_facts(canvas: Canvas, design: Design, at: complex, room: complex, colour: str) -> None:
    """In one line around `at`, each after its icon."""
    texts = Facts.of(design).texts
    widths = [_ICON + _BESIDE + ems(text, fonts.BOLD) for text in texts]
    size = min(room.imag / 1.7, room.real / (sum(widths) + 2 * _APART))
    apart = min((room.real / size - sum(widths)) / 2, 2.2 * _APART)
    ahead = -size if is_right_to_left() else size
    start = at - ahead * (sum(widths) / 2 + apart)
    for text, width, icon in zip(texts, widths, (_child, _players, _clock), strict=True):
        with canvas.moved(start + ahead * _ICON / 2, size * _ICON / 2):
            icon(canvas, colour)
        baseline = start + ahead * (_ICON + _BESIDE) + 0.36j * size
        canvas.text(text, baseline, size, fonts.BOLD, colour)
        start += ahead * (width + apart)


# The icons lie within the unit circle.


def _child(canvas: Canvas, colour: str) -> None:
    canvas.shape(circle(1.8), stroke=colour, width=0.2)
    for eye in (-0.32, 0.32):
        canvas.shape(circle(0.27), eye - 0.22j, fill=colour)
    smile: Path = [(-0.42 + 0.2j,), (-0.22 + 0.56j, 0.22 + 0.56j, 0.42 + 0.2j)]
    canvas.shape(smile, stroke=colour, width=0.17, closed=False)


def _players(canvas: Canvas, colour: str) -> None:
    shoulders = np.exp(-1j * np.linspace(0, np.pi, 13))
    for x, size in ((-0.48, 1.0), (0.62, 0.8)):
        canvas.shape(circle(0.74 * size), x + 0.85j - 1.35j * size, fill=colour)
        body = size * (0.56 * shoulders.real + 0.88j * shoulders.imag)
        canvas.shape(polygon_path(body), x + 0.85j, fill=colour)


def _clock(canvas: Canvas, colour: str) -> None:
    canvas.shape(circle(1.8), stroke=colour, width=0.2)
    canvas.line([-0.55j, 0.05j, 0.42 + 0.28j], colour, 0.19)
