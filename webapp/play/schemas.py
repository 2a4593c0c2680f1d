"""The bodies of the room routes: what is sent, and the answers other than a player's view."""

import re
import unicodedata
from typing import Annotated, get_args

from pydantic import BaseModel, BeforeValidator, Field, WithJsonSchema

from generator.i18n import listed, tr
from webapp.play.rules import PILE_CHOICES, Result, Rules

LONGEST_NAME = 40
USUAL_PILE = 8

# Controls, lone surrogates, and the marks that would turn the text around a name.
_UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs that draw nothing


def _tidy_name(typed: object) -> str:
    if not isinstance(typed, str) or not typed.strip():
        raise ValueError(tr("Give the player's name, as text."))
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    is_blank = all(c in _BLANKS or unicodedata.category(c) in ("Cf", "Mn", "Zs") for c in name)
    if is_blank or _UNFIT.search(name):
        # Translators: “It” is a player's name.
        raise ValueError(tr("It has characters that cannot be shown. Type it again."))
    return name


def _deck_id(given: object) -> str:
    if not isinstance(given, str) or not given.strip():
        raise ValueError(tr("Give the deck's id, as text."))
    return given.strip()


def _pile_choice(given: object) -> int | str:
    """A form sends its numbers as text, and some languages write 5 as 5.0."""
    for choice in PILE_CHOICES:
        if str(given).removesuffix(".0") == str(choice):
            return choice
    raise ValueError(tr("Choose {choices}.", choices=listed(PILE_CHOICES, "or")))


def _game_choice(given: object) -> object:
    if given not in get_args(Rules):
        raise ValueError(tr("Choose {choices}.", choices=listed(get_args(Rules), "or")))
    return given


_Name = Annotated[
    str,
    Field(min_length=1, max_length=LONGEST_NAME, description="One that is taken gets a number."),
    BeforeValidator(_tidy_name),
]
_WholeNumber = Annotated[
    int,
    Field(gt=-(10**18), lt=10**18),
    # Pydantic would take true for 1.
    BeforeValidator(lambda given: str(given).lower() if isinstance(given, bool) else given),
    WithJsonSchema({"type": "integer"}),
]


class NewRoom(BaseModel, extra="forbid"):
    deck: Annotated[str, BeforeValidator(_deck_id)] = Field(description="A finished deck's id.")
    name: _Name


class NewPlayer(BaseModel, extra="forbid"):
    name: _Name


class NewGame(BaseModel, extra="forbid"):
    game: Annotated[Rules, BeforeValidator(_game_choice)] = Field(
        "sweep", description="Clean Sweep, Magpie or Special Delivery, as on the rule cards."
    )
    cards_each: Annotated[int | str, BeforeValidator(_pile_choice)] = Field(
        USUAL_PILE,
        description="For sweep. The other games use the whole deck.",
        json_schema_extra={"enum": list(PILE_CHOICES)},
    )


class Claim(BaseModel, extra="forbid"):
    round: _WholeNumber = Field(description="The round of the view that you saw.")
    symbol: _WholeNumber = Field(description="The id of the symbol on both cards.")
    rival: _WholeNumber | None = Field(
        None,
        description="For delivery: the id of the player whose card you matched. Left out, it is "
        "the one with the fewest cards among those whose card has the match.",
    )


class Seat(BaseModel):
    code: str
    token: str = Field(description="The player's token, given only here.")
    player: int = Field(description="The player's id.")
    name: str
    link: str = Field(description="The page at which others join.")


class Seats(BaseModel):
    seats: int = Field(description="The most players that the room takes.")
    free: int
    matches: int = Field(description="How many symbols two cards of its deck share: 1 or 2.")


class ClaimResult(BaseModel):
    result: Result = Field(
        description="A hit is right and first. A miss freezes you for a moment, in which claims "
        "are answered frozen. Stale is too late, and costs nothing. Half is one of two matches."
    )
