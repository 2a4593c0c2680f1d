import base64
import gzip
import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from generator.inputs.svg.page import same_rendering
from generator.inputs.svg.parse import is_svg, parse_file
from generator.inputs.svg.read_svg import SvgPicture, read_svg
from generator.options.errors import Unreadable
from generator.options.limits import Limits

RED, BLUE = [255, 0, 0, 255], [0, 0, 255, 255]
BAR = '<rect x="10" y="20" width="40" height="20" fill="red"/>'


def svg(body: str, root: str = 'viewBox="0 0 100 100"') -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'


def read(document: str) -> SvgPicture:
    return read_svg(document.encode(), 100, Limits())


@pytest.mark.parametrize(
    "data",
    [
        svg(BAR).encode("utf-8-sig"),
        svg(BAR).encode("utf-16"),
        svg(BAR).encode("utf-16-be"),
        gzip.compress(svg(BAR).encode()),
        f'<?xml version="1.0" encoding="Shift_JIS"?><!--猫-->{svg(BAR)}'.encode("shift_jis"),
        f"<!--{'x' * 9000}-->{svg(BAR)}".encode(),
        f'<!DOCTYPE svg [<!ENTITY c "red">]>{svg(BAR.replace("red", "&c;"))}'.encode(),
        svg(BAR, 'width="210mm" height="800pt"').encode(),
        f"<svg>{BAR}</svg>".encode(),
    ],
    ids=["bom", "utf16", "utf16be", "svgz", "sjis", "comment", "entity", "units", "bare"],
)
def test_every_way_of_saving_is_recognised_and_cropped(data: bytes) -> None:
    assert is_svg(data[:1024])
    drawing = read_svg(data, 100, Limits())
    assert drawing.pixels.shape == (50, 100, 4)
    assert (drawing.pixels[1:-1, 1:-1] == RED).all()
    assert drawing.vector
    assert drawing.notes == ()


@pytest.mark.parametrize(
    "head",
    [b"", b"cat\ndog", b"\x89PNG\r\n", b"<!DOCTYPE html><html><svg>", b"<?xml?><a/>", b"\x1f\x8bx"],
)
def test_other_files_are_not_svg(head: bytes) -> None:
    assert not is_svg(head)


def test_a_speck_is_drawn_sharp_and_keeps_its_percentages() -> None:
    speck = '<rect x="50%" y="50%" width="0.1%" height="1" fill="red"/>'
    pixels = read(svg(speck, 'viewBox="0 0 4000 3000"')).pixels
    assert pixels.shape == (25, 100, 4)
    assert (pixels[1:-1, 1:-1] == RED).all()


def test_what_lies_off_the_page_is_hidden() -> None:
    assert read(svg('<rect x="50" width="500" height="100"/>')).pixels.shape == (100, 50, 4)


@pytest.mark.parametrize(
    ("sheet", "attributes", "colour"),
    [
        (".a{fill:blue}", 'fill="red"', BLUE),
        (".a{fill:red}", 'style="fill:blue"', BLUE),
        ("rect{fill:blue!important}", 'style="fill:red"', BLUE),
        (":root{--c:hsl(240 100% 50%)} .a{fill:var(--c)}", "", BLUE),
        ("@media (prefers-color-scheme:dark){.a{fill:red}}", 'fill="light-dark(blue, red)"', BLUE),
        ("svg{color:blue}", 'fill="currentColor"', BLUE),
        ("", 'fill="currentColor"', [0, 0, 0, 255]),
        (".a{fill:nonsense}", 'fill="blue"', BLUE),
        ("", 'fill="#0000ff80"', [0, 0, 255, 128]),
    ],
)
def test_css(sheet: str, attributes: str, colour: list[int]) -> None:
    drawing = read(
        svg(f'<style>{sheet}</style><rect class="a" width="9" height="9" {attributes}/>')
    )
    assert drawing.pixels[50, 50].tolist() == colour
    assert drawing.vector


def test_what_cairo_misdraws_is_not_vector() -> None:
    dot = '<circle cx="9" cy="9" r="1" fill="red" stroke="#00f" paint-order="stroke"/>'
    assert read(svg(f'<circle cx="50" cy="50" r="50"/>{dot}')).vector is None


def test_a_small_detail_or_a_tint_is_a_difference() -> None:
    plain = np.full((540, 540, 4), 255, np.uint8)
    dotted, tinted = plain.copy(), plain.copy()
    dotted[250:253, 250:253, :3] = 0
    tinted[:100, :100, 0] = 240
    assert same_rendering(dotted, np.roll(dotted, 1, axis=0))
    assert not same_rendering(dotted, plain)
    assert not same_rendering(plain, tinted)


def test_a_white_backdrop_is_dropped() -> None:
    drawing = read(
        svg('<rect width="100%" height="100%" fill="#fff"/><circle cx="30" cy="30" r="5"/>')
    )
    assert drawing.vector
    assert "<rect" not in drawing.vector.markup
    assert drawing.pixels[0, 0, 3] == 0
    assert drawing.pixels[50, 1].tolist() == [0, 0, 0, 255]


def test_a_raster_keeps_a_margin_of_its_backdrop() -> None:
    drawing = read(svg('<rect width="100" height="100" fill="#fff"/><text x="9" y="30">H</text>'))
    assert drawing.vector is None
    assert (drawing.pixels[0] == 255).all()
    assert drawing.pixels[10, :, 0].min() == 0


def test_an_embedded_raster_shows() -> None:
    file = io.BytesIO()
    Image.new("RGB", (4, 4), "blue").save(file, "PNG")
    address = f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
    document = svg(f'<image width="9" height="9" href="{address}"/>')
    assert read(document).pixels[50, 50].tolist() == BLUE
    assert read(document).vector is None
    with pytest.raises(Unreadable, match="megapixels"):
        read_svg(document.encode(), 100, Limits(max_pixels=15))


def test_every_font_family_is_the_bundled_one() -> None:
    first, *others = (
        read(svg(f'<text y="50" font-family="{family}">Hi</text>'))
        for family in ("serif", "monospace", "Myriad Pro")
    )
    assert first.vector is None
    assert all(np.array_equal(first.pixels, other.pixels) for other in others)


def test_a_character_without_a_font_is_named_and_not_boxed() -> None:
    drawing = read(svg('<text y="50">a猫Ꮳ</text>'))
    assert np.array_equal(drawing.pixels, read(svg('<text y="50">a猫</text>')).pixels)
    assert ["(Ꮳ)" in note for note in drawing.notes] == [True]


def test_a_switch_shows_its_fallback() -> None:
    label = '<text y="50">Hi</text>'
    drawing = read(
        svg(
            f"<switch><foreignObject>Hi</foreignObject>{label}</switch>"
            '<switch><g requiredFeatures="x"/><a><text y="90">Not SVG</text></a></switch>'
        )
    )
    assert np.array_equal(drawing.pixels, read(svg(label)).pixels)
    assert drawing.notes == ()


@pytest.mark.parametrize(
    ("document", "reason"),
    [(svg(BAR)[:-9], "not a complete SVG"), ("<a/>", "not an SVG"), (svg(""), "nothing visible")],
)
def test_failures_say_why(document: str, reason: str) -> None:
    with pytest.raises(Unreadable, match=reason):
        read(document)


def test_threads_get_the_same_result() -> None:
    with ThreadPoolExecutor(3) as pool:
        drawings = list(pool.map(read, [svg(BAR)] * 3))
    assert {(d.pixels.tobytes(), d.vector) for d in drawings} == {
        (drawings[0].pixels.tobytes(), read(svg(BAR)).vector)
    }


@pytest.mark.parametrize("red", ["oklch(62.8% 0.2577 29.23)", "lab(54.29 80.8 69.89)"])
def test_newer_colour_spaces_are_understood(red: str) -> None:
    drawing = read(svg(BAR.replace('fill="red"', f'style="fill: {red}"')))
    assert (drawing.pixels[10, 10].tolist(), drawing.notes) == (RED, ())


@pytest.mark.parametrize(
    "lost",
    [
        "<foreignObject>Hello</foreignObject>",
        "<switch><foreignObject>Hello</foreignObject><text>He...</text></switch>",
        '<circle r="9" fill="color-mix(in srgb, red, blue)"/>',
    ],
)
def test_what_is_left_out_is_announced(lost: str) -> None:
    assert ["as a PNG" in note for note in read(svg(BAR + lost)).notes] == [True]


@pytest.mark.parametrize(
    ("declared", "codec", "text"),
    [("windows-1252", "cp1252", "£1"), ("KOI8-R", "koi8-r", "я"), ("UTF-16", "utf-8", "é")],
)
def test_text_is_in_the_declared_encoding(declared, codec, text):
    document = f"<?xml version='1.0' encoding='{declared}'?>{svg(f'<text>{text}</text>')}"
    assert parse_file(document.encode(codec), Limits())[0].text == text
