"""The whole story: options and files in, a verified deck out."""

import os
from collections.abc import Callable, Iterable
from functools import partial

from generator.advice import advice
from generator.arrange import lay_out
from generator.checking import check_deck
from generator.choosing import gather_symbols, settled
from generator.deck import Deck, VerificationError
from generator.design import Design
from generator.limits import Limits
from generator.preflight import preflight
from generator.render.sheets import render_sheets
from generator.saved.reopening import cards_that_hold, reopen
from generator.spec import DeckSpec
from generator.symbols.back_picture import read_back, set_aside_back
from generator.symbols.counting import printed_cards
from generator.symbols.model import Raster
from generator.symbols.sources import Source, find_sources

# Each stage's stretch of the progress bar.
_STAGES = {"symbols": (0, 0.3), "layout": (0.3, 0.75), "sheets": (0.75, 0.85), "verify": (0.85, 1)}


def build(
    spec: DeckSpec | None = None,
    sources: Iterable[str | os.PathLike[str] | Source] = (),
    on_progress: Callable[[str, float], None] | None = None,
    *,
    limits: Limits | None = None,
) -> Deck:
    """Make a deck from `sources` (files, folders, ZIPs, a saved deck) or from `spec` alone.

    `on_progress` is told the stage's name and how much of the whole is done, from 0 to 1.
    Raises `InputError` for bad options or files, and `VerificationError` if the PDF is wrong.
    """

    def progress(stage: str, done: float = 0) -> None:
        start, end = _STAGES[stage]
        if on_progress:
            on_progress(stage, start + (end - start) * done)

    spec, limits = spec or DeckSpec(), limits or Limits()
    files = find_sources([sources] if isinstance(sources, str | os.PathLike) else sources)
    opened = reopen(spec, files, limits)
    spec, earlier = opened.spec, opened.earlier
    back_name, back_picture, files = _back(spec, opened.sources, earlier, limits)
    preflight(spec, limits, has_sources=bool(files))

    progress("symbols")
    gathered = gather_symbols(spec, files, limits, partial(progress, "symbols"))
    # Upload ids are keys to the originals, so they must not reach the deck's files.
    private: dict[str, object] = {"pictures": {}, "back_picture": back_name}
    spec = settled(spec, gathered).model_copy(update=private)
    printed_cards(spec, gathered.order, limits)

    progress("layout")
    saved = cards_that_hold(earlier, spec, gathered.symbols)
    cards = lay_out(spec, gathered.symbols, saved, on_progress=partial(progress, "layout"))
    notes = (*gathered.notes, *advice(gathered.symbols, cards, spec.card_color))
    design = Design(spec, gathered.symbols, tuple(cards), notes, back_picture)

    progress("sheets")
    pdf = render_sheets(design)

    progress("verify")
    deck = Deck(design, pdf, check_deck(design, pdf))
    if not deck.report["ok"]:
        raise VerificationError(deck)
    progress("verify", 1)
    return deck


def _back(
    spec: DeckSpec, sources: list[Source], earlier: Design | None, limits: Limits
) -> tuple[str | None, Raster | None, list[Source]]:
    """The back picture's name and pixels, and the sources without it."""
    is_new = any(spec.back_picture == source.key for source in sources)
    if earlier and spec.back_picture == earlier.spec.back_picture and not is_new:
        return spec.back_picture, earlier.back_picture, sources
    back, others = set_aside_back(spec, sources)
    return (back.name, read_back(spec, back, limits), others) if back else (None, None, others)
