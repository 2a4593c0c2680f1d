"""A picture as a document shows it: which part of the package it is, and how it is cropped."""

import io
import posixpath
from collections.abc import Mapping
from urllib.parse import unquote
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image

from generator.art.raster import as_jpeg, as_png, on_white
from generator.basics.frozen import frozen
from generator.inputs.pictures.clip_art import has_transparency
from generator.inputs.pictures.decode import Decoder
from generator.inputs.tables.office.package import parse_part
from generator.options.limits import Limits

_CROPPED_PX = 1600  # the shorter side that is worth keeping
_WHOLE = 100_000  # DrawingML's hundred per cent
_DEGREE = 60_000
_NO_CROP = 0.0, 0.0, 0.0, 0.0


@frozen
class Media:
    part: str  # "" for a picture that is only linked
    crop: tuple[float, ...] = _NO_CROP  # cut from the left, top, right and bottom, in shares
    is_crop_in_inches: bool = False
    angle_deg: float = 0  # clockwise
    flips: tuple[bool, bool] = (False, False)  # left to right, and top to bottom

    def as_shown(self, data: bytes, max_pixels: int) -> bytes:
        """What its author cropped away must not come back."""
        if self == Media(self.part):
            return data
        decoder = Decoder(data, max_pixels)
        pixels, crop = decoder.at(2 * _CROPPED_PX), np.array(self.crop)
        if self.is_crop_in_inches:
            with Image.open(io.BytesIO(data)) as file:
                crop *= np.tile(np.divide(file.info.get("dpi") or 96, file.size), 2)
        height, width = pixels.shape[:2]
        left, top, right, bottom = np.rint(crop.clip(0, 1) * (width, height, width, height))
        box = min(left, width - 1), min(top, height - 1)
        image = Image.fromarray(pixels).crop(
            (*box, max(width - right, box[0] + 1), max(height - bottom, box[1] + 1))
        )
        ways = Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM
        for way, is_flipped in zip(ways, self.flips, strict=True):
            image = image.transpose(way) if is_flipped else image
        # A slight tilt is the page's ornament, and symbols turn on the cards anyway.
        pixels = np.asarray(image.rotate(-90 * round(self.angle_deg / 90), expand=True))
        if has_transparency(pixels) or not data.startswith(b"\xff\xd8"):
            return as_png(pixels)
        return as_jpeg(on_white(pixels), quality=95).data


def media_in(shape: Element, targets: Mapping[str, str]) -> Media | None:
    """Of a DrawingML picture, or of a shape that is filled with one."""
    fill = shape.find(".//blipFill")
    if fill is None or (blip := fill.find("blip")) is None:
        return None
    cut, place = fill.find("srcRect"), shape.find("spPr/xfrm")
    crop = tuple(0 if cut is None else _share(cut.get(side, "0")) for side in "ltrb")
    turn = {} if place is None else place.attrib
    flips = turn.get("flipH") in ("1", "true"), turn.get("flipV") in ("1", "true")
    angle = 90 * round(int(turn.get("rot", 0)) / _DEGREE / 90) % 360
    vector = blip.find(".//svgBlip")
    if vector is not None and not (any(crop) or any(flips) or angle):
        blip = vector
    return Media(targets.get(blip.get("embed", ""), ""), crop, angle_deg=angle, flips=flips)


def _share(text: str) -> float:
    return float(text[:-1]) / 100 if text.endswith("%") else float(text) / _WHOLE


def targets_of(part: str, parts: Mapping[str, bytes], limits: Limits) -> dict[str, str]:
    """The parts that this one refers to, by id. Nothing outside the package is among them."""
    folder, name = posixpath.split(part)
    listing = parse_part(parts.get(f"{folder}/_rels/{name}.rels", b"<none/>"), limits)
    return {
        each.get("Id", ""): posixpath.normpath(
            posixpath.join("/", folder, unquote(each.get("Target", "")))
        ).lstrip("/")
        for each in listing
        if each.get("TargetMode") != "External"
    }
