"""Loads the compiled core, and declares its functions as core/nonokit.h does."""

import ctypes
import os
import sys
from array import array
from functools import cache
from typing import Any

from nonokit.errors import EngineError

_NAME = "libnonokit" + {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")


class _Buffer:
    """Passes an array by its address. Callers hand over arrays, so another host can copy them."""

    @staticmethod
    def from_param(numbers: "array[int] | None") -> ctypes.c_void_p:
        return ctypes.c_void_p(None if numbers is None else numbers.buffer_info()[0])


class PinnedArray(array):  # type: ignore[type-arg]
    """An array that must keep its length. ctypes finds its address without running any Python."""

    def __init__(self, *_: object) -> None:
        self._as_parameter_ = self.buffer_info()[0]


_int = ctypes.c_int32
_solver = _picture = _pinned = ctypes.c_void_p
BRIEFLY = "_briefly"
"""After a function's name: the same function, but keeping the GIL."""
_SLICED = ("nk_run", "nk_deduce", "nk_work_on")
_FUNCTIONS: dict[str, tuple[Any, list[Any]]] = {
    "nk_new": (_solver, [_Buffer, _int]),
    "nk_free": (None, [_solver]),
    "nk_change_clues": (None, [_solver, _Buffer, _int]),
    "nk_assume": (None, [_solver, _Buffer]),
    "nk_set": (None, [_solver, _int, _int]),
    "nk_get": (_int, [_solver, _int]),
    "nk_run": (_int, [_solver, _int]),
    "nk_run" + BRIEFLY: (_int, [_solver, _int]),
    "nk_begin_deducing": (None, [_solver, _int]),
    "nk_deduce": (_int, [_solver, _int, _int]),
    "nk_refuted": (_int, [_solver, _Buffer]),
    "nk_ask": (None, [_solver, _int, _Buffer, _int]),
    "nk_work_on": (_int, [_solver, _int, _int]),
    "nk_answer": (_int, [_solver, _int, _int, _Buffer, _int]),
    "nk_parts": (None, [_solver, _Buffer]),
    "nk_cells": (None, [_solver, _int, _Buffer]),
    "nk_open_cells": (None, [_solver, _int, _Buffer]),
    "nk_planes": (None, [_solver, _int, _Buffer]),
    "nk_new_picture": (_picture, [_int, _int]),
    "nk_free_picture": (None, [_picture]),
    "nk_try_picture": (_int, [_picture, _pinned, _int, _pinned]),
    "nk_meets_clues": (_int, [_Buffer, _int, _int, _Buffer, _Buffer, _int]),
    "nk_meets_triddler_clues": (_int, [_Buffer, _int, _int, _int, _int, _Buffer, _Buffer, _int]),
    "nk_export_clauses": (_int, [_solver, _Buffer, _int]),
    "nk_import_clauses": (None, [_solver, _Buffer, _int]),
}


@cache
def core() -> ctypes.CDLL:
    """The core. The calls that do its work release the GIL."""
    try:
        # pathlib would add milliseconds to every start.
        library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), _NAME))  # noqa: PTH118, PTH120
        for name, (result, arguments) in _FUNCTIONS.items():
            # Getting the GIL back can take milliseconds, far longer than the other calls do.
            kind = ctypes.CFUNCTYPE if name in _SLICED else ctypes.PYFUNCTYPE
            setattr(library, name, kind(result, *arguments)((name.removesuffix(BRIEFLY), library)))
    except (OSError, AttributeError) as error:
        raise EngineError(
            f"the native engine cannot be loaded ({error}): install nonokit again to build it,"
            " or choose the python engine"
        ) from error
    return library
