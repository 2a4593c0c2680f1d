"""Refuse what can be seen to be wrong before any file is opened or any job is queued."""

import fonts
from generator.arrange import packing_rules
from generator.card_list import read_card_list
from generator.errors import InputError
from generator.layout.packer import require_room
from generator.limits import Limits
from generator.plane.orders import MAX_ORDER, deck_size
from generator.sheets.plan import plan_sheets
from generator.spec import DeckSpec
from generator.symbols.candidates import drawable
from generator.symbols.counting import choose_order, printed_cards
from generator.symbols.editions import find_pack
from generator.symbols.sources import Unreadable
from generator.text.pictograms import set_aside_emoji


def preflight(
    spec: DeckSpec, limits: Limits, has_sources: bool, symbols: int | None = None
) -> int | None:
    """Gives the number of cards to print, if it can be told.

    `symbols` is how many the sources hold, if that is known.
    """
    pack = find_pack(spec.pack)
    if spec.fill_from:
        find_pack(spec.fill_from, "fill_from")
    plan_sheets(spec)
    _require_printable(spec.title or "")
    if not (has_sources or spec.has_words) and spec.pictures:
        raise InputError.about("pictures", "There are no pictures. Add them, or leave this out.")
    if spec.card_list:
        given = read_card_list(spec)
        spec = spec.model_copy(update={"order": given.order, "cards": len(given.cards)})
    if spec.card_list or spec.fill_from or spec.has_words or (has_sources and symbols is None):
        choose_order(spec, deck_size(MAX_ORDER), limits)
        order = spec.order
    elif has_sources:
        order = choose_order(spec, symbols or 0, limits)
    else:
        order = choose_order(spec, len(pack.entries), limits, pack)
    require_room(packing_rules(spec), (order or 0) + 1)
    return None if order is None else printed_cards(spec, order, limits)


def _require_printable(title: str) -> None:
    try:
        if title:
            drawable(set_aside_emoji(title, fonts.BOLD)[0])
    except Unreadable as error:
        raise InputError.about("title", f"“{title}” {error}") from None
