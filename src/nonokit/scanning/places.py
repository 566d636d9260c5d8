"""Works out where a reading's cells, strips and numbers lie in the picture, to draw it there."""

import numpy as np

from nonokit.clues import Clue, Line
from nonokit.puzzle import Puzzle, lines_of
from nonokit.scanning.attempts import Attempt
from nonokit.scanning.ocr.digits import AXES
from nonokit.scanning.pixels import Points
from nonokit.scanning.scans import Places


def places_of(attempt: Attempt, puzzle: Puzzle) -> Places:
    mesh, digits, (best, *_), region = attempt
    size = complex(np.median(digits.sizes.real), np.median(digits.sizes.imag))
    strips, numbers = {}, {}
    for line, clue, _ in lines_of(puzzle):
        cells = _numbers_at(attempt, line, clue or ())
        seen = digits.cells[
            [digit for number in best.strips[line][0].numbers for digit in number.digits]
        ]
        depth = region.to_strips(line.axis, np.append(cells, seen)).real.max(initial=0.5)
        depth += size.real if line.axis == "row" else size.imag
        box = region.from_strips(line.axis, np.array([-0.5j, depth + 0.5j]) + 1j * line.number)
        (left, right), (top, bottom) = np.sort(box.real), np.sort(box.imag)
        corners = np.array([left, right, right, left]) + 1j * np.array([top, top, bottom, bottom])
        strips[line], numbers[line] = mesh.at(corners).tolist(), mesh.at(cells).tolist()
    nodes = np.pad(region.cells(), (0, 1), "reflect", reflect_type="odd") - (0.5 + 0.5j)
    height = size.imag * abs(mesh.steps(nodes[0, :1])[1][0])
    return Places(mesh.at(nodes).tolist(), strips, numbers, float(height))


def _numbers_at(attempt: Attempt, line: Line, clue: Clue) -> Points:
    """Returns where a clue's numbers are, from the likeliest transcript that has as many.

    If there is none, they are spread evenly along the strip.
    """
    best = attempt.candidates[0]
    if line in best.outcome.blotted and len(best.smudges[line].cells) == len(clue):
        return best.smudges[line].cells
    transcripts = best.strips[line]
    lists = [
        [number for number in transcript.numbers if number.value] for transcript in transcripts
    ]
    lengths = [block.length for block in clue]
    for numbers in sorted(lists, key=lambda numbers: [one.value for one in numbers] != lengths):
        if len(numbers) == len(clue):
            return np.array(
                [attempt.digits.cells[list(one.digits)].mean() for one in numbers], complex
            )
    cells = attempt.region.from_strips(line.axis, np.arange(len(clue)) + 0.5 + 1j * line.number)
    return np.sort(cells)


def resized(places: Places, rows: range, columns: range) -> Places:
    """Returns the places of a grid whose edges have moved. Its lines keep their numbers."""
    corners = np.array(places.corners)
    height, width = corners.shape[0] - 1, corners.shape[1] - 1
    strips, numbers = {}, {}
    for axis, lines, count, edge in (
        (AXES[0], rows, height, corners[:, 0]),
        (AXES[1], columns, width, corners[0]),
    ):
        starts = _continued(edge, lines)
        for number, start in zip(lines, starts.tolist(), strict=False):
            line, nearest = Line(axis, number), Line(axis, min(max(number, 0), count - 1))
            shift = start - complex(edge[nearest.number])
            strips[line] = [point + shift for point in places.strips[nearest]]
            numbers[line] = places.numbers.get(line, [])
    corners = _continued(_continued(corners, rows).T, columns).T
    return Places(corners.tolist(), strips, numbers, places.height)


def _continued(rules: Points, lines: range) -> Points:
    """Returns the rules that bound these lines, going on evenly past the first and the last."""
    before, after = max(0, -lines.start), max(0, lines.stop + 1 - len(rules))
    widths = [(before, after)] + [(0, 0)] * (rules.ndim - 1)
    padded = np.pad(rules, widths, "reflect", reflect_type="odd")
    return padded[before + lines.start : before + lines.stop + 1]


def middles_of(places: Places) -> Points:
    """Returns the middle of each cell, row by row."""
    corners = np.array(places.corners)
    return np.asarray((corners[:-1, :-1] + corners[1:, 1:]) / 2)
