"""From the checker's form to what its page shows."""

import base64
import io
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from werkzeug.datastructures import FileStorage

from generator.checker.check_deck import CheckedDeck
from generator.i18n import ENGLISH, language_codes, to_translate, tr, trn, using_language
from generator.options import CARD_PRESETS, ORDERS, DeckSpec, InputError, Limits
from generator.service_api import preflight, projective_plane, tidy_name
from webapp.common.rest import LARGEST_TEXT_BYTES
from webapp.common.sandbox_calls import sandboxed
from webapp.common.service import service
from webapp.common.uploads import keep_uploads
from webapp.explorer.board import Board, padded, write_plane
from worker.sandbox import upload_tasks
from worker.sandbox.pool import READINGS
from worker.store.uploads import Upload

RULES = {  # each choice's label and options
    "": (to_translate("Two cards have one match"), {}),
    "two": (to_translate("Two cards have two matches"), {"matches": "2"}),
    "three": (to_translate("Three cards have one match"), {"among": "3"}),
}
_LONGEST_NAME = 80
_MOST_OBSTACLES = 5


@dataclass(frozen=True)
class PrintOffer:
    """It has either cards or obstacles."""

    card_list: str = ""
    presets: Mapping[str, object] = field(default_factory=dict)  # the sizes that have room
    obstacles: Sequence[str] = ()


def print_offer(cards: Sequence[Sequence[str]], order: int | None, limits: Limits) -> PrintOffer:
    """Whether a checked deck can be printed, by the rules that a build would refuse it by."""
    if obstacle := _plain_obstacle(cards, order, limits):
        return PrintOffer(obstacles=[obstacle])
    refusals = {name: _refusals(cards, name, limits) for name in CARD_PRESETS}
    if presets := {name: CARD_PRESETS[name] for name, found in refusals.items() if not found}:
        return PrintOffer(json.dumps(cards, ensure_ascii=False, separators=(",", ":")), presets)
    return PrintOffer(obstacles=next(iter(refusals.values()))[:_MOST_OBSTACLES])


def _plain_obstacle(cards: Sequence[Sequence[str]], order: int | None, limits: Limits) -> str:
    """A build words these for someone who set options, and here nobody did."""
    if order is None:
        return tr("Only a deck in which two cards have one match is printed from a list.")
    size, most = order + 1, limits.max_order + 1
    if size > most:
        # Translators: "They" are the cards.
        return trn(
            "They have {count} symbol each, and this service prints up to {most}.",
            "They have {count} symbols each, and this service prints up to {most}.",
            size,
            most=most,
        )
    if order not in ORDERS:
        return trn(
            "No whole deck has {count} symbol a card, and a list must have a whole deck's size.",
            "No whole deck has {count} symbols a card, and a list must have a whole deck's size.",
            size,
        )
    uses = Counter(name for card in cards for name in card)
    [(commonest, count)] = uses.most_common(1)
    if count > size:
        return trn(
            "“{symbol}” is on {count} card, and a symbol may be on {most} at most.",
            "“{symbol}” is on {count} cards, and a symbol may be on {most} at most.",
            count,
            symbol=commonest,
            most=size,
        )
    if len(longest := max(uses, key=len)) > _LONGEST_NAME:
        return trn(
            "“{symbol}” has more than {count} character. Shorten it, and check again.",
            "“{symbol}” has more than {count} characters. Shorten it, and check again.",
            _LONGEST_NAME,
            symbol=longest,
        )
    return ""


def _refusals(cards: Sequence[Sequence[str]], preset: str, limits: Limits) -> list[str]:
    try:
        preflight(DeckSpec.model_validate({"card_list": cards, "preset": preset}), limits, False)
    except InputError as error:
        return [problem.message for problem in error.problems]
    return []


def example(mistyped: bool) -> str:
    """Thirteen cards with a slip in one, or with two lost."""
    # Translators: Any thirteen different animals. Keep these commas, and the koala in its place.
    names = tr("ant, bee, cat, dog, eel, fox, goat, hen, koala, lion, mole, newt, owl").split(", ")
    if len(set(names)) != 13:
        with using_language(ENGLISH):
            return example(mistyped)
    cards = [", ".join(names[symbol] for symbol in line) for line in projective_plane(3)]
    if mistyped:
        # Translators: The koala, with one letter wrong.
        return "\n".join(cards).replace(names[8], tr("koalla"), 1)
    return "\n".join(card for index, card in enumerate(cards) if index not in (4, 9))


def is_own_work(text: str) -> bool:
    """An example may have been put there before the language was changed."""
    for code in language_codes():
        with using_language(code):
            if text.split() in ([], example(False).split(), example(True).split()):
                return False
    return True


def _sent_back(form: Mapping[str, str]) -> list[Upload]:
    """A file is erased at once, so its page takes it along: to answer a question, or ask again."""
    try:
        data = base64.b64decode(form.get("asked_file", ""))
    except ValueError:
        return []
    name = tidy_name(form.get("asked_name", ""))[-_LONGEST_NAME:] or "-"
    return [service().uploads.add(name, io.BytesIO(data))] if data else []


def _taken_along(upload: Upload, encoding: str) -> dict[str, str]:
    fits = upload.path.stat().st_size <= LARGEST_TEXT_BYTES / 2
    sent = base64.b64encode(upload.path.read_bytes()).decode() if fits else ""
    return {"file_name": upload.name, "asked_file": sent, "encoding": encoding}


def run_check(
    text: str, files: Sequence[FileStorage], answer: Mapping[str, str], layout: str, rule: str
) -> dict[str, Any]:
    """A file wins over the text, which may be left from the check before."""
    uploads, encoding = keep_uploads(files[:1]) or _sent_back(answer), answer.get("encoding", "")
    if not uploads and not text.strip():
        raise InputError.about("text", tr("Type or paste your cards, or choose a file."))
    options = {**RULES.get(rule, RULES[""])[1], "encoding": encoding}
    from_file = _taken_along(uploads[0], encoding) if uploads else {}
    try:
        if uploads:
            checked = sandboxed(READINGS, upload_tasks.check_upload, uploads[0].id, layout, options)
        else:
            checked = sandboxed(READINGS, upload_tasks.check_text, text, layout, options)
    except InputError as error:
        is_asked = uploads and not encoding and error.problems[0].field == "encoding"
        if not is_asked or not from_file["asked_file"]:
            raise
        samples = sandboxed(READINGS, upload_tasks.spellings, uploads[0].id)
        return {"spellings": samples, **from_file}
    finally:
        for upload in uploads:
            service().uploads.erase(upload.id)
    return _shown(checked) | from_file


def _shown(checked: CheckedDeck) -> dict[str, Any]:
    names, plane, given = checked.names, checked.plane, len(checked.cards)
    cards = [[names[id] for id in card] for card in (*checked.cards, *checked.missing)]
    shown = {"report": checked.verdict, "missing": cards[given:], "given": given}
    if checked.valid:
        shown["offer"] = print_offer(cards, checked.order, service().settings.limits)
    if checked.valid and plane:
        board = Board(names, plane, padded(checked.labels, len(plane)))
        if board.tableau:
            shown |= {"board": board, "plane": write_plane(board)}
    return shown
