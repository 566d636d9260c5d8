"""Saves a player's marks in a file, which must not cost a puzzle or a picture."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats import registry
from nonokit.formats.contents import ReadOptions
from nonokit.formats.files.opening import text_in
from nonokit.formats.files.saving import move_beside, whole_file
from nonokit.formats.marks import lines_of_marks, read_marks
from nonokit.formats.reading import entries_in
from nonokit.formats.writers import is_folder
from nonokit.grid import UNKNOWN, Grid, differing_cells
from nonokit.puzzle import Puzzle

# Marks in JSON are read without escapes, and are told by their opening bracket.
_NOT_IN_JSON = '["\\'


@contextmanager
def marks_file(
    path: str | os.PathLike[str], puzzle: Puzzle, encoding: str | None = None
) -> Iterator[Callable[[Grid], object]]:
    """Gives a function that takes the marks, which are saved if the block ends without an error.

    A file that cannot or must not be written is refused before the block starts.
    """
    name = _checked_name(path)
    is_json = registry.by_suffix(name) == "json"
    _check_letters(name, puzzle, encoding or "utf-8", is_json)
    _check_replaceable(name, puzzle, encoding)

    def data_of(marks: Grid) -> bytes:
        lines = lines_of_marks(marks)
        text = json.dumps(lines, ensure_ascii=False, indent=2) if is_json else "\n".join(lines)
        return f"{text}\n".encode(encoding or "utf-8")

    with whole_file(name) as file:
        yield lambda marks: file.write(data_of(marks))


def back_up_other_marks(
    name: str, puzzle: Puzzle, marks: Grid, encoding: str | None = None
) -> Path | None:
    """Copies a file to a free name beside it, if it has any mark that `marks` lacks."""
    saved = _marks_in(name, puzzle, encoding)
    if not saved or all(saved[cell] == UNKNOWN for cell in differing_cells(saved, marks)):
        return None
    path, copies = Path(name), list[Path]()
    with whole_file(path, lambda finished: copies.append(move_beside(finished, path))) as file:
        file.write(path.read_bytes())
    return copies[0]


def refuse_own_picture(path: str | os.PathLike[str], puzzle: Puzzle, marks: Grid) -> None:
    """A file that gives a puzzle as its picture looks just like the marks of a finished game."""
    name = _checked_name(path)
    if puzzle.goal not in (None, marks) and puzzle in _puzzles_in(name, None):
        raise _holds_a_puzzle(name)


def _checked_name(path: object) -> str:
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str) or name in ("", "-") or "\0" in name:
        raise PuzzleError(f"the marks need a file's name, such as mine.txt, not {quoted(name)}")
    if is_folder(name):
        raise PuzzleError(f"{name} is a folder, and the marks need a file")
    holds_rows = registry.by_suffix(name) in (None, "text", "grid", "json")
    if not (holds_rows and registry.may_hold_plain_text(name)):
        raise PuzzleError(
            f"{name}: marks are saved as plain text, not as {registry.suffix_in(name)};"
            " name a file such as mine.txt"
        )
    return name


def _check_letters(name: str, puzzle: Puzzle, encoding: str, is_json: bool) -> None:
    for letter in puzzle.symbols:
        if is_json and letter in _NOT_IN_JSON:
            raise PuzzleError(f"{name}: marks in JSON cannot hold {letter!r}; name a .txt file")
        if letter.encode(encoding, "ignore").decode(encoding) != letter:
            raise PuzzleError(f"{name}: marks in {encoding} cannot hold {letter!r}")


def _check_replaceable(name: str, puzzle: Puzzle, encoding: str | None) -> None:
    if not Path(name).is_file() or _marks_in(name, puzzle, encoding):
        return
    try:
        text_in(name, encoding)
    except ParseError:
        raise PuzzleError(f"{name} is not text, and would be lost; name another file") from None
    if any(_puzzles_in(name, encoding)):
        raise _holds_a_puzzle(name)


def _marks_in(name: str, puzzle: Puzzle, encoding: str | None) -> Grid | None:
    """Returns the marks in a file, or None unless it is there and holds marks for this puzzle."""
    with suppress(ParseError):
        return read_marks(name, puzzle, encoding) if Path(name).is_file() else None
    return None


def _puzzles_in(name: str, encoding: str | None) -> Iterator[Puzzle]:
    if Path(name).is_file():
        with closing(entries_in(name, ReadOptions(encoding=encoding))) as entries:
            yield from (entry.puzzle for entry in entries if isinstance(entry.puzzle, Puzzle))


def _holds_a_puzzle(name: str) -> PuzzleError:
    return PuzzleError(f"{name} holds a puzzle, which would be lost; name another file")
