"""What is drawn for a step: the figure of its line, and its scenes on the whole board."""

from collections.abc import Sequence

from nonokit.bitsets import positions, union
from nonokit.clues import Clue, Line
from nonokit.drawing.diagrams import panel_drawing
from nonokit.drawing.figures.figure import Bar, Figure, Kind, Track
from nonokit.drawing.panel import Panel
from nonokit.drawing.shapes import Drawing
from nonokit.engine.reasons import plural
from nonokit.grid import Grid, with_marks
from nonokit.logic.across.exhibits import Exhibit
from nonokit.logic.colors import state_names
from nonokit.logic.figures.piece_tracks import tracks_for
from nonokit.logic.line.cell_sets import between, lowest
from nonokit.logic.line.line_facts import LineFacts
from nonokit.logic.line.state import LineState
from nonokit.logic.scenes import Scene
from nonokit.logic.steps import Mark, Step
from nonokit.logic.wording import listed
from nonokit.puzzle import Puzzle, geometry_of


def figure_of(step: Step, concluded: bool = True) -> Figure:
    """Returns the figure of a step on one line. Until it is `concluded`, no new mark is shown."""
    if not (step.facts and step.change):
        raise ValueError("only a step that decides cells from one line has a figure")
    facts, (puzzle, line, lost) = step.facts, step.change
    symbols, names = puzzle.symbols, state_names(puzzle)
    tracks = tracks_for(facts, line, lost, step.axis, symbols, names)
    cells, after = _options(line, symbols), _options(line.without(lost), symbols)
    clue = _clue(puzzle, Line(step.axis, step.line))
    lit_colors = sorted({symbols[piece.color] for j in tracks.lit for piece in line.pieces(j)})
    leaned_on = _leaned_on(facts, line)
    return Figure(
        puzzle=puzzle,
        line=Line(step.axis, step.line),
        clue=clue,
        names=dict(zip(symbols, names, strict=True)),
        cells=cells,
        lit=tuple(tracks.lit),
        done=facts.done,
        leaned_on=leaned_on,
        barred={
            cell: colors
            for cell in positions(line.open)
            if cell in leaned_on
            if (colors := "".join(color for color in lit_colors if color not in cells[cell]))
        },
        tracks=tuple(tracks.tracks()),
        targets={cell: after[cell] for cell in positions(union(lost))},
        concluded=concluded,
    )


def scene_figure(scene: Scene, concluded: bool = True) -> Figure | None:
    """Returns the figure that goes with a scene's words, if there is one."""
    if scene.drawn:
        return figure_of(scene.drawn, concluded)
    return _exhibit_figure(scene.exhibit) if scene.exhibit else None


def _exhibit_figure(exhibit: Exhibit) -> Figure:
    puzzle, line, state, lit, placings, lost = exhibit
    symbols, after = puzzle.symbols, state.without(lost) if lost else state

    def bar(j: int, start: int) -> Bar:
        length, color, _ = state.blocks[j]
        return Bar(start, length, symbols[color], Kind.LIT if j in lit else Kind.OTHER, j)

    tracks = [
        Track(
            claim,
            label,
            tuple(bar(*start) for start in starts),
            tuple(positions(faults)),
        )
        for label, starts, claim, faults in placings
    ]
    decided = _options(after, symbols)
    return Figure(
        puzzle=puzzle,
        line=line,
        clue=_clue(puzzle, line),
        names=dict(zip(symbols, state_names(puzzle), strict=True)),
        cells=_options(state, symbols),
        lit=lit,
        done=(),
        leaned_on=(),
        barred={},
        tracks=tuple(tracks),
        targets={cell: decided[cell] for cell in positions(union(lost))},
        concluded=True,
    )


def _clue(puzzle: Puzzle, line: Line) -> Clue:
    return puzzle.clues[geometry_of(puzzle).number(line)] or ()


def _options(line: LineState, symbols: str) -> tuple[str, ...]:
    by_symbol = list(zip(symbols, line.possible, strict=True))
    return tuple(
        "".join([symbol for symbol, cells in by_symbol if cells >> i & 1]) for i in range(line.size)
    )


def _leaned_on(facts: LineFacts, line: LineState) -> tuple[int, ...]:
    """Leaves out the marks that only show blocks to be done, which the dimmed clue says."""
    first, last = -1, line.size
    if facts.done and line.open:
        # The blocks that are left lie among the open cells and the runs that adjoin those.
        walls = line.known(0)
        first = (walls & between(0, lowest(line.open))).bit_length() - 1
        last = lowest((walls | 1 << line.size) & -1 << line.open.bit_length())
    return tuple(cell for cell in sorted({*facts.filled, *facts.walls}) if first <= cell <= last)


def board_drawing(puzzle: Puzzle, grid: Grid, scene: Scene, wrong: Sequence[Mark] = ()) -> Drawing:
    """Draws the whole numbered board with a scene on it, and any `wrong` marks set apart.

    The grid need not have the marks that the scene supposes or concludes.
    """
    return panel_drawing(puzzle, panel_of(grid, scene, wrong))


def panel_of(grid: Grid, scene: Scene, wrong: Sequence[Mark] = ()) -> Panel:
    return Panel(
        with_marks(grid, scene.supposed),
        lit=scene.lines,
        decided=scene.cells,
        supposed=[(row, column) for row, column, _ in scene.supposed],
        follows=scene.follows,
        broken=scene.broken,
        wrong=[(row, column) for row, column, _ in wrong],
    )


def board_label(scene: Scene) -> str:
    """Says briefly what a scene's board shows."""
    counts = (
        ("supposed", scene.supposed),
        ("that would follow", scene.follows),
        ("decided", scene.cells),
    )
    shown = [f"{plural(len(marks), 'cell')} {what}" for what, marks in counts if marks]
    if scene.broken:
        shown.append(f"{scene.broken} broken")
    return f"The board, with {listed(shown)}." if shown else "The board."
