"""Every error that nonokit raises on purpose."""

from typing import Self

from nonokit.remedies import IN_PYTHON, Remedy, Wording, with_remedy


class NonogramError(Exception):
    """The base of them all. The message is one sentence, fit to show to a user."""

    remedy: Remedy | None = None
    """What would put it right, if that is done differently in Python, a command and a page."""

    def remedied_by(self, remedy: Remedy | None) -> Self:
        self.remedy = remedy
        return self

    @property
    def problem(self) -> str:
        """The message without its remedy."""
        return super().__str__()

    def worded(self, wording: Wording) -> str:
        return with_remedy(self.problem, self.remedy, wording)

    def __str__(self) -> str:
        return self.worded(IN_PYTHON)


class PuzzleError(NonogramError, ValueError):
    """A puzzle, a grid or an option is not well formed."""


class OptionError(PuzzleError):
    """An option is wrong. The complaint has a `{}` for each of `options`, as Python names them."""

    def __init__(self, complaint: str, *options: str) -> None:
        super().__init__(complaint, *options)
        self.complaint, self.options = complaint, options

    def naming(self, *names: str) -> str:
        # The complaint may quote a user's value, whose own braces are no places for a name.
        first, *rest = self.complaint.split("{}", len(names))
        return first + "".join(name + text for name, text in zip(names, rest, strict=True))

    @property
    def problem(self) -> str:
        return self.naming(*self.options)


class ParseError(PuzzleError):
    """An input cannot be read. `line` counts from 1, and is None if no one line is at fault."""

    def __init__(self, cause: str, line: int | None = None, source: str | None = None) -> None:
        super().__init__(cause, line, source)
        self.cause, self.line, self.source = cause, line, source

    def in_source(self, source: str | None) -> "ParseError":
        return ParseError(self.cause, self.line, source).remedied_by(self.remedy)

    @property
    def problem(self) -> str:
        place = ", ".join(filter(None, [self.source, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.cause}" if place else self.cause


class NoSolutionError(NonogramError):
    """A solution was asked for, and the puzzle has none."""


class LimitError(NonogramError):
    """A limit was reached before the answer. It says nothing about whether there is a solution."""


class MissingExtraError(NonogramError, ImportError):
    """A feature needs an optional package. The message has the command that installs it."""


class EngineError(NonogramError):
    """The engine cannot run, or failed a check on its own work."""


class OutOfMemoryError(EngineError, MemoryError):
    """A solve needs more memory than its budget, or than the machine has."""


def quoted(value: object, most: int = 40) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    if isinstance(value, int) and abs(value) >= 10**most:
        return "a huge number"  # which Python may refuse to print
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return f"a {type(value).__name__}"
    return text if len(text) <= most else text[: most - 3] + "..."
