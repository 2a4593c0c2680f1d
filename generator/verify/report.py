"""The verification report."""

from collections.abc import Sequence
from itertools import islice
from math import comb
from typing import Any

from generator.basics.frozen import frozen
from generator.basics.reporting import Check
from generator.i18n import sentences, shown, tr, trn
from generator.options.card_options import in_millimetres

FORMAT = 1

Faults = list[tuple[tuple[int, ...], str]]  # each with the numbers of its cards


@frozen
class Report:
    title: str
    checks: tuple[Check, ...]
    figures: dict[str, Any]
    cards: dict[int, list[int]]  # the symbols found on each card
    names: tuple[str, ...]

    @property
    def ok(self) -> bool:
        return not self.with_status("fail")

    @property
    def pairs_checked(self) -> int:
        return 0 if "triples_checked" in self.figures else comb(len(self.cards), 2)

    def with_status(self, status: str) -> list[Check]:
        return [check for check in self.checks if check.status == status]

    @property
    def verdict(self) -> str:
        if failures := self.with_status("fail"):
            return sentences(tr("Do not print this deck."), failures[0].message)
        return sentences(tr("This deck is ready to print."), self._proof())

    def _proof(self) -> str:
        if triples := self.figures.get("triples_checked"):
            # Translators: it follows a colon, as {checked}, and so has no full stop.
            checked = trn(
                "{count} set of three checked in the finished PDF",
                "{count} sets of three checked in the finished PDF",
                triples,
            )
            return trn(
                "Any three of its {count} card share exactly one symbol: {checked}.",
                "Any three of its {count} cards share exactly one symbol: {checked}.",
                len(self.cards),
                checked=checked,
            )
        if triples == 0:
            return tr("It has too few cards to compare three.")
        if not self.pairs_checked:
            return tr("It has one card, so there is no pair to match.")
        # Translators: it follows a colon, as {checked}, and so has no full stop.
        checked = trn(
            "{count} pair checked in the finished PDF",
            "{count} pairs checked in the finished PDF",
            self.pairs_checked,
        )
        first, second = map(set, islice(self.cards.values(), 2))  # All pairs have proved alike.
        if len(first & second) == 1:
            return trn(
                "Any two of its {count} card share exactly one symbol: {checked}.",
                "Any two of its {count} cards share exactly one symbol: {checked}.",
                len(self.cards),
                checked=checked,
            )
        return trn(
            "Any two of its {count} card share exactly two symbols: {checked}.",
            "Any two of its {count} cards share exactly two symbols: {checked}.",
            len(self.cards),
            checked=checked,
        )

    def to_json(self) -> dict[str, Any]:
        uses = [0] * len(self.names)
        for symbols in self.cards.values():
            for symbol in set(symbols) & set(range(len(uses))):
                uses[symbol] += 1
        return {
            "format": FORMAT,
            "ok": self.ok,
            "title": self.title,
            "verdict": self.verdict,
            "pairs_checked": self.pairs_checked,
            "checks": [check.to_json() for check in self.checks],
            "figures": self.figures,
            "symbols": [
                {"id": id, "name": name, "cards": uses[id]} for id, name in enumerate(self.names)
            ],
            "cards": [{"number": number, "symbols": ids} for number, ids in self.cards.items()],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Report":
        return cls(
            data["title"],
            tuple(map(Check.from_json, data["checks"])),
            data["figures"],
            {card["number"]: card["symbols"] for card in data["cards"]},
            tuple(symbol["name"] for symbol in data["symbols"]),
        )

    def figure_rows(self) -> list[tuple[str, str]]:
        """The figures as label and value, in the language in force."""

        def span(values: list[int]) -> str:
            least, most = min(values), max(values)
            return tr("{least} to {most}", least=least, most=most) if least < most else str(most)

        def millimetres(name: str) -> str:
            value = self.figures[name]
            if value is None:
                return tr("none to measure")
            return measured(*value) if isinstance(value, list) else measured(value)

        # A report that an earlier version made lacks these two.
        letters, ink = self.figures.get("smallest_letter_mm"), self.figures.get("ink_percent")
        at_home = not any(check.code == "print_shop" for check in self.checks)
        return [
            (tr("Cards"), str(self.figures["cards"])),
            (tr("Symbols"), str(self.figures["symbols"])),
            (tr("Symbols on each card"), span(self.figures["symbols_per_card"])),
            (tr("Cards with each symbol"), span(self.figures["cards_per_symbol"])),
            (tr("Sets of three checked"), str(self.figures["triples_checked"]))
            if "triples_checked" in self.figures
            else (tr("Pairs checked"), shown(self.pairs_checked)),
            *[(tr("Sheets of paper"), str(self.figures["sheets"]))] * at_home,
            (tr("Least gap between symbols"), millimetres("gap_min_mm")),
            (tr("Least margin to the cut"), millimetres("margin_min_mm")),
            (tr("Smallest symbol"), millimetres("smallest_symbol_mm")),
            *(
                [(tr("Smallest capital letter"), millimetres("smallest_letter_mm"))]
                if letters
                else []
            ),
            (tr("Card size"), millimetres("card_mm")),
            *[(tr("Page size"), millimetres("page_mm"))] * at_home,
            *(
                [(tr("Ink on a page (text takes 5%)"), tr("about {percent}%", percent=ink))]
                if ink and at_home
                else []
            ),
        ]


def measured(*sides: float) -> str:
    return in_millimetres(*(round(side, 1) for side in sides))


def outcome(code: str, faults: Sequence[tuple[tuple[int, ...], str]], all_well: str) -> Check:
    """A pass, or a failure that tells the first faults and lists every card involved."""
    if not faults:
        return Check(code, "pass", all_well)
    told = [message for _, message in faults[:4]]
    if more := len(faults) - len(told):
        told.append(
            trn("There is {count} more like this.", "There are {count} more like this.", more)
        )
    cards = sorted({number for numbers, _ in faults for number in numbers})
    return Check(code, "fail", sentences(*told), cards=tuple(cards))
