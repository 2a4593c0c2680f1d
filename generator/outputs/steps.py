"""How a deck will be made (at home, by a machine or by a shop): its steps, count and main file.

The steps at a Cricut or another cutting machine stand beside its figures, in options/machines.py.
"""

from collections.abc import Iterator, Mapping
from dataclasses import field

from generator.basics.frozen import frozen
from generator.design import Design
from generator.i18n import to_translate, tr, translated, trn, using_language
from generator.options.definition import choice_label
from generator.options.machines import Step
from generator.options.presets import SHOPS
from generator.options.print_options import PrintOptions, describe_shop_size
from generator.render.extras.tin import how_to_label, tin_for, tin_to_buy
from generator.sheets.imposition import describe_sheets, impose, sheets_of_paper

_FLIP = {
    "long_edge": to_translate("Print the deck two-sided, flipping on the long edge."),
    "short_edge": to_translate("Print the deck two-sided, flipping on the short edge."),
}
_CUT = {
    "outline": to_translate("Cut along the light lines."),
    "dashed": to_translate("Cut along the dashed lines."),
    "crop": to_translate(
        "Lay a ruler from mark to mark, and cut with a knife, stopping short of the edges."
    ),
    "guillotine": to_translate("Cut along the lines with a paper trimmer."),
    "none": to_translate(
        "Cut the sheets into strips. Hold the punch upside down, and centre each card in it."
    ),
}


@frozen
class Method:
    summary: str
    steps: tuple[Step, ...]
    file: str  # the main download
    button: str
    spare: Mapping[str, str] = field(default_factory=dict)  # files that no step needs, and why
    is_by_hand: bool = False


def method_of(design: Design, pages: int | None = None) -> Method:
    """`pages` are those of a stored deck.pdf, which another release may have laid out."""
    spec = design.print_options
    fronts = pages // (2 if spec.backs == "duplex" else 1) if pages else _fronts(design)
    cards = len(spec.printed_numbers(len(design.cards))) * spec.copies
    summary = describe_sheets(spec, cards, fronts)
    if spec.print_shop:
        spare = dict.fromkeys(
            ("deck.pdf", "extras.pdf", "calibration.pdf", "cutter.zip"),
            tr("only for printing at home"),
        )
        button = tr("Download shop files")
        return Method(summary, shop_steps(design), "print-shop.zip", button, spare)
    steps = *_printing_steps(spec, fronts), *_tin_steps(design)
    if spec.machine and (own := spec.machine.own_printing):
        spare = dict.fromkeys(("deck.pdf", "calibration.pdf"), translated(own.spare))
        return Method(summary, steps, "cutter.zip", tr("Download cutter files"), spare)
    return Method(summary, steps, "deck.pdf", tr("Download PDF"), is_by_hand=not spec.cutter)


def cutter_steps(design: Design) -> tuple[Step, ...]:
    """Even if a shop is to make the deck."""
    return *_printing_steps(design.print_options, _fronts(design)), *_tin_steps(design)


def shop_steps(design: Design) -> tuple[Step, ...]:
    spec = design.print_options
    shop, size = SHOPS[spec.print_shop or ""], spec.shop_size
    assert size
    choosing = Step(
        tr(
            "At {shop}, start a deck with cards of {size}.",
            shop=shop.label,
            size=describe_shop_size(size, [spec.shape]),
        ),
        tr(
            "These sizes are second-hand. Check them against the shop's own template before you "
            "order."
        ),
    )
    backs = tr("They all take back.png.")
    if design.pile(1):
        last = sum(design.pile(number) == 1 for number in range(1, len(design.cards) + 1))
        backs = tr("Cards 1 to {last} take back.png, and the others take back-2.png.", last=last)
    trimmed = tr("The card numbers lie outside the safe area, so the shop may trim them.")
    return (
        Step(
            tr("Unpack the print shop files."),
            tr("They hold a picture of each card."),
            "print-shop.zip",
        ),
        Step(spec.not_on_sale) if spec.not_on_sale else choosing,
        Step(tr("Upload the pictures whose names begin with “front”, one to a card."), backs),
        Step(
            tr("Add about.png as one more card: it carries the credit."),
            tr("If you like, add the pictures named “rules” and “key” too."),
        ),
        Step(
            trn(
                "Check the shop’s preview, and order {count} deck.",
                "Check the shop’s preview, and order {count} decks.",
                spec.copies,
            ),
            trimmed if spec.card_numbers else "",
        ),
    )


def _tin_steps(design: Design) -> Iterator[Step]:
    if design.print_options.box == "tin":
        with using_language(design.print_options.language):  # It decides how many rule cards.
            tin = tin_for(design)
        yield Step(tin_to_buy(tin), how_to_label())


def _fronts(design: Design) -> int:
    return len(impose(design.print_options, len(design.cards)))


def _printing_steps(spec: PrintOptions, fronts: int) -> Iterator[Step]:
    loading = Step(
        # Translators: {paper} is a size, such as A4 or Letter.
        trn(
            "Load {paper} paper: one sheet.",
            "Load {paper} paper: {count} sheets.",
            sheets_of_paper(spec, fronts),
            paper=choice_label("paper", spec.paper),
        ),
        tr("Office paper will do, as it is doubled.")
        if spec.backs == "fold"
        else tr("Take the thickest that your printer can, such as card of 200 to 250 g/m²."),
    )
    machine = spec.machine
    if machine and machine.own_printing:
        yield Step(
            tr("Unpack the cutter files."),
            tr("They hold a picture of each sheet. The deck’s PDF is not needed."),
            "cutter.zip",
        )
        yield loading
        backs = [machine.own_printing.backs_step] * spec.backs_print_apart
        yield from translated((*machine.steps, *backs, machine.box_step))
        return
    yield loading
    yield Step(
        tr("In the print dialog, choose 100% or “Actual size”."),
        tr("“Fit to page” shrinks the cards. The rulers on each sheet should measure 50 mm."),
    )
    if spec.backs == "duplex":
        yield Step(
            tr("Print the test sheet first, two-sided, on plain paper."),
            tr("Hold it to a light. It shows whether the backs will line up, and what to change."),
            "calibration.pdf",
        )
        yield Step(
            translated(_FLIP[spec.duplex_flip]),
            tr(
                "If your printer prints only one side, print the odd pages, turn the pile over, "
                "and print the even pages. The test sheet shows which way to turn it."
            ),
            "deck.pdf",
        )
    else:
        if spec.cutter:
            more = tr(
                "Its two lines show whether your printer stretches the page, and what to change."
            )
            yield Step(tr("Print the test sheet first."), more, "calibration.pdf")
        yield Step(tr("Print the deck one-sided."), tr("Try page 1 alone first."), "deck.pdf")
    if spec.backs == "fold":
        yield Step(tr("Fold each sheet with the print outside, glue it, and let it dry flat."))
    if machine:
        yield from translated((*machine.steps, machine.box_step))
        return
    from_the_front = tr("Cut from the side with the symbols.") if spec.backs != "none" else ""
    yield Step(translated(_CUT[spec.cut_marks]), from_the_front)
    extras = tr("If you like, print the rules, the key and the box, one-sided.")
    if spec.backs == "duplex":
        extras = tr("If you like, print the rules, the key and the box, two-sided like the deck.")
    yield Step(extras, file="extras.pdf")
