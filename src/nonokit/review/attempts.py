"""The record of one attempt at a puzzle, as the play page keeps it.

A *position* is all the cells of the board run together, and a *place* is an index into that.
"""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from math import inf
from operator import and_
from typing import Any, NamedTuple, TypeGuard

from nonokit.errors import PuzzleError, quoted
from nonokit.grid import UNKNOWN, Planes, cut_into_rows, to_planes
from nonokit.logic.steps import Mark
from nonokit.puzzle import Puzzle, starting_planes
from nonokit.variants import Variant, refuse_variant

Changes = Mapping[int, str]
"""Each place gets a new mark."""

_AT_ONCE_MS = 5_000


class Action(StrEnum):
    MOVE = "move"
    UNDO = "undo"
    REDO = "redo"
    LINK = "link"
    """Marks came from a link or a backup."""
    TRY = "try"
    KEEP = "keep"
    DISCARD = "discard"
    HINT = "hint"
    """The player asked for a hint."""
    TOLD = "told"
    """A hint's button changed the marks."""
    GIVE_UP = "give-up"


class Entry(NamedTuple):
    ms: float
    action: Action
    changes: Changes


class Attempt(NamedTuple):
    start: str
    """The log begins on this position, which has the given cells."""
    end: str
    log: Sequence[Entry]
    ms: float

    def taken_back_at_once(self, index: int) -> set[int]:
        """Returns the places that an entry marks, and that the very next ones change again."""
        made, places = self.log[index], set[int]()
        for later in range(index + 1, len(self.log)):
            ms, action, changes = self.log[later]
            is_soon = ms - self.log[later - 1].ms <= _AT_ONCE_MS
            is_by_hand = action in (Action.MOVE, Action.UNDO)
            if not (is_soon and is_by_hand and changes.keys() <= made.changes.keys() - places):
                break
            places |= {place for place, sign in changes.items() if sign != made.changes[place]}
        return places


def written(position: str, changes: Changes) -> str:
    cells = list(position)
    for place, sign in changes.items():
        cells[place] = sign
    return "".join(cells)


def without(position: str, places: Collection[int]) -> str:
    return written(position, dict.fromkeys(places, UNKNOWN)) if places else position


def planes_of(position: str, puzzle: Puzzle) -> Planes:
    marked = to_planes(cut_into_rows(position, puzzle.width), puzzle.symbols)
    return tuple(map(and_, marked, starting_planes(puzzle)))


def marks_of(changes: Changes, puzzle: Puzzle) -> list[Mark]:
    return [Mark(*divmod(place, puzzle.width), sign) for place, sign in changes.items()]


def empty_position(puzzle: Puzzle) -> str:
    return "".join(puzzle.givens) if puzzle.givens else UNKNOWN * puzzle.width * puzzle.height


def read_attempt(puzzle: Puzzle, fields: Any) -> Attempt:
    """Reads the page's JSON. A damaged record raises PuzzleError."""
    refuse_variant(puzzle.variant, "a review", Variant.BLOTS, Variant.TRIANGLES)
    if not isinstance(fields, dict) or not isinstance(fields.get("log"), list):
        raise _damaged("it has no list of moves")
    if not _is_time(ms := fields.get("ms")):
        raise _damaged(f"its time is {quoted(ms)}")
    givens, log = empty_position(puzzle), list[Entry]()
    position = start = _start(puzzle, givens, fields.get("start"))
    for number, each in enumerate(fields["log"], 1):
        entry = _entry(puzzle, givens, each, f"entry {number}")
        changes = {place: sign for place, sign in entry.changes.items() if sign != position[place]}
        position = written(position, changes)
        # Two tabs each have their own clock, so an entry may seem to come before the last.
        log.append(Entry(max(entry.ms, log[-1].ms if log else 0), entry.action, changes))
    return Attempt(start, position, log, ms)


def _start(puzzle: Puzzle, givens: str, rows: Any) -> str:
    if rows is None:
        return givens
    is_text = isinstance(rows, list) and all(isinstance(row, str) for row in rows)
    if not is_text or [*map(len, rows)] != [puzzle.width] * puzzle.height:
        raise _damaged(f"it does not start from a grid of {puzzle.width}×{puzzle.height}")
    _check_signs(puzzle, start := "".join(rows), "its start")
    return written(start, {place: sign for place, sign in enumerate(givens) if sign != UNKNOWN})


def _entry(puzzle: Puzzle, givens: str, fields: Any, name: str) -> Entry:
    if not isinstance(fields, dict):
        raise _damaged(f"{name} is {quoted(fields)}")
    ms, kind = fields.get("ms"), fields.get("kind")
    places, signs = fields.get("places", []), fields.get("to", "")
    if kind not in [*Action]:
        raise _damaged(f"{name} is of the unknown kind {quoted(kind)}")
    if not _is_time(ms):
        raise _damaged(f"the time of {name} is {quoted(ms)}")
    if not isinstance(places, list) or not isinstance(signs, str) or len(places) != len(signs):
        raise _damaged(f"{name} does not have one mark for each of its cells")
    for place in places:
        if type(place) is not int or not 0 <= place < len(givens) or givens[place] != UNKNOWN:
            raise _damaged(f"{name} marks {quoted(place)}, which is no cell that can be marked")
    _check_signs(puzzle, signs, name)
    return Entry(ms, Action(fields["kind"]), dict(zip(places, signs, strict=True)))


def _check_signs(puzzle: Puzzle, signs: str, name: str) -> None:
    if strange := set(signs) - {*puzzle.symbols, UNKNOWN}:
        raise _damaged(f"{name} has {quoted(min(strange))}, which is not one of the puzzle's marks")


def _is_time(ms: Any) -> TypeGuard[float]:
    return type(ms) in (int, float) and 0 <= ms < inf


def _damaged(fault: str) -> PuzzleError:
    return PuzzleError(f"the record of this game is damaged, so it cannot be reviewed: {fault}")
