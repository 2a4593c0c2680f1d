import io

import numpy as np
import pytest
from PIL import Image

from generator.limits import Limits
from generator.symbols.pictures.decode import decode
from generator.symbols.sources import Unreadable
from tests.support.pictures import blob, encoded, photo


def read(data):
    return decode(data, 600, Limits().max_pixels)


def difference(pixels, image):
    return np.abs(pixels.astype(int) - np.array(image.convert("RGBA"))).mean()


STORED_AS = {
    1: lambda a: a,
    2: np.fliplr,
    3: lambda a: np.rot90(a, 2),
    4: np.flipud,
    5: lambda a: a.swapaxes(0, 1),
    6: lambda a: np.rot90(a, 1),
    7: lambda a: np.rot90(a, 2).swapaxes(0, 1),
    8: lambda a: np.rot90(a, 3),
}


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("orientation", STORED_AS)
def test_a_picture_ends_upright(orientation, kind):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = Image.fromarray(STORED_AS[orientation](np.array(photo(1))))
    assert difference(read(encoded(stored, kind, exif=exif)), photo(1)) < 2


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_transparency_is_kept(mode):
    image = blob(1).quantize() if mode == "P" else blob(1).convert(mode)
    assert (read(encoded(image))[..., 3] == np.array(blob(1))[..., 3]).all()


def test_sixteen_bit_grey_is_scaled_and_not_clipped():
    ramp = Image.fromarray(np.array([[0, 0x4040, 0x8080, 0xFFFF]], np.uint16))
    assert read(encoded(ramp))[0, :, 0].tolist() == [0, 64, 128, 255]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "is empty"),
        (bytes(range(256)), "is not a picture"),
        (encoded(photo(1), "JPEG")[:2000], "is damaged or cut short"),
        (encoded(photo(1))[:2000], "is damaged or cut short"),
    ],
    ids=["empty", "junk", "half a JPEG", "half a PNG"],
)
def test_a_bad_file_gives_its_reason(data, reason):
    with pytest.raises(Unreadable, match=reason):
        read(data)


def test_too_many_pixels_are_refused_before_they_are_decoded():
    header_only = io.BytesIO(encoded(Image.new("1", (3000, 1000)))).read(100)
    with pytest.raises(Unreadable, match="more than 2 megapixels"):
        decode(header_only, 600, 2_000_000)
