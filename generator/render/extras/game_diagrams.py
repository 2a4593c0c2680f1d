"""What each game's diagram shows. A ringed card of pile 1 comes before one of pile 2."""

from generator.render.extras.diagrams import Arrow, Card, Diagram, Hand, Person, Wheels

_LEFT, _RIGHT, _CENTRE = -1.3 + 0.12j, 1.3 + 0.12j, -0.12j
_TABLE = 4.9 + 1.5j
_HANDS = Hand(-1.7 + 0.1j, 65, size=0.85), Hand(1.7 + 0.1j, -65, size=0.85)

CLEAN_SWEEP = Diagram(
    _TABLE,
    (
        Card(_LEFT, ringed=True, stacked=True),
        Card(_CENTRE, ringed=True),
        Card(_RIGHT, stacked=True),
        *_HANDS,
        Arrow(-1.2 - 0.46j, -0.38 - 0.54j, 0.35),
    ),
)
MAGPIE = Diagram(
    _TABLE,
    (
        Card(_LEFT, ringed=True),
        Card(_CENTRE, ringed=True, stacked=True),
        Card(_RIGHT, pile=1),
        *_HANDS,
        Arrow(-0.38 - 0.56j, -1.2 - 0.42j, -0.35),
    ),
)
NOT_MINE = Diagram(
    4.9 + 1.6j,
    (
        Hand(-1.32 + 0.15j, 80, is_open=True, size=1.55),
        Hand(1.32 + 0.15j, -80, is_open=True, size=1.55),
        Card(-1.25 + 0.14j, ringed=True, size=0.85),
        Card(1.25 + 0.14j, ringed=True, size=0.85),
        Arrow(-0.6 - 0.55j, 0.6 - 0.55j, 0.3),
    ),
)
SPECIAL_DELIVERY = Diagram(
    _TABLE,
    (
        Card(_LEFT - 0.35),
        Card(_CENTRE + 0.1, ringed=True, stacked=True),
        Card(_RIGHT + 0.1, ringed=True),
        Hand(-0.27 - 0.04j, 48, size=0.72),
        Hand(2.16 + 0.15j, -25, is_open=True, size=0.75),
        Arrow(0.48 - 0.56j, 1.3 - 0.4j, 0.35),
    ),
)
DAISY_PICKING = Diagram(
    4.9 + 1.85j,
    (
        Card(0, ringed=True),
        *(Card(at, size=0.88) for at in (-1 - 0.47j, -1 + 0.47j, 1 + 0.47j)),
        Card(1 - 0.47j, ringed=True, size=0.88),
        Hand(-1.34 + 0.4j, 80, size=0.85),
        Hand(1.34 + 0.4j, -80, size=0.85),
        Arrow(1.5 - 0.6j, 2.15 - 0.3j),
    ),
)
MINGLE = Diagram(
    4.9 + 1.75j,
    (
        *(Person(complex(x, -0.1), 0.72) for x in (-2.1, 2.1)),
        *(Person(complex(x, -0.52), 1.08) for x in (-1.25, 1.25)),
        Card(-0.62 + 0.3j, ringed=True, turn=-8),
        Card(0.62 + 0.3j, ringed=True, turn=8),
        Arrow(-0.55 - 0.58j, 0.55 - 0.58j, 0.3),
        Arrow(0.45 - 0.3j, -0.45 - 0.3j, -0.25),
    ),
)
LITTLE_TRAIN = Diagram(
    4.9 + 1.55j,
    (
        *(Wheels(complex(x, 0.5)) for x in (-1.85, -0.7, 0.45)),
        Card(-1.85 - 0.06j),
        Card(-0.7 - 0.06j, ringed=True),
        Card(0.6 - 0.24j, ringed=True, turn=12),
        Card(1.9 + 0.06j, stacked=True, face_down=True),
        Arrow(1.75 - 0.52j, 1.05 - 0.6j, -0.35),
    ),
)
HIDE_AND_SEEK = Diagram(
    4.9 + 1.55j,
    (
        *(Card(complex(1.1 * n - 1.65, -0.25), ringed=n == 2) for n in range(4)),
        Hand(0.72 + 0.12j, -62, size=0.8),
    ),
)


def triplet(count: int) -> Diagram:
    """So many cards in two rows."""
    width = (count + 1) // 2
    places = [complex(1.06 * (n - (width - 1) / 2), -0.5) for n in range(width)]
    places += [complex(1.06 * (n - (count - width - 1) / 2), 0.5) for n in range(count - width)]
    cards = (Card(at, n in (1, width - 1, count - 2), size=0.95) for n, at in enumerate(places))
    return Diagram(5.4 + 2j, (*cards, Hand(places[-1] + 0.52 - 0.1j, -70, size=0.75)))


TWO_PILES = Diagram(
    _TABLE,
    (
        Card(-0.7 - 0.06j, stacked=True, face_down=True, pile=1, size=1.15),
        Card(0.7 - 0.06j, stacked=True, face_down=True, pile=2, size=1.15),
        Hand(-1.15, 75),
        Hand(1.15, -75),
    ),
)
FACE_OFF = Diagram(
    _TABLE,
    (
        Card(-1.85 + 0.08j, stacked=True, face_down=True, pile=1),
        Card(1.85 + 0.08j, stacked=True, face_down=True, pile=2),
        Card(-0.55 + 0.12j, ringed=True),
        Card(0.55 + 0.12j, ringed=True),
        Arrow(-1.7 - 0.5j, -0.72 - 0.42j, 0.35),
        Arrow(1.7 - 0.5j, 0.72 - 0.42j, -0.35),
    ),
)
HOME_RUN = Diagram(
    _TABLE,
    (
        Card(_LEFT, ringed=True, stacked=True),
        Card(_CENTRE, ringed=True, stacked=True),
        Card(_RIGHT, stacked=True, pile=1),
        *_HANDS,
    ),
)
TRIANGLE = Diagram(
    4.9 + 1.9j,
    (
        *(Card(at, ringed=True) for at in (-0.45j, -0.56 + 0.45j, 0.56 + 0.45j)),
        Card(1.8 - 0.1j, stacked=True, face_down=True),
        Hand(-0.95 + 0.35j, 80),
        Arrow(1.4 - 0.58j, 0.55 - 0.65j, -0.3),
    ),
)
THIRD_WHEEL = Diagram(
    5.2 + 1.5j,
    (
        Card(-1.35 + 0.12j, ringed=True, stacked=True),
        Card(-0.1 - 0.12j, ringed=True),
        Card(0.96 - 0.12j, ringed=True),
        Card(2.1 + 0.12j, stacked=True),
        Hand(-1.75 + 0.1j, 70, size=0.85),
        Arrow(-1.25 - 0.46j, -0.46 - 0.56j, 0.35),
    ),
)
THREE_IN_A_ROW = Diagram(
    _TABLE,
    (
        *(Card(complex(x, 0.12), ringed=True) for x in (-1.8, -0.7, 0.4)),
        Card(1.8 + 0.08j, stacked=True, face_down=True),
        Arrow(1.65 - 0.5j, 0.6 - 0.42j, -0.35),
    ),
)
