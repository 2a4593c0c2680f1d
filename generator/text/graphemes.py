"""Where text may be cut without parting a letter from its marks, or an emoji from its parts."""

from itertools import accumulate, pairwise

from generator.basics.patterns import lazy_pattern

# Burmese, Khmer and Lao part words with a space of no width, and Ethiopic with two dots.
WORD_GAP = lazy_pattern(r"(?<=[\u0e80-\u0eff\u1000-\u109f\u1780-\u17ff]\u200b)(?=\w)|(?<=፡)(?=\w)")
# Viramas that stack or join the next consonant, vowels written before theirs, tie bars, a joiner.
_HOLDS_NEXT = lazy_pattern(
    "[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0c4d\u0ccd\u0d4d\u1039\u17d2"
    "\u0e40-\u0e44\u0ec0-\u0ec4\u035c-\u0362\u200d]"
)
# Thai and Lao vowels that are letters to Unicode, and the consonant that ends a Burmese syllable.
_HOLDS_LAST = lazy_pattern("[\u0e30\u0e32\u0e33\u0eb0\u0eb2\u0eb3]|[\u1000-\u1021]\u1037?\u103a")
_EMOJI_START = lazy_pattern(
    "[\U0001f000-\U0001f1e5\U0001f200-\U0001faff\u2600-\u27bf\u2b00-\u2bff\u231a-\u23ff]"
    "|[©®\u203c-\u3299]\ufe0f|[\U0001f1e6-\U0001f1ff]{2}|[0-9#*]\ufe0f?\u20e3"
)
_BETWEEN_EMOJI = lazy_pattern("[ \n,\u200b][ \n,\u200b\ufe0f]*")


def graphemes(text: str) -> list[str]:
    """Characters as a reader counts them. HarfBuzz finds these before it looks at a font."""
    if text.isascii():
        return list(text)
    import uharfbuzz as hb  # Most checks of a deck do without it.

    buffer = hb.Buffer()
    buffer.add_codepoints([ord(c) for c in text])
    buffer.direction, buffer.script = "ltr", "Latn"
    hb.shape(hb.Font(hb.Face(b"")), buffer)
    starts = sorted({info.cluster for info in buffer.glyph_infos})
    return [text[a:b] for a, b in pairwise([*starts, len(text)])]


def clusters(text: str) -> list[str]:
    """Graphemes, with those that are written as one syllable kept together."""
    found: list[str] = []
    for grapheme in graphemes(text):
        if found and (_HOLDS_NEXT.match(found[-1][-1]) or _HOLDS_LAST.match(grapheme)):
            found[-1] += grapheme
        else:
            found.append(grapheme)
    return found


def split_emoji(text: str) -> list[str]:
    """Each emoji of a text that holds nothing else; any other text whole.

    One emoji several times over, as in “★★★”, is there to be counted.
    """
    if not _EMOJI_START.match(text):
        return [text]
    found = [each for run in _BETWEEN_EMOJI.split(text) for each in graphemes(run)]
    is_counted = len(found) > 1 and len(set(found)) == 1
    return found if all(map(_EMOJI_START.match, found)) and not is_counted else [text]


def burmese_breaks(text: str) -> list[int]:
    """Burmese is mostly typed with no gap between words, and may break before any syllable."""
    starts = accumulate(map(len, clusters(text)[:-1]))
    return [start for start in starts if "\u1000" <= text[start] <= "\u102a"]
