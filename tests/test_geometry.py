import random

import pytest

from nonokit.geometry import Geometry

SIZES = [(1, 1), (1, 4), (5, 1), (3, 4), (70, 3)]


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_each_cell_lies_on_its_row_and_its_column(width, height):
    geometry = Geometry(width, height)
    for line in geometry.numbers:
        axis, number = named = geometry.line(line)
        cells, (crossings, there) = (
            geometry.cell_numbers(line),
            geometry.crossings(line),
        )
        assert geometry.number(named) == line
        assert len(cells) == len(crossings) == geometry.size(line)
        for position, cell in enumerate(cells):
            place = (number, position) if axis == "row" else (position, number)
            assert divmod(cell, width) == geometry.cell_at(line, position) == place
            assert geometry.cell_at(crossings[position], there) == place
            assert set(geometry.lines_through(cell)) == {line, crossings[position]}


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_planes_are_cut_into_lines_and_joined_again(width, height):
    geometry, rng = Geometry(width, height), random.Random(width)
    planes = tuple(rng.getrandbits(geometry.area) for _ in range(3))
    by_line = list(geometry.planes_by_line(planes))
    for line, own in enumerate(by_line):
        for position, cell in enumerate(geometry.cell_numbers(line)):
            assert [cells >> position & 1 for cells in own] == [
                cells >> cell & 1 for cells in planes
            ]
    assert geometry.whole_planes(by_line) == planes
