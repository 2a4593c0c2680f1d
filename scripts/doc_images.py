"""Rebuild the pictures in docs/images/ from real decks: python scripts/doc_images.py"""

import base64
import io
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pikepdf
import shapely
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont

import fonts
import generator
from generator.basics.pdfium import draw_pages
from generator.options import DeckSpec, Limits
from generator.options.back_designs import BACK_DESIGNS
from generator.service_api import ModelCache, look
from generator.symbols.pictures import read_source
from generator.verify.read_pdf import read_page

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SHADOW = "#20203c"
GAME_PX, GAME_PX_PER_MM, TABLE = (3000, 1200), 6.2, "#fdf3e3"  # drawn at twice its size
DEPTH = 0.62 - 0.42j  # where the box's depth points in the picture


def build(**options: object) -> generator.Deck:
    return generator.build(generator.DeckSpec.model_validate(options))


def pages(deck: generator.Deck, name: str, px_per_mm: float) -> list[Image.Image]:
    drawn = draw_pages(deck.read(name), scale=px_per_mm * 25.4 / 72, clear=False)
    return [Image.fromarray(pixels).convert("RGB") for pixels in drawn]


def pieces(
    deck: generator.Deck, name: str, page: int, tag: str, behind: bool = False
) -> list[Image.Image]:
    """What a page marks with this tag, cut out along its line. `behind` turns them over."""
    with pikepdf.open(io.BytesIO(deck.read(name))) as document:
        paths = read_page(document.pages[page], page).paths(tag)
    sheet, found = pages(deck, name, GAME_PX_PER_MM)[page + behind], []
    for path in paths:
        shape = shapely.Polygon(path * GAME_PX_PER_MM).buffer(-2)
        mask = Image.new("L", sheet.size)
        ImageDraw.Draw(mask).polygon(list(shape.exterior.coords), fill=255)
        mask = mask.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if behind else mask
        sheet.putalpha(mask)
        found.append(sheet.crop(mask.getbbox()))
    return found


def folded(front: Image.Image, side: Image.Image, lid: Image.Image) -> Image.Image:
    """The closed box, seen from the upper right."""
    across, up = side.width * DEPTH.real, -side.width * DEPTH.imag
    box = Image.new("RGBA", (round(front.width + across), round(front.height + up)))
    # Each maps a place in the picture to one on the panel.
    slope, lean, rise = up / across, across / up, lid.height / up
    maps = (
        (
            side,
            0.78,
            (
                1 / DEPTH.real,
                0,
                (2 - front.width) / DEPTH.real,
                slope,
                1,
                -slope * front.width - up,
            ),
        ),
        (lid, 1.12, (1, lean, -across, 0, rise, -2)),
        (front, 1, (1, 0, 0, 0, 1, -up)),
    )
    for panel, light, matrix in maps:
        lit = ImageEnhance.Brightness(panel).enhance(light)
        box.alpha_composite(
            lit.transform(box.size, Image.Transform.AFFINE, matrix, Image.Resampling.BICUBIC)
        )
    return box


def lay(ground: Image.Image, item: Image.Image, left: int, top: int, blur: int) -> None:
    """Put an item on the ground, over its shadow."""
    alpha = item.convert("RGBA").getchannel("A")
    shadow = Image.new("L", ground.size)
    shadow.paste(90, (left, top + blur // 2), alpha)
    ground.paste(SHADOW, mask=shadow.filter(ImageFilter.GaussianBlur(blur)))
    ground.paste(item, (left, top), alpha)


def game() -> Image.Image:
    """One whole game on a table."""
    deck = build(
        pack="animals",
        back_design="birthday",
        title="Mia turns 6",
        subtitle="The party game",
        message="Happy birthday, Mia! With love from all of us",
        backs="duplex",
    )
    cards, backs = (pieces(deck, "deck.pdf", 0, "Cut", behind) for behind in (False, True))
    [message], rules = (pieces(deck, "extras.pdf", 0, tag) for tag in ("Message", "Rules"))
    key = pieces(deck, "extras.pdf", 2, "Key")
    faces, sides, lids = (pieces(deck, "extras.pdf", -1, tag) for tag in ("Face", "Side", "Lid"))
    box = folded(faces[1], sides[1], lids[0].rotate(180))
    table = Image.new("RGB", GAME_PX, TABLE)
    # Each with its middle, and its turn in degrees.
    for item, x, y, turn in (
        (backs[0], 450, 885, 28),
        (backs[0], 560, 885, 16),
        (backs[0], 670, 885, 5),
        (cards[0], 300, 310, 0),
        (cards[1], 830, 330, 0),
        (key[0], 2700, 885, -6),
        (rules[2], 2700, 320, -6),
        (rules[0], 2200, 320, 4),
        (message, 2190, 880, 5),
        (box.resize((box.width * 5 // 4, box.height * 5 // 4)), 1510, 620, 0),
    ):
        item = item.rotate(turn, Image.Resampling.BICUBIC, expand=True)
        lay(table, item, x - item.width // 2, y - item.height // 2, blur=12)
    return table.reduce(2)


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
    fold = pages(build(order=3, pack="animals", backs="fold"), "deck.pdf", 3)[0]
    return row([("Duplex, page 1", front), ("Duplex, page 2", back), ("Fold", fold)])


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
    for draw in (game, cutting, backs, designs, calibration, extras):
        save(draw(), f"{draw.__name__}.png")


if __name__ == "__main__":
    main()
