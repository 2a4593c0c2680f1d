"""The options that decide a deck's size and its symbols, and those for a single picture."""

import codecs
import json
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator

from generator.i18n import name_of_language, tr
from generator.options.definition import (
    Effect,
    InForm,
    NumbersAsText,
    OptionGroup,
    Whole,
    one_of,
    option,
)
from generator.options.limits import Limits
from generator.options.orders import DEFAULT_ORDER, MAX_ORDER, deck_size, why_not

Treatment = Literal["auto", "cutout", "drawing", "round", "rectangle"]
_Share = Annotated[float, Field(ge=0, le=1)]
_Taps = Annotated[tuple[tuple[_Share, _Share], ...], Field(max_length=40)]
MOST_ZOOM = 8
_STRICT = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

# By code, their English names. scripts/vendor_names.py writes the file.
LANGUAGES: dict[str, str] = json.loads(Path(__file__).with_name("languages.json").read_bytes())
_Language = Annotated[str, *one_of(list(LANGUAGES))]
_Name = Annotated[str, Field(min_length=1, max_length=80)]
_Faces = Annotated[tuple[_Name, ...], Field(min_length=1, max_length=2)]
_Reference = Annotated[str, Field(min_length=1, max_length=300)]
_Card = Annotated[tuple[_Name, ...], Field(min_length=1, max_length=MAX_ORDER + 1)]


def _has_a_plane(order: int) -> int:
    if reason := why_not(order):
        raise ValueError(reason)
    return order


def is_encoding(name: str) -> bool:
    """Python also has codecs that are not for text, or not for files."""
    try:
        return bool("a".encode(name)) and codecs.lookup(name).name not in ("idna", "punycode")
    except (LookupError, ValueError):
        return False


def _known_encoding(name: str) -> str:
    if not is_encoding(name):
        raise ValueError(tr("There is no such encoding. Use a name such as utf-8 or cp1252."))
    return name


def _name_of_language(code: str) -> str:
    return name_of_language(code, LANGUAGES[code])


_Order = Annotated[Whole, AfterValidator(_has_a_plane)]


class Crop(BaseModel):
    """The part of a picture to show. It is moved as far as is needed to lie within the picture."""

    model_config = _STRICT

    x: float = Field(default=0.5, ge=0, le=1, description="Its centre, as a share of the width.")
    y: float = Field(default=0.5, ge=0, le=1, description="Its centre, as a share of the height.")
    zoom: float = Field(default=1, ge=1, le=MOST_ZOOM, description="1 shows as much as fits.")
    angle_deg: float = Field(default=0, ge=-360, le=360, description="Turns it clockwise.")


class Select(BaseModel):
    """A picture's subject, in shares of its upright width and height."""

    model_config = _STRICT

    box: tuple[_Share, _Share, _Share, _Share] | None = Field(
        default=None, description="Around the subject: left, top, right, bottom."
    )
    keep: _Taps = Field(default=(), description="Points, as [x, y], on what belongs to it.")
    drop: _Taps = Field(default=(), description="Points on what does not.")

    @field_validator("box")
    @classmethod
    def _has_an_inside(cls, box: tuple[float, ...] | None) -> tuple[float, ...] | None:
        if box and not (box[0] < box[2] and box[1] < box[3]):
            raise ValueError(
                tr("A box is [left, top, right, bottom], with left and top the smaller.")
            )
        return box


class PictureOptions(BaseModel):
    """Choices for one picture."""

    model_config = _STRICT

    name: str | None = Field(default=None, max_length=80, description="In place of the file's.")
    caption: str | None = Field(default=None, max_length=80, description="Its second face.")
    treatment: Treatment | None = None
    crop: Crop | None = None
    select: Select | None = None
    of_part: bool | None = Field(
        default=None,
        description="For a part of a split picture: crop and select are of that part alone.",
    )
    close_up: bool | None = Field(
        default=None, description="Whether a cut-out person is shown as head and shoulders."
    )
    split: bool | None = Field(default=None, description="Each drawing or person is a symbol.")
    omit: bool = Field(default=False, description="Leave it out, such as from a saved deck.")


class SymbolOptions(OptionGroup):
    per_card: Whole | None = option(
        None,
        "Symbols on a card",
        "Any number, 7 included. Alone, it gives the most cards that the symbols allow.",
        Effect.LAYOUT,
        InForm("cards", hint="Any number, 7 included.", blank="As the deck size says"),
        ge=1,
        le=MAX_ORDER + 1,
    )
    use_all: bool = option(
        False,
        "Use every symbol",
        "Use every symbol given, in as many cards as that allows.",
        Effect.LAYOUT,
        InForm("cards", hint="In as many cards as that allows."),
    )
    part: Whole = option(
        1,
        "Part of the series",
        "With more symbols than a deck needs, which deck of the series that holds them all.",
        Effect.SYMBOLS,
        InForm("symbols", hint="For more symbols than one deck holds.", rank=2),
        ge=1,
        le=100_000,
    )
    matches: Whole = option(
        1,
        "Matches",
        "The symbols that any two cards share: 1 or 2.",
        Effect.LAYOUT,
        InForm("cards", hint="", labels={"1": "One symbol", "2": "Two symbols: find both"}),
        ge=1,
        le=2,
    )
    among: Whole = option(
        2,
        "Cards compared",
        "3 gives a deck in which any three cards share exactly one symbol.",
        Effect.LAYOUT,
        InForm("cards", hint="", labels={"2": "Two at a time", "3": "Three at a time"}),
        ge=2,
        le=3,
    )
    order: _Order | None = option(
        None,
        "Deck size",
        "Each card has order + 1 symbols. Left out, it is 7, or the largest that the symbols fill.",
        Effect.LAYOUT,
        InForm(
            "cards",
            asked_for=("edition",),
            hint="More symbols on a card make a harder game.",
            blank="Up to 57 cards of 8 (automatic)",
        ),
        json_schema_extra={"minimum": 0, "maximum": MAX_ORDER},
    )
    pack: str = option(
        "classic",
        "Edition",
        "The edition used when you bring no symbols.",
        Effect.NONE,
        None,
        max_length=40,
    )
    symbols: tuple[_Reference, ...] = option(
        (),
        "Library symbols",
        "JSON: symbols from the library, each a pack and a name or an art id, such as "
        '["animals/dog", "openmoji/1F680"].',
        Effect.SYMBOLS,
        None,
        max_length=2 * deck_size(MAX_ORDER),
    )
    sequence: tuple[_Reference, ...] = option(
        (),
        "Order of the symbols",
        "JSON: the symbols to take first, each a picture's file name or upload id, or a place "
        'such as "entries/3" or "symbols/1".',
        Effect.SYMBOLS,
        None,
        max_length=2 * Limits.max_rows,
    )
    words: str | None = option(
        None,
        "Words or emoji",
        "A pasted list: one a line, or two columns for symbols with two faces.",
        Effect.SYMBOLS,
        None,
        verbatim=True,
        max_length=100_000,
    )
    entries: tuple[_Faces, ...] = option(
        (),
        "Exact words",
        "JSON: words or emoji taken exactly as given, each with one face or two, such as "
        '[["cat"], ["dog", "perro"]].',
        Effect.SYMBOLS,
        None,
        max_length=Limits.max_rows,
    )
    card_list: tuple[_Card, ...] = option(
        (),
        "Given cards",
        "JSON: print exactly these cards, each a list of symbol names. A name takes the picture "
        "of that name if you bring one, and is otherwise a word.",
        Effect.LAYOUT,
        None,
        max_length=deck_size(MAX_ORDER),
    )
    separator: str | None = option(
        None,
        "Separator",
        "What divides a word list's lines: a sign of your own, or tab, comma, semicolon, equals, "
        "dash, colon, arrow, spaces, none, words, pairs, blocks or wrapped. Left out, it is "
        "worked out.",
        Effect.SYMBOLS,
        InForm("symbols", hint="For a word list: tab, comma, none, or any sign.", rank=1),
        verbatim=True,
        max_length=20,
    )
    columns: NumbersAsText | None = option(
        None,
        "Columns",
        "Which columns of a word list to use, by number or heading: one, such as 2, for words; "
        "two, such as 1,3, for pairs; a range, such as 2-7, for a word in every cell.",
        Effect.SYMBOLS,
        InForm("symbols", hint="For a word list with several: 2, or 1,3 for pairs.", rank=1),
        verbatim=True,
        max_length=200,
    )
    header: Literal["auto", "yes", "no"] = option(
        "auto",
        "Header row",
        "Whether a word list's first row names its columns.",
        Effect.SYMBOLS,
        InForm("symbols", labels={"auto": "Work it out"}, rank=1),
    )
    encoding: Annotated[str, AfterValidator(_known_encoding)] | None = option(
        None,
        "Encoding",
        "The encoding of word lists that are not UTF-8, such as cp1252 or shift_jis. Left out, it "
        "is worked out.",
        Effect.SYMBOLS,
        InForm("symbols", hint="For a word list with wrong letters, such as cp1252.", rank=1),
        max_length=40,
    )
    fill_from: str | None = option(
        None,
        "Top up from",
        "A pack that tops up too few symbols of your own.",
        Effect.SYMBOLS,
        None,
        max_length=40,
    )
    treatment: Treatment = option(
        "auto",
        "Pictures",
        "What is done with every picture. Auto cuts out clip art and drawings, and "
        "a photo's subject where it is sure of it.",
        Effect.PICTURES,
        InForm(
            "symbols",
            hint="",
            labels={
                "auto": "Whatever suits each",
                "cutout": "Cut all out",
                "drawing": "All are drawings",
                "round": "All round stickers",
                "rectangle": "All rectangles",
            },
        ),
    )
    photo_shape: Literal["round", "rectangle"] | None = option(
        None,
        "Photo stickers",
        "Given, every photo is a sticker of this shape. Left out, only those not cut out are.",
        Effect.PICTURES,
        InForm(
            "symbols",
            hint="",
            blank="Only if not cut out",
            labels={"round": "Always, round", "rectangle": "Always, rectangles"},
        ),
    )
    split: bool = option(
        False,
        "Split pages and groups",
        "Each drawing or icon on a page, or each person in a photo, is a symbol.",
        Effect.PICTURES,
        InForm("symbols"),
    )
    captions: bool = option(
        False,
        "Names as captions",
        "Give each picture its name as a second face.",
        Effect.SYMBOLS,
        InForm("symbols"),
    )
    pictures: dict[str, PictureOptions] = option(
        {},
        "Single pictures",
        "JSON: a name, caption, treatment, crop or subject for single pictures, keyed by a "
        'position from 1 or its upload id, such as {"3": {"treatment": "rectangle"}}.',
        Effect.SYMBOLS,
        None,
    )
    illustrate: bool = option(
        False,
        "Pictures for words",
        "Give each word a picture from the library as its other face.",
        Effect.SYMBOLS,
        InForm("symbols", hint="A word with no picture stays a word.", rank=-1),
    )
    words_language: _Language | None = option(
        None,
        "Language of the words",
        "The language in which words are looked up; for pairs, that of either column. Left out, "
        "it is worked out from the whole list.",
        Effect.SYMBOLS,
        InForm(
            "symbols",
            hint="For finding their pictures.",
            blank="Work it out",
            name_of=_name_of_language,
            rank=-1,
        ),
    )
    word_pictures: dict[_Name, _Name | None] = option(
        {},
        "Chosen pictures",
        "JSON: for single words, an emoji or art id as the picture, or null for none, such as "
        '{"bat": "🏏", "light": null}.',
        Effect.SYMBOLS,
        None,
        max_length=Limits.max_rows,
    )
    names_language: _Language | None = option(
        None,
        "Names in",
        "Gives a pack's symbols their names in this language as a second face.",
        Effect.SYMBOLS,
        InForm(
            "symbols",
            hint="An edition’s pictures also appear as words.",
            blank="No names",
            name_of=_name_of_language,
            rank=-1,
        ),
    )
    faces: Literal["mixed", "together", "first", "second", "piles"] = option(
        "mixed",
        "Pairs are shown",
        "For symbols with two faces: both in turn, together with the word under its picture, only "
        "one, or a pile of cards for each.",
        Effect.LAYOUT,
        InForm(
            "symbols",
            hint="For a picture with its word, or a word with its translation.",
            labels={
                "mixed": "Both, in turn",
                "together": "The name under its picture",
                "first": "Only the first",
                "second": "Only the second",
                "piles": "A pile for each",
            },
            rank=-1,
        ),
    )
    cards: Whole | None = option(
        None,
        "Number of cards",
        "Print only this many cards, such as 55. Left out, all.",
        Effect.LAYOUT,
        InForm("cards", hint="Shop decks have 55.", blank="All", rank=1),
        ge=1,
    )

    @property
    def usual_order(self) -> int:
        """That of the largest deck that is made if no size is asked for."""
        return DEFAULT_ORDER

    @property
    def asked_per_card(self) -> int | None:
        return self.per_card if self.order is None else self.order + 1

    @property
    def wants_a_plane(self) -> bool:
        """Whether only a whole plane will do, as when no option says otherwise."""
        is_usual = (self.matches, self.among) == (1, 2) and not self.use_all
        return is_usual and (self.per_card is None or self.order is not None)

    @property
    def has_words(self) -> bool:
        return bool(self.words or self.entries)

    @property
    def names_symbols(self) -> bool:
        """Whether the options bring symbols of their own, in place of a pack's."""
        return self.has_words or bool(self.symbols)
