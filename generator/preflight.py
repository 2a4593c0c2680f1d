"""Refuse what can be seen to be wrong before any file is opened or any job is queued."""

import fonts
from generator.i18n import quoted, tr, trn
from generator.layout.lay_out import packing_rules
from generator.layout.packer import require_room
from generator.library.emoji_art import set_aside_emoji
from generator.library.own_libraries import is_own, libraries
from generator.library.packs import Pack, find_pack
from generator.library.picture_names import code_in
from generator.library.references import look_up
from generator.options.definition import card_numbers
from generator.options.errors import InputError, Unreadable
from generator.options.limits import Limits
from generator.options.settled import Size, on_one_line, size_of_card_list
from generator.options.spec import DeckSpec
from generator.sheets.plan import plan_sheets
from generator.symbols.candidates import drawable
from generator.symbols.choose_size import choose_size, require_allowed, require_possible
from generator.symbols.selection import require_printable_names


def preflight(
    spec: DeckSpec, limits: Limits, has_sources: bool, symbols: int | None = None
) -> int | None:
    """Gives the number of cards to print, if it can be told.

    `spec` has a saved deck's options in it already, if there is one.
    `symbols` is how many the sources hold, if that is known.
    """
    spec.require_consistent()
    pack = find_pack(spec.pack)
    if spec.fill_from:
        find_pack(spec.fill_from, "fill_from")
    plan_sheets(spec)
    _require_printable("title", on_one_line(spec.title))
    _require_printable("subtitle", on_one_line(spec.subtitle))
    _require_printable("message", on_one_line(spec.message))
    if not (has_sources or spec.names_symbols) and spec.pictures:
        message = tr("There are no pictures. Add them, or leave this out.")
        raise InputError.about("pictures", message)
    look_up(spec.symbols)
    size = _size_if_known(spec, limits, has_sources, symbols, pack)
    require_room(packing_rules(spec), size.rule.per_card if size else spec.asked_per_card or 1)
    return printed_cards(spec, size, limits) if size else None


def lacks_a_pack(spec: DeckSpec) -> bool:
    """Whether a pack, a pack's symbol or a library's picture that it names is gone or broken."""
    try:
        named = [find_pack(pack) for pack in (spec.pack, spec.fill_from) if pack]
        entries = [each.entry for each in look_up(spec.symbols)]
    except InputError:
        return True
    entries += (entry for pack in named if pack.file for entry in pack.entries)
    codes = *(entry.code for entry in entries), *filter(None, spec.word_pictures.values())
    return any(is_own(code) and not code_in(code) for code in codes)


def uses_an_own_pack(spec: DeckSpec) -> bool:
    """Or an own library's picture. A pack that is gone was somebody's own."""
    if lacks_a_pack(spec):
        return True
    symbols = look_up(spec.symbols)
    codes = *(each.entry.code for each in symbols), *filter(None, spec.word_pictures.values())
    if any(map(is_own, codes)) or (spec.illustrate and spec.names_symbols and libraries()):
        return True
    named = [find_pack(pack) for pack in (spec.pack, spec.fill_from) if pack]
    return any(pack and pack.file for pack in (*named, *(s.pack for s in symbols)))


def _size_if_known(
    spec: DeckSpec, limits: Limits, has_sources: bool, symbols: int | None, pack: Pack
) -> Size | None:
    if spec.card_list:
        size = size_of_card_list(spec)
        require_allowed(size.rule.per_card - 1, limits)
        if not has_sources:
            require_printable_names(spec)
        return size
    if spec.fill_from or spec.names_symbols or (has_sources and symbols is None):
        require_possible(spec, limits)
        is_known = spec.wants_a_plane and spec.order is not None
        return Size.of_plane(spec.order or 0, spec.cards) if is_known else None
    if has_sources:
        return choose_size(spec, symbols or 0, limits)
    return choose_size(spec, len(pack.entries), limits, pack)


def printed_cards(spec: DeckSpec, size: Size, limits: Limits) -> int:
    """How many cards the sheets will hold, copies included."""
    cards = size.cards
    numbers = spec.printed_numbers(cards)
    for field, text in (("only_cards", spec.only_cards), ("redo", spec.redo)):
        if text and (last := card_numbers(text)[-1]) > cards:
            message = trn(
                "There is no card {card}: this deck has {count} card.",
                "There is no card {card}: this deck has {count} cards.",
                cards,
                card=str(last),
            )
            raise InputError.about(field, message)
    if len(numbers) * spec.copies > limits.max_printed_cards:
        message = trn(
            "One PDF holds up to {count} card. Ask for fewer copies.",
            "One PDF holds up to {count} cards. Ask for fewer copies.",
            limits.max_printed_cards,
        )
        raise InputError.about("copies", message)
    return len(numbers) * spec.copies


def _require_printable(field: str, title: str) -> None:
    try:
        if title:
            drawable(set_aside_emoji(title, fonts.BOLD)[0])
    except Unreadable as error:
        raise InputError.about(field, error.about(quoted(title))) from None
