"""Reads pictures of the variants back, knowing only where their ink lies."""

import math
import re
from collections import defaultdict
from io import BytesIO
from itertools import groupby, product
from random import Random
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image

from nonokit import Grid, Puzzle, PuzzleError, Triddler, render, solve
from nonokit.hexagon import Hexagon, Sides

RED, BLUE, BLACK, ORANGE = "#cc2222", "#2244cc", "#000000", "#ff8c00"
HEIGHT, SIDE = 20, 40 / math.sqrt(3)
# These say whether a cell has ink near its top, its right, its bottom and its left.
INKED = {".": "0000", "#": "1111", "◢": "0110", "◣": "0011", "◤": "1001", "◥": "1100"}
NEAR_THE_SIDES = (0.5, 0.2), (0.8, 0.5), (0.5, 0.8), (0.2, 0.5)


def elements(svg, tag):
    return [each for each in ElementTree.fromstring(svg) if each.tag.endswith(tag)]


def polygons(svg, **look):
    found = []
    for path in elements(svg, "path"):
        if path.get("d").endswith("z") and look.items() <= path.attrib.items():
            numbers = [*map(float, re.findall(r"[-\d.]+", path.get("d")))]
            found.append([*zip(numbers[::2], numbers[1::2], strict=True)])
    return found


def numbers(svg):
    """Returns each number with the place of its middle."""
    return [
        (
            text.text,
            float(text.get("x")),
            float(text.get("y")) - 0.36 * float(text.get("font-size")),
        )
        for text in elements(svg, "text")
    ]


def holds(corners, x, y):
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    turns = [(c - a) * (y - b) - (d - b) * (x - a) for (a, b), (c, d) in edges]
    return min(turns) >= 0 or max(turns) <= 0


def random_triddler(sides, letters, seed=0):
    hexagon, random = Hexagon(Sides(*sides)), Random(seed)
    rows = ["".join(random.choices("." + letters, k=hexagon.size(r))) for r in hexagon.rows]
    palette = {"r": RED, "b": BLUE} if letters != "#" else None
    return Triddler.of_picture(hexagon, rows, palette=palette)


def bitmap(subject, format, **options):
    data = render(subject, format=format, **options)
    if format == "pdf":
        return pypdfium2.PdfDocument(data)[0].render().to_pil().convert("L")
    return Image.open(BytesIO(data)).convert("L")


@pytest.mark.parametrize("letters", ["#", "rb"])
@pytest.mark.parametrize(
    "sides",
    [
        (3, 4, 6, 2, 4, 5),
        (1, 0, 0, 1, 1, 0),
        (0, 1, 1, 0, 0, 1),
        (0, 4, 3, 4, 3, 0),
        (3, 0, 4, 0, 4, 3),
    ],
)
def test_each_lane_of_a_triddler_counts_the_paint_that_it_points_at(sides, letters):
    puzzle = random_triddler(sides, letters)
    svg = render(puzzle, puzzle.goal)
    (border,) = polygons(svg, fill="none")
    fills = [(color, shape) for color in (RED, BLUE, BLACK) for shape in polygons(svg, fill=color)]
    x0, y0 = border[0]

    def paint_at(x, y):
        return next((color for color, shape in fills if holds(shape, x, y)), None)

    def strips_through(x, y):
        across, down = (x - x0) / SIDE, (y - y0) / HEIGHT
        return [*enumerate(map(math.floor, (down, across + down / 2, across - down / 2)))]

    cells = defaultdict(list)
    for row, half in product(range(puzzle.height), range(-30, 30)):
        x, y = x0 + half * SIDE / 2, y0 + (row + (1 / 3 if (row + half) % 2 else 2 / 3)) * HEIGHT
        for strip in strips_through(x, y) if holds(border, x, y) else ():
            cells[strip].append((x, y))
    assert sum(map(len, cells.values())) == 3 * len("".join(puzzle.goal).replace(" ", ""))

    unread = set(numbers(svg))
    for strip, places in cells.items():
        # Rows are read from the left, and the others from the top.
        along = 1 if strip[0] else 0
        places.sort(key=lambda place: place[along])
        runs = groupby(paint_at(*place) for place in places)
        wanted = [(str(len([*run])), color) for color, run in runs if color]
        side = 1 if strip[0] == 2 else -1
        lane = [
            (text, x, y)
            for text, x, y in sorted(numbers(svg), key=lambda number: number[1 + along])
            if strip in strips_through(x, y)
            and side * ((x, y)[along] - places[0][along]) > 0
            and is_midway(strip, (x - x0) / SIDE, (y - y0) / HEIGHT)
        ]
        shown = [(text, paint_at(x, y) or BLACK) for text, x, y in lane]
        assert shown == (wanted or [("0", BLACK)])
        unread -= set(lane)
    assert not unread


def is_midway(strip, across, down):
    direction, number = strip
    place = (down, across + down / 2, across - down / 2)[direction]
    return abs(place - number - 0.5) < 0.01


def test_a_triddler_has_a_heavy_rule_after_every_five_lines_each_way():
    svg = render(random_triddler((6, 5, 3, 3, 1, 8), "#"), clues=False)
    heavy = [path for path in elements(svg, "path") if path.get("stroke") == BLACK]
    # It has 11 rows, 6 rising lines and 9 falling ones, and a border.
    assert len(heavy) == 2 + 1 + 1 + 1


def test_a_triddlers_differing_cells_are_outlined_as_triangles():
    lists = {side: [None] for side in Sides._fields}
    result = solve(Triddler(**lists, givens=["#?#", "..."]))
    outlines = polygons(render(result), stroke=ORANGE)
    assert [len(corners) for corners in outlines] == [3, 3]


def test_a_triddlers_grid_is_a_hexagon_without_its_puzzle_too():
    puzzle = random_triddler((2, 2, 2, 2, 2, 2), "#")
    assert (
        render(puzzle.goal) == puzzle.goal._repr_svg_() == render(puzzle, puzzle.goal, clues=False)
    )
    assert 'aria-label="Triddler, 24 cells"' in puzzle._repr_svg_()
    assert polygons(render(Grid(["# #", " # "]))) == []
    with pytest.raises(PuzzleError, match=r"cell \(0, 0\) lies outside the triddler"):
        render(puzzle, marked=[(0, 0)])


@pytest.mark.parametrize("format", ["png", "pdf"])
def test_half_cells_are_triangles(format):
    rows = ["◢◣#", "◥◤."]
    picture = bitmap(Grid(rows), format, cell=40)
    for r, c in product(range(2), range(3)):
        places = [(8 + 40 * (c + x), 8 + 40 * (r + y)) for x, y in NEAR_THE_SIDES]
        assert "".join(str(int(picture.getpixel(at) < 128)) for at in places) == INKED[rows[r][c]]


def test_a_narrowed_cell_shows_the_halves_that_it_can_still_be():
    svg = render(Grid(["?"], {(0, 0): ".◢◥"}))
    assert [len(corners) for corners in polygons(svg)] == [3, 3]


def test_a_palette_may_still_name_a_cap_as_a_colour():
    puzzle = Puzzle.from_goal(["◢."], palette={"◢": RED})
    assert polygons(render(puzzle, puzzle.goal)) == []


@pytest.mark.parametrize(
    ("is_row", "block"),
    [(True, "".join(ends)) for ends in product("◢◥", ["##", ""], "◣◤")]
    + [(False, "".join(ends)) for ends in product("◢◣", ["##", ""], "◥◤")]
    + [(is_row, cap) for is_row in (True, False) for cap in "◢◣◤◥"],
)
def test_a_clue_has_the_shape_of_its_block(is_row, block):
    svg = render(Puzzle.from_goal([block] if is_row else [*block]))
    # The lowest silhouette is a row's, and the highest a column's.
    pick = max if is_row else min
    corners = pick(polygons(svg, fill=BLACK), key=lambda shape: min(y for _, y in shape))
    (left, right), (top, bottom) = ((min(part), max(part)) for part in zip(*corners, strict=True))
    cap_length = 0.9 * 12.5
    for symbol, is_first in (block[0], True), (block[-1], False):
        width, height = (cap_length, bottom - top) if is_row else (right - left, cap_length)
        x0, y0 = (left, top) if is_first else (right - width, bottom - height)
        inked = [holds(corners, x0 + x * width, y0 + y * height) for x, y in NEAR_THE_SIDES]
        assert "".join(str(int(each)) for each in inked) == INKED[symbol]
    written = [text for text, x, y in numbers(svg) if holds(corners, x, y)]
    assert written == (["2"] if "#" in block else [])


def test_a_blot_is_ink_and_a_withheld_clue_is_a_question_mark():
    svg = render(Puzzle([["?"], None], [[1]]))
    assert [text for text, _, _ in numbers(svg)] == ["?", "1"]
    assert len(polygons(svg, fill=BLACK)) == 1
    colored = render(Puzzle([[("?", "b")]], [[(1, "b")]], palette={"b": BLUE}))
    assert len(polygons(colored, fill="#ffffff")) == 1
    assert [box.get("fill") for box in elements(colored, "rect")].count(BLUE) == 2
