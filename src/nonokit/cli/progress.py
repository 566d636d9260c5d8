"""A line on a terminal that shows that long work is going on."""

import sys
from _thread import allocate_lock
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from time import monotonic, sleep
from typing import TYPE_CHECKING, Self, TypeVar

from nonokit.cli.console import is_terminal

if TYPE_CHECKING:
    import rich.progress

Item = TypeVar("Item")

_DELAY, _INTERVAL = 0.5, 0.1


class Progress:
    """It appears only once the work has taken a moment, and leaves nothing behind.

    It has a bar whenever `total` is known, and that may be set while the work goes on.
    """

    def __init__(self, doing: str, total: int | None = None) -> None:
        self._doing, self._done, self.total = doing, 0, total
        self._lock = allocate_lock()
        self._started: float | None = None
        self._shown = self._over = False

    def __enter__(self) -> Self:
        if is_terminal(sys.stderr):
            import threading

            threading.Thread(target=self._tick, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self.hidden():
            self._over = True

    def watching(self, items: Iterable[Item]) -> Iterator[Item]:
        """Starts the clock at the first item. Until then someone may be typing it."""
        for item in items:
            self._started = self._started or monotonic()
            yield item

    def reporting(self) -> AbstractContextManager[None]:
        """Keeps the line out of the way while one puzzle's result is printed."""
        self.advance()
        return self.hidden()

    @contextmanager
    def hidden(self, needed: bool = True) -> Iterator[None]:
        with self._lock:
            if needed and self._shown:
                self._display.stop()
                self._shown = False
            yield

    def advance(self) -> None:
        self._done += 1

    @cached_property
    def _display(self) -> "rich.progress.Progress":
        from rich import progress
        from rich.console import Console

        console = Console(stderr=True)
        # This leaves room for the ^C that a terminal echoes, since a line that wraps is not erased.
        console.width -= 3
        display = progress.Progress(
            self._doing,
            progress.BarColumn(30),
            "{task.description} (Ctrl-C stops)",
            console=console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        display.add_task("", total=None)
        return display

    def _tick(self) -> None:
        while not self._over:
            sleep(_INTERVAL)
            with self._lock:
                if not self._over and self._started and monotonic() - self._started >= _DELAY:
                    self._show(monotonic() - self._started)

    def _show(self, seconds: float) -> None:
        done, display = self._done, self._display
        total = self.total if self.total and self.total >= max(2, done) else None
        count = f"{done:,} of {total:,}, " if total else f"{done:,} done, " if done else ""
        display.update(
            display.task_ids[0], description=f"{count}{seconds:.0f} s", completed=done, total=total
        )
        display.start()
        display.refresh()
        self._shown = True
