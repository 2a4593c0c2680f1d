"""A picture file (`Original`), a part of it (`PictureView`), and where that lies (`Window`)."""

import hashlib
from collections.abc import Callable
from dataclasses import field, replace
from functools import cached_property
from math import ceil, cos, radians, sin

import cv2
import numpy as np

from generator.art.raster import Pixels, on_white
from generator.basics.frozen import frozen
from generator.inputs.drawings.remove_paper import DrawnPage
from generator.inputs.pictures.clip_art import has_transparency, photo_in_border
from generator.inputs.pictures.screenshots import screenshot_content
from generator.options.symbol_options import MOST_ZOOM, Crop

_LONGEST_RECTANGLE = 2.0

# Every decision is taken at this size, so that the tray and a deck of any size agree.
THUMBNAIL_PX = 600
_PAGE_PX = 900  # across a page, while its drawings are told apart

Point = tuple[float, float]


@frozen
class Window:
    center: complex
    width: float
    height: float
    angle_deg: float = 0

    def scaled(self, factor: float) -> "Window":
        return Window(
            self.center * factor, self.width * factor, self.height * factor, self.angle_deg
        )


@frozen(eq=False)
class Original:
    data: bytes
    at: Callable[[int], Pixels]  # upright, with this shorter side or more if the file allows
    is_svg: bool = False
    frame: Window | None = None  # what a crop is of, if not of the whole
    # By the part that is in view. Each of a page's drawings needs them all.
    pages: dict[Window | None, DrawnPage] = field(default_factory=dict, repr=False)

    @cached_property
    def thumbnail(self) -> Pixels:
        return self.at(THUMBNAIL_PX)

    @property
    def size(self) -> tuple[int, int]:
        """Of the thumbnail, in whose pixels windows are measured."""
        return self.thumbnail.shape[1], self.thumbnail.shape[0]

    @property
    def content(self) -> "PictureView":
        """All of it but a screenshot's bars or a photo's border."""
        return self.within(self._content_box) if self._content_box else PictureView(self)

    @cached_property  # A kept view would be a cycle, which holds its pixels until a collection.
    def _content_box(self) -> tuple[float, float, float, float] | None:
        if self.is_svg or has_transparency(self.thumbnail):
            return None
        rgb = on_white(self.thumbnail)
        return screenshot_content(rgb) or photo_in_border(rgb)

    def within(self, box: tuple[float, float, float, float]) -> "PictureView":
        (left, top, right, bottom), (width, height) = box, self.size
        centre = complex((left + right) * width, (top + bottom) * height) / 2
        return PictureView(self, Window(centre, (right - left) * width, (bottom - top) * height))

    def cropped(self, crop: Crop, is_round: bool = False) -> "PictureView":
        frame = PictureView(self, self.frame).window
        window = _window_for(frame.width, frame.height, crop, is_round)
        corner = frame.center - complex(frame.width, frame.height) / 2
        return PictureView(self, replace(window, center=corner + window.center))


@frozen(eq=False)
class PictureView:
    original: Original
    cropped_to: Window | None = None

    @property
    def window(self) -> Window:
        width, height = self.original.size
        return self.cropped_to or Window(complex(width, height) / 2, width, height)

    def at(self, short_side: float) -> Pixels:
        zoom = min(self.original.size) / min(self.window.width, self.window.height)
        return self._cut(self.original.at(ceil(short_side * zoom)))

    @cached_property
    def thumbnail(self) -> Pixels:
        """RGB."""
        return on_white(self.at(THUMBNAIL_PX) if self.cropped_to else self.original.thumbnail)

    @property
    def page(self) -> DrawnPage:
        """As a page of drawings."""
        if self.cropped_to not in self.original.pages:
            self.original.pages[self.cropped_to] = DrawnPage.of(on_white(self.at(_PAGE_PX)))
        return self.original.pages[self.cropped_to]

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.original.data + repr(self.cropped_to).encode()).hexdigest()[:24]

    def _cut(self, whole: Pixels) -> Pixels:
        if self.cropped_to is None:
            return whole
        return cut_window(whole, self.cropped_to.scaled(whole.shape[1] / self.original.size[0]))

    def put_back(self, pixels: Pixels) -> Pixels:
        """RGBA of this view, in the frame of the whole picture."""
        if self.cropped_to is None:
            return pixels
        return _put_back(pixels, self.cropped_to, *self.original.size)

    def outward(self, point: Point) -> Point:
        """From fractions of a view that is not turned to fractions of the whole picture."""
        window, (width, height) = self.window, self.original.size
        x = window.center.real + (point[0] - 0.5) * window.width
        y = window.center.imag + (point[1] - 0.5) * window.height
        return x / width, y / height

    def crop_for(self, crop: Crop, is_round: bool) -> Crop:
        """The crop of this view that comes nearest to that one of the whole picture."""
        wanted, (width, height) = self.original.cropped(crop, is_round).window, self.original.size
        x, y = self.inward((wanted.center.real / width, wanted.center.imag / height))
        unzoomed = Crop(angle_deg=crop.angle_deg)
        most = _window_for(self.window.width, self.window.height, unzoomed, is_round)
        zoom = min(max(min(most.width / wanted.width, most.height / wanted.height), 1), MOST_ZOOM)
        return Crop(x=round(x, 3), y=round(y, 3), zoom=round(zoom, 2), angle_deg=crop.angle_deg)

    def inward(self, point: Point) -> Point:
        """The other way. What lies outside the view moves to its edge."""
        (left, top), (right, bottom) = self.outward((0, 0)), self.outward((1, 1))
        x, y = (point[0] - left) / (right - left), (point[1] - top) / (bottom - top)
        return min(max(x, 0), 1), min(max(y, 0), 1)


def _window_for(width: float, height: float, crop: Crop, is_round: bool) -> Window:
    """The part that `crop` asks for, moved as far as is needed to lie within the picture."""
    across = down = reach_x = reach_y = float(min(width, height))
    if not is_round:
        across, down = (
            min(side, _LONGEST_RECTANGLE * min(width, height)) for side in (width, height)
        )
        if 45 < crop.angle_deg % 180 < 135:
            across, down = down, across
        c, s = abs(cos(radians(crop.angle_deg))), abs(sin(radians(crop.angle_deg)))
        reach_x, reach_y = c * across + s * down, s * across + c * down
    scale = min(width / reach_x, height / reach_y) / crop.zoom
    x = min(max(crop.x * width, reach_x * scale / 2), width - reach_x * scale / 2)
    y = min(max(crop.y * height, reach_y * scale / 2), height - reach_y * scale / 2)
    return Window(complex(x, y), across * scale, down * scale, crop.angle_deg)


def cut_window(pixels: Pixels, window: Window) -> Pixels:
    size = max(1, round(window.width)), max(1, round(window.height))
    if window.angle_deg % 360 == 0:
        left = max(0, round(window.center.real - size[0] / 2))
        top = max(0, round(window.center.imag - size[1] / 2))
        return pixels[top : top + size[1], left : left + size[0]]
    middle = window.center.real - 0.5, window.center.imag - 0.5
    turn = cv2.getRotationMatrix2D(middle, -window.angle_deg, 1)
    turn[:, 2] += (np.array(size) - 1) / 2 - middle
    return cv2.warpAffine(
        pixels, turn, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )


def _put_back(pixels: Pixels, window: Window, width: int, height: int) -> Pixels:
    """Undoes `cut_window`, on a clear ground. `pixels` may be of any size, and so is the result."""
    scale = pixels.shape[1] / window.width
    middle = (np.array(pixels.shape[1::-1]) - 1) / 2
    turn = cv2.getRotationMatrix2D(tuple(middle.tolist()), window.angle_deg, 1)
    turn[:, 2] += np.array([window.center.real, window.center.imag]) * scale - 0.5 - middle
    size = max(1, round(width * scale)), max(1, round(height * scale))
    weighted = cv2.warpAffine(cv2.cvtColor(pixels, cv2.COLOR_RGBA2mRGBA), turn, size)
    return cv2.cvtColor(weighted, cv2.COLOR_mRGBA2RGBA)
