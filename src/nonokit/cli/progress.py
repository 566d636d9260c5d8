"""A line on a terminal that shows that long work is going on."""

import os
import sys
import time
from _thread import allocate_lock
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Self, TypeVar

Item = TypeVar("Item")

_DELAY, _INTERVAL = 0.5, 0.1
_WIDEST_BAR = 30


class Progress:
    """It appears only once the work has taken a moment, and leaves nothing behind.

    It has a bar whenever `total` is known, and that may be set while the work goes on.
    """

    def __init__(self, doing: str, total: int | None = None) -> None:
        self._doing, self._done, self.total = doing, 0, total
        self._shown = 0  # the length of what is on the line
        self._started: float | None = None
        self._lock = allocate_lock()
        self._over = False

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            import threading

            threading.Thread(target=self._tick, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._over = True
            self._erase()

    def watching(self, items: Iterable[Item]) -> Iterator[Item]:
        """Starts the clock at the first item. Until then someone may be typing it."""
        for item in items:
            self._started = self._started or time.monotonic()
            yield item

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Keeps the line out of the way while one puzzle's result is printed."""
        with self.hidden():
            yield
            self.advance()

    @contextmanager
    def hidden(self, needed: bool = True) -> Iterator[None]:
        with self._lock:
            if needed:
                self._erase()
            yield

    def advance(self) -> None:
        self._done += 1

    def _erase(self) -> None:
        if self._shown:
            # Two more, for the ^C that a terminal echoes.
            print("\r" + " " * (self._shown + 2), end="\r", file=sys.stderr, flush=True)
            self._shown = 0

    def _tick(self) -> None:
        while True:
            time.sleep(_INTERVAL)
            with self._lock:
                if self._over:
                    return
                seconds = time.monotonic() - self._started if self._started else 0
                if seconds >= _DELAY:
                    # A line that wraps could not be erased.
                    room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 3
                    text = self._text(seconds, room).ljust(self._shown)[:room]
                    print("\r" + text, end="", file=sys.stderr, flush=True)
                    self._shown = len(text)

    def _text(self, seconds: float, room: int) -> str:
        done, total = self._done, self.total or 0
        if total < 2 or done > total:
            count = f", {done:,} done" if done else ""
            return f"{self._doing}... {seconds:.1f} s{count} (Ctrl-C stops)"
        count = f"{done:,}".rjust(len(f"{total:,}"))
        figures = f"{count} of {total:,}, {seconds:.0f} s (Ctrl-C stops)"
        width = max(5, min(_WIDEST_BAR, room - len(self._doing) - len(figures) - 4))
        full, empty = "█░" if sys.stderr.encoding.lower().startswith("utf") else "#-"
        return f"{self._doing} {(full * (width * done // total)).ljust(width, empty)} {figures}"
