"""Several files may be forms of one picture: SVG and PNG, small and large, original and edited.

Their names suggest that. Unless a camera or an export gave the names, their looks must agree.
"""

import hashlib
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

import cv2
import numpy as np

from generator.art.masks import as_mask, darkness, resized
from generator.art.raster import Pixels, on_white
from generator.basics.frozen import frozen
from generator.inputs.file_kinds import raster_format
from generator.inputs.pictures.clip_art import has_transparency
from generator.inputs.pictures.decode import Decoder
from generator.inputs.sources import Source, remembered
from generator.options.errors import Unreadable
from generator.options.limits import Limits

_EDITED = re.compile(
    r"[-_ ~](edit|edited|bearbeitet|modifié|ha editado|editad[oa]|editat|modificat[oa]|bewerkt"
    r"|edytowane|redigerad|redigeret|redigert|muokattu|upraveno|szerkesztett|düzenlendi|изменено"
    r"|змінено|編集済み|已修改|已编辑|已編輯|수정됨)(?=(\(\d+\))?$)"
)
_EDITED_ON_IPHONE = re.compile(r"(?<=^img_)e(?=\d{4}$)")
_ADDED_WORDS = re.compile(r"-[^\d_-]+$")
_SIZE = r"\d+ ?[x×] ?\d+(px)?|\d+ ?(px|dp|pt|w)|[1-4]x|thumb|thumbnail|small|medium|large|scaled"
_SIZES = re.compile(rf"([-_ .@]+({_SIZE}))+$")
_NUMBER = re.compile(r"(?<=[-_ .@])\d+$")
_USUAL_SIDES = re.compile(r"16|2[04]|3[26]|48|64|72|96|128|192|256|512|1024|2048")
_SIZES_IN_FOLDER = re.compile(rf"(thumbnail|{_SIZE}|[a-z]*dpi|original|full|size)s?|\d+|[\W_]")
_MOST_FORMS = 40
_CAMERA_NAME = re.compile(r"(img|dsc|pxl)?[_\d]*\d{4}[_\d]*")
_GLANCE_PX, _COMPARED_PX = 96, 12
_MOST_DIFFERENCE = 20  # levels, on average
_LEAST_AGREEMENT, _LEAST_WHEN_TINY = 0.94, 0.75
_TINY_PX = 48
_SHARP_PX = 256


@frozen(eq=False)
class _Glance:
    look: Pixels
    form: tuple[str, int]  # its format, and its longer side
    worth: tuple[bool, bool, int]  # A vector is best, and then one that needs no cutting out.
    number: str  # at the end of its name, unless that is its size
    folder: str  # without what names a size


def better_forms(
    pictures: Mapping[int, Source], others: Sequence[str], limits: Limits
) -> dict[int, int]:
    """By position: for each lesser form, the best one. `others` name the files beside them."""
    by_name = defaultdict(list)
    for index, stem in _plain_stems(pictures).items():
        by_name[stem].append(index)
    better: dict[int, int] = {}
    edits = _edits(pictures, others)
    for group in by_name.values():
        # A phone may call every upload "image.jpg", which says nothing.
        if len({pictures[index].name for index in group}) > 1:
            for best, *lesser in _alike(group, pictures, limits):
                better |= dict.fromkeys(lesser, best)
    for original, edited in edits.items():
        if (old := better.get(original, original)) != (new := better.get(edited, edited)):
            better = {lesser: new if best == old else best for lesser, best in better.items()}
            better[old] = new
    return better


def _plain_stems(pictures: Mapping[int, Source]) -> dict[int, str]:
    """Without what may be a size. An unusual one has to end the names of several pictures."""
    parts = {index: _name_and_number(picture) for index, picture in pictures.items()}
    endings = Counter(number for _, number in set(parts.values()))
    sides = {n for n in endings if _USUAL_SIDES.fullmatch(n) or (n[2:] and endings[n] > 2)}
    return {
        index: name if number in sides else f"{name} {number}".strip()
        for index, (name, number) in parts.items()
    }


def _name_and_number(source: Source) -> tuple[str, str]:
    stem = _SIZES.sub("", source.stem.casefold())
    number = _NUMBER.search(stem)
    return (_SIZES.sub("", stem[: number.start() - 1]), number[0]) if number else (stem, "")


def _edits(pictures: Mapping[int, Source], others: Sequence[str]) -> dict[int, int]:
    """For each original, the edited copy in its folder."""
    places = {n: (PurePosixPath(p.name).parent, p.stem.casefold()) for n, p in pictures.items()}
    index_at = {place: index for index, place in places.items()}
    sidecars = sorted(name for name in others if name.endswith(".json"))

    def has_sidecar(index: int) -> bool:
        name = pictures[index].name
        return "".join(sidecars[bisect_left(sidecars, name) :][:1]).startswith(name)

    edits = {}
    for index, (folder, stem) in places.items():
        original = index_at.get((folder, _EDITED_ON_IPHONE.sub("", _EDITED.sub("", stem))))
        if original in (None, index_at[folder, stem]):
            # In any language, Google Takeout adds a word and gives the copy no sidecar.
            original = index_at.get((folder, _ADDED_WORDS.sub("", stem)))
            if original is None or has_sidecar(index) or not has_sidecar(original):
                continue
        if original is not None and original != index_at[folder, stem]:
            edits[original] = index
    return edits


def _alike(group: list[int], pictures: Mapping[int, Source], limits: Limits) -> list[list[int]]:
    """The forms of each picture among these, the best first."""
    if _is_one_shot([pictures[index] for index in group]):
        return [sorted(group, key=lambda index: not pictures[index].name.lower().endswith("g"))]
    copies: dict[object, list[int]] = defaultdict(list)
    sizes = Counter(pictures[index].size for index in group)
    for index in group:
        source = pictures[index]
        copies[_digest(source) if sizes[source.size] > 1 else index].append(index)
    # Copies in an album and in its year need no decoding. A "cover.jpg" in every folder is a habit.
    if not 1 < len(copies) <= _MOST_FORMS:
        return list(copies.values())
    glances = [
        (glance, same) for same in copies.values() if (glance := _glance(pictures[same[0]], limits))
    ]
    found: dict[_Glance, list[int]] = {}
    for glance, same in sorted(glances, key=lambda pair: pair[0].worth, reverse=True):
        best = next((other for other in found if _are_forms(glance, other)), glance)
        found.setdefault(best, []).extend(same)
    return list(found.values())


def _is_one_shot(sources: Sequence[Source]) -> bool:
    """IMG_0536.HEIC and its JPEG. Decoding a folder of those to be sure would take minutes."""
    paths = [PurePosixPath(each.name.casefold()) for each in sources]
    is_pair = sorted(path.suffix for path in paths) in ([".heic", ".jpg"], [".heic", ".jpeg"])
    is_one_name = len({path.with_suffix("") for path in paths}) == 1
    return is_pair and is_one_name and bool(_CAMERA_NAME.fullmatch(paths[0].stem))


def _are_forms(one: _Glance, other: _Glance) -> bool:
    # Two of one format and size differ on purpose, and so do "scan 16" and "scan 24".
    if one.form == other.form or one.number != other.number:
        return False
    if one.form[0] == other.form[0] and one.folder != other.folder:
        return False
    difference = cv2.absdiff(one.look, other.look).mean()
    if min(one.look.std(), other.look.std()) < 1:
        return bool(difference <= _MOST_DIFFERENCE)
    # Any two line drawings are mostly white, so their lines must agree as well.
    agreement = np.corrcoef(one.look.ravel(), other.look.ravel())[0, 1]
    is_tiny = any(0 < each.form[1] <= _TINY_PX for each in (one, other))
    least = _LEAST_WHEN_TINY if is_tiny else _LEAST_AGREEMENT
    return bool(difference <= _MOST_DIFFERENCE * (1 + is_tiny / 2) and agreement >= least)


@remembered(2000)
def _digest(source: Source) -> object:
    try:
        return hashlib.sha256(source.read()).digest()
    except Unreadable:
        return source


@remembered(2000)  # Each preview takes the inventory again.
def _glance(source: Source, limits: Limits) -> _Glance | None:
    try:
        data = source.read()
        if kind := raster_format(data[:256]):
            decoder = Decoder(data, limits.max_pixels)
            pixels, side = decoder.at(_GLANCE_PX), decoder.longer_side
        else:
            from generator.inputs.svg.read_svg import clean_svg

            page = clean_svg(data, limits).page
            pixels, side = page.draw(page.box, 2 * _GLANCE_PX), 0
    except Unreadable:
        return None  # Reading it will say what is wrong.
    rgb = on_white(pixels)
    rgb = cv2.resize(rgb, (2 * _GLANCE_PX,) * 2) if max(rgb.shape) < _GLANCE_PX else rgb
    dark = darkness(rgb)
    left, top, width, height = cv2.boundingRect(as_mask(dark > 0.3 * dark.max()))
    content = rgb[top : top + height, left : left + width] if width else rgb
    look = cv2.GaussianBlur(resized(content, (_COMPARED_PX,) * 2), (3, 3), 0)
    worth = not kind, side >= _SHARP_PX and has_transparency(pixels), side
    _, number = _name_and_number(source)
    folder = _SIZES_IN_FOLDER.sub("", str(PurePosixPath(source.name.casefold()).parent))
    form = kind or "SVG", side
    return _Glance(np.asarray(look), form, worth, number * (number != str(side)), folder)
