"""Time one thread against several on single hard puzzles, by the wall clock.

A puzzle counts as hard if a trial with another seed has no answer after --work units. Choosing by
the timed run itself would pick that run's bad luck, and flatter the threads. Puzzles that neither
run answers are left out, and a run that gives up counts as the time spent.
"""

import statistics
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

import nonokit
from bench import sets
from bench.cases import Case
from bench.entrants import as_json
from bench.errors import BenchError
from bench.tables import figure, ratio, table


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = sets.__doc__
    sets.add_arguments(parser)
    add = parser.add_argument
    add("--first", action="store_true", help="stop at one solution")
    add("--work", type=int, default=50_000, metavar="N", help="what counts as hard (50000)")
    add("--timeout", type=float, default=10, metavar="S", help="the limit on each run (10)")
    add("--jobs", type=int, default=2, metavar="N", help="(2)")


def run(arguments: Namespace) -> int:
    rows, every = [], []
    for title, cases in sets.chosen(arguments):
        if times := list(_times(cases, arguments)):
            rows.append(_row(title, times))
            every += times
    if not every:
        raise BenchError("no puzzle is hard enough: lower --work")
    if len(rows) > 1:
        rows.append(_row("all", every))
    print(table(["Set", "Puzzles", "One thread s", "Racing s", "Ratio", "Median ratio"], rows, 1))
    return 0


def _times(cases: list[Case], arguments: Namespace) -> Iterator[tuple[float, float]]:
    for case in cases:
        puzzle, first = nonokit.parse(as_json(case)), arguments.first
        if not nonokit.solve(puzzle, first=first, seed=1, budget=arguments.work).stopped_by:
            continue
        alone, racing = (
            nonokit.solve(puzzle, first=first, timeout=arguments.timeout, jobs=jobs)
            for jobs in (1, arguments.jobs)
        )
        if not (alone.stopped_by or racing.stopped_by) and alone.verdict != racing.verdict:
            raise BenchError(f"{case.name} is {alone.verdict} alone, and {racing.verdict} racing")
        if not (alone.stopped_by and racing.stopped_by):
            yield alone.seconds, racing.seconds


def _row(title: str, times: list[tuple[float, float]]) -> list[str]:
    alone, racing = map(sum, zip(*times, strict=True))
    median = statistics.median(one / several for one, several in times)
    return [
        title,
        str(len(times)),
        figure(alone),
        figure(racing),
        ratio(alone, racing),
        ratio(median, 1),
    ]
