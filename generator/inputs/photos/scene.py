"""What DINOv2 sees in a photo: what stands out, who is in it, and what kind of thing it shows.

Probes are small fitted networks that read maps from its tokens. `graphs/README.md` has the method.
"""

from collections.abc import Sequence
from dataclasses import astuple, replace
from functools import cache
from typing import Any

import numpy as np

from generator.art.masks import FloatMap, fitted, resized, sigmoid
from generator.art.raster import Pixels
from generator.basics.frozen import frozen
from generator.inputs.photos.heads import Head, find_heads, heads_in
from generator.inputs.photos.networks import GRAPHS, PATCHES, Box, Networks
from generator.inputs.photos.subject_masks import GRID_PX

FITTED = GRAPHS / "probes.npz"

_LEAST_RESEMBLANCE = 0.85
_LEAST_BETWEEN_PEOPLE = 0.94  # To DINOv2, any two people are much alike.
_LEAST_NEARNESS, _PETS_ARE_LIKELIER = 0.45, 0.12
_LEAST_ANIMAL = 0.01  # of the picture; a pet then says more than the person who holds it
_TOKEN_WIDTH = 384  # of one layer's token; the deepest comes last


@frozen(eq=False)
class Probe:
    """One hidden layer. Each map gets four outputs, for the quarters of a patch."""

    first: FloatMap
    first_bias: FloatMap
    second: FloatMap
    second_bias: FloatMap

    def maps(self, patches: FloatMap) -> FloatMap:
        """Logits, with twice the rows and columns of `patches`."""
        rows, columns, _ = patches.shape
        hidden = np.maximum(patches.reshape(rows * columns, -1) @ self.first + self.first_bias, 0)
        quarters = (hidden @ self.second + self.second_bias).reshape(rows, columns, -1, 2, 2)
        return np.asarray(quarters.transpose(2, 0, 3, 1, 4).reshape(-1, 2 * rows, 2 * columns))


@cache
def _fitted() -> dict[str, Any]:
    return dict(np.load(FITTED))


@cache
def _probe(name: str) -> Probe:
    """`subject` gives one map. `figures` gives two, and `heads` heads and their middles."""
    parts = (_fitted()[f"{name}.{part}"] for part in Probe.__match_args__)
    return Probe(*(part.astype(np.float32) for part in parts))


@frozen(eq=False)
class Scene:
    """Its maps are logits, on the masks' grid."""

    salience: FloatMap  # whatever stands out
    figures: FloatMap  # the people and animals that it is about, with what they wear and hold
    animals: FloatMap
    heads: tuple[Head, ...]  # everybody's, passers-by included
    embedding: FloatMap  # for `resembling`
    kind: str  # such as "cat", as the packs name it, if that can be told

    def with_evidence_of(self, wider: "Scene", box: Box) -> "Scene":
        """For a closer look at `box`, which by itself cannot tell who is only passing by."""
        rows, columns = wider.figures.shape
        left, top, right, bottom = np.rint(np.multiply(box, (columns, rows) * 2)).astype(int)
        salience, figures = (
            (own + resized(earlier[top:bottom, left:right], own.shape)) / np.float32(2)
            for own, earlier in ((self.salience, wider.salience), (self.figures, wider.figures))
        )
        return replace(self, salience=salience, figures=figures)

    def to_arrays(self) -> dict[str, Any]:
        return vars(self) | {"heads": [astuple(head) for head in self.heads]}

    @staticmethod
    def from_arrays(arrays: Any) -> "Scene":
        heads = tuple(Head(*row) for row in arrays["heads"].tolist())
        maps = arrays["salience"], arrays["figures"], arrays["animals"]
        return Scene(*maps, heads, arrays["embedding"], str(arrays["kind"]))


def find_scene(rgb: Pixels, networks: Networks, patch_count: int = PATCHES) -> Scene:
    """`rgb` is upright, and of any size; the network sees about 340 pixels of it each way."""
    shape = fitted(rgb.shape, GRID_PX)
    patches = networks.describe(rgb, patch_count)
    salience = resized(_probe("subject").maps(patches)[0], shape)
    figures, animals = (resized(one, shape) for one in _probe("figures").maps(patches))
    heads = heads_of(patches, shape)
    embedding = _embedding(patches, salience, figures, heads)
    has_animal = (animals > 0).mean() >= _LEAST_ANIMAL
    kind = _kind(mean_token(patches, sigmoid(animals if has_animal else salience)))
    return Scene(salience, figures, animals, heads, embedding, kind)


def heads_of(patches: FloatMap, shape: Sequence[int]) -> tuple[Head, ...]:
    return find_heads(_probe("heads").maps(patches), fitted(shape, GRID_PX))


def _kind(token: FloatMap) -> str:
    """Nothing unless it is near one of the kinds that were fitted."""
    fit = _fitted()
    away = token - fit["kinds.average"]
    nearness = fit["kinds.directions"] @ away / np.linalg.norm(away)
    nearness += _PETS_ARE_LIKELIER * np.isin(fit["kinds.names"], ("cat", "dog"))
    return str(fit["kinds.names"][nearness.argmax()]) if nearness.max() >= _LEAST_NEARNESS else ""


def _embedding(
    patches: FloatMap, salience: FloatMap, figures: FloatMap, heads: Sequence[Head]
) -> FloatMap:
    """Two mean tokens, which must both agree. People are told by their heads too, not the wall."""
    of_heads = np.zeros(figures.shape, np.float32)
    for head in heads_in(figures > 0, heads):
        of_heads[head.region(figures.shape, 0.8)] = 1
    if not of_heads.any():
        return np.array([mean_token(patches, sigmoid(salience))] * 2)
    # Shorter ones must agree more closely.
    length = np.float32(_LEAST_RESEMBLANCE / _LEAST_BETWEEN_PEOPLE) ** 0.5
    return length * np.array([mean_token(patches, one) for one in (sigmoid(figures), of_heads)])


def mean_token(patches: FloatMap, chance: FloatMap) -> FloatMap:
    """Of length 1."""
    weights = resized(chance, patches.shape) + np.float32(1e-6)
    token = np.tensordot(weights, patches[..., -_TOKEN_WIDTH:], 2)
    return np.asarray(token / np.linalg.norm(token), np.float32)


def resembling(embeddings: Sequence[FloatMap]) -> list[tuple[int, int]]:
    """Pairs that show the same thing, even if moved or relit: indices, the lower first."""
    if len(embeddings) < 2:
        return []
    tokens = np.stack(embeddings, axis=1)
    alike = np.triu((tokens @ tokens.transpose(0, 2, 1)).min(axis=0) >= _LEAST_RESEMBLANCE, 1)
    return [(first, second) for first, second in np.argwhere(alike).tolist()]
