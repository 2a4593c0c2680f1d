"""The files that a deck can give, in one table, and the finished `Deck` that holds them."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, Literal

from generator import saved
from generator.art.face import Symbol
from generator.basics.frozen import frozen
from generator.basics.storage import json_bytes, write_atomically, write_zip, zip_bytes
from generator.design import Design
from generator.i18n import to_translate, using_language
from generator.options.machines import Step
from generator.options.print_options import PrintOptions
from generator.outputs.report_pdf import render_report
from generator.outputs.steps import cutter_steps, shop_steps
from generator.render.calibration import render_calibration
from generator.render.card_svg import card_svg, dpi_within
from generator.render.extras.extras_pdf import render_extras
from generator.render.print_shop import print_shop_zip
from generator.render.tabletop import tabletop_zip
from generator.saved.archive import placement_json
from generator.sheets.imposition import front_page, impose
from generator.verify.report import Report

FORMAT = 1  # of deck.json
_PDF, _JSON, _ZIP = "application/pdf", "application/json", "application/zip"
MOST_CARD_PICTURE_BYTES = 100_000_000  # in cards-svg.zip


@frozen
class OutputSources:
    """What files are made from. The other PDFs borrow their artwork from the sheets."""

    design: Design
    sheets: bytes
    finished_report: Report | None = None  # None while the verified files are being made

    @property
    def report(self) -> Report:
        assert self.finished_report, "a verified file cannot depend on the report"
        return self.finished_report


@frozen
class Output:
    name: str
    media_type: str
    label: str
    purpose: str
    rank: int  # in a list of downloads
    # "verified": the report speaks of these very bytes, so they are never made a second time.
    # "kept": the files on request are made from it, or it is too heavy to be one of them.
    made: Literal["verified", "kept", "on request"]
    content: Callable[[OutputSources], bytes | Iterator[tuple[str, bytes]]]  # or a ZIP's files
    is_wanted: Callable[[PrintOptions], bool] = lambda _: True

    def make(self, sources: OutputSources) -> bytes:
        with using_language(sources.design.print_options.language):
            content = self.content(sources)
            return content if isinstance(content, bytes) else zip_bytes(content)

    def write(self, sources: OutputSources, file: BinaryIO) -> None:
        with using_language(sources.design.print_options.language):
            if isinstance(content := self.content(sources), bytes):
                file.write(content)
            else:
                write_zip(file, content)


def deck_json(design: Design) -> dict[str, Any]:
    """What is on each card, and where."""
    places: dict[int, dict[str, Any]] = {}
    for sheet, slots in enumerate(impose(design.print_options, len(design.cards))):
        for slot in slots:
            center = [round(slot.center.real, 3), round(slot.center.imag, 3)]
            place = {"page": front_page(design.print_options, sheet), "center_mm": center}
            places.setdefault(slot.number, place)
    unprinted = {"page": None, "center_mm": None}
    cards = [
        {"number": n, **places.get(n, unprinted), "symbols": list(map(placement_json, layout))}
        | ({"pile": pile} if (pile := design.pile(n)) else {})
        for n, layout in enumerate(design.cards, 1)
    ]
    return {
        "format": FORMAT,
        "options": design.options,
        "symbols": [_symbol_json(id, symbol) for id, symbol in enumerate(design.symbols)],
        "cards": cards,
    }


def _symbol_json(id: int, symbol: Symbol) -> dict[str, Any]:
    texts = [face.name if face.em else None for face in symbol.faces]
    art = next((face.art_id for face in symbol.faces if face.art_id), None)
    described = {"id": id, "name": symbol.name, "texts": texts, "firsts": symbol.firsts, "art": art}
    return described | ({"under": symbol.words_under} if symbol.joined else {})


def _card_files(of: OutputSources) -> Iterator[tuple[str, bytes]]:
    dpi = dpi_within(of.design, MOST_CARD_PICTURE_BYTES)
    for number, layout in enumerate(of.design.cards, 1):
        yield f"card-{number:03}.svg", card_svg(of.design, layout, dpi).encode()


def _cutter_files(of: OutputSources) -> bytes:
    from generator.render.cutter_zip import cutter_zip

    return cutter_zip(of.design, of.sheets, _numbered(cutter_steps(of.design)))


def _numbered(steps: Sequence[Step]) -> str:
    return "\n".join(f"{number}. {step.in_full}" for number, step in enumerate(steps, 1))


_TABLE = (
    Output(
        "deck.pdf", _PDF, to_translate("The sheets"),
        # Translators: what a file is for. It stands after the file's label, in a list of downloads.
        to_translate("to print"), 0, "verified",
        lambda of: of.sheets,
    ),
    Output(
        "report.pdf", _PDF, to_translate("Verification report"), "PDF", 5, "on request",
        lambda of: render_report(of.report, of.design, of.sheets),
    ),
    Output(
        "report.json", _JSON, to_translate("Report data"), "JSON", 8, "kept",
        lambda of: json_bytes(of.report.to_json()),
    ),
    Output(
        "deck.json", _JSON, to_translate("Card list"), "JSON", 7, "on request",
        lambda of: json_bytes(deck_json(of.design)),
    ),
    Output(
        "cards-svg.zip", _ZIP, to_translate("Cards as SVG"), "ZIP", 6, "on request",
        _card_files,
    ),
    Output(
        "deck.onematch", "application/octet-stream", to_translate("Saved deck"),
        to_translate("reopens here, to reprint a lost card"), 4, "kept",
        lambda of: saved.save(of.design),
    ),
    Output(
        "extras.pdf", _PDF, to_translate("Rules, key and box"),
        to_translate("to finish the game"), 2, "verified",
        lambda of: render_extras(of.design, of.sheets),
    ),
    Output(
        "calibration.pdf", _PDF, to_translate("Test sheet"),
        to_translate("print it first, to check your printer"), 1, "on request",
        lambda of: render_calibration(of.design.print_options),
        lambda spec: spec.backs == "duplex" or bool(spec.cutter) or spec.stretch != (1, 1),
    ),
    Output(
        "print-shop.zip", _ZIP, to_translate("Print shop files"),
        to_translate("check them against the shop’s template"), 3, "verified",
        lambda of: print_shop_zip(of.design, of.sheets, _numbered(shop_steps(of.design))),
        lambda spec: bool(spec.print_shop),
    ),
    Output(
        "cutter.zip", _ZIP, to_translate("Cutter files"),
        to_translate("pictures and cut paths"), 1, "verified",
        _cutter_files,
        lambda spec: bool(spec.cutter),
    ),
    Output(
        "tabletop.zip", _ZIP, to_translate("Tabletop files"),
        to_translate("with the numbers to type in"), 3, "kept",
        lambda of: tabletop_zip(of.design, of.sheets),
        lambda spec: spec.tabletop,
    ),
)  # fmt: skip
OUTPUTS = {output.name: output for output in _TABLE}


def outputs_of(spec: PrintOptions) -> list[Output]:
    return [output for output in _TABLE if output.is_wanted(spec)]


class Deck:
    """What `build` returns. Files that the report does not cover are made when asked for."""

    def __init__(self, design: Design, verified: Mapping[str, bytes], report: Report) -> None:
        self._verified = verified
        self._sources = OutputSources(design, verified["deck.pdf"], report)
        self._outputs = {each.name: each for each in outputs_of(design.print_options)}

    @property
    def files(self) -> tuple[str, ...]:
        """The names of the files that this deck has."""
        return tuple(self._outputs)

    @property
    def report(self) -> dict[str, Any]:
        """The content of report.json."""
        with using_language(self._sources.design.print_options.language):
            return self._sources.report.to_json()

    def read(self, name: str) -> bytes:
        """The content of one of `files`."""
        return self._verified.get(name) or self._outputs[name].make(self._sources)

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
