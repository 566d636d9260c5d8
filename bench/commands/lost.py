"""Count how often `make` warns that much was lost, on puzzles that are labelled by their looks.

python -m bench lost pictures/ labels.csv

The labels have the columns picture, size, colors and recognisable, as in `photos/dog.jpg,25,,no`.
An empty size or colors leaves that option out. Each folder of pictures gets a row of the table.
Label the puzzles without seeing the warnings, and again if tracing or repair has changed them.
"""

import csv
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import nonokit
from bench.errors import BenchError
from bench.tables import table


class _Outcome(NamedTuple):
    folder: str
    is_recognisable: bool
    is_warned_of: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="of pictures")
    parser.add_argument("labels", type=Path, help="a CSV file with a row for each puzzle")


def run(arguments: Namespace) -> int:
    outcomes = [*_outcomes(arguments.folder, arguments.labels)]
    rows = [
        _row(folder, [one for one in outcomes if one.folder == folder])
        for folder in sorted({one.folder for one in outcomes})
    ]
    headings = ["Pictures", "Unrecognisable, and warned of", "Recognisable, but warned of"]
    print(table(headings, [*rows, _row("All", outcomes)]))
    return 0


def _outcomes(folder: Path, labels: Path) -> Iterator[_Outcome]:
    with labels.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file, restval="")
        for row in reader:
            try:
                picture, size = Path(row["picture"]), row["size"] or None
                colors = int(row["colors"]) if row["colors"] else None
                is_recognisable = {"yes": True, "no": False}[row["recognisable"]]
            except (KeyError, ValueError):
                expected = "a picture, a size, a number of colors, and yes or no for recognisable"
                raise BenchError(f"{labels}, line {reader.line_num}: expected {expected}") from None
            made = nonokit.make(folder / picture, size, colors=colors)
            is_warned_of = any(warning.kind == "lost_detail" for warning in made.warnings)
            yield _Outcome(picture.parent.as_posix(), is_recognisable, is_warned_of)


def _row(name: str, outcomes: list[_Outcome]) -> list[str]:
    def count(is_recognisable: bool) -> str:
        warned = [one.is_warned_of for one in outcomes if one.is_recognisable == is_recognisable]
        return f"{sum(warned)} of {len(warned)}"

    return [name, count(False), count(True)]
