"""A candidate is a region and a palette, with the likeliest clues for them. This ranks them."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from nonokit.clues import Clue, Line, totals
from nonokit.engine.limits import Limits
from nonokit.puzzle import Puzzle
from nonokit.scanning.clues.forcing import with_forced_numbers
from nonokit.scanning.clues.palettes import clues_as_seen, colorings, options_of
from nonokit.scanning.clues.search import (
    INFERRED_COST,
    PLAUSIBLE_MARGIN,
    ClueSet,
    Options,
    SearchOutcome,
    search_clues,
)
from nonokit.scanning.grid.regions import Region
from nonokit.scanning.ocr.digits import Digits
from nonokit.scanning.ocr.smudges import ColorsAt, Smudges, smudges_in, without_blots
from nonokit.scanning.ocr.stray_text import without_stray_text
from nonokit.scanning.ocr.transcription import Transcripts, transcribe_strips

# This is the cost of a region that the picture supports by one line fewer than the best.
LINE_COST = 8.0
_STRAY_TEXT_COST = 4.0  # This is the cost of leaving out a line of stray text.
_MOST_REGIONS = 5
# The likeliest candidate gets this much work for each line, and later ones get less.
_WORK_PER_LINE = 1_600


class Candidate(NamedTuple):
    region: Region
    strips: Transcripts
    smudges: Smudges
    blank: Puzzle
    """This has the candidate's size and palette, with every clue withheld."""
    as_seen: dict[Line, Clue]
    options: Options
    outcome: SearchOutcome
    cost: float
    """The cost is infinite if no reading has a solution."""


def rank_candidates(
    regions: list[Region], digits: Digits, colors_at: ColorsAt, limits: Limits
) -> list[Candidate]:
    """Returns the plausible candidates, best first, or the first alone if none has a solution."""
    candidates: list[Candidate] = []
    tried = []
    digits = without_blots(digits, colors_at)
    for region in regions[:_MOST_REGIONS]:
        handicap = LINE_COST * (regions[0].score - region.score)
        for some in digits, *without_stray_text(region, digits):
            best = min((candidate.cost for candidate in candidates), default=inf)
            if some is digits:
                extra, worth_trying_below = handicap, best + PLAUSIBLE_MARGIN
            else:
                extra, worth_trying_below = handicap + _STRAY_TEXT_COST, best
            if extra >= min(worth_trying_below, _ceiling(region)):
                break
            strips = transcribe_strips(region, some)
            # Empty lines at the edges make no difference to the solver.
            numbers = [
                transcripts[0].numbers for transcripts in strips.values() if transcripts[0].numbers
            ]
            if numbers not in tried:
                tried.append(numbers)
                work = _WORK_PER_LINE * max(30, len(strips)) // len(tried)
                # Text that was left out on purpose would look like a smudge.
                smudges = smudges_in(region, strips, digits, colors_at) if some is digits else {}
                candidates += _in_each_palette(
                    region, strips, smudges, some, extra, best, limits.within(budget=work)
                )
    candidates.sort(key=lambda candidate: candidate.cost)
    plausible = [one for one in candidates if one.cost < candidates[0].cost + PLAUSIBLE_MARGIN]
    return [
        one._replace(outcome=with_forced_numbers(one.blank, one.outcome, limits))
        for one in plausible or candidates[:1]
    ]


def _in_each_palette(
    region: Region,
    strips: Transcripts,
    smudges: Smudges,
    digits: Digits,
    handicap: float,
    best: float,
    limits: Limits,
) -> Iterator[Candidate]:
    width, height, most_colors = len(region.columns), len(region.rows), 0
    readings = strips | {line: one.beside(strips[line]) for line, one in smudges.items()}
    for coloring in colorings(strips, digits, smudges):
        # Once colours that look different solve, there is no reason to take some of them for one.
        if 0 < len(coloring.palette) <= most_colors:
            continue
        blank = Puzzle([None] * height, [None] * width, palette=coloring.palette)
        options = options_of(readings, coloring, width, height)
        ceiling = min(best + PLAUSIBLE_MARGIN, _ceiling(region)) - handicap
        outcome = search_clues(
            blank, options, limits.within(budget=int(limits.work_left * 0.7)), ceiling
        )
        if outcome.clue_sets and _colors_in(outcome.clue_sets[0]) < len(coloring.palette):
            continue  # A few odd digits seemed to be a colour, but the best clues do not use it.
        outcome = outcome._replace(complete=outcome.complete and not coloring.blurred)
        cost = handicap + outcome.clue_sets[0].cost if outcome.clue_sets else inf
        yield Candidate(
            region, strips, smudges, blank, clues_as_seen(strips, coloring), options, outcome, cost
        )
        best = min(best, cost)
        if cost < handicap + PLAUSIBLE_MARGIN:
            most_colors = max(most_colors, len(coloring.palette))


def _colors_in(clue_set: ClueSet) -> int:
    return len(totals(option.clue for option in clue_set.chosen.values()))


def _ceiling(region: Region) -> float:
    """Returns the highest cost worth searching, since enough changes make any clues solvable."""
    return INFERRED_COST + 6 + 0.6 * (len(region.rows) + len(region.columns))
