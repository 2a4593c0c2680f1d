"""Lists as people type, paste and export them. Faces are written "a|b", and symbols "a|b ; c|d"."""

import pytest

from generator.inputs.tables.read_table import read_table
from generator.inputs.words.entries import AmbiguousColumns, AmbiguousHeader, AmbiguousSeparator
from generator.inputs.words.read_list import read_word_list
from generator.library.concept_table import things_named
from generator.options.errors import Unreadable
from generator.options.limits import Limits

FINNISH = [("kissa", "katt"), ("koira", "hund"), ("iso talo", "stort hus"), ("kala", "fisk")]
GREEK = [("γάτα", "кошка"), ("σκύλος", "собака"), ("το σπίτι", "наш дом"), ("ψάρι", "рыба")]


def read(text, separator=None, header="auto", among_pairs=False):
    table = read_table(text, Limits())
    return read_word_list(table, None, header, Limits(), (), separator, among_pairs, things_named)


def faces(text, **choices):
    return " ; ".join("|".join(entry.faces) for entry in read(text, **choices).entries)


@pytest.mark.parametrize("pairs", [FINNISH, GREEK], ids=["Finnish", "Greek"])
@pytest.mark.parametrize(
    "form",
    [
        *(f"{{a}}{sign}{{b}}\n" for sign in ["\t", "\t\t", " = ", "=", " - ", " – ", "—", " -- "]),
        *(f"{{a}}{sign}{{b}}\n" for sign in ["::", " :: ", ": ", " → ", " | ", " / ", " ...... "]),
        *(f"{{a}}{sign}{{b}}\n" for sign in ["@@", " ~ ", "***", "<>", "%%", "//", "||", ">>"]),
        "{a:<14}{b}\n",
        "{a:<9}{b}\n",
        "{a:<14}- {b}\n",
        "{n}.\t{a} – {b}\r\n",
        "{n})\t{a}\t{b}\r\n",
        "\uf0b7\t{a} = {b}\r\n",
        "o\t{a} - {b}\n",
        "{n}.;{a} – {b}\n",
        "{a} – {b}&nbsp;\n",
        "{a},{b};",
        "{a}\t{b};",
        "{a} - {b}; ",
        "{a}##{b}@@",
        "{a}={b};\n",
        "{a}\t{b}\n\n",
        "{a}\n{b}\n\n",
        "Q: {a}\nA: {b}\n",
        "Вопрос {n}:\n{a}\nОтвет {n}:\n{b}\n\n",
        "問：{a}\n答：{b}\n\n",
        "F: {a} A: {b}\n",
        "suomi,ruotsi,{a},{b}\n",
        "Obscure,Rare,{a},{b}\n",
        '{a} [sound:{n}.ogg]\t"{b}<br><img src=""{n},x.png"">"\n',
        '<span style="color: red;">{a}</span>&nbsp;\t{{{{c1::{b}}}}}\n',
    ],
)
def test_pairs_however_they_are_parted(form, pairs):
    text = "".join(form.format(n=n, a=a, b=b) for n, (a, b) in enumerate(pairs, 1))
    assert [entry.faces for entry in read(text).entries] == pairs


KINDS = {
    "decimal commas": ("¼=0,25\n½=0,5\n¾=0,75", "¼|0,25 ; ½|0,5 ; ¾|0,75"),
    "decimal commas after a dash": ("1/8 - 0,125\n1/2 - 0,5", "1/8|0,125 ; 1/2|0,5"),
    "decimal commas in both": (
        "1,5 m = 150,0 cm\n0,2 l = 20,0 cl",
        "1,5 m|150,0 cm ; 0,2 l|20,0 cl",
    ),
    "decimals alone": ("0,5\n0,25\n1,75\n2,05", "0,5 ; 0,25 ; 1,75 ; 2,05"),
    "prices alone": ("1,20 €\n3,50 €\n4,99 €", "1,20 € ; 3,50 € ; 4,99 €"),
    "sums with results": ("7 - 2,5\n9 - 8,1\n6 - 1,5", "7 - 2|5 ; 9 - 8|1 ; 6 - 1|5"),
    "sums with words": ("7 - 2,fem\n9 - 8,ett", "7 - 2|fem ; 9 - 8|ett"),
    "commas in a face": ("gå, gikk – go\nse, så – see", "gå, gikk|go ; se, så|see"),
    "commas in the second": (
        "büyük: big, large\nev: house, home",
        "büyük|big, large ; ev|house, home",
    ),
    "commas in brackets": (
        "być (jest, są),be\nmieć (ma, mają),have",
        "być (jest, są)|be ; mieć (ma, mają)|have",
    ),
    "Quizlet's commas": (
        "stor,big, large\nhus,house\nlopp,run,race\nko,cow\nö,isle",
        "stor|big, large ; hus|house ; lopp|run,race ; ko|cow ; ö|isle",
    ),
    "Quizlet's commas on every line": (
        "stor,big, large\nhus,house, home",
        "stor|big, large ; hus|house, home",
    ),
    "Quizlet's commas on one line": (
        "stor,big, large;hus,house;ko,cow",
        "stor|big, large ; hus|house ; ko|cow",
    ),
    "Quizlet's lines": (
        "a\tyksi\nja muu\n\nb\tkaksi\n\nc\tkolme, tai\nniin, ehkä",
        "a|yksi\nja muu ; b|kaksi ; c|kolme, tai\nniin, ehkä",
    ),
    "Quizlet's lines with commas": (
        "a,yksi\nja, muu\n\nb,kaksi\n\nc,kolme",
        "a|yksi\nja, muu ; b|kaksi ; c|kolme",
    ),
    "Quizlet's lines with semicolons": (
        "a\tyksi\nja muu;b\tkaksi\ntai;c\tkolme",
        "a|yksi\nja muu ; b|kaksi\ntai ; c|kolme",
    ),
    "a comma among pairs": (
        "cat = gato\ndog, perro\nowl = búho",
        "cat|gato ; dog|perro ; owl|búho",
    ),
    "a comma first": ("dog, perro\ncat\tgato\nowl\tbúho", "dog|perro ; cat|gato ; owl|búho"),
    "mixed signs": (
        "a1 - b1\na2 = b2\na3: b3\na4 – b4\na5, b5\na6 = b6",
        "a1|b1 ; a2|b2 ; a3|b3 ; a4|b4 ; a5|b5 ; a6|b6",
    ),
    "two scripts": ("cat-кот\ndog-пёс\nT-shirt - майка", "cat|кот ; dog|пёс ; T-shirt|майка"),
    "hyphens": ("arc-en-ciel\nporte-clés\nchou-fleur", "arc-en-ciel ; porte-clés ; chou-fleur"),
    "full names": ("山田\u3000太郎\n鈴木\u3000花子\n林\u3000一", "山田 太郎 ; 鈴木 花子 ; 林 一"),
    "dates": ("6. Januar\n1. Mai\n3. Oktober", "6. Januar ; 1. Mai ; 3. Oktober"),
    "ordinals": ("1.\tfirst\n2.\tsecond\n3.\tthird", "1.|first ; 2.|second ; 3.|third"),
    "fractions": ("1/2\n1/3\n2/3\n3/4", "1/2 ; 1/3 ; 2/3 ; 3/4"),
    "gaps to fill": ("c__t\nd__g\nf__sh", "c__t ; d__g ; f__sh"),
    "sums": ("3 + 4\n5 * 2\n8 + 1\n2 + 2", "3 + 4 ; 5 * 2 ; 8 + 1 ; 2 + 2"),
    "titles": ("Dr. Who\nMr. Bean\nDr. No\nMr. T", "Dr. Who ; Mr. Bean ; Dr. No ; Mr. T"),
    "a country that is a language": (
        "Indonesia,Jakarta\nPeru,Lima",
        "Indonesia|Jakarta ; Peru|Lima",
    ),
    "many commas in a face": (
        "ha, har, hade, haft - have\nse, ser, såg, sett - see",
        "ha, har, hade, haft|have ; se, ser, såg, sett|see",
    ),
    "bare numbers": ("1\tko – cow\n2\tö – isle", "ko|cow ; ö|isle"),
    "headings in capitals": ("DJUR\nko\nand\nMATEN\nost\nte", "ko ; and ; ost ; te"),
    "hashtags": ("#zomer\n#zon\n#zee", "#zomer ; #zon ; #zee"),
    "sounds": ("[a]\n[e]\n[i]", "[a] ; [e] ; [i]"),
    "headings with colons": (
        "果物：\nりんご\nもも\n野菜：\nねぎ\nなす",
        "りんご ; もも ; ねぎ ; なす",
    ),
    "headings over one word": (
        "Owoce:\ngruszka\nśliwka\n\nNapoje:\nsok\n\nInne:\nsól",
        "gruszka ; śliwka ; sok ; sól",
    ),
    "Markdown headings": (
        "# Ord\n## Dag 1: mat\n- ost = cheese\n- te = tea\n## Djur - 2\n- ko = cow\n- and = duck",
        "ost|cheese ; te|tea ; ko|cow ; and|duck",
    ),
    "bold headings": ("**Eten**\nkaas\nsoep\n**Dieren**\nkoe\neend", "kaas ; soep ; koe ; eend"),
    "capital headings": ("Frutta\nmela\npera\n\nColori\nblu\nrosso", "mela ; pera ; blu ; rosso"),
    "headings among pairs": (
        "Еда\nсыр - cheese\nчай - tea\n\nЗвери\nкот - cat\nлев - lion",
        "сыр|cheese ; чай|tea ; кот|cat ; лев|lion",
    ),
    "lessons": ("Lekcja 1\nkot\npies\nLekcja 2\ndom\nlas", "kot ; pies ; dom ; las"),
    "a header on each page": (
        "Word,Meaning\nko,cow\nö,isle\nWord,Meaning\nhus,house",
        "ko|cow ; ö|isle ; hus|house",
    ),
    "only spaces": (
        "rood geel groen blauw\nwit zwart paars roze",
        "rood ; geel ; groen ; blauw ; wit ; zwart ; paars ; roze",
    ),
    "sentences": (
        "il fait très beau.\nelle lit un livre.",
        "il fait très beau. ; elle lit un livre.",
    ),
    "Anki's blocks": (
        "#html:true\nir\t<div>go</div><div>leave</div>\nver\tsee",
        "ir|go\nleave ; ver|see",
    ),
    "Anki's raised text": (
        "#separator:pipe\nSO<sub>4</sub><sup>2-</sup>|sulfat\nx<sup>1/2</sup>|rot",
        "SO₄²⁻|sulfat ; x^(1/2)|rot",
    ),
    "Anki's columns": (
        "#separator:Semicolon\n#deck column:1\n#tags column:4\nA::B;word;mot;x\nA::B;dos;back;",
        "word|mot ; dos|back",
    ),
    "Anki's names": (
        "#separator:tab\n#columns:Recto\tVerso\tTags\nnez\tnose\tx\ndos\tback\ty",
        "nez|nose ; dos|back",
    ),
    "Anki saved again": (
        "#separator:tab;;\n#tags column:3;;\nnez;nose;x\ndos;back;y",
        "nez|nose ; dos|back",
    ),
    "Translate both ways": (
        "Türkçe,Almanca,ev,Haus\nAlmanca,Türkçe,Hund,köpek\nTürkçe,Almanca,su,Wasser",
        "ev|Haus ; Hund|köpek ; su|Wasser",
    ),
    "a total": ("Obst;Menge\nBirne;3\nKiwi;4\nNuss;1\nSumme:;8", "Birne|3 ; Kiwi|4 ; Nuss|1"),
    "a first word with one face": ("Word,Meaning\nko,\nö,isle\nte,tea", "ko ; ö|isle ; te|tea"),
    "a count": ("ko\nand\nget\nTotal: 3 words", "ko ; and ; get"),
    "a sum with any label": ("a,1\nb,2\nc,3\nd,4\ne,5\nKokku,15", "a|1 ; b|2 ; c|3 ; d|4 ; e|5"),
    "the word total": ("plus,más\nhalf,mitad\ntotal,total", "plus|más ; half|mitad ; total|total"),
    "lessons beside pairs": ("ko,cow,Unit 1\nö,isle,Unit 2", "ko|cow ; ö|isle"),
    "lessons by number": (
        "ko,cow,1\nö,isle,2\nte,tea,1\nis,ice,2",
        "ko|cow ; ö|isle ; te|tea ; is|ice",
    ),
    "topics in front": ("djur,ko,cow\ndjur,get,goat\nmaten,te,tea", "ko|cow ; get|goat ; te|tea"),
    "a word and its translation": ("country,país\nanimal,bicho", "country|país ; animal|bicho"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_kinds(kind):
    text, expected = KINDS[kind]
    assert faces(text) == expected


@pytest.mark.parametrize(
    "header",
    [
        *["Ország;Főváros", "Ülke;Başkent", "国;首都", "الدولة;العاصمة", "Quốc gia;Thủ đô"],
        *["Angol;Magyar", "Bahasa Inggris;Bahasa Indonesia", "ภาษาอังกฤษ;ภาษาไทย", "ইংরেজি;বাংলা"],
        *["Англійська;Українська", "Kiingereza;Kiswahili", "Sana;Käännös", "KRAJINA;SÍDLO"],
    ],
)
def test_header_rows_in_any_language(header):
    body = "Peru;Lima\nKuba;Havanna\nIrán;Teherán\nMali;Bamako\nTogo;Lomé"
    assert faces(f"{header}\n{body}") == faces(body)


def test_capitals_tell_a_header_of_unknown_words():
    body = "kráva,bú\npes,haf\nkočka,mňau\novce,bé\nžába,kvak"
    assert faces(f"Zvíře,Zvuk\n{body}") == faces(body)
    assert faces(f"Praha,město\n{body}").startswith("Praha|město")


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (
            "Hund,Hunde - dog\nKuh,Kühe - cow",
            {"comma": "Hund|Hunde - dog", "dash": "Hund,Hunde|dog"},
        ),
        ("er/sie\nmein/dein\nja/nein", {"none": "er/sie", "/": "er|sie"}),
        ("a\tyksi\nja muu\nb\tkaksi\nc\tkolme", {"tab": "a|yksi", "wrapped": "a|yksi\nja muu"}),
        ("un deux trois\nsix sept huit\nroi mer or", {"none": "un deux trois", "words": "un"}),
    ],
)
def test_a_close_call_is_a_question_that_shows_both(text, answers):
    with pytest.raises(AmbiguousSeparator, match="can be read in two ways") as caught:
        read(text)
    shown = {sample.answer: "|".join(sample.rows[0]) for sample in caught.value.samples}
    assert shown == answers
    for separator, first in answers.items():
        assert f"“{separator}”" in str(caught.value)
        assert faces(text, separator=separator).split(" ; ")[0] == first


@pytest.mark.parametrize(
    ("text", "separator", "expected"),
    [
        ("kat-cat\nhond-dog", "-", "kat|cat ; hond|dog"),
        ("kat cat\nijs ice cream", "spaces", "kat|cat ; ijs|ice cream"),
        ("kat is cat\nhond is dog", "is", "kat|cat ; hond|dog"),
        ("2 + 2 = 4\n1 + 2 = 3", "none", "2 + 2 = 4 ; 1 + 2 = 3"),
        ("0,5\n0,25", ",", "0|5 ; 0|25"),
    ],
)
def test_the_separator_can_be_chosen(text, separator, expected):
    assert faces(text, separator=separator) == expected


def test_a_layout_that_the_text_lacks_is_refused():
    with pytest.raises(Unreadable, match="cannot be split as “blocks”"):
        read("kat\nhond\nvis", separator="blocks")


def test_two_words_on_one_line_are_a_pair_among_pairs():
    assert faces("dog, perro") == "dog ; perro"
    assert faces("dog, perro", among_pairs=True) == "dog|perro"


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("headings with colons", "Skipped as headings: row 4 (“野菜：”)."),
        ("a comma among pairs", "These rows were split at another sign: 2."),
        ("Quizlet's lines", "These rows continue the row above: 2 and 7."),
        ("Anki's columns", "Left out as Anki’s own: columns 1 and 4."),
        ("Translate both ways", "Left out as the same from row to row: columns 1 and 2."),
    ],
)
def test_nothing_goes_unsaid(kind, said):
    assert said in read(KINDS[kind][0]).read_as


def test_one_comma_among_semicolons_makes_no_pairs():
    words = "der Hund; Katzen; der Igel, die Igel; Apfel; Haus; Baum; Sonne"
    assert faces(words).split(" ; ") == words.split("; ")


GERMAN = "dog,Hund\ncat,Katze\nsun,Sonne\nsea,Meer\nstar,Stern"
SPANISH = "dog,perro\ncat,gato\nsun,sol\nsea,mar\nstar,estrella"


@pytest.mark.parametrize(
    ("first", "rest", "fate"),
    [
        ("French", "Biology\nMaths\nArt", "kept"),
        ("English", "maths\nhistory\nmusic", "kept"),
        ("answer,Antwort", GERMAN, "kept"),
        ("name,nombre", SPANISH, "kept"),
        ("picture,Bild", GERMAN, "kept"),
        ("Spanish", "perro\ngato\nsol", "header"),
        ("Wörter", "Hund\nKatze", "header"),
        ("question,answer", SPANISH, "header"),
        ("word,clue", SPANISH, "header"),
        ("Spanish", "Paella\nSiesta\nMadrid", "asked"),
        ("word", "work\nworld\nworm", "asked"),
        ("Ace", "2\n3\n4", "asked"),
        ("word,Wort", GERMAN, "asked"),
        ("Christmas,Navidad", SPANISH, "asked"),
        ("English,Mr Fox", "Maths,Ms Lee\nArt,Mr Bell", "asked"),
    ],
)
def test_a_first_row_goes_only_on_good_evidence(first, rest, fate):
    text, body = f"{first}\n{rest}", faces(rest, header="no")
    whole = f"{first.replace(',', '|')} ; {body}"
    if fate != "asked":
        assert faces(text) == (whole if fate == "kept" else body)
        return
    with pytest.raises(AmbiguousHeader, match=f"{first[:3]}.*header=yes.*header=no") as caught:
        read(text)
    for sample, expected in zip(caught.value.samples, (whole, body), strict=True):
        assert faces(text, header=sample.answer) == expected
        assert expected.startswith("|".join(sample.rows[0]))


@pytest.mark.parametrize(
    "text",
    ["der,Hund,dog\nder,Baum,tree\ndie,Kuh,cow\ndie,Maus,mouse", "3,4,12\n3,5,15\n3,6,18\n4,4,16"],
)
def test_articles_and_factors_are_no_lessons(text):
    with pytest.raises(AmbiguousColumns):
        read(text)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"\(\frac{3}{4}\)", "3/4"),
        (r"\(1\frac12\)", "1 1/2"),
        (r"\[\frac{a+b}{2}\]", "(a+b)/2"),
        (r"\(\frac{1}{2}x\)", "(1/2)x"),
        (r"\(\sqrt[3]{27} \times \pi r^2\)", "∛27 × π r²"),
        (r"[$]90^\circ[/$]", "90°"),
        (r"\(\ce{H2O}\)", "H₂O"),
        (r"{{c1::\(x_{1}\)}}", "x₁"),
        ("{{c2::3:1::a ratio}}", "3:1"),
        ("{{c1::a {{c2::b}}}}", "a b"),
        ("<!--[if gte mso 9]><xml>a, b</xml><![endif]-->ko<o:p>&nbsp;</o:p>", "ko"),
        ('<style>p{a:b}</style><st1:City w:st="on">Rom</st1:City>', "Rom"),
    ],
)
@pytest.mark.parametrize("sign", "\t,")
def test_what_flashcards_leave_in_a_field(written, shown, sign):
    assert faces(f"{written}{sign}x\nö{sign}isle\nte{sign}tea").startswith(f"{shown}|x ; ")


def test_a_formula_that_plain_text_cannot_hold_is_left_out_by_name():
    found = read("\\(\\vec{a}\\)\tx\nö\tisle")
    assert [entry.faces for entry in found.entries] == [("ö", "isle")]
    assert found.skipped == ("Row 1 (“\\(\\vec{a}\\)”) has a formula that cannot be printed.",)


@pytest.mark.parametrize("heading", ["Name", "Nombre", "Prénom", "First name", "VORNAME", "Имя"])
def test_a_class_list_loses_its_heading(heading):
    assert faces(f"{heading}\nLéa\nHugo\nInès\nJules") == "Léa ; Hugo ; Inès ; Jules"


@pytest.mark.parametrize(
    "words", ["Name Surname Nationality Postcode", "Nom Verbe Adverbe Pronom", "Pupils Léa Hugo"]
)
def test_a_word_that_only_may_head_a_class_list_is_a_question(words):
    with pytest.raises(AmbiguousHeader, match=words.split()[0]):
        read(words.replace(" ", "\n"))


def test_a_missing_number_does_not_hide_the_header():
    assert faces("Obst;Anzahl\nÄpfel;4\nBirnen;n/a\nKiwis;2\nFeigen;7").startswith("Äpfel|4")
