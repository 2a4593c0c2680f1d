"""Settings, each read from the variable ONEMATCH_ + its name in capitals."""

import os
from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from generator.errors import InputError, Problem
from generator.limits import Limits
from generator.plane.orders import MAX_ORDER

PREFIX = "ONEMATCH_"


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share").expanduser() / "onematch"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    data_dir: Path = Field(default_factory=_default_data_dir)
    redis_url: str = ""
    worker_processes: int = Field(default_factory=lambda: min(os.cpu_count() or 1, 4), ge=1)
    max_order: int = Field(16, ge=0, le=MAX_ORDER)
    wait_seconds: float = Field(60, ge=0)
    keep_hours: float = Field(24, gt=0)
    preview_seconds: float = Field(20, gt=0)
    preview_megabytes: int = Field(900, ge=1)

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().resolve()

    @field_validator("redis_url")
    @classmethod
    def _is_redis(cls, url: str) -> str:
        if url and not url.startswith(("redis://", "rediss://")):
            raise ValueError("it must look like redis://localhost:6379/0")
        return url

    @property
    def limits(self) -> Limits:
        return Limits(max_order=self.max_order)


def load_settings(environment: Mapping[str, str] = os.environ, **flags: object) -> Settings:
    """A flag that is not None wins over its variable."""
    values: dict[str, object] = {
        name: environment[PREFIX + name.upper()]
        for name in Settings.model_fields
        if environment.get(PREFIX + name.upper())
    }
    values |= {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        problems = (
            Problem(PREFIX + str(fault["loc"][0]).upper(), f"{fault['msg']}.")
            for fault in error.errors()
        )
        raise InputError(*problems) from None
