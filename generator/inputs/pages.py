"""The pages of a PDF or a TIFF, each as a picture."""

from dataclasses import field, replace

from PIL import ExifTags, Image

from generator.art.raster import Pixels, as_jpeg, as_png, digest_of, on_white, shrunk
from generator.basics.frozen import frozen
from generator.basics.pdfium import PdfError, draw_pages, page_sizes
from generator.i18n import to_translate, trn
from generator.inputs.drawings.blank_page import BlankPage, is_blank_page
from generator.inputs.pictures.clip_art import has_transparency
from generator.inputs.pictures.decode import Decoder
from generator.inputs.sources import Inside, Source
from generator.options.errors import Unreadable
from generator.options.limits import Limits

_LONGER_SIDE_PX = 2400
_QUALITY = 95
_PREVIEW_OR_MASK = 0b101  # in a TIFF's NewSubfileType
_DAMAGED_PDF = to_translate(
    "{name} is a PDF that is damaged or needs a password. Export it again, without one."
)


@frozen(kw_only=True)
class Page(Inside):
    sizes: tuple[float, ...] = field(default=(), repr=False)  # a PDF's longer sides, in points
    frames: tuple[int, ...] = field(default=(), repr=False)  # those of a TIFF that are pages
    max_pixels: int = 0
    digest: list[str] = field(default_factory=list, repr=False, compare=False)  # once drawn

    @property
    def own_stem(self) -> str:
        return self.document.stem if len(self.sizes) == 1 else ""

    def read(self, most: int = -1) -> bytes:
        pixels = self.drawn()
        return as_png(pixels) if pixels.shape[2] == 4 else as_jpeg(pixels, quality=_QUALITY).data

    def drawn(self) -> Pixels:
        """RGB, unless some of it is clear. Raises `Unreadable`, also for a blank page."""
        pixels = self._pixels()
        self.digest[:] = [digest_of(pixels)]
        if has_transparency(pixels):
            return pixels
        rgb, before = on_white(pixels), replace(self, number=self.number - 1)
        if is_blank_page(rgb, (lambda: on_white(before._pixels())) if before.number else None):
            raise BlankPage
        return rgb

    def _pixels(self) -> Pixels:
        data, index = self.document.read(), self.number - 1
        if self.frames:
            page = Decoder(data, self.max_pixels, self.frames[index]).at(_LONGER_SIDE_PX)
            return shrunk(page, _LONGER_SIDE_PX)
        try:
            [pixels] = draw_pages(data, _LONGER_SIDE_PX / self.sizes[index], False, only=index)
        except PdfError as error:
            raise Unreadable(_DAMAGED_PDF) from error
        return pixels


def pages_of(document: Source, limits: Limits) -> list[Source]:
    sizes: tuple[float, ...] = ()
    frames: tuple[int, ...] = ()
    if document.read(5) != b"%PDF-":
        frames = tiff_pages(document, limits)
    else:
        try:
            found = page_sizes(document.read(), limits.max_files + 1)
        except PdfError as error:
            raise Unreadable(_DAMAGED_PDF) from error
        sizes = tuple(max(*size, 1) for size in found)
    if (count := len(sizes or frames)) > limits.max_files:
        raise Unreadable(
            trn(
                "{name} has more than {count} page. Export only those you need.",
                "{name} has more than {count} pages. Export only those you need.",
                limits.max_files,
            )
        )
    return [
        Page.of(document, number, sizes=sizes, frames=frames, max_pixels=limits.max_pixels)
        for number in range(1, count + 1)
    ]


def tiff_pages(source: Source, limits: Limits) -> tuple[int, ...]:
    """Its frames, without the small copies that some programs add. One too many at most."""
    pages = []
    try:
        with source.open() as file, Image.open(file, formats=["TIFF"]) as image:
            for frame in range(2 * limits.max_files + 2):
                image.seek(frame)
                if not image.getexif().get(ExifTags.Base.NewSubfileType, 0) & _PREVIEW_OR_MASK:
                    pages.append(frame)
    except EOFError:
        pass
    except Exception:  # Pillow reports damage with errors of every type.
        pages.append(pages[-1] + 1 if pages else 0)  # Reading that page will say so.
    return tuple(pages[: limits.max_files + 1])
