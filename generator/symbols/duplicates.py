"""Candidates that show the same thing, which would let two cards match twice.

A copy is left out. Rows that share a face on the same side, such as 3×4 = 12 and 2×6 = 12, become
one symbol with several forms. Any other shared face is a fault.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from generator.i18n import tr
from generator.inputs.pictures.picture import Picture
from generator.options.errors import InputProblem
from generator.options.limits import MOST_FACES
from generator.symbols.candidates import (
    Candidate,
    Decision,
    Draft,
    Fate,
    Word,
    identity,
    shown_faces,
)
from generator.symbols.names_under import tops_and_words


def without_duplicates(candidates: Sequence[Candidate]) -> tuple[list[Candidate], list[Decision]]:
    first_of: dict[Hashable, Candidate] = {}
    copies = []
    for candidate in candidates:
        key: Hashable = frozenset(map(identity, candidate.faces)) or id(candidate)
        first = candidate.faces[0] if candidate.faces else None
        if isinstance(first, Picture) and not first.face.em:
            key = identity(first)  # A copy is a copy, whatever its caption.
        if (kept := first_of.setdefault(key, candidate)) is not candidate:
            copies.append(Decision(candidate, Fate.DUPLICATE, kept))
    return list(first_of.values()), copies


def join_rows(
    candidates: Sequence[Candidate], faces: str
) -> tuple[list[Candidate], list[Decision]]:
    """Each symbol stands where its first row did. Only faces that are printed join rows."""
    leader = list(range(len(candidates)))

    def leader_of(row: int) -> int:
        while leader[row] != row:
            leader[row] = leader[leader[row]]
            row = leader[row]
        return row

    # "pie = tarta" and "foot = pie" are two things. A word by itself has no side, so it comes last.
    owners: dict[Hashable, dict[bool, int]] = defaultdict(dict)
    for row, candidate in sorted(enumerate(candidates), key=lambda each: len(each[1].faces) < 2):
        if not any(isinstance(face, Picture) for face in candidate.faces):
            for face in shown_faces(candidate, faces):
                sides = owners[identity(face)]
                is_first = any(face is each for each in candidate.faces[: candidate.firsts])
                side = is_first if candidate.faces[1:] else next(iter(sides), True)
                low, high = sorted(map(leader_of, (sides.setdefault(side, row), row)))
                leader[high] = low
    groups: dict[int, list[Candidate]] = defaultdict(list)
    for row, candidate in enumerate(candidates):
        groups[leader_of(row)].append(candidate)

    symbols: list[Candidate] = []
    others: list[Decision] = []
    for rows in groups.values():
        symbol, taken = _as_one(rows) if rows[1:] else (rows[0], 1)
        symbols.append(symbol)
        others += (Decision(row, Fate.JOINED, symbol) for row in rows[1:taken])
        others += (Decision(row, Fate.TOO_MANY_FACES, symbol) for row in rows[taken:])
    return symbols, others


def _as_one(rows: Sequence[Candidate]) -> tuple[Candidate, int]:
    """With the number of rows that found room."""
    seen: dict[Hashable, tuple[bool, Draft]] = {}
    taken = 0
    for row in rows:
        fresh = {identity(f): (n >= row.firsts, f) for n, f in enumerate(row.faces)}
        if len(seen | fresh) > MOST_FACES:
            break
        if len(row.faces) > 1:  # A word by itself is one of these already, and has no side.
            seen |= {key: value for key, value in fresh.items() if key not in seen}
        taken += 1
    first = [face for is_second, face in seen.values() if not is_second] or list(rows[0].faces)
    second = [face for is_second, face in seen.values() if is_second]
    return replace(rows[0], faces=(*first, *second), firsts=len(first)), taken


def shared_faces(
    chosen: Sequence[Candidate], faces: str, match_case: bool = False
) -> list[InputProblem]:
    """`match_case` is for names that are already known to be different symbols."""
    owners: dict[Hashable, Candidate] = {}
    problems = []
    for candidate in chosen:
        # Two people may have one name, since their pictures tell them apart.
        tops = tops_and_words(candidate)[0] if faces == "together" else []
        for face in [candidate.faces[n] for n in tops] or shown_faces(candidate, faces):
            owner = owners.setdefault(identity(face, match_case), candidate)
            if owner is not candidate:
                problems.append(InputProblem("faces", _both_show(owner, candidate, face)))
    return problems


def _both_show(first: Candidate, second: Candidate, face: Draft) -> str:
    if isinstance(face, Word):
        return tr(
            "{first} and {second} both show “{word}”, so two cards could match twice. Change or "
            "remove one of them.",
            first=first.origin,
            second=second.origin,
            word=face.text,
        )
    return tr(
        "{first} and {second} both show the same picture, so two cards could match twice. Change "
        "or remove one of them.",
        first=first.origin,
        second=second.origin,
    )
