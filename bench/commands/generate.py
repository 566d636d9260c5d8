"""Time the generator on one thread, gate included, and check the grade of what it makes."""

import time
from argparse import ArgumentParser, Namespace

import nonokit
from bench.tables import figure, table
from nonokit.author.options import GRADES
from nonokit.logic.levels import Level

_ORDERS = [(100, 15, Level.HARD), (10, 30, Level.EXPERT), *((5, 50, grade) for grade in GRADES)]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the generator's (0)")


def run(arguments: Namespace) -> int:
    rows, faulty = [], False
    for count, side, grade in _ORDERS:
        seconds, started = [], time.process_time()
        for puzzle in nonokit.generate(side, count=count, grade=grade, seed=arguments.seed, jobs=1):
            seconds.append(time.process_time() - started)
            faulty |= nonokit.grade(puzzle).level != grade
            started = time.process_time()
        rows.append([f"{count} {grade} {side}×{side}", figure(sum(seconds)), figure(max(seconds))])
    print(table(["Puzzles", "CPU s in all", "The slowest one"], rows))
    return int(faulty)
