"""The options of the printed game: sheets, backs, the box, machines and print shops."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator

from generator.i18n import (
    ENGLISH,
    closest_language,
    language_codes,
    listed,
    name_of_language,
    tr,
    trc,
)
from generator.options.back_designs import BACK_DESIGNS
from generator.options.box_words import Dedication, Names
from generator.options.card_options import CardOptions, in_millimetres
from generator.options.deal_options import Title
from generator.options.definition import (
    ANY_DECK,
    CardNumbers,
    Colour,
    Effect,
    InForm,
    Millimetres,
    Whole,
    card_numbers,
    one_of,
    option,
)
from generator.options.errors import InputError
from generator.options.machines import CUTTERS, Cutter
from generator.options.presets import SHOPS, ShopSize

Ink = Literal["color", "saver", "gray", "outline"]  # art/inks/styles.py says what each does

# The measures of print that every deck is promised, whichever stage keeps or checks them.
PAPERS = {
    "a4": (210.0, 297.0),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "a3": (297.0, 420.0),
    "tabloid": (279.4, 431.8),
}
EDGE_MM = 5.0  # home printers cannot reach nearer to the paper's edge
BACK_BLEED_MM = 4.0  # home printers misalign the two sides by up to this
_LABEL_MARGIN_MM = 3.8  # keeps symbols clear of the small print
PRINT_DPI = 300  # what pictures are reduced to
SHARP_DPI = 150  # below this they look blurred
TEST_LINE_MM = 150.0  # on the test sheet, for measuring how a printer stretches

_WITH_BACKS = "backs=duplex backs=fold print_shop tabletop"

_ShopName = Annotated[str, *one_of(list(SHOPS))]
_DesignName = Annotated[str, *one_of(["auto", *BACK_DESIGNS])]
_CutterName = Annotated[str, *one_of(list(CUTTERS))]
_MOST_STRETCH_MM = 4  # More than that is “Fit to page”, and would push cards off the paper.


def _with_a_catalogue(value: object) -> object:
    return (isinstance(value, str) and closest_language(value)) or value


def describe_shop_size(size: ShopSize, shapes: list[str]) -> str:
    names = {
        "circle": trc("card shape", "circle"),
        "square": trc("card shape", "square"),
        "hexagon": trc("card shape", "hexagon"),
        "rectangle": trc("card shape", "rectangle"),
    }
    sides = size.mm if shapes == ["rectangle"] else size.mm[:1]
    named = listed((names[shape] for shape in shapes), "or")
    # Translators: As in “88.9 mm (circle or square)”.
    return tr("{size} ({shapes})", size=in_millimetres(*sides), shapes=named)


_PrintedLanguage = Annotated[str, BeforeValidator(_with_a_catalogue), *one_of(language_codes())]


class PrintOptions(CardOptions):
    paper: Literal["a4", "letter", "a3", "legal", "tabloid"] = option(
        "a4",
        "Paper",
        "The paper in your printer.",
        Effect.NONE,
        InForm("print", asked_for=ANY_DECK, hint=""),
    )
    language: _PrintedLanguage = option(
        ENGLISH,
        "Language on paper",
        "The language of the rules, the box, the report and all else around the symbols.",
        Effect.NONE,
        InForm("print", hint="For the rules, the box and the key.", name_of=name_of_language),
    )
    ink: Ink = option(
        "color",
        "Ink",
        "Full colour, less of it, none, or line art to colour in. The cards stay the same.",
        Effect.NONE,
        InForm(
            "print",
            asked_for=("words",),
            hint="",
            labels={
                "color": "Full colour",
                "saver": "Colour, with less ink",
                "gray": "Black and white",
                "outline": "Outlines to colour in",
            },
        ),
    )
    cut_marks: Literal["outline", "dashed", "crop", "guillotine", "none"] = option(
        "outline",
        "Cut marks",
        "What shows where to cut: crop and guillotine suit straight sides, and none a punch.",
        Effect.NONE,
        InForm(
            "print",
            hint="",
            labels={
                "outline": "Light outline",
                "dashed": "Dashed outline",
                "crop": "Crop marks",
                "guillotine": "Guillotine lines",
                "none": "None, for a punch",
            },
            rank=-1,
        ),
    )
    share_cuts: bool = option(
        False,
        "Share cuts",
        "Put cards edge to edge, so that one cut serves two.",
        Effect.NONE,
        InForm("print"),
    )
    bleed_mm: Millimetres = option(
        0.0,
        "Bleed (mm)",
        "How far the background reaches beyond the cut.",
        Effect.NONE,
        InForm("print", rank=1),
        ge=0,
        le=10,
    )
    card_numbers: bool = option(
        False, "Card numbers", "Print a small number on each card.", Effect.MARGIN, InForm("print")
    )
    copies: Whole = option(
        1,
        "How many groups?",
        "Sets for a class, each with its own letter, back colour, rules and box.",
        Effect.MARGIN,
        InForm(
            "print",
            asked_for=("words",),
            hint="Each gets a set of its own, with a letter on its cards.",
            rank=-1,
        ),
        ge=1,
        le=40,
    )
    only_cards: CardNumbers | None = option(
        None,
        "Only these cards",
        "Print only these, such as 3, 7-9, to replace lost ones.",
        Effect.NONE,
        InForm("print"),
        max_length=200,
    )
    backs: Literal["none", "duplex", "fold"] = option(
        "none",
        "Backs",
        "Printed on the other side (duplex), or beside the fronts to fold and glue.",
        Effect.NONE,
        InForm(
            "print",
            asked_for=("pictures",),
            hint="Backs stop the pictures showing through.",
            labels={"none": "No backs", "duplex": "Two-sided printing", "fold": "Fold and glue"},
        ),
    )
    back_design: _DesignName = option(
        "auto",
        "Design",
        "The colours, pattern and lettering of the backs, the box and the rules.",
        Effect.NONE,
        InForm(
            "print",
            asked_for=("pictures",),
            hint="",
            labels={"auto": "To suit the deck"} | {k: v.title for k, v in BACK_DESIGNS.items()},
            rank=3,
        ),
    )
    back_color: Colour | None = option(
        None,
        "Back colour",
        "The colour of the backs and the box. Left out, it suits the design and the deck.",
        Effect.NONE,
        InForm("print", hint="", blank="To suit the design", rank=3),
        max_length=40,
    )
    subtitle: Title | None = option(
        None,
        "Subtitle",
        "A second, smaller line on the backs and the box, such as a date.",
        Effect.NONE,
        InForm("cards", rank=2),
        verbatim=True,
    )
    message: Dedication | None = option(
        None,
        "Dedication",
        "A few words to whoever gets the game, on a card of their own and on the box.",
        Effect.NONE,
        InForm("cards", asked_for=("pictures",), rank=3),
        verbatim=True,
    )
    box: Literal["tuck", "tin"] = option(
        "tuck",
        "Box",
        "A tuck box to fold, or labels for a round tin that you buy.",
        Effect.NONE,
        InForm(
            "print",
            hint="",
            labels={"tuck": "A box to fold", "tin": "Labels for a round tin"},
            rank=1,
        ),
    )
    cover: Names | None = option(
        None,
        "Symbols on the box",
        "Up to nine names, such as dog, cake. Left out, the boldest symbols are chosen.",
        Effect.NONE,
        InForm(
            "print", hint="Their names, with commas between. Left empty, they are chosen for you."
        ),
        verbatim=True,
    )
    back_picture: str | None = option(
        None,
        "Your picture for the backs",
        "A picture in place of the design: a file, or the name of one that you bring.",
        Effect.NONE,
        InForm("print", asked_for=("pictures",), when=_WITH_BACKS),
        verbatim=True,
        max_length=1000,
    )
    duplex_flip: Literal["long_edge", "short_edge"] = option(
        "long_edge",
        "Printer flips on",
        "The edge on which your printer turns the sheet over.",
        Effect.NONE,
        InForm("print", asked_for=("pictures",), hint="", when="backs=duplex"),
    )
    back_untitled: bool = option(
        False,
        "Show your picture alone",
        "Leave the title off the back picture.",
        Effect.NONE,
        InForm("print", when="back_picture"),
    )
    back_offset_x_mm: Millimetres = option(
        0.0,
        "Shift backs right (mm)",
        "For duplex: X from calibration.pdf.",
        Effect.NONE,
        InForm("print", when="backs=duplex", rank=1),
        ge=-10,
        le=10,
    )
    back_offset_y_mm: Millimetres = option(
        0.0,
        "Shift backs down (mm)",
        "For duplex: Y from calibration.pdf.",
        Effect.NONE,
        InForm("print", when="backs=duplex", rank=1),
        ge=-10,
        le=10,
    )
    paper_thickness_mm: Millimetres = option(
        0.3,
        "Paper thickness (mm)",
        "Sizes the box: 0.1 for office paper, 0.3 for card, 0.5 once laminated.",
        Effect.NONE,
        InForm("print", rank=1),
        ge=0.05,
        le=2,
    )
    print_shop: _ShopName | None = option(
        None,
        "Print shop",
        "Adds print-shop.zip. The cards must have one of the shop's sizes: left out, 3.5 in.",
        Effect.MARGIN,
        InForm(
            "print",
            hint="Adds files in the shop’s own size.",
            blank="None: I print it myself",
            labels={name: shop.title for name, shop in SHOPS.items()},
            rank=1,
        ),
    )

    cutter: _CutterName | None = option(
        None,
        "Cutting machine",
        "Lays the sheets out for a machine, and adds cutter.zip with the files that it needs.",
        Effect.NONE,
        InForm(
            "print",
            hint="Adds the files that it needs.",
            blank="None: I cut by hand",
            labels={name: cutter.title for name, cutter in CUTTERS.items()},
            rank=-2,
        ),
    )
    tabletop: bool = option(
        False,
        "Virtual tabletop",
        "Adds tabletop.zip, for Tabletop Simulator and the like.",
        Effect.NONE,
        InForm("print", hint="Adds files for Tabletop Simulator and the like.", rank=1),
    )
    measured_across_mm: Millimetres = option(
        TEST_LINE_MM,
        "Line A measures (mm)",
        "For a printer that stretches: the length of the test sheet's line across the paper.",
        Effect.NONE,
        InForm("print", hint="On the test sheet, if your printer stretches.", rank=2),
        ge=TEST_LINE_MM - _MOST_STRETCH_MM,
        le=TEST_LINE_MM + _MOST_STRETCH_MM,
    )
    measured_along_mm: Millimetres = option(
        TEST_LINE_MM,
        "Line B measures (mm)",
        "The same for the line along the paper.",
        Effect.NONE,
        InForm("print", hint="On the test sheet, if your printer stretches.", rank=2),
        ge=TEST_LINE_MM - _MOST_STRETCH_MM,
        le=TEST_LINE_MM + _MOST_STRETCH_MM,
    )

    @property
    def stretch(self) -> tuple[float, float]:
        """What the printer makes of a millimetre, across the paper and along it."""
        return self.measured_across_mm / TEST_LINE_MM, self.measured_along_mm / TEST_LINE_MM

    @property
    def machine(self) -> Cutter | None:
        return CUTTERS.get(self.cutter or "")

    def for_the_cutter(self) -> Self:
        """A machine needs no line to follow, and one that is a little off needs bleed."""
        if not self.machine:
            return self
        bleed = max(self.bleed_mm, self.machine.bleed_mm)
        return self.model_copy(update={"cut_marks": "none", "bleed_mm": bleed})

    @property
    def backs_print_apart(self) -> bool:
        """A machine that adds its own marks chooses where a picture prints, so no back lines up."""
        return bool(self.machine and self.machine.own_printing and self.backs != "none")

    @property
    def shop_size(self) -> ShopSize | None:
        shop = SHOPS.get(self.print_shop or "")
        return shop.size_for(self.shape, self.size_mm, self.rectangle_height_mm) if shop else None

    @property
    def not_on_sale(self) -> str:
        """What to say if the shop does not sell this card, or else nothing."""
        shop = SHOPS.get(self.print_shop or "")
        if not shop or self.shop_size in shop.sizes:
            return ""
        return tr(
            "{shop} has no card of this size. Choose one of its own: {sizes}.",
            shop=shop.label,
            sizes=listed((describe_shop_size(size, size.shapes) for size in shop.sizes), "or"),
        )

    def require_on_sale(self, earlier: "PrintOptions | None" = None) -> None:
        """A deck that had a withdrawn size `earlier` may keep it."""
        if self.not_on_sale and not (earlier and earlier.shop_size == self.shop_size):
            raise InputError.about("preset" if self.preset else "size_mm", self.not_on_sale)

    @property
    def labelled(self) -> bool:
        """Whether cards carry small print: a number, or their set's letter."""
        return self.card_numbers or self.copies > 1

    @property
    def least_margin_mm(self) -> float:
        """The margin asked for, or more where small print or a print shop needs it."""
        for_shop = SHOPS[self.print_shop].safe_mm if self.print_shop else 0
        return max(self.margin_mm, _LABEL_MARGIN_MM * self.labelled, for_shop)

    @property
    def back_bleed_mm(self) -> float:
        return max(BACK_BLEED_MM, self.bleed_mm)

    @property
    def back_offset(self) -> complex:
        duplex = self.backs == "duplex"
        return complex(self.back_offset_x_mm, self.back_offset_y_mm) if duplex else 0j

    def printed_numbers(self, cards: int) -> list[int]:
        """Those of a deck's cards that go on the sheets."""
        return card_numbers(self.only_cards) if self.only_cards else list(range(1, cards + 1))
