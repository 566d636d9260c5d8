r"""Lays out a triddler. Distances are from the top left corner of the box round its hexagon.

Each clue stands in a lane that carries its line on beyond the hexagon: to the left for a row,
upwards for a `/` line, and downwards for a `\` line. Its numbers are in the order of the cells.
"""

import math
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from nonokit.clues import Axis, Line
from nonokit.drawing.clue_layout import column_shrinkage, numbers_of, written
from nonokit.drawing.pen import CELL, MARK_COLOR, Pen, cross, edge_of, is_pale, strip
from nonokit.drawing.shapes import WHITE, Point, Polygon, Shape, Stroke
from nonokit.grid import BLANK, UNKNOWN, Cell, Grid
from nonokit.hexagon import Hexagon
from nonokit.puzzle import Puzzle

HALF_SIDE = CELL / math.sqrt(3)
_RULED_EVERY = 5
# These are shares of a lane's width, or of a slot's length, which is the same.
_CLEARANCE, _LANE_MARGIN = 0.16, 0.07

Vertex = tuple[int, int]
"""A corner of a cell, counted in half sides from the left and in rows from the top."""
_OUTWARDS: dict[Axis, Vertex] = {"row": (-2, 0), "rising": (1, -1), "falling": (1, 1)}


class Lane(NamedTuple):
    """The strip that carries a line on from one of its ends. Each slot in it is two cells long."""

    first: Vertex
    second: Vertex
    """These are the ends of the line's last edge. The first is nearer to the line before."""
    step: Vertex

    def point(self, slots: float, share: float = 0.5) -> Point:
        """Returns the point that is so many slots out, and a share of the way across."""
        x, y = (
            first + share * (second - first) + slots * step
            for first, second, step in zip(*self, strict=True)
        )
        return _point((x, y))

    def part(self, start: float, end: float, margin: float = 0) -> tuple[Point, ...]:
        places = (start, margin), (end, margin), (end, 1 - margin), (start, 1 - margin)
        return tuple(self.point(*place) for place in places)


def hexagon_size(hexagon: Hexagon) -> tuple[float, float]:
    return (hexagon.width + 1) * HALF_SIDE, hexagon.height * CELL


def cell_corners(hexagon: Hexagon, cell: Cell) -> tuple[Point, ...]:
    return tuple(map(_point, _vertices(hexagon, cell)))


def line_corners(hexagon: Hexagon, line: int, part: range | None = None) -> tuple[Point, ...]:
    """Returns the corners of the strip that a line's cells make, or those at some positions."""
    near, far = lanes_of(hexagon, line, part)
    return tuple(map(_point, dict.fromkeys([near.first, near.second, far.second, far.first])))


def lanes_of(hexagon: Hexagon, line: int, part: range | None = None) -> tuple[Lane, Lane]:
    """Returns the lane that a line's clue is in, and then the one at its other end."""
    axis, positions = hexagon.line(line).axis, part or range(hexagon.size(line))
    across, down = _OUTWARDS[axis]
    near, far = hexagon.cell_at(line, positions[0]), hexagon.cell_at(line, positions[-1])
    if axis == "falling":
        near, far = far, near
    return _lane(hexagon, near, (across, down)), _lane(hexagon, far, (-across, -down))


def lane_reach(puzzle: Puzzle, hexagon: Hexagon) -> tuple[float, float, float, float]:
    """Returns how far the clues reach beyond the hexagon's box: left, up, right and down."""
    width, height = hexagon_size(hexagon)
    corners = [(0.0, 0.0), (width, height)]
    for line, clue in enumerate(puzzle.clues):
        corners += lanes_of(hexagon, line)[0].part(0, _CLEARANCE + len(numbers_of(clue)))
    across, down = zip(*corners, strict=True)
    return -min(across), -min(down), max(across) - width, max(down) - height


def lane_shapes(
    puzzle: Puzzle, hexagon: Hexagon, pen: Pen, bands: Mapping[Line, str]
) -> Iterator[Shape]:
    """Draws the clues. Rules run between the lanes and never across one, to lead the eye along."""
    palette, rules = puzzle.palette, []
    if palette:  # Colours make patterns across the lanes, which only dark rules outweigh.
        pen = pen._replace(thin_color=pen.heavy_color)
    for direction in hexagon.directions:
        length_before = 0.0
        for line in direction:
            name, (lane, _) = hexagon.line(line), lanes_of(hexagon, line)
            numbers = numbers_of(puzzle.clues[line])
            length = _CLEARANCE + len(numbers)
            if band := bands.get(name, pen.band_for(name.number, bool(palette))):
                yield Polygon(lane.part(0, length), band)
            for count, number in enumerate(numbers if name.axis == "falling" else numbers[::-1]):
                slot = _CLEARANCE + count
                if color := palette.get(number.block.color) if number.block else None:
                    yield Polygon(lane.part(slot, slot + 1, _LANE_MARGIN), color)
                size = pen.number * column_shrinkage(len(number.words), is_slanted=True)
                yield written(number, *lane.point(slot + 0.5), size, pen, color)
            end, length_before = lane.point(max(length, length_before), 0), length
            rules.append(_rule(lane.point(0, 0), end, name.number, pen))
        rules.append(_rule(lane.point(0, 1), lane.point(length_before, 1), 0, pen))
    yield from rules


def hexagon_shapes(
    hexagon: Hexagon, grid: Grid, colors: Mapping[str, str], marked: Collection[Cell], pen: Pen
) -> Iterator[Shape]:
    """Draws the cells, the rules between them, and the outlines of those that are `marked`."""
    yield from _paint(hexagon, grid, colors, pen)
    yield from _marks(hexagon, grid, colors, pen)
    if pen.is_ruled:
        yield from sorted(_rules(hexagon, pen), key=lambda rule: rule.weight)
    else:
        yield from _edges_on_paper(hexagon, grid, colors, pen.thin)
    yield Polygon(_border(hexagon), pen.heavy_color if pen.is_ruled else pen.thin_color, pen.heavy)
    for cell in marked:
        yield Polygon(cell_corners(hexagon, cell), MARK_COLOR, pen.mark_weight).shrunk(0.72)


def _point(vertex: Point) -> Point:
    return vertex[0] * HALF_SIDE, vertex[1] * CELL


def _vertices(hexagon: Hexagon, cell: Cell) -> tuple[Vertex, Vertex, Vertex]:
    """Returns a cell's left corner, its tip and its right corner."""
    r, c = cell
    base, tip = (r + 1, r) if hexagon.points_up(r, c) else (r, r + 1)
    return (c, base), (c + 1, tip), (c + 2, base)


def _lane(hexagon: Hexagon, end: Cell, step: Vertex) -> Lane:
    """One of a cell's edges runs along its line, and the corner at its back is not on the lane."""
    vertices, (across, down) = _vertices(hexagon, end), step
    edge = [(x, y) for x, y in vertices if (x + across, y + down) not in vertices]
    # Rows are numbered from the top, and slanting lines from the left.
    first, second = sorted(edge, key=lambda at: at[0] - at[1] * across * down if down else at[1])
    return Lane(first, second, step)


def _border(hexagon: Hexagon) -> tuple[Point, ...]:
    sides, height = hexagon.sides, hexagon.height
    top_right = sides.topleft + 2 * sides.top
    vertices = [
        (sides.topleft, 0),
        (top_right, 0),
        (top_right + sides.topright, sides.topright),
        (sides.bottomleft + 2 * sides.bottom, height),
        (sides.bottomleft, height),
        (0, sides.topleft),
    ]
    return tuple(map(_point, dict.fromkeys(vertices)))


def _rules(hexagon: Hexagon, pen: Pen) -> Iterator[Stroke]:
    for direction in hexagon.directions:
        for number, line in enumerate(direction[1:], 1):
            near, far = lanes_of(hexagon, line)
            yield _rule(near.point(0, 0), far.point(0, 0), number, pen)


def _rule(start: Point, end: Point, lines_before: int, pen: Pen) -> Stroke:
    """A rule stops a little short, so that its square ends do not poke through the border."""
    is_heavy = lines_before and lines_before % _RULED_EVERY == 0
    weight, color = (pen.heavy, pen.heavy_color) if is_heavy else (pen.thin, pen.thin_color)
    share = weight / 2 / math.dist(start, end)
    across, down = share * (end[0] - start[0]), share * (end[1] - start[1])
    return Stroke(start[0] + across, start[1] + down, end[0] - across, end[1] - down, weight, color)


def _paint(hexagon: Hexagon, grid: Grid, colors: Mapping[str, str], pen: Pen) -> Iterator[Polygon]:
    """A viewer shows seams between rows. If no rules hide them, a second coat runs across them."""
    texts = hexagon.texts("".join(grid.rows))
    for line in hexagon.rows if pen.is_ruled else [*hexagon.rows, *hexagon.rising]:
        start = 0
        for symbol, run in groupby(texts[line]):
            end = start + len(list(run))
            if symbol not in (BLANK, UNKNOWN):
                yield Polygon(line_corners(hexagon, line, range(start, end)), colors[symbol])
            start = end


def _marks(hexagon: Hexagon, grid: Grid, colors: Mapping[str, str], pen: Pen) -> Iterator[Shape]:
    """Draws the crosses, the options of narrowed cells, and a sign on paint that is pale."""
    crossed, narrowed = pen.always_crosses or not grid.complete, grid.narrowed
    for r, row in enumerate(grid):
        for c, symbol in enumerate(row):
            triangle = Polygon(cell_corners(hexagon, (r, c)), pen.ink, pen.thin)
            x, y = triangle.middle
            if symbol == BLANK and crossed:
                yield from cross(x, y, 2.4, pen.cross_weight, pen.cross)
            elif options := narrowed.get((r, c)):
                paints = [colors.get(option, WHITE) for option in options]
                yield from strip(x - 4.5, y - 2.5, 9, paints, pen.thin)
            elif symbol in colors and is_pale(colors[symbol]):
                yield triangle._replace(color=edge_of(colors[symbol]) or pen.ink).shrunk(0.5)


def _edges_on_paper(
    hexagon: Hexagon, grid: Grid, colors: Mapping[str, str], weight: float
) -> Iterator[Stroke]:
    """Draws a line wherever a light colour meets the paper."""
    edges = {symbol: ink for symbol, color in colors.items() if (ink := edge_of(color))}
    blanks = {(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark == BLANK}
    for r, row in enumerate(grid):
        for c in (c for c, symbol in enumerate(row) if symbol in edges):
            left, tip, right = cell_corners(hexagon, (r, c))
            past_base = (r + 1 if hexagon.points_up(r, c) else r - 1), c
            sides = {
                (r, c - 1): (*left, *tip),
                (r, c + 1): (*tip, *right),
                past_base: (*left, *right),
            }
            for neighbour, ends in sides.items():
                if neighbour in blanks:
                    yield Stroke(*ends, weight, edges[row[c]])
