"""Puzzles and answers as the benchmarks hold them, apart from nonokit's own model."""

import string
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

DIGITS = string.digits + string.ascii_letters + "+/"
"""A cell's character, by colour. Colour 0 is blank."""

Clue = tuple[tuple[int, int], ...]
"""Each block as (length, colour), with colours counted from 1."""


class Case(NamedTuple):
    name: str
    rows: tuple[Clue, ...]
    columns: tuple[Clue, ...]
    colors: int = 1


class Answer(NamedTuple):
    verdict: str
    seconds: float
    solutions: tuple[str, ...] = ()
    """Each is one string of DIGITS, row after row."""


def clue_of(line: Iterable[str]) -> Clue:
    return tuple((len(list(run)), DIGITS.index(cell)) for cell, run in groupby(line) if cell != "0")


def from_picture(name: str, cells: Sequence[str], width: int, colors: int = 1) -> Case:
    """Returns the puzzle that describes `cells`, which are DIGITS, row after row."""
    rows = tuple(clue_of(cells[start : start + width]) for start in range(0, len(cells), width))
    columns = tuple(clue_of(cells[column::width]) for column in range(width))
    return Case(name, rows, columns, colors)


def transposed(case: Case) -> Case:
    return Case(f"{case.name} transposed", case.columns, case.rows, case.colors)


def mirrored(case: Case) -> Case:
    rows = tuple(clue[::-1] for clue in case.rows)
    return Case(f"{case.name} mirrored", rows, case.columns[::-1], case.colors)


def four_forms(case: Case) -> list[Case]:
    """Returns the same problem in four orientations, since a search may find one far harder."""
    return [case, transposed(case), mirrored(case), transposed(mirrored(case))]
