"""`nonokit convert`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nonokit.cli.console import Exit, complain
from nonokit.cli.inputs import add_inputs, entries, file_stem, label
from nonokit.cli.output import add_output, puzzle_writer
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.writing import OnePuzzleOnly


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    status = Exit.DONE
    replaces = arguments.output not in (None, "-") and Path(arguments.output).is_file()
    with puzzle_writer(arguments) as writer:
        for entry in entries(arguments):
            try:
                if isinstance(entry.puzzle, ParseError):
                    raise entry.puzzle
                writer.add(entry.puzzle, file_stem(entry))
            except OnePuzzleOnly:
                raise
            except PuzzleError as error:
                complain(str(error) if error is entry.puzzle else f"{label(entry)}: {error}")
                status = Exit.BAD_INPUT
        if status and replaces:  # it may be the only copy of what could not be converted
            raise PuzzleError(f"{arguments.output} is left as it was")
    return status
