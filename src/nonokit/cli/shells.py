"""What the shells and the console of Windows do differently from the others."""

import sys
from typing import TextIO

_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4


def with_wildcards_expanded(names: list[str]) -> list[str]:
    """Expands `*` and `?` on Windows, whose shells leave that to each program.

    A name that matches no file stays as it is, since it may be a link or a mistake to report.
    """
    if sys.platform != "win32":
        return names
    from glob import glob

    expanded = []
    for name in names:
        # Brackets are ordinary in the name of a file there, and no shell reads them as a choice.
        matches = glob(name.replace("[", "[[]")) if "*" in name or "?" in name else []  # noqa: PTH207
        expanded += sorted(matches) or [name]
    return expanded


def as_argument(name: str) -> str:
    """Quotes a file's name for a command that the user is to copy."""
    if sys.platform != "win32":
        from shlex import quote

        return quote(name)
    # cmd.exe knows only double quotes, which no name there can hold.
    is_plain = all(letter.isalnum() or letter in "\\/:._-" for letter in name)
    return name if is_plain else f'"{name}"'


def turn_on_escape_codes(terminal: TextIO) -> bool:
    """Returns whether a terminal now obeys them. Windows' console prints them until it is asked."""
    if sys.platform == "win32":
        from ctypes import byref, windll, wintypes
        from msvcrt import get_osfhandle

        console, mode = wintypes.HANDLE(get_osfhandle(terminal.fileno())), wintypes.DWORD()
        windll.kernel32.GetConsoleMode(console, byref(mode))
        wanted = mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING
        return bool(windll.kernel32.SetConsoleMode(console, wanted))
    return True
