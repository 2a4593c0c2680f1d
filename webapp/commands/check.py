"""onematch check: the report on a deck, and with --print or --poster its cards or its square."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from textwrap import fill

from generator.basics.storage import write_atomically
from generator.checker.check_deck import CHECK_OPTIONS, CheckedDeck, check_deck
from generator.options import InputError, Limits, on_one_line


def run(args: Namespace) -> int:
    limits = Limits()
    name = "Standard input" if str(args.file) == "-" else args.file.name
    # One byte over the limit is enough for the checker to refuse it.
    data = _read(args.file, limits.max_list_bytes + 1)
    options = {option: getattr(args, option, None) or "" for option in CHECK_OPTIONS}
    checked = check_deck(data, name, limits, args.layout, options)
    print(
        json.dumps(checked.verdict.model_dump(mode="json"), indent=2)
        if args.json
        else "\n".join(_report(checked))
    )
    _print_if_asked(args, checked)
    return 0 if checked.valid else 1


def _read(path: Path, most: int) -> bytes:
    if str(path) == "-":
        return sys.stdin.buffer.read(most)
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise InputError.about("file", f"Cannot read {path}: {error.strerror}.") from error


def _report(checked: CheckedDeck) -> Iterator[str]:
    sizes = (
        f"{_counted(len(checked.cards), 'card')}, {_counted(len(checked.symbol_counts), 'symbol')}"
    )
    if checked.order is not None:
        sizes += f", {checked.order + 1} a card (order {checked.order})"
    yield _wrapped(checked.summary, "")
    yield ""
    yield _wrapped(f"Read as {checked.read_as}.", "")
    yield f"{sizes}."
    yield from _section("Problems", [problem.message for problem in checked.problems])
    yield from _section(
        "Missing cards" if checked.completion == "unique" else "Missing cards that are certain",
        [", ".join(checked.names[symbol] for symbol in card) for card in checked.missing],
    )
    groups: dict[int, list[str]] = {}
    for count in checked.symbol_counts:
        groups.setdefault(count.cards, []).append(count.name)
    yield from _section(
        "How often each symbol occurs",
        [
            f"On {_counted(cards, 'card')}: "
            + (", ".join(names) if len(groups) > 1 else "all of them")
            for cards, names in sorted(groups.items())
        ],
    )
    yield from _section("Notes", list(checked.notes))


def _section(title: str, items: list[str]) -> Iterator[str]:
    if items:
        yield f"\n{title}"
        yield from (_wrapped(item, "  - ") for item in items)


def _wrapped(text: str, lead: str) -> str:
    indent = " " * len(lead)
    return fill(text, 100, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _print_if_asked(args: Namespace, checked: CheckedDeck) -> None:
    if (args.print or args.poster) and not checked.valid:
        print("onematch: Nothing is printed until the deck's faults are mended.", file=sys.stderr)
        return
    with redirect_stdout(sys.stderr if args.json else sys.stdout):
        if args.poster:
            _poster(args, checked)
        if args.print:
            _cards(args, checked)


def _poster(args: Namespace, checked: CheckedDeck) -> None:
    from generator.options import DeckSpec
    from generator.service_api import render_poster

    if checked.plane is None or (checked.order or 0) < 2:
        raise InputError.about(
            "--poster", "Only a deck that completes to 7 cards or more has a square."
        )
    spec = DeckSpec.model_validate({"paper": args.paper or "a4", "title": args.title})
    labels = [*checked.labels, *[None] * (len(checked.plane) - len(checked.cards))]
    poster = render_poster(
        on_one_line(spec.title) or args.file.stem, checked.names, checked.plane, labels, spec.paper
    )
    try:
        write_atomically(args.poster, poster)
    except OSError as error:
        raise InputError.about("--poster", f"Cannot write it: {error.strerror}.") from error
    print(f"The square is in {args.poster}.")


def _cards(args: Namespace, checked: CheckedDeck) -> None:
    from webapp.commands import build

    if args.out is None:
        raise InputError.about("--out", "Say where to write the cards.")
    if checked.order is None:
        message = "Only decks with one match on two cards are printed from a list. Use `build`."
        raise InputError.about("--print", message)
    cards = [*checked.cards, *checked.missing]
    if args.print == "missing":
        if not checked.missing:
            print("No card is known to be missing, so there is none to print.")
            return
        args.only_cards = f"{len(checked.cards) + 1}-{len(cards)}"
    args.card_list = json.dumps([[checked.names[symbol] for symbol in card] for card in cards])
    if status := build.run(args):
        raise SystemExit(status)
