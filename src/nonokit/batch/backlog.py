"""The puzzles that wait for work. Workers decode and parse them, so that one process feeds many."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from nonokit.batch.running import run_each
from nonokit.batch.tasks import Split
from nonokit.engine.limits import Limits
from nonokit.errors import EngineError
from nonokit.formats.reading import Entry, Piece

if TYPE_CHECKING:
    from concurrent.futures import Executor

Context = TypeVar("Context")
Outcome = TypeVar("Outcome")


class Backlog:
    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._pieces = iter(pieces)
        self._opened: deque[Entry] = deque()

    def has_several(self) -> bool:
        return self._open(2)

    def take(self) -> Entry | None:
        return self._opened.popleft() if self._open(1) else None

    def run(
        self,
        function: Callable[[Entry, Limits], Outcome],
        jobs: int | None,
        executor: "Executor | None",
        *,
        processes: bool,
        lost: Callable[[Entry, EngineError], Outcome] | None = None,
    ) -> Generator[Outcome, None, None]:
        """Does what `run_each` does, on all the puzzles that are left."""
        # One puzzle is not worth a pool, and `run_each` can tell that there is only one if it gets
        # a list.
        pieces = chain(self._opened, self._pieces) if self.has_several() else list(self._opened)
        return run_each(
            partial(_on_piece, function),
            pieces,
            jobs,
            executor,
            processes=processes,
            lost=partial(_on_piece, lost) if lost else None,
        )

    def _open(self, count: int) -> bool:
        while len(self._opened) < count and (piece := next(self._pieces, None)):
            self._opened += piece.entries()
        return len(self._opened) >= count


def _on_piece(
    function: Callable[[Entry, Context], Outcome], piece: Piece, context: Context
) -> Outcome | Split:
    entries = list(piece.entries())
    return function(entries[0], context) if len(entries) == 1 else Split(entries)
