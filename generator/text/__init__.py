"""Text in any script as positioned glyphs of the bundled fonts."""
