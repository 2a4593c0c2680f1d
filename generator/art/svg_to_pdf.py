"""Convert vector art to PDF: with CairoSVG, or directly where it is lettering."""

import io
import re

import pikepdf

from generator.basics.cairo import look_in_homebrew
from generator.options.errors import SetupError

PAGE_PT = 360  # Cairo rounds to 1/256 pt, so small pages lose detail.

# One colour of outlines in whole numbers, perhaps above a rule with round ends.
_LETTERING = re.compile(
    r'<path fill="#(?P<colour>[0-9a-f]{6})" d="(?P<path>M[-\d MLQCZ]*)" ?/>'
    r'(?:<rect fill="#(?P=colour)"'
    r' x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)" rx="(\d+)" ?/>)?'
)
_STEP = re.compile(r"([MLQCZ])([^MLQCZ]*)")
_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_NUMBERS = {"M": 2, "L": 2, "Q": 4, "C": 6, "Z": 0}
_HANDLE = 0.5523  # of the radius, for a curve that follows a quarter circle


def svg_to_pdf(document: str, width: float, height: float) -> bytes:
    """One page that the drawing fills, PAGE_PT along its longer side."""
    look_in_homebrew()
    try:
        import cairosvg
    except OSError as error:
        raise SetupError(
            "The Cairo library is missing. Install it with `sudo apt-get install libcairo2` "
            "(Debian, Ubuntu), `sudo dnf install cairo` (Fedora) or `brew install cairo` (macOS). "
            "On Windows, install Cairo with MSYS2 and put its bin folder on the PATH."
        ) from error
    pixels = PAGE_PT / 0.75 / max(width, height)
    return bytes(
        cairosvg.svg2pdf(
            document.encode(), output_width=width * pixels, output_height=height * pixels
        )
    )


def lettering_to_pdf(markup: str, width: float, height: float) -> bytes | None:
    """The page that `svg_to_pdf` would give, or None if the markup holds anything else.

    It is written directly, because CairoSVG is slow over lettering's many curves.
    """
    if not (found := _LETTERING.fullmatch(markup)):
        return None
    try:
        shapes = [_outlines(found["path"])]
    except ValueError:  # A saved deck's markup may have been written by anyone.
        return None
    if found[3]:
        shapes.append(_rule(*map(int, found.groups()[2:])))
    scale = PAGE_PT / max(width, height)
    colour = " ".join(f"{channel / 255:.4f}" for channel in bytes.fromhex(found["colour"]))
    start = f"{scale:.7f} 0 0 {-scale:.7f} 0 {height * scale:.4f} cm {colour} rg"
    out = io.BytesIO()
    with pikepdf.new() as pdf:
        page = pdf.add_blank_page()
        page.MediaBox = [0, 0, round(width * scale, 4), round(height * scale, 4)]
        page.Contents = pdf.make_stream(f"q {start} {' f '.join(shapes)} f Q".encode())
        pdf.save(out, compress_streams=False, static_id=True)
    return out.getvalue()


def _outlines(path: str) -> str:
    steps, x, y = [], 0, 0
    for command, numbers in _STEP.findall(path):
        values = list(map(int, numbers.split()))
        if len(values) != _NUMBERS[command]:
            raise ValueError(numbers)
        if command == "Q":  # PDF has only cubic curves.
            across, down, to_x, to_y = values
            first = f"{(x + 2 * across) / 3:.1f} {(y + 2 * down) / 3:.1f}"
            second = f"{(to_x + 2 * across) / 3:.1f} {(to_y + 2 * down) / 3:.1f}"
            steps.append(f"{first} {second} {to_x} {to_y} c")
        else:
            steps.append(f"{numbers} {_OPERATORS[command]}")
        x, y = values[-2:] or (x, y)
    return " ".join(steps)


def _rule(x: int, y: int, width: int, height: int, corner: int) -> str:
    radius = min(corner, width / 2, height / 2)
    steps: list[str] = []
    for point, way in (
        (complex(x + width, y), 1),
        (complex(x + width, y + height), 1j),
        (complex(x, y + height), -1),
        (complex(x, y), -1j),
    ):
        back, on = -way * radius, way * 1j * radius
        offsets = back, back * (1 - _HANDLE), on * (1 - _HANDLE), on
        first, *curve = (f"{(point + by).real:.1f} {(point + by).imag:.1f}" for by in offsets)
        steps += [first, "l" if steps else "m", *curve, "c"]
    return " ".join([*steps, "h"])
