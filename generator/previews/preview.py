"""A quick look before building: two real cards, and what is amiss with the symbols."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from generator.basics.frozen import frozen
from generator.building import Stages
from generator.design import Design
from generator.inputs.pictures.picture import Reader
from generator.inputs.sources import Source
from generator.options import DeckSpec, InputError, InputProblem, Limits
from generator.options.card_shape import CardShape
from generator.preflight import printed_cards
from generator.previews.tray import Tray, tray
from generator.previews.uploads import open_saved_once
from generator.render.card_svg import card_svg
from generator.saved.archive import placement_json
from generator.saved.reopen import Reopened, reopen
from generator.sheets.imposition import describe_sheets
from generator.symbols.deck_symbols import DeckSymbols


@frozen
class PreviewCard:
    svg: str
    names: list[str]
    matches: list[dict[str, Any]]  # where the shared symbols lie, as in deck.json


@frozen
class Preview:
    """It has either cards or errors."""

    summary: str = ""
    size: tuple[float, float] | None = None
    match: str | None = None
    symbols: int = 0  # in the whole deck
    cards: list[PreviewCard] | None = None
    errors: tuple[InputProblem, ...] = ()
    tray: Tray | None = None
    is_all_anew: bool = False  # though there is an earlier deck


def preview(
    spec: DeckSpec,
    sources: Sequence[Source],
    limits: Limits,
    read: Reader,
    version_before: Design | None = None,
) -> Preview:
    opened = reopen(spec, sources, limits, open_saved_once, version_before)
    stages = Stages(opened, limits, read, is_preview=True)
    has_tray = (sources or opened.spec.names_symbols) and not opened.spec.card_list
    try:
        own = tray(stages.selection, opened.spec, limits) if has_tray else None
    except InputError:  # The stages meet the same fault below, and it is told from there.
        own = Tray()
    try:
        return replace(_two_cards(stages), tray=own)
    except InputError as error:
        return Preview(errors=error.problems, tray=own)


def _two_cards(stages: Stages) -> Preview:
    design, reuse = stages.design()
    spec, size, cards, opened = design.spec, design.settled.size, design.cards, stages.opened
    shared = {p.symbol for p in cards[0]} & {p.symbol for p in cards[-1]}
    shape = CardShape.of(spec)
    return Preview(
        summary=describe_sheets(spec, printed_cards(spec, size, stages.limits)),
        symbols=size.symbols,
        size=(shape.width, shape.height),
        match=" + ".join(design.symbols[id].label for id in sorted(shared)) if cards[1:] else None,
        is_all_anew=bool(opened.earlier)
        and (not reuse.cards or _is_reordered(stages.chosen, opened)),
        cards=[
            PreviewCard(
                svg=card_svg(design, layout),
                names=[design.face(placed).name for placed in layout],
                matches=[placement_json(p) for p in layout if p.symbol in shared],
            )
            for layout in cards
        ],
    )


def _is_reordered(chosen: DeckSymbols, opened: Reopened) -> bool:
    earlier = opened.earlier_order.known_as
    now = (candidate.known_as for candidate in chosen.candidates)
    return any(new != old and new in earlier for new, old in zip(now, earlier, strict=False))
