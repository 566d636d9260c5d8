"""From a body of lines to the candidates that it allows, and from two lists to their puzzle."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from nonokit.caps import read_spelled
from nonokit.clues import Axis, Block, ClueError, clue_as_lists
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.assumptions import cost_of, objection_to
from nonokit.formats.arbiter.candidates import Candidate, Candidates
from nonokit.formats.base import Reading, TextLine, at_line
from nonokit.formats.spelling.colors import typed_color
from nonokit.formats.typed.intermediate import (
    Body,
    ClueLine,
    ListPair,
    has_blots,
    with_errors_yielded,
)
from nonokit.formats.typed.list_boundary import divisions
from nonokit.formats.typed.notations import notations
from nonokit.formats.typed.outer_numbers import without_outer_numbers
from nonokit.formats.typed.rearranging import rearrangements
from nonokit.grid import FILLED, UNKNOWN
from nonokit.puzzle import Puzzle

Colors = Mapping[str, str]


class Context(NamedTuple):
    """What holds for every reading of some clues."""

    palette: Colors
    credits: Mapping[str, str] = {}
    lines: Sequence[TextLine] = ()
    """The whole text, for which a reading must account."""
    lost: tuple[str, ...] = ()


def candidates_of(bodies: Iterable[Body | Candidate | ParseError], context: Context) -> Candidates:
    for whole in bodies:
        yield from _of_whole(whole, context) if isinstance(whole, Body) else [whole]


def _of_whole(whole: Body, context: Context) -> Candidates:
    adds_up = False
    # With a blot, clues that leave nothing out may seem to add up and yet be wrong.
    is_exact = not any(UNKNOWN in item.text != UNKNOWN for item in whole.items)
    for cut, only_by_size in without_outer_numbers(whole):
        if not isinstance(cut, Body):
            yield cut
        # If the clues add up as they stand, no guess that leaves some of them out can add up.
        elif not (is_exact and adds_up and objection_to(cut.assumed)):
            for body in with_errors_yielded(rearrangements(cut)):
                ways = _divided(body, only_by_size, context) if isinstance(body, Body) else [body]
                for way in with_errors_yielded(iter(ways)):
                    adds_up = adds_up or (isinstance(way, Candidate) and _adds_up_plainly(way))
                    yield way


def _adds_up_plainly(candidate: Candidate) -> bool:
    return not (candidate.is_uneven or cost_of(candidate.assumed))


def _divided(body: Body, only_by_size: bool, context: Context) -> Candidates:
    for lines, assumed in notations(body, "".join(context.palette)):
        for pair in divisions(lines, body.also(assumed), only_by_size):
            if isinstance(pair, ListPair):
                read = partial(_reading, pair, body.used, context)
                yield Candidate(pair.assumed, read, is_uneven=_is_uneven(pair))
            else:
                yield pair


def _is_uneven(pair: ListPair) -> bool:
    one, other = (sum([line.total for line in lines]) for lines in pair[:2])
    if one == other:
        return False
    lines = [*pair.first, *pair.second]
    return all(line.clue is not None for line in lines) and not has_blots(lines)


def _reading(pair: ListPair, used: frozenset[int], context: Context) -> Reading:
    blocks = [{block for line in lines for block in line.clue or ()} for lines in pair[:2]]
    capped = [{block for block in some if block.capped} for some in blocks]
    axis = pair.axis or (_axis_by_caps(*capped) if any(capped) else None)
    rows, columns = (pair.second, pair.first) if axis == "column" else pair[:2]
    colors = _undeclared_colors(rows, columns, context.palette, blocks)
    try:
        # Which end of its block a lone cap is depends on the line, so caps go in as they are spelt.
        across, down = (
            [clue_as_lists(line.clue) if any(capped) else line.clue for line in lines]
            for lines in (rows, columns)
        )
        palette = {**context.palette, **colors}
        puzzle = Puzzle(across, down, palette=palette, **context.credits)
    except ClueError as error:
        lines = rows if error.line.axis == "row" else columns
        raise ParseError(str(error), lines[error.line.number].line) from None
    except PuzzleError as error:
        raise at_line(error, pair.first[0].line) from None
    places = tuple([line.line for line in [*rows, *columns]])
    used = used.union(places)
    return Reading(
        puzzle,
        assume.LETTERS_ARE_COLORS.made(letters=", ".join(colors)) if colors else (),
        "stated" if axis else "unknown",
        places,
        tuple([line for line in context.lines if line[0] not in used]),
        context.lost,
    )


def _axis_by_caps(first: set[Block], second: set[Block]) -> Axis | None:
    """Returns which list comes first, if the caps fit only one way round."""

    def fit(rows: set[Block], columns: set[Block]) -> bool:
        return all(read_spelled(str(block), "row") for block in rows) and all(
            read_spelled(str(block), "column") for block in columns
        )

    if fit(first, second) == fit(second, first):
        return None
    return "row" if fit(first, second) else "column"


def _undeclared_colors(
    rows: Sequence[ClueLine],
    columns: Sequence[ClueLine],
    palette: Colors,
    blocks: Iterable[set[Block]],
) -> Colors:
    """`blocks` has the set of blocks in each list."""
    across, down = ({FILLED if block.capped else block.color for block in some} for some in blocks)
    # A colour is in both lists, and a slip such as `1O` for `10` is in one.
    stray = (across ^ down) - {FILLED, *palette}
    for line in [*rows, *columns] if stray else ():
        for block in line.clue or ():
            if block.color in stray:
                cause = "is not a whole number, and the other list has no such colour"
                raise ParseError(f"{quoted(str(block))} {cause}", line.line)
    if across and down and across.isdisjoint(down):
        raise ParseError("the two lists have no colour in common", columns[0].line)
    return {letter: typed_color(letter) for letter in sorted(across - {FILLED, *palette})}
