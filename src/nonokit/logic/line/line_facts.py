"""What a step on one line found, as data that can be worded, drawn and checked.

Blocks are numbered by their place in the clue, and cells by their place in the line, both from 0.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, NamedTuple

Side = Literal["start", "end"]
"""A row starts at the left, and a column at the top."""

Ownership = Literal["rest", "length", "first", "last", "fit"]
"""This says why a run can belong to no other blocks than its owners.

- `rest`: they are all the blocks of its colour that are not done.
- `length`: of those blocks, only they are long enough.
- `first`, `last`: the owner is the first block that is not done, and cannot fit before the run, or
  it is the last, and cannot fit after it.
- `fit`: any other block would leave no room for the rest, or leave a filled cell uncovered.
"""

MOST_COUNTED = 10**6
"""Arrangements are counted no further, since a long line can have more than JSON readers hold."""


class Rule(StrEnum):
    """A rule is one form of reasoning. Each technique has one or more."""

    NO_BLOCKS = "no blocks"
    ALL_FILLED = "all filled"
    NO_CELL_TO_SPARE = "no cell to spare"
    SLACK = "slack"
    OVERLAP = "overlap"
    FULL_LENGTH = "full length"
    GLUE = "glue"
    JOIN = "join"
    SPLIT = "split"
    PULL_AWAY = "pull away"
    TOO_LONG = "too long"
    SHORT_GAP = "short gap"
    SHORT_OUTER_GAP = "short outer gap"
    SHORT_INNER_GAP = "short inner gap"
    LAST_BLOCK = "last block"
    OUT_OF_REACH = "out of reach"
    COLOR_REACH = "color reach"
    EVERY_ARRANGEMENT = "every arrangement"


class Extent(NamedTuple):
    """In every arrangement, the block starts somewhere from `first` to `last`."""

    block: int
    first: int
    last: int
    held_by: tuple[int | None, int | None] = (None, None)
    """A filled cell may be what keeps the block from going beyond `first`, or beyond `last`."""


class Run(NamedTuple):
    """A run is a stretch of cells that are known to have one colour."""

    start: int
    length: int
    color: str
    owners: tuple[int, ...] = ()
    """One of these blocks covers the run. There are none if the reasoning does not ask which."""
    because: Ownership | None = None

    @property
    def end(self) -> int:
        """This is the cell just after the run."""
        return self.start + self.length


@dataclass(frozen=True, kw_only=True)
class LineFacts:
    """The clue, `filled` and `walls` are enough to decide the step's cells."""

    rule: Rule
    blocks: tuple[Extent, ...]
    """The reasoning is about these blocks."""
    runs: tuple[Run, ...]
    """The reasoning is about these runs."""
    colors: tuple[str, ...]
    """A rule that deals in whole colours is applied to these."""
    side: Side | None
    """A rule that looks towards one end of the line looks towards this one."""
    filled: tuple[int, ...]
    """The reasoning leans on these cells because they cannot be blank."""
    walls: tuple[int, ...]
    """It leans on these because they stop a block. The two ends are -1 and the line's size."""
    done: tuple[int, ...]
    """It sets these blocks aside, as every cell between them and an end is decided."""
    covers_filled: bool
    """This is true if the blocks had to cover the filled cells, and not only avoid the walls."""
    arrangements: int | None
    """The line has this many arrangements, if the reasoning goes through them all."""
    partial: bool
    """This is true if the step marks only a part of what the rule decides."""

    def to_fields(self) -> dict[str, Any]:
        """Returns the facts as JSON writes them."""
        return {
            "rule": self.rule.value,
            "blocks": [
                {"block": block, "first": first, "last": last, "held_by": list(held_by)}
                for block, first, last, held_by in self.blocks
            ],
            "runs": [run._asdict() | {"owners": list(run.owners)} for run in self.runs],
            "colors": list(self.colors),
            "side": self.side,
            "filled": list(self.filled),
            "walls": list(self.walls),
            "done": list(self.done),
            "covers_filled": self.covers_filled,
            "arrangements": self.arrangements,
            "partial": self.partial,
        }
