"""`nonokit convert`."""

from argparse import ArgumentParser, Namespace

from nonokit.cli.console import Exit, complain, error_exit
from nonokit.cli.inputs import add_inputs, add_scan_timeout, entries
from nonokit.cli.output import Output, add_output, added
from nonokit.cli.remedies import message_of
from nonokit.cli.settings import settings_in
from nonokit.errors import ParseError


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add_scan_timeout(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    settings_in(arguments)
    output, status = Output(arguments), Exit.DONE
    with output.puzzles() as writer:
        for entry in entries(arguments):
            if isinstance(entry.puzzle, ParseError):
                complain(message_of(entry.puzzle))
                status = max(status, error_exit(entry.puzzle))
            elif not added(writer, entry, entry.puzzle):
                status = max(status, Exit.BAD_INPUT)
        output.failed = status is not Exit.DONE
    return status
