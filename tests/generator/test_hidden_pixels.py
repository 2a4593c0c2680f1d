"""Plant magenta where a picture does not show, then take every picture out of every file."""

import base64
import io
import json
import re
import zipfile
from dataclasses import replace
from functools import cache

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageDraw

from generator import DeckSpec, build, saved, service_api
from generator.art.raster import as_jpeg, from_jpeg, spread_from
from generator.basics.storage import zip_bytes
from generator.inputs.pictures.sticker import cut_photo, is_sticker, sticker
from generator.inputs.saved_symbol import SavedSymbol
from generator.options.card_shape import CardShape
from generator.outputs.files import OUTPUTS, OutputSources
from generator.render.deck_pdf import render_sheets
from generator.verify.report import Report
from tests.support.decks import design_of, listing
from tests.support.pdfs import page_pixels
from tests.support.pictures import encoded, photo

MAGENTA, SIDE, WORDS = (255, 0, 255), 300, b"taken at home"
Y, X = np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2
RADIUS = np.hypot(X, Y) / (SIDE / 2)
BACK = {"backs": "duplex", "back_picture": "back.png"}


def planted(number, hidden):
    """A photo with no purple in it, but for the hidden part."""
    rgb = np.array(photo(number, (SIDE, SIDE)))
    rgb[..., 1] = np.maximum(rgb[..., 1], np.minimum(rgb[..., 0], rgb[..., 2]))
    rgb[hidden] = MAGENTA
    return rgb


def file_of(pixels, kind="PNG", **settings):
    return encoded(Image.fromarray(pixels), kind, **settings)


def magenta_in(picture):
    red, green, blue = np.moveaxis(np.array(picture)[..., :3].astype(int), -1, 0)
    return int(((red > 170) & (blue > 170) & (green < 70)).sum())


def pictures_in(data):
    """Each as it is stored, with no clip or mask."""
    assert WORDS not in data
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                yield from pictures_in(archive.read(name))
    elif data.startswith(b"%PDF"):
        with pikepdf.open(io.BytesIO(data)) as pdf:
            for each in pdf.objects:
                if isinstance(each, pikepdf.Stream) and each.get("/Subtype") == "/Image":
                    if each.Filter == "/DCTDecode":
                        yield from pictures_in(each.read_raw_bytes())
                    elif each.ColorSpace == "/DeviceRGB":
                        yield Image.frombytes("RGB", (each.Width, each.Height), each.read_bytes())
    elif data.startswith((b"\x89PNG", b"\xff\xd8")):
        yield Image.open(io.BytesIO(data)).convert("RGBA")
    else:
        for text in set(re.findall(rb";base64,([\w+/=]+)", data)):
            yield from pictures_in(base64.b64decode(text))


def on_pages(design):
    return {
        "art.json": json.dumps(service_api.game_art(design)).encode(),
        "card.svg": "".join(
            service_api.card_svg(design, card, 160) for card in design.cards
        ).encode(),
        "symbol.svg": "".join(service_api.symbol_svg(design, n) for n in range(7)).encode(),
    }


def all_of(deck):
    return {name: deck.read(name) for name in deck.files} | on_pages(design_of(deck))


def leaks(files):
    found = {name: list(map(magenta_in, pictures_in(data))) for name, data in files.items()}
    assert all(found[n] for n in files if n not in ("calibration.pdf", "deck.json", "report.json"))
    return {name: sum(counts) for name, counts in found.items() if any(counts)}


def beyond(spec):
    """What lies outside the card and its bleed, in a square picture."""
    card = CardShape.of(spec).grown(spec.back_bleed_mm)
    edge = card.outline * (SIDE + 6) / max(card.width, card.height) + SIDE / 2 * (1 + 1j)
    mask = Image.new("1", (SIDE, SIDE), 1)
    ImageDraw.Draw(mask).polygon([(point.real, point.imag) for point in edge], 0)
    return np.array(mask)


def svg(number, body):
    data = base64.b64encode(file_of(planted(number, RADIUS > 0.85))).decode()
    image = f'<image width="100" height="100" href="data:image/png;base64,{data}"/>'
    head = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
    return f"{head}{body.replace('PHOTO', image)}</svg>".encode()


DISC = '<circle cx="50" cy="50" r="40" fill="{}"/>'
IN_SVG = {
    "clipped": f'<clipPath id="a">{DISC.format("red")}</clipPath><g clip-path="url(#a)">PHOTO</g>',
    "masked": f'<mask id="a">{DISC.format("white")}</mask><g mask="url(#a)">PHOTO</g>',
    "off the page": '<g transform="translate(-50 -50) scale(2)">PHOTO</g>',
    "pattern": '<pattern id="a" width="100" height="100" patternUnits="userSpaceOnUse">PHOTO'
    f"</pattern>{DISC.format('url(#a)')}",
    "unused": f"<defs>PHOTO</defs>{DISC.format('green')}",
    "switched off": f'<g display="none">PHOTO</g>{DISC.format("blue")}',
    "covered": 'PHOTO<circle cx="50" cy="50" r="60" fill="none" stroke="teal" stroke-width="40"/>',
}


def erased(number, alpha=0):
    opacity = np.where(0.7 + 0.1 * np.sin(number * np.arctan2(Y, X)) < RADIUS, alpha, 255)
    return np.dstack([planted(number, opacity < 255), opacity.astype(np.uint8)])


@cache
def of_every_kind(**options):
    exif = Image.Exif()
    exif[0x010E] = WORDS.decode()
    corners = np.hypot(*(np.maximum(abs(axis) - 0.38 * SIDE, 0) for axis in (X, Y))) > 0.12 * SIDE
    files = {
        "round.png": file_of(planted(1, RADIUS > 1)),
        "rounded.png": file_of(planted(2, corners), exif=exif),
        "erased.png": file_of(erased(3)),
        "faded.png": file_of(erased(4, alpha=3)),
        "clear.webp": file_of(erased(5), "WEBP", lossless=True, exact=True, exif=exif),
        "told.jpg": file_of(planted(6, RADIUS > 1.1), "JPEG", exif=exif, comment=WORDS),
        "back.png": file_of(planted(7, beyond(DeckSpec(**options)))),
    }
    shapes = {"round.png": "round", "rounded.png": "rectangle", "told.jpg": "round"}
    whole = {"x": 0.5, "y": 0.5, "zoom": 1}
    pictures = {name: {"treatment": shape, "crop": whole} for name, shape in shapes.items()}
    spec = DeckSpec(order=2, fill_from="food", pictures=pictures, **BACK, **options)
    return build(spec, list(files.items()))


def reopened(data, **options):
    return build(DeckSpec(**options), [("deck.onematch", data)])


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"shape": "hexagon", "cutter": "cricut", "tabletop": True, "only_cards": "1"},
        {"print_shop": "gamecrafter", "only_cards": "1"},
    ],
    ids=str,
)
def test_no_file_holds_what_does_not_show(options):
    assert leaks(all_of(of_every_kind(**options))) == {}


def test_a_photo_in_an_svg_keeps_only_what_shows():
    files = [(f"{name}.svg", svg(n, body)) for n, (name, body) in enumerate(IN_SVG.items())]
    assert all(sum(map(magenta_in, pictures_in(data))) for _, data in files)
    assert leaks(all_of(build(DeckSpec(order=2, size_mm=50), files))) == {}


def test_a_cut_out_keeps_nothing_of_a_faint_background():
    art = cut_photo(erased(3, alpha=40))
    assert magenta_in(from_jpeg(art.data)) == 0


def test_nothing_is_kept_under_a_border():
    art, _ = sticker(planted(1, RADIUS > 0.996), is_round=True)
    assert magenta_in(from_jpeg(art.data)) == 0


def test_what_is_hidden_has_no_bearing_on_a_single_byte():
    one, other = planted(1, RADIUS > 1), planted(1, RADIUS > 2)
    assert sticker(one, is_round=True)[0].data == sticker(other, is_round=True)[0].data


@pytest.mark.parametrize("colour", [(20, 40, 90), (250, 240, 200)])
def test_a_clip_leaves_no_fringe(colour):
    rgb = np.where(RADIUS[..., None] > 0.62, MAGENTA, colour).astype(np.uint8)
    ring = SIDE / 2 * (1 + 1j + 0.6 * np.exp(1j * np.radians(np.arange(360))))
    assert np.abs(from_jpeg(as_jpeg(rgb, (ring,)).data) - np.array(colour)).max() <= 4


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (2, 3), (5, 3000)])
def test_one_pixel_is_enough_to_spread_from(size):
    rgb, kept = np.zeros((*size, 3), np.uint8), np.zeros(size, np.uint8)
    rgb[0, 0], kept[0, 0] = 200, 1
    assert np.abs(spread_from(rgb, kept) - 200.0).max() <= 1


@cache
def as_released():
    """A saved deck whose round sticker and back have their corners, and which does not say so."""
    with zipfile.ZipFile(io.BytesIO(of_every_kind().read("deck.onematch"))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(parts["onematch.json"])
    arts = {each["name"]: each["faces"][0]["art"] for each in manifest["symbols"]}
    for art in (arts["round"], manifest["back_picture"]):
        whole = Image.fromarray(planted(1, RADIUS > 1.05)).resize((art["width"], art["height"]))
        parts[art["file"]] = encoded(whole, "JPEG", quality=87)
    for art in (*arts.values(), manifest["back_picture"]):
        art.pop("may_hide", None)
    return zip_bytes((parts | {"onematch.json": json.dumps(manifest).encode()}).items())


def test_an_earlier_saved_deck_looks_the_same_and_gives_clean_files():
    assert leaks({"deck.onematch": as_released()})
    deck = reopened(as_released())
    assert leaks(all_of(deck)) == {}
    assert listing(deck)["cards"] == listing(of_every_kind())["cards"]
    then = render_sheets(saved.archive.load_as_stored(as_released()))
    for page in (1, 2):
        apart = page_pixels(deck.read("deck.pdf"), page, 3) - page_pixels(then, page, 3).astype(int)
        assert np.percentile(np.abs(apart), 99.9) <= 8


def test_an_earlier_job_gives_clean_files_on_request():
    sheets = render_sheets(saved.archive.load_as_stored(as_released()))
    assert leaks({"deck.pdf": sheets})
    design = service_api.load_design(as_released())
    sources = OutputSources(design, sheets, Report.from_json(of_every_kind().report))
    files = {name: OUTPUTS[name].make(sources) for name in ("report.pdf", "cards-svg.zip")}
    assert leaks(files | on_pages(design)) == {}


def test_reopening_leaves_clean_pictures_untouched():
    def pictures(design):
        arts = (design.back_picture, *(symbol.faces[0].art for symbol in design.symbols))
        return [getattr(art, "data", None) for art in arts]

    once = reopened(as_released())
    again = reopened(once.read("deck.onematch"), bleed_mm=6, size_mm=80)
    assert pictures(design_of(again)) == pictures(design_of(once))


def test_a_back_for_another_shape_is_sharp_into_its_corners_and_holds_no_more():
    stripes = np.where(X[..., None] // 6 % 2, 255, [0, 0, 0]).astype(np.uint8)
    first = build(DeckSpec(order=1, **BACK), [("back.png", file_of(stripes))])
    square = design_of(reopened(first.read("deck.onematch"), shape="square")).back_picture
    assert square.width > SIDE / 2**0.5
    assert from_jpeg(square.data)[4:10, 8:32].std() > 100

    files = [("back.png", file_of(planted(1, RADIUS > 1.05)))]
    first = build(DeckSpec(order=1, shape="square", **BACK), files)
    assert leaks({"deck.onematch": first.read("deck.onematch")})
    again = reopened(first.read("deck.onematch"), shape="circle")
    assert leaks({name: again.read(name) for name in ("deck.pdf", "deck.onematch")}) == {}


def test_a_saved_cut_out_is_cropped_afresh_on_a_clear_ground(tmp_path):
    [symbol] = (each for each in design_of(of_every_kind()).symbols if each.name == "round")
    assert is_sticker(symbol.faces[0].art)
    cut = replace(symbol, faces=[replace(symbol.faces[0], art=cut_photo(erased(3)))])
    picture = Image.open(io.BytesIO(SavedSymbol(tmp_path, "cut", "cut", symbol=cut).read()))
    assert [picture.getpixel((at, at))[3] for at in (0, SIDE // 2)] == [0, 255]
