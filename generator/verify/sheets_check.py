"""Check a PDF of cards. Its cut marks, labels, colour, bleed and backs are checked here."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import shapely
from shapely import affinity

from generator.basics.colours import WHITE
from generator.basics.geometry import Floats
from generator.basics.reporting import Check
from generator.i18n import to_translate, tr, translated
from generator.verify.backs_check import check_back_shift, check_own_backs, check_pile_dots
from generator.verify.expected import Expected
from generator.verify.matches_check import check_matches
from generator.verify.names_check import check_names
from generator.verify.read_cards import PrintedCard, PrintedDeck, read_cards
from generator.verify.read_pdf import Drawn, PrintedPage, apply
from generator.verify.report import Faults, Report, outcome
from generator.verify.spacing_check import check_spacing

_TOLERANCE_MM = 0.1
_MARK_NAMES = {
    "outline": to_translate("Every card has a light outline to cut along."),
    "dashed": to_translate("Every card has a dashed outline to cut along."),
    "crop": to_translate("Crop marks line up with the cards, and stay off them."),
    "guillotine": to_translate("Guillotine lines run along every card's sides, and through none."),
    "none": to_translate("No cut line is printed."),
}


def check_sheets(pdf: bytes, expected: Expected) -> Report:
    deck = read_cards(pdf, expected.asked.stretch, expected.bundled)
    cards = {
        card.number: sorted(printed.symbol for printed in card.symbols)
        for card in sorted(deck.cards, key=lambda card: card.number)
    }
    match_checks, match_figures = check_matches(cards, deck, expected)
    spacing_checks, spacing_figures = check_spacing(deck, expected)
    if expected.asked.faces == "together":
        match_checks.append(check_names(deck, expected))
    checks = (*match_checks, *spacing_checks, *_check_finishing(deck, expected))
    return Report(expected.title, checks, match_figures | spacing_figures, cards, expected.names)


def _check_finishing(deck: PrintedDeck, expected: Expected) -> Iterator[Check]:
    yield _cut_marks(deck, expected)
    if expected.asked.labelled:
        faults: Faults = [
            card.fault(to_translate("Card {card} lacks its number or its set's letter."))
            for card in deck.cards
            if not _has_label(card)
        ]
        yield outcome("labels", faults, tr("Every card carries its small number or set letter."))
    if faults := _wrong_colours(deck, expected):
        yield outcome("card_color", faults, "")
    if expected.asked.bleed_mm:
        yield _bleed(deck, expected)
    if expected.asked.backs != "none":
        yield from _backs(deck, expected)
    elif expected.asked.faces == "piles":
        yield check_pile_dots(deck, expected)
    if expected.asked.back_offset:
        yield from check_back_shift(deck, expected)


def _by_page(every: Sequence[PrintedCard]) -> Iterator[tuple[PrintedPage, list[PrintedCard]]]:
    for _, group in groupby(every, lambda card: card.page.number):
        cards = list(group)
        yield cards[0].page, cards


def _cut_marks(deck: PrintedDeck, expected: Expected) -> Check:
    kind = expected.asked.cut_marks
    wanted = {"outline": "solid", "dashed": "dashed"}.get(kind, "")
    faults: Faults = []
    for page, cards in _by_page(deck.cards):
        lines = [path for path in page.paths("Mark") if len(path) > 1]
        marks = shapely.MultiLineString(lines)
        for card in cards:
            inside = card.cut.buffer(-_TOLERANCE_MM) if lines else None
            if inside is not None and marks.intersects(inside):
                faults.append(card.fault(to_translate("A cut mark runs across card {card}.")))
            elif card.stroke != wanted or (kind in ("crop", "guillotine")) != _in_line(card, lines):
                faults.append(card.fault(to_translate("Card {card} has the wrong cut marks.")))
    return outcome("cut_marks", faults, translated(_MARK_NAMES[kind]))


def _in_line(card: PrintedCard, lines: list[Floats]) -> bool:
    """Whether some marks continue both of the card's upright sides."""
    upright = np.array([line[0, 0] for line in lines if np.ptp(line[:, 0]) < 1e-3])
    left, _, right, _ = card.cut.bounds
    return all(np.abs(upright - x).min(initial=np.inf) < _TOLERANCE_MM for x in (left, right))


def _has_label(card: PrintedCard) -> bool:
    return any(
        item.properties == {"Card": card.number, "Copy": card.copy}
        and card.cut.contains(shapely.LineString(item.paths[0]))
        for item in card.page.tagged("Label")
        if item.paths
    )


def _ground(page: PrintedPage, tag: str) -> shapely.Geometry:
    rings = [path for path in page.paths(tag) if len(path) > 2]
    return shapely.union_all([shapely.Polygon(ring).buffer(0) for ring in rings])


def _reaches(ground: shapely.Geometry, cut: shapely.Polygon, bleed: float) -> bool:
    return bool(shapely.covers(ground, cut.buffer(bleed - _TOLERANCE_MM)))


def _wrong_colours(deck: PrintedDeck, expected: Expected) -> Faults:
    faults: Faults = []
    for page, cards in _by_page(deck.cards):
        grounds = [
            (shapely.Polygon(item.paths[0]), item.fill)
            for item in page.tagged("Ground")
            if item.filled and len(item.paths[0]) > 2
        ]
        for card in cards:
            under = [fill for ground, fill in grounds if ground.contains(card.cut.centroid)]
            if (under[-1] if under else WHITE) != expected.card_colour:
                faults.append(card.fault(to_translate("Card {card} has the wrong colour.")))
    return faults


def _bleed(deck: PrintedDeck, expected: Expected) -> Check:
    faults: Faults = []
    for page, cards in _by_page(deck.cards):
        ground = _ground(page, "Ground")
        faults += [
            card.fault(to_translate("The background of card {card} stops short of its bleed."))
            for card in cards
            if not _reaches(ground, card.cut, expected.asked.bleed_mm)
        ]
    all_well = tr("The background reaches {mm} mm past the cut.", mm=expected.asked.bleed_mm)
    return outcome("bleed", faults, all_well)


def _backs(deck: PrintedDeck, expected: Expected) -> Iterator[Check]:
    faults, behind = look_behind(deck.pages, deck.cards, expected)
    all_well = tr(
        "Every card has its back right behind it, the same way up and reaching "
        "{mm} mm past the cut.",
        mm=expected.asked.back_bleed_mm,
    )
    yield outcome("backs", faults, all_well)
    if expected.asked.copies > 1 or expected.asked.faces == "piles":
        backs = [(card, deck.backs[back.form_id]) for card, back in behind if back.form_id]
        yield check_own_backs(backs, expected)


def look_behind(
    pages: Sequence[PrintedPage], fronts: Sequence[PrintedCard], expected: Expected
) -> tuple[Faults, list[tuple[PrintedCard, Drawn]]]:
    """Turn each sheet over, as the printer or the fold will, and look behind each card."""
    faults: Faults = []
    behind: list[tuple[PrintedCard, Drawn]] = []
    duplex, offset = expected.asked.backs == "duplex", expected.asked.back_offset
    for page, cards in _by_page(fronts):
        if duplex and (page.number % 2 == 0 or page.number == len(pages)):
            message = tr("Page {page} has no back page.", page=page.number)
            faults.append((tuple(card.number for card in cards), message))
            continue
        reverse = pages[page.number] if duplex else page
        hinge_is_upright = not duplex or expected.turns_like_a_book(page.width, page.height)
        flip = (-1, 1) if hinge_is_upright else (1, -1)
        backs = [item for item in reverse.tagged("Back") if item.form_corners is not None]
        ground = _ground(reverse, "Back")
        for card in cards:
            cut = affinity.scale(card.cut, *flip, origin=(page.width / 2, page.height / 2))
            cut = affinity.translate(cut, offset.real, offset.imag)
            back = _back_at(cut, backs)
            if back:
                behind.append((card, back))
            bleed = expected.asked.back_bleed_mm
            if fault := _back_fault(card.number, cut, back, ground, hinge_is_upright, bleed):
                faults.append(((card.number,), fault))
    return faults, behind


def _back_at(cut: shapely.Polygon, backs: list[Drawn]) -> Drawn | None:
    """The one that is drawn last, and so is seen."""
    middle = np.array(cut.centroid.coords[0])
    there = (b for b in backs[::-1] if np.hypot(*(b.matrix[2, :2] - middle)) < _TOLERANCE_MM)
    return next(there, None)


def _back_fault(
    card: int,
    cut: shapely.Polygon,
    back: Drawn | None,
    ground: shapely.Geometry,
    upright: bool,
    bleed: float,
) -> str:
    if back is None or back.form_corners is None:
        return tr("The back of card {card} is missing or out of line.", card=card)
    if not np.allclose(back.matrix[:2, :2], np.eye(2) * (1 if upright else -1), atol=1e-3):
        return tr("The back of card {card} is turned or scaled.", card=card)
    picture = shapely.Polygon(apply(back.matrix, back.form_corners))
    if _reaches(ground, cut, bleed) and _reaches(picture, cut, bleed):
        return ""
    return tr("The back of card {card} stops short.", card=card)
