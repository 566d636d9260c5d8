"""Writes a book and its cover, both or neither, since each fits only the other."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from nonokit.cli.output import Output
from nonokit.errors import PuzzleError
from nonokit.formats.files.saving import move_over


class BookOutput(Output):
    """The file of `-o`, and with it that of `--cover`, which gets what is written to `cover`."""

    def __init__(self, arguments: Namespace) -> None:
        super().__init__(arguments)
        self.cover = BytesIO()
        self._cover_output = Output(Namespace(**vars(arguments) | {"output": arguments.cover}))
        self._unfinished_cover = ExitStack()
        if self.name and _is_one_file(Path(self.name), Path(arguments.cover)):
            raise PuzzleError(f"{arguments.cover} is the book itself; give its cover another name")

    @contextmanager
    def binary(self) -> Iterator[BinaryIO]:
        with self._unfinished_cover:
            cover_file = self._unfinished_cover.enter_context(self._cover_output.binary())
            with super().binary() as book_file:
                self._refuse_files_in_use()
                yield (book := BytesIO())
                self._refuse_files_in_use()
                # A run that has failed replaces no file. A file that gets nothing is not made.
                if not (self.failed and (self.replaces or self._cover_output.replaces)):
                    self._cover_output.has_results = self.has_results
                    cover_file.write(self.cover.getvalue())
                    book_file.write(book.getvalue())

    def _refuse_files_in_use(self) -> None:
        """Windows cannot replace a file that a viewer has open. A move onto itself finds that."""
        for output in self, self._cover_output:
            path = Path(output.name or "").resolve()
            if output.replaces and not move_over(path, path):
                raise PuzzleError(
                    f"{output.name} cannot be replaced, perhaps because another program has it"
                    " open, so neither the book nor its cover is written"
                )

    def _settle(self, temporary: Path) -> None:
        """The book is whole by now, and needs only its name. So this is the time for the cover."""
        super()._settle(temporary)
        self._unfinished_cover.close()


def _is_one_file(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    # Most publishers' disks take names that differ only in case for the same.
    return str(one.resolve()).casefold() == str(other.resolve()).casefold()
