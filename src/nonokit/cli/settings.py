"""Options from a command's arguments."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nonokit.engine.options import Settings, SolveOptions, settings_from
from nonokit.errors import OptionError, PuzzleError

# These flags are not simply their options' names.
_FLAGS = {"crop": "--no-crop", "locked": "--lock"}


def settings_in(arguments: Namespace) -> Settings:
    """Checks whichever options the command has."""
    chosen: Any = {
        name: value
        for name, value in vars(arguments).items()
        if name in SolveOptions.__optional_keys__ and value is not None
    }
    with options_as_flags():
        return settings_from(chosen)


@contextmanager
def options_as_flags() -> Iterator[None]:
    """Makes the refusal of an option name it as it is typed."""
    try:
        yield
    except OptionError as error:
        flags = (_FLAGS.get(name, f"--{name.replace('_', '-')}") for name in error.options)
        raise PuzzleError(error.naming(*flags)) from None
