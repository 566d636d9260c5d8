"""The options of a solve, from a command's arguments."""

import re
from argparse import Namespace
from typing import Any

from nonokit.engine.options import Settings, SolveOptions, settings_from
from nonokit.errors import PuzzleError


def settings_in(arguments: Namespace) -> Settings:
    """Checks whichever options the command has. A refusal names them as they are typed."""
    chosen: Any = {
        name: value
        for name, value in vars(arguments).items()
        if name in SolveOptions.__optional_keys__ and value is not None
    }
    try:
        return settings_from(chosen)
    except PuzzleError as error:
        option = r"^\w+|(?<=needs )count|(?<=with )count"
        message = re.sub(option, lambda name: "--" + name[0].replace("_", "-"), str(error))
        raise PuzzleError(message) from None
