"""The file that `check -o` writes a line at a time, and that `--resume` goes on with."""

import os
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Self

from nonokit.batch.backlog import Backlog
from nonokit.batch.duplicates import Originals
from nonokit.batch.resuming import Earlier, change_since
from nonokit.cli.inputs import input_error
from nonokit.cli.output import Output
from nonokit.cli.records import HEADER, HEADERS, Form, Row, row_in
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.files.saving import refuse_unwritable
from nonokit.formats.reading import entries_in

_OPENINGS = {"json": b'{"source": ', "csv": HEADERS[0].rstrip().encode()}


class Journal:
    """What is in the file stays until there is a result, so a run that fails loses nothing."""

    def __init__(self, output: Output, form: Form) -> None:
        self.name = name = output.name or ""
        self._form, self._path = form, Path(name)
        self.columns: int | None = None
        """How many columns a resumed CSV has. Lines that are added to it must fit its heading."""
        self._kept = 0  # This counts the bytes of the whole lines that are to stay.
        self._real = self._path.resolve()
        self._regular = self._path.is_file() or not self._path.exists()
        self._replaces, self._is_new = output.replaces, not self._path.exists()
        self._has_begun = False
        self._waiting: list[str] = []
        if output.is_input and not self._is_report():
            raise input_error(name)
        output.check_plain_text()
        refuse_unwritable(name)
        # On Windows, a locked file can be read only through the descriptor that holds the lock.
        self._file = self._path.open("a+b" if self._regular else "ab", buffering=0)

    def __enter__(self) -> Self:
        try:
            is_ours = not self._regular or self._lock()
        except OSError as error:
            self.__exit__()
            raise PuzzleError(
                f"{self.name} cannot be locked against another check"
                f" ({(error.strerror or str(error)).lower()}); name a file on another disk,"
                f" or redirect the output of --{self._form} to it"
            ) from None
        if not is_ours:
            self._file.close()
            raise self._in_use()
        return self

    def _lock(self) -> bool:
        from filelock import lock_descriptor

        descriptor = self._file.fileno()
        # A check that ends with no result removes its new file, and a lock on that guards nothing.
        return lock_descriptor(descriptor, blocking=False) and os.fstat(descriptor).st_nlink > 0

    def __exit__(self, *_: object) -> None:
        with self._file:
            if self._is_new and not self._has_begun:
                self._remove()

    def _remove(self) -> None:
        """Removes the file while it is still locked, so that no other check can have begun it."""
        try:
            self._path.unlink(missing_ok=True)
        except PermissionError:
            # Windows removes no file that is open. That also protects another check's results.
            self._file.close()
            with suppress(PermissionError):
                self._path.unlink(missing_ok=True)

    @property
    def is_withheld(self) -> bool:
        """Whether there have been only errors, and so the earlier file still stands."""
        return bool(self._waiting)

    def is_at(self, source: str) -> bool:
        """Whether an input is this file, which may lie in a folder that is being checked."""
        return source.endswith(self._real.name) and Path(source).resolve() == self._real

    def replay(self, backlog: Backlog, require: str, originals: Originals) -> Iterator[Row]:
        """Yields each earlier result, once it has taken that very puzzle from the backlog."""
        if not self._regular:
            raise PuzzleError(f"--resume needs an ordinary file, and {self.name} is not one")
        with open(self._file.fileno(), "rb", closefd=False) as file:
            if not _opens_with(file, _OPENINGS[self._form]):
                raise self._not_a_report()
            file.seek(0)
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n"):
                    return  # The run was killed in the middle of this line.
                if number == 1 and self._form == "csv":
                    if line not in map(str.encode, HEADERS):
                        raise self._not_a_report()
                    self.columns = line.count(b",") + 1
                else:
                    if not (row := row_in(line, self._form)):
                        raise self._refusal(number, "this is not a result that check wrote")
                    earlier = Earlier.from_fields(row._asdict() | {"index": row.number})
                    change = change_since(earlier, backlog.take(), require, originals, "--require ")
                    if change:
                        raise self._refusal(number, change)
                    yield row
                self._kept += len(line)

    def add(self, line: str, is_result: bool) -> None:
        """An error alone does not take an earlier report's place."""
        self._waiting.append(line)
        if not self._has_begun and (is_result or self._kept or not self._replaces):
            self._has_begun = True
            if self._regular:
                self._file.truncate(self._kept)
            if self._form == "csv" and not self._kept:
                self._waiting.insert(0, HEADER)
        if self._has_begun:
            self._write("".join(self._waiting))
            self._waiting.clear()

    def _write(self, line: str) -> None:
        left = line.encode()
        try:
            while left:
                left = left[self._file.write(left) :]
        except OSError as error:
            raise OSError(error.errno, error.strerror, self.name) from None

    def _is_report(self) -> bool:
        """Whether the file is a report.

        Its opening is not enough, since a puzzle's JSON may start with a source too.
        """
        with self._path.open("rb") as file:
            try:
                if not any(_opens_with(file, opening) for opening in _OPENINGS.values()):
                    return False
            except PermissionError:
                # This is how Windows refuses to read a file that someone else has locked.
                raise self._in_use() from None
        with closing(entries_in(self.name)) as entries:
            return all(isinstance(entry.puzzle, ParseError) for entry in islice(entries, 1))

    def _in_use(self) -> PuzzleError:
        return PuzzleError(f"another check is still writing to {self.name}")

    def _not_a_report(self) -> ParseError:
        return self._refusal(1, f"this is not the {self._form.upper()} that check writes")

    def _refusal(self, line: int, cause: str) -> ParseError:
        return ParseError(f"{cause}; leave out --resume to start again", line, self.name)


def _opens_with(file: BinaryIO, opening: bytes) -> bool:
    """Whether a file starts with `opening`, or was cut short before the end of it."""
    file.seek(0)
    return opening.startswith(file.read(len(opening)))
