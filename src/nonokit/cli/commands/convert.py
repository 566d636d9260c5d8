"""`nonokit convert`."""

from argparse import ArgumentParser, Namespace

from nonokit.cli.console import Exit, complain
from nonokit.cli.inputs import add_inputs, entries, file_stem, label
from nonokit.cli.output import Output, add_output
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.writing import OnePuzzleOnly


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    output = Output(arguments)
    with output.puzzles() as writer:
        for entry in entries(arguments):
            try:
                if isinstance(entry.puzzle, ParseError):
                    raise entry.puzzle
                writer.add(entry.puzzle, file_stem(entry))
            except OnePuzzleOnly:
                raise
            except PuzzleError as error:
                complain(str(error) if error is entry.puzzle else f"{label(entry)}: {error}")
                output.failed = True
    return Exit.BAD_INPUT if output.failed else Exit.DONE
