"""Runs the two networks that `training` makes, and finds the spots that they light up.

The browser can run a network only asynchronously, so every step that needs one is a coroutine.
"""

import os
from collections.abc import Awaitable, Callable
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from nonokit.extras import require
from nonokit.scanning.pixels import Floats, Pixels, Points

Name: TypeAlias = Literal["finder", "reader"]
Run: TypeAlias = Callable[[Name, Pixels], Awaitable[Floats]]
"""From a picture whose sides are multiples of 16 to planes of half its size."""

STRIDE = 2
_BAND = 1_000_000  # pixels at a time, which bounds the memory
_OVERLAP = 32


class Look(IntEnum):
    """What the finder takes a cell for, in the order of its planes."""

    UNTOUCHED = 0
    FILLED = 1
    CROSSED = 2


class Spots(NamedTuple):
    places: Points
    strengths: Floats
    said: Floats
    """For each, what every plane says there."""


async def run_here(name: Name, pixels: Pixels) -> Floats:
    return np.asarray(_session(name).run(None, {"pixels": pixels[None]})[0][0])


@cache
def _session(name: Name) -> Any:
    # Otherwise it notes each run under an ID for the device, to send to its makers.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    runtime = require("onnxruntime", "scan")
    options = runtime.SessionOptions()
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # no two pictures have one size
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    model = (Path(__file__).parent / "models" / f"{name}.onnx").read_bytes()
    return runtime.InferenceSession(model, options, ["CPUExecutionProvider"])


async def planes_of(run: Run, name: Name, pixels: Pixels) -> Floats:
    """For a picture of any size."""
    height, width = pixels.shape[:2]
    padded = np.pad(pixels, ((0, -height % 16), (0, -width % 16), (0, 0)), "edge")
    step, bands = max(256, _BAND // width // 16 * 16), []
    for top in range(0, height, step):
        above = min(top, _OVERLAP)
        planes = await run(name, padded[top - above : top + step + _OVERLAP])
        bands.append(planes[:, above // STRIDE : (above + step) // STRIDE])
    return np.concatenate(bands, 1)[:, : -(-height // STRIDE), : -(-width // STRIDE)]


def spots_in(planes: Floats, which: int, least: float) -> Spots:
    """The peaks of one plane that are at least this likely."""
    logits = np.pad(planes[which], 1, constant_values=-30)
    ys, xs = np.nonzero(logits > np.log(least / (1 - least)))
    downs, acrosses = np.mgrid[-1:2, -1:2].reshape(2, 9)
    around = logits[ys[:, None] + downs, xs[:, None] + acrosses]
    peaks = around.argmax(1) == 4
    ys, xs, heat = ys[peaks] - 1, xs[peaks] - 1, likelihood(around[peaks])
    shift = (heat * (acrosses + 1j * downs)).sum(1) / heat.sum(1)
    places = STRIDE * (xs + 1j * ys + (0.5 + 0.5j) + 1.3 * shift)  # the window cuts a bump's tails
    return Spots(places, heat[:, 4], planes[:, ys, xs].T)


def likelihood(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-30, 30))))
