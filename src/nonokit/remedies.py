"""What a user can do about an error or a remark, as data.

A flag helps nobody in Python, nor an argument on a page. So each front end has a `Wording` of its
own, and leaves out the remedies that it cannot offer. Python's is here.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Action(StrEnum):
    NAME_ENCODING = "name_encoding"
    SWAP_LISTS = "swap_lists"
    READ_ALL = "read_all"
    SCAN = "scan"
    MAKE = "make"
    LIST_DOUBTS = "list_doubts"
    SHOW_MARKS = "show_marks"
    SCAN_SCREENSHOT = "scan_screenshot"
    TAKE_PIXELS = "take_pixels"
    NAME_FORMAT = "name_format"
    SOLVE_FIRST = "solve_first"
    WRITE_TO_FOLDER = "write_to_folder"
    INSTALL = "install"
    ALLOW_MORE_TIME = "allow_more_time"
    USE_COLORS = "use_colors"
    KEEP_OWN_SIZE = "keep_own_size"
    USE_SIZE = "use_size"
    USE_STYLE = "use_style"
    COMPARE_STYLES = "compare_styles"
    CUT_OUT = "cut_out"


class Remedy(NamedTuple):
    action: Action
    subject: str = ""
    """What the action is about, such as a format's name. It fills the `{}` of a wording."""


Wording = Mapping[Action, str]

IN_PYTHON: Wording = {
    Action.NAME_ENCODING: "if it is in another encoding, pass its name as encoding=",
    Action.SWAP_LISTS: "if the columns do, pass columns_first=True",
    Action.READ_ALL: "read them with read_all",
    Action.SCAN: "nonokit.scan reads a puzzle in a picture, and from_picture makes one from it",
    Action.MAKE: "nonokit.from_picture turns any picture into a puzzle",
    Action.SCAN_SCREENSHOT: "take a screenshot of the puzzle, and pass that to nonokit.scan",
    Action.NAME_FORMAT: "pass its name as format=",
    Action.SOLVE_FIRST: "solve it, and write puzzle.replace(goal=solution)",
    Action.WRITE_TO_FOLDER: "write to a folder, such as puzzles/",
    Action.INSTALL: "install it with: pip install {}",
    Action.ALLOW_MORE_TIME: "try a smaller size or a longer timeout",
    Action.USE_COLORS: "colors={} makes a colour puzzle",
    Action.KEEP_OWN_SIZE: "without a size it keeps every cell",
    Action.USE_SIZE: "size={}",
    Action.USE_STYLE: 'style="{}"',
    Action.COMPARE_STYLES: "another style (candidates={} gives them)",
    Action.CUT_OUT: "cutting the subject out of its background",
}


def with_remedy(problem: str, remedy: Remedy | None, wording: Wording) -> str:
    if remedy and remedy.action in wording:
        return f"{problem}; {wording[remedy.action].format(remedy.subject)}"
    return problem


class Note(NamedTuple):
    """Something that a user should know, though it stops nothing."""

    text: str
    """A sentence, without its full stop."""
    remedy: Remedy | None = None

    def worded(self, wording: Wording) -> str:
        return f"{with_remedy(self.text, self.remedy, wording)}."
