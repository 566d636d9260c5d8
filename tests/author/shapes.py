"""Plain checks of what a change left of a picture, which is given as its rows."""

from itertools import product


def ink_of(rows):
    return {(r, c) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign != "."}


def around(cell):
    """Returns the cell and its eight neighbours."""
    return {(cell[0] + down, cell[1] + across) for down, across in product((-1, 0, 1), repeat=2)}


def pieces(cells):
    """Splits cells into the sets that hang together, if only by their corners."""
    found = []
    for cell in cells:
        touching = [piece for piece in found if piece & around(cell)]
        found = [piece for piece in found if piece not in touching]
        found.append({cell}.union(*touching))
    return found


def keeps_shape(before, after):
    """Whether the outermost lines still have ink, and no stroke is more than a cell shorter."""
    old, new = ink_of(before), ink_of(after)
    for axis, extreme in product((0, 1), (min, max)):
        if extreme(cell[axis] for cell in old) not in {cell[axis] for cell in new}:
            return False
    return all(around(cell) & new for cell in old if len(around(cell) & old) > 1)
