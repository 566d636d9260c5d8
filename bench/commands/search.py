"""Count what the search does on some puzzles: the same on every machine, unlike a time."""

from argparse import ArgumentParser, Namespace

import nonokit
from bench import sets
from bench.entrants import as_json
from bench.tables import table
from nonokit.engine.limits import Limits
from nonokit.engine.options import Settings
from nonokit.engine.solver import Solver


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = sets.__doc__
    sets.add_arguments(parser)
    parser.add_argument("--first", action="store_true", help="stop at one solution")
    text = "work for each puzzle (10,000,000)"
    parser.add_argument("--budget", type=int, default=10**7, metavar="N", help=text)


def run(arguments: Namespace) -> int:
    rows = []
    for name, cases in sets.chosen(arguments):
        counts = []
        for case in cases:
            with Solver(nonokit.parse(as_json(case)), Settings(first=arguments.first)) as solver:
                result = solver.solve(Limits(budget=arguments.budget))
                counts.append([bool(result.stopped_by), result.work, *solver.statistics()])
        rows.append([name, *(f"{sum(column):,}" for column in zip(*counts, strict=True))])
    headings = ["Unanswered", "Work", "Decisions", "Conflicts", "Dives", "Clauses kept"]
    print(table(["Set", *headings], rows))
    return 0
