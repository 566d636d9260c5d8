"""Finds the puzzles that came out too small on their pages, and says what would help."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from nonokit.errors import PuzzleError
from nonokit.logic import wording
from nonokit.printing.kdp import INCH, LEAST_FONT_SIZE, MILLIMETRE
from nonokit.printing.pages.cards import Block
from nonokit.printing.pages.rows import Page, Room
from nonokit.printing.pages.styles import LARGE_PRINT
from nonokit.printing.papers import LONGEST_SIDE, Paper

_MOST_NAMED = 12
_TOO_SMALL, _UNUSABLE = 2.5 * MILLIMETRE, 1.8 * MILLIMETRE


def refuse_impossible(pages: Sequence[Page], per_page: int | None) -> None:
    puzzle_pages = [page for page in pages if page.cards[0].has_clues]
    if per_page and per_page > 1 and (small := _cells_below(puzzle_pages, _UNUSABLE)):
        raise PuzzleError(
            f"{per_page} puzzles do not fit a page: {_puzzle_names(small).lower()} would have cells"
            f" under {_UNUSABLE / MILLIMETRE:g} mm; ask for fewer, or for a larger page"
        )
    if small := _cells_below(pages, 0.1):
        raise PuzzleError(
            f"there is no room for {_puzzle_names(small).lower()} between the captions; use a"
            " larger page, or shorter titles and credits"
        )


def small_print_warnings(
    pages: Sequence[Page], paper: Paper, per_page: int | None
) -> Iterator[str]:
    fewer = ", or fewer puzzles on each" if per_page and per_page > 1 else ""
    if not paper.is_bound:
        for number, cell in _cells_below(pages, _TOO_SMALL).items():
            yield (
                f"Puzzle {number} fits a page only with cells of {cell / MILLIMETRE:.1f} mm."
                f" Print that page on larger paper{fewer}."
            )
        return
    sizes = {block.card.number: block.clue_size(cell) for block, cell in _blocks_and_cells(pages)}
    if small := [number for number, size in sizes.items() if size < LEAST_FONT_SIZE]:
        verb = "are" if len(small) > 1 else "is"
        yield (
            f"{_puzzle_names(small)} {verb} too large for the page. The clues come down to"
            f" {_points(min(sizes.values()))}, and KDP wants {LEAST_FONT_SIZE}."
            f" Use a larger trim{fewer}."
        )


def is_all_large_print(pages: Sequence[Page]) -> bool:
    return all(block.clue_size(cell) >= LARGE_PRINT for block, cell in _blocks_and_cells(pages))


def large_print_warnings(
    pages: Sequence[Page], paper: Paper, rooms: Collection[Room], names: Mapping[int, str]
) -> Iterator[str]:
    """Names each puzzle whose clues are under the size of large print.

    `paper` has the gutter that it would have in a book. `rooms` are those of a whole page, upright
    and turned. `names` help to find each puzzle.
    """
    for block, cell in _blocks_and_cells(pages):
        if (size := block.clue_size(cell)) >= LARGE_PRINT:
            continue
        if any(block.clue_size(block.cell_to_fit(*room)) >= LARGE_PRINT for room in rooms):
            remedy = "Fewer puzzles on a page would do."
        elif max(sides := _least_trim(block, paper)) > LONGEST_SIDE / INCH:
            remedy = "No trim is large enough."
        else:
            remedy = "A trim of {:g}x{:g}in would do.".format(*sides)
        number = block.card.number
        yield (
            f"Puzzle {number} ({names[number]}) has clues of {_points(size)},"
            f" not {LARGE_PRINT}. {remedy}"
        )


def _least_trim(block: Block, paper: Paper) -> list[float]:
    """Returns the sides, in quarters of an inch, to which the page must grow for large print."""
    cell = block.legible_cell
    (width, height), choices = paper.room, []
    for is_turned in False, True:
        across = max(block.picture_width(cell), height if is_turned else width)
        down = block.picture_height(cell) + block.caption_height(across)
        down = max(down, width if is_turned else height)
        choices.append((down, across) if is_turned else (across, down))
    needed_width, needed_height = min(choices, key=math.prod)
    sides = paper.width + needed_width - width, paper.height + needed_height - height
    return [math.ceil(round(4 * side / INCH, 6)) / 4 for side in sides]


def _points(size: float) -> str:
    """Rounds down, so that a size which falls short never seems to be enough."""
    return f"{math.floor(10 * size) / 10:.1f} pt"


def _blocks_and_cells(pages: Iterable[Page]) -> Iterator[tuple[Block, float]]:
    for page in pages:
        yield from zip(page.blocks, page.cells, strict=True)


def _cells_below(pages: Iterable[Page], least: float) -> dict[int, float]:
    """Finds the cards whose cells are smaller than `least`, and returns the size by card number."""
    return {block.card.number: cell for block, cell in _blocks_and_cells(pages) if cell < least}


def _puzzle_names(numbers: Collection[int]) -> str:
    names = [*map(str, numbers)]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1:,} more"]
    noun = "Puzzles" if len(names) > 1 else "Puzzle"
    return f"{noun} {wording.listed(names)}"
