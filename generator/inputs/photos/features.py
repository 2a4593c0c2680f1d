"""All that is costly to learn about a photo, worked out once and kept as bytes."""

import io
import zipfile
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from generator.art.masks import FloatMap
from generator.art.raster import Pixels
from generator.basics.frozen import frozen
from generator.inputs.photos.figures import main_figures, outline_figures
from generator.inputs.photos.find_subject import find_subject
from generator.inputs.photos.networks import Networks
from generator.inputs.photos.scene import Scene
from generator.inputs.photos.subject_masks import Outliner, Subject

VERSION = 5  # Raise it when the networks, the probes or the choice of the subject change.
_LEVELS = "fine", "middle", "coarse"

Stored = TypeVar("Stored", Scene, Subject, "Features")


@frozen(eq=False)
class Features:
    """What taps and the splitting of a group need. Most photos never do."""

    scene: Scene
    levels: tuple[FloatMap, ...]  # SAM's encoding
    automatic: Subject

    def outliner(self, networks: Networks) -> Outliner:
        return Outliner(networks, self.levels, self.scene.salience.shape)

    def to_arrays(self) -> dict[str, Any]:
        levels = dict(zip(_LEVELS, (one.astype(np.float16) for one in self.levels), strict=True))
        return self.scene.to_arrays() | levels | self.automatic.to_arrays()

    @staticmethod
    def from_arrays(arrays: Any) -> "Features":
        levels = tuple(arrays[name].astype(np.float32) for name in _LEVELS)
        return Features(Scene.from_arrays(arrays), levels, Subject.from_arrays(arrays))


def automatic_subject(rgb: Pixels, networks: Networks, scene: Scene) -> Subject:
    """`rgb` is upright, and of any size. All of SAM runs only if the quick outline is unsure."""
    subject = _subject(
        scene, Outliner(networks, networks.encode_quickly(rgb), scene.salience.shape)
    )
    if subject.sure:
        return subject
    return _subject(scene, Outliner(networks, networks.encode(rgb), scene.salience.shape))


def _subject(scene: Scene, outliner: Outliner) -> Subject:
    if figures := main_figures(scene):
        return outline_figures(figures, scene, outliner)
    return find_subject(scene.salience, outliner)


def find_features(rgb: Pixels, networks: Networks, scene: Scene, automatic: Subject) -> Features:
    # Rounded as they will be stored, so that stored features give the very same outlines.
    levels = tuple(level.astype(np.float16).astype(np.float32) for level in networks.encode(rgb))
    return Features(scene, levels, automatic)


def to_bytes(found: Scene | Subject | Features) -> bytes:
    np.savez(written := io.BytesIO(), version=VERSION, **found.to_arrays())
    return written.getvalue()


def from_bytes(data: bytes, from_arrays: Callable[[Any], Stored]) -> Stored | None:
    """None if they are damaged or from another version: look again."""
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as file:
            return from_arrays(file) if file["version"] == VERSION else None
    except (zipfile.BadZipFile, EOFError, KeyError, OSError, ValueError):
        return None
