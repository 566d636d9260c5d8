"""The colours that a document declares, by whatever its blocks call them."""

import re

from nonokit.formats.nested.values import Scope, says_colors
from nonokit.formats.spelling.colors import rgb_of

_NAME_KEYS = ("id", "name", "key", "char", "ch", "symbol")
_MOST_ENTRIES = 1_000


def shades_in(scope: Scope) -> dict[str, str]:
    """Maps each declared colour's name, or its place in the list, to `#rrggbb`."""
    tables = [
        value for value in scope if says_colors(value.name) and isinstance(value.value, dict | list)
    ]
    # A palette may only point into another list, which has the shades themselves.
    tables.sort(key=lambda table: table.name.lower() != "palette")
    plain = next(filter(None, (_shades(table.value, {}) for table in tables)), {})
    return (tables and _shades(tables[0].value, plain)) or plain


def _shades(table: dict[str, object] | list[object], plain: dict[str, str]) -> dict[str, str]:
    entries = table.items() if isinstance(table, dict) else enumerate(table[:_MOST_ENTRIES])
    return {
        _name_of(entry) or str(key): shade
        for key, entry in entries
        if (shade := shade_of(entry, plain))
    }


def _name_of(entry: object) -> str | None:
    fields = {key.lower(): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    return next((str(fields[key]) for key in _NAME_KEYS if key in fields), None)


def shade_of(entry: object, plain: dict[str, str]) -> str | None:
    if isinstance(entry, str):
        # Three digits are more likely a number than a colour.
        return None if entry.isdigit() and len(entry) < 6 else rgb_of(entry)
    if isinstance(entry, list):
        if len(entry) == 3 and all(type(part) is int and 0 <= part < 256 for part in entry):
            return f"#{bytes(entry).hex()}"
        return shade_of(entry[0], {}) if entry else None
    if not isinstance(entry, dict):
        return None
    for key, value in entry.items():
        if type(value) is int and re.fullmatch("(?i)c|colou?r", key):
            return plain.get(str(value))
    return next(filter(None, (shade_of(value, {}) for value in entry.values())), None)


def background_in(shades: dict[str, str], used: list[str]) -> str | None:
    """Finds the background of a numbered palette, which is just before the first colour used."""
    if not (used and all(name.isdigit() and len(name) < 4 for name in used)):
        return None
    return shades.get(str(min(map(int, used)) - 1))
