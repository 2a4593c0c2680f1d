"""Any picture file as upright sRGB pixels, no larger than needed, and without its metadata."""

import io
import warnings
from functools import lru_cache

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageCms

from generator.art.raster import Pixels
from generator.i18n import tr
from generator.inputs.file_kinds import raster_format
from generator.options.errors import Unreadable

# Pillow warns from 89 megapixels, which is below our own limit.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning, module=r"PIL\.")

_FRAMES_TRIED = 60
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Decoder:
    """One file at whatever size is asked. It is unpacked again only if that size needs it."""

    def __init__(self, data: bytes, max_pixels: int, frame: int = 0) -> None:
        self._data, self._max_pixels, self._frame = data, max_pixels, frame
        self.longer_side = 0  # of the file, once it has been decoded
        self._loaded: tuple[tuple[int, int], Image.Image] | None = None
        kind = raster_format(data[:256])
        if kind is None:
            raise Unreadable(
                tr("{name} is not a picture that can be read. Save it as PNG or JPEG.")
            )
        if kind == "HEIF":
            import pillow_heif

            pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
        self._kind = kind

    def at(self, short_side: int) -> Pixels:
        """Shrunk by whole factors only, while the shorter side stays at least `short_side`."""
        try:
            return _pixels(self._image(short_side), self._data, short_side)
        except Image.DecompressionBombError:
            message = tr(
                "{name} has more than {megapixels} megapixels. Save a smaller copy.",
                megapixels=self._max_pixels // 1_000_000,
            )
            raise Unreadable(message) from None
        except MemoryError:
            raise
        except Exception as error:  # Decoders report damage with errors of every type.
            raise Unreadable(
                tr("{name} is damaged or cut short. Copy or export it again.")
            ) from error

    def _image(self, short_side: int) -> Image.Image:
        image = Image.open(io.BytesIO(self._data), formats=[self._kind])
        if self._frame:
            image.seek(self._frame)
        self.longer_side = max(image.size)
        if image.width * image.height > self._max_pixels:
            raise Image.DecompressionBombError
        image.draft(None, (short_side, short_side))
        if self._loaded is None or self._loaded[0] != image.size:
            self._loaded = image.size, image
            if image.format in ("GIF", "WEBP", "PNG") and getattr(image, "is_animated", False):
                _seek_past_an_empty_start(image)
            image.load()
        return self._loaded[1]


def _pixels(image: Image.Image, data: bytes, short_side: int) -> Pixels:
    turn = _UPRIGHT.get(_orientation(image))
    profile = image.info.get("icc_profile")
    image = _eight_bits(image, data)
    # A panorama is not kept whole for the sake of its short side.
    factor = max(min(image.size) // short_side, max(image.size) // (4 * short_side))
    if factor > 1:
        image = image.reduce(factor)
    if turn is not None:
        image = image.transpose(turn)
    pixels = np.asarray(_in_srgb(image, profile))
    return pixels if pixels.shape[2] == 4 else cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA)


def _seek_past_an_empty_start(image: Image.Image) -> None:
    """An animation gives its first frame, unless it begins with next to nothing in view."""

    def detail() -> float:
        small = np.asarray(image.convert("RGBA").resize((64, 64), Image.Resampling.NEAREST), int)
        values = small[..., :3] * small[..., 3:] // 255 + small[..., 3:]
        return float((np.abs(values - np.median(values, axis=(0, 1))).max(axis=2) > 24).mean())

    details = [detail()]
    if details[0] < 0.04:
        for frame in range(1, min(getattr(image, "n_frames", 1), _FRAMES_TRIED)):
            image.seek(frame)
            details.append(detail())
        image.seek(int(np.argmax(details)) if max(details) > 2 * details[0] else 0)


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Broken metadata does not spoil the picture.
        return 1


def _eight_bits(image: Image.Image, data: bytes) -> Image.Image:
    """One of the modes L, LA, RGB, RGBA, CMYK and LAB."""
    key = image.info.get("transparency")
    if image.mode.startswith("I") or image.mode == "F":
        values = np.asarray(image)
        top = float(values.max())
        full = 65535 if image.mode.startswith("I;16") or 255 < top <= 65535 else max(top, 1)
        grey = Image.fromarray(np.rint(values.clip(0) * np.float32(255 / full)).astype(np.uint8))
        if key is not None:
            grey.putalpha(Image.fromarray((values != key).astype(np.uint8) * 255))
        return grey
    if image.format == "PNG" and key is not None and image.mode in ("L", "RGB"):
        # Pillow scales the pixels to 8 bits, but not the colour that stands for "clear".
        depth, image = data[24], image.copy()
        if depth == 16:
            image.info["transparency"] = tuple(channel >> 8 for channel in key)
        elif depth < 8 and key < 2**depth:
            image.info["transparency"] = key * 255 // (2**depth - 1)
    if image.has_transparency_data:
        return _as(image, "LA" if image.mode in ("L", "LA") else "RGBA")
    if image.mode in ("L", "RGB", "CMYK", "LAB"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if image.mode == "LAB":
        return image.convert("RGB")
    if profile and (transform := _to_srgb(profile, image.mode.removesuffix("A"))):
        converted = transform.apply(_as(image, image.mode.removesuffix("A")))
        if image.mode.endswith("A"):
            converted.putalpha(image.getchannel("A"))
        image = converted
    return image if image.mode == "RGB" else _as(image, "RGBA")


@lru_cache(maxsize=4)  # A phone gives all its photos the same profile.
def _to_srgb(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None where there is nothing to do. Viewers, too, ignore a profile that is broken."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        srgb = ImageCms.createProfile("sRGB")
        transform = ImageCms.buildTransform(source, srgb, mode, "RGB", flags=ImageCms.Flags.NOCACHE)
    except (OSError, ImageCms.PyCMSError):
        return None
    if mode == "RGB":
        chart = np.indices((6, 6, 6), np.uint8).reshape(3, 1, -1).transpose(1, 2, 0) * 51
        if np.abs(np.asarray(transform.apply(Image.fromarray(chart)), int) - chart).max() <= 2:
            return None
    return transform


def _as(image: Image.Image, mode: str) -> Image.Image:
    return image if image.mode == mode else image.convert(mode)
