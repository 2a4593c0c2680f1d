"""Which way a deck gets its symbols, and what they then settle about its options."""

from collections.abc import Sequence
from functools import partial

from generator.arrange import packing_rules, resolution
from generator.limits import Limits
from generator.spec import DeckSpec
from generator.symbols.by_name import from_card_list
from generator.symbols.gather import Gathered, Progress, from_pack, from_sources
from generator.symbols.own import Reader, read_source
from generator.symbols.sources import Source


def gather_symbols(
    spec: DeckSpec,
    sources: Sequence[Source],
    limits: Limits,
    on_progress: Progress,
    read: Reader = read_source,
) -> Gathered:
    sizes = partial(resolution, packing_rules(spec))
    if spec.card_list:
        return from_card_list(spec, sources, limits, sizes, on_progress, read)
    if sources or spec.has_words:
        return from_sources(spec, sources, limits, sizes, on_progress, read)
    return from_pack(spec, limits, on_progress)


def settled(spec: DeckSpec, gathered: Gathered) -> DeckSpec:
    cards = len(spec.card_list) or spec.cards
    title = spec.title or gathered.title
    return spec.model_copy(update={"order": gathered.order, "cards": cards, "title": title})
