"""What the models see in a photo. It is worked out once, and kept in a file."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from generator.basics.frozen import frozen
from generator.basics.reporting import Progress, ignore_progress
from generator.basics.storage import write_atomically
from generator.i18n import tr

if TYPE_CHECKING:  # Every build has a `ModelCache`, but few need all of these.
    from generator.inputs.photos.features import Features, Stored
    from generator.inputs.photos.networks import Networks
    from generator.inputs.photos.scene import Scene
    from generator.inputs.photos.subject_masks import Subject
    from generator.inputs.pictures.crop import PictureView
    from generator.inputs.pictures.model_loading import Models

_TWO_AT_A_TIME = threading.Semaphore(2)  # One photo takes 200 MB and half of the cores.


def _models() -> Models:
    from generator.inputs.pictures.model_loading import MODELS  # slow to import

    return MODELS


def models_are_here() -> bool:
    return _models().are_here()


def fetch_models(on_progress: Progress = ignore_progress) -> list[Path]:
    """Check them, and fetch what is missing or damaged. Raises `ModelsUnavailable`."""
    files = _models().fetch(on_progress)
    return [files.dino, files.sam]


@frozen
class ModelCache:
    """Its methods raise `ModelsUnavailable`."""

    # How far it goes: fetching the models, only running them, or only recalling what they saw.
    effort: Literal["fetch", "run", "recall"] = "fetch"
    on_fetching: Progress = ignore_progress
    folder: Path | None = None

    def networks(self) -> Networks:
        from generator.inputs.photos.download import ModelsUnavailable

        if self.effort == "recall":
            _models().require_on()
            raise ModelsUnavailable(tr("There is no time to run the photo models."))
        return _models().networks(self.effort == "fetch", self.on_fetching)

    def scene(self, view: PictureView, patch_count: int | None = None) -> Scene:
        from generator.inputs.photos.networks import PATCHES
        from generator.inputs.photos.scene import Scene, find_scene

        find = partial(find_scene, view.thumbnail, patch_count=patch_count or PATCHES)
        return self._kept(view, "scene", Scene.from_arrays, find)

    def subject(self, view: PictureView, scene: Scene) -> Subject:
        from generator.inputs.photos.features import automatic_subject
        from generator.inputs.photos.subject_masks import Subject

        find = partial(automatic_subject, view.thumbnail, scene=scene)
        return self._kept(view, "subject", Subject.from_arrays, find)

    def features(self, view: PictureView) -> Features:
        from generator.inputs.photos.features import Features, find_features

        scene = self.scene(view)
        automatic = self.subject(view, scene)
        find = partial(find_features, view.thumbnail, scene=scene, automatic=automatic)
        return self._kept(view, "features", Features.from_arrays, find)

    def _kept(
        self,
        view: PictureView,
        suffix: str,
        from_arrays: Callable[[Any], Stored],
        find: Callable[[Networks], Stored],
    ) -> Stored:
        from generator.inputs.photos.features import from_bytes, to_bytes

        path = self.folder and self.folder / f"{view.fingerprint}.{suffix}"
        with suppress(OSError):
            if path and (found := from_bytes(path.read_bytes(), from_arrays)):
                _models().require_on()
                return found
        networks = self.networks()
        with _TWO_AT_A_TIME:
            found = find(networks)
        with suppress(OSError):
            if path:
                write_atomically(path, to_bytes(found))
        return found
