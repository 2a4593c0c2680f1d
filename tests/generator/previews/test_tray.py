"""The tray says what the build does."""

import random
from functools import partial

import pytest

from generator import DeckSpec, InputError, build
from generator.building import Stages
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.sources import Source
from generator.options import Limits
from generator.previews.preview import preview
from generator.saved.reopen import reopen
from generator.symbols import artwork
from generator.symbols.pictures import read_source
from tests.support.decks import design_of

READ = partial(read_source, model_cache=ModelCache())
WORDS = ["dog", "cat", "sun", "idea", "rain", "key", "egg", "hat", "map", "tea", "owl", "bus"]
UNPRINTABLE = "\U00013000"
SHAPES = ["M1 8 4 1 8 8z", "M1 1H8V3H1z", "M1 1H3V6H8V8H1z"]
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="{}" fill="red"/></svg>'
SIZES = [{"order": 2}, {"order": 2, "part": 2}, {"order": 2, "fill_from": "animals"}]
LEFT_OUT = "Duplicate of", "One symbol with", "Its symbol has enough"


def shown(spec, sources=()):
    return preview(spec, sources, Limits(), READ)


def random_request(seed, folder):
    """With the name of each readable tile by its key, in the tray's order."""
    chance = random.Random(seed)
    rows = [[word] for word in chance.choices(WORDS, k=chance.randint(2, 9))]
    rows += chance.sample([["3×4", "12"], ["2×6", "12"], ["1×12", "12"], [UNPRINTABLE]], k=2)
    chance.shuffle(rows)
    sources, tiles = [], {}
    for number, shape in enumerate(chance.choices([*SHAPES, None], k=chance.randint(0, 3))):
        (path := folder / f"p{number}.svg").write_text(SVG.format(shape) if shape else "<svg")
        sources.append(Source(path, path.name, key=f"upload{number}"))
        tiles |= {f"upload{number}": path.stem} if shape else {}
    tiles |= {f"entries/{number}": row[0] for number, row in enumerate(rows, 1)}
    sequence = chance.sample(list(tiles), k=chance.randint(0, 3))
    options = chance.choice(SIZES) | {"illustrate": chance.random() < 0.3}
    spec = DeckSpec(entries=rows, sequence=sequence, **options)
    return spec, sources, {key: tiles[key] for key in [*sequence, *tiles]}


@pytest.mark.parametrize("seed", range(14))
def test_the_tray_lists_the_symbols_of_the_built_deck(seed, tmp_path):
    spec, sources, tiles = random_request(seed, tmp_path)
    seen = shown(spec, sources)
    if not seen.tray.cards:
        assert seen.errors
        return
    flags = seen.tray.flags
    counted = [key for key in tiles if not any(f.startswith(LEFT_OUT) for f in flags.get(key, ()))]
    try:
        deck = build(DeckSpec(**spec.model_dump() | seen.changes), sources)
    except InputError as error:
        assert seen.errors == error.problems
        return
    listed = [tiles[key] for key in counted if key not in seen.tray.spare]
    listed += (each.name for each in seen.tray.added)
    built = [symbol.name for symbol in design_of(deck).symbols]
    # The last part is filled up from the first.
    assert built == listed if spec.part == 1 else sorted(built) == sorted(listed)
    assert seen.tray.own + len(seen.tray.added) == len(built) and not seen.errors


def test_symbols_that_make_no_deck_still_have_their_flags():
    rows = [["dog"], ["Dog"], [UNPRINTABLE]]
    seen = shown(DeckSpec(entries=rows, order=7, fill_from="letters"))
    assert [problem.field for problem in seen.errors] == ["order"] and not seen.tray.spare
    assert seen.tray.flags["entries/2"] == ["Duplicate of dog: left out"]
    assert "cannot be printed" in seen.tray.flags["entries/3"][0]


def test_a_row_that_cannot_be_printed_keeps_its_place():
    rows = [[word] for word in WORDS[:7]]
    needed = shown(DeckSpec(entries=[[UNPRINTABLE], *rows], order=2))
    assert needed.errors and needed.tray.spare == ["entries/8"]
    spare = shown(DeckSpec(entries=[*rows, [UNPRINTABLE]], order=2))
    assert not spare.errors and spare.tray.spare == ["entries/8"]


def test_the_tray_stays_when_the_options_are_refused():
    seen = shown(DeckSpec(entries=[[word] for word in WORDS], title=UNPRINTABLE, order=2))
    assert [problem.field for problem in seen.errors] == ["title"]
    assert (seen.tray.own, len(seen.tray.spare)) == (7, 5)


def test_a_preview_has_the_first_cards_of_the_build_and_draws_only_their_symbols(monkeypatch):
    opened = reopen(DeckSpec(order=3, seed=5), [], Limits())
    whole, _ = Stages(opened, Limits(), READ).design()
    drawn, real = [], artwork.draw
    monkeypatch.setattr(
        artwork, "draw", lambda face, *rest: drawn.append(face) or real(face, *rest)
    )
    first, _ = Stages(opened, Limits(), READ, is_preview=True).design()
    assert first.cards == whole.cards[:2]
    assert len(drawn) == 7
