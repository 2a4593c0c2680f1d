"""Run the two pretrained networks: DINOv2 tells what is where, and SAM draws outlines."""

import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from generator.art.masks import FloatMap, resized
from generator.art.raster import Pixels
from generator.basics.frozen import frozen
from generator.inputs.photos.download import DINO, SAM, ModelFiles, Published, require_intact

GRAPHS = Path(__file__).parent / "graphs"
STEPS, SCALES = ":steps", ":scales"  # end the names of the two halves of a rounded matrix
_MOST_STEPS = 63  # With 127, sums overflow on processors that have only AVX2.
SAM_PX, QUICK_SAM_PX = 448, 384  # Its attention windows tile these with no padding.
PATCH_PX = 14
PATCHES, CLOSER_PATCHES = 576, 320  # A subject that fills the view needs fewer.
_MEAN, _SPREAD = np.array([[123.675, 116.28, 103.53], [58.395, 57.12, 57.375]], np.float32)

Box = tuple[float, float, float, float]  # left, top, right, bottom, in fractions of the picture
Point = tuple[float, float]  # in fractions of the picture


@frozen
class Prompt:
    box: Box | None = None
    keep: Sequence[Point] = ()
    drop: Sequence[Point] = ()


class Networks:
    """Each loads on first use, so taps, which need only SAM's small decoder, start at once.

    Any method may raise `ModelsUnavailable`. Threads may share one.
    """

    def __init__(self, files: ModelFiles, threads: int = 1) -> None:
        self._files, self._threads = files, threads
        self._sessions: dict[str, Any] = {}
        self._checked: set[Published] = set()
        self._loading = threading.Lock()

    def check(self) -> None:
        """That both files are whole: now, and not halfway through a photo."""
        self._check(self._files.sam, SAM)
        self._check(self._files.dino, DINO)

    def describe(self, rgb: Pixels, patches: int = PATCHES) -> FloatMap:
        """DINOv2's tokens, in a grid with one for each patch of the picture."""
        aspect = np.clip(rgb.shape[1] / rgb.shape[0], 1 / 4, 4)
        columns, rows = (round((patches * ratio) ** 0.5) for ratio in (aspect, 1 / aspect))
        picture = _normalised(rgb, columns * PATCH_PX, rows * PATCH_PX)
        (tokens,) = self._session("dino").run(None, {"picture": picture})
        return np.asarray(tokens[1:].reshape(rows, columns, -1))  # The first is of no patch.

    def encode(self, rgb: Pixels) -> list[FloatMap]:
        """SAM's view of the picture, stretched square, at three levels from fine to coarse."""
        picture = _normalised(rgb, SAM_PX, SAM_PX)
        return list(self._session("sam_encoder").run(None, {"picture": picture}))

    def encode_quickly(self, rgb: Pixels) -> list[FloatMap]:
        """In half the time. It serves where a box and a hint say what to outline."""
        picture = _normalised(rgb, QUICK_SAM_PX, QUICK_SAM_PX)
        return list(self._session("sam_quick_encoder").run(None, {"picture": picture}))

    def decode(
        self, levels: Sequence[FloatMap], prompt: Prompt, hint: FloatMap | None = None
    ) -> tuple[FloatMap, FloatMap]:
        """Four guesses of `prompt` as square logits, and SAM's guess at the IoU of each.

        The first suits a clear prompt; the others are a whole, a part and a smaller part.
        """
        corners = [prompt.box[:2], prompt.box[2:]] if prompt.box else []
        labels = [2, 3][: len(corners)] + [1] * len(prompt.keep) + [0] * len(prompt.drop)
        blank = np.zeros(levels[0].shape[2:], np.float32)
        inputs = dict(zip(("fine", "middle", "coarse"), levels, strict=True)) | {
            "points": np.array([*corners, *prompt.keep, *prompt.drop, (0, 0)], np.float32),
            "labels": np.array([*labels, -1], np.int64),
            "hint": (blank if hint is None else resized(hint, blank.shape))[None, None],
            "hinted": np.array([hint is not None], np.float32),
        }
        masks, scores = self._session("sam_decoder").run(None, inputs)
        return masks, scores

    def _check(self, path: Path, source: Published) -> None:
        if source not in self._checked:
            require_intact(path, source)
            self._checked.add(source)

    def _session(self, graph: str) -> Any:
        with self._loading:
            if graph not in self._sessions:
                path, source = (
                    (self._files.dino, DINO) if graph == "dino" else (self._files.sam, SAM)
                )
                self._check(path, source)
                self._sessions[graph] = self._loaded(graph, path)
        return self._sessions[graph]

    def _loaded(self, graph: str, path: Path) -> Any:
        # It reads this as it loads. Without it, it stores a device id and reports to Microsoft.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from safetensors import safe_open

        onnxruntime.disable_telemetry_events()  # those that go to Windows itself
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.inter_op_num_threads = self._threads, 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 3
        options.enable_mem_pattern = False  # It would reserve as much again, for each shape.
        names = (GRAPHS / f"{graph}.txt").read_text().split()
        with safe_open(path, "np") as file:
            arrays = [_weight(file, name) for name in names]
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in arrays]
        options.add_external_initializers(names, values)
        return onnxruntime.InferenceSession(
            GRAPHS / f"{graph}.onnx", options, providers=["CPUExecutionProvider"]
        )


def _weight(file: Any, name: str) -> Any:
    """Matrices are rounded to bytes, which multiply much faster and take less memory."""
    values = file.get_tensor(name.removesuffix(STEPS).removesuffix(SCALES))
    if not name.endswith((STEPS, SCALES)):
        return values
    scales = np.abs(values).max(axis=1).clip(1e-12) / np.float32(_MOST_STEPS)
    if name.endswith(SCALES):
        return scales
    return np.ascontiguousarray(np.rint(values / scales[:, None]).astype(np.int8).T)


def _normalised(rgb: Pixels, width: int, height: int) -> FloatMap:
    planes = np.array(cv2.split(resized(rgb, (height, width))), np.float32)
    return np.asarray((planes - _MEAN[:, None, None]) / _SPREAD[:, None, None])[None]
