"""From puzzles to streams, files and folders."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING

from nonokit.arguments import one_or_many
from nonokit.errors import PuzzleError
from nonokit.formats import registry
from nonokit.formats.base import Annotations
from nonokit.formats.files.saving import is_read_only, move_if_free, move_over, whole_file
from nonokit.formats.signatures import FormatName
from nonokit.formats.writing import encoded, left_out, prepared, rendered, whole_text
from nonokit.puzzle import Puzzle, annotations_of
from nonokit.remedies import Action, Remedy

if TYPE_CHECKING:
    from pathlib import Path

Destination = str | os.PathLike[str]


class OnePuzzleOnly(PuzzleError):
    """A second puzzle was given for a file that holds one."""


class NothingToWrite(PuzzleError):
    """No puzzle was given for a file."""


def write(
    puzzles: Puzzle | Iterable[Puzzle],
    path: Destination,
    format: FormatName | None = None,
    *,
    forbid_solution: bool = False,
) -> list[str]:
    """Writes one puzzle or many, and returns what the format could not hold, such as "title".

    The format goes by the path's extension unless it is named. A file is written whole or not at
    all. A folder, or a path that ends in a slash, gets a numbered file for each puzzle, and never
    loses one that it has. A read-only file is not replaced.

    With `forbid_solution`, a `cnf` formula rules out one solution, so that it is unsatisfiable just
    when the puzzle is unique. That is the goal if it fits, and otherwise the puzzle is solved for
    one, which raises NoSolutionError if there is none.
    """
    chosen = format or ("json" if is_folder(path) else registry.for_path(os.fspath(path)))
    with writer_to(path, chosen) as writer:
        for given in one_or_many(puzzles):
            puzzle, annotations = prepared(given, chosen, forbid_solution)
            writer.add(puzzle, annotations=annotations)
    return writer.lost


class Writer:
    """Streams puzzles to `put`. `lost` gathers what the format left out of any of them."""

    def __init__(self, put: Callable[[bytes], object], format: str) -> None:
        self.format, self.count = format, 0
        self.lost: list[str] = []
        self.diverted: list[str] = []
        """In a folder, the files that got another name because theirs was taken."""
        self._put, self._target = put, registry.named(format)
        self._held: list[bytes] = []

    def add(
        self, puzzle: Puzzle, name: str | None = None, annotations: Annotations | None = None
    ) -> None:
        """Raises PuzzleError, writing nothing, if the format cannot state the puzzle's clues.

        In a folder, `name` is the file's name without its extension. A format with no room for
        `annotations` drops them silently, as they can be worked out again.
        """
        self._store(puzzle, name, {**annotations_of(puzzle), **(annotations or {})})
        self.count += 1
        self.lost += [part for part in left_out(puzzle, self.format) if part not in self.lost]

    def finish(self) -> None:
        if self._held:
            self._put(b"%d\n" % self.count + b"".join(self._held))
        if self.count and self._target.foot:
            self._put(self._target.foot.encode())

    def _store(self, puzzle: Puzzle, name: str | None, annotations: Annotations | None) -> None:
        before = self._target.between if self.count else self._target.head
        if before is None:
            second = OnePuzzleOnly(f"{self.format} holds one puzzle a file")
            raise second.remedied_by(Remedy(Action.WRITE_TO_FOLDER))
        data = before.encode() + encoded(rendered(puzzle, self.format, self.count + 1, annotations))
        (self._held.append if self._target.counted else self._put)(data)


class _FolderWriter(Writer):
    def __init__(self, folder: Destination, format: str) -> None:
        super().__init__(len, format)
        self._folder, self._used = folder, set[str]()
        self._numbers: dict[str, Iterator[int]] = {}

    def _store(self, puzzle: Puzzle, name: str | None, annotations: Annotations | None) -> None:
        from pathlib import Path

        data, stem = encoded(whole_text(puzzle, self.format, annotations)), Path(name or "").name
        Path(self._folder).mkdir(parents=True, exist_ok=True)
        was_taken = False
        for number in self._numbers.setdefault(stem.lower(), count(1)):
            free = f"{stem}-{number}".removesuffix("-1") if stem else f"{number:04}"
            path = Path(self._folder, free + registry.suffix_of(self.format))
            if free.lower() not in self._used:
                if _wrote_safely(data, path):
                    self._used.add(free.lower())
                    if was_taken:
                        self.diverted.append(str(path))
                    return
                was_taken = True


class _Taken(Exception):
    pass


def _wrote_safely(data: bytes, path: "Path") -> bool:
    """Writes a file under a name that nonokit chose, unless something there would be lost."""
    from nonokit.formats.overwriting import keeps_all

    def check(temporary: "Path") -> None:
        if move_if_free(temporary, path):
            return
        if not (keeps_all(str(path), str(temporary)) and move_over(temporary, path.resolve())):
            raise _Taken

    if os.path.lexists(path):
        if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
            return True
        if not path.is_file() or is_read_only(path):
            return False
    try:
        with whole_file(path, check) as stream:
            stream.write(data)
    except _Taken:
        return False
    return True


@contextmanager
def writer_to(
    path: Destination, format: str, settle: "Callable[[Path], None] | None" = None
) -> Iterator[Writer]:
    """Gives a writer to a folder, or to a file that is written as by `whole_file`."""
    if is_folder(path):
        yield _FolderWriter(path, format)
        return
    with whole_file(path, settle) as stream:
        writer = Writer(stream.write, format)
        yield writer
        if not writer.count:
            raise NothingToWrite(f"there is no puzzle to write to {path}")
        writer.finish()


def is_folder(path: Destination) -> bool:
    return os.fspath(path).endswith(("/", os.sep)) or os.path.isdir(path)  # noqa: PTH112
