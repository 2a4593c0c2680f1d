"""A finished deck and its files."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from generator import saved
from generator.design import Design
from generator.listing import listing
from generator.render.calibration import render_calibration
from generator.render.card_svg import card_svg
from generator.render.extras.booklet import render_extras
from generator.render.print_shop import print_shop_zip
from generator.render.report import render_report
from generator.storage import json_bytes, write_atomically, zip_bytes
from generator.verify.report import Report

FILE_NAMES = (
    "deck.pdf",
    "report.pdf",
    "report.json",
    "deck.json",
    "cards-svg.zip",
    "deck.onematch",
    "extras.pdf",
    "calibration.pdf",
    "print-shop.zip",
)


class Deck:
    """What `build` returns. Files other than the PDF are made when they are asked for."""

    def __init__(self, design: Design, pdf: bytes, report: Report) -> None:
        self._design = design
        self._report = report
        self._makers: dict[str, Callable[[], bytes]] = {
            "deck.pdf": lambda: pdf,
            "report.pdf": lambda: render_report(report, design, pdf),
            "report.json": lambda: json_bytes(report.to_json()),
            "deck.json": lambda: json_bytes(listing(design)),
            "cards-svg.zip": lambda: _cards_zip(design),
            "deck.onematch": lambda: saved.save(design),
            "extras.pdf": lambda: render_extras(design, pdf),
        }
        if design.spec.backs == "duplex":
            self._makers["calibration.pdf"] = lambda: render_calibration(design.spec)
        if design.spec.print_shop:
            self._makers["print-shop.zip"] = lambda: print_shop_zip(design, pdf)

    @property
    def files(self) -> tuple[str, ...]:
        """The names of the files that this deck has."""
        return tuple(self._makers)

    @property
    def report(self) -> dict[str, Any]:
        """The content of report.json."""
        return self._report.to_json()

    def read(self, name: str) -> bytes:
        """The content of one of `files`."""
        return self._makers[name]()

    def write(self, folder: str | os.PathLike[str]) -> None:
        """Write all of `files` into a folder, and leave whatever else is in it alone."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name in self.files:
            write_atomically(Path(folder) / name, self.read(name))


class VerificationError(Exception):
    """The finished PDF failed its checks, so only the report is given out."""

    def __init__(self, failed: Deck) -> None:
        super().__init__(failed.report["verdict"])
        self.report = failed.report
        self.files = {name: failed.read(name) for name in ("report.json", "report.pdf")}


def _cards_zip(design: Design) -> bytes:
    files = [
        (f"card-{number:03}.svg", card_svg(design, layout).encode())
        for number, layout in enumerate(design.cards, 1)
    ]
    return zip_bytes(files)
