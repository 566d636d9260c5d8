"""Scanning, for the page. It runs under Pyodide, and the worker runs the networks."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

import numpy as np

from nonokit.errors import NonogramError
from nonokit.formats.nested.json_fields import fields_of
from nonokit.scanning.networks import STRIDE, Name
from nonokit.scanning.pipeline import scan_pixels
from nonokit.scanning.pixels import Floats, Pixels
from nonokit.scanning.scans import Scan

Network = Callable[[Name, bytes, int, int], Awaitable[Any]]


async def answer(fields: str, data: Any, network: Network) -> str:
    """`data` is a canvas's pixels, as a JavaScript array."""

    async def run(name: Name, pixels: Pixels) -> Floats:
        height, width = pixels.shape[:2]
        planes = np.frombuffer(
            (await network(name, pixels.tobytes(), height, width)).to_bytes(), np.float32
        )
        return planes.reshape(-1, height // STRIDE, width // STRIDE)

    asked = json.loads(fields)
    corners, size = [complex(*point) for point in asked.get("corners", ())], asked.get("size")
    try:
        pixels = np.frombuffer(data.to_bytes(), np.uint8).reshape(-1, asked["width"], 4)[..., :3]
        found = await scan_pixels(run, pixels, corners, size and tuple(size))
        scans = [one for one in found if isinstance(one, Scan)]
        if not scans:
            return json.dumps({"error": str(found[0])})
    except MemoryError:
        return json.dumps(
            {"error": "the picture is too large for this device; crop it to the puzzle"}
        )
    except NonogramError as error:
        return json.dumps({"error": str(error)})
    return json.dumps(
        {"value": list(map(_fields, scans))}, default=lambda point: [point.real, point.imag]
    )


def _fields(scan: Scan) -> dict[str, Any]:
    places = scan._places
    lines = [
        {"axis": line.axis, "line": line.number, "strip": strip, "numbers": places.numbers[line]}
        for line, strip in places.strips.items()
    ]
    drawn = {"corners": places.corners, "lines": lines, "digitHeight": places.height}
    return scan.to_fields() | drawn | {"puzzle": fields_of(scan.puzzle)}
