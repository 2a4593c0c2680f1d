"""Refit generator/inputs/photos/graphs/probes.npz, in a few minutes.

    python -m scripts.fit_photo_probes ECSSD            subject and heads
    python -m scripts.fit_photo_probes ECSSD COCO       figures and kinds

Each folder has photos/STEM.jpg and masks/STEM.png, under its data set's own numbers.
"""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from generator.art.masks import FloatMap, resized, sigmoid
from generator.inputs.photos.download import fetch_model_files
from generator.inputs.photos.heads import WIDTH, heads_in
from generator.inputs.photos.networks import Networks
from generator.inputs.photos.scene import FITTED, Probe, heads_of, mean_token
from scripts.photo_examples import Example, read_examples, views, views_of_figures

STEPS, RATE, DECAY, DROPOUT = 2500, 2e-3, 0.05, 0.25
PHOTOS_A_STEP, PATCHES_A_PHOTO = 16, 64
ANIMALS = frozenset(
    [
        "animal",
        "bear",
        "bird",
        "butterfly",
        "cat",
        "cow",
        "deer",
        "dog",
        "duck",
        "elephant",
        "fish",
        "giraffe",
        "goat",
        "horse",
        "lizard",
        "monkey",
        "penguin",
        "rabbit",
        "sheep",
        "snail",
        "spider",
        "squirrel",
        "tiger",
    ]
)


@dataclass(frozen=True)
class Lesson:
    """A row for each patch."""

    tokens: Any
    targets: FloatMap
    weights: FloatMap


def lesson(patches: FloatMap, targets: list[FloatMap], weight: FloatMap) -> Lesson:
    rows, columns, _ = patches.shape

    def quartered(maps: list[FloatMap]) -> FloatMap:
        small = np.array([resized(one, (2 * rows, 2 * columns)) for one in maps], np.float32)
        split = small.reshape(-1, rows, 2, columns, 2)
        return split.transpose(1, 3, 0, 2, 4).reshape(rows * columns, -1)

    tokens = patches.reshape(rows * columns, -1)
    return Lesson(tokens, quartered(targets), quartered([weight] * len(targets)))


def subject_lesson(patches: FloatMap, example: Example) -> Lesson:
    return lesson(patches, [example.subject], _weight(example))


def figures_lesson(patches: FloatMap, example: Example) -> Lesson:
    is_animal = example.kind in ANIMALS
    is_figure = is_animal or example.kind == "person"
    targets = [example.subject * is_figure, example.subject * is_animal]
    return lesson(patches, targets, _weight(example))


def _weight(example: Example) -> FloatMap:
    """IoU counts a small subject as much as a large one."""
    share = float(example.subject.mean()) or 0.5
    return np.full_like(example.subject, (0.25 / max(share, 0.05)) ** 0.5)


def heads_lesson(patches: FloatMap, example: Example) -> Lesson:
    y, x = np.indices(example.subject.shape) + 0.5
    away = np.full(x.shape, 99.0)  # 1 on a head's outline
    for at_x, at_y, height in example.heads:
        away = np.minimum(away, np.hypot((x - at_x) / WIDTH, y - at_y) / (height / 2))
    targets = [(away < 1).astype(np.float32), np.exp(-2 * away**2).astype(np.float32)]
    return lesson(patches, targets, (example.labelled * (1 + 2 * (away < 1.5))).astype(np.float32))


def fit(lessons: list[Lesson], hidden: int) -> Probe:
    """Cross-entropy, by Adam with weight decay and dropout."""
    random = np.random.default_rng(0)
    sample = np.concatenate([one.tokens[::29] for one in lessons]).astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0)
    outputs = lessons[0].targets.shape[1]
    shapes = (len(mean), hidden), (hidden,), (hidden, outputs), (outputs,)
    values = [random.normal(0, 0.02, shape).astype(np.float32) for shape in shapes]
    drifts, squares = ([np.zeros_like(value) for value in values] for _ in range(2))
    for step in range(1, STEPS + 1):
        tokens, targets, weights = _batch(lessons, random)
        kept = random.random(tokens.shape, np.float32) > DROPOUT
        inputs = (tokens - mean) / (spread * (1 - DROPOUT)) * kept
        middle = np.maximum(inputs @ values[0] + values[1], 0)
        error = (sigmoid(middle @ values[2] + values[3]) - targets) * weights / len(inputs)
        back = error @ values[2].T * (middle > 0)
        slopes = inputs.T @ back, back.sum(axis=0), middle.T @ error, error.sum(axis=0)
        rate = RATE * min(step / 200, 1 - step / STEPS)
        for value, slope, drift, square in zip(values, slopes, drifts, squares, strict=True):
            drift += 0.1 * (slope - drift)
            square += max(0.01, 1 / step) * (slope**2 - square)
            value -= rate * (drift / (np.sqrt(square) + 1e-8) + DECAY * value)
    first = values[0] / spread[:, None]
    return Probe(first, values[1] - mean @ first, values[2], values[3])


def _batch(lessons: list[Lesson], random: np.random.Generator) -> list[FloatMap]:
    parts = []
    for number in random.integers(len(lessons), size=PHOTOS_A_STEP):
        one = lessons[number]
        rows = random.integers(len(one.tokens), size=PATCHES_A_PHOTO)
        parts.append((one.tokens[rows], one.targets[rows], one.weights[rows]))
    return [np.concatenate(part, dtype=np.float32) for part in zip(*parts, strict=True)]


def fit_subject(described: list[tuple[str, FloatMap, Example]]) -> Probe:
    kinds = "whole", "mirrored", "closer", "scenery"
    return fit([subject_lesson(p, view) for kind, p, view in described if kind in kinds], 48)


def fit_heads(described: list[tuple[str, FloatMap, Example]]) -> Probe:
    lessons = [(heads_lesson(patches, view), len(view.heads)) for _, patches, view in described]
    return fit([one for one, heads in lessons for _ in range(4 if heads else 1)], 32)


def fit_figures(described: list[tuple[Any, Example]]) -> Probe:
    return fit([figures_lesson(patches, view) for patches, view in described], 64)


def fit_kinds(described: list[tuple[Any, Example]]) -> dict[str, Any]:
    """The direction in which each kind's subjects lie from the average subject."""
    shown = [(patches, view) for patches, view in described if view.subject.mean() > 0.01]
    tokens = np.array([mean_token(p.astype(np.float32), view.subject) for p, view in shown])
    kinds, average = np.array([view.kind for _, view in shown]), tokens.mean(axis=0)
    names = sorted(set(kinds.tolist()) - {"", "animal", "person"})
    directions = np.array([tokens[kinds == name].mean(axis=0) - average for name in names])
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    return {"names": np.array(names), "average": average, "directions": directions}


def with_heads(example: Example, networks: Networks) -> Example:
    """As the `heads` probe finds them. They only say where to crop."""
    rows, columns = example.subject.shape
    heads = heads_in(
        example.subject > 0, heads_of(networks.describe(example.rgb), example.rgb.shape)
    )
    found = [(head.x * columns, head.y * rows, head.height * rows) for head in heads]
    return replace(example, heads=np.array(found).reshape(-1, 3))


def save(fitted: dict[str, dict[str, Any]]) -> None:
    """What was not fitted again stays."""
    arrays = dict(np.load(FITTED))
    for name, parts in fitted.items():
        for part, values in parts.items():
            arrays[f"{name}.{part}"] = values if part == "names" else values.astype(np.float16)
    np.savez_compressed(FITTED, **arrays)


def main(ecssd: Path, coco: Path | None = None) -> None:
    networks, examples = Networks(fetch_model_files(None)), read_examples(ecssd)
    if coco is None:
        seen = [(kind, networks.describe(view.rgb), view) for kind, _, view in views(examples)]
        save({"subject": vars(fit_subject(seen)), "heads": vars(fit_heads(seen))})
        return
    examples += (with_heads(example, networks) for example in read_examples(coco))
    clear = views_of_figures([example for example in examples if example.kind != "mixed"])
    described = [(networks.describe(view.rgb).astype(np.float16), view) for view in clear]
    save({"figures": vars(fit_figures(described)), "kinds": fit_kinds(described)})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
