"""The designs for backs and box, from back_designs.toml, which explains their parts."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import field
from pathlib import Path

from generator.basics.frozen import frozen


@frozen(eq=False)
class BackDesign:
    title: str
    font: str = ""
    small_font: str = ""
    ground: str = ""  # none for a plain pattern, which is all in tones of the deck's colour
    main: str = ""
    colours: Mapping[str, str] = field(default_factory=dict)
    plate: str = ""
    large: Sequence[str] = ()
    medium: Sequence[str] = ()
    small: Sequence[str] = ()
    pattern: str = ""
    tilt: float = 25
    scale: float = 1


BACK_DESIGNS = {
    name: BackDesign(**parts)
    for name, parts in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
}
