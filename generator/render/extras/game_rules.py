"""The games, and which of them a deck can play with how many players."""

from collections.abc import Iterator
from dataclasses import replace

from generator.basics.frozen import frozen
from generator.design import Design
from generator.i18n import sentences, to_translate, tr, translated, trn
from generator.render.extras import game_diagrams as pictures
from generator.render.extras.box_facts import Facts
from generator.render.extras.diagrams import Diagram

_A_CLASS, _A_GROUP = 30, 13
_MOST_FOR_A_TODDLER = 8  # symbols on a card


@frozen
class Game:
    """The last paragraph is its goal. With no diagram it is the introduction, with an example."""

    heading: str
    paragraphs: tuple[str, ...]
    diagram: Diagram | None = None
    least_cards: int = 0
    players: tuple[int, int] | None = None  # if the deck's size does not decide
    age: int = 0  # only of those for small children


_CALLING = to_translate(
    "Everyone looks at once. Be the first to call the match! After a wrong call, count to three."
)
_GAMES = (
    Game(
        to_translate("How to play"),
        (
            to_translate("Any two cards share exactly one symbol. Its size and angle may differ."),
            _CALLING,
        ),
    ),
    Game(
        # Translators: the name of a game. Make up a short, playful one.
        to_translate("Clean Sweep"),
        (
            to_translate(
                "Put one card face up in the centre. Deal the rest into a face-up pile for each "
                "player."
            ),
            to_translate(
                "Call the match between your top card and the centre, then drop your card on it."
            ),
            to_translate("The first with no cards wins."),
        ),
        pictures.CLEAN_SWEEP,
        least_cards=3,
    ),
    Game(
        # Translators: the name of a game. Make up a short, playful one.
        to_translate("Magpie"),
        (
            to_translate("Everyone gets one card, face up. Stack the rest face up in the centre."),
            to_translate(
                "Call the match between your top card and the centre’s, then add that card to your "
                "pile."
            ),
            to_translate("When none is left, most cards wins."),
        ),
        pictures.MAGPIE,
        least_cards=3,
    ),
    Game(
        # Translators: the name of a game. Make up a short, playful one.
        to_translate("Not Mine!"),
        (
            to_translate("Everyone holds one card on an open palm."),
            to_translate(
                "Call its match with a rival’s top card, and put all that you hold on theirs."
            ),
            to_translate("The last one holding keeps those cards. Deal again until they run out."),
            to_translate("Fewest cards wins."),
        ),
        pictures.NOT_MINE,
        least_cards=2,
    ),
    Game(
        # Translators: the name of a game. Make up a short, playful one.
        to_translate("Special Delivery"),
        (
            to_translate("Everyone gets one card, face up. Stack the rest face up in the centre."),
            to_translate(
                "Call the match between the centre’s top card and a rival’s, then give it to that "
                "rival."
            ),
            to_translate("When none is left, fewest cards wins."),
        ),
        pictures.SPECIAL_DELIVERY,
        least_cards=3,
    ),
    Game(
        # Translators: the name of a game. Make up a short, playful one.
        to_translate("Daisy Picking"),
        (
            to_translate(
                "Lay one card in the centre, and around it one for each player. Turn them all up."
            ),
            to_translate(
                "Call an outer card’s match with the centre to take it. The centre card stays."
            ),
            to_translate("Deal again until the cards run out. Most cards wins."),
        ),
        pictures.DAISY_PICKING,
        least_cards=3,
    ),
)
_ALL_ALIKE = to_translate("Any two cards share exactly one symbol.")
_TWO_FACES = to_translate("Here a symbol has two faces, and either one matches the other.")
_MANY_FACES = to_translate("Here a symbol has several faces, and each matches the others.")

_PILE_GAMES = (
    Game(
        to_translate("How to play"),
        (
            to_translate(
                "Any card of pile 1 shares exactly one symbol with any card of pile 2, but each "
                "pile shows it in its own way."
            ),
            to_translate(
                "Everyone looks at once. Call both halves of the match aloud. The first voice wins."
            ),
        ),
    ),
    Game(
        # Translators: the name of a game. Make up a short, playful one.
        to_translate("Two Piles"),
        (
            to_translate(
                "Before each game, sort the cards into pile 1 and pile 2, and shuffle each."
            ),
            to_translate(
                "The backs show the pile. Cards with no backs have one dot or two at the edge."
            ),
            to_translate("Always match one pile against the other."),
        ),
        pictures.TWO_PILES,
        least_cards=2,
    ),
    Game(
        # Translators: the name of a game. Make up a short, playful one.
        to_translate("Face Off"),
        (
            to_translate(
                "Put the two piles face down, side by side. Turn up the top card of each."
            ),
            to_translate("Call their match to take both cards, then turn up two more."),
            to_translate("When a pile runs out, most cards wins."),
        ),
        pictures.FACE_OFF,
        least_cards=2,
    ),
    Game(
        # Translators: the name of a game. Make up a short, playful one.
        to_translate("Home Run"),
        (
            to_translate(
                "Deal pile 1 into a face-up stack for each player. Stack pile 2 face up in the "
                "centre."
            ),
            to_translate(
                "Call the match between your top card and the centre’s, then put both aside."
            ),
            to_translate("The first with no cards wins."),
        ),
        pictures.HOME_RUN,
        least_cards=3,
    ),
    Game(
        # Translators: the name of a game. Make up a short, playful one.
        to_translate("Fishing"),
        (
            to_translate(
                "Everyone keeps one card of pile 1, face up. Stack pile 2 face up in the centre."
            ),
            to_translate(
                "Call your card’s match with the centre’s top card to catch it. Lay it face down."
            ),
            to_translate("When none is left, most cards wins."),
        ),
        pictures.MAGPIE,
        least_cards=3,
    ),
    Game(
        # Translators: the name of a game. Make up a short, playful one.
        to_translate("Beat the Clock"),
        (
            to_translate("Play alone or as one team, with two minutes on a timer."),
            to_translate(
                "Turn up a card from each pile, call the match, and turn up the next two."
            ),
            to_translate("Count your pairs, and try to beat that next time."),
        ),
        pictures.FACE_OFF,
        least_cards=2,
        players=(1, 4),
    ),
)

_TWO_MATCHES = Game(
    to_translate("How to play"),
    (
        to_translate(
            "Any two cards share exactly two symbols. In every game, the match is both of them."
        ),
        _CALLING,
    ),
)
_TWO_MATCHES_IN_PILES = Game(
    to_translate("How to play"),
    (
        to_translate(
            "Any card of pile 1 shares exactly two symbols with any card of pile 2, but each "
            "pile shows them in its own way."
        ),
        to_translate(
            "Everyone looks at once. The match is both symbols: call them aloud. The first "
            "voice wins."
        ),
    ),
)
_THREE_CARD_GAMES = (
    Game(
        to_translate("How to play"),
        (
            to_translate(
                "Any three cards share exactly one symbol. Others are on just two of them, and do "
                "not count."
            ),
            _CALLING,
        ),
    ),
    Game(
        # Translators: the name of a game. Make up a short, playful one.
        to_translate("Triangle"),
        (
            to_translate("Lay three cards face up. Stack the rest face down."),
            to_translate(
                "Call their match to take one of them, and fill its place from the stack."
            ),
            to_translate("When the stack runs out, most cards wins."),
        ),
        pictures.TRIANGLE,
        least_cards=3,
    ),
    Game(
        # Translators: the name of a game. Make up a short, playful one.
        to_translate("Third Wheel"),
        (
            to_translate(
                "Put two cards face up in the centre. Deal the rest into a face-up pile for each "
                "player."
            ),
            to_translate("Call your top card’s match with both, then drop it on one of them."),
            to_translate("The first with no cards wins."),
        ),
        pictures.THIRD_WHEEL,
        least_cards=4,
    ),
    Game(
        # Translators: the name of a game. Make up a short, playful one.
        to_translate("Three in a Row"),
        (
            to_translate("Play alone or as one team, with two minutes on a timer."),
            to_translate(
                "Turn up three cards, call their match, and replace the oldest. Reshuffle as you "
                "need."
            ),
            to_translate("Count your calls, and try to beat that next time."),
        ),
        pictures.THREE_IN_A_ROW,
        least_cards=4,
        players=(1, 4),
    ),
)

_LITTLE_TRAIN = Game(
    # Translators: the name of a game for small children. Make up a short, playful one.
    to_translate("Little Train"),
    (
        to_translate("Stack up to ten cards face down. Turn up the first: it is the engine."),
        to_translate(
            "In turn, and with no hurry, turn up a card. Find its match with the last one, and "
            "hook it on."
        ),
        to_translate("Finish the train, and you all win."),
    ),
    pictures.LITTLE_TRAIN,
    least_cards=3,
    players=(1, 4),
    age=3,
)
_HIDE_AND_SEEK = Game(
    # Translators: the name of a game for small children. Make up a short, playful one.
    to_translate("Hide and Seek"),
    (
        to_translate("Lay four cards face up. A grown-up names a symbol that is on one of them."),
        to_translate("Find where it hides, and keep that card. Then it is the next child’s turn."),
        to_translate("Find all four, and you all win."),
    ),
    pictures.HIDE_AND_SEEK,
    least_cards=4,
    players=(2, 5),
    age=3,
)


def games_for(design: Design) -> tuple[Game, ...]:
    """In the language in force. A game that the deck cannot play is left out."""
    count = len(design.cards)
    basics, *games = _usual_games(design)
    games += [*_triplet(design), *_mingle(design), *_for_toddlers(design)]
    at_a_table = 2, Facts.of(design).players  # as on the box
    playable = (
        replace(game, players=game.players or at_a_table)
        for game in games
        if count >= game.least_cards
    )
    return translated((basics, *playable))


def _usual_games(design: Design) -> tuple[Game, ...]:
    rule, spec = design.settled.size.rule, design.card_options
    if design.pile(1):
        return _PILE_GAMES if rule.matches == 1 else (_TWO_MATCHES_IN_PILES, *_PILE_GAMES[1:])
    basics, *games = _THREE_CARD_GAMES if rule.among == 3 else _GAMES
    if rule.matches == 2:
        basics = _TWO_MATCHES
    elif rule.among == 2 and (spec.rotation, spec.size_variation) == ("upright", "none"):
        basics = replace(basics, paragraphs=(_ALL_ALIKE, _CALLING))
    most_faces = max(len(symbol.faces) for symbol in design.symbols)
    if design.symbol_options.faces == "mixed" and most_faces > 1:
        faces = _TWO_FACES if most_faces == 2 else _MANY_FACES
        basics = replace(basics, paragraphs=(*basics.paragraphs, faces))
    return basics, *games


def _triplet(design: Design) -> Iterator[Game]:
    rule = design.settled.size.rule
    if rule.among == 3 or design.pile(1):
        return
    # Among so many cards, one shares the same symbol with two of the others.
    sure = rule.per_card // rule.matches + 2
    count = 6 if sure <= 6 else 9
    lay = trn("Lay {count} card face up.", "Lay {count} cards face up.", count)
    yield Game(
        # Translators: the name of a game, in which three cards show one symbol.
        tr("Triplet"),
        (
            sentences(lay, tr("Stack the rest face down.")),
            tr(
                "Call a symbol that is on three cards. Take those, and lay three more. Stuck? Add "
                "a card."
            ),
            tr("When no triplet is left, most cards wins."),
        ),
        pictures.triplet(count),
        least_cards=sure + 6,  # for three triplets
    )


def _mingle(design: Design) -> Iterator[Game]:
    """Where one set is too few for a class, the class's sets are mixed."""
    count = len(design.cards)
    sets = design.print_options.copies if count < _A_CLASS else 1
    if design.settled.size.rule.among == 3 or count * sets < _A_GROUP or count < 7:
        return
    dealing = tr("Give everyone one card. Walk about, and pair up with anyone.")
    if design.pile(1):
        dealing = tr("Give everyone one card, half from each pile. Pair up with the other pile.")
    twins = tr("Mix the sets. Same card? Move on.") if sets > 1 else None
    yield Game(
        # Translators: the name of a game for a whole class. Make up a short, playful one.
        tr("Mingle"),
        (
            sentences(dealing, twins),
            tr("Call your match first to score a point. Swap cards, and find a new partner."),
            tr("The first with ten points wins."),
        ),
        pictures.MINGLE,
        players=(6, min(count * sets, 2 * _A_CLASS)),
    )


def _for_toddlers(design: Design) -> tuple[Game, ...]:
    """Only where nothing must be read, and a match looks the same on both cards."""
    rule, shown = design.settled.size.rule, {(p.symbol, p.face) for c in design.cards for p in c}
    is_plain = len(shown) == len(dict(shown)) and not design.pile(1)
    faces = (design.symbols[symbol].faces[face] for symbol, face in shown)
    needs_reading = any(face.em and len(face.name) > 1 for face in faces)
    if needs_reading or not is_plain or rule.per_card > _MOST_FOR_A_TODDLER:
        return ()
    return (_LITTLE_TRAIN, _HIDE_AND_SEEK)[rule.among == 3 :]
