"""The site's ES modules, followed from import to import."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

_IMPORT = re.compile(r'^(import [^;]* from ")([^"]+)(";\n)', re.MULTILINE)
_ONLY_FOR_TYPES = re.compile(r"^/\*\* @import .*\n", re.MULTILINE)


@cache  # as most modules are imported by many
def graph(main: str) -> Mapping[str, str]:
    """The source of a module and of all that it imports, each after its own imports.

    They are named, in the source too, by their path within the site.
    """
    found: dict[str, str] = {}

    def resolved(match: re.Match[str]) -> str:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(main), match[2]))
        found.update(graph(other))
        return match[1] + other + match[3]

    source = _IMPORT.sub(resolved, files("nonokit.web").joinpath("app", main).read_text("utf-8"))
    return found | {main: source}


def data_urls(main: str) -> dict[str, str]:
    """An import map for a page that has no site around it."""
    return {
        path: f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
        for path, source in graph(main).items()
    }


def joined(main: str) -> str:
    """One module with the exports of the main one. No two may have a top-level name in common."""
    *parts, last = (_ONLY_FOR_TYPES.sub("", _IMPORT.sub("", s)) for s in graph(main).values())
    return "\n".join([*(re.sub("(?m)^export ", "", part) for part in parts), last])
