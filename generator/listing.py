"""deck.json: what is on each card, and where."""

from typing import Any

from generator.design import Design
from generator.saved import placement_json
from generator.sheets.plan import plan_sheets

FORMAT = 1


def listing(design: Design) -> dict[str, Any]:
    plan = plan_sheets(design.spec)
    cards = []
    for index, layout in enumerate(design.cards):
        sheet, center = plan.place(index)
        cards.append(
            {
                "number": index + 1,
                "page": sheet + 1,
                "center_mm": [round(center.real, 3), round(center.imag, 3)],
                "symbols": list(map(placement_json, layout)),
            }
        )
    return {
        "format": FORMAT,
        "options": design.spec.model_dump(mode="json"),
        "symbols": [{"id": id, "name": symbol.name} for id, symbol in enumerate(design.symbols)],
        "cards": cards,
    }
