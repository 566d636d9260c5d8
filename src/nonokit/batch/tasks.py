"""The two ways in which a task can end without an outcome of its own."""

from typing import Any, NamedTuple

from nonokit.errors import EngineError


class Split(NamedTuple):
    """What a function returns for an item that turns out to be several. Each gets its own turn."""

    items: list[Any]


class WorkerLostError(EngineError):
    """A task's worker died, but the executor can still take other tasks."""
