"""Remove what stands around a list's words: HTML, Markdown, LaTeX, bullets and numbering."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from generator.i18n import tr
from generator.inputs.tables.table import Row, raised_or_lowered, tidy_cell
from generator.inputs.words.heading_words import are_number_words
from generator.inputs.words.latex import without_latex
from generator.inputs.words.titles_and_totals import is_marked_heading

# Flashcard programs export HTML and media tags, and chats write Markdown.
# Only known tags, as "a<b and c>d" is no markup.
_ATTRIBUTES = r"(?: [^<>=]{0,200}=[^<>]{0,2000})? ?/?"
_INLINE = (
    "b|i|u|s|a|em|strong|span|font|small|big|mark|code|ruby|rb|sub|sup|strike|del|ins|tt|kbd"
    r"|center|html|body|head|meta|link|table|tbody|thead|[a-z]\w{0,3}:[a-z]\w{0,30}"  # as <o:p>
)
_BLOCKS = "br|div|p|li|ul|ol|hr|h[1-6]|t[rdh]|pre|blockquote"
_TAG = re.compile(rf"</?(?:{_INLINE}){_ATTRIBUTES}>", re.IGNORECASE)
_BREAK = re.compile(rf"</?(?:{_BLOCKS}){_ATTRIBUTES}>", re.IGNORECASE)
_SUB_OR_SUP = re.compile(rf"<(sub|sup){_ATTRIBUTES}>(.{{0,200}}?)</\1>", re.IGNORECASE)
_MEDIA = re.compile(r"\[(?:sound:|/?anki:)[^\]]{0,300}\]|<img [^<>]{0,2000}>", re.IGNORECASE)
# One that is never closed runs to the cell's end, as in a browser.
_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(style|script|xml)\b[^<>]{0,200}>.*?(?:</\1>|\Z)|<[!?][^<>]{1,200}>",
    re.IGNORECASE | re.DOTALL,
)
_RUBY = re.compile(r"<(r[tp])>([^<]{0,200})</\1>")
_CLOZE = re.compile(  # the innermost one
    r"\{\{c[\d,]{1,9}::((?:(?!\{\{c\d).){0,300}?)(?:::[^{}]{0,200})?\}\}", re.DOTALL
)
_NESTED_CLOZES = 3
_ENTITY = re.compile(r"&#?\w{2,8};")
_BOLD = re.compile(r"(?<![\w*])\*\*([^*]{1,200})\*\*(?![\w*])")
_NEARLY_ALL = 0.8
_MOST_ABOVE = 3
BULLET = (
    r"[-*–—](?!\S)|[•·▪◦●○■□☐・‣➢➤►✓❖\uf020-\uf0ff]|[(（]?\d{1,5}[.)．）、](?!\d)|[①-⑳]"
    # Word's bullets are letters of a symbol font, and paste as those letters.
    r"|\(?[^\W\d]\)|(?:[^\W\d]|[ivx]{2,6}|[IVX]{2,6})\.(?=\t)|[o§Øüv](?=\t)"
)
_BEFORE_A_PAIR = r"\d{1,5}[.)]?[\t,;](?=[^\W\d][^\t,;]{0,200} [-–—=] [^\t,;]{1,200}$)"
_BULLET = re.compile(rf"\s*+({_BEFORE_A_PAIR}|{BULLET})(\s*+)(?=[^,;])")


def without_markup(rows: list[Row], notes: list[str]) -> list[Row]:
    plain = [replace(row, cells=tuple(map(_plain_text, row.cells))) for row in rows]
    if any(_MEDIA.search(cell) for row in rows for cell in row.cells):
        notes.append(tr("Tags for sounds and pictures were removed."))
    if plain != rows:
        notes.append(tr("HTML or Markdown formatting was removed."))
    # A line that is bold from end to end may be a heading.
    bold = {row.number for row in rows if all(map(_BOLD.fullmatch, filter(None, row.cells)))}
    return [
        replace(row, emphasized=True) if row.number in bold else row
        for row in plain
        if any(row.cells)
    ]


def without_bullets(rows: Sequence[Row]) -> tuple[list[Row], int]:
    """The rows, and the number of the first that had a bullet: 0 if the list has none."""
    found = [_BULLET.match(row.cells[0]) for row in rows]
    above = next((i for i, bullet in enumerate(found) if bullet), 0)
    bullets = list(filter(None, found))
    items = [re.split("[\t,;=]", bullet.string[bullet.end() :])[0] for bullet in bullets]
    lines = sum(not (row.emphasized or is_marked_heading(row.cells[0])) for row in rows[above:])
    # In "1. Mai", "14. Juli" and "1.<tab>first", the number is what matters.
    if (
        above > _MOST_ABOVE
        or len(set(items)) < max(2, _NEARLY_ALL * lines)
        or not _are_ascending([bullet[1] for bullet in bullets])
        or _items_spell_their_numbers(bullets)
    ):
        return list(rows), 0
    return [
        replace(row, cells=(row.cells[0][bullet.end() :], *row.cells[1:])) if bullet else row
        for row, bullet in zip(rows, found, strict=True)
    ], rows[above].number


def _plain_text(text: str) -> str:
    if not re.search(r"[<&]|\*\*|\$\$|\[(?:sound:|anki:|\$|latex)|\{\{|\\[(\[]", text):
        return text
    text = _MEDIA.sub(" ", _UNSEEN.sub("", text))
    for _ in range(_NESTED_CLOZES):
        text = _CLOZE.sub(r"\1", text)
    text = _RUBY.sub(lambda found: f"({found[2]})" if found[1] == "rt" else "", text)
    text = _SUB_OR_SUP.sub(
        lambda found: raised_or_lowered(_plain_text(found[2]), found[1].lower()), text
    )
    text = _BOLD.sub(r"\1", _TAG.sub("", _BREAK.sub("\n", text)))
    return tidy_cell(without_latex(_ENTITY.sub(lambda found: html.unescape(found[0]), text)))


def _are_ascending(bullets: list[str]) -> bool:
    numbers = [int(digits[0]) for bullet in bullets if (digits := re.search(r"\d+", bullet))]
    steps = [after - before == 1 for before, after in pairwise(numbers) if after != 1]
    return sum(steps) * 2 >= len(steps)


def _items_spell_their_numbers(bullets: list[re.Match[str]]) -> bool:
    is_column = "\t" in bullets[0][2] and any(map(str.isdigit, bullets[0][1]))
    return is_column and are_number_words([bullet.string[bullet.end() :] for bullet in bullets])
