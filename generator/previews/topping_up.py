"""From what a person has chosen in the studio to a request that names every symbol of the deck.

The studio shows that request's symbols and then sends it as it is, so nothing is left for the
build to decide.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress

from generator.basics.frozen import frozen
from generator.library.packs import find_pack
from generator.options import DeckSpec, Limits
from generator.options.errors import Unreadable
from generator.previews.deck_sizes import Stock, options_giving, suitable_size
from generator.symbols.candidates import Candidate, LibraryPicture, pack_candidates, written
from generator.symbols.choose_size import part_of
from generator.symbols.meanings import Illustrated
from generator.symbols.selection import top_up


@frozen
class Offer:
    """What an edition can add to a person's own symbols."""

    stock: Stock
    addable: Sequence[Candidate]


def offer_of(spec: DeckSpec, own: Illustrated | None, without: Collection[str]) -> Offer:
    """`without` has the symbols that were removed, each as a word, an emoji or an art id."""
    pack = find_pack(spec.fill_from, "fill_from") if spec.fill_from else find_pack(spec.pack)
    if own and own.candidates:
        addable = top_up(own.candidates, pack.id, spec.names_language, own.languages)
    else:
        addable = pack_candidates(pack, spec.names_language)
    unwanted = {name.casefold() for text in without for name in _names_of_text(text)}
    addable = [each for each in addable if unwanted.isdisjoint(_names_of(each))]
    return Offer(Stock(len(own.candidates) if own else 0, pack, len(addable)), addable)


def _names_of_text(text: str) -> list[str]:
    with suppress(Unreadable):
        codes = (face.code for face in written(text) if isinstance(face, LibraryPicture))
        return [text, *codes]
    return [text]


def _names_of(candidate: Candidate) -> list[str]:
    codes = (face.code for face in candidate.faces if isinstance(face, LibraryPicture))
    names = reference_of(candidate), candidate.name, candidate.known_as, *codes
    return [name.casefold() for name in names]


def reference_of(candidate: Candidate) -> str:
    return f"{candidate.pack}/{candidate.known_as}"


def completed(
    spec: DeckSpec, own: Illustrated | None, offer: Offer, limits: Limits
) -> dict[str, object]:
    """The options to change. Raises `InputError` if no deck can be made."""
    stock, changes = offer.stock, dict[str, object](fill_from=None, pack=offer.stock.pack.id)
    if not own and stock.addable == stock.pack.size:
        return changes  # An edition as it comes
    size = suitable_size(spec, stock, limits)
    if own:
        added = offer.addable[: max(0, size.symbols - stock.own)]
    else:
        added = [offer.addable[place] for place in part_of(stock.all, size.symbols, spec.part)]
        changes["part"] = 1
    if added:
        changes["symbols"] = [*spec.symbols, *map(reference_of, added)]
        if own and spec.has_words:  # They would come after the edition's symbols.
            keys = *spec.sequence, *(each.key for each in own.candidates)
            changes["sequence"] = [*dict.fromkeys(keys)]
    asked = spec.model_copy(update={"fill_from": None})
    return changes | options_giving(size, asked, stock.own + len(added), limits)
