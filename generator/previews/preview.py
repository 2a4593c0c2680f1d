"""A quick look before building: two real cards, and what is amiss with the symbols."""

from collections.abc import Collection, Sequence
from dataclasses import field, replace
from typing import Any

from generator.basics.frozen import frozen
from generator.building import Stages
from generator.design import Design
from generator.inputs.pictures.picture import Reader
from generator.inputs.sources import Source
from generator.options import DeckSpec, InputError, InputProblem, Limits
from generator.options.card_shape import CardShape
from generator.preflight import printed_cards
from generator.previews.topping_up import completed, offer_of
from generator.previews.tray import Tray, doubts_about, tray
from generator.previews.uploads import open_saved_once
from generator.render.card_svg import card_svg
from generator.saved.archive import placement_json
from generator.saved.reopen import Reopened, reopen, with_changes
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
    cards: list[PreviewCard] | None = None
    errors: tuple[InputProblem, ...] = ()
    tray: Tray | None = None
    changes: dict[str, object] = field(default_factory=dict)  # to the options, to get this deck
    is_all_anew: bool = False  # though there is an earlier deck
    doubts: Sequence[str] = ()  # for a form without a tray: what to ask about before making it


def preview(
    spec: DeckSpec,
    sources: Sequence[Source],
    limits: Limits,
    read: Reader,
    version_before: Design | None = None,
    without: Collection[str] = (),
) -> Preview:
    """An edition tops the symbols up, except with those in `without`."""

    def stages_of(request: DeckSpec) -> Stages:
        opened = reopen(request, sources, limits, open_saved_once, version_before)
        return Stages(opened, limits, read, is_preview=True)

    stages = stages_of(with_changes(spec, {"fill_from": None}) if spec.fill_from else spec)
    asked = stages.opened.spec.model_copy(update={"fill_from": spec.fill_from})
    changes: dict[str, object] = {}
    stock, refusal, shown = None, None, Tray()
    try:
        if not asked.card_list:
            own = stages.selection.own if stages.opened.sources or asked.names_symbols else None
            if not own or own.candidates:  # No edition stands in for files that are all unusable.
                offer = offer_of(asked, own, without)
                stock = offer.stock
                changes = completed(asked, own, offer, limits)
    except InputError as error:
        refusal = error
    if any(getattr(stages.opened.spec, name) != value for name, value in changes.items()):
        stages = stages_of(with_changes(spec, changes))
    try:
        shown = tray(stages.selection, asked, stages.opened.spec, stock, limits)
        if refusal:
            return Preview(errors=refusal.problems, tray=replace(shown, cards=0, added=[]))
        doubts = doubts_about(stages.selection, shown)
        return replace(_two_cards(stages), tray=shown, changes=changes, doubts=doubts)
    except InputError as error:
        return Preview(errors=(refusal or error).problems, tray=shown, changes=changes)


def _two_cards(stages: Stages) -> Preview:
    design, reuse = stages.design()
    spec, size, cards, opened = design.spec, design.settled.size, design.cards, stages.opened
    shared = {p.symbol for p in cards[0]} & {p.symbol for p in cards[-1]}
    shape = CardShape.of(spec)
    return Preview(
        summary=describe_sheets(spec, printed_cards(spec, size, stages.limits)),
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
