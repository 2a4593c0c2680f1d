"""Tell a typed deck's header row, card labels, comments and totals from its symbols."""

import re
from collections.abc import Sequence

from generator.basics.shared_symbols import fold_name
from generator.inputs.tables.table import Row
from generator.inputs.tables.totals import TOTAL

_CARD = (
    r"cards?|karten?|cartes?|cartas?|kaart|karta|kart|kártya|kartu|kort|kortti|tarjeta|cartão|thẻ"
    r"|карта|карточка|картка|κάρτα|קלף|כרטיס|بطاقة|カード|卡片|卡|카드"
)
CARD_HEADING = re.compile(rf"(?:{_CARD})(?:[ _]?(?:id|no|nr|num|number|#)\.?)?", re.IGNORECASE)
CARD_NUMBER = re.compile(rf"(?:{CARD_HEADING.pattern}|no\.?|nr\.?)?[ _#-]*(\d{{1,6}})", re.I)
SYMBOL_HEADING = re.compile(r"(symbol|s[iy]mbolo|picture|image|icon|item|word|name).{0,6}", re.I)
COMMENT = re.compile(r"(#+|//) ?[^\W\d]|>>> ")
_NUMBERED_HEADING = re.compile(r"([^\W\d]+)(?:[ _#.-]*\d{1,4}|[ _][A-Z])")
_SYMBOL_COLUMN = re.compile(
    r"(symbol\w?|sym|s|s[ií]mbolo|bild|pic\w*|image|icon|item|word|col\w*|slot)\W*_?\d+", re.I
)
_RULE_OR_HEADING = re.compile(r"[-=_*~# ]+|[^,;]*[:：]|In ?\[\d+\]:.*|\$ .*")


def is_header_row(items: Sequence[str]) -> bool:
    """One word with a number or letter that counts the columns, such as "s1, s2, s3"."""
    found = [_NUMBERED_HEADING.fullmatch(item) for item in items[1:]]
    return len(found) > 1 and all(found) and len({f[1] for f in found if f}) == 1


def under_header_row(rows: Sequence[Row]) -> tuple[list[Row], list[str]]:
    """Where headings number the symbols' columns, only those columns and the cards' labels.

    With them come the headings of the columns that were left out.
    """
    for at, heading in enumerate(rows[:10]):
        kept = [i for i, cell in enumerate(heading.cells) if _SYMBOL_COLUMN.fullmatch(cell)]
        if len(kept) < 2:
            continue
        elsewhere = {c for row in rows if row.cells != heading.cells for c in row.cells}
        if set(map(fold_name, elsewhere)) & {fold_name(heading.cells[i]) for i in kept}:
            continue
        others = [i for i, cell in enumerate(heading.cells) if cell and i not in kept]
        cards = [i for i in others if CARD_HEADING.fullmatch(heading.cells[i])]
        label = next(iter(cards), 0 if kept[0] else None)
        found = []
        for row in rows[at + 1 :]:
            if row.cells != heading.cells:
                name = "" if label is None else "".join(row.cells[label : label + 1])
                cells = [c for i, c in enumerate(row.cells) if i not in others and i != label]
                found.append(Row(row.number, (f"{name}:", *cells) if name else tuple(cells)))
        return found, [heading.cells[i] for i in others if i != label]
    return list(rows), []


def is_plainly_no_card(cells: list[str]) -> bool:
    """A comment, a total, a heading or a ruled line."""
    first = cells[0]
    return bool(
        COMMENT.match(first)
        or TOTAL.fullmatch(fold_name(first).partition(":")[0])
        or CARD_HEADING.fullmatch(first)
        or is_header_row(cells)
        or _RULE_OR_HEADING.fullmatch(",".join(cells))
    )
