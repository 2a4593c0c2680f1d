"""Build again from a saved deck: its options under the new ones, and its cards where they hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from generator.arrange import least_margin, redone
from generator.design import Design
from generator.errors import InputError
from generator.layout.model import CardLayout
from generator.limits import Limits
from generator.saved.untrusted import is_saved_deck, open_saved
from generator.spec import DeckSpec
from generator.symbols.model import Symbol
from generator.symbols.ready import ReadySymbol
from generator.symbols.sources import Source

# These made the symbols, which are now ready-made.
_SPENT = {
    "words", "entries", "columns", "header", "fill_from", "treatment", "photo_shape", "captions",
    "pictures", "names_language",
}  # fmt: skip
_CARD = {"preset", "print_shop", "shape", "size_mm", "height_mm", "corner_mm"}
_LAYOUT = {"order", "cards", "seed", "gap_mm", "size_variation", "rotation", "faces", "card_list"}
_LAYOUT |= _CARD - {"preset", "print_shop"}


@dataclass(frozen=True)
class Reopened:
    spec: DeckSpec
    sources: list[Source]
    earlier: Design | None


def carried_options(saved: DeckSpec) -> dict[str, object]:
    return saved.model_dump(mode="json", exclude=_SPENT)


def reopen(
    spec: DeckSpec,
    sources: Sequence[Source],
    limits: Limits,
    opener: Callable[[Source, Limits], Design] = open_saved,
) -> Reopened:
    """With no saved deck among the sources, nothing changes."""
    decks = [source for source in sources if not source.in_folder and is_saved_deck(source)]
    if not decks:
        return Reopened(spec, list(sources), None)
    if len(decks) > 1:
        raise InputError.about("files", "There is more than one saved deck. Open one at a time.")
    [deck], given = decks, spec.model_dump(mode="json", exclude_unset=True)
    earlier = opener(deck, limits)
    dropped: set[str] = set()
    if given.keys() & {"preset", "print_shop", "shape", "size_mm", "height_mm"}:
        dropped |= {"preset", "print_shop"}
    if given.get("shape", earlier.spec.shape) != earlier.spec.shape:
        dropped |= {"height_mm", "corner_mm"}
    if given.get("order", earlier.spec.order) != earlier.spec.order:
        dropped |= {"cards", "only_cards", "redo"}
    if given.get("backs") == "none":
        dropped.add("back_picture")
    before, asked = earlier.spec.redo, given.get("redo")
    if before and asked and "redo" not in dropped and not f"{asked},".startswith(f"{before},"):
        given["redo"] = f"{before},{asked}"  # The cards laid out again earlier stay as they are.
    carried = {k: v for k, v in carried_options(earlier.spec).items() if k not in dropped}
    ready: list[Source] = [
        ReadySymbol(deck.path, symbol.name, f"{deck.key or deck.name}/{number}", symbol=symbol)
        for number, symbol in enumerate(earlier.symbols, 1)
    ]
    others = [source for source in sources if source is not deck]
    return Reopened(DeckSpec.model_validate(carried | given), ready + others, earlier)


def cards_that_hold(
    earlier: Design | None, spec: DeckSpec, symbols: Sequence[Symbol]
) -> list[tuple[CardLayout, bool]]:
    """The saved cards, each with whether to lay it out again; none if the deck has changed."""
    if earlier is None or least_margin(earlier.spec) != least_margin(spec):
        return []
    if earlier.spec.model_dump(include=_LAYOUT) != spec.model_dump(include=_LAYOUT):
        return []
    before, now = (
        [[f.silhouette for f in s.faces] for s in deck] for deck in (earlier.symbols, symbols)
    )
    if before != now:
        return []
    was, wanted = redone(earlier.spec), redone(spec)
    return [(card, was[number] != wanted[number]) for number, card in enumerate(earlier.cards, 1)]
