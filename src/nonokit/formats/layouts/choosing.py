"""Which reading is right. A nonogram checks itself: its totals agree, its clues fit their lines,
and it has a solution. A wrong reading seldom manages the first two, and hardly ever all three."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from nonokit.clues import MAX_SIDE, ClueError, least_room
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import Reading, placed
from nonokit.formats.colors import typed_color
from nonokit.formats.layouts.dividing import divisions
from nonokit.formats.layouts.drafts import Body, Draft, Drafts, Typed, guarded
from nonokit.formats.layouts.margins import without_margins
from nonokit.formats.layouts.spellings import spellings
from nonokit.formats.layouts.unfolding import unfoldings
from nonokit.grid import FILLED
from nonokit.puzzle import Puzzle

# Line logic refutes nearly every wrong reading. Work, unlike time, gives the same on every run.
_WORK = 100_000
_MOST_SOLVED, _MOST_LEAPS = 12, 3
# A slip or a missing line makes few clues overflow by more than this many cells.
_SLACK = 2
_FEW_BLOCKS = 16  # so few that they may all be wrong

Colors = Mapping[str, str]


def best_reading(bodies: Iterable[Body | ParseError], palette: Colors) -> Reading:
    """Raises ParseError if there is none, or if two are as good as each other."""
    found = [way for body in bodies for way in _drafts(body, "".join(palette))]
    drafts = sorted((way for way in found if isinstance(way, Draft)), key=lambda d: d.guess.doubt)
    drafts = [draft for draft in drafts if not (draft.guess.strained and draft.guess.objection)]
    sound = [draft for draft in drafts if not (_imbalance(draft) or _overflows(draft))]
    evident = [draft for draft in drafts if not draft.guess.objection]
    if len(sound) == 1 and evident and sound[0] is evident[0]:
        return _reading(sound[0], palette)
    nearest = _nearest(evident) if evident else None
    # A slip in a plain puzzle is likelier than several odd things at once, and nearly any
    # numbers make a very thin puzzle that has a solution.
    wide, thin = (1, 0) if nearest and _could_be_typed(nearest) else (_MOST_LEAPS, 1)
    sound = [draft for draft in sound if draft.guess.leaps <= (thin if _is_thin(draft) else wide)]
    if solvable := _solvable(sound[:_MOST_SOLVED], palette):
        reading = _reading(solvable, palette)
        if solvable.guess.leaps and nearest and not _overflows(nearest):
            with suppress(ParseError):
                return reading._replace(as_typed=_reading(nearest, palette).puzzle)
        return reading
    if nearest:
        return _reading(_checked(nearest), palette)
    faults = (way.guess.objection if isinstance(way, Draft) else way for way in found)
    raise next(filter(None, faults), ParseError("there are no clues", 1))


def _drafts(whole: Body | ParseError, letters: str) -> Drafts:
    if isinstance(whole, ParseError):
        yield whole
        return
    for cut, only_by_size in without_margins(whole):
        for body in [cut] if isinstance(cut, ParseError) else guarded(unfoldings(cut)):
            if isinstance(body, ParseError):
                yield body
            else:
                yield from guarded(_divided(body, letters, only_by_size))


def _divided(body: Body, letters: str, only_by_size: bool) -> Drafts:
    for lines, guess in spellings(body, letters):
        yield from divisions(lines, body, guess, only_by_size)


def _imbalance(draft: Draft) -> int:
    if any(line.clue is None for part in (draft.first, draft.second) for line in part):
        return 0
    return abs(
        sum([line.total for line in draft.first]) - sum([line.total for line in draft.second])
    )


def _overflows(draft: Draft) -> list[tuple[Typed, int]]:
    """Each clue that is too long for its line, and by how many cells."""
    return [
        (line, excess)
        for lines, size in ((draft.first, len(draft.second)), (draft.second, len(draft.first)))
        for line in lines
        if line.clue and line.total + len(line.clue) - 1 > size
        if (excess := least_room(line.clue) - size) > 0
    ]


def _nearest(drafts: Sequence[Draft]) -> Draft:
    """The reading that the smallest slip would account for."""
    least = min(draft.guess.doubt for draft in drafts)

    def distance(draft: Draft) -> tuple[bool, bool, int]:
        slip = _imbalance(draft) + sum(min(excess, 2 * _SLACK) for _, excess in _overflows(draft))
        too_large = max(len(draft.first), len(draft.second)) > MAX_SIDE
        return too_large, not draft.guess.shown, (slip + _SLACK) * (1 + draft.guess.doubt - least)

    return min(drafts, key=distance)


def _could_be_typed(draft: Draft) -> bool:
    """Whether one wrong number or line might be all that is the matter with a reading."""
    return len(_overflows(draft)) <= 2 and _imbalance(draft) < MAX_SIDE


def _is_thin(draft: Draft) -> bool:
    return min(len(draft.first), len(draft.second)) <= 2


def _checked(draft: Draft) -> Draft:
    """A verdict of "no solution" on a layout that was not understood would be a wrong one."""
    far = [line for line, excess in _overflows(draft) if excess > _SLACK]
    lines = len(draft.first) + len(draft.second)
    crowded = [line for line in far if len(line.clue or ()) > lines]
    blocks = sum(len(line.clue or ()) for line in [*draft.first, *draft.second])
    if blocks >= _FEW_BLOCKS and (len(far) >= max(4, lines / 4) or len(crowded) > 1):
        size = f"{len(draft.first)} and {len(draft.second)}"
        cause = f"as lists of {size} clues, this one and {len(far) - 1} more are far too long"
        raise ParseError(f"{cause}; write a clue a line, under Rows and Columns", far[0].line)
    return draft


class _Tried(NamedTuple):
    draft: Draft
    puzzle: Puzzle
    unique: bool


def _solvable(drafts: Sequence[Draft], palette: Colors) -> Draft | None:
    """The least doubtful that may have a solution."""
    seen = set[Puzzle]()
    for _, equals in groupby(drafts, lambda draft: draft.guess.doubt):
        kept = []
        for draft in equals:
            try:
                puzzle = _reading(draft, palette).puzzle
            except ParseError:
                continue
            # Enough guesses will make some puzzle of any numbers, but not one with one solution.
            verdict = "none" if puzzle in seen else _verdict(puzzle)
            if verdict == "unique" or (verdict != "none" and draft.guess.leaps <= 1):
                kept.append(_Tried(draft, puzzle, verdict == "unique"))
            seen.add(puzzle)
        best = max(map(_likeness, kept), default=None)
        kept = [tried for tried in kept if _likeness(tried) == best]
        if len(kept) > 1:
            raise _ambiguity(*kept[:2])
        if kept:
            return kept[0].draft
    return None


def _likeness(tried: _Tried) -> tuple[bool, bool]:
    """Published puzzles mostly have round sides, and just one solution."""
    return tried.puzzle.width % 5 == tried.puzzle.height % 5 == 0, tried.unique


def _verdict(puzzle: Puzzle) -> str:
    from nonokit.engine.limits import Limits
    from nonokit.engine.solver import Solver

    with Solver(puzzle) as solver:
        return solver.solve(Limits(budget=_WORK)).verdict


def _ambiguity(one: _Tried, other: _Tried) -> ParseError:
    mine, theirs = ([*tried.draft.first, *tried.draft.second] for tried in (one, other))
    lines = {line.line for line in mine} ^ {line.line for line in theirs}
    sizes = [f"{tried.puzzle.width}×{tried.puzzle.height}" for tried in (one, other)]
    return ParseError(
        f"this can be read in two ways, as {sizes[0]} and as {sizes[1]}, and both have a solution;"
        " write a clue a line, under Rows and Columns, with 0 for an empty one",
        min(lines, default=one.draft.second[0].line),
    )


def _reading(draft: Draft, palette: Colors) -> Reading:
    rows, columns = (draft.second, draft.first) if draft.axis == "column" else draft[:2]
    guess, colors = draft.guess, _undeclared_colors(rows, columns, palette)
    if colors:
        guess = guess.also(f"the letters after numbers are colours ({', '.join(colors)})")
    try:
        clues = ([line.clue for line in lines] for lines in (rows, columns))
        puzzle = Puzzle(*clues, palette={**palette, **colors})
    except ClueError as error:
        lines = rows if error.line.axis == "row" else columns
        raise ParseError(str(error), lines[error.line.number].line) from None
    except PuzzleError as error:
        raise placed(error, draft.first[0].line) from None
    return Reading(puzzle, guess.assumed, "stated" if draft.axis else "unknown", guess.strained)


def _undeclared_colors(rows: Sequence[Typed], columns: Sequence[Typed], palette: Colors) -> Colors:
    across, down = (
        {color for line in lines for _, color in line.clue or ()} - {FILLED, *palette}
        for lines in (rows, columns)
    )
    # A colour is in both lists, and a slip such as `1O` for `10` is in one.
    for line in [*rows, *columns] if across != down else ():
        for block in line.clue or ():
            if block.color in across ^ down:
                cause = "is not a whole number, and the other list has no such colour"
                raise ParseError(f"{quoted(str(block))} {cause}", line.line)
    return {letter: typed_color(letter) for letter in sorted(across)}
