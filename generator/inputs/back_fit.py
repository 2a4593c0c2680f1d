"""How the picture on the backs is shown."""

from typing import Any

from generator.basics.frozen import frozen

Box = tuple[float, float, float, float]  # left, top, right and bottom, in fractions of a picture


@frozen
class PictureFit:
    """How the back picture is shown. By default it fills the card, which has its shape."""

    is_whole: bool = False
    ground: str = ""  # what a logo lies on
    heads: tuple[Box, ...] = ()  # or whatever else no title may cover

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "PictureFit":
        heads = tuple(map(tuple, saved.get("heads", ())))
        return cls(saved.get("is_whole") is True, saved.get("ground", ""), heads)
