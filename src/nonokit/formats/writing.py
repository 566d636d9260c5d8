"""From puzzles to strings, streams, files and folders."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING

from nonokit.errors import PuzzleError
from nonokit.formats import registry
from nonokit.formats.base import Format, Notes
from nonokit.formats.files import claimed, is_read_only, whole_file
from nonokit.puzzle import CREDITS, GRIDS, Puzzle

if TYPE_CHECKING:
    from pathlib import Path

Destination = str | os.PathLike[str]

_WORDS = {
    "license": "licence",
    "givens": "given cells",
    "saved": "saved marks",
    "narrowed": "partly known cells",
}


class OnePuzzleOnly(PuzzleError):
    """A second puzzle was given for a file that holds one."""


class NothingToWrite(PuzzleError):
    """No puzzle was given for a file."""


def write(
    puzzles: Puzzle | Iterable[Puzzle], path: Destination, format: str | None = None
) -> list[str]:
    """Writes one puzzle or many, and returns what the format could not hold, such as "title".

    The format goes by the path's extension unless it is named. A file is written whole or not at
    all. A folder, or a path that ends in a slash, gets a numbered file for each puzzle, and never
    loses one that it has. A read-only file is not replaced.
    """
    format = format or ("json" if is_folder(path) else registry.for_path(os.fspath(path)))
    with writer_to(path, format) as writer:
        for puzzle in [puzzles] if isinstance(puzzles, Puzzle) else puzzles:
            writer.add(puzzle)
    return writer.lost


def to_text(puzzle: Puzzle, format: str = "json") -> str:
    """A puzzle in any format but `png`."""
    text = _whole_text(puzzle, format)
    if isinstance(text, bytes):
        raise PuzzleError(f"{format} is not text; write it to a file")
    return text


def _whole_text(puzzle: Puzzle, format: str, notes: Notes | None = None) -> str | bytes:
    text, target = _rendered(puzzle, format, 1, notes), registry.named(format)
    if isinstance(text, bytes):
        return text
    return ("1\n" if target.counted else "") + target.head + text + target.foot


def left_out(puzzle: Puzzle, format: str) -> list[str]:
    """What a format would leave out of a puzzle."""
    target = registry.named(format)
    present = {field: getattr(puzzle, field) for field in (*CREDITS, *GRIDS, "palette")}
    grids = [present[name] for name in GRIDS if name in target.holds and present[name]]
    present["narrowed"] = any(grid.narrowed for grid in grids)
    lost = [
        _WORDS.get(name, name) for name in present if present[name] and name not in target.holds
    ]
    return lost + [
        f"some characters of the {_WORDS.get(name, name)}"
        for name in CREDITS
        if name in target.holds
        and (text := present[name])
        and target.credit(text).strip() != text.strip()
    ]


class Writer:
    """Streams puzzles to `put`. `lost` gathers what the format left out of any of them."""

    def __init__(self, put: Callable[[bytes], object], format: str) -> None:
        self.format, self.count = format, 0
        self.lost: list[str] = []
        self.diverted: list[str] = []
        """In a folder, the files that got another name because theirs was taken."""
        self._put, self._target = put, registry.named(format)
        self._held: list[bytes] = []

    def add(self, puzzle: Puzzle, name: str | None = None, notes: Notes | None = None) -> None:
        """Raises PuzzleError, writing nothing, if the format cannot state the puzzle's clues.

        In a folder, `name` is the file's name without its extension. A format with no room for
        `notes` drops them silently, as they can be worked out again.
        """
        self._store(puzzle, name, notes)
        self.count += 1
        self.lost += [part for part in left_out(puzzle, self.format) if part not in self.lost]

    def finish(self) -> None:
        if self._held:
            self._put(b"%d\n" % self.count + b"".join(self._held))
        if self.count and self._target.foot:
            self._put(self._target.foot.encode())

    def _store(self, puzzle: Puzzle, name: str | None, notes: Notes | None) -> None:
        before = self._target.between if self.count else self._target.head
        if before is None:
            raise OnePuzzleOnly(
                f"{self.format} holds one puzzle a file; write to a folder, such as puzzles/"
            )
        data = before.encode() + _encoded(_rendered(puzzle, self.format, self.count + 1, notes))
        (self._held.append if self._target.counted else self._put)(data)


class _FolderWriter(Writer):
    def __init__(self, folder: Destination, format: str) -> None:
        super().__init__(len, format)
        self._folder, self._used = folder, set[str]()
        self._numbers: dict[str, Iterator[int]] = {}

    def _store(self, puzzle: Puzzle, name: str | None, notes: Notes | None) -> None:
        from pathlib import Path

        data, stem = _encoded(_whole_text(puzzle, self.format, notes)), Path(name or "").name
        Path(self._folder).mkdir(parents=True, exist_ok=True)
        was_taken = False
        for number in self._numbers.setdefault(stem.lower(), count(1)):
            free = f"{stem}-{number}".removesuffix("-1") if stem else f"{number:04}"
            path = Path(self._folder, free + registry.suffix_of(self.format))
            if free.lower() not in self._used:
                if _placed(data, path):
                    self._used.add(free.lower())
                    self.diverted += [str(path)] * was_taken
                    return
                was_taken = True


class _Taken(Exception):
    pass


def _placed(data: bytes, path: "Path") -> bool:
    """Writes a file under a name that nonokit chose, unless something there would be lost."""
    from nonokit.formats.keeping import keeps_all

    def check(draft: "Path") -> None:
        if not (is_new or keeps_all(str(path), str(draft))):
            raise _Taken

    if not (is_new := claimed(path)):
        if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
            return True
        if not path.is_file() or is_read_only(path):
            return False
    try:
        with whole_file(path, check) as stream:
            stream.write(data)
    except _Taken:
        return False
    except BaseException:
        if is_new:
            path.unlink()
        raise
    return True


@contextmanager
def writer_to(
    path: Destination, format: str, settle: "Callable[[Path], None] | None" = None
) -> Iterator[Writer]:
    """A writer to a folder, or to a file that is written as by `whole_file`."""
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


def _rendered(puzzle: Puzzle, format: str, number: int, notes: Notes | None) -> str | bytes:
    target = registry.named(format)
    _check(puzzle, format, target)
    text = (
        target.write_noted(puzzle, notes) if notes and target.write_noted else target.write(puzzle)
    )
    return f"${number}\n{text}" if target.numbered and isinstance(text, str) else text


def _check(puzzle: Puzzle, format: str, target: Format) -> None:
    """Refuses to write what would be read back as other clues."""
    if puzzle.palette and "colour" not in target.holds:
        raise PuzzleError(f"{format} cannot hold colour; use json, non, xml, olsak or link")
    if None in puzzle.rows + puzzle.columns and "withheld" not in target.holds:
        raise PuzzleError(f"{format} cannot hold a withheld clue; use json or text")
    if "clues" not in target.holds and not (puzzle.goal and puzzle.is_solution(puzzle.goal)):
        raise PuzzleError(
            f"{format} holds only a picture, and this puzzle has no goal that meets its clues;"
            f" 'nonokit solve --to {format}' finds one"
        )


def _encoded(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode(errors="backslashreplace")
