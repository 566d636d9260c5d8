"""Turns the best attempt at a puzzle into its scan: the clues, the marks, and the doubts."""

from nonokit.engine.limits import Limits
from nonokit.scanning.attempts import Attempt
from nonokit.scanning.clues.doubts import judge
from nonokit.scanning.marks.looks import looks_of
from nonokit.scanning.marks.reading import read_marks
from nonokit.scanning.networks import RunNetwork
from nonokit.scanning.pixels import Pyramid
from nonokit.scanning.places import places_of
from nonokit.scanning.scans import Scan


async def scan_of(run: RunNetwork, pyramid: Pyramid, attempt: Attempt, limits: Limits) -> Scan:
    result, doubts, corrections = judge(attempt.candidates, limits)
    clue_sets = attempt.candidates[0].outcome.clue_sets
    solutions = clue_sets[0].result.solutions if clue_sets else ()
    looks = await looks_of(run, pyramid, attempt.mesh, attempt.region)
    marks = read_marks(looks, result.puzzle, next(iter(solutions), None))
    return Scan(
        puzzle=result.puzzle.replace(saved=marks.clear),
        marks=marks.likeliest,
        doubtful_marks=marks.doubtful,
        verdict=result.verdict,
        sure=not doubts,
        doubts=doubts,
        corrections=corrections,
        _places=places_of(attempt, result.puzzle),
    )
