"""The options of a solve, from a command's arguments."""

from argparse import Namespace
from typing import Any

from nonokit.engine.options import Settings, SolveOptions, settings_from
from nonokit.errors import OptionError, PuzzleError


def settings_in(arguments: Namespace) -> Settings:
    """Checks whichever options the command has. A refusal names them as they are typed."""
    chosen: Any = {
        name: value
        for name, value in vars(arguments).items()
        if name in SolveOptions.__optional_keys__ and value is not None
    }
    try:
        return settings_from(chosen)
    except OptionError as error:
        flags = (f"--{name.replace('_', '-')}" for name in error.options)
        raise PuzzleError(error.naming(*flags)) from None
