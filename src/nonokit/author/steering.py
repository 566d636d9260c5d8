"""Small edits that bring a black-and-white picture to exactly one grade."""

from nonokit.author.blobs import Draw
from nonokit.author.draft import Draft, one_of

# After so many edits in a row that gain nothing, another picture is the better bet.
_PATIENCE = 120


def steer(draft: Draft, lowest: int, highest: int, draw: Draw) -> int:
    """Edits a draft until its grade's rank is in a range, and then returns 0.

    On giving up it returns 1 if the draft is too hard, and -1 if it is too easy.
    """
    stages = draft.stuck_by_level(0, highest)
    distance, idle = _distance(stages, lowest), 0
    blank, leeway = draft.cells.count(0), 3 + len(draft.cells) // 25
    # Any picture turns easy if it is filled in far enough, but it is then no picture.
    while distance[0] and idle < _PATIENCE and abs(draft.cells.count(0) - blank) <= leeway:
        idle += 1
        # Too hard, it needs help where the level is stuck. Too easy, where it is nearly so.
        stuck = next(filter(None, reversed(stages)), 0)
        cell = _edge_cell(draft, stuck, draw)
        frays = _unlike(draft, cell) < 2
        _flip(draft, cell)
        tried = draft.stuck_by_level(0, highest)
        reached = _distance(tried, lowest)
        # Edits that change nothing let it drift, but must not wear the shapes down to static.
        if reached > distance or (frays and reached == distance) or not any(draft.cells):
            _flip(draft, cell)
            continue
        if reached < distance:
            idle = 0
        stages, distance = tried, reached
    if stages[-1]:
        return 1
    return -1 if distance[0] else 0


def tidy(draft: Draft, lowest: int, highest: int) -> None:
    """Removes the specks, pinholes and spikes that the grade does not depend on."""
    for cell in range(len(draft.cells)):
        if _unlike(draft, cell) > 2:
            _flip(draft, cell)
            if not any(draft.cells) or _distance(draft.stuck_by_level(0, highest), lowest)[0]:
                _flip(draft, cell)


def _distance(stages: list[int], lowest: int) -> tuple[int, ...]:
    """Less is nearer. First come the cells left open, and then how the lower levels struggle."""
    if left := stages[-1].bit_count():
        return (1 + left,)
    below = [-stuck.bit_count() for stuck in stages[:lowest]][::-1]
    return (1, *below) if below and not below[0] else (0,)


def _edge_cell(draft: Draft, stuck: int, draw: Draw) -> int:
    """A cell on the edge of a shape, most likely at a corner."""
    for _ in range(20):
        if stuck and draw() < 0.85:
            cell = draft.near(one_of(stuck, draw()), draw())
        else:
            cell = int(draw() * len(draft.cells))
        if (unlike := _unlike(draft, cell)) > 1 or (unlike and draw() < 0.3):
            break
    return cell


def _unlike(draft: Draft, cell: int) -> int:
    """How many of the cells at its sides differ from a cell."""
    cells, width = draft.cells, draft.width
    column, color = cell % width, cells[cell]
    return (
        (column > 0 and cells[cell - 1] != color)
        + (column + 1 < width and cells[cell + 1] != color)
        + (cell >= width and cells[cell - width] != color)
        + (cell + width < len(cells) and cells[cell + width] != color)
    )


def _flip(draft: Draft, cell: int) -> None:
    draft.paint(cell, 1 - draft.cells[cell])
