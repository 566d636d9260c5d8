"""Runs the two networks that `training` makes, and finds the peaks in their output.

The browser can run a network only asynchronously, so every step that needs one is a coroutine.
"""

import os
from collections.abc import Awaitable, Callable
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from nonokit.engine.limits import Limits
from nonokit.extras import require
from nonokit.scanning.pixels import Floats, Pixels, Points

Name: TypeAlias = Literal["finder", "reader"]
RunNetwork: TypeAlias = Callable[[Name, Pixels], Awaitable[Floats]]
"""It takes a picture whose sides are multiples of 16, and gives planes of half its size."""

STRIDE = 2
MOST_DETECTION_PIXELS = 4_500_000
"""The finder skips any level of the pyramid that has more pixels than this."""
_BAND = 1_000_000  # A network gets this many pixels at a time, which bounds the memory.
_OVERLAP = 32


class CellState(IntEnum):
    """What the finder takes a cell to be. The values are in the order of its planes."""

    UNTOUCHED = 0
    FILLED = 1
    CROSSED = 2


class Peaks(NamedTuple):
    places: Points
    strengths: Floats
    outputs: Floats
    """For each peak, this has the value of every plane there."""


async def run_natively(name: Name, pixels: Pixels) -> Floats:
    return np.asarray(_session(name).run(None, {"pixels": pixels[None]})[0][0])


def within_limits(run: RunNetwork, limits: Limits) -> RunNetwork:
    """Makes each run look at the clock first. No stage of a scan goes long without one."""

    async def timed(name: Name, pixels: Pixels) -> Floats:
        limits.check_time()
        return await run(name, pixels)

    return timed


@cache
def _session(name: Name) -> Any:
    # Otherwise ONNX Runtime notes each run under an ID for the device, to send to its makers.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    runtime = require("onnxruntime", "scan")
    options = runtime.SessionOptions()
    options.log_severity_level = 3
    # Memory patterns help only when pictures have the same size.
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    model = (Path(__file__).parent / "models" / f"{name}.onnx").read_bytes()
    return runtime.InferenceSession(model, options, ["CPUExecutionProvider"])


async def planes_of(run: RunNetwork, name: Name, pixels: Pixels) -> Floats:
    """Runs a network on a picture of any size, one band of rows at a time."""
    height, width = pixels.shape[:2]
    padded = np.pad(pixels, ((0, -height % 16), (0, -width % 16), (0, 0)), "edge")
    step, bands = max(256, _BAND // width // 16 * 16), []
    for top in range(0, height, step):
        above = min(top, _OVERLAP)
        planes = await run(name, padded[top - above : top + step + _OVERLAP])
        bands.append(planes[:, above // STRIDE : (above + step) // STRIDE])
    return np.concatenate(bands, 1)[:, : -(-height // STRIDE), : -(-width // STRIDE)]


def peaks_in(planes: Floats, which: int, least: float) -> Peaks:
    """Returns the peaks of one plane that have at least this likelihood."""
    logits = np.pad(planes[which], 1, constant_values=-30)
    ys, xs = np.nonzero(logits > np.log(least / (1 - least)))
    downs, acrosses = np.mgrid[-1:2, -1:2].reshape(2, 9)
    around = logits[ys[:, None] + downs, xs[:, None] + acrosses]
    is_peak = around.argmax(1) == 4
    ys, xs, heat = ys[is_peak] - 1, xs[is_peak] - 1, likelihood(around[is_peak])
    shift = (heat * (acrosses + 1j * downs)).sum(1) / heat.sum(1)
    # The shift is enlarged because the 3×3 window cuts off a peak's tails.
    places = STRIDE * (xs + 1j * ys + (0.5 + 0.5j) + 1.3 * shift)
    return Peaks(places, heat[:, 4], planes[:, ys, xs].T)


def likelihood(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-30, 30))))
