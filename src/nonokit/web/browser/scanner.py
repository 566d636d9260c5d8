"""Scanning, for the page. It runs under Pyodide, and the worker runs the networks.

Python keeps nothing between calls, since the page may start it afresh at any time. Each puzzle's
review goes to the page as a sealed `state`, which comes back with the next edit. The page undoes an
edit by going back to an earlier state.
"""

import base64
import json
import pickle
from collections.abc import Awaitable, Callable
from typing import Any

import numpy as np

from nonokit.clues import BLOT, Line
from nonokit.errors import NonogramError, ParseError
from nonokit.grid import BLANK, UNKNOWN
from nonokit.scanning.from_corners import scan_from_corners
from nonokit.scanning.networks import STRIDE, Name, RunNetwork
from nonokit.scanning.pipeline import scan_pixels
from nonokit.scanning.pixels import Floats, Pixels
from nonokit.scanning.review.rereading import has_corrections, is_same_puzzle, with_corrections
from nonokit.scanning.review.reviews import Review
from nonokit.scanning.scans import Scan
from nonokit.scanning.unreadable import UnreadablePuzzleError
from nonokit.web.browser.scan_fields import Fields, review_fields

Network = Callable[[Name, bytes, int, int], Awaitable[Any]]


async def answer(fields: str, data: Any, network: Network) -> str:
    """`data` is a canvas's pixels, as a JavaScript array. An edit of a review needs none."""

    async def run(name: Name, pixels: Pixels) -> Floats:
        height, width = pixels.shape[:2]
        planes = np.frombuffer(
            (await network(name, pixels.tobytes(), height, width)).to_bytes(), np.float32
        )
        return planes.reshape(-1, height // STRIDE, width // STRIDE)

    try:
        value = await _value(json.loads(fields), data, run)
    except MemoryError:
        return json.dumps(
            {"error": "the picture is too large for this device; crop it to the puzzle"}
        )
    except NonogramError as error:
        return json.dumps({"error": str(error)})
    return json.dumps({"value": value}, default=lambda point: [point.real, point.imag])


async def _value(asked: Fields, data: Any, run: RunNetwork) -> Fields | list[Fields]:
    if "edit" in asked:
        review = _unsealed(asked["state"])
        if not _is_stale(review, asked["edit"]):
            _edit(review, asked["edit"])
        return _sealed(review)
    pixels = np.frombuffer(data.to_bytes(), np.uint8).reshape(-1, asked["width"], 4)[..., :3]
    if "corners" not in asked:
        return list(map(_found_fields, await scan_pixels(run, pixels)))
    corners, size = [complex(*point) for point in asked["corners"]], asked.get("size")
    scan = await scan_from_corners(run, pixels, corners, size and tuple(size))
    return _reread(scan, asked["earlier"])


def _sealed(review: Review) -> Fields:
    return review_fields(review) | {"state": base64.b64encode(pickle.dumps(review)).decode()}


def _unsealed(state: str) -> Review:
    """A state comes only from `_sealed`, by way of the same page's memory."""
    review: Review = pickle.loads(base64.b64decode(state))
    return review


def _found_fields(found: Scan | ParseError) -> Fields:
    if isinstance(found, Scan):
        return _sealed(Review(found))
    assert isinstance(found, UnreadablePuzzleError)
    left, top, right, bottom = found.box
    frame = [[left, top], [right, top], [right, bottom], [left, bottom]]
    return {"fault": str(found), "frame": frame}


def _reread(scan: Scan, earlier: list[Fields]) -> Fields:
    """Gives a scan the place of the puzzle that lies where it does, or a new place at the end."""
    for place, puzzle in enumerate(earlier):
        if is_same_puzzle(scan, [complex(*point) for point in puzzle["frame"]]):
            before = _unsealed(puzzle["state"]) if "state" in puzzle else None
            review, news = _in_place_of(before, scan)
            return {"place": place, "review": _sealed(review), "news": news}
    return {"place": len(earlier), "review": _sealed(Review(scan)), "news": ""}


def _in_place_of(before: Review | None, scan: Scan) -> tuple[Review, str]:
    if not before or not has_corrections(before):
        return Review(scan), ""
    if review := with_corrections(scan, before):
        return review, "Your corrections were kept."
    return Review(scan), "Your corrections do not fit this reading. Undo brings them back."


def _is_stale(review: Review, edit: Fields) -> bool:
    """Says whether an edit names a colour or a block that the one just before it took away.

    The second half of a double click does, as it comes before the page has been drawn again.
    """
    signs = {edit[name] for name in ("color", "into", "mark") if edit.get(name)}
    if not signs <= {*review.palette, BLANK, UNKNOWN}:
        return True
    return "block" in edit and edit["block"] >= len(review.clue(Line(*edit["line"])))


def _edit(review: Review, edit: Fields) -> None:
    match edit:
        case {"action": "answer", "card": card, "answer": place}:
            doubts = review.scan.doubts + review.scan.corrections
            review.take(doubts[card].answers[place])
        case {"action": "numbers", "line": line, "lengths": lengths}:
            numbers = lengths and [BLOT if length == UNKNOWN else length for length in lengths]
            review.set_numbers(Line(*line), numbers)
        case {"action": "paint", "line": line, "block": place, "color": letter}:
            review.paint_block(Line(*line), place, letter)
        case {"action": "edge", "side": side, "count": count}:
            review.move_edge(side, count)
        case {"action": "mark", "cells": cells, "mark": mark}:
            review.set_marks(map(tuple, cells), mark)
        case {"action": "color", "color": letter, "rgb": rgb}:
            review.set_color(letter, rgb)
        case {"action": "add color"}:
            review.add_color()
        case {"action": "merge", "color": letter, "into": into}:
            review.merge_colors(letter, into)
        case {"action": "drop colors"}:
            review.drop_colors()
        case _:
            raise ValueError(f"there is no such edit: {edit}")
