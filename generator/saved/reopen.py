"""Build again from a saved deck: its options under the new ones, and its cards where they hold."""

from collections.abc import Callable, Sequence
from dataclasses import field, replace

from generator.art.face import Raster, Symbol, Vector
from generator.basics.frozen import frozen
from generator.basics.reporting import Check
from generator.design import Design
from generator.i18n import tr
from generator.inputs.back_fit import PictureFit
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.saved_symbol import SavedSymbol
from generator.inputs.sources import Source
from generator.library.packs import packs
from generator.options.definition import Effect
from generator.options.errors import InputError
from generator.options.limits import Limits
from generator.options.settled import DefaultTitle
from generator.options.spec import DeckSpec, options_with
from generator.saved.reuse import SIZING
from generator.saved.validate import is_saved_deck, open_saved
from generator.symbols.deck_symbols import DeckSymbols, EarlierOrder


@frozen
class Reopened:
    spec: DeckSpec
    sources: list[Source]
    earlier: Design | None
    default_title: DefaultTitle | None = None  # the saved deck's
    saved: Design | None = None

    @property
    def earlier_order(self) -> EarlierOrder:
        if not self.earlier:
            return EarlierOrder()
        names = [symbol.name for symbol in self.earlier.symbols]
        known_as = [symbol.known_as for symbol in self.earlier.symbols]
        return EarlierOrder(known_as, names, self.earlier.settled.asked_order or names)

    def notes(self, chosen: DeckSymbols, symbols: Sequence[Symbol]) -> list[Check]:
        """While a saved deck's symbols are as they were, so is what was said of them."""
        saved, faces = self.saved, self.spec.faces
        if not saved or saved.spec.faces != faces or _artwork(saved.symbols) != _artwork(symbols):
            return chosen.notes(faces)
        fresh = chosen.notes_on_input
        outdated = {note.code for note in fresh}
        if "next_part" in outdated:
            outdated.add("last_part")
        return [*(note for note in saved.notes if note.code not in outdated), *fresh]


def _artwork(symbols: Sequence[Symbol]) -> list[list[Vector | Raster]]:
    return [[face.art for face in symbol.faces] for symbol in symbols]


def carried_options(saved: Design) -> dict[str, object]:
    """All but those that made the symbols, which are now ready-made, and a title nobody gave."""
    spent = options_with(Effect.PICTURES, Effect.SYMBOLS)
    if saved.spec.pack not in packs():
        spent.add("pack")
    untitled = {"title": None} if saved.settled.default_title else {}
    return saved.spec.model_dump(mode="json", exclude=spent) | untitled


def with_changes(spec: DeckSpec, changes: dict[str, object]) -> DeckSpec:
    """What was left out stays so, for a saved deck to fill in."""
    return DeckSpec.model_validate(spec.model_dump(mode="json", exclude_unset=True) | changes)


def reopen(
    spec: DeckSpec,
    sources: Sequence[Source],
    limits: Limits,
    opener: Callable[[Source, Limits], Design] = open_saved,
    version_before: Design | None = None,
) -> Reopened:
    """With no saved deck among the sources, the options and the sources stay as they are.

    The cards that may hold are those of `version_before`, or else of the saved deck.
    """
    decks = [source for source in sources if not source.in_folder and is_saved_deck(source)]
    if not decks:
        spec.require_consistent()
        return Reopened(spec, list(sources), version_before)
    if len(decks) > 1:
        message = tr("There is more than one saved deck. Open one at a time.")
        raise InputError.about("files", message)
    [deck], given = decks, spec.model_dump(mode="json", exclude_unset=True)
    earlier = opener(deck, limits)
    dropped: set[str] = set()
    if given.keys() & {"preset", "print_shop", "shape", "size_mm", "height_mm"}:
        dropped |= {"preset", "print_shop"}
    if given.get("shape", earlier.spec.shape) != earlier.spec.shape:
        dropped |= {"height_mm", "corner_mm"}
    resized = {name for name in SIZING & given.keys() if given[name] != getattr(earlier.spec, name)}
    if resized or spec.usual_order < earlier.spec.usual_order:
        dropped |= {"cards", "only_cards", "redo", "order", "per_card", "use_all"}
    if resized & {"order", "matches", "among"}:
        dropped |= {"matches", "among"}
    if given.get("backs") == "none":
        dropped.add("back_picture")
    if given.get("pack") not in packs():  # Its symbols are ready-made, so it needs none.
        given.pop("pack", None)
    before, asked = earlier.spec.redo, given.get("redo")
    if before and asked and "redo" not in dropped and not f"{asked},".startswith(f"{before},"):
        given["redo"] = f"{before},{asked}"  # The cards laid out again earlier stay as they are.
    if "moves" in given and not version_before:  # They add to the saved ones, card by card.
        given["moves"] = earlier.options["moves"] | given["moves"]
    carried = {k: v for k, v in carried_options(earlier).items() if k not in dropped}
    ready: list[Source] = [
        SavedSymbol(
            deck.path,
            symbol.name,
            f"{deck.key or deck.name}/{number}",
            symbol=symbol.apart,
            keeps_faces=earlier.spec.faces == "together",
        )
        for number, symbol in enumerate(earlier.symbols, 1)
    ]
    others = [source for source in sources if source is not deck]
    spec = DeckSpec.model_validate(carried | given)
    spec.require_consistent()
    default = earlier.settled.default_title
    return Reopened(spec, ready + others, version_before or earlier, default, earlier)


@frozen
class Back:
    """The picture for the backs, if there is one."""

    name: str | None = None
    picture: Raster | None = None
    fit: PictureFit = field(default_factory=PictureFit)

    def put_on(self, design: Design) -> Design:
        settled = replace(design.settled, back_picture=self.name)
        return replace(design, settled=settled, back_picture=self.picture, back_fit=self.fit)


def back_picture_of(
    opened: Reopened, limits: Limits, model_cache: ModelCache
) -> tuple[Back, Reopened]:
    """Saved or newly brought, and the request without its file."""
    spec, earlier = opened.spec, opened.earlier
    if not spec.back_picture:
        return Back(), opened
    from generator.inputs.back_picture import read_back, refitted_back, set_aside_back

    is_brought = any(spec.back_picture == source.key for source in opened.sources)
    if earlier and spec.back_picture == earlier.settled.back_picture and not is_brought:
        if not earlier.back_picture:
            return Back(spec.back_picture), opened
        saved = refitted_back(earlier.back_picture, earlier.back_fit, earlier.spec, spec)
        return Back(spec.back_picture, *saved), opened
    source, others = set_aside_back(spec, opened.sources)
    back = Back(source.name, *read_back(spec, source, limits, model_cache)) if source else Back()
    return back, replace(opened, sources=others)
