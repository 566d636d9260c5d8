"""Everything that a reader may assume about a text, and what each costs.

A cost says how unusual a thing is. The measure is a slip, which is one mistyped, missing or
repeated clue, and costs 50. What costs less is believed sooner than a slip, and what costs more is
not.

An assumption with an objection is one that the layout alone does not bear out. A reading that
makes it stands only if its clues have a solution, and otherwise the objection is the error.
"""

from typing import NamedTuple

from nonokit.errors import ParseError


class Assumption(NamedTuple):
    cost: int
    claim: str = ""
    """What the user is told, after "Assumed that". It is empty if it is too plain to mention."""
    objection: str = ""

    def made(
        self, line: int | None = None, objection: ParseError | None = None, **details: object
    ) -> "Assumptions":
        """Makes this assumption about one text.

        `details` fill in the claim, and `objection` replaces the usual one.
        """
        if self.objection and not objection:
            objection = ParseError(self.objection.format(**details), line)
        return (Assumed(self, self.claim.format(**details), objection),)

    def is_among(self, assumed: "Assumptions") -> bool:
        return any(one.kind is self for one in assumed)


class Assumed(NamedTuple):
    kind: Assumption
    claim: str
    objection: ParseError | None


Assumptions = tuple[Assumed, ...]


def cost_of(assumed: Assumptions) -> int:
    return sum([one.kind.cost for one in assumed])


def objection_to(assumed: Assumptions) -> ParseError | None:
    return next((one.objection for one in assumed if one.objection), None)


# These costs come from the clues themselves.

SLIP = 50
"""This is added for each slip that it takes to explain unequal totals or overlong clues."""
NO_SOLUTION = 45
"""The clues add up and fit, but have no solution. That means a slip too, of a subtler kind."""
THIN = 130
"""A guess gives a grid one or two cells thick. That costs much, as any numbers can make one."""
SIDES_NOT_ROUND = 2
"""Published puzzles mostly have sides that are multiples of five."""
SEVERAL_SOLUTIONS = 1
"""This only breaks ties. A puzzle is not read as another because it is ambiguous."""

MOST_UNPROVEN = 200
"""The most that a reading with an objection may cost. Enough guesses make a puzzle of anything."""
TOO_CLOSE = 10
"""Two readings that each need a slip cannot be told apart unless they differ by more than this."""

# These assumptions are about which format the text is in.

FORMAT_HAS_A_SLIP = Assumption(70)
"""The text has a format's sign or extension, but that format's reader refuses it."""
LAYOUT_HAS_A_SLIP = Assumption(55)
"""The text nearly follows a layout, as when its size calls for one more clue than it has."""
CLUES_IN_NO_FORMAT = Assumption(5)
"""The text has a format's sign or extension, but is laid out in some other way."""
PICTURE_AMONG_LINES = Assumption(0, "the picture is lines {first} to {last}")
PICTURE_AMONG_VALUES = Assumption(0, "{name} is a picture")
LETTER_IS_BLANK = Assumption(0, "{letter!r} is a blank cell")
NUMBERS_ARE_COLORS = Assumption(0, "its numbers are colours")

# These are about the size.

_SIZE_OR_CLUE = "this may be a size or a clue"
SIZE_IN_NUMBERS = Assumption(10, "{lines} the size")
SIZE_AMONG_NUMBERS = Assumption(30, "{lines} the size", _SIZE_OR_CLUE)
SIZE_IS_TINY = Assumption(60, "{lines} the size", _SIZE_OR_CLUE)
SIZE_OF_ONE_LIST = Assumption(25, "{lines} the size", _SIZE_OR_CLUE)
SIZE_ABOVE_GOLF = Assumption(10)
"""A lone dash divides the lists, as in a format that states no size."""
SIZE_IN_UNUSUAL_ORDER = Assumption(15)
SIZE_IGNORES_DIVIDER = Assumption(60, "", "by the stated size, the lists do not part here")
DIVIDER_IS_EMPTY = Assumption(15, "", "by the stated size, the lists do not part here")
SIZE_IS_WRONG = Assumption(20, "the stated size is wrong")
SIZE_IS_A_CLUE = Assumption(45)
"""The first line has two numbers that come close to the lists' lengths, and yet is a clue."""
EXACT_SIZE_IS_A_CLUE = Assumption(45, "", _SIZE_OR_CLUE)
"""Those numbers are just the lists' lengths, so as a clue they would be too long for any line."""
SIZE_IS_TWO_CLUES = Assumption(25)
"""The first two lines each have a number near a list's length, and yet they are clues.

That happens by chance more easily with two clues than with one.
"""
SIZE_OR_TWO_CLUES = Assumption(85)
"""Refusing those two lines ties with either reading if each needs a slip."""
SIZE_DECIDES_NOTHING = Assumption(10)
"""The size gives one reading, and this is another that agrees with it as well."""
SIZE_BY_LAST_CLUE = Assumption(0, "the last {axis} is the last that has a block")
SIZE_BY_BLANK_LINES = Assumption(0, "the grid is {side}×{side}, by the blank lines at its end")
LENGTH_ABOVE_LISTS = Assumption(25, "each list starts with its length")
LENGTH_ABOVE_SHORT_LISTS = Assumption(
    30, "each list starts with its length", "this may be a length or a clue"
)

# These are about headings.

DIRECTION_HEADS_LIST = Assumption(0, "{heading} heads the {axis}s")
KEYS_HOLD_LISTS = Assumption(0, "{rows} holds the rows and {columns} the columns")
ONE_HEADING = Assumption(20, "", "there is no list headed '{missing}'")
HEADING_IS_A_SIZE = Assumption(10)
HEADING_MISCOUNTS = Assumption(
    20, "the stated size is wrong", "this calls for {count} {axis}s, but {found} follow"
)
CLUE_FOLLOWS_HEADING = Assumption(0, "each list starts on its heading's line")
LONE_CLUE_FOLLOWS_HEADING = Assumption(
    20,
    "each list starts on its heading's line",
    "this may be the number of clues or the first of them",
)
LISTS_HAVE_NO_NAMES = Assumption(20, "", "there is no '{missing}' key with a list of clues")

# These are about what stands above and below the clues.

NOTE = Assumption(0, "{lines} a note")
NOTE_WITH_NUMBERS = Assumption(20, "{lines} a note", "this is set apart from the clues above it")
NOTE_BELOW_SIZE = Assumption(30, "{lines} a note", "this is not a clue")
NUMBER_IS_A_TITLE = Assumption(30, "line {at} is not a clue", "this may be a title or a clue")
NUMBERS_ABOVE_HEADING = Assumption(20, "{lines} no clue", "these clues come before any heading")
MISTYPED_CLUE_IS_PROSE = Assumption(
    70,
    "line {at} is {what}",
    "is this {what} or a mistyped clue? Put a blank line between {what} and the clues",
)

# These are about where the first list ends.

_UNDIVIDED = "no heading, blank line or lone '-' divides the rows from the columns"
WEAKER_DIVIDER = Assumption(15)
"""A blank line divides the lists though there is a rule, or a dash though there is either."""
ONE_OF_SEVERAL_BLANKS = Assumption(
    30, "", "a second blank line hides where the columns start; write an empty clue as 0"
)
WORDS_DIVIDE = Assumption(30, "line {at} divides the lists", "this is not a clue")
LABEL_DIVIDES = Assumption(10, "line {at} divides the lists")
HALVES_BY_TOTALS = Assumption(40, "{where}", _UNDIVIDED)
DASH_DOES_NOT_DIVIDE = Assumption(20)
UNEQUAL_HALVES = Assumption(5)

# These are about blank lines and dashes inside a list.

_BLANK_OR_EMPTY = "this blank line may be an empty clue; write 0 there, or remove it"
BLANKS_ARE_EMPTY = Assumption(0, "blank lines are empty clues")
BLANKS_MAY_BE_EMPTY = Assumption(20, "blank lines are empty clues", _BLANK_OR_EMPTY)
BLANKS_ARE_SPACING = Assumption(0, "blank lines are only spacing")
BLANKS_MAY_BE_SPACING = Assumption(20, "blank lines are only spacing", _BLANK_OR_EMPTY)
LESS_USUAL_SPACING = Assumption(15)
"""Of the two meanings that a blank line can have, the text suggests the other."""
BLANK_ENDS_LIST = Assumption(0, "", "this list is too short, unless a blank line is an empty clue")
DASH_IS_EMPTY = Assumption(0, "the dash on line {at} is an empty clue")
DASHES_BESIDE_ZEROS = Assumption(30)
"""A dash after a fifth clue is an empty one, though others are written as 0."""
DASHES_ARE_RULERS = Assumption(15, "lone dashes are rulers")

# These are about how the clues are arranged.

PRINTED_SHEET = Assumption(
    0, "this is laid out like a printed puzzle, with the columns' clues running down"
)
HASH_IS_A_BLOT = Assumption(0, "each # among the clues is a blot")
SIDE_BY_SIDE = Assumption(0, "the two lists stand side by side")
BESIDE_A_GRID = Assumption(0, "the clues stand beside a drawn grid")
SHEET_HAS_TITLE = Assumption(20, "line {at} is no clue", "this is not a clue")
GRID_HAS_NUMBERS = Assumption(
    20, "what is in the grid is no clue", "there are numbers inside the grid"
)
SHEET_HAS_WORDS = Assumption(20, "", "this is not a clue")
SIGNS_DIVIDE_CLUES = Assumption(0, "{signs} divide the clues")
WEAK_SIGNS_DIVIDE_CLUES = Assumption(15, "{signs} divide the clues")
"""Commas and spaces more often divide the blocks of one clue."""
LIST_RUNS_ON = Assumption(60, "{signs} divide the clues", "this line seems to hold several clues")
COUNTS_DIVIDE_CLUES = Assumption(20, "each clue starts with its count of blocks")
ZEROS_DIVIDE_CLUES = Assumption(15, "a 0 ends each clue")
ID_WITHOUT_SIZE = Assumption(0, "this is a Pattern game ID without its size")
COLUMNS_RUN_DOWN = Assumption(25, "the clues from line {at} run down the page")
TALLEST_COLUMNS_FIRST = Assumption(80)
"""No line of the clues that run down has a gap, so they look just like a clue a line."""
BOTH_RUN_DOWN = Assumption(60, "each clue runs down the page", "these clues seem to run down")
ONE_LINE_IS_A_LIST = Assumption(20, "", "this may be a list or a clue")
LINK_IS_WHOLE = Assumption(0, "the link is whole, though its columns add up to too little")

# These are about how a clue is spelt.

_STRAY_ZERO = "this clue has a 0 beside other numbers, but 0 means an empty line"
ZEROS_PAD = Assumption(0, "zeros beside other numbers are padding")
ZEROS_MAY_PAD = Assumption(20, "zeros beside other numbers are padding", _STRAY_ZERO)
UNARY = Assumption(40, "each 1 is a filled cell and each 0 a gap", _STRAY_ZERO)
PREFIX = Assumption(20, "each line starts with {prefix}")
PREFIX_ON_FEW_LINES = Assumption(
    42, "each line starts with {prefix}", "this may start with {prefix}"
)
PREFIX_BY_CHANCE = Assumption(20, "", "{cause}")
"""Nearly every line starts with its count or its number, and yet those are blocks."""
ZERO_IS_EMPTY = Assumption(0, "a line whose only count is 0 is empty, and has no blot")
ZERO_IS_A_BLOT = Assumption(0, "a count of 0 is a blot, since an empty line is written as <line/>")
LETTERS_ARE_COLORS = Assumption(0, "the letters after numbers are colours ({letters})")
NAMES_ARE_COLORS = Assumption(0, "each block is a length and a colour ({names})")
FIELD_IS_COLOR = Assumption(20, "", "a block's {field} may be its colour, or something else")
FIELD_IS_IRRELEVANT = Assumption(25)
"""A block's id, or a field that is the same in every block, is no colour."""
PAIRS = Assumption(10, "each block is {order}")
DOUBTFUL_PAIRS = Assumption(60, "each block is {order}", "this is not a clue")
"""Nothing but their order marks the numbers as pairs, or they look like fractions."""
