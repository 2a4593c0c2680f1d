"""Refuse what can be seen to be wrong before any file is opened or any job is queued."""

from generator.arrange import packing_rules
from generator.layout.packer import require_room
from generator.limits import Limits
from generator.plane.orders import MAX_ORDER, deck_size
from generator.sheets.plan import plan_sheets
from generator.spec import DeckSpec
from generator.symbols.counting import choose_order
from generator.symbols.editions import find_pack


def preflight(
    spec: DeckSpec, limits: Limits, has_sources: bool, symbols: int | None = None
) -> None:
    """`symbols` is how many the sources hold, if that is known."""
    pack = find_pack(spec.pack)
    plan_sheets(spec)
    if not has_sources:
        order = choose_order(spec, len(pack.entries), limits, pack)
    elif symbols is not None:
        order = choose_order(spec, symbols, limits)
    else:
        choose_order(spec, deck_size(MAX_ORDER), limits)
        order = spec.order or 0
    require_room(packing_rules(spec), order + 1)
