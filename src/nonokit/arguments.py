"""A caller's numbers and lists, whether they come from Python, numpy or elsewhere.

Use the number that is returned, since numpy's own overflow at a fixed width.
"""

import operator
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeGuard, TypeVar

_Item = TypeVar("_Item")


def is_list(value: object) -> TypeGuard[Iterable[Any]]:
    """Whether a value gives its items in order, and is not text."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | set)


def one_or_many(given: _Item | Iterable[_Item]) -> Iterable[_Item]:
    """Puts a single item in a list. Text counts as one, so that an error can quote it whole."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return given
    return [given]


def as_whole(value: Any) -> int | None:
    """Returns None for anything but a whole number, and a boolean does not count as one."""
    if type(value) is int:
        return value
    # numpy's booleans are no `bool`, and before its version 2.3 they pass for indexes.
    if isinstance(value, bool) or getattr(value, "dtype", None) == "bool":
        return None
    with suppress(TypeError):
        return operator.index(value)
    return None


def as_real(value: Any) -> float | None:
    """Returns None for anything but a real number, and a boolean does not count as one."""
    if type(value) is float:
        return value
    if (whole := as_whole(value)) is not None:
        return whole
    from numbers import Real

    return float(value) if isinstance(value, Real) and not isinstance(value, bool) else None
