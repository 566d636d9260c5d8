"""`nonokit convert`."""

from argparse import ArgumentParser, Namespace

from nonokit.cli.console import Exit, complain
from nonokit.cli.inputs import add_inputs, entries
from nonokit.cli.output import Output, add_output, added
from nonokit.cli.remedies import message_of
from nonokit.errors import ParseError


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    output = Output(arguments)
    with output.puzzles() as writer:
        for entry in entries(arguments):
            if isinstance(entry.puzzle, ParseError):
                complain(message_of(entry.puzzle))
                output.failed = True
            elif not added(writer, entry, entry.puzzle):
                output.failed = True
    return Exit.BAD_INPUT if output.failed else Exit.DONE
