"""deck.onematch: a ZIP of the options, the artwork and the exact layout."""

from generator.saved.archive import load, save

__all__ = ["load", "save"]
