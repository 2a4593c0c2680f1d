"""onematch build"""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from generator.deck import FILE_NAMES, VerificationError
from generator.errors import InputError
from generator.limits import Limits
from generator.options import options
from generator.pipeline import build
from generator.plane.orders import DEFAULT_ORDER, deck_size, largest_order
from generator.preflight import preflight
from generator.saved.reopening import reopen
from generator.sheets.plan import describe_sheets
from generator.spec import DeckSpec, without_blanks
from generator.storage import write_atomically
from generator.symbols.inventory import take_inventory
from generator.symbols.sources import Source, find_sources
from webapp.stages import STAGE_LABELS

FAILED_VERIFICATION = 1


class _Progress:
    """A moving bar on a terminal, and a line for each stage anywhere else."""

    def __init__(self) -> None:
        self.stage = ""

    def __call__(self, stage: str, done: float) -> None:
        if sys.stderr.isatty():
            bar = "#" * round(done * 24)
            print(f"\r\033[K[{bar:<24}] {STAGE_LABELS[stage]}", end="", file=sys.stderr, flush=True)
        elif stage != self.stage:
            print(f"{done:4.0%} {STAGE_LABELS[stage]}", file=sys.stderr)
        self.stage = stage

    def clear(self) -> None:
        if self.stage and sys.stderr.isatty():
            print("\r\033[K", end="", file=sys.stderr)


def run(args: Namespace) -> int:
    given = {name: getattr(args, name) for name in options()}
    spec = DeckSpec.model_validate(
        without_blanks({k: str(v) for k, v in given.items() if v is not None})
    )
    out: Path = args.out or Path()
    if out.exists() and not out.is_dir():
        raise InputError.about("--out", f"{out} is a file. Name a folder.")
    # An earlier deck inside a folder of pictures is not one of the pictures.
    earlier = {(out / name).resolve() for name in FILE_NAMES}
    earlier -= {Path(source).resolve() for source in args.sources}
    sources = [s for s in find_sources(args.sources) if s.path.resolve() not in earlier]
    if args.sources and not sources:
        raise InputError.about("files", "The folder holds only an earlier deck. Add pictures.")
    if args.dry_run or not args.quiet:
        print(_forecast(spec, sources), file=sys.stdout if args.dry_run else sys.stderr)
    if args.dry_run:
        return 0
    if spec.back_picture and Path(spec.back_picture).is_file():
        [back] = find_sources([spec.back_picture])
        sources = [source for source in sources if not source.path.samefile(back.path)]
        sources.append(replace(back, key=spec.back_picture))
    progress = _Progress()
    try:
        try:
            deck = build(spec, sources, None if args.quiet else progress)
        except VerificationError as error:
            return _report_failure(error, out)
        finally:
            progress.clear()
        deck.write(out)
    except OSError as error:
        raise InputError.about("--out", f"Cannot write to {out}: {error.strerror}.") from error
    for check in deck.report["checks"]:
        if check["status"] == "warn":
            print(f"Note: {check['message']}", file=sys.stderr)
    for name in FILE_NAMES:
        if name not in deck.files and (out / name).exists():
            print(f"Note: {out / name} is not part of this deck.", file=sys.stderr)
    if not args.quiet:
        print(f"{deck.report['verdict']}\nPrint {out / 'deck.pdf'} at 100%.")
    return 0


def _forecast(spec: DeckSpec, sources: list[Source]) -> str:
    spec = reopen(spec, sources, Limits()).spec
    cards = preflight(spec, Limits(), has_sources=bool(sources))
    if cards is not None:
        return f"{describe_sheets(spec, cards)}."
    found = take_inventory(sources, Limits())
    only_pictures = not (found.lists or spec.has_words or spec.fill_from)
    order = largest_order(len(found.pictures), DEFAULT_ORDER) if only_pictures else DEFAULT_ORDER
    full = (spec.cards or deck_size(order or 0)) * spec.copies
    return f"At most {describe_sheets(spec, full)}."


def _report_failure(error: VerificationError, out: Path) -> int:
    out.mkdir(parents=True, exist_ok=True)
    for name, content in error.files.items():
        write_atomically(out / name, content)
    print(
        f"\nonematch: {error} No deck.pdf was written; see {out / 'report.pdf'}.", file=sys.stderr
    )
    return FAILED_VERIFICATION
