"""The remedies of errors and remarks, as a visitor carries them out on each page."""

from nonokit.remedies import Action, Wording

ON_ANY_PAGE: Wording = {
    Action.NAME_ENCODING: "if it is in another encoding, save it as UTF-8 and open it again",
}

# Only a picture that browsers cannot show, such as a TIFF or a PDF, is ever read as text.
_OPEN_SCREENSHOT = "if it is a PDF or a picture, take a screenshot of it, and open that here"

_ON_SOLVE_PAGE: Wording = {
    **ON_ANY_PAGE,
    Action.SWAP_LISTS: "if the columns do, press Swap",
    Action.SCAN: _OPEN_SCREENSHOT,
    Action.SCAN_SCREENSHOT: "take a screenshot of the puzzle, and press Scan",
}

_IN_EDITOR: Wording = {
    **ON_ANY_PAGE,
    Action.SWAP_LISTS: "if the columns do, write Columns above the first list and open it again",
    Action.SCAN: _OPEN_SCREENSHOT,
    Action.SCAN_SCREENSHOT: "take a screenshot of the puzzle, and scan it on the Solve page",
    Action.USE_SIZE: "a longer side of {}",
    Action.COMPARE_STYLES: "another style",
    Action.CUT_OUT: "cropping it closely to its subject",
}

ON_PAGE = {"solve": _ON_SOLVE_PAGE, "make": _IN_EDITOR}
