"""The whole story: options and files in, a verified deck out.

`Stages` goes from a request to its cards, for a build and a preview alike. `build_from` goes on
to the sheets and their verification.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from generator.basics.reporting import Progress, ignore_progress
from generator.dealing.deal_cards import PREVIEWED, deal_cards
from generator.design import Design
from generator.i18n import language, translated, using_language
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.picture import Picture, Reader
from generator.inputs.pictures.picture_request import PictureRequest, Resolution
from generator.inputs.sources import Given, Source, as_files
from generator.layout.hard_to_see import (
    grey_look_alike_warnings,
    legibility_warnings,
    low_contrast_warnings,
)
from generator.layout.lay_out import lay_out, packing_rules, resolution
from generator.layout.packer import require_room
from generator.layout.pieces import PackingRules
from generator.options import DeckSpec, InputError, Limits
from generator.options.settled import Settled, on_one_line
from generator.outputs.files import Deck, OutputSources, VerificationError, outputs_of
from generator.preflight import preflight, printed_cards
from generator.render.deck_pdf import render_sheets
from generator.render.extras.cover_symbols import named_for_cover
from generator.saved.reopen import Reopened, back_picture_of, reopen
from generator.saved.reuse import Reuse, plan_reuse
from generator.symbols.artwork import Look, draw_symbols, drawn_when_used
from generator.symbols.deck_symbols import DeckSymbols, deck_symbols, title_of
from generator.symbols.selection import Selection, select_symbols
from generator.verify.expected import Expected
from generator.verify.verifier import verify

_OnProgress = Callable[[str, float], None]


def build(
    spec: DeckSpec | None = None,
    sources: Given | Iterable[Given] = (),
    on_progress: Callable[[str, float], None] | None = None,
    *,
    limits: Limits | None = None,
) -> Deck:
    """Make a deck from `sources` (files, folders, ZIPs, a saved deck) or from `spec` alone.

    A source is a path, bytes, an open file or a Pillow image, or a pair: a name, and one of those
    three.
    `on_progress` is told the stage's name and how much of the whole is done, from 0 to 1.
    Raises `InputError` for bad options or files, and `VerificationError` if the PDF is wrong.
    """
    with as_files(sources) as files:
        return build_from(
            spec or DeckSpec(), files, limits or Limits(), ModelCache(), on_progress, is_new=True
        )


def build_from(
    spec: DeckSpec,
    files: list[Source],
    limits: Limits,
    model_cache: ModelCache,
    on_progress: _OnProgress | None,
    version_before: Design | None = None,
    is_new: bool = False,
) -> Deck:
    """`is_new` is as in `check_request`."""
    opened = reopen(spec, files, limits, version_before=version_before)
    back, request = back_picture_of(opened, limits, model_cache)

    def read(source: Source, wanted: PictureRequest, size: Resolution, limits: Limits) -> Picture:
        from generator.symbols.pictures import read_source

        return read_source(source, wanted, size, limits, model_cache)

    stages = Stages(request, limits, read, on_progress, is_new)

    design, reuse = stages.design()
    notes = (
        *opened.notes(stages.chosen, design.symbols),
        *reuse.notes,
        *legibility_warnings(design.symbols, design.cards),
    )
    design = back.put_on(replace(design, notes=notes))
    spec, settled = design.spec, design.settled

    _begin(on_progress, "sheets", 0.75, 0.85)
    with using_language(spec.language):
        sheets = OutputSources(design, render_sheets(design))
    printed = {each.name: each.make(sheets) for each in outputs_of(spec) if each.made == "verified"}
    notes += (*grey_look_alike_warnings(design), *low_contrast_warnings(design))

    verifying = _begin(on_progress, "verify", 0.85, 1)
    expected = Expected.of(spec, settled, design.symbols)
    expected = replace(expected, back_heads=back.fit.heads, back_is_logo=bool(back.fit.ground))
    expected = replace(expected, bundled=design.bundled_faces)
    with using_language(spec.language):
        report = translated(verify(printed, expected, notes))
    deck = Deck(design, printed, report)
    if not report.ok:
        raise VerificationError(deck)
    verifying(1)
    return deck


@dataclass
class Stages:
    """Each stage runs those that it needs, so a caller can stop at any of them."""

    opened: Reopened
    limits: Limits
    read: Reader
    on_progress: _OnProgress | None = None
    is_new: bool = True
    is_preview: bool = False  # Only the first cards are laid out, and only their symbols drawn.

    @cached_property
    def selection(self) -> Selection:
        """The fate of every candidate. The tray shows it even if the request is refused."""
        spec, sources = self.opened.spec, self.opened.sources
        reading = _begin(self.on_progress, "symbols", 0, self._read_by)
        sharpness = partial(resolution, self._rules)
        with self._naming():
            return select_symbols(
                spec,
                sources,
                self.limits,
                sharpness,
                self.read,
                reading,
                spec.language,
                self.is_preview,
            )

    @cached_property
    def chosen(self) -> DeckSymbols:
        """The deck's symbols. It refuses all that can be told before they are drawn."""
        spec = self.opened.spec
        check_request(self.opened, self.limits, self.is_new)
        selection = self.selection
        with self._naming():
            chosen = deck_symbols(selection, self.limits, self.opened.earlier_order)
        require_room(self._rules, chosen.size.rule.per_card)
        printed_cards(spec, chosen.size, self.limits)
        return chosen

    def design(self) -> tuple[Design, Reuse]:
        """The symbols drawn, dealt and laid out, and what of an earlier deck was kept."""
        opened, spec, chosen = self.opened, self.opened.spec, self.chosen
        default = None if spec.title else opened.default_title or chosen.title
        with self._naming():
            title = title_of(default) if default else on_one_line(spec.title)
        edition = opened.saved.settled.edition_design if opened.saved else chosen.edition_design
        settled = Settled(
            title, chosen.size, None, chosen.asked_order, default, edition_design=edition
        )

        drawing = _begin(self.on_progress, "symbols", self._read_by, 0.3)
        saved_font = opened.saved.spec.font if opened.saved else spec.font
        cell = self._rules.cell(chosen.size.rule.per_card)
        joins_for_mm = cell if spec.faces == "together" else 0
        look = Look(spec.art_style, spec.font, saved_font != spec.font, joins_for_mm)
        if self.is_preview:
            symbols = drawn_when_used(chosen.candidates, look)
        else:
            symbols = draw_symbols(chosen.candidates, drawing, look)

        if spec.cover:
            named_for_cover(spec.cover, symbols, spec.faces)

        packing = _begin(self.on_progress, "layout", 0.3, 0.75)
        rules, chance = self._rules, np.random.default_rng(spec.seed)
        deal = deal_cards(spec, chosen.size, symbols, spec.seed, chance, is_preview=self.is_preview)
        most = PREVIEWED if self.is_preview else None
        reuse = plan_reuse(opened.earlier, spec, settled, symbols, most)
        cards = lay_out(deal, symbols, rules, chance, reuse.spec, reuse.cards, packing)
        settled = replace(settled, follows_from_options=reuse.follows_from_options)
        return Design(reuse.spec, settled, tuple(symbols), tuple(cards)), reuse

    @cached_property
    def _rules(self) -> PackingRules:
        return packing_rules(self.opened.spec, self.opened.spec.seed)

    @property
    def _read_by(self) -> float:
        """How much of the progress bar the reading of files takes."""
        return 0.25 if self.opened.sources else 0

    @contextmanager
    def _naming(self) -> Iterator[None]:
        """A deck's names are in its language. A preview and a refusal are for whoever asked."""
        try:
            with using_language(language() if self.is_preview else self.opened.spec.language):
                yield
        except InputError as error:
            raise InputError(*translated(error.problems)) from None


def check_request(opened: Reopened, limits: Limits, is_new: bool = True) -> int | None:
    """Refuse what needs no file read. Gives the number of cards to print, if it can be told.

    A request that is not new was accepted earlier, perhaps when a shop still sold its size.
    """
    if is_new:
        opened.spec.require_on_sale(opened.earlier.spec if opened.earlier else None)
    return preflight(opened.spec, limits, has_sources=bool(opened.sources))


def _begin(tell: _OnProgress | None, stage: str, start: float, end: float) -> Progress:
    """Announce a stage, which has this stretch of the progress bar."""
    if tell is None:
        return ignore_progress
    tell(stage, start)
    return lambda done: tell(stage, start + (end - start) * done)
