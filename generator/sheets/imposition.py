"""Which card goes where on which page, where its back goes, and how many sheets that takes."""

from generator.basics.frozen import frozen
from generator.i18n import trn
from generator.options.definition import choice_label
from generator.options.presets import SHOPS
from generator.options.print_options import PrintOptions
from generator.sheets.plan import SheetPlan, plan_sheets


@frozen
class Slot:
    number: int  # of the card, from 1
    copy: int  # from 1
    center: complex


def impose(spec: PrintOptions, cards: int) -> list[list[Slot]]:
    """The fronts on each sheet."""
    centers = plan_sheets(spec).centers
    sheets: list[list[Slot]] = []
    for copy in range(1, spec.copies + 1):
        for index, number in enumerate(spec.printed_numbers(cards)):
            starts_a_set = index == 0 and sets_start_sheets(spec)
            if not sheets or starts_a_set or len(sheets[-1]) == len(centers):
                sheets.append([])
            sheets[-1].append(Slot(number, copy, centers[len(sheets[-1])]))
    return sheets


def front_page(spec: PrintOptions, sheet: int) -> int:
    """The page, from 1, of a sheet counted from 0."""
    return 2 * sheet + 1 if spec.backs == "duplex" else sheet + 1


def turns_like_a_book(spec: PrintOptions, plan: SheetPlan) -> bool:
    """Whether the sheet turns over about an upright edge, and not about its top."""
    return spec.backs == "fold" or (spec.duplex_flip == "long_edge") == (plan.height > plan.width)


def behind(spec: PrintOptions, plan: SheetPlan, point: complex) -> complex:
    """The place on the back that lies behind a point on the front, on a perfect printer."""
    if turns_like_a_book(spec, plan):
        return complex(plan.width - point.real, point.imag)
    return complex(point.real, plan.height - point.imag)


def set_name(copy: int) -> str:
    """A, B, … Z, AA, AB, …"""
    rest, last = divmod(copy - 1, 26)
    return (set_name(rest) if rest else "") + chr(ord("A") + last)


def sets_start_sheets(spec: PrintOptions) -> bool:
    """It costs less than a sheet a set. Only replacements for lost cards share their sheets."""
    return not spec.only_cards


def sheets_of_paper(spec: PrintOptions, fronts: int) -> int:
    """From the number of sheets with fronts."""
    return fronts * (2 if spec.backs_print_apart else 1)


def describe_sheets(spec: PrintOptions, printed_cards: int, fronts: int | None = None) -> str:
    """What making the deck takes. `fronts` is a finished deck's number of sheets with fronts."""
    if spec.print_shop:
        return trn(
            "{count} card to order from {shop}",
            "{count} cards to order from {shop}",
            printed_cards,
            shop=SHOPS[spec.print_shop].label,
        )
    runs = spec.copies if sets_start_sheets(spec) else 1
    count = sheets_of_paper(spec, fronts or runs * plan_sheets(spec).sheets(printed_cards // runs))
    cards = trn("{count} card", "{count} cards", printed_cards)
    paper = choice_label("paper", spec.paper)
    if spec.backs_print_apart:
        return trn(
            "{cards} and their backs on {count} {paper} sheet, printed on one side",
            "{cards} and their backs on {count} {paper} sheets, printed on one side",
            count,
            cards=cards,
            paper=paper,
        )
    if spec.backs == "duplex":
        return trn(
            "{cards} on {count} {paper} sheet, printed on both sides",
            "{cards} on {count} {paper} sheets, printed on both sides",
            count,
            cards=cards,
            paper=paper,
        )
    # Translators: As in “57 cards on 10 A4 sheets”.
    return trn(
        "{cards} on {count} {paper} sheet",
        "{cards} on {count} {paper} sheets",
        count,
        cards=cards,
        paper=paper,
    )
