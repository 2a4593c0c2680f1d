"""From the checker's form to what its page shows."""

import json
from collections.abc import Sequence
from typing import Any

from werkzeug.datastructures import FileStorage

from generator.errors import InputError
from generator.plane.construct import projective_plane
from generator.plane.orders import ORDERS
from webapp.explorer.board import Board, padded
from webapp.explorer.posted_plane import write_plane
from webapp.service import service

_ANIMALS = "ant bee cat dog eel fox goat hen koala lion mole newt owl"


def example(mistyped: bool) -> str:
    """Thirteen cards with a slip in one, or with two lost."""
    names = _ANIMALS.split()
    cards = [", ".join(names[symbol] for symbol in line) for line in projective_plane(3)]
    if mistyped:
        return "\n".join(cards).replace("koala", "koalla", 1)
    return "\n".join(card for index, card in enumerate(cards) if index not in (4, 9))


def run_check(text: str, files: Sequence[FileStorage]) -> dict[str, Any]:
    """A file wins over the text, which may be left from the check before."""
    uploads = service().keep(files[:1])
    if not uploads and not text.strip():
        raise InputError.about("text", "Type or paste your cards, or choose a file.")
    try:
        given = (
            {"upload_id": uploads[0].id, "text": ""} if uploads else {"upload_id": "", "text": text}
        )
        result = service().thumbnails.call("check", **given)
    finally:
        for upload in uploads:
            service().uploads.erase(upload.id)
    return _shown(result) | {"file_name": uploads[0].name if uploads else None}


def _shown(result: dict[str, Any]) -> dict[str, Any]:
    report, names, plane = result["report"], result["names"], result["plane"]
    cards = [[names[id] for id in card] for card in (*result["cards"], *result["missing"])]
    given = len(result["cards"])
    shown = {"report": report, "missing": cards[given:], "given": given}
    order = len(cards[0]) - 1 if cards else None
    if report["valid"] and order in ORDERS and order <= service().settings.max_order:
        shown["card_list"] = json.dumps(cards, ensure_ascii=False, separators=(",", ":"))
    if report["valid"] and plane:
        board = Board(names, plane, padded(list(map(str, result["labels"])), len(plane)))
        if board.tableau:
            shown |= {"board": board, "plane": write_plane(board)}
    return shown
