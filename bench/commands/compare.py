"""Time nonokit beside other solvers, and verify every answer.

Each entrant answers a whole set in one process, one entrant after another. Wall and CPU time
are the whole process's. Engine time is the sum of the times that the entrant reports for its
puzzles, so a puzzle that it gives up on counts as the time spent. A ratio is the entrant's
time over the first entrant's. Peak memory cannot read below about 10 MB.

  python -m bench compare tournament:1000 --first --peer other=./wrapper
  python -m bench compare dom:9-12 --each --nonokit one= --nonokit two="--jobs 2"
"""

import json
import shlex
import statistics
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bench import checker, protocol, sets
from bench.cases import Answer, Case
from bench.entrants import Entrant, Run, nonokit_entrant, peer_entrant
from bench.errors import BenchError
from bench.processes import Usage
from bench.tables import figure, ratio, table


class Comparison(NamedTuple):
    """One set, and each entrant's run on it."""

    title: str
    cases: list[Case]
    runs: dict[str, Run]


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = f"{sets.__doc__}\n{protocol.__doc__}"
    sets.add_arguments(parser)
    add = parser.add_argument_group("entrants, each of which may be repeated").add_argument
    add("--peer", type=_named, action="append", metavar="NAME=COMMAND", help="another solver")
    text = "nonokit with more options for solve (one entrant, on one thread)"
    add("--nonokit", type=_named, action="append", metavar="NAME=OPTIONS", help=text)
    text = "another release or build of nonokit"
    add("--build", type=_named, action="append", metavar="NAME=PROGRAM", help=text)
    add = parser.add_argument_group("method").add_argument
    add("--first", action="store_true", help="stop at one solution")
    add("--timeout", type=float, metavar="S", help="the limit on each puzzle")
    add("--alone", action="store_true", help="start a new process for each puzzle")
    add("--repeat", type=int, default=1, metavar="N", help="take turns N times; keep median runs")
    add = parser.add_argument_group("output").add_argument
    add("--each", action="store_true", help="also list every puzzle's engine time")
    add("--save", type=Path, metavar="PATH", help="write every verdict and time as JSON")


def run(arguments: Namespace) -> int:
    if arguments.repeat < 1 or (arguments.timeout is not None and not arguments.timeout > 0):
        raise BenchError("--repeat and --timeout must be above 0")
    entrants = _entrants(arguments)
    comparisons, faults = [], set[str]()
    for title, cases in sets.chosen(arguments):
        rounds = []
        for _ in range(arguments.repeat):
            rounds.append({one.name: _run(one, cases, arguments.alone) for one in entrants})
            faults.update(_faults(Comparison(title, cases, rounds[-1])))
        medians = {name: _median([runs[name] for runs in rounds]) for name in rounds[0]}
        comparisons.append(Comparison(title, cases, medians))
    print(_summary(comparisons, arguments.first))
    if arguments.each:
        print(_each(comparisons, arguments.first))
    for fault in sorted(faults):
        print(f"WRONG: {fault}", file=sys.stderr)
    if arguments.save:
        arguments.save.write_text(json.dumps(list(_records(comparisons))) + "\n")
    return 1 if faults else 0


def _named(text: str) -> tuple[str, list[str]]:
    name, equals, rest = text.partition("=")
    if not (name and equals):
        raise ArgumentTypeError(f"{text!r} does not start with NAME=")
    return name, shlex.split(rest)


def _entrants(arguments: Namespace) -> list[Entrant]:
    task = arguments.first, arguments.timeout
    ours, peers = arguments.nonokit or [("nonokit", [])], arguments.peer or []
    entrants = [nonokit_entrant(name, options, *task) for name, options in ours]
    entrants += [nonokit_entrant(name, [], *task, other) for name, other in arguments.build or []]
    entrants += [peer_entrant(name, command, *task) for name, command in peers]
    if len({entrant.name for entrant in entrants}) < len(entrants):
        raise BenchError("two entrants have the same name")
    return entrants


def _run(entrant: Entrant, cases: list[Case], alone: bool) -> Run:
    return _joined([entrant.run([case]) for case in cases]) if alone else entrant.run(cases)


def _joined(runs: list[Run]) -> Run:
    walls, cpus, peaks = zip(*(run.usage for run in runs), strict=True)
    answers = [answer for run in runs for answer in run.answers]
    return Run(answers, Usage(sum(walls), sum(cpus), max(peaks)))


def _median(runs: list[Run]) -> Run:
    return sorted(runs, key=lambda run: run.usage.wall)[len(runs) // 2]


def _by_case(comparison: Comparison) -> Iterator[tuple[Case, dict[str, Answer]]]:
    for index, case in enumerate(comparison.cases):
        yield case, {name: run.answers[index] for name, run in comparison.runs.items()}


def _faults(comparison: Comparison) -> Iterator[str]:
    for case, answers in _by_case(comparison):
        sound = {}
        for name, answer in answers.items():
            if fault := checker.fault(case, answer):
                yield f"{comparison.title}, {case.name}, {name}: {fault}"
            else:
                sound[name] = answer
        if disagreement := checker.disagreement(sound):
            yield f"{comparison.title}, {case.name}: {disagreement}"


def _summary(comparisons: list[Comparison], first: bool) -> str:
    if len(comparisons) > 1:
        runs = {
            name: _joined([comparison.runs[name] for comparison in comparisons])
            for name in comparisons[0].runs
        }
        comparisons = [
            *comparisons,
            Comparison(
                "all", [case for comparison in comparisons for case in comparison.cases], runs
            ),
        ]
    headings = ["Set", "Solver", "Answered", "Wall s", "Ratio", "CPU s", "Engine s", "Ratio"]
    headings += ["Median ms", "Slowest s", "Peak MB"]
    return table(
        headings, (row for comparison in comparisons for row in _rows(comparison, first)), labels=2
    )


def _rows(comparison: Comparison, first: bool) -> Iterator[list[str]]:
    base = next(iter(comparison.runs.values()))
    for name, (answers, usage) in comparison.runs.items():
        times = [answer.seconds for answer in answers]
        yield [
            comparison.title,
            name,
            f"{sum(checker.answered(answer, first) for answer in answers):,}/{len(answers):,}",
            figure(usage.wall),
            ratio(usage.wall, base.usage.wall),
            figure(usage.cpu),
            figure(sum(times)),
            ratio(sum(times), sum(answer.seconds for answer in base.answers)),
            figure(statistics.median(times) * 1000),
            figure(max(times)),
            f"{usage.megabytes:.0f}",
        ]


def _each(comparisons: list[Comparison], first: bool) -> str:
    rows = []
    for comparison in comparisons:
        for case, answers in _by_case(comparison):
            verdicts = {answer.verdict for answer in answers.values()}
            best = next((v for v in checker.SOLUTIONS_SHOWN if v in verdicts), "unknown")
            times = [
                ("" if checker.answered(answer, first) else ">") + figure(answer.seconds)
                for answer in answers.values()
            ]
            rows.append([case.name, best, *times])
    return table(
        ["Puzzle", "Verdict", *(f"{name} s" for name in comparisons[0].runs)], rows, labels=2
    )


def _records(comparisons: list[Comparison]) -> Iterator[dict[str, object]]:
    for comparison in comparisons:
        for name, (answers, usage) in comparison.runs.items():
            puzzles = [
                {"name": case.name, "verdict": answer.verdict, "seconds": answer.seconds}
                for case, answer in zip(comparison.cases, answers, strict=True)
            ]
            yield {"set": comparison.title, "solver": name, **usage._asdict(), "puzzles": puzzles}
