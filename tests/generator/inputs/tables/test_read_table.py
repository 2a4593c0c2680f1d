import datetime
import io
import random
import re
import subprocess
import sys
import unicodedata
import zipfile
from collections import Counter

import pytest
from openpyxl import Workbook

from generator.inputs.file_kinds import encoding_of
from generator.inputs.tables.encodings import AmbiguousEncoding, decode_list
from generator.inputs.tables.read_table import read_table
from generator.inputs.tables.table import Row
from generator.inputs.words.lines_to_rows import lines_to_rows
from generator.options.errors import Unreadable
from generator.options.limits import Limits
from tests.support.files import packed

PAIRS = [("cat", "gato"), ("dog", "perro")]
SHEET = "xl/worksheets/sheet1.xml"


def cells(data, **limits):
    return [row.cells for row in arranged(data, Limits(**limits)).body]


def arranged(data, limits):
    return lines_to_rows(read_table(data, limits), None, "no", False, limits, lambda _: {})


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def edited(data, pattern, replacement):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[SHEET], count = re.subn(pattern, replacement, parts[SHEET])
    assert count
    return packed(parts)


@pytest.mark.parametrize(
    ("words", "codec"),
    [
        ("café ねこ 🐈", "utf-8"),
        ("café ねこ", "utf-8-sig"),
        ("café ねこ", "utf-16"),
        ("cat dog", "utf-16-le"),
        ("上 一 猫 狗", "utf-16-le"),
        ("кошка собака", "utf-16-be"),
        ("cat dog", "utf-32"),
        ("cat dog café", "cp1252"),
        ("chèvre araña Bär maçã ørn", "cp1252"),
        ("żółw koń wąż pies", "cp1250"),
        ("kočka kůň medvěd pes", "cp1250"),
        ("köpek kuş balık ayı", "cp1254"),
        ("кошка собака рыба", "cp1251"),
        ("γάτα σκύλος ψάρι", "cp1253"),
        ("חתול כלב ציפור", "cp1255"),
        ("قطة كلب سمكة", "cp1256"),
        ("แมว หมา ปลา", "cp874"),
        ("ねこ 犬 パンダ", "cp932"),
        ("熊猫 老虎 兔子 长颈鹿 大象 猴子 金鱼", "gbk"),
        ("熊貓 老虎 兔子", "big5"),
        ("고양이 강아지 토끼", "euc_kr"),
        ("Bär Löwe Kühe", "mac_roman"),
    ],
)
def test_encodings(words, codec):
    text = words.replace(" ", "\r\n")
    data = text.encode(codec)
    try:
        read = decode_list(data)[0]
    except AmbiguousEncoding as question:  # So few words may well leave a doubt.
        assert not codec.startswith("utf")
        [read] = {decode_list(data, each.answer)[0] for each in question.samples[:2]} & {text}
    assert read == text


@pytest.mark.parametrize(
    ("words", "codec"),
    [
        ("el árbol,la casa,el niño,la montaña,el corazón,la ventana,el pájaro", "cp1252"),
        ("la fenêtre,le château,une école,la forêt,le garçon,un élève,la clé", "cp1252"),
        ("fenêtre,école,crayon,cahier,élève,règle,gomme,forêt,château,garçon,cœur", "cp1252"),
        ("Bär,Löwe,Maus,Hund,Kuh,Möwe,Fuß,Käfer", "cp1252"),
        ("żółw,książka,gęś,łódź,pszczoła,słońce,wiewiórka,jabłko", "cp1250"),
        ("кошка,собака,рыба,солнце,дерево,машина,яблоко", "cp1251"),
    ],
)
def test_an_ordinary_list_needs_no_question(words, codec):
    text = words.replace(",", "\r\n")
    assert decode_list(text.encode(codec)) == (text, codec)


@pytest.mark.parametrize("signs", ["£1\n£2\n50p", "8 ÷ 2\n9 ÷ 3", "½\n¼\n¾", "2×3\n4×5"])
def test_signs_alone_are_a_question_that_shows_two_spellings(signs):
    with pytest.raises(AmbiguousEncoding, match="with encoding=cp1252, and") as caught:
        decode_list(signs.encode("cp1252"))
    western, other, *_ = caught.value.samples
    assert western.rows[0] == (signs.splitlines()[0],) != other.rows[0]
    assert other.rows[0][0] in str(caught.value)


def test_an_encoding_can_be_named():
    assert decode_list("кот".encode("koi8-r"), "KOI8_R")[0] == "кот"
    assert decode_list("árbol".encode(), "cp1252")[0] == "árbol"
    with pytest.raises(AmbiguousEncoding, match="cannot be read as UTF-8"):
        decode_list("árbol".encode("cp1252"), "utf-8")


def test_binary_is_not_text():
    rng = random.Random(1)
    for data in [bytes(100), *(rng.randbytes(300) for _ in range(100))]:
        assert encoding_of(data) is None


@pytest.mark.parametrize(
    "text",
    [
        "cat,gato\rdog,perro\r",
        "cat;gato;;\r\n;;;\r\ndog;perro;;",
        "cat\tgato\n \ndog\tperro",
        "sep=:\ncat:gato\ndog:perro",
        "| cat | gato |\n|---|:---:|\n| dog | perro |",
        '"cat", "gato"\n\xa0dog , perro\0',
        "```csv\ncat,gato\ndog,perro\n```",
        "cat，gato\ndog，perro",
    ],
)
def test_separators(text):
    assert cells(text) == PAIRS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cat\nyes, please\ndog", [("cat",), ("yes, please",), ("dog",)]),
        ("1,000\n2,500", [("1,000",), ("2,500",)]),
        ("1/2;0,5\n1/4;0,25", [("1/2", "0,5"), ("1/4", "0,25")]),
        ("a,b; c\nd,e", [("a", "b; c"), ("d", "e")]),
        ('"cat,gato\ndog,perro', [('"cat', "gato"), ("dog", "perro")]),
        ('"say ""hi"", Al"\nbye', [('say "hi", Al',), ("bye",)]),
        (unicodedata.normalize("NFD", ",é\n,が"), [("", "é"), ("", "が")]),
    ],
)
def test_punctuation_is_not_structure(text, expected):
    assert cells(text) == expected


def test_rows_keep_their_line_numbers():
    table = arranged('sep=\t\n\na\t"b\nc"\nd\te'.encode("utf-16"), Limits())
    assert table.body == [Row(3, ("a", "b\nc")), Row(5, ("d", "e"))]
    assert table.read_as == "UTF-16 text with tabs"


def test_workbook_values_are_as_shown():
    book = workbook(A=[[4.0, 0.1 + 0.2, True, datetime.date(2024, 3, 1), datetime.time(3, 30)]])
    styles = ["0%", "# ?/?", "0.00", '"$"0.00', "[$-409]0"]
    for column, (value, style) in enumerate(zip([0.5, 1.5, 2, 3, 4], styles, strict=True), 2):
        book["A"].cell(3, column, value).number_format = style
    assert read_table(saved(book), Limits()).rows == (
        Row(1, ("4", "0.3", "TRUE", "2024-03-01", "3:30:00")),
        Row(3, ("", "50%", "1 1/2", "2.00", "$3.00", "4")),
    )


def test_formulas():
    data = saved(workbook(A=[["2+2", "=2+2"]]))
    with pytest.raises(Unreadable, match="formula in cell B1 of sheet “A”"):
        cells(data)
    calculated = edited(data, rb"<v ?/>|<v></v>", b"<v>4</v>")
    assert read_table(calculated, Limits()).rows == (Row(1, ("2+2", "4")),)


def test_wrong_dimensions():
    assert cells(edited(saved(workbook(A=PAIRS)), b"A1:B2", b"A1:A1")) == PAIRS


def test_choice_of_sheet():
    book = workbook(Front=[["By Ann"]], Old=PAIRS * 9, Pets=PAIRS * 4, Farm=PAIRS * 5)
    book["Old"].sheet_state = "hidden"
    table = read_table(saved(book), Limits())
    assert table.read_as == "sheet “Pets” of an Excel workbook"
    assert table.notes == ("These sheets were not read: “Front” and “Farm”.",)
    book.active = 3
    assert cells(saved(book)) == PAIRS * 5


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "is an old Word file"),
        (b"%PDF-1.7", "is a PDF. Save it as CSV or XLSX"),
        (b"{\\rtf1 cat}", "is an RTF"),
        (b"<!DOCTYPE html><p>cat", "is a web page"),
        (b'["cat", "dog"]', "is JSON"),
        (packed({"word/document.xml": ""}), "is a damaged DOCX"),
        (packed({"META-INF/manifest.xml": ""}), "is an OpenDocument"),
        (packed({"Index/Document.iwa": ""}), "is a Numbers"),
        (packed({"xl/workbook.xml": ""}), "is a damaged XLSX"),
        (bytes(range(256)), "is not a text file"),
        (b"", "is empty"),
        (b",,\n,,\n", "is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, message):
    with pytest.raises(Unreadable, match=message):
        cells(data)


def test_limits():
    assert len(cells("a\n\n" * 5, max_rows=5)) == 5
    book = saved(workbook(A=PAIRS * 3))
    for data, limits, message in [
        ("a\n" * 6, {"max_rows": 5}, "more than 5 rows"),
        (book, {"max_rows": 5}, "more than 5 rows"),
        ("a\t" * 101, {"max_rows": 5}, "more than 100 cells"),
        ("é" * 600, {"max_list_bytes": 1000}, "larger than 0.001 MB"),
        (edited(book, b"<sheetData>", b" " * 10**5), {"max_list_bytes": 10**4}, "unpacks to"),
    ]:
        with pytest.raises(Unreadable, match=message):
            cells(data, **limits)


def test_libraries_wait_for_their_files():
    heavy = {"babel", "chardet", "openpyxl", "uharfbuzz", "xlfmt", "xlrd"}
    code = f"import sys, generator.checker.check_deck; sys.exit(bool({heavy} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_damaged_files_are_read_or_refused():
    rng, outcomes = random.Random(2), Counter()
    text = 'a,"b\nc"\nねこ;犬\n'
    originals = [saved(workbook(A=PAIRS)), *map(text.encode, ["utf-8", "utf-16", "cp932"])]
    for _ in range(400):
        data = bytearray(rng.choice(originals))
        for _ in range(rng.randint(1, 4)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            outcomes[bool(cells(bytes(data)))] += 1
        except Unreadable:
            outcomes["refused"] += 1
    assert outcomes.keys() == {True, "refused"} and outcomes[True] > 100
