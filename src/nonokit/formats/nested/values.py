"""The values of a document, and what their names say of them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from nonokit.errors import ParseError
from nonokit.formats.spelling.words import Heading, Size, heading, says_answer, size_in, words_of

# In the files of one well-known solver, these mean the opposite of what they seem to.
_REVERSED = {"ver": Heading("row", True, True), "hor": Heading("column", True, True)}
_PICTURE = "grid|board|picture|image|img|pixels|cells|data|matrix|bitmap|pattern|map|field|puzzle"
_STATE = (
    "state|saved|progress|current|player|user|marks?|working|initial|givens?|before|moves|history"
    "|changes|directions|dirs|offsets|coords|coordinates|positions"
)
_TRACE = "((solution|solving|solver|step) )?(steps|traces?|moves|history|log|reasoning|explanation)"
_NO_SIZE = Size()


class Value(NamedTuple):
    name: str
    """Its key or its variable, which may repeat or be empty."""
    value: Any
    line: int


Scope = Sequence[Value]
"""The values that stand round a puzzle and may describe it, the nearest first."""


class ObjectAtLine(dict[str, Any]):
    """An object that knows its line."""

    def __init__(self, line: int) -> None:
        super().__init__()
        self.line = line


class BadLiteral(NamedTuple):
    """Brackets that hold something other than a literal."""

    error: ParseError
    is_table: bool
    """Whether they start as a list of clues or a picture does."""


def values_in(container: dict[str, Any] | list[Any], line: int) -> list[Value]:
    named = container.items() if isinstance(container, dict) else (("", v) for v in container)
    return [Value(name, value, getattr(value, "line", line)) for name, value in named]


def heading_of(name: str) -> Heading | None:
    return _REVERSED.get(name) or heading(name)


def size_of(value: Value) -> Size:
    """Returns what a key such as `width` says."""
    name, number, _ = value
    if not (name and _may_say_size(name)):
        return _NO_SIZE
    if isinstance(number, list) and len(number) == 2 and all(type(side) is int for side in number):
        number = "{}x{}".format(*number) if re.search("(?i)size|dim", name) else None
    stated = type(number) in (int, str) and len(str(number)) < 20 and size_in(f"{name} {number}")
    return stated if stated and re.match(r"\d", str(number)) else _NO_SIZE


@lru_cache(maxsize=256)
def _may_say_size(name: str) -> bool:
    return bool(size_in(f"{name} 5") or size_in(f"{name} 5x5"))


def size_in_scope(scope: Scope) -> Size:
    size = Size()
    for stated in filter(any, map(size_of, scope)):
        size = size.merged(stated)
    return size


@lru_cache(maxsize=256)
def says_colors(name: str) -> bool:
    return bool(re.search(r"(?i)colou?r|palette|^styles$|^legend$", name))


@lru_cache(maxsize=256)
def says_picture(name: str) -> bool:
    return says_answer(name) or any(re.fullmatch(_PICTURE, word) for word in words_of(name))


@lru_cache(maxsize=256)
def says_state(name: str) -> bool:
    """Whether a name is that of a player's or a program's work on a puzzle."""
    return any(re.fullmatch(_STATE, word) for word in words_of(name))


@lru_cache(maxsize=256)
def says_trace(name: str) -> bool:
    """Whether a name is that of the record of a solve, step by step."""
    return bool(re.fullmatch(_TRACE, " ".join(words_of(name))))


@lru_cache(maxsize=256)
def says_givens(name: str) -> bool:
    return any(re.fullmatch("initial|given|prefilled|preset", word) for word in words_of(name))


@lru_cache(maxsize=256)
def says_only_role(name: str) -> bool:
    """Whether a name gives only a role, as `grid` does, and no number, as `grid2` does."""
    words = words_of(name)
    return bool(words) and not re.search(r"\d", name) and all(map(says_picture, words))
