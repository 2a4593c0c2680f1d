"""A cell reads as its program shows it, in XLSX, XLS, ODS and DOCX."""

import io
import zipfile

import pytest
import xlwt
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from generator.inputs.tables.read_table import read_table
from generator.inputs.words.read_list import read_word_list
from generator.options.errors import Unreadable
from generator.options.limits import Limits
from tests.support.files import packed

NEW_YEAR = 45658  # 1 January 2025, a Wednesday
SHOWN = [
    (0.5, "?/4", "2/4"),
    (2.25, "?/?", "9/4"),
    (2.25, "# ?/?", "2 1/4"),
    (0.375, "0.00", "0.38"),
    (4.5, "0", "5"),
    (0.1 + 0.2, "General", "0.3"),
    (123456789012, "General", "123456789012"),
    (7, "000", "007"),
    (250, '0" г"', "250 г"),
    (1999.5, "#,##0.00\\ [$zł-415]", "1,999.50 zł"),
    (1200, '"¥"#,##0', "¥1,200"),
    (-3, "0;(0)", "(3)"),
    (0.875, "0%", "88%"),
    (12, '0"%"', "12%"),
    (0.75, "h:mm AM/PM", "6:00 PM"),
    (0.3125, "hh:mm", "07:30"),
    (0.3125, "h.mm", "7.30"),
    (1.5, "[h]:mm", "36:00"),
    (NEW_YEAR, '[$-411]ggge"年"m"月"d"日"', "令和7年1月1日"),
    (32515, "[$-411]gee.m.d", "S64.1.7"),
    (43586, '[$-ja-JP-x-gannen]ggge"年"', "令和元年"),
    (NEW_YEAR, "[$-404]e/m/d", "114/1/1"),
    (NEW_YEAR, "[$-107041E]d/m/yyyy", "1/1/2568"),
    (0.75, '上午/下午h"时"mm"分"', "下午6时00分"),
    (0.3125, "[$-411]AM/PM h:mm", "午前 7:30"),
    (1500, "0.0E+00", "1.5E+03"),
    (NEW_YEAR, "dd.mm.yyyy", "01.01.2025"),
    (NEW_YEAR, "dddd d mmm", "Wednesday 1 Jan"),
    (NEW_YEAR, "[$-407]d. mmmm", "1. Januar"),
    (NEW_YEAR, "[$-419]d mmmm", "1 января"),
    (NEW_YEAR, "[$-pl-PL]mmmm", "styczeń"),
    (NEW_YEAR, '[$-411]m"月"d"日"(aaa)', "1月1日(水)"),
    (1e20, "d mmmm", "1e+20"),
]


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def cells(data, **limits):
    return [row.cells for row in read_table(data, Limits(**limits)).rows]


def words(data):
    found = read_word_list(read_table(data, Limits()), None, "auto", Limits())
    return ["|".join(entry.faces) for entry in found.entries], found.read_as


def ods(rows, styles=""):
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("o", "t", "x", "s"))
    content = (
        f"<o:document-content {spaces}><o:automatic-styles>{styles}</o:automatic-styles><o:body>"
        f'<o:spreadsheet><t:table t:name="Ord">{rows}</t:table></o:spreadsheet></o:body>'
        "</o:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return packed({"mimetype": kind, "content.xml": content})


def docx(body):
    style = '<w:style w:styleId="Rubrik1"><w:name w:val="heading 1"/></w:style>'
    return packed(
        {
            "word/document.xml": f'<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>',
            "word/styles.xml": f'<w:styles xmlns:w="urn:w">{style}</w:styles>',
        }
    )


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, style=""):
    return f"<w:p><w:pPr>{style}</w:pPr>{''.join(runs)}</w:p>"


def table_row(*texts, style=""):
    return f"<w:tr>{''.join(f'<w:tc>{paragraph(run(t, style))}</w:tc>' for t in texts)}</w:tr>"


def test_numbers_in_xlsx_and_xls():
    new, old = Workbook(), xlwt.Workbook()
    sheet = old.add_sheet("A")
    for row, (value, style, _) in enumerate(SHOWN):
        new.active.cell(row + 1, 1, value).number_format = style
        sheet.write(row, 0, value, xlwt.easyxf(num_format_str=style))
    assert cells(saved(new)) == cells(saved(old)) == [(text,) for *_, text in SHOWN]


def test_raised_and_lowered_text_in_xlsx_and_xls():
    new, old = Workbook(), xlwt.Workbook()
    up, down = (InlineFont(vertAlign=way) for way in ("superscript", "subscript"))
    new.active.append(
        [CellRichText("10", TextBlock(up, "-3")), CellRichText("N", TextBlock(down, "2"), "O")]
    )
    sheet = old.add_sheet("A")
    sheet.write_rich_text(0, 0, ["10", ("-3", xlwt.easyfont("escapement superscript"))])
    sheet.write_rich_text(0, 1, ["N", ("2", xlwt.easyfont("escapement subscript")), "O"])
    assert cells(saved(new)) == cells(saved(old)) == [("10⁻³", "N₂O")]


def test_a_bold_first_row_is_the_header_in_any_language():
    book = Workbook()
    for row in (["Magaca", "Macnaha"], ["Bisad", "Cat"], ["Ey", "Dog"]):
        book.active.append(row)
    assert len(words(saved(book))[0]) == 3
    book.active["A1"].font = book.active["B1"].font = Font(bold=True)
    assert words(saved(book))[0] == ["Bisad|Cat", "Ey|Dog"]


def test_a_strict_workbook():
    book = Workbook()
    book.active.append(["ko", "cow"])
    with zipfile.ZipFile(io.BytesIO(saved(book))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for kind in (b"spreadsheetml", b"officeDocument"):
        usual = b"http://schemas.openxmlformats.org/%s/2006/" % kind
        strict = b"http://purl.oclc.org/ooxml/%s/" % kind
        parts = {name: xml.replace(usual, strict) for name, xml in parts.items()}
    assert cells(packed(parts)) == [("ko", "cow")]


def test_ods_cells_are_as_shown():
    data = ods(
        '<t:table-row t:number-rows-repeated="2"><t:table-cell/></t:table-row><t:table-row>'
        '<t:table-cell t:number-columns-repeated="2"/>'
        '<t:table-cell o:value="0.5"><o:annotation><x:p>no</x:p></o:annotation><x:p>0,50 €</x:p>'
        '</t:table-cell><t:table-cell><x:p>2<x:span x:style-name="up">3</x:span><x:s/>m</x:p>'
        '</t:table-cell><t:table-cell t:number-columns-repeated="16000"/></t:table-row>'
        '<t:table-row t:number-rows-repeated="1048000"><t:table-cell/></t:table-row>',
        '<s:style s:name="up"><s:text-properties s:text-position="super 58%"/></s:style>',
    )
    [row] = read_table(data, Limits()).rows
    assert (row.number, row.cells) == (3, ("", "", "0,50 €", "2³ m"))


def test_a_docx_table_among_paragraphs():
    rows = table_row("Magaca", "Macnaha", style="<w:b/>") + table_row("bisad", "cat")
    rows += table_row("ey", "dog") + table_row("sac", "cow")
    found, how = words(docx(f"{paragraph(run('Learn these'))}<w:tbl>{rows}</w:tbl>"))
    assert found == ["bisad|cat", "ey|dog", "sac|cow"]
    assert "Skipped as a title: row 1 (“Learn these”)" in how


def test_docx_paragraphs_are_typed_lines():
    item = '<w:numPr><w:numId w:val="2"/></w:numPr>'
    heading = '<w:pStyle w:val="Rubrik1"/>'
    raised = run("2", '<w:vertAlign w:val="superscript"/>')
    body = [
        paragraph(run("Mått"), style=heading),
        paragraph(run("m"), raised, run(" – yta"), style=item),
        paragraph(
            f"<w:del>{run('g')}</w:del><w:ins>{run('kg')}</w:ins>", run(" – vikt"), style=item
        ),
        paragraph(run("Tid"), style=heading),
        paragraph(run("h – tim"), run("me"), style=item),
    ]
    assert words(docx("".join(body)))[0] == ["m²|yta", "kg|vikt", "h|timme"]


CELL = "<t:table-cell{}><x:p>a</x:p></t:table-cell>"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            ods('<t:table-row><t:table-cell/><t:table-cell t:formula="of:=1"/></t:table-row>'),
            "formula in cell B1",
        ),
        (
            ods(f'<t:table-row t:number-rows-repeated="999999999">{CELL.format("")}</t:table-row>'),
            "more than",
        ),
        (
            ods(
                "<t:table-row>"
                + CELL.format(' t:number-columns-repeated="999999999"')
                + "</t:table-row>"
            ),
            "more than",
        ),
        (ods(" " * 200_000), "unpacks to more than"),
        (docx(" " * 200_000), "unpacks to more than"),
        (docx("<w:p/>" * 9000), "more than 2,000 cells"),
        (docx("<w:p>" * 2000 + "</w:p>" * 2000), "damaged DOCX"),
        (packed({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "damaged DOCX"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, message):
    with pytest.raises(Unreadable, match=message):
        cells(data, max_list_bytes=10_000, max_rows=100)
