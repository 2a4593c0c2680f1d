"""Draw PDF pages as pixels."""

import threading
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2
from numpy.typing import NDArray

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe.
PdfError: type[Exception] = pypdfium2.PdfiumError


def page_sizes(pdf: bytes, most: int) -> list[tuple[float, float]]:
    """In points."""
    with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(pdf)) as document:
        return [document.get_page_size(index) for index in range(min(len(document), most))]


def draw_pages(
    pdf: bytes, scale: float = 1.0, clear: bool = True, smooth: bool = True, only: int | None = None
) -> Iterator[NDArray[Any]]:
    """Each page, or `only` one, as RGBA at `scale` pixels a point, on a clear or a white ground."""
    with _ONE_AT_A_TIME:
        document = pypdfium2.PdfDocument(pdf)
        count = len(document)
    try:
        for index in range(count) if only is None else [only]:
            with _ONE_AT_A_TIME:
                page = document[index]
                bitmap = page.render(
                    scale=scale,
                    fill_color=(255, 255, 255, 0 if clear else 255),
                    force_bitmap_format=pypdfium2.raw.FPDFBitmap_BGRA,
                    no_smoothimage=not smooth,
                    rev_byteorder=True,
                )
                pixels = bitmap.to_numpy()  # Its memory is Python's, and outlives the bitmap.
                bitmap.close()
                page.close()
            yield pixels
    finally:
        with _ONE_AT_A_TIME:
            document.close()


def letters_of(pdf: bytes) -> list[list[tuple[str, tuple[float, float, float, float]]]]:
    """On each page, every printed character with its box in points, as a reader finds them."""
    pages = []
    with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in document:
            with closing(page), closing(page.get_textpage()) as text:
                places = range(text.count_chars())
                letters = [(text.get_text_range(n, 1), text.get_charbox(n)) for n in places]
                pages.append([each for each in letters if each[0].strip()])
    return pages
