"""What a game needs of a finished deck: where the symbols lie, and how they look."""

import gzip
import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from generator.design import Design
from generator.geometry import to_xy
from generator.render.card_svg import face_frame, face_svg, svg_path
from generator.sheets.card import CardShape
from generator.storage import json_bytes
from generator.symbols.model import Face, Symbol
from webapp.play.view import Layouts
from worker.jobs import Job
from worker.outputs import design_of, made_once, output

_ART_FILE = "play-art-1.json.gz"  # Raise the number when its content changes.


def layouts_of(job: Job) -> Layouts:
    return _layouts(job.folder)


@lru_cache(maxsize=64)
def _layouts(folder: Path) -> Layouts:
    path = output(Job(folder), "deck.json")
    assert path, "only finished decks are played"
    cards = json.loads(path.read_bytes())["cards"]
    return [{placed["id"]: placed for placed in card["symbols"]} for card in cards]


def art_file(job: Job) -> Path:
    """Every face at once, so that no player waits for a picture in mid-game. It holds no cards."""

    def make() -> bytes:
        return gzip.compress(json_bytes(_art(design_of(job))), compresslevel=3)

    return made_once(job.file(_ART_FILE), make)


def _art(design: Design) -> dict[str, Any]:
    card = CardShape.of(design.spec)
    shown = {(placed.symbol, placed.face) for layout in design.cards for placed in layout}
    return {
        "title": design.title,
        "two_faced": len(shown) > len({symbol for symbol, _ in shown}),
        "card": {
            "width": card.width,
            "height": card.height,
            "path": svg_path(card.path),
            "colour": design.spec.card_color,
        },
        "symbols": [
            {"label": _label(symbol), "faces": list(map(_face, symbol.faces))}
            for symbol in design.symbols
        ],
    }


def _label(symbol: Symbol) -> str:
    """What to call it out as. A camera's name for a photo, such as IMG_1234, means nothing."""
    names = (f.name for f in symbol.faces if f.em or not re.search("[0-9]{4}", f.name))
    return " / ".join(dict.fromkeys(names))


def _face(face: Face) -> dict[str, Any]:
    """Lengths are in radii of its enclosing circle."""
    return {
        "name": face.name,
        "is_text": bool(face.em),
        "svg": face_svg(face),
        "frame": face_frame(face),
        "outline": to_xy(face.silhouette.outline).round(3).tolist(),
    }
