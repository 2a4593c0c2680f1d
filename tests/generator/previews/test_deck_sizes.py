"""The size that the studio gives a list of symbols, and the others that it offers."""

from functools import partial

import pytest

from generator import DeckSpec
from generator.building import Stages
from generator.inputs.pictures.model_cache import ModelCache
from generator.library.packs import bundled_packs, find_pack
from generator.library.references import look_up
from generator.options import Limits
from generator.previews.deck_sizes import Stock, options_giving, suitable_size
from generator.previews.preview import preview
from generator.previews.topping_up import reference_of
from generator.saved.reopen import Reopened
from generator.symbols.candidates import pack_candidates
from generator.symbols.choose_size import choose_size
from generator.symbols.pictures import read_source

READ = partial(read_source, model_cache=ModelCache())


def words(count, **options):
    return {"entries": [[f"w{number}"] for number in range(count)], **options}


def shown(options, without=()):
    return preview(DeckSpec(**options), [], Limits(), READ, without=without)


def made(options, seen):
    spec = DeckSpec(**options | seen.changes)
    return Stages(Reopened(spec, [], None), Limits(), READ).chosen


def test_no_list_gives_a_tiny_deck_and_nearly_every_one_is_used_whole():
    spec, sizes = DeckSpec(), {}
    for own in range(1, 100):
        size = sizes[own] = suitable_size(spec, Stock(own, find_pack("classic"), 133), Limits())
        count = max(own, size.symbols)
        asked = spec.model_copy(update=options_giving(size, spec, count, Limits()))
        assert size.cards >= 7 and choose_size(asked, count, Limits()) == size
    leaving_out = [own for own, size in sizes.items() if size.symbols < own]
    assert leaving_out == [32, 33, 34, *range(58, 100)]
    cards = {own: sizes[own].cards for own in (2, 8, 16, 20, 40, 44)}
    assert cards == {2: 7, 8: 13, 16: 21, 20: 16, 40: 20, 44: 57}


def test_twenty_four_words_have_three_decks():
    tray = shown(words(24)).tray
    assert [(size.label, size.is_chosen) for size in tray.sizes] == [
        ("21 cards, leaving out 3", False),
        ("31 cards, with 7 from an edition", True),
        ("57 cards, with 33 from an edition", False),
    ]
    assert tray.advice == "Add 7 more, and the deck is all your own."


@pytest.mark.parametrize("count", [2, 20, 60])
@pytest.mark.parametrize("options", [{}, {"matches": 2}, {"per_card": 7}, {"fill_from": "letters"}])
def test_each_offer_gives_the_deck_that_it_names(count, options):
    offers = shown(words(count, **options)).tray.sizes
    assert offers
    for size in offers:
        asked = words(count, **options | size.options)
        chosen = made(asked, shown(asked))
        assert size.label.startswith(f"{chosen.size.cards} cards")
        assert size.left_out == count - sum(not each.pack for each in chosen.candidates)


@pytest.mark.parametrize("count", [4, 10, 24])
def test_every_offer_is_filled_from_the_edition_that_was_chosen(count):
    offers = shown(words(count, fill_from="animals")).tray.sizes
    trays = [shown(words(count, **{"fill_from": "animals"} | size.options)).tray for size in offers]
    editions = [tray.edition for tray in trays if tray.added]
    assert len(editions) > 1 and {*editions} == {"animals"}


def test_a_chosen_edition_fills_the_deck_and_what_was_removed_stays_away():
    asked = words(2, fill_from="animals")
    seen = shown(asked, without=["animals/lion", "Frog", "🐷"])
    names = [each.name for each in made(asked, seen).candidates]
    assert names == ["w0", "w1", *(each.name for each in seen.tray.added)]
    assert len(names) == 56 and not {"lion", "frog", "pig"} & {*names}


def test_an_edition_that_is_left_as_it_is_stays_that_edition():
    assert shown({"fill_from": "farm"}).changes == {"fill_from": None, "pack": "farm"}


def test_an_edition_that_is_too_small_for_a_chosen_size_says_so():
    [problem] = shown(words(3, fill_from="letters", order=7)).errors
    assert problem.field == "order" and "needs 23 more symbols" in problem.message


def test_every_symbol_of_every_edition_is_found_again_by_its_name():
    for pack in bundled_packs().values():
        references = tuple(map(reference_of, pack_candidates(pack, None)[:140]))
        assert [each.place for each in look_up(references)] == [*range(len(references))], pack.id
