"""Rebuild the pictures in docs/images/ from real decks: python scripts/doc_images.py"""

import base64
import io
import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont

import fonts
import generator
from generator.basics.pdfium import draw_pages
from generator.options import DeckSpec, Limits
from generator.options.back_designs import BACK_DESIGNS
from generator.service_api import ModelCache, look
from generator.symbols.pictures import read_source

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SHADOW = "#20203c"
HERO_PX = 1400, 560
# Each card's options, and its centre in the picture.
HERO_CARDS: list[tuple[dict[str, object], tuple[int, int]]] = [
    ({"pack": "food"}, (190, 372)),
    ({"pack": "animals", "names_language": "es", "rotation": "tilted"}, (445, 180)),
    ({"pack": "classic"}, (700, 372)),
    ({"pack": "numbers"}, (955, 180)),
    ({"pack": "travel", "card_color": "#fff1d6"}, (1210, 372)),
]
HERO_CARD_PX = 312


def build(**options: object) -> generator.Deck:
    return generator.build(generator.DeckSpec.model_validate(options))


def pages(deck: generator.Deck, name: str, px_per_mm: float) -> list[Image.Image]:
    drawn = draw_pages(deck.read(name), scale=px_per_mm * 25.4 / 72, clear=False)
    return [Image.fromarray(pixels).convert("RGB") for pixels in drawn]


def round_card(options: dict[str, object], side: int) -> Image.Image:
    """Card 1 of a deck, cut out of its sheet."""
    deck = build(**options, only_cards="1", cut_marks="none", bleed_mm=1)
    listing = json.loads(deck.read("deck.json"))
    large = 3 * side
    px_per_mm = large / listing["options"]["size_mm"]
    left, top = (round(mm * px_per_mm - large / 2) for mm in listing["cards"][0]["center_mm"])
    card = pages(deck, "deck.pdf", px_per_mm)[0].crop((left, top, left + large, top + large))
    disc = Image.new("L", card.size)
    ImageDraw.Draw(disc).ellipse((0, 0, large - 1, large - 1), fill=255)
    card.putalpha(disc)
    return card.resize((side, side), Image.Resampling.LANCZOS)


def lay(ground: Image.Image, item: Image.Image, left: int, top: int, blur: int) -> None:
    """Put an item on the ground, over its shadow."""
    alpha = item.convert("RGBA").getchannel("A")
    shadow = Image.new("L", ground.size)
    shadow.paste(90, (left, top + blur // 2), alpha)
    ground.paste(SHADOW, mask=shadow.filter(ImageFilter.GaussianBlur(blur)))
    ground.paste(item, (left, top), alpha)


def hero() -> Image.Image:
    ground = Image.new("RGB", HERO_PX, "white")
    for options, (x, y) in HERO_CARDS:
        radius = HERO_CARD_PX // 2
        lay(ground, round_card(options, HERO_CARD_PX), x - radius, y - radius, blur=9)
    return ground


def row(sheets: Sequence[tuple[str, Image.Image]]) -> Image.Image:
    """Sheets side by side at half their size, each over its caption."""
    space = 28
    halves = [(caption, sheet.reduce(2)) for caption, sheet in sheets]
    tallest = max(sheet.height for _, sheet in halves)
    width = space + sum(sheet.width + space for _, sheet in halves)
    ground = Image.new("RGB", (width, tallest + 3 * space), "white")
    font = ImageFont.truetype(fonts.FOLDER / fonts.REGULAR[0], 18)
    left = space
    for caption, sheet in halves:
        lay(ground, sheet, left, space + (tallest - sheet.height) // 2, blur=4)
        middle = left + sheet.width / 2, tallest + 2 * space
        ImageDraw.Draw(ground).text(middle, caption, SHADOW, font, anchor="mm")
        left += sheet.width + space
    return ground


def cutting() -> Image.Image:
    ways: dict[str, dict[str, object]] = {
        "Round, outline": {},
        "Hexagons, shared cuts": {"shape": "hexagon", "share_cuts": True, "cut_marks": "dashed"},
        "Poker, guillotine": {"preset": "poker", "share_cuts": True, "cut_marks": "guillotine"},
    }
    decks = {name: build(order=3, card_color="#fff1d6", **ways[name]) for name in ways}
    return row([(name, pages(deck, "deck.pdf", 3)[0]) for name, deck in decks.items()])


def backs() -> Image.Image:
    front, back, *_ = pages(build(order=3, pack="animals", backs="duplex"), "deck.pdf", 3)
    folded = pages(build(order=3, pack="animals", backs="fold"), "deck.pdf", 3)[0]
    return row([("Duplex, page 1", front), ("Duplex, page 2", back), ("Fold", folded)])


def designs() -> Image.Image:
    names = [name for name, design in BACK_DESIGNS.items() if design.ground][1:]
    side, sheet = 170, Image.new("RGB", (6 * 180, 2 * 180), "white")
    for number, name in enumerate(names):
        spec = DeckSpec(back_design=name, title=BACK_DESIGNS[name].title, order=2)
        shown = look(
            spec, [], Limits(), partial(read_source, model_cache=ModelCache()), ModelCache()
        ).back
        whole = Image.open(io.BytesIO(base64.b64decode(shown.partition(",")[2])))
        back = whole.resize((side, side), Image.Resampling.LANCZOS)
        sheet.paste(back, (number % 6 * 180 + 5, number // 6 * 180 + 5), back)
    return sheet


def calibration() -> Image.Image:
    front, back = pages(build(order=2, backs="duplex"), "calibration.pdf", 4.6)
    return row([("Front: a cross and a dot", front), ("Back: two scales and a ring", back)])


def extras() -> Image.Image:
    rules, more, *_, box = pages(build(order=4, pack="animals"), "extras.pdf", 3.6)
    return row([("Rules", rules), ("More games, and the key", more), ("Box", box)])


def save(picture: Image.Image, name: str) -> None:
    """With a palette, which more than halves the file."""
    palette = picture.quantize(256, Image.Quantize.MEDIANCUT, kmeans=4)
    palette.save(IMAGES / name, optimize=True)


def main() -> None:
    IMAGES.mkdir(parents=True, exist_ok=True)
    save(hero(), "cards.png")
    for draw in (cutting, backs, designs, calibration, extras):
        save(draw(), f"{draw.__name__}.png")


if __name__ == "__main__":
    main()
