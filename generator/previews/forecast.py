"""How large a deck will be, as the command tells it before a build."""

from generator.building import check_request
from generator.inputs.sources import Source
from generator.options import DeckSpec, Limits
from generator.options.orders import deck_size, largest_order
from generator.saved.reopen import reopen
from generator.sheets.imposition import describe_sheets


def forecast(spec: DeckSpec, sources: list[Source], limits: Limits) -> str:
    """How many cards and sheets a request will give. No picture is read."""
    opened = reopen(spec, sources, limits)
    spec, cards = opened.spec, check_request(opened, limits)
    if cards is not None:
        return f"{describe_sheets(spec, cards)}."
    if not spec.wants_a_plane:
        return "The number of cards follows from the symbols, once they are read."

    from generator.inputs.inventory import take_inventory  # slow to import

    found = take_inventory(sources, limits)
    splits = spec.split or any(options.split for options in spec.pictures.values())
    only_pictures = not (found.lists or spec.names_symbols or spec.fill_from or splits)
    usual = spec.usual_order
    order = largest_order(len(found.pictures), usual) if only_pictures else usual
    full = (spec.cards or deck_size(order or 0)) * spec.copies
    return f"At most {describe_sheets(spec, full)}."
