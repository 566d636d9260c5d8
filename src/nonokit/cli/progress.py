"""A line on a terminal that shows that long work is going on."""

import sys
import time
from _thread import allocate_lock
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Self, TypeVar

Item = TypeVar("Item")

_DELAY, _INTERVAL = 0.5, 0.1


class Progress:
    """It appears only once the work has taken a moment, and leaves nothing behind."""

    def __init__(self, doing: str) -> None:
        self._doing, self._done = doing, 0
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
        with self._lock:
            self._erase()
            yield
            self._done += 1

    def _erase(self) -> None:
        if self._shown:
            print("\r" + " " * self._shown, end="\r", file=sys.stderr, flush=True)
            self._shown = 0

    def _tick(self) -> None:
        while True:
            time.sleep(_INTERVAL)
            with self._lock:
                if self._over:
                    return
                seconds = time.monotonic() - self._started if self._started else 0
                if seconds >= _DELAY:
                    done = f", {self._done:,} done" if self._done else ""
                    text = f"{self._doing}... {seconds:.1f} s{done} (Ctrl-C stops)"
                    print("\r" + text, end="", file=sys.stderr, flush=True)
                    self._shown = len(text)
