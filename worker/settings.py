"""Settings, each read from the variable ONEMATCH_ + its name in capitals."""

import os
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from generator.options import MAX_ORDER, InputError, InputProblem, Limits, advice

PREFIX = "ONEMATCH_"
_STUDIO_HOURS = 30 * 24


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share").expanduser() / "onematch"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, frozen=True, allow_inf_nan=False
    )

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
    job_seconds: float = Field(900, gt=0)
    job_megabytes: int = Field(3000, ge=1)
    max_file_mb: float = Field(100, gt=0)
    max_request_mb: float = Field(6000, gt=0)
    max_unpacked_mb: float = Field(6000, gt=0)
    max_disk_mb: float = Field(50_000, gt=0)
    max_list_mb: float = Field(8, gt=0)
    max_svg_mb: float = Field(20, gt=0)
    max_files: int = Field(1000, ge=1)
    max_megapixels: int = Field(120, ge=1, le=170)  # Pillow itself stops at 178.
    max_svg_depth: int = Field(Limits.max_svg_depth, ge=1, le=200)
    max_svg_elements: int = Field(Limits.max_svg_elements, ge=1)
    max_rows: int = Field(Limits.max_rows, ge=1)
    max_word_length: int = Field(Limits.max_word_length, ge=1)
    max_printed_cards: int = Field(Limits.max_printed_cards, ge=1)
    max_queue: int = Field(500, ge=1)
    deck_rate: str = "300/minute;3000/hour"
    studio_rate: str = "9000/minute"
    room_hours: float = Field(2, gt=0, le=24 * 365)
    room_rate: str = "120/minute;1000/hour"
    guess_rate: str = "15/minute;100/hour"
    max_game_connections: int = Field(2000, ge=0)
    trusted_proxies: int = Field(0, ge=0)
    api_token: str = ""

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().resolve()

    @field_validator("redis_url")
    @classmethod
    def _is_redis(cls, url: str) -> str:
        if not url:
            return url
        if not url.startswith(("redis://", "rediss://")):
            raise ValueError("It must look like redis://localhost:6379/0.")
        from redis import ConnectionPool

        try:
            ConnectionPool.from_url(url).make_connection()  # It does not connect yet.
        except Exception as error:  # Each parameter fails in a way of its own.
            raise ValueError(f"The Redis client cannot use it: {error}") from None
        return url

    @field_validator("deck_rate", "studio_rate", "room_rate", "guess_rate")
    @classmethod
    def _is_a_rate(cls, rate: str) -> str:
        import limits

        try:
            limits.parse_many(rate)  # Flask-Limiter would only log a bad one, and limit nothing.
        except ValueError:
            raise ValueError("It must look like 300/minute;3000/hour.") from None
        return rate

    @property
    def studio_hours(self) -> float:
        """How long work in the studio lasts from its last use."""
        return self.keep_hours if "keep_hours" in self.model_fields_set else _STUDIO_HOURS

    @property
    def limits(self) -> Limits:
        return Limits(
            max_order=self.max_order,
            max_printed_cards=self.max_printed_cards,
            max_files=self.max_files,
            max_file_bytes=round(self.max_file_mb * 1e6),
            max_unpacked_bytes=round(self.max_unpacked_mb * 1e6),
            max_pixels=self.max_megapixels * 1_000_000,
            max_rows=self.max_rows,
            max_list_bytes=round(self.max_list_mb * 1e6),
            max_word_length=self.max_word_length,
            max_svg_bytes=round(self.max_svg_mb * 1e6),
            max_svg_depth=self.max_svg_depth,
            max_svg_elements=self.max_svg_elements,
        )

    @property
    def max_request_bytes(self) -> int:
        return round(self.max_request_mb * 1e6)


def load_settings(**flags: Any) -> Settings:
    """A flag that is not None wins over its variable."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problems = (
            InputProblem(PREFIX + str(fault["loc"][0]).upper(), advice(fault))
            for fault in error.errors()
        )
        raise InputError(*problems) from None
