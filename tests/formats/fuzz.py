"""Fuzzes the readers, and the writers on whatever is read.

    pip install atheris
    python -m tests.formats.fuzz CORPUS_FOLDER -max_total_time=120

Keep each finding as a case in test_damage.py.
"""

import sys
from pathlib import Path

from nonokit import ParseError, PuzzleError, parse, solve, to_text
from nonokit.formats import registry
from nonokit.formats.contents import ReadOptions
from nonokit.formats.reading import entries_of
from tests.formats.samples import COLORED, DIALECTS, GOOD

CHOICES = (*[None] * 8, *registry.NAMES)
WRITTEN = [name for name in registry.WRITTEN if name not in ("png", "cnf")]


def check(data, reader, writer):
    """Any bytes give puzzles or one-line errors, and a puzzle survives being written."""
    for entry in entries_of(data, "", ReadOptions(reader)):
        puzzle = entry.puzzle
        if isinstance(puzzle, ParseError):
            assert str(puzzle).isprintable() and len(str(puzzle)) < 250
            continue
        try:
            text = to_text(puzzle, writer)
        except PuzzleError:
            continue
        if writer != "text" or solve(puzzle, budget=10_000).solutions:
            # Typed clues that have no solution are searched for a reading that has one.
            assert _lengths(parse(text, writer)) == _lengths(puzzle)


def _lengths(puzzle):
    lists = puzzle.rows, puzzle.columns
    return [[clue and [block.length for block in clue] for clue in clues] for clues in lists]


def _one_input(data):
    if len(data) > 2:
        check(data[2:], CHOICES[data[0] % len(CHOICES)], WRITTEN[data[1] % len(WRITTEN)])


def main():
    import atheris

    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    for number, text in enumerate([*GOOD.values(), *DIALECTS.values(), *COLORED.values()]):
        data = text if isinstance(text, bytes) else text.encode()
        (corpus / f"seed-{number}").write_bytes(bytes([0, number]) + data)
        check(data, None, WRITTEN[number % len(WRITTEN)])  # which imports every reader
    for name, module in list(sys.modules.items()):
        if name.startswith("nonokit.formats."):
            for value in vars(module).values():
                for item in vars(value).values() if isinstance(value, type) else [value]:
                    if hasattr(item, "__code__") and item.__module__ == name:
                        atheris.instrument_func(item)
    atheris.Setup(sys.argv, _one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
