"""What may disappoint about backs that are rightly made."""

from collections.abc import Iterator

from generator.findings import Check
from generator.verify.cards import Reading
from generator.verify.promise import Promise

SHARP_DPI = 150
_LEAST_MM = 3.0  # few printers print nearer to the edge


def check_back_picture(pixels: tuple[int, int], printed_mm: tuple[float, float]) -> Check:
    """The picture covers `printed_mm`: the card with its bleed."""
    dpi = round(min(count / side * 25.4 for count, side in zip(pixels, printed_mm, strict=True)))
    message = f"The back picture prints at {dpi} dpi."
    note = " It takes the place of the design and the title, and its outer edge is cut away."
    if dpi >= SHARP_DPI:
        return Check("back_picture", "pass", message + note)
    needed = " × ".join(f"{side / 25.4 * SHARP_DPI + 0.5:.0f}" for side in printed_mm)
    message += f" Under {SHARP_DPI} dpi looks blurred: bring one of at least {needed} pixels."
    return Check("back_picture", "warn", message + note)


def check_back_shift(reading: Reading, promise: Promise) -> Iterator[Check]:
    """A large offset can push a back off its page, where nothing is printed."""
    x, y = promise.back_offset_mm
    lost = set()
    for card in reading.cards:
        page, (left, top, right, bottom) = card.page, card.cut.bounds
        if promise.long_edge == (page.height > page.width):
            left, right = page.width - right, page.width - left
        else:
            top, bottom = page.height - bottom, page.height - top
        if min(left + x, top + y, page.width - right - x, page.height - bottom - y) < _LEAST_MM:
            lost.add(card.number)
    if lost:
        message = (
            "The shift takes some backs to the very edge of the page, so they may print with a "
            "white side. Make the cards a little smaller, or use backs=fold."
        )
        yield Check("back_shift", "warn", message, cards=tuple(sorted(lost)))
