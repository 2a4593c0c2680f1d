"""Examples for `fit_photo_probes.py`: photos with masks, and views made from them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from generator.art.masks import FloatMap, bounds, resized
from generator.art.raster import Pixels
from generator.basics.geometry import Floats

# Model-labelled: the centre and height of each head, in pixels. A crowd has others besides.
HEADS = Path(__file__).with_name("ecssd_heads.json")
# Model-labelled: what each subject is. "mixed" has a person or an animal and something else.
KINDS = Path(__file__).with_name("photo_kinds.json")


@dataclass(frozen=True)
class Example:
    rgb: Pixels
    subject: FloatMap
    heads: Floats  # rows of x, y and height
    labelled: FloatMap  # where no head goes unlisted
    kind: str = ""


def read_examples(folder: Path) -> list[Example]:
    labels = json.loads(HEADS.read_text())
    by_kind = json.loads(KINDS.read_text())
    kinds = {stem: kind for kind, stems in by_kind.items() for stem in stems.split()}
    examples = []
    for path in sorted((folder / "photos").glob("*.jpg")):
        rgb = np.ascontiguousarray(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB), np.uint8)
        mask = np.asarray(cv2.imread(str(folder / "masks" / f"{path.stem}.png"), 0), np.uint8)
        subject = (mask > 127).astype(np.float32)
        label = labels.get(path.stem, {"crowd": False, "heads": []})
        heads = np.array(label["heads"], float).reshape(-1, 3)
        labelled = subject.copy() if label["crowd"] else np.ones_like(subject)
        for x, y, height in label["heads"]:
            cv2.circle(labelled, (x, y), round(0.7 * height), (1,), -1)
        examples.append(Example(rgb, subject, heads, labelled, kinds.get(path.stem, "")))
    return examples


def cropped(example: Example, left: int, top: int, right: int, bottom: int) -> Example:
    part = np.s_[max(top, 0) : bottom, max(left, 0) : right]
    heads = example.heads - (max(left, 0), max(top, 0), 0)
    rgb, subject, labelled = example.rgb, example.subject, example.labelled
    return Example(rgb[part], subject[part], heads, labelled[part], example.kind)


def mirrored(example: Example) -> Example:
    heads = example.heads * (-1, 1, 1) + (example.rgb.shape[1], 0, 0)
    layers = example.rgb, example.subject, example.labelled
    rgb, subject, labelled = (layer[:, ::-1].copy() for layer in layers)
    return Example(rgb, subject, heads, labelled, example.kind)


def closer(example: Example, random: np.random.Generator) -> Example:
    """Snapshots are often filled or overflowed by their subject, which ECSSD's seldom are."""
    size = np.array(example.subject.shape[::-1] * 2)
    box, frame = np.array(bounds(example.subject > 0)) * size, size * (0, 0, 1, 1)
    edges = box + (frame - box) * random.uniform(-0.2, 0.8, 4).clip(0)
    edges[3] -= random.uniform(-0.3, 0.4) * (box[3] - box[1])
    return cropped(example, *edges.astype(int).tolist())


def around_a_head(example: Example, random: np.random.Generator) -> Example:
    x, y, height = random.choice(example.heads)
    edges = (x, y, x, y) + height * random.uniform(0.7, 3, 4) * (-1, -0.6, 1, 1.2)
    return cropped(example, *edges.astype(int).tolist())


def scenery(example: Example) -> Iterator[Example]:
    """The widest strip beside the subject, if there is room for one."""
    rows, columns = example.subject.shape
    left, top, right, bottom = (
        np.array(bounds(example.subject > 0)) * ((columns, rows) * 2)
    ).astype(int)
    strips = [
        (0, 0, left, rows),
        (right, 0, columns, rows),
        (0, 0, columns, top),
        (0, bottom, columns, rows),
    ]
    widest = max(strips, key=lambda strip: min(strip[2] - strip[0], strip[3] - strip[1]))
    if min(widest[2] - widest[0], widest[3] - widest[1]) >= 110:
        yield cropped(example, *widest)


def mosaic(four: list[Example]) -> Example:
    """Heads as small as a large group's."""
    tiles = [
        [resized(layer, (200, 200)) for layer in (one.rgb, one.subject, one.labelled)]
        for one in four
    ]
    rgb, subject, labelled = (
        np.vstack([np.hstack(layers[:2]), np.hstack(layers[2:])])
        for layers in zip(*tiles, strict=True)
    )
    heads = [
        one.heads * 200 / np.array(one.rgb.shape)[[1, 0, 0]] + (k % 2 * 200, k // 2 * 200, 0)
        for k, one in enumerate(four)
    ]
    return Example(rgb, subject, np.vstack(heads), labelled)


def views(examples: list[Example]) -> Iterator[tuple[str, int, Example]]:
    """Each with its kind, and the number of the photo that it came from (-1 for several)."""
    random = np.random.default_rng(0)
    for number, example in enumerate(examples):
        yield "whole", number, example
        yield "mirrored", number, mirrored(example)
        yield "closer", number, closer(mirrored(example) if number % 2 else example, random)
        for strip in scenery(example):
            yield "scenery", number, strip
        if len(example.heads):
            yield "head", number, around_a_head(example, random)
            yield "head", number, around_a_head(mirrored(example), random)
    peopled = [example for example in examples if len(example.heads)]
    for _ in range(40):
        four = [peopled[k] for k in random.choice(len(peopled), 4, replace=False)]
        yield (
            "mosaic",
            -1,
            mosaic([mirrored(one) if random.random() < 0.5 else one for one in four]),
        )


def views_of_figures(examples: list[Example]) -> Iterator[Example]:
    """People get the most, since they are seen in the most ways, and from closest."""
    random = np.random.default_rng(0)
    for example in examples:
        yield from (example, closer(mirrored(example), random), *scenery(example))
        if len(example.heads) or example.kind in ("cat", "dog"):
            yield from (mirrored(example), closer(example, random))
        if len(example.heads):
            yield around_a_head(example, random)
