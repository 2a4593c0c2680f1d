"""A finished deck as pages show it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from generator.art.face import Face
from generator.art.inks.styles import Inking
from generator.art.raster import as_jpeg, on_white
from generator.basics.geometry import to_xy
from generator.basics.pdfium import draw_pages
from generator.dealing.deal_cards import whole_plane
from generator.design import Design
from generator.layout.by_hand import SMALLEST_MM
from generator.layout.lay_out import moved_card, packing_rules
from generator.options.deal_options import Move
from generator.options.errors import InputError
from generator.previews.spoken import spoken_names
from generator.render.card_svg import card_frame, face_frame, face_svg, svg_path
from generator.saved.archive import placement_json
from generator.symbols.candidates import renamed
from generator.symbols.deck_symbols import title_of


def in_readers_language(design: Design) -> Design:
    """With the title and the names that nobody gave in the language in force, not the deck's."""
    default = design.settled.default_title
    settled = design.settled
    with suppress(InputError):  # Its pack is gone.
        settled = replace(settled, title=title_of(default) if default else design.title)
    return replace(design, settled=settled, symbols=tuple(map(renamed, design.symbols)))


def symbol_svg(design: Design, symbol: int) -> str:
    shown = design.symbols[symbol]
    return face_svg(design.inking.printed(shown.faces[min(shown.joined, default=0)]))


def card_view_box(design: Design) -> str:
    """A card picture's own frame, so that a ring drawn over it lands on the symbol."""
    return " ".join(f"{value:g}" for value in card_frame(design.card_shape))


def page_jpeg(pdf: bytes, page: int) -> bytes:
    """A small picture of one page, counted from 1."""
    [pixels] = draw_pages(pdf, 0.55, clear=False, only=page - 1)
    return as_jpeg(on_white(pixels)).data


def plane_of(design: Design) -> list[tuple[int, ...]] | None:
    """Its cards, then those that it leaves out. None if it is no part of a plane."""
    cards = [tuple(sorted(placed.symbol for placed in card)) for card in design.cards]
    return whole_plane(cards, design.symbols, design.settled.size, design.deal_options.seed)


def game_art(design: Design) -> dict[str, Any]:
    """The card's shape and every face, for playing on screen. It holds no cards."""
    card = design.card_shape
    in_colour = partial(
        Inking().printed, ground=design.card_options.card_color
    )  # A screen needs no toner.
    shown = {(placed.symbol, placed.face) for layout in design.cards for placed in layout}
    return {
        "title": design.title,
        "matches": design.settled.size.rule.matches,
        "two_faced": len(shown) > len({symbol for symbol, _ in shown}),
        "card": {
            "width": card.width,
            "height": card.height,
            "path": svg_path(card.path),
            "colour": design.card_options.card_color,
        },
        "symbols": [
            {
                "label": symbol.called,
                "faces": [_face(in_colour(face)) for face in symbol.faces],
                "spoken": spoken,
            }
            for symbol, spoken in zip(design.symbols, spoken_names(design), strict=True)
        ],
    }


def card_to_edit(design: Design, number: int) -> dict[str, Any]:
    """One card with its artwork as it prints, for changing it by hand."""
    card, ground = design.card_shape, design.printed_card_color
    most_turn = design.card_options.most_turn_deg
    return {
        "frame": card_view_box(design),
        "path": svg_path(card.path),
        "colour": ground,
        "most_turn_deg": most_turn,
        "smallest_mm": SMALLEST_MM,
        "symbols": [
            placement_json(placed)
            | _face(design.inking.printed(design.face(placed), ground))
            | {"most_turn_deg": min(most_turn, design.face(placed).most_turn_deg)}
            for placed in design.cards[number - 1]
        ],
    }


def room_made(
    design: Design, number: int, now: Sequence[Move], move: Move, resized: Collection[int] = ()
) -> list[dict[str, Any]]:
    """The card that `now` describes, after one more move. `resized` were sized by hand."""
    rules, built = packing_rules(design.print_options), design.cards[number - 1]
    card = moved_card(number, built, design.symbols, now, rules)
    former = {placed.symbol: placed.diameter for placed in built if placed.symbol not in resized}
    card = moved_card(number, card, design.symbols, [move], rules, former)
    return list(map(placement_json, card))


def _face(face: Face) -> dict[str, Any]:
    """Lengths are in radii of its enclosing circle."""
    return {
        "name": face.name,
        "is_text": bool(face.em),
        "svg": face_svg(face),
        "frame": face_frame(face),
        "outline": to_xy(face.silhouette.outline).round(3).tolist(),
    }
