"""Turn the LaTeX of a flashcard into the plain mathematics that cards set: 1/2, x², √9."""

import re
from html.entities import html5

from generator.inputs.tables.table import raised_or_lowered

# MathJax's brackets, and Anki's own.
_BRACKETS = (
    (r"\\\(", r"\\\)"),
    (r"\\\[", r"\\\]"),
    (r"\[(?:\$\$?|latex)\]", r"\[/(?:\$\$?|latex)\]"),
    ("<anki-mathjax[^<>]{0,50}>", "</anki-mathjax>"),
    (r"\$\$", r"\$\$"),
)
MATHS = re.compile(
    "|".join(f"{start}((?:(?!{start}).){{1,500}}?){end}" for start, end in _BRACKETS), re.DOTALL
)
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_SINGLE = re.compile(r"√?(?:\d+(?:[.,]\d+)?|[^\W\d_])[⁰¹²³⁴-⁹]*")
# HTML has the same names for most signs.
_SIGNS = {
    "cdot": "·", "infty": "∞", "neq": "≠", "to": "→", "ldots": "…", "dots": "…", "cdots": "…",
    "circ": "°", "degree": "°", "quad": " ", "qquad": " ", "approx": "≈",
    **dict.fromkeys([",", ";", ":", " ", "\\"], " "),
    **dict.fromkeys(["!", "left", "right", "displaystyle", "rm", "bf", "large", "Large"], ""),
    **{name: f"{name} " for name in ("sin", "cos", "tan", "log", "ln", "exp", "lim", "min", "max")},
}  # fmt: skip
_STYLES = re.compile(r"\\(?:text|math)(?:rm|bf|it|sf)?|\\(?:operatorname|mbox|boldsymbol|ce)")
_ROOTS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_DEEPEST = 12


def without_latex(text: str) -> str:
    """A formula that plain text cannot hold stays as it is, so that `MATHS` still finds it."""

    def plain(found: re.Match[str]) -> str:
        source = next(filter(None, found.groups())).strip("$ ")
        if chemistry := re.fullmatch(r"\\ce\{([A-Za-z\d() ]+)\}", source):
            source = re.sub(r"(?<=[A-Za-z)])\d+", r"_{\g<0>}", chemistry[1])
        try:
            return " ".join(_group(_TOKEN.findall(source)[::-1], 0).split())
        except (LookupError, ValueError):
            return found[0]

    return MATHS.sub(plain, text)


def _group(tokens: list[str], depth: int) -> str:
    """Takes the tokens, which are in reverse, up to a closing brace."""
    text = ""
    while tokens and tokens[-1] != "}":
        is_fraction = tokens[-1].endswith("frac")
        is_command = len(tokens[-1]) > 2
        term = _term(tokens, depth + 1)
        following = "".join(tokens[-2:][::-1])
        if is_command and len(term) == 1 and re.match(r" \w", following) and text[-1:] != " ":
            tokens.pop()  # This space only ends the command.
        if is_fraction and tokens and (tokens[-1].isalnum() or tokens[-1] in ("^", "\\pi")):
            term = f"({term})"  # Half of x is not 1/2x.
        text += " " + term if is_fraction and text[-1:].isalnum() else term
    if tokens:
        tokens.pop()
    return text


def _term(tokens: list[str], depth: int) -> str:
    if depth > _DEEPEST:
        raise ValueError("nested too deeply")

    def argument() -> str:
        while tokens[-1].isspace():
            tokens.pop()
        return _term(tokens, depth + 1).strip()

    token = tokens.pop()
    if token == "{":
        return _group(tokens, depth)
    if token in ("\\frac", "\\dfrac", "\\tfrac"):
        return f"{_bracketed(argument())}/{_bracketed(argument())}"
    if token == "\\sqrt":
        index = "".join(iter(tokens.pop, "]"))[1:] if tokens[-1] == "[" else ""
        return _ROOTS[index] + _bracketed(argument())
    if token in ("^", "_"):
        return raised_or_lowered(argument(), "sup" if token == "^" else "sub")
    if _STYLES.fullmatch(token):
        return _term(tokens, depth + 1)
    if len(token) == 1:
        return token.replace("~", " ")
    name = token[1:]
    return _SIGNS[name] if name in _SIGNS else html5[f"{name};"] if name.isalpha() else name


def _bracketed(text: str) -> str:
    return text if _SINGLE.fullmatch(text) else f"({text})"
