"""Draw the chosen candidates' words and emoji, making them symbols."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import fonts
from fonts import Family
from generator.art.face import Face, Symbol, Vector
from generator.art.joining import joined
from generator.art.lettering import BLACK, TEXT_COLOURS, Inlay, lettering, style_of, text_face
from generator.basics.frozen import frozen
from generator.basics.reporting import Progress, ignore_progress
from generator.library.articles import with_articles_tied
from generator.library.concept_table import concept_shown_by
from generator.library.emoji_art import PLACEHOLDER, credit_for, drawing, emoji_in_word
from generator.library.picture_art import picture_face
from generator.library.picture_names import is_emoji
from generator.options.deal_options import ArtStyle, Font
from generator.options.errors import Unreadable
from generator.symbols.candidates import (
    Candidate,
    Draft,
    LibraryPicture,
    Word,
    drawable,
    identity,
    text_of,
)
from generator.symbols.names_under import printable_word, tops_and_words
from generator.text.shaping import family_for, in_font


@frozen
class Look:
    style: ArtStyle = "openmoji"
    font: Font = "plain"
    resets_saved_words: bool = False  # They were saved in another font.
    joins_for_mm: float = 0  # With words under the pictures: one symbol's share of a card.


_DEFAULT = Look()
_COLOURS_UNDER = BLACK, "#5b6472"  # of a pair's two words, so that they never read as one


def draw_symbols(
    chosen: Sequence[Candidate],
    on_progress: Progress = ignore_progress,
    look: Look = _DEFAULT,
) -> list[Symbol]:
    symbols = []
    for symbol in drawn_when_used(chosen, look):
        symbols.append(replace(symbol, faces=tuple(symbol.faces)))
        on_progress(len(symbols) / len(chosen))
    return symbols


def drawn_when_used(chosen: Sequence[Candidate], look: Look = _DEFAULT) -> list[Symbol]:
    """Symbols whose faces are drawn at first use, which spares a preview most of them."""
    # Second faces take their colours after all the first, so a colour never gives a pair away.
    words = [
        face
        for side in (0, 1)
        for candidate in chosen[:: 1 - 2 * side]
        for face in (
            candidate.faces[candidate.firsts :] if side else candidate.faces[: candidate.firsts]
        )
        if isinstance(face, Word) and face.sign is None
    ]
    order = dict.fromkeys(map(identity, words))
    colours: dict[Hashable, str] = {
        word: TEXT_COLOURS[n % len(TEXT_COLOURS)] for n, word in enumerate(order)
    }
    for each in filter(_is_a_colour, chosen):  # "red" in blue ink would mislead.
        colours.update(dict.fromkeys(map(identity, each.faces), BLACK))
    sets_all = look.resets_saved_words or look.joins_for_mm
    to_set = [face for each in chosen for face in each.faces] if sets_all else words
    family = family_for("".join(filter(None, map(text_of, to_set))), fonts.BOLD)

    def maker(face: Draft) -> Callable[[], Face]:
        return partial(draw, face, family, colours.get(identity(face), TEXT_COLOURS[0]), look)

    def symbol(each: Candidate) -> Symbol:
        makers = list(map(maker, each.faces))
        tops, under = tops_and_words(each) if look.joins_for_mm else ([], [])
        for top in tops:
            makers[top] = partial(_joined, makers[top], each, under, family, look)
        return Symbol(each.name, _WhenUsed(makers), each.firsts, each.illustrated, tuple(tops))

    return list(map(symbol, chosen))


def _joined(
    top: Callable[[], Face], of: Candidate, under: Sequence[int], family: Family, look: Look
) -> Face:
    """Words are set from their text alone, so a saved deck's come out as they did before."""
    words = []
    for index, colour in zip(under, _COLOURS_UNDER, strict=False):
        text = text_of(draft := of.faces[index]) or ""
        is_settable = printable_word(text)
        words.append(_word(text, family, colour, look, True) if is_settable else draw(draft))
    return joined(top(), words, look.joins_for_mm)


def _is_a_colour(candidate: Candidate) -> bool:
    codes = (face.code for face in candidate.faces if isinstance(face, LibraryPicture))
    # Emoji are no swatches, so their decks need not read the table.
    shown = (concept_shown_by(code) for code in codes if not is_emoji(code))
    return any(concept and concept.topics[0] == "colours" for concept in shown)


class _WhenUsed(Sequence[Face]):
    def __init__(self, makers: list[Callable[[], Face]]) -> None:
        self._makers = [cache(maker) for maker in makers]

    def __len__(self) -> int:
        return len(self._makers)

    def __getitem__(self, index: Any) -> Any:
        return self._makers[index]()


def draw(
    draft: Draft, family: Family = fonts.BOLD, colour: str = TEXT_COLOURS[1], look: Look = _DEFAULT
) -> Face:
    if isinstance(draft, LibraryPicture):
        face = picture_face(draft.code, draft.name, draft.style or look.style)
        return replace(face, library_name=draft.library_name)
    if isinstance(draft, Word):
        if draft.sign is None:
            return _word(draft.text, family, colour, look)
        return _sign(draft.text, TEXT_COLOURS[draft.sign % len(TEXT_COLOURS)], draft.ruled, look)
    if look.resets_saved_words and draft.face.em:
        return _set_anew(draft.face, family, look)
    return draft.face


def word_art(text: str, family: Family, colour: str, font: Font = "plain") -> Vector:
    """A word as it will print, without the cost of tracing its outline."""
    text, hexcodes = emoji_in_word(with_articles_tied(text))
    inlays = _inlays(hexcodes, "openmoji")
    return lettering(text, in_font(text, font, family), colour, inlays=inlays)


def _word(text: str, family: Family, colour: str, look: Look, is_under: bool = False) -> Face:
    spaced, hexcodes = emoji_in_word(with_articles_tied(text))
    family = in_font(spaced, look.font, family)
    face = text_face(
        spaced, family, colour, inlays=_inlays(hexcodes, look.style), is_under=is_under
    )
    credit = "; ".join(sorted({credit_for(hexcode, look.style) for hexcode in hexcodes}))
    return replace(face, name=" ".join(text.split()), credit=credit)


def _inlays(hexcodes: Sequence[str], style: ArtStyle) -> tuple[Inlay, ...]:
    return tuple(Inlay(PLACEHOLDER, drawing(hexcode, style)) for hexcode in hexcodes)


def _sign(text: str, colour: str, ruled: bool, look: Look) -> Face:
    family = in_font(text, look.font, fonts.DISPLAY)
    # The round fonts' capital I is a bare stroke, which nobody would call a letter.
    if text == "I" and look.font != "school":
        family = fonts.BOLD
    return text_face(text, family, colour, sign=True, ruled=ruled)


def _set_anew(saved: Face, family: Family, look: Look) -> Face:
    """A saved deck's word is outlines, but its name is its text."""
    try:
        drawable(saved.name)
    except Unreadable:
        return saved
    colour, is_sign, ruled = style_of(saved)
    if is_sign:
        return _sign(saved.name, colour, ruled, look)
    return _word(saved.name, family, colour, look)
