"""Where results go. Every command's `-o` comes through here, so that none can lose a file."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, BinaryIO, TextIO

from nonokit.cli.console import complain, is_terminal, say
from nonokit.cli.inputs import file_stem, input_error, is_input, label, read_options_in
from nonokit.cli.remedies import message_of
from nonokit.errors import PuzzleError
from nonokit.formats import registry
from nonokit.puzzle import Puzzle

if TYPE_CHECKING:
    from pathlib import Path

    from nonokit.formats.base import Annotations
    from nonokit.formats.reading import Entry
    from nonokit.formats.writers import Writer


def add_output(parser: ArgumentParser, default: str = "json") -> None:
    """Adds `--to` and `-o`, for `Output.puzzles`."""
    parser.add_argument(
        "--to",
        choices=registry.WRITTEN,
        type=str.lower,
        metavar="FORMAT",
        help=f"one of {', '.join(registry.WRITTEN)} (by the output's extension, or else {default})",
    )
    parser.add_argument(
        "-o", "--output", metavar="PATH", help="a file, or a folder/ to get a file for each puzzle"
    )
    parser.set_defaults(default_format=default)


class Output:
    """Standard output, or the file or folder of `-o`.

    A file that is there already is replaced only by a run that has results and has not `failed`.
    With `keeps_partial`, the results of one that has failed are saved beside it.
    """

    def __init__(self, arguments: Namespace, keeps_partial: bool = False) -> None:
        self.name: str | None = None if arguments.output == "-" else arguments.output or None
        self.has_results = self.failed = False
        self._arguments, self._keeps_partial = arguments, keeps_partial
        self.replaces = False
        """Whether there is an earlier file, with anything in it."""
        if self.name and os.path.isfile(self.name):  # noqa: PTH113
            self.replaces = os.path.getsize(self.name) > 0  # noqa: PTH202
        self.is_input = self.replaces and is_input(self.name or "", arguments)

    @contextmanager
    def binary(self) -> Iterator[BinaryIO]:
        if self.name is None:
            yield sys.stdout.buffer
            return
        from nonokit.formats.files.saving import whole_file

        if self.is_input:
            raise input_error(self.name)
        if self.name.endswith(("/", os.sep)):
            raise PuzzleError(f"{self.name} is a folder, and these results need a file")
        with whole_file(self.name, self._settle) as file:
            yield file

    def check_plain_text(self) -> None:
        """Refuses to put plain text under the name of a picture or a document."""
        if self.name and not registry.may_hold_plain_text(self.name):
            suffix = registry.suffix_in(self.name)
            raise PuzzleError(
                f"{self.name}: these results are text, not {suffix}; use another name"
            )

    @contextmanager
    def text(self, is_markup: bool = False) -> Iterator[TextIO]:
        """With `is_markup`, the caller has seen that the name suits the text, as .svg does SVG."""
        if self.name is None:
            yield sys.stdout
            return
        with self.binary() as file:
            if not is_markup:
                self.check_plain_text()
            stream = io.TextIOWrapper(file, "utf-8", errors="backslashreplace", newline="\n")
            try:
                yield stream
            finally:
                stream.detach()

    @contextmanager
    def puzzles(self) -> Iterator["Writer"]:
        """Takes puzzles, and at the end says what the format left out."""
        from nonokit.formats.writers import NothingToWrite, Writer, is_folder, writer_to

        format, default = self._arguments.to, vars(self._arguments).get("default_format", "json")
        if self.name is None:
            writer = Writer(_print, format or default)
            if writer.format == "png" and is_terminal(sys.stdout):
                raise PuzzleError("a terminal cannot show png; name a file with -o")
            yield writer
            writer.finish()
        else:
            format = format or (default if is_folder(self.name) else registry.for_path(self.name))
            if self.is_input and "clues" not in registry.named(format).holds:
                raise input_error(self.name)
            try:
                with writer_to(self.name, format, self._settle) as writer:
                    yield writer
                    self.has_results = writer.count > 0
            except NothingToWrite:
                # The command has said why already, and it sets the exit code.
                self._say_unwritten()
        if writer.diverted:
            others = len(writer.diverted) - 1
            more = f", and {others:,} more" if others else ""
            say(f"Other files had the usual names, so this wrote {writer.diverted[0]}{more}.")
        if writer.lost:
            say(f"Left out, as {writer.format} cannot hold it: {', '.join(writer.lost)}.")

    def _settle(self, temporary: "Path") -> None:
        if self.replaces and self.failed and self.has_results and self._keeps_partial:
            from pathlib import Path

            from nonokit.formats.files.saving import move_beside

            beside = move_beside(temporary, Path(self.name or ""))
            say(f"{self.name} is left as it was. The results are in {beside}.")
        elif (
            self.replaces and (self.failed or not self.has_results)
        ) or not temporary.stat().st_size:
            temporary.unlink()
            self._say_unwritten()
        elif self.is_input:
            from nonokit.formats.overwriting import keeps_all

            if not keeps_all(self.name or "", str(temporary), read_options_in(self._arguments)):
                raise input_error(self.name)

    def _say_unwritten(self) -> None:
        say(
            f"{self.name} is left as it was."
            if self.replaces
            else f"Nothing was written to {self.name}."
        )


def added(
    writer: "Writer", entry: "Entry", puzzle: Puzzle, annotations: "Annotations | None" = None
) -> bool:
    """Writes a puzzle, and returns whether it could.

    If the format cannot hold the puzzle, it complains and the run goes on.
    """
    from nonokit.formats.writers import OnePuzzleOnly

    try:
        writer.add(puzzle, file_stem(entry), annotations)
    except OnePuzzleOnly:
        raise
    except PuzzleError as error:
        complain(f"{label(entry)}: {message_of(error)}")
        return False
    return True


def _print(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
