"""Tell SVG by its content, and parse it within the limits.

Expat opens nothing unless it is given a handler that does. SVG's elements come out under their
bare names, and those of other namespaces keep a colon.
"""

import re
import zlib
from collections import Counter
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from generator.i18n import sentences, to_translate, tr
from generator.inputs.svg.limits import circular, too_deep, too_large, too_many
from generator.options.errors import Unreadable
from generator.options.limits import Limits
from generator.options.symbol_options import is_encoding

_GZIP = b"\x1f\x8b"
_WIDE = {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16", b"<\0": "utf-16-le", b"\0<": "utf-16-be"}
# A declaration that can be read this way is wrong to say UTF-16, as some exporters do.
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]{0,99}encoding\s*=\s*["'](?!(?i:utf))([\w.-]{1,40})""")
_UNPACKED_HEAD = 1 << 18
# What may come before the root: a comment, an instruction, a declaration, or a DOCTYPE's end.
_PROLOGUE = re.compile(
    r"""(?:\s+|<!--.*?-->|<\?.*?\?>|<![A-Z](?:[^"'>\[]|"[^"]*"|'[^']*')*+[>\[]|%\w+;|]\s*>)*+""",
    re.DOTALL,
)
_ROOT = re.compile(r"<(?:[\w.-]+:)?svg(?:[\s>/]|$)")

_SVG = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
_ENTITY = re.compile(r"&([^\s&;#]+);")
_AGAIN = to_translate("Export it again, as SVG or PNG.")


def is_svg(head: bytes) -> bool:
    """Whether a file that starts like this is SVG. A few kilobytes are enough."""
    if head.startswith(_GZIP):
        try:
            head = zlib.decompressobj(31).decompress(head, _UNPACKED_HEAD)
        except zlib.error:
            return False
    text = _decode_svg(head[:_UNPACKED_HEAD])
    rest = _PROLOGUE.sub("", text, count=1)
    if _ROOT.match(rest):
        return True
    # The prologue outlasts the head. Hardly any other upload is XML, so the reader may try.
    unfinished = rest.startswith(("<!", "<?")) or (text.strip() != "" and "<svg".startswith(rest))
    return unfinished and not re.search(r"<!doctype\s+(?!svg)\w", text, re.IGNORECASE)


def _decode_svg(data: bytes) -> str:
    """XML tells its encoding by its first bytes or its declaration, and is otherwise UTF-8."""
    declared = _DECLARATION.match(data)
    name = _WIDE.get(data[:2]) or (declared[1].decode() if declared else "utf-8-sig")
    return data.decode(name if is_encoding(name) else "utf-8", "replace")


def parse_file(data: bytes, limits: Limits) -> Element:
    if data.startswith(_GZIP):
        try:
            data = zlib.decompressobj(31).decompress(data, limits.max_svg_bytes + 1)
        except zlib.error as error:
            raise Unreadable(sentences(tr("{name} is a damaged SVGZ file."), _AGAIN)) from error
    if len(data) > limits.max_svg_bytes:
        raise too_large(limits)
    return parse_svg(_decode_svg(data).strip("\0 \t\r\n"), limits)


def parse_svg(text: str, limits: Limits) -> Element:
    if len(text) > limits.max_svg_bytes:
        raise too_large(limits)
    reader = _Reader(text, limits)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.EntityDeclHandler = reader.declare
    parser.StartElementHandler = reader.start
    parser.EndElementHandler = reader.end
    parser.CharacterDataHandler = reader.tree.data
    try:
        parser.Parse(text.encode("utf-8", "replace").decode(), True)
    except expat.ExpatError as error:
        if "amplification" in str(error):  # Expat's own guard can be first.
            raise too_large(limits) from error
        fault = tr("{name} is not a complete SVG file ({reason}).", reason=error)
        raise Unreadable(sentences(fault, _AGAIN)) from error
    root = reader.tree.close()
    if root.tag != "svg":
        raise Unreadable(tr("{name} is XML, but not an SVG picture. Use a picture instead."))
    return root


class _Reader:
    def __init__(self, text: str, limits: Limits) -> None:
        self.tree = TreeBuilder()
        self.limits = limits
        self.mentions = Counter(_ENTITY.findall(text) if "<!ENTITY" in text else ())
        self.entity_sizes: dict[str, int] = {}
        self.expanded_size = len(text)
        self.attribute_size = 0
        self.count = 0
        # Pasted SVG often lacks its declarations.
        self.open = [("", {"": _SVG, "xlink": _XLINK})]

    def declare(self, name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        """Add up what an entity will cost, before it is expanded."""
        if is_parameter or value is None:
            return
        if name in self.entity_sizes:  # used by an earlier entity, whose size is then wrong
            raise circular()
        inner = sum(self.entity_sizes.setdefault(other, 0) for other in _ENTITY.findall(value))
        self.entity_sizes[name] = len(value) + inner
        self.expanded_size += self.entity_sizes[name] * self.mentions[name]
        if self.expanded_size > self.limits.max_svg_bytes:
            raise too_large(self.limits)

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.count += 1
        self.attribute_size += sum(map(len, attributes.values()))  # A DOCTYPE can add defaults.
        if self.count > self.limits.max_svg_elements:
            raise too_many(self.limits)
        if self.attribute_size > self.limits.max_svg_bytes:
            raise too_large(self.limits)
        if len(self.open) > self.limits.max_svg_depth:
            raise too_deep(self.limits)
        spaces = self.open[-1][1]
        if declared := {k[6:]: v for k, v in attributes.items() if k.split(":")[0] == "xmlns"}:
            spaces = spaces | declared
        for key in [key for key in attributes if key.endswith(":href")]:
            if spaces.get(key[:-5]) == _XLINK:
                attributes.setdefault("href", attributes.pop(key))
        prefix, _, local = name.rpartition(":")
        tag = local if spaces.get(prefix) in (_SVG, "") else f"other:{local}"
        self.open.append((tag, spaces))
        self.tree.start(tag, attributes)

    def end(self, _: str) -> None:
        self.tree.end(self.open.pop()[0])
