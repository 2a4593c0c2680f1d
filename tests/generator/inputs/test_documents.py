"""Pictures inside office documents, each with the word beside it."""

import io
import zipfile

import numpy as np
import pytest
import xlsxwriter
from PIL import Image
from pptx import Presentation
from pptx.util import Cm

from generator import DeckSpec, InputError
from generator.inputs.inventory import take_inventory
from generator.inputs.sources import as_files
from generator.options import Limits
from generator.symbols.candidates import text_of
from generator.symbols.own_symbols import read_list
from tests.support.files import packed, said, selected
from tests.support.pictures import blob, encoded

WORDS = ["English", "rana", "cohete", "pez", "sol"]
# Each is known by its width.
PICTURES = [encoded(blob(n, 100 + n)) for n in range(len(WORDS))]
LOGO = encoded(blob(9, 40))
ROWS = list(enumerate(WORDS))


def contents(data, **options):
    """Each picture's number and caption, and the words that have none."""
    with as_files(("doc", data)) as [source]:
        pictures = take_inventory([source], Limits()).pictures
        found = read_list(source, DeckSpec(**options), [], Limits())
        numbers = [Image.open(io.BytesIO(each.read())).width - 100 for each in pictures]
    captions = [found.captions.get(each.name) for each in pictures]
    return list(zip(numbers, captions, strict=True)), [entry.faces for entry in found.entries]


def workbook(words, pictures, in_cells=False, height=80, **nudge):
    """Both are given by their row and column."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        sheet.set_default_row(height)
        sheet.set_column_pixels(0, 9, 110)
        for place, word in words.items():
            sheet.write(*place, word)
        for place, data in pictures.items():
            insert = sheet.embed_image if in_cells else sheet.insert_image
            insert(*place, "a.png", {"image_data": io.BytesIO(data), **nudge})
    return out.getvalue()


def placed(things, place):
    return {place(n): thing for n, thing in enumerate(things)}


def ods():
    frame = '<frame x="0cm" y="0cm" width="1cm" height="10pt"><image href="Pictures/{}"/></frame>'
    cell = "<table-cell>{}</table-cell>".format
    rows = "".join(
        f"<table-row>{cell(f'<p>{word}</p>')}{cell(frame.format(n))}</table-row>"
        for n, word in ROWS
    )
    content = f'<d><body><spreadsheet><table name="a">{rows}</table></spreadsheet></body></d>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    parts = {"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content}
    return packed(parts | {f"Pictures/{n}": data for n, data in enumerate(PICTURES)})


def docx(*blocks, pictures=PICTURES):
    links = "".join(f'<R Id="r{n}" Target="media/{n}"/>' for n in range(len(pictures)))
    parts = {
        "[Content_Types].xml": "<Types/>",
        "word/document.xml": f"<document><body>{''.join(blocks)}</body></document>",
        "word/_rels/document.xml.rels": f"<Rs>{links}</Rs>",
    }
    return packed(parts | {f"word/media/{n}": data for n, data in enumerate(pictures)})


def text(words):
    return f"<p><r><t>{words}</t></r></p>"


def pic(number, crop=""):
    return f'<pic><blipFill><blip embed="r{number}"/><srcRect {crop}/></blipFill></pic>'


def inline(number, crop=""):
    return f"<p><r><drawing><inline>{pic(number, crop)}</inline></drawing></r></p>"


def floating(shape, x, y, height):
    return (
        f"<r><drawing><anchor><positionH><posOffset>{x}</posOffset></positionH><positionV>"
        f'<posOffset>{y}</posOffset></positionV><extent cx="90" cy="{height}"/>'
        f"<graphic><graphicData>{shape}</graphicData></graphic></anchor></drawing></r>"
    )


def box(word):
    return f"<wsp><txbx><txbxContent>{text(word)}</txbxContent></txbx></wsp>"


def row(*cells):
    return f"<tr>{''.join(f'<tc>{cell}</tc>' for cell in cells)}</tr>"


def slides(*each_slide):
    """A thing on a slide is a picture or a text, with its left and top in centimetres."""
    deck, out = Presentation(), io.BytesIO()
    for things in each_slide:
        shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
        for thing, x, y in things:
            if isinstance(thing, bytes):
                shapes.add_picture(io.BytesIO(thing), Cm(x), Cm(y), Cm(4))
            else:
                shapes.add_textbox(Cm(x), Cm(y), Cm(4), Cm(1)).text_frame.text = thing
    deck.save(out)
    return out.getvalue()


LAYOUTS = {
    "in cells": lambda: workbook(
        placed(WORDS, lambda n: (n, 0)), placed(PICTURES, lambda n: (n, 1)), in_cells=True
    ),
    "dragged over cells, under a title with a logo": lambda: workbook(
        {(0, 0): "Unit 3", (2, 0): "Picture", (2, 1): "Word"} | placed(WORDS, lambda n: (n + 3, 1)),
        {(0, 4): LOGO} | placed(PICTURES, lambda n: (n + 3, 0)),
        y_offset=-9,
    ),
    "over several rows": lambda: workbook(
        placed(WORDS, lambda n: (6 * n + 2, 0)), placed(PICTURES, lambda n: (6 * n, 1)), height=15
    ),
    "a grid of cells": lambda: workbook(
        placed(WORDS, lambda n: (n // 3 * 2 + 1, n % 3)),
        placed(PICTURES, lambda n: (n // 3 * 2, n % 3)),
    ),
    "ods": ods,
    "a Word table": lambda: docx(
        text("My words"), *(row(inline(n), text(word)) for n, word in ROWS), text("The end")
    ),
    "in one cell": lambda: docx(
        *(row(*(inline(n) + text(word) for n, word in part)) for part in (ROWS[:3], ROWS[3:]))
    ),
    "paragraphs": lambda: docx(*(text(word) + inline(n) for n, word in ROWS)),
    "text boxes": lambda: docx(
        "<p>",
        *(floating(pic(n), 100 * n, 0, 90) for n, _ in ROWS),
        *(floating(box(word), 100 * n, 95, 20) for n, word in reversed(ROWS)),
        "</p>",
    ),
    "slides with a logo and a question": lambda: slides(
        *([(LOGO, 0, 0), ("What is it?", 8, 0), (PICTURES[n], 8, 3), (w, 8, 9)] for n, w in ROWS)
    ),
    "each word on the next slide": lambda: slides(
        *([(thing, 8, 3)] for n, word in ROWS for thing in (PICTURES[n], word))
    ),
    "a slide that asks, and one that tells": lambda: slides(
        *(
            things
            for n, word in ROWS
            for things in ([(PICTURES[n], 5, 2)], [(PICTURES[n], 5, 2), (word, 5, 7)])
        )
    ),
    "one slide": lambda: slides(
        [(PICTURES[n], n % 3 * 6, n // 3 * 7) for n, _ in ROWS]
        + [(word, n % 3 * 6, n // 3 * 7 + 4.2) for n, word in ROWS]
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_picture_gets_the_word_beside_it(layout):
    assert contents(LAYOUTS[layout]()) == (ROWS, [])


def test_they_become_symbols_and_a_word_without_a_picture_stays_a_word():
    words, pictures = placed([*WORDS, "idea"], lambda n: (n, 0)), placed(PICTURES, lambda n: (n, 1))
    files = {"a.zip": packed({"w.xlsx": workbook(words, pictures)})}
    faces = [list(map(text_of, each.faces)) for each in selected(files).own.candidates]
    assert faces == [*([None, word] for word in WORDS), ["idea"]]
    bare = selected(files, pictures={"a.zip/w.xlsx": {"caption": ""}}).own.candidates
    assert [(each.name, len(each.faces)) for each in bare] == [(word, 1) for word in WORDS]


def test_two_words_beside_each_picture_are_a_question():
    data = docx(*(row(inline(n), text(f"{word}s"), text(word)) for n, word in ROWS))
    with pytest.raises(InputError, match="more than one column that could hold the captions"):
        selected({"a.docx": data})
    assert contents(data, columns="3") == (ROWS, [])


def test_a_slide_show_is_read_as_a_presentation():
    with zipfile.ZipFile(io.BytesIO(LAYOUTS["one slide"]())) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    types = parts["[Content_Types].xml"].replace(b"presentation.main", b"slideshow.main")
    assert contents(packed(parts | {"[Content_Types].xml": types})) == (ROWS, [])


def test_a_logo_beside_a_list_is_no_symbol():
    data = workbook(placed(WORDS[1:], lambda n: (n, 0)), {(0, 3): LOGO})
    assert contents(data) == ([], [(word,) for word in WORDS[1:]])


def test_text_boxes_are_read_without_pictures_too():
    data = docx("<p>", *(floating(box(word), 0, 0, 9) for word in WORDS[1:]), "</p>", pictures=[])
    assert contents(data) == ([], [(word,) for word in WORDS[1:]])


def test_what_was_cropped_away_stays_away():
    halves = np.zeros((50, 200, 3), np.uint8)
    halves[:, 100:] = 255, 0, 0
    data = docx(
        row(inline(0, 'l="50000"'), text("red")), pictures=[encoded(Image.fromarray(halves))]
    )
    with as_files(("a.docx", data)) as sources:
        [picture] = take_inventory(sources, Limits()).pictures
        shown = Image.open(io.BytesIO(picture.read())).convert("RGB")
    assert shown.getcolors() == [(100 * 50, (255, 0, 0))]


def test_a_picture_that_cannot_be_read_is_named_and_its_word_stays():
    rows = (row(inline(n), text(word)) for n, word in ROWS)
    found = selected({"a.docx": docx(*rows, pictures=[*PICTURES[:4], b"\1\0\0\0 EMF"])})
    assert "such as EMF (“sol”)" in said(found)[0]
    assert list(map(text_of, found.own.candidates[-1].faces)) == ["sol"]


def test_the_limits_are_on_its_pictures_and_its_text_and_not_on_their_sum():
    noise = np.random.default_rng(0).integers(0, 255, (60, 60, 3), np.uint8)
    data = docx(row(inline(0), text("dust")), pictures=[encoded(Image.fromarray(noise))])
    with as_files(("a.docx", data)) as [source]:
        assert read_list(source, DeckSpec(), [], Limits(max_list_bytes=2000)).captions
    refused = selected({"a.docx": LAYOUTS["a Word table"]()}, Limits(max_files=4))
    assert "more than 4 pictures" in said(refused)[0]
