"""The remedies of errors and remarks, as a user of the command carries them out."""

from nonokit.errors import NonogramError
from nonokit.remedies import IN_PYTHON, Action, Wording

IN_COMMAND: Wording = {
    Action.NAME_ENCODING: "if it is in another encoding, name that with --encoding",
    Action.SWAP_LISTS: "if the columns do, add --columns-first",
    Action.SCAN: "'nonokit scan' reads a puzzle in a picture, and 'nonokit make' makes one from it",
    Action.MAKE: "'nonokit make' turns any picture into a puzzle",
    Action.LIST_DOUBTS: "'nonokit scan' lists them all",
    Action.SHOW_MARKS: "'nonokit scan --overlay' shows which",
    Action.SCAN_SCREENSHOT: "take a screenshot of the puzzle, and give nonokit that",
    Action.TAKE_PIXELS: "if it has a pixel for each cell, add --from png",
    Action.NAME_FORMAT: "use --to",
    Action.SOLVE_FIRST: "'nonokit solve --to {}' finds one",
    Action.WRITE_TO_FOLDER: IN_PYTHON[Action.WRITE_TO_FOLDER],
    Action.INSTALL: IN_PYTHON[Action.INSTALL],
    Action.ALLOW_MORE_TIME: "try a smaller --size or a longer --timeout",
    Action.USE_COLORS: "--colors {} makes a colour puzzle",
    Action.KEEP_OWN_SIZE: "without --size it keeps every cell",
    Action.USE_SIZE: "--size {}",
    Action.USE_STYLE: "--style {}",
    Action.COMPARE_STYLES: "another style (--candidates {} shows them)",
    Action.CUT_OUT: IN_PYTHON[Action.CUT_OUT],
}


def message_of(error: NonogramError) -> str:
    return error.worded(IN_COMMAND)
