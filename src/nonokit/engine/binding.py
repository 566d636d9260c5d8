"""Loads the compiled core, and declares its functions as core/nonokit.h does."""

import ctypes
import os
import sys
from functools import cache

from nonokit.errors import EngineError

_NAME = "libnonokit" + {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")

_int, _pointer = ctypes.c_int32, ctypes.c_void_p
_FUNCTIONS = {
    "nk_new": (_pointer, [_pointer, _int]),
    "nk_free": (None, [_pointer]),
    "nk_set": (None, [_pointer, _int, _int]),
    "nk_get": (_int, [_pointer, _int]),
    "nk_run": (_int, [_pointer, _int]),
    "nk_cells": (None, [_pointer, _int, _pointer]),
    "nk_options": (None, [_pointer, _int, _pointer]),
    "nk_tell": (_int, [_pointer, _pointer, _int]),
    "nk_hear": (None, [_pointer, _pointer, _int]),
}


@cache
def core() -> ctypes.CDLL:
    """The core. Every call into it releases the GIL."""
    try:
        # pathlib would add milliseconds to every start.
        library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), _NAME))  # noqa: PTH118, PTH120
        for name, (result, arguments) in _FUNCTIONS.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, arguments
    except (OSError, AttributeError) as error:
        raise EngineError(
            f"the native engine cannot be loaded ({error}): install nonokit again to build it,"
            " or choose the python engine"
        ) from error
    return library
