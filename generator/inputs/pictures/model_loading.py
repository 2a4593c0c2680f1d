"""This process's photo models: whether they may be used, and getting them at the first photo."""

import os
import threading
import time
from pathlib import Path
from typing import Literal

from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from generator.basics.reporting import Progress, ignore_progress
from generator.i18n import tr
from generator.inputs.photos.download import (
    ModelFiles,
    ModelsUnavailable,
    fetch_model_files,
    find_model_files,
)
from generator.inputs.photos.networks import Networks
from generator.options.errors import InputError

_RETRY_SECONDS = 60  # so that with no network a deck waits for the hub once, and not for each photo


class ModelSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ONEMATCH_", env_ignore_empty=True, frozen=True)

    models: Literal["on", "off"] = "on"
    model_dir: Path | None = None

    @classmethod
    def read(cls) -> "ModelSettings":
        try:
            return cls()
        except ValidationError:
            raise InputError.about("ONEMATCH_MODELS", "It must be on or off.") from None

    @property
    def folder(self) -> Path | None:
        return self.model_dir and self.model_dir.expanduser().absolute()


class Models:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loaded: dict[ModelFiles, Networks] = {}
        self._failures: dict[Path | None, tuple[float, str]] = {}

    def require_on(self) -> ModelSettings:
        settings = ModelSettings.read()
        if settings.models == "off":
            raise ModelsUnavailable(tr("The photo models are switched off by ONEMATCH_MODELS."))
        return settings

    def are_here(self) -> bool:
        settings = ModelSettings.read()
        return settings.models == "on" and find_model_files(settings.folder) is not None

    def fetch(self, on_progress: Progress = ignore_progress) -> ModelFiles:
        return fetch_model_files(self.require_on().folder, on_progress)

    def networks(self, may_fetch: bool, on_fetching: Progress = ignore_progress) -> Networks:
        """Raises `ModelsUnavailable`."""
        folder = self.require_on().folder
        with self._lock:
            files = find_model_files(folder)
            if files in self._loaded:
                return self._loaded[files]
            when, why = self._failures.get(folder, (-_RETRY_SECONDS, ""))
            if files is None and why and time.monotonic() - when < _RETRY_SECONDS:
                raise ModelsUnavailable(why)
            if files is None and not may_fetch:
                raise ModelsUnavailable(tr("The photo models have not been fetched yet."))
            try:
                files = files or fetch_model_files(folder, on_fetching)
                networks = Networks(files, threads=min(max(1, (os.cpu_count() or 1) // 2), 4))
                networks.check()
            except ModelsUnavailable as error:
                self._failures[folder] = time.monotonic(), error.args[0]
                raise
            self._loaded = {files: networks}
            return networks


MODELS = Models()
