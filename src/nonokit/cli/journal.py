"""The file that `check -o` writes a line at a time, and that `--resume` goes on with."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

from nonokit.batch.backlog import Backlog
from nonokit.batch.duplicates import Originals, fingerprint
from nonokit.cli.inputs import place
from nonokit.cli.records import HEADER, Form, Row, digest, row_in
from nonokit.drawing.plain import printable
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.reading import Entry

_OPENINGS = {"json": b'{"source": ', "csv": HEADER.encode()}


class Journal:
    """Nothing that is in the file is touched before `begin`, so a refusal leaves it as it was."""

    def __init__(self, name: str, form: Form, inputs: list[str]) -> None:
        self._name, self._form, self._path = name, form, Path(name)
        self._kept = 0  # the bytes of the whole lines that are to stay
        self._real = self._path.resolve()
        self._regular = self._path.is_file() or not self._path.exists()
        among_inputs = any(self._real.is_relative_to(os.path.realpath(given)) for given in inputs)
        if among_inputs and not any(map(self._opens_with, _OPENINGS.values())):
            raise PuzzleError(f"{name} is one of the inputs, and the results would overwrite it")
        self._file = self._path.open("ab", buffering=0)

    def __enter__(self) -> Self:
        from filelock import lock_descriptor

        with suppress(OSError):  # a file system without locks
            if self._regular and not lock_descriptor(self._file.fileno(), blocking=False):
                self._file.close()
                raise PuzzleError(f"another check is still writing to {self._name}")
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def is_at(self, source: str) -> bool:
        """Whether an input is this file, which may lie in a folder that is being checked."""
        return source.endswith(self._real.name) and Path(source).resolve() == self._real

    def replay(self, backlog: Backlog, require: str, originals: Originals) -> Iterator[Row]:
        """Yields each earlier result, once it has taken that very puzzle from the backlog."""
        if not self._regular:
            raise PuzzleError(f"--resume needs an ordinary file, and {self._name} is not one")
        if not self._opens_with(_OPENINGS[self._form]):
            raise self._refusal(1, f"this is not the {self._form.upper()} that check writes")
        with self._path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n"):
                    return  # the run was killed in the middle of this line
                if number > 1 or self._form != "csv":
                    if not (row := row_in(line, self._form)):
                        raise self._refusal(number, "this is not a result that check wrote")
                    if change := _change(row, backlog.take(), require, originals):
                        raise self._refusal(number, change)
                    yield row
                self._kept += len(line)

    def begin(self) -> None:
        if self._regular:
            self._file.truncate(self._kept)
        if self._form == "csv" and not self._kept:
            self.write(HEADER)

    def write(self, line: str) -> None:
        left = line.encode()
        try:
            while left:
                left = left[self._file.write(left) :]
        except OSError as error:
            raise OSError(error.errno, error.strerror, self._name) from None

    def _opens_with(self, opening: bytes) -> bool:
        """True also of a file that was cut short before the opening's end."""
        start = b""
        if self._regular:
            with suppress(FileNotFoundError), self._path.open("rb") as file:
                start = file.read(len(opening))
        return opening.startswith(start)

    def _refusal(self, line: int, cause: str) -> ParseError:
        return ParseError(f"{cause}; leave out --resume to start again", line, self._name)


def _change(row: Row, entry: Entry | None, require: str, originals: Originals) -> str | None:
    """Why an earlier result does not hold for the puzzle that now has its place."""
    if row.require not in ("", require):
        return f"it was checked with --require {row.require}, not {require}"
    if entry is None:
        return f"it has {row.label}, but the inputs now end before that"
    source, number, puzzle = entry.source, entry.number, entry.puzzle
    if (row.source, row.number) != (printable(source), str(number)):
        return f"it has {row.label}, but the inputs now have {place(source, number)} there"
    if isinstance(puzzle, ParseError):
        same = row.error == printable(str(puzzle))
    else:
        originals.add(mark := fingerprint(puzzle), source, number)
        same = bool(row.stopped_by) if row.error else row.digest == digest(puzzle, mark)
    return None if same else f"{row.label} has changed since it was checked"
