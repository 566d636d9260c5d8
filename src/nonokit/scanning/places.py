"""Works out where a reading's cells, strips and numbers lie in the picture, to draw it there."""

import numpy as np

from nonokit.clues import Clue, Line
from nonokit.puzzle import Puzzle, lines_of
from nonokit.scanning.attempts import Attempt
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
    transcripts = attempt.candidates[0].strips[line]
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
