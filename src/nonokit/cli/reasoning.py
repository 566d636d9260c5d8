"""What `explain` and `hint` share: a time limit, and the answers for each puzzle in the input."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from itertools import chain, islice
from textwrap import fill
from typing import Any, NamedTuple, Protocol, TextIO, TypeVar

from nonokit.cli.console import Exit, complain, error_exit, screen_of
from nonokit.cli.inputs import add_inputs, add_timeout, entries, label
from nonokit.cli.remedies import message_of
from nonokit.cli.settings import options_as_flags
from nonokit.drawing.plain import printable
from nonokit.drawing.terminal import swatch
from nonokit.engine.options import check_timeout
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.reading import Entry
from nonokit.logic.colors import color_names
from nonokit.puzzle import Puzzle


class _HasFields(Protocol):
    def to_fields(self) -> dict[str, Any]: ...


Answer = TypeVar("Answer", bound=_HasFields)


class Ending(NamedTuple):
    exit: Exit
    has_unread: bool
    """Whether any part of the input could not be read."""


def add_reasoning(parser: ArgumentParser, usual_time: str, timeout: float | None = None) -> None:
    add_inputs(parser)
    add_timeout(parser, f"stop after S seconds on each puzzle ({usual_time})", timeout)
    parser.add_argument("--json", action="store_true", help="one JSON object a line")


def answer_each(
    arguments: Namespace,
    out: TextIO,
    answers: Callable[[Puzzle], Iterable[Answer]],
    show: Callable[[Answer, int], None],
    exit_for: Callable[[Answer], Exit],
    only_one: str | None = None,
) -> Ending:
    """`show` is also told how many answers the puzzle has had before.

    `only_one` is an option that suits one puzzle alone.
    """
    with options_as_flags():
        check_timeout(arguments.timeout)
    source = entries(arguments)
    ahead = list(islice(source, 2))
    if only_one and len(ahead) > 1:
        raise PuzzleError(f"{only_one} is for one puzzle, but the input has several")
    exits, has_unread = {Exit.DONE}, False
    for entry in chain(ahead, source):
        try:
            if isinstance(entry.puzzle, ParseError):
                raise entry.puzzle
            for earlier, found in enumerate(answers(entry.puzzle)):
                exits.add(exit_for(found))
                if arguments.json:
                    _write_json(out, entry, found.to_fields())
                else:
                    if not earlier:
                        if len(ahead) > 1:
                            write_text(out, f"{label(entry)}:")
                        _show_colors(entry.puzzle)
                    show(found, earlier)
                out.flush()
        except ParseError as error:
            complain(message_of(error))
            exits.add(error_exit(error))
            has_unread = True
            if arguments.json:
                _write_json(out, entry, {"error": message_of(error)})
                out.flush()
    return Ending(max(exits), has_unread)


def _write_json(out: TextIO, entry: Entry, fields: dict[str, Any]) -> None:
    print(json.dumps({"source": entry.source, "index": entry.number, **fields}), file=out)


def _show_colors(puzzle: Puzzle) -> None:
    """Sentences name the colours, while grids and marks files use their letters."""
    if puzzle.palette and len(puzzle.symbols) > 2:
        screen, named = screen_of(sys.stderr), []
        for letter, name in color_names(puzzle).items():
            patch = swatch(puzzle, letter, screen) if screen else ""
            named.append(f"{patch}{name} ({printable(letter)}),")
        phrases = [*["Colours,", "with", "their", "letters", "in", "a", "grid:"], *named]
        lines = screen.flowed(phrases) if screen else [" ".join(phrases)]
        print("\n".join(lines).removesuffix(",") + ".", file=sys.stderr)


def write_text(out: TextIO, text: str, lead: str = "") -> None:
    """Writes one line or, on a terminal, a paragraph that hangs from `lead`."""
    text = lead + printable(text)
    if out is sys.stdout and (screen := screen_of(out)):
        text = fill(text, max(screen.columns, len(lead) + 20), subsequent_indent=" " * len(lead))
    print(text, file=out)
