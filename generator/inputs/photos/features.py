"""All that is costly to learn about a photo, worked out once and kept as bytes."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import astuple
from typing import Any, TypeVar

import numpy as np

from generator.art.masks import FloatMap
from generator.art.raster import Pixels
from generator.basics.frozen import frozen
from generator.inputs.photos.figures import main_figures, outline_figures
from generator.inputs.photos.find_subject import find_subject
from generator.inputs.photos.heads import Head
from generator.inputs.photos.networks import Networks
from generator.inputs.photos.scene import Scene, find_scene
from generator.inputs.photos.subject_masks import Outliner, Subject

VERSION = 4  # Raise it when the networks, the probes or the choice of the subject change.
_LEVELS = "fine", "middle", "coarse"

Stored = TypeVar("Stored", Scene, "Features")


@frozen(eq=False)
class Features:
    scene: Scene
    levels: tuple[FloatMap, ...]  # SAM's encoding
    automatic: Subject

    def outliner(self, networks: Networks) -> Outliner:
        return Outliner(networks, self.levels, self.scene.salience.shape)

    def to_arrays(self) -> dict[str, Any]:
        levels = (level.astype(np.float16) for level in self.levels)
        subject = {
            "logits": self.automatic.logits,
            "sure": self.automatic.sure,
            "own_heads": [astuple(head) for head in self.automatic.heads],
        }
        return self.scene.to_arrays() | dict(zip(_LEVELS, levels, strict=True)) | subject

    @staticmethod
    def from_arrays(arrays: Any) -> "Features":
        levels = tuple(arrays[name].astype(np.float32) for name in _LEVELS)
        heads = tuple(Head(*row) for row in arrays["own_heads"].tolist())
        automatic = Subject(arrays["logits"], bool(arrays["sure"]), heads)
        return Features(Scene.from_arrays(arrays), levels, automatic)


def find_features(rgb: Pixels, networks: Networks, scene: Scene | None = None) -> Features:
    """`rgb` is upright, and of any size. Give its `scene` if that is known already."""
    scene = scene or find_scene(rgb, networks)
    # Rounded as they will be stored, so that stored features give the very same outlines.
    levels = tuple(level.astype(np.float16).astype(np.float32) for level in networks.encode(rgb))
    outliner = Outliner(networks, levels, scene.salience.shape)
    if figures := main_figures(scene):
        return Features(scene, levels, outline_figures(figures, scene, outliner))
    return Features(scene, levels, find_subject(scene.salience, outliner))


def to_bytes(found: Scene | Features) -> bytes:
    np.savez(written := io.BytesIO(), version=VERSION, **found.to_arrays())
    return written.getvalue()


def from_bytes(data: bytes, from_arrays: Callable[[Any], Stored]) -> Stored | None:
    """None if they are damaged or from another version: look again."""
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as file:
            return from_arrays(file) if file["version"] == VERSION else None
    except (zipfile.BadZipFile, EOFError, KeyError, OSError, ValueError):
        return None
