"""The cards that go into the box beside the deck, as one list.

Sheets, a shop's files and a machine's all print this list, and the box is deep enough for it.
"""

from collections.abc import Callable
from functools import partial

from generator.basics.frozen import frozen
from generator.design import Design
from generator.i18n import tr, trc
from generator.render.card_front import SetStyle
from generator.render.extras.example_pair import example_of
from generator.render.extras.key_cards import draw_key_card, key_cards
from generator.render.extras.message import draw_message_card
from generator.render.extras.rule_cards import draw_rule_card, rule_cards
from generator.render.pdf.document import Canvas


@frozen
class ExtraCard:
    """`draw` works around the origin. It may paint past the cut, as far as `back_bleed_mm`."""

    kind: str  # such as "rules": its tag in a PDF, and the start of its file's name for a shop
    draw: Callable[[Canvas, SetStyle], None]
    back: str = ""  # a heading, which keeps it from being dealt. With none it has the deck's back.


def extra_cards(design: Design) -> list[ExtraCard]:
    """Those of one set, from the top of the box down."""
    message = ExtraCard("message", partial(draw_message_card, design))
    example, back = example_of(design), trc("on a card's back", "Rules")
    rules = (
        ExtraCard("rules", partial(draw_rule_card, design, example, c), back)
        for c in rule_cards(design)
    )
    key = (
        ExtraCard("key", partial(draw_key_card, design, c), tr("The symbols"))
        for c in key_cards(design)
    )
    return [*[message] * bool(design.print_options.message), *rules, *key]


def layers_in_box(design: Design) -> int:
    """Of paper: a card that is folded and glued has two."""
    cards = len(design.cards) + len(extra_cards(design))
    return cards * (2 if design.print_options.backs == "fold" else 1)
