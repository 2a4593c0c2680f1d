"""The name that a person meant by a file's, without what cameras, sites and copying added."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from generator.basics.patterns import lazy_pattern


def _token(pattern: str) -> re.Pattern[str]:
    """Where no letter or digit adjoins it."""
    return lazy_pattern(rf"(?<![^\W_])(?:{pattern})(?![^\W_])", re.IGNORECASE)


_YEAR, _MONTH, _DAY = r"(?:19|20)\d\d", "(?:0?[1-9]|1[0-2])", r"[0-3]?\d"
_STOCK = _token("pexels|unsplash|pixabay|shutterstock|istock(photo)?|adobestock|gettyimages")
_EXTENSION = lazy_pattern(
    r"\.(jpe?g|png|heic|heif|webp|gif|svg|tiff?|bmp|avif|pdf)\b", re.IGNORECASE
)
_DEVICES = "img|dsc[nf]?|dji|gopr|pxl|mvimg|cimg|imgp|pict|scan|image|photo|foto|bild|wa|p"
_STAMPS = (
    _token(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=[a-f]*\d)[0-9a-f]{12,}"),
    _token(r"[a-z]*(\d+[a-z]+){3,}\d*"),  # letters and digits in turn, as in an id
    _token(
        rf"({_YEAR}[-._ ]{_MONTH}[-._ ]{_DAY}|{_DAY}[-._]{_DAY}[-._]({_YEAR}|\d\d)"
        rf"|{_YEAR}[-._](0\d|1[0-2])|{_YEAR}[01]\d[0-3]\d)"
        r"((T|[-_ ]+(\w{1,5} )?)[0-2]?\d[-.:_h]\d\d([-.:_]\d\d)?(\s?[ap]m)?)?"
    ),
    _token(rf"({_DEVICES})[-_ ]?e?\d{{3,}}|\d{{2,4}}x\d{{2,4}}|\d+px"),
    lazy_pattern(rf"{_YEAR}[01]\d[0-3]\d(?!\d)|\d{{5,}}"),
)
_COPY = "copy|kopie|copie|copia|cópia|コピー|副本"
_COPY_OF = lazy_pattern(rf"^(({_COPY}) (of|von|de) )+", re.IGNORECASE)
# What is added at the end. Those that may be meant, as in "cup final", need a dash or "_".
_SUFFIX = lazy_pattern(
    rf"(\s*[(\[（](\d{{1,3}}|{_COPY})[)\]）]|~\d+|@\dx|のコピー|[-_ ]+0\d+"
    rf"|[-_ ]+(({_COPY})( \d+)?|edited|bearbeitet|modifié|editad[oa]|cropped|resized|scaled|v\d+"
    r"|removebg([-_ ]preview)?|no[-_ ]?bg|transparent|rgb|cmyk)"
    r"|[-_](final|edit|crop|min|hi-?res|thumb|\d{3,4}w))$",
    re.IGNORECASE,
)
_NUMBERING = lazy_pattern(r"^(0\d*[-_.) ]+|\d{1,3}(_|[.)] ?| - |-(?=\w{3})))(?=[^\W\d_])")
# A name of nothing but these was given by no person.
_NO_NAME = lazy_pattern(
    rf"{_DEVICES}|images|imagen|imagem|pic|picture|wp|fb|e|n|o|mp|hdr|whatsapp|signal|received"
    r"|snapchat|scanned|document|screen|shot|screenshot|bildschirmfoto|capture|captura|d|écran|de"
    r"|pantalla|tela|スクリーンショット|截屏|微信图片|portrait|night|burst|cover|original|at|um|am|pm"
    rf"|{_COPY}|edited|untitled|unbenannt|unnamed|unknown|download|file|page|design|new|of"
    r"|fullsizerender",
    re.IGNORECASE,
)
_NEVER_MEANT = lazy_pattern(
    "img|images?|untitled|unbenannt|unnamed|unknown|download|screenshot|fullsizerender|whatsapp",
    re.IGNORECASE,
)
_SMALL_WORDS = frozenset(
    """a an and at by for from in of on the to with am auf beim das dem den der die im mit und vom
    von zum au aux avec de des du en et la le les sur à al con del el las los y com da do dos e em
    na no o""".split()  # noqa: SIM905
)


def name_from_file(stem: str) -> str:
    """ "2020-12-01-cake" is "cake". It is empty if a camera, a scanner or a site named the file."""
    name = _EXTENSION.sub("", unicodedata.normalize("NFC", unquote(stem)))
    if _STOCK.search(name):  # Its words are the photographer's name.
        return ""
    name = _COPY_OF.sub("", name)
    whole = name
    for stamp in _STAMPS:
        name = stamp.sub("_", name)
    was_stamped = name != whole
    name = name.strip("-_.,+ ")
    while (shorter := _SUFFIX.sub("", name).rstrip("-_., ")) != name:
        name = shorter
    words = re.findall(r"[^\W\d_]+", name)
    if not words:  # "1984" and "3 + 4" may well be meant.
        return "" if was_stamped or re.match(r"0\d", name) else name.replace("_", " ")
    is_suspect = re.search(r"\d", whole) or any(map(_NEVER_MEANT.fullmatch, words))
    if is_suspect and (was_stamped or len(name) > 2) and all(map(_NO_NAME.fullmatch, words)):
        return ""
    return _spaced(_NUMBERING.sub("", name))


def told_apart(names: Sequence[str], others: Iterable[str] = ()) -> list[str]:
    """Files' names that came out the same, or the same as one of `others`, are numbered."""
    uses = Counter(name.casefold() for name in (*names, *others))
    seen: Counter[str] = Counter()

    def apart(name: str) -> str:
        if not name or uses[folded := name.casefold()] == 1:
            return name
        seen[folded] += 1
        while f"{folded} {seen[folded]}" in uses:
            seen[folded] += 1
        return f"{name} {seen[folded]}"

    return [apart(name) for name in names]


def _spaced(name: str) -> str:
    """In "birthday-cake" a dash stands for a space, but not in "Jean-Luc" or "t-shirt"."""
    if not re.search("[ _]", name):
        if name.count("-") > 1 or (name.islower() and not re.fullmatch(r"(\w\w?|yo)-\w+", name)):
            name = name.replace("-", " ")
        name = re.sub(r"(?<=\w\w)[.+](?=\w\w)", " ", name)
        # "PayPal" is a name as it stands.
        if re.fullmatch("[a-z]{2,}([A-Z][a-z]+)+|([A-Z][a-z]+){3,}", name):
            name = re.sub("(?=[A-Z])", " ", name)
    name = re.sub(r"(?<=[a-zß-ÿ]{3})(?=\d+$)", " ", name)
    return " ".join(re.sub("-*_[-_]*", " ", name).split())


def with_capitals(name: str) -> str:
    """As on a label, since nobody can tell which of "my dog rex" is a proper name.

    Whoever typed a capital has already chosen.
    """
    words = name.split(" ")
    if not words[0].islower() and words[0][:1].isalpha():
        return name
    return " ".join(
        word[0].upper() + word[1:] if word.islower() and not (n and word in _SMALL_WORDS) else word
        for n, word in enumerate(words)
    )
