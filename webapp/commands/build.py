"""onematch build"""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from generator import VerificationError
from generator.basics.storage import write_atomically
from generator.building import build_from
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.sources import as_files, find_sources
from generator.options import DeckSpec, InputError, Limits, options, without_blanks
from generator.outputs.files import OUTPUTS
from generator.outputs.steps import method_of
from generator.previews.forecast import forecast
from generator.saved.archive import load_plan
from webapp.common.progress import STAGE_LABELS, ProgressBar

FAILED_VERIFICATION = 1


def run(args: Namespace) -> int:
    given = {name: getattr(args, name) for name in options()}
    spec = DeckSpec.model_validate(
        without_blanks({k: str(v) for k, v in given.items() if v is not None})
    )
    out: Path = args.out or Path()
    if out.exists() and not out.is_dir():
        raise InputError.about("--out", f"{out} is a file. Name a folder.")
    # An earlier deck inside a folder of pictures is not one of the pictures.
    earlier = {(out / name).resolve() for name in OUTPUTS}
    earlier -= {Path(source).resolve() for source in args.sources}
    sources = [s for s in find_sources(args.sources) if s.path.resolve() not in earlier]
    if args.sources and not sources:
        raise InputError.about("files", "The folder holds only an earlier deck. Add pictures.")
    if args.dry_run or not args.quiet:
        print(forecast(spec, sources, Limits()), file=sys.stdout if args.dry_run else sys.stderr)
    if args.dry_run:
        return 0
    if spec.back_picture and Path(spec.back_picture).is_file():
        [back] = find_sources([spec.back_picture])
        sources = [source for source in sources if not source.path.samefile(back.path)]
        sources.append(replace(back, key=spec.back_picture))
    bar = ProgressBar(args.quiet)

    def on_progress(stage: str, done: float) -> None:
        bar.show(STAGE_LABELS[stage], done)

    try:
        try:
            with as_files(sources) as files:
                model_cache = ModelCache("fetch", bar.fetching)
                deck = build_from(spec, files, Limits(), model_cache, on_progress, is_new=True)
        except VerificationError as error:
            return _report_failure(error, out)
        finally:
            bar.clear()
        deck.write(out)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError.about("--out", f"Cannot write to {out}: {error.strerror}.") from error
    for check in deck.report["checks"]:
        if check["status"] == "warn":
            print(f"Note: {check['message']}", file=sys.stderr)
    for name in OUTPUTS:
        if name not in deck.files and (out / name).exists():
            print(f"Note: {out / name} is not part of this deck.", file=sys.stderr)
    if not args.quiet:
        print(deck.report["verdict"], *_what_next(out), sep="\n")
    return 0


def _what_next(out: Path) -> list[str]:
    method = method_of(load_plan(out / "deck.onematch"))
    if method.is_by_hand:  # Its sheets' margins say the rest.
        return [f"Print {out / method.file} at 100%."]
    return [
        f"{number}. {step.in_full}" + (f" ({out / step.file})" if step.file else "")
        for number, step in enumerate(method.steps, 1)
    ]


def _report_failure(error: VerificationError, out: Path) -> int:
    out.mkdir(parents=True, exist_ok=True)
    for name, content in error.files.items():
        write_atomically(out / name, content)
    print(
        f"\nonematch: {error} No deck.pdf was written; see {out / 'report.pdf'}.", file=sys.stderr
    )
    return FAILED_VERIFICATION
