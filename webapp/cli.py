"""The `onematch` command. Each subcommand is imported only when it runs."""

import argparse
import atexit
import ctypes
import gc
import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from generator.i18n import closest_match

BAD_INPUT, INTERRUPTED, READER_GONE = 2, 130, 141

_UNIX_ONLY = "serve", "worker"
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
_MEGABYTE = 1 << 20


def main(arguments: Sequence[str] | None = None) -> int:
    tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Not every console has every character.
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(arguments)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more.
        return READER_GONE
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(arguments: Sequence[str] | None) -> int:
    with loading_code():
        from generator.options import InputError, SetupError  # only once the process is tuned

        args = _parse(arguments)
        if args.command in _UNIX_ONLY and sys.platform == "win32":
            return _refuse("The service does not run on Windows itself: use WSL or Docker.")
        command = import_module(f"webapp.commands.{args.command}")
    try:
        return int(command.run(args))
    except (InputError, SetupError) as error:
        return _refuse(str(error))


def _refuse(message: str) -> int:
    for line in message.splitlines():
        print(f"onematch: {line}", file=sys.stderr)
    return BAD_INPUT


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="onematch", description="Print-and-play card games: any two cards, one match."
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)

    _add_build_arguments(command("build", "Make a deck, with no service."))
    _add_check_arguments(command("check", "Check any deck, and find its missing cards."))
    _add_cutout_arguments(command("cutout", "Write pictures as they will print, as PNG files."))
    frames = command("frames", "Make sheets of empty frames to draw symbols in.")
    frames.add_argument("--out", type=Path, required=True, metavar="PDF", help="where to write")
    _add_options(frames, ("order", "paper"))
    command("models", "Fetch the models that cut out photos, and say where they are.")
    packs = command("packs", "List the editions, or the symbols of one.")
    packs.add_argument("pack", nargs="?", metavar="PACK", help="the edition whose symbols to list")
    serve = command("serve", "Run the web service and a worker.")
    serve.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", type=int, help="the port (default: 8000)")
    serve.add_argument("--no-worker", action="store_true", help="leave the building to others")
    for service in (serve, command("worker", "Run another worker.")):
        service.add_argument("--data-dir", type=Path, metavar="DIR", help="where decks are kept")

    args, rest = parser.parse_known_args(arguments)
    chosen = commands.choices[args.command]
    if unknown := next((word for word in rest if word.startswith("-")), None):
        flag = unknown.partition("=")[0]
        plain_help = re.sub(r"\x1b\[[\d;]*m", "", chosen.format_help())  # Python 3.14 colours it.
        guess = closest_match(flag, re.findall(r"(?m)(?:^  |, )(--?\w[\w-]*)", plain_help))
        chosen.exit(BAD_INPUT, f"onematch: There is no option {flag}. Did you mean {guess}?\n")
    if args.command in ("build", "cutout"):
        args.sources += rest  # argparse stops taking sources at the first flag.
    elif rest:
        chosen.error(f"unexpected argument: {rest[0]}")
    if args.command == "build" and not (args.out or args.dry_run):
        chosen.error("say where to write the deck: --out DIR")
    return args


class _ShowVersion(argparse.Action):
    """Looking the version up takes time, so no other call does it."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"onematch {version('onematch')}")
        parser.exit()


def _add_build_arguments(build: argparse.ArgumentParser) -> None:
    build.add_argument(
        "sources",
        nargs="*",
        metavar="SOURCE",
        help="pictures, word lists, folders, ZIPs or a saved deck",
    )
    _add_deck_arguments(build)


def _add_cutout_arguments(cutout: argparse.ArgumentParser) -> None:
    cutout.add_argument("sources", nargs="+", metavar="SOURCE", help="pictures, folders or ZIPs")
    cutout.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
    cutout.add_argument("--quiet", action="store_true", help="print only warnings and errors")
    _add_options(cutout, ("treatment", "photo_shape", "split", "pictures"))


def _add_check_arguments(check: argparse.ArgumentParser) -> None:
    check.add_argument("file", type=Path, metavar="FILE", help="a list of cards; - reads the input")
    check.add_argument("--json", action="store_true", help="answer in JSON")
    check.add_argument(
        "--layout",
        metavar="NAME",
        help="how the cards are written, if asked: lines, columns, blocks, pairs, symbols, groups",
    )
    check.add_argument("--poster", type=Path, metavar="PDF", help="write the deck as a square")
    check.add_argument("--print", choices=("missing", "all"), help="make these cards, in --out")
    check.add_argument(
        "--pictures",
        dest="sources",
        nargs="+",
        default=[],
        metavar="SOURCE",
        help="pictures for --print, named as the symbols are",
    )
    check.set_defaults(pictures=None)
    _add_deck_arguments(check, leaving_out=("pictures", "card_list"))


def _add_deck_arguments(build: argparse.ArgumentParser, leaving_out: Sequence[str] = ()) -> None:
    from generator.options import options

    build.add_argument("--out", type=Path, metavar="DIR", help="where to write")
    build.add_argument("--quiet", action="store_true", help="print only warnings and errors")
    build.add_argument("--dry-run", action="store_true", help="only say how many sheets it takes")
    _add_options(build, [name for name in options() if name not in leaving_out])


def _add_options(command: argparse.ArgumentParser, names: Sequence[str]) -> None:
    from generator.options import options

    group = command.add_argument_group("deck options")
    for option in (options()[name] for name in names):
        purpose = option.description.replace("%", "%%")
        if option.kind == "boolean":
            group.add_argument(option.flag, action=argparse.BooleanOptionalAction, help=purpose)
            continue
        kind = {"string": "TEXT", "object": "JSON", "array": "JSON"}.get(option.kind, "N")
        default = "" if option.default in (None, {}, []) else f" Default: {option.default}."
        # A hundred languages would bury the rest; a wrong code is answered with all of them.
        choices = "|".join(option.choices) if len(option.choices) < 30 else "CODE"
        group.add_argument(option.flag, metavar=choices or kind, help=purpose + default)


def tune_process() -> None:
    """Settings for speed. The command makes them, since the library leaves its host alone."""
    # The arrays are small: these libraries' own thread pools would only burn CPU time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # spares a scan of every package
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # spares a last collection, when the memory is going anyway
    # By default glibc hands each large array back to the system, and pays to get the next one.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, 8 * _MEGABYTE)
        mallopt(_M_TRIM_THRESHOLD, 32 * _MEGABYTE)


@contextmanager
def loading_code() -> Iterator[None]:
    """What imports make lives for good, so the garbage collector need never look at it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
